/* Parses a literal into its words. Where there is a choice of rounding, it follows spirv-as. */
#include "base/text/source.h"
#include "spirv/read/literal.h"

static bool has_hex_prefix(const char *at) {
    return at[0] == '0' && (at[1] | 0x20) == 'x';
}

static const char *after_sign(const char *at) {
    return at + (*at == '-' || *at == '+');
}

/* Decimal, hexadecimal or octal, as in C. */
static literal_verdict parse_magnitude(const char *at, const char *end, uint64_t *magnitude) {
    uint64_t base = has_hex_prefix(at) ? 16 : *at == '0' ? 8 : 10;
    bool overflows = false;
    at += base == 16 ? 2 : 0;
    if (at >= end)
        return LITERAL_MALFORMED;
    for (*magnitude = 0; at < end; at++) {
        uint64_t digit = (uint64_t)hex_digit_value(*at);
        if (digit >= base)
            return LITERAL_MALFORMED;
        overflows |= *magnitude >> 59 && *magnitude > (UINT64_MAX - digit) / base;
        *magnitude = *magnitude * base + digit;
    }
    return overflows ? LITERAL_OUT_OF_RANGE : LITERAL_OK;
}

static literal_verdict parse_integer(span token, number_type type, uint64_t *words) {
    uint64_t magnitude = 0, largest = low_bits(UINT64_MAX, type.width);
    literal_verdict verdict = parse_magnitude(after_sign(token.data), token.data + token.length, &magnitude);
    bool is_signed = type.format == USH_SPIRV_NUMBER_SIGNED, negative = *token.data == '-';
    /* Hexadecimal gives the bits, so it may set the sign. */
    if (negative)
        largest = is_signed ? largest / 2 + 1 : 0;
    else if (is_signed && !has_hex_prefix(token.data))
        largest /= 2;
    *words = negative ? 0 - magnitude : magnitude;
    if (is_signed)
        *words = (uint64_t)sign_extend(*words, type.width);
    return !verdict && magnitude > largest ? LITERAL_OUT_OF_RANGE : verdict;
}

/* mantissa × 2^exponent */
typedef struct binary_real {
    uint64_t mantissa;
    int64_t exponent;
} binary_real;

/* The power of two of its leading one. */
static int64_t order_of(binary_real value) {
    return value.exponent + highest_bit(value.mantissa);
}

/* How many whole units of 2^exponent it holds. The caller knows that they fit. */
static uint64_t units_of(binary_real value, int64_t exponent) {
    int64_t dropped = exponent - value.exponent;
    return dropped >= 64 || !value.mantissa ? 0
           : dropped >= 0                   ? value.mantissa >> dropped
                                            : value.mantissa << -dropped;
}

static int64_t bias_of(float_layout layout) {
    return (1 << (layout.exponent_bits - 1)) - 1;
}

static uint64_t top_exponent_bits(float_layout layout) {
    return low_bits(UINT64_MAX, layout.exponent_bits) << layout.fraction_bits;
}

/* Rounds toward zero. The highest exponent counts as any other, which is how a NaN is spelled. */
static bool truncate_to(float_layout layout, binary_real value, uint64_t *bits) {
    int64_t bias = bias_of(layout), order = value.mantissa ? MAX(order_of(value), 1 - bias) : 1 - bias;
    if (order > bias + 1) {
        *bits = top_exponent_bits(layout);
        return false;
    }
    *bits = ((uint64_t)(order + bias - 1) << layout.fraction_bits) +
            units_of(value, order - layout.fraction_bits);
    return true;
}

/* `bits` has no sign. */
static binary_real value_of(float_layout layout, uint64_t bits) {
    int64_t stored = (int64_t)(bits >> layout.fraction_bits);
    return (binary_real){low_bits(bits, layout.fraction_bits) | (uint64_t)(stored != 0)
                                                                    << layout.fraction_bits,
                         MAX(stored, 1) - bias_of(layout) - layout.fraction_bits};
}

static bool is_exactly(binary_real value, binary_real truncated) {
    return !value.mantissa || value.exponent + lowest_bit(value.mantissa) >= truncated.exponent;
}

/* What follows "0x". Gives its end, or NULL. */
static const char *scan_hex_float(const char *at, binary_real *value) {
    *value = (binary_real){0};
    for (bool after_point = false; *at != 'p'; at++) {
        int digit = hex_digit_value(*at);
        if (*at == '.' && !after_point) {
            after_point = true;
        } else if (digit < 0) {
            return NULL;
        } else if (value->mantissa >> 60) {
            value->exponent += after_point ? 0 : 4;
        } else {
            value->mantissa = value->mantissa << 4 | (uint64_t)digit;
            value->exponent -= after_point ? 4 : 0;
        }
    }
    const char *digits = after_sign(at + 1), *end = digits;
    int64_t power = 0;
    for (; is_digit(*end); end++)
        power = MIN(power * 10 + (*end - '0'), INT64_C(1) << 40);
    value->exponent += at[1] == '-' ? -power : power;
    return end == digits ? NULL : end;
}

