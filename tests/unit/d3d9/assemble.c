/* The expected words are worked out from the token layouts in Microsoft's driver documentation. */
#include "shaders.h"

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void each_form_gives_its_tokens(void **state) {
    (void)state;
    static const struct {
        const char *text, *as_listed;
        uint32_t words[9];
    } forms[] = {
        {"vs.1.1\nMOV oT3.rg, -C[ 7 + a0.x + 1 ].bg",
         "    mov oT3.xy, -c8[a0.x].zyyy\n",
         {0xfffe0101, 1, 0xe0030003, 0xa1562008, END_TOKEN}},
        {"vs_2_0 mov oPts, c2050.x",
         "mov oPts, c2050.x\n",
         {0xfffe0200, 0x02000001, 0xc00f0002, 0xb0000802, END_TOKEN}},
        {"vs_3_0\nmov o[aL + 2], -c3_abs[a0.z].w",
         "mov o2[aL], -c3[a0.z]_abs.w\n",
         {0xfffe0300, 0x04000001, 0xe00f2002, 0xf0e40800, 0xacff2003, 0xb0aa0000, END_TOKEN}},
        {"vs_2_a\n(!p0.y) mul r1.z, r2,\n r3 ; why",
         "    vs_2_x\n    (!p0.y) mul r1.z, r2, r3\n",
         {0xfffe0201, 0x14000005, 0x80040001, 0xbd551000, 0x80e40002, 0x80e40003, END_TOKEN}},
        {"ps_1_4\n+ mov_sat_d4 r3.a, 1 - v1.g",
         "\n  + mov_d4_sat r3.w, 1-v1.y\n",
         {0xffff0104, 0x40000001, 0x8e180003, 0x96550001, END_TOKEN}},
        {"ps_1_4\ntexld r1, t2_da.rga\nphase",
         "texld r1, t2_dw.xyww\n    phase\n",
         {0xffff0104, 66, 0x800f0001, 0xbaf40002, 0xfffd, END_TOKEN}},
        {"ps_1_1\ntex t2 /* two\nlines */ texcoord t3",
         "tex t2\n    texcoord t3\n",
         {0xffff0101, 66, 0xb00f0002, 64, 0xb00f0003, END_TOKEN}},
        {"ps_2_b\ndcl_pp t5.xy",
         "    ps_2_x\n    dcl_pp t5.xy\n",
         {0xffff0201, 0x0200001f, 0x80000000, 0xb0230005, END_TOKEN}},
        {"ps_3_sw\ndcl_color1_centroid v9.w",
         "    ps_3_sw\n    dcl_color1_centroid v9.w\n",
         {0xffff03ff, 0x0200001f, 0x8001000a, 0x90480009, END_TOKEN}},
        {"ps_3_0\n#line 3 \"a\"\n 12: dcl_volume s15",
         "dcl_volume s15\n",
         {0xffff0300, 0x0200001f, 0xa0000000, 0xa00f080f, END_TOKEN}},
        {"ps_3_0\ndef c1, +2.f, - .5e1, -1.#INF00, 1e-10",
         "def c1, 2, -5, -1.#INF, 1.00000001e-010\n",
         {0xffff0300, 0x05000051, 0xa00f0001, 0x40000000, 0xc0a00000, 0xff800000, 0x2edbe6ff, END_TOKEN}},
        {"vs_3_0\ndefi i2, -2147483648, 0x10, 0, 7",
         "defi i2, -2147483648, 16, 0, 7\n",
         {0xfffe0300, 0x05000030, 0xf00f0002, 0x80000000, 16, 0, 7, END_TOKEN}},
        {"ps_3_0\nrep i1\nbreak !p0.z\nendrep",
         "    rep i1\n      breakp !p0.z\n    endrep\n",
         {0xffff0300, 0x01000026, 0xf0e40001, 0x01000060, 0xbdaa1000, 39, END_TOKEN}},
        {"ps_3_0\nif_le r0.x, c0.y\nendif",
         "if_le r0.x, c0.y\n",
         {0xffff0300, 0x02060029, 0x80000000, 0xa0550000, 43, END_TOKEN}},
    };
    for (size_t i = 0; i < COUNT(forms); i++) {
        program made = assembled(forms[i].text, NULL);
        for (size_t k = 0; k < made.size / 4; k++)
            assert_int_equal(word_at(&made, k), forms[i].words[k]);
        assert_has(listed(&made, 0), forms[i].as_listed);
    }
}

