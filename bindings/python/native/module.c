#include "native.h"

PyObject *python_host;

PyObject *allocate_object(PyTypeObject *type) {
    return ((allocfunc)PyType_GetSlot(type, Py_tp_alloc))(type, 0);
}

void free_object(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(object);
    Py_DECREF(type);
}

PyObject *refuse_to_create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)arguments, (void)keywords;
    return PyErr_Format(PyExc_TypeError, "%R comes only from unshade's functions, such as unshade.open",
                        type);
}

bool is_subclass(PyObject *object, PyTypeObject *base) {
    if (PyType_Check(object) && PyType_IsSubtype((PyTypeObject *)object, base))
        return true;
    PyErr_Format(PyExc_TypeError, "%R is not a subclass of %R", object, base);
    return false;
}

static PyObject *set_host(PyObject *module, PyObject *host) {
    (void)module;
    /* An earlier host is kept alive, since another thread may be in a call of it. */
    Py_INCREF(host);
    python_host = host;
    Py_RETURN_NONE;
}

static PyMethodDef functions[] = {
    {"set_host", set_host, METH_O, NULL},
    {"run", run_verb, METH_VARARGS, NULL},
    {"view", view_reflection, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

/* The reference is never dropped. */
static PyTypeObject *add_type(PyObject *module, const char *name, PyType_Spec *spec) {
    PyObject *type = PyType_FromSpec(spec);
    return type && !PyObject_SetAttrString(module, name, type) ? (PyTypeObject *)type : NULL;
}

PyMODINIT_FUNC PyInit__native(void);
PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "unshade._native", .m_size = -1,
                                     .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    python_host = python_host ? python_host : Py_None;
    if (module && (handle_type = add_type(module, "Handle", &handle_spec)) &&
        (record_type = add_type(module, "Record", &record_spec)) && add_type(module, "Field", &field_spec))
        return module;
    Py_XDECREF(module);
    return NULL;
}
