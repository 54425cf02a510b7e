/* The interface between libascendcl.so and the core, libaclsh_core.so. */
#ifndef ACLSH_CORE_H
#define ACLSH_CORE_H

#include <signal.h>

#include "front.h"

typedef enum {
    ACLSH_OP_START,         /* services; gives the arena */
    ACLSH_OP_C_CALL,        /* row, args, stack; gives result */
    ACLSH_OP_FRONT_CALL,    /* call */
    ACLSH_OP_CALLBACK_DONE, /* the callback that was handed back has ended */
    ACLSH_OP_FAULT,         /* address, size, write, and site or stack */
    ACLSH_OP_ACCESS,        /* site, use, address, size, buffer, host_only */
    ACLSH_OP_SITE,          /* site, line, text: file and function; gives result */
    ACLSH_OP_REPORT,        /* site, text: kind, message and hint */
    ACLSH_OP_FINDINGS,      /* gives message */
    ACLSH_OP_TAKE_FINDINGS, /* gives message */
    ACLSH_OP_THREAD_END,
    ACLSH_OP_FINISH /* status; gives result */
} aclsh_op;

/* Outcomes that the library deals with itself. They follow those of aclsh_outcome. */
enum {
    ACLSH_NEEDS_STACK = 100, /* ask again with the whole stack */
    ACLSH_RUN_CALLBACK,      /* run callback, then send ACLSH_OP_CALLBACK_DONE */
    ACLSH_NOT_OURS,          /* a fault that no guard explains */
    ACLSH_FATAL              /* the run is over and has been reported: exit with result */
};

enum { ACLSH_MAX_CALLBACK_ARGS = 3 };

typedef struct {
    uint64_t function; /* an address, or the front end's token */
    int of_front;
    uint32_t count;
    aclsh_value args[ACLSH_MAX_CALLBACK_ARGS];
} aclsh_callback;

/* The addresses that allocations come from, and the file behind them, or -1. */
typedef struct {
    uint64_t base, size;
    int file;
} aclsh_arena;

/* What the core asks of the library. Each runs on the thread of a request. */
typedef struct {
    const aclsh_front *const *front;
    const int *quiet;
    char **environment;
    aclsh_arena *arena;
    /* Sleeps while *wake is 0, for at most so long, and lets signals in. It returns
     * other than 0 if the front end wants the wait to end. */
    int (*park)(uint32_t *wake, int64_t nanoseconds, int of_front, int interruptible);
    int (*call_back)(const aclsh_callback *callback);
    void (*drop)(uint64_t token);
    /* Starts a thread that calls a row with no timeout until that fails. It returns its pthread_t, or 0. */
    uint64_t (*start_helper)(uint32_t row);
} aclsh_services;

/* What the library keeps of a thread for the core. */
typedef struct {
    uint64_t ident; /* its pthread_t */
    uint32_t slot;  /* the core's number for it, or 0 */
    uint32_t wake;
} aclsh_thread;

/* One request. Only the fields that its operation names are set. */
typedef struct {
    aclsh_op op;
    int outcome;
    aclsh_thread *thread;
    int of_front; /* the thread holds the front end's lock */
    int guarded;  /* set by the core if it has changed the protection of a page */
    uint64_t result;

    uint32_t row;
    int depth, whole_stack;
    void *const *stack; /* return addresses, innermost first */
    const uint64_t *args;
    aclsh_call *call;

    aclsh_site site;
    aclsh_use use;
    int write, host_only, line, status;
    uint64_t address, size;
    void *buffer;
    const char *text[3];
    const char *message;
    const aclsh_services *services;
    aclsh_callback callback;
} aclsh_request;

/* The core's exports, which the library finds by the name aclsh_core. */
typedef struct {
    void (*serve)(aclsh_request *request);
    /* Reports whether Go started the calling thread. */
    int (*owns_thread)(void);
    /* Passes a SIGSEGV that arose in the core to Go's own handler. */
    void (*fault)(int number, siginfo_t *info, void *context);
} aclsh_core_exports;

#endif
