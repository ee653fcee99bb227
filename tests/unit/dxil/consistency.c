/* Calls that cannot run, parts that contradict each other, and what an edit must leave alone. */
#include "editing.h"

#include <stdio.h>

#define PIXEL "link_textured_ps.opt"
#define VERTEX "link_textured_vs.opt"
#define FIRST_HANDLE "(i32 57, i8 0, i32 0, i32 1,"

static ush_error error;

static const ush_shader *take_result(ush_status status, ush_buffer *output) {
    assert_ok(status, &error);
    const ush_shader *result = shader_from(output->data, output->size);
    ush_buffer_free(output);
    return result;
}

static const ush_shader *forced(const char *text, const ush_shader *like) {
    ush_assemble_options options = {.size = sizeof options, .like = like};
    ush_buffer output = {0};
    return take_result(
        ush_assemble(forcing_context(), text, strlen(text), &options, ush_buffer_writer(&output), &error),
        &output);
}

static const ush_shader *with_part(const ush_shader *shader, const char *name, const void *data,
                                   size_t size) {
    ush_buffer output = {0};
    return take_result(
        ush_set_part(forcing_context(), shader, name, data, size, ush_buffer_writer(&output), &error),
        &output);
}

static const ush_shader *with_part_of(const ush_shader *shader, const char *name, const ush_shader *donor) {
    return with_part(shader, name, part_of(donor, name).data, part_of(donor, name).size);
}

static void assert_refused(const char *text, const ush_shader *like, ush_status status, const char *words) {
    ush_assemble_options options = {.size = sizeof options, .like = like};
    ush_buffer output = {0};
    assert_error(ush_assemble(NULL, text, strlen(text), &options, ush_buffer_writer(&output), &error), &error,
                 status, words);
    assert_int_equal(output.size, 0);
}

static uint32_t line_of(const char *text, const char *words) {
    uint32_t line = 1;
    for (const char *at = strstr(text, words); at > text; at--)
        line += at[-1] == '\n';
    return line;
}

static const char *edited(const ush_shader *shader) {
    return replaced(listing_of(shader), "  ret void", "  %sum = add i32 1, 2\n  ret void");
}

