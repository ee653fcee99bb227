/* Works out which part of a buffer a computed offset points to. */
#include "dxil/reflect/flow.h"

enum { UNSEEN, OPEN, KNOWN };

static offset_set known_offsets(const offset_finder *finder, uint32_t operand) {
    const ush_llvm_value *constant = integer_operand(finder->module, operand);
    if (constant)
        return fixed_offset((uint32_t)constant->as.bits);
    return finder->states && operand < finder->module->values.count && finder->states[operand] == KNOWN
               ? finder->known[operand]
               : unknown_offset();
}

/* The instruction that defines a value, if what it can be follows from what its operands can be. */
static const ush_llvm_instruction *offset_instruction(const llvm_module *module, uint32_t value) {
    const ush_llvm_instruction *instruction = instruction_for(module, value);
    if (!instruction)
        return NULL;
    ush_llvm_opcode opcode = instruction->opcode;
    bool is_followed = opcode == USH_LLVM_ADD || opcode == USH_LLVM_OR || opcode == USH_LLVM_SELECT ||
                       opcode == USH_LLVM_PHI || opcode == USH_LLVM_MUL || opcode == USH_LLVM_SHL;
    return is_followed ? instruction : NULL;
}

/* Compilers write a sum as `or` when its terms share no bits. */
static offset_set bitwise_or(offset_set a, offset_set b) {
    uint32_t fixed_bits = (a.step & (0 - a.step)) - 1;
    if (!b.step && !((uint32_t)b.first & ((uint32_t)a.first | ~fixed_bits)))
        return ushi_offset_sum(a, b);
    return ushi_offset_sum(fixed_offset((uint32_t)(a.first | b.first)), unknown_offset());
}

static offset_set combine(const offset_finder *finder, const ush_llvm_instruction *instruction) {
    const uint32_t *operands = instruction->operands;
    bool is_phi = instruction->opcode == USH_LLVM_PHI;
    if (is_phi || instruction->opcode == USH_LLVM_SELECT) {
        offset_set any =
            instruction->operand_count ? known_offsets(finder, operands[!is_phi]) : unknown_offset();
        for (uint32_t i = 2; i < instruction->operand_count; i += 2)
            any = ushi_offset_either(any, known_offsets(finder, operands[i]));
        return any;
    }
    offset_set a = known_offsets(finder, operands[0]), b = known_offsets(finder, operands[1]);
    switch (instruction->opcode) {
    case USH_LLVM_ADD: return ushi_offset_sum(a, b);
    case USH_LLVM_OR: return bitwise_or(a, b);
    case USH_LLVM_MUL: return ushi_offset_product(a, b);
    default: return b.step ? unknown_offset() : ushi_offset_product(a, fixed_offset(1U << (b.first & 31)));
    }
}

offset_set ushi_dxil_offsets(offset_finder *finder, uint32_t value) {
    const llvm_module *module = finder->module;
    arena *memory = &finder->job->scratch;
    if (!offset_instruction(module, value))
        return known_offsets(finder, value);
    if (!finder->states) {
        finder->known = ARENA_ARRAY(memory, offset_set, module->values.count);
        finder->states = ARENA_ZEROED(memory, uint8_t, module->values.count);
    }
    if (!finder->known || !finder->states || !VECTOR_PUSH(memory, &finder->pending, value))
        return unknown_offset();
    while (finder->pending.count) {
        uint32_t top = finder->pending.items[finder->pending.count - 1];
        const ush_llvm_instruction *instruction = offset_instruction(module, top);
        if (finder->states[top] != UNSEEN) {
            if (finder->states[top] == OPEN)
                finder->known[top] = combine(finder, instruction);
            finder->states[top] = KNOWN;
            finder->pending.count--;
            continue;
        }
        finder->states[top] = OPEN;
        for (uint32_t i = 0; i < instruction->operand_count; i++) {
            uint32_t operand = instruction->operands[i];
            if (offset_instruction(module, operand) && finder->states[operand] == UNSEEN &&
                !VECTOR_PUSH(memory, &finder->pending, operand))
                return unknown_offset();
        }
    }
    return finder->known[value];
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
