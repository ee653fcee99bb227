/* SFI0: the optional features that a shader needs. */
#include "container/directory.h"
#include "unshade/parts.h"

const char *ush_feature_name(uint32_t bit) {
    static const char *const names[] = {"doubles",
                                        "early_depth_stencil",
                                        "uavs_at_every_stage",
                                        "64_uavs",
                                        "minimum_precision",
                                        "11_1_double_extensions",
                                        "11_1_shader_extensions",
                                        "level_9_comparison_filtering",
                                        "tiled_resources",
                                        "stencil_ref",
                                        "inner_coverage",
                                        "typed_uav_load_additional_formats",
                                        "rovs",
                                        "viewport_and_rt_array_index_from_any_shader_feeding_rasterizer",
                                        "wave_ops",
                                        "int64_ops",
                                        "view_id",
                                        "barycentrics",
                                        "native_16bit_ops",
                                        "shading_rate",
                                        "raytracing_tier_1_1",
                                        "sampler_feedback",
                                        "atomic_int64_on_typed_resource",
                                        "atomic_int64_on_group_shared",
                                        "derivatives_in_mesh_and_amplification_shaders",
                                        "resource_descriptor_heap_indexing",
                                        "sampler_descriptor_heap_indexing",
                                        "wave_mma",
                                        "atomic_int64_on_descriptor_heap_resource",
                                        "advanced_texture_ops",
                                        "writeable_msaa_textures",
                                        "sample_cmp_gradient_or_bias",
                                        "extended_command_info"};
    return NAME_IN(names, bit, NULL);
}