static void a_call_that_cannot_run_is_refused_with_its_line(void **state) {
    static const struct {
        const char *fixture, *old, *new, *words;
    } cases[] = {
        {PIXEL, FIRST_HANDLE, "(i32 57, i8 0, i32 9, i32 1,", "the SRV with id 9"},
        {PIXEL, FIRST_HANDLE, "(i32 57, i8 1, i32 0, i32 1,", "the UAV with id 0"},
        {PIXEL, FIRST_HANDLE, "(i32 57, i8 0, i32 0, i32 2,", "t2, outside the SRV"},
        {PIXEL, FIRST_HANDLE, "(i32 57, i8 0, i32 0, i32 0,", "t0, outside the SRV"},
        {PIXEL, "(i32 4, i32 2, i32 0, i8 0", "(i32 4, i32 7, i32 0, i8 0", "element 7, which the input"},
        {PIXEL, "(i32 4, i32 2, i32 0, i8 0", "(i32 4, i32 2, i32 1, i8 0", "row 1 of TEXCOORD"},
        {PIXEL, "(i32 5, i32 0, i32 0, i8 0", "(i32 5, i32 0, i32 0, i8 4", "column 4 of SV_Target"},
        {PIXEL, "(i32 5, i32 0, i32 0, i8 0", "(i32 5, i32 1, i32 0, i8 0", "element 1, which the output"},
        {PIXEL, "(i32 5, i32 0, i32 0, i8 0", "(i32 106, i32 0, i32 0, i8 0", "a pixel shader cannot use"},
        {PIXEL, "(i32 4, i32 2, i32 0, i8 0", "(i32 137, i32 2, i32 0, i8 0",
         "Shader Model 6.0 does not have"},
        {PIXEL, "(i32 25, float", "(i32 9999, float", "9999, which is not a known operation"},
        {PIXEL, "(i32 25, float", "(i32 35, float", "has 2 arguments, but opcode 35 is FMax, which takes 3"},
        {PIXEL, "(i32 25, float", "(i32 undef, float", "without a constant opcode"},
        {"gs_line_topologies.line", "(i32 97, i8 0)", "(i32 97, i8 1)", "stream 1"},
        {"hs_isoline_patch.lines", "(i32 106, i32 0,", "(i32 106, i32 9,", "element 9, which the patch"},
        {"ds_rectangular_domains.isoline", "(i32 104, i32 0,", "(i32 104, i32 9,",
         "element 9, which the patch"},
        {"ms_triangle_outputs.opt", "(i32 171, i32 0,", "(i32 171, i32 9,", "element 9, which the output"},
        {"ms_triangle_outputs.opt", "(i32 172, i32 0,", "(i32 172, i32 9,", "element 9, which the patch"},
        {"node_broadcasting.opt", "(i32 247, i32 0)", "(i32 247, i32 9)", "output 9"},
        {"node_broadcasting.opt", "(i32 250, i32 0)", "(i32 250, i32 1)", "input 1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state)) {
        const ush_shader *original = fixture_shader(cases[i].fixture);
        const char *text = replaced(listing_of(original), cases[i].old, cases[i].new);
        assert_refused(text, NULL, USH_ERROR_INCONSISTENT, cases[i].words);
        assert_refused(text, original, USH_ERROR_INCONSISTENT, cases[i].words);
        assert_int_equal(error.line, line_of(listing_of(original), cases[i].old));
        assert_contains(listing_of(forced(text, original)), cases[i].new);
    }
}

/* The pixel shader as Shader Model 6.6, with one more handle. */
static const char *with_bound_handle(const char *arguments) {
    char call[256];
    assert_true(snprintf(call, sizeof call,
                         "  call %%dx.types.Handle @dx.op.createHandleFromBinding(i32 217, { i32, i32, i32, "
                         "i8 } %s, i1 false)\n  ret void",
                         arguments) > 0);
    const char *text =
        replaced(listing_of(fixture_shader(PIXEL)), "\"ps\", i32 6, i32 0", "\"ps\", i32 6, i32 6");
    return replaced(replaced(text, "  ret void", call), "\ndeclare ",
                    "\ndeclare %dx.types.Handle @dx.op.createHandleFromBinding(i32, { i32, i32, i32, i8 }, "
                    "i32, i1)\ndeclare ");
}

static void a_binding_must_be_a_declared_range(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{ i32 1, i32 1, i32 0, i8 0 }, i32 2", "t2, outside"},
        {"{ i32 1, i32 4, i32 0, i8 0 }, i32 1", "from t1 to 4 in space 0"},
        {"{ i32 1, i32 1, i32 7, i8 0 }, i32 1", "in space 7"},
        {"{ i32 1, i32 1, i32 0, i8 1 }, i32 1", "from u1"}};
    assembled(with_bound_handle("{ i32 1, i32 1, i32 0, i8 0 }, i32 1"), NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(with_bound_handle(cases[i][0]), NULL, USH_ERROR_INCONSISTENT, cases[i][1]);
}

static void a_librarys_global_must_be_declared(void **state) {
    (void)state;
    assert_refused(replaced(listing_of(fixture_shader("lib_ray_stages.opt")), "%Camera* @Camera, !\"",
                            "%Camera* undef, !\""),
                   NULL, USH_ERROR_INCONSISTENT, "@Camera, which the metadata does not declare");
}

static void a_later_model_may_have_more_operations(void **state) {
    (void)state;
    const char *text =
        replaced(listing_of(fixture_shader(PIXEL)), "\"ps\", i32 6, i32 0", "\"ps\", i32 6, i32 12");
    assembled(replaced(text, "(i32 25, float", "(i32 9999, float"), NULL);
    assert_contains(warnings(), "9999, which is not a known operation");
}

static void a_fault_of_the_original_is_not_the_edits(void **state) {
    (void)state;
    const ush_shader *faulty = forced(
        replaced(listing_of(fixture_shader(PIXEL)), FIRST_HANDLE, "(i32 57, i8 0, i32 0, i32 2,"), NULL);
    assembled(edited(faulty), faulty);
    assert_string_equal(warnings(), "");
    assert_refused(replaced(edited(faulty), "(i32 5, i32 0,", "(i32 5, i32 1,"), faulty,
                   USH_ERROR_INCONSISTENT, "element 1");
}

static const ush_shader *any_fixture(const char *name) {
    char path[64];
    if (strchr(name, '.'))
        return fixture_shader(name);
    assert_true(snprintf(path, sizeof path, "dxbc/%s.dxbc", name) > 0);
    fixture file = load_fixture(path);
    const ush_shader *shader = shader_from(file.data, file.size);
    free_fixture(&file);
    return shader;
}

static void assert_contradicts(const ush_shader *shader, const char *part, const char *words) {
    assert_error(ush_verify(NULL, shader, &error), &error, USH_ERROR_INCONSISTENT, words);
    assert_contains(error.message, part);
}

static void a_part_of_another_shader_fails(void **state) {
    static const char *const cases[][4] = {
        {PIXEL, "DXIL", VERTEX, "PSV0 is for a pixel shader, but DXIL holds a vertex shader"},
        {PIXEL, "STAT", VERTEX, "is for a vertex shader"},
        {PIXEL, "ILDB", "ps_buffer_layouts.debug", "DXIL"},
        {PIXEL, "ISG1", VERTEX, "DXIL has the semantic SV_Position0 in register 0"},
        {PIXEL, "OSG1", VERTEX, "DXIL has the semantic SV_Target0"},
        {PIXEL, "HASH", VERTEX, "not the hash"},
        {PIXEL, "PSG1", "hs_isoline_patch.lines", "does not belong beside the pixel shader"},
        {PIXEL, "RDAT", "lib_ray_stages.opt", "DXIL has the pixel function"},
        {PIXEL, "SHEX", "ps_ranges", "two programs"},
        {"lib_ray_stages.opt", "RDAT", "node_broadcasting.opt", "function"},
        {"lib_ray_stages.opt", "PSV0", PIXEL, "does not belong beside the library"},
        {"vs_view_instancing.opt", "SFI0", VERTEX, "needs a feature"},
        {"ps_level9", "RDEF", "vs_level9", "is for a vertex shader"},
        {"vs_level9", "Aon9", "ps_level9", "holds a pixel shader"},
        {"ps_ranges", "ISGN", "gs_streams", "declares register 0 as plain data"},
        {"gs_streams", "ISGN", "ps_ranges", "as position"},
        {"ps_level9", "STAT", PIXEL, "two programs"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state))
        assert_contradicts(with_part_of(any_fixture(cases[i][0]), cases[i][1], any_fixture(cases[i][2])),
                           cases[i][1], cases[i][3]);
}

static void a_program_may_add_to_its_signature_but_not_replace_it(void **state) {
    enum { REGISTER_AT = 24, READ_MASK_AT = 29 };
    (void)state;
    const ush_shader *original = any_fixture("ps_ranges");
    fixture inputs = copy_fixture(part_of(original, "ISGN").data, part_of(original, "ISGN").size);
    inputs.data[REGISTER_AT] = 5;
    assert_ok(ush_verify(NULL, with_part(original, "OSGN", inputs.data, inputs.size), &error), &error);
    assert_ok(ush_verify(NULL, with_part(original, "ISGN", inputs.data, inputs.size), &error), &error);
    inputs.data[READ_MASK_AT] = 3;
    assert_contradicts(with_part(original, "ISGN", inputs.data, inputs.size), "v0, which ISGN lacks",
                       "not v5");
    free_fixture(&inputs);
}

static void a_part_from_before_an_edit_fails(void **state) {
    static const char *const cases[][4] = {
        {PIXEL, "!\"\", i32 0, i32 1, i32 1,", "!\"\", i32 5, i32 1, i32 1,", "a resource at t1 in space 5"},
        {PIXEL, "!\"TEXCOORD\"", "!\"WEIGHT\"", "WEIGHT"},
        {PIXEL, "!\"main\"", "!\"main\"", NULL},
        {"cs_atomics.opt", "i32 16, i32 1}", "i32 16, i32 3}",
         "thread group's depth as 1, but DXIL gives it as 3"}};
    static const char *const parts[] = {"PSV0", "STAT"};
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state)) {
        const ush_shader *original = fixture_shader(cases[i][0]);
        const ush_shader *after = forced(replaced(edited(original), cases[i][1], cases[i][2]), original);
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            const ush_shader *mixed = with_part_of(after, parts[part], original);
            if (cases[i][3])
                assert_contradicts(mixed, parts[part], cases[i][3]);
            else
                assert_ok(ush_verify(NULL, mixed, &error), &error);
        }
    }
}

