#include "container/parts/runtime_layout.h"

#include "container/program.h"

#define LINK(kind, type, member, at, target, variants) \
    { kind, target, at, (kind) >= LINK_BITS ? 8 : 4, 0, 0, offsetof(type, member), variants }
#define STRING(type, member, at) FIELD(FIELD_STRING, type, member, at, 4, 0)

/* What a record links to is written in the order of its fields here, which is DXC's order. */
static const field resource_fields[] = {
    WORD_FIELD(ush_runtime_resource, resource_class, 0),
    WORD_FIELD(ush_runtime_resource, kind, 4),
    WORD_FIELD(ush_runtime_resource, id, 8),
    WORD_FIELD(ush_runtime_resource, space, 12),
    WORD_FIELD(ush_runtime_resource, lower_bound, 16),
    WORD_FIELD(ush_runtime_resource, upper_bound, 20),
    STRING(ush_runtime_resource, name, 24),
    FIELD(FIELD_FLAGS, ush_runtime_resource, flags, 28, 4, 0),
};

#define STATE_LINK(stage) LINK(LINK_RECORD, ush_runtime_function, state, 48, RDAT_##stage, ON_##stage)
static const field function_fields[] = {
    STRING(ush_runtime_function, mangled_name, 0),
    STRING(ush_runtime_function, name, 4),
    LINK(LINK_LIST, ush_runtime_function, resources, 8, RDAT_RESOURCES, 0),
    LINK(LINK_LIST, ush_runtime_function, dependencies, 12, RDAT_STRINGS, 0),
    FIELD(FIELD_VARIANT, ush_runtime_function, shader_kind, 16, 4, 0),
    WORD_FIELD(ush_runtime_function, payload_size, 20),
    WORD_FIELD(ush_runtime_function, attribute_size, 24),
    LINK(LINK_FLAGS_64, ush_runtime_function, features, 28, 0, 0),
    FIELD(FIELD_FLAGS, ush_runtime_function, stage_mask, 36, 4, 0),
    BIT_FIELD(FIELD_NUMBER, ush_runtime_function, target_minor, 40, 4, 0, 4, 0),
    BIT_FIELD(FIELD_NUMBER, ush_runtime_function, target_major, 40, 4, 4, 4, 0),
    BIT_FIELD(FIELD_NUMBER, ush_runtime_function, target_kind, 40, 4, 16, 16, 0),
    /* From validator 1.8. */
    FIELD(FIELD_NUMBER, ush_runtime_function, min_wave_size, 44, 1, 0),
    FIELD(FIELD_NUMBER, ush_runtime_function, max_wave_size, 45, 1, 0),
    FIELD(FIELD_FLAGS, ush_runtime_function, flags, 46, 2, 0),
    LINK(LINK_RECORD, ush_runtime_function, node, 48, RDAT_NODES, ON_NODE),
    STATE_LINK(VERTEX),
    STATE_LINK(PIXEL),
    STATE_LINK(HULL),
    STATE_LINK(DOMAIN),
    STATE_LINK(GEOMETRY),
    STATE_LINK(COMPUTE),
    STATE_LINK(MESH),
    STATE_LINK(AMPLIFICATION),
};

