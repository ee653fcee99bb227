#include "base/text/bignum.h"

static void trim_limbs(bignum *number) {
    while (number->count && !number->limbs[number->count - 1])
        number->count--;
}

void ushi_bignum_set(bignum *number, uint64_t value) {
    number->limbs[0] = (uint32_t)value;
    number->limbs[1] = (uint32_t)(value >> 32);
    number->count = 2;
    trim_limbs(number);
}

void ushi_bignum_multiply_add(bignum *number, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (uint32_t i = 0; i < number->count; i++) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry)
        number->limbs[number->count++] = (uint32_t)carry;
}

void ushi_bignum_scale(bignum *number, unsigned twos, unsigned fives) {
    while (fives) {
        uint32_t factor = 1;
        for (; fives && factor <= UINT32_MAX / 5; fives--)
            factor *= 5;
        ushi_bignum_multiply_add(number, factor, 0);
    }
    ushi_bignum_multiply_add(number, UINT32_C(1) << twos % 32, 0);
    if (twos >= 32 && number->count) {
        memmove(number->limbs + twos / 32, number->limbs, number->count * sizeof(uint32_t));
        memset(number->limbs, 0, twos / 32 * sizeof(uint32_t));
        number->count += twos / 32;
    }
}

int ushi_bignum_compare(const bignum *a, const bignum *b) {
    if (a->count != b->count)
        return a->count < b->count ? -1 : 1;
    for (uint32_t i = a->count; i--;)
        if (a->limbs[i] != b->limbs[i])
            return a->limbs[i] < b->limbs[i] ? -1 : 1;
    return 0;
}

void ushi_bignum_subtract(bignum *a, const bignum *b) {
    uint64_t borrow = 0;
    for (uint32_t i = 0; i < a->count; i++) {
        uint64_t difference = (uint64_t)a->limbs[i] - (i < b->count ? b->limbs[i] : 0) - borrow;
        a->limbs[i] = (uint32_t)difference;
        borrow = difference >> 63;
    }
    trim_limbs(a);
}

static void halve(bignum *number) {
    for (uint32_t i = 0; i < number->count; i++)
        number->limbs[i] = number->limbs[i] >> 1 | (i + 1 < number->count ? number->limbs[i + 1] << 31 : 0);
    trim_limbs(number);
}

uint64_t ushi_bignum_divide(bignum *dividend, const bignum *divisor) {
    if (bignum_bits(dividend) < bignum_bits(divisor))
        return 0;
    unsigned shift = bignum_bits(dividend) - bignum_bits(divisor);
    bignum shifted = *divisor;
    ushi_bignum_scale(&shifted, shift, 0);
    uint64_t quotient = 0;
    for (unsigned step = 0; step <= shift; step++) {
        quotient *= 2;
        if (ushi_bignum_compare(dividend, &shifted) >= 0) {
            ushi_bignum_subtract(dividend, &shifted);
            quotient++;
        }
        halve(&shifted);
    }
    return quotient;
}
