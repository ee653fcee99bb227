/* The fast path for unpacking a record. Nearly every record is unabbreviated or has a known layout. Any other
 * goes to ushi_bitstream_next_general, which reads it from its start and reports every error. The take_
 * functions fill in the stream's record, and return the bit position after it or NOT_DECODED. */
#include "llvm/bitstream/bits.h"

FORCE_INLINE bool has_room(const bitstream *stream, uint64_t count) {
    return count + 2 + SPARE_FIELDS <= stream->buffer.capacity;
}

FORCE_INLINE uint64_t leave_packed(bit_record *record, uint32_t scalars, uint64_t position, uint64_t count,
                                   unsigned width) {
    record->count = scalars;
    record->packed_width = width;
    record->packed_count = (uint32_t)count;
    record->packed_at = position;
    return position + count * (width ? width : 6);
}

/* The count and the VBR6 fields that end a record, after `scalars` other fields. `head` is at the count. */
FORCE_INLINE uint64_t take_numbers(bitstream *stream, const bit_block *block, uint64_t position,
                                   number_window head, uint32_t scalars, bool simd) {
    uint64_t count = take_number(&head, simd);
    if (UNLIKELY(head.used > 4 * VBR6 || !has_room(stream, count)))
        return NOT_DECODED;
    uint64_t first = position + head.used, end = first + count * TWO_CHUNK_WIDTH;
    if (!scalars && is_string_record(block, stream->record.code, 0) && end <= block->fast_end &&
        are_two_chunks(stream->bytes.data, first, count))
        return leave_packed(&stream->record, 0, first, count, TWO_CHUNK_WIDTH);
    stream->record.count = scalars + (uint32_t)count;
    return unpack_numbers(stream->bytes.data, first, block->fast_end, stream->buffer.items + scalars, count,
                          simd);
}

/* The array that ends a record, after `scalars` other fields. Its elements are char6 if `width` is zero. */
FORCE_INLINE uint64_t take_array(bitstream *stream, const bit_block *block, uint64_t position, unsigned width,
                                 uint32_t scalars, bool simd) {
    bit_record *record = &stream->record;
    const uint8_t *data = stream->bytes.data;
    number_window head = open_numbers(load_window(data, position));
    uint64_t count = take_number(&head, simd), step = width ? width : 6;
    uint64_t end = (position += head.used) + count * step;
    if (UNLIKELY(head.used > 4 * VBR6 || end > block->fast_end))
        return NOT_DECODED;
    if (is_string_record(block, record->code, scalars) && width <= 8)
        return leave_packed(record, scalars, position, count, width);
    if (UNLIKELY(!width || !has_room(stream, count)))
        return NOT_DECODED;
    record->count = scalars + (uint32_t)count;
    for (uint64_t *out = stream->buffer.items + scalars; position < end; position += width)
        *out++ = first_bits(load_window(data, position), width);
    return end;
}

/* The other known layouts belong to records that the fast paths in llvm/read decode for themselves. */
FORCE_INLINE uint64_t take_known(bitstream *stream, const bit_block *block, uint64_t position,
                                 known_form known, bool simd) {
    uint64_t bits = load_window(stream->bytes.data, position), *out = stream->buffer.items;
    record_layout layout = (record_layout)(known.form & 255);
    unsigned width = known.width, used;
    stream->record.code = known.form >> 8;
    switch (layout) {
    case LAYOUT_EMPTY: stream->record.count = 0; return position;
    case LAYOUT_ARRAY: return take_array(stream, block, position, width, 0, simd);
    case LAYOUT_TYPE_LIST: out[0] = bits & 1; return take_array(stream, block, position + 1, width, 1, simd);
    case LAYOUT_SYMBOL:
        out[0] = take_vbr8(bits, &used);
        return used <= WINDOW_BITS ? take_array(stream, block, position + used, width, 1, simd) : NOT_DECODED;
    case LAYOUT_GEP:
        out[0] = bits & 1;
        out[1] = first_bits(bits >> 1, width);
        return take_numbers(stream, block, position + 1 + width, open_numbers(bits >> 1 >> width), 2, simd);
    default: return NOT_DECODED;
    }
}

/* The end of a block, or the start of one whose id and abbreviation width take one chunk each:
 *
 *     id: VBR8 | abbreviation width: VBR4 | padding to a word | length in words: 32 bits */
FORCE_INLINE bit_entry cross_boundary(bitstream *stream, bit_block *block, bit_block *child,
                                      uint64_t position, uint64_t id) {
    if (id == END_BLOCK && round_up(position, 32) == block->end) {
        stream->position = block->end;
        return ENTRY_END;
    }
    uint64_t head = load_window(stream->bytes.data, position), length_at = round_up(position + 8 + 4, 32);
    uint64_t end = length_at + 32 + (uint64_t)load32(stream->bytes.data + length_at / 8) * 32;
    uint32_t block_id = (uint32_t)first_bits(head, 8), width = (uint32_t)first_bits(head >> 8, 4);
    if (id != ENTER_BLOCK || !child || block_id >= 1 << 7 || width < 2 || width >= 1 << 3 || end > block->end)
        return ushi_bitstream_next_general(stream, block, child);
    open_block(stream, block, child, block_id, width, end);
    stream->position = length_at + 32;
    return ENTRY_BLOCK;
}

FORCE_INLINE bit_entry next_entry(bitstream *stream, bit_block *block, bit_block *child, bool simd) {
    uint64_t position = stream->entry_position = stream->position;
    uint64_t id = END_BLOCK, bits = 0;
    bool is_inside;
    while ((is_inside = position < block->fast_end && !stream->job->status)) {
        bits = load_window(stream->bytes.data, position);
        id = first_bits(bits, block->abbreviation_width);
        position += block->abbreviation_width;
        if (LIKELY(id != DEFINE_ABBREVIATION))
            break;
        position = stream->entry_position = stream->position =
            ushi_define_abbreviations(stream, block, position);
    }
    if (id < UNABBREVIATED)
        return is_inside ? cross_boundary(stream, block, child, position, id)
                         : ushi_bitstream_next_general(stream, block, child);
    stream->record.packed_count = 0;
    if (id == UNABBREVIATED) {
        number_window head = open_numbers(bits >> block->abbreviation_width);
        stream->record.code = (uint32_t)take_number(&head, simd);
        position = take_numbers(stream, block, position, head, 0, simd);
    } else {
        position = id < KNOWN_FORM_IDS ? take_known(stream, block, position, block->forms.by_id[id], simd)
                                       : NOT_DECODED;
    }
    if (UNLIKELY(position > block->fast_end))
        return ushi_bitstream_next_general(stream, block, child);
    stream->position = position;
    return ENTRY_RECORD;
}

SIMD_FUNCTION bit_entry next_entry_simd(bitstream *stream, bit_block *block, bit_block *child) {
    return next_entry(stream, block, child, true);
}

static NO_INLINE bit_entry next_entry_portably(bitstream *stream, bit_block *block, bit_block *child) {
    return next_entry(stream, block, child, false);
}

bit_entry ushi_bitstream_next(bitstream *stream, bit_block *block, bit_block *child) {
    return USES_SIMD(stream) ? next_entry_simd(stream, block, child)
                             : next_entry_portably(stream, block, child);
}
