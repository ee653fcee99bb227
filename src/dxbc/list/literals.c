/* Prints numbers, either rounded as fxc does or exactly. */
#include "base/text/source.h"
#include "dxbc/list/printer.h"

enum { MILLION = 1000000, LARGEST_DECIMAL = 10000 };

/* mantissa × 2^exponent, worked out in limbs of eight digits. */
static char *put_huge(char *at, uint64_t mantissa, unsigned exponent) {
    enum { LIMB = 100000000, LIMBS_OF_LARGEST_DOUBLE = 39 };
    uint32_t limbs[LIMBS_OF_LARGEST_DOUBLE] = {(uint32_t)(mantissa % LIMB), (uint32_t)(mantissa / LIMB)};
    size_t count = 2;
    for (unsigned step; exponent; exponent -= step) {
        uint64_t carry = 0;
        step = MIN(exponent, 32);
        for (size_t i = 0; i < count || carry; i++) {
            carry += (uint64_t)limbs[i] << step;
            limbs[i] = (uint32_t)(carry % LIMB);
            carry /= LIMB;
            count = MAX(count, i + 1);
        }
    }
    for (at = put_unsigned(at, limbs[--count]); count; at += 8)
        store64(at, eight_digits(limbs[--count]) | EIGHT_ZEROS);
    return at;
}

/* fraction / 2^shift in millionths, ties to even. The fraction is below 2^shift and 2^53. */
static uint32_t round_to_millionths(uint64_t fraction, unsigned shift) {
    const uint64_t half = UINT64_C(1) << 63;
    if (shift >= 128)
        return 0;
    uint128 scaled = multiply_128(shift < 64 ? fraction << (64 - shift) : fraction, MILLION);
    if (shift > 64)
        scaled = (uint128){scaled.high << (128 - shift) | (scaled.low != 0), scaled.high >> (shift - 64)};
    return (uint32_t)scaled.high + (scaled.low > half || (scaled.low == half && scaled.high & 1));
}

char *ushi_dxbc_put_fixed(char *at, uint64_t bits_of_double) {
    enum { INTEGER_EXPONENT = 1075 };
    uint64_t fraction = low_bits(bits_of_double, 52), mantissa = fraction | UINT64_C(1) << 52;
    unsigned exponent = bits_of_double >> 52 & 0x7ff;
    *at = '-';
    at += bits_of_double >> 63;
    if (exponent == 0x7ff)
        return put_string(at, fraction ? "nan" : "inf");
    if (exponent >= INTEGER_EXPONENT)
        return PUT_LITERAL(put_huge(at, mantissa, exponent - INTEGER_EXPONENT), ".000000");
    /* Zero and denormals take a leading bit that they lack, and still round to zero. */
    unsigned shift = INTEGER_EXPONENT - exponent;
    uint32_t millionths = round_to_millionths(low_bits(mantissa, shift), shift);
    at = put_unsigned(at, (shift < 64 ? mantissa >> shift : 0) + (millionths == MILLION));
    /* Of eight digits the first is dropped, and the second, which holds any carry, makes way for the point.
     */
    store64(at, (eight_digits(millionths) | EIGHT_ZEROS) >> 8);
    *at = '.';
    return at + 7;
}

static char *put_bits(char *at, uint64_t bits, unsigned digits) {
    return ushi_put_hex(PUT_LITERAL(at, "0x"), bits, digits, LOWER_HEX);
}

static bool reads_back(char *start, char *end, float_format format, uint64_t bits) {
    uint64_t read;
    *end = '\0';
    return ushi_parse_decimal(start, format, &read) && read == bits;
}

/* `widened` is the same finite value as a double. Six decimals are never too few for a whole number, so the
 * other form always has a point or an exponent. */
static char *put_exact(char *at, float_format format, uint64_t bits, uint64_t widened) {
    char *end = ushi_dxbc_put_fixed(at, widened);
    for (int digits = 6; digits <= 17 && !reads_back(at, end, format, bits); digits++)
        end = ushi_put_general(at, double_from_bits(widened), digits);
    return end;
}

/* Untyped bits are shown as a float unless they would be a denormal, a zero with no sign, or not finite. */
static bool looks_like_float(uint32_t bits) {
    enum { EXPONENT_BITS = 0xff << 23 };
    return bits == UINT32_C(1) << 31 || (bits & EXPONENT_BITS && is_finite_in(FLOAT_FORMAT, bits));
}

char *ushi_dxbc_put_word(char *at, uint32_t bits, ush_dxbc_value_type type, bool exact) {
    if (type == USH_DXBC_VALUE_FLOAT || (type == USH_DXBC_VALUE_UNTYPED && looks_like_float(bits))) {
        if (!bits)
            return PUT_LITERAL(at, "0.000000");
        if (!exact)
            return ushi_dxbc_put_fixed(at, widen_float(bits));
        if (is_finite_in(FLOAT_FORMAT, bits))
            return put_exact(at, FLOAT_FORMAT, bits, widen_float(bits));
        return put_bits(at, bits, 8);
    }
    int64_t value = sign_extend(bits, 32);
    return value >= -LARGEST_DECIMAL && value <= LARGEST_DECIMAL ? put_signed(at, value)
                                                                 : put_bits(at, bits, 8);
}

static char *put_double(char *at, uint64_t bits, bool exact) {
    if (exact && !is_finite_in(DOUBLE_FORMAT, bits))
        return put_bits(at, bits, 16);
    return PUT_LITERAL(exact ? put_exact(at, DOUBLE_FORMAT, bits, bits) : ushi_dxbc_put_fixed(at, bits), "l");
}

FORCE_INLINE char *put_literal_values(char *at, const ush_dxbc_operand *operand, bool exact,
                                      text_marks marks) {
    bool is_double = operand->type == USH_DXBC_OPERAND_IMMEDIATE64;
    bool is_spaced = is_double || operand->value_type != USH_DXBC_VALUE_UNTYPED;
    at = put_bytes(at, is_double ? "d(" : "l(", 2);
    for (unsigned i = 0; i < operand->value_count; i += is_double ? 2 : 1) {
        if (i)
            at = PUT_LITERAL(at, ", ") - !is_spaced;
        at = begin_token(at, marks, USH_TOKEN_NUMBER);
        if (is_double)
            at = put_double(at, operand->values[i] | (uint64_t)operand->values[i + 1] << 32, exact);
        else
            at = ushi_dxbc_put_word(at, operand->values[i], (ush_dxbc_value_type)operand->value_type, exact);
        at = end_token(at, marks);
    }
    return PUT_LITERAL(at, ")");
}

char *ushi_dxbc_put_literal(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand) {
    return printer->marks ? put_literal_values(at, operand, printer->exact, printer->marks)
                          : put_literal_values(at, operand, printer->exact, MARKS_NONE);
}
