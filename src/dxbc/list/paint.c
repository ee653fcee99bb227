/* Colours one line of fxc's text. */
#include "dxbc/dxbc.h"

static const char *word_end(const char *at) {
    while (is_word_character(*at))
        at++;
    return at;
}

/* Such as r0, CB1, vThreadID and icb. */
static bool is_register(const char *word, const char *end) {
    static const char *const unnumbered[] = {"v",    "o",    "icb", "null",      "this",
                                             "vicp", "vocp", "vpc", "rasterizer"};
    const char *at = word;
    while (is_letter(*at))
        at++;
    bool has_number = at - word <= 3 && is_digit(*at) && is_digit(end[-1]) && !line_starts_with(word, "def");
    bool is_special = (*word == 'v' || *word == 'o') && word[1] >= 'A' && word[1] <= 'Z';
    return has_number || is_special || ushi_is_one_of(word, end, unnumbered, COUNT_OF(unnumbered));
}

static bool is_type(const char *word, const char *end) {
    static const char *const types[] = {"float", "sint", "uint", "unorm", "snorm", "double", "mixed"};
    return ushi_is_one_of(word, end, types, COUNT_OF(types));
}

/* A message's text is not escaped, so it runs to the line's last quote. */
static const char *string_end(const char *at, const char *end) {
    while (end > at + 1 && end[-1] != '"')
        end--;
    return end;
}

void ushi_dxbc_paint_line(text *out, const char *line, const char *end) {
    const char *at = line;
    while (*at == ' ')
        at++;
    bool defines =
        line_starts_with(at, "dcl") || line_starts_with(at, "label ") || line_starts_with(at, "def ");
    bool has_opcode = is_letter(*at);
    at = ushi_paint(out, line, has_opcode ? word_end(at) : at, NULL);
    while (at < end) {
        const char *next = ushi_number_end(at), *color = NULL;
        if (next > at) {
            color = COLOR_NUMBER;
        } else if (line_starts_with(at, "//")) {
            next = end;
            color = COLOR_COMMENT;
        } else if (*at == '"') {
            next = string_end(at, end);
            color = COLOR_STRING;
        } else if (!is_letter(*at)) {
            next = at + 1;
        } else if (is_register(at, next = word_end(at))) {
            color = defines ? COLOR_DEFINITION : COLOR_USE;
            defines = false;
        } else if (is_type(at, next)) {
            color = COLOR_TYPE;
        }
        at = ushi_paint(out, at, next, color);
    }
}
