#include "writing.h"

#include <stdio.h>
#include <unshade/dxbc.h>

static ush_error error;

static void expect_same_lines(const char *text, const char *listing) {
    while (*text) {
        text += strspn(text, " ");
        listing += strspn(listing, " ");
        int length = (int)strcspn(text, "\n");
        if (strncmp(text, listing, (size_t)length) != 0 ||
            listing[(size_t)length + strspn(listing + length, " ")] != '\n')
            fail_msg("'%.*s' came back as '%.*s'", length, text, (int)strcspn(listing, "\n"), listing);
        text += length + 1;
        listing = strchr(listing, '\n') + 1;
    }
}

static void every_opcode_and_operand_type_comes_back(void **state) {
    (void)state;
    const char *text = every_form_text();
    const ush_shader *shader = assembled_by_force(text, blank_shader(0x50));
    expect_same_lines(text, program_text(shader));

    bool opcodes[2048] = {0}, types[256] = {0};
    ush_container box;
    ush_dxbc_walker walker;
    ush_dxbc_instruction instruction;
    assert_ok(ush_container_open(ush_shader_data(shader), ush_shader_size(shader), &box, &error), &error);
    assert_ok(ush_dxbc_walk_begin(&walker, &box, &error), &error);
    while (ush_dxbc_next(&walker, &instruction)) {
        ush_dxbc_operands operands;
        ush_dxbc_operand operand;
        opcodes[instruction.opcode] = true;
        for (ush_dxbc_operands_begin(&operands, &instruction); ush_dxbc_next_operand(&operands, &operand);)
            types[operand.type] = true;
    }
    for (uint32_t opcode = 0; opcode < COUNT_OF(opcodes); opcode++)
        if (ush_dxbc_opcode_name(opcode) && !opcodes[opcode])
            fail_msg("the text lacks %s", ush_dxbc_opcode_name(opcode));
    for (uint32_t type = 0; type <= USH_DXBC_OPERAND_INNER_COVERAGE; type++)
        if (!types[type])
            fail_msg("the text lacks operand type %u", type);
}

static const char *one_line(uint32_t model, const char *line) {
    return replaced(model == 0x51 ? "ps_5_1\n@" : "ps_5_0\n@", "@", line);
}

#define WORDS(...) {__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4

