/* Numbers as text, with no locale. Each put_ function writes at `out` and returns the new end. It may
 * write a few bytes past that end, which a text's reserve allows for. */
#ifndef USH_BASE_TEXT_NUMBER_H
#define USH_BASE_TEXT_NUMBER_H

#include "base/bytes.h"

/* Room for anything that a function here writes, those extra bytes included. */
enum { NUMBER_ROOM = 48 };

/* The eight decimal digits of a value below 10^8, as bytes from 0 to 9, the leading one lowest. Each step
 * splits every lane in two, dividing by a multiplication that is exact for the lane's range. */
static inline uint64_t eight_digits(uint32_t value) {
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = (twos * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return tens | (twos - tens * 10) << 8;
}

#define EIGHT_ZEROS UINT64_C(0x3030303030303030)

char *ushi_put_long_unsigned(char *out, uint64_t value);

static inline char *put_unsigned(char *out, uint64_t value) {
    if (UNLIKELY(value >= 100000000))
        return ushi_put_long_unsigned(out, value);
    uint64_t digits = eight_digits((uint32_t)value);
    unsigned leading_zeros = lowest_bit(digits | UINT64_C(1) << 56) / 8;
    store64(out, (digits | EIGHT_ZEROS) >> leading_zeros * 8);
    return out + 8 - leading_zeros;
}

static inline char *put_signed(char *out, int64_t value) {
    *out = '-';
    return put_unsigned(out + (value < 0), value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

#define LOWER_HEX "0123456789abcdef"
#define UPPER_HEX "0123456789ABCDEF"

/* At least `least_digits` digits, which is at most 16. */
char *ushi_put_hex(char *out, uint64_t value, unsigned least_digits, const char *alphabet);

/* As printf's %.*g, for a finite value and a precision from 1 to 17. */
char *ushi_put_general(char *out, double value, int precision);

/* As printf's %e, for a finite value. Says whether that text reads back as the same double. */
char *ushi_put_scientific(char *out, double value, bool *reads_back);

static inline float float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double double_from_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The bits of the double that equals a float. By hand, as a conversion would quiet a NaN, and flush denormals
 * if the host asks for that. */
static inline uint64_t widen_float(uint32_t bits) {
    uint64_t sign = (uint64_t)(bits >> 31) << 63, fraction = low_bits(bits, 23), exponent = bits >> 23 & 0xff;
    if (exponent)
        return sign | (exponent == 0xff ? 0x7ff : exponent + 1023 - 127) << 52 | fraction << 29;
    if (!fraction)
        return sign;
    unsigned top = highest_bit(fraction);
    return sign | (uint64_t)(top + 1023 - 149) << 52 | low_bits(fraction << (52 - top), 52);
}

#endif
