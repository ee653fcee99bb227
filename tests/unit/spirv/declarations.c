/* What a module declares beside its layouts: payloads, vertex attributes, ids and where decorations lie. */
#include "sketch.h"

#include <stdio.h>
#include <string.h>

/* %1 is a float, %2 a uint, %3 a double, %4 and %5 the constants 0 and 2, and %6 a struct of two floats. */
#define BASICS \
    "TypeFloat 1 32; TypeInt 2 32 0; TypeFloat 3 64; Constant 2 4 0; Constant 2 5 2; TypeStruct 6 1 1;"
#define CODE(code) \
    "TypeVoid 91; TypeFunction 92 91; Function 91 90 0 92; Label 93;" code "Return; FunctionEnd;"

static void shader_records_are_blocks_that_take_no_descriptor(void **state) {
    const ush_reflection *result = reflect_sketch(
        "MemoryModel 0 1; EntryPoint 5316 90 'main' 20; Name 20 'surface'; MemberDecorate 6 0 35 0;"
        "MemberDecorate 6 1 35 16;" BASICS "TypePointer 10 5343 6; TypePointer 11 5343 1;"
        "Variable 10 20 5343;" CODE("AccessChain 11 30 20 4; Load 1 31 30;"));
    (void)state;
    assert_int_equal(result->resource_count + result->push_constants_count, 0);
    assert_int_equal(result->shader_record_count, 1);
    const ush_shader_record *record = result->shader_records[0];
    assert_string_equal(record->name, "surface");
    assert_int_equal(record->id, 20);
    assert_int_equal(record->block->size, 20);
    assert_int_equal(record->use_count, 1);
    assert_true(record->block->members_used[0]);
    assert_false(record->block->members_used[1]);
    ush_reflection_free(result);
}

/* `ways` has an 'i' for each incoming payload, and an 'o' for each outgoing one. */
static void expect_payload(const char *model, const char *storage_class, const char *code,
                           ush_payload_kind kind, const char *ways) {
    char text[600];
    uint32_t storage = ush_spirv_enum_value("StorageClass", storage_class);
    (void)snprintf(text, sizeof text,
                   "MemoryModel 0 1; EntryPoint %u 90 'main' 20; Name 20 'data'; Decorate 20 30 3;" BASICS
                   "TypePointer 10 %u 6; Variable 10 20 %u;" CODE("%s"),
                   ush_spirv_enum_value("ExecutionModel", model), storage, storage, code);
    const ush_reflection *result = reflect_sketch(text);
    const ush_entry_point *entry = result->entry_points[0];
    assert_int_equal(entry->payload_count, strlen(ways));
    for (uint32_t i = 0; i < entry->payload_count; i++) {
        assert_int_equal(entry->payloads[i]->kind, kind);
        assert_int_equal(entry->payloads[i]->is_outgoing, ways[i] == 'o');
        assert_string_equal(entry->payloads[i]->name, "data");
        assert_int_equal(entry->payloads[i]->location, 3);
        assert_int_equal(entry->payloads[i]->type->member_count, 2);
    }
    ush_reflection_free(result);
}

#define TRACE "TraceRayKHR 4 4 4 4 4 4 4 4 4 4 20;"
#define RECORD_HIT "HitObjectRecordHitNV 4 4 4 4 4 4 4 4 4 4 4 4 20;"
#define GET_ATTRIBUTES "HitObjectGetAttributesNV 4 20;"

static void payloads_have_a_kind_and_a_direction(void **state) {
    (void)state;
    expect_payload("RayGenerationKHR", "RayPayloadKHR", TRACE, USH_PAYLOAD_RAY, "o");
    expect_payload("MissKHR", "IncomingRayPayloadKHR", "", USH_PAYLOAD_RAY, "i");
    expect_payload("ClosestHitKHR", "IncomingRayPayloadKHR", TRACE, USH_PAYLOAD_RAY, "io");
    expect_payload("MissKHR", "CallableDataKHR", "ExecuteCallableKHR 4 20;", USH_PAYLOAD_CALLABLE_DATA, "o");
    expect_payload("CallableKHR", "IncomingCallableDataKHR", "", USH_PAYLOAD_CALLABLE_DATA, "i");
    expect_payload("IntersectionKHR", "HitAttributeKHR", "", USH_PAYLOAD_HIT_ATTRIBUTES, "o");
    expect_payload("AnyHitKHR", "HitAttributeKHR", "", USH_PAYLOAD_HIT_ATTRIBUTES, "i");
    expect_payload("MissKHR", "HitObjectAttributeNV", RECORD_HIT, USH_PAYLOAD_HIT_ATTRIBUTES, "o");
    expect_payload("MissKHR", "HitObjectAttributeNV", GET_ATTRIBUTES, USH_PAYLOAD_HIT_ATTRIBUTES, "i");
    expect_payload("MissKHR", "HitObjectAttributeNV", RECORD_HIT GET_ATTRIBUTES, USH_PAYLOAD_HIT_ATTRIBUTES,
                   "io");
    expect_payload("TaskEXT", "TaskPayloadWorkgroupEXT", "", USH_PAYLOAD_TASK, "o");
    expect_payload("MeshEXT", "TaskPayloadWorkgroupEXT", "", USH_PAYLOAD_TASK, "i");
}

