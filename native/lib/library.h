/* libascendcl.so: the part of aclsh that a C program links.
 *
 *   call.c     the way into the core and out again, and each thread's state
 *   process.c  loading the core at the first call, and exit; fork.c has fork
 *   signals.c  the program's signal handlers, and fault.c the one for SIGSEGV
 *   io.c       system calls on guarded memory
 *   front.c    the functions of front.h
 *   log.c      aclAppLog, which is variadic and so cannot be a row
 *
 * The exported acl functions are generated from the call table. */
#ifndef ACLSH_LIBRARY_H
#define ACLSH_LIBRARY_H

#include <stdatomic.h>
#include <stdbool.h>

#include "core.h"

/* The initial-exec model makes a thread's state safe to use in a signal handler. */
#define ACLSH_PER_THREAD _Thread_local __attribute__((tls_model("initial-exec")))

typedef struct {
    aclsh_thread shared;
    volatile sig_atomic_t in_core;
    volatile uint64_t deferred; /* a bit for each signal that waits for the core to return */
    bool known;                 /* the core will be told of its end */
    bool prepared;              /* it has a signal stack that is large enough */
    void *signal_stack;         /* if that is ours */
    stack_t stack_before;
} thread_state;

extern ACLSH_PER_THREAD thread_state aclsh_self;

typedef enum { CORE_UNLOADED, CORE_READY, CORE_FORKED } core_state;

extern _Atomic core_state aclsh_state;
extern const aclsh_core_exports *aclsh_core_in_use;
extern const aclsh_front *aclsh_front_in_use;
extern aclsh_arena aclsh_addresses;
extern int aclsh_quiet;

static inline bool aclsh_in_arena(const void *p) { return (uintptr_t)p - aclsh_addresses.base < aclsh_addresses.size; }

/* call.c */
void aclsh_watch_threads(void);
void aclsh_prepare_thread(void);
void aclsh_send(aclsh_request *request);
void aclsh_send_from_handler(aclsh_request *request);
void aclsh_send_call(aclsh_request *request);
void aclsh_send_with_stack(aclsh_request *request, void *innermost, void (*send)(aclsh_request *));
int aclsh_park(uint32_t *wake, int64_t nanoseconds, int of_front, int interruptible);
int aclsh_call_back(const aclsh_callback *callback);
void aclsh_drop(uint64_t token);
uint64_t aclsh_start_helper(uint32_t row);
uint64_t aclsh_c_call(uint32_t row, const uint64_t *args, void *caller, uint64_t if_refused);

/* process.c */
bool aclsh_ready(void);
void aclsh_hold_loading(bool hold);
_Noreturn void aclsh_die(int status);
_Noreturn void aclsh_lacks(const char *name);

/* fork.c */
extern const char aclsh_fork_refusal[];
void aclsh_watch_forks(void);

/* signals.c */
extern bool aclsh_sees_handlers;
void aclsh_take_signals(void);
void aclsh_rearm(void);
void aclsh_block_async_signals(sigset_t *before);
void aclsh_admit_deferred_signals(void);
void aclsh_forward_fault(siginfo_t *info, void *context);

/* fault.c */
void aclsh_on_fault(int number, siginfo_t *info, void *context);

#endif
