#include "spirv/read/literal.h"

const float_layout ushi_spirv_float_layouts[] = {
    [USH_SPIRV_NUMBER_FLOAT16] = {5, 10, TOP_IS_SPECIAL, false},
    [USH_SPIRV_NUMBER_FLOAT32] = {8, 23, TOP_IS_SPECIAL, false},
    [USH_SPIRV_NUMBER_FLOAT64] = {11, 52, TOP_IS_SPECIAL, false},
    [USH_SPIRV_NUMBER_BFLOAT16] = {8, 7, TOP_IS_SPECIAL, false},
    [USH_SPIRV_NUMBER_FLOAT8_E4M3] = {4, 3, TOP_ENDS_IN_NAN, false},
    [USH_SPIRV_NUMBER_FLOAT8_E5M2] = {5, 2, TOP_IS_SPECIAL, false},
    [USH_SPIRV_NUMBER_FLOAT6_E2M3] = {2, 3, TOP_IS_FINITE, false},
    [USH_SPIRV_NUMBER_FLOAT6_E3M2] = {3, 2, TOP_IS_FINITE, false},
    [USH_SPIRV_NUMBER_FLOAT4_E2M1] = {2, 1, TOP_IS_FINITE, false},
    [USH_SPIRV_NUMBER_FLOAT8_E8M0] = {8, 0, TOP_ENDS_IN_NAN, true},
};

static ush_spirv_number_format float_format(instruction type) {
    if (type.count == 3) {
        uint32_t width = word_at(type, 2);
        return width == 16   ? USH_SPIRV_NUMBER_FLOAT16
               : width == 32 ? USH_SPIRV_NUMBER_FLOAT32
               : width == 64 ? USH_SPIRV_NUMBER_FLOAT64
                             : USH_SPIRV_NUMBER_NONE;
    }
    switch (word_at(type, 3)) {
    case FP_ENCODING_B_FLOAT16KHR: return USH_SPIRV_NUMBER_BFLOAT16;
    case FP_ENCODING_FLOAT8E4M3EXT: return USH_SPIRV_NUMBER_FLOAT8_E4M3;
    case FP_ENCODING_FLOAT8E5M2EXT: return USH_SPIRV_NUMBER_FLOAT8_E5M2;
    case FP_ENCODING_FLOAT6E2M3EXT: return USH_SPIRV_NUMBER_FLOAT6_E2M3;
    case FP_ENCODING_FLOAT6E3M2EXT: return USH_SPIRV_NUMBER_FLOAT6_E3M2;
    case FP_ENCODING_FLOAT4E2M1EXT: return USH_SPIRV_NUMBER_FLOAT4_E2M1;
    case FP_ENCODING_FLOAT8_UNSIGNED_E8M0EXT: return USH_SPIRV_NUMBER_FLOAT8_E8M0;
    case FP_ENCODING_MX_INT8EXT: return USH_SPIRV_NUMBER_MXINT8;
    default: return USH_SPIRV_NUMBER_NONE;
    }
}

number_type ushi_spirv_number_type(instruction type) {
    uint32_t width = word_or(type, 2, 0);
    ush_spirv_number_format format = USH_SPIRV_NUMBER_NONE;
    if (width < 1 || width > 64)
        return (number_type){0};
    if (type.opcode == OP_TYPE_INT)
        format = word_or(type, 3, 0) ? USH_SPIRV_NUMBER_SIGNED : USH_SPIRV_NUMBER_UNSIGNED;
    else if (type.opcode == OP_TYPE_FLOAT && (type.count == 3 || width <= 32))
        format = float_format(type);
    return (number_type){(uint8_t)format, format ? (uint8_t)width : 0};
}

/* A float as 1.fraction times a power of two, with subnormals shifted into that form. */
typedef struct float_parts {
    bool negative, zero, subnormal, infinite, nan;
    int exponent;
    uint64_t fraction; /* Its first bit is the word's top bit. */
} float_parts;

