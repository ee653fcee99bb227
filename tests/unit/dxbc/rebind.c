/* Rebinding Shader Model 4 and 5: registers move in the program and in every part that repeats them. */
#include "writing.h"

static ush_error error;

static ush_move move_to(const char *name, int64_t space, int64_t number) {
    return (ush_move){
        .name = name, .new_set = {USH_ADJUST_SET, space}, .new_binding = {USH_ADJUST_SET, number}};
}

static ush_move shift_all(int64_t amount) {
    return (ush_move){.new_binding = {USH_ADJUST_SHIFT, amount}};
}

static void expect_slot(const ush_shader *shader, const char *name, uint32_t space, uint32_t number) {
    const ush_reflection *reflection = reflection_of(shader);
    uint32_t found = 0;
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        found += resource->name && !strcmp(resource->name, name) && resource->set == space &&
                 resource->binding == number;
    }
    assert_int_equal(found, 1);
}

static void registers_move_everywhere_and_back(void **state) {
    (void)state;
    const ush_shader *original = described_shader(0x50), *moved = rebound(original, shift_all(3));
    assert_string_equal(warnings(), "");
    const char *text = program_text(moved);
    assert_contains(text, "CB3[2], dynamicIndexed\ndcl_sampler s5,");
    assert_contains(text, ") t13\n");
    assert_contains(text, "r0.x, u4\nldms r0.xy, r0.xxxx, t15.xyzw, cb3[cb3[1].x + 2].y\n");
    expect_slot(moved, "scene", 0, 13);
    expect_slot(moved, "$Globals", 0, 3);
    assert_true(same_bytes(rebound(moved, shift_all(-3)), original));
    const ush_shader *bare = stripped(original, USH_STRIP_REFLECTION);
    assert_true(same_part(rebound(bare, shift_all(3)), moved, "SHEX"));
}

static void ranges_move_between_spaces(void **state) {
    (void)state;
    const ush_shader *original = described_shader(0x51), *moved = rebound(original, move_to("scene", 7, 0));
    assert_contains(program_text(moved), "T1[0:*], space=7\n");
    assert_contains(program_text(moved), "r0.xxxx, T1[r0.x + 0].xyzw, CB0[0]");
    expect_slot(moved, "scene", 7, 0);
    /* The instruction and the message each lose their index's constant. */
    assert_int_equal(part_of(moved, "SHEX").size, part_of(original, "SHEX").size - 8);
    assert_true(same_bytes(rebound(moved, move_to("scene", 12, 10)), original));
    const char *text = program_text(rebound(original, move_to("$Globals", 0, 200)));
    assert_contains(text, "CB0[200:200][6], dynamicIndexed, space=0\n");
    assert_contains(text, "CB0[200][CB0[200][1].x + 2].y\n");
}

static ush_status try_move(ush_context *context, const ush_shader *shader, ush_move move) {
    ush_buffer output = {0};
    ush_rebind_options options = {sizeof options, &move, 1, sizeof move};
    ush_status status = ush_rebind(context, shader, &options, ush_buffer_writer(&output), &error);
    assert_int_equal(!status, output.size > 0);
    ush_buffer_free(&output);
    return status;
}

static void a_range_keeps_its_bound(void **state) {
    (void)state;
    const ush_shader *bare = stripped(described_shader(0x51), USH_STRIP_REFLECTION);
    const ush_shader *shader =
        assembled(replaced(described_text(0x51), "S0[2:2]", "S0[20:4294967293]"), bare);
    assert_contains(program_text(rebound(shader, shift_all(1))), "S0[21:4294967294]");
    assert_error(try_move(NULL, shader, shift_all(2)), &error, USH_ERROR_ARGUMENT, "would pass the last one");
}

