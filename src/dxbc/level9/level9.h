/* The Direct3D 9 programs that a shader for feature level 9 carries beside its own. */
#ifndef USH_DXBC_LEVEL9_LEVEL9_H
#define USH_DXBC_LEVEL9_LEVEL9_H

#include "base/text/text.h"

/* A part's header. Each table of mappings has a 16-bit count and offset. */
enum {
    LEVEL9_SIZE_AT = 0,
    LEVEL9_CODE_SIZE_AT = 8,
    LEVEL9_CODE_OFFSET_AT = 12,
    LEVEL9_CONSTANTS_AT = 16,
    LEVEL9_LOOPS_AT = 20,
    LEVEL9_UNKNOWN_TABLE_AT = 24,
    LEVEL9_SAMPLERS_AT = 28,
    LEVEL9_RUNTIME_AT = 32,
    LEVEL9_HEADER_SIZE = 36
};

/* The size of a row in each table. */
enum { LEVEL9_CONSTANT_SIZE = 12, LEVEL9_LOOP_SIZE = 8, LEVEL9_SAMPLER_SIZE = 4, LEVEL9_RUNTIME_SIZE = 4 };

/* The upper half of a program's version token. */
enum { LEVEL9_VERTEX = 0xfffe, LEVEL9_PIXEL = 0xffff };

extern const char ushi_level9_part_names[3][5];

/* Prints all that fxc does for one Aon9, XNAS or XNAP part of a container, from its first table's title to
 * the line with its slot count. */
bool ushi_dxbc_print_level9(text *out, view part);

/* Prints a Direct3D 9 program, from its version token to its end token. */
bool ushi_level9_print_code(text *out, view code);

/* Gives the size in bytes of the instruction or comment that starts `rest`. An end token takes it all. */
uint64_t ushi_level9_instruction_size(view rest);

enum { LEVEL9_COMMENT = 0xfffe };

static inline bool is_level9_debug_comment(view tokens) {
    return view_u16(tokens, 0) == LEVEL9_COMMENT && tokens.size >= 8 &&
           memcmp(tokens.data + 4, "DBUG", 4) == 0;
}

#endif
