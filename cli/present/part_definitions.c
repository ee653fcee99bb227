/* fxc's RDEF, STAT and IFCE as JSON. */
#include "present/part.h"

/* A type is described once, in `types`. Its uses give its index there, and its name if it has one. */
static void set_type(describer *self, json_t *object, const ush_defined_type *type) {
    set_index(object, "type", type->index);
    if (type->name)
        json_object_set_new(object, "type_name", new_text(self, type->name));
}

static void append_members(describer *self, json_t *array, const ush_defined_type *type) {
    static const shown_field fields[] = {
        SHOWN(ush_defined_member, name, STRING),
        SHOWN(ush_defined_member, offset, NUMBER),
        {0},
    };
    for (uint32_t i = 0; i < type->member_count && !self->is_over_budget; i++) {
        json_t *object = append_object(array);
        set_index(object, "member_of", self->is_for_tables ? type->index : USH_NONE);
        set_fields(self, object, type->members[i], fields);
        set_type(self, object, type->members[i]->type);
    }
}

static json_t *append_type(describer *self, json_t *array, const ush_defined_type *type) {
    static const shown_field fields[] = {
        SHOWN(ush_defined_type, index, NUMBER),
        SHOWN(ush_defined_type, name, STRING),
        SHOWN_AS(ush_defined_type, variable_class, NAME, VARIABLE_CLASS),
        SHOWN_AS(ush_defined_type, variable_type, NAME, VARIABLE_TYPE),
        SHOWN(ush_defined_type, rows, NUMBER),
        SHOWN(ush_defined_type, columns, NUMBER),
        SHOWN(ush_defined_type, element_count, NUMBER),
        {0},
    };
    json_t *object = append_fields(self, array, type, fields);
    set_index(object, "sub_type", type->sub_type ? type->sub_type->index : USH_NONE);
    set_index(object, "base_class", type->base_class ? type->base_class->index : USH_NONE);
    json_t *interfaces = type->interface_count ? set_array(object, "interfaces") : NULL;
    for (uint32_t i = 0; i < type->interface_count && spend(self, VALUE_COST); i++)
        json_array_append_new(interfaces, json_integer(type->interfaces[i]->index));
    return object;
}

/* A table cannot hold tables, so there the members of every type share one of their own. */
static void set_types(describer *self, json_t *object, const ush_definitions *definitions) {
    json_t *types = set_array(object, "types");
    json_t *all_members = self->is_for_tables ? set_array(object, "members") : NULL;
    for (uint32_t i = 0; i < definitions->type_count && !self->is_over_budget; i++) {
        const ush_defined_type *type = definitions->types[i];
        json_t *described = append_type(self, types, type);
        if (type->member_count)
            append_members(self, all_members ? all_members : set_array(described, "members"), type);
    }
}

static void append_variable(describer *self, json_t *array, const ush_defined_variable *variable) {
    static const shown_field fields[] = {
        SHOWN(ush_defined_variable, name, STRING),
        SHOWN(ush_defined_variable, offset, NUMBER),
        SHOWN(ush_defined_variable, size, NUMBER),
        SHOWN_AS(ush_defined_variable, flags, FLAGS, VARIABLE_FLAGS),
        {0},
    };
    json_t *object = append_fields(self, array, variable, fields);
    set_type(self, object, variable->type);
    if (variable->texture_count) {
        set_index(object, "first_texture", variable->first_texture);
        set_index(object, "texture_count", variable->texture_count);
    }
    if (variable->sampler_count) {
        set_index(object, "first_sampler", variable->first_sampler);
        set_index(object, "sampler_count", variable->sampler_count);
    }
    if (variable->default_value)
        set_hex(self, object, "default_value", variable->default_value, variable->size);
}

static void append_buffer(describer *self, json_t *array, const ush_defined_buffer *buffer) {
    static const shown_field fields[] = {
        SHOWN(ush_defined_buffer, name, STRING),
        SHOWN_AS(ush_defined_buffer, kind, NAME, BUFFER_KIND),
        SHOWN(ush_defined_buffer, size, NUMBER),
        SHOWN_AS(ush_defined_buffer, flags, FLAGS, BUFFER_FLAGS),
        {0},
    };
    json_t *variables = set_array(append_fields(self, array, buffer, fields), "variables");
    for (uint32_t i = 0; i < buffer->variable_count && !self->is_over_budget; i++)
        append_variable(self, variables, buffer->variables[i]);
}

void describe_definitions(describer *self, json_t *object, const ush_definitions *definitions) {
    static const shown_field fields[] = {
        SHOWN(ush_definitions, creator, STRING),
        SHOWN_AS(ush_definitions, shader_kind, NAME, SHADER_KIND),
        SHOWN(ush_definitions, model_major, NUMBER),
        SHOWN(ush_definitions, model_minor, NUMBER),
        SHOWN_AS(ush_definitions, flags, FLAGS, FXC_FLAGS),
        SHOWN(ush_definitions, interface_slot_count, NUMBER),
        {0},
    };
    static const shown_field binding_fields[] = {
        SHOWN(ush_defined_binding, name, STRING),
        SHOWN_AS(ush_defined_binding, type, NAME, INPUT_TYPE),
        SHOWN(ush_defined_binding, id, NUMBER),
        SHOWN(ush_defined_binding, space, NUMBER),
        SHOWN(ush_defined_binding, register_index, NUMBER),
        SHOWN(ush_defined_binding, count, NUMBER),
        SHOWN_AS(ush_defined_binding, return_type, NAME, RETURN_TYPE),
        SHOWN_AS(ush_defined_binding, dimension, NAME, VIEW_DIMENSION),
        SHOWN_AS(ush_defined_binding, flags, FLAGS, INPUT_FLAGS),
        SHOWN(ush_defined_binding, sample_count, NUMBER),
        {0},
    };
    set_fields(self, object, definitions, fields);
    json_t *bindings = set_array(object, "bindings"), *buffers = set_array(object, "buffers");
    for (uint32_t i = 0; i < definitions->binding_count && !self->is_over_budget; i++)
        append_fields(self, bindings, definitions->bindings[i], binding_fields);
    for (uint32_t i = 0; i < definitions->buffer_count && !self->is_over_budget; i++)
        append_buffer(self, buffers, definitions->buffers[i]);
    set_types(self, object, definitions);
}

