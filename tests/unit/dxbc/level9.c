/* The Direct3D 9 programs of feature level 9. The expected text is written out here from fxc's formats. */
#include "level9_parts.h"
#include "listing.h"

static fixture shader_with(const char *part_name, const draft *code) {
    draft part = {0}, program = {0};
    draft_level9(&part, code);
    ADD(&program, 0x40, 3, 0x0100003e);
    return draft_container((named_draft[]){{part_name, &part}, {"SHDR", &program}, {0}});
}

static void prints_the_mapping_tables(void **state) {
    (void)state;
    draft code = {0};
    ADD(&code, 0xfffe0200, END);
    expect_text(shader_with("Aon9", &code), "// i3         cb1              4         2\n//\n// Target Reg");
    expect_text(shader_with("Aon9", &code),
                "// c1         cb13            2         7  ( FLT,BOOL, INT,UINT)\n//\n//\n// Sampler/");
    expect_text(shader_with("XNAS", &code),
                "// s0             s6              t7               \n// s1             s4              t5 ");
    expect_text(shader_with("XNAP", &code),
                "// c9                              Vertex Shader position offset\n//\n//\n"
                "// XNA Prepass shader bytecode:\n//\n    vs_2_0\n");
}

static void prints_vertex_instructions(void **state) {
    (void)state;
    draft code = {0};
    draft_vertex_code(&code);
    expect_text(shader_with("Aon9", &code),
                "    vs_2_x\n    def c2, 9.99999975e-005, -0, 0.5, 1.#INF\n    defi i0, 3, 0, -1, 0\n"
                "    defb b1, true\n    dcl_texcoord2 v1\n    loop aL, i0\n      if_lt r0.x, -r1.y\n"
                "        m4x4 oPos, r1, c4[a0.z]\n      else\n        (!p0.x) mov r0.xz, c0[aL].wzyx\n"
                "      endif\n    endloop\n    raw 0x01000070, 0x00000007\n\n"
                "// approximately 16 instruction slots used\n");
}

static void prints_pixel_instructions_with_their_source(void **state) {
    (void)state;
    draft code = {0};
    draft_pixel_code(&code);
    expect_text(shader_with("Aon9", &code),
                "    ps_2_0\n\n#line 10 \"f\"\n    dcl_cube s0\n    texldb_pp r0, t0, s0  // s::v<4,5>\n\n"
                "#line 20\n    mov_sat oC0, -r1_abs\n\n"
                "// approximately 2 instruction slots used (1 texture, 1 arithmetic)\n");
}

static void a_program_without_its_end_is_refused(void **state) {
    (void)state;
    draft code = {0};
    ush_buffer text = {0};
    ush_error error;
    ADD(&code, 0xffff0200, 0x02000001, R0, FROM_R1);
    fixture file = shader_with("Aon9", &code);
    assert_error(list_file(NULL, file, &text, &error), &error, USH_ERROR_MALFORMED, "no end token");
    ush_buffer_free(&text);
    free_fixture(&file);
}

static void damage_gives_a_listing_or_a_message(void **state) {
    (void)state;
    draft code = {0};
    draft_pixel_code(&code);
    uint64_t seed = 9;
    for (unsigned round = 0; round < 20000; round++) {
        fixture file = shader_with("Aon9", &code);
        for (unsigned hits = 0; hits <= round % 3; hits++)
            file.data[random_below(&seed, file.size)] = (uint8_t)random_bits(&seed);
        ush_buffer text = {0};
        ush_error error;
        assert_true(list_file(NULL, file, &text, &error) ? *error.message != 0 : text.size > 0);
        ush_buffer_free(&text);
        free_fixture(&file);
    }
}

static void every_allocation_can_fail(void **state) {
    (void)state;
    draft code = {0};
    draft_pixel_code(&code);
    sweep_listing(shader_with("Aon9", &code));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_the_mapping_tables),
        cmocka_unit_test(prints_vertex_instructions),
        cmocka_unit_test(prints_pixel_instructions_with_their_source),
        cmocka_unit_test(a_program_without_its_end_is_refused),
        cmocka_unit_test(damage_gives_a_listing_or_a_message),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
