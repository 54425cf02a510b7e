/* The way into the core and out again. While a thread is inside, it runs on Go's
 * small stacks, so none of the program's signal handlers may run on it. */
#include <errno.h>
#include <execinfo.h>
#include <linux/futex.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "library.h"

ACLSH_PER_THREAD thread_state aclsh_self;

/* As large as a usual stack, since the program's handlers run on it too. */
enum { SIGNAL_STACK_SIZE = 8 << 20 };

static pthread_key_t thread_end;

/* Where the library does not see the program install its handlers, it blocks signals
 * instead. A front end's handlers are trusted to ask for the signal stack. */
static ACLSH_PER_THREAD bool masked;
static ACLSH_PER_THREAD uint64_t program_mask;

static void set_mask(int how, const void *mask, uint64_t *before) { syscall(SYS_rt_sigprocmask, how, mask, before, sizeof *before); }

/* ThreadSanitizer cannot see Go's mutex, and would miss the order between a call and a callback. */
extern void __tsan_acquire(void *) __attribute__((weak));
extern void __tsan_release(void *) __attribute__((weak));

static inline void enter_core(void) {
    if (__tsan_release) {
        __tsan_release(&thread_end);
    }
    if (!aclsh_sees_handlers && !aclsh_front_in_use) {
        sigset_t before;
        aclsh_block_async_signals(&before);
        __builtin_memcpy(&program_mask, &before, sizeof program_mask);
        masked = true;
    }
    aclsh_self.in_core = 1;
}

static inline void leave_core(void) {
    aclsh_self.in_core = 0;
    if (__tsan_acquire) {
        __tsan_acquire(&thread_end);
    }
    if (masked) {
        masked = false;
        set_mask(SIG_SETMASK, &program_mask, NULL);
    }
    if (aclsh_self.deferred) {
        aclsh_admit_deferred_signals();
    }
}

static void end_thread(void *unused) {
    (void)unused;
    if (aclsh_state == CORE_READY) {
        aclsh_request request = {.op = ACLSH_OP_THREAD_END};
        aclsh_send_from_handler(&request);
    }
    stack_t now;
    if (aclsh_self.signal_stack && sigaltstack(NULL, &now) == 0) {
        if (now.ss_sp != aclsh_self.signal_stack || sigaltstack(&aclsh_self.stack_before, NULL) == 0) {
            munmap(aclsh_self.signal_stack, SIGNAL_STACK_SIZE);
        }
    }
    aclsh_self = (thread_state){0};
}

void aclsh_watch_threads(void) { pthread_key_create(&thread_end, end_thread); }

