/* The integer tricks, against arithmetic done one bit at a time. */
#include "support/support.h"

#include "base/bytes.h"

static uint64_t next_value(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return *state ^ *state >> 29;
}

static void finds_the_lowest_and_highest_bit(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (unsigned high = 0; high < 64; high++) {
        for (unsigned low = 0; low <= high; low++) {
            uint64_t ends = UINT64_C(1) << high | UINT64_C(1) << low;
            uint64_t value = ends | low_bits(next_value(&seed), high) >> low << low;
            assert_int_equal(lowest_bit(value), low);
            assert_int_equal(highest_bit(value), high);
        }
    }
}

static void check_product(uint64_t a, uint64_t b) {
    uint128 sum = {0, 0}, product = multiply_128(a, b);
    for (unsigned bit = 64; bit--;) {
        uint64_t term = b >> bit & 1 ? a : 0;
        sum.high = sum.high << 1 | sum.low >> 63;
        sum.low = (sum.low << 1) + term;
        sum.high += sum.low < term;
    }
    assert_true(product.low == sum.low && product.high == sum.high);
    assert_true(saturating_multiply(a, b) == (sum.high ? UINT64_MAX : sum.low));
}

static void multiplies_to_128_bits(void **state) {
    (void)state;
    static const uint64_t edges[] = {0, 1, UINT32_MAX, UINT64_C(1) << 32, UINT64_C(1) << 63, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(edges) * COUNT_OF(edges); i++)
        check_product(edges[i / COUNT_OF(edges)], edges[i % COUNT_OF(edges)]);
    uint64_t seed = 2;
    for (unsigned i = 0; i < 4096; i++) {
        uint64_t a = next_value(&seed) >> i % 64;
        check_product(a, next_value(&seed) >> i / 64);
    }
}

static void loads_and_stores_little_endian_at_any_address(void **state) {
    (void)state;
    static const uint8_t bytes[] = {0, 1, 2, 3, 4, 5, 6, 7, 0x88};
    uint8_t stored[sizeof bytes] = {0};
    assert_int_equal(load16(bytes + 1), 0x0201);
    assert_int_equal(load32(bytes + 1), 0x04030201);
    assert_true(load64(bytes + 1) == UINT64_C(0x8807060504030201));
    store32(stored + 1, 0x04030201);
    assert_memory_equal(stored, bytes, 5);
    store64(stored + 1, UINT64_C(0x8807060504030201));
    assert_memory_equal(stored, bytes, sizeof bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_lowest_and_highest_bit),
        cmocka_unit_test(multiplies_to_128_bits),
        cmocka_unit_test(loads_and_stores_little_endian_at_any_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
