/* Stripping and rebinding Direct3D 9. */
#include "shaders.h"

#include <string.h>

static program stripped(const program *original, uint32_t flags) {
    program made;
    assert_ok(ush_strip(NULL, opened(original), &(ush_strip_options){sizeof(ush_strip_options), flags},
                        program_writer(&made), &last_error),
              &last_error);
    return made;
}

static void each_flag_removes_its_own_comment(void **state) {
    (void)state;
    program skin = drafted("skin_vs"), lit = drafted("lit_ps"), made = stripped(&skin, 0);
    assert_has(listed(&made, 0), "worldToClip");
    assert_null(strstr(listed(&made, 0), "#line"));
    made = stripped(&skin, USH_STRIP_REFLECTION);
    assert_null(strstr(listed(&made, 0), "worldToClip"));
    assert_has(listed(&made, 0), "#line 10 \"skin.hlsl\"\n    mul r0.x");
    made = stripped(&skin, USH_STRIP_PRIVATE);
    assert_same_program(made, skin);
    made = stripped(&lit, USH_STRIP_DEBUG | USH_STRIP_REFLECTION | USH_STRIP_PRIVATE);
    assert_has(listed(&made, 0), "preshader");
    program remarked = assembled("ps_2_0\nraw 0x0001fffe, 0x54584554\nnop", NULL),
            bare = assembled("ps_2_0\nnop", NULL);
    made = stripped(&remarked, USH_STRIP_PRIVATE);
    assert_same_program(made, bare);
}

static ush_status try_move(const program *original, ush_move move, program *made) {
    return ush_rebind(NULL, opened(original),
                      &(ush_rebind_options){sizeof(ush_rebind_options), &move, 1, sizeof move},
                      program_writer(made), &last_error);
}

static ush_move move_to(const char *name, int64_t place) {
    return (ush_move){.name = name, .new_binding = {USH_ADJUST_SET, place}};
}

static void a_move_changes_the_code_and_the_table(void **state) {
    (void)state;
    program lit = drafted("lit_ps"), skin = drafted("skin_vs"), made, back;
    assert_ok(try_move(&lit, move_to("sky", 13), &made), &last_error);
    assert_has(listed(&made, 0), "//   sky          s13      1\n");
    assert_has(listed(&made, 0), "dcl_cube s13\n");
    assert_has(listed(&made, 0), "texldb r1, v1, s13\n");
    assert_ok(try_move(&made, move_to("sky", 2), &back), &last_error);
    assert_same_program(back, lit);
    assert_ok(
        try_move(&skin, (ush_move){.register_class = 'c', .new_binding = {USH_ADJUST_SHIFT, 2040}}, &made),
        &last_error);
    assert_has(listed(&made, 0), "def c2080, 3");
    assert_has(listed(&made, 0), "c2042[a0.x]\n    mov r1.w, c2080.z\n    m4x4 o0, r1, c2052\n");
    program bare = assembled("ps_2_0\nmad oC0, r0, c4, r1", NULL);
    assert_ok(try_move(&bare, move_to("c4", 9), &made), &last_error);
    assert_has(listed(&made, 0), "mad oC0, r0, c9, r1\n");
}

static void a_move_that_would_change_the_meaning_is_refused(void **state) {
    (void)state;
    program lit = drafted("lit_ps"), skin = drafted("skin_vs"), old = drafted("bump_ps_1_3"), made;
    program matrix = assembled("vs_2_0\nm3x2 r0.xy, r1, c4", NULL);
    assert_error(try_move(&lit, move_to("sky", 0), &made), &last_error, USH_ERROR_ARGUMENT, "collide");
    assert_error(try_move(&lit, move_to("sky", 16), &made), &last_error, USH_ERROR_ARGUMENT, "has 16 such");
    assert_error(try_move(&lit, move_to("tint", 5), &made), &last_error, USH_ERROR_ARGUMENT, "preshader");
    assert_error(try_move(&skin, move_to("sun", 39), &made), &last_error, USH_ERROR_ARGUMENT, "collide");
    assert_error(try_move(&skin, move_to("sun", 60), &made), &last_error, USH_ERROR_ARGUMENT, "same amount");
    assert_error(try_move(&matrix, move_to("c4", 9), &made), &last_error, USH_ERROR_ARGUMENT, "same amount");
    assert_error(
        try_move(&old, (ush_move){.register_class = 's', .new_binding = {USH_ADJUST_SHIFT, 1}}, &made),
        &last_error, USH_ERROR_ARGUMENT, "before ps_2_0");
    assert_error(try_move(&lit, (ush_move){.name = "sky", .new_set = {USH_ADJUST_SET, 1}}, &made),
                 &last_error, USH_ERROR_ARGUMENT, "no register spaces");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_flag_removes_its_own_comment),
        cmocka_unit_test(a_move_changes_the_code_and_the_table),
        cmocka_unit_test(a_move_that_would_change_the_meaning_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