static void a_header_is_held_to_its_module(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader(PIXEL);
    fixture code = copy_fixture(part_of(original, "DXIL").data, part_of(original, "DXIL").size);
    code.data[0] = 0x65;
    assert_contradicts(with_part(original, "DXIL", code.data, code.size), "header of DXIL", "model 6.5");
    free_fixture(&code);
}

static const ush_shader *with_longer_part(const ush_shader *shader, const char *name) {
    static const uint8_t zeros[16];
    ush_buffer bytes = {0};
    ush_writer writer = ush_buffer_writer(&bytes);
    assert_true(writer.write(&bytes, part_of(shader, name).data, part_of(shader, name).size) &&
                writer.write(&bytes, zeros, sizeof zeros));
    const ush_shader *result = with_part(shader, name, bytes.data, bytes.size);
    ush_buffer_free(&bytes);
    return result;
}

static void a_part_that_the_edit_does_not_affect_keeps_its_bytes(void **state) {
    (void)state;
    const ush_shader *original = with_longer_part(with_longer_part(fixture_shader(PIXEL), "ISG1"), "OSG1");
    const ush_shader *result =
        assembled(replaced(listing_of(original), "!\"TEXCOORD\"", "!\"WEIGHT\""), original);
    assert_true(same_part(original, result, "OSG1"));
    assert_false(same_part(original, result, "ISG1"));
    assert_contains(listing_of(program_alone(result, "STAT")), "!dx.counters");
}

