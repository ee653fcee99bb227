/* The public cursors over instructions and operands. */
#include "dxbc/read/decode.h"

ush_status ush_dxbc_walk_begin(ush_dxbc_walker *walker, const ush_container *box, ush_error *error) {
    job work;
    container opened = container_from_public(box);
    ushi_job_begin(&work, NULL, error);
    ushi_dxbc_begin(&work, &opened, walker);
    return ushi_job_end(&work);
}

bool ush_dxbc_next(ush_dxbc_walker *walker, ush_dxbc_instruction *instruction) {
    dxbc_instruction decoded;
    if (!ushi_dxbc_next(walker, &decoded))
        return false;
    *instruction = decoded.head;
    return true;
}

ush_status ush_dxbc_walk_end(const ush_dxbc_walker *walker, ush_error *error) {
    job work;
    ushi_job_begin(&work, NULL, error);
    ushi_dxbc_end(&work, walker);
    return ushi_job_end(&work);
}

uint32_t ush_dxbc_word(const ush_dxbc_instruction *instruction, uint32_t index) {
    return index < instruction->word_count ? load32(instruction->data + (size_t)index * 4) : 0;
}

const char *ush_dxbc_opcode_name(uint32_t opcode) {
    const dxbc_opcode *row = dxbc_find_opcode(opcode);
    return row ? row->name : NULL;
}

enum { NEXT_OPERAND, NEXT_WORD };

void ush_dxbc_operands_begin(ush_dxbc_operands *operands, const ush_dxbc_instruction *instruction) {
    *operands = (ush_dxbc_operands){instruction, {[NEXT_WORD] = instruction->first_operand}};
}

static bool source_at(view words, uint32_t word, ush_dxbc_value_type type, ush_dxbc_operand *operand) {
    size_t at = (size_t)word * 4;
    *operand = (ush_dxbc_operand){.role = USH_DXBC_ROLE_SOURCE, .value_type = (uint8_t)type};
    return ushi_dxbc_decode_operand(view_part(words, at, words.size - at), 0, operand);
}

bool ush_dxbc_next_operand(ush_dxbc_operands *operands, ush_dxbc_operand *operand) {
    const ush_dxbc_instruction *instruction = operands->instruction;
    view words = dxbc_words(instruction);
    uint32_t index = operands->state[NEXT_OPERAND];
    if (index >= instruction->operand_count ||
        !source_at(words, operands->state[NEXT_WORD], USH_DXBC_VALUE_UNTYPED, operand))
        return false;
    if (instruction->opcode != DXBC_OP_CUSTOMDATA) {
        uint8_t slot = ushi_dxbc_opcodes[instruction->opcode].slots[index];
        operand->role = (uint8_t)dxbc_slot_role(slot);
        operand->value_type = (uint8_t)dxbc_slot_type(slot);
    }
    operands->state[NEXT_OPERAND]++;
    operands->state[NEXT_WORD] += operand->word_count;
    return true;
}

bool ush_dxbc_relative(const ush_dxbc_operand *operand, uint32_t index, ush_dxbc_operand *relative) {
    view words = {operand->data, (size_t)operand->word_count * 4, operand->offset};
    return index < operand->index_count && operand->indices[index].relative_at &&
           source_at(words, operand->indices[index].relative_at, USH_DXBC_VALUE_INT, relative);
}
