/* A changed copy of a module, for an edit. It is little-endian until it is finished. */
#ifndef USH_SPIRV_EDIT_COPY_H
#define USH_SPIRV_EDIT_COPY_H

#include "spirv/read/stream.h"

typedef struct module_copy {
    const stream *input;
    u32_vector words;
} module_copy;

/* Appends words, and returns their address in the copy, or NULL. The next append may move them. */
static inline uint8_t *copy_words(module_copy *copy, const void *words, uint32_t count) {
    if (!VECTOR_RESERVE(&copy->input->job->scratch, &copy->words, count))
        return NULL;
    copy->words.count += count;
    return memcpy(&copy->words.items[copy->words.count - count], words, (size_t)count * 4);
}

static inline bool begin_copy(module_copy *copy, const stream *input) {
    *copy = (module_copy){.input = input};
    return VECTOR_RESERVE(&input->job->scratch, &copy->words, (uint32_t)(input->bytes.size / 4)) &&
           copy_words(copy, input->bytes.data, HEADER_WORDS);
}

/* Appends the zero words that follow the module's last instruction. */
static inline bool copy_padding(module_copy *copy, instruction last) {
    size_t words_left = (copy->input->bytes.size - stream_offset(copy->input, last)) / 4;
    return copy_words(copy, word_address(last, last.count), (uint32_t)words_left - last.count) != NULL;
}

static inline bool finish_copy(const module_copy *copy, view *binary) {
    job *work = copy->input->job;
    *binary = (view){(const uint8_t *)copy->words.items, (size_t)copy->words.count * 4, 0};
    if (copy->input->header.big_endian)
        binary->data = ushi_spirv_swap_words(&work->scratch, binary->data, binary->size);
    return !work->status;
}

#endif
