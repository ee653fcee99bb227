/* The variables outside functions, and the resources and push constants among them. */
#include "spirv/reflect/reflector.h"

/* What a variable holds, inside any arrays. */
typedef struct held_type {
    instruction definition;
    uint32_t id;
    uint32_t count; /* 0 if it is unbounded, and USH_NONE if it is not known or does not fit. */
    uint32_t count_constant;
    bool is_specialized;
} held_type;

static uint32_t multiply_count(uint32_t count, uint32_t length) {
    return count && (count == USH_NONE || length == USH_NONE)
               ? USH_NONE
               : (uint32_t)MIN((uint64_t)count * length, USH_NONE);
}

static void multiply_by_length(reflector *state, held_type *held, uint32_t length_id) {
    scalar length = ushi_spirv_evaluate(&state->constants, length_id, 0);
    if (length.is_specialized || length.bits != 1)
        held->count_constant =
            held->count == 1 && !held->is_specialized ? spec_id_of(&state->constants, length) : USH_NONE;
    held->is_specialized |= length.is_specialized && held->count;
    held->count = multiply_count(held->count, count_of_scalar(length));
}

static held_type find_held_type(reflector *state, instruction variable, uint32_t type) {
    const module_index *index = &state->index;
    held_type held = {.id = type, .count = 1, .count_constant = USH_NONE};
    uint64_t offset = file_offset(&index->input, variable);
    instruction user = variable;
    for (uint32_t depth = 0; within_nesting_limit(state->job, depth, offset, "arrays") &&
                             ushi_spirv_require_definition(state, user, held.id);
         depth++) {
        user = held.definition = definition_of(index, held.id);
        if (held.definition.opcode == OP_TYPE_RUNTIME_ARRAY)
            held = (held_type){.definition = user, .count = 0, .count_constant = USH_NONE};
        else if (held.definition.opcode == OP_TYPE_ARRAY &&
                 ushi_spirv_require_definition(state, user, word_at(user, 3)))
            multiply_by_length(state, &held, word_at(user, 3));
        else
            break;
        held.id = word_at(held.definition, 2);
    }
    if (held.definition.opcode == OP_TYPE_SAMPLED_IMAGE)
        ushi_spirv_require_definition(state, held.definition, word_at(held.definition, 2));
    return held;
}

/* ---- Images ---- */

enum { TEXEL_WORD = 2, DIM_WORD, DEPTH_WORD, ARRAYED_WORD, MULTISAMPLED_WORD, SAMPLED_WORD, FORMAT_WORD };

static ush_resource_kind image_kind(instruction image, bool has_sampler) {
    enum { FOR_STORAGE = 2 };
    uint32_t dim = word_or(image, DIM_WORD, DIM_2D);
    bool is_storage = word_or(image, SAMPLED_WORD, 0) == FOR_STORAGE;
    if (dim == DIM_BUFFER)
        return is_storage ? USH_RESOURCE_STORAGE_TEXEL_BUFFER : USH_RESOURCE_UNIFORM_TEXEL_BUFFER;
    if (has_sampler)
        return USH_RESOURCE_COMBINED_IMAGE_SAMPLER;
    if (dim == DIM_SUBPASS_DATA)
        return USH_RESOURCE_INPUT_ATTACHMENT;
    return is_storage ? USH_RESOURCE_STORAGE_IMAGE : USH_RESOURCE_SAMPLED_IMAGE;
}

static bool reflect_image(reflector *state, ush_resource *resource, instruction image, uint32_t flags) {
    static const ush_dimension dimensions[] = {[DIM_1D] = USH_DIMENSION_1D,
                                               [DIM_2D] = USH_DIMENSION_2D,
                                               [DIM_3D] = USH_DIMENSION_3D,
                                               [DIM_CUBE] = USH_DIMENSION_CUBE,
                                               [DIM_RECT] = USH_DIMENSION_RECTANGLE,
                                               [DIM_BUFFER] = USH_DIMENSION_BUFFER,
                                               [DIM_SUBPASS_DATA] = USH_DIMENSION_SUBPASS};
    uint32_t dim = word_at(image, DIM_WORD), format = word_at(image, FORMAT_WORD);
    resource->dimension = dim < COUNT_OF(dimensions)       ? dimensions[dim]
                          : dim == DIM_TILE_IMAGE_DATA_EXT ? USH_DIMENSION_TILE
                                                           : USH_DIMENSION_NONE;
    resource->flags |= (word_at(image, DEPTH_WORD) == 1 ? USH_RESOURCE_DEPTH : 0U) |
                       (word_at(image, ARRAYED_WORD) ? USH_RESOURCE_ARRAYED : 0U) |
                       (word_at(image, MULTISAMPLED_WORD) ? USH_RESOURCE_MULTISAMPLED : 0U) |
                       (has_flag(flags, FLAG_WEIGHT_IMAGE) ? USH_RESOURCE_WEIGHT_IMAGE : 0U) |
                       (has_flag(flags, FLAG_BLOCK_MATCH_IMAGE) ? USH_RESOURCE_BLOCK_MATCH_IMAGE : 0U);
    resource->image_format_value = format;
    resource->image_format = format ? enum_name(state, &ushi_spirv_image_format_names, format) : NULL;
    resource->sampled_type = ushi_spirv_reflect_type(state, word_at(image, TEXEL_WORD), 0, image);
    return resource->sampled_type != NULL;
}

