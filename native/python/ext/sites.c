/* Finds the user's call stack, as a site that the library has interned.
 *
 * aclsh._frames judges each place in the code once. A call then only walks the
 * frames and looks each up, and holds none of them, since that would delay __del__. */
#include "ext.h"

#include <pthread.h>

enum {
    MOST_FRAMES = 64,   /* that a site keeps, from the innermost */
    LONGEST_GAP = 8,    /* of others' frames; beyond it lies a framework, not more of the user's code */
    PLACES = 1 << 13,   /* slots, of which half may be in use */
    SITES = 1 << 12,
};

/* An instruction of a code object. */
typedef struct {
    PyObject *code; /* held, so that its address stays its own */
    long offset;
    PyObject *where; /* (file, line, function) */
    rank rank;
    bool is_block; /* a comprehension, whose line replaces that of the frame around it */
} place;

static place places[PLACES];
static int places_used;

static struct {
    aclsh_site caller, site;
    PyObject *where; /* held */
} sites[SITES];

/* These two are CPython's public API since 3.11, and take only an opaque pointer, but they are
 * not in its stable ABI. Reading the same attributes would make a small call a tenth slower. */
PyAPI_FUNC(PyFrameObject *) PyFrame_GetBack(PyFrameObject *frame);
PyAPI_FUNC(int) PyFrame_GetLasti(PyFrameObject *frame);

static PyObject *caller_of(PyObject *frame) { return (PyObject *)PyFrame_GetBack((PyFrameObject *)frame); }

static size_t mix(const void *pointer, uint64_t number) {
    return (size_t)((((uintptr_t)pointer + (number << 32)) * 0x9E3779B97F4A7C15U) >> 48);
}

/* Returns the slot that holds a place, or else the empty one where it belongs. */
static place *slot_of(PyObject *code, long offset) {
    for (size_t i = mix(code, (uint64_t)offset);; i++) {
        place *p = &places[i % PLACES];
        if (!p->code || (p->code == code && p->offset == offset)) return p;
    }
}

/* Keeps memory flat in a program that makes new code for ever. */
static void forget_places(void) {
    PyObject *released = PyList_New(0); /* later, since a weak reference's callback may come back here */
    for (place *p = places; p < places + PLACES; p++) {
        if (p->code && released && PyList_Append(released, p->code) < 0) PyErr_Clear();
        Py_CLEAR(p->code);
        Py_CLEAR(p->where);
    }
    places_used = 0;
    PyErr_Clear();
    Py_XDECREF(released);
}

static place *learn(PyObject *frame, PyObject *code, long offset) {
    PyObject *judged = helper("judge", "(O)", frame), *where;
    int rank, is_block;
    if (!judged || !PyArg_ParseTuple(judged, "Oip", &where, &rank, &is_block)) {
        Py_XDECREF(judged);
        return NULL;
    }
    if (places_used >= PLACES / 2) forget_places();
    place *p = slot_of(code, offset); /* only now, since other threads may have run */
    if (!p->code) {
        *p = (place){Py_NewRef(code), offset, Py_NewRef(where), rank, is_block};
        places_used++;
    }
    Py_DECREF(judged);
    return p;
}

/* A frame on the stack, with its place. It owns both references. */
typedef struct {
    PyObject *frame, *where;
    rank rank;
    bool is_covered; /* by a block */
} step;

typedef struct {
    step steps[MOST_FRAMES];
    int count;
    rank blamed; /* the best rank among the steps: only those of that rank count */
} stack;

static void release(stack *s) {
    for (int i = 0; i < s->count; i++) {
        Py_DECREF(s->steps[i].frame);
        Py_DECREF(s->steps[i].where);
    }
}

static inline place *place_of(PyObject *frame, bool may_learn) {
    long offset = PyFrame_GetLasti((PyFrameObject *)frame);
    PyObject *code = (PyObject *)PyFrame_GetCode((PyFrameObject *)frame);
    Py_DECREF(code); /* the frame holds it */
    place *p = slot_of(code, offset);
    return p->code || !may_learn ? p : learn(frame, code, offset);
}

static pthread_t last_caller;
static _Thread_local PyObject *borrowed_frame;

/* Gives a thread that runs no Python the stack of the one that most likely set it to work. */
void borrow_stack(void) {
    borrowed_frame = helper("frame_of", "(k)", (unsigned long)last_caller);
    PyErr_Clear();
}

