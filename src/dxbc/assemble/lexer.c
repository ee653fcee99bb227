/* Reads the keywords, punctuation and numbers of a listing. */
#include "dxbc/assemble/assembler.h"

#include <stdio.h>

enum { LONGEST_QUOTE = 40 };

const char *ushi_dxbc_after_space(const char *at) {
    for (;;) {
        at = after_blanks(at);
        if (*at == '\n')
            at++;
        else if ((*at == '/' && at[1] == '/') || (*at == '#' && after_name(at, "#line ")))
            at += strcspn(at, "\n");
        else
            return at;
    }
}

bool ushi_dxbc_expected(assembler *self, const char *what) {
    if (at_line_end(self))
        return MALFORMED(self->job, offset_of(self, self->at), "expected %s, not the end of the line", what);
    int length = 1;
    bool is_word = is_word_character(*self->at);
    while (length < LONGEST_QUOTE &&
           (is_word ? is_word_character(self->at[length]) : (self->at[length] & 0xc0) == 0x80))
        length++;
    return MALFORMED(self->job, offset_of(self, self->at), "expected %s, not '%.*s'", what, length, self->at);
}

bool ushi_dxbc_read_char(assembler *self, char mark) {
    return take(self, mark) || ushi_dxbc_expected(self, (char[]){'\'', mark, '\'', 0});
}

const char *ushi_dxbc_after_word(const char *at, const char *word) {
    const char *end = word && *word ? after_name(at, word) : NULL;
    return end && !is_word_character(*end) ? end : NULL;
}

bool ushi_dxbc_take_word(assembler *self, const char *word) {
    const char *end = ushi_dxbc_after_word(after_blanks(self->at), word);
    if (end)
        self->at = end;
    return end != NULL;
}

bool ushi_dxbc_take_name(assembler *self, const dxbc_names *names, uint32_t *value) {
    const char *start = after_blanks(self->at);
    self->at = start;
    for (uint32_t i = 0; i < names->count; i++) {
        const char *end = ushi_dxbc_after_word(start, names->names[i]);
        if (end && end > self->at) {
            self->at = end;
            *value = i;
        }
    }
    return self->at != start;
}

bool ushi_dxbc_read_name(assembler *self, const dxbc_names *names, const char *what, uint32_t *value) {
    if (ushi_dxbc_take_name(self, names, value))
        return true;
    char wanted[96];
    (void)snprintf(wanted, sizeof wanted, "%s such as %s", what, names->names[1]);
    return ushi_dxbc_expected(self, wanted);
}

static bool is_hexadecimal(const char *at) {
    return at[0] == '0' && lower_case(at[1]) == 'x' && hex_digit_value(at[2]) >= 0;
}

bool ushi_dxbc_read_number64(assembler *self, uint64_t max, uint64_t *value) {
    if (!is_digit(peek(self)))
        return ushi_dxbc_expected(self, "a number");
    int base = is_hexadecimal(self->at) ? 16 : 10, digit;
    const char *at = self->at + (base == 16 ? 2 : 0);
    uint64_t sum = 0, max_before_digit = base == 16 ? UINT64_MAX / 16 : UINT64_MAX / 10;
    bool fits = true;
    for (; (digit = hex_digit_value(*at)) >= 0 && digit < base; at++) {
        fits &= sum <= max_before_digit;
        sum = sum * (unsigned)base + (unsigned)digit;
        fits &= sum >= (unsigned)digit;
    }
    if (UNLIKELY(!fits || sum > max || is_word_character(*at))) {
        char wanted[48];
        (void)snprintf(wanted, sizeof wanted, "a number up to %llu", (unsigned long long)max);
        return ushi_dxbc_expected(self, wanted);
    }
    self->at = at;
    *value = sum;
    return true;
}

bool ushi_dxbc_read_number(assembler *self, uint32_t max, uint32_t *value) {
    uint64_t number = 0;
    bool is_read = ushi_dxbc_read_number64(self, max, &number);
    *value = (uint32_t)number;
    return is_read;
}

bool ushi_dxbc_read_setting(assembler *self, const char *name, uint32_t max, uint32_t *value) {
    return (ushi_dxbc_take_word(self, name) || ushi_dxbc_expected(self, name)) &&
           ushi_dxbc_read_char(self, '=') && ushi_dxbc_read_number(self, max, value);
}

