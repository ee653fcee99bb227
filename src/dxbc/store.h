/* What assembling and rebinding share: a program that is being written, and its place in a container. */
#ifndef USH_DXBC_STORE_H
#define USH_DXBC_STORE_H

#include "container/writer.h"
#include "dxbc/decode.h"

/* The words are little-endian on every host. After a failure they are short, and the job tells. */
typedef struct token_stream {
    job *job;
    u32_vector words;
} token_stream;

enum { VERSION_WORD, LENGTH_WORD, MESSAGE_OPERAND_WORDS_AT = 6 };

static inline void emit(token_stream *out, uint32_t word) {
    (void)VECTOR_PUSH(&out->job->scratch, &out->words, LITTLE32(word));
}

static inline void set_word(token_stream *out, uint32_t index, uint32_t word) {
    if (index < out->words.count)
        out->words.items[index] = LITTLE32(word);
}

/* Makes room for a word that only the later text calls for. */
static inline void insert_word(token_stream *out, uint32_t index, uint32_t word) {
    emit(out, 0);
    if (out->job->status)
        return;
    memmove(out->words.items + index + 1, out->words.items + index,
            (size_t)(out->words.count - 1 - index) * 4);
    set_word(out, index, word);
}

static inline view words_from(const token_stream *out, uint32_t first) {
    return (view){(const uint8_t *)(out->words.items + first), (size_t)(out->words.count - first) * 4, 0};
}

typedef enum register_class { CLASS_B, CLASS_T, CLASS_S, CLASS_U, CLASS_COUNT } register_class;

#define CLASS_LETTERS "btsu"

/* No class has more registers than this before 5.1. */
enum { MOST_REGISTERS = 128 };

/* How many of an array's registers exist before 5.1; its first always counts. */
static inline uint32_t registers_in_reach(uint32_t first, uint32_t count) {
    return first < MOST_REGISTERS && count ? MIN(count, MOST_REGISTERS - first) : 1;
}

/* CLASS_COUNT for an operand that is not a resource. */
static inline register_class class_of_operand(const ush_dxbc_operand *operand) {
    switch (operand->index_count ? operand->type : 0) {
    case USH_DXBC_OPERAND_CONSTANT_BUFFER: return CLASS_B;
    case USH_DXBC_OPERAND_RESOURCE: return CLASS_T;
    case USH_DXBC_OPERAND_SAMPLER: return CLASS_S;
    case USH_DXBC_OPERAND_UAV: return CLASS_U;
    default: return CLASS_COUNT;
    }
}

static inline register_class class_of_letter(char letter) {
    return letter == 'b' ? CLASS_B : letter == 't' ? CLASS_T : letter == 's' ? CLASS_S : CLASS_U;
}

/* The operand that an instruction declares, or NULL. */
static inline const ush_dxbc_operand *declared_operand(const dxbc_instruction *instruction) {
    bool declares =
        instruction->head.operand_count && instruction->operands[0].role == USH_DXBC_ROLE_DECLARED;
    return declares ? &instruction->operands[0] : NULL;
}

/* From 5.1 on, the space that a resource's declaration ends with. */
static inline uint32_t declared_space(const dxbc_instruction *instruction) {
    return dxbc_word(instruction, instruction->used_words - 1);
}

/* Gives the part bytes of its own, to be changed; NULL on failure. */
uint8_t *ushi_dxbc_own_part(job *work, named_part *part);
/* Puts the stream in the place of the container's program, and warns of debug parts that this outdates. */
bool ushi_dxbc_store_program(token_stream *program, const container *box, part_list *parts);

#endif
