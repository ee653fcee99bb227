#include "dxil/read/handles.h"

bool ushi_dxil_index_resources(job *work, const dxil_metadata *metadata, resource_index *index) {
    const dxil_resource *resources = metadata->resources.items;
    for (uint32_t i = 0; i < metadata->resources.count; i++) {
        key_map *slots = &index->by_slot[resources[i].register_class];
        uint64_t slot = resource_key(resources[i].space, resources[i].first_register);
        uint32_t alias = ushi_key_map_get(slots, slot);
        if (alias == USH_NONE || resources[alias].count < resources[i].count)
            ushi_key_map_set(slots, &work->scratch, slot, i);
        ushi_key_map_set(&index->by_id, &work->scratch,
                         resource_key(resources[i].register_class, resources[i].id), i);
    }
    return !work->status;
}

bool ushi_dxil_read_binding(const llvm_module *module, uint32_t value, uint64_t fields[BIND_FIELD_COUNT]) {
    const ush_llvm_value *binding = ush_llvm_value_at(module, value);
    if (!binding || (binding->kind != USH_LLVM_VALUE_AGGREGATE && binding->kind != USH_LLVM_VALUE_NULL))
        return false;
    for (uint32_t i = 0; i < BIND_FIELD_COUNT; i++)
        if (!ushi_llvm_integer_element(module, value, i, &fields[i]))
            return false;
    return true;
}