/* fxc 10.1 gave each of these counts. */
static void slots_are_counted_as_fxc_does(void **state) {
    (void)state;
    static const char *const programs[][2] = {
        {"vs_1_1\nnop", " 0 instruction slots used\n"},
        {"vs_2_0\nlit r0, c0", " 1 instruction slot used\n"},
        {"vs_3_0\n(!p0) m4x4 r0, r1, c0", " 5 instruction slots used\n"},
        {"ps_1_3\ncmp r0, r1, r0, v0", " 1 instruction slot used\n"},
        {"ps_1_3\ntex t0\ntexbeml t1, t0", " 2 instruction slots used (2 texture, 0 arithmetic)\n"},
        {"ps_1_4\ntexdepth r5", " 1 instruction slot used\n"},
        {"ps_2_x\ndcl_2d s2\ntexldd r0, r1, s2, r3, r4",
         " 3 instruction slots used (1 texture, 2 arithmetic)\n"}};
    for (size_t i = 0; i < COUNT(programs); i++) {
        program made = assembled(programs[i][0], NULL);
        assert_has(listed(&made, 0), programs[i][1]);
    }
}

static void a_mistake_is_named_at_its_line(void **state) {
    (void)state;
    static const struct {
        const char *text, *words;
        ush_status status;
    } mistakes[] = {
        {"ps_3_0\nmvo r0, r1", "expected an instruction, not 'mvo'", USH_ERROR_MALFORMED},
        {"ps_3_0\nmov r0.yx, r1", "in the order xyzw", USH_ERROR_MALFORMED},
        {"ps_3_0\nmov r0, r1.xyzwx", "one to four", USH_ERROR_MALFORMED},
        {"ps_3_0\nadd r0, r1", "expected ','", USH_ERROR_MALFORMED},
        {"ps_3_0\nmov r0, r1, r2", "mov takes 2 operands", USH_ERROR_MALFORMED},
        {"ps_3_0\nmul r0, r1, 1.5", "a number needs a def", USH_ERROR_MALFORMED},
        {"ps_3_0\nmov r0, r2048", "more than 2047", USH_ERROR_MALFORMED},
        {"ps_3_0\ndef c0, 1e39, 0, 0, 0", "too large", USH_ERROR_MALFORMED},
        {"ps_3_0\nsetp p0, r0, r1", "a comparison", USH_ERROR_MALFORMED},
        {"ps_3_0\ndcl v0", "needs a semantic", USH_ERROR_MALFORMED},
        {"ps_2_0\ndcl_texcoord t0", "takes no semantic", USH_ERROR_MALFORMED},
        {"ps_2_0\ndcl_2d t0", "only a sampler", USH_ERROR_MALFORMED},
        {"ps_2_0\ntex t0", "ps_2_0 has no tex instruction", USH_ERROR_MALFORMED},
        {"vs_3_0\nmov oT0, r0", "vs_3_0 has no oT registers", USH_ERROR_MALFORMED},
        {"vs_1_1\nmov r0, c0[a0.y]", "only index by a0.x", USH_ERROR_MALFORMED},
        {"ps_1_4\nmov r0, -r1_dz", "both - and _dz", USH_ERROR_MALFORMED},
        {"ps_3_0\nraw 0x02000001, 0", "not one instruction", USH_ERROR_MALFORMED},
        {"ps_3_0\n/* nop\n", "comment has no end", USH_ERROR_MALFORMED},
        {"ps_3_0\nvs_3_0", "a second program", USH_ERROR_MALFORMED},
        {"\n#define A r0\nps_3_0", "C preprocessor", USH_ERROR_UNSUPPORTED},
        {"ps_3_0\nmov r0, c224", "ps_3_0 has no register c224", USH_ERROR_INCONSISTENT},
        {"ps_3_0\nmov r0, c0[aL]", "no computed index for c0", USH_ERROR_INCONSISTENT},
        {"ps_2_0\nmov r0, r1_abs", "ps_2_0 has no modifier _abs", USH_ERROR_INCONSISTENT},
        {"ps_2_0\nmov_x2 r0, r1", "no modifier _x2", USH_ERROR_INCONSISTENT},
        {"vs_2_0\nmov_pp r0, r1", "_pp", USH_ERROR_INCONSISTENT},
        {"ps_2_0\n+mov r0, r1", "co-issued", USH_ERROR_INCONSISTENT},
        {"ps_3_0\nslt r0, r1, r2", "ps_3_0 has no slt instruction", USH_ERROR_INCONSISTENT},
        {"ps_3_0\n(r0) mov r0, r1", "only p0", USH_ERROR_INCONSISTENT},
        {"ps_3_0\nif b0\nnop", "this if has no end", USH_ERROR_INCONSISTENT},
        {"ps_3_0 loop aL, i0\nendrep", "no open rep", USH_ERROR_INCONSISTENT},
        {"ps_3_0 if b0 else\nelse endif", "no open if", USH_ERROR_INCONSISTENT},
        {"ps_3_0\nbreak", "no open loop", USH_ERROR_INCONSISTENT},
        {"ps_3_0\nraw 0x00000070", "is not known", USH_ERROR_INCONSISTENT},
    };
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        program made;
        assert_error(try_assembling(mistakes[i].text, NULL, false, &made), &last_error, mistakes[i].status,
                     mistakes[i].words);
        assert_int_equal(last_error.line, 2);
        assert_int_equal(made.size, 0);
        /* What tokens can hold can be forced, and then fails verification. */
        assert_int_equal(try_assembling(mistakes[i].text, NULL, true, &made) == USH_OK,
                         mistakes[i].status == USH_ERROR_INCONSISTENT);
        if (made.size)
            assert_error(ush_verify(NULL, opened(&made), &last_error), &last_error, USH_ERROR_INCONSISTENT,
                         mistakes[i].words);
    }
}

