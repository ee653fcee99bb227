/* Entry points in JSON: their interfaces and their stages' facts. */
#include "present/reflect_json.h"

/* A struct's members in an interface have no layout. */
static void set_plain_members(json_t *object, const survey *found, const ush_type *type) {
    if (!type || innermost_element(type)->kind != USH_TYPE_STRUCT)
        return;
    type = innermost_element(type);
    json_t *members = set_array(object, "members");
    for (uint32_t i = 0; i < type->member_count; i++) {
        json_t *member = append_object(members);
        set_string(member, "name", type->members[i]->name);
        set_type(member, found, type->members[i]->type);
        set_plain_members(member, found, type->members[i]->type);
    }
}

static void fill_variable(json_t *object, const survey *found, const ush_variable *variable) {
    set_string(object, "name", variable->name);
    set_index(object, "location", variable->location);
    set_index(object, "location_count", variable->location_count);
    set_index(object, "component", variable->component);
    set_index(object, "blend_index", variable->blend_index);
    set_string(object, "builtin", variable->builtin);
    set_string(object, "semantic", variable->semantic);
    set_index(object, "semantic_index", variable->semantic_index);
    set_string(object, "system_value", variable->system_value);
    set_index(object, "register", variable->register_index);
    set_index(object, "mask", variable->mask);
    set_index(object, "used_mask", variable->used_mask);
    set_index(object, "stream", variable->stream);
    set_string(object, "interpolation", ush_interpolation_name(variable->interpolation));
    set_flags(object, variable->flags, ush_variable_flag_name);
    set_string(object, "vertex_format", variable->vertex_format_name);
    set_index(object, "vertex_format_value", variable->vertex_format);
    set_type(object, found, variable->type);
}

static void set_interface(json_t *parent, const survey *found, const char *key,
                          const ush_interface *variables) {
    json_t *array = set_array(parent, key);
    for (uint32_t i = 0; i < variables->count; i++) {
        const ush_variable *variable = variables->variables[i];
        json_t *object = append_object(array);
        fill_variable(object, found, variable);
        if (variable->members.count)
            set_interface(object, found, "members", &variable->members);
        else if (!found->shares_structs)
            set_plain_members(object, found, variable->type);
    }
}

static void set_axes(json_t *object, const char *key, const uint32_t axes[3]) {
    if (is_stated(axes)) {
        json_t *array = set_array(object, key);
        for (size_t axis = 0; axis < 3; axis++)
            json_array_append_new(array, json_integer(axes[axis]));
    }
}

static void fill_tessellation(json_t *object, const ush_tessellation *state) {
    set_string(object, "domain", state->domain);
    set_string(object, "partitioning", state->partitioning);
    set_string(object, "winding", state->winding);
    set_if_true(object, "makes_points", state->makes_points);
    set_index(object, "input_control_points", state->input_control_points);
    set_index(object, "output_control_points", state->output_control_points);
    if (state->max_factor != 0)
        set_real(object, "max_factor", state->max_factor);
}

static void fill_geometry(json_t *object, const ush_geometry *state) {
    set_string(object, "input_primitive", state->input_primitive);
    set_index(object, "input_control_points", state->input_control_points);
    set_string(object, "output_primitive", state->output_primitive);
    set_index(object, "max_vertices", state->max_vertices);
    set_index(object, "invocations", state->invocations);
    set_index(object, "stream_mask", state->stream_mask);
}

static void fill_mesh(json_t *object, const ush_mesh *state) {
    set_string(object, "output_primitive", state->output_primitive);
    set_index(object, "max_vertices", state->max_vertices);
    set_index(object, "max_primitives", state->max_primitives);
}

