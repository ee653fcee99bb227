/* Writes LLVM's bitstream. A record takes the first of its block's abbreviations that fits it. */
#ifndef USH_LLVM_BITSTREAM_BIT_WRITER_H
#define USH_LLVM_BITSTREAM_BIT_WRITER_H

#include "llvm/bitstream/bitstream.h"

enum { MAX_OPEN_BLOCKS = 4 };

typedef struct open_block {
    uint32_t start; /* Its length goes in the word before. */
    uint32_t first_abbreviation, abbreviation_count;
    uint64_t abbreviated_codes; /* A bit for each. */
} open_block;

typedef struct bit_writer {
    job *job;
    VECTOR(uint8_t) bytes;
    uint64_t pending; /* Bits that do not yet fill a byte. */
    unsigned pending_count;
    VECTOR(uint64_t) fields; /* Of the record being made. */
    unsigned type_width;
    uint32_t depth;
    open_block open[MAX_OPEN_BLOCKS];
} bit_writer;

/* Writes the magic number, opens the module's block, and defines the abbreviations. */
bool ushi_bit_writer_begin(bit_writer *writer, job *work, uint32_t type_count, size_t expected_size);
void ushi_begin_block(bit_writer *writer, uint32_t id);
void ushi_end_block(bit_writer *writer);

static inline void add_field(bit_writer *writer, uint64_t value) {
    (void)VECTOR_PUSH(&writer->job->scratch, &writer->fields, value);
}

void ushi_add_characters(bit_writer *writer, ush_llvm_string string);
/* Writes the fields that were added as one record. */
void ushi_end_record(bit_writer *writer, uint32_t code);
/* The same, with the characters of a string as its last fields. A NUL follows the string. */
void ushi_end_text_record(bit_writer *writer, uint32_t code, ush_llvm_string string);

#endif
