#include "sketch.h"

#include <math.h>
#include <stdio.h>

typedef struct opened {
    fixture file;
    const ush_spirv_module *module;
} opened;

static opened open_module(const char *instructions) {
    opened result = {sketch(instructions), NULL};
    ush_error error;
    assert_ok(ush_spirv_module_read(NULL, result.file.data, result.file.size, &result.module, &error),
              &error);
    return result;
}

static void close_module(opened *held) {
    ush_spirv_module_free(held->module);
    free_fixture(&held->file);
}

static void types_are_structures_with_forward_pointers_resolved(void **state) {
    opened held = open_module(
        PROLOGUE
        "Name 6 'Node'; MemberName 6 1 'next'; MemberDecorate 6 1 35 48;"
        "TypeForwardPointer 7 5349; TypeFloat 1 32; TypeInt 2 32 0; SpecConstant 2 3 3; TypeVector 4 1 4;"
        "TypeArray 5 4 3; TypeStruct 6 5 7; TypeStructContinuedINTEL 2; TypePointer 7 5349 6;"
        "TypeImage 8 1 2 0 1 0 2 4; Undef 7 9;" EPILOGUE);
    const ush_spirv_type *node = ush_spirv_find_type(held.module, 6), *array = node->members[0]->type;
    (void)state;
    assert_string_equal(node->name, "Node");
    assert_int_equal(node->member_count, 3);
    assert_null(node->members[0]->name);
    assert_int_equal(node->members[0]->offset, USH_NONE);
    assert_string_equal(node->members[1]->name, "next");
    assert_int_equal(node->members[1]->offset, 48);
    assert_ptr_equal(node->members[1]->type->element, node);
    assert_int_equal(node->members[1]->type->storage_class, 5349);
    assert_int_equal(array->kind, USH_SPIRV_TYPE_ARRAY);
    assert_int_equal(array->length, 3);
    assert_int_equal(array->element->length, 4);
    assert_int_equal(array->element->element->format, USH_SPIRV_NUMBER_FLOAT32);
    assert_int_equal(ush_spirv_find_type(held.module, 8)->image->format, 4);
    assert_int_equal(ush_spirv_find_type(held.module, 8)->image->access, USH_NONE);
    assert_ptr_equal(ush_spirv_type_of(held.module, 9), node->members[1]->type);
    assert_null(ush_spirv_find_type(held.module, 3));
    assert_null(ush_spirv_find_type(held.module, UINT32_MAX));
    assert_int_equal(ush_spirv_module_contents(held.module)->type_count, 9);
    close_module(&held);
}

/* The value of id 2, after the declarations. */
static ush_spirv_number value_of(const char *declarations) {
    char source[600];
    (void)snprintf(source, sizeof source, PROLOGUE "%s" EPILOGUE, declarations);
    opened held = open_module(source);
    ush_spirv_number value = ush_spirv_find_constant(held.module, 2)->value;
    close_module(&held);
    return value;
}

