/* Finds the line of an original listing that each line of an edited one came from. */
#ifndef USH_CODE_ALIGN_H
#define USH_CODE_ALIGN_H

#include "base/table.h"

/* Each line has three hashes: of all of it, of its opcode and literals, and of all but its literals. */
typedef enum line_key { KEY_WHOLE, KEY_LITERALS, KEY_REGISTERS, KEY_COUNT } line_key;

typedef struct line_summary {
    uint64_t keys[KEY_COUNT];
    uint64_t features; /* Bits for the opcode, each register and each number, chosen by their hashes. */
    uint32_t partner;  /* A line of the other listing, or USH_NONE. */
} line_summary;

typedef VECTOR(line_summary) line_summaries;

/* Sets every line's partner, in linear time. A copied line, edited or not, has the line that it copies as its
 * partner, but that link runs only one way. */
bool ushi_align_lines(job *work, line_summaries *original, line_summaries *edited);

#endif
