/* The Direct3D 9 programs that a shader for feature level 9 carries beside its own. */
#ifndef USH_DXBC_LEVEL9_LEVEL9_H
#define USH_DXBC_LEVEL9_LEVEL9_H

#include "base/text/text.h"

/* A part's header. Each table of mappings has a 16-bit count and offset. */
enum {
    LEVEL9_SIZE_AT = 0,
    LEVEL9_VERSION_AT = 4,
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

/* A listing calls each part by its title. */
extern const char ushi_level9_part_names[3][5], ushi_level9_titles[3][12];
extern const char *const ushi_level9_conversions[4];
#define LEVEL9_POSITION_OFFSET "Vertex Shader position offset"

/* Prints all that fxc does for one Aon9, XNAS or XNAP part of a container, from its first table's title to
 * the line with its slot count. */
bool ushi_dxbc_print_level9(text *out, view part, uint32_t flags);

/* The part's program, or no data if that does not lie after the header and inside the part. */
static inline view level9_program(view part) {
    uint32_t size = view_u32(part, LEVEL9_CODE_SIZE_AT), offset = view_u32(part, LEVEL9_CODE_OFFSET_AT);
    return offset >= LEVEL9_HEADER_SIZE && view_holds(part, offset, size) ? view_part(part, offset, size)
                                                                          : (view){0};
}

/* Makes a copy of the part that has this program in place of its own. */
bool ushi_level9_replace_program(job *work, view *part, view program);

#endif
