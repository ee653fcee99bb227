/* The search for magic numbers, which is all the work on data without shaders. */
#include "base/avx2.h"
#include "spirv/magic.h"
#include "wrappers/scan.h"

enum { LARGE_BLOCK = 512, SMALL_BLOCK = 32 };

FORCE_INLINE uint16_t pair_at(const void *bytes) {
    uint16_t pair;
    memcpy(&pair, bytes, sizeof pair);
    return pair;
}

FORCE_INLINE uint16_t matches(uint16_t pair, const char *magic) {
    return (uint16_t)(-(pair == pair_at(magic)) | -(pair == pair_at(magic + 1)));
}

/* Wherever a magic number starts, its first or its second pair of bytes lies at an odd offset, so 16-bit
 * comparisons see every alignment. With a fixed count and no branch, compilers vectorize the loop. */
FORCE_INLINE bool has_magic_pair(const uint8_t *block, size_t size, bool wants_all) {
    uint16_t seen = 0;
    for (size_t i = 0; i < size / 2; i++) {
        uint16_t pair = pair_at(block + 1 + 2 * i);
        seen |= matches(pair, "DXBC") | matches(pair, "\x03\x02\x23\x07") | matches(pair, "\x07\x23\x02\x03");
        if (wants_all)
            seen |= matches(pair, "LOMS") | matches(pair, "\x28\xb5\x2f") | matches(pair, "\x1f\x8b\x08");
    }
    return seen != 0;
}

/* zlib's header and Direct3D 9's version token have no two pairs that are fixed. */
FORCE_INLINE bool has_loose_mark(const uint8_t *block, size_t size) {
    uint8_t seen = 0;
    for (size_t i = 0; i < size; i++)
        seen |= (uint8_t)(-is_zlib_header(block + i) | -is_version_token(block + i));
    return seen != 0;
}

FORCE_INLINE bool may_start_in(const uint8_t *block, size_t size, bool wants_all) {
    return has_magic_pair(block, size, wants_all) || (wants_all && has_loose_mark(block, size));
}

FORCE_INLINE bool is_mark(const uint8_t *at, bool wants_all) {
    uint32_t word = load32(at);
    return word == CONTAINER_MAGIC || word == SPIRV_MAGIC || word == swap32(SPIRV_MAGIC) ||
           (wants_all && (packing_at(at) || is_version_token(at)));
}

FORCE_INLINE size_t search_bytes(const uint8_t *data, size_t at, size_t end, bool wants_all) {
    while (at < end && !is_mark(data + at, wants_all))
        at++;
    return at;
}

FORCE_INLINE size_t search_small_blocks(const uint8_t *data, size_t at, size_t end, bool wants_all) {
    for (; end - at >= SMALL_BLOCK; at += SMALL_BLOCK) {
        if (!may_start_in(data + at, SMALL_BLOCK, wants_all))
            continue;
        size_t found = search_bytes(data, at, at + SMALL_BLOCK, wants_all);
        if (found < at + SMALL_BLOCK)
            return found;
    }
    return search_bytes(data, at, end, wants_all);
}

/* A whole magic number can be read at any offset before `end`. */
FORCE_INLINE size_t search_large_blocks(const uint8_t *data, size_t at, size_t end, bool wants_all) {
    while (at < end) {
        /* From here on, the filter's loads do not straddle cache lines. */
        size_t step = LARGE_BLOCK - (size_t)((uintptr_t)(data + at + 1) % 64);
        size_t stop = at + MIN(step, end - at);
        at = search_small_blocks(data, at, stop, wants_all);
        if (at < stop)
            break;
        while (end - at >= LARGE_BLOCK && !may_start_in(data + at, LARGE_BLOCK, wants_all))
            at += LARGE_BLOCK;
    }
    return at;
}

/* Each choice gets loops of its own. */
FORCE_INLINE size_t search_either(const uint8_t *data, size_t at, size_t end, bool wants_all) {
    return wants_all ? search_large_blocks(data, at, end, true) : search_large_blocks(data, at, end, false);
}

/* GCC for Windows does not align the stack for the 32-byte vectors that it spills. */
#if defined(CPU_MAY_HAVE_AVX2) && !(defined(__MINGW32__) && !defined(__clang__))

/* The same code, compiled for 32-byte vectors. */
static USES_AVX2 size_t search_with_avx2(const uint8_t *data, size_t at, size_t end) {
    return search_large_blocks(data, at, end, false);
}

/* With eight marks, looking each byte up takes half the work of comparing it. A mark has a bit, which a table
 * holds for the low and for the high four bits of its second and its third byte. */
enum {
    MARK_DXBC = 1 << 0,    /* .. 58 42 */
    MARK_SPIRV = 1 << 1,   /* .. 02 23 */
    MARK_SWAPPED = 1 << 2, /* .. 23 02 */
    MARK_SMOLV = 1 << 3,   /* .. 4f 4d */
    MARK_ZSTD = 1 << 4,    /* .. b5 2f */
    MARK_GZIP = 1 << 5,    /* .. 8b 08 */
    MARK_D3D9 = 1 << 6,    /* .. 01|02|03 fe|ff ff */
    MARK_ZLIB = 1 << 7     /* 78 01|5e|9c|da */
};

