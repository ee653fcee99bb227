/* Reads the header before the bitcode in DXIL, STAT and ILDB (DxilProgramHeader in DXC's DxilContainer.h).
 *
 *    0  kind << 16 | major << 4 | minor    8  "DXIL"                             16  bitcode offset, from 8
 *    4  size in 32-bit words              12  DXIL version: major << 8 | minor   20  bitcode size in bytes
 */
#ifndef USH_CONTAINER_PROGRAM_H
#define USH_CONTAINER_PROGRAM_H

#include "container/directory.h"
#include "unshade/parts.h"

/* As version tokens, PSV0, RDAT and DXIL's metadata all number them. */
typedef enum shader_kind {
    SHADER_PIXEL,
    SHADER_VERTEX,
    SHADER_GEOMETRY,
    SHADER_HULL,
    SHADER_DOMAIN,
    SHADER_COMPUTE,
    SHADER_LIBRARY,
    SHADER_RAY_GENERATION,
    SHADER_INTERSECTION,
    SHADER_ANY_HIT,
    SHADER_CLOSEST_HIT,
    SHADER_MISS,
    SHADER_CALLABLE,
    SHADER_MESH,
    SHADER_AMPLIFICATION,
    SHADER_NODE
} shader_kind;

/* Sets of kinds, for the fields that only some stages' records have. */
enum {
    ON_PIXEL = 1 << SHADER_PIXEL,
    ON_VERTEX = 1 << SHADER_VERTEX,
    ON_GEOMETRY = 1 << SHADER_GEOMETRY,
    ON_HULL = 1 << SHADER_HULL,
    ON_DOMAIN = 1 << SHADER_DOMAIN,
    ON_COMPUTE = 1 << SHADER_COMPUTE,
    ON_MESH = 1 << SHADER_MESH,
    ON_AMPLIFICATION = 1 << SHADER_AMPLIFICATION,
    ON_NODE = 1 << SHADER_NODE
};

/* What a profile starts with, such as "ps"; NULL for a kind that has no profile. */
const char *ushi_shader_kind_prefix(uint32_t kind);

typedef struct program_part {
    uint32_t kind; /* shader_kind */
    uint32_t model_major, model_minor;
    view bitcode;
} program_part;

/* Whether the part starts with this header. fxc's STAT holds counters instead. */
bool ushi_is_program(view part);
bool ushi_program_open(job *work, view part, program_part *program);

/* How many bytes follow the bitcode and its padding. Xbox's compiler keeps data of its own there. */
static inline size_t bytes_after_bitcode(view part, const program_part *program) {
    size_t rest = (size_t)(part.data + part.size - program->bitcode.data) - program->bitcode.size;
    return rest < 4 ? 0 : rest;
}

/* Reads the header of a DXIL program, or of a Shader Model 4 or 5 program. */
bool ushi_program_header_read(job *work, view part, ush_program_header *header);
/* Of the container's program; USH_NONE if it has none. */
uint32_t ushi_container_shader_kind(const container *box);

#endif
