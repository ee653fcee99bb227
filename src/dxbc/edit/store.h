/* What assembling and rebinding share: a program that is being written, and its place in a container. */
#ifndef USH_DXBC_EDIT_STORE_H
#define USH_DXBC_EDIT_STORE_H

#include "container/writer.h"
#include "dxbc/read/registers.h"

/* The words are little-endian on every host. If memory runs out, words are dropped and the job fails. */
typedef struct token_stream {
    job *job;
    u32_vector words;
} token_stream;

enum { VERSION_WORD, LENGTH_WORD };

static inline void emit(token_stream *out, uint32_t word) {
    (void)VECTOR_PUSH(&out->job->scratch, &out->words, LITTLE32(word));
}

static inline void emit_words(token_stream *out, view words) {
    uint32_t count = (uint32_t)(words.size / 4);
    if (!count || !VECTOR_RESERVE(&out->job->scratch, &out->words, count))
        return;
    memcpy(out->words.items + out->words.count, words.data, words.size);
    out->words.count += count;
}

static inline void set_word(token_stream *out, uint32_t index, uint32_t word) {
    if (index < out->words.count)
        out->words.items[index] = LITTLE32(word);
}

/* For a word whose value comes later in the text than the words that follow it. */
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

/* Replaces the part's bytes with a copy that the caller may change. NULL on failure. */
uint8_t *ushi_dxbc_copy_part(job *work, named_part *part);
/* Puts the stream in the place of the container's program, and warns of debug parts that this outdates. */
bool ushi_dxbc_store_program(token_stream *program, const container *box, part_list *parts);

#endif
