/* The reflection's own table, and those of its smaller lists. */
#include "model/fields/rows.h"

static void visit_constant_value(visitor *visit, const field *row, const void *record) {
    ush_scalar_kind kind = ((const ush_specialization_constant *)record)->type->scalar;
    scalar value = {kind == USH_SCALAR_BOOL   ? SCALAR_BOOLEAN
                    : kind == USH_SCALAR_INT  ? SCALAR_SIGNED
                    : kind == USH_SCALAR_UINT ? SCALAR_NUMBER
                                              : SCALAR_REAL,
                    FIELD_VALUE(ush_scalar, row, record), NULL};
    visit->scalar(visit, row, &value);
}

const field ushi_specialization_constant_fields[] = {
    {FIELD(ush_specialization_constant, id, NUMBER), .omit = OMIT_NEVER, BREAKS_BY(CONSTANTS)},
    {FIELD(ush_specialization_constant, name, STRING), COMPATIBLE_BY(CONSTANTS)},
    {FIELD_AS("default", ush_specialization_constant, default_value, COMPUTED),
     .compute = visit_constant_value, COMPATIBLE_BY(CONSTANTS)},
    {FIELD(ush_specialization_constant, value, COMPUTED), .compute = visit_constant_value, NO_CONCERN},
    {INLINE(ush_specialization_constant, type, ushi_type_fields), BREAKS_BY(CONSTANTS)},
    {0},
};

typedef struct pointer_target {
    const ush_type *type;
} pointer_target;

static const field pointer_target_fields[] = {
    {INLINE(pointer_target, type, ushi_type_size_fields), NO_CONCERN},
    {INLINE(pointer_target, type, ushi_type_fields), BREAKS_BY(TYPES)},
    {MEMBERS(pointer_target, ushi_member_list_fields), BREAKS_BY(TYPES)},
    {0},
};

static bool has_pointer_targets(const visitor *visit, const void *record) {
    (void)record;
    return scope_of(visit)->target_count;
}

static void visit_pointer_targets(visitor *visit, const field *row, const void *record) {
    (void)record;
    for (uint32_t i = 0; i < scope_of(visit)->target_count; i++)
        ushi_visit_item(visit, row, i, &(pointer_target){scope_of(visit)->targets[i]});
}

/* A list of members for each type, by its index. */
static void visit_structs(visitor *visit, const field *row, const void *record) {
    (void)row;
    static const field members = {.kind = ROW_RECORDS,
                                  .offset = offsetof(ush_type, members),
                                  .count_offset = offsetof(ush_type, member_count),
                                  .fields = ushi_member_fields};
    const ush_reflection *reflection = record;
    for (uint32_t i = 0; i < reflection->type_count; i++)
        visit->list(visit, &members, reflection->types[i]);
}

static bool has_feature_flags(const visitor *visit, const void *record) {
    (void)visit;
    return ush_format_traits_of(((const ush_reflection *)record)->format)->family == USH_FAMILY_DIRECT3D_10;
}

static bool has_capability_values(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_reflection *)record)->capability_values;
}

#define NAMES(member) \
    FIELD_KEY(#member), .kind = ROW_STRINGS, .omit = OMIT_ZERO, \
                        .offset = offsetof(ush_reflection, member) + offsetof(ush_names, names), \
                        .count_offset = offsetof(ush_reflection, member) + offsetof(ush_names, count)

const field ushi_reflection_fields[] = {
    {FIELD(ush_reflection, version_major, NUMBER), BREAKS_BY(REQUIREMENTS)},
    {FIELD(ush_reflection, version_minor, NUMBER), BREAKS_BY(REQUIREMENTS)},
    {FIELD(ush_reflection, unknown, FLAGS), .name_of = ush_unknown_flag_name, NO_CONCERN},
    {NAMES(capabilities), .title = "Capabilities", BREAKS_BY(REQUIREMENTS)},
    {LIST(ush_reflection, capability_values, capabilities.count, NUMBERS), .omit = OMIT_ZERO,
     .applies = has_capability_values, NO_CONCERN},
    {NAMES(extensions), .title = "Extensions", BREAKS_BY(REQUIREMENTS)},
    {FIELD(ush_reflection, feature_flags, NUMBER_64), .applies = has_feature_flags, NO_CONCERN},
    {NAMES(features), .title = "Features", BREAKS_BY(REQUIREMENTS)},
    {FIELD(ush_reflection, needs_scalar_layout, BOOLEAN), .omit = OMIT_ZERO, .title = "Needs",
     .note = "scalarBlockLayout", BREAKS_BY(GAINS)},
    {LIST(ush_reflection, entry_points, entry_point_count, RECORDS), .fields = ushi_entry_point_fields,
     BREAKS_BY(ENTRY_POINTS)},
    {LIST(ush_reflection, resources, resource_count, RECORDS), .fields = ushi_resource_fields,
     BREAKS_BY(BINDINGS)},
    {LIST(ush_reflection, push_constants, push_constants_count, RECORDS),
     .fields = ushi_push_constants_fields, BREAKS_BY(BINDINGS)},
    {LIST(ush_reflection, heap_accesses, heap_access_count, RECORDS), .fields = ushi_heap_access_fields,
     .omit = OMIT_ZERO, BREAKS_BY(BINDINGS)},
    {LIST(ush_reflection, shader_records, shader_record_count, RECORDS), .fields = ushi_push_constants_fields,
     .omit = OMIT_ZERO, BREAKS_BY(BINDINGS)},
    {LIST(ush_reflection, specialization_constants, specialization_constant_count, RECORDS),
     .fields = ushi_specialization_constant_fields, BREAKS_BY(CONSTANTS)},
    {COMPUTED_LIST("pointer_targets", visit_pointer_targets), .fields = pointer_target_fields,
     .applies = has_pointer_targets, BREAKS_BY(TYPES)},
    {COMPUTED_LIST("structs", visit_structs), .applies = shares_structs, NO_CONCERN},
    {0},
};
