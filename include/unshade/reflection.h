/* What a shader binds, takes and gives, in one vocabulary for every format.
 *
 * Records are reached through arrays of pointers, so that a later release can add fields to them. A number
 * that does not apply, or that the file does not record, is USH_NONE; such a string is NULL. A reflection
 * owns all that it points to, and outlives the shader's bytes. */
#ifndef UNSHADE_REFLECTION_H
#define UNSHADE_REFLECTION_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ush_format {
    USH_FORMAT_UNKNOWN,
    USH_FORMAT_SPIRV,
    USH_FORMAT_DXIL,
    USH_FORMAT_DXBC /* Any container without a DXIL program: Shader Model 4 or 5, or parts alone. */
} ush_format;

typedef enum ush_stage {
    USH_STAGE_UNKNOWN,
    USH_STAGE_VERTEX,
    USH_STAGE_TESSELLATION_CONTROL,    /* Hull */
    USH_STAGE_TESSELLATION_EVALUATION, /* Domain */
    USH_STAGE_GEOMETRY,
    USH_STAGE_FRAGMENT, /* Pixel */
    USH_STAGE_COMPUTE,
    USH_STAGE_TASK, /* Amplification */
    USH_STAGE_MESH,
    USH_STAGE_RAY_GENERATION,
    USH_STAGE_INTERSECTION,
    USH_STAGE_ANY_HIT,
    USH_STAGE_CLOSEST_HIT,
    USH_STAGE_MISS,
    USH_STAGE_CALLABLE,
    USH_STAGE_NODE,
    USH_STAGE_KERNEL,
    USH_STAGE_FUNCTION /* A library's plain export. */
} ush_stage;

typedef enum ush_resource_kind {
    USH_RESOURCE_UNKNOWN,
    USH_RESOURCE_UNIFORM_BUFFER,
    USH_RESOURCE_STORAGE_BUFFER,
    USH_RESOURCE_UNIFORM_TEXEL_BUFFER,
    USH_RESOURCE_STORAGE_TEXEL_BUFFER,
    USH_RESOURCE_SAMPLED_IMAGE,
    USH_RESOURCE_STORAGE_IMAGE,
    USH_RESOURCE_SAMPLER,
    USH_RESOURCE_ACCELERATION_STRUCTURE,
    USH_RESOURCE_COMBINED_IMAGE_SAMPLER,
    USH_RESOURCE_INPUT_ATTACHMENT,
    USH_RESOURCE_TEXTURE_BUFFER,
    USH_RESOURCE_FEEDBACK_IMAGE,
    USH_RESOURCE_TENSOR,
    USH_RESOURCE_ATOMIC_COUNTER
} ush_resource_kind;

/* The spellings that `--json` uses, such as "spirv", "any_hit" and "storage_image"; else "unknown". */
USH_API const char *ush_format_name(ush_format format);
USH_API const char *ush_stage_name(ush_stage stage);
USH_API const char *ush_resource_kind_name(ush_resource_kind kind);

/* An input or output: a variable in SPIR-V, a signature row in Direct3D. */
typedef struct ush_variable {
    const char *name;
    uint32_t location;
    const char *builtin; /* As SPIR-V spells it, such as "FragCoord". */
    const char *semantic;
    uint32_t semantic_index;
    uint32_t register_index;
    uint32_t mask; /* The register's components; x is bit 0. */
} ush_variable;

typedef struct ush_interface {
    uint32_t count;
    const ush_variable *const *variables;
} ush_interface;

typedef struct ush_entry_point {
    const char *name;
    ush_stage stage;
    uint32_t workgroup_size[3]; /* Zeros if there is none. */
    ush_interface inputs, outputs;
    ush_interface patch_constants, primitive_outputs; /* Direct3D only. */
} ush_entry_point;

typedef struct ush_resource {
    const char *name;
    ush_resource_kind kind;
    char register_class; /* 'b', 't', 'u' or 's' in Direct3D; otherwise 0. */
    uint32_t set;        /* The descriptor set or register space. */
    uint32_t binding;    /* The binding or first register. */
    uint32_t count;      /* Of descriptors; 0 when unbounded. */
} ush_resource;

typedef struct ush_reflection {
    ush_format format;
    uint32_t entry_point_count;
    const ush_entry_point *const *entry_points;
    uint32_t resource_count;
    const ush_resource *const *resources;
} ush_reflection;

typedef struct ush_reflect_options {
    size_t size;
} ush_reflect_options;

USH_API void ush_reflection_free(const ush_reflection *reflection);

#ifdef __cplusplus
}
#endif
#endif