static void incoming_payloads_come_first_and_the_rest_by_location(void **state) {
    const ush_reflection *result = reflect_sketch(
        "MemoryModel 0 1; EntryPoint 5317 90 'main' 20 21 22; Decorate 20 30 1; Decorate 21 30 0; Decorate "
        "22 30 2;" BASICS "TypePointer 10 5338 6; TypePointer 11 5342 6; Variable 10 20 5338; Variable 10 21 "
        "5338; Variable 11 22 5342;" EPILOGUE);
    const ush_payload *const *payloads = result->entry_points[0]->payloads;
    (void)state;
    assert_int_equal(payloads[0]->location, 2);
    assert_int_equal(payloads[1]->location, 0);
    assert_int_equal(payloads[2]->location, 1);
    ush_reflection_free(result);
}

/* Reflects two vertex inputs of the given types. `expected` has, for each, its vertex format and then its
 * attributes. %11 to %13 are a float2, a double3 and a double4, %14 a matrix of two double4s, %15 and %16
 * arrays of two floats and two float2s. */
static void expect_attributes(uint32_t first, uint32_t second, const char *decorations,
                              const char *expected) {
    char text[800], found[300] = "";
    (void)snprintf(text, sizeof text,
                   "MemoryModel 0 1; EntryPoint 0 90 'main' 20 21; %s" BASICS
                   "TypeVector 11 1 2; TypeVector 12 3 3; TypeVector 13 3 4; TypeMatrix 14 13 2;"
                   "TypeArray 15 1 5; TypeArray 16 11 5; TypePointer 18 1 %u; TypePointer 19 1 %u;"
                   "Variable 18 20 1; Variable 19 21 1;" EPILOGUE,
                   decorations, first, second);
    const ush_reflection *result = reflect_sketch(text);
    size_t length = 0;
    for (uint32_t i = 0; i < 2; i++) {
        const ush_variable *input = result->entry_points[0]->inputs.variables[i];
        length += (size_t)snprintf(found + length, sizeof found - length, "%s", input->vertex_format_name);
        for (uint32_t j = 0; j < input->attribute_count; j++)
            length += (size_t)snprintf(found + length, sizeof found - length, " %u:%u",
                                       input->attributes[j]->location, input->attributes[j]->format);
        found[length++] = ';';
    }
    assert_string_equal(found, expected);
    ush_reflection_free(result);
}

#define AT(id, location, component) "Decorate " #id " 30 " #location "; Decorate " #id " 31 " #component ";"

static void each_location_has_one_attribute_that_covers_its_inputs(void **state) {
    (void)state;
    expect_attributes(14, 16, AT(20, 0, 0) AT(21, 4, 0),
                      "R64G64B64A64_SFLOAT 0:121 2:121;R32G32_SFLOAT 4:103 5:103;");
    expect_attributes(11, 1, AT(20, 1, 2) AT(21, 1, 0), "R32G32B32A32_SFLOAT;R32G32B32A32_SFLOAT 1:109;");
    expect_attributes(2, 1, AT(20, 0, 2) AT(21, 1, 0), "R32G32B32_UINT 0:104;R32_SFLOAT 1:100;");
    expect_attributes(11, 15, AT(20, 1, 0) AT(21, 0, 3),
                      "R32G32B32A32_SFLOAT 1:109;R32G32B32A32_SFLOAT 0:109;");
    expect_attributes(16, 1, AT(20, 0, 0) AT(21, 1, 2), "R32G32_SFLOAT 0:103 1:106;R32G32B32_SFLOAT;");
    expect_attributes(3, 3, AT(20, 0, 0) AT(21, 0, 2), "R64G64_SFLOAT 0:115;R64G64_SFLOAT;");
    expect_attributes(3, 12, AT(20, 1, 2) AT(21, 0, 0), "R64G64B64A64_SFLOAT;R64G64B64A64_SFLOAT 0:121;");
}