static void what_only_the_validator_refuses_is_a_warning(void **state) {
    (void)state;
    assembled(
        "ps_3_0\ndcl_color v0\ntexld r0, v0, s3\ntexld r0, v0, s3\nadd r0, c0, c1\nadd r0, c0.x, c0\ncall l2",
        NULL);
    assert_string_equal(
        last_warnings,
        "3: s3 has no dcl, which Microsoft's validator requires\n"
        "5: Microsoft's validator lets no instruction read both c0 and c1; move one to a temporary\n"
        "7: l2 has no label, which Microsoft's validator requires\n");
    assembled("vs.1.0\nmov oPos, v0", NULL);
    assert_string_equal(last_warnings, "");
}

static void an_edit_keeps_the_comments_and_the_unlisted_bits(void **state) {
    (void)state;
    program original = {0}, wanted = {0};
    ADD_WORDS(&original, 0xffff0200, 0x0001fffe, 1, 0x05000051, 0xa00f0000, 0x7fc01234, 0, 0, 0, 0x0200001f,
              0x8000000a, 0x900f0000, 0x0001fffe, 2, 0x02000001, 0x800f0800, 0x90e40000, END_TOKEN, 0);
    ADD_WORDS(&wanted, 0xffff0200, 0x0001fffe, 1, 0x05000051, 0xa00f0000, 0x7fc01234, 0x3f800000, 0, 0,
              0x0200001f, 0x8000000a, 0x900f0000, 0, 0x0001fffe, 2, 0x02000001, 0x800f0800, 0x90e40000,
              END_TOKEN, 0);
    program made = assembled(
        edited_text(edited_text(listed(&original, 0), "QNAN, 0", "QNAN, 1"), "mov", "nop\nmov"), &original);
    assert_same_program(made, wanted);
    assert_error(try_assembling("vs_2_0", &original, false, &made), &last_error, USH_ERROR_FORMAT, "vertex");
}

