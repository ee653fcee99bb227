/* Divides a program into instructions, and those into operands. The rest of the format reads through this. */
#ifndef USH_D3D9_READ_DECODE_H
#define USH_D3D9_READ_DECODE_H

#include "base/job.h"
#include "d3d9/magic.h"
#include "d3d9/read/operations.h"
#include "unshade/d3d9.h"

typedef ush_d3d9_walker d3d9_walker;
typedef ush_d3d9_instruction d3d9_instruction;

/* In an instruction's first token. */
enum { D3D9_CONTROLS_AT = 16, D3D9_LENGTH_AT = 24, D3D9_PREDICATED = 1 << 28, D3D9_COISSUED = 1 << 30 };

/* In an operand's token. */
#define D3D9_OPERAND UINT32_C(0x80000000)
enum {
    D3D9_NUMBERS = 1 << 11,
    D3D9_RELATIVE = 1 << 13,
    D3D9_COMPONENTS_AT = 16,
    D3D9_RESULT_MODIFIERS_AT = 20,
    D3D9_MODIFIER_AT = 24 /* A source's modifier, or a destination's shift. */
};
enum { D3D9_ALL = 0xf, D3D9_XYZW = 0xe4, D3D9_EACH_PLACE = 0x55 };
enum { D3D9_SATURATE = 1, D3D9_PARTIAL = 2, D3D9_CENTROID = 4 };
/* c2048 and up have three more types, from this one. */
enum { D3D9_MORE_CONSTANTS = 11, D3D9_CONSTANT_COUNT = 4 * D3D9_NUMBERS };

/* In a dcl's usage token. */
enum { D3D9_USAGE_INDEX_AT = 16, D3D9_TEXTURE_TYPE_AT = 27 };
enum {
    D3D9_USAGE_POSITION = 0,
    D3D9_USAGE_POINT_SIZE = 4,
    D3D9_USAGE_TEXCOORD = 5,
    D3D9_USAGE_COLOR = 10,
    D3D9_USAGE_FOG = 11,
    D3D9_USAGE_DEPTH = 12,
    D3D9_USAGE_COUNT = 14
};

static inline uint32_t d3d9_bits(uint32_t token, unsigned first, unsigned count) {
    return token >> first & ((1U << count) - 1);
}

static inline uint32_t d3d9_stored_type(uint32_t token) {
    return d3d9_bits(token, 28, 3) | d3d9_bits(token, 11, 2) << 3;
}

static inline uint32_t d3d9_type(uint32_t token) {
    uint32_t type = d3d9_stored_type(token);
    return type - D3D9_MORE_CONSTANTS < 3 ? USH_D3D9_REGISTER_CONSTANT : type;
}

static inline uint32_t d3d9_number(uint32_t token) {
    uint32_t block = d3d9_stored_type(token) - D3D9_MORE_CONSTANTS;
    return token % D3D9_NUMBERS + (block < 3 ? (block + 1) * D3D9_NUMBERS : 0);
}

/* A register's token, with no components or modifiers. The number must fit. */
static inline uint32_t d3d9_register_token(uint32_t type, uint32_t number) {
    if (number >= D3D9_NUMBERS)
        type = D3D9_MORE_CONSTANTS - 1 + number / D3D9_NUMBERS;
    return D3D9_OPERAND | (type & 7) << 28 | type >> 3 << 11 | number % D3D9_NUMBERS;
}

/* Whether a dcl of this register states a semantic. Older profiles have a register for each. */
static inline bool d3d9_has_semantic(uint32_t token, uint32_t profile) {
    uint32_t type = d3d9_type(token);
    return type == USH_D3D9_REGISTER_INPUT ? profile & (D3D9_VS | D3D9_PS_3)
                                           : type == USH_D3D9_REGISTER_OUTPUT && profile & D3D9_VS_3;
}

static inline uint32_t d3d9_word(const d3d9_instruction *inst, uint32_t index) {
    return load32(inst->data + (size_t)index * 4);
}

static inline uint32_t d3d9_operand(const d3d9_instruction *inst, uint32_t index) {
    return d3d9_word(inst, inst->operand_words[index]);
}

/* The decoder keeps the operation's row, and whether addresses have tokens, in the reserved bytes. */
static inline const d3d9_operation *d3d9_operation_of(const d3d9_instruction *inst) {
    return &ushi_d3d9_operations[inst->reserved[0]];
}

/* For a relative operand. Shader Model 1 stores no token, and means a0.x. */
static inline uint32_t d3d9_address(const d3d9_instruction *inst, uint32_t index) {
    return inst->reserved[1] ? d3d9_word(inst, inst->operand_words[index] + 1U)
                             : d3d9_register_token(USH_D3D9_REGISTER_ADDRESS, 0);
}

static inline bool d3d9_writes(const d3d9_instruction *inst) {
    return d3d9_operation_of(inst)->flags & D3D9_WRITES;
}

/* A predicate comes between the destination and the sources. */
static inline uint32_t d3d9_first_source(const d3d9_instruction *inst) {
    return inst->name ? (uint32_t)d3d9_writes(inst) + inst->is_predicated : 0;
}

static inline bool d3d9_is_code(const d3d9_instruction *inst) {
    return inst->opcode != USH_D3D9_COMMENT && !(d3d9_operation_of(inst)->flags & D3D9_DECLARES);
}

static inline view d3d9_tokens(const d3d9_walker *walker, const d3d9_instruction *inst) {
    return (view){inst->data, (size_t)inst->word_count * 4, walker->state.origin + inst->offset};
}

/* What follows the four letters if this is such a comment; otherwise no data. */
static inline view d3d9_comment(const d3d9_walker *walker, const d3d9_instruction *inst,
                                const char *letters) {
    view tokens = d3d9_tokens(walker, inst);
    bool is_it =
        inst->opcode == USH_D3D9_COMMENT && tokens.size >= 8 && load32(inst->data + 4) == load32(letters);
    return is_it ? view_part(tokens, 8, tokens.size - 8) : (view){0};
}

/* Starts a walk with no check, for a version that is known to be one. */
void ushi_d3d9_start(d3d9_walker *walker, view program, uint32_t version);
/* This also takes the version tokens of the level-9 programs in fxc's libraries. */
bool ushi_d3d9_begin(job *work, view program, d3d9_walker *walker);
bool ushi_d3d9_next(d3d9_walker *walker, d3d9_instruction *inst);
/* Gives the next dcl, def, defi or defb. What lies before it is skipped, and not decoded. */
bool ushi_d3d9_next_declaration(d3d9_walker *walker, d3d9_instruction *inst);
bool ushi_d3d9_end(job *work, const d3d9_walker *walker);

static inline bool d3d9_is_in_library(const d3d9_walker *walker) {
    return load16(walker->state.data + 2) < D3D9_VERTEX;
}

static inline bool d3d9_is_at_end(const d3d9_walker *walker) {
    return view_u32((view){walker->state.data, walker->state.size, 0}, walker->state.at) == D3D9_OP_END;
}

/* What follows the letters of each comment that compilers write. */
typedef struct d3d9_comments {
    view constants, debug, preshader;
} d3d9_comments;

d3d9_comments ushi_d3d9_find_comments(d3d9_walker walker);

/* Whether its tokens are what its operation takes, with every reserved bit clear. */
bool ushi_d3d9_is_regular(const d3d9_instruction *inst);

#endif
