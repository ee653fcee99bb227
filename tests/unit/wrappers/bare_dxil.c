#include "unit/dxil/editing.h"

#include <unshade/wrappers.h>

enum { PROGRAM_HEADER_SIZE = 24, LLVM_HEADER_SIZE = 20 };

typedef enum form { PROGRAM, BITCODE, BITCODE_WITH_HEADER, FORM_COUNT } form;

static fixture bare(const char *name, form wanted) {
    ush_part part = part_of(fixture_shader(name), "DXIL");
    size_t skipped = wanted == PROGRAM ? 0 : PROGRAM_HEADER_SIZE - (wanted == BITCODE ? 0 : LLVM_HEADER_SIZE);
    fixture file = copy_fixture((const uint8_t *)part.data + skipped, part.size - skipped);
    if (wanted == BITCODE_WITH_HEADER) {
        const uint32_t header[] = {0x0b17c0de, 0, LLVM_HEADER_SIZE, (uint32_t)file.size - LLVM_HEADER_SIZE,
                                   0};
        for (size_t i = 0; i < sizeof header; i++)
            file.data[i] = (uint8_t)(header[i / 4] >> i % 4 * 8);
    }
    return file;
}

static const ush_shader *bare_shader(const char *name, form wanted) {
    fixture file = bare(name, wanted);
    const ush_shader *shader = shader_from(file.data, file.size);
    free_fixture(&file);
    return shader;
}

static void each_form_lists_as_dxc_lists_it(void **state) {
    (void)state;
    for (form each = PROGRAM; each < FORM_COUNT; each++) {
        const ush_shader *shader = bare_shader("link_textured_ps.opt", each);
        assert_int_equal(ush_shader_wrapper(shader, 0)->kind,
                         each == PROGRAM ? USH_WRAPPER_DXIL_PROGRAM : USH_WRAPPER_BITCODE);
        assert_string_equal(part_names(shader), "DXIL");
        assert_true(same_part(shader, fixture_shader("link_textured_ps.opt"), "DXIL"));
        ush_buffer listing = {0};
        ush_error error;
        assert_ok(ush_list(NULL, shader, NULL, ush_buffer_writer(&listing), &error), &error);
        assert_listing(&listing, "dxil/link_textured_ps.opt.program.txt");
        ush_buffer_free(&listing);
        assert_ok(ush_verify(NULL, shader, &error), &error);
    }
}

static void features_come_from_the_module(void **state) {
    (void)state;
    uint64_t expected = reflection_of(fixture_shader("vs_view_instancing.opt"))->feature_flags;
    assert_int_not_equal(expected, 0);
    assert_int_equal(reflection_of(bare_shader("vs_view_instancing.opt", BITCODE))->feature_flags, expected);
}

static void expect_refusal(fixture file, ush_status status, const char *words) {
    ush_error error;
    ush_shader *shader;
    assert_error(ush_open(NULL, file.data, file.size, &shader, &error), &error, status, words);
    free_fixture(&file);
}

static void other_bitcode_is_named(void **state) {
    (void)state;
    /* A module block that holds only its version, and the opening of an identification block. */
    static const char empty[] = "BC\xc0\xde\x21\x0c\0\0\1\0\0\0\x0b\x82\0\0";
    static const char later[] = "BC\xc0\xde\x35\x14\0\0\5\0\0\0";
    expect_refusal(copy_fixture(empty, sizeof empty - 1), USH_ERROR_FORMAT,
                   "not DXIL: it has no !dx.version");
    expect_refusal(copy_fixture(later, sizeof later - 1), USH_ERROR_FORMAT, "later than 3.7");
}

static void sizes_past_the_end_are_named(void **state) {
    (void)state;
    fixture program = bare("link_textured_ps.opt", PROGRAM);
    fixture headed = bare("link_textured_ps.opt", BITCODE_WITH_HEADER);
    program.data[6] = headed.data[14] = 1;
    expect_refusal(program, USH_ERROR_MALFORMED, "cut short");
    expect_refusal(headed, USH_ERROR_MALFORMED, "points outside");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(each_form_lists_as_dxc_lists_it),
        EDITING_TEST(features_come_from_the_module),
        EDITING_TEST(other_bitcode_is_named),
        EDITING_TEST(sizes_past_the_end_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
