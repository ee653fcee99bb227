#include "support/support.h"

#include "pipeline/placement.h"

#include <stdio.h>
#include <string.h>
#include <unshade/edit.h>
#include <unshade/pipeline.h>

/* A module with one buffer, whose members `a` and `b` have these types and offsets. */
static const ush_reflection *reflect_block(const char *a, unsigned a_offset, const char *b,
                                           unsigned b_offset) {
    char text[1024];
    int length =
        snprintf(text, sizeof text,
                 "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpMemberName %%s 0 \"a\"\nOpMemberName "
                 "%%s 1 \"b\"\n"
                 "OpDecorate %%s Block\nOpMemberDecorate %%s 0 Offset %u\nOpMemberDecorate %%s 1 Offset %u\n"
                 "OpDecorate %%floats ArrayStride 4\nOpDecorate %%vectors ArrayStride 16\n"
                 "%%float = OpTypeFloat 32\n%%int = OpTypeInt 32 1\n%%uint = OpTypeInt 32 0\n"
                 "%%vector = OpTypeVector %%float 4\n%%floats = OpTypeRuntimeArray %%float\n"
                 "%%vectors = OpTypeRuntimeArray %%vector\n%%s = OpTypeStruct %%%s %%%s\n"
                 "%%p = OpTypePointer StorageBuffer %%s\n%%v = OpVariable %%p StorageBuffer\n",
                 a_offset, b_offset, a, b);
    ush_buffer binary = {0};
    ush_error error;
    assert_ok(ush_assemble(NULL, text, (size_t)length, NULL, ush_buffer_writer(&binary), &error), &error);
    const ush_reflection *reflection = reflect_bytes(binary.data, binary.size);
    ush_buffer_free(&binary);
    return reflection;
}

static void changes_outlive_the_reflections(void **state) {
    (void)state;
    const ush_reflection *before = reflect_block("float", 0, "int", 4),
                         *after = reflect_block("int", 0, "int", 4);
    const ush_changes *found;
    ush_error error;
    assert_error(ush_diff(NULL, before, NULL, &found, &error), &error, USH_ERROR_ARGUMENT, "NULL");
    assert_null(found);
    assert_ok(ush_diff(NULL, before, after, &found, &error), &error);
    ush_reflection_free(before);
    ush_reflection_free(after);
    assert_int_equal(found->count, 1);
    assert_int_equal(found->breaking_count, 1);
    assert_string_equal(ush_change_kind_name(found->changes[0]->kind), "retyped");
    assert_string_equal(ush_change_subject_name(found->changes[0]->subject), "member");
    assert_string_equal(found->changes[0]->before, "float");
    assert_string_equal(found->changes[0]->after, "int");
    ush_changes_free(found);
}

/* How many changes there are between two pixel shaders, whose one input has each type and semantic. */
static uint32_t count_row_changes(const ush_type *const types[2], const char *const semantics[2]) {
    ush_variable rows[2];
    ush_entry_point entries[2];
    ush_reflection shaders[2];
    const ush_variable *row_list[] = {&rows[0], &rows[1]};
    const ush_entry_point *entry_list[] = {&entries[0], &entries[1]};
    for (int i = 0; i < 2; i++) {
        rows[i] = (ush_variable){.type = types[i], .semantic = semantics[i]};
        entries[i] = (ush_entry_point){.stage = USH_STAGE_FRAGMENT, .inputs = {1, &row_list[i]}};
        shaders[i] = (ush_reflection){
            .format = USH_FORMAT_DXBC, .entry_point_count = 1, .entry_points = &entry_list[i]};
    }
    const ush_changes *found;
    ush_error error;
    assert_ok(ush_diff(NULL, &shaders[0], &shaders[1], &found, &error), &error);
    uint32_t count = found->count;
    ush_changes_free(found);
    return count;
}

static void a_row_may_have_no_type(void **state) {
    (void)state;
    const ush_type real = {
        .kind = USH_TYPE_SCALAR, .scalar = USH_SCALAR_FLOAT, .width = 32, .rows = 1, .columns = 1};
    const char *const same[] = {"A", "A"};
    assert_int_equal(count_row_changes((const ush_type *[]){NULL, NULL}, same), 0);
    assert_int_equal(count_row_changes((const ush_type *[]){NULL, &real}, same), 1);
    assert_int_equal(count_row_changes((const ush_type *[]){&real, NULL}, (const char *[]){"A", "B"}), 2);
}

