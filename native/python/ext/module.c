/* The module aclsh._native. ../aclsh/_native.pyi describes its functions. */
#include "ext.h"

static PyObject *helpers; /* the globals of aclsh._helpers; the module itself would be emptied at shutdown */

/* Leaves our own frames out, so that a traceback ends at the user's call, as with the vendor's module. */
static void trim_traceback(void) {
    PyObject *type, *raised, *traceback;
    PyErr_Fetch(&type, &raised, &traceback);
    PyErr_NormalizeException(&type, &raised, &traceback);
    PyObject *rest = traceback ? PyObject_CallFunctionObjArgs(PyDict_GetItemString(helpers, "users_part"), traceback, NULL) : NULL;
    if (rest && PyException_SetTraceback(raised, rest) == 0) {
        Py_DECREF(traceback);
        traceback = rest == Py_None ? NULL : Py_NewRef(rest);
    }
    Py_XDECREF(rest);
    PyErr_Restore(type, raised, traceback);
}

/* Calls a function of aclsh._helpers, with a tuple that Py_BuildValue makes. */
PyObject *helper(const char *name, const char *format, ...) {
    va_list values;
    va_start(values, format);
    PyObject *args = Py_VaBuildValue(format, values), *function = PyDict_GetItemString(helpers, name);
    va_end(values);
    PyObject *result = args ? PyObject_CallObject(function, args) : NULL;
    Py_XDECREF(args);
    if (!result) trim_traceback();
    return result;
}

bool started;

/* Prepares for the library's first call. */
bool start(void) {
    if (!started) {
        PyObject *done = helper("start", "()");
        started = done != NULL;
        Py_XDECREF(done);
    }
    return started;
}

/* aclsh._helpers imports this module, and then hands over its own globals. */
static PyObject *attach(PyObject *Py_UNUSED(self), PyObject *globals) {
    if (helpers) Py_RETURN_NONE;
    helpers = Py_NewRef(globals);
    return hooks_init() ? Py_NewRef(Py_None) : NULL;
}

static PyObject *list_modules(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) {
    PyObject *docs = PyDict_New();
    for (const module_rows *m = modules; docs && m->name; m++) {
        PyObject *doc = PyUnicode_FromString(m->doc);
        if (!doc || PyDict_SetItemString(docs, m->name, doc) < 0) Py_CLEAR(docs);
        Py_XDECREF(doc);
    }
    return docs;
}

static PyObject *fill(PyObject *Py_UNUSED(self), PyObject *module) {
    const char *name = PyModule_GetName(module);
    for (const module_rows *m = modules; name && m->name; m++) {
        if (strcmp(m->name, name) != 0) continue;
        if (PyModule_AddFunctions(module, m->functions) < 0) return NULL;
        for (const constant *c = m->constants; c->name; c++) {
            if (PyModule_AddIntConstant(module, c->name, c->value) < 0) return NULL;
        }
    }
    return name ? Py_NewRef(Py_None) : NULL;
}

static PyObject *report(PyObject *Py_UNUSED(self), PyObject *args) {
    const char *kind, *message, *hint;
    aclsh_site site;
    if (!PyArg_ParseTuple(args, "sss", &kind, &message, &hint) || !current_site(&site)) return NULL;
    aclsh_report(site, kind, message, hint);
    Py_RETURN_NONE;
}

static PyObject *finish_own(PyObject *Py_UNUSED(self), PyObject *args) {
    aclsh_call call = {0};
    if (!PyArg_ParseTuple(args, "Iis", &call.row, &call.code, &call.message) || !current_site(&call.site)) return NULL;
    aclsh_outcome outcome = aclsh_invoke(&call);
    return succeeded(outcome, call.message) ? PyLong_FromLong(call.code) : NULL;
}

static bool use_memory(aclsh_use use, uint64_t address, uint64_t size, void *buffer, int host_only) {
    aclsh_call call = {0};
    if (!current_site(&call.site)) return false;
    aclsh_outcome outcome = aclsh_access(&call, use, address, size, buffer, host_only);
    return succeeded(outcome, call.message);
}

static PyObject *check_memory(PyObject *Py_UNUSED(self), PyObject *args) {
    unsigned long long address, size;
    int host_only;
    bool done = PyArg_ParseTuple(args, "KKp", &address, &size, &host_only) && use_memory(ACLSH_CHECK, address, size, NULL, host_only);
    return done ? Py_NewRef(Py_None) : NULL;
}

static PyObject *read_memory(PyObject *Py_UNUSED(self), PyObject *args) {
    unsigned long long address;
    Py_ssize_t size;
    int host_only;
    PyObject *data = PyArg_ParseTuple(args, "Knp", &address, &size, &host_only) ? PyBytes_FromStringAndSize(NULL, size) : NULL;
    if (data && !use_memory(ACLSH_READ, address, (uint64_t)size, PyBytes_AsString(data), host_only)) Py_CLEAR(data);
    return data;
}

static PyObject *write_memory(PyObject *Py_UNUSED(self), PyObject *args) {
    unsigned long long address;
    PyObject *data;
    bool done = PyArg_ParseTuple(args, "KS", &address, &data) &&
                use_memory(ACLSH_WRITE, address, (uint64_t)PyBytes_Size(data), PyBytes_AsString(data), false);
    return done ? Py_NewRef(Py_None) : NULL;
}

static PyObject *lend_kept(PyObject *Py_UNUSED(self), PyObject *object) { return lend(object); }
static PyObject *owner(PyObject *Py_UNUSED(self), PyObject *address) { return owner_at(PyLong_AsUnsignedLongLongMask(address)); }

static PyObject *variable(PyObject *Py_UNUSED(self), PyObject *object) {
    char name[LONGEST_NAME];
    size_t length = name_of_object(object, name, sizeof name);
    return PyUnicode_FromStringAndSize(name, (Py_ssize_t)length);
}

static PyObject *place(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) { return current_place(); }
static PyObject *findings(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) { return PyBytes_FromString(aclsh_findings()); }
static PyObject *take_findings(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) { return PyBytes_FromString(aclsh_take_findings()); }

static PyObject *print_findings(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) {
    aclsh_set_quiet(false);
    Py_RETURN_NONE;
}

static PyObject *leave_findings_to_pytest(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) {
    serve_pytest();
    Py_RETURN_NONE;
}

static PyObject *note_names(PyObject *Py_UNUSED(self), PyObject *Py_UNUSED(args)) {
    remember_names();
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"attach", attach, METH_O, NULL},
    {"modules", list_modules, METH_NOARGS, NULL},
    {"fill", fill, METH_O, NULL},
    {"report", report, METH_VARARGS, NULL},
    {"finish_own", finish_own, METH_VARARGS, NULL},
    {"check", check_memory, METH_VARARGS, NULL},
    {"read", read_memory, METH_VARARGS, NULL},
    {"write", write_memory, METH_VARARGS, NULL},
    {"lend", lend_kept, METH_O, NULL},
    {"owner", owner, METH_O, NULL},
    {"variable", variable, METH_O, NULL},
    {"place", place, METH_NOARGS, NULL},
    {"findings", findings, METH_NOARGS, NULL},
    {"take_findings", take_findings, METH_NOARGS, NULL},
    {"print_findings", print_findings, METH_NOARGS, NULL},
    {"leave_findings_to_pytest", leave_findings_to_pytest, METH_NOARGS, NULL},
    {"note_names", note_names, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "aclsh._native", .m_size = -1, .m_methods = functions};
    return PyModule_Create(&definition);
}