static float_parts split_float(ush_spirv_number_format format, uint64_t bits) {
    float_layout layout = ushi_spirv_float_layouts[format];
    uint64_t fraction = low_bits(bits, layout.fraction_bits);
    int highest = (1 << layout.exponent_bits) - 1;
    int stored = (int)low_bits(bits >> layout.fraction_bits, layout.exponent_bits);
    float_parts parts = {.negative =
                             !layout.is_scale && bits >> layout.fraction_bits >> layout.exponent_bits & 1,
                         .exponent = stored - highest / 2,
                         .fraction = fraction << 1 << (63 - layout.fraction_bits)};
    if (stored == highest) {
        parts.infinite = layout.top == TOP_IS_SPECIAL && !fraction;
        parts.nan = layout.top == TOP_IS_SPECIAL ? fraction != 0
                                                 : layout.top == TOP_ENDS_IN_NAN &&
                                                       fraction == low_bits(UINT64_MAX, layout.fraction_bits);
    } else if (!stored && fraction) {
        unsigned zeros = 63 - highest_bit(parts.fraction);
        parts.subnormal = true;
        parts.exponent -= (int)zeros;
        parts.fraction = parts.fraction << zeros << 1;
    } else if (!stored && !layout.is_scale) {
        parts.zero = true;
        parts.exponent = 0;
    }
    return parts;
}

/* Infinities and NaNs come out as numbers with the highest exponent, which keeps all their bits. */
static char *put_hex_float(char *at, float_parts parts) {
    *at = '-';
    at = put_bytes(at + parts.negative, parts.zero ? "0x0" : "0x1", 3);
    if (parts.fraction)
        *at++ = '.';
    for (uint64_t rest = parts.fraction; rest; rest <<= 4)
        *at++ = LOWER_HEX[rest >> 60];
    *at++ = 'p';
    *at = '+';
    return put_signed(at + (parts.exponent >= 0), parts.exponent);
}

/* A signed byte that counts sixty-fourths. */
static double mxint8_value(uint64_t bits) {
    return (double)sign_extend(bits, 8) / 64;
}

char *ushi_spirv_put_number(char *at, number_type type, uint64_t words) {
    if (type.format == USH_SPIRV_NUMBER_UNSIGNED)
        return put_unsigned(at, words);
    if (type.format == USH_SPIRV_NUMBER_SIGNED)
        return put_signed(at, sign_extend(words, number_words(type) * 32));
    if (type.format == USH_SPIRV_NUMBER_MXINT8)
        return put_hex_float(at, split_float(USH_SPIRV_NUMBER_FLOAT64, double_bits(mxint8_value(words))));

    float_parts parts = split_float((ush_spirv_number_format)type.format, words);
    bool ordinary = !parts.subnormal && !parts.infinite && !parts.nan;
    if (ordinary && type.format == USH_SPIRV_NUMBER_FLOAT32)
        return ushi_put_general(at, float_from_bits((uint32_t)words), 9);
    if (ordinary && type.format == USH_SPIRV_NUMBER_FLOAT64)
        return ushi_put_general(at, double_from_bits(words), 17);
    return put_hex_float(at, parts);
}

/* Every narrower float is a normal double. */
static double widen(float_parts parts) {
    uint64_t exponent = parts.zero                    ? 0
                        : parts.infinite || parts.nan ? 2047
                                                      : (uint64_t)(parts.exponent + 1023);
    double magnitude = double_from_bits(exponent << 52 | (uint64_t)parts.nan << 51 | parts.fraction >> 12);
    return parts.negative ? -magnitude : magnitude;
}

ush_spirv_number ushi_spirv_number(number_type type, uint64_t words) {
    ush_spirv_number number = {(ush_spirv_number_format)type.format, type.width, low_bits(words, type.width),
                               0, 0};
    switch (number.format) {
    case USH_SPIRV_NUMBER_NONE: break;
    case USH_SPIRV_NUMBER_UNSIGNED:
        number.integer = (int64_t)number.bits;
        number.real = (double)number.bits;
        break;
    case USH_SPIRV_NUMBER_SIGNED:
        number.integer = sign_extend(words, type.width);
        number.real = (double)number.integer;
        break;
    case USH_SPIRV_NUMBER_FLOAT64: number.real = double_from_bits(words); break;
    case USH_SPIRV_NUMBER_MXINT8: number.real = mxint8_value(words); break;
    default: number.real = widen(split_float(number.format, words)); break;
    }
    return number;
}
