#include "base/text/number.h"

#include "base/text/decimal.h"

char *ushi_put_long_unsigned(char *out, uint64_t value) {
    out = put_unsigned(out, value / 100000000);
    store64(out, eight_digits((uint32_t)(value % 100000000)) | EIGHT_ZEROS);
    return out + 8;
}

char *ushi_put_hex(char *out, uint64_t value, unsigned least_digits, const char *alphabet) {
    unsigned digits = MAX(highest_bit(value | 1) / 4 + 1, least_digits);
    for (unsigned at = digits; at--; value >>= 4)
        out[at] = alphabet[value & 15];
    return out + digits;
}

static char *put_sign(char *out, double value) {
    *out = '-';
    return out + (double_bits(value) >> 63);
}

/* `digits` holds `count` of them, and the point goes after the first `whole`. */
static char *put_with_point(char *out, const char *digits, int count, int whole) {
    memcpy(out, digits, (size_t)whole);
    if (count <= whole)
        return out + whole;
    out[whole] = '.';
    memcpy(out + whole + 1, digits + whole, (size_t)(count - whole));
    return out + count + 1;
}

static char *put_exponent(char *out, int exponent) {
    unsigned magnitude = (unsigned)(exponent < 0 ? -exponent : exponent);
    out[0] = 'e';
    out[1] = exponent < 0 ? '-' : '+';
    out[2] = '0';
    return put_unsigned(out + 2 + (magnitude < 10), magnitude);
}

char *ushi_put_general(char *out, double value, int precision) {
    decimal rounded = ushi_round_to_digits(value, precision);
    char digits[NUMBER_ROOM];
    int count = (int)(put_unsigned(digits, rounded.digits) - digits);
    while (count > 1 && digits[count - 1] == '0')
        count--;
    out = put_sign(out, value);
    if (rounded.exponent < -4 || rounded.exponent >= precision)
        return put_exponent(put_with_point(out, digits, count, 1), rounded.exponent);
    if (rounded.exponent >= 0)
        return put_with_point(out, digits, count, rounded.exponent + 1);
    memcpy(out, "0.000", sizeof "0.000");
    out += 1 - rounded.exponent;
    memcpy(out, digits, (size_t)count);
    return out + count;
}

char *ushi_put_scientific(char *out, double value, bool *reads_back) {
    enum { DIGITS = 7 };
    decimal rounded = ushi_round_to_digits(value, DIGITS);
    char digits[8];
    store64(digits, eight_digits((uint32_t)rounded.digits) | EIGHT_ZEROS);
    *reads_back = rounded.reads_back;
    return put_exponent(put_with_point(put_sign(out, value), digits + 1, DIGITS, 1), rounded.exponent);
}
