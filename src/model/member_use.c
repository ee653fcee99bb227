#include "model/member_use.h"

ush_member_use *ushi_use_member(arena *memory, ush_member_use *node, const ush_type *type, uint32_t index) {
    if (is_wholly_used(node))
        return NULL;
    if (!node->members) {
        const ush_member_use **members = ARENA_ARRAY(memory, const ush_member_use *, type->member_count);
        ush_member_use *nodes = ARENA_ZEROED(memory, ush_member_use, type->member_count);
        if (!members || !nodes)
            return NULL;
        for (uint32_t i = 0; i < type->member_count; i++)
            members[i] = &nodes[i];
        *node = (ush_member_use){true, members};
        return &nodes[index];
    }
    return (ush_member_use *)node->members[index];
}
