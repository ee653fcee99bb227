#include "dxil/read/metadata.h"

enum { ELEMENT_STREAM_TAG = 0, ELEMENT_DYNAMIC_MASK_TAG = 2, ELEMENT_USED_MASK_TAG = 3 };

void ushi_dxil_report_operand(const llvm_module *module, const char *within, uint32_t position,
                              const char *expected) {
    (void)MALFORMED(module->memory->job, module->origin, "in the metadata %s, a node's operand %u is not %s",
                    within, position, expected);
}

uint32_t ushi_dxil_strip_arrays(const llvm_module *module, uint32_t type, uint64_t *count) {
    *count = 1;
    for (uint32_t depth = 0; module->types.items[type].kind == USH_LLVM_TYPE_ARRAY; depth++) {
        if (!within_nesting_limit(module->memory->job, depth, module->origin, "arrays"))
            return VOID_TYPE;
        *count = saturating_multiply(*count, module->types.items[type].count);
        type = module->types.items[type].element;
    }
    return type;
}

dxil_element ushi_dxil_element(tuple signature, uint32_t index) {
    tuple node = tuple_child(signature, index), properties = tuple_child(node, 10);
    uint32_t first_row = tuple_u32(node, 8);
    return (dxil_element){.id = tuple_u32(node, 0),
                          .semantic = tuple_string(node, 1),
                          .component_type = tuple_u32(node, 2),
                          .system_value = tuple_u32(node, 3),
                          .semantic_indexes = tuple_child(node, 4),
                          .interpolation = tuple_u32(node, 5),
                          .rows = tuple_u32(node, 6),
                          .columns = tuple_u32(node, 7),
                          .first_row = first_row,
                          .first_column = first_row == USH_NONE ? USH_NONE : tuple_u32(node, 9),
                          .stream = tagged_u32(properties, ELEMENT_STREAM_TAG, 0),
                          .dynamic_mask = tagged_u32(properties, ELEMENT_DYNAMIC_MASK_TAG, 0),
                          .used_mask = tagged_u32(properties, ELEMENT_USED_MASK_TAG, USH_NONE)};
}

static void read_symbol(tuple node, dxil_resource *resource) {
    const llvm_module *module = node.module;
    resource->symbol = tuple_value(node, 1);
    resource->type = USH_NONE;
    if (resource->symbol == USH_NONE)
        return;
    if (type_of(module, resource->symbol)->kind == USH_LLVM_TYPE_POINTER)
        resource->type = type_of(module, resource->symbol)->element;
    /* From Shader Model 6.6 the global is a handle, and a cast gives it the HLSL type. */
    const ush_llvm_value *symbol = &module->values.items[resource->symbol];
    if (symbol->kind == USH_LLVM_VALUE_EXPRESSION && symbol->as.expression->opcode == USH_LLVM_BITCAST)
        resource->symbol = symbol->as.expression->operands[0];
}

/* `resource` starts as zeros. */
static void read_resource(tuple node, resource_class register_class, dxil_resource *resource) {
    static const uint8_t properties_at[] = {
        [CLASS_SRV] = 8, [CLASS_UAV] = 10, [CLASS_CBUFFER] = 7, [CLASS_SAMPLER] = 7};
    resource->register_class = register_class;
    resource->id = tuple_u32(node, 0);
    resource->name = tuple_string(node, 2);
    resource->space = tuple_u32(node, 3);
    resource->first_register = tuple_u32(node, 4);
    resource->count = tuple_u32(node, 5);
    resource->properties = tuple_child(node, properties_at[register_class]);
    read_symbol(node, resource);
    if (register_class == CLASS_CBUFFER) {
        resource->shape = SHAPE_CBUFFER;
        resource->size = tuple_u32(node, 6);
    } else if (register_class == CLASS_SAMPLER) {
        resource->shape = SHAPE_SAMPLER;
        resource->is_comparison = tuple_u32(node, 6) == 1;
    } else {
        resource->shape = tuple_u32(node, 6);
        resource->component_type = tagged_u32(resource->properties, RESOURCE_COMPONENT_TYPE_TAG, 0);
        resource->size = tagged_u32(resource->properties, RESOURCE_STRIDE_TAG, 0);
    }
    if (register_class == CLASS_SRV)
        resource->sample_count = tuple_u32(node, 7);
    if (register_class == CLASS_UAV) {
        resource->is_globally_coherent = tuple_u32(node, 7);
        resource->has_counter = tuple_u32(node, 8);
        resource->is_rasterizer_ordered = tuple_u32(node, 9);
    }
}

