/* Runs the steps of reflection in order, and has the lookups that they share. */
#include "spirv/reflect/reflector.h"
#include "spirv/spirv.h"

bool ushi_spirv_require_definition(const reflector *state, instruction user, uint32_t id) {
    return indexed(&state->index, id)->definition || !id || state->index.has_unknown_declaration ||
           ushi_spirv_undefined_id(&state->index.input, user, id);
}

global *ushi_spirv_find_global(const reflector *state, uint32_t id) {
    uint32_t number = find_offset(&state->index.variables, indexed(&state->index, id)->definition);
    return number == USH_NONE ? NULL : &state->globals[number];
}

static NO_INLINE instruction find_own_decoration(reflector *state, uint32_t id, uint32_t decoration,
                                                 uint32_t operand) {
    instruction inst;
    for (uint32_t at = annotation_of(&state->index, id)->first_note; next_note(state, &at, &inst);)
        if (ush_spirv_opcode_class(inst.opcode) == USH_SPIRV_CLASS_ANNOTATION &&
            word_at(inst, 2) == decoration && (operand == USH_NONE || word_or(inst, 3, USH_NONE) == operand))
            return inst;
    return (instruction){0};
}

instruction ushi_spirv_find_decoration(reflector *state, uint32_t id, uint32_t decoration, uint32_t operand) {
    const id_note *notes = state->index.notes.items;
    instruction found = find_own_decoration(state, id, decoration, operand);
    for (uint32_t at = annotation_of(&state->index, id)->first_note; at && !found.count && spend(state, 1);
         at = notes[at].next)
        if (notes[at].group && notes[at].member == USH_NONE)
            found = find_own_decoration(state, notes[at].group, decoration, operand);
    return found;
}

static bool reflect_requirements(reflector *state) {
    ush_reflection *result = state->builder->result;
    arena *memory = state->builder->memory;
    result->version_major = state->index.input.header.major;
    result->version_minor = state->index.input.header.minor;
    uint32_t *values = ARENA_ARRAY(memory, uint32_t, state->index.requirements.count);
    if (!values)
        return false;
    result->capability_values = values;
    for (uint32_t i = 0; i < state->index.requirements.count; i++) {
        instruction inst = instruction_at(&state->index, state->index.requirements.items[i]);
        bool is_capability = inst.opcode == OP_CAPABILITY;
        ush_names *list = is_capability ? &result->capabilities : &result->extensions;
        const char *name = is_capability ? enum_name(state, &ushi_spirv_capability_names, word_at(inst, 1))
                                         : ushi_keep_name(memory, string_at(inst, 1));
        if (is_capability)
            values[list->count] = word_at(inst, 1);
        if (name && !LIST_APPEND(memory, list->names, list->count, name))
            return false;
    }
    return true;
}

/* The layout rules also hold for memory that is reached by its address. */
static bool check_address_layouts(reflector *state) {
    const module_index *index = &state->index;
    for (uint32_t i = 0; i < index->address_types.count; i++) {
        instruction pointer = instruction_at(index, index->address_types.items[i]);
        ush_block block = {.type = ushi_spirv_reflect_type(state, word_at(pointer, 3), 0, pointer)};
        if (!block.type || !ushi_check_layout(&state->judge, state->builder->types.count, &block, false))
            return false;
        state->builder->result->needs_scalar_layout |= block.needs_scalar_layout;
    }
    return true;
}

/* Nearly all of reflection's errors are about declarations. The other opcodes' names would add 20 KB to a
 * program. */
static const char *declaration_name(uint32_t opcode) {
    return ushi_spirv_name_in(NULL, &ushi_spirv_declaration_names, opcode);
}

bool ushi_spirv_run_reflector(reflector *state, job *work, view bytes, reflection_builder *builder) {
    enum { PHYSICAL_32 = 1, MEMORY_MODEL_OPEN_CL = 2 };
    stream input;
    *state = (reflector){.job = work, .builder = builder, .judge = {.job = work}};
    state->constants.index = &state->index;
    if (!ushi_spirv_stream_open_with(&input, work, bytes, &work->scratch, declaration_name))
        return false;
    if (input.header.provisional)
        return ushi_spirv_refuse_provisional(work, bytes.origin);
    if (!ushi_spirv_index(&state->index, &input, &work->scratch))
        return false;

    state->budget = state->constants.budget = module_budget(&input);
    instruction model = instruction_at(&state->index, state->index.memory_model);
    state->pointer_size = word_at(model, 1) == PHYSICAL_32 ? 4 : 8;
    state->is_opencl = word_at(model, 2) == MEMORY_MODEL_OPEN_CL;
    return reflect_requirements(state) && ushi_spirv_reflect_constants(state) &&
           ushi_spirv_reflect_globals(state) && check_address_layouts(state) &&
           ushi_spirv_reflect_entry_points(state) && !work->status;
}

bool ushi_spirv_reflect(job *work, view bytes, reflection_builder *builder) {
    reflector state;
    return ushi_spirv_run_reflector(&state, work, bytes, builder);
}