static void patching_a_reported_word_moves_its_subject(void **state) {
    fixture file =
        sketch("MemoryModel 0 1; EntryPoint 0 90 'main' 21 22; Decorate 60 34 1; DecorationGroup 60;"
               "Decorate 61 30 7; DecorationGroup 61; GroupDecorate 60 20; GroupMemberDecorate 61 7 1;"
               "Decorate 20 33 2; Decorate 21 30 3; MemberDecorate 7 0 30 5;" BASICS
               "TypeStruct 7 1 1 1; TypePointer 10 2 6; TypePointer 11 1 1; TypePointer 12 3 7;"
               "Variable 10 20 2; Variable 11 21 1; Variable 12 22 3;" EPILOGUE);
    outcome before = run(REFLECT, file, 0);
    const ush_entry_point *entry = before.reflection->entry_points[0];
    const ush_variable *const *members = entry->outputs.variables[0]->members.variables;
    (void)state;
    assert_int_equal(before.reflection->resources[0]->id, 20);
    assert_int_equal(entry->inputs.variables[0]->id, 21);
    assert_int_equal(entry->outputs.variables[0]->location_word, USH_NONE);
    assert_int_equal(members[2]->location_word, USH_NONE);
    set_word(file, before.reflection->resources[0]->set_word, 11);
    set_word(file, before.reflection->resources[0]->binding_word, 12);
    set_word(file, entry->inputs.variables[0]->location_word, 13);
    set_word(file, members[0]->location_word, 15);
    set_word(file, members[1]->location_word, 17);

    outcome after = run(REFLECT, file, 0);
    entry = after.reflection->entry_points[0];
    members = entry->outputs.variables[0]->members.variables;
    assert_int_equal(after.reflection->resources[0]->set, 11);
    assert_int_equal(after.reflection->resources[0]->binding, 12);
    assert_int_equal(entry->inputs.variables[0]->location, 13);
    assert_int_equal(members[0]->location, 15);
    assert_int_equal(members[1]->location, 17);
    free_outcome(&before);
    free_outcome(&after);
    free_fixture(&file);
}

static void names_from_the_grammar_come_with_their_numbers(void **state) {
    const ush_reflection *result = reflect_sketch(
        "Capability 1; Extension 'SPV_x'; Capability 4427; MemoryModel 0 1; EntryPoint 0 90 'main' 20;"
        "Decorate 20 11 42;" BASICS "TypeImage 7 1 1 0 0 0 2 4; TypePointer 10 1 2; TypePointer 11 0 7;"
        "Variable 10 20 1; Variable 11 21 0;" EPILOGUE);
    (void)state;
    assert_int_equal(result->capability_values[0], 1);
    assert_int_equal(result->capability_values[1], 4427);
    assert_int_equal(result->entry_points[0]->inputs.variables[0]->builtin_value, 42);
    assert_int_equal(result->resources[0]->image_format_value, 4);
    ush_reflection_free(result);
}

/* %30 and %31 have the SpecIds 7 and 8. %32 is %30 + 0, %33 is %30 * 2, %35 is (%32, 2, %31), %36 is its z,
 * and %39 is %30 or %31 as a third constant chooses. */
#define SPECIALIZED \
    "Decorate 30 1 7; Decorate 31 1 8; Decorate 38 1 9;" BASICS \
    "SpecConstant 2 30 4; SpecConstant 2 31 1; SpecConstantOp 2 32 128 30 4; SpecConstantOp 2 33 132 30 5;" \
    "TypeVector 34 2 3; SpecConstantComposite 34 35 32 5 31; SpecConstantOp 2 36 81 35 2; TypeBool 37;" \
    "SpecConstantTrue 37 38; SpecConstantOp 2 39 169 38 30 31;"

static void expect_axes(const char *instructions, uint32_t x, uint32_t y, uint32_t z) {
    const ush_reflection *result = reflect_sketch(instructions);
    uint32_t expected[] = {x, y, z};
    assert_memory_equal(result->entry_points[0]->workgroup_constants, expected, sizeof expected);
    ush_reflection_free(result);
}

static void expect_count(const char *arrays, uint32_t constant, uint32_t flags) {
    char text[800];
    (void)snprintf(text, sizeof text,
                   PROLOGUE SPECIALIZED "TypeSampler 10; %s TypePointer 13 0 12; Variable 13 20 0;" EPILOGUE,
                   arrays);
    const ush_reflection *result = reflect_sketch(text);
    assert_int_equal(result->resources[0]->count_constant, constant);
    assert_int_equal(result->resources[0]->flags, flags);
    ush_reflection_free(result);
}

