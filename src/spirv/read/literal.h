/* Literal numbers in every format that a type can give them. */
#ifndef USH_SPIRV_READ_LITERAL_H
#define USH_SPIRV_READ_LITERAL_H

#include "spirv/read/stream.h"

typedef struct number_type {
    uint8_t format; /* ush_spirv_number_format */
    uint8_t width;  /* From 1 to 64, unless the format is none. */
} number_type;

static inline uint32_t number_words(number_type type) {
    return type.width > 32 ? 2 : 1;
}

static inline bool is_integer(number_type type) {
    return type.format == USH_SPIRV_NUMBER_UNSIGNED || type.format == USH_SPIRV_NUMBER_SIGNED;
}

/* The one or two words of a literal, which the caller knows to be there. */
static inline uint64_t literal_at(instruction inst, uint32_t index, number_type type) {
    return type.width > 32 ? load64(word_address(inst, index)) : word_at(inst, index);
}

/* What the highest exponent encodes: ordinary numbers, infinities and NaNs, or numbers and one NaN. */
typedef enum top_exponent { TOP_IS_FINITE, TOP_IS_SPECIAL, TOP_ENDS_IN_NAN } top_exponent;

typedef struct float_layout {
    uint8_t exponent_bits, fraction_bits;
    uint8_t top;
    bool is_scale; /* It has neither a sign nor a zero. */
} float_layout;

/* By ush_spirv_number_format. */
extern const float_layout ushi_spirv_float_layouts[];

/* What an OpTypeInt or OpTypeFloat declares. Any other instruction, width or encoding has no format. */
number_type ushi_spirv_number_type(instruction type);

/* Writes the number as spirv-dis does, in at most NUMBER_ROOM bytes. */
char *ushi_spirv_put_number(char *at, number_type type, uint64_t words);

ush_spirv_number ushi_spirv_number(number_type type, uint64_t words);

typedef enum literal_verdict {
    LITERAL_OK,
    LITERAL_MALFORMED,
    LITERAL_OUT_OF_RANGE,
    LITERAL_INEXACT
} literal_verdict;

/* Reads a whole token as spirv-as does. A delimiter follows it. */
literal_verdict ushi_spirv_parse_number(span token, number_type type, uint64_t *words);

#endif
