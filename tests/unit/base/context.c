/* The context's options, and how a call reports errors and warnings. */
#include "support/support.h"

#include "base/job.h"

#include <stdio.h>

#define MIB (UINT64_C(1) << 20)

/* The options that a call in such a context works with. */
static ush_context_options in_effect(const void *options) {
    ush_context *context;
    assert_int_equal(ush_context_create(options, &context), USH_OK);
    job work;
    ushi_job_begin(&work, context, NULL);
    ush_context_options result = *work.options;
    ushi_job_end(&work);
    ush_context_free(context);
    return result;
}

static void the_version_is_the_headers(void **state) {
    (void)state;
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", USH_VERSION_MAJOR, USH_VERSION_MINOR, USH_VERSION_PATCH);
    assert_string_equal(ush_version(), expected);
}

static void null_and_zero_mean_the_documented_defaults(void **state) {
    (void)state;
    const ush_context_options found[] = {in_effect(NULL), in_effect(&(ush_context_options){0})};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        assert_int_equal(found[i].max_input, 256 * MIB);
        assert_int_equal(found[i].max_memory, 512 * MIB);
        assert_int_equal(found[i].max_output, 1024 * MIB);
        assert_int_equal(found[i].max_nesting, 256);
    }
    assert_int_equal(in_effect(&(ush_context_options){.max_input = UINT64_MAX}).max_input, 2048 * MIB);
}

