/* The bytes and arrays whose addresses the program has taken.
 *
 * pyACL keeps nothing alive, so a dropped object leaves a dangling pointer. Here
 * each is held. If that reference is the only one left when the address is used,
 * the program has dropped the object: that is a finding, and the memory is still
 * there to be used safely. Dropped objects are let go later, so memory stays flat. */
#include "ext.h"

#include <search.h>

enum {
    OVERHEAD = 1 << 10, /* what a loan weighs beyond its bytes */
    KEPT = 32 << 20,    /* the weight of dropped objects to keep: so much of the used ones, and of the rest */
};

typedef struct loan {
    uint64_t base, size;
    PyObject *owner;  /* held */
    aclsh_site taken;
    bool is_judged;   /* owner alone has the bytes. If not, it is a view of another library's, and is only kept alive */
    bool is_used;     /* by a call */
    bool is_temporary; /* it was dropped as soon as its address was taken */
    bool is_reported; /* as dropped */
    struct loan *older;
} loan;

static void *tree; /* of loans, by address */
static loan *newest;
static uint64_t loan_count, weight_since_sweep;

static int compare(const void *left, const void *right) {
    const loan *a = left, *b = right;
    return a->base + a->size <= b->base ? -1 : b->base + b->size <= a->base;
}

static loan *overlapping(uint64_t base, uint64_t size) {
    void *node = tfind(&(loan){.base = base, .size = size}, &tree, compare);
    return node ? *(loan **)node : NULL;
}

/* Takes a loan's addresses away. The next sweep frees it. */
static void end(loan *l) {
    if (l->size > 0) tdelete(l, &tree, compare);
    l->size = 0;
}

/* The dropped objects that no call has used are the likeliest to be used yet, so they have a share of their own. */
static void sweep(void) {
    uint64_t kept[2] = {0, 0};
    loan *ended = NULL;
    for (loan **link = &newest, *l; (l = *link);) {
        if (l->size > 0 && Py_REFCNT(l->owner) == 1) {
            if (kept[l->is_used] + (l->is_used ? l->size : 0) >= KEPT) end(l);
            kept[l->is_used] += l->size ? l->size + OVERHEAD : 0;
        }
        if (l->size > 0) {
            link = &l->older;
            continue;
        }
        *link = l->older;
        l->older = ended;
        ended = l;
        loan_count--;
    }
    weight_since_sweep = 0;
    while (ended) { /* last, since a finalizer may take another address */
        loan *l = ended;
        ended = l->older;
        Py_DECREF(l->owner);
        free(l);
    }
}

bool is_array(PyObject *object) {
    static PyObject *array_type;
    if (!array_type) { /* a program that has not imported numpy has no arrays */
        PyObject *loaded = PySys_GetObject("modules");
        PyObject *numpy = loaded && PyDict_Check(loaded) ? PyDict_GetItemString(loaded, "numpy") : NULL;
        PyObject *type = numpy && PyModule_Check(numpy) ? PyDict_GetItemString(PyModule_GetDict(numpy), "ndarray") : NULL;
        array_type = type && PyType_Check(type) ? Py_NewRef(type) : NULL;
    }
    return array_type && PyObject_TypeCheck(object, (PyTypeObject *)array_type);
}

static bool bounds_of(PyObject *object, uint64_t *base, uint64_t *size) {
    Py_buffer view;
    if (PyObject_GetBuffer(object, &view, PyBUF_STRIDES) < 0) return false;
    *base = (uintptr_t)view.buf;
    *size = (uint64_t)view.len;
    PyBuffer_Release(&view);
    return true;
}

bool starts_at(PyObject *object, uint64_t address) {
    uint64_t base, size;
    bool does = (PyBytes_Check(object) || is_array(object)) && bounds_of(object, &base, &size) && base == address;
    PyErr_Clear();
    return does;
}

