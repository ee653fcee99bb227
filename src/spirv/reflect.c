#include "spirv/evaluate.h"
#include "spirv/provisional.h"
#include "spirv/spirv.h"

typedef struct reflector {
    reflection_builder *builder;
    module_index index;
    evaluator constants;
} reflector;

static uint32_t storage_class_of(instruction variable) {
    return word_at(variable, 3);
}

/* What a variable holds, inside any arrays. */
typedef struct held_type {
    instruction definition;
    uint32_t id;
    uint32_t count; /* 0 if it is unbounded, and USH_NONE if it is not known or does not fit. */
} held_type;

static uint32_t multiply_count(uint32_t count, scalar length) {
    uint64_t product = saturating_multiply(count, length.bits);
    return count && (count == USH_NONE || !length.width) ? USH_NONE : (uint32_t)MIN(product, USH_NONE);
}

static held_type find_held_type(reflector *state, instruction variable) {
    const module_index *index = &state->index;
    instruction pointer = definition_of(index, word_at(variable, 1));
    held_type held = {.count = 1};
    if (variable.opcode == OP_UNTYPED_VARIABLE_KHR)
        held.id = word_or(variable, 4, 0);
    else if (pointer.opcode == OP_TYPE_POINTER)
        held.id = word_at(pointer, 3);
    else if (pointer.count)
        bad_instruction(&index->input, variable, "has a type that is not a pointer");

    uint64_t offset = file_offset(&index->input, variable);
    for (uint32_t depth = 0; within_nesting_limit(index->input.job, depth, offset, "arrays"); depth++) {
        held.definition = definition_of(index, held.id);
        if (held.definition.opcode == OP_TYPE_RUNTIME_ARRAY)
            held.count = 0;
        else if (held.definition.opcode == OP_TYPE_ARRAY)
            held.count = multiply_count(
                held.count, ushi_spirv_evaluate(&state->constants, word_at(held.definition, 3), 0));
        else
            break;
        held.id = word_at(held.definition, 2);
    }
    return held;
}

/* ---- Resources ---- */

