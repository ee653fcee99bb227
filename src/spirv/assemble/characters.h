/* Searches text sixteen bytes at a time. */
#ifndef USH_SPIRV_ASSEMBLE_CHARACTERS_H
#define USH_SPIRV_ASSEMBLE_CHARACTERS_H

#include "base/cpu.h"
#include "base/text/source.h"

enum { STRING_STEP = 16 };

/* Each search gives the place of the first such byte in a step, or STRING_STEP. None has a branch.
 * A string stops at a NUL, a quote or a backslash. A delimiter is a semicolon, or sorts before '-'. */

#ifdef CPU_HAS_SSE2
FORCE_INLINE __m128i load_step(const void *at) {
    return _mm_loadu_si128((const __m128i *)at);
}

FORCE_INLINE __m128i lanes_equal(__m128i bytes, char wanted) {
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted));
}

FORCE_INLINE unsigned first_lane(__m128i lanes) {
    return lowest_bit((unsigned)_mm_movemask_epi8(lanes) | 1U << STRING_STEP);
}

FORCE_INLINE unsigned first_nul(const void *at) {
    return first_lane(lanes_equal(load_step(at), 0));
}

FORCE_INLINE unsigned first_string_stop(const void *at) {
    __m128i bytes = load_step(at);
    return first_lane(
        _mm_or_si128(lanes_equal(bytes, 0), _mm_or_si128(lanes_equal(bytes, '"'), lanes_equal(bytes, '\\'))));
}

FORCE_INLINE unsigned first_delimiter(const void *at) {
    __m128i bytes = load_step(at), is_low = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(',')), bytes);
    return first_lane(_mm_or_si128(is_low, lanes_equal(bytes, ';')));
}

FORCE_INLINE unsigned first_not_space(const void *at) {
    return lowest_bit(~(unsigned)_mm_movemask_epi8(lanes_equal(load_step(at), ' ')));
}
#else
/* `mark` sets the top bit of the first byte that is sought, and no lower bit. */
FORCE_INLINE unsigned first_marked(const void *at, uint64_t (*mark)(uint64_t bytes)) {
    const uint64_t last = UINT64_C(1) << 63;
    unsigned in_low = (lowest_bit(mark(load64(at)) >> 7 | last) + 1) / 8;
    unsigned in_high = (lowest_bit(mark(load64((const char *)at + 8)) >> 7 | last) + 1) / 8;
    return in_low + (in_high & (0 - in_low / 8));
}

FORCE_INLINE uint64_t mark_nul(uint64_t bytes) {
    return bytes_under(bytes, 1);
}

FORCE_INLINE uint64_t mark_string_stop(uint64_t bytes) {
    return mark_nul(bytes) | mark_nul(bytes ^ EACH_BYTE('"')) | mark_nul(bytes ^ EACH_BYTE('\\'));
}

FORCE_INLINE uint64_t mark_delimiter(uint64_t bytes) {
    return bytes_under(bytes, '-') | mark_nul(bytes ^ EACH_BYTE(';'));
}

FORCE_INLINE uint64_t mark_not_space(uint64_t bytes) {
    uint64_t others = bytes ^ EACH_BYTE(' ');
    return (((others & EACH_BYTE(0x7f)) + EACH_BYTE(0x7f)) | others) & EACH_BYTE(0x80);
}

#define first_nul(at) first_marked(at, mark_nul)
#define first_string_stop(at) first_marked(at, mark_string_stop)
#define first_delimiter(at) first_marked(at, mark_delimiter)
#define first_not_space(at) first_marked(at, mark_not_space)
#endif

#endif