void describe_statistics(describer *self, json_t *object, const ush_statistics *statistics) {
    static const shown_field fields[] = {
        SHOWN(ush_statistics, instructions, NUMBER),
        SHOWN(ush_statistics, temporary_registers, NUMBER),
        SHOWN(ush_statistics, definitions, NUMBER),
        SHOWN(ush_statistics, declarations, NUMBER),
        SHOWN(ush_statistics, float_instructions, NUMBER),
        SHOWN(ush_statistics, int_instructions, NUMBER),
        SHOWN(ush_statistics, uint_instructions, NUMBER),
        SHOWN(ush_statistics, static_flow_instructions, NUMBER),
        SHOWN(ush_statistics, dynamic_flow_instructions, NUMBER),
        SHOWN(ush_statistics, macro_instructions, NUMBER),
        SHOWN(ush_statistics, temporary_arrays, NUMBER),
        SHOWN(ush_statistics, array_instructions, NUMBER),
        SHOWN(ush_statistics, cut_instructions, NUMBER),
        SHOWN(ush_statistics, emit_instructions, NUMBER),
        SHOWN(ush_statistics, sample_instructions, NUMBER),
        SHOWN(ush_statistics, load_instructions, NUMBER),
        SHOWN(ush_statistics, compare_instructions, NUMBER),
        SHOWN(ush_statistics, bias_instructions, NUMBER),
        SHOWN(ush_statistics, gradient_instructions, NUMBER),
        SHOWN(ush_statistics, mov_instructions, NUMBER),
        SHOWN(ush_statistics, movc_instructions, NUMBER),
        SHOWN(ush_statistics, conversion_instructions, NUMBER),
        SHOWN(ush_statistics, bitwise_instructions, NUMBER),
        SHOWN_AS(ush_statistics, input_primitive, NAME, PRIMITIVE),
        SHOWN_AS(ush_statistics, output_topology, NAME, TOPOLOGY),
        SHOWN(ush_statistics, max_vertices, NUMBER),
        SHOWN(ush_statistics, gather_instructions, NUMBER),
        SHOWN(ush_statistics, lod_instructions, NUMBER),
        SHOWN(ush_statistics, runs_per_sample, BOOLEAN),
        SHOWN(ush_statistics, geometry_instances, NUMBER),
        SHOWN(ush_statistics, control_points, NUMBER),
        SHOWN_AS(ush_statistics, tessellator_output, NAME, TESSELLATOR_OUTPUT),
        SHOWN_AS(ush_statistics, partitioning, NAME, PARTITIONING),
        SHOWN_AS(ush_statistics, domain, NAME, DOMAIN),
        SHOWN(ush_statistics, barrier_instructions, NUMBER),
        SHOWN(ush_statistics, atomic_instructions, NUMBER),
        SHOWN(ush_statistics, store_instructions, NUMBER),
        {0},
    };
    set_fields(self, object, statistics, fields);
}

void describe_class_linkage(describer *self, json_t *object, const ush_class_linkage *linkage) {
    static const shown_field type_fields[] = {
        SHOWN(ush_class_type, name, STRING),
        SHOWN(ush_class_type, buffer_stride, NUMBER),
        SHOWN(ush_class_type, texture_count, NUMBER),
        SHOWN(ush_class_type, sampler_count, NUMBER),
        {0},
    };
    static const shown_field instance_fields[] = {
        SHOWN(ush_class_instance, name, STRING),          SHOWN(ush_class_instance, type_id, NUMBER),
        SHOWN(ush_class_instance, element_count, NUMBER), SHOWN(ush_class_instance, buffer, NUMBER),
        SHOWN(ush_class_instance, buffer_offset, NUMBER), SHOWN(ush_class_instance, texture, NUMBER),
        SHOWN(ush_class_instance, sampler, NUMBER),       {0},
    };
    static const shown_field slot_fields[] = {
        SHOWN(ush_interface_slots, first, NUMBER),
        SHOWN(ush_interface_slots, count, NUMBER),
        SHOWN(ush_interface_slots, type_ids, WORDS),
        SHOWN(ush_interface_slots, table_ids, WORDS),
        {0},
    };
    set_index(object, "slot_count", linkage->slot_count);
    json_t *types = set_array(object, "types"), *instances = set_array(object, "instances");
    json_t *interfaces = set_array(object, "interfaces");
    for (uint32_t i = 0; i < linkage->type_count && !self->is_over_budget; i++)
        set_index(append_fields(self, types, linkage->types[i], type_fields), "id", i);
    for (uint32_t i = 0; i < linkage->instance_count && !self->is_over_budget; i++)
        append_fields(self, instances, linkage->instances[i], instance_fields);
    for (uint32_t i = 0; i < linkage->interface_count && !self->is_over_budget; i++)
        append_fields(self, interfaces, linkage->interfaces[i], slot_fields);
}