static const uint8_t second_byte_marks[2][16] = {{[1] = MARK_D3D9 | MARK_ZLIB,
                                                  [2] = MARK_SPIRV | MARK_D3D9,
                                                  [3] = MARK_SWAPPED | MARK_D3D9,
                                                  [5] = MARK_ZSTD,
                                                  [8] = MARK_DXBC,
                                                  [0xa] = MARK_ZLIB,
                                                  [0xb] = MARK_GZIP,
                                                  [0xc] = MARK_ZLIB,
                                                  [0xe] = MARK_ZLIB,
                                                  [0xf] = MARK_SMOLV},
                                                 {[0] = MARK_SPIRV | MARK_D3D9 | MARK_ZLIB,
                                                  [2] = MARK_SWAPPED,
                                                  [4] = MARK_SMOLV,
                                                  [5] = MARK_DXBC | MARK_ZLIB,
                                                  [8] = MARK_GZIP,
                                                  [9] = MARK_ZLIB,
                                                  [0xb] = MARK_ZSTD,
                                                  [0xd] = MARK_ZLIB}};
static const uint8_t third_byte_marks[2][16] = {{[2] = MARK_DXBC | MARK_SWAPPED,
                                                 [3] = MARK_SPIRV,
                                                 [8] = MARK_GZIP,
                                                 [0xd] = MARK_SMOLV,
                                                 [0xe] = MARK_D3D9,
                                                 [0xf] = MARK_ZSTD | MARK_D3D9},
                                                {[0] = MARK_SWAPPED | MARK_GZIP,
                                                 [2] = MARK_SPIRV | MARK_ZSTD,
                                                 [4] = MARK_DXBC | MARK_SMOLV,
                                                 [0xf] = MARK_D3D9}};

enum { PREFETCH_DISTANCE = 2048 };

#define WITH_AVX2 FORCE_INLINE USES_AVX2

WITH_AVX2 __m256i load_block(const uint8_t *at) {
    return _mm256_loadu_si256((const void *)at);
}

WITH_AVX2 __m256i look_up(const uint8_t table[16], __m256i bytes) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)),
                               _mm256_and_si256(bytes, _mm256_set1_epi8(15)));
}

WITH_AVX2 __m256i marks_of(const uint8_t tables[2][16], __m256i bytes) {
    return _mm256_and_si256(look_up(tables[0], bytes), look_up(tables[1], _mm256_srli_epi16(bytes, 4)));
}

/* A bit for each of 32 places where a mark may start. */
WITH_AVX2 uint32_t find_candidates(const uint8_t *at) {
    __m256i zlib = _mm256_and_si256(_mm256_cmpeq_epi8(load_block(at), _mm256_set1_epi8(0x78)),
                                    _mm256_set1_epi8((char)MARK_ZLIB));
    __m256i allowed = _mm256_or_si256(_mm256_cmpeq_epi8(load_block(at + 3), _mm256_set1_epi8(-1)),
                                      _mm256_set1_epi8(~MARK_D3D9));
    __m256i third = _mm256_and_si256(marks_of(third_byte_marks, load_block(at + 2)), allowed);
    __m256i marks =
        _mm256_and_si256(marks_of(second_byte_marks, load_block(at + 1)), _mm256_or_si256(third, zlib));
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(marks, _mm256_setzero_si256()));
}

static USES_AVX2 size_t search_all_with_avx2(const uint8_t *data, size_t at, size_t end) {
    for (; at + 2 * (size_t)SMALL_BLOCK <= end; at += 2 * (size_t)SMALL_BLOCK) {
        _mm_prefetch((const char *)data + MIN(at + PREFETCH_DISTANCE, end), _MM_HINT_T0);
        uint64_t places = find_candidates(data + at) | (uint64_t)find_candidates(data + at + SMALL_BLOCK)
                                                           << 32;
        for (; UNLIKELY(places); places &= places - 1)
            if (is_mark(data + at + lowest_bit(places), true))
                return at + lowest_bit(places);
    }
    return search_bytes(data, at, end, true);
}

static size_t search(const uint8_t *data, size_t at, size_t end, bool wants_all) {
    if (ushi_cpu_level() < CPU_AVX2)
        return search_either(data, at, end, wants_all);
    return wants_all ? search_all_with_avx2(data, at, end) : search_with_avx2(data, at, end);
}
#else
static size_t search(const uint8_t *data, size_t at, size_t end, bool wants_all) {
    return search_either(data, at, end, wants_all);
}
#endif

static size_t search_view(view bytes, size_t from, size_t to, bool wants_all) {
    size_t end = bytes.size < MAGIC_SIZE ? 0 : MIN(to, bytes.size - MAGIC_SIZE + 1);
    size_t found = search(bytes.data, from, end, wants_all);
    return found < end ? found : to;
}

size_t ushi_scan_for_magic(view bytes, size_t from, size_t to) {
    return search_view(bytes, from, to, false);
}

size_t ushi_scan_for_any_mark(view bytes, size_t from, size_t to) {
    return search_view(bytes, from, to, true);
}
