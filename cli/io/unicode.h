/* UTF-8, whatever the locale. */
#ifndef CLI_IO_UNICODE_H
#define CLI_IO_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NOT_UTF8 = 0x110000 };

typedef struct character {
    uint32_t code; /* NOT_UTF8 for a byte that starts no valid sequence. */
    size_t size;
} character;

character read_multibyte_character(const char *string);

static inline character read_character(const char *string) {
    uint8_t first = (uint8_t)*string;
    return first < 0x80 ? (character){first, 1} : read_multibyte_character(string);
}

/* False for what a terminal would obey: controls, line separators and changes of direction. */
static inline bool is_printable(uint32_t code) {
    if (code < 0xa0)
        return code >= ' ' && code <= '~';
    return code != NOT_UTF8 && code != 0x061c && code != 0x200e && code != 0x200f &&
           !(code >= 0x2028 && code <= 0x202e) && !(code >= 0x2066 && code <= 0x2069);
}

/* The columns that a printable string takes on a terminal. */
size_t display_width(const char *string);

#endif
