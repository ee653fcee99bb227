/* The four classes of registers that resources are bound to, and their declarations. */
#ifndef USH_DXBC_READ_REGISTERS_H
#define USH_DXBC_READ_REGISTERS_H

#include "dxbc/read/decode.h"

typedef enum register_class { CLASS_B, CLASS_T, CLASS_S, CLASS_U, CLASS_COUNT } register_class;

#define CLASS_LETTERS "btsu"

/* No class has more registers than this before 5.1. */
enum { MOST_REGISTERS = 128 };

/* How many of an array's registers exist before 5.1; its first always counts. */
static inline uint32_t registers_in_reach(uint32_t first, uint32_t count) {
    return first < MOST_REGISTERS && count ? MIN(count, MOST_REGISTERS - first) : 1;
}

/* CLASS_COUNT for an operand that is not a resource. */
static inline register_class class_of_operand(const ush_dxbc_operand *operand) {
    switch (operand->index_count ? operand->type : 0) {
    case USH_DXBC_OPERAND_CONSTANT_BUFFER: return CLASS_B;
    case USH_DXBC_OPERAND_RESOURCE: return CLASS_T;
    case USH_DXBC_OPERAND_SAMPLER: return CLASS_S;
    case USH_DXBC_OPERAND_UAV: return CLASS_U;
    default: return CLASS_COUNT;
    }
}

static inline register_class class_of_letter(char letter) {
    return letter == 'b' ? CLASS_B : letter == 't' ? CLASS_T : letter == 's' ? CLASS_S : CLASS_U;
}

/* The operand that an instruction declares, or NULL. */
static inline const ush_dxbc_operand *declared_operand(const dxbc_instruction *instruction) {
    bool declares =
        instruction->head.operand_count && instruction->operands[0].role == USH_DXBC_ROLE_DECLARED;
    return declares ? &instruction->operands[0] : NULL;
}

/* From 5.1 on, the space that a resource's declaration ends with. */
static inline uint32_t declared_space(const dxbc_instruction *instruction) {
    return dxbc_word(instruction, instruction->used_words - 1);
}

#endif
