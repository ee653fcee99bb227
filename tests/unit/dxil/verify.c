/* What verifies also reflects, and still lists once it is stripped. */
#include "editing.h"

#define PIXEL "link_textured_ps.opt"

/* The fixture with the code of an edited listing, and its other parts as they were. */
static void assert_edit_is_refused(const char *old, const char *replacement, const char *words) {
    const ush_shader *original = fixture_shader(PIXEL);
    const char *text = replaced(listing_of(original), old, replacement);
    ush_buffer edited = {0}, mixed = {0};
    ush_error error;
    assert_ok(ush_assemble(NULL, text, strlen(text), NULL, ush_buffer_writer(&edited), &error), &error);
    ush_part code = part_of(shader_from(edited.data, edited.size), "DXIL");
    assert_ok(ush_set_part(forcing_context(), original, "DXIL", code.data, code.size,
                           ush_buffer_writer(&mixed), &error),
              &error);
    const ush_shader *result = shader_from(mixed.data, mixed.size);
    assert_contains(listing_of(result), "Buffer Definitions");
    assert_error(ush_verify(NULL, result, &error), &error, USH_ERROR_MALFORMED, words);
    ush_buffer_free(&edited);
    ush_buffer_free(&mixed);
}

static void metadata_that_the_reflection_program_hides_is_checked(void **state) {
    (void)state;
    assert_edit_is_refused("%hostlayout.Frame* undef", "i32* undef", "does not have a struct's type");
}

static void a_row_needs_a_component_type(void **state) {
    (void)state;
    assert_edit_is_refused("!\"TEXCOORD\", i8 9", "!\"TEXCOORD\", i8 99",
                           "TEXCOORD has no known component type");
}

/* Bitcode may start a name at any bit. */
static void misspell(uint8_t *bytes, size_t size, const char *name) {
    for (size_t bit = 0, length = strlen(name); bit / 8 + length < size; bit++) {
        uint8_t *at = bytes + bit / 8;
        size_t same = 0;
        while (same < length && (uint8_t)((at[same] | at[same + 1] << 8) >> bit % 8) == (uint8_t)name[same])
            same++;
        if (same == length)
            *at ^= (uint8_t)(1 << bit % 8);
    }
}

static void code_that_names_no_version_is_held_to_the_other_programs(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader(PIXEL);
    ush_part code = part_of(original, "DXIL");
    fixture damaged = copy_fixture(code.data, code.size);
    ush_buffer mixed = {0};
    ush_error error;
    misspell(damaged.data, damaged.size, "dx.version");
    misspell(damaged.data, damaged.size, "dx.entryPoints");
    assert_ok(ush_set_part(forcing_context(), original, "DXIL", damaged.data, damaged.size,
                           ush_buffer_writer(&mixed), &error),
              &error);
    const ush_shader *result = shader_from(mixed.data, mixed.size);
    assert_contains(listing_of(result), "!ex.version");
    assert_error(ush_verify(NULL, result, &error), &error, USH_ERROR_MALFORMED, "0 entry points");
    ush_buffer_free(&mixed);
    free_fixture(&damaged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(metadata_that_the_reflection_program_hides_is_checked),
        EDITING_TEST(a_row_needs_a_component_type),
        EDITING_TEST(code_that_names_no_version_is_held_to_the_other_programs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
