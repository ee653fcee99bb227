/* The field tables of fxc's RDEF, STAT and IFCE. */
#include "present/part.h"

/* A type is described once, in `types`. Its uses give its index there, and its name if it has one. */
static const field type_reference_fields[] = {
    {FIELD_AS("type", ush_defined_type, index, NUMBER)},
    {FIELD_AS("type_name", ush_defined_type, name, STRING)},
    {0},
};

static const field defined_member_fields[] = {
    {FIELD(ush_defined_member, name, STRING)},
    {FIELD(ush_defined_member, offset, NUMBER)},
    {INLINE(ush_defined_member, type, type_reference_fields)},
    {0},
};

static void visit_type_index(visitor *visit, const field *row, const void *record) {
    if (FIELD_VALUE(const ush_defined_type *, row, record))
        visit_number(visit, row, FIELD_VALUE(const ush_defined_type *, row, record)->index);
}

static void visit_interface_indexes(visitor *visit, const field *row, const void *record) {
    for (uint32_t i = 0; i < list_length(row, record) && !visit->job->status; i++)
        visit_number(visit, &ushi_list_item, ((const ush_defined_type *)record)->interfaces[i]->index);
}

static bool is_for_json(const visitor *visit, const void *record) {
    (void)record;
    return ((const part_scope *)visit->scope)->print->is_json;
}

static bool is_for_text(const visitor *visit, const void *record) {
    return !is_for_json(visit, record);
}

static const field defined_type_fields[] = {
    {FIELD(ush_defined_type, index, NUMBER)},
    {FIELD(ush_defined_type, name, STRING)},
    {D3D_NAME(ush_defined_type, variable_class, VARIABLE_CLASS)},
    {D3D_NAME(ush_defined_type, variable_type, VARIABLE_TYPE)},
    {FIELD(ush_defined_type, rows, NUMBER)},
    {FIELD(ush_defined_type, columns, NUMBER)},
    {FIELD(ush_defined_type, element_count, NUMBER)},
    {FIELD(ush_defined_type, sub_type, COMPUTED), .compute = visit_type_index},
    {FIELD(ush_defined_type, base_class, COMPUTED), .compute = visit_type_index},
    {LIST(ush_defined_type, interfaces, interface_count, COMPUTED_LIST), .compute = visit_interface_indexes,
     .omit = OMIT_ZERO},
    {LIST(ush_defined_type, members, member_count, RECORDS), .fields = defined_member_fields,
     .omit = OMIT_ZERO, .applies = is_for_json},
    {0},
};

/* A table cannot hold tables, so in text the members of every type share one of their own. */
typedef struct owned_member {
    uint32_t member_of;
    const ush_defined_member *member;
} owned_member;

static const field owned_member_fields[] = {
    {FIELD(owned_member, member_of, NUMBER)},
    {INLINE(owned_member, member, defined_member_fields)},
    {0},
};

static void visit_all_members(visitor *visit, const field *row, const void *record) {
    const ush_definitions *definitions = record;
    for (uint32_t i = 0; i < definitions->type_count; i++) {
        const ush_defined_type *type = definitions->types[i];
        for (uint32_t k = 0; k < type->member_count && !visit->job->status; k++)
            ushi_visit_item(visit, row, k, &(owned_member){type->index, type->members[k]});
    }
}

static bool holds_textures(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_defined_variable *)record)->texture_count;
}

static bool holds_samplers(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_defined_variable *)record)->sampler_count;
}

static void visit_default_value(visitor *visit, const field *row, const void *record) {
    const ush_defined_variable *variable = record;
    if (variable->default_value)
        visit_bytes(visit, row, SCALAR_BYTES, variable->default_value, variable->size);
}

static const field defined_variable_fields[] = {
    {FIELD(ush_defined_variable, name, STRING)},
    {FIELD(ush_defined_variable, offset, NUMBER)},
    {FIELD(ush_defined_variable, size, NUMBER)},
    {D3D_FLAGS(ush_defined_variable, flags, VARIABLE_FLAGS)},
    {INLINE(ush_defined_variable, type, type_reference_fields)},
    {FIELD(ush_defined_variable, first_texture, NUMBER), .applies = holds_textures},
    {FIELD(ush_defined_variable, texture_count, NUMBER), .omit = OMIT_ZERO},
    {FIELD(ush_defined_variable, first_sampler, NUMBER), .applies = holds_samplers},
    {FIELD(ush_defined_variable, sampler_count, NUMBER), .omit = OMIT_ZERO},
    {COMPUTED("default_value", visit_default_value)},
    {0},
};

static const field defined_buffer_fields[] = {
    {FIELD(ush_defined_buffer, name, STRING)},
    {D3D_NAME(ush_defined_buffer, kind, BUFFER_KIND)},
    {FIELD(ush_defined_buffer, size, NUMBER)},
    {D3D_FLAGS(ush_defined_buffer, flags, BUFFER_FLAGS)},
    {LIST(ush_defined_buffer, variables, variable_count, RECORDS), .fields = defined_variable_fields},
    {0},
};

static const field defined_binding_fields[] = {
    {FIELD(ush_defined_binding, name, STRING)},
    {D3D_NAME(ush_defined_binding, type, INPUT_TYPE)},
    {FIELD(ush_defined_binding, id, NUMBER)},
    {FIELD(ush_defined_binding, space, NUMBER)},
    {FIELD(ush_defined_binding, register_index, NUMBER)},
    {FIELD(ush_defined_binding, count, NUMBER)},
    {D3D_NAME(ush_defined_binding, return_type, RETURN_TYPE)},
    {D3D_NAME(ush_defined_binding, dimension, VIEW_DIMENSION)},
    {D3D_FLAGS(ush_defined_binding, flags, INPUT_FLAGS)},
    {FIELD(ush_defined_binding, sample_count, NUMBER)},
    {0},
};

