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

/* A decoded instruction. The decoder has checked that its operands and trailing words fit inside it. */
typedef struct dxbc_instruction {
    ush_dxbc_instruction head;
    const dxbc_opcode *row; /* NULL for an unknown opcode. */
    uint32_t used_words;    /* Its form accounts for this many words; any others are spare. */
    /* If this is false, every operand is a 32-bit literal or a known register, with no precision and no
     * relative index. */
    bool has_rare_operand;
    /* Only a message can have more operands than these; ush_dxbc_next_operand gives them all. */
    ush_dxbc_operand operands[DXBC_MAX_OPERANDS];
} dxbc_instruction;

/* Finds the part SHEX or SHDR. The result's `data` is NULL if there is neither. */
view ushi_dxbc_program(const container *box);

/* Fails, and says what the container is instead, if it has no program. */
bool ushi_dxbc_begin(job *work, const container *box, ush_dxbc_walker *walker);
bool ushi_dxbc_next(ush_dxbc_walker *walker, dxbc_instruction *instruction);
bool ushi_dxbc_end(job *work, const ush_dxbc_walker *walker);

/* Decodes the operand that `words` starts with, except its role and value type. False if it is invalid. */
bool ushi_dxbc_decode_operand(view words, unsigned depth, ush_dxbc_operand *operand);

/* Gives the start of a profile, such as "ps", or NULL. A library's function has a kind of its own. */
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

/* Gives the length in words that the instruction at the start of `rest` states. Nothing is checked. */
static inline uint32_t dxbc_stated_length(uint32_t token, view rest) {
    return UNLIKELY(dxbc_has_length_word(token)) ? view_u32(rest, 4)
                                                 : token >> DXBC_LENGTH_SHIFT & DXBC_MAX_LENGTH;
}

static inline bool dxbc_needs_debug_layer(uint32_t token) {
    uint32_t opcode = token & DXBC_OPCODE_MASK;
    return token == (DXBC_DATA_MESSAGE << DXBC_CONTROLS_SHIFT | DXBC_OP_CUSTOMDATA) ||
           opcode == DXBC_OP_ABORT || opcode == DXBC_OP_DEBUG_BREAK;
}

/* fxc's listing leaves out comments, debug info, opaque data and clip planes. */
static inline bool dxbc_is_hidden(const ush_dxbc_instruction *head) {
    return head->opcode == DXBC_OP_CUSTOMDATA &&
           (head->controls < DXBC_DATA_CONSTANTS || head->controls == DXBC_DATA_CLIP_PLANES);
}

/* Whether it is an instruction of a function's body, and not a declaration or data. */
static inline bool dxbc_is_code(const ush_dxbc_instruction *head) {
    return head->instruction_class != USH_DXBC_CLASS_DECLARATION && head->opcode != DXBC_OP_HS_DECLS &&
           (head->instruction_class != USH_DXBC_CLASS_CUSTOM_DATA || head->controls == DXBC_DATA_MESSAGE);
}

static inline view dxbc_words(const ush_dxbc_instruction *head) {
    return (view){head->data, (size_t)head->word_count * 4, head->offset};
}

/* Gives the field in a known instruction's controls, such as a declaration's dimension. */
static inline uint32_t dxbc_control_field(const dxbc_instruction *instruction) {
    dxbc_control_bits bits = ushi_dxbc_control_bits[instruction->row->controls];
    return (uint32_t)low_bits(instruction->head.controls >> bits.shift, bits.width);
}

/* The word must exist. */
static inline uint32_t dxbc_word(const dxbc_instruction *instruction, uint32_t index) {
    return load32(instruction->head.data + (size_t)index * 4);
}

/* For custom data that is a message. */
static inline const char *dxbc_message_name(const dxbc_instruction *instruction) {
    return dxbc_word(instruction, DXBC_MESSAGE_ID_AT) == DXBC_MESSAGE_ERRORF ? "errorf" : "printf";
}

/* One of the words that the instruction's form puts after its operands. */
static inline uint32_t dxbc_trailing(const dxbc_instruction *instruction, uint32_t index) {
    return dxbc_word(instruction, instruction->head.first_trailing + index);
}

#endif
