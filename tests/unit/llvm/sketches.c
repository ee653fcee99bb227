/* Bitcode that other producers write, and bitcode that is wrong. */
#include "bitcode.h"

#include <inttypes.h>
#include <stdio.h>
#include <unshade/llvm.h>
#include <unshade/unshade.h>

/* Types 0 to 4 are void, i32, void (), float and [2 x i32]. */
#define TYPES "{8 1 1; {17 1 5; 2; 7 32; 21 0 0; 3; 11 2 1; } "
/* Value 0 is a function with a body. */
#define FUNCTION TYPES "8 2 0 0 0 0 0 0 0; "
/* Its value 1 is i32 1. */
#define BODY FUNCTION "{12 1 1; {11 4 2; } "

static void expect_text(const char *script, const char *expected) {
    fixture file = sketch_container(script);
    ush_shader *shader;
    ush_buffer text = {0};
    ush_error error;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_ok(ush_list(NULL, shader, NULL, ush_buffer_writer(&text), &error), &error);
    assert_string_equal(text.data, expected);
    ush_buffer_free(&text);
    ush_close(shader);
    free_fixture(&file);
}

static void equal_metadata_is_listed_once(void **state) {
    (void)state;
    /* Two equal constants and strings in equal tuples, one of them reached before it is defined. */
    expect_text(TYPES "{11 4 14; 4 14; } {15 2 1 0; 2 1 1; 1 's'; 1 's'; 3 1 3; 3 5; 3 8; 3 2 4; 5 5;"
                      "4 'n'; 10 5 6 8; } }",
                "\n!n = !{!0, !0, !2}\n\n!0 = !{!1}\n!1 = !{i32 7, !\"s\"}\n!2 = distinct !{!1}\n\n");
}

static void constants_are_listed_in_llvms_one_form(void **state) {
    (void)state;
    expect_text(TYPES "7 4 2 6 0 0 0; 7 4 2 7 0 0 0; 7 4 2 8 0 0 0; {11 2; 3; 1 4; 7 3 3; 7 4 4; 7 3 4; } }",
                "\n@0 = global [2 x i32] zeroinitializer\n@1 = global [2 x i32] undef\n"
                "@2 = global [2 x i32] [i32 0, i32 undef]\n\n");
}

static void a_repeated_struct_name_merges_or_is_numbered(void **state) {
    (void)state;
    expect_text("{8 1 1; {17 1 5; 7 32; 7 32; 19 'S'; 20 0 0; 19 'S'; 20 0 1; 19 'S'; 20 0 0 0; }"
                "7 2 2 0 0 0 0; 7 3 2 0 0 0 0; 7 4 2 0 0 0 0; }",
                "\n%S = type { i32 }\n%S.1 = type { i32, i32 }\n\n@0 = external global %S\n"
                "@1 = external global %S\n@2 = external global %S.1\n\n");
}

static void a_use_list_reorders_predecessors(void **state) {
#define THREE_BRANCHES FUNCTION "{12 1 4; 11 3; 11 3; 11 3; 10; "
#define LISTED(predecessors) \
    "\ndefine void @0() {\n  br label %3\n                                                  ; No " \
    "predecessors!\n" \
    "  br label %3\n                                                  ; No predecessors!\n  br label %3\n\n" \
    "; <label>:3                                       ; preds = " predecessors "\n  ret void\n}\n\n"
    (void)state;
    expect_text(THREE_BRANCHES "} }", LISTED("%2, %1, %0"));
    expect_text(THREE_BRANCHES "{18 2 1 2 0 3; } } }", LISTED("%0, %2, %1"));
}

/* Values 0 to 3 are a variable, the function, i32 1 and i1 false. Attachment 20 is "k". */
#define OLD_BODY(blocks) \
    "{8 1 1; {17 1 4; 2; 7 32; 21 0 0; 7 1; } 7 1 2 0 0 0 0; 8 2 0 0 0 0 0 0 0; {15 3; } {15 6 20 'k'; }" \
    "{12 1 " #blocks "; {11 4 2; 1 3; 2; } "
