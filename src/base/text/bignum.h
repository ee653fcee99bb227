/* Natural numbers large enough for exact conversions between binary and decimal floats. */
#ifndef USH_BASE_TEXT_BIGNUM_H
#define USH_BASE_TEXT_BIGNUM_H

#include "base/bytes.h"

/* 4096 bits. Callers keep below that: see their own bounds. */
enum { BIGNUM_LIMBS = 128 };

typedef struct bignum {
    uint32_t count; /* The top limb is not zero. */
    uint32_t limbs[BIGNUM_LIMBS];
} bignum;

void ushi_bignum_set(bignum *number, uint64_t value);
void ushi_bignum_multiply_add(bignum *number, uint32_t factor, uint32_t addend);
/* Multiplies by 2^twos × 5^fives. */
void ushi_bignum_scale(bignum *number, unsigned twos, unsigned fives);
int ushi_bignum_compare(const bignum *a, const bignum *b);
/* `b` is at most `a`. */
void ushi_bignum_subtract(bignum *a, const bignum *b);
/* Returns the quotient, which must be below 2^64, and leaves the remainder in `dividend`. */
uint64_t ushi_bignum_divide(bignum *dividend, const bignum *divisor);

static inline unsigned bignum_bits(const bignum *number) {
    return number->count ? (number->count - 1) * 32 + highest_bit(number->limbs[number->count - 1]) + 1 : 0;
}

#endif
