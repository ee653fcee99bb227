/* What an instruction does with its operands: which components, registers and semantics it reaches. */
#ifndef USH_D3D9_READ_OPERANDS_H
#define USH_D3D9_READ_OPERANDS_H

#include "d3d9/read/constants.h"
#include "d3d9/read/decode.h"

enum { D3D9_SAMPLER_COUNT = 16, D3D9_TEXTURE_2D = 2 };

/* In capitals, as HLSL spells them. */
extern const char ushi_d3d9_usages[D3D9_USAGE_COUNT][13];

/* The D3DSAMPLER_TEXTURE_TYPE of each sampler so far, plus one; 0 before its declaration. */
typedef struct d3d9_samplers {
    uint8_t types[D3D9_SAMPLER_COUNT];
} d3d9_samplers;

static inline void d3d9_note_sampler(d3d9_samplers *samplers, const d3d9_instruction *inst) {
    uint32_t target = inst->opcode == D3D9_OP_DCL && inst->name ? d3d9_operand(inst, 0) : 0;
    if (d3d9_type(target) == USH_D3D9_REGISTER_SAMPLER && d3d9_number(target) < D3D9_SAMPLER_COUNT)
        samplers->types[d3d9_number(target)] =
            (uint8_t)(d3d9_bits(d3d9_word(inst, 1), D3D9_TEXTURE_TYPE_AT, 4) + 1);
}

/* The components of its register that an operand reads or writes. */
uint32_t ushi_d3d9_components(const d3d9_instruction *inst, uint32_t index, const d3d9_samplers *samplers);

/* A matrix instruction reads a register for each row of its last operand. */
static inline uint32_t d3d9_register_span(const d3d9_instruction *inst, uint32_t index) {
    bool is_matrix = inst->opcode - D3D9_OP_M4X4 <= D3D9_OP_M3X2 - D3D9_OP_M4X4;
    return is_matrix && index + 1 == inst->operand_count ? d3d9_operation_of(inst)->slots : 1;
}

/* D3D9_SETS for a register that the application does not set. */
static inline d3d9_set d3d9_set_of(uint32_t type) {
    return type == USH_D3D9_REGISTER_CONSTANT  ? D3D9_FLOATS
           : type == USH_D3D9_REGISTER_SAMPLER ? D3D9_SAMPLERS
           : type == USH_D3D9_REGISTER_INTEGER ? D3D9_INTEGERS
           : type == USH_D3D9_REGISTER_BOOL    ? D3D9_BOOLS
                                               : D3D9_SETS;
}

static inline uint32_t d3d9_type_of(d3d9_set set) {
    static const uint8_t types[D3D9_SETS] = {USH_D3D9_REGISTER_BOOL, USH_D3D9_REGISTER_INTEGER,
                                             USH_D3D9_REGISTER_CONSTANT, USH_D3D9_REGISTER_SAMPLER};
    return types[set];
}

static inline d3d9_set d3d9_set_of_letter(char letter) {
    return letter == 'b'   ? D3D9_BOOLS
           : letter == 'i' ? D3D9_INTEGERS
           : letter == 'c' ? D3D9_FLOATS
                           : D3D9_SAMPLERS;
}

/* Before ps_2_0, the number of the destination chooses the sampler. */
static inline bool d3d9_samples_by_destination(const d3d9_instruction *inst, uint32_t profile) {
    return profile & D3D9_PS_1 && d3d9_operation_of(inst)->flags & D3D9_SAMPLES;
}

typedef struct d3d9_semantic {
    const char *name; /* NULL if the register has none of its own. */
    uint32_t index;
    bool is_output, is_system_value;
} d3d9_semantic;

/* `usage` is its declaration's token, or 0. */
d3d9_semantic ushi_d3d9_semantic(uint32_t token, uint32_t usage, uint32_t profile);
/* Whether the operand is an input or output. Before ps_1_4 a t register holds a coordinate only as the
 * destination of a texture instruction, and a result afterwards. */
bool ushi_d3d9_is_interface(const d3d9_instruction *inst, uint32_t index, uint32_t profile);

#endif
