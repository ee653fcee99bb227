/* Correctly rounded decimal digits of a double. */
#ifndef USH_BASE_TEXT_DECIMAL_H
#define USH_BASE_TEXT_DECIMAL_H

#include "base/bytes.h"

typedef struct decimal {
    uint64_t digits; /* Exactly as many as were asked for, or zero. */
    int exponent;    /* The power of ten of the first digit. */
    bool reads_back; /* The nearest double to these digits is the one they came from. */
} decimal;

/* Rounds a finite value's magnitude to 1 to 17 significant digits, ties to even. */
decimal ushi_round_to_digits(double value, int precision);

#endif