static ush_resource_kind image_kind(instruction image, bool has_sampler) {
    enum { DIM_WORD = 3, SAMPLED_WORD = 7, FOR_STORAGE = 2 };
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

static ush_resource_kind resource_kind(const module_index *index, uint32_t storage_class, held_type held) {
    if (storage_class == STORAGE_CLASS_STORAGE_BUFFER)
        return USH_RESOURCE_STORAGE_BUFFER;
    if (storage_class == STORAGE_CLASS_ATOMIC_COUNTER)
        return USH_RESOURCE_ATOMIC_COUNTER;
    if (storage_class == STORAGE_CLASS_UNIFORM)
        return fact_of(index, held.id, FACT_BUFFER_BLOCK) != USH_NONE ? USH_RESOURCE_STORAGE_BUFFER
                                                                      : USH_RESOURCE_UNIFORM_BUFFER;
    switch (held.definition.opcode) {
    case OP_TYPE_IMAGE: return image_kind(held.definition, false);
    case OP_TYPE_SAMPLED_IMAGE: return image_kind(definition_of(index, word_at(held.definition, 2)), true);
    case OP_TYPE_SAMPLER: return USH_RESOURCE_SAMPLER;
    case OP_TYPE_ACCELERATION_STRUCTURE_KHR: return USH_RESOURCE_ACCELERATION_STRUCTURE;
    case OP_TYPE_TENSOR_ARM: return USH_RESOURCE_TENSOR;
    default: return USH_RESOURCE_UNKNOWN;
    }
}

static bool holds_resources(uint32_t storage_class) {
    return storage_class == STORAGE_CLASS_UNIFORM_CONSTANT || storage_class == STORAGE_CLASS_UNIFORM ||
           storage_class == STORAGE_CLASS_STORAGE_BUFFER || storage_class == STORAGE_CLASS_ATOMIC_COUNTER ||
           storage_class == STORAGE_CLASS_TILE_ATTACHMENT_QCOM;
}

static void reflect_resource(reflector *state, instruction variable) {
    const module_index *index = &state->index;
    uint32_t id = word_at(variable, 2);
    const uint32_t *facts = annotation_of(index, id)->facts;
    held_type held = find_held_type(state, variable);
    ush_resource_kind kind = resource_kind(index, storage_class_of(variable), held);
    /* OpenCL's constants, OpenGL's loose uniforms and the descriptor heaps bind nothing. */
    if (kind == USH_RESOURCE_UNKNOWN && facts[FACT_BINDING] == USH_NONE)
        return;
    ush_resource *resource = ushi_add_resource(state->builder, name_of_id(index, id), kind);
    if (!resource)
        return;
    resource->set = facts[FACT_SET];
    resource->binding = facts[FACT_BINDING];
    resource->count = held.count;
}

/* ---- Entry points ---- */

static void reflect_variable(reflector *state, ush_interface *interface, instruction definition) {
    const module_index *index = &state->index;
    uint32_t id = word_at(definition, 2);
    uint32_t location = fact_of(index, id, FACT_LOCATION), builtin = fact_of(index, id, FACT_BUILTIN);
    if (location == USH_NONE && builtin == USH_NONE) {
        /* A block such as gl_PerVertex has these on its members. */
        uint32_t block = find_held_type(state, definition).id;
        location = fact_of(index, block, FACT_MEMBER_LOCATION);
        builtin = location == USH_NONE ? fact_of(index, block, FACT_MEMBER_BUILTIN) : USH_NONE;
    }
    ush_variable *variable = ushi_add_variable(state->builder, interface);
    if (!variable)
        return;
    variable->name = ushi_keep_name(state->builder->memory, name_of_id(index, id));
    variable->location = builtin == USH_NONE ? location : USH_NONE;
    if (builtin != USH_NONE) {
        const char *name = entry_name(find_value(GROUP_BUILT_IN, builtin));
        variable->builtin = name ? name : ushi_keep_format(state->builder->memory, "%u", builtin);
    }
}

static bool reflect_entry_point(reflector *state, instruction inst) {
    job *work = state->builder->job;
    ush_entry_point *entry =
        ushi_add_entry_point(state->builder, entry_point_name(inst), ushi_spirv_stage(word_at(inst, 1)));
    if (!entry)
        return false;
    ushi_spirv_workgroup_size(&state->constants, inst, entry->workgroup_size);
    for (uint32_t at = first_interface_word(inst); at < inst.count && !work->status; at++) {
        instruction variable = definition_of(&state->index, word_at(inst, at));
        if (variable.opcode != OP_VARIABLE && variable.opcode != OP_UNTYPED_VARIABLE_KHR)
            return MALFORMED(work, file_offset(&state->index.input, inst),
                             "the entry point's interface lists %%%u, which is not a variable",
                             word_at(inst, at));
        if (storage_class_of(variable) == STORAGE_CLASS_INPUT)
            reflect_variable(state, &entry->inputs, variable);
        else if (storage_class_of(variable) == STORAGE_CLASS_OUTPUT)
            reflect_variable(state, &entry->outputs, variable);
    }
    return !work->status;
}

bool ushi_spirv_reflect(job *work, view bytes, reflection_builder *builder) {
    stream input;
    reflector state = {.builder = builder};
    const module_index *index = state.constants.index = &state.index;
    if (!ushi_spirv_stream_open(&input, work, bytes, &work->scratch))
        return false;
    if (input.header.provisional)
        return ushi_spirv_refuse_provisional(work, bytes.origin);
    if (!ushi_spirv_index(&state.index, &input, &work->scratch))
        return false;

    for (uint32_t i = 0; i < index->entry_points.count; i++)
        if (!reflect_entry_point(&state, instruction_at(index, index->entry_points.items[i])))
            return false;
    for (uint32_t i = 0; i < index->variables.count && !work->status; i++) {
        instruction variable = instruction_at(index, index->variables.items[i]);
        if (holds_resources(storage_class_of(variable)))
            reflect_resource(&state, variable);
    }
    return !work->status;
}
