/* Finds a container's signatures, and the rows that describe each input and output register. */
#ifndef USH_DXBC_READ_SIGNATURES_H
#define USH_DXBC_READ_SIGNATURES_H

#include "container/parts/signature.h"
#include "dxbc/read/registers.h"

typedef enum signature_kind { INPUTS, OUTPUTS, PATCH_CONSTANTS, SIGNATURE_KINDS } signature_kind;

enum { STREAM_COUNT = 4, SIGNATURE_REGISTERS = 32 };

typedef struct signature_map {
    view part; /* Its `data` is NULL if the container lacks this signature. */
    ush_signature signature;
    uint16_t rows[STREAM_COUNT][SIGNATURE_REGISTERS][4]; /* Each component's row index plus one, or 0. */
} signature_map;

/* Of several forms of one signature, this gives the newest. */
view ushi_dxbc_find_signature(const container *box, signature_kind which);
/* Fills in `maps`, which must start as zeros. */
bool ushi_dxbc_map_signatures(job *work, const container *box, uint32_t stage,
                              signature_map maps[SIGNATURE_KINDS]);

/* In a hull shader's fork and join phases, the o registers are patch constants. */
static inline bool starts_patch_phase(uint32_t opcode) {
    return opcode == DXBC_OP_HS_FORK_PHASE || opcode == DXBC_OP_HS_JOIN_PHASE;
}

/* Gives the signature that should list an operand's register, or SIGNATURE_KINDS if none should. */
static inline signature_kind signature_of(const ush_dxbc_operand *operand, bool in_patch_phase) {
    switch (operand->index_count ? operand->type : 0) {
    case USH_DXBC_OPERAND_INPUT:
    case USH_DXBC_OPERAND_INPUT_CONTROL_POINT: return INPUTS;
    case USH_DXBC_OPERAND_OUTPUT: return in_patch_phase ? PATCH_CONSTANTS : OUTPUTS;
    case USH_DXBC_OPERAND_OUTPUT_CONTROL_POINT: return OUTPUTS;
    case USH_DXBC_OPERAND_PATCH_CONSTANT: return PATCH_CONSTANTS;
    default: return SIGNATURE_KINDS;
    }
}

#endif
