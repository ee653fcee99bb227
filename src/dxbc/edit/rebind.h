/* Where a rebind puts each register, for the program and for the parts that repeat its registers. */
#ifndef USH_DXBC_EDIT_REBIND_H
#define USH_DXBC_EDIT_REBIND_H

#include "base/table.h"
#include "dxbc/edit/store.h"
#include "model/rebind.h"

typedef struct register_moves {
    job *job;
    const rebind_plan *plan;
    /* Gives a resource's index by its space and first register; before 5.1, by any of its registers. */
    key_map resources[CLASS_COUNT];
    bool has_moved[CLASS_COUNT];
} register_moves;

static inline const char *resource_label(const ush_resource *resource) {
    return resource->name && *resource->name ? resource->name : "a resource";
}

/* A register that belongs to no resource stays. */
static inline resource_slot moved_slot(const register_moves *moves, register_class kind, resource_slot old) {
    uint32_t index = ushi_key_map_get(&moves->resources[kind], slot_key(old));
    if (index == USH_NONE)
        return old;
    resource_slot slot = moves->plan->slots[index];
    slot.binding += old.binding - moves->plan->reflection->resources[index]->binding;
    return slot;
}

static inline uint32_t moved_register(const register_moves *moves, register_class kind, uint32_t number) {
    return moved_slot(moves, kind, (resource_slot){0, number}).binding;
}

bool ushi_dxbc_rebind_code(const register_moves *moves, const container *box, token_stream *out);

#endif