static void constants_are_typed_values(void **state) {
    static const struct {
        const char *declarations;
        double value;
    } cases[] = {
        {"TypeInt 1 8 1; Constant 1 2 -128;", -128},
        {"TypeInt 1 16 0; Constant 1 2 65535;", 65535},
        {"TypeInt 1 64 1; Constant 1 2 0 -1;", -4294967296.0},
        {"TypeBool 1; SpecConstantTrue 1 2;", 1},
        {"TypeFloat 1 16; Constant 1 2 0x8001;", -0x1p-24},
        {"TypeFloat 1 16; Constant 1 2 0x7c00;", INFINITY},
        {"TypeFloat 1 32; Constant 1 2 0x3fc00000;", 1.5},
        {"TypeFloat 1 64; Constant 1 2 1 0;", 0x1p-1074},
        {"TypeFloat 1 16 0; Constant 1 2 0x4049;", 3.140625},
        {"TypeFloat 1 8 4214; Constant 1 2 0x7e;", 448},
        {"TypeFloat 1 8 4215; Constant 1 2 0x7b;", 57344},
        {"TypeFloat 1 6 4223; Constant 1 2 0x1f;", 7.5},
        {"TypeFloat 1 6 4224; Constant 1 2 0x3f;", -28},
        {"TypeFloat 1 4 4225; Constant 1 2 1;", 0.5},
        {"TypeFloat 1 8 4226; Constant 1 2 130;", 8},
        {"TypeFloat 1 8 4227; Constant 1 2 0x80;", -2},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_true(value_of(cases[i].declarations).real == cases[i].value);
    assert_true(isnan(value_of("TypeFloat 1 8 4214; Constant 1 2 0x7f;").real));
    assert_int_equal(value_of("TypeInt 1 8 1; Constant 1 2 -128;").bits, 0x80);
}

/* Id 3 is -7, id 4 is 2, and id 7 is the vector of the two. */
static ush_spirv_number operate(uint32_t type, const char *opcode, const char *arguments) {
    char source[400];
    (void)snprintf(
        source, sizeof source,
        "TypeInt 1 32 1; SpecConstant 1 3 -7; SpecConstant 1 4 2; TypeBool 5; TypeVector 6 1 2;"
        "SpecConstantComposite 6 7 3 4; ConstantNull 1 8; ConstantFalse 5 9; TypeInt 10 64 1;"
        "SpecConstantOp 6 11 132 7 7; SpecConstantOp 6 12 79 7 11 3 2; SpecConstantOp 6 13 82 8 12 0;"
        "SpecConstantOp %u 2 %u %s;",
        type, ush_spirv_opcode_value(opcode), arguments);
    return value_of(source);
}

static void expressions_are_evaluated_at_their_defaults(void **state) {
    static const struct {
        uint32_t type;
        const char *opcode, *arguments;
        int64_t value;
    } cases[] = {
        {1, "OpIAdd", "3 4", -5},
        {1, "OpISub", "4 3", 9},
        {1, "OpSDiv", "3 4", -3},
        {1, "OpSRem", "3 4", -1},
        {1, "OpSMod", "3 4", 1},
        {1, "OpUDiv", "3 4", 0x7ffffffc},
        {1, "OpNot", "3", 6},
        {1, "OpShiftRightArithmetic", "3 4", -2},
        {1, "OpShiftRightLogical", "3 4", 0x3ffffffe},
        {5, "OpSLessThan", "3 4", 1},
        {5, "OpULessThan", "3 4", 0},
        {5, "OpLogicalNot", "9", 1},
        {1, "OpSelect", "9 3 4", 2},
        {10, "OpSConvert", "3", -7},
        {10, "OpUConvert", "3", 0xfffffff9},
        {1, "OpCompositeExtract", "12 0", 4},
        {1, "OpCompositeExtract", "13 0", 0},
        {1, "OpCompositeExtract", "13 1", 49},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ush_spirv_number value = operate(cases[i].type, cases[i].opcode, cases[i].arguments);
        assert_int_not_equal(value.format, USH_SPIRV_NUMBER_NONE);
        assert_int_equal(value.integer, cases[i].value);
    }
    assert_int_equal(operate(1, "OpSDiv", "3 8").format, USH_SPIRV_NUMBER_NONE);
    assert_int_equal(operate(1, "OpCompositeExtract", "7 2").format, USH_SPIRV_NUMBER_NONE);
}

static void decorations_come_in_order_with_groups_applied(void **state) {
    static const uint32_t expected[][4] = {{2, USH_NONE, 0, 0}, {35, 1, 1, 16}, {24, 1, 1, 0}, {35, 0, 0, 4}};
    opened held = open_module(
        PROLOGUE
        "MemberName 3 0 'a'; Decorate 3 2; Decorate 1 35 16; Decorate 1 24;"
        "DecorationGroup 1; GroupMemberDecorate 1 3 1; MemberDecorate 3 0 35 4; Decorate 4 1 9;"
        "TypeInt 2 32 0; TypeStruct 3 2 2; SpecConstant 2 4 5; SpecConstantComposite 3 5 4 4;" EPILOGUE);
    ush_spirv_decorations decorations;
    ush_spirv_decoration found;
    uint32_t value;
    (void)state;
    ush_spirv_decorations_begin(&decorations, held.module, 3);
    for (size_t i = 0; i < 4; i++) {
        assert_true(ush_spirv_next_decoration(&decorations, &found));
        uint32_t actual[4] = {found.decoration, found.member, found.group, found.value};
        assert_memory_equal(actual, expected[i], sizeof actual);
    }
    assert_false(ush_spirv_next_decoration(&decorations, &found));
    assert_true(ush_spirv_find_decoration(held.module, 3, 1, 35, &value));
    assert_int_equal(value, 16);
    assert_false(ush_spirv_find_decoration(held.module, 3, USH_NONE, 35, NULL));
    assert_int_equal(ush_spirv_find_type(held.module, 3)->members[1]->offset, 16);

    const ush_spirv_constant *pair = ush_spirv_find_constant(held.module, 5);
    assert_true(pair->is_specialization);
    assert_int_equal(pair->constituent_count, 2);
    assert_int_equal(pair->constituents[1]->specialization_id, 9);
    close_module(&held);
}

static void functions_have_blocks_that_can_be_walked(void **state) {
    fixture file =
        sketch("MemoryModel 0 1; EntryPoint 5 4 'go' 9; ExecutionMode 4 17 8 4 2; Name 4 'f';"
               "TypeVoid 1; TypeBool 2; TypeFunction 3 1 2; Function 1 4 1 3; FunctionParameter 2 5;"
               "Label 6; Branch 7; Label 7; Nop; Return; FunctionEnd;");
    const ush_spirv_module *module;
    ush_error error;
    (void)state;
    swap_byte_order(file);
    assert_ok(ush_spirv_module_read(NULL, file.data, file.size, &module, &error), &error);
    assert_true(ush_spirv_module_header(module)->big_endian);
    const ush_spirv_entry_point *entry = ush_spirv_module_contents(module)->entry_points[0];
    const ush_spirv_function *function = entry->function;
    assert_string_equal(entry->name, "go");
    assert_int_equal(entry->workgroup_size[1], 4);
    assert_int_equal(entry->interface_ids[0], 9);
    assert_int_equal(entry->mode_count, 1);
    assert_int_equal(ush_spirv_word(entry->modes[0], 2), 17);
    assert_ptr_equal(function, ush_spirv_find_function(module, 4));
    assert_string_equal(ush_spirv_name(module, 4), "f");
    assert_int_equal(function->type->members[0]->type->kind, USH_SPIRV_TYPE_BOOL);
    assert_int_equal(function->parameters[0], 5);
    assert_int_equal(function->offset + function->size, file.size);
    assert_int_equal(function->block_count, 2);
    assert_int_equal(function->blocks[1]->instruction_count, 3);

    ush_spirv_walker walker;
    ush_spirv_instruction inst;
    assert_true(ush_spirv_definition(module, 6, &inst));
    assert_int_equal(inst.offset, function->blocks[0]->offset);
    assert_false(ush_spirv_definition(module, 8, &inst));
    ush_spirv_walk_range(&walker, module, function->blocks[0]->offset, function->blocks[0]->size);
    assert_true(ush_spirv_next(&walker, &inst) && ush_spirv_next(&walker, &inst));
    assert_string_equal(ush_spirv_instruction_name(&inst), "OpBranch");
    assert_false(ush_spirv_next(&walker, &inst));
    assert_int_equal(ush_spirv_tracked_type(ush_spirv_module_tracker(module), 5), 2);
    ush_spirv_module_free(module);
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_are_structures_with_forward_pointers_resolved),
        cmocka_unit_test(constants_are_typed_values),
        cmocka_unit_test(expressions_are_evaluated_at_their_defaults),
        cmocka_unit_test(decorations_come_in_order_with_groups_applied),
        cmocka_unit_test(functions_have_blocks_that_can_be_walked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
