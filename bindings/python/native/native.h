/* The extension module unshade._native. It uses only the stable ABI of Python 3.9. */
#ifndef PYTHON_NATIVE_H
#define PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "bridge.h"

/* A handle cannot be closed or changed, so whoever holds a reference may use it, even without the GIL. */
typedef struct handle_object {
    PyObject base;
    bridge_handle *handle;
    PyObject *sources; /* A list of the handles that it was opened from, or NULL. */
    PyObject *facts;   /* The JSON that its verb gave. */
    PyObject *cache;   /* For the Python code. */
} handle_object;

extern PyTypeObject *handle_type;
/* The module unshade._host, which does all that is not worth writing in C. */
extern PyObject *python_host;

/* Zeroed. */
PyObject *allocate_object(PyTypeObject *type);
void free_object(PyObject *object);
/* The `tp_new` of a type that only this module can make. */
PyObject *refuse_to_create(PyTypeObject *type, PyObject *arguments, PyObject *keywords);
/* Sets TypeError if not. */
bool is_subclass(PyObject *object, PyTypeObject *base);

/* call.c */
extern PyType_Spec handle_spec;
PyObject *run_verb(PyObject *module, PyObject *arguments);

/* host.c */
bridge_host answer_request;

/* records.c */
extern PyTypeObject *record_type;
extern PyType_Spec record_spec, field_spec;
PyObject *view_reflection(PyObject *module, PyObject *arguments);

#endif
