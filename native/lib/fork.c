/* A child that is forked after the first call has none of Go's threads, so it is refused
 * the runtime. It may still use its parent's buffers, and must not share them. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "library.h"

#ifndef F_GET_SEALS /* the headers of glibc before 2.27 lack it */
#define F_GET_SEALS 1034
#endif

const char aclsh_fork_refusal[] = "this process was forked after its parent's first ACL call, and cannot use ACL; "
                                  "fork before that call, or start the child afresh (exec in C, \"spawn\" in multiprocessing)";

/* Above this, a fork would take too long. The child then gets a private view of the
 * file, in which it sees its parent's later stores to pages that it has not written. */
enum { MOST_BYTES_COPIED = 256 << 20 };

/* The parent waits on this pipe until the child has its copy. */
static int copied[2] = {-1, -1};

static bool has_file(struct stat *info) {
    /* Only a memory file has seals, so this fails if the program has closed ours. */
    return fcntl(aclsh_addresses.file, F_GET_SEALS) >= 0 && fstat(aclsh_addresses.file, info) == 0 &&
           (uint64_t)info->st_size == aclsh_addresses.size;
}

static void before(void) {
    int error = errno;
    struct stat info;
    aclsh_hold_loading(true);
    bool small = aclsh_state == CORE_READY && has_file(&info) && info.st_blocks > 0 && info.st_blocks <= MOST_BYTES_COPIED / 512;
    if (!small || pipe2(copied, O_CLOEXEC) != 0) {
        copied[0] = copied[1] = -1;
    }
    errno = error;
}

static void in_parent(void) {
    int error = errno;
    if (copied[0] >= 0) {
        char nothing;
        close(copied[1]);
        while (read(copied[0], &nothing, 1) < 0 && errno == EINTR) {
        }
        close(copied[0]);
    }
    aclsh_hold_loading(false);
    errno = error;
}

/* A sanitizer would clear its shadow of the whole range, so this avoids its mmap. */
static bool remap(int flags, int file) {
    return syscall(SYS_mmap, aclsh_addresses.base, aclsh_addresses.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE | flags, file, 0) != -1;
}

static void copy_buffers(int file) {
    off_t at = 0;
    while ((at = lseek(file, at, SEEK_DATA)) >= 0) {
        off_t end = lseek(file, at, SEEK_HOLE);
        long n = end > at ? syscall(SYS_pread64, file, aclsh_addresses.base + (uint64_t)at, end - at, at) : 0;
        if (n <= 0) {
            return;
        }
        at += n;
    }
}

static void in_child(void) {
    int error = errno;
    struct stat info;
    if (aclsh_state == CORE_READY) {
        aclsh_state = CORE_FORKED;
        if (copied[0] >= 0 && remap(MAP_ANONYMOUS, -1)) {
            copy_buffers(aclsh_addresses.file);
        } else if (!has_file(&info) || !remap(0, aclsh_addresses.file)) {
            mprotect((void *)(uintptr_t)aclsh_addresses.base, aclsh_addresses.size, PROT_READ | PROT_WRITE);
        }
        madvise((void *)(uintptr_t)aclsh_addresses.base, aclsh_addresses.size, MADV_DONTDUMP);
    }
    if (copied[0] >= 0) {
        close(copied[0]);
        close(copied[1]);
    }
    aclsh_hold_loading(false);
    errno = error;
}

void aclsh_watch_forks(void) { pthread_atfork(before, in_parent, in_child); }
