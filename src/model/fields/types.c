/* The tables of types and their members. */
#include "model/fields/rows.h"

ENUM_KEY(type_kind_key, ush_type_kind)
ENUM_KEY(scalar_key, ush_scalar_kind)
ENUM_KEY(major_key, ush_major_order)

/* ---- Types ---- */

static const field scalar_fields[] = {
    {FIELD(ush_type, scalar, ENUM), .name_of = scalar_key, BREAKS_BY(TYPES)},
    {FIELD(ush_type, width, NUMBER), BREAKS_BY(TYPES)},
    {FIELD(ush_type, minimum_width, NUMBER), .omit = OMIT_ZERO, COMPATIBLE_BY(TYPES)},
    {0},
};

static const field vector_fields[] = {{FIELD(ush_type, columns, NUMBER), BREAKS_BY(TYPES)}, {0}};

static const field matrix_fields[] = {
    {FIELD(ush_type, rows, NUMBER), BREAKS_BY(TYPES)},
    {FIELD(ush_type, columns, NUMBER), BREAKS_BY(TYPES)},
    {FIELD(ush_type, major, ENUM), .name_of = major_key, BREAKS_BY(TYPES)},
    {FIELD(ush_type, matrix_stride, NUMBER), BREAKS_BY(TYPES)},
    {0},
};

static const field struct_fields[] = {{FIELD_AS("struct", ush_type, name, STRING), NO_CONCERN}, {0}};

static void visit_target_index(visitor *visit, const field *row, const void *record) {
    const ush_type *target = ((const ush_type *)record)->element;
    if (target && scope_of(visit)->target_numbers[target->index] != USH_NONE)
        visit_number(visit, row, scope_of(visit)->target_numbers[target->index]);
}

static const field pointer_fields[] = {
    {FIELD_AS("target", ush_type, element, TYPE_NAME), BREAKS_BY(TYPES)},
    {COMPUTED("target_index", visit_target_index), NO_CONCERN},
    {0},
};

static const field dimension_fields[] = {
    {FIELD(ush_type, length, NUMBER), .omit = OMIT_NEVER, BREAKS_BY(TYPES)},
    {FIELD_AS("stride", ush_type, array_stride, NUMBER), BREAKS_BY(TYPES)},
    {FIELD_AS("specialized", ush_type, is_specialized, BOOLEAN), .omit = OMIT_ZERO, NO_CONCERN},
    {0},
};

static void visit_dimensions(visitor *visit, const field *row, const void *record) {
    uint32_t index = 0;
    for (const ush_type *type = record; type && type->kind == USH_TYPE_ARRAY; type = type->element)
        ushi_visit_item(visit, row, index++, type);
}

static const field array_fields[] = {
    {FIELD(ush_type, array_stride, NUMBER), BREAKS_BY(TYPES)},
    {COMPUTED_LIST("dimensions", visit_dimensions), .fields = dimension_fields, BREAKS_BY(TYPES)},
    {0},
};

static const field type_kind_fields[] = {
    {FIELD_AS("type_kind", ush_type, kind, ENUM), .name_of = type_kind_key, BREAKS_BY(TYPES)},
    {0},
};

static void visit_spelling(visitor *visit, const field *row, const void *record) {
    ushi_visit_string(visit, row, ushi_spell_type(visit, record));
}

static void visit_if_array(visitor *visit, const field *row, const void *record) {
    if (((const ush_type *)record)->kind == USH_TYPE_ARRAY)
        ushi_visit_fields(visit, row->fields, record);
}

/* The row's argument has a bit for each ush_type_kind that its table is for. */
static void visit_element(visitor *visit, const field *row, const void *record) {
    const ush_type *element = innermost_element(record);
    if (row->argument >> element->kind & 1)
        ushi_visit_fields(visit, row->fields, element);
}

#define KIND(name) (1 << USH_TYPE_##name)

