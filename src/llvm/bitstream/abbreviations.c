/* Reads the definitions of abbreviations, which give the layouts of records. */
#include "llvm/bitstream/bits.h"

/* Literal fields cost a record no bits, so this bounds the work that each bit can cause. */
enum { MAX_LITERALS = 32 };

/* ---- The definitions that LLVM writes, each recognized by one comparison ---- */

/* A pattern for one field of a definition: its bits, a mask of those that must match, and its length. See
 * "DEFINE_ABBREV Encoding" in the format's specification. From the lowest bit, a field is one of:
 *
 *     1 | literal value: VBR8
 *     0 | encoding: 3 bits | width: VBR5, for a fixed or VBR field only */
#define FIELD(bits, compared, length) \
    ((uint64_t)(bits) | (uint64_t)(compared) << 16 | (uint64_t)(length) << 32)
#define CODE FIELD(1, 0x101, 9)
#define ZERO FIELD(1, 0x1ff, 9)
#define FIXED(width) FIELD(ENCODING_FIXED << 1 | (width) << 4, 0x1ff, 9)
#define ANY_FIXED FIELD(ENCODING_FIXED << 1, 0x10f, 9)
#define VBR(width) FIELD(ENCODING_VBR << 1 | (width) << 4, 0x1ff, 9)
#define ARRAY FIELD(ENCODING_ARRAY << 1, 0xf, 4)
#define CHAR6 FIELD(ENCODING_CHAR6 << 1, 0xf, 4)
#define NONE FIELD(0, 0, 0)

#define BEFORE(shift, field, rest) (((field) >> (shift)&0xffff) | (rest) << ((field) >> 32))
#define JOINED(shift, a, b, c, d, e) \
    BEFORE(shift, a, BEFORE(shift, b, BEFORE(shift, c, BEFORE(shift, d, (e) >> (shift)&0xffff))))
#define KNOWN(layout, a, b, c, d, e) \
    { JOINED(0, a, b, c, d, e), JOINED(16, a, b, c, d, e), ((a) + (b) + (c) + (d) + (e)) >> 32, layout }

typedef struct known_definition {
    uint64_t bits, compared;
    uint8_t length, layout;
} known_definition;

/* Indexed by the number of fields. Each row ends with zeros, which match anything. */
static const known_definition known_definitions[6][9] = {
    [1] = {KNOWN(LAYOUT_EMPTY, CODE, NONE, NONE, NONE, NONE)},
    [2] = {KNOWN(LAYOUT_FIXED, CODE, ANY_FIXED, NONE, NONE, NONE),
           KNOWN(LAYOUT_VBR8, CODE, VBR(8), NONE, NONE, NONE),
           KNOWN(LAYOUT_OTHER, CODE, VBR(6), NONE, NONE, NONE)},
    [3] = {KNOWN(LAYOUT_ARRAY, CODE, ARRAY, ANY_FIXED, NONE, NONE),
           KNOWN(LAYOUT_ARRAY, CODE, ARRAY, CHAR6, NONE, NONE),
           KNOWN(LAYOUT_POINTER_TYPE, CODE, ANY_FIXED, ZERO, NONE, NONE),
           KNOWN(LAYOUT_ARRAY_TYPE, CODE, VBR(8), ANY_FIXED, NONE, NONE),
           KNOWN(LAYOUT_EXTRACT, CODE, VBR(6), ANY_FIXED, NONE, NONE)},
    [4] = {KNOWN(LAYOUT_TYPE_LIST, CODE, FIXED(1), ARRAY, ANY_FIXED, NONE),
           KNOWN(LAYOUT_SYMBOL, CODE, VBR(8), ARRAY, CHAR6, NONE),
           KNOWN(LAYOUT_SYMBOL, CODE, VBR(8), ARRAY, ANY_FIXED, NONE),
           KNOWN(LAYOUT_BINARY, CODE, VBR(6), VBR(6), FIXED(4), NONE),
           KNOWN(LAYOUT_CAST, CODE, VBR(6), ANY_FIXED, FIXED(4), NONE),
           KNOWN(LAYOUT_OTHER, CODE, FIXED(4), ANY_FIXED, VBR(8), NONE),
           KNOWN(LAYOUT_OTHER, FIXED(3), VBR(8), ARRAY, FIXED(8), NONE)},
    [5] = {KNOWN(LAYOUT_LOAD, CODE, VBR(6), ANY_FIXED, VBR(4), FIXED(1)),
           KNOWN(LAYOUT_BINARY, CODE, VBR(6), VBR(6), FIXED(4), ANY_FIXED),
           KNOWN(LAYOUT_GEP, CODE, FIXED(1), ANY_FIXED, ARRAY, VBR(6))}};

