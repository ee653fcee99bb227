/* Every operation: its spelling, its operands, its cost, and the profiles that have it. */
#ifndef USH_D3D9_READ_OPERATIONS_H
#define USH_D3D9_READ_OPERATIONS_H

#include "base/bytes.h"

/* Profiles that take the same instructions share a bit. 2_sw counts as 2_x, and 3_sw as 3_0. */
enum {
    D3D9_VS_1 = 1 << 0,
    D3D9_VS_2 = 1 << 1,
    D3D9_VS_2X = 1 << 2,
    D3D9_VS_3 = 1 << 3,
    D3D9_PS_11 = 1 << 4,
    D3D9_PS_12 = 1 << 5, /* And ps_1_3. */
    D3D9_PS_14 = 1 << 6,
    D3D9_PS_2 = 1 << 7,
    D3D9_PS_2X = 1 << 8,
    D3D9_PS_3 = 1 << 9,

    D3D9_VS_2_UP = D3D9_VS_2 | D3D9_VS_2X | D3D9_VS_3,
    D3D9_VS = D3D9_VS_1 | D3D9_VS_2_UP,
    D3D9_PS_BEFORE_14 = D3D9_PS_11 | D3D9_PS_12,
    D3D9_PS_1 = D3D9_PS_BEFORE_14 | D3D9_PS_14,
    D3D9_PS_2_UP = D3D9_PS_2 | D3D9_PS_2X | D3D9_PS_3,
    D3D9_PS = D3D9_PS_1 | D3D9_PS_2_UP,
    D3D9_MODEL_1 = D3D9_VS_1 | D3D9_PS_1,
    D3D9_MODEL_3 = D3D9_VS_3 | D3D9_PS_3,
    D3D9_DYNAMIC_FLOW = D3D9_VS_2X | D3D9_PS_2X | D3D9_MODEL_3,
    D3D9_STATIC_FLOW = D3D9_VS_2 | D3D9_DYNAMIC_FLOW,
    D3D9_ANY = D3D9_VS | D3D9_PS
};

/* The opcodes that code names. */
enum {
    D3D9_OP_NOP = 0,
    D3D9_OP_MOV = 1,
    D3D9_OP_M4X4 = 20,
    D3D9_OP_M3X2 = 24,
    D3D9_OP_CALL = 25,
    D3D9_OP_CALLNZ = 26,
    D3D9_OP_LOOP = 27,
    D3D9_OP_RET = 28,
    D3D9_OP_ENDLOOP = 29,
    D3D9_OP_LABEL = 30,
    D3D9_OP_DCL = 31,
    D3D9_OP_SINCOS = 37,
    D3D9_OP_REP = 38,
    D3D9_OP_ENDREP = 39,
    D3D9_OP_IF = 40,
    D3D9_OP_IFC = 41,
    D3D9_OP_ELSE = 42,
    D3D9_OP_ENDIF = 43,
    D3D9_OP_BREAK = 44,
    D3D9_OP_BREAKC = 45,
    D3D9_OP_MOVA = 46,
    D3D9_OP_DEFB = 47,
    D3D9_OP_DEFI = 48,
    D3D9_OP_TEXCOORD = 64,
    D3D9_OP_TEXKILL = 65,
    D3D9_OP_TEXLD = 66,
    D3D9_OP_DEF = 81,
    D3D9_OP_TEXM3X2DEPTH = 84,
    D3D9_OP_TEXDEPTH = 87,
    D3D9_OP_TEXLDD = 93,
    D3D9_OP_TEXLDL = 95,
    D3D9_OP_BREAKP = 96,
    D3D9_OP_PHASE = 0xfffd,
    D3D9_OP_END = 0xffff
};

enum {
    D3D9_WRITES = 1 << 0,  /* Its first operand has a mask, not a swizzle. */
    D3D9_TEXTURE = 1 << 1, /* It takes a texture slot. */
    D3D9_SAMPLES = 1 << 2,
    D3D9_COMPARES = 1 << 3, /* Its controls hold a comparison. */
    D3D9_OPENS = 1 << 4,
    D3D9_CLOSES = 1 << 5,
    D3D9_FLOW = 1 << 6,
    D3D9_DECLARES = 1 << 7
};

typedef struct d3d9_operation {
    char name[13];
    uint8_t operand_count; /* Without a predicate. */
    uint8_t slots, flags;
    uint16_t profiles;
} d3d9_operation;

/* An operation's row is its opcode. Rows in the gap after defi hold what changes with the version. */
enum {
    D3D9_ROW_UNKNOWN = D3D9_OP_DEFI + 1,
    D3D9_ROW_PHASE,
    D3D9_ROW_SINCOS_3,
    D3D9_ROW_TEXCRD,
    D3D9_ROW_TEX,
    D3D9_ROW_TEXLD_14,
    D3D9_ROW_COUNT = D3D9_OP_BREAKP + 1
};

extern const d3d9_operation ushi_d3d9_operations[D3D9_ROW_COUNT];

static inline uint32_t d3d9_row_of(uint32_t opcode, uint32_t profile) {
    if (opcode <= D3D9_OP_DEFI)
        return opcode == D3D9_OP_SINCOS && profile & D3D9_MODEL_3 ? D3D9_ROW_SINCOS_3 : opcode;
    if (opcode == D3D9_OP_TEXLD && profile & D3D9_PS_1)
        return profile & D3D9_PS_14 ? D3D9_ROW_TEXLD_14 : D3D9_ROW_TEX;
    if (opcode == D3D9_OP_TEXCOORD && profile & D3D9_PS_14)
        return D3D9_ROW_TEXCRD;
    if (opcode >= D3D9_OP_TEXCOORD && opcode < D3D9_ROW_COUNT)
        return opcode;
    return opcode == D3D9_OP_PHASE ? D3D9_ROW_PHASE : D3D9_ROW_UNKNOWN;
}

/* How many words of values follow the register of a def, defi or defb. */
static inline uint32_t d3d9_value_count(uint32_t opcode) {
    return opcode == D3D9_OP_DEF || opcode == D3D9_OP_DEFI ? 4 : opcode == D3D9_OP_DEFB;
}

#endif