static void source_lines_follow_their_instructions(void **state) {
    (void)state;
    program original = drafted("skin_vs");
    const char *text = edited_text(listed(&original, 0), "    mul r0.x", "nop\nnop\n    mul r0.x");
    text = edited_text(
        text, "    dp4 r1.x, v0, c0[a0.x]\n    dp4 r1.y, v0, c1[a0.x]\n    dp4 r1.z, v0, c2[a0.x]\n", "");
    program made = assembled(text, &original);
    assert_has(listed(&made, 0), "    nop\n    nop\n\n#line 10 \"skin.hlsl\"\n    mul r0.x, v2.x, c40.x  // "
                                 "bone<0>\n    mova a0.x, r0.x\n\n#line 15\n    mov r1.w");
}

static void a_preshader_is_kept_but_not_edited(void **state) {
    (void)state;
    program original = drafted("lit_ps"),
            made = assembled(edited_text(listed(&original, 0), "mul r0, r0", "add r0, r0"), &original);
    assert_has(listed(&made, 0), "preshader");
    assert_error(
        try_assembling(edited_text(listed(&original, 0), "(0.25, 2)", "(0.25, 3)"), &original, false, &made),
        &last_error, USH_ERROR_LOSSY, "preshader");
    assembled(listed(&original, 0), NULL);
    assert_has(last_warnings, "the preshader is left out");
    made = assembled(listed(&original, USH_LIST_EXACT), NULL);
    assert_string_equal(last_warnings, "");
    assert_same_program(made, original);
}

/* Most bits of an operand have a meaning, so a few changed bits mostly give another instruction. */
static void any_tokens_survive_their_listing(void **state) {
    (void)state;
    static const uint32_t versions[] = {0xfffe0101, 0xfffe0200, 0xfffe0300, 0xffff0101,
                                        0xffff0104, 0xffff0201, 0xffff0300};
    uint64_t seed = 19;
    size_t spelled = 0, rounds = 100000;
    for (size_t round = 0; round < rounds; round++) {
        uint32_t version = versions[round % COUNT(versions)], length = (uint32_t)random_below(&seed, 6);
        program original = {0}, made;
        ADD_WORDS(&original, version,
                  (uint32_t)random_below(&seed, 98) | (version & 0x200 ? length << 24 : 0));
        while (length--)
            ADD_WORDS(&original,
                      0x800f0000 | ((uint32_t)random_bits(&seed) & (round % 3 ? 0x70f00003 : 0x7fff3801)));
        original.bytes[4 + random_below(&seed, original.size - 4)] ^=
            (uint8_t)(round % 2 << random_below(&seed, 8));
        ADD_WORDS(&original, END_TOKEN);
        ush_buffer text = {0};
        if (!ush_list(NULL, opened(&original), NULL, ush_buffer_writer(&text), NULL)) {
            spelled += !strstr(text.data, "raw");
            made = assembled(text.data, &original);
            assert_same_program(made, original);
            assert_ok(try_assembling(listed(&original, USH_LIST_EXACT), NULL, true, &made), &last_error);
            assert_memory_equal(made.bytes, original.bytes, made.size);
        }
        ush_buffer_free(&text);
    }
    assert_true(spelled > 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_gives_its_tokens),
        cmocka_unit_test(slots_are_counted_as_fxc_does),
        cmocka_unit_test(a_mistake_is_named_at_its_line),
        cmocka_unit_test(what_only_the_validator_refuses_is_a_warning),
        cmocka_unit_test(an_edit_keeps_the_comments_and_the_unlisted_bits),
        cmocka_unit_test(source_lines_follow_their_instructions),
        cmocka_unit_test(a_preshader_is_kept_but_not_edited),
        cmocka_unit_test(any_tokens_survive_their_listing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
