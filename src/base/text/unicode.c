#include "base/text/unicode.h"

character ushi_read_multibyte_character(const char *bytes, size_t left) {
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const character invalid = {NOT_UTF8, 1};
    uint8_t first = (uint8_t)bytes[0];
    uint32_t size = 2U + (first >= 0xe0) + (first >= 0xf0);
    if (first < 0xc0 || first >= 0xf8 || size > left)
        return invalid;
    uint32_t code = first & (0x7fU >> size);
    for (uint32_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return invalid;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < smallest[size] || code >= NOT_UTF8 || is_surrogate ? invalid : (character){code, size};
}
