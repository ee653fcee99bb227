/* Follows the offsets that fxc works out in registers: an atomic's, and those of indexed members. */
#include "dxbc/reflect/reflect.h"

bool ushi_dxbc_begin_offsets(dxbc_reflector *reflector) {
    if (!reflector->offsets.values)
        reflector->offsets.values = ARENA_ARRAY(&reflector->job->scratch, temp_offsets, TRACKED_TEMPS);
    return reflector->offsets.values != NULL;
}

static bool is_tracked(const ush_dxbc_operand *operand) {
    return operand->type == USH_DXBC_OPERAND_TEMP && operand->index_count == 1 &&
           operand->indices[0].value < TRACKED_TEMPS;
}

bool ushi_dxbc_offsets_in(const known_offsets *known, const ush_dxbc_operand *operand, unsigned lane,
                          offset_set *offsets) {
    *offsets = unknown_offset();
    if (operand->modifiers)
        return false;
    if (operand->type == USH_DXBC_OPERAND_IMMEDIATE32 && operand->value_count) {
        *offsets = fixed_offset(operand->values[operand->value_count == 4 ? lane : 0]);
        return true;
    }
    uint32_t component = component_in(operand, lane);
    if (!is_tracked(operand) || !(known->masks[operand->indices[0].value] >> component & 1))
        return false;
    *offsets = known->values[operand->indices[0].value][component];
    return true;
}

/* What the instruction writes to a lane. A product shows an index, but a sum or a copy of something unknown
 * may be of a constant that was forgotten. */
static bool evaluate(const known_offsets *known, const dxbc_instruction *instruction, unsigned lane,
                     offset_set *result) {
    uint32_t opcode = instruction->head.opcode;
    const ush_dxbc_operand *sources = &instruction->operands[opcode == DXBC_OP_IMUL ? 2 : 1];
    bool is_known = ushi_dxbc_offsets_in(known, &sources[0], lane, result);
    if (opcode == DXBC_OP_MOV)
        return is_known && !(instruction->head.controls & DXBC_SATURATE);
    offset_set other;
    is_known &= ushi_dxbc_offsets_in(known, &sources[1], lane, &other);
    if (opcode == DXBC_OP_IADD) {
        *result = ushi_offset_sum(*result, other);
        return is_known;
    }
    if (opcode == DXBC_OP_ISHL && !other.step)
        other = fixed_offset(1U << (other.first & 31));
    else if (opcode == DXBC_OP_ISHL)
        return false;
    *result = ushi_offset_product(*result, other);
    if (opcode == DXBC_OP_IMAD) {
        ushi_dxbc_offsets_in(known, &sources[2], lane, &other);
        *result = ushi_offset_sum(*result, other);
    }
    return true;
}

void ushi_dxbc_track_offsets(known_offsets *known, const dxbc_instruction *instruction) {
    const ush_dxbc_instruction *head = &instruction->head;
    uint32_t opcode = head->opcode;
    if ((head->instruction_class == USH_DXBC_CLASS_FLOW && opcode != DXBC_OP_IF) ||
        head->instruction_class == USH_DXBC_CLASS_PHASE)
        memset(known->masks, 0, sizeof known->masks);
    bool is_followed = opcode == DXBC_OP_MOV || opcode == DXBC_OP_IADD || opcode == DXBC_OP_ISHL ||
                       opcode == DXBC_OP_IMUL || opcode == DXBC_OP_IMAD;
    /* Backwards, so that imul's low half is worked out before its high half overwrites a source. */
    for (uint32_t i = MIN(head->operand_count, 2); i--;) {
        const ush_dxbc_operand *target = &instruction->operands[i];
        if (target->role != USH_DXBC_ROLE_DESTINATION || !is_tracked(target))
            continue;
        temp_offsets results;
        uint32_t found = 0;
        for (unsigned lane = 0; is_followed && i == (opcode == DXBC_OP_IMUL) && lane < 4; lane++)
            if (target->components >> lane & 1 && evaluate(known, instruction, lane, &results[lane]))
                found |= 1U << lane;
        size_t temp = (size_t)target->indices[0].value;
        known->masks[temp] = (uint8_t)((known->masks[temp] & ~(uint32_t)target->components) | found);
        for (; found; found &= found - 1)
            known->values[temp][lowest_bit(found)] = results[lowest_bit(found)];
    }
}
