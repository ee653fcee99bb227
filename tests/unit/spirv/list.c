#include "sketch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BARE = USH_LIST_NO_HEADER | USH_LIST_NO_INDENT };

static void expect_fixture(const char *name, uint32_t flags, const char *listing) {
    fixture file = load_fixture(name);
    for (int order = 0; order < 2; order++) {
        outcome result = run(LIST, file, flags);
        assert_ok(result.status, &result.error);
        assert_int_equal(result.warning_count, 0);
        assert_listing(&result.listing, listing);
        free_outcome(&result);
        swap_byte_order(file);
    }
    free_fixture(&file);
}

/* Frees the file. `warning` is NULL if there should be none. */
static void expect_text(fixture file, uint32_t flags, const char *expected, const char *warning) {
    outcome result = run(LIST, file, flags);
    assert_ok(result.status, &result.error);
    assert_string_equal(result.listing.data, expected);
    assert_int_equal(result.warning_count, warning != NULL);
    if (warning)
        assert_non_null(strstr(result.warning.message, warning));
    free_outcome(&result);
    free_fixture(&file);
}

static void fixtures_list_as_spirv_dis_does_in_either_byte_order(void **state) {
    static const char *const names[] = {"colliding_and_keyword_names", "debug_unicode_source",
                                        "float_special_values",        "lib_ray_stages",
                                        "ms_triangle_outputs",         "pointer_to_own_type_debug_info",
                                        "signed_constants_8_16_64",    "strings_with_escapes_and_utf8",
                                        "switch_on_64_bit_value",      "vulkan_bindings"};
    (void)state;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char name[80], listing[80];
        (void)snprintf(name, sizeof name, "spirv/%s.spv", names[i]);
        (void)snprintf(listing, sizeof listing, "spirv/%s.spv.txt", names[i]);
        expect_fixture(name, 0, listing);
        /* This flag changes nothing here, but leaves the fast path. */
        expect_fixture(name, USH_LIST_HANDLE_UNKNOWN_OPCODES, listing);
    }
}

static void options_equal_those_of_spirv_dis(void **state) {
    const char *groups = "spirv/decoration_groups.spv", *cases = "spirv/switch_on_64_bit_value.spv";
    (void)state;
    expect_fixture(groups, USH_LIST_COLOR | USH_LIST_OFFSETS, "spirv/options/color_offsets.txt");
    expect_fixture(groups, USH_LIST_COMMENT, "spirv/options/comment.txt");
    expect_fixture(cases, BARE | USH_LIST_RAW_ID, "spirv/options/bare.txt");
    expect_fixture(cases, USH_LIST_NESTED_INDENT | USH_LIST_REORDER_BLOCKS | USH_LIST_COMMENT,
                   "spirv/options/nested_reordered.txt");
}

static void names_made_of_digits_collide_with_numbers(void **state) {
    (void)state;
    expect_text(sketch("Name 1 '2'; String 2 ''; String 3 ''; Name 4 '3'; Name 5 ''; Name 6 'a.\xc3\xa9Z9';"),
                BARE,
                "OpName %2 \"2\"\n%2_0 = OpString \"\"\n%3 = OpString \"\"\nOpName %3_0 \"3\"\n"
                "OpName %_ \"\"\nOpName %a___Z9 \"a.\xc3\xa9Z9\"\n",
                NULL);
}

static void many_ids_share_a_name_and_pass_the_bound(void **state) {
    enum { COUNT = 100000, LONGEST = 24 };
    char *source = malloc((size_t)COUNT * LONGEST), *at = source;
    (void)state;
    assert_non_null(source);
    for (unsigned i = 1; i <= COUNT; i++)
        at += snprintf(at, LONGEST, "Name %u 'x';", i * 40000);
    /* spirv-dis would try 5,000 million suffixes. */
    fixture file = sketch(source);
    outcome result = run(LIST, file, BARE);
    const char *last = "OpName %x_99998 \"x\"\n";
    assert_ok(result.status, &result.error);
    assert_string_equal(result.listing.data + result.listing.size - strlen(last), last);
    free_outcome(&result);
    free_fixture(&file);
    free(source);
}

