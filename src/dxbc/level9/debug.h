/* The DBUG comment of a Direct3D 9 program: each instruction's source line, and the variables it writes. */
#ifndef USH_DXBC_LEVEL9_DEBUG_H
#define USH_DXBC_LEVEL9_DEBUG_H

#include "base/text/text.h"

typedef struct level9_write {
    uint32_t variable_at, write_at;
    uint32_t next; /* The same instruction's next write, plus one. */
} level9_write;

/* All zeros for a program without the comment. */
typedef struct level9_debug {
    view bytes, files, instructions;
    uint32_t *first_writes; /* For each instruction, plus one. */
    VECTOR(level9_write) writes;
    uint32_t next_instruction, current; /* `current` is USH_NONE if the comment leaves it out. */
    uint32_t line, file_plus_one;
} level9_debug;

/* `bytes` follows the comment's four letters. */
bool ushi_level9_debug_open(job *work, view bytes, level9_debug *debug);
/* Moves to the instruction at this offset in the program, and prints a #line if the source position moved. */
void ushi_level9_print_line(text *out, level9_debug *debug, size_t offset);
void ushi_level9_print_variables(text *out, const level9_debug *debug);

#endif
