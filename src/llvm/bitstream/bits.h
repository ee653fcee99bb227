/* What the files that decode a bitstream share: numbers at any bit position. */
#ifndef USH_LLVM_BITSTREAM_BITS_H
#define USH_LLVM_BITSTREAM_BITS_H

#include "base/cpu.h"
#include "llvm/bitstream/bitstream.h"

/* A hot decoder is written once, with a constant `is_wide`, and compiled both ways. */
#ifdef CPU_MAY_HAVE_AVX2
#include <immintrin.h>
#define WIDE_PATH static USES_AVX2 NO_INLINE
#define TAKES_WIDE_PATH(stream) ((stream)->is_wide)
#else
#define WIDE_PATH static inline
#define TAKES_WIDE_PATH(stream) false
#endif

/* A load from any bit position has at least this many good bits. */
enum { WINDOW_BITS = 57 };
/* A position past the end of any block, which a quick decoder gives for what it leaves to the general one. */
#define NOT_DECODED (UINT64_C(1) << 62)

/* In a window of nine six-bit pieces, those of these bits that are clear mark where numbers end. */
#define SIXTH_BITS UINT64_C(0x20820820820820)
#define PAYLOAD_BITS UINT64_C(0x1f7df7df7df7df)

#define DAMAGED(stream, ...) MALFORMED((stream)->job, entry_offset(stream), __VA_ARGS__)

bit_entry ushi_bitstream_next_slowly(bitstream *stream, bit_block *block, bit_block *child);
/* Makes room for `count` more fields, each of at least `width` bits. */
bool ushi_bitstream_expect(bitstream *stream, const bit_block *block, uint64_t position, uint64_t count,
                           unsigned width);
/* Writes up to 16 bytes past the last character. A `width` of zero is char6. */
void ushi_unpack_characters(const bitstream *stream, uint64_t position, unsigned width, char *out,
                            size_t count);
/* Reads a definition and any that follow it, and gives the position after them. */
uint64_t ushi_define_abbreviations(bitstream *stream, bit_block *block, uint64_t position);
/* One field of a definition. */
field_format ushi_take_field_format(bitstream *stream, uint64_t *position);

uint64_t ushi_window_near_end(view bytes, uint64_t position);
/* Leaves the new position in the stream, so that the callers' own can stay in a register. */
uint64_t ushi_take_long_vbr(bitstream *stream, uint64_t position, unsigned width);

/* With no check: `position` is at most 128 bits past a block's `direct_end`. */
FORCE_INLINE uint64_t load_window(const uint8_t *data, uint64_t position) {
    return load64(data + position / 8) >> position % 8;
}

/* Bits past the end read as zero; each record's end is checked afterwards. */
FORCE_INLINE uint64_t window_at(const bitstream *stream, uint64_t position) {
    return LIKELY(position / 8 + 8 <= stream->bytes.size) ? load_window(stream->bytes.data, position)
                                                          : ushi_window_near_end(stream->bytes, position);
}

/* `count` is below 64. */
FORCE_INLINE uint64_t first_bits(uint64_t bits, uint64_t count) {
    return bits & ~(UINT64_MAX << count);
}

FORCE_INLINE void open_block(const bitstream *stream, const bit_block *parent, bit_block *child, uint32_t id,
                             uint32_t width, uint64_t end) {
    static const shared_abbreviations none = {0};
    const shared_abbreviations *shared =
        id < BLOCK_ID_COUNT && stream->shared[id] ? stream->shared[id] : &none;
    child->id = id;
    child->abbreviation_width = width;
    child->end = end;
    child->direct_end = MIN(end, parent->direct_end);
    child->shared = shared->list;
    child->own = none.list;
    child->forms = shared->forms;
    child->definitions = NULL;
    child->string_codes = child->string_start = 0;
}

/* Whether a block's reader wants a record's array left packed, after `count` other fields. */
FORCE_INLINE bool is_string_record(const bit_block *block, uint64_t code, uint32_t count) {
    return code < 32 && block->string_codes >> code & 1 && count >= block->string_start;
}

