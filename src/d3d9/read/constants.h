/* CTAB, the comment that names a program's constants and samplers. Its layout is in d3dx9shader.h. */
#ifndef USH_D3D9_READ_CONSTANTS_H
#define USH_D3D9_READ_CONSTANTS_H

#include "base/job.h"

/* D3DXREGISTER_SET */
typedef enum d3d9_set { D3D9_BOOLS, D3D9_INTEGERS, D3D9_FLOATS, D3D9_SAMPLERS, D3D9_SETS } d3d9_set;
#define D3D9_SET_LETTERS "bics"

/* D3DXPARAMETER_CLASS */
enum { D3D9_SCALAR, D3D9_VECTOR, D3D9_MATRIX_ROWS, D3D9_MATRIX_COLUMNS, D3D9_OBJECT, D3D9_STRUCT };
/* D3DXPARAMETER_TYPE */
enum { D3D9_BOOL = 1, D3D9_INT, D3D9_FLOAT, D3D9_SAMPLER = 10, D3D9_SAMPLER_CUBE = 14 };

enum { D3D9_CONSTANT_SIZE = 20, D3D9_CONSTANT_REGISTER_AT = 6, D3D9_TYPE_SIZE = 16, D3D9_MEMBER_SIZE = 8 };

/* All zeros for a program without the comment. */
typedef struct d3d9_constants {
    view bytes;
    const char *creator;
    uint32_t count, first_at;
    uint64_t *by_register; /* A key for each constant, in the order of their sets and registers. */
} d3d9_constants;

typedef struct d3d9_constant {
    const char *name;
    uint32_t at; /* Of its record. */
    uint32_t set, first, count, type_at, default_at;
} d3d9_constant;

typedef struct d3d9_declared_type {
    uint32_t shape, kind, rows, columns, length, member_count, members_at;
} d3d9_declared_type;

/* Checks every name and type, and that expanding them takes bounded time. So the calls below cannot fail.
 * `bytes` follows the comment's four letters, and may have no data. */
bool ushi_d3d9_open_constants(job *work, view bytes, d3d9_constants *constants);

/* fxc stores them in the order of their names. */
d3d9_constant ushi_d3d9_constant(const d3d9_constants *constants, uint32_t index);
d3d9_declared_type ushi_d3d9_declared_type(const d3d9_constants *constants, uint32_t at);

static inline d3d9_constant d3d9_constant_by_register(const d3d9_constants *constants, uint32_t rank) {
    return ushi_d3d9_constant(constants, (uint32_t)constants->by_register[rank]);
}

/* Gives a member's name, and where its type is. */
static inline const char *d3d9_member(const d3d9_constants *constants, const d3d9_declared_type *owner,
                                      uint32_t index, uint32_t *type_at) {
    size_t at = owner->members_at + (size_t)index * D3D9_MEMBER_SIZE;
    *type_at = load32(constants->bytes.data + at + 4);
    return view_string(constants->bytes, load32(constants->bytes.data + at));
}

#endif
