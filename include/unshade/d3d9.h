/* Direct3D 9 shaders in depth: a cursor over their tokens, which never allocates.
 *
 *     ush_d3d9_walker walker;
 *     ush_d3d9_instruction instruction;
 *     ush_d3d9_walk_begin(&walker, bytes, size, NULL);
 *     while (ush_d3d9_next(&walker, &instruction))
 *         printf("%zu: %u\n", instruction.offset, instruction.opcode);
 *     if (ush_d3d9_walk_end(&walker, &error))
 *         puts(error.message);
 *
 * Opcodes, register types and modifiers are the numbers of d3d9types.h. Offsets are in bytes from the version
 * token. Fields named `reserved` or `state` belong to the library. */
#ifndef UNSHADE_D3D9_H
#define UNSHADE_D3D9_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The opcode of a comment, such as the constant table. Its first word after the token is usually four
 * letters. */
#define USH_D3D9_COMMENT 0xfffe

typedef struct ush_d3d9_instruction {
    const uint8_t *data; /* Not aligned: read it with ush_d3d9_word. */
    size_t offset;
    /* As this version's listings spell it, with no suffix. NULL for a comment, for an unknown opcode, and for
     * words that do not divide into operands: these have no operands. */
    const char *name;
    uint32_t opcode, word_count;
    uint32_t controls; /* Bits 16 to 23 of the first word: a comparison, or 1 for texldp and 2 for texldb. */
    bool is_predicated, is_coissued;
    uint8_t operand_count;
    /* Which word each operand starts at. A dcl's usage is word 1, and a def's values start at word 2. */
    uint8_t operand_words[16];
    uint8_t reserved[5];
} ush_d3d9_instruction;

typedef struct ush_d3d9_walker {
    ush_stage stage;                   /* USH_STAGE_VERTEX or USH_STAGE_FRAGMENT. */
    uint32_t model_major, model_minor; /* The minor is 1 for 2_x, and 255 for 2_sw and 3_sw. */
    struct {
        const uint8_t *data;
        size_t size, origin, at;
        uint32_t profile;
        uint64_t reserved[2];
    } state;
} ush_d3d9_walker;

/* Starts after the version token. After an error the walker gives no instructions. */
USH_API ush_status ush_d3d9_walk_begin(ush_d3d9_walker *walker, const void *data, size_t size,
                                       ush_error *error);
/* Gives the next instruction or comment. Returns false at the end token, and at one that does not fit. */
USH_API bool ush_d3d9_next(ush_d3d9_walker *walker, ush_d3d9_instruction *instruction);
/* Says whether the walk stopped anywhere but at the end token. Call it once ush_d3d9_next is false. */
USH_API ush_status ush_d3d9_walk_end(const ush_d3d9_walker *walker, ush_error *error);

/* Gives one of an instruction's words, or zero past its end. */
USH_API uint32_t ush_d3d9_word(const ush_d3d9_instruction *instruction, uint32_t index);

typedef enum ush_d3d9_register {
    USH_D3D9_REGISTER_TEMP,
    USH_D3D9_REGISTER_INPUT,
    USH_D3D9_REGISTER_CONSTANT,
    USH_D3D9_REGISTER_ADDRESS,    /* a0 in a vertex shader, but t0 to t7 in a pixel shader. */
    USH_D3D9_REGISTER_RASTERIZER, /* oPos, oFog and oPts. */
    USH_D3D9_REGISTER_ATTRIBUTE,  /* oD0 and oD1. */
    USH_D3D9_REGISTER_OUTPUT,     /* oT0 to oT7 before vs_3_0. */
    USH_D3D9_REGISTER_INTEGER,
    USH_D3D9_REGISTER_COLOR,
    USH_D3D9_REGISTER_DEPTH,
    USH_D3D9_REGISTER_SAMPLER,
    /* 11 to 13 hold c2048 to c8191. The cursor gives those as constants. */
    USH_D3D9_REGISTER_BOOL = 14,
    USH_D3D9_REGISTER_LOOP,
    USH_D3D9_REGISTER_HALF,
    USH_D3D9_REGISTER_MISC, /* vPos and vFace. */
    USH_D3D9_REGISTER_LABEL,
    USH_D3D9_REGISTER_PREDICATE
} ush_d3d9_register;

typedef enum ush_d3d9_role {
    USH_D3D9_ROLE_DESTINATION, /* It has a mask. What dcl and def name counts, and so does what texkill reads.
                                */
    USH_D3D9_ROLE_SOURCE,
    USH_D3D9_ROLE_PREDICATE
} ush_d3d9_role;

typedef struct ush_d3d9_operand {
    uint32_t number;
    uint8_t type; /* ush_d3d9_register, or a number that it lacks. */
    uint8_t role; /* ush_d3d9_role */
    /* A destination has a bit for each, x lowest. The others have two bits for each of four places. */
    uint8_t components;
    /* A destination's are bits: 1 for _sat, 2 for _pp and 4 for _centroid. A source has one of the numbers of
     * D3DSHADER_PARAM_SRCMOD_TYPE. */
    uint8_t modifier;
    int8_t shift; /* The result is multiplied by 2 to this power. */
    bool is_relative;
    uint8_t address_type, address_component; /* Of the register that is added to `number`. */
    uint32_t reserved;
} ush_d3d9_operand;

/* Gives an operand, in the order of the tokens. Returns false past the last. */
USH_API bool ush_d3d9_get_operand(const ush_d3d9_instruction *instruction, uint32_t index,
                                  ush_d3d9_operand *operand);

#ifdef __cplusplus
}
#endif
#endif
