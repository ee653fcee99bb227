#include "io/excerpt.h"

#include "io/message.h"
#include "io/print.h"

#include <string.h>

enum { BYTES_BEFORE = 100, BYTES_AFTER = 60, LONGEST_SEQUENCE = 4 };

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* A tab stays a tab in both lines, so that they agree whatever its width. */
static void put_piece(ush_buffer *line, ush_buffer *under, const char *at, const char *end) {
    while (at < end) {
        char bytes[LONGEST_SEQUENCE + 1] = {0};
        ush_character next = ush_read_character(at, (size_t)(end - at));
        size_t before = line->size;
        memcpy(bytes, at, next.size);
        if (*at == '\t') {
            put_string(line, bytes);
            put_string(under, bytes);
        } else if (*at) {
            put_escaped(line, bytes);
            put_spaces(under, next.is_printable ? next.width : line->size - before);
        }
        at += next.size;
    }
}

static void put_excerpt(ush_buffer *out, const char *text, size_t size, const ush_error *error) {
    if (error->offset > size)
        return;
    const char *place = text + error->offset, *start = place, *end = place, *limit = text + size;
    if (error->offset >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3;
    while (start > text && start[-1] != '\n' && place - start < BYTES_BEFORE)
        start--;
    while (start < place && continues_character(*start) && place - start > BYTES_BEFORE - LONGEST_SEQUENCE)
        start++;
    while (end < limit && *end != '\n' &&
           end - place < BYTES_AFTER + (continues_character(*end) ? LONGEST_SEQUENCE : 0))
        end++;
    bool is_cut_before = start > text && start[-1] != '\n', is_cut_after = end < limit && *end != '\n';
    if (!is_cut_after && end > place && end[-1] == '\r')
        end--;

    ush_buffer under = {0};
    put_string(out, is_cut_before ? "..." : "");
    put_string(&under, is_cut_before ? "   " : "");
    put_piece(out, &under, start, place);
    size_t indent = under.size;
    put_piece(out, &under, place, end);
    put_string(out, is_cut_after ? "...\n" : "\n");
    put_bytes(out, under.data, indent);
    put_string(out, "^\n");
    ush_buffer_free(&under);
}

void report_in_text(const char *file, const void *text, size_t size, const ush_error *error) {
    ush_buffer message = {0};
    put_message(&message, file, error);
    if (error->line)
        put_excerpt(&message, text, size, error);
    send_messages(&message);
}
