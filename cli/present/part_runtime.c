/* RDAT as JSON. */
#include "present/part.h"

#include <stdio.h>

static void set_attribute(describer *self, json_t *object, const char *key,
                          const ush_node_attribute *attribute) {
    static const shown_field id_fields[] = {
        SHOWN(ush_node_id, name, STRING),
        SHOWN(ush_node_id, index, NUMBER),
        {0},
    };
    static const shown_field grid_fields[] = {
        {"dispatch_grid_offset", offsetof(ush_node_attribute, grid_offset), SHOWN_NUMBER, USH_D3D_NUMBER},
        {"dispatch_grid_components", offsetof(ush_node_attribute, grid_components), SHOWN_NUMBER,
         USH_D3D_NUMBER},
        {"dispatch_grid_type", offsetof(ush_node_attribute, grid_type), SHOWN_NAME, USH_D3D_DXIL_TYPE},
        {0},
    };
    const shown_field sizes[] = {{key, offsetof(ush_node_attribute, sizes), SHOWN_WORDS, USH_D3D_NUMBER},
                                 {0}};
    if (attribute->id)
        set_fields(self, set_object(object, key), attribute->id, id_fields);
    else if (attribute->sizes.count)
        set_fields(self, object, attribute, sizes);
    else
        set_index(object, key, attribute->value);
    set_fields(self, object, attribute, grid_fields);
}

static void set_attributes(describer *self, json_t *object, ush_d3d_enum kinds,
                           ush_node_attributes attributes) {
    for (uint32_t i = 0; i < attributes.count && !self->is_over_budget; i++) {
        const char *key = ush_d3d_name(kinds, attributes.items[i]->kind);
        char unknown[32];
        (void)snprintf(unknown, sizeof unknown, "attribute_%u", attributes.items[i]->kind);
        set_attribute(self, object, key ? key : unknown, attributes.items[i]);
    }
}

static void set_ports(describer *self, json_t *object, const char *key, ush_node_ports ports) {
    static const shown_field fields[] = {
        SHOWN_AS(ush_node_port, kind, NAME, PORT_KIND),
        SHOWN_AS(ush_node_port, flags, FLAGS, PORT_FLAGS),
        {0},
    };
    json_t *array = set_array(object, key);
    for (uint32_t i = 0; i < ports.count && !self->is_over_budget; i++)
        set_attributes(self, append_fields(self, array, ports.items[i], fields), USH_D3D_PORT_ATTRIBUTE,
                       ports.items[i]->attributes);
}

static void describe_node(describer *self, json_t *object, const ush_runtime_node *node) {
    static const shown_field fields[] = {
        SHOWN_AS(ush_runtime_node, launch, NAME, NODE_LAUNCH),
        SHOWN(ush_runtime_node, shared_memory_size, NUMBER),
        {0},
    };
    set_fields(self, object, node, fields);
    set_attributes(self, object, USH_D3D_NODE_ATTRIBUTE, node->attributes);
    set_ports(self, object, "inputs", node->inputs);
    set_ports(self, object, "outputs", node->outputs);
}

static void append_function(describer *self, json_t *array, const ush_runtime_function *function) {
    static const shown_field fields[] = {
        SHOWN(ush_runtime_function, name, STRING),
        SHOWN(ush_runtime_function, mangled_name, STRING),
        SHOWN_AS(ush_runtime_function, shader_kind, NAME, SHADER_KIND),
        SHOWN_AS(ush_runtime_function, stage_mask, FLAGS, SHADER_KIND),
        SHOWN_AS(ush_runtime_function, target_kind, NAME, SHADER_KIND),
        SHOWN(ush_runtime_function, target_major, NUMBER),
        SHOWN(ush_runtime_function, target_minor, NUMBER),
        SHOWN_AS(ush_runtime_function, features, WIDE_FLAGS, FEATURE_FLAGS),
        SHOWN_AS(ush_runtime_function, flags, FLAGS, FUNCTION_FLAGS),
        SHOWN(ush_runtime_function, payload_size, NUMBER),
        SHOWN(ush_runtime_function, attribute_size, NUMBER),
        SHOWN(ush_runtime_function, min_wave_size, NUMBER),
        SHOWN(ush_runtime_function, max_wave_size, NUMBER),
        SHOWN(ush_runtime_function, dependencies, STRINGS),
        {0},
    };
    json_t *object = append_fields(self, array, function, fields),
           *resources = set_array(object, "resources");
    for (uint32_t i = 0; i < function->resources.count && !self->is_over_budget; i++) {
        const char *name = function->resources.items[i]->name;
        json_array_append_new(resources, new_text(self, name ? name : ""));
    }
    if (function->node)
        describe_node(self, set_object(object, "node"), function->node);
    if (function->state)
        describe_stage_state(self, set_object(object, "state"), function->state);
}

