/* Derives RDAT's records of work graph nodes, which only restate the metadata. */
#include "dxil/assemble/deriver.h"

enum { MAX_ATTRIBUTES = 7 };

typedef struct attribute_list {
    deriver *owner;
    void **items;
    uint32_t count;
} attribute_list;

static attribute_list new_attributes(deriver *self) {
    return (attribute_list){self, ushi_new_records(self->memory, MAX_ATTRIBUTES, sizeof(ush_node_attribute)),
                            0};
}

static ush_node_attributes finished(attribute_list list) {
    return (ush_node_attributes){list.count, (const ush_node_attribute *const *)list.items};
}

static void add(attribute_list *list, ush_node_attribute attribute) {
    if (list->items)
        *(ush_node_attribute *)list->items[list->count++] = attribute;
}

static void add_number(attribute_list *list, uint32_t kind, uint32_t value, bool is_stated) {
    if (is_stated)
        add(list, (ush_node_attribute){.kind = kind, .value = value});
}

static void add_id(attribute_list *list, uint32_t kind, tuple source, bool even_if_empty) {
    ush_node_id *id = ARENA_ARRAY(list->owner->memory, ush_node_id, 1);
    if (!id)
        return;
    *id = source.count ? (ush_node_id){tuple_string(source, 0), tuple_u32(source, 1)} : (ush_node_id){"", 0};
    if (budget_spend(&list->owner->budget, strlen(id->name) / 8, source.within) &&
        (*id->name || even_if_empty))
        add(list, (ush_node_attribute){.kind = kind, .id = id});
}

static void add_sizes(attribute_list *list, uint32_t kind, tuple source) {
    uint32_t *sizes = source.count ? ARENA_ARRAY(list->owner->memory, uint32_t, 3) : NULL;
    if (sizes)
        read_triple(source, sizes);
    if (sizes && sizes[0] | sizes[1] | sizes[2])
        add(list, (ush_node_attribute){.kind = kind, .sizes = {3, sizes}});
}

static void add_record_type(attribute_list *list, tuple record) {
    uint32_t size = tagged_u32(record, RECORD_TYPE_SIZE_TAG, 0),
             alignment = tagged_u32(record, RECORD_TYPE_ALIGNMENT_TAG, 0);
    tuple grid = tagged_child(record, RECORD_TYPE_GRID_TAG);
    if (!size)
        return;
    add_number(list, USH_PORT_RECORD_SIZE, size, true);
    if (grid.count && tuple_u32(grid, 1))
        add(list, (ush_node_attribute){.kind = USH_PORT_DISPATCH_GRID,
                                       .grid_offset = tuple_u32(grid, 0),
                                       .grid_type = tuple_u32(grid, 1),
                                       .grid_components = tuple_u32(grid, 2)});
    add_number(list, USH_PORT_RECORD_ALIGNMENT, alignment, alignment);
}

static ush_node_port read_port(deriver *self, tuple port) {
    attribute_list list = new_attributes(self);
    uint32_t flags = tagged_u32(port, RECORD_FLAGS_TAG, 0), max_records = tagged_u32(port, RECORD_MAX_TAG, 0);
    if (flags & NODE_IO_OUTPUT && !(flags & NODE_IO_GRANULARITY)) {
        uint32_t shared = tagged_u32(port, RECORD_SHARED_MAX_TAG, USH_NONE);
        add_id(&list, USH_PORT_OUTPUT_ID, tagged_child(port, RECORD_ID_TAG), true);
        add_number(&list, USH_PORT_ARRAY_SIZE, tagged_u32(port, RECORD_ARRAY_SIZE_TAG, 0), true);
        add_number(&list, USH_PORT_MAX_RECORDS, max_records, max_records);
        add_number(&list, USH_PORT_MAX_RECORDS_SHARED_WITH, shared, !max_records && shared <= INT32_MAX);
        add_number(&list, USH_PORT_ALLOWS_SPARSE_NODES, 1, tagged_u32(port, RECORD_SPARSE_TAG, 0));
    } else if (flags & NODE_IO_INPUT) {
        add_number(&list, USH_PORT_MAX_RECORDS, max_records, max_records);
    }
    add_record_type(&list, tagged_child(port, RECORD_TYPE_TAG));
    return (ush_node_port){flags & 0xff, flags >> 8, finished(list)};
}

static ush_node_ports read_ports(deriver *self, tuple list) {
    void **ports = budget_spend(&self->budget, (uint64_t)list.count * 64, list.within)
                       ? ushi_new_records(self->memory, list.count, sizeof(ush_node_port))
                       : NULL;
    for (uint32_t i = 0; ports && i < list.count && !self->job->status; i++)
        *(ush_node_port *)ports[i] = read_port(self, tuple_child(list, i));
    return (ush_node_ports){list.count, (const ush_node_port *const *)ports};
}

ush_runtime_node *ushi_dxil_derive_node(deriver *self, const dxil_entry *entry, bool *is_program_entry) {
    tuple tags = entry->properties;
    ush_runtime_node *node = ARENA_ZEROED(self->memory, ush_runtime_node, 1);
    if (!node)
        return NULL;
    attribute_list list = new_attributes(self);
    uint32_t root_table = tagged_u32(tags, NODE_ROOT_TABLE_TAG, USH_NONE),
             depth = tagged_u32(tags, NODE_RECURSION_TAG, 0);
    add_id(&list, USH_NODE_ID, tagged_child(tags, NODE_ID_TAG), false);
    add_sizes(&list, USH_NODE_WORKGROUP_SIZE, tagged_child(tags, ENTRY_THREADS_TAG));
    add_number(&list, USH_NODE_LOCAL_ROOT_TABLE_INDEX, root_table, root_table <= INT32_MAX);
    add_id(&list, USH_NODE_SHARES_INPUT_OF, tagged_child(tags, NODE_SHARED_INPUT_TAG), false);
    add_sizes(&list, USH_NODE_DISPATCH_GRID, tagged_child(tags, NODE_GRID_TAG));
    add_number(&list, USH_NODE_MAX_RECURSION_DEPTH, depth, depth);
    add_sizes(&list, USH_NODE_MAX_DISPATCH_GRID, tagged_child(tags, NODE_MAX_GRID_TAG));
    node->launch = tagged_u32(tags, NODE_LAUNCH_TAG, 0);
    node->attributes = finished(list);
    node->inputs = read_ports(self, tagged_child(tags, NODE_INPUTS_TAG));
    node->outputs = read_ports(self, tagged_child(tags, NODE_OUTPUTS_TAG));
    *is_program_entry = tagged_u32(tags, NODE_PROGRAM_ENTRY_TAG, 0);
    return self->job->status ? NULL : node;
}