#define OLD_LISTING(code) "\n@0 = external global i32\n\ndefine void @1() {\n" code "  ret void\n}\n\n"

/* The first is as Mesa writes it. Only the last yields a pair. */
static const char exchanges[] =
    OLD_BODY(2) "37 4 2 2 0 5 1; 11 1; 37 5 1 3 1 6 0 2; 46 6 1 2 0 4 1; 37 7 1 2 0 3 1 2 1; 2 2 3 0; 10;"
                "{14 1 5 'old'; } {16 11 2 20 0; 11 5 20 0; } } }";

static void old_records_are_listed_as_dxc_lists_them(void **state) {
    (void)state;
    expect_text(OLD_BODY(1) "4 4 2; 30 1 3; 5 4 4 3; 24 2 1 3 0; 42 3 1 3 1 4 1; 10; } }",
                OLD_LISTING("  %1 = getelementptr i32, i32* @0, i32 1\n"
                            "  %2 = getelementptr inbounds i32, i32* %1, i32 1\n"
                            "  %3 = select i1 false, i32 1, i32 1\n"
                            "  store i32 %3, i32* %2, align 4\n"
                            "  store atomic volatile i32 %3, i32* %1 release, align 4\n"));
    expect_text(exchanges,
                OLD_LISTING("  %1 = cmpxchg i32* @0, i32 1, i32 1 acq_rel acquire\n"
                            "  %2 = extractvalue { i32, i1 } %1, 0\n"
                            "  br label %3\n\n"
                            "; <label>:3                                       ; preds = %0\n"
                            "  %4 = cmpxchg volatile i32* @0, i32 %2, i32 1 singlethread seq_cst monotonic\n"
                            "  %old = extractvalue { i32, i1 } %4, 0, !k !0\n"
                            "  %5 = cmpxchg i32* @0, i32 %old, i32 %2 release monotonic\n"
                            "  %6 = extractvalue { i32, i1 } %5, 0\n"
                            "  %7 = cmpxchg weak i32* @0, i32 %6, i32 %old acquire monotonic\n"
                            "  %8 = add i32 %6, %old, !k !0\n") "!0 = !{}\n\n");
}

static void every_kind_of_abbreviation_is_read(void **state) {
    static const char *const spellings[] = {
        "2:4 2v5 1:1 2v8 0:1 5:3 4:4 3v6 | 97:8 66:8 46:8 |",                     /* A blob. */
        "2:4 3v5 1:1 2v8 0:1 3:3 0:1 4:3 4:4 3v6 0:6 27:6 62:6",                  /* Char6. */
        "2:4 3v5 0:1 1:3 3v5 0:1 3:3 0:1 1:3 7v5 4:4 2:3 3v6 97:7 66:7 46:7",     /* 7 bits. */
        "2:4 4v5 1:1 2v8 1:1 97v8 0:1 3:3 0:1 2:3 3v5 4:4 2v6 66v3 46v3",         /* A literal first. */
        "2:4 4v5 1:1 2v8 0:1 2:3 32v5 0:1 4:3 0:1 1:3 32v5 4:4 97v32 27:6 46:32", /* Scalars. */
    };
    (void)state;
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        char script[200];
        (void)snprintf(script, sizeof script, "{8 {99 1 2 3; } %s }", spellings[i]);
        expect_text(script, "target triple = \"aB.\"\n\n");
    }
}

