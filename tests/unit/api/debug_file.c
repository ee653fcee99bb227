/* Files with no code, and joining them to their shaders. */
#include "unit/dxil/editing.h"

#include <unshade/wrappers.h>

static ush_shader *twin_of(const ush_shader *shader) {
    return (ush_shader *)shader_from(ush_shader_data(shader), ush_shader_size(shader));
}

static ush_status join(ush_shader *shader, const char *name, ush_error *error) {
    fixture file = load_fixture(name);
    ush_status status = ush_join_debug_file(NULL, shader, file.data, file.size, error);
    free_fixture(&file);
    return status;
}

/* As dxc -Fre writes it. */
static const ush_shader *reflection_file_of(const ush_shader *library, size_t part_count) {
    static const char *const names[] = {"STAT", "RDAT"};
    ush_buffer file = {0};
    for (size_t i = 0; i < part_count; i++) {
        ush_part part = part_of(library, names[i]);
        assert_true(ush_buffer_writer(&file).write(&file, (const char *)part.data - 8, part.size + 8));
    }
    const ush_shader *shader = shader_from(file.data, file.size);
    ush_buffer_free(&file);
    return shader;
}

static void a_file_with_no_code_has_names_and_no_uses(void **state) {
    (void)state;
    const ush_shader *pdb = shader_at("sidecar/a.pdb"), *file = shader_at("sidecar/a.refl");
    ush_part bare = part_of(pdb, "STAT");
    assert_int_equal(ush_shader_wrapper(file, 0)->kind, USH_WRAPPER_REFLECTION);
    const ush_shader *forms[] = {pdb, file, shader_from(bare.data, bare.size)};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const ush_reflection *reflection = reflection_of(forms[i]);
        assert_int_equal(reflection->format, USH_FORMAT_DXIL);
        assert_int_equal(reflection->unknown, USH_UNKNOWN_USES | USH_UNKNOWN_ROOT_SIGNATURE);
        assert_int_equal(reflection->resource_count, 3);
        assert_string_equal(reflection->resources[2]->name, "detail");
        assert_int_equal(reflection->resources[2]->binding, 5);
        const ush_info *info;
        assert_int_equal(ush_describe(NULL, forms[i], &info, NULL), USH_OK);
        assert_int_equal(info->instruction_count, USH_NONE);
        ush_info_free(info);
    }
    assert_int_equal(reflection_of(shader_at("sidecar/a.dxil"))->unknown, 0);
}

static void numbers_that_only_code_gives_are_not_zero(void **state) {
    (void)state;
    const ush_reflection *compute = reflection_of(shader_at("pdb/cs_wide_atomics.source.pdb"));
    assert_int_equal(compute->entry_points[0]->shared_memory_size, USH_NONE);
}

static void a_library_file_has_the_functions_and_subobjects_of_its_library(void **state) {
    (void)state;
    static const char *const names[] = {"lib_subobjects.opt", "lib_ray_stages.opt", "lib_handle_flow.od"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const ush_shader *library = fixture_shader(names[i]);
        const ush_reflection *whole = reflection_of(library),
                             *kept = reflection_of(reflection_file_of(library, 2));
        assert_int_equal(kept->unknown, USH_UNKNOWN_USES);
        assert_int_equal(kept->subobject_count, whole->subobject_count);
        assert_int_equal(kept->entry_point_count, whole->entry_point_count);
        for (uint32_t at = 0; at < kept->entry_point_count; at++) {
            const ush_entry_point *entry = kept->entry_points[at];
            assert_string_equal(entry->name, whole->entry_points[at]->name);
            for (uint32_t row = 0; row < entry->outputs.count; row++)
                assert_int_equal(entry->outputs.variables[row]->used_mask, USH_NONE);
        }
        assert_true(reflection_of(reflection_file_of(library, 1))->unknown & USH_UNKNOWN_ROOT_SIGNATURE);
    }
}

static void a_reflection_file_that_is_cut_short_is_refused(void **state) {
    (void)state;
    fixture file = load_fixture("sidecar/a.refl");
    ush_shader *shader;
    ush_error error;
    assert_error(ush_open(NULL, file.data, file.size - 4, &shader, &error), &error, USH_ERROR_MALFORMED,
                 "truncated");
    assert_int_equal(error.offset, 4);
    free_fixture(&file);
}

static void a_shader_and_its_pdb_have_one_hash_and_name(void **state) {
    (void)state;
    const ush_shader *shader = shader_at("sidecar/a.dxil");
    assert_memory_equal(ush_shader_debug_hash(shader), "\x5e\x11\xf2\x70", 4);
    assert_memory_equal(ush_shader_debug_hash(shader), ush_shader_debug_hash(shader_at("sidecar/a.pdb")), 16);
    assert_string_equal(ush_shader_debug_name(shader), "a.pdb");
    assert_null(ush_shader_debug_name(shader_at("sidecar/other.dxil")));
    assert_null(ush_shader_debug_hash(shader_at("sidecar/a.refl")));
}

