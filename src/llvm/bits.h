/* What the files that decode a bitstream share: numbers at any bit position. */
#ifndef USH_LLVM_BITS_H
#define USH_LLVM_BITS_H

#include "llvm/bitstream.h"

/* A load from any bit position has at least this many good bits. */
enum { WINDOW_BITS = 57 };

/* In a window of nine six-bit pieces, those of these bits that are clear mark where numbers end. */
#define SIXTH_BITS UINT64_C(0x20820820820820)

#define DAMAGED(stream, ...) MALFORMED((stream)->job, entry_offset(stream), __VA_ARGS__)

bit_entry ushi_bitstream_next_slowly(bitstream *stream, bit_block *block, bit_block *child);
/* Reads the array or blob of a record whose code and scalars are read. */
bit_entry ushi_bitstream_finish_tail(bitstream *stream, const bit_block *block, uint64_t position,
                                     const abbreviation *format);
/* Makes room for `count` more fields, each of at least `width` bits. */
bool ushi_bitstream_expect(bitstream *stream, const bit_block *block, uint64_t position, uint64_t count,
                           unsigned width);
bool ushi_define_abbreviation(bitstream *stream, bit_block *block);

uint64_t ushi_window_near_end(view bytes, uint64_t position);
/* Leaves the new position in the stream, so that the callers' own can stay in a register. */
uint64_t ushi_take_long_vbr(bitstream *stream, uint64_t position, unsigned width);

FORCE_INLINE uint64_t whole_window_at(const bitstream *stream, uint64_t position) {
    return load64(stream->bytes.data + position / 8) >> position % 8;
}

/* Bits past the end read as zero; each record's end is checked afterwards. */
FORCE_INLINE uint64_t window_at(const bitstream *stream, uint64_t position) {
    return LIKELY(position < stream->windows_end) ? whole_window_at(stream, position)
                                                  : ushi_window_near_end(stream->bytes, position);
}

FORCE_INLINE uint64_t take_fixed(const bitstream *stream, uint64_t *position, unsigned width) {
    uint64_t value = window_at(stream, *position) & ((UINT64_C(1) << width) - 1);
    *position += width;
    return value;
}

/* `width` is from 2 to 32. Two pieces are read without a branch between them. */
FORCE_INLINE uint64_t take_vbr(bitstream *stream, uint64_t *position, unsigned width) {
    uint64_t bits = window_at(stream, *position), payload = (UINT64_C(1) << (width - 1)) - 1;
    uint64_t second = 0 - (bits >> (width - 1) & 1);
    if (UNLIKELY(second & (bits >> (2 * width - 1) | (width * 2 > WINDOW_BITS)) & 1)) {
        uint64_t value = ushi_take_long_vbr(stream, *position, width);
        *position = stream->position;
        return value;
    }
    *position += width + (width & second);
    return (bits & payload) | ((bits >> width & payload & second) << (width - 1));
}

static inline uint64_t next_fixed(bitstream *stream, unsigned width) {
    return take_fixed(stream, &stream->position, width);
}

static inline uint64_t next_vbr(bitstream *stream, unsigned width) {
    uint64_t position = stream->position, value = take_vbr(stream, &position, width);
    stream->position = position;
    return value;
}

/* The low five bits of each of nine six-bit pieces, side by side. Each step joins neighbouring groups. */
static inline uint64_t close_up_pieces(uint64_t bits) {
    uint64_t twos = (bits & UINT64_C(0x1f01f01f01f01f)) | (bits >> 1 & UINT64_C(0x3e03e03e03e0));
    uint64_t fours = (twos & UINT64_C(0x3ff0003ff0003ff)) | (twos >> 2 & UINT64_C(0xffc000ffc00));
    return (fours & 0xfffff) | (fours >> 4 & UINT64_C(0xfffff00000)) | fours >> 48 << 40;
}

/* By the position of a piece's sixth bit: how much of the closed-up payload lies up to it. */
#define EACH_PIECE(ENTRY) \
    ENTRY(1), ENTRY(2), ENTRY(3), ENTRY(4), ENTRY(5), ENTRY(6), ENTRY(7), ENTRY(8), ENTRY(9)
#define PIECE_MASK(count) [(count)*6 - 1] = ((UINT64_C(1) << (count)*5) - 1)
#define PIECE_BITS(count) [(count)*6 - 1] = ((count)*5)
static const uint64_t piece_masks[] = {EACH_PIECE(PIECE_MASK)};
static const uint8_t piece_bits[] = {EACH_PIECE(PIECE_BITS)};

/* Takes the numbers that end in a window, which has `stops`, as far as `end`. Gives the bits that they took.
 */
FORCE_INLINE unsigned take_window(uint64_t bits, uint64_t stops, uint64_t **out, const uint64_t *end) {
    uint64_t payload = close_up_pieces(bits);
    size_t start = 0, last;
    do {
        last = lowest_bit(stops);
        *(*out)++ = (payload & piece_masks[last]) >> start;
        start = piece_bits[last];
        stops &= stops - 1;
    } while (*out < end && stops);
    return (unsigned)last + 1;
}

/* The position after `count` numbers of six-bit pieces. */
FORCE_INLINE uint64_t skip_vbr6_run(const bitstream *stream, uint64_t position, uint64_t count) {
    for (; count; position += 9 * 6) {
        uint64_t stops = ~window_at(stream, position) & SIXTH_BITS;
        /* The product sums the nine bits into the ninth piece. */
        uint64_t found = (stops >> 5) * (SIXTH_BITS >> 5) >> 48 & 63;
        if (found >= count) {
            while (--count)
                stops &= stops - 1;
            return position + lowest_bit(stops) + 1;
        }
        count -= found;
    }
    return position;
}

FORCE_INLINE const abbreviation *find_abbreviation(const bit_block *block, uint64_t index) {
    if (index < block->shared.count)
        return &block->shared.items[index];
    return index - block->shared.count < block->own.count ? &block->own.items[index - block->shared.count]
                                                          : NULL;
}

#endif
