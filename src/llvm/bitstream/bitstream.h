/* Reads LLVM's bitstream: nested blocks of records, one record at a time through one buffer. The format is
 * defined in "LLVM Bitcode File Format" (docs/BitCodeFormat.rst in LLVM and DXC). */
#ifndef USH_LLVM_BITSTREAM_BITSTREAM_H
#define USH_LLVM_BITSTREAM_BITSTREAM_H

#include "base/job.h"
#include "unshade/llvm.h"
#include "llvm/bitstream/codes.h"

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
    uint64_t literal;
} field_format;

/* The layouts of the abbreviations that LLVM's own writer defines, which the fast paths know. Each is a
 * literal code and then these fields. At most one field has a width that varies from module to module. */
typedef enum record_layout {
    LAYOUT_OTHER,
    LAYOUT_EMPTY,
    LAYOUT_FIXED,
    LAYOUT_VBR8,
    LAYOUT_ARRAY,        /* array of fixed or char6 */
    LAYOUT_POINTER_TYPE, /* fixed, literal zero */
    LAYOUT_ARRAY_TYPE,   /* vbr8, fixed */
    LAYOUT_TYPE_LIST,    /* one bit, array of fixed */
    LAYOUT_SYMBOL,       /* vbr8, array of fixed or char6 */
    LAYOUT_BINARY,       /* vbr6, vbr6, four bits, and perhaps fixed */
    LAYOUT_CAST,         /* vbr6, fixed, four bits */
    LAYOUT_EXTRACT,      /* vbr6, fixed */
    LAYOUT_LOAD,         /* vbr6, fixed, vbr4, one bit */
    LAYOUT_GEP           /* one bit, fixed, array of vbr6 */
} record_layout;

#define FORM(layout, code) ((layout) | (code) << 8)

typedef struct known_form {
    uint16_t form;  /* FORM(layout, code); zero if the layout is not a known one. */
    uint16_t width; /* Up to 15; zero if no field varies. */
} known_form;

enum { KNOWN_FORM_IDS = 16 };

typedef struct form_table {
    known_form by_id[KNOWN_FORM_IDS];
} form_table;

/* An abbreviation is checked when it is defined, and kept as the position of its definition. */
typedef VECTOR(uint64_t) abbreviation_list;

typedef struct shared_abbreviations {
    abbreviation_list list;
    form_table forms;
} shared_abbreviations;

/* The fields that a decoder may write past a record's last. */
enum { SPARE_FIELDS = 8 };

typedef struct bit_record {
    uint32_t code, count;
    const uint64_t *fields;
    /* Characters that follow the fields, left packed: see bit_block.string_codes. */
    uint32_t packed_width; /* Zero for char6. */
    uint32_t packed_count;
    uint64_t packed_at;
} bit_record;

typedef struct bitstream {
    view bytes;
    uint64_t position, entry_position; /* In bits. */
    job *job;
    bool simd; /* Whether decoders take their AVX2 and BMI2 paths. */
    bit_record record;
    VECTOR(uint64_t) buffer;                      /* Has room for 256 fields at least. */
    shared_abbreviations *shared[BLOCK_ID_COUNT]; /* From the BLOCKINFO block. */
} bitstream;

typedef struct bit_block {
    uint32_t id, abbreviation_width;
    uint64_t end;
    /* Up to this bit, a record is far enough from the end of the bitcode that loads need no bounds check. The
     * fast paths read nothing beyond it. */
    uint64_t fast_end;
    abbreviation_list shared, own;
    form_table forms;
    shared_abbreviations *definitions; /* Where new abbreviations go, if not to `own`. */
    /* A bit for each record code whose fields from `string_start` on will only be read as a string. */
    uint32_t string_codes, string_start;
} bit_block;

typedef enum bit_entry { ENTRY_END, ENTRY_RECORD, ENTRY_BLOCK } bit_entry;

/* Checks the magic number. `top` becomes a block that stands for the whole file. */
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

/* A count from the file is plausible if the rest of the block has a bit for each thing counted. */
static inline bool block_could_hold(const bitstream *stream, const bit_block *block, uint64_t count) {
    return stream->position <= block->end && count <= block->end - stream->position;
}

#endif
