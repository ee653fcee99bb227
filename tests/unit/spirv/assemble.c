#include "texts.h"

#include <stdio.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
enum { PRESERVE = USH_ASSEMBLE_PRESERVE_NUMERIC_IDS, HEADER_SIZE = 20 };

static ush_status try_text(const char *text, const char *environment, ush_buffer *out, ush_error *error) {
    ush_assemble_options options = {.target_environment = environment};
    return ush_assemble(NULL, text, strlen(text), &options, ush_buffer_writer(out), error);
}

static void assert_words(const char *text, uint32_t flags, const char *instructions) {
    fixture ours = assembled(text, flags), wanted = sketch(instructions);
    assert_int_equal(ours.size, wanted.size);
    assert_memory_equal(ours.data + HEADER_SIZE, wanted.data + HEADER_SIZE, ours.size - HEADER_SIZE);
    free_fixture(&ours);
    free_fixture(&wanted);
}

static void ids_are_numbered_as_they_appear(void **state) {
    (void)state;
    const char *text = "%r = OpIAdd %7 %1 %b\n%010 = OpIAdd %7 %r %123456789";
    assert_words(text, 0, "IAdd 1 2 3 4; IAdd 1 5 2 6;");
    assert_words(text, PRESERVE, "IAdd 7 2 1 3; IAdd 7 8 2 123456789;");
}

static void operands_follow_the_grammar(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"OpStore %a %b MakePointerAvailable|Aligned 4 %c", "Store 1 2 10 4 3;"},
        {"OpDecorateStringGOOGLE %a HlslSemanticGOOGLE \"a\\\"; b\"", "DecorateString 1 5635 540746337 98;"},
        {"%s = OpExtInstImport \"GLSL.std.450\" %a = OpExtInst %t %s Sqrt %x %b = OpExtInst %t %s 31 %x",
         "ExtInstImport 1 'GLSL.std.450'; ExtInst 2 3 1 31 4; ExtInst 2 5 1 31 4;"},
        {"%s = OpExtInstImport \"Foo\" %a = OpExtInst %t %s 4 %x 9",
         "ExtInstImport 1 'Foo'; ExtInst 2 3 1 4 4 9;"},
        {"%r = OpSpecConstantOp %t CompositeExtract %c 0 1", "SpecConstantOp 1 2 81 3 0 1;"},
        {"%t = OpTypeInt 64 1 %v = OpUndef %t OpSwitch %v %d -1 %d",
         "TypeInt 1 64 1; Undef 1 2; Switch 2 3 4294967295 4294967295 3;"},
        {"%v = OpUndef %t %v = OpUndef %t", "Undef 1 2; Undef 1 2;"},
        {"%r = OpLoad !9 %p 1.0 -1 \"a\"", "Load 9 1 2 1065353216 4294967295 97;"},
        {"OpNop !0x20011 1 OpUnknown(9999, 3) %a 2", "Nop; Capability 1; 9999 1 2;"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_words(cases[i][0], 0, cases[i][1]);
}