const field ushi_definitions_fields[] = {
    {FIELD(ush_definitions, creator, STRING)},
    {D3D_NAME(ush_definitions, shader_kind, SHADER_KIND)},
    {FIELD(ush_definitions, model_major, NUMBER)},
    {FIELD(ush_definitions, model_minor, NUMBER)},
    {D3D_FLAGS(ush_definitions, flags, FXC_FLAGS)},
    {FIELD(ush_definitions, interface_slot_count, NUMBER)},
    {LIST(ush_definitions, bindings, binding_count, RECORDS), .fields = defined_binding_fields},
    {LIST(ush_definitions, buffers, buffer_count, RECORDS), .fields = defined_buffer_fields},
    {LIST(ush_definitions, types, type_count, RECORDS), .fields = defined_type_fields},
    {COMPUTED_LIST("members", visit_all_members), .fields = owned_member_fields, .applies = is_for_text},
    {0},
};

const field ushi_statistics_fields[] = {
    {FIELD(ush_statistics, instructions, NUMBER)},
    {FIELD(ush_statistics, temporary_registers, NUMBER)},
    {FIELD(ush_statistics, definitions, NUMBER)},
    {FIELD(ush_statistics, declarations, NUMBER)},
    {FIELD(ush_statistics, float_instructions, NUMBER)},
    {FIELD(ush_statistics, int_instructions, NUMBER)},
    {FIELD(ush_statistics, uint_instructions, NUMBER)},
    {FIELD(ush_statistics, static_flow_instructions, NUMBER)},
    {FIELD(ush_statistics, dynamic_flow_instructions, NUMBER)},
    {FIELD(ush_statistics, macro_instructions, NUMBER)},
    {FIELD(ush_statistics, temporary_arrays, NUMBER)},
    {FIELD(ush_statistics, array_instructions, NUMBER)},
    {FIELD(ush_statistics, cut_instructions, NUMBER)},
    {FIELD(ush_statistics, emit_instructions, NUMBER)},
    {FIELD(ush_statistics, sample_instructions, NUMBER)},
    {FIELD(ush_statistics, load_instructions, NUMBER)},
    {FIELD(ush_statistics, compare_instructions, NUMBER)},
    {FIELD(ush_statistics, bias_instructions, NUMBER)},
    {FIELD(ush_statistics, gradient_instructions, NUMBER)},
    {FIELD(ush_statistics, mov_instructions, NUMBER)},
    {FIELD(ush_statistics, movc_instructions, NUMBER)},
    {FIELD(ush_statistics, conversion_instructions, NUMBER)},
    {FIELD(ush_statistics, bitwise_instructions, NUMBER)},
    {D3D_NAME(ush_statistics, input_primitive, PRIMITIVE)},
    {D3D_NAME(ush_statistics, output_topology, TOPOLOGY)},
    {FIELD(ush_statistics, max_vertices, NUMBER)},
    {FIELD(ush_statistics, gather_instructions, NUMBER)},
    {FIELD(ush_statistics, lod_instructions, NUMBER)},
    {WORD_AS_BOOLEAN(ush_statistics, runs_per_sample)},
    {FIELD(ush_statistics, geometry_instances, NUMBER)},
    {FIELD(ush_statistics, control_points, NUMBER)},
    {D3D_NAME(ush_statistics, tessellator_output, TESSELLATOR_OUTPUT)},
    {D3D_NAME(ush_statistics, partitioning, PARTITIONING)},
    {D3D_NAME(ush_statistics, domain, DOMAIN)},
    {FIELD(ush_statistics, barrier_instructions, NUMBER)},
    {FIELD(ush_statistics, atomic_instructions, NUMBER)},
    {FIELD(ush_statistics, store_instructions, NUMBER)},
    {0},
};

static void visit_place_in_list(visitor *visit, const field *row, const void *record) {
    (void)record;
    visit_number(visit, row, visit->index);
}

static const field class_type_fields[] = {
    {FIELD(ush_class_type, name, STRING)},          {FIELD(ush_class_type, buffer_stride, NUMBER)},
    {FIELD(ush_class_type, texture_count, NUMBER)}, {FIELD(ush_class_type, sampler_count, NUMBER)},
    {COMPUTED("id", visit_place_in_list)},          {0},
};

static const field class_instance_fields[] = {
    {FIELD(ush_class_instance, name, STRING)},          {FIELD(ush_class_instance, type_id, NUMBER)},
    {FIELD(ush_class_instance, element_count, NUMBER)}, {FIELD(ush_class_instance, buffer, NUMBER)},
    {FIELD(ush_class_instance, buffer_offset, NUMBER)}, {FIELD(ush_class_instance, texture, NUMBER)},
    {FIELD(ush_class_instance, sampler, NUMBER)},       {0},
};

static const field interface_slots_fields[] = {
    {FIELD(ush_interface_slots, first, NUMBER)},
    {FIELD(ush_interface_slots, count, NUMBER)},
    {COUNTED(ush_interface_slots, type_ids, items, NUMBERS)},
    {COUNTED(ush_interface_slots, table_ids, items, NUMBERS)},
    {0},
};

const field ushi_class_linkage_fields[] = {
    {FIELD(ush_class_linkage, slot_count, NUMBER)},
    {LIST(ush_class_linkage, types, type_count, RECORDS), .fields = class_type_fields},
    {LIST(ush_class_linkage, instances, instance_count, RECORDS), .fields = class_instance_fields},
    {LIST(ush_class_linkage, interfaces, interface_count, RECORDS), .fields = interface_slots_fields},
    {0},
};