/* Returns the definition's length in bits, or zero if it is not a known one. */
static unsigned recognize_definition(uint64_t bits, known_form *known) {
    uint64_t count = bits & 31, fields = bits >> 5;
    const known_definition *usual = known_definitions[count < COUNT_OF(known_definitions) ? count : 0];
    while ((fields & usual->compared) != usual->bits)
        usual++;
    /* After the code, the first bits that are not compared are the width that varies, if there is one. */
    unsigned width_at = 9 + lowest_bit(~usual->compared >> 9);
    uint64_t width = first_bits(fields, usual->length) >> width_at & 15;
    if (!usual->length || (width_at < usual->length && !width))
        return 0;
    *known = (known_form){(uint16_t)FORM(usual->layout, fields >> 1 & 127), (uint16_t)width};
    return 5U + usual->length;
}

/* ---- Any definition ---- */

field_format ushi_take_field_format(bitstream *stream, uint64_t *position) {
    uint64_t head = window_at(stream, *position), encoding = head >> 1 & 7;
    *position += head & 1 ? 1 : 4;
    if (head & 1)
        return (field_format){.encoding = ENCODING_LITERAL, .literal = take_vbr(stream, position, 8)};
    uint64_t width = encoding == ENCODING_CHAR6 ? 6 : 8;
    if (encoding < ENCODING_FIXED || encoding > ENCODING_BLOB)
        width = DAMAGED(stream, "an abbreviation uses encoding %u, which does not exist", (unsigned)encoding);
    if (encoding == ENCODING_FIXED || encoding == ENCODING_VBR)
        width = take_vbr(stream, position, 5);
    if (width > 32 || (width == 1 && encoding == ENCODING_VBR))
        width = DAMAGED(stream, "an abbreviation has a field of %llu bits", (unsigned long long)width);
    /* A field of no bits is always zero. */
    return (field_format){width ? (field_encoding)encoding : ENCODING_LITERAL, (uint32_t)width, 0};
}

/* Returns the position after the definition. */
static NO_INLINE uint64_t check_definition(bitstream *stream, const bit_block *block, uint64_t position) {
    uint64_t count = take_vbr(stream, &position, 5), literals = 0;
    bool is_valid = count > 0, is_element = false;
    ushi_bitstream_expect(stream, block, position, count, 4);
    for (uint64_t i = 0; i < count && !stream->job->status; i++) {
        field_encoding encoding = ushi_take_field_format(stream, &position).encoding;
        if (encoding == ENCODING_ARRAY || encoding == ENCODING_BLOB)
            is_valid &= i && !is_element && count - i == (encoding == ENCODING_ARRAY ? 2U : 1U);
        is_valid &= !is_element || encoding != ENCODING_LITERAL;
        is_element = encoding == ENCODING_ARRAY;
        literals += encoding == ENCODING_LITERAL;
    }
    if (!is_valid)
        (void)DAMAGED(stream, "an abbreviation has no code, a misplaced array, or elements of no bits");
    if (literals > MAX_LITERALS)
        (void)OVER_LIMIT(stream->job, USH_LIMIT_FIXED, entry_offset(stream),
                         "an abbreviation has more than the limit of %d fields that take no bits",
                         MAX_LITERALS);
    return position;
}

uint64_t ushi_define_abbreviations(bitstream *stream, bit_block *block, uint64_t position) {
    shared_abbreviations *shared = block->definitions;
    abbreviation_list *list = shared ? &shared->list : &block->own;
    known_form *forms = (shared ? &shared->forms : &block->forms)->by_id;
    uint32_t first_id = FIRST_ABBREVIATION + (shared ? 0 : block->shared.count),
             width = block->abbreviation_width;
    for (uint64_t bits = window_at(stream, position);;) {
        known_form known = {0};
        uint64_t end = position + recognize_definition(bits, &known);
        if (UNLIKELY(end == position || end > block->fast_end))
            end = check_definition(stream, block, position);
        if (first_id + list->count < KNOWN_FORM_IDS)
            forms[first_id + list->count] = known;
        if (!VECTOR_PUSH(&stream->job->scratch, list, position) || end >= block->fast_end ||
            stream->job->status)
            return end;
        /* A known definition has at most 50 bits, so it fits in the same window as a short id. */
        bits = load_window(stream->bytes.data, end);
        if (first_bits(bits, width) != DEFINE_ABBREVIATION || width > WINDOW_BITS - 50)
            return end;
        stream->entry_position = end;
        position = end + width;
        bits >>= width;
    }
}

bool ushi_read_block_info(bitstream *stream, bit_block *block) {
    shared_abbreviations unwanted = {0};
    block->definitions = &unwanted;
    while (next_record(stream, block)) {
        const bit_record *record = &stream->record;
        if (record->code != BLOCK_INFO_SET_BLOCK || !record->count)
            continue;
        uint64_t id = record->fields[0];
        if (id < BLOCK_ID_COUNT && !stream->shared[id])
            stream->shared[id] = ARENA_ZEROED(&stream->job->scratch, shared_abbreviations, 1);
        block->definitions = id < BLOCK_ID_COUNT ? stream->shared[id] : &unwanted;
    }
    block->definitions = NULL;
    return !stream->job->status;
}
