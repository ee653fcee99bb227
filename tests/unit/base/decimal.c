/* Our reading of decimals against the C library's, which is correctly rounded. */
#include "support/support.h"

#include "base/text/number.h"
#include "base/text/source.h"

#include <stdio.h>
#include <stdlib.h>

static void check_decimal(const char *decimal) {
    char *end;
    uint64_t bits, expected = double_bits(strtod(decimal, &end));
    assert_ptr_equal(ushi_parse_decimal(decimal, DOUBLE_FORMAT, &bits), end);
    if (bits != expected)
        fail_msg("%s as a double", decimal);
    assert_ptr_equal(ushi_parse_decimal(decimal, FLOAT_FORMAT, &bits), end);
    if (bits != float_bits(strtof(decimal, NULL)))
        fail_msg("%s as a float", decimal);
}

static void the_ends_of_each_range(void **state) {
    static const char *const decimals[] = {"0",
                                           "-0.0",
                                           ".5",
                                           "5.",
                                           "1e",
                                           "1e+",
                                           "1e400",
                                           "-1e-400",
                                           "1e99999999999",
                                           "0e99999999999",
                                           "1.7976931348623158e308",
                                           "1.7976931348623159e308",
                                           "2.4703282292062327e-324",
                                           "2.4703282292062328e-324",
                                           "3.4028235677973366e38",
                                           "3.4028235677973367e38",
                                           "7.006492321624085e-46",
                                           "7.006492321624086e-46",
                                           "9007199254740993",
                                           "9007199254740993.00000000000000000000000001"};
    uint64_t bits;
    (void)state;
    skip_unless_libc_rounds_exactly();
    for (size_t i = 0; i < COUNT_OF(decimals); i++)
        check_decimal(decimals[i]);
    assert_null(ushi_parse_decimal(".", DOUBLE_FORMAT, &bits));
    assert_null(ushi_parse_decimal("-e5", DOUBLE_FORMAT, &bits));
}

static void random_decimals(void **state) {
    uint64_t seed = 11;
    char decimal[100];
    (void)state;
    for (int round = 0; round < 20000; round++) {
        int exponent = round % 2 ? (int)random_below(&seed, 680) - 350 : (int)random_below(&seed, 80) - 50;
        (void)snprintf(decimal, sizeof decimal, "%llu.%llue%d",
                       (unsigned long long)(random_bits(&seed) >> random_below(&seed, 64)),
                       (unsigned long long)(random_bits(&seed) >> random_below(&seed, 64)), exponent);
        check_decimal(decimal);
    }
}

/* A double holds the midpoint of two floats exactly, and printf gives all its digits. */
static void ties_between_floats(void **state) {
    uint64_t seed = 12;
    char decimal[200];
    (void)state;
    skip_unless_libc_rounds_exactly();
    for (int round = 0; round < 5000; round++) {
        uint32_t low = (uint32_t)random_below(&seed, 0x7f7fffff);
        (void)snprintf(decimal, sizeof decimal, "%.150e",
                       ((double)float_from_bits(low) + float_from_bits(low + 1)) / 2);
        check_decimal(decimal);
        strchr(decimal, 'e')[-1] = '1';
        check_decimal(decimal);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ends_of_each_range),
        cmocka_unit_test(random_decimals),
        cmocka_unit_test(ties_between_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