/* The words are worked out from the format's layout, not by any program. */
static void each_form_has_the_format_s_tokens(void **state) {
    static const struct {
        uint32_t model;
        const char *line;
        uint32_t words[12];
        size_t count;
    } cases[] = {
        {0x50, "mov_sat [precise(x)] r1.xz, -|v2.wzyx|",
         WORDS(0x06082036, 0x00100052, 1, 0x801011b6, 0xc1, 2)},
        {0x50, "if_nz cb1[r2.y + 3].w", WORDS(0x0604001f, 0x0620803a, 1, 3, 0x0010001a, 2)},
        {0x50, "switch icb[r0.x + 0].x", WORDS(0x0400004c, 0x0090900a, 0x0010000a, 0)},
        {0x50, "switch x0[0x100000002].x", WORDS(0x0500004c, 0x0220300a, 0, 1, 2)},
        {0x50, "mov oDepth {min16f}, l(-1.0)", WORDS(0x05000036, 0x8000c001, 0x4001, 0x4001, 0xbf800000)},
        {0x50, "mov null, l(-1, 0x10, -1.#INF00, .5f)",
         WORDS(0x07000036, 0xd000, 0x4002, 0xffffffff, 16, 0xff800000, 0x3f000000)},
        {0x50, "dmov null, d(1.0l, -2.0l)", WORDS(0x070000c7, 0xd000, 0x5002, 0, 0x3ff00000, 0, 0xc0000000)},
        {0x50, "ld_aoffimmi_indexable(-1,2,0)(texture2d)(float,float,float,float) null, l(0), t3.xyzw",
         WORDS(0x8900002d, 0x80005e01, 0x800000c2, 0x00155543, 0xd000, 0x4001, 0, 0x00107e46, 3)},
        /* 3Dmigoto's assembler gives these tokens for what fxc never writes. */
        {0x50, "mov r4.xyzx, r1.xyz;", WORDS(0x05000036, 0x00100072, 4, 0x00100072, 1)},
        {0x50, "mov r4.zw, r1.zw ; // So.", WORDS(0x05000036, 0x001000c2, 4, 0x001000c2, 1)},
        {0x50, "mov null, l(1.#INF0000, -1.#INF0000, -1.#IND0000, -1.#QNAN000)",
         WORDS(0x07000036, 0xd000, 0x4002, 0x7f800000, 0xff800000, 0xffc00000, 0xffc10000)},
        {0x50, "dmov null, d(0x1, 0x2, 0x3, 0x4)", WORDS(0x070000c7, 0xd000, 0x5002, 1, 2, 3, 4)},
        {0x50, "sync_sat_ugroup_t", WORDS(0x010028be)},
        {0x50, "sync_sat_uglobal", WORDS(0x010060be)},
        {0x50, "dcl_sampler s3", WORDS(0x0300005a, 0x00106000, 3)},
        {0x50, "dcl_constantbuffer cb2[7]", WORDS(0x04000059, 0x00208e46, 2, 7)},
        {0x50, "sync_uglobal_t", WORDS(0x010048be)},
        {0x50, "dcl_globalFlags refactoringAllowed | skipOptimization", WORDS(0x0100886a)},
        {0x50, "dcl_inputprimitive triangleadj", WORDS(0x0100385d)},
        {0x50, "dcl_output_control_point_count 16", WORDS(0x01008094)},
        {0x50, "dcl_temps 9", WORDS(0x02000068, 9)},
        {0x50, "dcl_tgsm_structured g1, 4, 64", WORDS(0x050000a0, 0x0011f000, 1, 4, 64)},
        {0x50, "dcl_thread_group 8, 4, 2", WORDS(0x0400009b, 8, 4, 2)},
        {0x50, "dcl_hs_max_tessfactor l(64.0)", WORDS(0x02000098, 0x42800000)},
        {0x50, "dcl_indexrange o4.x 2", WORDS(0x0400005b, 0x00102012, 4, 2)},
        {0x50, "dcl_input_ps_siv linear noperspective v0.xy, position", WORDS(0x04002064, 0x00101032, 0, 1)},
        {0x50, "dcl_indexableTemp x1[8], 4", WORDS(0x04000069, 1, 8, 4)},
        {0x50, "dcl_resource_texture2dms(4) (uint,uint,uint,float) t2",
         WORDS(0x04042058, 0x00107000, 2, 0x5444)},
        {0x50, "dcl_uav_raw_glc u1", WORDS(0x0301009d, 0x0011e000, 1)},
        {0x50, "dcl_sampler s3, mode_comparison", WORDS(0x0300085a, 0x00106000, 3)},
        {0x50, "dcl_constantbuffer cb2[7], dynamicIndexed", WORDS(0x04000859, 0x00208e46, 2, 7)},
        {0x51, "dcl_constantbuffer CB2[3:4][7], immediateIndexed, space=5",
         WORDS(0x07000059, 0x00308e46, 2, 3, 4, 7, 5)},
        {0x51, "dcl_resource_structured T1[2:*], 12, space=3",
         WORDS(0x070000a2, 0x00307e46, 1, 2, 0xffffffff, 12, 3)},
        {0x51, "bufinfo null, U1[r0.x + 2] {nonuniform}",
         WORDS(0x08000079, 0xd000, 0x8621e000, 0x20001, 1, 2, 0x0010000a, 0)},
        {0x50, "dcl_function_body fb3", WORDS(0x02000090, 3)},
        {0x50, "dcl_function_table ft1 = {fb2, fb3}", WORDS(0x05000091, 1, 2, 2, 3)},
        {0x50, "dcl_interface_dynamicindexed fp1[3][2] = {ft7}", WORDS(0x05000892, 1, 2, 0x00030001, 7)},
        {0x50, "fcall fp1[2][3]", WORDS(0x05000078, 3, 0x00213000, 1, 2)},
        {0x50, "dcl_immediateConstantBuffer { { 1, 2, 3, 1.0} }", WORDS(0x1835, 6, 1, 2, 3, 0x3f800000)},
        {0x50, "errorf \"\"%d\\n\", r1.x",
         WORDS(0x2035, 11, 0x200103, 1, 4, 1, 2, 0x0010000a, 1, 0x0a642522, 0)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state)) {
        ush_part part =
            part_of(assembled_by_force(one_line(cases[i].model, cases[i].line), blank_shader(cases[i].model)),
                    "SHEX");
        assert_int_equal(word_of(part, 0), cases[i].model);
        assert_int_equal(word_of(part, 1), cases[i].count + 2);
        for (size_t j = 0; j < cases[i].count; j++)
            if (word_of(part, 2 + j) != cases[i].words[j])
                fail_msg("word %zu of '%s' is %#x", j, cases[i].line, word_of(part, 2 + j));
    }
}

