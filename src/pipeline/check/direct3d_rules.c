/* The Direct3D rule that each finding cites, unless it names its own. docs/rules.md has the same list. */
#include "pipeline/check/direct3d_rules.h"

#include "pipeline/check/findings.h"

#define LINK_RULE FUNCTIONAL_SPEC("4.4.3.2 Stage-to-Stage Interface")
#define VIEW_RULE FUNCTIONAL_SPEC("22.3.12 Input Resource Declaration Statement")
#define SAMPLER_RULE FUNCTIONAL_SPEC("22.3.34 Sampler Declaration Statement")
#define SHARING_RULE BINDING_SPEC("Shader visibility")

const cited_rule ushi_direct3d_rules[] = {
    {"duplicate_stage", RUNTIME_RULE},
    {"incompatible_stages", RUNTIME_RULE},
    {"missing_stage", FUNCTIONAL_SPEC("11.8 Enabling Tessellation")},
    {"mixed_formats", RUNTIME_RULE},
    {"missing_output", LINK_RULE},
    {"narrow_output", LINK_RULE},
    {"register_mismatch", LINK_RULE},
    {"unwritten_output", LINK_RULE},
    {"type_mismatch", RUNTIME_RULE},
    {"missing_input", RUNTIME_RULE},
    {"other_stream", FUNCTIONAL_SPEC("13.5 Geometry Shader Output Streams")},
    {"missing_position", FUNCTIONAL_SPEC("4.4.5 System Interpreted Values")},
    {"tessellation_mismatch", RUNTIME_RULE},
    {"control_point_mismatch", RUNTIME_RULE},
    {"primitive_mismatch", FUNCTIONAL_SPEC("13.2 Geometry Shader Invocation and Inputs")},

    {"binding_kind", VIEW_RULE},
    {"binding_dimension", VIEW_RULE},
    {"binding_texel_type", VIEW_RULE},
    {"binding_comparison", SAMPLER_RULE},
    {"binding_layout", SHARING_RULE},
    {"binding_count", SHARING_RULE},
    {"binding_overlap", SHARING_RULE},

    {"uncovered_resource", BINDING_SPEC("Root Signature in Pipeline State")},
    {"root_flag", BINDING_SPEC("Root Signature Definition")},
    {"root_signature_mismatch", BINDING_SPEC("Root Signature in Pipeline State")},
    {"invalid_root_signature", BINDING_SPEC("Creating a Root Signature")},
    {"root_signature_too_large", BINDING_SPEC("Root Argument Limits")},
    {"root_constants_too_few", BINDING_SPEC("Using Constants Directly in the Root Arguments")},
    {"static_sampler_mismatch", SAMPLER_RULE},
    {"root_signature_overlap", LOCAL_ROOT_RULE},

    {"association_conflict", RAY_SPEC("Conflicting subobject associations")},
    {"hit_group_mismatch", RAY_SPEC("D3D12_HIT_GROUP_DESC")},
    {"shader_config_too_small", RAY_SPEC("D3D12_RAYTRACING_SHADER_CONFIG")},
    {"config_mismatch", RAY_SPEC("Subobject association requirements")},
    {"invalid_config", RAY_SPEC("Constants")},
    {"recursion_too_shallow", RAY_SPEC("D3D12_RAYTRACING_PIPELINE_CONFIG")},
    {0},
};