static void fill_node_records(json_t *array, const ush_node_record *const *records, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const ush_node_record *record = records[i];
        json_t *object = append_object(array);
        set_string(object, "node_name", record->node_name);
        set_index(object, "node_index", record->node_index);
        set_flags(object, record->flags, ush_node_record_flag_name);
        set_index(object, "size", record->size);
        set_index(object, "alignment", record->alignment);
        set_index(object, "max_records", record->max_records);
        set_index(object, "max_records_shared_with", record->max_records_shared_with);
        set_index(object, "array_size", record->array_size);
        set_index(object, "dispatch_grid_offset", record->dispatch_grid_offset);
        set_index(object, "dispatch_grid_components", record->dispatch_grid_components);
        set_index(object, "dispatch_grid_width", record->dispatch_grid_width);
    }
}

static void fill_node(json_t *object, const ush_node *node) {
    set_string(object, "name", node->name);
    set_index(object, "index", node->index);
    set_string(object, "launch", node->launch);
    set_if_true(object, "is_program_entry", node->is_program_entry);
    set_axes(object, "dispatch_grid", node->dispatch_grid);
    set_axes(object, "max_dispatch_grid", node->max_dispatch_grid);
    set_index(object, "max_recursion_depth", node->max_recursion_depth);
    set_index(object, "local_root_table_index", node->local_root_table_index);
    set_string(object, "shares_input_with", node->shares_input_with);
    set_index(object, "shares_input_with_index", node->shares_input_with_index);
    fill_node_records(set_array(object, "inputs"), node->inputs, node->input_count);
    fill_node_records(set_array(object, "outputs"), node->outputs, node->output_count);
}

static void fill_arguments(json_t *array, const survey *found, const ush_entry_point *entry) {
    for (uint32_t i = 0; i < entry->argument_count; i++) {
        const ush_argument *argument = entry->arguments[i];
        json_t *object = append_object(array);
        set_string(object, "name", argument->name);
        set_string(object, "address_space", argument->address_space);
        set_string(object, "access_qualifier", argument->access);
        set_if_true(object, "by_value", argument->is_by_value);
        if (argument->type && argument->type->size)
            set_number(object, "size", argument->type->size);
        set_type(object, found, argument->type);
        set_members(object, found, argument->type, NULL);
    }
}

static void set_stage_facts(json_t *object, const ush_entry_point *entry) {
    set_axes(object, "workgroup_size", entry->workgroup_size);
    set_flags(object, entry->flags, ush_entry_flag_name);
    set_index(object, "min_wave_size", entry->min_wave_size);
    set_index(object, "max_wave_size", entry->max_wave_size);
    set_index(object, "preferred_wave_size", entry->preferred_wave_size);
    set_index(object, "shared_memory_size", entry->shared_memory_size);
    set_index(object, "payload_size", entry->payload_size);
    set_index(object, "attribute_size", entry->attribute_size);
    if (entry->tessellation)
        fill_tessellation(set_object(object, "tessellation"), entry->tessellation);
    if (entry->geometry)
        fill_geometry(set_object(object, "geometry"), entry->geometry);
    if (entry->mesh)
        fill_mesh(set_object(object, "mesh"), entry->mesh);
    if (entry->node)
        fill_node(set_object(object, "node"), entry->node);
}

void fill_entry_point(json_t *object, const survey *found, const ush_entry_point *entry) {
    set_string(object, "name", entry->name);
    set_string(object, "mangled_name", entry->mangled_name);
    set_string(object, "stage", ush_stage_name(entry->stage));
    set_stage_facts(object, entry);
    set_interface(object, found, "inputs", &entry->inputs);
    set_interface(object, found, "outputs", &entry->outputs);
    if (entry->patch_constants.count)
        set_interface(object, found, "patch_constants", &entry->patch_constants);
    if (entry->primitive_outputs.count)
        set_interface(object, found, "primitive_outputs", &entry->primitive_outputs);
    if (entry->argument_count)
        fill_arguments(set_array(object, "arguments"), found, entry);
    set_array(object, "uses"); /* Each resource adds its own. */
    json_t *samplings = entry->sampling_count ? set_array(object, "samplings") : NULL;
    for (uint32_t i = 0; i < entry->sampling_count; i++) {
        json_t *pair = append_object(samplings);
        set_number(pair, "image", entry->samplings[i]->image);
        set_number(pair, "sampler", entry->samplings[i]->sampler);
    }
}
