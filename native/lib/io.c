/* A system call that meets a guard raises no signal: it fails with EFAULT. These stand in
 * for libc's functions, turn that failure into a finding, and try again. A call that
 * succeeds is left alone, so a correct program sees no difference. */
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <sys/uio.h>
#include <unistd.h>

#include "library.h"

/* Declares `next`, the function of this name that the program would otherwise have called. */
#define FIND_NEXT(name)                                            \
    static void *_Atomic found;                                    \
    if (!found) {                                                  \
        found = dlsym(RTLD_NEXT, #name);                           \
    }                                                              \
    __typeof__(name) *next = __extension__(__typeof__(name) *) found

/* Reports whether a guard was in the way, and has been lifted. */
static bool met_guard(const void *buffer, size_t size, bool write, void *caller) {
    if (errno != EFAULT || !aclsh_in_arena(buffer) || aclsh_state != CORE_READY) {
        return false;
    }
    aclsh_request request = {.op = ACLSH_OP_FAULT, .address = (uintptr_t)buffer, .size = size, .write = write};
    aclsh_send_with_stack(&request, caller, aclsh_send);
    return request.outcome == ACLSH_DONE;
}

#define STAND_IN(name, writes_buffer, parameters, arguments)                               \
    ACLSH_EXPORT ssize_t name parameters {                                                 \
        FIND_NEXT(name);                                                                   \
        ssize_t moved;                                                                     \
        while ((moved = next arguments) < 0 && met_guard(buffer, size, writes_buffer, __builtin_return_address(0))) { \
        }                                                                                  \
        return moved;                                                                      \
    }

STAND_IN(read, true, (int file, void *buffer, size_t size), (file, buffer, size))
STAND_IN(pread, true, (int file, void *buffer, size_t size, off_t at), (file, buffer, size, at))
STAND_IN(pread64, true, (int file, void *buffer, size_t size, off64_t at), (file, buffer, size, at))
STAND_IN(write, false, (int file, const void *buffer, size_t size), (file, buffer, size))
STAND_IN(pwrite, false, (int file, const void *buffer, size_t size, off_t at), (file, buffer, size, at))
STAND_IN(pwrite64, false, (int file, const void *buffer, size_t size, off64_t at), (file, buffer, size, at))

/* std::ofstream writes large buffers with this. */
ACLSH_EXPORT ssize_t writev(int file, const struct iovec *parts, int count) {
    FIND_NEXT(writev);
    ssize_t moved = next(file, parts, count);
    for (int i = 0; moved < 0 && errno == EFAULT && i < count; i++) {
        if (met_guard(parts[i].iov_base, parts[i].iov_len, false, __builtin_return_address(0))) {
            moved = next(file, parts, count);
        }
    }
    return moved;
}

/* Streams make their system calls inside libc, where the functions above are not seen. */
#define STAND_IN_FOR_STREAM(name, writes_buffer, qualifier)                                              \
    ACLSH_EXPORT size_t name(qualifier void *buffer, size_t size, size_t count, FILE *stream) {          \
        FIND_NEXT(name);                                                                                 \
        size_t moved = 0, total = size * count;                                                          \
        if (!aclsh_in_arena(buffer) || total == 0) {                                                     \
            return next(buffer, size, count, stream);                                                    \
        }                                                                                                \
        qualifier char *bytes = buffer;                                                                  \
        while ((moved += next(bytes + moved, 1, total - moved, stream)) < total && ferror(stream) &&     \
               met_guard(bytes + moved, total - moved, writes_buffer, __builtin_return_address(0))) {    \
            clearerr(stream);                                                                            \
        }                                                                                                \
        return moved / size;                                                                             \
    }

STAND_IN_FOR_STREAM(fread, true, )
STAND_IN_FOR_STREAM(fwrite, false, const)
