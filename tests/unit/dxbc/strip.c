/* Stripping Shader Model 4 and 5. */
#include "level9_parts.h"
#include "writing.h"

static void stripping_removes_whole_parts(void **state) {
    (void)state;
    static const char *const names[] = {"SDBG", "SPDB", "PRIV"};
    const ush_shader *shader = assembled("CBV(b0)", described_shader(0x50));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        shader = with_part(shader, names[i], &(draft){.size = 4});
    assert_string_equal(part_names(stripped(shader, 0)), "SHEX RDEF ISGN OSGN STAT RTS0 PRIV");
    assert_true(same_bytes(stripped(shader, USH_STRIP_KEEP_NAMES), stripped(shader, 0)));
    assert_string_equal(part_names(stripped(shader, USH_STRIP_REFLECTION)),
                        "SHEX ISGN OSGN RTS0 SDBG SPDB PRIV");
    assert_string_equal(part_names(stripped(shader, USH_STRIP_ROOT_SIGNATURE | USH_STRIP_PRIVATE)),
                        "SHEX RDEF ISGN OSGN STAT SDBG SPDB");
}

static void private_data_that_is_a_pdb_is_debug_data(void **state) {
    (void)state;
    draft pdb = {"Microsoft C/C++ MSF 7.00\r\n\032DS", 64};
    const ush_shader *shader = with_part(blank_shader(0x50), "PRIV", &pdb);
    assert_string_equal(part_names(stripped(shader, USH_STRIP_DEBUG)), "SHEX");
    assert_string_equal(part_names(stripped(shader, USH_STRIP_REFLECTION)), "SHEX PRIV");
}

static void assert_part(const ush_shader *shader, const char *name, const draft *wanted) {
    ush_part part = part_of(shader, name);
    assert_int_equal(part.size, wanted->size);
    assert_memory_equal(part.data, wanted->bytes, wanted->size);
}

enum { DBUG = 0x47554244, RET = 0x0100003e };

/* One table lies before the program and one after it. A constant holds what looks like the comment. */
static void a_level_9_program_loses_its_debug_comment(void **state) {
    (void)state;
    static const char *const names[] = {"Aon9", "XNAS", "XNAP"};
    draft before = {0}, after = {0};
    ADD(&before, 96, 0xffff0200, 52, 40, 0, 0, 0, PAIR(1, 36), PAIR(1, 92), 0x010203, 0xffff0200);
    ADD(&before, PAIR(0xfffe, 2), DBUG, 'p', PAIR(0xfffe, 1), 'k');
    ADD(&after, 84, 0xffff0200, 40, 40, 0, 0, 0, PAIR(1, 36), PAIR(1, 80), 0x010203, 0xffff0200);
    ADD(&after, PAIR(0xfffe, 1), 'k');
    ADD(&before, 0x05000051, 0xa00f0000, PAIR(0xfffe, 1), DBUG, 0, 0, END, PAIR(0, 9));
    ADD(&after, 0x05000051, 0xa00f0000, PAIR(0xfffe, 1), DBUG, 0, 0, END, PAIR(0, 9));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const ush_shader *shader = with_part(blank_shader(0x40), names[i], &before);
        assert_part(stripped(shader, USH_STRIP_DEBUG), names[i], &after);
        assert_part(stripped(shader, USH_STRIP_REFLECTION), names[i], &before);
    }
}

static void a_program_loses_its_comments_and_debug_blocks(void **state) {
    (void)state;
    draft before = {0}, after = {0};
    ADD(&before, 0x50, 12, 0x35, 3, 'c', 0x1035, 3, 'o', 0x835, 3, 'd', RET);
    ADD(&after, 0x50, 6, 0x1035, 3, 'o', RET);
    assert_part(stripped(with_part(blank_shader(0x50), "SHEX", &before), 0), "SHEX", &after);
}

static void add_shader(draft *part, const ush_shader *shader) {
    memcpy(part->bytes + part->size, ush_shader_data(shader), ush_shader_size(shader));
    part->size += (uint32_t)ush_shader_size(shader);
}

static ush_status try_strip(const ush_shader *shader, ush_error *error) {
    ush_buffer output = {0};
    ush_status status = ush_strip(NULL, shader, NULL, ush_buffer_writer(&output), error);
    ush_buffer_free(&output);
    return status;
}

static void the_shaders_in_a_library_or_an_effect_are_stripped(void **state) {
    (void)state;
    const ush_shader *bare = with_part(blank_shader(0x50), "PRIV", &(draft){.size = 4});
    const ush_shader *full = with_part(bare, "SPDB", &(draft){.size = 4});
    draft function = {0}, bare_function = {0}, effect = {0}, bare_effect = {0};
    add_shader(&function, full);
    add_shader(&bare_function, bare);
    assert_part(stripped(with_part(bare, "LIBF", &function), 0), "LIBF", &bare_function);
    for (int i = 0; i < 2; i++) {
        ADD(&effect, 7, (uint32_t)ush_shader_size(full));
        add_shader(&effect, full);
        ADD(&bare_effect, 7, (uint32_t)ush_shader_size(bare));
        add_shader(&bare_effect, bare);
        bare_effect.size = effect.size;
    }
    assert_part(stripped(with_part(bare, "FX10", &effect), 0), "FX10", &bare_effect);

    ush_error error;
    function.bytes[4] ^= 1;
    assert_error(try_strip(with_part(bare, "LIBF", &function), &error), &error, USH_ERROR_DIGEST,
                 "wrong digest");
}

static void a_program_that_cannot_be_searched_is_refused(void **state) {
    (void)state;
    draft cut = {0};
    ush_error error;
    ADD(&cut, 48, 0xffff0200, 12, 36, 0, 0, 0, 0, 0, 0xffff0200, PAIR(0xfffe, 9), DBUG);
    fixture file = draft_container((named_draft[]){{"Aon9", &cut}, {0}});
    assert_error(try_strip(shader_from(file.data, file.size), &error), &error, USH_ERROR_INCONSISTENT,
                 "debug data may be left");
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(stripping_removes_whole_parts),
        EDITING_TEST(private_data_that_is_a_pdb_is_debug_data),
        EDITING_TEST(a_level_9_program_loses_its_debug_comment),
        EDITING_TEST(a_program_loses_its_comments_and_debug_blocks),
        EDITING_TEST(the_shaders_in_a_library_or_an_effect_are_stripped),
        EDITING_TEST(a_program_that_cannot_be_searched_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
