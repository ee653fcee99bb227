/* Runs a verb of the bridge without the GIL. The bridge has its own copy of every byte by then. */
#include "native.h"

#include <string.h>
#include <structmember.h>

PyTypeObject *handle_type;

/* An option is given as its id, plus 256 times one of these. _host.py has the same numbers. */
typedef enum passing { PASS_CONVERTED, PASS_FLAG, PASS_BYTES, PASS_HANDLE } passing;

/* Calls that no thread is using. The GIL guards them. */
enum { MOST_IDLE_CALLS = 8 };
static bridge_call *idle_calls[MOST_IDLE_CALLS];
static int idle_count;

typedef struct running_call {
    bridge_call *call;
    PyObject *verb;
    PyObject *handles; /* A list that keeps those in use alive, or NULL. */
} running_call;

static void free_handle(PyObject *object) {
    handle_object *self = (handle_object *)object;
    bridge_close(self->handle);
    Py_XDECREF(self->sources);
    Py_XDECREF(self->facts);
    Py_XDECREF(self->cache);
    free_object(object);
}

static PyMemberDef handle_members[] = {
    {"_facts", T_OBJECT, offsetof(handle_object, facts), READONLY, NULL},
    {"_cache", T_OBJECT, offsetof(handle_object, cache), 0, NULL},
    {NULL, 0, 0, 0, NULL},
};

static PyType_Slot handle_slots[] = {{Py_tp_new, (void *)refuse_to_create},
                                     {Py_tp_dealloc, (void *)free_handle},
                                     {Py_tp_members, handle_members},
                                     {0, NULL}};

PyType_Spec handle_spec = {"unshade._native.Handle", sizeof(handle_object), 0,
                           Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, handle_slots};

/* The bridge keeps a mistake, or a lack of memory, until the call is run. */
static bool put_value(running_call *self, uint32_t option, PyObject *value) {
    if (PyObject_TypeCheck(value, handle_type)) {
        if (!self->handles && !(self->handles = PyList_New(0)))
            return false;
        bridge_put_handle(self->call, option, ((handle_object *)value)->handle);
        return !PyList_Append(self->handles, value);
    }
    char *bytes;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(value, &bytes, &size))
        return false;
    void *room = bridge_put(self->call, option, (size_t)size);
    if (room)
        memcpy(room, bytes, (size_t)size);
    return true;
}

static bool put_converted(running_call *self, uint32_t option, PyObject *name, PyObject *value) {
    PyObject *values = PyObject_CallMethod(python_host, "convert", "OOO", self->verb, name, value);
    bool is_put = values && PyTuple_Size(values) >= 0;
    for (Py_ssize_t i = 0; is_put && i < PyTuple_Size(values); i++)
        is_put = put_value(self, option, PyTuple_GetItem(values, i));
    Py_XDECREF(values);
    return is_put;
}

static bool put_argument(running_call *self, PyObject *options, PyObject *name, PyObject *value) {
    PyObject *row = PyDict_GetItem(options, name);
    if (!row) {
        PyErr_Format(PyExc_TypeError, "there is no option %R", name);
        return false;
    }
    long code = PyLong_AsLong(row);
    if (code == -1 && PyErr_Occurred())
        return false;
    uint32_t option = (uint32_t)code & 255;
    passing way = (passing)(code >> 8);
    if (way == PASS_FLAG && value == Py_True) {
        bridge_put(self->call, option, 0);
        return true;
    }
    if (way == PASS_BYTES ? PyBytes_CheckExact(value)
                          : way == PASS_HANDLE && PyObject_TypeCheck(value, handle_type))
        return put_value(self, option, value);
    return put_converted(self, option, name, value);
}

static bool put_arguments(running_call *self, PyObject *options, PyObject *given) {
    bool is_put = true;
    PyObject *name, *value;
    for (Py_ssize_t place = 0; is_put && PyDict_Next(given, &place, &name, &value);) {
        if (value == Py_None || value == Py_False)
            continue;
        /* Converting runs Python code, which could take them out of the dict. */
        Py_INCREF(name);
        Py_INCREF(value);
        is_put = put_argument(self, options, name, value);
        Py_DECREF(name);
        Py_DECREF(value);
    }
    return is_put;
}

