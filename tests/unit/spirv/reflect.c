#include "sketch.h"

static outcome run_sketch(verb what, const char *instructions) {
    fixture file = sketch(instructions);
    outcome result = run(what, file, 0);
    free_fixture(&file);
    assert_ok(result.status, &result.error);
    return result;
}

static void resources_have_kinds_bindings_and_counts(void **state) {
    static const struct {
        ush_resource_kind kind;
        uint32_t count;
    } expected[] = {{USH_RESOURCE_UNIFORM_BUFFER, 1},       {USH_RESOURCE_STORAGE_BUFFER, 1},
                    {USH_RESOURCE_STORAGE_BUFFER, 18},      {USH_RESOURCE_COMBINED_IMAGE_SAMPLER, 0},
                    {USH_RESOURCE_STORAGE_TEXEL_BUFFER, 1}, {USH_RESOURCE_INPUT_ATTACHMENT, 1},
                    {USH_RESOURCE_SAMPLED_IMAGE, 1}};
    outcome result = run_sketch(
        REFLECT, PROLOGUE
        "Name 40 'camera'; Decorate 60 34 2; DecorationGroup 60; GroupDecorate 60 40; Decorate 40 33 7; "
        "Decorate 3 3;"
        "TypeInt 1 32 0; TypeStruct 2 1; TypeStruct 3 1; SpecConstant 1 4 3; SpecConstantOp 1 5 128 4 4;"
        "TypeArray 6 2 4; TypeArray 7 6 5; TypeImage 8 1 1 0 0 0 1 0; TypeSampledImage 9 8;"
        "TypeRuntimeArray 10 9; TypeImage 11 1 5 0 0 0 2 0; TypeImage 12 1 6 0 0 0 2 0;"
        "TypePointer 20 2 2; TypePointer 21 2 3; TypePointer 22 12 7; TypePointer 23 0 10;"
        "TypePointer 24 0 11; TypePointer 25 0 12; TypePointer 26 0 1; TypeUntypedPointerKHR 27 0;"
        "Variable 20 40 2; Variable 21 41 2; Variable 22 42 12; Variable 23 43 0; Variable 24 44 0;"
        "Variable 25 45 0; Variable 26 46 0; UntypedVariableKHR 27 47 0 8;" EPILOGUE);
    const ush_resource *const *resources = result.reflection->resources;
    (void)state;
    assert_int_equal(result.reflection->resource_count, 7);
    for (size_t i = 0; i < 7; i++) {
        assert_int_equal(resources[i]->kind, expected[i].kind);
        assert_int_equal(resources[i]->count, expected[i].count);
    }
    assert_string_equal(resources[0]->name, "camera");
    assert_int_equal(resources[0]->set, 2);
    assert_int_equal(resources[0]->binding, 7);
    assert_null(resources[1]->name);
    assert_int_equal(resources[1]->binding, USH_NONE);
    free_outcome(&result);
}

static void variables_have_a_location_or_a_builtin(void **state) {
    outcome result = run_sketch(
        REFLECT,
        "MemoryModel 0 1; EntryPoint 0 90 'main' 10 11 12 13; Name 10 'uv'; Decorate 10 30 3; Decorate 11 11 "
        "42;"
        "MemberDecorate 2 1 11 1; MemberDecorate 2 0 11 0; MemberDecorate 3 0 30 6; MemberDecorate 3 1 30 5;"
        "TypeFloat 1 32; TypeStruct 2 1 1; TypeStruct 3 1 1; TypePointer 4 1 1; TypePointer 5 3 2;"
        "TypePointer 6 3 3; Variable 4 10 1; Variable 4 11 1; Variable 5 12 3; Variable 6 13 3;" EPILOGUE);
    const ush_entry_point *entry = result.reflection->entry_points[0];
    (void)state;
    assert_int_equal(entry->stage, USH_STAGE_VERTEX);
    assert_int_equal(entry->workgroup_size[0], 0);
    assert_int_equal(entry->inputs.count, 2);
    assert_string_equal(entry->inputs.variables[0]->name, "uv");
    assert_int_equal(entry->inputs.variables[0]->location, 3);
    assert_string_equal(entry->inputs.variables[1]->builtin, "VertexIndex");
    assert_string_equal(entry->outputs.variables[0]->builtin, "Position");
    assert_int_equal(entry->outputs.variables[1]->location, 5);
    free_outcome(&result);
}

static void expect_workgroup(const char *instructions, uint32_t x, uint32_t y, uint32_t z) {
    outcome result = run_sketch(REFLECT, instructions);
    uint32_t expected[] = {x, y, z};
    assert_memory_equal(result.reflection->entry_points[0]->workgroup_size, expected, sizeof expected);
    free_outcome(&result);
}

#define SIZES \
    "TypeInt 1 32 0; TypeVector 2 1 3; SpecConstant 1 3 4; SpecConstantOp 1 4 132 3 3; " \
    "SpecConstantComposite 2 5 4 3 4;"

static void workgroup_sizes_come_from_modes_or_the_builtin(void **state) {
    (void)state;
    expect_workgroup(PROLOGUE "ExecutionMode 90 17 8 2 1;" SIZES EPILOGUE, 8, 2, 1);
    expect_workgroup(PROLOGUE "ExecutionModeId 90 38 3 4 3;" SIZES EPILOGUE, 4, 16, 4);
    expect_workgroup(PROLOGUE "ExecutionMode 90 17 1 1 1; Decorate 5 11 25;" SIZES EPILOGUE, 16, 4, 16);
    expect_workgroup(PROLOGUE "ExecutionMode 90 17 8 2 1; Decorate 7 11 25;" SIZES
                              "TypePointer 6 1 2; Variable 6 7 1;" EPILOGUE,
                     8, 2, 1);
}

static void info_says_what_the_bytes_are_spent_on(void **state) {
    static const char *const names[] = {"header", "capabilities", "modes",
                                        "debug",  "declarations", "functions"};
    static const uint64_t sizes[] = {20, 8, 32, 12, 20, 36};
    outcome result = run_sketch(DESCRIBE, PROLOGUE "Name 90 'f';" EPILOGUE);
    const ush_info *info = result.info;
    (void)state;
    assert_string_equal(info->version, "1.6");
    assert_string_equal(info->producer, "Khronos, version 0");
    assert_string_equal(info->entry_points[0]->name, "main");
    assert_int_equal(info->instruction_count, 10);
    assert_int_equal(info->function_count, 1);
    assert_int_equal(info->section_count, 6);
    for (size_t i = 0; i < 6; i++) {
        assert_string_equal(info->sections[i]->name, names[i]);
        assert_int_equal(info->sections[i]->size, sizes[i]);
        assert_int_equal(info->sections[i]->is_debug, i == 3);
    }
    free_outcome(&result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resources_have_kinds_bindings_and_counts),
        cmocka_unit_test(variables_have_a_location_or_a_builtin),
        cmocka_unit_test(workgroup_sizes_come_from_modes_or_the_builtin),
        cmocka_unit_test(info_says_what_the_bytes_are_spent_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
