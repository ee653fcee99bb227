#include "sketch.h"

#include <stdio.h>

/* %1 is a float, %2 to %4 its vectors, %5 a uint, %6 the constant 2 and %7 a matrix of 2 float3 columns. */
#define NUMBERS \
    "TypeFloat 1 32; TypeVector 2 1 2; TypeVector 3 1 3; TypeVector 4 1 4; TypeInt 5 32 0; Constant 5 6 2;" \
    "TypeMatrix 7 3 2;"
#define UNIFORM "TypePointer 21 2 20; Variable 21 22 2;"
#define OFFSETS(first, second) "MemberDecorate 20 0 35 " #first "; MemberDecorate 20 1 35 " #second ";"

static void blocks_keep_the_strictest_rule_that_they_can(void **state) {
    static const struct {
        const char *block;
        uint64_t size;
        ush_layout_rule rule;
        bool needs_standard;
    } cases[] = {
        {OFFSETS(0, 16) "TypeStruct 20 1 3;", 28, USH_LAYOUT_STD140, false},
        {OFFSETS(16, 0) "TypeStruct 20 1 3;", 20, USH_LAYOUT_STD140, false},
        {OFFSETS(0, 4) "TypeStruct 20 1 3;", 16, USH_LAYOUT_RELAXED, false},
        {OFFSETS(0, 8) "TypeStruct 20 1 3;", 20, USH_LAYOUT_SCALAR, true},
        {OFFSETS(0, 8) "TypeStruct 20 3 1;", 12, USH_LAYOUT_INVALID, false},
        {OFFSETS(0, 6) "TypeStruct 20 1 1;", 10, USH_LAYOUT_INVALID, false},
        {OFFSETS(0, 8) "Decorate 8 6 4; TypeArray 8 1 6; TypeStruct 20 8 1;", 12, USH_LAYOUT_STD430, true},
        {OFFSETS(0, 20) "Decorate 8 6 16; TypeArray 8 1 6; TypeStruct 20 8 1;", 32, USH_LAYOUT_STD430, true},
        {OFFSETS(0, 16) "Decorate 8 6 12; TypeRuntimeArray 8 3; TypeStruct 20 1 8;", 16, USH_LAYOUT_SCALAR,
         true},
        {OFFSETS(0, 32) "MemberDecorate 20 0 5; MemberDecorate 20 0 7 16; TypeStruct 20 7 1;", 36,
         USH_LAYOUT_STD140, false},
        {OFFSETS(0, 24) "MemberDecorate 20 0 4; MemberDecorate 20 0 7 8; TypeStruct 20 7 1;", 28,
         USH_LAYOUT_STD430, true},
        /* The float2 straddles 16 bytes only in the second element. */
        {"MemberDecorate 8 0 35 0; MemberDecorate 8 1 35 4; TypeStruct 8 1 2; Decorate 9 6 24; TypeArray 9 8 "
         "6;"
         "MemberDecorate 20 0 35 0; TypeStruct 20 9;",
         48, USH_LAYOUT_SCALAR, true}};
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char text[1024];
        (void)snprintf(text, sizeof text, PROLOGUE NUMBERS "%s" UNIFORM EPILOGUE, cases[i].block);
        const ush_reflection *result = reflect_sketch(text);
        const ush_block *block = result->resources[0]->block;
        assert_int_equal(block->size, cases[i].size);
        assert_int_equal(block->layout, cases[i].rule);
        assert_int_equal(block->needs_standard_layout, cases[i].needs_standard);
        assert_int_equal(block->needs_scalar_layout, cases[i].rule == USH_LAYOUT_SCALAR);
        ush_reflection_free(result);
    }
}

static void pointers_may_form_cycles_or_have_no_target(void **state) {
    const ush_reflection *result = reflect_sketch(
        PROLOGUE NUMBERS OFFSETS(0, 8) "TypeForwardPointer 8 5349; TypeUntypedPointerKHR 9 5349; TypeStruct "
                                       "20 8 9; TypePointer 8 5349 20;" UNIFORM EPILOGUE);
    const ush_type *type = result->resources[0]->block->type;
    (void)state;
    assert_int_equal(type->size, 16);
    assert_ptr_equal(type->members[0]->type->element, type);
    assert_null(type->members[1]->type->element);
    ush_reflection_free(result);
}

static void what_an_address_points_to_may_need_scalar_layout(void **state) {
    const ush_reflection *tight =
        reflect_sketch(PROLOGUE NUMBERS OFFSETS(0, 12) "TypeStruct 20 3 3; TypePointer 8 5349 20;" EPILOGUE);
    const ush_reflection *padded =
        reflect_sketch(PROLOGUE NUMBERS OFFSETS(0, 16) "TypeStruct 20 3 3; TypePointer 8 5349 20;" EPILOGUE);
    (void)state;
    assert_true(tight->needs_scalar_layout);
    assert_false(padded->needs_scalar_layout);
    ush_reflection_free(tight);
    ush_reflection_free(padded);
}

