/* Decodes a run of VBR6 numbers that refer to earlier values or nodes, straight into a list of indexes. */
#ifndef USH_LLVM_READ_INDEXES_H
#define USH_LLVM_READ_INDEXES_H

#include "llvm/bitstream/bits.h"

/* How a number becomes an index. A relative number stands for the id `base - number`, and ids from
 * `first_shifted` up have `shift` added. Any other number is an index plus one. Every id must be below
 * `base`. */
typedef struct index_rule {
    bool is_relative;
    uint32_t base, first_shifted, shift;
} index_rule;

enum { MAX_INDEX_BITS = 5 * (VBR6 - 1) };

#ifdef CPU_MAY_HAVE_AVX2
static inline USES_AVX2 __m256i widen_bytes(uint64_t bytes) {
    return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)bytes));
}

/* Returns how many bits it took, or zero if a number is out of range or has more than five chunks. */
static inline USES_AVX2 unsigned take_indexes_simd(uint64_t bits, uint64_t stops, uint32_t *out,
                                                   uint64_t taken, index_rule rule) {
    uint64_t ends = payload_ends(stops), payload = gather_payload(bits);
    __m256i starts = widen_bytes(ends << 8), lengths = widen_bytes(ends - (ends << 8)),
            ones = _mm256_set1_epi32(-1);
    /* The payload has 40 bits. A shift by a negative count gives zero, so two overlapping words cover it. */
    __m256i low = _mm256_srlv_epi32(_mm256_set1_epi32((int)payload), starts);
    __m256i high = _mm256_srlv_epi32(_mm256_set1_epi32((int)(payload >> 8)),
                                     _mm256_sub_epi32(starts, _mm256_set1_epi32(8)));
    __m256i ids = _mm256_andnot_si256(_mm256_sllv_epi32(ones, lengths), _mm256_or_si256(low, high));
    __m256i base = _mm256_set1_epi32((int)rule.base), valid, indexes;
    if (rule.is_relative) {
        ids = _mm256_sub_epi32(base, ids);
        valid = _mm256_andnot_si256(ids, _mm256_cmpgt_epi32(base, ids));
        __m256i is_shared = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)rule.first_shifted), ids);
        indexes = _mm256_add_epi32(ids, _mm256_andnot_si256(is_shared, _mm256_set1_epi32((int)rule.shift)));
    } else {
        valid = _mm256_cmpgt_epi32(base, ids);
        indexes = _mm256_add_epi32(ids, ones);
    }
    _mm256_storeu_si256((__m256i *)(void *)out, indexes);
    valid = _mm256_andnot_si256(_mm256_cmpgt_epi32(lengths, _mm256_set1_epi32(MAX_INDEX_BITS)), valid);
    return first_bits(~(uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(valid)), taken)
               ? 0
               : nth_bit(stops, taken) + 1;
}
#else
#define take_indexes_simd(bits, stops, out, taken, rule) 0
#endif

/* Writes up to SPARE_FIELDS past the last index. Returns the position after the numbers. That is past `limit`
 * if they overrun it, or if one is out of range or has more than five chunks. */
FORCE_INLINE uint64_t unpack_indexes(const uint8_t *data, uint64_t position, uint64_t limit, uint32_t *out,
                                     uint64_t count, index_rule rule, bool simd) {
    while (count) {
        uint64_t bits = load_window(data, position), stops = ~bits & CONTINUATION_BITS >> 6;
        if (UNLIKELY(!stops || position > limit))
            return NOT_DECODED;
        if (simd) {
            uint64_t taken = MIN(count_bits(stops), count);
            unsigned used = take_indexes_simd(bits, stops, out, taken, rule);
            if (UNLIKELY(!used))
                return NOT_DECODED;
            out += taken;
            count -= taken;
            position += used;
            continue;
        }
        uint64_t payload = join_chunks(bits);
        size_t start = 0, last;
        do {
            last = lowest_bit(stops);
            uint64_t number = (payload & chunk_masks[last]) >> start,
                     id = rule.is_relative ? rule.base - number : number;
            if (UNLIKELY(id >= rule.base || chunk_bits[last] - start > MAX_INDEX_BITS))
                return NOT_DECODED;
            *out++ = (uint32_t)(rule.is_relative ? id + (id < rule.first_shifted ? 0 : rule.shift) : id - 1);
            start = chunk_bits[last];
            stops &= stops - 1;
        } while (--count && stops);
        position += last + 1;
    }
    return position;
}

#endif