static void a_long_table_has_a_length_word(void **state) {
    (void)state;
    const char *text = one_line(0x50, "dcl_function_table ft0 = {fb1}");
    for (int i = 0; i < 130; i++)
        text = replaced(text, "{", "{fb2, ");
    const ush_shader *shader = assembled_by_force(text, blank_shader(0x50));
    assert_int_equal(word_of(part_of(shader, "SHEX"), 2), 0x80000091);
    assert_int_equal(word_of(part_of(shader, "SHEX"), 3), 135);
    assert_true(same_bytes(assembled(program_text(shader), shader), shader));
}

static ush_status try_text(ush_context *context, const char *text, size_t size, const ush_shader *like) {
    ush_buffer output = {0};
    ush_assemble_options options = {.size = sizeof options, .like = like};
    ush_status status = ush_assemble(context, text, size, &options, ush_buffer_writer(&output), &error);
    ush_shader *shader = NULL;
    assert_true(status ? !output.size
                       : !ush_open(NULL, output.data, output.size, &shader, NULL) &&
                             !ush_verify(NULL, shader, NULL));
    ush_close(shader);
    ush_buffer_free(&output);
    return status;
}

static void errors_have_their_place(void **state) {
    static const struct {
        uint32_t model;
        const char *line, *words;
        uint32_t column;
    } cases[] = {
        {0x50, "  mvo r0.x, r1.x", "expected an instruction, not 'mvo'", 3},
        {0x50, "add r0.x, r1.x", "add takes 3", 15},
        {0x50, "mov r0.x, r1.x, r2.x", "expected the end of the line, not ','", 15},
        {0x50, "mov r0.yx, r1.x", "expected a mask", 8},
        {0x50, "mov r0.x, r1.yx", "one of the letters xyzw, four, or a mask", 14},
        {0x50, "mov r0.xzy, r1.x", "expected a mask", 8},
        {0x50, "mov r0.x, r1.x; ret", "expected the end of the line", 17},
        {0x50, "mov r0.x, q1.x", "expected a register", 11},
        {0x50, "mov r.x, r1.x", "the register's number", 6},
        {0x50, "mov l(1), r1.x", "not a literal", 5},
        {0x50, "mov r0.x, l(1, 2)", "expected ','", 17},
        {0x50, "mov r0.x, l(4294967296)", "up to 4294967295", 13},
        {0x50, "mov r0.x, l(1e39)", "too large for a float", 13},
        {0x50, "mov r0.x, |r1.x", "expected '|'", 16},
        {0x50, "mov r0.x, x0[x0[x0[x0[x0[r0.x].x].x].x].x].x", "nest more than 4", 26},
        {0x50, "if r0.x", "as in if_nz", 3},
        {0x50, "ld_aoffimmi(8,0,0) r0.x, r0.x, t0.x", "up to 7", 13},
        {0x50, "dcl_sampler s0, default", "such as mode_comparison", 17},
        {0x50, "dcl_uav_raw u0, space=1", "needs Shader Model 5.1", 15},
        {0x51, "dcl_uav_raw u0", "a range of registers", 15},
        {0x50, "raw 0x02000036, 0", "one instruction", 1},
        {0x50, "printf \"open", "a second '\"'", 8},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state)) {
        const char *text = one_line(cases[i].model, cases[i].line);
        assert_error(try_text(NULL, text, strlen(text), blank_shader(cases[i].model)), &error,
                     USH_ERROR_MALFORMED, cases[i].words);
        assert_int_equal(error.line, 2);
        assert_int_equal(error.column, cases[i].column);
    }
    assert_error(try_text(NULL, "vs_5_0", 6, blank_shader(0x50)), &error, USH_ERROR_FORMAT, "is a ps");
    assert_error(try_text(NULL, "ps_2_0", 6, blank_shader(0x50)), &error, USH_ERROR_FORMAT, "Direct3D 9");
    assert_error(try_text(NULL, "ps_5_0", 6, fixture_shader("link_textured_ps.opt")), &error,
                 USH_ERROR_FORMAT, "the original is DXIL");
}

