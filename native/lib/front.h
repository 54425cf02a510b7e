/* The private interface between libascendcl.so and a front end for another
 * language. Both are built from one checkout, so it has no version.
 *
 * A front end calls rows of the call table by number: the position of the row in
 * acl.Funcs(). The first call of any function here loads the core, except
 * where a comment says otherwise.
 *
 * Lock order: the front end's own lock (CPython's GIL), then the runtime's. So a
 * front end keeps its lock while it calls, and the library has it released
 * whenever the call has to wait. */
#ifndef ACLSH_FRONT_H
#define ACLSH_FRONT_H

#include <stddef.h>
#include <stdint.h>

#define ACLSH_EXPORT __attribute__((visibility("default")))

typedef enum {
    ACLSH_NONE,    /* an optional argument that was left out, or no result */
    ACLSH_WORD,    /* an integer (sign-extended), an address or a handle */
    ACLSH_FLOAT,   /* word holds the bits of a double */
    ACLSH_TEXT,    /* data points at word bytes, with no terminator */
    ACLSH_LIST,    /* data points at word values */
    ACLSH_RECORD,  /* data points at word pairs of values: a field's name as text, then its value */
    ACLSH_CALLBACK /* word is the front end's token for a function, or for any other object */
} aclsh_tag;

typedef struct {
    aclsh_tag tag;
    uint64_t word;
    const void *data;
} aclsh_value;

/* A call stack that aclsh_site_of has interned. 0 is unknown. */
typedef uint32_t aclsh_site;

/* An object of the front end's, whose address the program has taken. */
typedef struct {
    uint64_t base, size; /* the size is 0 if there is no such object */
    aclsh_site taken;
    int dropped;   /* the program has let go of it, which is to be reported */
    int temporary; /* it did so on the line that took the address */
} aclsh_extent;

/* What the library asks of a front end. Any function may be null. Each is called
 * on the thread that is making a call, or that has faulted. */
typedef struct {
    /* Flags that come before those of ACLSH_OPTIONS, or null. */
    const char *options;

    /* These three run under the runtime's lock, and so must not call the library,
     * nor run finalizers that might. */

    /* Writes the name of a variable that holds an address or a handle, and
     * returns its length, or 0. It is asked only to word a finding. Unless
     * at_least is -1, the name is for a suggested call: it must be valid at a line
     * at least that many callers out, and *callers_out says how many. */
    size_t (*name)(uint64_t value, int at_least, int *callers_out, char *name, size_t room);
    /* Keeps a token's object alive until drop is called for it. */
    void (*keep)(uint64_t token);
    /* Says which object holds a pageable address, so that its bounds are checked.
     * If it knows of none, any mapped memory is then accepted. */
    aclsh_extent (*extent)(uint64_t address);

    /* The rest run with the runtime's lock free, and may call the library. */

    /* Gives up the front end's lock for a wait; acquire gets the result. */
    void *(*release)(void);
    void (*acquire)(void *released);
    /* Runs every 50 ms of a wait, with the front end's lock. If it returns
     * other than 0, the call ends as ACLSH_INTERRUPTED. */
    int (*interrupted)(void);
    /* Counts the threads that could still make a call. A deadlock is certain when
     * that many wait with no timeout. If null, all threads of the process count. */
    int (*threads)(void);
    void (*drop)(uint64_t token);
    /* Calls a function with the arguments that its type lists. If it returns other than 0,
     * the stream goes on and the call ends as ACLSH_INTERRUPTED. */
    int (*callback)(uint64_t token, const aclsh_value *args, uint32_t count);

    /* Runs in the SIGSEGV handler, when a load or store meets a guard. It takes the
     * front end's lock, sets *site and returns 1; fault_end then follows with the
     * same state. It returns 0 on a thread that is not the front end's: the finding
     * then has the native stack. Where the host may not go at all, the access gets
     * its finding and then meets zeros. */
    int (*fault_begin)(aclsh_site *site, void **state);
    void (*fault_end)(void *state);
} aclsh_front;

