/* The names of types, enumerators and flags. */
#include "support/support.h"

#include <unshade/reflection.h>

#include <string.h>

static ush_type number(ush_scalar_kind scalar, uint32_t width, uint32_t rows, uint32_t columns) {
    ush_type_kind kind = rows > 1 ? USH_TYPE_MATRIX : columns > 1 ? USH_TYPE_VECTOR : USH_TYPE_SCALAR;
    return (ush_type){.kind = kind, .scalar = scalar, .width = width, .rows = rows, .columns = columns};
}

static ush_type array_of(const ush_type *element, uint32_t length) {
    return (ush_type){.kind = USH_TYPE_ARRAY, .element = element, .length = length};
}

static ush_type pointer_to(const ush_type *target) {
    return (ush_type){.kind = USH_TYPE_POINTER, .element = target};
}

static void expect_spelling(ush_type type, const char *expected) {
    char text[64];
    assert_int_equal(ush_type_spelling(&type, text, sizeof text), strlen(expected));
    assert_string_equal(text, expected);
}

static void numbers_are_spelt_as_in_hlsl(void **state) {
    (void)state;
    expect_spelling(number(USH_SCALAR_BOOL, 32, 1, 2), "bool2");
    expect_spelling(number(USH_SCALAR_INT, 8, 1, 1), "int8_t");
    expect_spelling(number(USH_SCALAR_UINT, 64, 1, 3), "uint64_t3");
    expect_spelling(number(USH_SCALAR_FLOAT, 16, 1, 4), "half4");
    expect_spelling(number(USH_SCALAR_FLOAT, 32, 4, 3), "float4x3");
    expect_spelling(number(USH_SCALAR_FLOAT, 64, 1, 1), "double");
    expect_spelling(number(USH_SCALAR_UNORM, 32, 1, 4), "unorm float4");
    expect_spelling(number(USH_SCALAR_BFLOAT, 16, 1, 1), "bfloat16_t");
    expect_spelling(number(USH_SCALAR_FLOAT_E4M3, 8, 1, 1), "float8_e4m3_t");
    ush_type loose = number(USH_SCALAR_UINT, 32, 1, 2);
    loose.minimum_width = 16;
    expect_spelling(loose, "min16uint2");
}

static void arrays_and_pointers_read_from_the_inside_out(void **state) {
    (void)state;
    ush_type light = {.kind = USH_TYPE_STRUCT, .name = "Light"};
    ush_type row = array_of(&light, 8), to_row = pointer_to(&row);
    expect_spelling(array_of(&row, 0), "Light[][8]");
    expect_spelling(array_of(&to_row, UINT32_MAX), "Light[8]*[4294967295]");
    expect_spelling(pointer_to(NULL), "void*");
    expect_spelling((ush_type){.kind = USH_TYPE_STRUCT}, "struct");
}

static void a_cycle_of_pointers_ends(void **state) {
    (void)state;
    ush_type loop = pointer_to(NULL);
    loop.element = &loop;
    expect_spelling(loop, "...********");
}

static void a_short_buffer_is_cut_as_by_snprintf(void **state) {
    (void)state;
    ush_type matrix = number(USH_SCALAR_FLOAT, 32, 4, 3);
    assert_int_equal(ush_type_spelling(&matrix, NULL, 0), 8);
    for (size_t size = 1; size <= 9; size++) {
        char text[] = "##########";
        assert_int_equal(ush_type_spelling(&matrix, text, size), 8);
        assert_memory_equal(text, "float4x3", size - 1);
        assert_int_equal(text[size - 1], 0);
        assert_int_equal(text[size], '#');
    }
}

static void a_huge_name_is_cut(void **state) {
    (void)state;
    char name[2000] = "";
    memset(name, 'n', sizeof name - 1);
    ush_type record = {.kind = USH_TYPE_STRUCT, .name = name}, array = array_of(&record, 8);
    assert_int_equal(ush_type_spelling(&array, NULL, 0), 1024 + strlen("[8]"));
}

/* The last flag of each kind has its own name only if none before it is missing. */
static void flags_are_named_one_bit_at_a_time(void **state) {
    (void)state;
    assert_string_equal(ush_variable_flag_name(USH_VARIABLE_INITIALIZED), "initialized");
    assert_string_equal(ush_resource_flag_name(USH_RESOURCE_VOLATILE), "volatile");
    assert_string_equal(ush_access_flag_name(USH_ACCESS_QUERY), "query");
    assert_string_equal(ush_node_record_flag_name(USH_NODE_RECORD_COHERENT), "coherent");
    assert_string_equal(ush_entry_flag_name(USH_ENTRY_NV_MESH_SHADING), "nv_mesh_shading");
    assert_null(ush_access_flag_name(0));
    assert_null(ush_access_flag_name(USH_ACCESS_READ | USH_ACCESS_WRITE));
    assert_null(ush_access_flag_name(UINT32_C(1) << 31));
}

static void none_has_no_name(void **state) {
    (void)state;
    assert_string_equal(ush_dimension_name(USH_DIMENSION_2D), "2d");
    assert_null(ush_dimension_name(USH_DIMENSION_NONE));
    assert_null(ush_scalar_kind_name(USH_SCALAR_NONE));
    assert_null(ush_major_order_name(USH_MAJOR_NONE));
    assert_null(ush_interpolation_name(USH_INTERPOLATION_NONE));
    assert_null(ush_layout_rule_name(USH_LAYOUT_NONE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_spelt_as_in_hlsl),
        cmocka_unit_test(arrays_and_pointers_read_from_the_inside_out),
        cmocka_unit_test(a_cycle_of_pointers_ends),
        cmocka_unit_test(a_short_buffer_is_cut_as_by_snprintf),
        cmocka_unit_test(a_huge_name_is_cut),
        cmocka_unit_test(flags_are_named_one_bit_at_a_time),
        cmocka_unit_test(none_has_no_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