/* Numbers of every length, at every position in the reader's window. */
static void random_fields_read_back(void **state) {
    uint64_t seed = 1;
    (void)state;
    for (int round = 0; round < 500; round++) {
        uint64_t numbers[20];
        char script[600] = "{8 {15 29 0";
        size_t count = random_below(&seed, 20), length = sizeof "{8 {15 29 0" - 1;
        for (size_t i = 0; i < count; i++) {
            numbers[i] = random_bits(&seed);
            numbers[i] >>= round % 2 ? random_below(&seed, 64) : 50 + random_below(&seed, 14);
            length += (size_t)snprintf(script + length, sizeof script - length, " %" PRIu64, numbers[i]);
        }
        (void)snprintf(script + length, sizeof script - length, "; } }");
        fixture file = sketch_bitcode(script);
        const ush_llvm_module *module;
        ush_error error;
        assert_ok(ush_llvm_read(NULL, file.data, file.size, &module, &error), &error);
        assert_int_equal(ush_llvm_metadata_at(module, 0)->number_count, count);
        assert_memory_equal(ush_llvm_metadata_at(module, 0)->as.node.numbers, numbers,
                            count * sizeof *numbers);
        ush_llvm_free(module);
        free_fixture(&file);
    }
}

static void expect_refusal(const char *script, ush_status expected, const char *words) {
    fixture file = sketch_bitcode(script);
    const ush_llvm_module *module;
    ush_error error;
    assert_error(ush_llvm_read(NULL, file.data, file.size, &module, &error), &error, expected, words);
    assert_null(module);
    assert_in_range(error.offset, 0, file.size);
    free_fixture(&file);
}

/* Nodes 0 to 4 are a tuple, a location, a distinct one, a string, and a location in that string. */
#define LOCATIONS "{15 3; 7 0 4 2 0 0; 7 1 4 2 0 0; 1 's'; 7 0 4 2 3 0; 6 0 'dbg'; } "
#define WITH_DBG(node) FUNCTION LOCATIONS "{12 1 1; 10; {16 11 0 0 " #node "; } } }"

static void an_attached_location_is_one_that_a_record_could_state(void **state) {
    (void)state;
    expect_text(WITH_DBG(1), "\ndefine void @0() {\n  ret void, !dbg !0 ; line:4 col:2\n}\n\n"
                             "!0 = !DILocation(line: 4, column: 2, scope: !1)\n!1 = !{}\n\n");
    expect_refusal(WITH_DBG(0), USH_ERROR_MALFORMED, "not a DILocation");
    expect_refusal(WITH_DBG(2), USH_ERROR_MALFORMED, "is distinct");
    expect_refusal(WITH_DBG(4), USH_ERROR_MALFORMED, "scope is not a metadata node");
}