/* ---- HLSL resource types, from the names that DXC leaves ---- */

static NO_INLINE bool skip_word(const char **cursor, const char *lower_case_word) {
    const char *at = *cursor;
    for (; *lower_case_word; lower_case_word++, at++)
        if (lower_case(*at) != *lower_case_word)
            return false;
    *cursor = at;
    return true;
}

/* From a user type such as "rwstructuredbuffer:<T>", or what follows "type." in the name of a struct. */
static NO_INLINE uint32_t hlsl_flags(const char *type) {
    uint32_t flags = skip_word(&type, "globallycoherent ") ? USH_RESOURCE_COHERENT : 0;
    if (skip_word(&type, "rasterizerordered"))
        flags |= USH_RESOURCE_RASTERIZER_ORDERED;
    else if (skip_word(&type, "append"))
        flags |= USH_RESOURCE_APPEND;
    else if (skip_word(&type, "consume"))
        flags |= USH_RESOURCE_CONSUME;
    else
        skip_word(&type, "rw");
    if (skip_word(&type, "structuredbuffer"))
        flags |= USH_RESOURCE_STRUCTURED;
    else if (skip_word(&type, "byteaddressbuffer"))
        flags |= USH_RESOURCE_BYTE_ADDRESS;
    else if (skip_word(&type, "texture") || skip_word(&type, "buffer"))
        return flags & (USH_RESOURCE_COHERENT | USH_RESOURCE_RASTERIZER_ORDERED);
    else
        return 0;
    return is_letter(*type) ? 0 : flags;
}

/* The built-ins of SPV_EXT_descriptor_heap, or the unbounded arrays that DXC puts in their place. */
static uint32_t heap_flags(uint32_t builtin, const char *unbounded_name) {
    if (builtin == BUILT_IN_RESOURCE_HEAP_EXT ||
        (unbounded_name && !strcmp(unbounded_name, "ResourceDescriptorHeap")))
        return USH_ENTRY_USES_RESOURCE_HEAP;
    if (builtin == BUILT_IN_SAMPLER_HEAP_EXT ||
        (unbounded_name && !strcmp(unbounded_name, "SamplerDescriptorHeap")))
        return USH_ENTRY_USES_SAMPLER_HEAP;
    return 0;
}

/* ---- Resources ---- */

static ush_resource_kind resource_kind(const module_index *index, uint32_t storage_class, held_type held) {
    if (storage_class == STORAGE_CLASS_STORAGE_BUFFER)
        return USH_RESOURCE_STORAGE_BUFFER;
    if (storage_class == STORAGE_CLASS_ATOMIC_COUNTER)
        return USH_RESOURCE_ATOMIC_COUNTER;
    if (storage_class == STORAGE_CLASS_UNIFORM)
        return has_flag(annotation_of(index, held.id)->own.flags, FLAG_BUFFER_BLOCK)
                   ? USH_RESOURCE_STORAGE_BUFFER
                   : USH_RESOURCE_UNIFORM_BUFFER;
    switch (held.definition.opcode) {
    case OP_TYPE_IMAGE: return image_kind(held.definition, false);
    case OP_TYPE_SAMPLED_IMAGE: return image_kind(definition_of(index, word_at(held.definition, 2)), true);
    case OP_TYPE_SAMPLER: return USH_RESOURCE_SAMPLER;
    case OP_TYPE_ACCELERATION_STRUCTURE_KHR: return USH_RESOURCE_ACCELERATION_STRUCTURE;
    case OP_TYPE_TENSOR_ARM: return USH_RESOURCE_TENSOR;
    case OP_TYPE_BUFFER_EXT:
        return word_at(held.definition, 2) == STORAGE_CLASS_UNIFORM ? USH_RESOURCE_UNIFORM_BUFFER
                                                                    : USH_RESOURCE_STORAGE_BUFFER;
    default: return USH_RESOURCE_UNKNOWN;
    }
}

