#include "dxil/derive.h"

uint32_t ushi_dxil_validator_version(const llvm_module *module) {
    tuple named = named_tuple(module, "dx.valver");
    if (!named.count)
        return LATEST_VALIDATOR;
    tuple version = tuple_child(named, 0);
    uint32_t major = tuple_u32(version, 0), minor = tuple_u32(version, 1);
    return major || minor ? VERSION_OF(MIN(major, 255), MIN(minor, 255)) : VERSION_OF(255, 255);
}

/* The shader flags say what the features do, in another order. */
static uint64_t features_of(uint64_t flags) {
    enum { NO = 63, LOW_PRECISION = 4, NATIVE_LOW_PRECISION = 18 };
    static const uint8_t bits[] = {NO, NO, 0,  NO, NO, LOW_PRECISION,
                                   5,  6,  NO, 13, 10, 9,
                                   8,  11, 7,  3,  2,  1,
                                   12, 14, 15, 16, 17, NO,
                                   19, 20, 21, 22, 23, 24,
                                   25, 26, 28, NO, 29, 30,
                                   NO, 31, 32, 40, 41};
    uint64_t features = 0;
    for (uint64_t rest = low_bits(flags, COUNT_OF(bits)); rest; rest &= rest - 1) {
        unsigned bit = bits[lowest_bit(rest)];
        bool is_native = bit == LOW_PRECISION && flags & SHADER_FLAG_NATIVE_LOW_PRECISION;
        features |= UINT64_C(1) << (is_native ? NATIVE_LOW_PRECISION : bit);
    }
    return low_bits(features, NO);
}

bool ushi_dxil_derive_parts(job *work, const dxil_metadata *metadata, part_list *parts) {
    uint8_t *features = arena_alloc(&work->scratch, 8);
    if (!features)
        return false;
    store64(features, features_of(metadata->flags));
    return VECTOR_PUSH(&work->scratch, parts, ((named_part){"SFI0", {features, 8, 0}}));
}
