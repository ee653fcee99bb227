/* An edit that cannot run is refused, with its line. */
#include "writing.h"

#include <stdio.h>

static ush_error error;

/* A shader of the text's stage and model that has no instructions. */
static const ush_shader *blank_for(const char *text) {
    static const char stages[] = "pvghdc";
    uint32_t model = text[5] == '1' ? 0x51 : 0x50;
    draft program = {0};
    ADD(&program, PAIR(model, (uint32_t)(strchr(stages, *text) - stages)), 2);
    return with_part(blank_shader(model), "SHEX", &program);
}

static ush_status try_edit(const char *text, const ush_shader *like) {
    ush_buffer output = {0};
    ush_assemble_options options = {.size = sizeof options, .like = like};
    ush_status status = ush_assemble(NULL, text, strlen(text), &options, ush_buffer_writer(&output), &error);
    assert_true(!status == !!output.size);
    ush_buffer_free(&output);
    return status;
}

static void expect_refusal(const char *text, const ush_shader *like, uint32_t line, const char *words) {
    assert_error(try_edit(text, like), &error, USH_ERROR_INCONSISTENT, words);
    assert_int_equal(error.line, line);
    assert_false(same_bytes(assembled_by_force(text, like), like));
}

/* Each text is refused without its declaration, and taken with it, even after its use. */
static void a_register_needs_its_declaration(void **state) {
    static const struct {
        const char *profile, *declaration, *use, *words;
    } cases[] = {
        {"ps_5_0", "dcl_temps 1", "mov r0.x, l(0)", "r0 is not declared: it needs dcl_temps 1"},
        {"ps_5_0", "dcl_temps 10", "dcl_temps 8\nmov r9.x, l(0)", "needs dcl_temps 10"},
        {"ps_5_0", "dcl_temps 1", "dcl_constantbuffer cb0[1], dynamicIndexed\nmov null, cb0[r0.x].x",
         "r0 is"},
        {"ps_5_0", "dcl_temps 1", "printf \"\", l(1), l(2), l(3), l(4), l(5), l(6), l(7), l(8), r0.x",
         "r0 is"},
        {"ps_5_0", "dcl_input_ps linear v3.x", "mov null, v3.x", "v3 is not declared"},
        {"ps_5_0", "dcl_output o2.x", "dcl_indexrange o2.x 1\nmov o2.x, l(0)", "o2 is not declared"},
        {"ps_5_0", "dcl_output oDepth", "mov oDepth, l(0)", "oDepth is not declared"},
        {"ps_5_0", "dcl_constantbuffer cb7[1], immediateIndexed", "mov null, cb7[3].x", "cb7 is not"},
        {"ps_5_0", "dcl_immediateConstantBuffer { {0, 0, 0, 0} }", "mov null, icb[0].x", "icb is not"},
        {"ps_5_0", "dcl_resource_raw t9", "bufinfo_indexable(raw_buffer) null, t9.x", "t9 is not"},
        {"ps_5_0", "dcl_resource_raw t125", "bufinfo null, t125.x", "t125 is not"},
        {"ps_5_0", "dcl_sampler s1, mode_default", "dcl_resource_raw t0\nlod null, l(0), t0.x, s1", "s1 is"},
        {"ps_5_1", "dcl_uav_raw U4[0:0], space=1", "bufinfo null, U4[0].x", "U4 is not"},
        {"ps_5_0", "dcl_indexableTemp x1[4], 4", "mov x1[3].x, l(0)", "x1 is not"},
        {"ps_5_0", "dcl_indexableTemp x1[5], 4", "dcl_indexableTemp x1[4], 4\nmov x1[4].x, l(0)",
         "past the end"},
        {"ps_5_0", "label l2", "call l2", "there is no label2"},
        {"ps_5_0", "dcl_function_body fb1", "dcl_function_table ft0 = {fb1}", "fb1 is not"},
        {"ps_5_0", "dcl_function_table ft1 = {}", "dcl_interface fp0[1][1] = {ft1}", "ft1 is not"},
        {"ps_5_0", "dcl_interface fp1[1][1] = {}", "fcall fp1[0][0]", "fp1 is not"},
        {"cs_5_0", "dcl_tgsm_raw g1, 4", "store_raw g1.x, l(0), l(0)", "g1 is not"},
        {"cs_5_0", "dcl_input vThreadID.x", "mov null, vThreadID.x", "vThreadID is not"},
        {"gs_5_0", "dcl_input v[3][1].x", "mov null, v[0][1].x", "v1 is not"},
        {"gs_5_0", "dcl_stream m1", "emit_stream m1", "m1 is not"},
        {"hs_5_0", "dcl_temps 2", "hs_fork_phase\ndcl_temps 2\nhs_join_phase\nmov r1.x, l(0)",
         "in this phase"},
        {"hs_5_0", "dcl_input vicp[3][2].x", "hs_fork_phase\nmov null, vicp[0][2].x", "vicp[][2] is not"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state)) {
        char text[256];
        int length = snprintf(text, sizeof text, "%s\n%s\n", cases[i].profile, cases[i].use);
        uint32_t lines = 0;
        for (const char *at = text; *at; at++)
            lines += *at == '\n';
        expect_refusal(text, blank_for(text), lines, cases[i].words);
        (void)snprintf(text + length, sizeof text - (size_t)length, "%s\n", cases[i].declaration);
        assert_ok(try_edit(text, blank_for(text)), &error);
    }
}