/* A decimal is first the nearest float, or double. A narrower format then drops the bits that it lacks. */
static literal_verdict parse_decimal_float(const char *at, const char *end, float_layout layout,
                                           uint64_t *bits) {
    float_format first = layout.fraction_bits > FLOAT_FORMAT.fraction_bits ? DOUBLE_FORMAT : FLOAT_FORMAT;
    if (after_sign(at) != at || ushi_parse_decimal(at, first, bits) != end)
        return LITERAL_MALFORMED;
    if (!is_finite_in(first, *bits))
        return LITERAL_OUT_OF_RANGE;
    if (layout.fraction_bits == first.fraction_bits)
        return LITERAL_OK;
    binary_real value = value_of(ushi_spirv_float_layouts[USH_SPIRV_NUMBER_FLOAT32], *bits);
    if (!truncate_to(layout, value, bits))
        return LITERAL_OUT_OF_RANGE;
    if (layout.top == TOP_IS_SPECIAL)
        return *bits < top_exponent_bits(layout) ? LITERAL_OK : LITERAL_OUT_OF_RANGE;
    uint64_t largest = low_bits(UINT64_MAX, (unsigned)layout.exponent_bits + layout.fraction_bits) -
                       (layout.top == TOP_ENDS_IN_NAN);
    bool fits = *bits < largest || (*bits == largest && is_exactly(value, value_of(layout, largest)));
    return fits ? LITERAL_OK : LITERAL_OUT_OF_RANGE;
}

/* Gives the bits without the sign. */
static literal_verdict parse_float(span token, float_layout layout, uint64_t *bits) {
    const char *at = after_sign(token.data), *end = token.data + token.length;
    binary_real value;
    if (!has_hex_prefix(at))
        return parse_decimal_float(at, end, layout, bits);
    if (scan_hex_float(at + 2, &value) != end)
        return LITERAL_MALFORMED;
    truncate_to(layout, value, bits);
    return LITERAL_OK;
}

/* The two formats that are not floats of the usual shape: a power of two, and a count of sixty-fourths. */
static literal_verdict parse_scale_or_fixed(span token, bool is_scale, uint64_t *words) {
    enum { SCALE_BIAS = 127, FIXED_EXPONENT = -6, LARGEST_FIXED = 127 };
    float_layout double_layout = ushi_spirv_float_layouts[USH_SPIRV_NUMBER_FLOAT64];
    literal_verdict verdict = parse_float(token, double_layout, words);
    if (verdict)
        return verdict;
    binary_real value = value_of(double_layout, *words);
    bool negative = *token.data == '-';
    int64_t order = value.mantissa ? order_of(value) : INT32_MIN;
    if (is_scale) {
        /* One past the largest is how a listing spells the NaN. */
        if (negative || order < -SCALE_BIAS || order > SCALE_BIAS + 1)
            return LITERAL_OUT_OF_RANGE;
        *words = (uint64_t)(order + SCALE_BIAS);
        return value.mantissa & (value.mantissa - 1) ? LITERAL_INEXACT : LITERAL_OK;
    }
    if (order > 1 || units_of(value, FIXED_EXPONENT) > (uint64_t)LARGEST_FIXED + negative)
        return LITERAL_OUT_OF_RANGE;
    uint64_t units = units_of(value, FIXED_EXPONENT);
    *words = low_bits(negative ? 0 - units : units, 8);
    return is_exactly(value, (binary_real){units, FIXED_EXPONENT}) ? LITERAL_OK : LITERAL_INEXACT;
}

literal_verdict ushi_spirv_parse_number(span token, number_type type, uint64_t *words) {
    *words = 0;
    if (is_integer(type))
        return parse_integer(token, type, words);
    if (type.format == USH_SPIRV_NUMBER_FLOAT8_E8M0 || type.format == USH_SPIRV_NUMBER_MXINT8)
        return parse_scale_or_fixed(token, type.format == USH_SPIRV_NUMBER_FLOAT8_E8M0, words);
    float_layout layout = ushi_spirv_float_layouts[type.format];
    literal_verdict verdict = parse_float(token, layout, words);
    *words |= (uint64_t)(*token.data == '-') << (layout.exponent_bits + layout.fraction_bits);
    return verdict;
}
