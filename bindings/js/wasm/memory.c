/* These replace libc's. Most of the library's copies are a few bytes long, and for those both libc's loops
 * and the engine's bulk instructions, which call out of the module, are slow. */
#include <stdint.h>
#include <string.h>
#include <wasm_simd128.h>

enum { LONGEST_INLINE = 128 };

typedef uint8_t chunk __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t eight __attribute__((aligned(1), may_alias));
typedef uint32_t four __attribute__((aligned(1), may_alias));

/* Covers from one to two of the type's size. Both loads come first, so the two places may overlap. */
#define MOVE_ENDS(type, to, from, size) \
    do { \
        type first = *(const type *)(from), last = *(const type *)((from) + (size) - sizeof(type)); \
        *(type *)(to) = first; \
        *(type *)((to) + (size) - sizeof(type)) = last; \
    } while (0)

static inline void move_short(char *to, const char *from, size_t size) {
    if (size >= sizeof(chunk)) {
        MOVE_ENDS(chunk, to, from, size);
    } else if (size >= sizeof(eight)) {
        MOVE_ENDS(eight, to, from, size);
    } else if (size >= sizeof(four)) {
        MOVE_ENDS(four, to, from, size);
    } else if (size) {
        char middle = from[size / 2];
        MOVE_ENDS(char, to, from, size);
        to[size / 2] = middle;
    }
}

void *memmove(void *to, const void *from, size_t size) {
    if (size > 2 * sizeof(chunk))
        return __builtin_memmove(to, from, size);
    move_short(to, from, size);
    return to;
}

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    if (size > LONGEST_INLINE)
        return __builtin_memcpy(to, from, size);
    size_t at = 0;
    for (; size - at > 2 * sizeof(chunk); at += 2 * sizeof(chunk))
        move_short((char *)to + at, (const char *)from + at, 2 * sizeof(chunk));
    move_short((char *)to + at, (const char *)from + at, size - at);
    return to;
}

void *memset(void *to, int byte, size_t size) {
    if (size > LONGEST_INLINE)
        return __builtin_memset(to, byte, size);
    const chunk pattern[2] = {(chunk){0} + (uint8_t)byte, (chunk){0} + (uint8_t)byte};
    size_t at = 0;
    for (; size - at > sizeof pattern; at += sizeof pattern)
        move_short((char *)to + at, (const char *)pattern, sizeof pattern);
    move_short((char *)to + at, (const char *)pattern, size - at);
    return to;
}

/* Gives `size` or more if the byte is not there. An aligned chunk never crosses the end of the memory, and
 * reading around the bytes does no harm here. */
static inline size_t find_byte(const char *bytes, int byte, size_t size) {
    size_t before = (uintptr_t)bytes % sizeof(chunk), done = 0;
    const char *at = bytes - before;
    v128_t pattern = wasm_i8x16_splat((int8_t)byte);
    for (uint32_t wanted = ~0U << before; done < size; wanted = ~0U) {
        uint32_t found = wanted & wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), pattern));
        if (found)
            return (size_t)(at + __builtin_ctz(found) - bytes);
        at += sizeof(chunk);
        done = (size_t)(at - bytes);
    }
    return size;
}

size_t strlen(const char *string) {
    return find_byte(string, 0, SIZE_MAX);
}

void *memchr(const void *bytes, int byte, size_t size) {
    size_t at = find_byte(bytes, byte, size);
    return at < size ? (char *)bytes + at : NULL;
}

int memcmp(const void *a, const void *b, size_t size) {
    const uint8_t *left = a, *right = b;
    size_t at = 0;
    while (size - at >= sizeof(eight) && *(const eight *)(left + at) == *(const eight *)(right + at))
        at += sizeof(eight);
    while (at < size && left[at] == right[at])
        at++;
    return at < size ? left[at] - right[at] : 0;
}
