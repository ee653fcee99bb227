#include "io/unicode.h"

character read_multibyte_character(const char *string) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const character invalid = {NOT_UTF8, 1};
    const uint8_t *bytes = (const uint8_t *)string;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return invalid;
    size_t size = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return invalid;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < smallest[size] || code >= NOT_UTF8 || is_surrogate ? invalid : (character){code, size};
}

/* The main blocks of combining marks, East Asian scripts and emoji. wcwidth knows more, but only in a
 * UTF-8 locale, and Windows lacks it. */
static size_t character_width(uint32_t code) {
    static const struct {
        uint32_t first, last, width;
    } blocks[] = {
        {0x0300, 0x036f, 0}, {0x1100, 0x115f, 2},   {0x1ab0, 0x1aff, 0},   {0x1dc0, 0x1dff, 0},
        {0x200b, 0x200f, 0}, {0x20d0, 0x20ff, 0},   {0x2e80, 0x3098, 2},   {0x3099, 0x309a, 0},
        {0x309b, 0xa4cf, 2}, {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2},   {0xfe00, 0xfe0f, 0},
        {0xfe20, 0xfe2f, 0}, {0xfe30, 0xfe6f, 2},   {0xfeff, 0xfeff, 0},   {0xff00, 0xff60, 2},
        {0xffe0, 0xffe6, 2}, {0x1f300, 0x1f6ff, 2}, {0x1f900, 0x1faff, 2}, {0x20000, 0x3ffff, 2},
    };
    for (size_t i = 0; i < sizeof blocks / sizeof blocks[0] && code >= blocks[i].first; i++)
        if (code <= blocks[i].last)
            return blocks[i].width;
    return 1;
}

size_t display_width(const char *string) {
    size_t width = 0;
    while (*string) {
        character next = read_character(string);
        width += character_width(next.code);
        string += next.size;
    }
    return width;
}