static PyObject *result_bytes(const bridge_call *call, uint32_t index) {
    return PyBytes_FromStringAndSize(bridge_result(call, index), (Py_ssize_t)bridge_result_size(call, index));
}

static PyObject *all_results(const bridge_call *call) {
    PyObject *results = PyList_New(0);
    for (uint32_t i = BRIDGE_OUTPUT; results && bridge_result(call, i); i++) {
        PyObject *bytes = result_bytes(call, i);
        if (!bytes || PyList_Append(results, bytes))
            Py_CLEAR(results);
        Py_XDECREF(bytes);
    }
    return results;
}

static PyObject *take_handle(running_call *self, PyObject *type) {
    if (!is_subclass(type, handle_type))
        return NULL;
    PyObject *facts = result_bytes(self->call, BRIDGE_OUTPUT);
    handle_object *opened = facts ? (handle_object *)allocate_object((PyTypeObject *)type) : NULL;
    if (!opened) {
        Py_XDECREF(facts);
        return NULL;
    }
    opened->handle = bridge_take_handle(self->call);
    opened->facts = facts;
    opened->sources = self->handles;
    self->handles = NULL;
    return &opened->base;
}

static PyObject *take_result(running_call *self, PyObject *type) {
    const bridge_call *call = self->call;
    if (type == (PyObject *)&PyUnicode_Type)
        return PyUnicode_DecodeUTF8(bridge_result(call, BRIDGE_OUTPUT),
                                    (Py_ssize_t)bridge_result_size(call, BRIDGE_OUTPUT), "surrogateescape");
    if (type == (PyObject *)&PyBytes_Type)
        return result_bytes(call, BRIDGE_OUTPUT);
    return type == (PyObject *)&PyList_Type ? all_results(call) : take_handle(self, type);
}

static PyObject *run_and_report(running_call *self, PyObject *type, bool is_quiet) {
    PyThreadState *thread = PyEval_SaveThread();
    ush_status status = bridge_run(self->call);
    PyEval_RestoreThread(thread);
    /* The host may have been interrupted. */
    if (PyErr_Occurred())
        return NULL;
    if (status || (!is_quiet && bridge_result_size(self->call, BRIDGE_MESSAGES))) {
        PyObject *nothing =
            PyObject_CallMethod(python_host, "report", "(N)", result_bytes(self->call, BRIDGE_MESSAGES));
        if (!nothing)
            return NULL;
        Py_DECREF(nothing);
    }
    /* If there was no memory even for the message, nothing has been raised yet. */
    return status ? PyErr_NoMemory() : take_result(self, type);
}

PyObject *run_verb(PyObject *module, PyObject *arguments) {
    (void)module;
    running_call self = {0};
    PyObject *given, *type;
    int is_quiet = 0;
    if (!PyArg_ParseTuple(arguments, "O!O!O|p", &PyTuple_Type, &self.verb, &PyDict_Type, &given, &type,
                          &is_quiet))
        return NULL;
    PyObject *options = PyTuple_GetItem(self.verb, 1);
    long verb = options ? PyLong_AsLong(PyTuple_GetItem(self.verb, 0)) : -1;
    if (verb == -1 && PyErr_Occurred())
        return NULL;
    self.call = idle_count ? idle_calls[--idle_count] : bridge_create(answer_request);
    if (!self.call)
        return PyErr_NoMemory();
    bridge_begin(self.call, (uint32_t)verb);
    PyObject *result = put_arguments(&self, options, given) ? run_and_report(&self, type, is_quiet) : NULL;
    /* This frees large results now. */
    bridge_begin(self.call, 0);
    if (idle_count < MOST_IDLE_CALLS)
        idle_calls[idle_count++] = self.call;
    else
        bridge_destroy(self.call);
    Py_XDECREF(self.handles);
    return result;
}
