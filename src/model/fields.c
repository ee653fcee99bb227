/* The rows are in the order of the JSON keys. docs/reflection.schema.json says what each key means. */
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
    {FIELD(ush_type, scalar, ENUM), .name_of = scalar_key},
    {FIELD(ush_type, width, NUMBER)},
    {FIELD(ush_type, minimum_width, NUMBER), .omit = OMIT_ZERO},
    {0},
};

static const field vector_fields[] = {{FIELD(ush_type, columns, NUMBER)}, {0}};

static const field matrix_fields[] = {
    {FIELD(ush_type, rows, NUMBER)},
    {FIELD(ush_type, columns, NUMBER)},
    {FIELD(ush_type, major, ENUM), .name_of = major_key},
    {FIELD(ush_type, matrix_stride, NUMBER)},
    {0},
};

static const field struct_fields[] = {{FIELD_AS("struct", ush_type, name, STRING)}, {0}};

static void visit_target_index(visitor *visit, const field *row, const void *record) {
    const ush_type *target = ((const ush_type *)record)->element;
    if (target && scope_of(visit)->target_numbers[target->index] != USH_NONE)
        visit_number(visit, row, scope_of(visit)->target_numbers[target->index]);
}

static const field pointer_fields[] = {
    {FIELD_AS("target", ush_type, element, TYPE_NAME)},
    {COMPUTED("target_index", visit_target_index)},
    {0},
};

static const field dimension_fields[] = {
    {FIELD(ush_type, length, NUMBER), .omit = OMIT_NEVER},
    {FIELD_AS("stride", ush_type, array_stride, NUMBER)},
    {FIELD_AS("specialized", ush_type, is_specialized, BOOLEAN), .omit = OMIT_ZERO},
    {0},
};

static void visit_dimensions(visitor *visit, const field *row, const void *record) {
    uint32_t index = 0;
    for (const ush_type *type = record; type && type->kind == USH_TYPE_ARRAY; type = type->element)
        ushi_visit_item(visit, row, index++, type);
}

static const field array_fields[] = {
    {FIELD(ush_type, array_stride, NUMBER)},
    {COMPUTED_LIST("dimensions", visit_dimensions), .fields = dimension_fields},
    {0},
};