bool ushi_dxbc_read_return_types(assembler *self, uint32_t *types) {
    *types = 0;
    for (unsigned i = 0; i < 4; i++) {
        uint32_t type = 0;
        if (!ushi_dxbc_read_char(self, i ? ',' : '(') ||
            !ushi_dxbc_read_name(self, &ushi_dxbc_return_types, "a return type", &type))
            return false;
        *types |= type << 4 * i;
    }
    return ushi_dxbc_read_char(self, ')');
}

/* Takes an infinity or a NaN, as C99 or Microsoft's older libraries print it. Those pad the name with zeros
 * to the number of decimals. */
static bool take_non_finite(assembler *self, float_format format, uint64_t *bits) {
    static const char *const names[] = {"inf", "1.#INF",  "nan(ind)", "nan(snan)",
                                        "nan", "1.#QNAN", "1.#IND",   "1.#SNAN"};
    enum { FIRST_NAN = 2, PAYLOAD_OF_3DMIGOTO = 0x10000 };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *end = after_name(self->at, names[i]);
        if (!end)
            continue;
        *bits = low_bits(UINT64_MAX, format.exponent_bits) << format.fraction_bits |
                (uint64_t)(i >= FIRST_NAN) << (format.fraction_bits - 1);
        /* With no payload, this one would be -1.#IND0000. */
        *bits |= after_name(self->at - 1, "-1.#QNAN000") ? PAYLOAD_OF_3DMIGOTO : 0;
        self->at = end + (is_digit(*names[i]) ? strspn(end, "0") : 0);
        return true;
    }
    return false;
}

static bool read_magnitude(assembler *self, bool is_64_bit, uint64_t *bits) {
    float_format format = is_64_bit ? DOUBLE_FORMAT : FLOAT_FORMAT;
    const char *start = self->at;
    bool is_decimal = (is_digit(*start) || *start == '.') && !starts_with(start + 1, ".#");
    const char *end = is_decimal ? ushi_parse_decimal(start, format, bits) : NULL;
    if (!end && !take_non_finite(self, format, bits))
        return ushi_dxbc_expected(self, "a number");
    if (end && !is_finite_in(format, *bits))
        return MALFORMED(self->job, offset_of(self, start), "this number is too large for a %s",
                         is_64_bit ? "double" : "float");
    self->at = end ? end : self->at;
    self->at += lower_case(*self->at) == (is_64_bit ? 'l' : 'f');
    return true;
}

static bool is_integer(const char *at) {
    const char *end = at;
    while (is_digit(*end))
        end++;
    return end > at && *end != '.' && lower_case(*end) != 'e';
}

/* A plain listing shows a float with six decimals and no exponent, or as the name of a NaN. */
static bool may_be_rounded(const char *at) {
    enum { DECIMALS = 6 };
    const char *point = at + strspn(at, "0123456789");
    if (*point != '.' || point[1] == '#')
        return lower_case(*at) == 'n' || *point == '.';
    return point > at && strspn(point + 1, "0123456789") == DECIMALS &&
           lower_case(point[DECIMALS + 1]) != 'e';
}

bool ushi_dxbc_read_literal(assembler *self, bool is_64_bit, ush_dxbc_value_type type, uint64_t *bits) {
    unsigned width = is_64_bit ? 64 : 32;
    uint64_t sign = UINT64_C(1) << (width - 1);
    bool is_negative = take(self, '-');
    const char *start = self->at;
    if (!VECTOR_PUSH(&self->job->scratch, &self->may_be_rounded, may_be_rounded(start)))
        return false;
    if (!is_integer(start)) {
        bool is_read = read_magnitude(self, is_64_bit, bits);
        *bits |= is_negative ? sign : 0;
        return is_read;
    }
    if (!ushi_dxbc_read_number64(self, is_negative ? sign : low_bits(UINT64_MAX, width), bits))
        return false;
    if (*bits && !is_hexadecimal(start) && (type == USH_DXBC_VALUE_FLOAT || type == USH_DXBC_VALUE_DOUBLE))
        ushi_warn(
            self->job, offset_of(self, start),
            "this is an integer, whose bits the instruction takes for a float; write %s%llu.0 for the float",
            is_negative ? "-" : "", (unsigned long long)*bits);
    *bits = low_bits(is_negative ? 0 - *bits : *bits, width);
    return true;
}
