/* UTF-8, whatever the locale. */
#ifndef USH_BASE_TEXT_UNICODE_H
#define USH_BASE_TEXT_UNICODE_H

#include "base/bytes.h"

enum { NOT_UTF8 = 0x110000 };

typedef struct character {
    uint32_t code; /* NOT_UTF8 for a byte that starts no valid sequence. */
    uint32_t size;
} character;

character ushi_read_multibyte_character(const char *bytes, size_t left);

/* `left` is at least 1. */
static inline character read_character(const char *bytes, size_t left) {
    uint8_t first = (uint8_t)*bytes;
    return first < 0x80 ? (character){first, 1} : ushi_read_multibyte_character(bytes, left);
}

/* False for what a terminal would obey: controls, line separators, and Unicode's Bidi_Control characters. */
static inline bool is_printable(uint32_t code) {
    if (code < 0xa0)
        return code >= ' ' && code <= '~';
    bool changes_direction = code == 0x061c || code == 0x200e || code == 0x200f ||
                             (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code != NOT_UTF8 && code != 0x2028 && code != 0x2029 && !changes_direction;
}

/* How many bytes from the start are printable ASCII, which nearly all of a name is. */
static inline size_t printable_ascii_length(const char *bytes, size_t size) {
    size_t length = 0;
    for (; length + 8 <= size; length += 8) {
        uint64_t eight = load64(bytes + length);
        if (bytes_under(eight, ' ') | (((eight + EACH_BYTE(1)) | eight) & EACH_BYTE(0x80)))
            break;
    }
    while (length < size && bytes[length] >= ' ' && bytes[length] <= '~')
        length++;
    return length;
}

#endif
