#include "io/print.h"

#include "options/command.h"
#include "platform/system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void run_out_of_memory(void) {
    static const char message[] = "unshade: out of memory\n";
    system_write(STANDARD_ERROR, message, strlen(message));
    system_remove_temporaries();
    _Exit(STATUS_FAILED);
}

void *resize(void *items, size_t count, size_t item_size) {
    void *moved = count <= SIZE_MAX / item_size ? realloc(items, count ? count * item_size : 1) : NULL;
    if (!moved)
        run_out_of_memory();
    return moved;
}

void *allocate_zeroed(size_t count, size_t item_size) {
    return memset(resize(NULL, count, item_size), 0, count * item_size);
}

void *copy_bytes(const void *bytes, size_t size) {
    return memcpy(resize(NULL, size, 1), bytes, size);
}

void put_bytes(ush_buffer *out, const void *bytes, size_t size) {
    if (!ush_buffer_writer(out).write(out, bytes, size))
        run_out_of_memory();
}

void put_string(ush_buffer *out, const char *string) {
    put_bytes(out, string, strlen(string));
}

void put_spaces(ush_buffer *out, size_t count) {
    static const char spaces[] = "                                ";
    for (; count >= sizeof spaces; count -= sizeof spaces - 1)
        put_bytes(out, spaces, sizeof spaces - 1);
    put_bytes(out, spaces, count);
}

void put_format(ush_buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    put_spaces(out, length);
    va_start(arguments, format);
    (void)vsnprintf(out->data + out->size - length, length + 1, format, arguments);
    va_end(arguments);
}

void put_escaped(ush_buffer *out, const char *string) {
    for (const char *end = string + strlen(string);;) {
        const char *start = string;
        while (*string >= ' ' && *string <= '~')
            string++;
        put_bytes(out, start, (size_t)(string - start));
        if (string == end)
            return;
        ush_character next = ush_read_character(string, (size_t)(end - string));
        for (uint32_t i = 0; i < next.size; i++, string++) {
            if (next.is_printable)
                put_bytes(out, string, 1);
            else
                put_format(out, "\\x%02x", (unsigned)(uint8_t)*string);
        }
    }
}
