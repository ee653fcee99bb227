/* The rows are in the order of the JSON keys. docs/reflection.schema.json says what each key means, and
 * marks.h what the mark at the end of each row means. */
#include "model/fields.h"

static reflection_scope *scope_of(const visitor *visit) {
    return visit->scope;
}

static bool shares_structs(const visitor *visit, const void *record) {
    (void)record;
    return scope_of(visit)->shares_structs;
}

static bool expands_structs(const visitor *visit, const void *record) {
    return !shares_structs(visit, record);
}

static bool knows_uses(const visitor *visit, const void *record) {
    (void)record;
    return !(scope_of(visit)->reflection->unknown & USH_UNKNOWN_USES);
}

static uint32_t usually_zero(const void *record) {
    (void)record;
    return 0;
}

ENUM_KEY(type_kind_key, ush_type_kind)
ENUM_KEY(scalar_key, ush_scalar_kind)
ENUM_KEY(major_key, ush_major_order)
ENUM_KEY(layout_key, ush_layout_rule)
ENUM_KEY(resource_kind_key, ush_resource_kind)
ENUM_KEY(dimension_key, ush_dimension)
ENUM_KEY(interpolation_key, ush_interpolation)
ENUM_KEY(heap_key, ush_heap)
ENUM_KEY(payload_kind_key, ush_payload_kind)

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

static const field type_size_fields[] = {{FIELD(ush_type, size, NUMBER_64), NO_CONCERN}, {0}};

/* ---- Members ---- */

static const field member_list_fields[] = {
    {FIELD_AS("struct_index", ush_type, index, NUMBER), .applies = shares_structs, NO_CONCERN},
    {LIST(ush_type, members, member_count, RECORDS), .fields = ushi_member_fields, .applies = expands_structs,
     BREAKS_BY(TYPES)},
    {0},
};

/* The members of a struct, or of an array's structs. */
static void visit_members_of(visitor *visit, const field *row, const ush_type *type, known_use use) {
    if (!type || innermost_element(type)->kind != USH_TYPE_STRUCT)
        return;
    known_use outer_use = scope_of(visit)->member_use;
    scope_of(visit)->member_use = use;
    ushi_visit_fields(visit, row->fields, innermost_element(type));
    scope_of(visit)->member_use = outer_use;
}

/* Outside a block, the scope knows of no use, and so neither do the members. */
static void visit_members(visitor *visit, const field *row, const void *record) {
    visit_members_of(visit, row, FIELD_VALUE(const ush_type *, row, record),
                     use_in_member(scope_of(visit)->member_use, visit->index));
}

#define MEMBERS(owner, table) COMPUTED_INLINE(visit_members, table), .offset = offsetof(owner, type)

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
    {INLINE(ush_member, type, type_size_fields), NO_CONCERN},
    {FIELD(ush_member, bit_offset, NUMBER), .applies = is_bit_field, BREAKS_BY(TYPES)},
    {FIELD(ush_member, bit_width, NUMBER), .omit = OMIT_ZERO, BREAKS_BY(TYPES)},
    {COMPUTED("default_bytes", visit_default_bytes), COMPATIBLE, IF_RECORDED},
    {COMPUTED("used", visit_member_used), BREAKS_BY(TYPES)},
    {INLINE(ush_member, type, ushi_type_fields), BREAKS},
    {MEMBERS(ush_member, member_list_fields), BREAKS_BY(TYPES)},
    {0},
};

/* ---- Inputs and outputs ---- */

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

