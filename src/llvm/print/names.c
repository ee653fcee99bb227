/* How LLVM's text spells names, strings and modifiers. */
#include "base/text/source.h"
#include "base/text/unmarked.h"
#include "llvm/print/printer.h"

static char *put_escape(char *at, uint8_t byte) {
    at[0] = '\\';
    at[1] = UPPER_HEX[byte >> 4];
    at[2] = UPPER_HEX[byte & 15];
    return at + 3;
}

static bool needs_escape(uint8_t byte) {
    return byte < ' ' || byte > '~' || byte == '"' || byte == '\\';
}

/* The top bit of each byte that needs an escape. Above the first such byte there may be false marks. */
static inline uint64_t escape_marks(uint64_t bytes) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t control = bytes - ones * ' ', high = (bytes + ones) | bytes;
    uint64_t quote = (bytes ^ ones * '"') - ones, backslash = (bytes ^ ones * '\\') - ones;
    return (control | high | quote | backslash) & ones * 0x80;
}

static NO_INLINE void print_escaped(text *out, ush_llvm_string string) {
    if (out->job->status)
        return;
    const char *next = string.data, *end = next + string.length;
    char *at = text_reserve(out);
    *at++ = '"';
    /* Debug builds hold whole source files, so plain runs go eight bytes at a time. */
    while (end - next >= 8) {
        uint64_t marks = escape_marks(load64(next));
        unsigned plain = marks ? lowest_bit(marks) / 8 : 8;
        memcpy(at, next, 8);
        at += plain;
        next += plain;
        if (marks)
            at = put_escape(at, (uint8_t)*next++);
        at = text_renew(out, at);
    }
    for (; next < end; next++) {
        *at = *next;
        at = needs_escape((uint8_t)*next) ? put_escape(at, (uint8_t)*next) : at + 1;
    }
    *at++ = '"';
    out->at = at;
}

/* False, with nothing written, if it needs an escape or is not short. */
static bool print_plainly_quoted(text *out, ush_llvm_string string) {
    char *start = out->at = text_reserve(out),
         *end = put_unmarked(PUT_LITERAL(start, "\""), string.data, string.length, escape_marks);
    if (end)
        out->at = PUT_LITERAL(end, "\"");
    return end != NULL;
}

void ushi_llvm_print_quoted(text *out, ush_llvm_string string) {
    if (!print_plainly_quoted(out, string))
        print_escaped(out, string);
}

void ushi_llvm_print_verbatim(text *out, ush_llvm_string string) {
    if (out->job->status || print_plainly_quoted(out, string))
        return;
    if (strcspn(string.data, "\"\\\r\n") < string.length) {
        print_escaped(out, string);
        return;
    }
    text_char(out, '"');
    ushi_text_foreign(out, string.data, string.length);
    text_char(out, '"');
}

static bool is_name_character(char c) {
    /* A bit for each of "-.0-9" below 64, and for each of "A-Z_a-z" above. */
    static const uint64_t members[4] = {UINT64_C(0x03ff600000000000), UINT64_C(0x07fffffe87fffffe)};
    return members[(uint8_t)c / 64] >> (uint8_t)c % 64 & 1;
}

/* The top bit of each byte that no name has. */
static inline uint64_t name_marks(uint64_t bytes) {
    uint64_t low = bytes & EACH_BYTE(0x7f);
    uint64_t members = bytes_between(low | EACH_BYTE(0x20), 'a', 'z') | bytes_between(low, '0', '9') |
                       bytes_between(low, '-', '.') | bytes_between(low, '_', '_');
    return (~members | bytes) & EACH_BYTE(0x80);
}

/* Always writes the sigil. Returns false if it has not written the name too. */
static bool print_plain_name(text *out, char sigil, ush_llvm_string name) {
    char *at = text_reserve(out);
    *at = sigil;
    at += sigil != 0;
    char *end = is_digit(name.data[0]) ? NULL : put_unmarked(at, name.data, name.length, name_marks);
    out->at = end ? end : at;
    return end != NULL;
}

void ushi_llvm_print_name(text *out, char sigil, ush_llvm_string name) {
    if (print_plain_name(out, sigil, name) || out->job->status)
        return;
    bool is_plain = name.length && !is_digit(name.data[0]);
    for (size_t i = 0; i < name.length; i++)
        is_plain &= is_name_character(name.data[i]);
    if (is_plain)
        text_bytes(out, name.data, name.length);
    else
        ushi_llvm_print_quoted(out, name);
}

void ushi_llvm_print_metadata_name(text *out, ush_llvm_string name) {
    if (print_plain_name(out, '!', name))
        return;
    if (!name.length)
        TEXT_LITERAL(out, "<empty name> ");
    for (size_t i = 0; i < name.length && !out->job->status; i++) {
        char c = name.data[i], *at = text_reserve(out);
        *at = c;
        bool is_plain = c == '$' || (is_name_character(c) && (i || !is_digit(c)));
        out->at = is_plain ? at + 1 : put_escape(at, (uint8_t)c);
    }
}

char *ushi_llvm_put_marked_definition(llvm_printer *printer, char *at, span name, uint32_t identity) {
    at = begin_named_token(at, printer->marks, USH_TOKEN_DEFINITION, identity);
    return end_token(text_span(printer->out, at, name), printer->marks);
}

char *ushi_llvm_put_flags(char *at, uint32_t flags) {
    /* Nearly all float arithmetic is `fast`, which implies the next four flags. */
    if (flags & USH_LLVM_FAST)
        return PUT_LITERAL(at, " fast");
    for (; flags; flags &= flags - 1)
        at = put_keyword(at, KEYWORDS_INSTRUCTION_FLAG, lowest_bit(flags));
    return at;
}

char *ushi_llvm_put_convention(char *at, uint32_t convention) {
    if (!convention)
        return at;
    if (!ushi_llvm_keyword(KEYWORDS_CONVENTION, convention))
        return put_unsigned(PUT_LITERAL(at, " cc"), convention);
    return put_keyword(at, KEYWORDS_CONVENTION, convention);
}