#define SUBOBJECT(kind, member, at, which) \
    FIELD(kind, ush_subobject, member, at, 4, VARIANT(USH_SUBOBJECT_##which))
static const field subobject_fields[] = {
    FIELD(FIELD_VARIANT, ush_subobject, kind, 0, 4, 0),
    STRING(ush_subobject, name, 4),
    SUBOBJECT(FIELD_FLAGS, flags, 8, STATE_OBJECT_CONFIG),
    LINK(LINK_ROOT_SIGNATURE, ush_subobject, name, 8, 0,
         VARIANT(USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE) | VARIANT(USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE)),
    SUBOBJECT(FIELD_STRING, associated, 8, ASSOCIATION),
    LINK(LINK_LIST, ush_subobject, exports, 12, RDAT_STRINGS, VARIANT(USH_SUBOBJECT_ASSOCIATION)),
    SUBOBJECT(FIELD_NUMBER, max_payload_size, 8, SHADER_CONFIG),
    SUBOBJECT(FIELD_NUMBER, max_attribute_size, 12, SHADER_CONFIG),
    SUBOBJECT(FIELD_NUMBER, max_recursion_depth, 8, PIPELINE_CONFIG),
    SUBOBJECT(FIELD_NUMBER, max_recursion_depth, 8, PIPELINE_CONFIG_1),
    SUBOBJECT(FIELD_FLAGS, flags, 12, PIPELINE_CONFIG_1),
    SUBOBJECT(FIELD_NUMBER, hit_group_type, 8, HIT_GROUP),
    SUBOBJECT(FIELD_STRING, any_hit, 12, HIT_GROUP),
    SUBOBJECT(FIELD_STRING, closest_hit, 16, HIT_GROUP),
    SUBOBJECT(FIELD_STRING, intersection, 20, HIT_GROUP),
};

static const field node_id_fields[] = {STRING(ush_node_id, name, 0), WORD_FIELD(ush_node_id, index, 4)};

#define ATTRIBUTE_FIELDS(ids, others) \
    FIELD(FIELD_VARIANT, ush_node_attribute, kind, 0, 4, 0), \
        LINK(LINK_RECORD, ush_node_attribute, id, 4, RDAT_NODE_IDS, ids), \
        FIELD(FIELD_NUMBER, ush_node_attribute, value, 4, 4, ~((ids) | (others)))
#define NODE_SIZES \
    (VARIANT(USH_NODE_WORKGROUP_SIZE) | VARIANT(USH_NODE_DISPATCH_GRID) | VARIANT(USH_NODE_MAX_DISPATCH_GRID))

static const field node_attribute_fields[] = {
    ATTRIBUTE_FIELDS(VARIANT(USH_NODE_ID) | VARIANT(USH_NODE_SHARES_INPUT_OF), NODE_SIZES),
    LINK(LINK_WORDS, ush_node_attribute, sizes, 4, 0, NODE_SIZES),
    ABSENT_FIELD(ush_node_attribute, grid_offset),
    ABSENT_FIELD(ush_node_attribute, grid_components),
    ABSENT_FIELD(ush_node_attribute, grid_type),
};

#define PORT_GRID VARIANT(USH_PORT_DISPATCH_GRID)
static const field port_attribute_fields[] = {
    ATTRIBUTE_FIELDS(VARIANT(USH_PORT_OUTPUT_ID), PORT_GRID),
    FIELD(FIELD_NUMBER, ush_node_attribute, grid_offset, 4, 2, PORT_GRID),
    BIT_FIELD(FIELD_NUMBER, ush_node_attribute, grid_components, 6, 2, 0, 2, PORT_GRID),
    BIT_FIELD(FIELD_NUMBER, ush_node_attribute, grid_type, 6, 2, 2, 14, PORT_GRID),
};

static const field port_fields[] = {
    BIT_FIELD(FIELD_NUMBER, ush_node_port, kind, 0, 4, 0, 8, 0),
    BIT_FIELD(FIELD_FLAGS, ush_node_port, flags, 0, 4, 8, 24, 0),
    LINK(LINK_LIST, ush_node_port, attributes, 4, RDAT_PORT_ATTRIBUTES, 0),
};

static const field node_fields[] = {
    WORD_FIELD(ush_runtime_node, launch, 0),
    WORD_FIELD(ush_runtime_node, shared_memory_size, 4),
    LINK(LINK_LIST, ush_runtime_node, attributes, 8, RDAT_NODE_ATTRIBUTES, 0),
    LINK(LINK_LIST, ush_runtime_node, inputs, 16, RDAT_PORTS, 0),
    LINK(LINK_LIST, ush_runtime_node, outputs, 12, RDAT_PORTS, 0),
};

/* The column count is stored less one, and a start row of 0xff means no register. */
#define ELEMENT(member, at, shift, width) BIT_FIELD(FIELD_NUMBER, ush_element, member, at, 1, shift, width, 0)
static const field element_fields[] = {
    STRING(ush_element, semantic, 0),
    LINK(LINK_WORDS, ush_element, semantic_indexes, 4, 0, 0),
    ELEMENT(kind, 8, 0, 8),
    ELEMENT(dxil_type, 9, 0, 8),
    ELEMENT(interpolation, 10, 0, 8),
    ELEMENT(start_row, 11, 0, 8),
    ELEMENT(column_count, 12, 0, 2),
    ELEMENT(start_column, 12, 2, 2),
    ELEMENT(stream, 12, 4, 2),
    ELEMENT(used_mask, 13, 0, 4),
    ELEMENT(dynamic_index_mask, 13, 4, 4),
    ABSENT_FIELD(ush_element, component_type),
};

#define STATE(member, at, size, stages) FIELD(FIELD_NUMBER, ush_stage_state, member, at, size, stages)
#define ELEMENTS(member, at, stages) LINK(LINK_LIST, ush_stage_state, member, at, RDAT_ELEMENTS, stages)
#define BITS(member, at, stages) LINK(LINK_BITS, ush_stage_state, member, at, 0, stages)
#define ON_GRAPHICS (ON_VERTEX | ON_PIXEL | ON_HULL | ON_DOMAIN | ON_GEOMETRY)
static const field state_fields[] = {
    ELEMENTS(inputs, 0, ON_GRAPHICS),
    ELEMENTS(outputs, 4, ON_GRAPHICS),
    ELEMENTS(extras, 8, ON_HULL | ON_DOMAIN),
    BITS(view_outputs[0], 8, ON_VERTEX | ON_GEOMETRY | ON_MESH),
    BITS(view_outputs[0], 12, ON_HULL | ON_DOMAIN),
    BITS(view_extras, 20, ON_HULL),
    BITS(input_to_output[0], 28, ON_HULL),
    BITS(input_to_extra, 36, ON_HULL),
    STATE(input_control_points, 44, 1, ON_HULL),
    STATE(output_control_points, 45, 1, ON_HULL),
    STATE(domain, 46, 1, ON_HULL),
    STATE(tessellator_output, 47, 1, ON_HULL),
    BITS(input_to_output[0], 20, ON_DOMAIN),
    BITS(extra_to_output, 28, ON_DOMAIN),
    STATE(input_control_points, 36, 1, ON_DOMAIN),
    STATE(domain, 37, 1, ON_DOMAIN),
    BITS(input_to_output[0], 16, ON_GEOMETRY),
    STATE(input_primitive, 24, 1, ON_GEOMETRY),
    STATE(output_topology, 25, 1, ON_GEOMETRY),
    STATE(max_vertices, 26, 1, ON_GEOMETRY),
    STATE(stream_mask, 27, 1, ON_GEOMETRY),
    LINK(LINK_WORKGROUP, ush_stage_state, workgroup_size, 0, 0, ON_COMPUTE | ON_AMPLIFICATION),
    STATE(shared_memory_size, 4, 4, ON_COMPUTE | ON_AMPLIFICATION),
    STATE(payload_size, 8, 4, ON_AMPLIFICATION),
    ELEMENTS(outputs, 0, ON_MESH),
    ELEMENTS(extras, 4, ON_MESH),
    BITS(view_extras, 16, ON_MESH),
    LINK(LINK_WORKGROUP, ush_stage_state, workgroup_size, 24, 0, ON_MESH),
    STATE(shared_memory_size, 28, 4, ON_MESH),
    STATE(view_dependent_shared_memory_size, 32, 4, ON_MESH),
    STATE(payload_size, 36, 4, ON_MESH),
    STATE(max_vertices, 40, 2, ON_MESH),
    STATE(max_primitives, 42, 2, ON_MESH),
    STATE(mesh_topology, 44, 1, ON_MESH),
};

#define TABLE(section, stride, type, fields) \
    { section, USH_NONE, stride, RECORD_LAYOUT(type, fields) }
#define STATE_TABLE(stage, stride) \
    { RDAT_##stage, SHADER_##stage, stride, RECORD_LAYOUT(ush_stage_state, state_fields) }
const runtime_table ushi_runtime_tables[RUNTIME_TABLE_COUNT] = {
    TABLE(RDAT_SUBOBJECTS, 24, ush_subobject, subobject_fields),
    TABLE(RDAT_RESOURCES, 32, ush_runtime_resource, resource_fields),
    TABLE(RDAT_NODE_IDS, 8, ush_node_id, node_id_fields),
    TABLE(RDAT_PORT_ATTRIBUTES, 8, ush_node_attribute, port_attribute_fields),
    TABLE(RDAT_NODE_ATTRIBUTES, 8, ush_node_attribute, node_attribute_fields),
    TABLE(RDAT_PORTS, 8, ush_node_port, port_fields),
    TABLE(RDAT_NODES, 20, ush_runtime_node, node_fields),
    TABLE(RDAT_ELEMENTS, 16, ush_element, element_fields),
    STATE_TABLE(VERTEX, 16),
    STATE_TABLE(PIXEL, 8),
    STATE_TABLE(HULL, 48),
    STATE_TABLE(DOMAIN, 40),
    STATE_TABLE(GEOMETRY, 28),
    STATE_TABLE(COMPUTE, 8),
    STATE_TABLE(MESH, 48),
    STATE_TABLE(AMPLIFICATION, 12),
    TABLE(RDAT_FUNCTIONS, 52, ush_runtime_function, function_fields),
};
