/* Finds an expression of the program's, such as dev, self.stream or buffers[1],
 * that holds an address or a handle. The rules are the interpreter's.
 *
 * This runs under the runtime's lock, so it runs no bytecode: no property, no
 * __eq__ and no collector. Bytecode would let another thread take the GIL, and
 * then wait for that lock for ever. */
#include "ext.h"

enum {
    DEPTH = 3,     /* attributes and subscripts in a name */
    BUDGET = 5000, /* values looked at, for each depth */
    WIDTH = 64,    /* elements looked at in one container */
    OPTIMIZED = 1, /* the flag of a function's code */
};

typedef struct search search;
struct search {
    bool (*wanted)(search *, PyObject *);
    uint64_t value;
    int budget;
    /* The variable, and then a step for each level. Keys are borrowed. */
    struct {
        enum { ATTRIBUTE, KEY, INDEX } kind;
        PyObject *key;
        Py_ssize_t index;
    } path[DEPTH + 1];
    int depth;
    char name[LONGEST_NAME];
};

/* Writes the path into s->name. It fails if that would not read back as Python. */
static bool spell(search *s) {
    size_t used = 0;
    for (int i = 0; i <= s->depth; i++) {
        PyObject *key = s->path[i].key;
        char *end = s->name + used;
        size_t room = LONGEST_NAME - used;
        const char *text = s->path[i].kind == INDEX ? "" : PyUnicode_AsUTF8AndSize(key, NULL);
        for (const char *c = text; c && *c; c++) {
            if ((unsigned char)*c < ' ' || *c == '"' || *c == '\\') return false;
        }
        if (!text) {
            PyErr_Clear();
            return false;
        }
        if (s->path[i].kind == INDEX) {
            used += (size_t)snprintf(end, room, "[%zd]", s->path[i].index);
        } else {
            used += (size_t)snprintf(end, room, s->path[i].kind == KEY ? "[\"%s\"]" : i > 0 ? ".%s" : "%s", text);
        }
        if (used >= LONGEST_NAME) return false;
    }
    return true;
}

/* Returns an int's value, or 0 for anything that can be no address or handle. */
static uint64_t word_of(PyObject *object) {
    int overflow;
    long long value = PyLong_Check(object) ? PyLong_AsLongLongAndOverflow(object, &overflow) : 0;
    return value > 0 ? (uint64_t)value : 0;
}

static bool holds_value(search *s, PyObject *object) { return word_of(object) == s->value && spell(s); }
static bool is_object(search *s, PyObject *object) { return (uintptr_t)object == s->value && spell(s); }
static bool lies_at_value(search *s, PyObject *object) { return starts_at(object, s->value) && spell(s); }

static bool look(search *s, PyObject *holder, int level);

static bool look_at_items(search *s, PyObject *dict, int level, bool are_attributes) {
    PyObject *key, *part;
    Py_ssize_t position = 0;
    for (int seen = 0; seen < WIDTH && s->budget > 0 && PyDict_Next(dict, &position, &key, &part); seen++) {
        int overflow = 0;
        s->path[level].key = key;
        if (PyUnicode_CheckExact(key)) {
            s->path[level].kind = are_attributes ? ATTRIBUTE : KEY;
        } else if (PyLong_CheckExact(key) && (s->path[level].index = PyLong_AsLongAndOverflow(key, &overflow), !overflow)) {
            s->path[level].kind = INDEX;
        } else {
            continue;
        }
        if (s->budget--, look(s, part, level)) return true;
    }
    return false;
}

static bool look_at_elements(search *s, PyObject *holder, int level) {
    bool is_list = PyList_Check(holder);
    Py_ssize_t count = is_list ? PyList_Size(holder) : PyTuple_Size(holder);
    for (Py_ssize_t i = 0; i < count && i < WIDTH && s->budget > 0; i++) {
        s->path[level].kind = INDEX;
        s->path[level].index = i;
        if (s->budget--, look(s, is_list ? PyList_GetItem(holder, i) : PyTuple_GetItem(holder, i), level)) return true;
    }
    return false;
}

