/* Reads a Shader Model 4 or 5 program an instruction at a time.
 *
 *     if (!ushi_dxbc_begin(work, box, &walker))
 *         return false;
 *     while (ushi_dxbc_next(&walker, &instruction))
 *         ...
 *     return ushi_dxbc_end(work, &walker); */
#ifndef USH_DXBC_READ_DECODE_H
#define USH_DXBC_READ_DECODE_H

#include "container/program.h"
#include "dxbc/read/tables.h"

/* How deep an index's register may itself be indexed. Direct3D allows two. */
enum { DXBC_MAX_INDEX_DEPTH = 4 };

/* The words that its form needs are there, and every operand fits, those in indices too. */
typedef struct dxbc_instruction {
    ush_dxbc_instruction head;
    const dxbc_opcode *row; /* NULL for an unknown opcode. */
    uint32_t used_words;    /* How many its form accounts for. */
    /* If false, each is a 32-bit literal or a known register, with no precision and no relative index. */
    bool has_rare_operand;
    /* Only a message can have more, which ush_dxbc_next_operand gives. */
    ush_dxbc_operand operands[DXBC_MAX_OPERANDS];
} dxbc_instruction;

/* SHEX or SHDR. Its `data` is NULL if there is neither. */
view ushi_dxbc_program(const container *box);

/* Fails, and says what the container is instead, if it has no program. */
bool ushi_dxbc_begin(job *work, const container *box, ush_dxbc_walker *walker);
bool ushi_dxbc_next(ush_dxbc_walker *walker, dxbc_instruction *instruction);
bool ushi_dxbc_end(job *work, const ush_dxbc_walker *walker);

/* Decodes the operand that `words` starts with, all but its role and value type. False if it is unsound. */
bool ushi_dxbc_decode_operand(view words, unsigned depth, ush_dxbc_operand *operand);

/* What a listing's first line starts with, or NULL. A library's function has a kind of its own. */
static inline const char *dxbc_kind_prefix(uint32_t kind) {
    enum { LIBRARY_FUNCTION = 0xfff0 };
    return ushi_shader_kind_prefix(kind == LIBRARY_FUNCTION ? SHADER_LIBRARY : kind);
}

/* From 5.1 on, resources are declared as ranges in spaces. */
static inline bool dxbc_has_ranges(const ush_dxbc_walker *walker) {
    return walker->model_major > 5 || (walker->model_major == 5 && walker->model_minor >= 1);
}

/* These can be too long for the opcode token's seven bits, and then have their length in the next word. */
static inline bool dxbc_has_length_word(uint32_t token) {
    uint32_t opcode = token & DXBC_OPCODE_MASK;
    return opcode == DXBC_OP_CUSTOMDATA || (token & DXBC_EXTENDED && (opcode == DXBC_OP_DCL_FUNCTION_TABLE ||
                                                                      opcode == DXBC_OP_DCL_INTERFACE));
}

/* The word must exist. */
static inline uint32_t dxbc_word(const dxbc_instruction *instruction, uint32_t index) {
    return load32(instruction->head.data + (size_t)index * 4);
}

/* One of the words that the instruction's form puts after its operands. */
static inline uint32_t dxbc_trailing(const dxbc_instruction *instruction, uint32_t index) {
    return dxbc_word(instruction, instruction->head.first_trailing + index);
}

#endif
