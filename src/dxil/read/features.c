#include "dxil/read/features.h"

uint64_t ushi_dxil_features(uint64_t shader_flags) {
    /* By the flag's bit; see "Shader Flags" in DXC's DXIL.rst. Flags such as "skip optimization" need no
     * feature. */
    static const uint64_t by_flag[] = {0,
                                       0,
                                       FEATURE(DOUBLES),
                                       0,
                                       0,
                                       FEATURE(MINIMUM_PRECISION),
                                       FEATURE(DOUBLE_EXTENSIONS),
                                       FEATURE(MSAD),
                                       0,
                                       FEATURE(EARLY_ARRAY_INDEX),
                                       FEATURE(INNER_COVERAGE),
                                       FEATURE(STENCIL_REF),
                                       FEATURE(TILED_RESOURCES),
                                       FEATURE(TYPED_UAV_LOADS),
                                       FEATURE(LEVEL_9_COMPARISON),
                                       FEATURE(64_UAVS),
                                       FEATURE(UAVS_AT_EVERY_STAGE),
                                       FEATURE(RAW_AND_STRUCTURED_BUFFERS),
                                       FEATURE(RASTERIZER_ORDERED_VIEWS),
                                       FEATURE(WAVES),
                                       FEATURE(INT64),
                                       FEATURE(VIEW_ID),
                                       FEATURE(BARYCENTRICS),
                                       0,
                                       FEATURE(SHADING_RATE),
                                       FEATURE(RAYTRACING_1_1),
                                       FEATURE(SAMPLER_FEEDBACK),
                                       FEATURE(TYPED_ATOMIC64),
                                       FEATURE(SHARED_ATOMIC64),
                                       FEATURE(MESH_DERIVATIVES),
                                       FEATURE(RESOURCE_HEAP),
                                       FEATURE(SAMPLER_HEAP),
                                       FEATURE(HEAP_ATOMIC64),
                                       0,
                                       FEATURE(ADVANCED_TEXTURES),
                                       FEATURE(WRITABLE_MSAA),
                                       0,
                                       FEATURE(COMPARE_GRADIENT_OR_BIAS),
                                       FEATURE(COMMAND_INFO),
                                       FEATURE(DERIVATIVES),
                                       FEATURE(GROUP)};
    uint64_t features = 0;
    for (uint64_t rest = low_bits(shader_flags, COUNT_OF(by_flag)); rest; rest &= rest - 1) {
        uint64_t feature = by_flag[lowest_bit(rest)];
        features |= feature == FEATURE(MINIMUM_PRECISION) ? low_precision_feature(shader_flags) : feature;
    }
    return features;
}
