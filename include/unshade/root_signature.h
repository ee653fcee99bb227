/* Root signatures, versions 1.0 to 1.2. Every number has Direct3D 12's value, so it can be passed to Direct3D
 * unchanged. */
#ifndef UNSHADE_ROOT_SIGNATURE_H
#define UNSHADE_ROOT_SIGNATURE_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ush_root_version {
    USH_ROOT_VERSION_1_0 = 1,
    USH_ROOT_VERSION_1_1,
    USH_ROOT_VERSION_1_2
} ush_root_version;

typedef enum ush_root_parameter_kind {
    USH_ROOT_TABLE,
    USH_ROOT_CONSTANTS,
    USH_ROOT_CBV,
    USH_ROOT_SRV,
    USH_ROOT_UAV
} ush_root_parameter_kind;

typedef enum ush_range_kind { USH_RANGE_SRV, USH_RANGE_UAV, USH_RANGE_CBV, USH_RANGE_SAMPLER } ush_range_kind;

typedef struct ush_descriptor_range {
    uint32_t kind;  /* ush_range_kind */
    uint32_t count; /* USH_NONE if it is unbounded. */
    uint32_t register_index, space;
    uint32_t flags;  /* D3D12_DESCRIPTOR_RANGE_FLAGS; 0 in version 1.0. */
    uint32_t offset; /* In its table; USH_NONE to follow the range before. */
} ush_descriptor_range;

typedef struct ush_root_parameter {
    uint32_t kind;                  /* ush_root_parameter_kind */
    uint32_t visibility;            /* D3D12_SHADER_VISIBILITY */
    uint32_t register_index, space; /* USH_NONE for a table. */
    uint32_t flags;                 /* D3D12_ROOT_DESCRIPTOR_FLAGS; 0 in version 1.0. */
    uint32_t constant_count;        /* USH_NONE unless it is constants. */
    uint32_t range_count;
    const ush_descriptor_range *const *ranges;
} ush_root_parameter;

/* As D3D12_STATIC_SAMPLER_DESC1. */
typedef struct ush_static_sampler {
    uint32_t filter, address_u, address_v, address_w;
    float mip_lod_bias;
    uint32_t max_anisotropy, comparison, border_color;
    float min_lod, max_lod;
    uint32_t register_index, space, visibility;
    uint32_t flags; /* 0 before version 1.2. */
} ush_static_sampler;

typedef struct ush_root_signature {
    uint32_t version; /* ush_root_version */
    uint32_t flags;   /* D3D12_ROOT_SIGNATURE_FLAGS */
    uint32_t parameter_count;
    const ush_root_parameter *const *parameters;
    uint32_t sampler_count;
    const ush_static_sampler *const *samplers;
} ush_root_signature;

/* Reads a root signature from the contents of an RTS0 part, or from a container that has one, such as
 * D3D12SerializeRootSignature produces. The result owns all that it points to. */
USH_API ush_status ush_root_signature_read(ush_context *context, const void *data, size_t size,
                                           const ush_root_signature **signature, ush_error *error);

/* The same, but also takes HLSL text, as ush_assemble does. */
USH_API ush_status ush_root_signature_load(ush_context *context, const void *data, size_t size,
                                           const ush_root_signature **signature, ush_error *error);

/* Frees a result of ush_root_signature_read or ush_root_signature_load. Do not pass a root signature that
 * belongs to another result. */
USH_API void ush_root_signature_free(const ush_root_signature *signature);

/* Writes HLSL that defines the macro ROOT_SIGNATURE. A value that HLSL cannot spell is written in
 * hexadecimal, which a compiler refuses, and a comment at the end says so. */
USH_API ush_status ush_root_signature_print(ush_context *context, const ush_root_signature *signature,
                                            ush_writer writer, ush_error *error);

/* Validates the root signature as DXC does, and writes a signed container with one part, as
 * D3D12SerializeVersionedRootSignature does. To start from HLSL text, call ush_assemble. */
USH_API ush_status ush_root_signature_write(ush_context *context, const ush_root_signature *signature,
                                            ush_writer writer, ush_error *error);

/* Checks that the root signature binds every register and heap that a Direct3D shader uses. If not, it fails
 * with USH_ERROR_NOT_FOUND, and the message names the first thing that is missing. */
USH_API ush_status ush_root_signature_covers(ush_context *context, const ush_root_signature *signature,
                                             const ush_reflection *reflection, ush_error *error);

#ifdef __cplusplus
}
#endif
#endif