/* All but the first two rows describe an array's innermost element. */
const field ushi_type_fields[] = {
    {COMPUTED("type", visit_spelling), .is_shared = true, NO_CONCERN},
    {COMPUTED_INLINE(visit_if_array, array_fields), BREAKS},
    {COMPUTED_INLINE(visit_element, type_kind_fields), .argument = UINT16_MAX, BREAKS},
    {COMPUTED_INLINE(visit_element, scalar_fields), .argument = KIND(SCALAR) | KIND(VECTOR) | KIND(MATRIX),
     BREAKS},
    {COMPUTED_INLINE(visit_element, vector_fields), .argument = KIND(VECTOR), BREAKS},
    {COMPUTED_INLINE(visit_element, matrix_fields), .argument = KIND(MATRIX), BREAKS},
    {COMPUTED_INLINE(visit_element, struct_fields), .argument = KIND(STRUCT), NO_CONCERN},
    {COMPUTED_INLINE(visit_element, pointer_fields), .argument = KIND(POINTER), BREAKS},
    {0},
};

const field ushi_type_size_fields[] = {{FIELD(ush_type, size, NUMBER_64), NO_CONCERN}, {0}};

/* ---- Members ---- */

const field ushi_member_list_fields[] = {
    {FIELD_AS("struct_index", ush_type, index, NUMBER), .applies = shares_structs, NO_CONCERN},
    {LIST(ush_type, members, member_count, RECORDS), .fields = ushi_member_fields, .applies = expands_structs,
     BREAKS_BY(TYPES)},
    {0},
};

void ushi_visit_members_of(visitor *visit, const field *row, const ush_type *type, known_use use) {
    if (!type || innermost_element(type)->kind != USH_TYPE_STRUCT)
        return;
    known_use outer_use = scope_of(visit)->member_use;
    scope_of(visit)->member_use = use;
    ushi_visit_fields(visit, row->fields, innermost_element(type));
    scope_of(visit)->member_use = outer_use;
}

/* Outside a block, the scope knows of no use, and so neither do the members. */
void ushi_visit_members(visitor *visit, const field *row, const void *record) {
    ushi_visit_members_of(visit, row, FIELD_VALUE(const ush_type *, row, record),
                          use_in_member(scope_of(visit)->member_use, visit->index));
}

static bool is_bit_field(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_member *)record)->bit_width;
}

static bool has_registers(const visitor *visit, const void *record) {
    (void)visit;
    const ush_member *member = record;
    return member->register_index || member->register_count;
}

static void visit_default_bytes(visitor *visit, const field *row, const void *record) {
    const ush_member *member = record;
    if (member->default_value)
        visit_bytes(visit, row, SCALAR_BYTES, member->default_value, member->type->size);
}

static void visit_member_used(visitor *visit, const field *row, const void *record) {
    (void)record;
    if (is_use_known(scope_of(visit)->member_use))
        visit_boolean(visit, row, may_be_used(scope_of(visit)->member_use, visit->index));
}

const field ushi_member_fields[] = {
    {FIELD(ush_member, name, STRING), COMPATIBLE_BY(TYPES)},
    {FIELD_AS("register", ush_member, register_index, NUMBER), .applies = has_registers, BREAKS_BY(TYPES)},
    {FIELD(ush_member, register_count, NUMBER), .applies = has_registers, BREAKS_BY(TYPES)},
    {FIELD(ush_member, offset, NUMBER), BREAKS_BY(TYPES)},
    {INLINE(ush_member, type, ushi_type_size_fields), NO_CONCERN},
    {FIELD(ush_member, bit_offset, NUMBER), .applies = is_bit_field, BREAKS_BY(TYPES)},
    {FIELD(ush_member, bit_width, NUMBER), .omit = OMIT_ZERO, BREAKS_BY(TYPES)},
    {COMPUTED("default_bytes", visit_default_bytes), COMPATIBLE, IF_RECORDED},
    {COMPUTED("used", visit_member_used), BREAKS_BY(TYPES)},
    {INLINE(ush_member, type, ushi_type_fields), BREAKS},
    {MEMBERS(ush_member, ushi_member_list_fields), BREAKS_BY(TYPES)},
    {0},
};