static NO_INLINE ush_block *reflect_block(reflector *state, global *variable, instruction inst,
                                          uint32_t type_id, bool is_uniform_buffer) {
    const ush_type *type = ushi_spirv_reflect_type(state, type_id, 0, inst);
    ush_block *block = ARENA_ARRAY(state->builder->memory, ush_block, 1);
    if (!type || !block || !spend(state, type->member_count))
        return NULL;
    if (type->member_count)
        variable->members_used = ARENA_ZEROED(state->builder->memory, bool, type->member_count);
    *block = (ush_block){
        .type = type, .size = type->size, .stride = USH_NONE, .members_used = variable->members_used};
    if (!ushi_check_layout(&state->judge, state->builder->types.count, block, is_uniform_buffer))
        return NULL;
    state->builder->result->needs_scalar_layout |= block->needs_scalar_layout;
    return block;
}

static uint32_t memory_flags(uint32_t of_all, uint32_t of_any) {
    return (has_flag(of_all, FLAG_NON_WRITABLE) ? USH_RESOURCE_READ_ONLY : 0U) |
           (has_flag(of_all, FLAG_NON_READABLE) ? USH_RESOURCE_WRITE_ONLY : 0U) |
           (has_flag(of_any, FLAG_COHERENT) ? USH_RESOURCE_COHERENT : 0U) |
           (has_flag(of_any, FLAG_VOLATILE) ? USH_RESOURCE_VOLATILE : 0U);
}

static bool reflect_buffer(reflector *state, global *variable, instruction inst) {
    ush_resource *resource = variable->resource;
    resource->block =
        reflect_block(state, variable, inst, variable->block, resource->kind == USH_RESOURCE_UNIFORM_BUFFER);
    if (!resource->block)
        return false;
    const type_details *details = details_of_type(state, resource->block->type);
    const char *type_name = resource->block->type->name;
    resource->flags |= memory_flags(details->flags_of_all, details->flags_of_any);
    if (resource->kind == USH_RESOURCE_STORAGE_BUFFER && type_name && skip_word(&type_name, "type."))
        resource->flags |= hlsl_flags(type_name);
    return true;
}

/* Fills in what a resource's type and decorations say of its contents, as against where it is bound. */
static bool describe_contents(reflector *state, global *variable, instruction inst, instruction type) {
    const module_index *index = &state->index;
    const decoration_set *given = &annotation_of(index, variable->id)->own;
    ush_resource *resource = variable->resource;
    resource->user_type = keep_repeated_name(state, decoration_string(index, given, DECO_USER_TYPE));
    resource->flags |= memory_flags(given->flags, given->flags) |
                       (resource->user_type ? hlsl_flags(resource->user_type) : 0);
    if (type.opcode == OP_TYPE_SAMPLED_IMAGE)
        type = definition_of(index, word_at(type, 2));
    if (type.opcode == OP_TYPE_IMAGE)
        return reflect_image(state, resource, type, given->flags);
    if (type.opcode == OP_TYPE_TENSOR_ARM) {
        resource->sampled_type = ushi_spirv_reflect_type(state, word_at(type, 2), 0, type);
        resource->tensor_rank = evaluate_count(&state->constants, word_or(type, 3, 0));
    }
    return !variable->block || reflect_buffer(state, variable, inst);
}

static bool reflect_resource(reflector *state, global *variable, instruction inst, held_type held) {
    const module_index *index = &state->index;
    const decoration_set *given = &annotation_of(index, variable->id)->own;
    const char *name = name_of_id(index, variable->id);
    ush_resource_kind kind = resource_kind(index, variable->storage_class, held);
    variable->entry_flags = heap_flags(given->values[DECO_BUILTIN], held.count ? NULL : name);
    /* OpenCL's constants, OpenGL's loose uniforms and the descriptor heaps bind nothing. */
    if ((kind == USH_RESOURCE_UNKNOWN || given->values[DECO_BUILTIN] != USH_NONE) &&
        given->values[DECO_BINDING] == USH_NONE)
        return true;
    variable->resource_index = state->builder->resources.count;
    ush_resource *resource = variable->resource = ushi_add_resource(state->builder, name, kind);
    if (!resource)
        return false;
    resource->id = variable->id;
    resource->set = given->values[DECO_SET];
    resource->binding = given->values[DECO_BINDING];
    resource->set_word = given->values[DECO_SET_WORD];
    resource->binding_word = given->values[DECO_BINDING_WORD];
    resource->count = held.count;
    resource->count_constant = held.count_constant;
    resource->flags = held.is_specialized ? USH_RESOURCE_SPECIALIZED : 0U;
    resource->input_attachment_index = given->values[DECO_ATTACHMENT];
    return describe_contents(state, variable, inst, held.definition);
}