static void text_as_people_save_it_gives_the_same(void **state) {
    (void)state;
    const char *text = every_form_text();
    static const char head[] =
        "\xef\xbb\xbf// A header\r\n    ps_2_x\r\n#line 1 \"a\"\r\n    texld r0, t0, s0\r\n\r\n";
    ush_buffer saved = {0};
    append(&saved, head, sizeof head - 1);
    for (const char *at = text; at[1]; at++) {
        char upper = (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at);
        const char *piece = *at == '\n' ? " // So.\r\n\t" : *at == ' ' ? "\t " : (char[]){upper, 0};
        append(&saved, piece, strlen(piece));
    }
    const ush_shader *blank = blank_shader(0x50);
    assert_true(same_bytes(assembled_by_force(saved.data, blank), assembled_by_force(text, blank)));
    assert_true(same_bytes(assembled("ps_5_0\n  0 0x00000008: ret", blank), assembled("ps_5_0\nret", blank)));
    ush_buffer_free(&saved);

    static const char banner[] =
        "Microsoft (R) Direct3D Shader Compiler 10.1\r\n"
        "Copyright (C) 2013 Microsoft Corporation. All rights reserved.\r\n\r\nps_5_0\nret";
    assert_true(same_bytes(assembled(banner, NULL), assembled("ps_5_0\nret", NULL)));
    assert_true(
        same_bytes(assembled(replaced(banner, "", "// Mine\n"), NULL), assembled("ps_5_0\nret", NULL)));
    assert_ok(try_text(NULL, "ps_5_0\nret\0\r\n", 13, NULL), &error);
    assert_error(try_text(NULL, "ps_5_0\n\0ret", 11, NULL), &error, USH_ERROR_FORMAT, "a zero byte");
}

static void what_shipped_fixes_do_is_taken(void **state) {
    static const struct {
        const char *line, *warning;
    } cases[] = {
        {"add r0.xyz, r0.xyz, -r1.xyz", NULL},
        {"mov r0.zw, r1.zw", NULL},
        {"dp3 r0.w, r0.xyz, r1.xyz", NULL},
        {"mov r0.xy, r1.zw", "moves no component"},
        {"mov r0.zw, r1.xy", "moves no component"},
        {"dp2 r0.x, r0.zw, r1.xy", "moves no component"},
        {"mov r2.x, r1.x", "write dcl_temps 3"},
        {"ld_indexable(texture2d)(float,float,float,float) r0.x, r1.x, t125.x", "t125 is not declared"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state)) {
        const char *text = replaced("ps_5_0\ndcl_temps 2\n@\n", "@", cases[i].line);
        expect_same_lines(text, program_text(assembled(text, i % 2 ? blank_shader(0x50) : NULL)));
        if (cases[i].warning)
            assert_contains(warnings(), cases[i].warning);
        else
            assert_string_equal(warnings(), "");
    }
}

static void an_edit_keeps_the_other_parts_true(void **state) {
    (void)state;
    const ush_shader *original = described_shader(0x50);
    assert_true(same_bytes(assembled(program_text(original), original), original));
    const char *text = replaced(replaced(program_text(original), "dcl_temps 1", "dcl_temps 2"), "ret ",
                                "mov r1.x, cb0[5].x\nmax o0.x, r1.x, l(0.25)\nret");
    const ush_shader *edited = assembled(replaced(text, "CB0[2]", "CB0[6]"), original);
    assert_string_equal(warnings(), "");
    assert_contains(program_text(edited), "\nmax o0.x, r1.x, l(0.250000)\nret");
    assert_int_equal(word_of(part_of(edited, "STAT"), 0), 6);
    assert_int_equal(word_of(part_of(edited, "STAT"), 1), 2);
    assert_true(same_part(edited, original, "RDEF"));
    assert_string_equal(part_names(edited), part_names(original));
    assert_string_equal(part_names(assembled("ps_5_0", blank_shader(0x40))), "SHEX");
    assert_contains(warnings(), "Shader Model 4.0");
}

