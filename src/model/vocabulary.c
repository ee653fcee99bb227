#include "base/bytes.h"
#include "unshade/info.h"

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
                                        [USH_DIGEST_WRONG] = "wrong",
                                        [USH_DIGEST_DEBUG] = "debug"};
    return NAME_IN(names, state, "none");
}

const char *ush_scalar_kind_name(ush_scalar_kind kind) {
    static const char names[][sizeof "other_float"] = {
        [USH_SCALAR_BOOL] = "bool",
        [USH_SCALAR_INT] = "int",
        [USH_SCALAR_UINT] = "uint",
        [USH_SCALAR_FLOAT] = "float",
        [USH_SCALAR_SNORM] = "snorm",
        [USH_SCALAR_UNORM] = "unorm",
        [USH_SCALAR_BFLOAT] = "bfloat",
        [USH_SCALAR_FLOAT_E4M3] = "float_e4m3",
        [USH_SCALAR_FLOAT_E5M2] = "float_e5m2",
        [USH_SCALAR_OTHER_FLOAT] = "other_float",
    };
    return NAME_IN_ROWS(names, kind);
}

const char *ush_type_kind_name(ush_type_kind kind) {
    static const char *const names[] = {
        [USH_TYPE_OPAQUE] = "opaque",   [USH_TYPE_SCALAR] = "scalar", [USH_TYPE_VECTOR] = "vector",
        [USH_TYPE_MATRIX] = "matrix",   [USH_TYPE_ARRAY] = "array",   [USH_TYPE_STRUCT] = "struct",
        [USH_TYPE_POINTER] = "pointer",
    };
    return NAME_IN(names, kind, NULL);
}

const char *ush_major_order_name(ush_major_order order) {
    static const char *const names[] = {
        [USH_MAJOR_ROW] = "row",
        [USH_MAJOR_COLUMN] = "column",
    };
    return NAME_IN(names, order, NULL);
}

const char *ush_interpolation_name(ush_interpolation interpolation) {
    static const char *const names[] = {
        [USH_INTERPOLATION_SMOOTH] = "smooth",
        [USH_INTERPOLATION_NO_PERSPECTIVE] = "no_perspective",
        [USH_INTERPOLATION_FLAT] = "flat",
        [USH_INTERPOLATION_PER_VERTEX] = "per_vertex",
    };
    return NAME_IN(names, interpolation, NULL);
}

const char *ush_dimension_name(ush_dimension dimension) {
    static const char *const names[] = {
        [USH_DIMENSION_1D] = "1d",
        [USH_DIMENSION_2D] = "2d",
        [USH_DIMENSION_3D] = "3d",
        [USH_DIMENSION_CUBE] = "cube",
        [USH_DIMENSION_RECTANGLE] = "rectangle",
        [USH_DIMENSION_BUFFER] = "buffer",
        [USH_DIMENSION_SUBPASS] = "subpass",
        [USH_DIMENSION_TILE] = "tile",
    };
    return NAME_IN(names, dimension, NULL);
}

const char *ush_layout_rule_name(ush_layout_rule rule) {
    static const char *const names[] = {
        [USH_LAYOUT_STD140] = "std140", [USH_LAYOUT_STD430] = "std430",   [USH_LAYOUT_RELAXED] = "relaxed",
        [USH_LAYOUT_SCALAR] = "scalar", [USH_LAYOUT_INVALID] = "invalid",
    };
    return NAME_IN(names, rule, NULL);
}

/* 32 unless exactly one bit is set. The flags' names below are in the order of their bits. */
static unsigned bit_number(uint32_t flag) {
    unsigned number = 0;
    while (number < 32 && flag != (uint32_t)1 << number)
        number++;
    return number;
}

const char *ush_variable_flag_name(uint32_t flag) {
    static const char *const names[] = {"centroid", "sample", "patch",       "per_primitive", "invariant",
                                        "arrayed",  "unused", "passthrough", "per_view",      "initialized"};
    return NAME_IN(names, bit_number(flag), NULL);
}

const char *ush_resource_flag_name(uint32_t flag) {
    static const char *const names[] = {"arrayed",
                                        "multisampled",
                                        "depth",
                                        "comparison",
                                        "read_only",
                                        "write_only",
                                        "structured",
                                        "byte_address",
                                        "append",
                                        "consume",
                                        "has_counter",
                                        "is_counter",
                                        "rasterizer_ordered",
                                        "coherent",
                                        "reorder_coherent",
                                        "volatile",
                                        "specialized",
                                        "weight_image",
                                        "block_match_image"};
    return NAME_IN(names, bit_number(flag), NULL);
}

const char *ush_access_flag_name(uint32_t flag) {
    static const char *const names[] = {"read", "write", "atomic", "query"};
    return NAME_IN(names, bit_number(flag), NULL);
}

const char *ush_node_record_flag_name(uint32_t flag) {
    static const char *const names[] = {"read_write", "empty",          "array",
                                        "sparse",     "tracks_sharing", "coherent"};
    return NAME_IN(names, bit_number(flag), NULL);
}

const char *ush_entry_flag_name(uint32_t flag) {
    static const char *const names[] = {
        "early_depth", "writes_depth",       "depth_greater_equal", "depth_less_equal",
        "per_sample",  "uses_resource_heap", "uses_sampler_heap",   "specialized_workgroup",
        "discards",    "transform_feedback", "nv_mesh_shading"};
    return NAME_IN(names, bit_number(flag), NULL);
}

const char *ush_image_access_flag_name(uint32_t flag) {
    static const char *const names[] = {"sampled", "fetched"};
    return NAME_IN(names, bit_number(flag), NULL);
}

const char *ush_unknown_flag_name(uint32_t flag) {
    static const char *const names[] = {"uses_unknown", "root_signature_unknown"};
    return NAME_IN(names, bit_number(flag), NULL);
}

const char *ush_heap_name(ush_heap heap) {
    static const char *const names[] = {[USH_HEAP_RESOURCE] = "resource", [USH_HEAP_SAMPLER] = "sampler"};
    return NAME_IN(names, heap, NULL);
}

const char *ush_payload_kind_name(ush_payload_kind kind) {
    static const char *const names[] = {[USH_PAYLOAD_RAY] = "ray_payload",
                                        [USH_PAYLOAD_HIT_ATTRIBUTES] = "hit_attributes",
                                        [USH_PAYLOAD_CALLABLE_DATA] = "callable_data",
                                        [USH_PAYLOAD_TASK] = "task_payload"};
    return NAME_IN(names, kind, NULL);
}
