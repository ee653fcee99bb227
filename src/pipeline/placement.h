/* Types, compared by where their bytes lie, whatever the format. Names play no part, a matrix is its major
 * vectors, and integers of one width are alike, bools among them. */
#ifndef USH_PIPELINE_PLACEMENT_H
#define USH_PIPELINE_PLACEMENT_H

#include "base/table.h"
#include "model/builder.h"

/* The count of a runtime array, and the extent of what ends in one. */
#define ENDLESS UINT64_MAX

/* A type; or, `level` steps into a matrix or vector, one of its vectors or components. */
typedef struct type_piece {
    const ush_type *type;
    uint32_t level;
} type_piece;

typedef struct repetition {
    uint64_t count, stride;
} repetition;

/* Steps from an array, matrix or vector to what it repeats. False for any other piece. */
bool ushi_enter_piece(type_piece *piece, repetition *repeats);

/* Of the components of two numbers, or of two pointers or opaque types. */
bool ushi_components_alike(const ush_type *a, const ush_type *b);

/* Both repeat something at the same places, as `float4[4]` and `float4x4` do. If it is not a struct, it is
 * alike too; two structs are left to the caller. */
bool ushi_placed_alike(const ush_type *a, const ush_type *b);

/* A type as people name it, cut short if it is long; "" on failure. */
const char *ushi_keep_spelling(arena *memory, const ush_type *type);

typedef struct ordered_struct {
    const ush_member **members; /* By offset. */
    bool is_endless;
} ordered_struct;

/* Start with the job and zeros. One serves any number of blocks, and remembers the structs that agree. */
typedef struct block_comparer {
    job *job;
    key_map numbers; /* From a struct's address to its place in `structs`. */
    VECTOR(ordered_struct) structs;
    key_map agreeing;
    struct split *splits; /* Room for a search. */
    uint64_t steps_left, searches;
} block_comparer;

typedef struct disagreement {
    uint64_t offset; /* The first byte that they read in different ways. */
    /* What each has there, such as "float4 lights[0].color at offset 16". In scratch memory. */
    const char *first, *second;
} disagreement;

/* True if there is one. Bytes that only one block declares are none, and nor is a block that is NULL or has
 * no type. The search takes time in step with the types, so it may give up on two arrays of huge and
 * unlike strides that agree as far as it looked. False on failure too: the job tells. */
bool ushi_find_disagreement(block_comparer *comparer, const ush_block *first, const ush_block *second,
                            disagreement *found);

#endif
