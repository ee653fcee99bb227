/* Opening, describing and verifying containers through the public API. */
#include "support/support.h"

#include "base/bytes.h"

#include <unshade/container.h>
#include <unshade/unshade.h>

enum { DIRECTORY_AT = 32, FIRST_PART_AT = 40, SECOND_PART_AT = 56, BOX_SIZE = 72, SPARE_BYTES = 3 };

/* A signed container of two parts. Each holds an empty cs_5_1 program. */
typedef struct small_box {
    uint8_t bytes[BOX_SIZE + SPARE_BYTES];
} small_box;

static void sign(small_box *made) {
    ush_container box;
    uint8_t digest[16];
    assert_int_equal(ush_container_open(made->bytes, BOX_SIZE, &box, NULL), USH_OK);
    ush_container_digest(&box, digest);
    memcpy(made->bytes + 4, digest, sizeof digest);
}

static small_box make_box(const char *first, const char *second) {
    const uint32_t words[] = {load32("DXBC"),
                              0,
                              0,
                              0,
                              0,
                              1,
                              BOX_SIZE,
                              2,
                              FIRST_PART_AT,
                              SECOND_PART_AT,
                              load32(first),
                              8,
                              0x50051,
                              2,
                              load32(second),
                              8,
                              0x50051,
                              2};
    small_box made = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        store32(made.bytes + i * 4, words[i]);
    sign(&made);
    return made;
}

static ush_shader *open_shader(const void *data, size_t size) {
    ush_shader *shader;
    ush_error error;
    assert_ok(ush_open(NULL, data, size, &shader, &error), &error);
    return shader;
}

static ush_status verify_box(const small_box *made, ush_error *error) {
    ush_shader *shader = open_shader(made->bytes, BOX_SIZE);
    ush_status status = ush_verify(NULL, shader, error);
    ush_close(shader);
    return status;
}

static void the_parts_decide_the_format(void **state) {
    (void)state;
    static const struct {
        const char *part;
        ush_format format;
    } cases[] = {{"DXIL", USH_FORMAT_DXIL},
                 {"ILDB", USH_FORMAT_DXIL},
                 {"SHDR", USH_FORMAT_DXBC},
                 {"STAT", USH_FORMAT_DXBC}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        small_box made = make_box("PRIV", cases[i].part);
        ush_shader *shader = open_shader(made.bytes, sizeof made.bytes);
        assert_int_equal(ush_shader_format(shader), cases[i].format);
        assert_ptr_equal(ush_shader_data(shader), made.bytes);
        assert_int_equal(ush_shader_size(shader), BOX_SIZE);
        ush_close(shader);
    }
}

static void a_token_program_is_described(void **state) {
    (void)state;
    small_box made = make_box("SHEX", "SPDB");
    ush_shader *shader = open_shader(made.bytes, BOX_SIZE);
    const ush_info *info;
    ush_error error;
    assert_ok(ush_describe(NULL, shader, &info, &error), &error);
    assert_string_equal(info->version, "5.1");
    assert_string_equal(info->profile, "cs_5_1");
    assert_null(info->contents);
    assert_int_equal(info->entry_points[0]->stage, USH_STAGE_COMPUTE);
    assert_int_equal(info->digest_state, USH_DIGEST_VALID);
    assert_memory_equal(info->digest, made.bytes + 4, 16);
    assert_int_equal(info->section_count, 2);
    assert_string_equal(info->sections[1]->name, "SPDB");
    assert_int_equal(info->sections[1]->offset, SECOND_PART_AT + 8);
    assert_true(!info->sections[0]->is_debug && info->sections[1]->is_debug);
    ush_info_free(info);

    const ush_reflection *reflection;
    assert_ok(ush_reflect(NULL, shader, NULL, &reflection, &error), &error);
    assert_int_equal(reflection->entry_points[0]->stage, USH_STAGE_COMPUTE);
    ush_reflection_free(reflection);
    ush_close(shader);
}

static void a_container_with_no_program_says_what_it_holds(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"RTS0", "root signature"}, {"FX10", "effect"}, {"LIBF", "library"}, {"XXXX", "other parts"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        small_box made = make_box("PRIV", cases[i][0]);
        ush_shader *shader = open_shader(made.bytes, BOX_SIZE);
        const ush_info *info;
        ush_error error;
        ush_buffer listing = {0};
        assert_ok(ush_describe(NULL, shader, &info, &error), &error);
        assert_string_equal(info->contents, cases[i][1]);
        /* These few bytes are no root signature, and the others' contents are not known. */
        assert_int_equal(ush_verify(NULL, shader, &error), i ? USH_OK : USH_ERROR_MALFORMED);
        assert_error(ush_list(NULL, shader, NULL, ush_buffer_writer(&listing), &error), &error,
                     i == 2 ? USH_ERROR_MALFORMED : USH_ERROR_UNSUPPORTED, cases[i][1]);
        ush_info_free(info);
        ush_close(shader);
    }
}