static void damage_is_named(void **state) {
    static const char *const cases[][2] = {
        {"{9 }", "holds no module"},
        {"{8 5:4 }", "abbreviation 5, which is not defined"},
        {"{8 3:4 1v6 5000v6 }", "runs past the end of its block"},
        {"{8 3:4 1v6 1v6 -1:60 -1:60 }", "longer than 64 bits"},
        {"{8 2:4 3v5 1:1 2v8 0:1 3:3 0:1 1:3 0v5 }", "elements of no bits"},
        {"{8 2:4 1v5 0:1 1:3 33v5 }", "field of 33 bits"},
        {"{8 2:4 1v5 0:1 7:3 }", "encoding 7"},
        {"{8 0:4 | }", "does not end where its length says"},
        {"{8 {10 3 1 0 3 256 97 0; } }", "not a byte"},
        {"{8 {17 1 4000000; } }", "impossible"},
        {"{8 {17 1 2; 8 1 0; 7 32; } }", "used before it is defined"},
        {"{8 {17 1 2; 2; 11 4 0; } }", "impossible elements"},
        {"{8 {17 1 2; 2; } }", "2 types are announced, but 1 are defined"},
        {TYPES "7 9 2 0 0 0 0; }", "type 9 does not exist"},
        {TYPES "7 1 2 5 0 0 0; }", "never defined"},
        {TYPES "7 1 2 0 0 31 0; }", "alignment"},
        {TYPES "7 1 2 0 0 0 1; }", "section 1"},
        {TYPES "{11 1 4; 7 0; } }", "has 1 elements"},
        {TYPES "{11 1 3; 4 2; } }", "does not suit"},
        {TYPES "{11 1 4; 7 1 1; 1 3; 2; } }", "later value of another type"},
        {TYPES "{15 3 9; } }", "missing or of the wrong kind"},
        {TYPES "{15 3; 16 0 1 0; } }", "missing or of the wrong kind"},
        {TYPES "{15 16 0 0; } }", "DIFile record has 2 fields, not 3"},
        {TYPES "{15 1 's'; 4 'n'; 10 0; } }", "not a node"},
        {TYPES "{14 1 3 'x'; } }", "does not exist"},
        {TYPES "{10 3 1 0 0 99; } }", "attribute 99"},
        {FUNCTION "}", "has no body"},
        {TYPES "{12 } }", "more function bodies"},
        {BODY "} }", "before its last block"},
        {BODY "10; 10; } }", "outside the function's blocks"},
        {BODY "11 1; } }", "block 1, which does not exist"},
        {BODY "2 1 2 0; 10; } }", "does not have the type"},
        {BODY "2 1 1 13; 10; } }", "binary operation 13"},
        {BODY "2 1 1; 10; } }", "has 2 fields, not 3"},
        {BODY "28 1 1 4; 10; } }", "predicate 4"},
        {BODY "20 1 1 0 0; 10; } }", "not the pointer"},
        {BODY "26 1 0; 10; } }", "no member 0"},
        {BODY "34 0 0 2 1; 10; } }", "has 4 fields, not 3"},
        {BODY "10; 35 1 1 7 0; } }", "scope is not a metadata node"},
        {BODY "10; {16 11 5 0 0; } } }", "instruction that does not exist"},
        {THREE_BRANCHES "{18 2 1 1 0 3; } } }", "not a permutation"},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(cases[i][0], USH_ERROR_MALFORMED, cases[i][1]);
}

static void what_dxil_lacks_is_refused_not_misread(void **state) {
    (void)state;
    expect_refusal("{8 1 2; }", USH_ERROR_UNSUPPORTED, "later LLVM");
    expect_refusal("{8 {17 1 1; 14; } }", USH_ERROR_UNSUPPORTED, "type record 14");
    expect_refusal(TYPES "{11 23 0 0; } }", USH_ERROR_UNSUPPORTED, "constant record 23");
    expect_refusal(TYPES "{15 35 0; } }", USH_ERROR_UNSUPPORTED, "metadata record 35");
    expect_refusal(BODY "13 0 0 0 0; } }", USH_ERROR_UNSUPPORTED, "instruction record 13");
    expect_refusal(BODY "10; } 7 1 2 0 0 0 0; }", USH_ERROR_UNSUPPORTED, "after a function's body");
}

static void a_constant_that_holds_itself_meets_the_nesting_limit(void **state) {
    fixture file = sketch_container(TYPES "7 1 2 2 0 0 0; {11 10 0 1 1; } }");
    ush_shader *shader;
    ush_buffer text = {0};
    ush_error error;
    (void)state;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_error(ush_list(NULL, shader, NULL, ush_buffer_writer(&text), &error), &error, USH_ERROR_LIMIT,
                 "cycle");
    assert_int_equal(text.size, 0);
    assert_error(ush_verify(NULL, shader, &error), &error, USH_ERROR_LIMIT, "cycle");
    ush_close(shader);
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_metadata_is_listed_once),
        cmocka_unit_test(constants_are_listed_in_llvms_one_form),
        cmocka_unit_test(a_repeated_struct_name_merges_or_is_numbered),
        cmocka_unit_test(a_use_list_reorders_predecessors),
        cmocka_unit_test(old_records_are_listed_as_dxc_lists_them),
        cmocka_unit_test(every_kind_of_abbreviation_is_read),
        cmocka_unit_test(random_fields_read_back),
        cmocka_unit_test(an_attached_location_is_one_that_a_record_could_state),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(what_dxil_lacks_is_refused_not_misread),
        cmocka_unit_test(a_constant_that_holds_itself_meets_the_nesting_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
