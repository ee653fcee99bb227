/* The hash tables against plain arrays. */
#include "support/support.h"

#include "base/table.h"

enum { KEYS = 5000, LONGEST_STRING = 40 };

static void a_key_map_agrees_with_an_array(void **state) {
    (void)state;
    job work;
    ushi_job_begin(&work, NULL, NULL);
    uint64_t seed = 1;
    for (unsigned shift = 0; shift <= 48; shift += 16) {
        key_map map = {0};
        uint32_t *expected = ARENA_ARRAY(&work.scratch, uint32_t, KEYS);
        memset(expected, 0xff, KEYS * sizeof *expected);
        for (uint32_t step = 0; step < 4 * KEYS; step++) {
            size_t key = random_below(&seed, KEYS);
            assert_int_equal(ushi_key_map_get(&map, (uint64_t)key << shift), expected[key]);
            assert_true(ushi_key_map_set(&map, &work.scratch, (uint64_t)key << shift, step));
            expected[key] = step;
        }
    }
    assert_int_equal(ushi_job_end(&work), USH_OK);
}

static uint32_t find_by_scanning(const string_set *set, const char *data, size_t length) {
    for (uint32_t i = 0; i < set->entries.count; i++)
        if (set->entries.items[i].length == length && memcmp(set->entries.items[i].data, data, length) == 0)
            return i;
    return USH_NONE;
}

/* Slices of one text of two letters, one of them NUL, so that many repeat or differ in one place. */
static void a_string_set_numbers_strings_as_they_arrive(void **state) {
    (void)state;
    char letters[KEYS + LONGEST_STRING];
    uint64_t seed = 2;
    for (size_t i = 0; i < sizeof letters; i++)
        letters[i] = random_below(&seed, 8) ? 'a' : '\0';

    job work;
    ushi_job_begin(&work, NULL, NULL);
    string_set set = {0};
    for (size_t start = 0; start < KEYS; start++) {
        size_t length = random_below(&seed, LONGEST_STRING);
        uint32_t expected = find_by_scanning(&set, letters + start, length), next = set.entries.count;
        assert_int_equal(ushi_string_set_find(&set, letters + start, length), expected);
        assert_int_equal(ushi_string_set_add(&set, &work.scratch, letters + start, length),
                         expected == USH_NONE ? next : expected);
    }
    assert_int_equal(ushi_job_end(&work), USH_OK);
}

static void every_byte_reaches_the_hash(void **state) {
    (void)state;
    uint8_t bytes[LONGEST_STRING] = {0};
    for (size_t length = 1; length <= sizeof bytes; length++) {
        uint64_t of_zeros = hash_bytes(7, bytes, length);
        assert_int_not_equal(of_zeros, hash_bytes(7, bytes, length - 1));
        for (size_t at = 0; at < length; at++) {
            bytes[at] = 1;
            assert_int_not_equal(of_zeros, hash_bytes(7, bytes, length));
            bytes[at] = 0;
        }
    }
}

/* Callers test for failure once a record, so a table must still answer after one. */
static ush_status fill_without_looking(ush_context *context, void *user) {
    (void)user;
    job work;
    ushi_job_begin(&work, context, NULL);
    key_map map = {0};
    for (uint32_t key = 0; key < 50000; key++) {
        bool stored = ushi_key_map_set(&map, &work.scratch, key, key);
        uint32_t found = ushi_key_map_get(&map, key);
        assert_true(found == key || (!stored && found == USH_NONE));
    }
    return ushi_job_end(&work);
}

static void a_table_survives_each_failed_allocation(void **state) {
    (void)state;
    sweep_allocation_failures(fill_without_looking, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_map_agrees_with_an_array),
        cmocka_unit_test(a_string_set_numbers_strings_as_they_arrive),
        cmocka_unit_test(every_byte_reaches_the_hash),
        cmocka_unit_test(a_table_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
