#include "damage.h"

#include "base/bytes.h"

#include <stdio.h>

static void count_warning(void *user, const ush_error *warning) {
    assert_non_null(strstr(warning->message, "both encodings"));
    ++*(int *)user;
}

/* Compares from `start`, and gives the number of warnings. */
static int expect_decoding(fixture file, size_t start, const void *expected, size_t size) {
    int warnings = 0;
    ush_context *context;
    ush_shader *shader;
    ush_error error;
    ush_context_options options = {.size = sizeof options, .warn = count_warning, .warn_user = &warnings};
    assert_int_equal(ush_context_create(&options, &context), USH_OK);
    assert_ok(ush_open(context, file.data, file.size, &shader, &error), &error);
    assert_int_equal(ush_shader_wrapper(shader, 0)->kind, USH_WRAPPER_SMOLV);
    assert_int_equal(ush_shader_wrapper(shader, 0)->version, file.data[7]);
    assert_int_equal(ush_shader_size(shader), start + size);
    assert_memory_equal((const uint8_t *)ush_shader_data(shader) + start, expected, size);
    ush_close(shader);
    ush_context_free(context);
    return warnings;
}

static void each_encoding_gives_the_module_and_withstands_damage(void **state) {
    (void)state;
    static const char *const shaders[] = {"link_textured_ps", "gs_line_topologies", "cs_atomics"};
    static const char *const encodings[] = {"v1", "v0", "unity2017"};
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        char name[64];
        snprintf(name, sizeof name, "spirv/%s.spv", shaders[i]);
        fixture module = load_fixture(name);
        for (size_t j = 0; j < COUNT_OF(encodings); j++) {
            snprintf(name, sizeof name, "smolv/%s.%s.smolv", shaders[i], encodings[j]);
            fixture file = load_fixture(name);
            assert_int_equal(expect_decoding(file, 0, module.data, module.size), 0);
            withstand_damage(file, 0);
            free_fixture(&file);
        }
        free_fixture(&module);
    }
}

/* The result lasts until the next call. */
static fixture wrap(uint32_t version, uint32_t decoded_size, const char *body, size_t size) {
    static uint8_t bytes[128];
    const uint32_t header[] = {0x534d4f4c, version << 24 | 0x10000, 0, 10, 0, decoded_size};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        store32(bytes + 4 * i, header[i]);
    memcpy(bytes + sizeof header, body, size);
    return (fixture){bytes, sizeof header + size};
}

#define WRAP(version, decoded_size, body) wrap(version, decoded_size, body, sizeof(body) - 1)

static int expect_words(fixture file, const uint32_t *words, size_t count) {
    uint8_t bytes[128];
    for (size_t i = 0; i < count; i++)
        store32(bytes + 4 * i, words[i]);
    return expect_decoding(file, 20, bytes, 4 * count);
}

static void ids_decide_when_both_encodings_have_the_right_size(void **state) {
    (void)state;
    /* Location 0 on %4, which is a variable. Misread, it is on %2, which is a type, or on %8. */
    static const uint32_t words[] = {0x40047, 4, 30, 0, 0x20013, 2, 0x4003b, 2, 4, 1};
    assert_int_equal(expect_words(WRAP(0, 60, "\x10\x08\x1e\0\x93\x02\x04\x39\x02\x04\x01"), words, 10), 0);
    assert_int_equal(expect_words(WRAP(0, 60, "\x10\x04\x1e\0\x93\x02\x04\x39\x02\x04\x01"), words, 10), 0);
}

static void a_call_ahead_is_enough_to_decide(void **state) {
    (void)state;
    /* The 2016 encoding stores the distance of -1 to the function %4 in all 32 bits. */
    static const uint32_t words[] = {0x20013, 2, 0x40039, 2, 3, 4, 0x50036, 2, 4, 0, 5};
    fixture file = WRAP(0, 64, "\x93\x02\x04\xb9\x06\x02\x02\xff\xff\xff\xff\x0f\xc6\x06\x02\x02\0\x05");
    assert_int_equal(expect_words(file, words, 11), 0);
}

static void a_tie_is_a_warning(void **state) {
    (void)state;
    static const uint32_t words[] = {0x30047, 2, 0};
    assert_int_equal(expect_words(WRAP(0, 32, "\0\x04\0"), words, 3), 1);
}

static void the_densest_data_is_not_taken_for_a_false_size(void **state) {
    (void)state;
    char body[103] = "\x37\x02\x32";
    fixture file = wrap(1, 20 + 50 * 16, body, sizeof body);
    assert_int_equal(expect_decoding(file, 20 + 49 * 16, "\x48\0\4\0\1\0\0\0\0\0\0\0\0\0\0", 16), 0);
}

static void faults_are_named_and_placed(void **state) {
    (void)state;
    assert_refused(WRAP(2, 20, ""), USH_ERROR_UNSUPPORTED, 7, "version 2");
    assert_refused(WRAP(1, 0xfffffffc, "\0\4\0"), USH_ERROR_MALFORMED, 20, "more than the data");
    assert_refused(WRAP(1, 16, ""), USH_ERROR_MALFORMED, 20, "no SPIR-V module");
    assert_refused(WRAP(1, 33, "\0\4\0"), USH_ERROR_MALFORMED, 20, "no SPIR-V module");
    assert_refused(WRAP(1, 36, "\0\4\0"), USH_ERROR_MALFORMED, 27, "ends before");
    assert_refused(WRAP(0, 32, "\0\4\0\0"), USH_ERROR_MALFORMED, 27, "goes past");
    assert_refused(WRAP(1, 32, "\0\4"), USH_ERROR_MALFORMED, 24, "cut short");
    assert_refused(WRAP(1, 32, "\0\xff\xff\xff\xff\x7f\0"), USH_ERROR_MALFORMED, 24, "32 bits");
    assert_refused(WRAP(1, 24, "\x09\1\1"), USH_ERROR_MALFORMED, 24, "too short");
    assert_refused(WRAP(1, 24, "\x37\2\0"), USH_ERROR_MALFORMED, 24, "no members");
    assert_refused(WRAP(1, 24, "\xf0\x81\xc0\xff\x0f"), USH_ERROR_MALFORMED, 24, "65,535");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_encoding_gives_the_module_and_withstands_damage),
        cmocka_unit_test(ids_decide_when_both_encodings_have_the_right_size),
        cmocka_unit_test(a_call_ahead_is_enough_to_decide),
        cmocka_unit_test(a_tie_is_a_warning),
        cmocka_unit_test(the_densest_data_is_not_taken_for_a_false_size),
        cmocka_unit_test(faults_are_named_and_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
