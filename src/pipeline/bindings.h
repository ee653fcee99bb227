/* Merges the bindings of a pipeline's stages, and finds where two stages declare one binding differently. */
#ifndef USH_PIPELINE_BINDINGS_H
#define USH_PIPELINE_BINDINGS_H

#include "pipeline/descriptors.h"
#include "pipeline/stages.h"

/* A resource or push constants, as one stage declares them. */
typedef struct declaration {
    uint32_t stage;  /* In the stage list. */
    uint32_t stages; /* Its stage's USH_STAGE_BIT, or all its shader's stages if none uses it. */
    const char *name;
    const ush_resource *resource;             /* NULL for push constants... */
    const ush_push_constants *push_constants; /* ...and this for a resource. */
    const ush_block *block;
    const ush_use *use; /* NULL if the stage never uses it. */
    uint32_t order;
    bool is_aliased; /* Its stage has another variable at the same binding. */
} declaration;

typedef VECTOR(declaration) declarations;

typedef struct merged_binding {
    const declaration *first;
    ush_resource_kind kind; /* One that serves all; USH_RESOURCE_UNKNOWN for a mutable descriptor. */
    uint32_t count;         /* The greatest; 0 when unbounded. */
    uint32_t stages;
} merged_binding;

typedef enum conflict_reason {
    CONFLICT_KIND,
    CONFLICT_DIMENSION, /* The images differ in dimension, or in being arrayed or multisampled. */
    CONFLICT_LAYOUT,    /* Of a buffer, or of push constants. */
    CONFLICT_COUNT,
    CONFLICT_OVERLAP /* Direct3D: `second` begins inside the array `first`. */
} conflict_reason;

typedef struct binding_conflict {
    conflict_reason reason;
    /* Both stages use it and run together, no descriptor fits both, and they cannot have one each. */
    bool is_fatal;
    declaration first, second; /* In the order of the stages, but for CONFLICT_OVERLAP. */
    layout_mismatch place;     /* For CONFLICT_LAYOUT. */
} binding_conflict;

/* Everything here is in scratch memory. */
typedef struct merged_bindings {
    /* Sorted by set, register class and binding. Direct3D stages may each have their own at one register. */
    VECTOR(merged_binding) bindings;
    declarations resources, push_constants;
    declarations unbound; /* Resources that have no binding, or that no descriptor serves. */
    VECTOR(binding_conflict) conflicts;
} merged_bindings;

bool ushi_merge_bindings(job *work, const stage_list *list, bool used_only, merged_bindings *merged);
/* The first step of merging, which fills the three lists of declarations. */
bool ushi_gather_declarations(job *work, const stage_list *list, bool used_only, merged_bindings *merged);

static inline ush_range_kind range_kind_of(char register_class) {
    return register_class == 't'   ? USH_RANGE_SRV
           : register_class == 'u' ? USH_RANGE_UAV
           : register_class == 'b' ? USH_RANGE_CBV
                                   : USH_RANGE_SAMPLER;
}

#endif
