/* The four classes of registers that resources are bound to, and their declarations. */
#ifndef USH_DXBC_READ_REGISTERS_H
#define USH_DXBC_READ_REGISTERS_H

#include "dxbc/read/decode.h"

typedef enum register_class { CLASS_B, CLASS_T, CLASS_S, CLASS_U, CLASS_COUNT } register_class;

#define CLASS_LETTERS "btsu"

/* No class has more registers than this before 5.1. */
enum { MAX_REGISTERS = 128 };

/* Counts the registers of an array that exist before 5.1. The first always counts. */
static inline uint32_t existing_registers(uint32_t first, uint32_t count) {
    return first < MAX_REGISTERS && count ? MIN(count, MAX_REGISTERS - first) : 1;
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

/* Gives the size of a declared constant buffer, in rows of 16 bytes. */
static inline uint64_t declared_rows(const dxbc_instruction *instruction, bool has_ranges) {
    return has_ranges ? dxbc_trailing(instruction, 0) : instruction->operands[0].indices[1].value;
}

/* Gives a typed resource's dimension as RDEF numbers it (D3D_SRV_DIMENSION), or USH_NONE. */
static inline uint32_t declared_dimension(const dxbc_instruction *instruction) {
    static const uint8_t dimensions[] = {0, 1, 2, 4, 6, 8, 9, 3, 5, 7, 10};
    uint32_t value = dxbc_control_field(instruction);
    return value < COUNT_OF(dimensions) ? dimensions[value] : USH_NONE;
}

static inline bool declares_comparison_sampler(const dxbc_instruction *instruction) {
    enum { MODE_COMPARISON = 1 };
    return dxbc_control_field(instruction) == MODE_COMPARISON;
}

/* Before 5.1, a pixel shader's render targets and then its UAVs share one row of slots. This gives the first
 * slot that an instruction leaves to UAVs: the one after the render target that it declares, or else 0. */
static inline uint32_t first_uav_slot(const ush_dxbc_walker *program, const dxbc_instruction *instruction) {
    enum { RENDER_TARGETS = 8 };
    const ush_dxbc_operand *output = declared_operand(instruction);
    bool is_target = output && output->type == USH_DXBC_OPERAND_OUTPUT &&
                     output->indices[0].value < RENDER_TARGETS && program->kind == SHADER_PIXEL &&
                     !dxbc_has_ranges(program);
    return is_target ? (uint32_t)output->indices[0].value + 1 : 0;
}

#endif
