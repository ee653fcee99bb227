/* Our number formatting against the C library's, which is correctly rounded. */
#include "support/support.h"

#include "base/text/number.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 40000 };

/* `ours` has exactly NUMBER_ROOM bytes, so a sanitizer sees a scribble that goes further. */
static void assert_wrote(char *ours, char *end, const char *expected) {
    *end = 0;
    assert_string_equal(ours, expected);
}

static void check_integer(uint64_t value) {
    char ours[NUMBER_ROOM], theirs[64];
    snprintf(theirs, sizeof theirs, "%" PRIu64, value);
    assert_wrote(ours, put_unsigned(ours, value), theirs);
    snprintf(theirs, sizeof theirs, "%" PRId64, (int64_t)value);
    assert_wrote(ours, put_signed(ours, (int64_t)value), theirs);
    int width = (int)(value % 17);
    snprintf(theirs, sizeof theirs, "%0*" PRIx64, width, value);
    assert_wrote(ours, ushi_put_hex(ours, value, (unsigned)width, LOWER_HEX), theirs);
    snprintf(theirs, sizeof theirs, "%" PRIX64, value);
    assert_wrote(ours, ushi_put_hex(ours, value, 1, UPPER_HEX), theirs);
}

static void check_general(double value, int precision) {
    char ours[NUMBER_ROOM], theirs[64];
    snprintf(theirs, sizeof theirs, "%.*g", precision, value);
    assert_wrote(ours, ushi_put_general(ours, value, precision), theirs);
}

static void check_real(double value) {
    if ((double_bits(value) >> 52 & 0x7ff) == 0x7ff)
        return;
    check_general(value, 9);
    check_general(value, 17);
    check_general(value, 1 + (int)(double_bits(value) % 17));

    char ours[NUMBER_ROOM], theirs[64];
    bool reads_back;
    snprintf(theirs, sizeof theirs, "%e", value);
    assert_wrote(ours, ushi_put_scientific(ours, value, &reads_back), theirs);
    if (reads_back != (double_bits(strtod(theirs, NULL)) == double_bits(value)))
        fail_msg("%a as %s: reads_back is wrongly %d", value, theirs, reads_back);
}

static void check_with_neighbours(double value) {
    check_real(double_from_bits(double_bits(value) - 1));
    check_real(value);
    check_real(-value);
    check_real(double_from_bits(double_bits(value) + 1));
}

static void integers_at_every_change_of_length(void **state) {
    (void)state;
    uint64_t power_of_ten = 1;
    for (unsigned digits = 0; digits < 20; digits++, power_of_ten *= 10) {
        check_integer(power_of_ten - 1);
        check_integer(power_of_ten);
        check_integer(0 - power_of_ten);
    }
    for (unsigned bit = 0; bit < 64; bit++) {
        check_integer((UINT64_C(1) << bit) - 1);
        check_integer(UINT64_C(1) << bit);
    }
}

static void random_integers(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        check_integer(round);
        uint64_t bits = random_bits(&seed);
        check_integer(bits >> random_below(&seed, 64));
    }
}

static void the_ends_of_the_range(void **state) {
    (void)state;
    const double ends[] = {0, DBL_TRUE_MIN, DBL_MIN, DBL_MAX, FLT_TRUE_MIN, FLT_MIN, FLT_MAX};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        check_with_neighbours(ends[i]);
}

static void powers_of_two_and_ten(void **state) {
    (void)state;
    skip_unless_libc_rounds_exactly();
    for (uint64_t exponent = 1; exponent < 0x7ff; exponent++)
        check_with_neighbours(double_from_bits(exponent << 52));
    for (unsigned bit = 0; bit < 52; bit++)
        check_with_neighbours(double_from_bits(UINT64_C(1) << bit));
    for (int exponent = -323; exponent <= 308; exponent++) {
        char power[16];
        snprintf(power, sizeof power, "1e%d", exponent);
        check_with_neighbours(strtod(power, NULL));
    }
}

/* A short binary fraction ends in a decimal 5, so at some precision it is an exact tie. */
static void ties_round_to_even(void **state) {
    (void)state;
    skip_unless_libc_rounds_exactly();
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS / 10; round++) {
        double value = (double)random_below(&seed, 1 << 20);
        value /= (double)(1 << random_below(&seed, 16));
        for (int precision = 1; precision <= 17; precision++)
            check_general(value, precision);
        check_real(value);
    }
}

/* Random bits almost never read back from seven digits, and these do. */
static void short_decimals(void **state) {
    (void)state;
    skip_unless_libc_rounds_exactly();
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS / 4; round++) {
        char decimal[32];
        int reach = round % 2 ? 25 : 325;
        int exponent = (int)random_below(&seed, (size_t)reach * 2) - reach;
        snprintf(decimal, sizeof decimal, "%zue%d", random_below(&seed, 10000000), exponent);
        check_with_neighbours(strtod(decimal, NULL));
    }
}

static void random_floats_and_doubles(void **state) {
    (void)state;
    skip_unless_libc_rounds_exactly();
    uint64_t seed = 4;
    for (int round = 0; round < ROUNDS; round++) {
        check_real(float_from_bits((uint32_t)random_bits(&seed)));
        check_real(double_from_bits(random_bits(&seed)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_at_every_change_of_length),
        cmocka_unit_test(random_integers),
        cmocka_unit_test(the_ends_of_the_range),
        cmocka_unit_test(powers_of_two_and_ten),
        cmocka_unit_test(ties_round_to_even),
        cmocka_unit_test(short_decimals),
        cmocka_unit_test(random_floats_and_doubles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