/* Looks for what is wanted exactly s->depth steps from a variable; holder is level steps from it. */
static bool look(search *s, PyObject *holder, int level) {
    if (level == s->depth) return s->wanted(s, holder);
    if (PyList_Check(holder) || PyTuple_Check(holder)) return look_at_elements(s, holder, level + 1);
    if (PyDict_Check(holder)) return look_at_items(s, holder, level + 1, false);
    PyTypeObject *type = Py_TYPE(holder);
    if (!(PyType_GetFlags(type) & Py_TPFLAGS_HAVE_GC) || PyType_Check(holder) || PyModule_Check(holder) ||
        (!(PyType_GetFlags(type) & Py_TPFLAGS_HEAPTYPE) && PyCallable_Check(holder))) {
        return false;
    }
    PyObject *attributes = PyObject_GenericGetDict(holder, NULL);
    bool found = attributes && PyDict_Check(attributes) && look_at_items(s, attributes, level + 1, true);
    PyErr_Clear();
    Py_XDECREF(attributes);
    return found;
}

/* Looks through a list of dicts of variables, for the shortest name. */
static bool look_among(search *s, PyObject *scopes, int deepest) {
    for (s->depth = 0; s->depth <= deepest; s->depth++) {
        s->budget = BUDGET;
        for (Py_ssize_t i = 0; i < PyList_Size(scopes); i++) {
            PyObject *name, *holder;
            for (Py_ssize_t position = 0; PyDict_Next(PyList_GetItem(scopes, i), &position, &name, &holder);) {
                const char *text = PyUnicode_CheckExact(name) ? PyUnicode_AsUTF8AndSize(name, NULL) : NULL;
                /* Names with a dot or an at sign are the compiler's and pytest's own. */
                if (!text || !strcmp(text, "_") || !strncmp(text, "__", 2) || strpbrk(text, ".@")) continue;
                s->path[0].kind = ATTRIBUTE;
                s->path[0].key = name;
                if (look(s, holder, 0)) return true;
            }
        }
    }
    return false;
}

static long number_in(PyObject *code, const char *attribute) {
    PyObject *number = PyObject_GetAttrString(code, attribute);
    long value = number ? PyLong_AsLong(number) : 0;
    Py_XDECREF(number);
    return value;
}

/* Returns a new dict of a function's variables, which is empty for other frames. */
static PyObject *locals_of(PyObject *frame, PyObject *code) {
    PyObject *copy = PyDict_New();
    if (!copy || !(number_in(code, "co_flags") & OPTIMIZED)) return copy;
    PyObject *locals = PyObject_GetAttrString(frame, "f_locals");
    if (!locals || PyDict_Update(copy, locals) < 0) Py_CLEAR(copy);
    /* Before 3.13 the frame keeps this snapshot, which would keep dropped objects alive. */
    if (locals && PyDict_CheckExact(locals) && Py_REFCNT(locals) == 2) PyDict_Clear(locals);
    Py_XDECREF(locals);
    return copy;
}

/* Moves the parameters that hold the value from locals to a new dict. */
static PyObject *take_parameters(PyObject *code, PyObject *locals, uint64_t value) {
    PyObject *names = PyObject_GetAttrString(code, "co_varnames"), *taken = names ? PyDict_New() : NULL;
    long count = taken ? number_in(code, "co_argcount") + number_in(code, "co_kwonlyargcount") : 0;
    for (long i = 0; i < count; i++) {
        PyObject *name = PyTuple_GetItem(names, i), *holder = PyDict_GetItem(locals, name);
        if (holder && word_of(holder) == value && PyDict_SetItem(taken, name, holder) == 0) PyDict_DelItem(locals, name);
    }
    Py_XDECREF(names);
    return taken;
}

/* Appends a new reference to a list. */
static bool give(PyObject *list, PyObject *scope) {
    bool given = scope && PyList_Append(list, scope) == 0;
    Py_XDECREF(scope);
    return given;
}

static PyObject *main_globals(void) {
    PyObject *loaded = PySys_GetObject("modules"); /* gone, late in shutdown */
    PyObject *main = loaded && PyDict_Check(loaded) ? PyDict_GetItemString(loaded, "__main__") : NULL;
    return main && PyModule_Check(main) ? Py_NewRef(PyModule_GetDict(main)) : PyDict_New();
}

/* Searches the locals of each frame from the innermost out, and then their globals. A bare
 * parameter is the last resort, as the caller's name for a value says more than a helper's. */
