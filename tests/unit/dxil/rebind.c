/* Moving registers in DXIL. */
#include "editing.h"

static ush_move shift_all(int64_t spaces, int64_t registers) {
    return (ush_move){.new_set = {USH_ADJUST_SHIFT, spaces}, .new_binding = {USH_ADJUST_SHIFT, registers}};
}

static void assert_shifted(const ush_shader *original, const ush_shader *result) {
    const ush_reflection *before = reflection_of(original), *after = reflection_of(result);
    assert_true(before->resource_count > 0);
    assert_int_equal(after->resource_count, before->resource_count);
    for (uint32_t i = 0; i < before->resource_count; i++) {
        if (before->resources[i]->binding == USH_NONE || before->resources[i]->set == USH_NONE)
            continue;
        assert_int_equal(after->resources[i]->set, before->resources[i]->set + 2);
        assert_int_equal(after->resources[i]->binding, before->resources[i]->binding + 5);
        assert_int_equal(after->resources[i]->use_count, before->resources[i]->use_count);
    }
}

static void every_program_and_table_moves(void **state) {
    static const char *const names[] = {"link_textured_ps.opt", "link_textured_ps.stripped",
                                        "ps_buffer_layouts.debug", "ps_buffer_layouts.old",
                                        "lib_ray_stages.opt"};
    static const char *const programs[] = {"DXIL", "STAT", "ILDB"};
    for (size_t i = 0; i < COUNT_OF(names); i++, forget_all(state)) {
        const ush_shader *original = fixture_shader(names[i]), *result = rebound(original, shift_all(2, 5));
        const char *parts = part_names(original);
        assert_string_equal(part_names(result), parts);
        for (size_t which = 0; which < COUNT_OF(programs); which++)
            if (strstr(parts, programs[which]))
                assert_shifted(program_alone(original, programs[which]),
                               program_alone(result, programs[which]));
        const ush_shader *derived = program_alone(result, "DXIL");
        assert_true(same_part(result, derived, strstr(parts, "RDAT") ? "RDAT" : "PSV0"));
        assert_true(!strstr(parts, "HASH") || !same_part(result, original, "HASH"));
        assert_string_equal(strstr(listing_of(rebound(result, shift_all(-2, -5))), "; Buffer Definitions"),
                            strstr(listing_of(original), "; Buffer Definitions"));
    }
}

static void calls_name_the_new_register(void **state) {
    (void)state;
    ush_move move = {
        .register_class = 't', .new_set = {USH_ADJUST_SET, 3}, .new_binding = {USH_ADJUST_SET, 9}};
    const char *old_model = listing_of(rebound(fixture_shader("link_textured_ps.opt"), move));
    assert_contains(old_model, "(i32 57, i8 0, i32 0, i32 9, i1 false)");
    assert_contains(old_model, "(i32 57, i8 3, i32 0, i32 2, i1 false)");
    assert_contains(listing_of(rebound(fixture_shader("link_textured_ps.stripped"), move)),
                    "{ i32 9, i32 9, i32 3, i8 0 }, i32 9, i1 false)");
}

static const char *moved_index(const char *computation) {
    const char *text = listing_of(fixture_shader("link_textured_ps.opt"));
    text = replaced(replaced(text, "@main() {\n", computation), "i8 0, i32 0, i32 1,",
                    "i8 0, i32 0, i32 %index,");
    return listing_of(rebound(assembled(text, NULL), shift_all(0, 5)));
}

static void a_computed_index_moves_and_its_other_users_do_not(void **state) {
    (void)state;
    assert_contains(moved_index("@main() {\n%n = mul i32 2, 3\n%index = add i32 %n, 1\n"),
                    "%index = add i32 %n, 6\n  %1 = call");
    const char *shared =
        moved_index("@main() {\n%n = mul i32 2, 3\n%index = add i32 %n, 1\n%m = mul i32 %index, 2\n");
    assert_contains(shared, "%index = add i32 %n, 1\n");
    assert_contains(shared, "%1 = add i32 %index, 5\n");
    assert_contains(shared, "(i32 57, i8 0, i32 0, i32 %1, i1 false)");
}

static void a_library_binds_what_had_no_register(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader("lib_handle_flow.od");
    const char *name = reflection_of(original)->resources[0]->name;
    const ush_shader *marked = rebound(
        original,
        (ush_move){.name = name, .new_set = {USH_ADJUST_SET, 77}, .new_binding = {USH_ADJUST_SET, 88}});
    const ush_shader *unbound =
        assembled(replaced(listing_of(marked), "i32 77, i32 88", "i32 -1, i32 -1"), original);
    assert_int_equal(reflection_of(unbound)->resources[0]->binding, USH_NONE);
    const ush_shader *bound = rebound(
        unbound,
        (ush_move){.name = name, .new_set = {USH_ADJUST_SET, 77}, .new_binding = {USH_ADJUST_SET, 88}});
    assert_int_equal(reflection_of(bound)->resources[0]->binding, 88);
    assert_true(same_part(bound, marked, "RDAT"));
}

static void no_move_gives_the_same_file(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader("ps_buffer_layouts.debug");
    assert_true(same_bytes(rebound(original, shift_all(0, 0)), original));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(every_program_and_table_moves),
        EDITING_TEST(calls_name_the_new_register),
        EDITING_TEST(a_computed_index_moves_and_its_other_users_do_not),
        EDITING_TEST(a_library_binds_what_had_no_register),
        EDITING_TEST(no_move_gives_the_same_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
