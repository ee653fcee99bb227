#include "base/formats.h"
#include "base/bytes.h"
#include "unshade/reflection.h"

/* Every program links the traits, so they point to no literals: see NAME_IN_ROWS. */
static const struct {
    char name[8], title[16], file_suffix[8], version_title[16], comment_start[4], register_classes[8];
} trait_words[] = {
    [USH_FORMAT_UNKNOWN] = {"unknown", "unknown", "bin", "Version", ";", ""},
    [USH_FORMAT_SPIRV] = {"spirv", "SPIR-V", "spv", "SPIR-V", ";", ""},
    [USH_FORMAT_DXIL] = {"dxil", "DXIL", "dxil", "Shader Model", ";", "btus"},
    [USH_FORMAT_DXBC] = {"dxbc", "DXBC", "dxbc", "Shader Model", "//", "btus"},
};

#define WORDS_OF(format) \
    .name = trait_words[format].name, .title = trait_words[format].title, \
    .file_suffix = trait_words[format].file_suffix, .version_title = trait_words[format].version_title, \
    .comment_start = trait_words[format].comment_start, \
    .register_classes = trait_words[format].register_classes

static const ush_format_traits traits[] = {
    [USH_FORMAT_UNKNOWN] = {WORDS_OF(USH_FORMAT_UNKNOWN)},
    [USH_FORMAT_SPIRV] = {WORDS_OF(USH_FORMAT_SPIRV), .family = USH_FAMILY_VULKAN,
                          .is_built = USH_WITH_SPIRV},
    [USH_FORMAT_DXIL] = {WORDS_OF(USH_FORMAT_DXIL), .family = USH_FAMILY_DIRECT3D_10, .is_container = true,
                         .is_built = USH_WITH_DXIL},
    [USH_FORMAT_DXBC] = {WORDS_OF(USH_FORMAT_DXBC), .family = USH_FAMILY_DIRECT3D_10, .is_container = true,
                         .splits_resource_arrays = true, .flattens_base_classes = true,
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
