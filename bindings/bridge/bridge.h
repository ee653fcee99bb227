/* Every verb of unshade through a few functions that take only numbers and pointers, for the Python and
 * JavaScript bindings. It needs libc alone, and does no I/O. README.md has the verbs and an example.
 *
 * One thread at a time may use a call. Handles do not belong to the call that opened them, and threads may
 * share them, except that only one at a time may use a debug folder. */
#ifndef UNSHADE_BRIDGE_H
#define UNSHADE_BRIDGE_H

#include <unshade/unshade.h>

typedef struct bridge_call bridge_call;
/* An opened shader, archive, debug folder or reflection. */
typedef struct bridge_handle bridge_handle;

typedef enum bridge_request {
    /* Unpack the stream that the bytes start with, and set `used` to how many of them were read. Most are
     * only bytes that look like a stream. */
    BRIDGE_UNPACK_ZLIB,
    BRIDGE_UNPACK_GZIP,
    BRIDGE_UNPACK_ZSTD,
    BRIDGE_PACK_ZLIB,
    BRIDGE_READ_FILE /* The bytes are the path of a regular file, in a folder that an option named. */
} bridge_request;

typedef enum bridge_answer {
    BRIDGE_FAILED, /* A damaged stream, or no such file. What was replied so far still counts. */
    BRIDGE_DONE,
    BRIDGE_UNSUPPORTED /* The host cannot do this at all. */
} bridge_answer;

/* Does what the library cannot, and gives the result in any number of pieces through bridge_reply. */
typedef bridge_answer bridge_host(bridge_call *call, bridge_request request, const void *data, size_t size,
                                  size_t *used);

/* NULL if memory ran out. `host` may be NULL. A call keeps its memory, so use it again. */
bridge_call *bridge_create(bridge_host *host);
void bridge_destroy(bridge_call *call);

/* Forgets the last results. Verb 0 takes nothing, and gives the table of verbs and options as JSON. */
void bridge_begin(bridge_call *call, uint32_t verb);
/* Gives room in which to write the option's value: text in UTF-8, a number in decimal, or nothing for a flag.
 * NULL after a mistake or if memory ran out, which bridge_run then reports. */
void *bridge_put(bridge_call *call, uint32_t option, size_t size);
void bridge_put_handle(bridge_call *call, uint32_t option, bridge_handle *handle);
ush_status bridge_run(bridge_call *call);

enum { BRIDGE_MESSAGES, BRIDGE_OUTPUT, BRIDGE_FIRST_ATTACHMENT };

/* The messages are a line of JSON for each warning, and last for the error. Results last until the next
 * bridge_begin. One that is empty is not NULL; one past the last is. */
const void *bridge_result(const bridge_call *call, uint32_t index);
size_t bridge_result_size(const bridge_call *call, uint32_t index);

/* What the verb opened, or NULL. It is then the caller's to close. */
bridge_handle *bridge_take_handle(bridge_call *call);
/* A member can be used only while its archive is open, and a reflection while its shader is. They may be
 * closed in any order. */
void bridge_close(bridge_handle *handle);

/* For a binding that is written in C. NULL unless the handle is a reflection. */
const ush_reflection *bridge_reflection(const bridge_handle *handle);

/* For the host: room for the next piece of its result. NULL if no more is wanted. */
void *bridge_reply(bridge_call *call, size_t size);

#endif
