#include "dxil/dxil.h"
#include "dxil/entries.h"
#include "dxil/programs.h"

enum { MOST_SIGNATURE_ROWS = 32 };

static ush_resource_kind kind_of_resource(const dxil_resource *resource) {
    bool is_writable = resource->register_class == CLASS_UAV;
    switch (resource->shape) {
    case SHAPE_CBUFFER: return USH_RESOURCE_UNIFORM_BUFFER;
    case SHAPE_SAMPLER: return USH_RESOURCE_SAMPLER;
    case SHAPE_TBUFFER: return USH_RESOURCE_TEXTURE_BUFFER;
    case SHAPE_RAW_BUFFER:
    case SHAPE_STRUCTURED_BUFFER: return USH_RESOURCE_STORAGE_BUFFER;
    case SHAPE_TYPED_BUFFER:
        return is_writable ? USH_RESOURCE_STORAGE_TEXEL_BUFFER : USH_RESOURCE_UNIFORM_TEXEL_BUFFER;
    case SHAPE_ACCELERATION_STRUCTURE: return USH_RESOURCE_ACCELERATION_STRUCTURE;
    case SHAPE_FEEDBACK_2D:
    case SHAPE_FEEDBACK_2D_ARRAY: return USH_RESOURCE_FEEDBACK_IMAGE;
    default: break;
    }
    if (resource->shape < SHAPE_1D || resource->shape > SHAPE_CUBE_ARRAY)
        return USH_RESOURCE_UNKNOWN;
    return is_writable ? USH_RESOURCE_STORAGE_IMAGE : USH_RESOURCE_SAMPLED_IMAGE;
}

static bool reflect_resource(reflection_builder *builder, const dxil_resource *declared) {
    ush_resource *resource = ushi_add_resource(builder, declared->name, kind_of_resource(declared));
    if (!resource)
        return false;
    resource->register_class = "tubs"[declared->register_class];
    resource->set = declared->space;
    resource->binding = declared->first_register;
    resource->count = declared->count == USH_NONE ? 0 : declared->count;
    return true;
}

static bool reflect_element(reflection_builder *builder, const dxil_element *element,
                            ush_interface *interface) {
    bool has_register = element->first_row != USH_NONE;
    if (element->rows > MOST_SIGNATURE_ROWS || element->columns > 4 ||
        (has_register && element->first_column > 4 - element->columns))
        return MALFORMED(builder->job, element->semantic_indexes.module->origin,
                         "the signature element %s does not fit its registers", element->semantic);
    const char *semantic = ushi_keep_name(builder->memory, element->semantic);
    for (uint32_t row = 0; row < element->rows; row++) {
        ush_variable *variable = ushi_add_variable(builder, interface);
        if (!variable)
            return false;
        variable->semantic = semantic;
        variable->semantic_index =
            row < element->semantic_indexes.count ? tuple_u32(element->semantic_indexes, row) : row;
        if (has_register) {
            variable->register_index = element->first_row + row;
            variable->mask = ((1U << element->columns) - 1) << element->first_column;
        }
    }
    return true;
}

static tuple thread_counts(const dxil_entry *entry) {
    if (entry->kind != SHADER_MESH && entry->kind != SHADER_AMPLIFICATION)
        return tagged_child(entry->properties, ENTRY_THREADS_TAG);
    tuple state = tagged_child(entry->properties,
                               entry->kind == SHADER_MESH ? ENTRY_MESH_TAG : ENTRY_AMPLIFICATION_TAG);
    return state.count ? tuple_child(state, 0) : state;
}

static bool reflect_entry(reflection_builder *builder, const dxil_entry *declared) {
    ush_entry_point *entry =
        ushi_add_entry_point(builder, declared->name, ushi_shader_kind_stage(declared->kind));
    if (!entry)
        return false;
    tuple threads = thread_counts(declared);
    for (uint32_t i = 0; threads.count && i < 3; i++)
        entry->workgroup_size[i] = tuple_u32(threads, i);
    ush_interface *interfaces[] = {&entry->inputs, &entry->outputs,
                                   declared->kind == SHADER_MESH ? &entry->primitive_outputs
                                                                 : &entry->patch_constants};
    for (size_t kind = 0; kind < SIGNATURE_COUNT; kind++) {
        for (uint32_t i = 0; i < declared->signatures[kind].count; i++) {
            dxil_element element = ushi_dxil_element(declared->signatures[kind], i);
            if (builder->job->status || !reflect_element(builder, &element, interfaces[kind]))
                return false;
        }
    }
    return !builder->job->status;
}

static bool read_outline(job *work, view part, llvm_module *module, dxil_metadata *metadata) {
    program_part header;
    return ushi_dxil_read_program(work, part, SKIP_BODIES | SKIP_DETAIL, &header, module) &&
           ushi_dxil_read_metadata(work, module, metadata);
}

bool ushi_dxil_reflect(job *work, view bytes, reflection_builder *builder) {
    container box;
    llvm_module code, reflection;
    dxil_metadata metadata;
    dxil_entry_list entries;
    if (!ushi_container_open(work, bytes, &box) ||
        !read_outline(work, ushi_dxil_find_code(&box, USH_DXIL_CODE), &code, &metadata) ||
        !ushi_dxil_list_entries(work, &metadata, &entries))
        return false;
    for (uint32_t i = 0; i < entries.count; i++)
        if (!reflect_entry(builder, &entries.items[i]))
            return false;
    /* The code's own resources have lost their names. */
    view named = ushi_dxil_find_program(&box, USH_DXIL_REFLECTION);
    if (named.data && !read_outline(work, named, &reflection, &metadata))
        return false;
    for (uint32_t i = 0; i < metadata.resources.count; i++)
        if (!reflect_resource(builder, &metadata.resources.items[i]))
            return false;
    return true;
}
