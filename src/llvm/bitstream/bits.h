/* Decodes fixed and variable-width (VBR) numbers at any bit position, a 64-bit window at a time. */
#ifndef USH_LLVM_BITSTREAM_BITS_H
#define USH_LLVM_BITSTREAM_BITS_H

#include "base/avx2.h"
#include "llvm/bitstream/bitstream.h"

/* A fast decoder is written once, with a constant `simd`, and compiled both with and without AVX2 and BMI2.
 */
#ifdef CPU_MAY_HAVE_AVX2
#define SIMD_FUNCTION static USES_AVX2 NO_INLINE
#define USES_SIMD(stream) ((stream)->simd)
#else
#define SIMD_FUNCTION static inline
#define USES_SIMD(stream) false
#endif

/* A VBR6 number is a run of six-bit chunks, lowest first. A chunk's top bit says that another follows. */
enum { VBR6 = 6, VBR6_PAYLOAD = 0x1f, VBR6_MORE = 0x20 };
/* A window is one 64-bit load from any bit position. At least this many of its bits are valid. */
enum { WINDOW_BITS = 57 };
/* What a fast decoder returns for a record that it leaves to the general reader. It is past any block's end.
 */
#define NOT_DECODED (UINT64_C(1) << 62)

/* The top bit, and the other five bits, of each of a window's nine chunks. A continuation bit that is clear
 * ends a number, and is called a stop here. */
#define CONTINUATION_BITS UINT64_C(0x20820820820820)
#define PAYLOAD_BITS UINT64_C(0x1f7df7df7df7df)

#define DAMAGED(stream, ...) MALFORMED((stream)->job, entry_offset(stream), __VA_ARGS__)

bit_entry ushi_bitstream_next_general(bitstream *stream, bit_block *block, bit_block *child);
/* Makes room for `count` more fields, each of at least `width` bits. */
bool ushi_bitstream_expect(bitstream *stream, const bit_block *block, uint64_t position, uint64_t count,
                           unsigned width);
/* Unpacking a string may write this many bytes past its last character. */
enum { STRING_SLACK = 16 };
/* A `width` of zero means char6. */
void ushi_unpack_characters(const bitstream *stream, uint64_t position, unsigned width, char *out,
                            size_t count);
/* Reads a definition and any that follow it, and returns the position after them. */
uint64_t ushi_define_abbreviations(bitstream *stream, bit_block *block, uint64_t position);
/* One field of a definition. */
field_format ushi_take_field_format(bitstream *stream, uint64_t *position);

uint64_t ushi_window_near_end(view bytes, uint64_t position);
/* Leaves the new position in the stream, so that the caller can keep its own copy in a register. */
uint64_t ushi_take_long_vbr(bitstream *stream, uint64_t position, unsigned width);

/* This has no bounds check, so `position` must be at most 128 bits past a block's `fast_end`. */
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
    child->fast_end = MIN(end, parent->fast_end);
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

/* `width` is from 2 to 32. A number of one or two chunks is read without a branch. */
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

/* Packs the payloads of nine chunks side by side. Each step joins neighbouring groups. */
static inline uint64_t join_chunks(uint64_t bits) {
    uint64_t twos = (bits & UINT64_C(0x1f01f01f01f01f)) | (bits >> 1 & UINT64_C(0x3e03e03e03e0));
    uint64_t fours = (twos & UINT64_C(0x3ff0003ff0003ff)) | (twos >> 2 & UINT64_C(0xffc000ffc00));
    return (fours & 0xfffff) | (fours >> 4 & UINT64_C(0xfffff00000)) | fours >> 48 << 40;
}

/* Indexed by the position of a chunk's continuation bit: how much of the joined payload lies below it. */
#define EACH_CHUNK(ENTRY) \
    ENTRY(1), ENTRY(2), ENTRY(3), ENTRY(4), ENTRY(5), ENTRY(6), ENTRY(7), ENTRY(8), ENTRY(9)
#define CHUNK_MASK(count) [(count)*6 - 1] = ((UINT64_C(1) << (count)*5) - 1)
#define CHUNK_BITS(count) [(count)*6 - 1] = ((count)*5)
static const uint64_t chunk_masks[] = {EACH_CHUNK(CHUNK_MASK)};
static const uint8_t chunk_bits[] = {EACH_CHUNK(CHUNK_BITS)};

