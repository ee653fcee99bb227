#include "base/bytes.h"
#include "unshade/info.h"

const char *ush_format_name(ush_format format) {
    static const char *const names[] = {
        [USH_FORMAT_SPIRV] = "spirv", [USH_FORMAT_DXIL] = "dxil", [USH_FORMAT_DXBC] = "dxbc"};
    return NAME_IN(names, format, "unknown");
}

const char *ush_stage_name(ush_stage stage) {
    static const char *const names[] = {
        [USH_STAGE_VERTEX] = "vertex",
        [USH_STAGE_TESSELLATION_CONTROL] = "tessellation_control",
        [USH_STAGE_TESSELLATION_EVALUATION] = "tessellation_evaluation",
        [USH_STAGE_GEOMETRY] = "geometry",
        [USH_STAGE_FRAGMENT] = "fragment",
        [USH_STAGE_COMPUTE] = "compute",
        [USH_STAGE_TASK] = "task",
        [USH_STAGE_MESH] = "mesh",
        [USH_STAGE_RAY_GENERATION] = "ray_generation",
        [USH_STAGE_INTERSECTION] = "intersection",
        [USH_STAGE_ANY_HIT] = "any_hit",
        [USH_STAGE_CLOSEST_HIT] = "closest_hit",
        [USH_STAGE_MISS] = "miss",
        [USH_STAGE_CALLABLE] = "callable",
        [USH_STAGE_NODE] = "node",
        [USH_STAGE_KERNEL] = "kernel",
        [USH_STAGE_FUNCTION] = "function",
    };
    return NAME_IN(names, stage, "unknown");
}

const char *ush_resource_kind_name(ush_resource_kind kind) {
    static const char *const names[] = {
        [USH_RESOURCE_UNIFORM_BUFFER] = "uniform_buffer",
        [USH_RESOURCE_STORAGE_BUFFER] = "storage_buffer",
        [USH_RESOURCE_UNIFORM_TEXEL_BUFFER] = "uniform_texel_buffer",
        [USH_RESOURCE_STORAGE_TEXEL_BUFFER] = "storage_texel_buffer",
        [USH_RESOURCE_SAMPLED_IMAGE] = "sampled_image",
        [USH_RESOURCE_STORAGE_IMAGE] = "storage_image",
        [USH_RESOURCE_SAMPLER] = "sampler",
        [USH_RESOURCE_ACCELERATION_STRUCTURE] = "acceleration_structure",
        [USH_RESOURCE_COMBINED_IMAGE_SAMPLER] = "combined_image_sampler",
        [USH_RESOURCE_INPUT_ATTACHMENT] = "input_attachment",
        [USH_RESOURCE_TEXTURE_BUFFER] = "texture_buffer",
        [USH_RESOURCE_FEEDBACK_IMAGE] = "feedback_image",
        [USH_RESOURCE_TENSOR] = "tensor",
        [USH_RESOURCE_ATOMIC_COUNTER] = "atomic_counter",
    };
    return NAME_IN(names, kind, "unknown");
}

const char *ush_digest_state_name(ush_digest_state state) {
    static const char *const names[] = {[USH_DIGEST_VALID] = "valid",
                                        [USH_DIGEST_UNSIGNED] = "unsigned",
                                        [USH_DIGEST_BYPASS] = "bypass",
                                        [USH_DIGEST_WRONG] = "wrong"};
    return NAME_IN(names, state, "none");
}