static void long_semantics_that_differ_do_not_link(void **state) {
    (void)state;
    char first[1100] = "", second[sizeof first];
    const ush_type *const untyped[2] = {NULL, NULL};
    memset(first, 'A', sizeof first - 1);
    memcpy(second, first, sizeof first);
    second[1024] = 'B';
    assert_int_equal(count_row_changes(untyped, (const char *[]){first, second}), 1);
    second[1023] = 'B';
    assert_int_equal(count_row_changes(untyped, (const char *[]){first, second}), 1);
}

static ush_status diff_pair(ush_context *context, void *user) {
    const ush_reflection **pair = (const ush_reflection **)user;
    const ush_changes *found;
    ush_status status = ush_diff(context, pair[0], pair[1], &found, NULL);
    ush_changes_free(found);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    static const char *const others[] = {"diff/two_apis.spv", "dxil/ps_buffer_layouts.opt.dxil"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const ush_reflection *pair[] = {reflect_fixture("diff/two_apis.opt.dxil"),
                                        reflect_fixture(others[i])};
        sweep_allocation_failures(diff_pair, (void *)pair);
        ush_reflection_free(pair[0]);
        ush_reflection_free(pair[1]);
    }
}

/* `words` is what each has there, or "" if they agree. Frees both. */
static void assert_mismatch(const ush_reflection *first, const ush_reflection *second, const char *words) {
    job work;
    ushi_job_begin(&work, NULL, NULL);
    block_comparer comparer = {.job = &work};
    layout_mismatch found;
    char told[256] = "";
    if (ushi_find_layout_mismatch(&comparer, first->resources[0]->block, second->resources[0]->block, &found))
        (void)snprintf(told, sizeof told, "%s; %s", found.first, found.second);
    assert_int_equal(ushi_job_end(&work), USH_OK);
    assert_string_equal(told, words);
    ush_reflection_free(first);
    ush_reflection_free(second);
}

static void an_unknown_family_is_refused(void **state) {
    (void)state;
    const ush_reflection known = {.format = USH_FORMAT_DXIL}, unknown = {.format = USH_FORMAT_UNKNOWN};
    const ush_changes *changes;
    ush_error error;
    assert_error(ush_diff(NULL, &known, &unknown, &changes, &error), &error, USH_ERROR_UNSUPPORTED,
                 "format is unknown");
    assert_null(changes);
    const ush_reflection *shaders[] = {&unknown};
    const ush_findings *found;
    assert_error(ush_check(NULL, &(ush_pipeline){.shader_count = 1, .shaders = shaders}, &found, &error),
                 &error, USH_ERROR_UNSUPPORTED, "format is unknown");
    ush_buffer header = {0};
    assert_error(ush_write_header(NULL, &unknown, NULL, ush_buffer_writer(&header), &error), &error,
                 USH_ERROR_UNSUPPORTED, "format is unknown");
}

static void blocks_disagree_only_on_bytes_that_both_declare(void **state) {
    (void)state;
    assert_mismatch(reflect_block("float", 0, "int", 8), reflect_block("int", 4, "uint", 8), "");
    assert_mismatch(reflect_block("vector", 0, "vectors", 16), reflect_block("float", 0, "floats", 4), "");
    assert_mismatch(reflect_block("vector", 0, "int", 16), reflect_block("int", 16, "int", 8),
                    "float4 a at offset 0; int b at offset 8");
    assert_mismatch(reflect_block("float", 0, "vectors", 16), reflect_block("float", 0, "int", 52),
                    "float4 b[2] at offset 48; int b at offset 52");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(changes_outlive_the_reflections),
                                       cmocka_unit_test(a_row_may_have_no_type),
                                       cmocka_unit_test(long_semantics_that_differ_do_not_link),
                                       cmocka_unit_test(any_allocation_may_fail),
                                       cmocka_unit_test(an_unknown_family_is_refused),
                                       cmocka_unit_test(blocks_disagree_only_on_bytes_that_both_declare)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