static void parts_may_be_in_any_order_but_not_overlap(void **state) {
    (void)state;
    ush_error error;
    small_box made = make_box("AAAA", "BBBB");
    store32(made.bytes + DIRECTORY_AT, SECOND_PART_AT);
    store32(made.bytes + DIRECTORY_AT + 4, FIRST_PART_AT);
    sign(&made);
    assert_ok(verify_box(&made, &error), &error);
    store32(made.bytes + FIRST_PART_AT + 4, 9);
    assert_error(verify_box(&made, &error), &error, USH_ERROR_MALFORMED, "BBBB overlaps part AAAA");
    assert_int_equal(error.offset, SECOND_PART_AT);
    store32(made.bytes + DIRECTORY_AT, FIRST_PART_AT);
    assert_error(verify_box(&made, &error), &error, USH_ERROR_MALFORMED, "AAAA overlaps part AAAA");
}

static void a_program_must_fit_its_part(void **state) {
    (void)state;
    ush_error error;
    small_box made = make_box("SHEX", "PRIV");
    store32(made.bytes + FIRST_PART_AT + 12, 3);
    assert_error(verify_box(&made, &error), &error, USH_ERROR_MALFORMED, "claims 3 words");
    store32(made.bytes + FIRST_PART_AT + 4, 7);
    assert_error(verify_box(&made, &error), &error, USH_ERROR_MALFORMED, "too short");
}

static void keep_warning(void *user, const ush_error *warning) {
    *(ush_error *)user = *warning;
}

static void bytes_after_the_end_give_a_warning(void **state) {
    (void)state;
    ush_error error, warning = {0};
    ush_context *context;
    assert_int_equal(
        ush_context_create(&(ush_context_options){.warn = keep_warning, .warn_user = &warning}, &context),
        USH_OK);
    small_box made = make_box("XXXX", "PRIV");
    ush_shader *shader = open_shader(made.bytes, sizeof made.bytes);
    assert_ok(ush_verify(context, shader, &error), &error);
    assert_int_equal(warning.offset, BOX_SIZE);
    assert_non_null(strstr(warning.message, "3 bytes after"));
    ush_close(shader);
    ush_context_free(context);
}

static void a_lone_reflection_part_is_named(void **state) {
    (void)state;
    ush_shader *shader;
    ush_error error;
    assert_error(ush_open(NULL, "STAT\4\0\0\0abcd", 12, &shader, &error), &error, USH_ERROR_FORMAT, "-Fre");
    assert_error(ush_open(NULL, "STATIC TEXT.", 12, &shader, &error), &error, USH_ERROR_FORMAT, "like text");
}

static void foreign_input_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\xef\xbb\xbf#version 450\r\n", "GLSL source"},
        {"float4 main() : SV_Target;", "HLSL source"},
        {"; SPIR-V\n; Version: 1.0\n", "a SPIR-V listing"},
        {"target datalayout = \"e\"", "a DXIL listing"},
        {"f(0x07230203,", "as numbers"},
        {"DXB", "looks like text"},
        {"\x89PNG\r\n\x1a\n....", "starts with 89 50 4e 47 0d 0a 1a 0a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture file = copy_fixture(cases[i][0], strlen(cases[i][0]));
        ush_shader *shader;
        ush_error error;
        assert_error(ush_open(NULL, file.data, file.size, &shader, &error), &error, USH_ERROR_FORMAT,
                     cases[i][1]);
        assert_int_equal(error.offset, 0);
        assert_null(shader);
        free_fixture(&file);
    }
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    small_box made = make_box("SHEX", "PRIV");
    for (size_t size = 1; size < BOX_SIZE; size++) {
        fixture file = copy_fixture(made.bytes, size);
        ush_shader *shader;
        assert_int_equal(ush_open(NULL, file.data, size, &shader, NULL),
                         size < 4 ? USH_ERROR_FORMAT : USH_ERROR_MALFORMED);
        free_fixture(&file);
    }
}

static ush_status open_describe_and_verify(ush_context *context, void *user) {
    ush_shader *shader;
    const ush_info *info = NULL;
    ush_status status = ush_open(context, user, BOX_SIZE, &shader, NULL);
    if (!status)
        status = ush_describe(context, shader, &info, NULL);
    if (!status)
        status = ush_verify(context, shader, NULL);
    ush_info_free(info);
    ush_close(shader);
    return status;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    small_box made = make_box("SHEX", "PRIV");
    sweep_allocation_failures(open_describe_and_verify, made.bytes);
}

static void a_shader_that_did_not_open_is_a_wrong_argument(void **state) {
    (void)state;
    ush_error error;
    const ush_info *info;
    const ush_reflection *reflection;
    assert_error(ush_verify(NULL, NULL, &error), &error, USH_ERROR_ARGUMENT, "NULL");
    assert_error(ush_describe(NULL, NULL, &info, &error), &error, USH_ERROR_ARGUMENT, "NULL");
    assert_error(ush_reflect(NULL, NULL, NULL, &reflection, &error), &error, USH_ERROR_ARGUMENT, "NULL");
    assert_error(ush_list(NULL, NULL, NULL, (ush_writer){0}, &error), &error, USH_ERROR_ARGUMENT, "NULL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parts_decide_the_format),
        cmocka_unit_test(a_token_program_is_described),
        cmocka_unit_test(a_container_with_no_program_says_what_it_holds),
        cmocka_unit_test(parts_may_be_in_any_order_but_not_overlap),
        cmocka_unit_test(a_program_must_fit_its_part),
        cmocka_unit_test(bytes_after_the_end_give_a_warning),
        cmocka_unit_test(foreign_input_is_named),
        cmocka_unit_test(a_lone_reflection_part_is_named),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_shader_that_did_not_open_is_a_wrong_argument),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
