/* Nearly every record is unabbreviated or has a known layout. This reads one with no call, and hands anything
 * else to the slow reader, which starts it again and reports what is wrong with it. Each function here fills
 * in the record, and gives the position after it or NOT_DECODED. */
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

/* The rest of a record whose `scalars` are read, from its count of six-bit numbers on. */
FORCE_INLINE uint64_t take_numbers(bitstream *stream, const bit_block *block, uint64_t position,
                                   number_window head, uint32_t scalars, bool is_wide) {
    uint64_t count = take_number(&head, is_wide);
    if (UNLIKELY(head.used > 24 || !has_room(stream, count)))
        return NOT_DECODED;
    uint64_t first = position + head.used, end = first + count * TWO_PIECE_WIDTH;
    if (!scalars && is_string_record(block, stream->record.code, 0) && end <= block->direct_end &&
        are_two_pieces(stream->bytes.data, first, count))
        return leave_packed(&stream->record, 0, first, count, TWO_PIECE_WIDTH);
    stream->record.count = scalars + (uint32_t)count;
    return unpack_numbers(stream->bytes.data, first, block->direct_end, stream->buffer.items + scalars, count,
                          is_wide);
}

/* The same, for an array of fixed numbers, or of char6 if `width` is zero. */
FORCE_INLINE uint64_t take_array(bitstream *stream, const bit_block *block, uint64_t position, unsigned width,
                                 uint32_t scalars, bool is_wide) {
    bit_record *record = &stream->record;
    const uint8_t *data = stream->bytes.data;
    number_window head = open_numbers(load_window(data, position));
    uint64_t count = take_number(&head, is_wide), step = width ? width : 6;
    uint64_t end = (position += head.used) + count * step;
    if (UNLIKELY(head.used > 24 || end > block->direct_end))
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

/* A record of `count` fields, which took `used` bits of its window. */
FORCE_INLINE uint64_t end_scalars(bitstream *stream, uint64_t position, uint32_t count, unsigned used) {
    stream->record.count = count;
    return used <= WINDOW_BITS ? position + used : NOT_DECODED;
}

FORCE_INLINE uint64_t take_known(bitstream *stream, const bit_block *block, uint64_t position,
                                 known_form known, bool is_wide) {
    uint64_t bits = load_window(stream->bytes.data, position), *out = stream->buffer.items;
    record_layout layout = (record_layout)(known.form & 255);
    unsigned width = known.width, used;
    stream->record.code = known.form >> 8;
    switch (layout) {
    case LAYOUT_EMPTY: return end_scalars(stream, position, 0, 0);
    case LAYOUT_FIXED:
    case LAYOUT_POINTER_TYPE:
        out[0] = first_bits(bits, width);
        out[1] = 0;
        return end_scalars(stream, position, layout == LAYOUT_FIXED ? 1 : 2, width);
    case LAYOUT_ARRAY_TYPE:
        out[0] = short_vbr8(bits, &used);
        out[1] = first_bits(bits >> used, width);
        return end_scalars(stream, position, 2, used + width);
    case LAYOUT_ARRAY: return take_array(stream, block, position, width, 0, is_wide);
    case LAYOUT_TYPE_LIST:
        out[0] = bits & 1;
        return take_array(stream, block, position + 1, width, 1, is_wide);
    case LAYOUT_SYMBOL:
        out[0] = short_vbr8(bits, &used);
        return used <= WINDOW_BITS ? take_array(stream, block, position + used, width, 1, is_wide)
                                   : NOT_DECODED;
    case LAYOUT_LOAD: {
        number_window numbers = open_numbers(bits);
        out[0] = take_number(&numbers, is_wide);
        out[1] = first_bits(bits >> numbers.used, width);
        bits = bits >> numbers.used >> width;
        out[2] = bits & 7;
        out[3] = bits >> 4 & 1;
        return bits & 8 ? NOT_DECODED : end_scalars(stream, position, 4, numbers.used + width + 5);
    }
    case LAYOUT_ADDRESS:
        out[0] = bits & 1;
        out[1] = first_bits(bits >> 1, width);
        return take_numbers(stream, block, position + 1 + width, open_numbers(bits >> 1 >> width), 2,
                            is_wide);
    default: return NOT_DECODED;
    }
}

/* The end of a block, or the start of one whose id and width take a piece each. */
FORCE_INLINE bit_entry cross_boundary(bitstream *stream, bit_block *block, bit_block *child,
                                      uint64_t position, uint64_t id) {
    if (id == END_BLOCK && round_up(position, 32) == block->end) {
        stream->position = block->end;
        return ENTRY_END;
    }
    uint64_t head = load_window(stream->bytes.data, position), length_at = round_up(position + 12, 32);
    uint64_t end = length_at + 32 + (uint64_t)load32(stream->bytes.data + length_at / 8) * 32;
    if (id != ENTER_BLOCK || !child || head & 0x880 || !(head & 0x600) || end > block->end)
        return ushi_bitstream_next_slowly(stream, block, child);
    open_block(stream, block, child, head & 0x7f, head >> 8 & 7, end);
    stream->position = length_at + 32;
    return ENTRY_BLOCK;
}

FORCE_INLINE bit_entry next_entry(bitstream *stream, bit_block *block, bit_block *child, bool is_wide) {
    uint64_t position = stream->entry_position = stream->position;
    uint64_t id = END_BLOCK, bits = 0;
    bool is_inside;
    while ((is_inside = position < block->direct_end && !stream->job->status)) {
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
                         : ushi_bitstream_next_slowly(stream, block, child);
    stream->record.packed_count = 0;
    if (id == UNABBREVIATED) {
        number_window head = open_numbers(bits >> block->abbreviation_width);
        stream->record.code = (uint32_t)take_number(&head, is_wide);
        position = take_numbers(stream, block, position, head, 0, is_wide);
    } else {
        position = id < KNOWN_FORM_IDS ? take_known(stream, block, position, block->forms.by_id[id], is_wide)
                                       : NOT_DECODED;
    }
    if (UNLIKELY(position > block->direct_end))
        return ushi_bitstream_next_slowly(stream, block, child);
    stream->position = position;
    return ENTRY_RECORD;
}

WIDE_PATH bit_entry next_entry_wide(bitstream *stream, bit_block *block, bit_block *child) {
    return next_entry(stream, block, child, true);
}

static NO_INLINE bit_entry next_entry_portably(bitstream *stream, bit_block *block, bit_block *child) {
    return next_entry(stream, block, child, false);
}

bit_entry ushi_bitstream_next(bitstream *stream, bit_block *block, bit_block *child) {
    return TAKES_WIDE_PATH(stream) ? next_entry_wide(stream, block, child)
                                   : next_entry_portably(stream, block, child);
}
