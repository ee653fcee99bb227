/* How a bitstream defines the layouts of its records. */
#include "llvm/bits.h"

/* Literal fields cost a record no bits, so this bounds the work that each bit can cause. */
enum { MOST_LITERALS = 32 };

FORCE_INLINE bool read_field_format(bitstream *stream, uint64_t *position, field_format *format) {
    uint64_t head = window_at(stream, *position), encoding = head >> 1 & 7;
    *position += head & 1 ? 1 : 4;
    if (head & 1) {
        *format = (field_format){.encoding = ENCODING_LITERAL, .literal = take_vbr(stream, position, 8)};
        return true;
    }
    uint64_t width = encoding == ENCODING_CHAR6 ? 6 : 8;
    if (encoding < ENCODING_FIXED || encoding > ENCODING_BLOB)
        return DAMAGED(stream, "an abbreviation uses encoding %u, which does not exist", (unsigned)encoding);
    if (encoding == ENCODING_FIXED || encoding == ENCODING_VBR)
        width = take_vbr(stream, position, 5);
    if (width > 32 || (width == 1 && encoding == ENCODING_VBR))
        return DAMAGED(stream, "an abbreviation has a field of %llu bits", (unsigned long long)width);
    uint32_t all = (uint32_t)((UINT64_C(1) << width) - 1),
             payload = encoding == ENCODING_VBR ? all >> 1 : all;
    /* A field of no bits is always zero. */
    *format = (field_format){width ? (field_encoding)encoding : ENCODING_LITERAL, (uint32_t)width, payload,
                             all ^ payload, 0};
    return true;
}

static bool is_scalar_format(const field_format *format) {
    return format->encoding != ENCODING_ARRAY && format->encoding != ENCODING_BLOB;
}

static uint32_t bits_after_pair(const field_format *formats, uint64_t count) {
    uint32_t bits = 0;
    for (uint64_t i = 1; i < count; i++) {
        if (i < 3 ? formats[i].encoding != ENCODING_VBR || formats[i].width != 6
                  : formats[i].encoding != ENCODING_FIXED || i > 8)
            return 0;
        bits += i < 3 ? 0 : formats[i].width;
    }
    return bits;
}

bool ushi_define_abbreviation(bitstream *stream, bit_block *block) {
    arena *scratch = &stream->job->scratch;
    uint64_t count = next_vbr(stream, 5);
    if (!ushi_bitstream_expect(stream, block, stream->position, count, 4))
        return false;
    field_format *formats = ARENA_ARRAY(scratch, field_format, count);
    if (!formats)
        return false;
    uint64_t position = stream->position;
    for (uint32_t i = 0; i < count; i++)
        if (!read_field_format(stream, &position, &formats[i]))
            return false;
    stream->position = position;

    abbreviation defined = {.scalars = formats, .bits_after_pair = bits_after_pair(formats, count)};
    uint32_t literals = 0;
    defined.short_bits =
        count && (formats->encoding != ENCODING_LITERAL || formats->literal >> 32) ? WINDOW_BITS : 0;
    while (defined.scalar_count < count && is_scalar_format(&formats[defined.scalar_count])) {
        const field_format *field = &formats[defined.scalar_count++];
        literals += field->encoding == ENCODING_LITERAL;
        defined.short_bits +=
            field->encoding == ENCODING_CHAR6 ? WINDOW_BITS : field->width << (field->more != 0);
    }
    const field_format *rest = formats + defined.scalar_count;
    uint64_t left = count - defined.scalar_count;
    if (left == 1 && rest->encoding == ENCODING_BLOB)
        defined.tail = rest[0];
    else if (left == 2 && rest->encoding == ENCODING_ARRAY && is_scalar_format(rest + 1))
        defined.tail = rest[1];
    if (!defined.scalar_count || (left && defined.tail.encoding == ENCODING_LITERAL))
        return DAMAGED(stream, "an abbreviation has no code, a misplaced array, or elements of no bits");
    if (literals > MOST_LITERALS)
        return FAIL(stream->job, USH_ERROR_LIMIT, entry_offset(stream),
                    "an abbreviation has more than the limit of %d fields that take no bits", MOST_LITERALS);
    abbreviation_list *list = block->definitions ? block->definitions : &block->own;
    return VECTOR_PUSH(scratch, list, defined) && !stream->job->status;
}

bool ushi_read_block_info(bitstream *stream, bit_block *block) {
    abbreviation_list unwanted = {0};
    block->definitions = &unwanted;
    while (next_record(stream, block)) {
        const bit_record *record = &stream->record;
        if (record->code == BLOCK_INFO_SET_BLOCK && record->count)
            block->definitions =
                record->fields[0] < BLOCK_ID_COUNT ? &stream->shared[record->fields[0]] : &unwanted;
    }
    block->definitions = NULL;
    return !stream->job->status;
}