static void literals_round_as_their_types_do(void **state) {
    (void)state;
    static const struct {
        const char *type, *text;
        uint32_t last_word;
    } cases[] = {{"Int 8 1", "0x80", 0xffffff80},
                 {"Int 16 0", "0177777", 0xffff},
                 {"Int 64 1", "-9223372036854775808", 0x80000000},
                 {"Float 32", "0.1", 0x3dcccccd},
                 {"Float 32", "-0", 0x80000000},
                 {"Float 32", "0x1.8p+128", 0x7fc00000},
                 {"Float 32", "0x1.ffffffp0", 0x3fffffff},
                 {"Float 32", "0x1p-149", 1},
                 {"Float 64", "2.5e0", 0x40040000},
                 {"Float 16", "65535", 0x7bff},
                 {"Float 16", "0.3", 0x34cc},
                 {"Float 16 BFloat16KHR", "0.3", 0x3e99},
                 {"Float 8 Float8E4M3EXT", "420", 0x7d},
                 {"Float 8 Float8E5M2EXT", "1e-42", 0},
                 {"Float 6 Float6E2M3EXT", "6", 0x1c},
                 {"Float 4 Float4E2M1EXT", "0x1p-1", 1},
                 {"Float 8 Float8UnsignedE8M0EXT", "0.5", 126},
                 {"Float 8 MXInt8EXT", "-1", 0xc0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[128];
        (void)snprintf(text, sizeof text, "%%t = OpType%s %%c = OpConstant %%t %s", cases[i].type,
                       cases[i].text);
        fixture file = assembled(text, 0);
        assert_int_equal(word_of(file, file.size / 4 - 1), cases[i].last_word);
        free_fixture(&file);
    }
}

static void assert_header(fixture file, uint32_t version, uint32_t generator, uint32_t bound,
                          uint32_t schema) {
    uint32_t wanted[] = {0x07230203, version, generator, bound, schema};
    for (size_t i = 0; i < COUNT(wanted); i++)
        assert_int_equal(word_of(file, i), wanted[i]);
    free_fixture(&file);
}

static void comments_restore_the_header(void **state) {
    (void)state;
    const char *text =
        "; Version: 1.3\n; Generator: Google spiregg; 2\n; Bound: 50\n; Schema: 4\n%9 = OpTypeVoid";
    assert_header(assembled(text, PRESERVE), 0x10300, 0xe0002, 50, 4);
    assert_header(assembled(text, 0), 0x10300, 0xe0002, 2, 0);
    assert_header(assembled("; Generator: Unknown(999); 1\n; Bound: 2\n%9 = OpTypeVoid", PRESERVE), 0x10600,
                  0x3e70001, 10, 0);
    ush_buffer out = {0};
    ush_error error;
    assert_ok(try_text(text, "vulkan1.2", &out, &error), &error);
    assert_header(take_buffer(&out), 0x10500, 0xe0002, 2, 0);
    assert_error(try_text(text, "vulkan9", &out, &error), &error, USH_ERROR_ARGUMENT, "'vulkan9'");
}

static void the_other_line_ends_decide_those_in_a_string(void **state) {
    (void)state;
    assert_words("OpSourceExtension \"a\r\nb\"\nOpNop", 0, "SourceExtension 'a\r\nb'; Nop;");
    assert_words("\xef\xbb\xbfOpSourceExtension\t\"a\r\nb\r\r\n\" ; c\r\nOpNop", 0,
                 "SourceExtension 'a\nb\r\n'; Nop;");
}

static void assert_round_trip(fixture file) {
    outcome listed = run(LIST, file, USH_LIST_RAW_ID);
    assert_ok(listed.status, &listed.error);
    fixture again = assembled(listed.listing.data, PRESERVE);
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.data, file.data, file.size);
    free_outcome(&listed);
    free_fixture(&again);
    free_fixture(&file);
}

static const char *const fixtures[] = {"spirv/constants_of_each_kind.spv", "spirv/float_special_values.spv",
                                       "spirv/strings_with_escapes_and_utf8.spv",
                                       "spirv/pointer_to_own_type_debug_info.spv",
                                       "spirv/decoration_groups.spv"};

static void listings_give_their_modules_back(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(fixtures); i++)
        assert_round_trip(load_fixture(fixtures[i]));
    assert_round_trip(
        sketch("Decorate 2 9999 1; ExtInstImport 1 'Foo'; ExtInst 2 3 1 4 5; 9999 1 2; TypeFloat 6 8 9999;"
               "Constant 6 7 3; TypeInt 8 96 0; Constant 8 9 3 4 5;"));
    fixture provisional = sketch("1 2 450; 4 1 'GLSL.std.450'; 9999 7;");
    set_word(provisional, VERSION_WORD, 99);
    assert_round_trip(provisional);
    enum { SECOND_ARM = 47 }; /* It is listed just as the first is. */
    for (uint32_t generator = 0; generator < 64; generator += generator + 1 == SECOND_ARM ? 2 : 1) {
        fixture file = sketch("Nop;");
        set_word(file, GENERATOR_WORD, generator << 16 | 3);
        assert_round_trip(file);
    }
}