static void small_floats_are_hexadecimal(void **state) {
    (void)state;
    expect_text(sketch("TypeFloat 1 8 4214; Constant 1 2 0x81; TypeFloat 3 8 4226; Constant 3 4 0;"
                       "TypeFloat 5 8 4227; Constant 5 6 0xa0;"),
                BARE,
                "%fp8e4m3 = OpTypeFloat 8 Float8E4M3EXT\n%fp8e4m3_n0x1pn9 = OpConstant %fp8e4m3 -0x1p-9\n"
                "%fp8e8m0 = OpTypeFloat 8 Float8UnsignedE8M0EXT\n"
                "%fp8e8m0_0x1pn127 = OpConstant %fp8e8m0 0x1p-127\n"
                "%mxint8 = OpTypeFloat 8 MXInt8EXT\n%mxint8_n0x1_8p_0 = OpConstant %mxint8 -0x1.8p+0\n",
                NULL);
}

#define NOTE "  ; note: ID bound may be incorrect after reassembly\n"

static void what_is_newer_than_the_grammar_is_listed_with_one_warning(void **state) {
    static const char *const cases[][3] = {
        {"9999 1 2; 9998;", "OpUnknown(9999, 3) 1 2" NOTE "OpUnknown(9998, 1)" NOTE, "opcode 9999"},
        {"Capability 9999;", "OpCapability !9999\n", "Capability 9999"},
        {"Decorate 1 9999 7 0;", "OpDecorate %1 !9999 !7 !0\n", "Decoration 9999"},
        {"TypeImage 2 1 99 0 0 0 1 3;", "%2 = OpTypeImage %1 !99 0 0 0 1 !3\n", "Dim 99"},
        {"CooperativeMatrixReduceEXT 1 2 3 0 4;", "%2 = OpCooperativeMatrixReduceEXT %1 %3 !0 %4\n",
         "CooperativeMatrixReduce 0"},
        {"Store 1 2 0x40000002 4;", "OpStore %1 %2 !1073741826 !4\n", "MemoryAccess"},
        {"TypeFloat 1 8 77; Constant 1 2 3;", "OpUnknown(22, 4) 1 8 77" NOTE "%2 = OpConstant %1 !3\n",
         "FPEncoding 77"},
        {"TypeInt 1 96 0; Constant 1 2 3 4 5;", "%1 = OpTypeInt 96 0\n%2 = OpConstant %1 !3 !4 !5\n",
         "number"},
        {"ExtInstImport 1 'A\nB'; ExtInst 2 3 1 4 5;",
         "%1 = OpExtInstImport !4328001  ; \"A?B\"\n%3 = OpExtInst %2 !1 !4 !5\n", "instruction set"},
        {"ExtInstImport 1 'OpenCL.std'; ExtInst 2 3 1 999 5;",
         "%1 = OpExtInstImport \"OpenCL.std\"\n%3 = OpExtInst %2 %1 !999 !5\n", "ids are numbers"},
        {"ExtInstImport 1 'NonSemantic.New'; ExtInst 2 3 1 4 5;",
         "%1 = OpExtInstImport \"NonSemantic.New\"\n%3 = OpExtInst %2 %1 4 %5\n", NULL},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_text(sketch(cases[i][0]), BARE | USH_LIST_RAW_ID, cases[i][1], cases[i][2]);
    expect_text(sketch("TypePointer 2 999 1; Undef 2 3;"), BARE | USH_LIST_HANDLE_UNKNOWN_OPCODES,
                "OpUnknown(32, 4) 2 999 1" NOTE "%3 = OpUndef %2\n", NULL);
}

static void odd_but_readable_modules_are_listed(void **state) {
    (void)state;
    expect_text(sketch("EntryPoint 0 1 'v';"), BARE, "OpEntryPoint Vertex %1 \"v\"\n", "never defined");
    expect_text(sketch("String 1 '\x1b[2J\"';"), BARE | USH_LIST_ESCAPE_CONTROLS,
                "%1 = OpString \"\\x1b[2J\\\"\"\n", NULL);
    expect_text(
        sketch("Function 1 2 0 3; Label 4; Branch 77; Label 5; FunctionEnd;"), BARE | USH_LIST_REORDER_BLOCKS,
        "%2 = OpFunction %1 None %3\n%4 = OpLabel\nOpBranch %77\n%5 = OpLabel\nOpFunctionEnd\n", NULL);

    fixture padded = sketch("MemoryModel 0 0; 0 0 0;");
    set_word(padded, 8, 0);
    set_word(padded, GENERATOR_WORD, 0xfffe0003);
    set_word(padded, BOUND_WORD, UINT32_MAX);
    expect_text(padded, USH_LIST_NO_INDENT,
                "; SPIR-V\n; Version: 1.6\n; Generator: Unknown(65534); 3\n; Bound: 4294967295\n; Schema: 0\n"
                "OpMemoryModel Logical Simple\n",
                NULL);
}

static fixture provisional(const char *instructions) {
    fixture file = sketch(instructions);
    set_word(file, VERSION_WORD, 99);
    return file;
}

static void provisional_modules_keep_their_own_opcodes(void **state) {
    fixture file = provisional("1 2 450; 6 4 3; 40 1 3 0 2; 208 4; 999; 42;");
    (void)state;
    outcome verified = run(VERIFY, file, 0), reflected = run(REFLECT, file, 0),
            described = run(DESCRIBE, file, 0);
    assert_ok(verified.status, &verified.error);
    assert_error(reflected.status, &reflected.error, USH_ERROR_UNSUPPORTED, "provisional");
    assert_ok(described.status, &described.error);
    assert_string_equal(described.info->version, "provisional");
    assert_int_equal(described.info->entry_points[0]->stage, USH_STAGE_FRAGMENT);
    assert_int_equal(described.info->block_count, 1);
    free_outcome(&described);
    expect_text(
        file, USH_LIST_NO_INDENT,
        "; SPIR-V\n; Version: 99 (provisional)\n; Generator: Unknown(0); 0\n; Bound: 100\n; Schema: 0\n"
        "OpSource 2 450\nOpEntryPoint 4 3\nOpFunction 1 3 0 2\nOpLabel 4\nOpUnknown(999, 1)\nOpFunctionEnd\n",
        NULL);

    fixture later = provisional("Source 2 140;");
    outcome refused = run(LIST, later, 0);
    assert_error(refused.status, &refused.error, USH_ERROR_UNSUPPORTED, "later numbering");
    free_fixture(&later);
}

/* Strings are read in steps, but never past the end of the module. */
static void names_of_every_length_are_whole(void **state) {
    static const char dotted[] = "a.bcdefghijklmnopqrstuvwxyz_0123456789",
                      plain[] = "a_bcdefghijklmnopqrstuvwxyz_0123456789";
    (void)state;
    for (int length = 1; length < (int)sizeof dotted; length++) {
        for (int is_last = 0; is_last < 2; is_last++) {
            char instructions[100], expected[200];
            (void)snprintf(instructions, sizeof instructions, "Name 1 '%.*s'; %s", length, dotted,
                           is_last ? "" : "Nop; Nop; Nop; Nop;");
            (void)snprintf(expected, sizeof expected, "OpName %%%.*s \"%.*s\"\n%s", length, plain, length,
                           dotted, is_last ? "" : "OpNop\nOpNop\nOpNop\nOpNop\n");
            expect_text(sketch(instructions), BARE, expected, NULL);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixtures_list_as_spirv_dis_does_in_either_byte_order),
        cmocka_unit_test(options_equal_those_of_spirv_dis),
        cmocka_unit_test(names_made_of_digits_collide_with_numbers),
        cmocka_unit_test(many_ids_share_a_name_and_pass_the_bound),
        cmocka_unit_test(names_of_every_length_are_whole),
        cmocka_unit_test(small_floats_are_hexadecimal),
        cmocka_unit_test(what_is_newer_than_the_grammar_is_listed_with_one_warning),
        cmocka_unit_test(odd_but_readable_modules_are_listed),
        cmocka_unit_test(provisional_modules_keep_their_own_opcodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