/* The usual signal stack, and the one that Go would add, are too small for a fault's hooks. */
void aclsh_prepare_thread(void) {
    enum { LARGE_ENOUGH = 1 << 20 };
    aclsh_self.prepared = true;
    stack_t now;
    if (sigaltstack(NULL, &now) != 0 || now.ss_flags & SS_ONSTACK || (!(now.ss_flags & SS_DISABLE) && now.ss_size >= LARGE_ENOUGH)) {
        return;
    }
    if (!aclsh_self.signal_stack) {
        void *stack = mmap(NULL, SIGNAL_STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        aclsh_self.signal_stack = stack == MAP_FAILED ? NULL : stack;
    }
    if (aclsh_self.signal_stack) {
        sigaltstack(&(stack_t){.ss_sp = aclsh_self.signal_stack, .ss_size = SIGNAL_STACK_SIZE}, &aclsh_self.stack_before);
    }
}

/* Like aclsh_send, but leaves the signal stack alone, as it may be in use. */
void aclsh_send_from_handler(aclsh_request *request) {
    int error = errno;
    bool first = !aclsh_self.known;
    uint64_t mask = 0;
    if (first) { /* Go unblocks some signals on a thread that it has not met */
        set_mask(SIG_BLOCK, NULL, &mask);
        aclsh_self.known = true;
        aclsh_self.shared.ident = (uint64_t)pthread_self();
        pthread_setspecific(thread_end, &aclsh_self);
    }
    request->thread = &aclsh_self.shared;
    request->guarded = 0;
    enter_core();
    aclsh_core_in_use->serve(request);
    leave_core();
    if (first) {
        set_mask(SIG_SETMASK, &mask, NULL);
    }
    if (request->outcome == ACLSH_FATAL) {
        aclsh_die((int)request->result);
    }
    errno = error;
}

void aclsh_send(aclsh_request *request) {
    if (aclsh_self.in_core) { /* a hook has called the library, and would wait for its own lock */
        request->outcome = ACLSH_REFUSED;
        request->message = "aclsh was called from inside one of its own calls";
        request->result = 0;
        return;
    }
    if (!aclsh_self.prepared) {
        aclsh_prepare_thread();
    }
    aclsh_send_from_handler(request);
    if (request->guarded) {
        aclsh_rearm();
    }
}

/* Sends a request with the calling thread's stack from a return address outwards. */
void aclsh_send_with_stack(aclsh_request *request, void *innermost, void (*send)(aclsh_request *)) {
    enum { MAX_FRAMES = 48 };
    void *frames[MAX_FRAMES];
    int depth = backtrace(frames, MAX_FRAMES), start = 0;
    /* The frame that a signal stopped has its own address, and not the next one. */
    while (start < depth && (uintptr_t)innermost - (uintptr_t)frames[start] > 1) {
        start++;
    }
    if (start == depth) {
        start = 0;
        depth = 1;
    }
    frames[start] = innermost;
    request->stack = frames + start;
    request->depth = depth - start;
    request->whole_stack = 1;
    send(request);
    request->stack = NULL;
}

static int run_callback(const aclsh_callback *c) {
    if (c->of_front) {
        const aclsh_front *front = aclsh_front_in_use;
        return front && front->callback ? front->callback(c->function, c->args, c->count) : 0;
    }
    /* On both architectures, a function ignores the registers that it has no parameter for. */
    ((void (*)(uint64_t, uint64_t, uint64_t))(uintptr_t)c->function)(c->args[0].word, c->args[1].word, c->args[2].word);
    return 0;
}

static void end_callback(aclsh_request *const *call) {
    if (aclsh_state == CORE_READY) {
        aclsh_request done = {.op = ACLSH_OP_CALLBACK_DONE, .of_front = (*call)->of_front};
        aclsh_send(&done);
    }
}

/* A stream's callback runs with no frame of Go's below it, so it may throw or end its thread. */
static void finish_call(aclsh_request *request) {
    aclsh_request *call __attribute__((cleanup(end_callback))) = request;
    call->outcome = run_callback(&call->callback) ? ACLSH_INTERRUPTED : ACLSH_DONE;
}

void aclsh_send_call(aclsh_request *request) {
    aclsh_send(request);
    if (request->outcome == ACLSH_RUN_CALLBACK) {
        finish_call(request);
    }
}

static ACLSH_PER_THREAD bool has_parked;

uint64_t aclsh_c_call(uint32_t row, const uint64_t *args, void *caller, uint64_t if_refused) {
    if (aclsh_state != CORE_READY && !aclsh_ready()) {
        static atomic_flag said = ATOMIC_FLAG_INIT;
        if (!atomic_flag_test_and_set(&said)) {
            dprintf(STDERR_FILENO, "aclsh: %s\n", aclsh_fork_refusal);
        }
        return if_refused;
    }
    aclsh_request request;
    request.op = ACLSH_OP_C_CALL;
    request.of_front = request.whole_stack = 0;
    request.row = row;
    request.args = args;
    request.stack = &caller;
    request.depth = 1;
    aclsh_send_call(&request);
    if (request.outcome == ACLSH_NEEDS_STACK) {
        aclsh_send_with_stack(&request, caller, aclsh_send_call);
    }
    if (has_parked) { /* a program may cancel the thread that loops on aclrtProcessReport */
        has_parked = false;
        pthread_testcancel();
    }
    return request.outcome == ACLSH_REFUSED ? if_refused : request.result;
}

int aclsh_park(uint32_t *wake, int64_t nanoseconds, int of_front, int interruptible) {
    const aclsh_front *front = of_front ? aclsh_front_in_use : NULL;
    leave_core();
    void *released = front && front->release ? front->release() : NULL;
    struct timespec limit = {nanoseconds / 1000000000, nanoseconds % 1000000000};
    syscall(SYS_futex, wake, FUTEX_WAIT_PRIVATE, 0, &limit, NULL, 0);
    if (front && front->acquire) {
        front->acquire(released);
    }
    int stop = interruptible && front && front->interrupted && front->interrupted();
    has_parked = !front;
    enter_core();
    return stop;
}

int aclsh_call_back(const aclsh_callback *callback) {
    leave_core();
    int failed = run_callback(callback);
    enter_core();
    return failed;
}

void aclsh_drop(uint64_t token) {
    const aclsh_front *front = aclsh_front_in_use;
    if (front && front->drop) {
        leave_core();
        front->drop(token);
        enter_core();
    }
}

static void *help(void *row) {
    const uint64_t no_timeout = UINT64_MAX;
    while (aclsh_c_call((uint32_t)(uintptr_t)row, &no_timeout, __builtin_return_address(0), 1) == 0) {
    }
    return NULL;
}

uint64_t aclsh_start_helper(uint32_t row) {
    sigset_t mask;
    pthread_t thread;
    aclsh_block_async_signals(&mask);
    int error = pthread_create(&thread, NULL, help, (void *)(uintptr_t)row);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return error == 0 && pthread_detach(thread) == 0 ? (uint64_t)thread : 0;
}
