/* The tables of an entry point, its stage's facts and what it uses. */
#include "model/fields/rows.h"

ENUM_KEY(payload_kind_key, ush_payload_kind)

/* ---- Uses ---- */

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
    {INLINE(entry_use, use, ushi_access_fields), NO_CONCERN},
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
    {MEMBERS(ush_node_record, ushi_member_list_fields), BREAKS_BY(TYPES)},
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
    {MEMBERS(ush_argument, ushi_member_list_fields), BREAKS_BY(TYPES)},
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
    {MEMBERS(ush_payload, ushi_member_list_fields), BREAKS_BY(PAYLOADS)},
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
