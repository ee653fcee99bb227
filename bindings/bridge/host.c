/* The library's callbacks, each as a request to the host. */
#include "call.h"

#include <stdlib.h>
#include <string.h>

typedef struct reply {
    ush_writer out;
    char *piece; /* The host is writing it. */
    size_t size;
    bool has_stopped;
} reply;

/* The writer may make a request of its own, as for a stream inside a stream. */
static void pass_on_piece(reply *answer) {
    if (answer->size && !answer->has_stopped)
        answer->has_stopped = !answer->out.write(answer->out.user, answer->piece, answer->size);
    free(answer->piece);
    answer->piece = NULL;
    answer->size = 0;
}

void *bridge_reply(bridge_call *call, size_t size) {
    reply *answer = call->reply;
    if (!answer)
        return NULL;
    pass_on_piece(answer);
    if (!answer->has_stopped)
        answer->piece = malloc(size ? size : 1);
    answer->has_stopped = !answer->piece;
    answer->size = size;
    return answer->piece;
}

static bridge_answer ask(bridge_call *call, bridge_request request, const void *data, size_t size,
                         ush_writer out, size_t *used) {
    reply answer = {.out = out}, *outer = call->reply;
    *used = 0;
    call->reply = &answer;
    bridge_answer given = call->host ? call->host(call, request, data, size, used) : BRIDGE_UNSUPPORTED;
    pass_on_piece(&answer);
    call->reply = outer;
    *used = *used < size ? *used : size;
    return answer.has_stopped ? BRIDGE_FAILED : given;
}

typedef struct room {
    char *next;
    size_t left;
} room;

static bool fill_room(void *user, const void *bytes, size_t size) {
    room *rest = user;
    if (size > rest->left)
        return false;
    memcpy(rest->next, bytes, size);
    *rest = (room){rest->next + size, rest->left - size};
    return true;
}

bool inflate_by_host(void *call, const void *packed, size_t packed_size, void *bytes, size_t size) {
    room rest = {bytes, size};
    size_t used;
    return ask(call, BRIDGE_UNPACK_ZLIB, packed, packed_size, (ush_writer){fill_room, &rest}, &used) ==
               BRIDGE_DONE &&
           !rest.left;
}

bool unpack_by_host(void *user, ush_packing packing, const void *packed, size_t size, ush_writer out,
                    size_t *used) {
    bridge_call *call = user;
    bridge_request request = packing == USH_PACKING_ZSTD   ? BRIDGE_UNPACK_ZSTD
                             : packing == USH_PACKING_GZIP ? BRIDGE_UNPACK_GZIP
                                                           : BRIDGE_UNPACK_ZLIB;
    bridge_answer given = ask(call, request, packed, size, out, used);
    if (given == BRIDGE_UNSUPPORTED && !(call->lacking >> request & 1)) {
        ush_error warning;
        format_error(&warning, USH_OK,
                     "what may be %s streams are not searched, since nothing here unpacks them",
                     ush_packing_name(packing));
        add_message(call, &warning);
        call->lacking |= 1U << request;
    }
    return given == BRIDGE_DONE;
}

bool compress_by_host(void *call, const void *bytes, size_t size, ush_buffer *packed) {
    size_t used;
    return ask(call, BRIDGE_PACK_ZLIB, size ? bytes : "", size, ush_buffer_writer(packed), &used) ==
           BRIDGE_DONE;
}

ush_status read_by_host(void *call, const char *path, ush_buffer *bytes, ush_error *error) {
    size_t used;
    bytes->size = 0;
    if (ask(call, BRIDGE_READ_FILE, path, strlen(path), ush_buffer_writer(bytes), &used) == BRIDGE_DONE)
        return USH_OK;
    return format_error(error, USH_ERROR_NOT_FOUND, "cannot read %s", without_folders(path));
}