/* Stores the numbers that end in a window, until `*out` reaches `end`. Returns how many bits it took. */
FORCE_INLINE unsigned take_window(uint64_t bits, uint64_t stops, uint64_t **out, const uint64_t *end) {
    uint64_t payload = join_chunks(bits);
    size_t start = 0, last;
    do {
        last = lowest_bit(stops);
        *(*out)++ = (payload & chunk_masks[last]) >> start;
        start = chunk_bits[last];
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

/* The position of the nth bit that is set, where `place` is n and counts from 1. */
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

/* One byte for each number that ends in a window of eight chunks: the bit of the joined payload at which it
 * ends. The bytes of the constant are 5, 10, 15 and so on. */
static inline USES_AVX2 uint64_t payload_ends(uint64_t stops) {
    uint64_t last_chunks = _pdep_u64(_pext_u64(stops, CONTINUATION_BITS), UINT64_C(0x0101010101010101)) * 255;
    return _pext_u64(UINT64_C(0x28231e19140f0a05), last_chunks);
}

/* Like take_window, but for eight chunks, and with no branch on the lengths of the numbers. */
static inline USES_AVX2 unsigned take_window_simd(uint64_t bits, uint64_t stops, uint64_t **out,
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
/* `simd` is never true, so these only have to compile. */
#define count_bits(bits) 0
#define nth_bit(bits, place) 0
#define gather_payload join_chunks
#define take_window_simd take_window
#endif

/* Unpacks `count` VBR6 numbers. Returns the position after them, which is past `limit` if they overrun it, or
 * if one of them has more than eight chunks. */
FORCE_INLINE uint64_t unpack_numbers(const uint8_t *data, uint64_t position, uint64_t limit, uint64_t *out,
                                     uint64_t count, bool simd) {
    for (const uint64_t *end = out + count; out < end;) {
        uint64_t bits = load_window(data, position), stops = ~bits & CONTINUATION_BITS >> 6;
        if (UNLIKELY(!stops || position > limit))
            return NOT_DECODED;
        position += simd ? take_window_simd(bits, stops, &out, end) : take_window(bits, stops, &out, end);
    }
    return position;
}

/* Like unpack_numbers, but only finds where they end. `count` is at least one. */
FORCE_INLINE uint64_t skip_numbers(const uint8_t *data, uint64_t position, uint64_t limit, uint64_t count,
                                   bool simd) {
    for (; position <= limit; position += 9 * 6) {
        uint64_t stops = ~load_window(data, position) & CONTINUATION_BITS;
        /* The multiplication sums the nine stops into the ninth chunk. */
        uint64_t found = simd ? count_bits(stops) : (stops >> 5) * (CONTINUATION_BITS >> 5) >> 48 & 63;
        if (LIKELY(found >= count)) {
            if (simd)
                return position + nth_bit(stops, count) + 1;
            while (--count)
                stops &= stops - 1;
            return position + lowest_bit(stops) + 1;
        }
        count -= found;
    }
    return NOT_DECODED;
}

/* The value of one number, from its chunks. Most have three or fewer. */
FORCE_INLINE uint64_t chunk_payload(uint64_t chunks, bool simd) {
    if (simd)
        return gather_payload(chunks);
    return LIKELY(chunks >> 18 == 0) ? (chunks & 0x1f) | (chunks >> 1 & 0x3e0) | (chunks >> 2 & 0x7c00)
                                     : join_chunks(chunks);
}

/* Reads up to five VBR6 numbers from one window. The caller checks afterwards that `used` is within the
 * window's valid bits. Five extra stops at the top keep a damaged window from running out of them. */
typedef struct number_window {
    uint64_t bits, stops;
    unsigned used;
} number_window;

FORCE_INLINE number_window open_numbers(uint64_t bits) {
    return (number_window){bits, (~bits & CONTINUATION_BITS) | UINT64_C(31) << 58, 0};
}

FORCE_INLINE uint64_t take_number(number_window *window, bool simd) {
    unsigned end = lowest_bit(window->stops) + 1;
    uint64_t chunks = first_bits(window->bits, end) >> window->used;
    window->stops &= window->stops - 1;
    window->used = end;
    return chunk_payload(chunks, simd);
}

/* A VBR8 number of up to five chunks. If it has more, `used` is greater than WINDOW_BITS. */
FORCE_INLINE uint64_t take_vbr8(uint64_t bits, unsigned *used) {
    *used = lowest_bit((~bits & UINT64_C(0x8080808080)) | UINT64_C(1) << 62) + 1;
    bits = first_bits(bits, *used);
    uint64_t twos = (bits & UINT64_C(0x7f007f007f)) | (bits >> 1 & 0x3f803f80);
    return (twos & 0x3fff) | (twos >> 2 & 0xfffc000) | twos >> 32 << 28;
}

/* A printable character takes two VBR6 chunks, so a string of them can stay packed. */
enum { TWO_CHUNK_WIDTH = 12 };

/* Whether `count` numbers all take exactly two chunks. The bitcode must have room for them. */
FORCE_INLINE bool are_two_chunks(const uint8_t *data, uint64_t position, uint64_t count) {
    const uint64_t first_of_two = UINT64_C(0x020020020020), continuation_bits = CONTINUATION_BITS >> 6;
    uint64_t wrong = 0;
    for (; count > 4; count -= 4, position += 48)
        wrong |= load_window(data, position) ^ first_of_two;
    wrong |= first_bits(load_window(data, position) ^ first_of_two, count * TWO_CHUNK_WIDTH);
    return !(wrong & continuation_bits);
}

/* The first bits of an unabbreviated record whose code and count take one chunk each. */
#define RECORD_HEAD(id_width, code, count) (UNABBREVIATED | ((code) | (count) << 6) << (id_width))

#endif
