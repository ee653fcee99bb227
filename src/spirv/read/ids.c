#include "spirv/read/ids.h"

bool ushi_spirv_ids_init(id_table *ids, arena *memory, const ush_spirv_header *header, size_t record_size) {
    uint32_t count = header ? dense_id_count(header) : 0;
    *ids = (id_table){.dense = arena_zeroed(memory, (count + UINT64_C(1)) * record_size), .memory = memory};
    ids->dense_count = ids->dense ? count : 0;
    return ids->dense != NULL;
}

const void *ushi_spirv_find_sparse(const id_table *ids, uint32_t id) {
    static const id_record_storage absent;
    uint32_t index = ushi_key_map_get(&ids->sparse_lookup, id);
    return index < ids->sparse.count ? &ids->sparse.items[index] : &absent;
}

void *ushi_spirv_claim_sparse(id_table *ids, uint32_t id) {
    uint32_t index = ushi_key_map_get(&ids->sparse_lookup, id);
    if (index == USH_NONE) {
        index = ids->sparse.count;
        if (!VECTOR_PUSH(ids->memory, &ids->sparse, (id_record_storage){{0}}) ||
            !ushi_key_map_set(&ids->sparse_lookup, ids->memory, id, index))
            return NULL;
    }
    return &ids->sparse.items[index];
}
