/* An assembler's input text, and the number parsing that the assemblers share. */
#ifndef USH_BASE_TEXT_SOURCE_H
#define USH_BASE_TEXT_SOURCE_H

#include "base/job.h"

/* Zeros follow the text, so that a lexer needs no bounds checks, and may load a word anywhere. */
enum { SOURCE_PADDING = 32 };

/* Tests eight ASCII bytes at once: a byte's top bit is set in the result if it is from `first` to `last`. */
static inline uint64_t bytes_between(uint64_t bytes, uint8_t first, uint8_t last) {
    return (bytes + EACH_BYTE(128U - first)) & ~(bytes + EACH_BYTE(127U - last));
}

typedef struct source_text {
    const char *data;  /* An error's offset counts from here. */
    const char *start; /* After a byte-order mark. */
    const char *end;   /* There is no NUL before it. */
} source_text;

/* Copies the text into scratch. From then on the job's errors and warnings get a line and column from their
 * offsets, so code that reports on anything else must pass USH_NO_OFFSET or clear `work->source`. */
bool ushi_source_open(job *work, view input, source_text *source);

static inline int hex_digit_value(char c) {
    if (is_digit(c))
        return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

/* A binary float with a sign bit, a biased exponent, denormals and infinities. */
typedef struct float_format {
    unsigned exponent_bits, fraction_bits;
} float_format;

#define HALF_FORMAT ((float_format){5, 10})
#define FLOAT_FORMAT ((float_format){8, 23})
#define DOUBLE_FORMAT ((float_format){11, 52})

static inline bool is_finite_in(float_format format, uint64_t bits) {
    return low_bits(~bits >> format.fraction_bits, format.exponent_bits) != 0;
}

/* The bits nearest to mantissa × 2^exponent, ties to even; an infinity if it is too large. `inexact` says
 * that the true value is a little more. */
uint64_t ushi_round_to_format(float_format format, uint64_t mantissa, int exponent, bool inexact);

/* Reads a decimal such as "-1", ".5" or "2.5e-3", rounded once, to the format. Gives its end, or NULL if
 * there is no number at `at`. */
const char *ushi_parse_decimal(const char *at, float_format format, uint64_t *bits);

#endif
