/* Nearly every record is short and well inside the bitcode. This reads one with no call, and hands anything
 * else to the slow reader, which starts it again and reports what is wrong with it. */
#include "llvm/bits.h"

FORCE_INLINE bit_entry end_short_record(bitstream *stream, bit_block *block, bit_block *child,
                                        uint64_t position) {
    if (UNLIKELY(position > block->end))
        return ushi_bitstream_next_slowly(stream, block, child);
    stream->position = position;
    return ENTRY_RECORD;
}

/* In each of these two, `bits` starts after the abbreviation's id. */
FORCE_INLINE bit_entry next_unabbreviated(bitstream *stream, bit_block *block, bit_block *child,
                                          uint64_t position, uint64_t bits) {
    uint32_t code = bits & 63;
    if (code & 32) {
        bits >>= 6;
        position += 6;
        code = (code & 31) | (uint32_t)(bits & 63) << 5;
    }
    if (UNLIKELY(bits & (32 | 32 << 6)))
        return ushi_bitstream_next_slowly(stream, block, child);
    position += 12;
    stream->record.code = code;
    stream->record.count = bits >> 6 & 31;
    uint64_t *out = stream->buffer.items;
    for (const uint64_t *end = out + stream->record.count; out < end;) {
        if (UNLIKELY(position >= stream->windows_end))
            return ushi_bitstream_next_slowly(stream, block, child);
        bits = whole_window_at(stream, position);
        uint64_t stops = ~bits & SIXTH_BITS;
        if (UNLIKELY(!stops))
            return ushi_bitstream_next_slowly(stream, block, child);
        position += take_window(bits, stops, &out, end);
    }
    return end_short_record(stream, block, child, position);
}

static NO_INLINE bit_entry next_abbreviated(bitstream *stream, bit_block *block, bit_block *child,
                                            uint64_t position, uint64_t bits, uint64_t index) {
    const abbreviation *format = find_abbreviation(block, index);
    if (UNLIKELY(!format || format->short_bits + block->abbreviation_width > WINDOW_BITS))
        return ushi_bitstream_next_slowly(stream, block, child);
    uint64_t *out = stream->buffer.items;
    for (const field_format *field = format->scalars + 1, *end = format->scalars + format->scalar_count;
         field < end; field++) {
        uint64_t value = (bits & field->payload) | field->literal, more = bits & field->more;
        bits >>= field->width;
        position += field->width;
        if (more) {
            if (UNLIKELY(bits & more))
                return ushi_bitstream_next_slowly(stream, block, child);
            value |= (bits & field->payload) * more;
            bits >>= field->width;
            position += field->width;
        }
        *out++ = value;
    }
    stream->record.code = (uint32_t)format->scalars->literal;
    stream->record.count = format->scalar_count - 1;
    if (format->tail.encoding != ENCODING_LITERAL)
        return ushi_bitstream_finish_tail(stream, block, position, format);
    return end_short_record(stream, block, child, position);
}

bit_entry ushi_bitstream_next(bitstream *stream, bit_block *block, bit_block *child) {
    uint64_t position = stream->entry_position = stream->position;
    if (UNLIKELY(position >= stream->windows_end || stream->job->status))
        return ushi_bitstream_next_slowly(stream, block, child);
    uint64_t bits = whole_window_at(stream, position), rest = bits >> block->abbreviation_width;
    uint64_t id = bits ^ rest << block->abbreviation_width;
    position += block->abbreviation_width;
    stream->record.packed_count = 0;
    if (id == UNABBREVIATED)
        return next_unabbreviated(stream, block, child, position, rest);
    return next_abbreviated(stream, block, child, position, rest, id - FIRST_ABBREVIATION);
}
