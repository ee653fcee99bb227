#include "dxil/assemble/deriver.h"

uint32_t ushi_dxil_validator_version(const llvm_module *module) {
    tuple named = named_tuple(module, "dx.valver");
    if (!named.count)
        return LATEST_VALIDATOR;
    tuple version = tuple_child(named, 0);
    uint32_t major = tuple_u32(version, 0), minor = tuple_u32(version, 1);
    return major || minor ? VERSION_OF(MIN(major, 255), MIN(minor, 255)) : NO_VALIDATOR;
}

/* The shader flags say what the features do, in another order. */
uint64_t ushi_dxil_features(uint64_t flags) {
    enum { NO = 63 };
    static const uint8_t bits[] = {NO, NO, 0,  NO, NO, 4,  5,  6,  NO, 13, 10, 9,  8,  11,
                                   7,  3,  2,  1,  12, 14, 15, 16, 17, NO, 19, 20, 21, 22,
                                   23, 24, 25, 26, 28, NO, 29, 30, NO, 31, 32, 40, 41};
    uint64_t features = 0;
    for (uint64_t rest = low_bits(flags, COUNT_OF(bits)); rest; rest &= rest - 1) {
        uint64_t feature = UINT64_C(1) << bits[lowest_bit(rest)];
        features |= feature == FEATURE(MINIMUM_PRECISION) ? low_precision_feature(flags) : feature;
    }
    return low_bits(features, NO);
}

bool ushi_dxil_derive_parts(job *work, const dxil_metadata *metadata, part_list *parts) {
    const llvm_module *module = metadata->module;

    deriver self = {.job = work,
                    .memory = &work->scratch,
                    .module = module,
                    .metadata = metadata,
                    .parts = parts,
                    .validator = ushi_dxil_validator_version(module)};
    uint8_t *features = arena_alloc(self.memory, 8);
    if (!features || work->status)
        return false;
    store64(features, ushi_dxil_features(metadata->flags));
    return add_part(&self, "SFI0", (view){features, 8, 0}) &&
           (metadata->kind == SHADER_LIBRARY ? ushi_dxil_derive_library(&self)
                                             : ushi_dxil_derive_pipeline(&self));
}
