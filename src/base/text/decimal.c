#include "base/text/decimal.h"

#include "base/text/bignum.h"
#include "base/text/number.h"

/* Every power that fits 63 bits. */
static const uint64_t powers_of_five[] = {1,
                                          5,
                                          25,
                                          125,
                                          625,
                                          3125,
                                          15625,
                                          78125,
                                          390625,
                                          1953125,
                                          9765625,
                                          48828125,
                                          244140625,
                                          1220703125,
                                          6103515625,
                                          30517578125,
                                          152587890625,
                                          762939453125,
                                          3814697265625,
                                          19073486328125,
                                          95367431640625,
                                          476837158203125,
                                          2384185791015625,
                                          11920928955078125,
                                          59604644775390625,
                                          298023223876953125,
                                          1490116119384765625,
                                          7450580596923828125};

/* A double as mantissa × 2^exponent. */
typedef struct binary {
    uint64_t mantissa;
    int exponent;
    bool half_gap_below; /* A power of two: the next double down is only half as far as the next one up. */
} binary;

/* A value × 10^scale, rounded to an integer. */
typedef struct scaled {
    uint64_t whole;
    bool rounds_up, reads_back;
} scaled;

/* The rounded text reads back if it is nearer than half the gap to the neighbouring double on its side.
 * `order` compares twice its error with that gap; a tie goes to the even mantissa. */
static bool within_half_gap(int order, binary value) {
    return order < 0 || (order == 0 && value.mantissa % 2 == 0);
}

/* Most values in shaders need one 128-bit product and a shift. */
static bool scale_quickly(binary value, int scale, scaled *result) {
    int shift = -(value.exponent + scale);
    if (scale < 0 || scale >= (int)COUNT_OF(powers_of_five) || shift < 1 || shift > 62)
        return false;
    uint64_t gap = powers_of_five[scale];
    uint128 product = multiply_128(value.mantissa, gap);
    uint64_t one = UINT64_C(1) << shift, rest = product.low & (one - 1);
    result->whole = product.low >> shift | product.high << (64 - shift);
    result->rounds_up = rest * 2 + result->whole % 2 > one;
    uint64_t error = result->rounds_up ? (one - rest) * 2 : rest * (value.half_gap_below ? 4 : 2);
    result->reads_back = within_half_gap((error > gap) - (error < gap), value);
    return true;
}

/* The numbers stay below 1,200 bits: 2^1074 on one side, or 5^340 × 2^53 on the other. */
static scaled scale_exactly(binary value, int scale) {
    int twos = value.exponent + scale;
    bignum rest, gap, one;
    ushi_bignum_set(&rest, value.mantissa);
    ushi_bignum_set(&gap, 1);
    ushi_bignum_set(&one, 1);
    ushi_bignum_scale(&rest, (unsigned)MAX(twos, 0), (unsigned)MAX(scale, 0));
    ushi_bignum_scale(&gap, (unsigned)MAX(twos, 0), (unsigned)MAX(scale, 0));
    ushi_bignum_scale(&one, (unsigned)MAX(-twos, 0), (unsigned)MAX(-scale, 0));

    scaled result = {.whole = ushi_bignum_divide(&rest, &one)};
    bignum *up_to_next = &one;
    ushi_bignum_subtract(up_to_next, &rest);
    int side = ushi_bignum_compare(&rest, up_to_next);
    result.rounds_up = side > 0 || (side == 0 && result.whole % 2);
    bignum *error = result.rounds_up ? up_to_next : &rest;
    ushi_bignum_scale(error, !result.rounds_up && value.half_gap_below ? 2 : 1, 0);
    result.reads_back = within_half_gap(ushi_bignum_compare(error, &gap), value);
    return result;
}

decimal ushi_round_to_digits(double value, int precision) {
    uint64_t bits = double_bits(value), fraction = low_bits(bits, 52);
    int biased = (int)(bits >> 52 & 0x7ff);
    if (!biased && !fraction)
        return (decimal){0, 0, true};
    binary split = {fraction | (uint64_t)(biased > 0) << 52, MAX(biased, 1) - 1075, !fraction && biased > 1};

    /* floor(log10(2) × the top bit's power) is the first digit's power of ten, or one less. The bias keeps
     * the shifted number positive. */
    int top_bit = split.exponent + (int)highest_bit(split.mantissa);
    int exponent = ((top_bit * 78913 + (400 << 18)) >> 18) - 400;
    uint64_t too_many = powers_of_five[precision] << precision;
    scaled result;
    for (;; exponent++) {
        int scale = precision - 1 - exponent;
        if (!scale_quickly(split, scale, &result))
            result = scale_exactly(split, scale);
        if (result.whole < too_many)
            break;
    }
    uint64_t digits = result.whole + result.rounds_up;
    if (digits == too_many)
        return (decimal){too_many / 10, exponent + 1, result.reads_back};
    return (decimal){digits, exponent, result.reads_back};
}
