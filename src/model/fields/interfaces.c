/* The tables of inputs and outputs. */
#include "model/fields/rows.h"

ENUM_KEY(interpolation_key, ush_interpolation)

/* The members of a struct in an interface have no layout. The two tables refer to each other. */
static const field interface_member_fields[4];

static const field interface_member_list_fields[] = {
    {LIST(ush_type, members, member_count, RECORDS), .fields = interface_member_fields,
     .applies = expands_structs, BREAKS_BY(TYPES)},
    {0},
};

static const field interface_member_fields[4] = {
    {FIELD(ush_member, name, STRING), COMPATIBLE_BY(TYPES)},
    {INLINE(ush_member, type, ushi_type_fields), BREAKS_BY(TYPES)},
    {MEMBERS(ush_member, interface_member_list_fields), BREAKS_BY(TYPES)},
    {0},
};

static bool is_not_a_block(const visitor *visit, const void *record) {
    (void)visit;
    return !((const ush_variable *)record)->members.count;
}

static uint32_t usually_smooth(const void *record) {
    (void)record;
    return USH_INTERPOLATION_SMOOTH;
}

/* Direct3D's rows, which alone have a used mask, are in lists that say these already. */
static uint32_t flags_implied_by_list(const void *record) {
    return ((const ush_variable *)record)->used_mask != USH_NONE
               ? USH_VARIABLE_PATCH | USH_VARIABLE_PER_PRIMITIVE
               : 0;
}

static const field vertex_attribute_fields[] = {
    {FIELD(ush_vertex_attribute, location, NUMBER), NO_CONCERN},
    {FIELD_AS("format", ush_vertex_attribute, format_name, STRING), NO_CONCERN},
    {FIELD_AS("format_value", ush_vertex_attribute, format, NUMBER), NO_CONCERN},
    {0},
};

static const flag_mark variable_flag_marks[] = {
    {USH_VARIABLE_CENTROID, COMPATIBLE},
    {USH_VARIABLE_SAMPLE, COMPATIBLE},
    {USH_VARIABLE_PATCH, BREAKS_BY(INTERFACES)},
    {USH_VARIABLE_PER_PRIMITIVE, BREAKS_BY(LINKS)},
    {USH_VARIABLE_INVARIANT, COMPATIBLE},
    {USH_VARIABLE_ARRAYED, NO_CONCERN},
    {USH_VARIABLE_UNUSED, BREAKS_BY(LINKS), IF_CODE},
    {USH_VARIABLE_PASSTHROUGH, BREAKS},
    {USH_VARIABLE_PER_VIEW, BREAKS},
    {USH_VARIABLE_INITIALIZED, BREAKS_BY(LINKS)},
    {0},
};

const field ushi_variable_fields[] = {
    {FIELD(ush_variable, name, STRING), COMPATIBLE_BY(INTERFACES)},
    {FIELD(ush_variable, location, NUMBER), BREAKS_BY(INTERFACES)},
    {FIELD(ush_variable, location_count, NUMBER), NO_CONCERN},
    {FIELD(ush_variable, component, NUMBER), .note = "component %", .usual = usually_zero,
     BREAKS_BY(INTERFACES)},
    {FIELD(ush_variable, blend_index, NUMBER), .note = "blend index %", BREAKS_BY(INTERFACES)},
    {FIELD(ush_variable, builtin, STRING), BREAKS_BY(INTERFACES)},
    {FIELD(ush_variable, builtin_value, NUMBER), NO_CONCERN},
    {FIELD(ush_variable, semantic, STRING), BREAKS_BY(INTERFACES)},
    {FIELD(ush_variable, semantic_index, NUMBER), BREAKS_BY(INTERFACES)},
    {FIELD(ush_variable, system_value, STRING), BREAKS_BY(INTERFACES)},
    {FIELD_AS("register", ush_variable, register_index, NUMBER), BREAKS_BY(INTERFACES)},
    {FIELD(ush_variable, mask, NUMBER), BREAKS_BY(INTERFACES)},
    {FIELD(ush_variable, used_mask, NUMBER), NO_CONCERN},
    {FIELD(ush_variable, stream, NUMBER), .note = "stream %", .usual = usually_zero, BREAKS_BY(INTERFACES)},
    {FIELD(ush_variable, interpolation, ENUM), .name_of = interpolation_key, .note = "%",
     .usual = usually_smooth, COMPATIBLE, IF_RECORDED},
    {FIELD(ush_variable, flags, FLAGS), .name_of = ush_variable_flag_name, .note = "%",
     .usual = flags_implied_by_list, BIT_BY_BIT(variable_flag_marks)},
    {FIELD_AS("vertex_format", ush_variable, vertex_format_name, STRING), NO_CONCERN},
    {FIELD_AS("vertex_format_value", ush_variable, vertex_format, NUMBER), NO_CONCERN},
    {LIST(ush_variable, attributes, attribute_count, RECORDS), .fields = vertex_attribute_fields,
     .omit = OMIT_ZERO, NO_CONCERN},
    {FIELD(ush_variable, id, NUMBER), NO_CONCERN},
    {FIELD(ush_variable, location_word, NUMBER), NO_CONCERN},
    {INLINE(ush_variable, type, ushi_type_fields), BREAKS_BY(INTERFACES)},
    {INTERFACE(ush_variable, members), .omit = OMIT_ZERO, BREAKS_BY(INTERFACES)},
    {MEMBERS(ush_variable, interface_member_list_fields), .applies = is_not_a_block, BREAKS_BY(INTERFACES)},
    {0},
};
