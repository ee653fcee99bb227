/* One pass over the code notes which registers it declares and reaches. The reflection is made from that. */
#ifndef USH_D3D9_REFLECT_REFLECT_H
#define USH_D3D9_REFLECT_REFLECT_H

#include "d3d9/read/operands.h"
#include "model/builder.h"

enum { D3D9_INTERFACE_TYPES = USH_D3D9_REGISTER_MISC + 1, D3D9_INTERFACE_REGISTERS = 16 };
/* Of a register that the application may set. */
enum { D3D9_IS_READ = 1, D3D9_IS_INDEXED = 2, D3D9_IS_DEFINED = 4, D3D9_IS_NAMED = 8 };

typedef struct d3d9_declaration {
    uint32_t token, usage;
} d3d9_declaration;

typedef struct d3d9_survey {
    uint32_t profile, entry_flags;
    d3d9_samplers samplers;
    VECTOR(d3d9_declaration) declarations; /* Of inputs and outputs. */
    uint8_t components[D3D9_INTERFACE_TYPES][D3D9_INTERFACE_REGISTERS];
    uint8_t *registers[D3D9_SETS]; /* Uninitialized from `ends` on, since most registers go unused. */
    uint32_t ends[D3D9_SETS];      /* One past the last register with any flag. */
} d3d9_survey;

static inline uint32_t d3d9_registers_in(d3d9_set set) {
    return set == D3D9_FLOATS ? D3D9_CONSTANT_COUNT : D3D9_NUMBERS;
}

/* A b register is one BOOL to the application, and the others are four numbers. */
static inline uint32_t d3d9_register_size(d3d9_set set) {
    return set == D3D9_BOOLS ? 4 : 16;
}

bool ushi_d3d9_survey(job *work, d3d9_walker walker, d3d9_survey *survey);
bool ushi_d3d9_reflect_resources(reflection_builder *builder, d3d9_survey *survey, d3d9_comments comments);

#endif
