/* The Vulkan rule that a finding cites, unless it names another. docs/rules.md lists them all. */
#include "pipeline/check/vulkan.h"

const cited_rule ushi_vulkan_rules[] = {
    {"duplicate_stage", "VUID-VkGraphicsPipelineCreateInfo-stage-06897"},
    {"incompatible_stages", "VUID-VkGraphicsPipelineCreateInfo-pStages-02095"},
    {"misplaced_xfb", "VUID-VkGraphicsPipelineCreateInfo-pStages-02318"},
    {"forbidden_builtin", "VUID-VkGraphicsPipelineCreateInfo-pStages-09631"},
    {"tessellation_mismatch", RULE_TESSELLATOR},
    {"control_point_mismatch", "VUID-VkGraphicsPipelineCreateInfo-pStages-00735"},
    {"primitive_mismatch", "VUID-VkGraphicsPipelineCreateInfo-pStages-00739"},

    {"missing_output", "VUID-RuntimeSpirv-OpEntryPoint-08743"},
    {"narrow_output", "VUID-RuntimeSpirv-OpEntryPoint-08743"},
    {"type_mismatch", "VUID-RuntimeSpirv-OpEntryPoint-07754"},
    {"rate_mismatch", "VUID-RuntimeSpirv-OpVariable-08746"},
    {"wide_output", "VUID-RuntimeSpirv-maintenance4-06817"},
    {"shape_mismatch", RULE_INTERFACE_MATCHING},
    {"unwritten_output", RULE_INTERFACE_MATCHING},
    {"missing_builtin", RULE_INTERFACE_MATCHING},
    {"short_builtin", RULE_INTERFACE_MATCHING},
    {"builtin_block_mismatch", "VUID-RuntimeSpirv-OpVariable-08746"},
    {"other_stream", "Vulkan specification, Controlling the Vertex Stream Used for Rasterization"},

    {"missing_location", "VUID-StandaloneSpirv-Location-04916"},
    {"location_overlap", "VUID-StandaloneSpirv-OpEntryPoint-08721"},
    {"mixed_location", "VUID-StandaloneSpirv-Input-10604"},
    {"missing_flat", "VUID-StandaloneSpirv-Flat-04744"},

    {"binding_kind", "VUID-VkGraphicsPipelineCreateInfo-layout-07990"},
    {"binding_mutable", "VUID-VkGraphicsPipelineCreateInfo-layout-07990"},
    {"binding_count", "VUID-VkGraphicsPipelineCreateInfo-layout-07991"},
    {"binding_dimension", "VUID-vkCmdDraw-viewType-07752"},
    {"binding_texel_type", "VUID-vkCmdDraw-format-07753"},
    {"binding_tensor", "VUID-vkCmdDraw-OpTypeTensorARM-09906"},
    {"binding_format", "Vulkan specification, Texel Input Validation Operations"},
    {"binding_comparison", "Vulkan specification, Texel Input Validation Operations"},
    {"binding_counter", "Vulkan specification, DescriptorSet and Binding Assignment"},
    {"binding_layout", "Vulkan specification, Offset and Stride Assignment"},
    {"missing_binding", "VUID-StandaloneSpirv-UniformConstant-06677"},
    {"push_constant_blocks", "VUID-StandaloneSpirv-OpEntryPoint-06674"},
    {0},
};
