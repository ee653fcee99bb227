/* Decimal text to the nearest binary float. */
#include "base/text/bignum.h"
#include "base/text/number.h"
#include "base/text/source.h"

#include <float.h>

/* A tie between two doubles has at most 768 digits; of later ones it only matters whether any is set. Past
 * the largest exponent everything is zero or infinite. So the big numbers stay below 3,000 bits. */
enum { MAX_DIGITS = 770, LARGEST_EXPONENT = 400, QUICK_DIGITS = 15 };

typedef struct decimal_text {
    const char *digits, *digits_end; /* From the first that is not zero; a point may be among them. */
    int64_t count, exponent;         /* The value is those digits × 10^exponent. */
    uint64_t leading;                /* The digits themselves, if they are few. */
} decimal_text;

uint64_t ushi_round_to_format(float_format format, uint64_t mantissa, int exponent, bool inexact) {
    if (!mantissa)
        return 0;
    int bias = (1 << (format.exponent_bits - 1)) - 1, top = exponent + (int)highest_bit(mantissa);
    uint64_t infinity = low_bits(UINT64_MAX, format.exponent_bits) << format.fraction_bits;
    if (top > bias)
        return infinity;
    top = MAX(top, 1 - bias);
    int dropped = top - (int)format.fraction_bits - exponent;
    uint64_t kept = 0;
    if (dropped <= 0) {
        kept = mantissa << -dropped;
    } else if (dropped <= 64) {
        uint64_t rest = low_bits(mantissa, (unsigned)dropped), half = UINT64_C(1) << (dropped - 1);
        kept = mantissa >> (dropped - 1) >> 1;
        kept += rest > half || (rest == half && (inexact || kept % 2));
    }
    /* The leading one adds to the exponent, and so does a carry out of the fraction. */
    return ((uint64_t)(top + bias - 1) << format.fraction_bits) + kept;
}

static const char *scan_exponent(const char *at, int64_t *exponent) {
    const char *digits = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!is_digit(*digits))
        return at;
    int64_t magnitude = 0;
    for (; is_digit(*digits); digits++)
        magnitude = MIN(magnitude * 10 + (*digits - '0'), INT64_C(1) << 40);
    *exponent += at[1] == '-' ? -magnitude : magnitude;
    return digits;
}

static const char *scan_decimal(const char *at, decimal_text *number) {
    *number = (decimal_text){0};
    if (!is_digit(at[*at == '.']))
        return NULL;
    for (bool after_point = false; is_digit(*at) || (*at == '.' && !after_point); at++) {
        if (*at == '.') {
            after_point = true;
            continue;
        }
        number->exponent -= after_point;
        if (!number->count && *at == '0')
            continue;
        if (!number->count++)
            number->digits = at;
        number->leading = number->leading * 10 + (uint64_t)(*at - '0');
    }
    number->digits_end = at;
    return (*at | 0x20) == 'e' ? scan_exponent(at, &number->exponent) : at;
}

/* Few digits and a small power of ten are both exact doubles, so one operation rounds them correctly. A
 * second rounding, to a narrower format, is safe unless the first landed on a tie. */
static bool convert_quickly(const decimal_text *number, float_format format, uint64_t *bits) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    int64_t magnitude = number->exponent < 0 ? -number->exponent : number->exponent;
    if (FLT_EVAL_METHOD != 0 || number->count > QUICK_DIGITS || magnitude >= (int64_t)COUNT_OF(powers))
        return false;
    double digits = (double)number->leading;
    uint64_t nearest =
        double_bits(number->exponent < 0 ? digits / powers[magnitude] : digits * powers[magnitude]);
    uint64_t mantissa = low_bits(nearest, 52) | UINT64_C(1) << 52;
    int exponent = (int)(nearest >> 52) - 1075;
    *bits = ushi_round_to_format(format, mantissa, exponent, true);
    return format.fraction_bits == 52 || *bits == ushi_round_to_format(format, mantissa - 1, exponent, true);
}

static uint64_t convert_exactly(const decimal_text *number, float_format format) {
    bignum value, divisor;
    bool inexact = false;
    int kept = 0;
    ushi_bignum_set(&value, 0);
    for (const char *at = number->digits; at < number->digits_end; at++) {
        if (*at != '.' && kept < MAX_DIGITS) {
            ushi_bignum_multiply_add(&value, 10, (uint32_t)(*at - '0'));
            kept++;
        } else {
            inexact |= *at > '0';
        }
    }
    int tens = (int)(number->exponent + number->count - kept);
    ushi_bignum_set(&divisor, 1);
    ushi_bignum_scale(tens < 0 ? &divisor : &value, 0, (unsigned)(tens < 0 ? -tens : tens));
    /* Makes the quotient 62 or 63 bits long. */
    int shift = 62 - ((int)bignum_bits(&value) - (int)bignum_bits(&divisor));
    ushi_bignum_scale(shift < 0 ? &divisor : &value, (unsigned)(shift < 0 ? -shift : shift), 0);
    uint64_t mantissa = ushi_bignum_divide(&value, &divisor);
    return ushi_round_to_format(format, mantissa, tens - shift, inexact || value.count);
}

const char *ushi_parse_decimal(const char *at, float_format format, uint64_t *bits) {
    decimal_text number;
    const char *end = scan_decimal(at + (*at == '-' || *at == '+'), &number);
    if (!end)
        return NULL;
    int64_t order = number.exponent + number.count;
    if (!number.count || order < -LARGEST_EXPONENT)
        *bits = 0;
    else if (order > LARGEST_EXPONENT)
        *bits = ushi_round_to_format(format, 1, 1 << 20, false);
    else if (!convert_quickly(&number, format, bits))
        *bits = convert_exactly(&number, format);
    *bits |= (uint64_t)(*at == '-') << (format.exponent_bits + format.fraction_bits);
    return end;
}
