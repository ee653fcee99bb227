/* The search for magic numbers, which is all the work on data without shaders. */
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

FORCE_INLINE size_t search_bytes(const uint8_t *data, size_t at, size_t end, bool wants_all) {
    for (; at < end; at++) {
        uint32_t word = load32(data + at);
        if (word == CONTAINER_MAGIC || word == SPIRV_MAGIC || word == swap32(SPIRV_MAGIC) ||
            (wants_all && (packing_at(data + at) || is_version_token(data + at))))
            break;
    }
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

#if defined(__GNUC__) && defined(__x86_64__) && !defined(__AVX2__) && !defined(_WIN32)
/* The same code, compiled for 32-byte vectors. */
__attribute__((target("avx2"))) static size_t search_with_avx2(const uint8_t *data, size_t at, size_t end,
                                                               bool wants_all) {
    return search_either(data, at, end, wants_all);
}

static size_t search(const uint8_t *data, size_t at, size_t end, bool wants_all) {
    return __builtin_cpu_supports("avx2") ? search_with_avx2(data, at, end, wants_all)
                                          : search_either(data, at, end, wants_all);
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