#define INTERFACE(owner, member) \
    FIELD_KEY(#member), .kind = ROW_RECORDS, .fields = ushi_variable_fields, \
                        .offset = offsetof(owner, member) + offsetof(ush_interface, variables), \
                        .count_offset = offsetof(owner, member) + offsetof(ush_interface, count)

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

/* ---- Uses ---- */

static void visit_flag_names(visitor *visit, const field *row, uint32_t flags) {
    for (; flags; flags &= flags - 1)
        ushi_visit_string(visit, &ushi_list_item, row->name_of(lowest_flag(flags)));
}

/* A row for a binding's uses gives their place as a list's row does. */
#define USES(owner) .offset = offsetof(owner, uses), .count_offset = offsetof(owner, use_count)

static void visit_used_by(visitor *visit, const field *row, const void *record) {
    const ush_use *const *uses = FIELD_VALUE(const ush_use *const *, row, record);
    for (uint32_t i = 0; i < list_length(row, record); i++) {
        const char *name = scope_of(visit)->reflection->entry_points[uses[i]->entry_point]->name;
        /* An entry point without a name still counts, or a resource in use would look unused. */
        ushi_visit_string(visit, &ushi_list_item, name ? name : "");
    }
}

static ush_use combine_uses(const field *row, const void *record) {
    ush_use all = {0};
    for (uint32_t i = 0; i < list_length(row, record); i++) {
        const ush_use *use = FIELD_VALUE(const ush_use *const *, row, record)[i];
        all.access |= use->access;
        all.image_access |= use->image_access;
    }
    return all;
}

static void visit_flag_list(visitor *visit, const field *row, const void *record) {
    visit_flag_names(visit, row, FIELD_VALUE(uint32_t, row, record));
}

#define FLAG_LIST(member, names) \
    FIELD(ush_use, member, COMPUTED_LIST), .compute = visit_flag_list, .name_of = (names)

/* The flags stand in for the list's count, so that the list is left out if there are none. */
static const field access_fields[] = {
    {FLAG_LIST(access, ush_access_flag_name), COMPATIBLE},
    {FLAG_LIST(image_access, ush_image_access_flag_name), .count_offset = offsetof(ush_use, image_access),
     .omit = OMIT_ZERO, COMPATIBLE},
    {0},
};

static void visit_combined_access(visitor *visit, const field *row, const void *record) {
    ush_use all = combine_uses(row, record);
    if (list_length(row, record))
        ushi_visit_fields(visit, row->fields, &all);
}

static bool use_has_members(const visitor *visit, const void *record) {
    (void)visit;
    return ((const entry_use *)record)->use->members_used;
}

static void visit_used_members(visitor *visit, const field *row, const void *record) {
    (void)row;
    const entry_use *binding = record;
    for (uint32_t i = 0; i < block_member_count(binding->block); i++)
        if (binding->use->members_used[i])
            visit_number(visit, &ushi_list_item, i);
}

static const field use_fields[] = {
    {FIELD(entry_use, resource, NUMBER), NO_CONCERN},
    {FIELD(entry_use, push_constants, NUMBER), NO_CONCERN},
    {FIELD(entry_use, heap_access, NUMBER), NO_CONCERN},
    {FIELD(entry_use, shader_record, NUMBER), NO_CONCERN},
    {FIELD(entry_use, name, STRING), NO_CONCERN},
    {INLINE(entry_use, use, access_fields), NO_CONCERN},
    {COMPUTED_LIST("used_members", visit_used_members), .applies = use_has_members, NO_CONCERN},
    {0},
};

static void visit_entry_uses(visitor *visit, const field *row, const void *record) {
    (void)record;
    const reflection_scope *scope = scope_of(visit);
    const uint32_t *starts = &scope->use_starts[visit->index];
    for (uint32_t i = starts[0]; i < starts[1]; i++)
        ushi_visit_item(visit, row, i - starts[0], &scope->uses[i]);
}

/* ---- Entry points ---- */

static const field tessellation_fields[] = {
    {FIELD(ush_tessellation, domain, STRING), .note = "%", BREAKS},
    {FIELD(ush_tessellation, partitioning, STRING), .note = "_", BREAKS_BY(IN_VULKAN)},
    {FIELD(ush_tessellation, winding, STRING), .note = "%", BREAKS_BY(IN_VULKAN)},
    {FIELD(ush_tessellation, makes_points, BOOLEAN), .omit = OMIT_ZERO, .note = "makes points", BREAKS},
    {FIELD(ush_tessellation, input_control_points, NUMBER), .note = "input control points %", BREAKS},
    {FIELD(ush_tessellation, output_control_points, NUMBER), .note = "output control points %", BREAKS},
    {FIELD(ush_tessellation, max_factor, FLOAT), .omit = OMIT_ZERO, .note = "max factor %", COMPATIBLE},
    {0},
};

static const field geometry_fields[] = {
    {FIELD(ush_geometry, input_primitive, STRING), .note = "takes %", BREAKS},
    {FIELD(ush_geometry, input_control_points, NUMBER), .note = "control points %", BREAKS},
    {FIELD(ush_geometry, output_primitive, STRING), .note = "gives %", COMPATIBLE},
    {FIELD(ush_geometry, max_vertices, NUMBER), .note = "max vertices %", COMPATIBLE},
    {FIELD(ush_geometry, invocations, NUMBER), .note = "invocations %", COMPATIBLE},
    {FIELD(ush_geometry, stream_mask, NUMBER), .note = "stream mask %", BREAKS},
    {0},
};

static const field mesh_fields[] = {
    {FIELD(ush_mesh, output_primitive, STRING), .note = "%", COMPATIBLE},
    {FIELD(ush_mesh, max_vertices, NUMBER), .note = "max vertices %", COMPATIBLE},
    {FIELD(ush_mesh, max_primitives, NUMBER), .note = "max primitives %", COMPATIBLE},
    {0},
};

/* Only an array of nodes has a length worth showing. */
static uint32_t length_unless_array(const void *record) {
    const ush_node_record *output = record;
    return output->flags & USH_NODE_RECORD_ARRAY ? USH_NONE : output->array_size;
}

static const flag_mark node_record_flag_marks[] = {
    {USH_NODE_RECORD_READ_WRITE, BREAKS},
    {USH_NODE_RECORD_EMPTY, BREAKS},
    {USH_NODE_RECORD_ARRAY, BREAKS},
    {USH_NODE_RECORD_SPARSE, BREAKS_BY(LOSES)},
    {USH_NODE_RECORD_TRACKS_SHARING, BREAKS},
    {USH_NODE_RECORD_COHERENT, COMPATIBLE},
    {0},
};

static const field node_record_fields[] = {
    {FIELD(ush_node_record, node_name, STRING), .note = "to %", BREAKS},
    {FIELD(ush_node_record, node_index, NUMBER), .note = "[%]", BREAKS},
    {FIELD(ush_node_record, flags, FLAGS), .name_of = ush_node_record_flag_name, .note = "%",
     BIT_BY_BIT(node_record_flag_marks)},
    {FIELD(ush_node_record, size, NUMBER), .note = "size %", BREAKS},
    {FIELD(ush_node_record, alignment, NUMBER), .note = "alignment %", BREAKS},
    {FIELD(ush_node_record, max_records, NUMBER), .note = "max records %", COMPATIBLE},
    {FIELD(ush_node_record, max_records_shared_with, NUMBER), .note = "shares max records with output %",
     COMPATIBLE},
    {FIELD(ush_node_record, array_size, NUMBER), .note = "length %", .zero_note = "unbounded",
     .usual = length_unless_array, BREAKS},
    {FIELD(ush_node_record, dispatch_grid_offset, NUMBER), .note = "dispatch grid at offset %", BREAKS},
    {FIELD(ush_node_record, dispatch_grid_components, NUMBER), BREAKS},
    {FIELD(ush_node_record, dispatch_grid_width, NUMBER), BREAKS},
    {INLINE(ush_node_record, type, ushi_type_fields), BREAKS_BY(PASSED_TYPE)},
    {MEMBERS(ush_node_record, member_list_fields), BREAKS_BY(TYPES)},
    {0},
};

static const field node_fields[] = {
    {FIELD(ush_node, name, STRING), .note = "%", BREAKS},
    {FIELD(ush_node, index, NUMBER), .note = "[%]", BREAKS},
    {FIELD(ush_node, launch, STRING), .note = "%", BREAKS},
    {FIELD(ush_node, is_program_entry, BOOLEAN), .omit = OMIT_ZERO, .note = "program entry",
     BREAKS_BY(LOSES)},
    {FIELD(ush_node, dispatch_grid, AXES), .note = "dispatch grid %", COMPATIBLE},
    {FIELD(ush_node, max_dispatch_grid, AXES), .note = "max dispatch grid %", BREAKS_BY(SHRINKS)},
    {FIELD(ush_node, max_recursion_depth, NUMBER), .note = "max recursion depth %", COMPATIBLE},
    {FIELD(ush_node, local_root_table_index, NUMBER), .note = "local root table %", BREAKS},
    {FIELD(ush_node, shares_input_with, STRING), .note = "shares input with %", BREAKS},
    {FIELD(ush_node, shares_input_with_index, NUMBER), .note = "[%]", BREAKS},
    {LIST(ush_node, inputs, input_count, RECORDS), .fields = node_record_fields, .title = "Node input",
     BREAKS},
    {LIST(ush_node, outputs, output_count, RECORDS), .fields = node_record_fields, .title = "Node output",
     BREAKS},
    {0},
};

static void visit_size_if_known(visitor *visit, const field *row, const void *record) {
    const ush_type *type = FIELD_VALUE(const ush_type *, row, record);
    if (type && type->size)
        visit_number(visit, row, type->size);
}

#define SIZE_IF_KNOWN(owner) FIELD_AS("size", owner, type, COMPUTED), .compute = visit_size_if_known

const field ushi_argument_fields[] = {
    {FIELD(ush_argument, name, STRING), COMPATIBLE, IF_RECORDED},
    {FIELD(ush_argument, address_space, STRING), .note = "_", BREAKS},
    {FIELD_AS("access_qualifier", ush_argument, access, STRING), .note = "_", BREAKS},
    {FIELD_AS("by_value", ush_argument, is_by_value, BOOLEAN), .omit = OMIT_ZERO, .note = "by value", BREAKS},
    {SIZE_IF_KNOWN(ush_argument), NO_CONCERN},
    {INLINE(ush_argument, type, ushi_type_fields), BREAKS_BY(WHOLE_TYPE)},
    {MEMBERS(ush_argument, member_list_fields), BREAKS_BY(TYPES)},
    {0},
};

const field ushi_payload_fields[] = {
    {FIELD(ush_payload, kind, ENUM), .name_of = payload_kind_key, BREAKS_BY(PAYLOADS)},
    {FIELD_AS("outgoing", ush_payload, is_outgoing, BOOLEAN), .omit = OMIT_ZERO, BREAKS_BY(PAYLOADS)},
    {FIELD_AS("unused", ush_payload, is_unused, BOOLEAN), .omit = OMIT_ZERO, BREAKS_BY(LOSES)},
    {FIELD_AS("access_qualifiers", ush_payload, has_access_qualifiers, BOOLEAN), .omit = OMIT_ZERO, BREAKS,
     IF_CODE},
    {FIELD(ush_payload, name, STRING), COMPATIBLE_BY(PAYLOADS)},
    {FIELD(ush_payload, location, NUMBER), .note = "location %", COMPATIBLE},
    {SIZE_IF_KNOWN(ush_payload), NO_CONCERN},
    {INLINE(ush_payload, type, ushi_type_fields), BREAKS_BY(PASSED_TYPE)},
    {MEMBERS(ush_payload, member_list_fields), BREAKS_BY(PAYLOADS)},
    {0},
};

static const field workgroup_constant_fields[] = {
    {FIELD_AS("x", ush_entry_point, workgroup_constants[0], NUMBER), .note = "x from constant %",
     BREAKS_BY(LOSES)},
    {FIELD_AS("y", ush_entry_point, workgroup_constants[1], NUMBER), .note = "y from constant %",
     BREAKS_BY(LOSES)},
    {FIELD_AS("z", ush_entry_point, workgroup_constants[2], NUMBER), .note = "z from constant %",
     BREAKS_BY(LOSES)},
    {0},
};

static bool has_workgroup_constants(const visitor *visit, const void *record) {
    (void)visit;
    const uint32_t *ids = ((const ush_entry_point *)record)->workgroup_constants;
    return (ids[0] & ids[1] & ids[2]) != USH_NONE;
}

static const field sampling_fields[] = {
    {FIELD(ush_sampling, image, RESOURCE), NO_CONCERN},
    {FIELD(ush_sampling, sampler, RESOURCE), NO_CONCERN},
    {0},
};

static const flag_mark entry_flag_marks[] = {
    {USH_ENTRY_EARLY_DEPTH, COMPATIBLE},
    {USH_ENTRY_WRITES_DEPTH, COMPATIBLE},
    {USH_ENTRY_DEPTH_GREATER_EQUAL, COMPATIBLE},
    {USH_ENTRY_DEPTH_LESS_EQUAL, COMPATIBLE},
    {USH_ENTRY_PER_SAMPLE, COMPATIBLE, IF_CODE},
    {USH_ENTRY_USES_RESOURCE_HEAP, BREAKS_BY(GAINS), IF_CODE},
    {USH_ENTRY_USES_SAMPLER_HEAP, BREAKS_BY(GAINS), IF_CODE},
    {USH_ENTRY_SPECIALIZED_WORKGROUP, BREAKS_BY(LOSES)},
    {USH_ENTRY_DISCARDS, NO_CONCERN},
    {USH_ENTRY_TRANSFORM_FEEDBACK, BREAKS},
    {USH_ENTRY_NV_MESH_SHADING, BREAKS},
    {0},
};

const field ushi_entry_point_fields[] = {
    {FIELD(ush_entry_point, name, STRING), BREAKS_BY(ENTRY_POINTS)},
    {FIELD(ush_entry_point, mangled_name, STRING), BREAKS, IF_RECORDED},
    {FIELD(ush_entry_point, stage, ENUM), .name_of = shader_stage_key, BREAKS_BY(ENTRY_POINTS)},
    {FIELD(ush_entry_point, workgroup_size, AXES), .note = "workgroup %", BREAKS},
    {GROUP("workgroup_constants", workgroup_constant_fields), .applies = has_workgroup_constants,
     .title = "Workgroup size", BREAKS},
    {FIELD(ush_entry_point, flags, FLAGS), .name_of = ush_entry_flag_name, .title = "Flags", .note = "%",
     BIT_BY_BIT(entry_flag_marks)},
    {FIELD(ush_entry_point, min_wave_size, NUMBER), .title = "Wave size", .note = "min %", BREAKS_BY(GAINS)},
    {FIELD(ush_entry_point, max_wave_size, NUMBER), .title = "Wave size", .note = "max %", BREAKS_BY(GAINS)},
    {FIELD(ush_entry_point, preferred_wave_size, NUMBER), .title = "Wave size", .note = "preferred %",
     COMPATIBLE},
    {FIELD(ush_entry_point, shared_memory_size, NUMBER), .title = "Shared memory", .note = "% bytes",
     .usual = usually_zero, BREAKS_BY(SHARED_LIMIT), IF_CODE},
    {FIELD(ush_entry_point, payload_size, NUMBER), .title = "Payload", .note = "% bytes",
     .usual = usually_zero, BREAKS_BY(PAYLOADS)},
    {FIELD(ush_entry_point, attribute_size, NUMBER), .title = "Attributes", .note = "% bytes",
     .usual = usually_zero, BREAKS_BY(PAYLOADS)},
    {FIELD(ush_entry_point, tessellation, RECORD), .fields = tessellation_fields, .title = "Tessellation",
     BREAKS},
    {FIELD(ush_entry_point, geometry, RECORD), .fields = geometry_fields, .title = "Geometry", BREAKS},
    {FIELD(ush_entry_point, mesh, RECORD), .fields = mesh_fields, .title = "Mesh", COMPATIBLE},
    {FIELD(ush_entry_point, node, RECORD), .fields = node_fields, .title = "Node", BREAKS},
    {INTERFACE(ush_entry_point, inputs), BREAKS_BY(INTERFACES)},
    {INTERFACE(ush_entry_point, outputs), BREAKS_BY(INTERFACES)},
    {INTERFACE(ush_entry_point, patch_constants), .omit = OMIT_ZERO, BREAKS_BY(INTERFACES)},
    {INTERFACE(ush_entry_point, primitive_outputs), .omit = OMIT_ZERO, BREAKS_BY(INTERFACES)},
    {LIST(ush_entry_point, arguments, argument_count, RECORDS), .fields = ushi_argument_fields,
     .omit = OMIT_ZERO, BREAKS},
    {LIST(ush_entry_point, payloads, payload_count, RECORDS), .fields = ushi_payload_fields,
     .omit = OMIT_ZERO, BREAKS_BY(PAYLOADS)},
    {COMPUTED_LIST("uses", visit_entry_uses), .fields = use_fields, .applies = knows_uses, NO_CONCERN},
    {LIST(ush_entry_point, samplings, sampling_count, RECORDS), .fields = sampling_fields, .omit = OMIT_ZERO,
     NO_CONCERN},
    {0},
};

/* ---- Resources and push constants ---- */

static bool block_shows_stride(const visitor *visit, const void *record) {
    (void)visit;
    return block_has_stride(record);
}

static bool block_shows_size(const visitor *visit, const void *record) {
    return ((const ush_block *)record)->size || !block_shows_stride(visit, record);
}

static void visit_block_members(visitor *visit, const field *row, const void *record) {
    const ush_block *block = record;
    visit_members_of(visit, row, block->type, use_in_block(block));
}

/* A shared struct cannot say which of its members one block uses, so the block lists that. */
static bool lists_members_used(const visitor *visit, const void *record) {
    const ush_block *block = record;
    return shares_structs(visit, record) && block->type && is_use_known(use_in_block(block));
}

typedef struct used_struct {
    const ush_type *type;
    known_use use;
} used_struct;

/* A member that is used in part is a list in turn, and an empty one if the parts are not known. Any other is
 * a boolean, which holds for all inside it. */
static void visit_use_tree(visitor *visit, const field *row, const void *record) {
    static const field inner_list = {.kind = ROW_COMPUTED_LIST, .compute = visit_use_tree};
    (void)row;
    const used_struct *outer = record;
    const ush_type *type = innermost_element(outer->type);
    for (uint32_t i = 0; is_use_known(outer->use) && i < type->member_count && !visit->job->status; i++) {
        used_struct inner = {type->members[i]->type, use_in_member(outer->use, i)};
        if (inner.use.tree ? inner.use.tree->members != NULL
                           : may_be_used(outer->use, i) && innermost_element(inner.type)->member_count)
            visit->list(visit, &inner_list, &inner);
        else
            visit_boolean(visit, &ushi_list_item, may_be_used(outer->use, i));
    }
}

static void visit_members_used(visitor *visit, const field *row, const void *record) {
    const ush_block *block = record;
    visit_use_tree(visit, row, &(used_struct){block->type, use_in_block(block)});
}

static const field byte_range_fields[] = {
    {FIELD(ush_byte_range, offset, NUMBER), BREAKS_BY(BLOCKS)},
    {FIELD(ush_byte_range, size, NUMBER), BREAKS_BY(BLOCKS)},
    {0},
};

const field ushi_block_fields[] = {
    {FIELD(ush_block, size, NUMBER_64), .applies = block_shows_size, BREAKS_BY(BLOCKS)},
    {FIELD(ush_block, stride, NUMBER), .applies = block_shows_stride, .note = "stride %", BREAKS_BY(BLOCKS)},
    {FIELD(ush_block, layout, ENUM), .name_of = layout_key, .note = "% layout", NO_CONCERN},
    {FIELD(ush_block, needs_scalar_layout, BOOLEAN), .omit = OMIT_ZERO, .note = "needs scalarBlockLayout",
     BREAKS_BY(GAINS)},
    {FIELD(ush_block, needs_standard_layout, BOOLEAN), .omit = OMIT_ZERO,
     .note = "needs uniformBufferStandardLayout", BREAKS_BY(GAINS)},
    {INLINE(ush_block, type, ushi_type_fields), BREAKS_BY(BLOCKS)},
    {COMPUTED_INLINE(visit_block_members, member_list_fields), BREAKS_BY(BLOCKS)},
    {COMPUTED_LIST("members_used", visit_members_used), .applies = lists_members_used, BREAKS_BY(BLOCKS)},
    {LIST(ush_block, read_ranges, read_range_count, RECORDS), .fields = byte_range_fields, .omit = OMIT_ZERO,
     BREAKS_BY(BLOCKS)},
    {0},
};

/* The notes that name the counter and the count's constant say these already. */
static uint32_t flags_implied_by_notes(const void *record) {
    const ush_resource *resource = record;
    return (resource->counter != USH_NONE ? USH_RESOURCE_HAS_COUNTER : 0U) |
           (resource->count_constant != USH_NONE ? USH_RESOURCE_SPECIALIZED : 0U);
}

static void visit_hlsl_type(visitor *visit, const field *row, const void *record) {
    ushi_visit_string(visit, row, ushi_hlsl_type(visit, record));
}

/* A texel buffer's kind says this already. */
static uint32_t dimension_implied_by_kind(const void *record) {
    (void)record;
    return USH_DIMENSION_BUFFER;
}

/* Several of no concern come from names, which a stripped build lacks, and change no descriptor. */
static const flag_mark resource_flag_marks[] = {
    {USH_RESOURCE_ARRAYED, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_MULTISAMPLED, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_DEPTH, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_COMPARISON, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_READ_ONLY, COMPATIBLE},
    {USH_RESOURCE_WRITE_ONLY, COMPATIBLE},
    {USH_RESOURCE_STRUCTURED, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_BYTE_ADDRESS, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_APPEND, NO_CONCERN},
    {USH_RESOURCE_CONSUME, NO_CONCERN},
    {USH_RESOURCE_HAS_COUNTER, BREAKS_BY(DESCRIPTORS)},
    {USH_RESOURCE_IS_COUNTER, NO_CONCERN},
    {USH_RESOURCE_RASTERIZER_ORDERED, NO_CONCERN},
    {USH_RESOURCE_COHERENT, NO_CONCERN},
    {USH_RESOURCE_REORDER_COHERENT, NO_CONCERN},
    {USH_RESOURCE_VOLATILE, NO_CONCERN},
    {USH_RESOURCE_SPECIALIZED, NO_CONCERN},
    {USH_RESOURCE_WEIGHT_IMAGE, BREAKS},
    {USH_RESOURCE_BLOCK_MATCH_IMAGE, BREAKS},
    {0},
};

const field ushi_resource_fields[] = {
    {FIELD(ush_resource, name, STRING), COMPATIBLE_BY(BINDINGS)},
    {FIELD(ush_resource, kind, ENUM), .name_of = resource_kind_key, BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, register_class, LETTER), BREAKS_BY(BINDINGS)},
    {FIELD(ush_resource, set, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD(ush_resource, binding, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD(ush_resource, count, NUMBER), BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, count_constant, NUMBER), .note = "count from constant %", COMPATIBLE},
    {FIELD(ush_resource, flags, FLAGS), .name_of = ush_resource_flag_name, .note = "%",
     .usual = flags_implied_by_notes, BIT_BY_BIT(resource_flag_marks)},
    {FIELD(ush_resource, user_type, STRING), .note = "HLSL %", .note_order = 2, NO_CONCERN},
    {COMPUTED("hlsl_type", visit_hlsl_type), NO_CONCERN},
    {FIELD(ush_resource, counter, RESOURCE), .note = "counted by %", .note_order = 1, NO_CONCERN},
    {FIELD_AS("image_dimension", ush_resource, dimension, ENUM), .name_of = dimension_key, .note = "%",
     .note_order = -1, .usual = dimension_implied_by_kind, BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, sampled_type, TYPE_NAME), .note = "%", .note_order = -1, BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, image_format, STRING), .note = "%", .note_order = -1, BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, image_format_value, NUMBER), NO_CONCERN},
    {FIELD(ush_resource, tensor_rank, NUMBER), .note = "rank %", BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, sample_count, NUMBER), .note = "samples %", BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, input_attachment_index, NUMBER), .note = "attachment %", BREAKS},
    {FIELD(ush_resource, feedback, STRING), .note = "_", BREAKS_BY(DESCRIPTORS)},
    {FIELD(ush_resource, id, NUMBER), NO_CONCERN},
    {FIELD(ush_resource, set_word, NUMBER), NO_CONCERN},
    {FIELD(ush_resource, binding_word, NUMBER), NO_CONCERN},
    {COMPUTED_LIST("used_by", visit_used_by), USES(ush_resource), .applies = knows_uses, BREAKS_BY(BINDINGS)},
    {COMPUTED_INLINE(visit_combined_access, access_fields), USES(ush_resource), COMPATIBLE, IF_RECORDED},
    {INLINE(ush_resource, block, ushi_block_fields), BREAKS_BY(BLOCKS)},
    {0},
};

