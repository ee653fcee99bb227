/* Works out which part of a buffer a computed offset points to. */
#include "dxil/reflect/flow.h"

enum { UNSEEN, OPEN, KNOWN };

static uint32_t known_minimum(const offset_finder *finder, uint32_t operand) {
    const ush_llvm_value *constant = integer_operand(finder->module, operand);
    if (constant)
        return (uint32_t)constant->as.bits;
    return operand < finder->module->values.count && finder->states[operand] == KNOWN
               ? finder->minimum[operand]
               : 0;
}

/* The instruction that defines a value, if the value's minimum follows from its operands' minimums. */
static const ush_llvm_instruction *offset_instruction(const llvm_module *module, uint32_t value) {
    if (value >= module->values.count || module->values.items[value].kind != USH_LLVM_VALUE_INSTRUCTION)
        return NULL;
    const ush_llvm_instruction *instruction = &module->instructions.items[module->values.items[value].index];
    ush_llvm_opcode opcode = instruction->opcode;
    bool is_followed = opcode == USH_LLVM_ADD || opcode == USH_LLVM_OR || opcode == USH_LLVM_SELECT ||
                       opcode == USH_LLVM_PHI;
    return is_followed ? instruction : NULL;
}

static uint32_t combine(const offset_finder *finder, const ush_llvm_instruction *instruction) {
    const uint32_t *operands = instruction->operands;
    if (instruction->opcode == USH_LLVM_ADD)
        return known_minimum(finder, operands[0]) + known_minimum(finder, operands[1]);
    if (instruction->opcode == USH_LLVM_OR)
        return known_minimum(finder, operands[0]) | known_minimum(finder, operands[1]);
    uint32_t minimum = UINT32_MAX;
    bool is_phi = instruction->opcode == USH_LLVM_PHI;
    for (uint32_t i = !is_phi; i < instruction->operand_count; i += 1U + is_phi)
        minimum = MIN(minimum, known_minimum(finder, operands[i]));
    return minimum;
}

uint32_t ushi_dxil_min_offset(offset_finder *finder, uint32_t value) {
    const llvm_module *module = finder->module;
    arena *memory = &finder->job->scratch;
    if (!offset_instruction(module, value)) {
        const ush_llvm_value *constant = integer_operand(module, value);
        return constant ? (uint32_t)constant->as.bits : 0;
    }
    if (!finder->states) {
        finder->minimum = ARENA_ARRAY(memory, uint32_t, module->values.count);
        finder->states = ARENA_ZEROED(memory, uint8_t, module->values.count);
    }
    if (!finder->minimum || !finder->states || !VECTOR_PUSH(memory, &finder->pending, value))
        return 0;
    while (finder->pending.count) {
        uint32_t top = finder->pending.items[finder->pending.count - 1];
        const ush_llvm_instruction *instruction = offset_instruction(module, top);
        if (finder->states[top] != UNSEEN) {
            if (finder->states[top] == OPEN)
                finder->minimum[top] = combine(finder, instruction);
            finder->states[top] = KNOWN;
            finder->pending.count--;
            continue;
        }
        finder->states[top] = OPEN;
        for (uint32_t i = 0; i < instruction->operand_count; i++) {
            uint32_t operand = instruction->operands[i];
            if (offset_instruction(module, operand) && finder->states[operand] == UNSEEN &&
                !VECTOR_PUSH(memory, &finder->pending, operand))
                return 0;
        }
    }
    /* An index such as `i - 1` still stays inside the buffer. */
    return finder->minimum[value] > INT32_MAX ? 0 : finder->minimum[value];
}

static uint8_t halves_taken_by(const llvm_module *module, const ush_llvm_instruction *user) {
    if (user->opcode == USH_LLVM_TRUNC && module->types.items[user->type].count <= 16)
        return LOW_HALF;
    const ush_llvm_value *shift =
        user->opcode == USH_LLVM_LSHR ? integer_operand(module, user->operands[1]) : NULL;
    return shift && shift->as.bits == 16 ? HIGH_HALF : LOW_HALF | HIGH_HALF;
}

uint32_t ushi_dxil_halves_used(offset_finder *finder, uint32_t value) {
    const llvm_module *module = finder->module;
    if (!finder->halves) {
        finder->halves = ARENA_ZEROED(&finder->job->scratch, uint8_t, module->values.count);
        for (uint32_t i = 0; finder->halves && i < module->instructions.count; i++) {
            const ush_llvm_instruction *user = &module->instructions.items[i];
            uint8_t halves = halves_taken_by(module, user);
            for (uint32_t j = 0; j < user->operand_count; j++)
                if (user->operands[j] < module->values.count)
                    finder->halves[user->operands[j]] |= halves;
        }
    }
    return finder->halves && finder->halves[value] ? finder->halves[value] : LOW_HALF | HIGH_HALF;
}