/* Copies eight-bit characters from any bit position. Writes up to 16 bytes past the last. */
FORCE_INLINE void copy_characters(const uint8_t *data, uint64_t position, char *out, size_t count) {
    const uint8_t *from = data + position / 8;
    unsigned shift = position % 8;
    size_t at = 0;
    do {
        store64(out + at, load64(from + at) >> shift | load64(from + at + 1) << (8 - shift));
        store64(out + at + 8, load64(from + at + 8) >> shift | load64(from + at + 9) << (8 - shift));
    } while ((at += 16) < count);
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

/* Takes the numbers that end in a window, which has `stops`, as far as `end`. Gives the bits taken. */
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

#ifdef CPU_MAY_HAVE_AVX2
static inline USES_AVX2 uint64_t gather_payload(uint64_t bits) {
    return _pext_u64(bits, PAYLOAD_BITS);
}

static inline USES_AVX2 uint64_t count_bits(uint64_t bits) {
    return (uint64_t)_mm_popcnt_u64(bits);
}

/* `place` is from 1 to the number of bits that are set. */
static inline USES_AVX2 unsigned nth_bit(uint64_t bits, uint64_t place) {
    return lowest_bit(_pdep_u64(UINT64_C(1) << (place - 1), bits));
}

/* Four numbers, each cut from `payload` between the places that a byte of `starts` and of `ends` gives. */
static inline USES_AVX2 void store_four(uint64_t *out, __m256i payload, uint64_t starts, uint64_t ends) {
    __m256i start = _mm256_cvtepu8_epi64(_mm_cvtsi32_si128((int)starts));
    __m256i end = _mm256_cvtepu8_epi64(_mm_cvtsi32_si128((int)ends));
    __m256i kept = _mm256_andnot_si256(_mm256_sllv_epi64(_mm256_set1_epi64x(-1), end), payload);
    _mm256_storeu_si256((__m256i *)(void *)out, _mm256_srlv_epi64(kept, start));
}

/* By byte, where each number that ends in a window of eight pieces ends in its payload. */
static inline USES_AVX2 uint64_t payload_ends(uint64_t stops) {
    uint64_t last_pieces = _pdep_u64(_pext_u64(stops, SIXTH_BITS), UINT64_C(0x0101010101010101)) * 255;
    return _pext_u64(UINT64_C(0x28231e19140f0a05), last_pieces);
}

/* As take_window, for eight pieces, and with no branch that depends on their numbers' lengths. */
static inline USES_AVX2 unsigned take_wide_window(uint64_t bits, uint64_t stops, uint64_t **out,
                                                  const uint64_t *end) {
    uint64_t ends = payload_ends(stops);
    __m256i payload = _mm256_set1_epi64x((long long)gather_payload(bits));
    store_four(*out, payload, ends << 8, ends);
    store_four(*out + 4, payload, ends >> 24, ends >> 32);
    uint64_t taken = MIN(count_bits(stops), (uint64_t)(end - *out));
    *out += taken;
    return nth_bit(stops, taken) + 1;
}
#else
/* `is_wide` is never true, so these only have to compile. */
#define count_bits(bits) 0
#define nth_bit(bits, place) 0
#define gather_payload close_up_pieces
#define take_wide_window take_window
#endif

/* Unpacks `count` numbers of six-bit pieces. Gives the position after them, which is past `limit` if they
 * overrun it, or if one of them has more than eight pieces. */
FORCE_INLINE uint64_t unpack_numbers(const uint8_t *data, uint64_t position, uint64_t limit, uint64_t *out,
                                     uint64_t count, bool is_wide) {
    for (const uint64_t *end = out + count; out < end;) {
        uint64_t bits = load_window(data, position), stops = ~bits & SIXTH_BITS >> 6;
        if (UNLIKELY(!stops || position > limit))
            return NOT_DECODED;
        position += is_wide ? take_wide_window(bits, stops, &out, end) : take_window(bits, stops, &out, end);
    }
    return position;
}

/* As that, with nothing kept. `count` is at least one. */
FORCE_INLINE uint64_t skip_numbers(const uint8_t *data, uint64_t position, uint64_t limit, uint64_t count,
                                   bool is_wide) {
    for (; position <= limit; position += 9 * 6) {
        uint64_t stops = ~load_window(data, position) & SIXTH_BITS;
        /* The product sums the nine bits into the ninth piece. */
        uint64_t found = is_wide ? count_bits(stops) : (stops >> 5) * (SIXTH_BITS >> 5) >> 48 & 63;
        if (LIKELY(found >= count)) {
            if (is_wide)
                return position + nth_bit(stops, count) + 1;
            while (--count)
                stops &= stops - 1;
            return position + lowest_bit(stops) + 1;
        }
        count -= found;
    }
    return NOT_DECODED;
}

/* The number that some pieces make; most have three or fewer. */
FORCE_INLINE uint64_t short_payload(uint64_t pieces, bool is_wide) {
    if (is_wide)
        return gather_payload(pieces);
    return LIKELY(pieces >> 18 == 0) ? (pieces & 0x1f) | (pieces >> 1 & 0x3e0) | (pieces >> 2 & 0x7c00)
                                     : close_up_pieces(pieces);
}

/* Up to five numbers of six-bit pieces in one register. They are good if `used` ends within its good bits. */
typedef struct number_window {
    uint64_t bits, stops;
    unsigned used;
} number_window;

FORCE_INLINE number_window open_numbers(uint64_t bits) {
    return (number_window){bits, (~bits & SIXTH_BITS) | UINT64_C(31) << 58, 0};
}

FORCE_INLINE uint64_t take_number(number_window *window, bool is_wide) {
    unsigned end = lowest_bit(window->stops) + 1;
    uint64_t pieces = first_bits(window->bits, end) >> window->used;
    window->stops &= window->stops - 1;
    window->used = end;
    return short_payload(pieces, is_wide);
}

/* A number of up to five eight-bit pieces. `used` is past any window if it has more. */
FORCE_INLINE uint64_t short_vbr8(uint64_t bits, unsigned *used) {
    *used = lowest_bit((~bits & UINT64_C(0x8080808080)) | UINT64_C(1) << 62) + 1;
    bits = first_bits(bits, *used);
    uint64_t twos = (bits & UINT64_C(0x7f007f007f)) | (bits >> 1 & 0x3f803f80);
    return (twos & 0x3fff) | (twos >> 2 & 0xfffc000) | twos >> 32 << 28;
}

/* Printable characters take two six-bit pieces each, so a string of them can stay packed. */
enum { TWO_PIECE_WIDTH = 12 };

/* Whether `count` numbers, which the bitcode has room for, all take exactly two pieces. */
FORCE_INLINE bool are_two_pieces(const uint8_t *data, uint64_t position, uint64_t count) {
    const uint64_t first_of_two = UINT64_C(0x020020020020), sixth_bits = SIXTH_BITS >> 6;
    uint64_t wrong = 0;
    for (; count > 4; count -= 4, position += 48)
        wrong |= load_window(data, position) ^ first_of_two;
    wrong |= first_bits(load_window(data, position) ^ first_of_two, count * TWO_PIECE_WIDTH);
    return !(wrong & sixth_bits);
}

/* How an unabbreviated record starts, if its code and count take a piece each. */
#define RECORD_HEAD(id_width, code, count) (UNABBREVIATED | ((code) | (count) << 6) << (id_width))

#endif