static void blocks_and_slots_are_checked(void **state) {
    static const struct {
        const char *text;
        uint32_t line;
        const char *words;
    } cases[] = {
        {"ps_5_0\nif_z l(0)\nret", 2, "this if has no endif"},
        {"ps_5_0\nif_z l(0)\nelse\nelse\nendif", 4, "second else"},
        {"ps_5_0\nelse", 2, "this else has no if"},
        {"ps_5_0\nloop\nendloop\nendloop", 4, "this endloop has no loop"},
        {"ps_5_0\nloop\nif_z l(0)\nendloop\nendif", 4, "ends with endif"},
        {"ps_5_0\nswitch l(0)\nif_z l(0)\ncase l(1)\nendif\nendswitch", 4, "this case has no switch"},
        {"ps_5_0\nif_z l(0)\nbreak\nendif", 3, "not in a loop or a switch"},
        {"ps_5_0\nswitch l(0)\ndefault\ncontinuec_z l(0)\nendswitch", 4, "continuec is not in a loop"},
        {"ps_5_0\nloop\nlabel l0\nendloop", 2, "this loop has no endloop"},
        {"hs_5_0\nhs_fork_phase\nswitch l(0)\nhs_join_phase\nendswitch", 3, "has no endswitch"},
        {"ps_5_0\ndcl_uav_raw u1\ndcl_output o1.x", 2, "u1 takes a render target's slot"},
        {"ps_5_0\ndcl_output o7.x\ndcl_uav_raw u0", 3, "start at u8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state))
        expect_refusal(cases[i].text, blank_for(cases[i].text), cases[i].line, cases[i].words);
}

static void what_can_run_is_taken(void **state) {
    static const char *const texts[] = {
        "ps_5_0\nloop\nswitch l(0)\ndefault\nif_z l(0)\ncontinue\nelse\nbreak\nendif\nendswitch\nendloop",
        "ps_5_1\ndcl_uav_raw U0[0:0], space=0\ndcl_output o0.x",
        "ps_5_0\ndcl_uav_raw u1\ndcl_output o0.x",
        "vs_5_0\ndcl_uav_raw u0\ndcl_output o0.x",
        "ps_5_0\ndcl_temps 2\ndcl_temps 1\ndcl_input_ps linear v1.x\nmov r1.x, v[r0.x + 0].x",
        "hs_5_0\nhs_decls\ndcl_resource_raw t0\nhs_fork_phase\nbufinfo null, t0.x",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++, forget_all(state))
        assert_ok(try_edit(texts[i], blank_for(texts[i])), &error);
}

static void the_original_s_faults_are_not_the_edit_s(void **state) {
    (void)state;
    const char *text = "ps_5_0\ndcl_temps 1\nmov r0.x, v1.x\nmax r0.x, v2.x, l(1e-07)\nloop\n";
    const ush_shader *original = assembled_by_force(text, blank_shader(0x50));
    assert_ok(try_edit(replaced(text, "loop", "nop\nloop"), original), &error);
    assert_ok(try_edit(replaced(text, "1e-07)", "0.000000)\nnop"), original), &error);
    expect_refusal(replaced(text, "loop", "mov r0.y, v1.x\nloop"), original, 5, "v1 is not declared");
    expect_refusal(replaced(text, "loop", "loop\nloop"), original, 6, "has no endloop");
    expect_refusal(replaced(text, "dcl_temps 1", ""), original, 3, "r0 is not declared");
}

static void a_declaration_that_its_signature_contradicts_is_refused(void **state) {
    (void)state;
    const ush_shader *original = described_shader(0x50);
    const char *text = replaced(described_text(0x50), "dcl_input_ps linear v0.xy",
                                "dcl_input_ps_siv linear v0.xy, position");
    assert_error(try_edit(text, original), &error, USH_ERROR_INCONSISTENT, "ISGN has UV there");
    assert_int_equal(error.line, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(a_register_needs_its_declaration),
        EDITING_TEST(blocks_and_slots_are_checked),
        EDITING_TEST(what_can_run_is_taken),
        EDITING_TEST(the_original_s_faults_are_not_the_edit_s),
        EDITING_TEST(a_declaration_that_its_signature_contradicts_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