static void what_text_cannot_say_stays_raw(void **state) {
    static const char *const lines[] = {
        "raw 0x04000036, 0x00000012, 0x0010000a, 0x00000000 // mov r.x,",
        "raw 0x05000036, 0x00004001, 0x00000001, 0x0010000a, 0x00000000 // mov l(1),",
        "raw 0x06000036, 0x80100012, 0x00000041, 0x00000000, 0x0010000a, 0x00000000 // mov -r0.x,",
        "raw 0x820000be, 0x00000001 // sync_aoffimmi",
        "raw 0x04000078, 0x00000005, 0x00113000, 0x00000001 // fcall fp1[5]",
        "raw 0x0300005f, 0x00107012, 0x00000000 // dcl_input T0.x",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++, forget_all(state))
        assert_contains(
            program_text(assembled_by_force(replaced("ps_5_1\n*", "*", lines[i]), blank_shader(0x51))),
            lines[i]);
}

/* As a `raw` line, with up to three bits changed. */
static void append_damaged(ush_buffer *text, const ush_dxbc_instruction *instruction, uint64_t *seed) {
    size_t flips = 1 + random_below(seed, 3), bits[3];
    for (size_t i = 0; i < flips; i++)
        bits[i] = random_below(seed, (size_t)instruction->word_count * 32);
    for (uint32_t at = 0; at < instruction->word_count; at++) {
        char spelled[32];
        uint32_t word = ush_dxbc_word(instruction, at);
        for (size_t i = 0; i < flips; i++)
            word ^= (uint32_t)(bits[i] / 32 == at) << bits[i] % 32;
        append(text, spelled, (size_t)snprintf(spelled, sizeof spelled, "%s %u", at ? "," : "raw", word));
    }
}

static void damaged_instructions_list_exactly(void **state) {
    uint64_t seed = 11;
    size_t taken = 0, rounds = 40;
    for (size_t round = 0; round < rounds; round++, forget_all(state)) {
        const ush_shader *forms = assembled_by_force(every_form_text(), blank_shader(0x50));
        ush_assemble_options how = {.size = sizeof how, .like = blank_shader(0x50 + round % 2)};
        ush_buffer all = {0}, line = {0}, binary = {0};
        ush_container box;
        ush_dxbc_walker walker;
        assert_ok(ush_container_open(ush_shader_data(forms), ush_shader_size(forms), &box, &error), &error);
        assert_ok(ush_dxbc_walk_begin(&walker, &box, &error), &error);
        append(&all, round % 2 ? "ps_5_1\n" : "ps_5_0\n", 7);
        for (ush_dxbc_instruction each; ush_dxbc_next(&walker, &each); line.size = binary.size = 0) {
            append(&line, all.data, 7);
            append_damaged(&line, &each, &seed);
            append(&line, "\n", 1);
            if (!ush_assemble(forcing_context(), line.data, line.size, &how, ush_buffer_writer(&binary),
                              NULL)) {
                append(&all, line.data + 7, line.size - 7);
                taken++;
            }
        }
        const ush_shader *damaged = assembled_by_force(all.data, how.like);
        assert_true(same_part(damaged, assembled_by_force(program_text(damaged), how.like), "SHEX"));
        ush_buffer_free(&all);
        ush_buffer_free(&line);
        ush_buffer_free(&binary);
    }
    assert_true(taken > rounds * 100);
}

static void note_place(void *places, const ush_error *warning) {
    char place[32];
    append(places, place, (size_t)snprintf(place, sizeof place, "%u:%u ", warning->line, warning->column));
}

/* Literals are warned of as they are read, and declarations afterwards. */
static void each_warning_has_its_own_place(void **state) {
    (void)state;
    static const char text[] = "ps_5_0\ndcl_output o1.x\n\n  dcl_output o2.x\nmul o1.x, o2.x, l(2)\n";
    ush_buffer places = {0}, binary = {0};
    ush_context *context;
    ush_context_options options = {.size = sizeof options, .warn = note_place, .warn_user = &places};
    ush_assemble_options how = {.size = sizeof how, .like = blank_shader(0x50)};
    assert_int_equal(ush_context_create(&options, &context), USH_OK);
    assert_ok(ush_assemble(context, text, sizeof text - 1, &how, ush_buffer_writer(&binary), &error), &error);
    assert_string_equal(places.data, "5:19 2:1 4:3 ");
    ush_context_free(context);
    ush_buffer_free(&places);
    ush_buffer_free(&binary);
}

