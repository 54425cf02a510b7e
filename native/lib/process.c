/* Loading the core, and the end of the process. The core is loaded at the first call,
 * because Go does not survive a fork, and many programs fork before they use ACL. */
#include <dlfcn.h>
#include <execinfo.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "library.h"

enum { STATUS_USAGE = 2, STATUS_UNSUPPORTED = 4 };

_Atomic core_state aclsh_state;
const aclsh_core_exports *aclsh_core_in_use;
aclsh_arena aclsh_addresses;

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
static char core_path[PATH_MAX + 32];

void aclsh_hold_loading(bool hold) { (hold ? pthread_mutex_lock : pthread_mutex_unlock)(&loading); }

/* Exit handlers do not run: they would go on using a runtime that has stopped. */
_Noreturn void aclsh_die(int status) {
    if (ftrylockfile(stdout) == 0) {
        fflush(stdout);
    }
    _exit(status);
}

static void load_core(void) {
    static aclsh_services services;
    services = (aclsh_services){&aclsh_front_in_use, &aclsh_quiet, environ, &aclsh_addresses,
                                aclsh_park, aclsh_call_back, aclsh_drop, aclsh_start_helper};
    void *frame;
    backtrace(&frame, 1); /* its first call loads the unwinder, which a signal handler must not */
    aclsh_watch_threads();

    /* Go's threads inherit this mask, and Go raises the limit on files, which select() cannot bear. */
    sigset_t mask;
    struct rlimit files;
    aclsh_block_async_signals(&mask);
    getrlimit(RLIMIT_NOFILE, &files);
    void *core = dlopen(core_path, RTLD_NOW | RTLD_LOCAL);
    aclsh_core_in_use = core ? dlsym(core, "aclsh_core") : NULL;
    if (!aclsh_core_in_use) {
        dprintf(STDERR_FILENO, "aclsh: cannot load the core: %s\n", dlerror());
        aclsh_die(STATUS_USAGE);
    }
    aclsh_request start = {.op = ACLSH_OP_START, .services = &services};
    aclsh_send(&start);
    setrlimit(RLIMIT_NOFILE, &files);
    aclsh_take_signals();
    aclsh_state = CORE_READY;
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

/* Loads the core if need be, and reports whether this process can use it. */
bool aclsh_ready(void) {
    if (aclsh_state == CORE_UNLOADED) {
        aclsh_hold_loading(true);
        if (aclsh_state == CORE_UNLOADED) {
            load_core();
        }
        aclsh_hold_loading(false);
    }
    return aclsh_state == CORE_READY;
}

int aclsh_finish(int status) {
    if (aclsh_state != CORE_READY) {
        return status;
    }
    aclsh_request request = {.op = ACLSH_OP_FINISH, .status = status, .of_front = aclsh_front_in_use != NULL};
    aclsh_send(&request);
    return request.outcome == ACLSH_DONE ? (int)request.result : status;
}

_Noreturn void aclsh_lacks(const char *name) {
    dprintf(STDERR_FILENO, "aclsh: %s is not supported: aclsh has no video codec\n", name);
    aclsh_front_in_use = NULL;
    aclsh_die(aclsh_finish(STATUS_UNSUPPORTED));
}

static void at_exit(int status, void *unused) {
    (void)unused;
    aclsh_front_in_use = NULL;
    if (aclsh_state == CORE_READY && ftrylockfile(stdout) == 0) { /* so that the summary comes last */
        fflush(stdout);
        funlockfile(stdout);
    }
    int ours = aclsh_finish(status & 0xff);
    if (ours != (status & 0xff)) {
        exit(ours); /* glibc goes on with the handlers that are left */
    }
}

/* The handler is set before any of the program's, so it runs after them. The path is
 * found now, since it may be relative to a folder that the program leaves. */
__attribute__((constructor)) static void set_up(void) {
    Dl_info self;
    if (dladdr(core_path, &self) && realpath(self.dli_fname, core_path)) {
        strcpy(strrchr(core_path, '/'), "/libaclsh_core.so");
    }
    on_exit(at_exit, NULL);
    aclsh_watch_forks();
}
