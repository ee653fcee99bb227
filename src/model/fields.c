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

/* The members of a struct, or of an array's structs. `used` may be NULL. */
static void visit_members_of(visitor *visit, const field *row, const ush_type *type, const bool *used) {
    if (!type || innermost_element(type)->kind != USH_TYPE_STRUCT)
        return;
    const bool *outer_used = scope_of(visit)->members_used;
    scope_of(visit)->members_used = type->kind == USH_TYPE_STRUCT ? used : NULL;
    ushi_visit_fields(visit, row->fields, innermost_element(type));
    scope_of(visit)->members_used = outer_used;
}

static void visit_members(visitor *visit, const field *row, const void *record) {
    visit_members_of(visit, row, FIELD_VALUE(const ush_type *, row, record), NULL);
}

#define MEMBERS(owner, table) COMPUTED_INLINE(visit_members, table), .offset = offsetof(owner, type)

static bool is_bit_field(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_member *)record)->bit_width;
}

static void visit_default_bytes(visitor *visit, const field *row, const void *record) {
    const ush_member *member = record;
    if (member->default_value)
        visit_bytes(visit, row, SCALAR_BYTES, member->default_value, member->type->size);
}

static void visit_member_used(visitor *visit, const field *row, const void *record) {
    (void)record;
    if (scope_of(visit)->members_used)
        visit_boolean(visit, row, scope_of(visit)->members_used[visit->index]);
}

