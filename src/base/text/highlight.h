/* Colours a listing on its way out, a line at a time, so that the printers need not know of colour. */
#ifndef USH_BASE_TEXT_HIGHLIGHT_H
#define USH_BASE_TEXT_HIGHLIGHT_H

#include "base/text/text.h"

/* spirv-dis's palette, with one more for types. */
#define COLOR_RESET "\x1b[0m"
#define COLOR_COMMENT "\x1b[1;30m"
#define COLOR_NUMBER "\x1b[31m"
#define COLOR_STRING "\x1b[32m"
#define COLOR_USE "\x1b[33m"
#define COLOR_DEFINITION "\x1b[34m"
#define COLOR_TYPE "\x1b[36m"

/* `*end` is a line feed, and no other byte of the line is, so a scan needs no other bound. */
typedef void line_painter(text *out, const char *line, const char *end);

typedef struct highlighter {
    text out;
    line_painter *paint_line;
    VECTOR(char) unfinished;
} highlighter;

/* Replaces `*writer` with one that takes the plain listing. */
bool ushi_highlighter_open(highlighter *self, job *work, line_painter *paint_line, ush_writer *writer);
bool ushi_highlighter_flush(highlighter *self);

/* `color` is NULL for none. Gives `end`. */
const char *ushi_paint(text *out, const char *start, const char *end, const char *color);
/* The end of the number that starts here, with its sign, fraction and exponent; `at` if none does. */
const char *ushi_number_end(const char *at);
bool ushi_is_one_of(const char *start, const char *end, const char *const *words, size_t count);

static inline bool line_starts_with(const char *at, const char *prefix) {
    for (; *prefix && *at == *prefix; prefix++)
        at++;
    return !*prefix;
}

#endif
