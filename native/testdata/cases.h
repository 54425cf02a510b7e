/* The frame of the C tests. A file holds cases, and its argument names the one to run:
 *
 *     CASE(name, status, "flags") { ... }
 *
 * Comments in a case tell native_test.go what else to expect:
 *
 *     // <-- KIND...   findings at this line. There must be no others
 *     // says: TEXT    on standard error; `never says` is the reverse
 *     // skip: qemu    not under the emulator
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "acl/acl.h"

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s is false\n", __LINE__, #condition), _exit(99)))
#define OK(call) CHECK((call) == ACL_SUCCESS)

/* SIZE is several pages of any size. */
enum { SIZE = 256 << 10 };

static struct test_case {
    const char *name;
    void (*run)(void);
    int is_bare;
    struct test_case *next;
} *cases;

#define ANY_CASE(name, is_bare)                                        \
    static void name(void);                                            \
    __attribute__((constructor)) static void offer_##name(void) {      \
        static struct test_case offered = {#name, name, is_bare, NULL}; \
        offered.next = cases;                                          \
        cases = &offered;                                              \
    }                                                                  \
    static void name(void)

/* A CASE finds these ready. A BARE_CASE runs before any call. */
#define CASE(name, status, flags) ANY_CASE(name, 0)
#define BARE_CASE(name, status, flags) ANY_CASE(name, 1)

static aclrtContext context;
static aclrtStream stream;
static char *pinned; /* zeros */
static char *device; /* sevens */

static void set_up(void) {
    OK(aclInit(NULL));
    OK(aclrtSetDevice(0));
    OK(aclrtGetCurrentContext(&context));
    OK(aclrtCreateStream(&stream));
    OK(aclrtMallocHost((void **)&pinned, SIZE));
    OK(aclrtMalloc((void **)&device, SIZE, ACL_MEM_MALLOC_HUGE_FIRST));
    memset(pinned, 0, SIZE);
    OK(aclrtMemset(device, SIZE, 7, SIZE));
}

static void tear_down(void) {
    OK(aclrtSynchronizeStream(stream));
    OK(aclrtFree(device));
    OK(aclrtFreeHost(pinned));
    OK(aclrtDestroyStream(stream));
    OK(aclrtResetDevice(0));
    OK(aclFinalize());
}

#define DOWNLOAD(offset, size) OK(aclrtMemcpyAsync(pinned + (offset), size, device, size, ACL_MEMCPY_DEVICE_TO_HOST, stream))
#define UPLOAD(offset, size) OK(aclrtMemcpyAsync(device, size, pinned + (offset), size, ACL_MEMCPY_HOST_TO_DEVICE, stream))
#define SYNC() OK(aclrtSynchronizeStream(stream))
#define AT(pointer, index) (((volatile char *)(pointer))[index])

static inline double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int count, char **args) {
    const struct test_case *chosen = cases;
    while (chosen && (count < 2 || strcmp(chosen->name, args[1]) != 0)) {
        chosen = chosen->next;
    }
    CHECK(chosen);
    if (!chosen->is_bare) {
        set_up();
    }
    chosen->run();
    if (!chosen->is_bare) {
        tear_down();
    }
    return 0;
}
