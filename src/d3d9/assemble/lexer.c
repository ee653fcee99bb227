/* Reads the comments, punctuation and numbers of a listing. */
#include "d3d9/assemble/assembler.h"

enum { LONGEST_QUOTE = 40 };

/* One that never ends stays, so that it is reported. */
const char *ushi_d3d9_after_block_comments(const char *at) {
    for (const char *end; at[0] == '/' && at[1] == '*' && (end = strstr(at + 2, "*/"));)
        at = end + 2 + strspn(end + 2, " \t\r");
    return at;
}

/* A C preprocessor leaves `#line 3` or `# 3`. */
static bool is_line_marker(const char *at) {
    const char *word = at + 1 + strspn(at + 1, " \t");
    return is_digit(*word) || d3d9_after(word, "line ");
}

const char *ushi_d3d9_after_space(const char *at) {
    for (;;) {
        while (*at == ' ' || (*at >= '\t' && *at <= '\r'))
            at++;
        const char *next = *at == ';' || (*at == '/' && at[1] == '/') || (*at == '#' && is_line_marker(at))
                               ? at + strcspn(at, "\n")
                           : *at == '/' ? ushi_d3d9_after_block_comments(at)
                                        : at;
        if (next == at)
            return at;
        at = next;
    }
}

bool ushi_d3d9_expected(d3d9_assembler *self, const char *what) {
    bool is_at_end = d3d9_at_line_end(self);
    uint32_t offset = d3d9_offset_of(self, self->at);
    if (is_at_end)
        return MALFORMED(self->job, offset, "expected %s, not the end of the line", what);
    if (starts_with(self->at, "/*"))
        return MALFORMED(self->job, offset, "this comment has no end");
    if (*self->at == '#' && is_letter(self->at[1]))
        return UNSUPPORTED(self->job, offset, "run the text through a C preprocessor first, such as cpp");
    int length = 1;
    bool is_word = is_word_character(*self->at);
    while (length < LONGEST_QUOTE &&
           (is_word ? is_word_character(self->at[length]) : (self->at[length] & 0xc0) == 0x80))
        length++;
    return MALFORMED(self->job, offset, "expected %s, not '%.*s'", what, length, self->at);
}

bool ushi_d3d9_read_char(d3d9_assembler *self, char mark) {
    return d3d9_take(self, mark) || ushi_d3d9_expected(self, (char[]){'\'', mark, '\'', 0});
}

bool ushi_d3d9_read_number(d3d9_assembler *self, uint32_t max, uint32_t *value) {
    if (!is_digit(d3d9_peek(self)))
        return ushi_d3d9_expected(self, "a number");
    const char *start = self->at;
    int base = d3d9_after(start, "0x") && hex_digit_value(start[2]) >= 0 ? 16 : 10, digit;
    uint64_t sum = 0;
    for (self->at += base == 16 ? 2 : 0; (digit = hex_digit_value(*self->at)) >= 0 && digit < base;
         self->at++) {
        sum = sum * (unsigned)base + (unsigned)digit;
        if (sum > max)
            return MALFORMED(self->job, d3d9_offset_of(self, start), "this number is more than %u", max);
    }
    *value = (uint32_t)sum;
    return true;
}

/* Microsoft's C library pads these with zeros to the precision that was asked for. */
static bool take_non_finite(d3d9_assembler *self, uint32_t *bits) {
    static const struct {
        char name[8];
        uint32_t bits;
    } names[] = {{"1.#inf", 0x7f800000},          {"1.#ind", D3D9_INDEFINITE}, {"1.#qnan", D3D9_QUIET_NAN},
                 {"1.#snan", D3D9_SIGNALING_NAN}, {"inf", 0x7f800000},         {"nan", D3D9_QUIET_NAN}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *end = d3d9_after(self->at, names[i].name);
        if (end) {
            *bits = names[i].bits;
            self->at = end + strspn(end, "0");
            return true;
        }
    }
    return false;
}

static bool read_magnitude(d3d9_assembler *self, uint32_t *value) {
    char first = d3d9_peek(self);
    if ((!is_digit(first) || self->at[2] == '#') && take_non_finite(self, value))
        return true;
    uint64_t bits = 0;
    const char *end =
        is_digit(first) || first == '.' ? ushi_parse_decimal(self->at, FLOAT_FORMAT, &bits) : NULL;
    if (!end)
        return ushi_d3d9_expected(self, "a number");
    if (!is_finite_in(FLOAT_FORMAT, bits))
        return MALFORMED(self->job, d3d9_offset_of(self, self->at), "this number is too large for a float");
    self->at = end + (lower_case(*end) == 'f');
    *value = (uint32_t)bits;
    return true;
}

bool ushi_d3d9_read_value(d3d9_assembler *self, uint32_t opcode, uint32_t *value) {
    enum { SIGN_AT = 31 };
    if (opcode == D3D9_OP_DEFB) {
        *value = d3d9_peek(self) && d3d9_take_word(self, "true");
        return *value || d3d9_take_word(self, "false") || ushi_d3d9_expected(self, "true or false");
    }
    uint32_t is_negative = !d3d9_take(self, '+') && d3d9_take(self, '-');
    if (!(opcode == D3D9_OP_DEF ? read_magnitude(self, value)
                                : ushi_d3d9_read_number(self, INT32_MAX + is_negative, value)))
        return false;
    *value = opcode == D3D9_OP_DEF ? *value | is_negative << SIGN_AT : is_negative ? 0 - *value : *value;
    return true;
}
