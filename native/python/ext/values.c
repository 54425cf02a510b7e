/* Converts between Python's objects and the library's values. aclsh._arguments has
 * checked the objects against the row's types, so their own types say what they are. */
#include "ext.h"

/* Returns room for values that lasts as long as arena, which is a list. */
static aclsh_value *allocate(PyObject *arena, Py_ssize_t count) {
    PyObject *block = PyBytes_FromStringAndSize(NULL, count * (Py_ssize_t)sizeof(aclsh_value));
    bool kept = block && PyList_Append(arena, block) == 0;
    Py_XDECREF(block);
    return kept ? (aclsh_value *)(void *)PyBytes_AsString(block) : NULL;
}

static bool to_list(PyObject *list, aclsh_value *value, PyObject *arena) {
    Py_ssize_t count = PyList_Size(list);
    aclsh_value *items = allocate(arena, count);
    *value = (aclsh_value){ACLSH_LIST, (uint64_t)count, items};
    for (Py_ssize_t i = 0; items && i < count; i++) {
        if (!to_value(PyList_GetItem(list, i), &items[i], arena)) return false;
    }
    return items != NULL;
}

static bool to_record(PyObject *dict, aclsh_value *value, PyObject *arena) {
    aclsh_value *pair = allocate(arena, 2 * PyDict_Size(dict));
    *value = (aclsh_value){ACLSH_RECORD, (uint64_t)PyDict_Size(dict), pair};
    PyObject *name, *item;
    for (Py_ssize_t position = 0; pair && PyDict_Next(dict, &position, &name, &item); pair += 2) {
        if (!to_value(name, pair, arena) || !to_value(item, pair + 1, arena)) return false;
    }
    return pair != NULL;
}

/* Text comes as bytes, and an object that the library only hands back comes in a tuple of one. */
bool to_value(PyObject *object, aclsh_value *value, PyObject *arena) {
    *value = (aclsh_value){ACLSH_NONE, 0, NULL};
    if (PyLong_Check(object)) {
        *value = (aclsh_value){ACLSH_WORD, PyLong_AsUnsignedLongLongMask(object), NULL};
    } else if (PyFloat_Check(object)) {
        double number = PyFloat_AsDouble(object);
        value->tag = ACLSH_FLOAT;
        memcpy(&value->word, &number, sizeof number);
    } else if (PyBytes_Check(object)) {
        *value = (aclsh_value){ACLSH_TEXT, (uint64_t)PyBytes_Size(object), PyBytes_AsString(object)};
    } else if (PyTuple_Check(object)) {
        *value = (aclsh_value){ACLSH_CALLBACK, (uintptr_t)PyTuple_GetItem(object, 0), NULL};
    } else if (PyList_Check(object)) {
        return to_list(object, value, arena);
    } else if (PyDict_Check(object)) {
        return to_record(object, value, arena);
    }
    return true;
}

static PyObject *from_items(const aclsh_value *value) {
    const aclsh_value *items = value->data;
    PyObject *result = value->tag == ACLSH_LIST ? PyList_New(0) : PyDict_New();
    for (uint64_t i = 0; result && i < value->word; i++) {
        PyObject *first = from_value(items++, false), *second = first && value->tag == ACLSH_RECORD ? from_value(items++, false) : NULL;
        if (PyErr_Occurred() || (!second ? PyList_Append(result, first) : second == Py_None ? 0 : PyDict_SetItem(result, first, second)) < 0) {
            Py_CLEAR(result);
        }
        Py_XDECREF(first);
        Py_XDECREF(second);
    }
    return result;
}

/* The integers inside a list or a record come back unsigned. */
PyObject *from_value(const aclsh_value *value, bool is_signed) {
    double number;
    switch (value->tag) {
    case ACLSH_WORD:
        return is_signed ? PyLong_FromLongLong((long long)value->word) : PyLong_FromUnsignedLongLong(value->word);
    case ACLSH_FLOAT:
        memcpy(&number, &value->word, sizeof number);
        return PyFloat_FromDouble(number);
    case ACLSH_TEXT:
        return PyUnicode_DecodeUTF8(value->data, (Py_ssize_t)value->word, "surrogateescape");
    case ACLSH_LIST:
    case ACLSH_RECORD:
        return from_items(value);
    case ACLSH_CALLBACK:
        return Py_NewRef(value->word ? (PyObject *)(uintptr_t)value->word : Py_None);
    case ACLSH_NONE:
        break;
    }
    Py_RETURN_NONE;
}