static void what_no_longer_agrees_is_warned_of(void **state) {
    static const struct {
        uint32_t model;
        const char *old, *replacement, *words;
    } cases[] = {
        {0x50, "s2,", "s3,", "RDEF does not describe"},
        {0x50, "dcl_sampler", "//", "still describes shadow"},
        {0x50, "mode_comparison", "mode_default", "gives shadow another type"},
        {0x50, "2dmsarray(4)", "3d", "gives scene another type"},
        {0x50, "u1, 16", "u1, 20", "gives queue another type"},
        {0x50, "CB0[2]", "CB0[7]", "gives $Globals a smaller size"},
        {0x51, "space=12", "space=2", "gives scene other registers"},
        {0x50, "v0.xy", "v0.xyz", "input signature lacks a component"},
        {0x50, "dcl_temps", "dcl_input_ps linear v2.x\ndcl_temps", "input signature lacks this register"},
        {0x50, "0.017453292", "2", "write 2.0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state)) {
        assembled(replaced(described_text(cases[i].model), cases[i].old, cases[i].replacement),
                  described_shader(cases[i].model));
        assert_contains(warnings(), cases[i].words);
    }
    const char *edit = replaced(described_text(0x50), "ret", "nop\nret");
    const ush_shader *original = with_part(described_shader(0x50), "SPDB", &(draft){.size = 4});
    draft twin = {0};
    ADD(&twin, 44, 0xffff0200, 8, 36, 0, 0, 0, 0, 0, 0xffff0200, 0xffff);
    assembled(edit, with_part(original, "Aon9", &twin));
    assert_contains(warnings(), "debug info in SPDB");
    assert_contains(warnings(), "level-9 program in Aon9");
    assembled(edit, assembled("CBV(b0)", described_shader(0x50)));
    assert_contains(warnings(), "the root signature does not cover shadow");
}

static void mutated_texts_fail_cleanly_or_verify(void **state) {
    (void)state;
    static const char marks[] = "0179xw._,-|+:*[](){}\"\n rlt";
    const char *texts[] = {every_form_text(), described_text(0x50), described_text(0x51)};
    const ush_shader *likes[] = {described_shader(0x50), described_shader(0x50), described_shader(0x51)};
    uint64_t seed = 5;
    size_t passed = 0, rounds = 6000;
    for (size_t round = 0; round < rounds; round++) {
        fixture text = copy_fixture(texts[round % 3], strlen(texts[round % 3]));
        for (size_t left = 1 + random_below(&seed, 2); left; left--)
            text.data[random_below(&seed, text.size)] = (uint8_t)marks[random_below(&seed, sizeof marks - 1)];
        size_t size = round % 8 ? text.size : 1 + random_below(&seed, text.size);
        ush_status status = try_text(forcing_context(), (const char *)text.data, size, likes[round % 3]);
        assert_true(status != USH_ERROR_MALFORMED || (error.line && error.column));
        passed += !status;
        free_fixture(&text);
    }
    assert_in_range(passed, rounds / 50, rounds / 2);
}

typedef struct edit {
    const char *text;
    const ush_shader *like;
} edit;

static ush_status assemble_edit(ush_context *context, void *user) {
    const edit *self = user;
    return try_text(context, self->text, strlen(self->text), self->like);
}

static void allocation_failures_are_clean(void **state) {
    (void)state;
    edit every_form = {replaced(every_form_text(), "\n", "\nnop\n"),
                       assembled_by_force(every_form_text(), described_shader(0x50))};
    sweep_allocation_failures(assemble_edit, &every_form);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(every_opcode_and_operand_type_comes_back),
        EDITING_TEST(each_form_has_the_format_s_tokens),
        EDITING_TEST(a_long_table_has_a_length_word),
        EDITING_TEST(errors_have_their_place),
        EDITING_TEST(text_as_people_save_it_gives_the_same),
        EDITING_TEST(what_shipped_fixes_do_is_taken),
        EDITING_TEST(an_edit_keeps_the_other_parts_true),
        EDITING_TEST(what_text_cannot_say_stays_raw),
        EDITING_TEST(damaged_instructions_list_exactly),
        EDITING_TEST(each_warning_has_its_own_place),
        EDITING_TEST(what_no_longer_agrees_is_warned_of),
        EDITING_TEST(mutated_texts_fail_cleanly_or_verify),
        EDITING_TEST(allocation_failures_are_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
