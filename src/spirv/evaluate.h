/* Constants' values, with specialization constants at their defaults. */
#ifndef USH_SPIRV_EVALUATE_H
#define USH_SPIRV_EVALUATE_H

#include "spirv/index.h"
#include "spirv/literal.h"

typedef struct scalar {
    uint64_t bits; /* None above the width. */
    uint8_t width; /* 1 for a boolean; 0 if the value is not known. */
} scalar;

/* Start with the index and zeros. It remembers results in the job's scratch, so that an expression that is
 * used many times is worked out once. */
typedef struct evaluator {
    const module_index *index;
    key_map known;
    VECTOR(scalar) values;
    uint32_t depth;
    bool has_looked_for_builtin;
    uint32_t builtin_workgroup_size;
} evaluator;

/* The type of a scalar or of a vector's components, with a boolean as one unsigned bit. */
number_type ushi_spirv_scalar_type(const module_index *index, uint32_t type);

/* A scalar constant, or one element of a composite. Operations on floats and pointers are not known. */
scalar ushi_spirv_evaluate(evaluator *state, uint32_t id, uint32_t element);

/* Zeros if the entry point has none, or it is not known. */
void ushi_spirv_workgroup_size(evaluator *state, instruction entry_point, uint32_t size[3]);

#endif