static void bytes_after_the_bitcode_are_not_dropped(void **state) {
    (void)state;
    const ush_shader *original = with_longer_part(fixture_shader(PIXEL), "DXIL");
    assert_true(same_bytes(assembled(listing_of(original), original), original));
    assert_refused(edited(original), original, USH_ERROR_LOSSY, "16 bytes after its bitcode");
}

static void assert_rebind_refused(const ush_shader *shader, ush_status status, const char *words) {
    ush_move move = {.new_binding = {USH_ADJUST_SHIFT, 8}};
    ush_rebind_options options = {sizeof options, &move, 1, sizeof move};
    ush_buffer output = {0};
    assert_error(ush_rebind(NULL, shader, &options, ush_buffer_writer(&output), &error), &error, status,
                 words);
    assert_int_equal(output.size, 0);
}

static void rebind_does_not_drop_bytes_after_the_bitcode(void **state) {
    (void)state;
    assert_rebind_refused(with_longer_part(fixture_shader(PIXEL), "DXIL"), USH_ERROR_LOSSY,
                          "16 bytes after its bitcode");
}

/* PSV0's records are matched to the program's resources by position, so another order would move the wrong
 * ones. */
static void rebind_refuses_pipeline_resources_that_are_out_of_order(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader(PIXEL);
    ush_part part = part_of(original, "PSV0");
    uint8_t swapped[1024];
    assert_true(part.size <= sizeof swapped);
    memcpy(swapped, part.data, part.size);
    /* The runtime record's size, that record, the count of resources, their stride, and the resources. */
    size_t count_at = 4 + (size_t)part.data[0], stride = part.data[count_at + 4], first = count_at + 8;
    size_t last = first + (part.data[count_at] - 1U) * stride;
    memcpy(swapped + first, part.data + last, stride);
    memcpy(swapped + last, part.data + first, stride);
    assert_rebind_refused(with_part(original, "PSV0", swapped, part.size), USH_ERROR_INCONSISTENT,
                          "resource 0 of PSV0 is not at the register");
}

static void names_stay_out_of_a_debug_builds_code(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader("ps_buffer_layouts.debug");
    assert_contains(listing_of(original), "!dx.typeAnnotations");
    assert_lacks(listing_of(program_alone(original, "DXIL")), "!dx.typeAnnotations");
    assert_lacks(listing_of(program_alone(assembled(edited(original), original), "DXIL")),
                 "!dx.typeAnnotations");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(a_call_that_cannot_run_is_refused_with_its_line),
        EDITING_TEST(a_binding_must_be_a_declared_range),
        EDITING_TEST(a_librarys_global_must_be_declared),
        EDITING_TEST(a_later_model_may_have_more_operations),
        EDITING_TEST(a_fault_of_the_original_is_not_the_edits),
        EDITING_TEST(a_part_of_another_shader_fails),
        EDITING_TEST(a_program_may_add_to_its_signature_but_not_replace_it),
        EDITING_TEST(a_part_from_before_an_edit_fails),
        EDITING_TEST(a_header_is_held_to_its_module),
        EDITING_TEST(a_part_that_the_edit_does_not_affect_keeps_its_bytes),
        EDITING_TEST(bytes_after_the_bitcode_are_not_dropped),
        EDITING_TEST(rebind_does_not_drop_bytes_after_the_bitcode),
        EDITING_TEST(rebind_refuses_pipeline_resources_that_are_out_of_order),
        EDITING_TEST(names_stay_out_of_a_debug_builds_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
