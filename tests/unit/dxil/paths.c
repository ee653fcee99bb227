/* The fast paths give what the general reader and parser do, on valid and on damaged programs. */
#include "support/support.h"

#include "support/fast_paths.h"

#include <stdio.h>
#include <string.h>
#include <unshade/container.h>

enum { MUTANTS = 200 };

static const char *const names[] = {"cs_atomics.opt", "cs_float_constants.opt", "lib_ray_stages.opt",
                                    "link_textured_ps.opt", "rare_constructs.opt"};

/* Returns whether the input is valid. */
static bool assert_paths_agree(const void *data, size_t size) {
    path_comparison result = compare_fast_paths(data, size);
    if (result.differing_verb)
        fail_msg("%s differs: \"%s\" with the fast paths, \"%s\" without", result.differing_verb,
                 result.fast.message, result.general.message);
    return !result.general.status;
}

/* Flips one bit at a time of the `size` bytes at `start`. Both outcomes must occur, or little was tested. */
static void compare_mutants(fixture file, size_t start, size_t size, unsigned bits_per_byte, uint64_t seed) {
    unsigned valid = 0;
    assert_true(assert_paths_agree(file.data, file.size));
    for (int round = 0; round < MUTANTS; round++) {
        uint8_t *byte = &file.data[start + random_below(&seed, size)];
        uint8_t bit = (uint8_t)(1 << random_below(&seed, bits_per_byte));
        *byte ^= bit;
        valid += assert_paths_agree(file.data, file.size);
        *byte ^= bit;
    }
    assert_in_range(valid, 1, MUTANTS - 1);
}

static fixture load_program(size_t index) {
    char name[64];
    (void)snprintf(name, sizeof name, "dxil/%s.dxil", names[index]);
    return load_fixture(name);
}

static void bitcode_reads_the_same(void **state) {
    (void)state;
    enum { HEADERS_SIZE = 32 }; /* The part's and the program's. */
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        fixture file = load_program(i);
        ush_container container;
        ush_part code;
        assert_int_equal(ush_container_open(file.data, file.size, &container, NULL), USH_OK);
        assert_true(ush_container_find(&container, "ILDB", &code) ||
                    ush_container_find(&container, "DXIL", &code));
        compare_mutants(file, code.offset + HEADERS_SIZE, code.size - HEADERS_SIZE, 8, i);
        free_fixture(&file);
    }
}

static void text_assembles_the_same(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        fixture file = load_program(i);
        ush_shader *shader;
        ush_buffer listing = {0};
        ush_error error;
        assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
        assert_ok(ush_list(NULL, shader, NULL, ush_buffer_writer(&listing), &error), &error);
        size_t code = (size_t)(strstr(listing.data, "\ndefine ") - listing.data);
        compare_mutants((fixture){(uint8_t *)listing.data, listing.size}, code, listing.size - code, 7, i);
        ush_buffer_free(&listing);
        ush_close(shader);
        free_fixture(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(bitcode_reads_the_same),
                                       cmocka_unit_test(text_assembles_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
