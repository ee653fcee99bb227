/* DBUG, the comment with each instruction's source line and the variables that it writes. */
#ifndef USH_D3D9_READ_DEBUG_H
#define USH_D3D9_READ_DEBUG_H

#include "base/job.h"

/* The header holds the offsets of these strings. */
enum { D3D9_DEBUG_CREATOR_AT = 4, D3D9_DEBUG_SOURCE_AT = 8, D3D9_DEBUG_ENTRY_AT = 36 };
/* An instruction's record is a 16-bit line, a 16-bit file, and its offset in the program. */
enum { D3D9_DEBUG_RECORD_SIZE = 8, D3D9_DEBUG_OFFSET_AT = 4, D3D9_DEBUG_VARIABLE_SIZE = 20 };
enum { D3D9_DEBUG_ABSENT = 0xffff };

/* All zeros for a program without the comment. */
typedef struct d3d9_debug {
    view bytes, files, records, variables;
    uint32_t next_record;
} d3d9_debug;

typedef struct d3d9_position {
    uint32_t record;     /* USH_NONE if the comment leaves the instruction out. */
    uint32_t line, file; /* The file is D3D9_DEBUG_ABSENT if there is no line. */
} d3d9_position;

/* `bytes` follows the comment's four letters, and may have no data. */
bool ushi_d3d9_open_debug(job *work, view bytes, d3d9_debug *debug);
/* `at` holds a count, then an offset. */
bool ushi_d3d9_debug_table(job *work, view bytes, size_t at, uint32_t item_size, view *items);
/* Ask in the order of the instructions. */
d3d9_position ushi_d3d9_position(d3d9_debug *debug, size_t offset);
/* Empty for an offset of 0. A name ends at a line break too, so that it cannot escape from a comment. */
view ushi_d3d9_debug_name(const d3d9_debug *debug, uint32_t offset);

static inline view d3d9_debug_file(const d3d9_debug *debug, uint32_t file) {
    return ushi_d3d9_debug_name(debug, view_u32(debug->files, (size_t)file * 4));
}

static inline uint32_t d3d9_debug_record_count(const d3d9_debug *debug) {
    return (uint32_t)(debug->records.size / D3D9_DEBUG_RECORD_SIZE);
}

#endif
