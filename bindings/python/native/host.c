/* Passes the bridge's requests to generators in _host.py. They get copies of the bytes, since a view could
 * outlive the call in a traceback. */
#include "native.h"

#include <string.h>

/* Most requests are for bytes that only look like a stream, and end in the first piece. */
enum { FIRST_PIECE = 256, LARGEST_PIECE = 64 << 10 };

typedef struct request_input {
    const char *bytes;
    size_t size, sent, piece_size;
} request_input;

static PyObject *next_piece(request_input *in) {
    size_t size = in->size - in->sent < in->piece_size ? in->size - in->sent : in->piece_size;
    PyObject *piece = PyBytes_FromStringAndSize(in->bytes + in->sent, (Py_ssize_t)size);
    in->sent += size;
    in->piece_size *= in->piece_size < LARGEST_PIECE ? 2 : 1;
    return piece;
}

/* Replying scans what was replied before, which may take long and may make a request of its own. */
static bool reply(bridge_call *call, PyObject *bytes) {
    size_t size = (size_t)PyBytes_Size(bytes);
    PyThreadState *thread = PyEval_SaveThread();
    void *room = bridge_reply(call, size);
    PyEval_RestoreThread(thread);
    if (room)
        memcpy(room, PyBytes_AsString(bytes), size);
    return room && !PyErr_Occurred();
}

/* The generator yields None for more input, bytes for output, and last its answer with the bytes left unread.
 */
static bridge_answer follow(bridge_call *call, PyObject *generator, request_input *in) {
    PyObject *step = PyObject_CallMethod(generator, "send", "(O)", Py_None);
    while (step && (step == Py_None || (PyBytes_Check(step) && reply(call, step)))) {
        PyObject *next = step == Py_None ? PyObject_CallMethod(generator, "send", "(N)", next_piece(in))
                                         : PyObject_CallMethod(generator, "send", "(y)", "");
        Py_DECREF(step);
        step = next;
    }
    int answer = BRIDGE_FAILED;
    Py_ssize_t unread;
    if (step && PyTuple_Check(step) && PyArg_ParseTuple(step, "in", &answer, &unread))
        in->sent -= (size_t)unread < in->sent ? (size_t)unread : in->sent;
    Py_XDECREF(step);
    return (bridge_answer)answer;
}

/* An exception stays set, which fails the requests after it, until the verb ends and raises it. */
bridge_answer answer_request(bridge_call *call, bridge_request request, const void *data, size_t size,
                             size_t *used) {
    PyGILState_STATE state = PyGILState_Ensure();
    request_input in = {data, size, 0, FIRST_PIECE};
    PyObject *generator =
        PyErr_Occurred() ? NULL : PyObject_CallMethod(python_host, "answer", "i", (int)request);
    bridge_answer answer = generator ? follow(call, generator, &in) : BRIDGE_FAILED;
    Py_XDECREF(generator);
    PyGILState_Release(state);
    *used = in.sent;
    return answer;
}
