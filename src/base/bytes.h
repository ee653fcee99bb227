/* Views of bytes, unaligned little-endian access, and the few integer tricks that need a compiler's help. */
#ifndef USH_BASE_BYTES_H
#define USH_BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* With USH_PLAIN_C, tests reach what any other compiler gets. clang-cl takes Microsoft's branches. */
#if defined(__GNUC__) && !defined(USH_PLAIN_C)
#define HAS_GNU_BUILTINS
#elif defined(_MSC_VER) && !defined(USH_PLAIN_C)
#define HAS_MICROSOFT_INTRINSICS
#include <intrin.h>
#endif

#if defined(HAS_GNU_BUILTINS) || defined(__clang__)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold))
#else
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define COLD
#endif

#if defined(HAS_GNU_BUILTINS)
#if defined(__wasm__) && defined(__OPTIMIZE_SIZE__) /* A module is downloaded, so copies cost more there. */
#define FORCE_INLINE static inline
#else
#define FORCE_INLINE static inline __attribute__((always_inline))
#endif
#define NO_INLINE __attribute__((noinline))
#elif defined(HAS_MICROSOFT_INTRINSICS)
#define FORCE_INLINE static __forceinline
#define NO_INLINE __declspec(noinline)
#else
#define FORCE_INLINE static inline
#define NO_INLINE
#endif

#if !defined(HAS_GNU_BUILTINS)
#define PRINTF_LIKE(format_index)
#elif defined(__MINGW32__)
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The entry of a table of names, or `otherwise` past its end and in its gaps. */
#define NAME_IN(names, index, otherwise) name_in(names, COUNT_OF(names), index, otherwise)

static inline const char *name_in(const char *const *names, size_t count, uint64_t index,
                                  const char *otherwise) {
    return index < count && names[index] ? names[index] : otherwise;
}

/* The same for a table of char arrays, with NULL for what it lacks. Tables that ush_open or ush_reflect link
 * take this form: GCC puts the literals of all a file's tables in one section, so one pointer links them all.
 */
#define NAME_IN_ROWS(rows, index) name_in_rows((const char *)(rows), sizeof(rows)[0], COUNT_OF(rows), index)

static inline const char *name_in_rows(const char *rows, size_t width, size_t count, uint64_t index) {
    return index < count && rows[index * width] ? rows + index * width : NULL;
}

/* Part of the input. `origin` is where it starts in the file, for messages. */
typedef struct view {
    const uint8_t *data;
    size_t size, origin;
} view;

static inline bool view_holds(view whole, uint64_t offset, uint64_t size) {
    return offset <= whole.size && size <= whole.size - offset;
}

static inline view view_part(view whole, size_t offset, size_t size) {
    return (view){whole.data + offset, size, whole.origin + offset};
}

/* The string that starts at `offset`, or NULL unless it ends inside the view. */
static inline const char *view_string(view whole, uint64_t offset) {
    bool ends = offset < whole.size && memchr(whole.data + offset, 0, whole.size - (size_t)offset);
    return ends ? (const char *)whole.data + offset : NULL;
}

static inline uint32_t swap32(uint32_t value) {
    return value << 24 | (value & 0xff00) << 8 | (value >> 8 & 0xff00) | value >> 24;
}

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define LITTLE32(value) __builtin_bswap32(value)
#define LITTLE64(value) __builtin_bswap64(value)
#else
#define LITTLE32(value) (value)
#define LITTLE64(value) (value)
#endif

