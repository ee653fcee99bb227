/* The moves of a rebind, as each program and part looks them up. */
#ifndef USH_DXIL_EDIT_REBIND_H
#define USH_DXIL_EDIT_REBIND_H

#include "dxil/read/metadata.h"
#include "model/rebind.h"

typedef struct dxil_moves {
    const resource_slot *slots;
    key_map by_id; /* Maps each resource that moves to its index in `slots`. */
} dxil_moves;

/* NULL for a resource that stays. */
static inline const resource_slot *new_slot(const dxil_moves *moves, uint32_t register_class, uint32_t id) {
    uint32_t index = ushi_key_map_get(&moves->by_id, resource_key(register_class, id));
    return index == USH_NONE ? NULL : &moves->slots[index];
}

/* Changes the calls that create handles. `metadata` is the module's from before the move. */
bool ushi_dxil_rebind_code(job *work, llvm_module *module, const dxil_metadata *metadata,
                           const dxil_moves *moves);

#endif
