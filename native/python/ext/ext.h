/* The extension aclsh._native: pyACL for CPython, over libascendcl.so.
 *
 *   module.c  the module's own functions
 *   hooks.c   what the library asks of CPython, and fault.c when a load or a store meets a guard
 *   call.c    one call of a row of the table, and values.c its arguments and results
 *   sites.c   the user's call stack
 *   names.c   the variable that holds an address or a handle
 *   loans.c   the bytes and arrays whose addresses were taken
 *   rows.c    the table itself, which ../generate writes at build time
 *
 * C does what every call needs, and what runs under the runtime's lock, where no
 * bytecode may run. The wording and the rare paths are in ../aclsh, in Python.
 * The GIL guards all state here. */
#ifndef ACLSH_EXT_H
#define ACLSH_EXT_H

#define Py_LIMITED_API 0x030b0000
#include <Python.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "front.h"

/* A row of the call table. */
typedef struct {
    uint32_t index;
    /* One letter for each: w is 64 bits and unsigned, l signed; u is 32 bits and
     * unsigned, i signed; t is text; n has signed integers nested in it; o is anything else. */
    const char *params, *results;
    int required;  /* of params */
    bool has_code; /* a return code follows the results */
} row;

typedef struct {
    const char *name;
    long value;
} constant;

/* What one Python module holds. */
typedef struct {
    const char *name, *doc;
    PyMethodDef *functions;
    const constant *constants;
} module_rows;

/* rows.c */
extern const module_rows modules[]; /* parents first, until a null name */

/* module.c */
PyObject *helper(const char *name, const char *format, ...);
extern bool started;
bool start(void);

/* hooks.c */
void serve_pytest(void);
bool hooks_init(void);

/* fault.c */
int fault_begin(aclsh_site *site, void **state);
void fault_end(void *state);

/* call.c */
typedef PyObject *row_runner(const row *r, PyObject *const *args, Py_ssize_t count, PyObject *keywords);
row_runner call_row, call_own, call_bytes_to_ptr, call_numpy_to_ptr, call_copy, call_get_run_mode;
bool succeeded(aclsh_outcome outcome, const char *message);

/* values.c */
bool to_value(PyObject *object, aclsh_value *value, PyObject *arena);
PyObject *from_value(const aclsh_value *value, bool is_signed);

/* sites.c */
typedef enum { RANK_USER, RANK_HELPER, RANK_INSTALLED, RANK_LIBRARY } rank;
bool current_site(aclsh_site *site);
void borrow_stack(void);
void return_stack(void);
PyObject *current_place(void);
PyObject *blamed_frames(void);

/* names.c */
enum { LONGEST_NAME = 200 };
size_t name_of_object(PyObject *object, char *name, size_t room);
size_t name_of(uint64_t value, int at_least, int *callers_out, char *name, size_t room);
void remember_names(void);
size_t remembered_name(uint64_t value, int at_least, int *callers_out, char *name, size_t room);

/* loans.c */
PyObject *lend(PyObject *object);
PyObject *owner_at(uint64_t address);
bool starts_at(PyObject *object, uint64_t address);
aclsh_extent extent_of(uint64_t address);
bool is_array(PyObject *object);

#endif
