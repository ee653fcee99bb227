/* LLVM text as people write it: parsed, written as bitcode, read back and printed. */
#include "support/support.h"

#include "llvm/parse/parse.h"
#include "llvm/print/print.h"
#include "llvm/read/read.h"
#include "llvm/write/write.h"

static ush_status round_trip(ush_context *context, const void *input, size_t size, ush_buffer *printed,
                             ush_error *error) {
    job work;
    source_text source;
    llvm_module parsed, read;
    view bitcode;
    text out;
    printed->size = 0;
    ushi_job_begin(&work, context, error);
    if (ushi_source_open(&work, (view){input, size, 0}, &source) &&
        ushi_llvm_parse(&work, &source, &parsed) && ushi_llvm_write(&work, &parsed, 0, &bitcode)) {
        bool is_printed = ushi_llvm_read(&read, &work.scratch, bitcode, 0) &&
                          ushi_text_open(&out, &work, ush_buffer_writer(printed), 0) &&
                          ushi_llvm_print(&read, &out, (llvm_commenter){0}) && ushi_text_flush(&out);
        if (!is_printed && work.status == USH_ERROR_MALFORMED)
            fail_msg("the parser let through what the reader refuses: %s", error->message);
    }
    return ushi_job_end(&work);
}

static void assert_prints(const char *input, const char *expected) {
    ush_buffer printed = {0};
    ush_error error;
    assert_ok(round_trip(NULL, input, strlen(input), &printed, &error), &error);
    if (!strstr(printed.data, expected))
        fail_msg("expected\n%s\nin\n%s", expected, printed.data);
    ush_buffer_free(&printed);
}

static void a_string_cannot_leave_its_quotes(void **state) {
    (void)state;
    assert_prints("target triple = \"a\\22\\0Ab\"", "target triple = \"a\\22\\0Ab\"\n");
    assert_prints("declare void @f() \"\\5C41\"=\"\\C3\\A9\"", "{ \"\\5C41\"=\"\xc3\xa9\" }");
}

static void definitions_come_in_any_order(void **state) {
    (void)state;
    assert_prints("!top = !{!7}\n"
                  "define i32 @first(%pair* %p) #3 {  ; A comment.\n"
                  "  br label %later\n"
                  "done:\n"
                  "  ret i32 %sum\n"
                  "later:\n"
                  "  %field = getelementptr %pair, %pair* %p, i32 0, i32 1\n"
                  "  %sum = call i32 @second(i32* %field, i32* @count)\n"
                  "  br label %done\n"
                  "}\n"
                  "!7 = !{i32* @count, !2}\n"
                  "!2 = !{!\"two\"}\n"
                  "declare i32 @second(i32*, i32*)\n"
                  "attributes #3 = { nounwind }\n"
                  "@count = global i32 5\n"
                  "%pair = type { float, i32 }\n",
                  "%pair = type { float, i32 }\n\n"
                  "@count = global i32 5\n\n"
                  "; Function Attrs: nounwind\n"
                  "define i32 @first(%pair* %p) #0 {\n"
                  "  br label %later\n\n"
                  "done:                                             ; preds = %later\n"
                  "  ret i32 %sum\n\n"
                  "later:                                            ; preds = %0\n"
                  "  %field = getelementptr %pair, %pair* %p, i32 0, i32 1\n"
                  "  %sum = call i32 @second(i32* %field, i32* @count)\n"
                  "  br label %done\n"
                  "}\n\n"
                  "declare i32 @second(i32*, i32*)\n\n"
                  "attributes #0 = { nounwind }\n\n"
                  "!top = !{!0}\n\n"
                  "!0 = !{i32* @count, !1}\n"
                  "!1 = !{!\"two\"}\n");
}

static void numbers_may_have_gaps_after_an_edit(void **state) {
    (void)state;
    assert_prints("define i32 @f() {\n  %1 = add i32 1, 2\n  %100 = mul i32 %1, 3\n  %3 = sub i32 %100, %1\n"
                  "  ret i32 %3\n}",
                  "  %2 = mul i32 %1, 3\n  %3 = sub i32 %2, %1\n");
}

static void a_decimal_is_rounded_to_its_type(void **state) {
    (void)state;
    assert_prints("@f = global float 0.3", "float 0x3FD3333340000000");
    assert_prints("@d = global double 0.3", "double 3.000000e-01");
    assert_prints("@h = global half 0.3", "half 0xH34CD");
    assert_prints("@f = global float 2", "float 2.000000e+00");
    /* Just past a tie, which rounding through a double would lose. */
    assert_prints("@f = global float 16777217.000000001", "float 0x4170000020000000");
}

static void text_as_editors_save_it_is_the_same(void **state) {
    (void)state;
    assert_prints("\xef\xbb\xbf"
                  "define void @f() {\r\n\tbr label %next\r\n\r\nnext:\t; a label\r\n\tret\tvoid\r\n}",
                  "define void @f() {\n  br label %next\n\nnext:");
}

#define BODY(lines) "define void @f(i32 %i, float %x, i32* %p) {\n" lines "\n  ret void\n}\n"

