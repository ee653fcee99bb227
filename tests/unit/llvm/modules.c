/* Hand-written bitcode, as the rest of the library reads and rewrites it. */
#include "bitcode.h"

#include "llvm/read/read.h"
#include "llvm/write/write.h"

/* The module lasts until the caller ends the job. */
static llvm_module read_sketch(job *work, const char *script, uint32_t flags) {
    fixture file = sketch_bitcode(script);
    llvm_module module;
    ushi_job_begin(work, NULL, NULL);
    assert_true(ushi_llvm_read(&module, &work->scratch, (view){file.data, file.size, 0}, flags));
    free_fixture(&file);
    return module;
}

static void results_follow_their_instructions_past_a_split_exchange(void **state) {
    /* A variable, and a function with two blocks that each exchange it with a constant. */
    static const char script[] = "{8 1 1; {17 1 3; 2; 7 32; 21 0 0; } 7 1 2 0 0 0 0; 8 2 0 0 0 0 0 0 0;"
                                 "{12 1 2; {11 4 2; } 37 3 1 1 0 5 1; 11 1; 46 4 1 2 0 5 1; 2 1 2 0; 10; } }";
    static const uint32_t flags[] = {0, SKIP_DETAIL | SKIP_FLOAT_CODE};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        job work;
        llvm_module module = read_sketch(&work, script, flags[i]);
        const ush_llvm_global *function = &module.globals.items[1];
        assert_int_equal(function->instruction_count, module.instructions.count);
        assert_int_equal(function->value_count, 6);
        for (uint32_t value = function->first_value + 1; value < module.values.count; value++)
            assert_int_equal(module.instructions.items[module.values.items[value].index].result, value);
        assert_int_equal(ushi_job_end(&work), USH_OK);
    }
}

static void nodes_that_follow_the_attachment_kinds_are_not_skipped(void **state) {
    job work;
    llvm_module module = read_sketch(&work, "{8 {15 6 20 'k'; 3; 4 'n'; 10 0; } }", SKIP_DETAIL);
    (void)state;
    assert_non_null(ush_llvm_find_named_metadata(&module, "n"));
    assert_int_equal(ushi_job_end(&work), USH_OK);
}

static void a_comdat_with_no_name_is_written(void **state) {
    job work;
    view bitcode;
    llvm_module module = read_sketch(&work, "{8 12 1 0; 2 'dxil'; }", 0), again;
    (void)state;
    assert_true(ushi_llvm_write(&work, &module, 0, &bitcode));
    assert_true(ushi_llvm_read(&again, &work.scratch, bitcode, 0));
    assert_int_equal(again.comdats.count, 1);
    assert_string_equal(again.triple.data, "dxil");
    assert_int_equal(ushi_job_end(&work), USH_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_follow_their_instructions_past_a_split_exchange),
        cmocka_unit_test(nodes_that_follow_the_attachment_kinds_are_not_skipped),
        cmocka_unit_test(a_comdat_with_no_name_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