/* Returns the loan around an address, unless its object has since been resized. */
static loan *loan_at(uint64_t address) {
    loan *l = overlapping(address, 1);
    uint64_t base, size;
    if (!l || !l->is_judged) return NULL;
    if (PyBytes_Check(l->owner) || (bounds_of(l->owner, &base, &size) && base == l->base && size == l->size)) return l;
    end(l);
    return NULL;
}

PyObject *owner_at(uint64_t address) {
    loan *l = overlapping(address, 1);
    return Py_NewRef(l ? l->owner : Py_None);
}

aclsh_extent extent_of(uint64_t address) {
    loan *l = loan_at(address);
    if (!l) return (aclsh_extent){0};
    bool is_news = Py_REFCNT(l->owner) == 1 && !l->is_reported;
    l->is_used = true;
    l->is_reported = l->is_reported || is_news;
    return (aclsh_extent){l->base, l->size, l->taken, is_news, l->is_temporary};
}

/* What lies behind an array or a bytes object. All of it is borrowed. */
typedef struct {
    PyObject *owner; /* null if the memory is not ours to keep */
    bool is_judged;
    bool is_temporary; /* nothing but the running call holds it */
} origin;

static bool trace(PyObject *object, origin *o) {
    *o = (origin){.is_temporary = Py_Version < 0x030e0000}; /* from 3.14 on, passing a variable adds no reference */
    for (PyObject *view = NULL;;) {
        bool is_view = !PyBytes_Check(object) && (is_array(object) || PyMemoryView_Check(object));
        if (!is_view && !PyBytes_Check(object) && !PyByteArray_Check(object)) {
            /* Holding a view of a buffer, such as an mmap, would keep the program from closing it. */
            *o = (origin){.owner = PyObject_CheckBuffer(object) ? NULL : view};
            return true;
        }
        o->is_temporary = o->is_temporary && Py_REFCNT(object) == 1;
        PyObject *base = is_view ? PyObject_GetAttrString(object, is_array(object) ? "base" : "obj") : Py_NewRef(Py_None);
        if (!base) return false;
        Py_DECREF(base); /* object holds it */
        if (base == Py_None) {
            PyObject *flags = is_array(object) ? PyObject_GetAttrString(object, "flags") : NULL;
            PyObject *owns = flags ? PyObject_GetAttrString(flags, "owndata") : NULL;
            o->is_judged = !is_view || owns == Py_True;
            o->owner = o->is_judged ? object : NULL;
            Py_XDECREF(flags);
            Py_XDECREF(owns);
            return !PyErr_Occurred();
        }
        view = object;
        object = base;
    }
}

static void record(const origin *o, aclsh_site taken) {
    uint64_t base, size;
    if (!o->owner || !bounds_of(o->owner, &base, &size) || size == 0) return;
    loan *l = overlapping(base, size);
    if (l && l->owner == o->owner && l->base == base && l->size == size) return;
    if (l && !o->is_judged) return;
    for (; l; l = overlapping(base, size)) end(l); /* their objects have been resized */
    if (!(l = malloc(sizeof *l))) return;
    *l = (loan){base, size, o->owner, taken, o->is_judged, .is_used = !o->is_judged, .is_temporary = o->is_temporary, .older = newest};
    if (!tsearch(l, &tree, compare)) {
        free(l);
        return;
    }
    Py_INCREF(l->owner);
    newest = l;
    loan_count++;
    weight_since_sweep += size + OVERHEAD;
}

/* Returns the address of a bytes object or an array. */
PyObject *lend(PyObject *object) {
    if (weight_since_sweep > KEPT / 2 + loan_count * OVERHEAD / 2) sweep();
    aclsh_site taken;
    uint64_t address, size;
    origin o;
    if (!current_site(&taken) || !bounds_of(object, &address, &size) || !trace(object, &o)) return NULL;
    record(&o, taken);
    return PyErr_Occurred() ? NULL : PyLong_FromUnsignedLongLong(address);
}
