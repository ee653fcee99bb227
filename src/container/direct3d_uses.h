/* Direct3D code reads a buffer by offset. This works out which members those offsets reach. */
#ifndef USH_CONTAINER_DIRECT3D_USES_H
#define USH_CONTAINER_DIRECT3D_USES_H

#include "base/budget.h"
#include "container/direct3d.h"
#include "model/member_use.h"

/* The values that an offset can have: from `first` to `last` in steps. A constant has a step of 0.
 *
 * An indexed offset has a term that is not known. It is any multiple of the step away from `first`, in either
 * direction: compilers fold the -1 of `samples[i - 1]` into `first`, which is then outside the array. */
typedef struct offset_set {
    int32_t first, last;
    uint32_t step;
    bool is_indexed;
} offset_set;

static inline offset_set fixed_offset(uint32_t value) {
    return (offset_set){(int32_t)value, (int32_t)value, 0, false};
}

static inline offset_set unknown_offset(void) {
    return (offset_set){0, 0, 1, true};
}

offset_set ushi_offset_sum(offset_set a, offset_set b);
offset_set ushi_offset_product(offset_set a, offset_set b);
offset_set ushi_offset_either(offset_set a, offset_set b);

/* What the code reaches of one buffer. All zeros at first, but for the block. */
typedef struct block_use {
    ush_block *block;
    ush_member_use root;
    const ush_member *const *const *by_offset; /* Only if packoffset has put the members out of order. */
    bool is_order_known;
    key_map indexed; /* From an indexed access to the last entry point that made it. */
    VECTOR(ush_byte_range) ranges;
} block_use;

typedef struct member_marker {
    arena *memory; /* The result's. */
    work_budget *budget;
    block_use *use;
    uint32_t entry_point;
    bool *members_used; /* Gets the top-level members that are reached. */
} member_marker;

/* Marks every member, at any depth, that `size` bytes at any of the offsets may belong to. If the block has
 * no type, records the bytes themselves. */
void ushi_use_bytes(const member_marker *marker, offset_set offsets, uint32_t size);
/* Sets the block's `member_use`, to agree with `members_used` at the top. */
bool ushi_finish_member_use(arena *memory, block_use *use, const bool *members_used);
bool ushi_finish_read_ranges(arena *memory, block_use *use);

#endif
