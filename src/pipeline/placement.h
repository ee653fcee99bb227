/* Compares types by where their bytes lie, in any format. Names are ignored, a matrix counts as an array of
 * its major vectors, and all integers and bools of one width are alike. */
#ifndef USH_PIPELINE_PLACEMENT_H
#define USH_PIPELINE_PLACEMENT_H

#include "base/budget.h"
#include "base/table.h"
#include "model/builder.h"

/* The element count of a runtime array, and the size of any type that ends in one. */
#define UNBOUNDED UINT64_MAX

/* Points at a type, or at a part of it: each level steps from a matrix to a vector, or on to a component. */
typedef struct type_cursor {
    const ush_type *type;
    uint32_t level;
} type_cursor;

typedef struct repetition {
    uint64_t count, stride;
} repetition;

static inline uint64_t component_size(const ush_type *type) {
    return ((uint64_t)type->width + 7) / 8;
}

/* Moves from an array, matrix or vector to its element. Returns false for any other type. */
bool ushi_enter_element(type_cursor *cursor, repetition *repeats);

/* Compares the components of two numeric types, or compares two pointers or opaque types. */
bool ushi_components_alike(const ush_type *a, const ush_type *b);

/* Whether two types have alike elements at the same offsets, as `float4[4]` and `float4x4` do. If both
 * elements are structs, the caller must compare those. */
bool ushi_placed_alike(const ush_type *a, const ush_type *b);

/* Gives a type's name, such as "float4[3]", cut short if it is long; "" on failure. */
const char *ushi_keep_spelling(arena *memory, const ush_type *type);

typedef struct ordered_struct {
    const ush_member **members; /* By offset. */
    bool is_unbounded;
    uint64_t hash; /* 0 until it is asked for. */
} ordered_struct;

/* Set `job` and zero the rest. One comparer serves many blocks, and remembers which structs match. */
typedef struct block_comparer {
    job *job;
    key_map numbers; /* From a struct's address to its place in `structs`. */
    VECTOR(ordered_struct) structs;
    key_map matching_structs;
    struct split *splits; /* The search's stack, which each search reuses. */
    work_budget budget;
    uint64_t searches;
} block_comparer;

typedef struct layout_mismatch {
    uint64_t offset; /* The first byte that they read in different ways. */
    /* What each has there, such as "float4 lights[0].color at offset 16". In scratch memory. */
    const char *first, *second;
} layout_mismatch;

/* A Direct3D structured buffer is a runtime array of its type. */
static inline bool is_structured_block(const ush_block *block) {
    return block->stride && block->stride != USH_NONE;
}

/* Blocks with the same hash have the same components at the same offsets. It varies from run to run, so that
 * no file can aim at a collision. The block may be NULL. */
uint64_t ushi_hash_block(block_comparer *comparer, const ush_block *block);

typedef enum layout_verdict { LAYOUTS_AGREE, LAYOUTS_DIFFER, LAYOUTS_UNDECIDED } layout_verdict;

/* Finds whether two blocks read some byte in different ways. Bytes that only one declares are ignored. Both
 * must have a type. The work is linear in the types' size, so two arrays with huge and different strides may
 * be undecided. So is everything once the job has failed. */
layout_verdict ushi_find_layout_mismatch(block_comparer *comparer, const ush_block *first,
                                         const ush_block *second, layout_mismatch *found);

#endif