static void a_limit_grows_with_the_input_unless_it_is_given(void **state) {
    (void)state;
    static const struct {
        ush_context_options options;
        uint64_t input, memory, output;
    } cases[] = {
        {{.size = 0}, 4 * MIB, 512 * MIB, 1024 * MIB},
        {{.size = 0}, 50 * MIB, 6400 * MIB, 12800 * MIB},
        {{.size = 0}, 1024 * MIB, 16384 * MIB, 32768 * MIB},
        {{.max_memory = 1000}, 8 * MIB, 1000, 2048 * MIB},
        {{.max_output = 1000}, 8 * MIB, 1024 * MIB, 1000},
        {{.size = sizeof(ush_context_options),
          .max_memory = UINT64_MAX,
          .max_output = 1000,
          .flags = USH_CONTEXT_GROW_MAX_MEMORY | USH_CONTEXT_GROW_MAX_OUTPUT},
         8 * MIB,
         UINT64_MAX,
         2000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        job work;
        ush_context *context;
        assert_int_equal(ush_context_create(&cases[i].options, &context), USH_OK);
        ushi_job_begin(&work, context, NULL);
        note_input_size(&work, cases[i].input);
        assert_int_equal(ushi_memory_limit(&work), cases[i].memory);
        assert_int_equal(ushi_output_limit(&work), cases[i].output);
        ushi_job_end(&work);
        ush_context_free(context);
    }
}

static void options_of_any_release_are_read(void **state) {
    (void)state;
    struct {
        ush_context_options known;
        uint64_t added_later[8];
    } options = {{.max_input = 5, .max_nesting = 7}, {1, 2, 3, 4, 5, 6, 7, 8}};
    assert_int_equal(in_effect(&options).max_nesting, 7);

    options.known.size = sizeof options;
    assert_int_equal(in_effect(&options).max_nesting, 7);

    options.known.size = offsetof(ush_context_options, max_memory);
    fixture older = copy_fixture(&options, options.known.size);
    assert_int_equal(in_effect(older.data).max_input, 5);
    assert_int_equal(in_effect(older.data).max_nesting, 256);
    free_fixture(&older);
}

static void half_an_allocator_is_refused(void **state) {
    (void)state;
    allocation_log log = {0};
    ush_context_options options = {.allocator = logging_allocator(&log)};
    options.allocator.release = NULL;
    ush_context *context;
    assert_int_equal(ush_context_create(&options, &context), USH_ERROR_ARGUMENT);
    assert_null(context);
    assert_int_equal(log.calls, 0);
}

static void the_first_error_sticks_and_is_printable(void **state) {
    (void)state;
    job work;
    ush_error error;
    memset(&error, 0xff, sizeof error);
    ushi_job_begin(&work, NULL, &error);
    assert_true(error.status == USH_OK && error.offset == USH_NO_OFFSET && !error.line && !error.message[0]);
    ushi_fail(&work, USH_ERROR_MALFORMED, 12, "%s%300s", "a\x1b\n\xff", "");
    ushi_fail(&work, USH_ERROR_UNSUPPORTED, 16, "later");
    assert_error(ushi_job_end(&work), &error, USH_ERROR_MALFORMED, "a??? ");
    assert_int_equal(error.offset, 12);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
}

static void keep_warning(void *user, const ush_error *warning) {
    *(ush_error *)user = *warning;
}

static void warnings_reach_the_callback_until_an_error(void **state) {
    (void)state;
    ush_error warning = {0};
    ush_context_options options =
        in_effect(&(ush_context_options){.warn = keep_warning, .warn_user = &warning});
    job work;
    ushi_job_begin_with(&work, &options, NULL);
    ushi_warn(&work, 20, "opcode %d is new", 9999);
    assert_int_equal(work.status, USH_OK);
    ushi_fail(&work, USH_ERROR_MALFORMED, 24, "damaged");
    ushi_warn(&work, 28, "a consequence");
    assert_int_equal(ushi_job_end(&work), USH_ERROR_MALFORMED);
    assert_string_equal(warning.message, "opcode 9999 is new");
    assert_int_equal(warning.offset, 20);
}

static ush_status take_input(const char *data, size_t size, ush_error *error) {
    ush_context_options options = in_effect(&(ush_context_options){.max_input = 4});
    job work;
    view input;
    ushi_job_begin_with(&work, &options, error);
    ushi_take_input(&work, data, size, &input);
    return ushi_job_end(&work);
}

static void input_is_checked(void **state) {
    (void)state;
    ush_error error;
    assert_ok(take_input("12345", 4, &error), &error);
    assert_error(take_input("12345", 5, &error), &error, USH_ERROR_LIMIT, "input limit of 4");
    assert_error(take_input(NULL, 0, &error), &error, USH_ERROR_FORMAT, "empty");
    assert_error(take_input(NULL, 1, &error), &error, USH_ERROR_ARGUMENT, "NULL");
}

static void nesting_may_reach_its_limit_but_not_pass_it(void **state) {
    (void)state;
    job work;
    ush_error error;
    ushi_job_begin(&work, NULL, &error);
    assert_true(within_nesting_limit(&work, 256, 8, "types"));
    assert_false(within_nesting_limit(&work, 257, 8, "types"));
    assert_error(ushi_job_end(&work), &error, USH_ERROR_LIMIT, "types nest deeper");
}

static void a_callback_may_use_the_same_context(void **state) {
    (void)state;
    allocation_log log = {0};
    ush_context *context;
    assert_ok(ush_context_create(&(ush_context_options){.allocator = logging_allocator(&log)}, &context),
              NULL);
    for (int round = 0; round < 3; round++) {
        job outer, inner;
        ushi_job_begin(&outer, context, NULL);
        const char *kept = ushi_arena_string(&outer.scratch, "outer", 5);
        ushi_job_begin(&inner, context, NULL);
        assert_string_equal(ushi_arena_string(&inner.scratch, "inner", 5), "inner");
        ushi_job_end(&inner);
        assert_string_equal(kept, "outer");
        ushi_job_end(&outer);
    }
    ush_context_free(context);
    assert_int_equal(log.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_is_the_headers),
        cmocka_unit_test(null_and_zero_mean_the_documented_defaults),
        cmocka_unit_test(a_limit_grows_with_the_input_unless_it_is_given),
        cmocka_unit_test(options_of_any_release_are_read),
        cmocka_unit_test(half_an_allocator_is_refused),
        cmocka_unit_test(the_first_error_sticks_and_is_printable),
        cmocka_unit_test(warnings_reach_the_callback_until_an_error),
        cmocka_unit_test(input_is_checked),
        cmocka_unit_test(nesting_may_reach_its_limit_but_not_pass_it),
        cmocka_unit_test(a_callback_may_use_the_same_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
