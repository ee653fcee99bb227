/* The fast path for writing a string that may need escapes, since most need none. */
#ifndef USH_BASE_TEXT_UNMARKED_H
#define USH_BASE_TEXT_UNMARKED_H

#include "base/text/text.h"

/* Gives a bit for each of the eight bytes that cannot be written as it is. */
typedef uint64_t byte_marker(uint64_t bytes);

/* Copies a short string, eight bytes at a time with the last eight overlapping. NULL if any is marked, or if
 * the string is empty or long. */
FORCE_INLINE char *put_unmarked(char *at, const char *string, size_t length, byte_marker *marks_of) {
    const uint8_t *bytes = (const uint8_t *)string;
    if (!length || length > TEXT_RESERVE / 4)
        return NULL;
    uint64_t marks = 0, last;
    if (length >= 8) {
        for (size_t done = 0; done + 8 < length; done += 8) {
            marks |= marks_of(load64(bytes + done));
            memcpy(at + done, bytes + done, 8);
        }
        last = load64(bytes + length - 8);
        store64(at + length - 8, last);
    } else if (length >= 4) {
        last = load32(bytes) | (uint64_t)load32(bytes + length - 4) << 32;
        store32(at, (uint32_t)last);
        store32(at + length - 4, (uint32_t)(last >> 32));
    } else {
        last = (bytes[0] | (uint32_t)bytes[length / 2] << 8 | (uint32_t)bytes[length - 1] * 0x01010000U) *
               UINT64_C(0x100000001);
        store32(at, (uint32_t)last);
    }
    return marks | marks_of(last) ? NULL : at + length;
}

#endif
