#include "base/bytes.h"
#include "unshade/base.h"

#include <stdlib.h>

static bool append_to_buffer(void *user, const void *bytes, size_t size) {
    ush_buffer *buffer = user;
    if (size >= buffer->capacity - buffer->size) {
        if (size >= SIZE_MAX / 2 - buffer->size)
            return false;
        size_t capacity = MIN(MAX(buffer->size + size + 1, buffer->capacity * 2), SIZE_MAX / 2);
        char *moved = realloc(buffer->data, capacity);
        if (!moved)
            return false;
        buffer->data = moved;
        buffer->capacity = capacity;
    }
    if (size)
        memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return true;
}

ush_writer ush_buffer_writer(ush_buffer *buffer) {
    return (ush_writer){append_to_buffer, buffer};
}

void ush_buffer_free(ush_buffer *buffer) {
    if (buffer) {
        free(buffer->data);
        *buffer = (ush_buffer){0};
    }
}
