/* Builds the tree of which members the code reaches. It grows only along the paths that the code takes. */
#ifndef USH_MODEL_MEMBER_USE_H
#define USH_MODEL_MEMBER_USE_H

#include "model/builder.h"

/* A root starts as all zeros, which says that nothing is used. */
static inline bool is_wholly_used(const ush_member_use *node) {
    return node->is_used && !node->members;
}

static inline void use_whole(ush_member_use *node) {
    *node = (ush_member_use){.is_used = true};
}

/* Marks `node` as partly used, and returns the node of its member `index`, for the caller to mark. `type` is
 * the node's struct. NULL if all of `node` is used already, and on failure. The first call on a node takes
 * time in step with the struct's members, so charge that to a budget. */
ush_member_use *ushi_use_member(arena *memory, ush_member_use *node, const ush_type *type, uint32_t index);

#endif