static bool read_resources(job *work, tuple classes, dxil_metadata *metadata) {
    static const resource_class order[] = {CLASS_CBUFFER, CLASS_SAMPLER, CLASS_SRV, CLASS_UAV};
    uint64_t total = 0;
    for (size_t pass = 0; classes.count && pass < COUNT_OF(order); pass++)
        total += tuple_child(classes, order[pass]).count;
    if (!total || !VECTOR_RESERVE(&work->scratch, &metadata->resources, total))
        return !work->status;
    memset(metadata->resources.items, 0, (size_t)total * sizeof(dxil_resource));
    for (size_t pass = 0; pass < COUNT_OF(order); pass++) {
        tuple list = tuple_child(classes, order[pass]);
        for (uint32_t i = 0; i < list.count && !work->status; i++) {
            dxil_resource *resource = &metadata->resources.items[metadata->resources.count++];
            read_resource(tuple_child(list, i), order[pass], resource);
            resource->node = list.operands[i];
        }
    }
    return !work->status;
}

static dxil_entry read_entry(tuple node, uint32_t module_kind) {
    dxil_entry entry = {
        .function = tuple_value(node, 0), .name = tuple_string(node, 1), .properties = tuple_child(node, 4)};
    entry.kind = module_kind == SHADER_LIBRARY ? tagged_u32(entry.properties, ENTRY_KIND_TAG, module_kind)
                                               : module_kind;
    tuple signatures = tuple_child(node, 2);
    for (uint32_t i = 0; i < SIGNATURE_COUNT; i++)
        entry.signatures[i] = signatures.count ? tuple_child(signatures, i) : signatures;
    return entry;
}

static bool read_shader_model(job *work, dxil_metadata *metadata) {
    tuple model = tuple_child(named_tuple(metadata->module, "dx.shaderModel"), 0);
    const char *prefix = tuple_string(model, 0);
    metadata->model_major = tuple_u32(model, 1);
    metadata->model_minor = tuple_u32(model, 2);
    for (metadata->kind = 0; metadata->kind <= SHADER_NODE; metadata->kind++) {
        const char *known = ushi_shader_kind_prefix(metadata->kind);
        if (known && strcmp(known, prefix) == 0)
            return !work->status;
    }
    return UNSUPPORTED(work, metadata->module->origin, "\"%s\" is not a known kind of shader", prefix);
}

bool ushi_dxil_read_metadata(job *work, const llvm_module *module, dxil_metadata *metadata) {
    *metadata = (dxil_metadata){.module = module};
    if (!read_shader_model(work, metadata))
        return false;
    tuple entries = named_tuple(module, "dx.entryPoints");
    if (!entries.count || (entries.count > 1 && metadata->kind != SHADER_LIBRARY))
        return MALFORMED(work, module->origin, "the program has %u entry points", entries.count);
    if (!VECTOR_RESERVE(&work->scratch, &metadata->entries, entries.count))
        return false;
    for (uint32_t i = 0; i < entries.count && !work->status; i++)
        metadata->entries.items[metadata->entries.count++] =
            read_entry(tuple_child(entries, i), metadata->kind);
    if (work->status)
        return false;
    /* The first entry holds the flags and the resources of the whole module. */
    tuple properties = metadata->entries.items[0].properties;
    uint32_t flags_at = tag_position(properties, ENTRY_FLAGS_TAG);
    metadata->flags = flags_at == USH_NONE ? 0 : tuple_u64(properties, flags_at);
    return read_resources(work, tuple_child(tuple_child(entries, 0), 3), metadata);
}