static held_type find_block(reflector *state, global *variable, instruction inst) {
    held_type held = find_held_type(state, inst, variable->type);
    if (held.definition.opcode == OP_TYPE_STRUCT) {
        variable->block = held.id;
        variable->member_count = held.definition.count - 2;
    }
    return held;
}

bool ushi_spirv_describe_resource(reflector *state, global *target, instruction user) {
    held_type held = find_block(state, target, user);
    target->resource_index = USH_NONE;
    target->resource =
        ushi_new_resource(state->builder, NULL, resource_kind(&state->index, target->storage_class, held));
    return target->resource && !state->job->status &&
           describe_contents(state, target, user, held.definition) && !state->job->status;
}

/* Push constants and shader records differ only in the list that holds them. */
static bool reflect_unbound_block(reflector *state, global *variable, instruction inst, held_type held) {
    reflection_builder *builder = state->builder;
    ush_reflection *result = builder->result;
    ush_push_constants *constants = variable->push_constants =
        ARENA_ZEROED(builder->memory, ush_push_constants, 1);
    if (!constants ||
        !(variable->storage_class == STORAGE_CLASS_PUSH_CONSTANT
              ? VECTOR_PUSH(builder->memory, &builder->push_constants, constants)
              : LIST_APPEND(builder->memory, result->shader_records, result->shader_record_count, constants)))
        return false;
    constants->id = variable->id;
    constants->name = ushi_keep_name(builder->memory, name_of_id(&state->index, variable->id));
    constants->block = reflect_block(state, variable, inst, held.id, false);
    if (!constants->block)
        return false;
    const ush_type *type = constants->block->type;
    for (uint32_t i = 0; i < type->member_count; i++)
        constants->offset = i ? MIN(constants->offset, type->members[i]->offset) : type->members[i]->offset;
    return true;
}

static bool holds_resources(uint32_t storage_class) {
    return storage_class == STORAGE_CLASS_UNIFORM_CONSTANT || storage_class == STORAGE_CLASS_UNIFORM ||
           storage_class == STORAGE_CLASS_STORAGE_BUFFER || storage_class == STORAGE_CLASS_ATOMIC_COUNTER ||
           storage_class == STORAGE_CLASS_TILE_ATTACHMENT_QCOM;
}

static bool reflect_global(reflector *state, global *variable, instruction inst) {
    instruction pointer = definition_of(&state->index, word_at(inst, 1));
    uint32_t storage_class = variable->storage_class = word_at(inst, 3);
    variable->id = word_at(inst, 2);
    if (inst.opcode == OP_UNTYPED_VARIABLE_KHR)
        variable->type = word_or(inst, 4, 0);
    else if (pointer.opcode == OP_TYPE_POINTER)
        variable->type = word_at(pointer, 3);
    else if (pointer.count)
        return bad_instruction(&state->index.input, inst, "has a type that is not a pointer");
    else if (!ushi_spirv_require_definition(state, inst, word_at(inst, 1)))
        return false;

    bool is_interface = storage_class == STORAGE_CLASS_INPUT || storage_class == STORAGE_CLASS_OUTPUT;
    bool is_unbound_block = storage_class == STORAGE_CLASS_PUSH_CONSTANT ||
                            storage_class == STORAGE_CLASS_SHADER_RECORD_BUFFER_KHR;
    if (!is_interface && !is_unbound_block && !holds_resources(storage_class))
        return true;
    if (inst.opcode == OP_VARIABLE && !ushi_spirv_require_definition(state, pointer, variable->type))
        return false;
    held_type held = find_block(state, variable, inst);
    if (is_interface)
        return true;
    return is_unbound_block ? reflect_unbound_block(state, variable, inst, held)
                            : reflect_resource(state, variable, inst, held);
}

bool ushi_spirv_reflect_globals(reflector *state) {
    const module_index *index = &state->index;
    state->global_count = index->variables.count + index->node_payloads.count;
    global *next = state->globals = ARENA_ZEROED(&state->job->scratch, global, state->global_count);
    if (!next)
        return false;
    for (uint32_t i = 0; i < index->variables.count; i++)
        if (!reflect_global(state, next++, instruction_at(index, index->variables.items[i])) ||
            state->job->status)
            return false;
    for (uint32_t i = 0; i < index->node_payloads.count; i++) {
        uint32_t id = word_at(instruction_at(index, index->node_payloads.items[i]), 1);
        *next++ = (global){.id = id, .type = id, .storage_class = STORAGE_CLASS_NODE_PAYLOAD_AMDX};
    }
    return ushi_spirv_link_counters(state);
}
