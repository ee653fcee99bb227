/* Reflects each resource's declaration. */
#include "dxil/reflect/reflect.h"

enum { COMPONENT_INT32 = 4, COMPONENT_INT64 = 6, COMPONENT_UINT64 = 7, COMPONENT_DOUBLE = 10 };

static uint32_t declared_flags(const dxil_resource *declared, const ush_llvm_type *type) {
    uint32_t flags = (declared->is_comparison ? USH_RESOURCE_COMPARISON : 0) |
                     (declared->has_counter ? USH_RESOURCE_HAS_COUNTER : 0) |
                     (declared->is_rasterizer_ordered ? USH_RESOURCE_RASTERIZER_ORDERED : 0) |
                     (declared->is_globally_coherent ? USH_RESOURCE_COHERENT : 0);
    if (declared->register_class != CLASS_UAV)
        return flags;
    if (tagged_u32(declared->properties, RESOURCE_REORDER_COHERENT_TAG, 0))
        flags |= USH_RESOURCE_REORDER_COHERENT;
    /* Only the type's name tells these from any other buffer with a counter. */
    const char *name = ushi_dxil_source_name(type);
    if (starts_with(name, "AppendStructuredBuffer"))
        flags |= USH_RESOURCE_APPEND;
    if (starts_with(name, "ConsumeStructuredBuffer"))
        flags |= USH_RESOURCE_CONSUME;
    return flags;
}

/* The metadata gives only the kind of component, and gives a 64-bit type as a 32-bit one, so the LLVM type
 * supplies the rest. */
static const ush_type *sampled_type(dxil_reflector *reflector, uint32_t component_type,
                                    const ush_llvm_type *wrapper) {
    const llvm_module *module = reflector->annotated->module;
    if (!wrapper->member_count)
        return ushi_dxil_number_type(reflector, component_type, 1);
    const ush_llvm_type *texel = &module->types.items[wrapper->members[0]],
                        *lane = lane_type(module, wrapper->members[0]);
    uint64_t columns = texel->kind == USH_LLVM_TYPE_VECTOR ? texel->count : 1;
    if (lane->kind == USH_LLVM_TYPE_DOUBLE) {
        component_type = COMPONENT_DOUBLE;
    } else if (lane->kind == USH_LLVM_TYPE_INTEGER && lane->count == 64) {
        bool is_signed = component_type == COMPONENT_INT32 || component_type == COMPONENT_INT64;
        component_type = is_signed ? COMPONENT_INT64 : COMPONENT_UINT64;
    } else if (lane->kind == USH_LLVM_TYPE_STRUCT || lane->kind == USH_LLVM_TYPE_ARRAY) {
        const type_layout *layout = ushi_llvm_layout_of(&reflector->layout, module, wrapper->members[0]);
        const ush_type *scalar = ushi_dxil_number_type(reflector, component_type, 1);
        columns = layout && scalar ? layout->size / scalar->size : 1;
    }
    return ushi_dxil_number_type(reflector, component_type, (uint32_t)MAX(MIN(columns, 4), 1));
}

const char *ushi_dxil_feedback_name(uint32_t kind) {
    return kind == 0 ? "min_mip" : kind == 1 ? "mip_region_used" : NULL;
}

static void reflect_image(dxil_reflector *reflector, const dxil_resource *declared, const ush_llvm_type *type,
                          ush_resource *resource) {
    if (resource->kind == USH_RESOURCE_FEEDBACK_IMAGE)
        resource->feedback =
            ushi_dxil_feedback_name(tagged_u32(declared->properties, RESOURCE_FEEDBACK_TAG, 0));
    else
        resource->sampled_type = sampled_type(reflector, declared->component_type, type);
    if (resource->flags & USH_RESOURCE_MULTISAMPLED && declared->sample_count)
        resource->sample_count = declared->sample_count;
}

static bool reflect_block(dxil_reflector *reflector, const dxil_resource *declared, uint32_t type,
                          reflected_resource *reflected) {
    ush_block block = {.stride = USH_NONE};
    if (declared->shape == SHAPE_STRUCTURED_BUFFER) {
        block.type = ushi_dxil_element_type(reflector, type);
        block.stride = declared->size;
    } else if (type != VOID_TYPE && reflector->annotations.structs[type].count) {
        const reflected_struct *contents = ushi_dxil_buffer_struct(reflector, type);
        if (!contents)
            return false;
        block.type = contents->type;
        reflected->used_marks = contents->used_marks;
    }
    if (declared->shape == SHAPE_TBUFFER && !block.type)
        return true;
    if (declared->shape != SHAPE_STRUCTURED_BUFFER)
        block.size =
            round_up(declared->shape == SHAPE_TBUFFER ? MIN(block.type->size, UINT32_MAX) : declared->size,
                     CONSTANT_ROW_SIZE);
    reflected->result->block = reflected->bytes.block = ARENA_ARRAY(reflector->builder->memory, ush_block, 1);
    if (!reflected->bytes.block)
        return false;
    *reflected->bytes.block = block;
    reflected->member_count = block.type ? block.type->member_count : 0;
    /* Marks cannot tell a library's entry points apart. */
    if (reflected->member_count)
        reflected->follows_bytes = reflector->code->kind == SHADER_LIBRARY || !reflected->used_marks ||
                                   !budget_spend(&reflector->annotated_budget, reflected->member_count,
                                                 "reading the marks of used members") ||
                                   !ushi_dxil_marks_suffice(reflected);
    else
        reflected->follows_bytes = !block.type && declared->shape == SHAPE_CBUFFER;
    return !reflector->job->status;
}

static bool reflect_resource(dxil_reflector *reflector, const dxil_resource *declared,
                             reflected_resource *reflected) {
    const llvm_module *module = reflector->annotated->module;
    char letter = "tubs"[declared->register_class];
    ush_resource *resource = reflected->result =
        ushi_direct3d_resource(reflector->builder, declared->name, letter, declared->shape);
    if (!resource)
        return false;
    uint32_t type = resource_type(module, declared);
    if (module->types.items[type].kind != USH_LLVM_TYPE_STRUCT)
        type = VOID_TYPE;
    resource->set = declared->space;
    resource->binding = declared->first_register;
    resource->count = declared->count == USH_NONE ? 0 : declared->count;
    resource->flags |= declared_flags(declared, &module->types.items[type]);
    if (resource->dimension)
        reflect_image(reflector, declared, &module->types.items[type], resource);
    if (declared->shape == SHAPE_CBUFFER || declared->shape == SHAPE_TBUFFER ||
        declared->shape == SHAPE_STRUCTURED_BUFFER)
        return reflect_block(reflector, declared, type, reflected);
    return !reflector->job->status;
}

bool ushi_dxil_reflect_resources(dxil_reflector *reflector) {
    job *work = reflector->job;
    const dxil_metadata *annotated = reflector->annotated;
    if (!annotated->resources.count)
        return true;
    reflector->resources = ARENA_ZEROED(&work->scratch, reflected_resource, annotated->resources.count);
    reflector->resource_count = annotated->resources.count;
    if (work->status || !ushi_dxil_prepare_types(reflector))
        return false;
    for (uint32_t i = 0; i < annotated->resources.count; i++)
        if (!reflect_resource(reflector, &annotated->resources.items[i], &reflector->resources[i]))
            return false;
    return true;
}
