/* What the library asks of CPython, from the first call to the end of the process. */
#include "ext.h"

#include <pthread.h>
#include <unistd.h>

/* At shutdown, CPython ends a daemon thread that asks for the GIL. Go's frames lie below a
 * hook, and cannot be unwound, so the thread stays where it is until the process ends. */
static void stay(void *Py_UNUSED(unused)) {
    for (;;) pause();
}

#define MAY_ASK_FOR_THE_GIL(statement) \
    pthread_cleanup_push(stay, NULL);  \
    statement;                         \
    pthread_cleanup_pop(0)

static void keep(uint64_t token) { Py_INCREF((PyObject *)(uintptr_t)token); }
static void drop(uint64_t token) { MAY_ASK_FOR_THE_GIL(Py_DECREF((PyObject *)(uintptr_t)token)); }
static void *release(void) { return PyEval_SaveThread(); }
static void acquire(void *released) { MAY_ASK_FOR_THE_GIL(PyEval_RestoreThread(released)); }
static int interrupted(void) { return PyErr_Occurred() || PyErr_CheckSignals() < 0; }

static int threads(void) {
    PyObject *number;
    MAY_ASK_FOR_THE_GIL(number = PyErr_Occurred() ? NULL : helper("count_threads", "()"));
    int count = number ? (int)PyLong_AsLong(number) : INT_MAX; /* an exception ends the wait anyway */
    Py_XDECREF(number);
    return count;
}

static int callback(uint64_t token, const aclsh_value *args, uint32_t count) {
    if (PyErr_Occurred()) return 1;
    PyObject *function = Py_NewRef((PyObject *)(uintptr_t)token);
    PyObject *list = from_value(&(aclsh_value){ACLSH_LIST, count, args}, false), *tuple = list ? PyList_AsTuple(list) : NULL;
    PyObject *result;
    MAY_ASK_FOR_THE_GIL(result = tuple ? PyObject_CallObject(function, tuple) : NULL);
    Py_XDECREF(result);
    Py_XDECREF(tuple);
    Py_XDECREF(list);
    Py_DECREF(function);
    return result == NULL;
}

static aclsh_front while_running = {
    .name = name_of,
    .keep = keep,
    .drop = drop,
    .extent = extent_of,
    .release = release,
    .acquire = acquire,
    .interrupted = interrupted,
    .threads = threads,
    .callback = callback,
    .fault_begin = fault_begin,
    .fault_end = fault_end,
};

static const aclsh_front after_python = {.name = remembered_name};
static bool python_has_ended;
static bool lists_leaks_anyway; /* whatever the exit status */

/* A test must fail however many findings came before it, and one that fails must not hide others' leaks. */
void serve_pytest(void) {
    while_running.options = "--max-findings 1000000";
    lists_leaks_anyway = true;
    aclsh_set_quiet(true);
}

static void at_end_of_python(void) {
    python_has_ended = true;
    aclsh_set_front(&after_python);
}

/* Ends the run just before the library would, so that leaks have their names. */
static void at_exit(int status, void *unused) {
    (void)unused;
    if (python_has_ended) aclsh_finish(lists_leaks_anyway ? 0 : status & 0xff);
}

bool hooks_init(void) {
    aclsh_set_front(&while_running);
    if (Py_AtExit(at_end_of_python) == 0 && on_exit(at_exit, NULL) == 0) return true;
    PyErr_SetString(PyExc_ImportError, "aclsh cannot register its exit handlers");
    return false;
}
