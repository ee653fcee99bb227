/* LLVM's bitstream: nested blocks of records, read one at a time through one buffer. */
#ifndef USH_LLVM_BITSTREAM_H
#define USH_LLVM_BITSTREAM_H

#include "base/job.h"
#include "unshade/llvm.h"
#include "llvm/codes.h"

typedef enum field_encoding {
    ENCODING_LITERAL,
    ENCODING_FIXED,
    ENCODING_VBR,
    ENCODING_ARRAY,
    ENCODING_CHAR6,
    ENCODING_BLOB
} field_encoding;

typedef struct field_format {
    field_encoding encoding;
    uint32_t width;
    uint32_t payload, more; /* Masks for one piece. */
    uint64_t literal;
} field_format;

/* Checked when it is defined, so that reading a record by it checks only lengths. */
typedef struct abbreviation {
    const field_format *scalars; /* The first is the record's code. */
    /* The most that they take if no number has a third piece; too many for a window if they need more care.
     */
    uint64_t short_bits;
    uint32_t scalar_count;
    /* If its code is followed by two numbers of six-bit pieces, and then only by fixed fields: their bits. */
    uint32_t bits_after_pair;
    field_format tail; /* The elements of an array or blob; a literal if there is neither. */
} abbreviation;

typedef VECTOR(abbreviation) abbreviation_list;

typedef struct bit_record {
    uint32_t code, count;
    const uint64_t *fields;
    /* Characters that follow the fields, left packed: see bit_block.string_codes. */
    field_format packed;
    uint32_t packed_count;
    uint64_t packed_at;
} bit_record;

typedef struct bitstream {
    view bytes;
    uint64_t position, entry_position; /* In bits. */
    uint64_t windows_end;              /* Before this bit, a load of eight bytes stays inside. */
    job *job;
    bit_record record;
    VECTOR(uint64_t) buffer;
    abbreviation_list shared[BLOCK_ID_COUNT]; /* From the BLOCKINFO block. */
} bitstream;

typedef struct bit_block {
    uint32_t id, abbreviation_width;
    uint64_t end;
    abbreviation_list shared, own;
    abbreviation_list *definitions; /* Where new abbreviations go, if not to `own`. */
    /* A bit for each record code whose fields from `string_start` on will only be read as a string. */
    uint32_t string_codes, string_start;
} bit_block;

typedef enum bit_entry { ENTRY_END, ENTRY_RECORD, ENTRY_BLOCK } bit_entry;

/* Checks the magic number. `top` is the space that holds the outermost blocks. */
bool ushi_bitstream_open(bitstream *stream, job *work, view bytes, bit_block *top);

/* Reads a record into `stream->record`, or enters a block as `child`. With no `child`, blocks are passed
 * over. An error is ENTRY_END too. */
bit_entry ushi_bitstream_next(bitstream *stream, bit_block *block, bit_block *child);

static inline bool next_record(bitstream *stream, bit_block *block) {
    return ushi_bitstream_next(stream, block, NULL) == ENTRY_RECORD;
}

static inline void skip_block(bitstream *stream, const bit_block *block) {
    stream->position = block->end;
}

bool ushi_read_block_info(bitstream *stream, bit_block *block);

/* The record's fields from `first` on, as bytes. Empty on failure. */
ush_llvm_string ushi_record_string(bitstream *stream, uint32_t first, arena *memory);

/* Where in the file the last record or block began. */
static inline uint64_t entry_offset(const bitstream *stream) {
    return stream->bytes.origin + stream->entry_position / 8;
}

/* A count from the file is believable if the rest of the block has a bit for each thing counted. */
static inline bool block_could_hold(const bitstream *stream, const bit_block *block, uint64_t count) {
    return stream->position <= block->end && count <= block->end - stream->position;
}

#endif
