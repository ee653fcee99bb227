#include "io/print.h"

#include "io/unicode.h"
#include "options/limit.h"
#include "platform/system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char hex_digits[] = "0123456789abcdef";

_Noreturn void give_up(const char *message) {
    system_write(STANDARD_ERROR, message, strlen(message));
    system_remove_temporaries();
    _Exit(STATUS_FAILED);
}

_Noreturn void run_out_of_memory(void) {
    give_up("unshade: out of memory\n");
}

void *resize(void *items, size_t count, size_t item_size) {
    void *moved = count <= SIZE_MAX / item_size ? realloc(items, count ? count * item_size : 1) : NULL;
    if (!moved)
        run_out_of_memory();
    return moved;
}

void put_bytes(ush_buffer *out, const void *bytes, size_t size) {
    if (size >= out->capacity - out->size)
        guard_text(out, size);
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

void put_number(ush_buffer *out, uint64_t value, bool grouped) {
    char digits[32], *end = digits + sizeof digits, *at = end;
    do {
        if (grouped && (end - at) % 4 == 3)
            *--at = ',';
        *--at = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    put_bytes(out, at, (size_t)(end - at));
}

void put_count(ush_buffer *out, uint64_t count, const char *noun) {
    put_number(out, count, true);
    put_string(out, noun);
    put_string(out, count == 1 ? "" : "s");
}

void put_hex(ush_buffer *out, uint64_t value) {
    char digits[16], *end = digits + sizeof digits, *at = end;
    do {
        *--at = hex_digits[value & 15];
        value >>= 4;
    } while (value);
    put_string(out, "0x");
    put_bytes(out, at, (size_t)(end - at));
}

void put_hex_bytes(ush_buffer *out, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        put_bytes(out, (char[]){hex_digits[bytes[i] >> 4], hex_digits[bytes[i] & 15]}, 2);
}

void put_format(ush_buffer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    put_spaces(out, length);
    if (out->size < length) /* The guard emptied it. */
        return;
    va_start(arguments, format);
    (void)vsnprintf(out->data + out->size - length, length + 1, format, arguments);
    va_end(arguments);
}

void put_escaped(ush_buffer *out, const char *string) {
    const char *pending = string;
    while (*string) {
        character next = read_character(string);
        if (!is_printable(next.code)) {
            put_bytes(out, pending, (size_t)(string - pending));
            for (size_t i = 0; i < next.size; i++) {
                put_string(out, "\\x");
                put_hex_bytes(out, (const uint8_t *)string + i, 1);
            }
            pending = string + next.size;
        }
        string += next.size;
    }
    put_bytes(out, pending, (size_t)(string - pending));
}

void begin_style(ush_buffer *out, style chosen, bool color) {
    static const char *const codes[] = {
        [STYLE_STRONG] = "\033[1m", [STYLE_FAINT] = "\033[2m", [STYLE_ACCENT] = "\033[36m",
        [STYLE_GOOD] = "\033[32m",  [STYLE_BAD] = "\033[31m",
    };
    if (color && chosen != STYLE_PLAIN)
        put_string(out, codes[chosen]);
}

void end_style(ush_buffer *out, style chosen, bool color) {
    if (color && chosen != STYLE_PLAIN)
        put_string(out, "\033[0m");
}

void put_styled(ush_buffer *out, const char *string, style chosen, bool color) {
    begin_style(out, chosen, color);
    put_escaped(out, string);
    end_style(out, chosen, color);
}

const char *format_title(ush_format format) {
    static const char *const titles[] = {
        [USH_FORMAT_SPIRV] = "SPIR-V", [USH_FORMAT_DXIL] = "DXIL", [USH_FORMAT_DXBC] = "DXBC"};
    return (size_t)format < COUNT_OF(titles) && titles[format] ? titles[format] : ush_format_name(format);
}
