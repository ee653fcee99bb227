/* Finds the declaration of each register that a listing shows, for its token's identity. That is the offset
 * of the declaration, but temporaries share one, so they are numbered apart. */
#ifndef USH_DXBC_LIST_DECLARED_H
#define USH_DXBC_LIST_DECLARED_H

#include "base/table.h"
#include "dxbc/read/decode.h"

/* Set `memory`, and zero the rest. */
typedef struct declared_registers {
    arena *memory;
    key_map offsets;
    uint32_t phase_offset; /* Each phase of a hull shader declares its own registers. */
    uint32_t first_temporary, temporary_count;
} declared_registers;

/* Takes each declaration before it is printed. */
void ushi_dxbc_note_declaration(declared_registers *self, const dxbc_instruction *instruction);
/* These give USH_NONE for what is not declared, and if `self` is NULL. */
uint32_t ushi_dxbc_operand_identity(const declared_registers *self, const ush_dxbc_operand *operand);
uint32_t ushi_dxbc_register_identity(const declared_registers *self, uint32_t type, uint32_t number);

#endif
