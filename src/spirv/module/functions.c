/* The public module's functions, blocks and entry points. */
#include "model/builder.h"
#include "spirv/module/module.h"

/* Entry points that share a function share its list of modes. */
typedef struct function_object {
    ush_spirv_function function;
    VECTOR(const ush_spirv_instruction *) modes;
} function_object;

static bool fill_body(const module_index *index, ush_spirv_function *function, indexed_function outline) {
    ush_spirv_block *block = NULL;
    u32_vector parameters = {0};
    instruction inst = instruction_at(index, outline.word_offset);
    while (next_instruction(&index->input, &inst) && inst.opcode != OP_FUNCTION_END) {
        if (inst.opcode == OP_FUNCTION_PARAMETER &&
            !VECTOR_PUSH(index->memory, &parameters, word_at(inst, 2)))
            return false;
        if (inst.opcode == OP_LABEL) {
            block = ARENA_ARRAY(index->memory, ush_spirv_block, 1);
            if (!block || !LIST_APPEND(index->memory, function->blocks, function->block_count, block))
                return false;
            *block = (ush_spirv_block){.id = word_at(inst, 1), .offset = stream_offset(&index->input, inst)};
        }
        if (block) {
            block->size += (size_t)inst.count * 4;
            block->instruction_count++;
        }
    }
    function->parameter_count = parameters.count;
    function->parameters = parameters.items;
    return true;
}

static bool gather_modes(const module_index *index, function_object *object) {
    const id_note *notes = index->notes.items;
    for (uint32_t at = annotation_of(index, object->function.id)->first_note; at; at = notes[at].next) {
        instruction inst = instruction_at(index, notes[at].word_offset);
        if (inst.opcode != OP_EXECUTION_MODE && inst.opcode != OP_EXECUTION_MODE_ID)
            continue;
        ush_spirv_instruction *mode = ARENA_ARRAY(index->memory, ush_spirv_instruction, 1);
        if (!mode || !VECTOR_PUSH(index->memory, &object->modes, mode))
            return false;
        *mode = public_instruction(&index->input, inst);
    }
    return true;
}

static const ush_spirv_function *build_function(ush_spirv_module *module, indexed_function outline) {
    const module_index *index = &module->index;
    instruction inst = instruction_at(index, outline.word_offset);
    uint32_t id = word_at(inst, 2);
    function_object *object = ushi_spirv_add_object(module, id, OBJECT_FUNCTION, sizeof *object);
    if (!object)
        return NULL;
    object->function = (ush_spirv_function){.id = id,
                                            .control = word_at(inst, 3),
                                            .name = name_of_id(index, id),
                                            .type = require_type(module, inst, word_at(inst, 4)),
                                            .offset = (size_t)outline.word_offset * 4,
                                            .size = (size_t)(outline.end - outline.word_offset) * 4};
    return fill_body(index, &object->function, outline) && gather_modes(index, object) ? &object->function
                                                                                       : NULL;
}

static const ush_spirv_entry_point *build_entry_point(const ush_spirv_module *module, evaluator *constants,
                                                      instruction inst) {
    const function_object *object = find_object(module, word_at(inst, 2), OBJECT_FUNCTION);
    uint32_t first = first_interface_word(inst);
    ush_spirv_entry_point *entry = ARENA_ARRAY(module->index.memory, ush_spirv_entry_point, 1);
    uint32_t *ids = ARENA_ARRAY(module->index.memory, uint32_t, inst.count - first);
    if (!entry || !ids)
        return NULL;
    for (uint32_t at = first; at < inst.count; at++)
        ids[at - first] = word_at(inst, at);
    *entry = (ush_spirv_entry_point){.name = entry_point_name(inst),
                                     .execution_model = word_at(inst, 1),
                                     .stage = ushi_spirv_stage(word_at(inst, 1)),
                                     .function = &object->function,
                                     .interface_count = inst.count - first,
                                     .interface_ids = ids,
                                     .mode_count = object->modes.count,
                                     .modes = object->modes.items};
    ushi_spirv_workgroup_size(constants, inst, entry->workgroup_size, NULL);
    return entry;
}

bool ushi_spirv_build_functions(ush_spirv_module *module, evaluator *constants) {
    const module_index *index = &module->index;
    const job *work = index->input.job;
    ush_spirv_contents *contents = &module->contents;
    for (uint32_t i = 0; i < index->functions.count && !work->status; i++)
        (void)LIST_APPEND(index->memory, contents->functions, contents->function_count,
                          build_function(module, index->functions.items[i]));
    for (uint32_t i = 0; i < index->entry_points.count && !work->status; i++)
        (void)LIST_APPEND(
            index->memory, contents->entry_points, contents->entry_point_count,
            build_entry_point(module, constants, instruction_at(index, index->entry_points.items[i])));
    return !work->status;
}
