#include "json.h"
#include "reflect.h"

static void set_interface(json_t *entry_point, const char *key, const ush_interface *variables) {
    json_t *array = set_array(entry_point, key);
    for (uint32_t i = 0; i < variables->count; i++) {
        const ush_variable *variable = variables->variables[i];
        json_t *object = append_object(array);
        set_string(object, "name", variable->name);
        set_index(object, "location", variable->location);
        set_string(object, "builtin", variable->builtin);
        set_string(object, "semantic", variable->semantic);
        set_index(object, "semantic_index", variable->semantic_index);
        set_index(object, "register", variable->register_index);
        set_index(object, "mask", variable->mask);
    }
}

static void fill_entry_point(json_t *object, const ush_entry_point *entry) {
    set_string(object, "name", entry->name);
    set_string(object, "stage", ush_stage_name(entry->stage));
    if (entry->workgroup_size[0] || entry->workgroup_size[1] || entry->workgroup_size[2]) {
        json_t *size = set_array(object, "workgroup_size");
        for (size_t axis = 0; axis < COUNT_OF(entry->workgroup_size); axis++)
            json_array_append_new(size, json_integer(entry->workgroup_size[axis]));
    }
    set_interface(object, "inputs", &entry->inputs);
    set_interface(object, "outputs", &entry->outputs);
    if (entry->patch_constants.count)
        set_interface(object, "patch_constants", &entry->patch_constants);
    if (entry->primitive_outputs.count)
        set_interface(object, "primitive_outputs", &entry->primitive_outputs);
}

static void fill_resource(json_t *object, const ush_resource *resource) {
    set_string(object, "name", resource->name);
    set_string(object, "kind", ush_resource_kind_name(resource->kind));
    if (resource->register_class)
        set_string(object, "register_class", (char[]){resource->register_class, 0});
    set_index(object, "set", resource->set);
    set_index(object, "binding", resource->binding);
    set_index(object, "count", resource->count);
}

void put_reflection_json(task *work, const ush_reflection *reflection) {
    json_t *record = new_record(work->file, reflection->format);
    json_t *entry_points = set_array(record, "entry_points");
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        fill_entry_point(append_object(entry_points), reflection->entry_points[i]);
    json_t *resources = set_array(record, "resources");
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        fill_resource(append_object(resources), reflection->resources[i]);
    put_record(work->out, record, work->on_terminal);
}
