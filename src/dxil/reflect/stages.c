/* Reflects an entry point's stage properties, such as its workgroup size or tessellation state. */
#include "base/text/number.h"
#include "dxil/reflect/reflect.h"

enum { COMPONENT_UINT16 = 3 };

static float tuple_float(tuple node, uint32_t position) {
    const ush_llvm_value *value = ush_llvm_value_at(node.module, tuple_value(node, position));
    return float_from_bits(value && value->kind == USH_LLVM_VALUE_FLOAT ? (uint32_t)value->as.bits : 0);
}

static void reflect_mesh(arena *memory, tuple state, ush_entry_point *entry) {
    static const char *const outputs[] = {NULL, "lines", "triangles"};
    ush_mesh *mesh = ARENA_ARRAY(memory, ush_mesh, 1);
    if (!mesh)
        return;
    read_triple(tuple_child(state, 0), entry->workgroup_size);
    *mesh = (ush_mesh){.max_vertices = tuple_u32(state, 1),
                       .max_primitives = tuple_u32(state, 2),
                       .output_primitive = NAME_IN(outputs, tuple_u32(state, 3), NULL)};
    entry->mesh = mesh;
    entry->payload_size = tuple_u32(state, 4);
}

static void reflect_stage_tuple(arena *memory, uint32_t kind, tuple state, ush_entry_point *entry) {
    if (kind == SHADER_HULL) {
        entry->tessellation = ushi_direct3d_tessellation(
            memory, &(tessellation_numbers){.input_control_points = tuple_u32(state, 1),
                                            .output_control_points = tuple_u32(state, 2),
                                            .domain = tuple_u32(state, 3),
                                            .partitioning = tuple_u32(state, 4),
                                            .output = tuple_u32(state, 5),
                                            .max_factor = tuple_float(state, 6)});
    } else if (kind == SHADER_DOMAIN) {
        entry->tessellation = ushi_direct3d_tessellation(
            memory, &(tessellation_numbers){.domain = tuple_u32(state, 0),
                                            .input_control_points = tuple_u32(state, 1),
                                            .output_control_points = USH_NONE});
    } else if (kind == SHADER_GEOMETRY) {
        entry->geometry =
            ushi_direct3d_geometry(memory, &(geometry_numbers){.input = tuple_u32(state, 0),
                                                               .max_vertices = tuple_u32(state, 1),
                                                               .stream_mask = tuple_u32(state, 2),
                                                               .topology = tuple_u32(state, 3),
                                                               .invocations = tuple_u32(state, 4)});
    } else if (kind == SHADER_MESH) {
        reflect_mesh(memory, state, entry);
    } else {
        read_triple(tuple_child(state, 0), entry->workgroup_size);
        entry->payload_size = tuple_u32(state, 1);
    }
}

/* A zero in a range is a size that the source left out. */
static void reflect_wave_size(tuple properties, ush_entry_point *entry) {
    tuple range = tagged_child(properties, ENTRY_WAVE_RANGE_TAG);
    tuple sizes = range.count ? range : tagged_child(properties, ENTRY_WAVE_SIZE_TAG);
    if (!sizes.count)
        return;
    entry->min_wave_size = entry->max_wave_size = tuple_u32(sizes, 0);
    if (range.count && tuple_u32(range, 1))
        entry->max_wave_size = tuple_u32(range, 1);
    if (range.count && tuple_u32(range, 2))
        entry->preferred_wave_size = tuple_u32(range, 2);
}

static const char *read_node_id(arena *memory, tuple id, uint32_t *index) {
    const char *name = id.count ? ushi_keep_name(memory, tuple_string(id, 0)) : NULL;
    *index = name ? tuple_u32(id, 1) : USH_NONE;
    return name;
}

static uint32_t record_flags(tuple properties) {
    static const struct {
        uint16_t stored, flag;
    } meanings[] = {{NODE_IO_READ_WRITE, USH_NODE_RECORD_READ_WRITE},
                    {NODE_IO_EMPTY, USH_NODE_RECORD_EMPTY},
                    {NODE_IO_ARRAY, USH_NODE_RECORD_ARRAY},
                    {NODE_IO_TRACKS_SHARING, USH_NODE_RECORD_TRACKS_SHARING},
                    {NODE_IO_COHERENT, USH_NODE_RECORD_COHERENT}};
    uint32_t stored = tagged_u32(properties, RECORD_FLAGS_TAG, 0);
    uint32_t flags = tagged_u32(properties, RECORD_SPARSE_TAG, 0) ? USH_NODE_RECORD_SPARSE : 0;
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        flags |= stored & meanings[i].stored ? meanings[i].flag : 0;
    return flags;
}

