/* One call of a row of the table. */
#include "ext.h"

/* Fills in the arguments of the usual call: plain ints that fit, and plain text. */
static bool take_plain(const row *r, PyObject *const *args, Py_ssize_t count, aclsh_call *call) {
    Py_ssize_t i = 0;
    for (; r->params[i]; i++) {
        char kind = r->params[i];
        if (i >= count) {
            if (i < r->required) return false;
            call->in[i] = (aclsh_value){ACLSH_NONE, 0, NULL};
        } else if (PyLong_CheckExact(args[i])) {
            int overflow;
            long long n = PyLong_AsLongLongAndOverflow(args[i], &overflow);
            bool fits = kind == 'w' ? n >= 0 : kind == 'i' ? n == (int32_t)n : kind == 'u' ? n == (uint32_t)n : kind == 'l';
            if (overflow || !fits) return false;
            call->in[i] = (aclsh_value){ACLSH_WORD, (uint64_t)n, NULL};
        } else if (kind == 't' && PyUnicode_CheckExact(args[i])) {
            Py_ssize_t size;
            const char *text = PyUnicode_AsUTF8AndSize(args[i], &size);
            if (!text) return PyErr_Clear(), false;
            call->in[i] = (aclsh_value){ACLSH_TEXT, (uint64_t)size, text};
        } else {
            return false;
        }
    }
    call->count = (uint32_t)i;
    return count <= i || i == 0; /* pyACL does not look at the arguments of a function that has none */
}

/* Calls a helper with the row's number, the arguments, and whether there are keywords. */
static PyObject *hand_over(const char *name, const row *r, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; i++) PyTuple_SetItem(tuple, i, Py_NewRef(args[i]));
    return tuple ? helper(name, "(INO)", r->index, tuple, keywords && PyTuple_Size(keywords) > 0 ? Py_True : Py_False) : NULL;
}

/* Fills in any other arguments. It returns a list that holds what they point at. */
static PyObject *take_others(const row *r, PyObject *const *args, Py_ssize_t count, PyObject *keywords, aclsh_call *call) {
    PyObject *arena = hand_over("convert", r, args, count, keywords); /* the remark, then the values */
    if (!arena) return NULL;
    PyObject *remark = PyList_GetItem(arena, 0);
    call->remark = PyBytes_Size(remark) > 0 ? PyBytes_AsString(remark) : NULL;
    call->count = (uint32_t)PyList_Size(arena) - 1;
    for (uint32_t i = 0; arena && i < call->count; i++) {
        if (!to_value(PyList_GetItem(arena, i + 1), &call->in[i], arena)) Py_CLEAR(arena);
    }
    return arena;
}

/* Shapes what a call gives back: nothing, one value, or a tuple that ends with the return code. */
static PyObject *give_results(const row *r, const aclsh_call *call) {
    if (!r->results[0]) return r->has_code ? PyLong_FromLong(call->code) : Py_NewRef(Py_None);
    Py_ssize_t count = (Py_ssize_t)strlen(r->results);
    int collecting = PyGC_Disable(); /* a finalizer's own call would overwrite these results */
    PyObject *results = PyTuple_New(count + r->has_code);
    for (Py_ssize_t i = 0; results && i < count + r->has_code; i++) {
        PyObject *item = i == count ? PyLong_FromLong(call->code) : from_value(&call->out[i], r->results[i] == 'i' || r->results[i] == 'l');
        if (!item || PyTuple_SetItem(results, i, item) < 0) Py_CLEAR(results);
    }
    if (collecting) PyGC_Enable();
    if (results && strchr(r->results, 'n')) results = helper("restore_signs", "(IN)", r->index, results);
    if (!results || count + r->has_code > 1) return results;
    PyObject *only = Py_NewRef(PyTuple_GetItem(results, 0));
    Py_DECREF(results);
    return only;
}

/* Raises the exception for an outcome, if it has one. */
bool succeeded(aclsh_outcome outcome, const char *message) {
    if (PyErr_Occurred()) return false; /* by a signal's handler or a callback */
    if (outcome == ACLSH_DONE) return true;
    PyObject *text = PyUnicode_DecodeUTF8(message, (Py_ssize_t)strlen(message), "replace");
    if (!text) return false;
    if (outcome == ACLSH_DEADLOCK || outcome == ACLSH_UNSUPPORTED || outcome == ACLSH_LIMIT) {
        const char *why = outcome == ACLSH_DEADLOCK ? "deadlock" : outcome == ACLSH_LIMIT ? "stopped" : "unsupported";
        Py_XDECREF(helper("stop", "(sO)", why, text));
    } else {
        PyErr_SetObject(outcome == ACLSH_BAD_ARGUMENT ? PyExc_TypeError : outcome == ACLSH_BAD_VALUE ? PyExc_ValueError : PyExc_RuntimeError, text);
    }
    Py_DECREF(text);
    return false;
}

PyObject *call_row(const row *r, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    aclsh_call call;
    call.row = r->index;
    call.remark = NULL;
    PyObject *arena = NULL, *result = NULL;
    if ((keywords || !take_plain(r, args, count, &call)) && !(arena = take_others(r, args, count, keywords, &call))) return NULL;
    if (current_site(&call.site)) {
        aclsh_outcome outcome = aclsh_invoke(&call);
        if (succeeded(outcome, call.message)) result = give_results(r, &call);
    }
    Py_XDECREF(arena);
    return result;
}

/* Runs a row that works on Python's own objects. */
PyObject *call_own(const row *r, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    return hand_over("run_own", r, args, count, keywords);
}

/* See aclsh/_run_mode.py. */
PyObject *call_get_run_mode(const row *r, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    PyObject *early = started || keywords ? Py_NewRef(Py_None) : helper("early_run_mode", "()");
    if (early != Py_None) return early;
    Py_DECREF(early);
    return call_row(r, args, count, keywords);
}

/* These two are in C, where the count of references shows a temporary. Python words their errors. */

PyObject *call_bytes_to_ptr(const row *r, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    return count == 1 && !keywords && PyBytes_Check(args[0]) ? lend(args[0]) : call_own(r, args, count, keywords);
}

static bool has_met_strides; /* until then, no call need look for crops */

PyObject *call_numpy_to_ptr(const row *r, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    if (count != 1 || keywords || !is_array(args[0])) return call_own(r, args, count, keywords);
    Py_buffer view;
    if (PyObject_GetBuffer(args[0], &view, PyBUF_STRIDES) < 0) return NULL;
    bool is_contiguous = PyBuffer_IsContiguous(&view, 'C');
    PyBuffer_Release(&view);
    has_met_strides = has_met_strides || !is_contiguous;
    PyObject *address = lend(args[0]);
    PyObject *done = address && has_met_strides ? helper("note_layout", "(OO)", args[0], address) : Py_XNewRef(address);
    if (!done) Py_CLEAR(address);
    Py_XDECREF(done);
    return address;
}

/* Runs memcpy or memcpy_async, which must not take a crop of an array for contiguous. */
PyObject *call_copy(const row *r, PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    enum { DST = 0, SRC = 2, COUNT = 3 };
    PyObject *result = call_row(r, args, count, keywords);
    if (!result || !has_met_strides) return result;
    PyObject *done = helper("check_crops", "(OOO)", args[DST], args[SRC], args[COUNT]);
    if (!done) Py_CLEAR(result);
    Py_XDECREF(done);
    return result;
}
