#include "base/formats.h"
#include "base/bytes.h"
#include "unshade/reflection.h"

static const ush_format_traits traits[] = {
    [USH_FORMAT_UNKNOWN] = {.name = "unknown",
                            .title = "unknown",
                            .file_suffix = "bin",
                            .version_title = "Version",
                            .comment_start = ";",
                            .register_classes = ""},
    [USH_FORMAT_SPIRV] = {.family = USH_FAMILY_VULKAN,
                          .name = "spirv",
                          .title = "SPIR-V",
                          .file_suffix = "spv",
                          .version_title = "SPIR-V",
                          .comment_start = ";",
                          .register_classes = "",
                          .is_built = USH_WITH_SPIRV},
    [USH_FORMAT_DXIL] = {.family = USH_FAMILY_DIRECT3D_10,
                         .name = "dxil",
                         .title = "DXIL",
                         .file_suffix = "dxil",
                         .version_title = "Shader Model",
                         .comment_start = ";",
                         .register_classes = "btus",
                         .is_container = true,
                         .is_built = USH_WITH_DXIL},
    [USH_FORMAT_DXBC] = {.family = USH_FAMILY_DIRECT3D_10,
                         .name = "dxbc",
                         .title = "DXBC",
                         .file_suffix = "dxbc",
                         .version_title = "Shader Model",
                         .comment_start = "//",
                         .register_classes = "btus",
                         .is_container = true,
                         .splits_resource_arrays = true,
                         .flattens_base_classes = true,
                         .is_built = USH_WITH_DXBC},
    [USH_FORMAT_D3D9] = {.family = USH_FAMILY_DIRECT3D_9,
                         .name = "d3d9",
                         .title = "Direct3D 9",
                         .file_suffix = "d3d9",
                         .version_title = "Shader Model",
                         .comment_start = "//",
                         .register_classes = "cibs",
                         .is_built = USH_WITH_D3D9},
};

const ush_format_traits *ush_format_traits_of(ush_format format) {
    return &traits[(size_t)format < COUNT_OF(traits) ? format : USH_FORMAT_UNKNOWN];
}

const char *ush_format_name(ush_format format) {
    return ush_format_traits_of(format)->name;
}
