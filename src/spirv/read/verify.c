/* Checks that a module is well formed. It reads every operand, but does not validate types or control flow.
 */
#include "spirv/read/index.h"
#include "spirv/read/operands.h"
#include "spirv/spirv.h"

typedef struct verifier {
    const stream *input;
    module_index index;
    ush_spirv_tracker tracker;
    bool has_warned;
} verifier;

static void warn_of_unknown(verifier *state, instruction inst) {
    if (!state->has_warned)
        ushi_warn(
            state->input->job, file_offset(state->input, inst),
            "an instruction with opcode %u uses something that is not in this version's grammar, so the "
            "module was not checked in full",
            inst.opcode);
    state->has_warned = true;
}

static bool verify_id(const verifier *state, instruction inst, uint32_t id) {
    const stream *input = state->input;
    if (id >= input->header.id_bound)
        return MALFORMED(input->job, file_offset(input, inst),
                         "%s has id %%%u, which is not below the bound of %u",
                         ush_spirv_opcode_name(inst.opcode), id, input->header.id_bound);
    return tracked(&state->tracker, id)->role != ROLE_UNDEFINED || state->tracker.incomplete ||
           ushi_spirv_undefined_id(input, inst, id);
}

static bool comes_before(const verifier *state, instruction inst, uint32_t id) {
    return definition_of(&state->index, id).words < inst.words ||
           MALFORMED(state->input->job, file_offset(state->input, inst),
                     "%s cannot be read without %%%u, which is defined only after it",
                     ush_spirv_opcode_name(inst.opcode), id);
}

/* Drivers and assemblers read in one pass, so a type or import that decides how operands are decoded must
 * come first. */
static bool verify_order(const verifier *state, instruction inst) {
    switch (inst.opcode) {
    case OP_CONSTANT:
    case OP_SPEC_CONSTANT: return comes_before(state, inst, word_at(inst, 1));
    case OP_SWITCH:
        return comes_before(state, inst, word_at(inst, 1)) &&
               comes_before(state, inst, tracked(&state->tracker, word_at(inst, 1))->type);
    case OP_EXT_INST:
    case OP_EXT_INST_WITH_FORWARD_REFS_KHR: return comes_before(state, inst, word_at(inst, 3));
    default: return true;
    }
}

static bool verify_operands(verifier *state, instruction inst) {
    const grammar_entry *entry = find_opcode(inst.opcode);
    operand_cursor cursor;
    operand found;
    if (!entry)
        warn_of_unknown(state, inst);
    operands_begin(&cursor, &state->tracker, inst, entry, 1);
    while (next_operand(&cursor, &found)) {
        bool is_id = found.kind == USH_SPIRV_OPERAND_ID || found.kind == USH_SPIRV_OPERAND_RESULT ||
                     found.kind == USH_SPIRV_OPERAND_RESULT_TYPE;
        if (is_id && !verify_id(state, inst, found.value))
            return false;
        if (found.is_unknown)
            warn_of_unknown(state, inst);
    }
    return !cursor.problem || bad_instruction(state->input, inst, cursor.problem);
}

bool ushi_spirv_verify(job *work, view bytes) {
    stream input;
    if (!ushi_spirv_stream_open(&input, work, bytes, &work->scratch))
        return false;
    if (input.header.provisional)
        return ushi_spirv_verify_provisional(&input);

    /* The index checks the module's outline: its functions, entry points and memory model. */
    verifier state = {.input = &input};
    if (!ushi_spirv_index(&state.index, &input, &work->scratch) ||
        !ushi_spirv_track_module(&state.tracker, &input, &work->scratch))
        return false;
    for (instruction inst = before_first(&input); next_instruction(&input, &inst);)
        if (!verify_operands(&state, inst) || !verify_order(&state, inst))
            return false;
    return !work->status;
}
