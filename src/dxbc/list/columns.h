/* Writes the cells of fxc's comment tables without a format string. For speed, each function may write
 * junk past the end that it returns. */
#ifndef USH_DXBC_LIST_COLUMNS_H
#define USH_DXBC_LIST_COLUMNS_H

#include "base/text/text.h"

/* A short word that is copied whole, in one move. */
typedef struct cell {
    char letters[31];
    uint8_t length;
} cell;

#define CELL(literal) \
    { literal, sizeof(literal) - 1 }
/* The entry of a table of cells, or `otherwise` past its end and in its gaps. */
#define CELL_IN(cells, index, otherwise) \
    ((index) < COUNT_OF(cells) && (cells)[index].length ? &(cells)[index] : (otherwise))

enum { WIDEST_COLUMN = 48 };

static inline char *put_cell(char *at, const cell *word) {
    memcpy(at, word, sizeof *word);
    return at + word->length;
}

/* Fills a column of which `used` is taken. */
static inline char *put_padding(char *at, size_t used, size_t width) {
    memset(at, ' ', WIDEST_COLUMN);
    return at + (used < width ? width - used : 0);
}

/* A space, and then room for `length` bytes at the right of a column. */
static inline char *put_gap(char *at, size_t length, size_t width) {
    memset(at, ' ', 16);
    return at + 1 + (length < width ? width - length : 0);
}

static inline char *put_right_cell(char *at, const cell *word, size_t width) {
    return put_cell(put_gap(at, word->length, width), word);
}

static inline size_t digit_count(uint32_t value) {
    size_t count = 1U + (value >= 10) + (value >= 100);
    for (; UNLIKELY(value >= 1000); value /= 10)
        count++;
    return count;
}

static inline char *put_count(char *at, uint32_t value) {
    if (value >= 10)
        return put_unsigned(at, value);
    *at = (char)('0' + value);
    return at + 1;
}

static inline char *put_right_number(char *at, uint32_t value, size_t width) {
    return put_count(put_gap(at, digit_count(value), width), value);
}

char *ushi_dxbc_put_escaped_name(text *out, char *at, const char *name, size_t *column);

/* Writes a string from the shader, and adds its length to `column`. If three quarters of TEXT_RESERVE were
 * free, half still is. */
static inline char *put_name(text *out, char *at, const char *name, size_t *column) {
    size_t length = 0;
    for (; length < TEXT_RESERVE / 4 && (uint8_t)(name[length] - ' ') <= '~' - ' '; length++)
        at[length] = name[length];
    if (UNLIKELY(name[length]))
        return ushi_dxbc_put_escaped_name(out, at, name, column);
    *column += length;
    return at + length;
}

/* Starts a row with a name in a column of its own. */
static inline char *put_row_name(text *out, const char *name, size_t width) {
    size_t column = 0;
    char *at = put_name(out, PUT_LITERAL(text_reserve(out), "// "), name, &column);
    return put_padding(at, column, width);
}

#endif