static void errors_say_where_and_what_was_expected(void **state) {
    (void)state;
    static const struct {
        const char *text, *message;
        uint32_t line, column;
    } cases[] = {
        {"OpNop\n  OpCapabilty Shader", "did you mean OpCapability?", 2, 3},
        {"OpCapability shader", "a value of Capability, but found 'shader'; did you mean Shader?", 1, 14},
        {"OpStore %a %b Aligned|Volatle", "did you mean Volatile?", 1, 23},
        {"OpStore %a ; why\nOpNop", "an id such as %name in OpStore, but the instruction ends", 1, 11},
        {"OpStore %a b", "but found 'b'", 1, 12},
        {"OpStore %a %b.c", "only letters, digits", 1, 14},
        {"OpReturn %a", "one operand too many", 1, 10},
        {"OpLabel", "'%name =' before OpLabel", 1, 1},
        {"%a = OpNop", "has no result", 1, 1},
        {"OpName %a \"x\nOpNop", "end with a double quote", 1, 11},
        {"OpName %a \"x\\\"", "end with a double quote", 1, 11},
        {"%t = OpTypeInt 8 1 %c = OpConstant %t 128", "8-bit signed integer", 1, 39},
        {"%t = OpTypeFloat 16 %c = OpConstant %t 65536", "16-bit float", 1, 40},
        {"%c = OpConstant %t 1", "defined before this number", 1, 20},
        {"%t = OpTypeVoid\n%t = OpTypeBool", "%t is already defined", 2, 1},
        {"%r = OpExtInst %t %s Sqrt %x", "an earlier OpExtInstImport", 1, 19},
        {"OpUnknown(9, 3) 1", "a word count of 2", 1, 14}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        ush_buffer out = {0};
        ush_error error;
        assert_error(try_text(cases[i].text, NULL, &out, &error), &error, USH_ERROR_MALFORMED,
                     cases[i].message);
        assert_int_equal(error.line, cases[i].line);
        assert_int_equal(error.column, cases[i].column);
        assert_int_equal(out.size, 0);
    }
}

static void a_damaged_listing_assembles_or_gives_its_line(void **state) {
    (void)state;
    static const char marks[] = "%!\"\\;=|(), \r\n-.0x9pO\xff";
    uint64_t seed = 4;
    for (size_t i = 0; i < COUNT(fixtures); i++) {
        fixture file = load_fixture(fixtures[i]);
        outcome listed = run(LIST, file, 0);
        for (int round = 0; round < 1000; round++) {
            fixture text =
                copy_fixture(listed.listing.data, 16 + random_below(&seed, listed.listing.size - 15));
            for (int edit = 0; edit < round % 4; edit++)
                text.data[12 + random_below(&seed, text.size - 12)] =
                    (uint8_t)marks[random_below(&seed, sizeof marks - 1)];
            ush_buffer out = {0};
            ush_error error;
            ush_assemble_options options = {.flags = round & 4 ? PRESERVE : 0};
            if (ush_assemble(NULL, text.data, text.size, &options, ush_buffer_writer(&out), &error))
                assert_true(out.size == 0 && (error.status == USH_ERROR_FORMAT || error.line));
            else
                assert_true(out.size >= HEADER_SIZE && out.size % 4 == 0);
            ush_buffer_free(&out);
            free_fixture(&text);
        }
        free_outcome(&listed);
        free_fixture(&file);
    }
}

static ush_status assemble_listing(ush_context *context, void *user) {
    const fixture *text = user;
    ush_buffer out = {0};
    ush_assemble_options options = {.flags = PRESERVE};
    ush_status status =
        ush_assemble(context, text->data, text->size, &options, ush_buffer_writer(&out), NULL);
    ush_buffer_free(&out);
    return status;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    fixture text = load_fixture("spirv/particles.spv.txt");
    sweep_allocation_failures(assemble_listing, &text);
    free_fixture(&text);
}

static void count_warning(void *count, const ush_error *warning) {
    (void)warning;
    ++*(unsigned *)count;
}

static void only_the_first_warnings_are_given(void **state) {
    static const char line[] = "%a = OpUndef %b\n";
    unsigned count = 0;
    ush_context_options options = {.size = sizeof options, .warn = count_warning, .warn_user = &count};
    ush_context *context;
    ush_buffer text = {0}, out = {0};
    ush_error error;
    (void)state;
    for (int i = 0; i < 100; i++)
        assert_true(ush_buffer_writer(&text).write(&text, line, sizeof line - 1));
    assert_int_equal(ush_context_create(&options, &context), USH_OK);
    assert_ok(ush_assemble(context, text.data, text.size, NULL, ush_buffer_writer(&out), &error), &error);
    assert_int_equal(count, 20);
    assert_int_equal(out.size, 20 + 100 * 12);
    ush_context_free(context);
    ush_buffer_free(&text);
    ush_buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(ids_are_numbered_as_they_appear),
                                       cmocka_unit_test(operands_follow_the_grammar),
                                       cmocka_unit_test(literals_round_as_their_types_do),
                                       cmocka_unit_test(comments_restore_the_header),
                                       cmocka_unit_test(the_other_line_ends_decide_those_in_a_string),
                                       cmocka_unit_test(listings_give_their_modules_back),
                                       cmocka_unit_test(errors_say_where_and_what_was_expected),
                                       cmocka_unit_test(a_damaged_listing_assembles_or_gives_its_line),
                                       cmocka_unit_test(only_the_first_warnings_are_given),
                                       cmocka_unit_test(every_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
