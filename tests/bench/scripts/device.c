/* The side that calls the C library. It speaks the protocol of serve, in common.py. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "acl/acl.h"

enum { PATTERN = 1024, PIECE = 4096, PIECES = 2048, ROOM = PIECE * PIECES };

static aclrtStream stream;
static float *a, *b, *pinned;

static void reduce(long times, size_t size) {
    for (long i = 0; i < times; i++) {
        aclrtReduceAsync(a, b, size, ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM, ACL_FLOAT, stream, NULL);
    }
    aclrtSynchronizeStream(stream);
}

static void download(long times, size_t size) {
    for (long i = 0; i < times; i++) {
        aclrtMemcpyAsync(pinned, size, a, size, ACL_MEMCPY_DEVICE_TO_HOST, stream);
        aclrtSynchronizeStream(stream);
    }
}

/* Copies the same pieces each time, and waits whenever so many are queued. */
static void pieces(long times, size_t queued) {
    for (size_t i = 0; i < (size_t)times * PIECES; i++) {
        aclrtMemcpyAsync((char *)pinned + i % PIECES * PIECE, PIECE, a, PIECE, ACL_MEMCPY_DEVICE_TO_HOST, stream);
        if ((i + 1) % queued == 0) {
            aclrtSynchronizeStream(stream);
        }
    }
}

static void churn(long times, size_t size) {
    for (long i = 0; i < times; i++) {
        void *host, *device;
        aclrtMallocHost(&host, size);
        aclrtMalloc(&device, size, ACL_MEM_MALLOC_HUGE_FIRST);
        *(volatile char *)host = 1;
        aclrtFree(device);
        aclrtFreeHost(host);
    }
}

static void fill(float *device, int stride) {
    for (size_t i = 0; i < ROOM / sizeof *pinned; i++) {
        pinned[i] = (float)((int)(i % PATTERN) * stride % 11);
    }
    aclrtMemcpy(device, ROOM, pinned, ROOM, ACL_MEMCPY_HOST_TO_DEVICE);
}

static long total(void) {
    float start[PATTERN], sum = 0;
    aclrtMemcpy(start, sizeof start, a, sizeof start, ACL_MEMCPY_DEVICE_TO_HOST);
    for (int i = 0; i < PATTERN; i++) {
        sum += start[i];
    }
    return (long)sum;
}

int main(void) {
    aclInit(NULL);
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    aclrtMalloc((void **)&a, ROOM, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc((void **)&b, ROOM, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMallocHost((void **)&pinned, ROOM);
    fill(a, 3);
    fill(b, 7);

    void (*run)(long, size_t) = reduce;
    size_t size = PIECE;
    char line[100], name[20];
    while (fgets(line, sizeof line, stdin) && line[0] != '\n') {
        if (sscanf(line, "%19[a-z] %zu", name, &size) == 2) {
            run = !strcmp(name, "download") ? download : !strcmp(name, "pieces") ? pieces : !strcmp(name, "churn") ? churn : reduce;
            run(1, size);
            printf("%ld", total());
        } else {
            run(atol(line), size);
        }
        putchar('\n');
        fflush(stdout);
    }
    aclrtFreeHost(pinned);
    aclrtFree(a);
    aclrtFree(b);
    aclrtDestroyStream(stream);
    return aclrtResetDevice(0);
}