static inline uint32_t load16(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t load32(const void *bytes) {
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return LITTLE32(value);
}

static inline uint64_t load64(const void *bytes) {
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return LITTLE64(value);
}

static inline void store32(void *bytes, uint32_t value) {
    value = LITTLE32(value);
    memcpy(bytes, &value, sizeof value);
}

static inline void store64(void *bytes, uint64_t value) {
    value = LITTLE64(value);
    memcpy(bytes, &value, sizeof value);
}

/* A field of a record that grows from one revision to the next: zero where the record is too short. */
static inline uint32_t view_u32(view record, size_t offset) {
    return view_holds(record, offset, 4) ? load32(record.data + offset) : 0;
}

static inline uint32_t view_u16(view record, size_t offset) {
    return view_holds(record, offset, 2) ? load16(record.data + offset) : 0;
}

static inline uint32_t view_u8(view record, size_t offset) {
    return offset < record.size ? record.data[offset] : 0;
}

/* `value` is not zero. */
static inline unsigned lowest_bit(uint64_t value) {
#if defined(HAS_GNU_BUILTINS)
    return (unsigned)__builtin_ctzll(value);
#elif defined(HAS_MICROSOFT_INTRINSICS) && defined(_WIN64)
    unsigned long bit;
    _BitScanForward64(&bit, value);
    return bit;
#elif defined(HAS_MICROSOFT_INTRINSICS)
    unsigned long bit, half = (uint32_t)value ? 0 : 32;
    _BitScanForward(&bit, (uint32_t)(value >> half));
    return bit + half;
#else
    unsigned bit = 0;
    for (unsigned step = 32; step; step /= 2)
        bit += value >> bit << (64 - step) ? 0 : step;
    return bit;
#endif
}

/* `value` is not zero. */
static inline unsigned highest_bit(uint64_t value) {
#if defined(HAS_GNU_BUILTINS)
    return 63 - (unsigned)__builtin_clzll(value);
#elif defined(HAS_MICROSOFT_INTRINSICS) && defined(_WIN64)
    unsigned long bit;
    _BitScanReverse64(&bit, value);
    return bit;
#elif defined(HAS_MICROSOFT_INTRINSICS)
    unsigned long bit, half = value >> 32 ? 32 : 0;
    _BitScanReverse(&bit, (uint32_t)(value >> half));
    return bit + half;
#else
    unsigned bit = 0;
    for (unsigned step = 32; step; step /= 2)
        bit += value >> bit >> step ? step : 0;
    return bit;
#endif
}

#define EACH_BYTE(byte) ((byte)*UINT64_C(0x0101010101010101))

/* Sets the top bit of the lowest byte that is under the limit. No lower bit is set, but higher ones may be.
 */
static inline uint64_t bytes_under(uint64_t bytes, uint8_t limit) {
    return (bytes - EACH_BYTE(limit)) & ~bytes & EACH_BYTE(0x80);
}

/* As memcpy, with no call for up to 32 bytes. Its loads overlap, so none passes the end. */
FORCE_INLINE void copy_short(char *to, const char *from, size_t size) {
    if (UNLIKELY(size > 32)) {
        memcpy(to, from, size);
    } else if (size >= 16) {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 4) {
        size_t step = size / 8 * 4;
        memcpy(to, from, 4);
        memcpy(to + step, from + step, 4);
        memcpy(to + size - 4 - step, from + size - 4 - step, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

static inline uint64_t low_bits(uint64_t value, unsigned count) {
    return count < 64 ? value & ((UINT64_C(1) << count) - 1) : value;
}

/* `width` is from 1 to 64. */
static inline int64_t sign_extend(uint64_t value, unsigned width) {
    uint64_t sign = UINT64_C(1) << (width - 1);
    return (int64_t)((low_bits(value, width) ^ sign) - sign);
}

static inline uint64_t round_up(uint64_t value, uint64_t step) {
    return (value + step - 1) / step * step;
}

/* Sizes that a file multiplies together stick at the maximum instead of wrapping. */
static inline uint64_t saturating_multiply(uint64_t a, uint64_t b) {
    return (a | b) >> 32 && b && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

static inline uint64_t saturating_add(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

typedef struct uint128 {
    uint64_t low, high;
} uint128;

static inline uint128 multiply_128(uint64_t a, uint64_t b) {
#if defined(HAS_GNU_BUILTINS) && defined(__SIZEOF_INT128__)
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (uint128){(uint64_t)product, (uint64_t)(product >> 64)};
#elif defined(HAS_MICROSOFT_INTRINSICS) && defined(_M_X64)
    uint64_t high, low = _umul128(a, b, &high);
    return (uint128){low, high};
#elif defined(HAS_MICROSOFT_INTRINSICS) && defined(_M_ARM64)
    return (uint128){a * b, __umulh(a, b)};
#else
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t first = a_high * b_low + (a_low * b_low >> 32);
    uint64_t second = a_low * b_high + (uint32_t)first;
    return (uint128){a * b, a_high * b_high + (first >> 32) + (second >> 32)};
#endif
}

static inline size_t byte_order_mark_size(view text) {
    return text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static inline bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static inline char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline bool equal_ignoring_case(const char *a, const char *b) {
    for (; *a && lower_case(*a) == lower_case(*b); a++)
        b++;
    return *a == *b;
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool is_word_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

#endif