static void kernels_lay_out_as_c_does(void **state) {
    const ush_reflection *result =
        reflect_sketch("MemoryModel 1 2; EntryPoint 6 90 'k'; Decorate 11 10; Decorate 30 38 2;" NUMBERS
                       "TypeInt 8 8 0; TypeStruct 10 8 3 8; TypeStruct 11 8 1; TypePointer 12 7 10; "
                       "TypePointer 13 5 11; TypeVoid 91;"
                       "TypeImage 14 91 1 0 0 0 0 0 1; TypeFunction 92 91 12 13 14; Function 91 90 0 92; "
                       "FunctionParameter 12 30;"
                       "FunctionParameter 13 31; FunctionParameter 14 32; Label 93; Return; FunctionEnd;");
    const ush_argument *const *arguments = result->entry_points[0]->arguments;
    (void)state;
    assert_int_equal(result->entry_points[0]->argument_count, 3);
    assert_true(arguments[0]->is_by_value);
    assert_int_equal(arguments[0]->type->size, 4);
    assert_int_equal(arguments[0]->type->element->members[2]->offset, 32);
    assert_int_equal(arguments[0]->type->element->size, 48);
    assert_string_equal(arguments[1]->address_space, "global");
    assert_int_equal(arguments[1]->type->element->size, 5);
    assert_string_equal(arguments[2]->access, "write_only");
    ush_reflection_free(result);
}

/* The array's length is twice constant 7, taken out of a struct that it was inserted into. */
static ush_status specialize(ush_specialization choice, const ush_reflection **result) {
    fixture file = sketch(
        PROLOGUE
        "Decorate 30 1 7; Decorate 31 1 8; Decorate 8 6 16; MemberDecorate 20 0 35 0;" NUMBERS
        "SpecConstant 5 30 3; TypeFloat 9 16; SpecConstant 9 31 0x3c00; TypeArray 10 5 6; TypeStruct 11 10; "
        "ConstantNull 11 32;"
        "SpecConstantOp 11 33 82 30 32 0 1; SpecConstantOp 5 34 81 33 0 1; SpecConstantOp 5 35 132 34 6;"
        "TypeArray 8 4 35; TypeStruct 20 8;" UNIFORM EPILOGUE);
    ush_reflect_options options = {
        .size = sizeof options, .specializations = &choice, .specialization_count = 1};
    ush_shader *shader;
    assert_int_equal(ush_open(NULL, file.data, file.size, &shader, NULL), USH_OK);
    ush_status status = ush_reflect(NULL, shader, &options, result, NULL);
    ush_close(shader);
    free_fixture(&file);
    return status;
}

static void lengths_follow_the_values_given(void **state) {
    const ush_reflection *result;
    (void)state;
    assert_int_equal(specialize((ush_specialization){7, USH_SCALAR_INT, {.integer = 5}}, &result), USH_OK);
    assert_int_equal(result->resources[0]->block->size, 160);
    assert_true(result->resources[0]->block->type->members[0]->type->is_specialized);
    assert_int_equal(result->specialization_constants[0]->default_value.integer, 3);
    assert_int_equal(result->specialization_constants[0]->value.integer, 5);
    ush_reflection_free(result);

    assert_int_equal(specialize((ush_specialization){8, USH_SCALAR_FLOAT, {.real = 2049.5}}, &result),
                     USH_OK);
    assert_int_equal(result->resources[0]->block->size, 96);
    assert_true(result->specialization_constants[1]->value.real == 2050);
    ush_reflection_free(result);

    static const ush_specialization misfits[] = {
        {7, USH_SCALAR_INT, {.integer = -1}},
        {7, USH_SCALAR_UINT, {.unsigned_integer = UINT64_C(1) << 32}},
        {7, USH_SCALAR_FLOAT, {.real = 1.5}},
        {8, USH_SCALAR_FLOAT, {.real = 65520}}};
    for (size_t i = 0; i < sizeof misfits / sizeof misfits[0]; i++)
        assert_int_equal(specialize(misfits[i], &result), USH_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_keep_the_strictest_rule_that_they_can),
                                       cmocka_unit_test(pointers_may_form_cycles_or_have_no_target),
                                       cmocka_unit_test(what_an_address_points_to_may_need_scalar_layout),
                                       cmocka_unit_test(kernels_lay_out_as_c_does),
                                       cmocka_unit_test(lengths_follow_the_values_given)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