static bool look_anywhere(search *s, PyObject *frames) {
    PyObject *scopes = PyList_New(0), *parameters = PyList_New(0), *previous = NULL;
    bool ok = scopes && parameters;
    for (Py_ssize_t i = 0; ok && i < PyList_Size(frames); i++) {
        PyObject *frame = PyTuple_GetItem(PyList_GetItem(frames, i), 0), *code = (PyObject *)PyFrame_GetCode((PyFrameObject *)frame);
        PyObject *locals = locals_of(frame, code);
        ok = give(scopes, locals) && give(parameters, take_parameters(code, locals, s->value));
        Py_DECREF(code);
    }
    for (Py_ssize_t i = 0; ok && i <= PyList_Size(frames); i++) {
        PyObject *globals = i < PyList_Size(frames) ? PyObject_GetAttrString(PyTuple_GetItem(PyList_GetItem(frames, i), 0), "f_globals") : main_globals();
        if (globals == previous) {
            Py_XDECREF(globals);
        } else {
            ok = give(scopes, previous = globals);
        }
    }
    ok = ok && (look_among(s, scopes, DEPTH) || look_among(s, parameters, 0) || (s->wanted = lies_at_value, look_among(s, scopes, 0)));
    Py_XDECREF(scopes);
    Py_XDECREF(parameters);
    return ok;
}

/* Searches what one frame can see, for a name that can be pasted there. */
static bool look_in_frame(search *s, PyObject *frame) {
    PyObject *code = (PyObject *)PyFrame_GetCode((PyFrameObject *)frame), *scopes = PyList_New(0);
    PyObject *locals = locals_of(frame, code), *globals = PyObject_GetAttrString(frame, "f_globals");
    PyObject *visible = globals ? PyDict_Copy(globals) : NULL;
    bool found = scopes && locals && visible && PyDict_Update(visible, locals) == 0 && PyList_Append(scopes, locals) == 0 &&
                 PyList_Append(scopes, visible) == 0 && look_among(s, scopes, DEPTH);
    Py_XDECREF(visible);
    Py_XDECREF(globals);
    Py_XDECREF(locals);
    Py_XDECREF(scopes);
    Py_DECREF(code);
    return found;
}

static size_t copy_name(const char *found, char *name, size_t room) {
    size_t length = strlen(found);
    if (length > room) return 0;
    memcpy(name, found, length);
    return length;
}

static size_t find(search s, int at_least, int *callers_out, char *name, size_t room) {
    PyObject *type, *raised, *traceback;
    PyErr_Fetch(&type, &raised, &traceback);
    int collecting = PyGC_Disable();
    PyObject *frames = s.value ? blamed_frames() : NULL;
    bool found = frames && at_least < 0 && look_anywhere(&s, frames);
    for (Py_ssize_t i = 0; frames && at_least >= 0 && !found && i < PyList_Size(frames); i++) {
        PyObject *pair = PyList_GetItem(frames, i);
        int out = (int)PyLong_AsLong(PyTuple_GetItem(pair, 1));
        if ((found = out >= at_least && look_in_frame(&s, PyTuple_GetItem(pair, 0)))) *callers_out = out;
    }
    Py_XDECREF(frames);
    if (collecting) PyGC_Enable();
    PyErr_Restore(type, raised, traceback);
    return found ? copy_name(s.name, name, room) : 0;
}

/* If at_least is not negative, the name is valid that many callers out or more, and *callers_out says how many. */
size_t name_of(uint64_t value, int at_least, int *callers_out, char *name, size_t room) {
    return find((search){.wanted = holds_value, .value = value}, at_least, callers_out, name, room);
}

size_t name_of_object(PyObject *object, char *name, size_t room) {
    return find((search){.wanted = is_object, .value = (uintptr_t)object}, -1, NULL, name, room);
}

/* Leaks are reported once CPython has gone, since a __del__ may free things until then.
 * Their names are noted before that. */
static struct note {
    uint64_t value;
    char *name;
} *notes;
static size_t noted;
enum { MOST_NOTES = (DEPTH + 1) * BUDGET, SMALLEST_HANDLE = 1 << 16 };

static bool note(search *s, PyObject *object) {
    uint64_t value = word_of(object);
    if (value >= SMALLEST_HANDLE && spell(s) && (notes[noted].name = strdup(s->name))) notes[noted++].value = value;
    return noted == MOST_NOTES;
}

void remember_names(void) {
    if (notes || !(notes = malloc(MOST_NOTES * sizeof *notes))) return;
    search s = {.wanted = note};
    int collecting = PyGC_Disable();
    PyObject *scopes = PyList_New(0);
    if (scopes && give(scopes, main_globals())) look_among(&s, scopes, DEPTH);
    Py_XDECREF(scopes);
    if (collecting) PyGC_Enable();
    PyErr_Clear();
}

size_t remembered_name(uint64_t value, int at_least, int *Py_UNUSED(callers_out), char *name, size_t room) {
    for (size_t i = 0; i < noted && at_least < 0; i++) {
        if (notes[i].value == value) return copy_name(notes[i].name, name, room);
    }
    return 0;
}
