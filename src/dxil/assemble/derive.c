#include "dxil/assemble/deriver.h"

uint32_t ushi_dxil_validator_version(const llvm_module *module) {
    tuple named = named_tuple(module, "dx.valver");
    if (!named.count)
        return LATEST_VALIDATOR;
    tuple version = tuple_child(named, 0);
    uint32_t major = tuple_u32(version, 0), minor = tuple_u32(version, 1);
    return major || minor ? VERSION_OF(MIN(major, 255), MIN(minor, 255)) : NO_VALIDATOR;
}

bool ushi_dxil_derive_parts(job *work, const dxil_metadata *metadata, part_list *parts) {
    const llvm_module *module = metadata->module;

    deriver self = {.job = work,
                    .memory = &work->scratch,
                    .module = module,
                    .metadata = metadata,
                    .parts = parts,
                    .budget = module_budget(module),
                    .validator = ushi_dxil_validator_version(module)};
    uint8_t *features = arena_alloc(self.memory, 8);
    if (!features || work->status)
        return false;
    store64(features, ushi_dxil_features(metadata->flags));
    return add_part(&self, "SFI0", (view){features, 8, 0}) &&
           (metadata->kind == SHADER_LIBRARY ? ushi_dxil_derive_library(&self)
                                             : ushi_dxil_derive_pipeline(&self));
}
