#include "sketch.h"

#define MAIN(code) \
    "TypeVoid 91; TypeFunction 92 91; Function 91 90 0 92; Label 93;" code "Return; FunctionEnd;"
/* %1 is a float, %2 a float3, %3 a uint, %4 and %5 the constants 1 and 3, %7 a double3 and %8 a 3x2 matrix.
 */
#define NUMBERS \
    "TypeFloat 1 32; TypeVector 2 1 3; TypeInt 3 32 0; Constant 3 4 1; Constant 3 5 3; TypeFloat 6 64;" \
    "TypeVector 7 6 3; TypeMatrix 8 2 2;"

static void vertex_inputs_have_formats_and_semantics(void **state) {
    const ush_reflection *result = reflect_sketch(
        "MemoryModel 0 1; EntryPoint 0 90 'main' 20 21; Decorate 20 30 0; Decorate 21 30 2; DecorateString "
        "20 5635 'BONE12';" NUMBERS
        "TypePointer 10 1 8; TypePointer 11 1 7; Variable 10 20 1; Variable 11 21 1;" MAIN("Load 8 30 20;"));
    const ush_variable *const *inputs = result->entry_points[0]->inputs.variables;
    (void)state;
    assert_int_equal(inputs[0]->vertex_format, 106);
    assert_int_equal(inputs[0]->location_count, 2);
    assert_string_equal(inputs[0]->semantic, "BONE");
    assert_int_equal(inputs[0]->semantic_index, 12);
    assert_int_equal(inputs[0]->flags, 0);
    assert_string_equal(inputs[1]->vertex_format_name, "R64G64B64_SFLOAT");
    assert_int_equal(inputs[1]->location_count, 2);
    assert_int_equal(inputs[1]->flags, USH_VARIABLE_UNUSED);
    ush_reflection_free(result);
}

static void members_of_an_arrayed_block_inherit_locations(void **state) {
    const ush_reflection *result =
        reflect_sketch("MemoryModel 0 1; EntryPoint 3 90 'main' 20; ExecutionMode 90 22; ExecutionMode 90 "
                       "28; ExecutionMode 90 26 4;"
                       "Decorate 20 30 3; MemberDecorate 10 1 14; MemberDecorate 10 2 30 9;" NUMBERS
                       "TypeStruct 10 8 1 1; TypeArray 11 10 5; TypePointer 12 1 11; TypePointer 13 1 1; "
                       "Variable 12 20 1;" MAIN("AccessChain 13 30 20 4 4; Load 1 31 30;"));
    const ush_entry_point *entry = result->entry_points[0];
    const ush_variable *block = entry->inputs.variables[0], *const *members = block->members.variables;
    (void)state;
    assert_int_equal(block->flags, USH_VARIABLE_ARRAYED);
    assert_int_equal(block->location_count, 4);
    assert_int_equal(members[0]->flags, USH_VARIABLE_UNUSED);
    assert_int_equal(members[1]->flags, 0);
    assert_int_equal(members[1]->location, 5);
    assert_int_equal(members[1]->interpolation, USH_INTERPOLATION_FLAT);
    assert_int_equal(members[2]->location, 9);
    assert_string_equal(entry->geometry->input_primitive, "triangles");
    assert_string_equal(entry->geometry->output_primitive, "line_strip");
    assert_int_equal(entry->geometry->max_vertices, 4);
    ush_reflection_free(result);
}

static void memory_counts_only_what_is_reached(void **state) {
    const ush_reflection *result = reflect_sketch(
        "MemoryModel 0 1; EntryPoint 5364 90 'main'; Decorate 24 11 5122;" NUMBERS
        "TypeArray 10 2 5; TypePointer 11 4 10; TypeStruct 12 1 7; TypePointer 13 5402 12; "
        "TypeUntypedPointerKHR 14 0;"
        "Variable 11 20 4; Variable 11 21 4; Variable 11 22 4; Variable 13 23 5402; UntypedVariableKHR 14 24 "
        "0;" MAIN("CopyMemory 20 21; UntypedAccessChainKHR 14 30 10 24 4; EmitMeshTasksEXT 4 4 4 23;"));
    (void)state;
    assert_int_equal(result->entry_points[0]->shared_memory_size, 72);
    assert_int_equal(result->entry_points[0]->payload_size, 32);
    assert_int_equal(result->entry_points[0]->flags, USH_ENTRY_USES_SAMPLER_HEAP);
    assert_int_equal(result->resource_count, 0);
    ush_reflection_free(result);
}

static void nodes_have_a_launch_and_records(void **state) {
    const ush_reflection *result = reflect_sketch(
        "MemoryModel 0 1; EntryPoint 5 90 'main' 20; ExecutionMode 90 5069; ExecutionModeId 90 5073 5;"
        "DecorateId 12 5020 5; DecorateId 12 5091 15;" NUMBERS
        "ConstantStringAMDX 15 'next'; TypeStruct 10 2; TypeNodePayloadArrayAMDX 11 10; "
        "TypeNodePayloadArrayAMDX 12 10;"
        "TypePointer 13 5068 11; TypePointer 14 5068 12; Variable 13 20 5068;" MAIN(
            "AllocateNodePayloadsAMDX 14 30 4 4 4;"));
    const ush_node *node = result->entry_points[0]->node;
    (void)state;
    assert_string_equal(node->launch, "coalescing");
    assert_int_equal(node->index, 3);
    assert_int_equal(node->input_count, 1);
    assert_int_equal(node->inputs[0]->size, 12);
    assert_int_equal(node->output_count, 1);
    assert_string_equal(node->outputs[0]->node_name, "next");
    assert_int_equal(node->outputs[0]->max_records, 3);
    ush_reflection_free(result);
}

static void counters_are_found_by_decoration_or_name(void **state) {
    const ush_reflection *result =
        reflect_sketch(PROLOGUE "Name 22 'counter.var.queue'; Name 23 'queue'; DecorateId 20 5634 21;"
                                "DecorateString 23 5636 'appendstructuredbuffer:<uint>';" NUMBERS
                                "TypeStruct 10 3; TypePointer 11 12 10; Variable 11 20 12; Variable 11 21 "
                                "12; Variable 11 22 12; Variable 11 23 12;" EPILOGUE);
    (void)state;
    assert_int_equal(result->resources[0]->counter, 1);
    assert_int_equal(result->resources[1]->flags, USH_RESOURCE_IS_COUNTER);
    assert_int_equal(result->resources[3]->counter, 2);
    assert_int_equal(result->resources[3]->flags,
                     USH_RESOURCE_APPEND | USH_RESOURCE_STRUCTURED | USH_RESOURCE_HAS_COUNTER);
    ush_reflection_free(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(vertex_inputs_have_formats_and_semantics),
                                       cmocka_unit_test(members_of_an_arrayed_block_inherit_locations),
                                       cmocka_unit_test(memory_counts_only_what_is_reached),
                                       cmocka_unit_test(nodes_have_a_launch_and_records),
                                       cmocka_unit_test(counters_are_found_by_decoration_or_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