const field ushi_member_fields[] = {
    {FIELD(ush_member, name, STRING)},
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

const field ushi_variable_fields[] = {
    {FIELD(ush_variable, name, STRING)},
    {FIELD(ush_variable, location, NUMBER)},
    {FIELD(ush_variable, location_count, NUMBER)},
    {FIELD(ush_variable, component, NUMBER), .note = "component %", .usual = usually_zero},
    {FIELD(ush_variable, blend_index, NUMBER), .note = "blend index %"},
    {FIELD(ush_variable, builtin, STRING)},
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
    {INLINE(ush_variable, type, type_fields)},
    {INTERFACE(ush_variable, members), .omit = OMIT_ZERO},
    {MEMBERS(ush_variable, interface_member_list_fields), .applies = is_not_a_block},
    {0},
};

/* ---- Uses ---- */

static void visit_access_names(visitor *visit, uint32_t access) {
    for (; access; access &= access - 1)
        ushi_visit_string(visit, &ushi_list_item, ush_access_flag_name(lowest_flag(access)));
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

static void visit_combined_access(visitor *visit, const field *row, const void *record) {
    uint32_t access = 0;
    for (uint32_t i = 0; i < list_length(row, record); i++)
        access |= FIELD_VALUE(const ush_use *const *, row, record)[i]->access;
    visit_access_names(visit, access);
}

static void visit_use_access(visitor *visit, const field *row, const void *record) {
    (void)row;
    visit_access_names(visit, ((const entry_use *)record)->use->access);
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
    {FIELD(entry_use, name, STRING)},
    {COMPUTED_LIST("access", visit_use_access)},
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

static bool argument_has_size(const visitor *visit, const void *record) {
    (void)visit;
    const ush_argument *argument = record;
    return argument->type && argument->type->size;
}

const field ushi_argument_fields[] = {
    {FIELD(ush_argument, name, STRING)},
    {FIELD(ush_argument, address_space, STRING), .note = "_"},
    {FIELD_AS("access_qualifier", ush_argument, access, STRING), .note = "_"},
    {FIELD_AS("by_value", ush_argument, is_by_value, BOOLEAN), .omit = OMIT_ZERO, .note = "by value"},
    {INLINE(ush_argument, type, type_size_fields), .applies = argument_has_size},
    {INLINE(ush_argument, type, type_fields)},
    {MEMBERS(ush_argument, member_list_fields)},
    {0},
};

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
    {COMPUTED_LIST("uses", visit_entry_uses), .fields = use_fields},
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
    visit_members_of(visit, row, block->type, block->members_used);
}

/* A shared struct cannot say which of its members one block uses, so the block lists that. */
static bool lists_members_used(const visitor *visit, const void *record) {
    return shares_structs(visit, record) && ((const ush_block *)record)->members_used;
}

static void visit_members_used(visitor *visit, const field *row, const void *record) {
    (void)row;
    const ush_block *block = record;
    for (uint32_t i = 0; i < block_member_count(block); i++)
        visit_boolean(visit, &ushi_list_item, block->members_used[i]);
}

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
    {0},
};

/* The note that names the counter says this already. */
static uint32_t flags_implied_by_counter(const void *record) {
    return ((const ush_resource *)record)->counter != USH_NONE ? USH_RESOURCE_HAS_COUNTER : 0;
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
    {FIELD(ush_resource, flags, FLAGS), .name_of = ush_resource_flag_name, .note = "%",
     .usual = flags_implied_by_counter},
    {FIELD(ush_resource, user_type, STRING), .note = "HLSL %", .note_order = 2},
    {FIELD(ush_resource, counter, RESOURCE), .note = "counted by %", .note_order = 1},
    {FIELD_AS("image_dimension", ush_resource, dimension, ENUM), .name_of = dimension_key, .note = "%",
     .note_order = -1, .usual = dimension_implied_by_kind},
    {FIELD(ush_resource, sampled_type, TYPE_NAME), .note = "%", .note_order = -1},
    {FIELD(ush_resource, image_format, STRING), .note = "%", .note_order = -1},
    {FIELD(ush_resource, sample_count, NUMBER), .note = "samples %"},
    {FIELD(ush_resource, input_attachment_index, NUMBER), .note = "attachment %"},
    {FIELD(ush_resource, feedback, STRING), .note = "_"},
    {COMPUTED_LIST("used_by", visit_used_by), USES(ush_resource)},
    {COMPUTED_LIST("access", visit_combined_access), USES(ush_resource), .omit = OMIT_ZERO},
    {INLINE(ush_resource, block, ushi_block_fields)},
    {0},
};

const field ushi_push_constants_fields[] = {
    {FIELD(ush_push_constants, name, STRING)},
    {FIELD(ush_push_constants, offset, NUMBER), .note = "starts at %", .usual = usually_zero},
    {COMPUTED_LIST("used_by", visit_used_by), USES(ush_push_constants)},
    {COMPUTED_LIST("access", visit_combined_access), USES(ush_push_constants), .omit = OMIT_ZERO},
    {INLINE(ush_push_constants, block, ushi_block_fields)},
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

#define NAMES(member) \
    FIELD_KEY(#member), .kind = ROW_STRINGS, .omit = OMIT_ZERO, \
                        .offset = offsetof(ush_reflection, member) + offsetof(ush_names, names), \
                        .count_offset = offsetof(ush_reflection, member) + offsetof(ush_names, count)

const field ushi_reflection_fields[] = {
    {FIELD(ush_reflection, version_major, NUMBER)},
    {FIELD(ush_reflection, version_minor, NUMBER)},
    {NAMES(capabilities), .title = "Capabilities"},
    {NAMES(extensions), .title = "Extensions"},
    {FIELD(ush_reflection, feature_flags, NUMBER_64), .applies = has_feature_flags},
    {NAMES(features), .title = "Features"},
    {FIELD(ush_reflection, needs_scalar_layout, BOOLEAN), .omit = OMIT_ZERO, .title = "Needs",
     .note = "scalarBlockLayout"},
    {LIST(ush_reflection, entry_points, entry_point_count, RECORDS), .fields = ushi_entry_point_fields},
    {LIST(ush_reflection, resources, resource_count, RECORDS), .fields = ushi_resource_fields},
    {LIST(ush_reflection, push_constants, push_constants_count, RECORDS),
     .fields = ushi_push_constants_fields},
    {LIST(ush_reflection, specialization_constants, specialization_constant_count, RECORDS),
     .fields = specialization_constant_fields},
    {COMPUTED_LIST("pointer_targets", visit_pointer_targets), .fields = pointer_target_fields,
     .applies = has_pointer_targets},
    {COMPUTED_LIST("structs", visit_structs), .applies = shares_structs},
    {0},
};