static ush_node_record read_record(arena *memory, tuple properties) {
    tuple type = tagged_child(properties, RECORD_TYPE_TAG), grid = tagged_child(type, RECORD_TYPE_GRID_TAG);
    ush_node_record record = {.flags = record_flags(properties),
                              .size = tagged_u32(type, RECORD_TYPE_SIZE_TAG, 0),
                              .alignment = tagged_u32(type, RECORD_TYPE_ALIGNMENT_TAG, USH_NONE),
                              .max_records = tagged_u32(properties, RECORD_MAX_TAG, USH_NONE),
                              .max_records_shared_with =
                                  tagged_u32(properties, RECORD_SHARED_MAX_TAG, USH_NONE),
                              .array_size = USH_NONE,
                              .dispatch_grid_offset = USH_NONE,
                              .dispatch_grid_components = USH_NONE,
                              .dispatch_grid_width = USH_NONE};
    record.node_name = read_node_id(memory, tagged_child(properties, RECORD_ID_TAG), &record.node_index);
    if (record.flags & USH_NODE_RECORD_ARRAY) {
        uint32_t size = tagged_u32(properties, RECORD_ARRAY_SIZE_TAG, 0);
        record.array_size = size == UINT32_MAX ? 0 : size;
    }
    if (grid.count) {
        record.dispatch_grid_offset = tuple_u32(grid, 0);
        record.dispatch_grid_width = tuple_u32(grid, 1) == COMPONENT_UINT16 ? 16 : 32;
        record.dispatch_grid_components = tuple_u32(grid, 2);
    }
    return record;
}

static const ush_node_record *const *read_records(arena *memory, tuple list, uint32_t *count) {
    ush_node_record *records = ARENA_ARRAY(memory, ush_node_record, list.count);
    const ush_node_record **pointers = ARENA_ARRAY(memory, const ush_node_record *, list.count);
    for (*count = 0; records && pointers && *count < list.count; ++*count) {
        records[*count] = read_record(memory, tuple_child(list, *count));
        pointers[*count] = &records[*count];
    }
    return pointers;
}

static const ush_node *node_state(arena *memory, tuple properties) {
    static const char *const launches[] = {NULL, "broadcasting", "coalescing", "thread"};
    ush_node *node = ARENA_ZEROED(memory, ush_node, 1);
    if (!node)
        return NULL;
    node->name = read_node_id(memory, tagged_child(properties, NODE_ID_TAG), &node->index);
    node->launch = NAME_IN(launches, tagged_u32(properties, NODE_LAUNCH_TAG, 0), NULL);
    node->is_program_entry = tagged_u32(properties, NODE_PROGRAM_ENTRY_TAG, 0);
    read_triple(tagged_child(properties, NODE_GRID_TAG), node->dispatch_grid);
    read_triple(tagged_child(properties, NODE_MAX_GRID_TAG), node->max_dispatch_grid);
    node->max_recursion_depth = tagged_u32(properties, NODE_RECURSION_TAG, USH_NONE);
    node->local_root_table_index = tagged_u32(properties, NODE_ROOT_TABLE_TAG, USH_NONE);
    node->shares_input_with =
        read_node_id(memory, tagged_child(properties, NODE_SHARED_INPUT_TAG), &node->shares_input_with_index);
    node->inputs = read_records(memory, tagged_child(properties, NODE_INPUTS_TAG), &node->input_count);
    node->outputs = read_records(memory, tagged_child(properties, NODE_OUTPUTS_TAG), &node->output_count);
    return node;
}

bool ushi_dxil_reflect_stage(reflection_builder *builder, const dxil_entry *declared,
                             ush_entry_point *entry) {
    arena *memory = builder->memory;
    tuple properties = declared->properties;
    read_triple(tagged_child(properties, ENTRY_THREADS_TAG), entry->workgroup_size);
    reflect_wave_size(properties, entry);
    entry->payload_size = tagged_u32(properties, ENTRY_PAYLOAD_SIZE_TAG, USH_NONE);
    entry->attribute_size = tagged_u32(properties, ENTRY_ATTRIBUTE_SIZE_TAG, USH_NONE);
    tuple state = stage_tuple(declared);
    if (state.count)
        reflect_stage_tuple(memory, declared->kind, state, entry);
    if (declared->kind == SHADER_NODE)
        entry->node = node_state(memory, properties);
    if (declared->kind == SHADER_PIXEL &&
        tagged_u32(properties, ENTRY_FLAGS_TAG, 0) & SHADER_FLAG_EARLY_DEPTH)
        entry->flags |= USH_ENTRY_EARLY_DEPTH;
    return !builder->job->status;
}