static void append_subobject(describer *self, json_t *array, const ush_subobject *subobject) {
    static const shown_field fields[] = {
        SHOWN(ush_subobject, name, STRING),
        SHOWN_AS(ush_subobject, kind, NAME, SUBOBJECT_KIND),
        SHOWN(ush_subobject, associated, STRING),
        SHOWN(ush_subobject, max_payload_size, NUMBER),
        SHOWN(ush_subobject, max_attribute_size, NUMBER),
        SHOWN(ush_subobject, max_recursion_depth, NUMBER),
        SHOWN_AS(ush_subobject, hit_group_type, NAME, HIT_GROUP_TYPE),
        SHOWN(ush_subobject, any_hit, STRING),
        SHOWN(ush_subobject, closest_hit, STRING),
        SHOWN(ush_subobject, intersection, STRING),
        {0},
    };
    static const shown_field exports[] = {
        SHOWN(ush_subobject, exports, STRINGS),
        {0},
    };
    json_t *object = append_fields(self, array, subobject, fields);
    if (subobject->kind == USH_SUBOBJECT_ASSOCIATION)
        set_fields(self, object, subobject, exports);
    if (subobject->kind == USH_SUBOBJECT_STATE_OBJECT_CONFIG)
        set_d3d_flags(object, "flags", USH_D3D_STATE_OBJECT_FLAGS, subobject->flags);
    if (subobject->kind == USH_SUBOBJECT_PIPELINE_CONFIG_1)
        set_d3d_flags(object, "flags", USH_D3D_PIPELINE_FLAGS, subobject->flags);
    if (subobject->root_signature)
        describe_root_signature(self, set_object(object, "root_signature"), subobject->root_signature);
}

void describe_runtime_data(describer *self, json_t *object, const ush_runtime_data *data) {
    static const shown_field resource_fields[] = {
        SHOWN(ush_runtime_resource, name, STRING),
        SHOWN_AS(ush_runtime_resource, resource_class, NAME, RESOURCE_CLASS),
        SHOWN_AS(ush_runtime_resource, kind, NAME, RESOURCE_KIND),
        SHOWN(ush_runtime_resource, id, NUMBER),
        SHOWN(ush_runtime_resource, space, NUMBER),
        SHOWN(ush_runtime_resource, lower_bound, NUMBER),
        SHOWN(ush_runtime_resource, upper_bound, NUMBER),
        SHOWN_AS(ush_runtime_resource, flags, FLAGS, RESOURCE_FLAGS),
        {0},
    };
    set_index(object, "version", data->version);
    json_t *resources = set_array(object, "resources"), *functions = set_array(object, "functions");
    json_t *subobjects = set_array(object, "subobjects");
    for (uint32_t i = 0; i < data->resources.count && !self->is_over_budget; i++)
        append_fields(self, resources, data->resources.items[i], resource_fields);
    for (uint32_t i = 0; i < data->function_count && !self->is_over_budget; i++)
        append_function(self, functions, data->functions[i]);
    for (uint32_t i = 0; i < data->subobject_count && !self->is_over_budget; i++)
        append_subobject(self, subobjects, data->subobjects[i]);
}