void return_stack(void) { Py_CLEAR(borrowed_frame); }

/* Fills s, innermost frame first. Unless it may learn, it runs no bytecode, and leaves out places that are new. */
static bool walk(stack *s, bool may_learn) {
    s->count = 0;
    s->blamed = RANK_LIBRARY;
    PyObject *frame = (PyObject *)PyEval_GetFrame();
    if (frame) last_caller = pthread_self();
    frame = Py_XNewRef(frame ? frame : borrowed_frame);
    bool covered = false;
    for (int gap = 0; frame && s->count < MOST_FRAMES && gap < LONGEST_GAP;) {
        place *p = place_of(frame, may_learn);
        if (!p) break;
        if (p->code && p->rank < s->blamed) {
            release(s);
            s->count = 0;
            s->blamed = p->rank;
        }
        if (p->code && p->rank == s->blamed) {
            s->steps[s->count++] = (step){Py_NewRef(frame), Py_NewRef(p->where), p->rank, covered};
            gap = 0;
        } else if (s->blamed == RANK_USER) {
            gap++;
        }
        covered = p->code && p->is_block && p->rank == s->blamed;
        PyObject *back = caller_of(frame);
        Py_DECREF(frame);
        frame = back;
    }
    Py_XDECREF(frame);
    if (!PyErr_Occurred()) return true;
    release(s);
    return false;
}

static aclsh_site intern(aclsh_site caller, PyObject *where) {
    size_t i = mix(where, caller) % SITES;
    if (sites[i].where != where || sites[i].caller != caller) {
        aclsh_site site = aclsh_site_of(caller, PyBytes_AsString(PyTuple_GetItem(where, 0)), (int)PyLong_AsLong(PyTuple_GetItem(where, 1)),
                                        PyBytes_AsString(PyTuple_GetItem(where, 2)));
        Py_XDECREF(sites[i].where);
        sites[i].where = Py_NewRef(where);
        sites[i].caller = caller;
        sites[i].site = site;
    }
    return sites[i].site;
}

/* Finds the site of a stack that is short, partly the user's and met before, as in most hot loops.
 * It is walk and intern without their care for references, since nothing else can run meanwhile. */
static bool known_site(aclsh_site *site) {
    const PyObject *wheres[LONGEST_GAP];
    int count = 0, depth = 0;
    bool covered = false;
    for (PyObject *frame = (PyObject *)PyEval_GetFrame(); frame;) {
        const place *p = place_of(frame, false);
        if (!p->code || depth++ == LONGEST_GAP) return false;
        if (p->rank == RANK_USER && !covered) wheres[count++] = p->where;
        covered = p->rank == RANK_USER && p->is_block;
        frame = caller_of(frame);
        Py_XDECREF(frame); /* a running frame holds itself */
    }
    for (*site = 0; count-- > 0;) {
        size_t i = mix(wheres[count], *site) % SITES;
        if (sites[i].where != wheres[count] || sites[i].caller != *site) return false;
        *site = sites[i].site;
    }
    last_caller = pthread_self();
    return *site != 0;
}

bool current_site(aclsh_site *site) {
    if (known_site(site)) return true;
    stack s;
    if (!start() || !walk(&s, true)) return false;
    *site = 0;
    for (int i = s.count - 1; i >= 0; i--) {
        if (!s.steps[i].is_covered) *site = intern(*site, s.steps[i].where);
    }
    release(&s);
    return true;
}

/* Returns a list of (frame, callers out), for the frames of current_site. It runs no bytecode. */
PyObject *blamed_frames(void) {
    stack s;
    if (!walk(&s, false)) return NULL;
    PyObject *frames = PyList_New(0);
    for (int i = 0, out = -1; frames && i < s.count; i++) {
        out += !s.steps[i].is_covered;
        PyObject *pair = Py_BuildValue("(Oi)", s.steps[i].frame, out);
        if (!pair || PyList_Append(frames, pair) < 0) Py_CLEAR(frames);
        Py_XDECREF(pair);
    }
    release(&s);
    return frames;
}

/* Returns the (file, line, function) that current_site would blame, or None. It starts nothing. */
PyObject *current_place(void) {
    stack s;
    if (!walk(&s, true)) return NULL;
    PyObject *where = Py_NewRef(s.count > 0 ? s.steps[0].where : Py_None);
    release(&s);
    return where;
}
