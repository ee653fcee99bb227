/* The field tables of RDAT. */
#include "present/part.h"

const field ushi_node_id_fields[] = {
    {FIELD(ush_node_id, name, STRING)},
    {FIELD(ush_node_id, index, NUMBER)},
    {0},
};

static const field dispatch_grid_fields[] = {
    {FIELD_AS("dispatch_grid_offset", ush_node_attribute, grid_offset, NUMBER)},
    {FIELD_AS("dispatch_grid_components", ush_node_attribute, grid_components, NUMBER)},
    {D3D_NAME_AS("dispatch_grid_type", ush_node_attribute, grid_type, DXIL_TYPE)},
    {0},
};

/* An attribute's kind is its key, and decides which member holds its value. */
static void visit_attribute(visitor *visit, ush_d3d_enum kinds, const ush_node_attribute *attribute) {
    static const field forms[] = {{FIELD(ush_node_attribute, id, RECORD), .fields = ushi_node_id_fields},
                                  {COUNTED(ush_node_attribute, sizes, items, NUMBERS)},
                                  {FIELD(ush_node_attribute, value, NUMBER)}};
    char numbered[sizeof "attribute_" + NUMBER_ROOM];
    *put_unsigned(PUT_LITERAL(numbered, "attribute_"), attribute->kind) = 0;
    const char *name = ush_d3d_name(kinds, attribute->kind);
    field fields[2] = {forms[attribute->id ? 0 : attribute->sizes.count ? 1 : 2]};
    fields[0].key = name ? name : numbered;
    fields[0].key_length = (uint8_t)strlen(fields[0].key);
    ushi_visit_fields(visit, fields, attribute);
    ushi_visit_fields(visit, dispatch_grid_fields, attribute);
}

/* A key may appear only once. If a kind repeats, its last value stands in its first place. */
static void visit_attributes(visitor *visit, const field *row, const void *record) {
    enum { BYTES_A_COMPARISON = 8 };
    ush_node_attributes all = FIELD_VALUE(ush_node_attributes, row, record);
    for (uint32_t i = 0; i < all.count && ushi_charge_part(visit, (uint64_t)all.count * BYTES_A_COMPARISON);
         i++) {
        uint32_t first = 0, last = all.count - 1;
        while (all.items[first]->kind != all.items[i]->kind)
            first++;
        while (all.items[last]->kind != all.items[i]->kind)
            last--;
        if (first == i)
            visit_attribute(visit, (ush_d3d_enum)row->argument, all.items[last]);
    }
}

static const field port_fields[] = {
    {D3D_NAME(ush_node_port, kind, PORT_KIND)},
    {D3D_FLAGS(ush_node_port, flags, PORT_FLAGS)},
    {FIELD(ush_node_port, attributes, COMPUTED), .compute = visit_attributes,
     .argument = USH_D3D_PORT_ATTRIBUTE},
    {0},
};

static const field runtime_node_fields[] = {
    {D3D_NAME(ush_runtime_node, launch, NODE_LAUNCH)},
    {FIELD(ush_runtime_node, shared_memory_size, NUMBER)},
    {FIELD(ush_runtime_node, attributes, COMPUTED), .compute = visit_attributes,
     .argument = USH_D3D_NODE_ATTRIBUTE},
    {COUNTED(ush_runtime_node, inputs, items, RECORDS), .fields = port_fields},
    {COUNTED(ush_runtime_node, outputs, items, RECORDS), .fields = port_fields},
    {0},
};

static void visit_resource_names(visitor *visit, const field *row, const void *record) {
    (void)row;
    ush_runtime_resources resources = ((const ush_runtime_function *)record)->resources;
    for (uint32_t i = 0; i < resources.count && !visit->job->status; i++)
        ushi_visit_string(visit, &ushi_list_item, resources.items[i]->name ? resources.items[i]->name : "");
}

static const field function_fields[] = {
    {FIELD(ush_runtime_function, name, STRING)},
    {FIELD(ush_runtime_function, mangled_name, STRING)},
    {D3D_NAME(ush_runtime_function, shader_kind, SHADER_KIND)},
    {D3D_FLAGS(ush_runtime_function, stage_mask, SHADER_KIND)},
    {D3D_NAME(ush_runtime_function, target_kind, SHADER_KIND)},
    {FIELD(ush_runtime_function, target_major, NUMBER)},
    {FIELD(ush_runtime_function, target_minor, NUMBER)},
    {D3D_FLAGS_64(ush_runtime_function, features, FEATURE_FLAGS)},
    {D3D_FLAGS(ush_runtime_function, flags, FUNCTION_FLAGS)},
    {FIELD(ush_runtime_function, payload_size, NUMBER)},
    {FIELD(ush_runtime_function, attribute_size, NUMBER)},
    {FIELD(ush_runtime_function, min_wave_size, NUMBER)},
    {FIELD(ush_runtime_function, max_wave_size, NUMBER)},
    {COUNTED(ush_runtime_function, dependencies, names, STRINGS)},
    {COMPUTED_LIST("resources", visit_resource_names)},
    {FIELD(ush_runtime_function, node, RECORD), .fields = runtime_node_fields},
    {FIELD(ush_runtime_function, state, RECORD), .fields = ushi_stage_state_fields},
    {0},
};

static const field runtime_resource_fields[] = {
    {FIELD(ush_runtime_resource, name, STRING)},
    {D3D_NAME(ush_runtime_resource, resource_class, RESOURCE_CLASS)},
    {D3D_NAME(ush_runtime_resource, kind, RESOURCE_KIND)},
    {FIELD(ush_runtime_resource, id, NUMBER)},
    {FIELD(ush_runtime_resource, space, NUMBER)},
    {FIELD(ush_runtime_resource, lower_bound, NUMBER)},
    {FIELD(ush_runtime_resource, upper_bound, NUMBER)},
    {D3D_FLAGS(ush_runtime_resource, flags, RESOURCE_FLAGS)},
    {0},
};

const field ushi_runtime_data_fields[] = {
    {FIELD(ush_runtime_data, version, NUMBER)},
    {COUNTED(ush_runtime_data, resources, items, RECORDS), .fields = runtime_resource_fields},
    {LIST(ush_runtime_data, functions, function_count, RECORDS), .fields = function_fields,
     .argument = TOO_WIDE_FOR_A_TABLE},
    {LIST(ush_runtime_data, subobjects, subobject_count, RECORDS), .fields = ushi_subobject_fields,
     .argument = TOO_WIDE_FOR_A_TABLE},
    {0},
};
