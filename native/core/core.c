//go:build linux && cgo

/* The core's exports, and what keeps Go's runtime out of the program's way. The linker
 * sends Go's calls of sigaction and pthread_create to the __wrap functions here. */
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "_cgo_export.h"

static struct sigaction go_segv;

/* Go installs no handler at all. The library passes it the faults that are its own. */
int __wrap_sigaction(int number, const struct sigaction *action, struct sigaction *before) {
    if (before) {
        *before = (struct sigaction){.sa_handler = SIG_DFL};
    }
    if (action && number == SIGSEGV) {
        go_segv = *action;
    }
    return 0;
}

static void pass_fault(int number, siginfo_t *info, void *context) {
    if (go_segv.sa_handler == SIG_DFL) { /* Go has given up */
        abort();
    }
    go_segv.sa_sigaction(number, info, context);
}

static _Thread_local __attribute__((tls_model("initial-exec"))) int is_go_thread;
static atomic_int go_threads;

typedef struct {
    void *(*run)(void *);
    void *argument;
} thread_start;

static void *run_go_thread(void *allocated) {
    thread_start start = *(thread_start *)allocated;
    free(allocated);
    is_go_thread = 1;
    go_threads++;
    void *result = start.run(start.argument);
    go_threads--;
    return result;
}

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
    thread_start *start = malloc(sizeof *start);
    if (!start) {
        return EAGAIN;
    }
    *start = (thread_start){run, argument};
    int error = __real_pthread_create(thread, attributes, run_go_thread, start);
    if (error) {
        free(start);
    }
    return error;
}

int aclsh_go_threads(void) { return go_threads; }

static int owns_thread(void) { return is_go_thread; }

const aclsh_core_exports aclsh_core = {aclshServe, owns_thread, pass_fault};
