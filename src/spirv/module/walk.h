/* Converts between public instructions, which may be in either byte order, and the library's little-endian
 * ones. */
#ifndef USH_SPIRV_MODULE_WALK_H
#define USH_SPIRV_MODULE_WALK_H

#include "spirv/read/stream.h"

/* Gives a little-endian instruction whole, and a big-endian one cut to what fits in `buffer`. A cut one ends
 * in a zero word, so that a string in it ends. */
void ushi_spirv_opening_words(const ush_spirv_instruction *given, uint8_t *buffer, size_t buffer_size,
                              instruction *inst);

/* The range is cut to the whole words that the module has. */
void ushi_spirv_walk_part(ush_spirv_walker *walker, const stream *input, size_t offset, size_t size);

static inline ush_spirv_instruction public_instruction(const stream *input, instruction inst) {
    return (ush_spirv_instruction){.data = inst.words,
                                   .offset = stream_offset(input, inst),
                                   .opcode = inst.opcode,
                                   .word_count = inst.count};
}

#endif