static const field type_kind_fields[] = {
    {FIELD_AS("type_kind", ush_type, kind, ENUM), .name_of = type_kind_key},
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
static const field type_fields[] = {
    {COMPUTED("type", visit_spelling)},
    {COMPUTED_INLINE(visit_if_array, array_fields)},
    {COMPUTED_INLINE(visit_element, type_kind_fields), .argument = UINT16_MAX},
    {COMPUTED_INLINE(visit_element, scalar_fields), .argument = KIND(SCALAR) | KIND(VECTOR) | KIND(MATRIX)},
    {COMPUTED_INLINE(visit_element, vector_fields), .argument = KIND(VECTOR)},
    {COMPUTED_INLINE(visit_element, matrix_fields), .argument = KIND(MATRIX)},
    {COMPUTED_INLINE(visit_element, struct_fields), .argument = KIND(STRUCT)},
    {COMPUTED_INLINE(visit_element, pointer_fields), .argument = KIND(POINTER)},
    {0},
};

static const field type_size_fields[] = {{FIELD(ush_type, size, NUMBER_64)}, {0}};

/* ---- Members ---- */

static const field member_list_fields[] = {
    {FIELD_AS("struct_index", ush_type, index, NUMBER), .applies = shares_structs},
    {LIST(ush_type, members, member_count, RECORDS), .fields = ushi_member_fields,
     .applies = expands_structs},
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
    {FIELD(ush_member, name, STRING)},
    {FIELD_AS("register", ush_member, register_index, NUMBER), .applies = has_registers},
    {FIELD(ush_member, register_count, NUMBER), .applies = has_registers},
    {FIELD(ush_member, offset, NUMBER)},
    {INLINE(ush_member, type, type_size_fields)},
    {FIELD(ush_member, bit_offset, NUMBER), .applies = is_bit_field},
    {FIELD(ush_member, bit_width, NUMBER), .omit = OMIT_ZERO},
    {COMPUTED("default_bytes", visit_default_bytes)},
    {COMPUTED("used", visit_member_used)},
    {INLINE(ush_member, type, type_fields)},
    {MEMBERS(ush_member, member_list_fields)},
    {0},
};

/* ---- Inputs and outputs ---- */

/* The members of a struct in an interface have no layout. The two tables refer to each other. */
static const field interface_member_fields[4];

static const field interface_member_list_fields[] = {
    {LIST(ush_type, members, member_count, RECORDS), .fields = interface_member_fields,
     .applies = expands_structs},
    {0},
};

static const field interface_member_fields[4] = {
    {FIELD(ush_member, name, STRING)},
    {INLINE(ush_member, type, type_fields)},
    {MEMBERS(ush_member, interface_member_list_fields)},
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
    {FIELD(ush_vertex_attribute, location, NUMBER)},
    {FIELD_AS("format", ush_vertex_attribute, format_name, STRING)},
    {FIELD_AS("format_value", ush_vertex_attribute, format, NUMBER)},
    {0},
};

const field ushi_variable_fields[] = {
    {FIELD(ush_variable, name, STRING)},
    {FIELD(ush_variable, location, NUMBER)},
    {FIELD(ush_variable, location_count, NUMBER)},
    {FIELD(ush_variable, component, NUMBER), .note = "component %", .usual = usually_zero},
    {FIELD(ush_variable, blend_index, NUMBER), .note = "blend index %"},
    {FIELD(ush_variable, builtin, STRING)},
    {FIELD(ush_variable, builtin_value, NUMBER)},
    {FIELD(ush_variable, semantic, STRING)},
    {FIELD(ush_variable, semantic_index, NUMBER)},
    {FIELD(ush_variable, system_value, STRING)},
    {FIELD_AS("register", ush_variable, register_index, NUMBER)},
    {FIELD(ush_variable, mask, NUMBER)},
    {FIELD(ush_variable, used_mask, NUMBER)},
    {FIELD(ush_variable, stream, NUMBER), .note = "stream %", .usual = usually_zero},
    {FIELD(ush_variable, interpolation, ENUM), .name_of = interpolation_key, .note = "%",
     .usual = usually_smooth},
    {FIELD(ush_variable, flags, FLAGS), .name_of = ush_variable_flag_name, .note = "%",
     .usual = flags_implied_by_list},
    {FIELD_AS("vertex_format", ush_variable, vertex_format_name, STRING)},
    {FIELD_AS("vertex_format_value", ush_variable, vertex_format, NUMBER)},
    {LIST(ush_variable, attributes, attribute_count, RECORDS), .fields = vertex_attribute_fields,
     .omit = OMIT_ZERO},
    {FIELD(ush_variable, id, NUMBER)},
    {FIELD(ush_variable, location_word, NUMBER)},
    {INLINE(ush_variable, type, type_fields)},
    {INTERFACE(ush_variable, members), .omit = OMIT_ZERO},
    {MEMBERS(ush_variable, interface_member_list_fields), .applies = is_not_a_block},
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
    {FLAG_LIST(access, ush_access_flag_name)},
    {FLAG_LIST(image_access, ush_image_access_flag_name), .count_offset = offsetof(ush_use, image_access),
     .omit = OMIT_ZERO},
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
    {FIELD(entry_use, resource, NUMBER)},
    {FIELD(entry_use, push_constants, NUMBER)},
    {FIELD(entry_use, heap_access, NUMBER)},
    {FIELD(entry_use, shader_record, NUMBER)},
    {FIELD(entry_use, name, STRING)},
    {INLINE(entry_use, use, access_fields)},
    {COMPUTED_LIST("used_members", visit_used_members), .applies = use_has_members},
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
    {FIELD(ush_tessellation, domain, STRING), .note = "%"},
    {FIELD(ush_tessellation, partitioning, STRING), .note = "_"},
    {FIELD(ush_tessellation, winding, STRING), .note = "%"},
    {FIELD(ush_tessellation, makes_points, BOOLEAN), .omit = OMIT_ZERO, .note = "makes points"},
    {FIELD(ush_tessellation, input_control_points, NUMBER), .note = "input control points %"},
    {FIELD(ush_tessellation, output_control_points, NUMBER), .note = "output control points %"},
    {FIELD(ush_tessellation, max_factor, FLOAT), .omit = OMIT_ZERO, .note = "max factor %"},
    {0},
};

static const field geometry_fields[] = {
    {FIELD(ush_geometry, input_primitive, STRING), .note = "takes %"},
    {FIELD(ush_geometry, input_control_points, NUMBER), .note = "control points %"},
    {FIELD(ush_geometry, output_primitive, STRING), .note = "gives %"},
    {FIELD(ush_geometry, max_vertices, NUMBER), .note = "max vertices %"},
    {FIELD(ush_geometry, invocations, NUMBER), .note = "invocations %"},
    {FIELD(ush_geometry, stream_mask, NUMBER), .note = "stream mask %"},
    {0},
};

static const field mesh_fields[] = {
    {FIELD(ush_mesh, output_primitive, STRING), .note = "%"},
    {FIELD(ush_mesh, max_vertices, NUMBER), .note = "max vertices %"},
    {FIELD(ush_mesh, max_primitives, NUMBER), .note = "max primitives %"},
    {0},
};

/* Only an array of nodes has a length worth showing. */
static uint32_t length_unless_array(const void *record) {
    const ush_node_record *output = record;
    return output->flags & USH_NODE_RECORD_ARRAY ? USH_NONE : output->array_size;
}

static const field node_record_fields[] = {
    {FIELD(ush_node_record, node_name, STRING), .note = "to %"},
    {FIELD(ush_node_record, node_index, NUMBER), .note = "[%]"},
    {FIELD(ush_node_record, flags, FLAGS), .name_of = ush_node_record_flag_name, .note = "%"},
    {FIELD(ush_node_record, size, NUMBER), .note = "size %"},
    {FIELD(ush_node_record, alignment, NUMBER), .note = "alignment %"},
    {FIELD(ush_node_record, max_records, NUMBER), .note = "max records %"},
    {FIELD(ush_node_record, max_records_shared_with, NUMBER), .note = "shares max records with output %"},
    {FIELD(ush_node_record, array_size, NUMBER), .note = "length %", .zero_note = "unbounded",
     .usual = length_unless_array},
    {FIELD(ush_node_record, dispatch_grid_offset, NUMBER), .note = "dispatch grid at offset %"},
    {FIELD(ush_node_record, dispatch_grid_components, NUMBER)},
    {FIELD(ush_node_record, dispatch_grid_width, NUMBER)},
    {INLINE(ush_node_record, type, type_fields)},
    {MEMBERS(ush_node_record, member_list_fields)},
    {0},
};

static const field node_fields[] = {
    {FIELD(ush_node, name, STRING), .note = "%"},
    {FIELD(ush_node, index, NUMBER), .note = "[%]"},
    {FIELD(ush_node, launch, STRING), .note = "%"},
    {FIELD(ush_node, is_program_entry, BOOLEAN), .omit = OMIT_ZERO, .note = "program entry"},
    {FIELD(ush_node, dispatch_grid, AXES), .note = "dispatch grid %"},
    {FIELD(ush_node, max_dispatch_grid, AXES), .note = "max dispatch grid %"},
    {FIELD(ush_node, max_recursion_depth, NUMBER), .note = "max recursion depth %"},
    {FIELD(ush_node, local_root_table_index, NUMBER), .note = "local root table %"},
    {FIELD(ush_node, shares_input_with, STRING), .note = "shares input with %"},
    {FIELD(ush_node, shares_input_with_index, NUMBER), .note = "[%]"},
    {LIST(ush_node, inputs, input_count, RECORDS), .fields = node_record_fields, .title = "Node input"},
    {LIST(ush_node, outputs, output_count, RECORDS), .fields = node_record_fields, .title = "Node output"},
    {0},
};

static void visit_size_if_known(visitor *visit, const field *row, const void *record) {
    const ush_type *type = FIELD_VALUE(const ush_type *, row, record);
    if (type && type->size)
        visit_number(visit, row, type->size);
}

#define SIZE_IF_KNOWN(owner) FIELD_AS("size", owner, type, COMPUTED), .compute = visit_size_if_known

const field ushi_argument_fields[] = {
    {FIELD(ush_argument, name, STRING)},
    {FIELD(ush_argument, address_space, STRING), .note = "_"},
    {FIELD_AS("access_qualifier", ush_argument, access, STRING), .note = "_"},
    {FIELD_AS("by_value", ush_argument, is_by_value, BOOLEAN), .omit = OMIT_ZERO, .note = "by value"},
    {SIZE_IF_KNOWN(ush_argument)},
    {INLINE(ush_argument, type, type_fields)},
    {MEMBERS(ush_argument, member_list_fields)},
    {0},
};

const field ushi_payload_fields[] = {
    {FIELD(ush_payload, kind, ENUM), .name_of = payload_kind_key},
    {FIELD_AS("outgoing", ush_payload, is_outgoing, BOOLEAN), .omit = OMIT_ZERO},
    {FIELD(ush_payload, name, STRING)},
    {FIELD(ush_payload, location, NUMBER), .note = "location %"},
    {SIZE_IF_KNOWN(ush_payload)},
    {INLINE(ush_payload, type, type_fields)},
    {MEMBERS(ush_payload, member_list_fields)},
    {0},
};

static const field workgroup_constant_fields[] = {
    {FIELD_AS("x", ush_entry_point, workgroup_constants[0], NUMBER), .note = "x from constant %"},
    {FIELD_AS("y", ush_entry_point, workgroup_constants[1], NUMBER), .note = "y from constant %"},
    {FIELD_AS("z", ush_entry_point, workgroup_constants[2], NUMBER), .note = "z from constant %"},
    {0},
};

static bool has_workgroup_constants(const visitor *visit, const void *record) {
    (void)visit;
    const uint32_t *ids = ((const ush_entry_point *)record)->workgroup_constants;
    return (ids[0] & ids[1] & ids[2]) != USH_NONE;
}

static const field sampling_fields[] = {
    {FIELD(ush_sampling, image, RESOURCE)},
    {FIELD(ush_sampling, sampler, RESOURCE)},
    {0},
};

const field ushi_entry_point_fields[] = {
    {FIELD(ush_entry_point, name, STRING)},
    {FIELD(ush_entry_point, mangled_name, STRING)},
    {FIELD(ush_entry_point, stage, ENUM), .name_of = shader_stage_key},
    {FIELD(ush_entry_point, workgroup_size, AXES), .note = "workgroup %"},
    {GROUP("workgroup_constants", workgroup_constant_fields), .applies = has_workgroup_constants,
     .title = "Workgroup size"},
    {FIELD(ush_entry_point, flags, FLAGS), .name_of = ush_entry_flag_name, .title = "Flags", .note = "%"},
    {FIELD(ush_entry_point, min_wave_size, NUMBER), .title = "Wave size", .note = "min %"},
    {FIELD(ush_entry_point, max_wave_size, NUMBER), .title = "Wave size", .note = "max %"},
    {FIELD(ush_entry_point, preferred_wave_size, NUMBER), .title = "Wave size", .note = "preferred %"},
    {FIELD(ush_entry_point, shared_memory_size, NUMBER), .title = "Shared memory", .note = "% bytes",
     .usual = usually_zero},
    {FIELD(ush_entry_point, payload_size, NUMBER), .title = "Payload", .note = "% bytes",
     .usual = usually_zero},
    {FIELD(ush_entry_point, attribute_size, NUMBER), .title = "Attributes", .note = "% bytes",
     .usual = usually_zero},
    {FIELD(ush_entry_point, tessellation, RECORD), .fields = tessellation_fields, .title = "Tessellation"},
    {FIELD(ush_entry_point, geometry, RECORD), .fields = geometry_fields, .title = "Geometry"},
    {FIELD(ush_entry_point, mesh, RECORD), .fields = mesh_fields, .title = "Mesh"},
    {FIELD(ush_entry_point, node, RECORD), .fields = node_fields, .title = "Node"},
    {INTERFACE(ush_entry_point, inputs)},
    {INTERFACE(ush_entry_point, outputs)},
    {INTERFACE(ush_entry_point, patch_constants), .omit = OMIT_ZERO},
    {INTERFACE(ush_entry_point, primitive_outputs), .omit = OMIT_ZERO},
    {LIST(ush_entry_point, arguments, argument_count, RECORDS), .fields = ushi_argument_fields,
     .omit = OMIT_ZERO},
    {LIST(ush_entry_point, payloads, payload_count, RECORDS), .fields = ushi_payload_fields,
     .omit = OMIT_ZERO},
    {COMPUTED_LIST("uses", visit_entry_uses), .fields = use_fields, .applies = knows_uses},
    {LIST(ush_entry_point, samplings, sampling_count, RECORDS), .fields = sampling_fields, .omit = OMIT_ZERO},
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
    {FIELD(ush_byte_range, offset, NUMBER)},
    {FIELD(ush_byte_range, size, NUMBER)},
    {0},
};

const field ushi_block_fields[] = {
    {FIELD(ush_block, size, NUMBER_64), .applies = block_shows_size},
    {FIELD(ush_block, stride, NUMBER), .applies = block_shows_stride, .note = "stride %"},
    {FIELD(ush_block, layout, ENUM), .name_of = layout_key, .note = "% layout"},
    {FIELD(ush_block, needs_scalar_layout, BOOLEAN), .omit = OMIT_ZERO, .note = "needs scalarBlockLayout"},
    {FIELD(ush_block, needs_standard_layout, BOOLEAN), .omit = OMIT_ZERO,
     .note = "needs uniformBufferStandardLayout"},
    {INLINE(ush_block, type, type_fields)},
    {COMPUTED_INLINE(visit_block_members, member_list_fields)},
    {COMPUTED_LIST("members_used", visit_members_used), .applies = lists_members_used},
    {LIST(ush_block, read_ranges, read_range_count, RECORDS), .fields = byte_range_fields, .omit = OMIT_ZERO},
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

const field ushi_resource_fields[] = {
    {FIELD(ush_resource, name, STRING)},
    {FIELD(ush_resource, kind, ENUM), .name_of = resource_kind_key},
    {FIELD(ush_resource, register_class, LETTER)},
    {FIELD(ush_resource, set, NUMBER)},
    {FIELD(ush_resource, binding, NUMBER)},
    {FIELD(ush_resource, count, NUMBER)},
    {FIELD(ush_resource, count_constant, NUMBER), .note = "count from constant %"},
    {FIELD(ush_resource, flags, FLAGS), .name_of = ush_resource_flag_name, .note = "%",
     .usual = flags_implied_by_notes},
    {FIELD(ush_resource, user_type, STRING), .note = "HLSL %", .note_order = 2},
    {COMPUTED("hlsl_type", visit_hlsl_type)},
    {FIELD(ush_resource, counter, RESOURCE), .note = "counted by %", .note_order = 1},
    {FIELD_AS("image_dimension", ush_resource, dimension, ENUM), .name_of = dimension_key, .note = "%",
     .note_order = -1, .usual = dimension_implied_by_kind},
    {FIELD(ush_resource, sampled_type, TYPE_NAME), .note = "%", .note_order = -1},
    {FIELD(ush_resource, image_format, STRING), .note = "%", .note_order = -1},
    {FIELD(ush_resource, image_format_value, NUMBER)},
    {FIELD(ush_resource, tensor_rank, NUMBER), .note = "rank %"},
    {FIELD(ush_resource, sample_count, NUMBER), .note = "samples %"},
    {FIELD(ush_resource, input_attachment_index, NUMBER), .note = "attachment %"},
    {FIELD(ush_resource, feedback, STRING), .note = "_"},
    {FIELD(ush_resource, id, NUMBER)},
    {FIELD(ush_resource, set_word, NUMBER)},
    {FIELD(ush_resource, binding_word, NUMBER)},
    {COMPUTED_LIST("used_by", visit_used_by), USES(ush_resource), .applies = knows_uses},
    {COMPUTED_INLINE(visit_combined_access, access_fields), USES(ush_resource)},
    {INLINE(ush_resource, block, ushi_block_fields)},
    {0},
};

const field ushi_push_constants_fields[] = {
    {FIELD(ush_push_constants, name, STRING)},
    {FIELD(ush_push_constants, offset, NUMBER), .note = "starts at %", .usual = usually_zero},
    {FIELD(ush_push_constants, id, NUMBER)},
    {COMPUTED_LIST("used_by", visit_used_by), USES(ush_push_constants), .applies = knows_uses},
    {COMPUTED_INLINE(visit_combined_access, access_fields), USES(ush_push_constants)},
    {INLINE(ush_push_constants, block, ushi_block_fields)},
    {0},
};

/* ---- Descriptor heaps ---- */

static const field heap_index_fields[] = {
    {FIELD_AS("constant", ush_heap_access, index_constant, NUMBER)},
    {FIELD_AS("resource", ush_heap_access, index_resource, NUMBER)},
    {FIELD_AS("push_constants", ush_heap_access, index_push_constants, NUMBER)},
    {FIELD_AS("heap_access", ush_heap_access, index_heap_access, NUMBER)},
    {FIELD_AS("offset", ush_heap_access, index_offset, NUMBER)},
    {FIELD_AS("member", ush_heap_access, index_member, STRING)},
    {0},
};

static bool has_known_index(const visitor *visit, const void *record) {
    (void)visit;
    const ush_heap_access *access = record;
    return (access->index_constant & access->index_resource & access->index_push_constants &
            access->index_heap_access) != USH_NONE;
}

const field ushi_heap_access_fields[] = {
    {FIELD(ush_heap_access, heap, ENUM), .name_of = heap_key},
    {GROUP("index", heap_index_fields), .applies = has_known_index},
    {FIELD_AS("non_uniform", ush_heap_access, is_non_uniform, BOOLEAN), .omit = OMIT_ZERO,
     .note = "non-uniform"},
    {FIELD(ush_heap_access, descriptor_stride, NUMBER), .note = "descriptor stride %"},
    {INLINE(ush_heap_access, resource, ushi_resource_fields)},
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

static const field specialization_constant_fields[] = {
    {FIELD(ush_specialization_constant, id, NUMBER), .omit = OMIT_NEVER},
    {FIELD(ush_specialization_constant, name, STRING)},
    {FIELD_AS("default", ush_specialization_constant, default_value, COMPUTED),
     .compute = visit_constant_value},
    {FIELD(ush_specialization_constant, value, COMPUTED), .compute = visit_constant_value},
    {INLINE(ush_specialization_constant, type, type_fields)},
    {0},
};

typedef struct pointer_target {
    const ush_type *type;
} pointer_target;

static const field pointer_target_fields[] = {
    {INLINE(pointer_target, type, type_size_fields)},
    {INLINE(pointer_target, type, type_fields)},
    {MEMBERS(pointer_target, member_list_fields)},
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
    {FIELD(ush_reflection, version_major, NUMBER)},
    {FIELD(ush_reflection, version_minor, NUMBER)},
    {FIELD(ush_reflection, unknown, FLAGS), .name_of = ush_unknown_flag_name},
    {NAMES(capabilities), .title = "Capabilities"},
    {LIST(ush_reflection, capability_values, capabilities.count, NUMBERS), .omit = OMIT_ZERO,
     .applies = has_capability_values},
    {NAMES(extensions), .title = "Extensions"},
    {FIELD(ush_reflection, feature_flags, NUMBER_64), .applies = has_feature_flags},
    {NAMES(features), .title = "Features"},
    {FIELD(ush_reflection, needs_scalar_layout, BOOLEAN), .omit = OMIT_ZERO, .title = "Needs",
     .note = "scalarBlockLayout"},
    {LIST(ush_reflection, entry_points, entry_point_count, RECORDS), .fields = ushi_entry_point_fields},
    {LIST(ush_reflection, resources, resource_count, RECORDS), .fields = ushi_resource_fields},
    {LIST(ush_reflection, push_constants, push_constants_count, RECORDS),
     .fields = ushi_push_constants_fields},
    {LIST(ush_reflection, heap_accesses, heap_access_count, RECORDS), .fields = ushi_heap_access_fields,
     .omit = OMIT_ZERO},
    {LIST(ush_reflection, shader_records, shader_record_count, RECORDS), .fields = ushi_push_constants_fields,
     .omit = OMIT_ZERO},
    {LIST(ush_reflection, specialization_constants, specialization_constant_count, RECORDS),
     .fields = specialization_constant_fields},
    {COMPUTED_LIST("pointer_targets", visit_pointer_targets), .fields = pointer_target_fields,
     .applies = has_pointer_targets},
    {COMPUTED_LIST("structs", visit_structs), .applies = shares_structs},
    {0},
};
