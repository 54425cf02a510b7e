/* The program's signal handlers. A program that links the library finds its sigaction
 * before libc's, so the library can keep SIGSEGV for itself, and hold other signals back
 * while a thread is in the core, at no cost to a call. */
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "library.h"

extern int __sigaction(int, const struct sigaction *, struct sigaction *);

bool aclsh_sees_handlers;

static atomic_bool taken;
static struct sigaction wanted[NSIG]; /* by the program, where one of ours stands in */
static ACLSH_PER_THREAD bool asked;   /* our sigaction has been reached */

static bool is_synchronous(int number) {
    return number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL || number == SIGTRAP || number == SIGSYS || number == SIGABRT;
}

static bool has_handler(const struct sigaction *a) { return a->sa_handler != SIG_DFL && a->sa_handler != SIG_IGN; }

void aclsh_block_async_signals(sigset_t *before) {
    sigset_t all;
    sigfillset(&all);
    for (int number = 1; number <= SIGSYS; number++) {
        if (is_synchronous(number)) {
            sigdelset(&all, number);
        }
    }
    pthread_sigmask(SIG_BLOCK, &all, before);
}

void aclsh_admit_deferred_signals(void) {
    uint64_t signals = aclsh_self.deferred;
    aclsh_self.deferred = 0;
    syscall(SYS_rt_sigprocmask, SIG_UNBLOCK, &signals, NULL, sizeof signals);
}

static void restore_default(int number) { __sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL); }

static void run_handler(int number, siginfo_t *info, void *context) {
    struct sigaction action = wanted[number];
    if ((unsigned)action.sa_flags & SA_RESETHAND) {
        wanted[number] = (struct sigaction){.sa_handler = SIG_DFL};
        if (number != SIGSEGV) {
            restore_default(number);
        }
    }
    if (!has_handler(&action)) {
        return;
    }
    if (action.sa_flags & SA_SIGINFO) {
        action.sa_sigaction(number, info, context);
    } else {
        action.sa_handler(number);
    }
}

/* Inside the core, the signal is sent again and stays blocked until the thread leaves. */
static void on_signal(int number, siginfo_t *info, void *context) {
    if (!aclsh_self.in_core) {
        run_handler(number, info, context);
        return;
    }
    int error = errno;
    uint64_t bit = UINT64_C(1) << (number - 1);
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &bit, NULL, sizeof bit);
    sigaddset(&((ucontext_t *)context)->uc_sigmask, number);
    __atomic_fetch_or(&aclsh_self.deferred, bit, __ATOMIC_RELAXED);
    syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), number, info);
    errno = error;
}

static int install(int number, const struct sigaction *action) {
    struct sigaction ours = *action;
    if (number == SIGSEGV) {
        ours = (struct sigaction){.sa_sigaction = aclsh_on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    } else if (has_handler(action) && !is_synchronous(number)) {
        ours.sa_sigaction = on_signal;
        ours.sa_flags = (int)((unsigned)action->sa_flags & ~(unsigned)SA_RESETHAND) | SA_SIGINFO | SA_ONSTACK;
    } else {
        return __sigaction(number, action, NULL);
    }
    wanted[number] = *action;
    return __sigaction(number, &ours, NULL);
}

static bool is_ours(const struct sigaction *a) { return a->sa_sigaction == on_signal || a->sa_sigaction == aclsh_on_fault; }

static int change_action(int number, const struct sigaction *action, struct sigaction *before) {
    struct sigaction now;
    asked = true;
    if (!taken) {
        return __sigaction(number, action, before);
    }
    if (__sigaction(number, NULL, &now) != 0) {
        return -1;
    }
    if (is_ours(&now)) {
        now = wanted[number];
    }
    if (action && !is_ours(action) && install(number, action) != 0) {
        return -1;
    }
    if (before) {
        *before = now;
    }
    return 0;
}

ACLSH_EXPORT int sigaction(int number, const struct sigaction *action, struct sigaction *before) { return change_action(number, action, before); }

static sighandler_t change_handler(int number, sighandler_t handler, unsigned flags) {
    struct sigaction before, action = {.sa_handler = handler, .sa_flags = (int)flags};
    return change_action(number, &action, &before) == 0 ? before.sa_handler : SIG_ERR;
}

ACLSH_EXPORT sighandler_t signal(int number, sighandler_t handler) { return change_handler(number, handler, SA_RESTART); }

/* Strict C, as with -std=c99, calls this in place of signal. */
ACLSH_EXPORT sighandler_t __sysv_signal(int number, sighandler_t handler) { return change_handler(number, handler, SA_RESETHAND | SA_NODEFER); }

static void take(int number) {
    struct sigaction now;
    if (__sigaction(number, NULL, &now) == 0 && !is_ours(&now) && (number == SIGSEGV || has_handler(&now))) {
        install(number, &now);
    }
}

void aclsh_take_signals(void) {
    int (*programs)(int, const struct sigaction *, struct sigaction *);
    struct sigaction unused;
    *(void **)&programs = dlsym(RTLD_DEFAULT, "sigaction");
    asked = false;
    programs(SIGSEGV, NULL, &unused);
    taken = aclsh_sees_handlers = asked;
    for (int number = 1; number < NSIG; number++) {
        if (aclsh_sees_handlers || number == SIGSEGV) {
            take(number);
        }
    }
}

/* Takes SIGSEGV back from a handler that was installed unseen, such as Python's faulthandler. */
void aclsh_rearm(void) {
    if (!aclsh_sees_handlers) {
        take(SIGSEGV);
        aclsh_prepare_thread();
    }
}

/* A handler that was installed unseen may take ours for the one before it, and pass the
 * fault back; or it may have been removed since, and do nothing. Neither may loop. */
static bool goes_round(const siginfo_t *info, bool nested) {
    enum { MOST_REPEATS = 100 };
    static ACLSH_PER_THREAD void *address;
    static ACLSH_PER_THREAD int repeats;
    repeats = info->si_addr == address ? repeats + 1 : 0;
    address = info->si_addr;
    return !aclsh_sees_handlers && (repeats > MOST_REPEATS || (nested && info->si_code <= 0));
}

/* Does with a SIGSEGV what would have been done without the library. */
void aclsh_forward_fault(siginfo_t *info, void *context) {
    static ACLSH_PER_THREAD bool forwarding;
    const struct sigaction *action = &wanted[SIGSEGV];
    bool was_sent = info->si_code <= 0;
    if (has_handler(action) && !goes_round(info, forwarding)) {
        sigset_t mask = action->sa_mask;
        if (!(action->sa_flags & SA_NODEFER)) {
            sigaddset(&mask, SIGSEGV);
        }
        pthread_sigmask(SIG_BLOCK, &mask, NULL);
        forwarding = true;
        run_handler(SIGSEGV, info, context);
        forwarding = false;
    } else if (!was_sent || action->sa_handler != SIG_IGN) {
        restore_default(SIGSEGV); /* a real fault happens again when this returns */
        if (was_sent) {
            raise(SIGSEGV);
        }
    }
}