static void joining_gives_names_and_keeps_the_bytes(void **state) {
    (void)state;
    static const char *const files[] = {"sidecar/a.pdb", "sidecar/a.refl"};
    const ush_shader *shipped = shader_at("sidecar/a.dxil");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        ush_shader *shader = twin_of(shipped), *other = twin_of(shader_at("sidecar/other.dxil"));
        ush_error error;
        assert_ok(join(shader, files[i], &error), &error);
        const ush_reflection *reflection = reflection_of(shader);
        assert_string_equal(reflection->resources[2]->name, "detail");
        assert_int_equal(reflection->resources[2]->use_count, 1);
        assert_int_equal(reflection->unknown, 0);
        assert_contains(listing_of(shader), "float4 tint;");
        assert_true(same_bytes(shader, shipped));
        assert_true(same_bytes(stripped(shader, USH_STRIP_PRIVATE), stripped(shipped, USH_STRIP_PRIVATE)));

        assert_error(join(other, files[i], &error), &error, USH_ERROR_INCONSISTENT, "another shader");
        assert_null(reflection_of(other)->resources[0]->name);
    }
}

static void the_same_bindings_with_other_code_are_another_shader(void **state) {
    (void)state;
    const ush_shader *shipped = shader_at("sidecar/a.dxil");
    const char *longer = replaced(listing_of(shipped), "  ret void", "  %extra = add i32 1, 2\n  ret void");
    ush_error error;
    assert_error(join(twin_of(assembled(longer, shipped)), "sidecar/a.refl", &error), &error,
                 USH_ERROR_INCONSISTENT, "it counts 31 instructions, and the shader has 32");
}

static void a_full_pdb_gives_the_debug_program(void **state) {
    (void)state;
    ush_shader *shader =
        twin_of(stripped(shader_at("embedded/debug.dxil"), USH_STRIP_DEBUG | USH_STRIP_REFLECTION));
    ush_error error;
    assert_lacks(listing_of(shader), "!dbg");
    assert_ok(join(shader, "embedded/full.pdb", &error), &error);
    assert_contains(listing_of(shader), "!dbg");
}

static void shader_model_5_takes_its_unstripped_self_or_its_rdef(void **state) {
    (void)state;
    const ush_shader *whole = shader_at("dxbc/ps_ranges.dxbc"),
                     *shipped = stripped(whole, USH_STRIP_REFLECTION);
    ush_part own = part_of(whole, "RDEF"), other = part_of(shader_at("dxbc/ps_classes.dxbc"), "RDEF");
    ush_shader *shader = twin_of(shipped);
    ush_error error;
    assert_error(join(shader, "dxbc/ps_classes.dxbc", &error), &error, USH_ERROR_INCONSISTENT,
                 "its code differs");
    assert_error(ush_join_debug_file(NULL, shader, other.data, other.size, &error), &error,
                 USH_ERROR_INCONSISTENT, "another shader");
    assert_null(reflection_of(shader)->resources[0]->name);
    assert_ok(ush_join_debug_file(NULL, shader, own.data, own.size, &error), &error);
    assert_string_equal(reflection_of(shader)->resources[0]->name, reflection_of(whole)->resources[0]->name);
    assert_ok(join(shader, "dxbc/ps_ranges.dxbc", &error), &error);
    assert_string_equal(listing_of(shader), listing_of(whole));
}

static void what_cannot_be_joined_says_why(void **state) {
    (void)state;
    ush_shader *shader = twin_of(shader_at("sidecar/a.dxil"));
    ush_error error;
    assert_error(join(shader, "sidecar/a.dxil", &error), &error, USH_ERROR_NOT_FOUND,
                 "no reflection or debug data");
    assert_error(join(shader, "sidecar/a.hlsl", &error), &error, USH_ERROR_MALFORMED,
                 "cannot read the debug file");
    assert_error(join(shader, "embedded/source.spv", &error), &error, USH_ERROR_INCONSISTENT,
                 "it is not DXIL");
    assert_error(join(twin_of(shader_at("embedded/source.spv")), "sidecar/a.pdb", &error), &error,
                 USH_ERROR_UNSUPPORTED, "SPIR-V has no separate debug files");
    assert_error(join(NULL, "sidecar/a.pdb", &error), &error, USH_ERROR_ARGUMENT, "NULL");
}

static ush_status open_and_join(ush_context *context, void *file_name) {
    fixture code = load_fixture("sidecar/a.dxil"), file = load_fixture(file_name);
    ush_shader *shader;
    ush_status status = ush_open(context, code.data, code.size, &shader, NULL);
    if (!status)
        status = ush_join_debug_file(context, shader, file.data, file.size, NULL);
    ush_close(shader);
    free_fixture(&code);
    free_fixture(&file);
    return status;
}

static void joining_survives_a_failed_allocation(void **state) {
    (void)state;
    sweep_allocation_failures(open_and_join, "sidecar/a.refl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(a_file_with_no_code_has_names_and_no_uses),
        EDITING_TEST(numbers_that_only_code_gives_are_not_zero),
        EDITING_TEST(a_library_file_has_the_functions_and_subobjects_of_its_library),
        EDITING_TEST(a_reflection_file_that_is_cut_short_is_refused),
        EDITING_TEST(a_shader_and_its_pdb_have_one_hash_and_name),
        EDITING_TEST(joining_gives_names_and_keeps_the_bytes),
        EDITING_TEST(the_same_bindings_with_other_code_are_another_shader),
        EDITING_TEST(a_full_pdb_gives_the_debug_program),
        EDITING_TEST(shader_model_5_takes_its_unstripped_self_or_its_rdef),
        EDITING_TEST(what_cannot_be_joined_says_why),
        EDITING_TEST(joining_survives_a_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
