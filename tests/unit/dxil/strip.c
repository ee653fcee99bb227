/* Stripping what is inside a DXIL program. */
#include "editing.h"

static void a_program_with_nothing_to_strip_keeps_its_bytes(void **state) {
    (void)state;
    static const char *const names[] = {"link_textured_ps.opt", "debug_unicode_source.embed",
                                        "lib_ray_stages.opt"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const ush_shader *original = fixture_shader(names[i]);
        const ush_shader *result = stripped(original, USH_STRIP_DEBUG | USH_STRIP_REFLECTION);
        assert_lacks(part_names(result), "STAT");
        assert_lacks(part_names(result), "ILDB");
        assert_true(same_part(original, result, "DXIL"));
        assert_true(same_part(original, result, "HASH"));
    }
}

static void debug_info_inside_the_code_goes(void **state) {
    (void)state;
    /* Swapping two parts' names puts the debug program where the code was. */
    const ush_shader *original = fixture_shader("ps_buffer_layouts.debug");
    char *bytes = (char *)ush_shader_data(original);
    size_t code = (size_t)part_of(original, "DXIL").offset, debug = (size_t)part_of(original, "ILDB").offset;
    memcpy(bytes + code - 8, "ILDB", 4);
    memcpy(bytes + debug - 8, "DXIL", 4);
    memset(bytes + 4, 0, 16); /* An edit takes an unsigned container, but not a wrong digest. */
    const char *listing = listing_of(stripped(original, USH_STRIP_DEBUG));
    assert_lacks(listing, "dbg");
    assert_lacks(listing, "dx.source");
    assert_contains(listing, "dx.typeAnnotations");
}

static void names_and_layouts_inside_the_code_go(void **state) {
    (void)state;
    const ush_shader *full =
        stripped(assembled(listing_of(fixture_shader("ps_buffer_layouts.debug")), NULL), 0);
    const ush_shader *bare = stripped(full, USH_STRIP_REFLECTION);
    const ush_reflection *before = reflection_of(program_alone(full, "DXIL")), *after = reflection_of(bare);
    assert_non_null(before->resources[0]->name);
    assert_non_null(before->resources[0]->block->type);
    assert_int_equal(after->resource_count, before->resource_count);
    for (uint32_t i = 0; i < after->resource_count; i++)
        assert_null(after->resources[i]->name);
    assert_lacks(listing_of(bare), "dx.typeAnnotations");
    assert_true(same_bytes(stripped(bare, USH_STRIP_REFLECTION), bare));
}

static const ush_shader *without_part(const ush_shader *shader, const char *name) {
    ush_buffer bytes = {0};
    ush_error error;
    assert_ok(ush_remove_part(NULL, shader, name, ush_buffer_writer(&bytes), &error), &error);
    shader = shader_from(bytes.data, bytes.size);
    ush_buffer_free(&bytes);
    return shader;
}

static void names_that_only_the_debug_program_has_can_stay(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader("ps_buffer_layouts.debug");
    assert_lacks(part_names(original), "STAT");
    const ush_shader *named = stripped(original, USH_STRIP_KEEP_NAMES);
    assert_lacks(part_names(named), "ILDB");
    assert_true(same_part(original, named, "DXIL"));
    assert_lacks(listing_of(program_alone(named, "STAT")), ".hlsl");
    const ush_reflection *before = reflection_of(original), *after = reflection_of(named);
    for (uint32_t i = 0; i < before->resource_count; i++)
        assert_string_equal(after->resources[i]->name, before->resources[i]->name);
    assert_string_equal(after->resources[0]->block->type->members[0]->name,
                        before->resources[0]->block->type->members[0]->name);
    assert_null(reflection_of(stripped(original, USH_STRIP_DEBUG))->resources[0]->name);
}

static void debug_info_inside_the_reflection_goes(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader("ps_buffer_layouts.debug");
    ush_part debug = part_of(original, "ILDB");
    ush_buffer bytes = {0};
    ush_error error;
    assert_ok(ush_set_part(NULL, original, "STAT", debug.data, debug.size, ush_buffer_writer(&bytes), &error),
              &error);
    const ush_shader *shader = shader_from(bytes.data, bytes.size);
    ush_buffer_free(&bytes);
    assert_contains(listing_of(program_alone(shader, "STAT")), ".hlsl");
    assert_lacks(listing_of(program_alone(stripped(shader, 0), "STAT")), ".hlsl");
}

static void the_only_program_is_not_stripped_away(void **state) {
    (void)state;
    const ush_shader *shader = without_part(fixture_shader("ps_buffer_layouts.debug"), "DXIL");
    ush_buffer bytes = {0};
    ush_error error;
    assert_error(ush_strip(NULL, shader, NULL, ush_buffer_writer(&bytes), &error), &error, USH_ERROR_LOSSY,
                 "only program");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(a_program_with_nothing_to_strip_keeps_its_bytes),
        EDITING_TEST(debug_info_inside_the_code_goes),
        EDITING_TEST(names_and_layouts_inside_the_code_go),
        EDITING_TEST(names_that_only_the_debug_program_has_can_stay),
        EDITING_TEST(debug_info_inside_the_reflection_goes),
        EDITING_TEST(the_only_program_is_not_stripped_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
