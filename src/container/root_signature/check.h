/* Validates a root signature, by itself and against a shader. */
#ifndef USH_CONTAINER_ROOT_SIGNATURE_CHECK_H
#define USH_CONTAINER_ROOT_SIGNATURE_CHECK_H

#include "base/job.h"
#include "unshade/root_signature.h"

/* The offset of a parameter, range or sampler in the HLSL text, for error messages. */
typedef struct root_place {
    const void *record;
    uint32_t offset;
} root_place;

typedef VECTOR(root_place) root_places;

/* The checks that DXC makes before it serializes one. `places` may be empty. */
bool ushi_root_signature_check(job *work, const ush_root_signature *signature, const root_places *places);

/* The registers that one parameter, range or static sampler binds. */
typedef struct root_binding {
    uint32_t visibility, kind; /* ush_range_kind */
    uint32_t space, first, last;
    bool is_root_descriptor, is_constants, is_static_sampler; /* If none, the record is a range. */
    const void *record;
    uint32_t order;
} root_binding;

typedef VECTOR(root_binding) root_bindings;

enum {
    VISIBILITY_ALL,
    VISIBILITY_VERTEX,
    VISIBILITY_HULL,
    VISIBILITY_DOMAIN,
    VISIBILITY_GEOMETRY,
    VISIBILITY_PIXEL,
    VISIBILITY_AMPLIFICATION,
    VISIBILITY_MESH,
    VISIBILITY_COUNT
};

/* DxilRootSignatureFlags in DXC's DxilRootSignature.h. */
enum {
    INPUT_LAYOUT_ALLOWED = 1 << 0,
    DENY_VERTEX = 1 << 1,
    DENY_HULL = 1 << 2,
    DENY_DOMAIN = 1 << 3,
    DENY_GEOMETRY = 1 << 4,
    DENY_PIXEL = 1 << 5,
    LOCAL_ROOT_SIGNATURE = 1 << 7,
    DENY_AMPLIFICATION = 1 << 8,
    DENY_MESH = 1 << 9,
    RESOURCE_HEAP_INDEXED = 1 << 10,
    SAMPLER_HEAP_INDEXED = 1 << 11
};
enum { DESCRIPTORS_VOLATILE = 1 };
/* The reduction is standard, comparison, minimum or maximum. */
enum { FILTER_REDUCTION = 3 << 7, FILTER_COMPARISON = 1 << 7 };
#define FIRST_RESERVED_SPACE 0xfffffff0u

uint32_t ushi_root_visibility(ush_stage stage);
bool ushi_needs_input_layout(const ush_entry_point *entry);

/* Sorted by visibility, kind, space and first register. */
bool ushi_root_bindings_gather(job *work, const ush_root_signature *signature, root_bindings *claims);
/* A claim with the visibility, kind and space of `wanted` that shares a register with it, or NULL. */
const root_binding *ushi_root_bindings_find(const root_bindings *claims, const root_binding *wanted);

/* The registers and heaps that a root signature makes available to shaders. */
typedef struct root_coverage {
    job *job;
    uint32_t flags;
    root_bindings claims;
} root_coverage;

typedef enum root_gap { GAP_NONE, GAP_DENIED, GAP_UNBOUND, GAP_SHORT_RANGE, GAP_NEEDS_TABLE } root_gap;

bool ushi_root_coverage_begin(job *work, const ush_root_signature *signature, root_coverage *self);
/* What binds the first register of a resource for a stage, or NULL. */
const root_binding *ushi_root_find_claim(const root_coverage *self, const ush_resource *resource,
                                         ush_stage stage);
root_gap ushi_root_find_gap(const root_coverage *self, const ush_resource *resource, ush_stage stage);
const char *ushi_root_gap_reason(root_gap gap);
/* "CBV_SRV_UAV" or "SAMPLER" if the entry point indexes that heap and the root signature lacks its
 * _HEAP_DIRECTLY_INDEXED flag. Otherwise NULL. */
const char *ushi_root_missing_heap(const root_coverage *self, const ush_entry_point *entry);

/* The last register of an array, clamped to the last that exists. A `count` of zero means unbounded. */
static inline uint32_t last_register(uint32_t first, uint32_t count) {
    return count ? (uint32_t)MIN((uint64_t)first + count - 1, UINT32_MAX) : UINT32_MAX;
}

#endif