const field ushi_push_constants_fields[] = {
    {FIELD(ush_push_constants, name, STRING), COMPATIBLE_BY(BINDINGS)},
    {FIELD(ush_push_constants, offset, NUMBER), .note = "starts at %", .usual = usually_zero,
     BREAKS_BY(SHRINKS)},
    {FIELD(ush_push_constants, id, NUMBER), NO_CONCERN},
    {COMPUTED_LIST("used_by", visit_used_by), USES(ush_push_constants), .applies = knows_uses,
     BREAKS_BY(BINDINGS)},
    {COMPUTED_INLINE(visit_combined_access, access_fields), USES(ush_push_constants), COMPATIBLE,
     IF_RECORDED},
    {INLINE(ush_push_constants, block, ushi_block_fields), BREAKS_BY(BLOCKS)},
    {0},
};

/* ---- Descriptor heaps ---- */

static const field heap_index_fields[] = {
    {FIELD_AS("constant", ush_heap_access, index_constant, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("resource", ush_heap_access, index_resource, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("push_constants", ush_heap_access, index_push_constants, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("heap_access", ush_heap_access, index_heap_access, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("offset", ush_heap_access, index_offset, NUMBER), BREAKS_BY(BINDINGS)},
    {FIELD_AS("member", ush_heap_access, index_member, STRING), NO_CONCERN},
    {0},
};

static bool has_known_index(const visitor *visit, const void *record) {
    (void)visit;
    const ush_heap_access *access = record;
    return (access->index_constant & access->index_resource & access->index_push_constants &
            access->index_heap_access) != USH_NONE;
}

const field ushi_heap_access_fields[] = {
    {FIELD(ush_heap_access, heap, ENUM), .name_of = heap_key, NO_CONCERN},
    {GROUP("index", heap_index_fields), .applies = has_known_index, BREAKS_BY(BINDINGS)},
    {FIELD_AS("non_uniform", ush_heap_access, is_non_uniform, BOOLEAN), .omit = OMIT_ZERO,
     .note = "non-uniform", NO_CONCERN},
    {FIELD(ush_heap_access, descriptor_stride, NUMBER), .note = "descriptor stride %", BREAKS},
    {INLINE(ush_heap_access, resource, ushi_resource_fields), BREAKS_BY(BINDINGS)},
    {0},
};

/* ---- The whole ---- */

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
    {INLINE(pointer_target, type, type_size_fields), NO_CONCERN},
    {INLINE(pointer_target, type, ushi_type_fields), BREAKS_BY(TYPES)},
    {MEMBERS(pointer_target, member_list_fields), BREAKS_BY(TYPES)},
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