typedef enum {
    ACLSH_DONE,         /* the row ran: see code and out */
    ACLSH_BAD_ARGUMENT, /* an argument has the wrong shape: see message */
    ACLSH_BAD_VALUE,    /* a row with no return code failed: see message */
    ACLSH_DEADLOCK,     /* the wait could never end, and that has been reported: see message */
    ACLSH_INTERRUPTED,  /* by front->interrupted or front->callback */
    ACLSH_REFUSED,      /* this process cannot use the runtime, as after a fork: see message */
    ACLSH_UNSUPPORTED,  /* aclsh lacks what was asked for: see message */
    ACLSH_LIMIT         /* a limit such as --max-memory was reached: see message */
} aclsh_outcome;

enum { ACLSH_MAX_VALUES = 24 };

/* One call. The caller sets row, site, remark, count and that many of in; nothing needs
 * zeroing. What out and message point at is valid until the thread's next call. */
typedef struct {
    uint32_t row;
    aclsh_site site;
    uint32_t count;                    /* of in; afterwards, of out */
    int32_t code;                      /* the return code */
    const char *remark;                /* to add to the cause of a failure, or null */
    const char *message;               /* unless the outcome is ACLSH_DONE */
    aclsh_value in[ACLSH_MAX_VALUES];  /* in the order of the row's Params */
    aclsh_value out[ACLSH_MAX_VALUES]; /* in the order of its Results, without the code */
} aclsh_call;

/* Names the front end, whose calls are worded as pyACL's. It loads nothing, and
 * comes before any other function here. Null takes the hooks away, for shutdown. */
ACLSH_EXPORT void aclsh_set_front(const aclsh_front *front);

/* For a row that the front end runs itself, the caller also sets code, and message
 * unless that is 0. The call then counts for --fail, and its failure is reported.
 * Any other row is run here. Its findings, failed-call among them, are raised inside. An address
 * that no allocation returned is borrowed as pageable memory for this call alone.
 * A thread is known to subscribe_report by its pthread_t. */
ACLSH_EXPORT aclsh_outcome aclsh_invoke(aclsh_call *call);

/* Interns a frame under its caller, which is 0 for the outermost. It costs about as
 * much as a call, so cache the result. It returns 0 if the process is refused. */
ACLSH_EXPORT aclsh_site aclsh_site_of(aclsh_site caller, const char *file, int line, const char *function);

/* Raises a finding that the front end has worded, such as dangling-host-pointer. */
ACLSH_EXPORT void aclsh_report(aclsh_site site, const char *kind, const char *message, const char *hint);

typedef enum {
    ACLSH_CHECK, /* tests the range, and touches nothing */
    ACLSH_READ,  /* copies the range into the buffer */
    ACLSH_WRITE  /* copies the buffer into the range */
} aclsh_use;

/* Uses memory on the program's behalf, as a checked host access. Device memory is
 * refused if host_only is set. It reads call->site, and sets call->message; a refusal
 * is a finding, and gives ACLSH_BAD_VALUE with the cause alone. */
ACLSH_EXPORT aclsh_outcome aclsh_access(aclsh_call *call, aclsh_use use, uint64_t address, uint64_t size, void *buffer, int host_only);

/* Returns all findings so far, as --report writes them in JSON. It loads nothing, and
 * the text is valid until the thread's next call. */
ACLSH_EXPORT const char *aclsh_findings(void);

/* Returns the findings that are new or have been repeated since it was last called,
 * as a JSON array of {"kind", "severity", "file", "line", "text"}, where text is the
 * whole finding as it is printed. The errors among them no longer change the exit
 * status. It loads nothing, and the text is valid until the thread's next call. */
ACLSH_EXPORT const char *aclsh_take_findings(void);

/* Turns the printing of findings off or on. It loads nothing. */
ACLSH_EXPORT void aclsh_set_quiet(int quiet);

/* Ends the run of a program that is about to exit with this status: it reports leaks
 * if that is 0, writes the report and the trace, and returns the status to exit with.
 * The library calls it at exit; a front end may do so earlier, while it still has
 * names to give. Later calls still work, and raise nothing. It loads nothing. */
ACLSH_EXPORT int aclsh_finish(int status);

#endif
