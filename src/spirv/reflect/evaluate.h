/* Evaluates constants, with specialization constants at their defaults or at the caller's values. */
#ifndef USH_SPIRV_REFLECT_EVALUATE_H
#define USH_SPIRV_REFLECT_EVALUATE_H

#include "spirv/read/index.h"
#include "spirv/read/literal.h"

typedef struct scalar {
    uint64_t bits;       /* None above the width. */
    uint8_t width;       /* 1 for a boolean; 0 if the value is not known. */
    bool is_specialized; /* It depends on a specialization constant. */
    uint32_t source;     /* The result id of the specialization constant that it always equals, or 0. */
} scalar;

/* Initialize `index` and `budget`, and zero the rest. Results are cached in the job's scratch arena, so an
 * expression that is used many times is evaluated once. */
typedef struct evaluator {
    const module_index *index;
    work_budget budget;
    key_map known;
    VECTOR(scalar) values;
    uint32_t depth;
    uint32_t specialized_reads; /* It grows whenever a specialization constant is read. */
    bool has_looked_for_builtin;
    uint32_t builtin_workgroup_size;
} evaluator;

/* The type of a scalar or of a vector's components, with a boolean as one unsigned bit. */
number_type ushi_spirv_scalar_type(const module_index *index, uint32_t type);

/* A scalar constant, or one element of a composite. Operations on floats and pointers are not known. */
scalar ushi_spirv_evaluate(evaluator *state, uint32_t id, uint32_t element);

/* Gives a scalar specialization constant its value. Call it before evaluating anything that uses it. */
bool ushi_spirv_specialize(evaluator *state, uint32_t id, scalar value);

/* USH_NONE if it is not known, or does not fit. */
static inline uint32_t count_of_scalar(scalar value) {
    return value.width ? (uint32_t)MIN(value.bits, USH_NONE) : USH_NONE;
}

static inline uint32_t evaluate_count(evaluator *state, uint32_t id) {
    return count_of_scalar(ushi_spirv_evaluate(state, id, 0));
}

/* The SpecId of the constant that a value always equals, or USH_NONE. */
static inline uint32_t spec_id_of(const evaluator *state, scalar value) {
    return value.source ? decoration_value(state->index, value.source, DECO_SPEC_ID) : USH_NONE;
}

/* Writes zeros if the size is absent or unknown. Returns whether it depends on a specialization constant.
 * `spec_ids` may be NULL. */
bool ushi_spirv_workgroup_size(evaluator *state, instruction entry_point, uint32_t size[3],
                               uint32_t spec_ids[3]);

#endif