static void an_error_has_its_line_and_column(void **state) {
    static const struct {
        const char *input;
        uint32_t line, column;
        const char *words;
    } cases[] = {
        {BODY("  %a = add i32 %i, %x"), 2, 20, "%x is used as i32 here"},
        {BODY("  %a = add i32 %i, %missing"), 2, 20, "%missing is never defined"},
        {BODY("  %a = fadd i32 %i, %i"), 2, 13, "fadd takes"},
        {BODY("  %i = add i32 1, 2"), 2, 3, "%i is defined twice"},
        {BODY("  %a = plus i32 1, 2"), 2, 8, "expected an instruction"},
        {BODY("  %a = store i32 1, i32* %p"), 2, 3, "has no result"},
        {BODY("  %a = add i8 300, 1"), 2, 15, "300 does not fit 8 bits"},
        {BODY("  %a = trunc i32 %i to i64"), 2, 24, "cannot turn i32 into i64"},
        {BODY("  %a = load i32, i32* %p, align 3"), 2, 33, "power of two"},
        {BODY("  br label %i\nnext:"), 2, 12, "%i is a value, not a block"},
        {BODY("  %a = fadd float 1e39, %x"), 2, 19, "too large for float"},
        {"define void @f() {\n  %a = add i32 1, 2\n}", 3, 1, "end with ret"},
        {"@a = global [2 x i32] [i32 1]", 1, 23, "1 elements"},
        {"!0 = !{!\"open}\n", 1, 9, "no closing quote"},
        {"!0 = !DILocation(scope: !\"s\")", 1, 6, "must be nodes"},
        {"!0 = !DILocation(scope: !{}, inlinedAt: i32 1)", 1, 6, "must be nodes"},
        {"@s = global <2 x i8> select (i1 true, <2 x i8> undef, <2 x i8> undef)", 1, 30, "<2 x i1>"},
        {"!top = !{!4}", 1, 10, "!4 is never defined"},
        {"define void @f() {", 1, 19, "the text ends"},
    };
    ush_buffer printed = {0};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ush_error error;
        assert_error(round_trip(NULL, cases[i].input, strlen(cases[i].input), &printed, &error), &error,
                     USH_ERROR_MALFORMED, cases[i].words);
        if (error.line != cases[i].line || error.column != cases[i].column)
            fail_msg("\"%s\" is at %u:%u", error.message, (unsigned)error.line, (unsigned)error.column);
    }
}

static const char *const listings[] = {"dxil/rare_constructs.opt.dxil.txt",
                                       "dxil/debug_spliced_body.opt.dxil.txt", "dxil/cs_atomics.opt.dxil.txt",
                                       "dxil/cs_float_constants.opt.dxil.txt",
                                       "dxil/lib_ray_stages.opt.dxil.txt"};

/* Whatever the parser takes must read back, and print as text that gives the same again. */
static void damaged_listings_give_a_module_or_a_placed_error(void **state) {
    static const char replacements[] = "0123456789%@!#,(){}[]<>*=\" \nxif-.";
    ush_buffer first = {0}, second = {0};
    uint64_t seed = 4;
    size_t taken = 0;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(listings); i++) {
        fixture whole = load_fixture(listings[i]);
        for (int round = 0; round < 400; round++) {
            fixture file =
                copy_fixture(whole.data, round % 8 == 7 ? random_below(&seed, whole.size) + 1 : whole.size);
            if (round)
                file.data[random_below(&seed, file.size)] =
                    (uint8_t)replacements[random_below(&seed, sizeof replacements - 1)];
            ush_error error;
            if (round_trip(NULL, file.data, file.size, &first, &error) && round) {
                assert_true(error.line && error.column);
            } else {
                assert_ok(round_trip(NULL, first.data, first.size, &second, &error), &error);
                assert_int_equal(first.size, second.size);
                assert_memory_equal(first.data, second.data, first.size);
                taken++;
            }
            free_fixture(&file);
        }
        free_fixture(&whole);
    }
    assert_in_range(taken, 100, 1900);
    ush_buffer_free(&first);
    ush_buffer_free(&second);
}

static ush_status attempt_round_trip(ush_context *context, void *user) {
    const fixture *file = user;
    ush_buffer printed = {0};
    ush_error error;
    ush_status status = round_trip(context, file->data, file->size, &printed, &error);
    ush_buffer_free(&printed);
    return status;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(listings); i++) {
        fixture file = load_fixture(listings[i]);
        sweep_allocation_failures(attempt_round_trip, &file);
        free_fixture(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(definitions_come_in_any_order),
        cmocka_unit_test(a_string_cannot_leave_its_quotes),
        cmocka_unit_test(numbers_may_have_gaps_after_an_edit),
        cmocka_unit_test(a_decimal_is_rounded_to_its_type),
        cmocka_unit_test(text_as_editors_save_it_is_the_same),
        cmocka_unit_test(an_error_has_its_line_and_column),
        cmocka_unit_test(damaged_listings_give_a_module_or_a_placed_error),

        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