static void a_constant_is_named_only_where_it_is_the_whole_value(void **state) {
    (void)state;
    expect_axes(PROLOGUE "ExecutionModeId 90 38 30 33 31;" SPECIALIZED EPILOGUE, 7, USH_NONE, 8);
    expect_axes(PROLOGUE "ExecutionModeId 90 38 31 31 31; Decorate 35 11 25;" SPECIALIZED EPILOGUE, 7,
                USH_NONE, 8);
    expect_count("TypeArray 12 10 5;", USH_NONE, 0);
    expect_count("TypeArray 12 10 30;", 7, USH_RESOURCE_SPECIALIZED);
    expect_count("TypeArray 12 10 36;", 8, USH_RESOURCE_SPECIALIZED);
    expect_count("TypeArray 12 10 33;", USH_NONE, USH_RESOURCE_SPECIALIZED);
    expect_count("TypeArray 12 10 39;", USH_NONE, USH_RESOURCE_SPECIALIZED);
    expect_count("TypeArray 11 10 30; TypeArray 12 11 31;", USH_NONE, USH_RESOURCE_SPECIALIZED);
    expect_count("TypeArray 11 10 5; TypeArray 12 11 30;", USH_NONE, USH_RESOURCE_SPECIALIZED);
    expect_count("TypeArray 11 10 30; TypeRuntimeArray 12 11;", USH_NONE, 0);
}

static void vendor_resources_are_described(void **state) {
    const ush_reflection *result = reflect_sketch(
        PROLOGUE "Name 23 'queue@count'; Name 24 'queue'; Decorate 20 4487; Decorate 21 4488;" BASICS
                 "TypeImage 7 1 1 0 0 0 1 0; TypeTensorARM 8 1 5; TypePointer 10 0 7; TypePointer 11 0 8;"
                 "TypePointer 12 12 6; Variable 10 20 0; Variable 10 21 0; Variable 11 22 0;"
                 "Variable 12 23 12; Variable 12 24 12;" EPILOGUE);
    const ush_resource *const *resources = result->resources;
    (void)state;
    assert_int_equal(resources[0]->flags, USH_RESOURCE_WEIGHT_IMAGE);
    assert_int_equal(resources[1]->flags, USH_RESOURCE_BLOCK_MATCH_IMAGE);
    assert_int_equal(resources[2]->tensor_rank, 2);
    assert_int_equal(resources[2]->sampled_type->scalar, USH_SCALAR_FLOAT);
    assert_int_equal(resources[3]->flags, USH_RESOURCE_IS_COUNTER);
    assert_int_equal(resources[4]->counter, 3);
    ush_reflection_free(result);
}

static bool runs_per_sample(const char *decoration, const char *code) {
    char text[600];
    (void)snprintf(text, sizeof text,
                   "MemoryModel 0 1; EntryPoint 4 90 'main' 20; %s" BASICS
                   "TypePointer 10 1 6; TypePointer 11 1 1; Variable 10 20 1;" CODE("%s"),
                   decoration, code);
    const ush_reflection *result = reflect_sketch(text);
    bool is_per_sample = result->entry_points[0]->flags & USH_ENTRY_PER_SAMPLE;
    ush_reflection_free(result);
    return is_per_sample;
}

static void a_sample_input_must_be_used_to_shade_per_sample(void **state) {
    static const char read_first[] = "AccessChain 11 30 20 4; Load 1 31 30;";
    (void)state;
    assert_false(runs_per_sample("Decorate 20 17;", ""));
    assert_true(runs_per_sample("Decorate 20 17;", read_first));
    assert_true(runs_per_sample("MemberDecorate 6 0 17;", read_first));
    assert_false(runs_per_sample("MemberDecorate 6 1 17;", read_first));
    assert_true(runs_per_sample("Decorate 20 11 18;", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shader_records_are_blocks_that_take_no_descriptor),
        cmocka_unit_test(payloads_have_a_kind_and_a_direction),
        cmocka_unit_test(incoming_payloads_come_first_and_the_rest_by_location),
        cmocka_unit_test(each_location_has_one_attribute_that_covers_its_inputs),
        cmocka_unit_test(patching_a_reported_word_moves_its_subject),
        cmocka_unit_test(names_from_the_grammar_come_with_their_numbers),
        cmocka_unit_test(a_constant_is_named_only_where_it_is_the_whole_value),
        cmocka_unit_test(vendor_resources_are_described),
        cmocka_unit_test(a_sample_input_must_be_used_to_shade_per_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
