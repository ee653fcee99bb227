#include "dxbc/list/declared.h"
#include "dxbc/read/registers.h"

/* Several declarations may share an input or an output register, each with some of its components. */
enum { ANY_COMPONENT = 4 };

enum { MOST_TEMPORARIES = 4096 };

static uint64_t register_key(uint32_t type, uint32_t number, uint32_t component) {
    return (uint64_t)number << 32 | type << 3 | component;
}

static uint32_t register_number(const ush_dxbc_operand *operand) {
    if (!operand->index_count)
        return 0;
    switch (operand->type) {
    case USH_DXBC_OPERAND_IMMEDIATE_CONSTANT_BUFFER: return 0;
    /* The first of two indices chooses a vertex. */
    case USH_DXBC_OPERAND_INPUT:
    case USH_DXBC_OPERAND_INPUT_CONTROL_POINT:
    case USH_DXBC_OPERAND_OUTPUT_CONTROL_POINT:
        return (uint32_t)operand->indices[operand->index_count - 1].value;
    default: return (uint32_t)operand->indices[0].value;
    }
}

static void declare_register(declared_registers *self, uint64_t key, const dxbc_instruction *instruction) {
    uint32_t known = ushi_key_map_get(&self->offsets, key);
    if (known == USH_NONE || known < self->phase_offset)
        ushi_key_map_set(&self->offsets, self->memory, key, (uint32_t)instruction->head.offset);
}

/* What a declaration with no operand declares; USH_NONE if that is no register. */
static uint32_t implied_type(const ush_dxbc_instruction *head) {
    switch (head->opcode) {
    case DXBC_OP_DCL_INDEXABLE_TEMP: return USH_DXBC_OPERAND_INDEXABLE_TEMP;
    case DXBC_OP_DCL_FUNCTION_BODY: return USH_DXBC_OPERAND_FUNCTION_BODY;
    case DXBC_OP_DCL_FUNCTION_TABLE: return USH_DXBC_OPERAND_FUNCTION_TABLE;
    case DXBC_OP_DCL_INTERFACE: return USH_DXBC_OPERAND_INTERFACE;
    case DXBC_OP_CUSTOMDATA:
        return head->controls == DXBC_DATA_CONSTANTS ? USH_DXBC_OPERAND_IMMEDIATE_CONSTANT_BUFFER : USH_NONE;
    default: return USH_NONE;
    }
}

void ushi_dxbc_note_declaration(declared_registers *self, const dxbc_instruction *instruction) {
    const ush_dxbc_instruction *head = &instruction->head;
    const ush_dxbc_operand *operand = declared_operand(instruction);
    uint32_t type = implied_type(head);
    if (head->opcode == DXBC_OP_DCL_TEMPS) {
        self->first_temporary += self->temporary_count;
        self->temporary_count = MIN(ush_dxbc_word(head, head->first_trailing), MOST_TEMPORARIES);
    } else if (type != USH_NONE) {
        uint32_t number = head->opcode != DXBC_OP_CUSTOMDATA ? ush_dxbc_word(head, head->first_trailing) : 0;
        declare_register(self, register_key(type, number, ANY_COMPONENT), instruction);
    } else if (operand && instruction->row && instruction->row->form != DXBC_FORM_INDEX_RANGE) {
        uint32_t mask = operand->selection == USH_DXBC_SELECT_MASK ? operand->components : 0;
        for (mask |= 1 << ANY_COMPONENT; mask; mask &= mask - 1)
            declare_register(self, register_key(operand->type, register_number(operand), lowest_bit(mask)),
                             instruction);
    }
}

uint32_t ushi_dxbc_register_identity(const declared_registers *self, uint32_t type, uint32_t number) {
    /* A call comes before its label, whose offset is not known yet. No offset has the top bit. */
    if (type == USH_DXBC_OPERAND_LABEL)
        return number | UINT32_C(1) << 31;
    return self ? ushi_key_map_get(&self->offsets, register_key(type, number, ANY_COMPONENT)) : USH_NONE;
}

uint32_t ushi_dxbc_operand_identity(const declared_registers *self, const ush_dxbc_operand *operand) {
    if (!self)
        return USH_NONE;
    uint32_t number = register_number(operand), first = operand->components & 3;
    if (operand->type == USH_DXBC_OPERAND_TEMP)
        return number < self->temporary_count ? (self->first_temporary + number) | UINT32_C(3) << 30
                                              : USH_NONE;
    if (operand->selection == USH_DXBC_SELECT_MASK)
        first = lowest_bit(operand->components | 1 << ANY_COMPONENT);
    uint32_t whole = ushi_dxbc_register_identity(self, operand->type, number);
    uint32_t part = ushi_key_map_get(&self->offsets, register_key(operand->type, number, first));
    /* A part that is declared before its whole is left from an earlier phase. */
    return part != USH_NONE && part >= whole ? part : whole;
}