static void impossible_moves_are_refused(void **state) {
    (void)state;
    const ush_shader *shader = described_shader(0x50), *bare = stripped(shader, USH_STRIP_REFLECTION);
    assert_error(try_move(NULL, shader, move_to("scene", 1, 0)), &error, USH_ERROR_ARGUMENT,
                 "spaces need Shader Model 5.1");
    assert_error(try_move(NULL, shader, move_to("scene", 0, 126)), &error, USH_ERROR_ARGUMENT,
                 "ends at t127");
    assert_error(try_move(NULL, shader, move_to("shadow", 0, 16)), &error, USH_ERROR_ARGUMENT, "ends at s15");
    assert_error(try_move(NULL, shader, move_to("$Globals", 0, 14)), &error, USH_ERROR_ARGUMENT,
                 "ends at b13");
    assert_error(try_move(NULL, bare, move_to(NULL, 0, 1)), &error, USH_ERROR_ARGUMENT, "collide");
    const ush_shader *dynamic = assembled(replaced(described_text(0x50), "t12.", "t[r0.x + 0]."), shader);
    assert_error(try_move(NULL, dynamic, shift_all(1)), &error, USH_ERROR_UNSUPPORTED, "as it runs");
    const ush_shader *unknown = assembled(replaced(described_text(0x50), "ret", "raw 0x010007f0"), shader);
    assert_error(try_move(NULL, unknown, shift_all(1)), &error, USH_ERROR_UNSUPPORTED, "is not known");
    draft linkage;
    draft_class_linkage(&linkage);
    assert_error(try_move(NULL, with_part(shader, "IFCE", &linkage), shift_all(1)), &error,
                 USH_ERROR_UNSUPPORTED, "class instance sun");
}

/* RDEF states the size of its records, and a later compiler may add to them. */
static void variables_move_in_records_of_any_size(void **state) {
    (void)state;
    enum { NAME = 60, TYPE = 64, VARIABLES = 100, SECOND = VARIABLES + 44, BUFFER = SECOND + 44 };
    draft part = {0};
    ADD(&part, 1, BUFFER, 0, 0, PAIR(0x500, 0xffff), 0, NAME, 0, 60, 24, 32, 44, 36, 12, 0, 'a', [24] = 0);
    for (int i = 0; i < 2; i++)
        ADD(&part, NAME, 0, 0, 0, TYPE, 0, 10, 1, 2, 1, 0);
    ADD(&part, NAME, 2, VARIABLES, 16, 0, 0);
    ush_part moved = part_of(rebound(with_part(described_shader(0x50), "RDEF", &part), shift_all(1)), "RDEF");
    assert_int_equal(word_of(moved, SECOND / 4 + 6), 11);
    assert_int_equal(word_of(moved, SECOND / 4 + 8), 3);
}

static void an_array_past_the_last_register_stays(void **state) {
    (void)state;
    draft part = {0};
    ADD(&part, 0, 0, 1, 32, PAIR(0x400, 0xffff), 0, 28, 'a', 28, 2, 5, 4, 0, 127, 2, 0);
    assert_error(try_move(NULL, with_part(described_shader(0x50), "RDEF", &part), move_to("a", 0, 0)), &error,
                 USH_ERROR_UNSUPPORTED, "past the last register");
}

static void a_register_that_is_another_field_too_is_refused(void **state) {
    (void)state;
    const ush_shader *shader = described_shader(0x50);
    draft part = {0}, twin = {0};
    /* The texture's register is the word that says where a buffer's name is, at the part's last byte. */
    ADD(&part, 1, 48, 1, 28, PAIR(0x400, 0xffff), 0, 0, 0, 2, 5, 4, 0, 71, 0, 0, 0, 0, 0);
    assert_int_equal(reflection_of(with_part(shader, "RDEF", &part))->resources[0]->binding, 71);
    assert_error(try_move(NULL, with_part(shader, "RDEF", &part), shift_all(1)), &error, USH_ERROR_MALFORMED,
                 "a string in RDEF");
    ADD(&twin, 44, 0xffff0200, 8, 36, 0, 0, 0, PAIR(1, 40), 0, 0xffff0200, 0xffff);
    assert_error(try_move(NULL, with_part(shader, "Aon9", &twin), shift_all(1)), &error, USH_ERROR_MALFORMED,
                 "overlaps");
}

static void level_9_mappings_follow(void **state) {
    (void)state;
    draft twin = {0};
    ADD(&twin, 60, 0xffff0200, 8, 52, PAIR(1, 36), 0, 0, PAIR(1, 48), 0);
    ADD(&twin, PAIR(0, 1), PAIR(1, 0), 0, 0x0001020c, 0xffff0200, 0xffff);
    ush_part moved = part_of(rebound(with_part(described_shader(0x50), "Aon9", &twin), shift_all(2)), "Aon9");
    assert_int_equal(word_of(moved, 9), PAIR(2, 1));
    assert_int_equal(word_of(moved, 12), 0x0001040e);
}

