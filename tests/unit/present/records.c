/* What a C caller of present.h sees. The program's tests check each record's keys, with Python's parser. */
#include "support/support.h"

#include <string.h>
#include <unshade/present.h>

static void expect_verdict(const ush_present_options *options, const char *expected) {
    ush_error failure = {.status = USH_ERROR_DIGEST, .offset = 4, .message = "wrong"}, error;
    ush_verdict verdict = {sizeof verdict, USH_FORMAT_DXIL, USH_DIGEST_NOT_APPLICABLE, &failure};
    ush_buffer out = {0};
    assert_ok(ush_present_verdict(NULL, &verdict, options, ush_buffer_writer(&out), &error), &error);
    assert_string_equal(out.data, expected);
    ush_buffer_free(&out);
}

static void options_may_be_null_or_zeroed(void **state) {
    (void)state;
    expect_verdict(NULL, "FAILED: offset 0x4: wrong\n");
    expect_verdict(&(ush_present_options){0}, "FAILED: offset 0x4: wrong\n");
    expect_verdict(&(ush_present_options){.flags = USH_PRESENT_COLOR, .file = "a\033"},
                   "a\\x1b: \033[31mFAILED\033[0m: offset 0x4: wrong\n");
}

static void json_escapes_strings_and_indents(void **state) {
    (void)state;
    const char *name = "\"\\\n\x1f\xc3\xa9\xf0\x9f\x98\x80\xff";
    expect_verdict(&(ush_present_options){.flags = USH_PRESENT_JSON, .file = name},
                   "{\"schema\":1,\"file\":\"\\\"\\\\\\n\\u001F\xc3\xa9\xf0\x9f\x98\x80\xef\xbf\xbd\","
                   "\"format\":\"dxil\",\"ok\":false,"
                   "\"error\":{\"cause\":\"digest\",\"offset\":4,\"message\":\"wrong\"}}\n");
    expect_verdict(&(ush_present_options){.flags = USH_PRESENT_JSON | USH_PRESENT_INDENT | USH_PRESENT_ASCII,
                                          .file = name},
                   "{\n  \"schema\": 1,\n  \"file\": \"\\\"\\\\\\n\\u001F\\u00E9\\uD83D\\uDE00\\uFFFD\",\n"
                   "  \"format\": \"dxil\",\n  \"ok\": false,\n  \"error\": {\n    \"cause\": \"digest\",\n"
                   "    \"offset\": 4,\n    \"message\": \"wrong\"\n  }\n}\n");
}

static void reals_stay_reals(void **state) {
    (void)state;
    static const struct {
        double value;
        const char *json;
    } cases[] = {{1, ":1.0,"},
                 {-0.0, ":-0.0,"},
                 {0.1, ":0.10000000000000001,"},
                 {1e20, ":1e20,"},
                 {0x1p-20, ":9.5367431640625e-7,"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        ush_type type = {.kind = USH_TYPE_SCALAR, .scalar = USH_SCALAR_FLOAT, .width = 64};
        ush_specialization_constant constant = {.type = &type, .value.real = cases[i].value};
        ush_reflection reflection = {.specialization_constant_count = 1,
                                     .specialization_constants =
                                         (const ush_specialization_constant *[]){&constant}};
        ush_buffer out = {0};
        ush_error error;
        assert_ok(ush_present_reflection(NULL, &reflection, &(ush_present_options){.flags = USH_PRESENT_JSON},
                                         ush_buffer_writer(&out), &error),
                  &error);
        assert_memory_equal(strstr(out.data, "\"value\"") + strlen("\"value\""), cases[i].json,
                            strlen(cases[i].json));
        ush_buffer_free(&out);
    }
}

static void the_output_limit_is_exact(void **state) {
    (void)state;
    const ush_reflection *reflection = reflect_fixture("spirv/particles.spv");
    for (uint32_t flags = 0; flags <= USH_PRESENT_JSON; flags++) {
        ush_present_options options = {.flags = flags};
        ush_buffer out = {0};
        ush_error error;
        assert_ok(ush_present_reflection(NULL, reflection, &options, ush_buffer_writer(&out), &error),
                  &error);
        for (size_t size = out.size, limit = size - 1; limit <= size; limit++) {
            ush_context *context;
            assert_int_equal(ush_context_create(&(ush_context_options){.max_output = limit}, &context),
                             USH_OK);
            ush_present_reflection(context, reflection, &options, ush_buffer_writer(&out), &error);
            assert_int_equal(error.status, limit < size ? USH_ERROR_LIMIT : USH_OK);
            assert_int_equal(error.limit, limit < size ? USH_LIMIT_OUTPUT : USH_LIMIT_NONE);
            ush_context_free(context);
        }
        ush_buffer_free(&out);
    }
    ush_reflection_free(reflection);
}

static void a_missing_subject_is_refused(void **state) {
    (void)state;
    ush_buffer out = {0};
    ush_writer writer = ush_buffer_writer(&out);
    const ush_status statuses[] = {
        ush_present_reflection(NULL, NULL, NULL, writer, NULL),
        ush_present_info(NULL, NULL, NULL, writer, NULL),
        ush_present_verdict(NULL, NULL, NULL, writer, NULL),
        ush_present_sources(NULL, NULL, NULL, NULL, writer, NULL),
        ush_present_find(NULL, NULL, NULL, writer, NULL),
        ush_present_header(NULL, NULL, NULL, NULL, writer, NULL),
        ush_present_parts(NULL, NULL, NULL, writer, NULL),
        ush_present_part(NULL, NULL, NULL, NULL, writer, NULL),
        ush_present_findings(NULL, NULL, NULL, NULL, writer, NULL),
        ush_present_layout(NULL, NULL, NULL, NULL, writer, NULL),
        ush_present_changes(NULL, NULL, NULL, NULL, writer, NULL),
        ush_present_summary(NULL, NULL, NULL, writer, NULL),
        ush_present_page_data(NULL, NULL, NULL, NULL, writer, NULL),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof statuses[0]; i++)
        assert_int_equal(statuses[i], USH_ERROR_ARGUMENT);
    assert_int_equal(out.size, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_may_be_null_or_zeroed),
        cmocka_unit_test(json_escapes_strings_and_indents),
        cmocka_unit_test(reals_stay_reals),
        cmocka_unit_test(the_output_limit_is_exact),
        cmocka_unit_test(a_missing_subject_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