static void clip_planes_follow_their_buffers(void **state) {
    (void)state;
    draft program = {0};
    ADD(&program, 0x10040, 18, 0x04000059, 0x00208e46, 2, 4, 0x04000059, 0x00208e46, 3, 4);
    ADD(&program, 0x2835, 7, 2, PAIR(3, 2), 1, PAIR(2, 1), 2, 0x0100003e);
    const ush_shader *shader = with_part(blank_shader(0x40), "SHDR", &program);
    ush_move move = {.has_binding = true, .binding = 2, .new_binding = {USH_ADJUST_SET, 5}};
    ush_part moved = part_of(rebound(shader, move), "SHDR");
    assert_int_equal(word_of(moved, 13), PAIR(3, 2));
    assert_int_equal(word_of(moved, 15), PAIR(5, 1));
    assert_int_equal(word_of(moved, 16), 2);
    program.bytes[12 * 4] = 3;
    assert_error(try_move(NULL, with_part(shader, "SHDR", &program), move), &error, USH_ERROR_MALFORMED,
                 "clip-plane mappings");
}

static void a_uav_stays_off_the_render_targets_before_5_1(void **state) {
    (void)state;
    assert_error(try_move(NULL, described_shader(0x50), move_to("queue", 0, 0)), &error,
                 USH_ERROR_INCONSISTENT, "writes o0, so its UAVs start at u1");
    expect_slot(rebound(described_shader(0x51), move_to("queue", 0, 0)), "queue", 0, 0);
}

static void the_feature_of_64_uavs_comes_and_goes(void **state) {
    (void)state;
    const ush_shader *shader = described_shader(0x50), *far = rebound(shader, move_to("queue", 0, 8));
    assert_contains(warnings(), "64 UAV slots");
    assert_string_equal(part_names(far), "SHEX SFI0 RDEF ISGN OSGN STAT");
    assert_int_equal(word_of(part_of(far, "SFI0"), 0), 8);
    assert_true(same_bytes(rebound(far, move_to("queue", 0, 1)), shader));
    assert_lacks(part_names(rebound(shader, move_to("queue", 0, 7))), "SFI0");
    draft doubles = {0};
    ADD(&doubles, 1, 0);
    far = rebound(with_part(shader, "SFI0", &doubles), move_to("queue", 0, 8));
    assert_int_equal(word_of(part_of(far, "SFI0"), 0), 9);
    assert_int_equal(word_of(part_of(rebound(far, move_to("queue", 0, 1)), "SFI0"), 0), 1);
}

static void debug_info_that_cannot_follow_gets_a_warning(void **state) {
    (void)state;
    const ush_shader *shader = with_part(described_shader(0x50), "SPDB", &(draft){.size = 4});
    rebound(shader, shift_all(1));
    assert_contains(warnings(), "debug info in SPDB");
}

static void damaged_containers_fail_cleanly(void **state) {
    const size_t directory_end = 52;
    uint64_t seed = 7;
    size_t passed = 0, rounds = 2000;
    for (size_t round = 0; round < rounds; round++, forget_all(state)) {
        const ush_shader *shader = described_shader(round % 2 ? 0x50 : 0x51);
        fixture file = copy_fixture(ush_shader_data(shader), ush_shader_size(shader));
        file.data[directory_end + random_below(&seed, file.size - directory_end)] ^=
            (uint8_t)(1 << random_below(&seed, 8));
        ush_shader *damaged = NULL;
        passed += !ush_open(NULL, file.data, file.size, &damaged, NULL) &&
                  !try_move(forcing_context(), damaged, shift_all(1));
        ush_close(damaged);
        free_fixture(&file);
    }
    assert_in_range(passed, rounds / 4, rounds - 1);
}

static ush_status shift_ranges(ush_context *context, void *shader) {
    return try_move(context, *(const ush_shader **)shader, shift_all(1));
}

static void allocation_failures_are_clean(void **state) {
    (void)state;
    const ush_shader *shader = described_shader(0x51);
    sweep_allocation_failures(shift_ranges, (void *)&shader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(registers_move_everywhere_and_back),
        EDITING_TEST(ranges_move_between_spaces),
        EDITING_TEST(a_range_keeps_its_bound),
        EDITING_TEST(impossible_moves_are_refused),
        EDITING_TEST(level_9_mappings_follow),
        EDITING_TEST(clip_planes_follow_their_buffers),
        EDITING_TEST(a_uav_stays_off_the_render_targets_before_5_1),
        EDITING_TEST(the_feature_of_64_uavs_comes_and_goes),
        EDITING_TEST(debug_info_that_cannot_follow_gets_a_warning),
        EDITING_TEST(damaged_containers_fail_cleanly),
        EDITING_TEST(variables_move_in_records_of_any_size),
        EDITING_TEST(an_array_past_the_last_register_stays),
        EDITING_TEST(a_register_that_is_another_field_too_is_refused),
        EDITING_TEST(allocation_failures_are_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
