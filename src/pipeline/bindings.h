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
    bool has_neighbour; /* Its shader has another variable at the same binding. */
    bool is_aliased;    /* Its stage has another there that is as used as it is, and not its sampler. */
    /* For finding conflicts. */
    uint64_t likeness; /* A hash of all that a comparison reads. */
    struct declaration *earlier_alike;
    const ush_block *used_part;
} declaration;

typedef VECTOR(declaration) declarations;

static inline bool is_array(const declaration *declared) {
    return declared->resource && declared->resource->count != 1;
}

/* An array that a bindless renderer fills with whatever it has. Some give it a fixed, large length. */
static inline bool is_heap(const declaration *declared) {
    enum { SHORTEST_HEAP = 64 };
    return declared->resource && (!declared->resource->count || declared->resource->count >= SHORTEST_HEAP);
}

typedef enum binding_form {
    BINDING_PLAIN,
    BINDING_HEAP,   /* Some Vulkan shader declares a heap at it. */
    BINDING_MUTABLE /* A heap of several kinds of descriptor. */
} binding_form;

typedef struct merged_binding {
    const declaration *first;
    ush_resource_kind kind; /* One that serves all; USH_RESOURCE_UNKNOWN for a mutable descriptor. */
    uint32_t count;         /* The greatest; 0 when unbounded. */
    uint32_t stages;
    /* Vulkan only. */
    uint32_t declaration_count;  /* They follow `first`. */
    const declaration *left_out; /* The first of another kind, but for unused ones at a heap. */
} merged_binding;

/* Reasons for a conflict, besides each descriptor_difference. */
enum {
    BEGINS_INSIDE_ARRAY = LAYOUT_NOT_RECORDED << 1, /* Direct3D: `second` begins inside the array `first`. */
    NEEDS_MUTABLE = LAYOUT_NOT_RECORDED << 2
};

typedef struct binding_conflict {
    uint32_t reason; /* One bit. */
    /* An error if both stages use it and run together, no descriptor fits both, and they cannot have one
     * each.
     */
    ush_severity severity;
    declaration first, second; /* In the order of the stages, but for BEGINS_INSIDE_ARRAY. */
    layout_mismatch place;     /* For DIFFERS_IN_LAYOUT. */
} binding_conflict;

typedef VECTOR(binding_conflict) binding_conflicts;

static inline const char *why_not_compared(uint32_t reason) {
    return reason == LAYOUT_PAST_BUDGET ? "that would take too long"
                                        : "a file does not record the buffer's members";
}

/* Everything here is in scratch memory. */
typedef struct merged_bindings {
    /* Sorted by set, register class and binding. Direct3D stages may each have their own at one register. */
    VECTOR(merged_binding) bindings;
    declarations resources, push_constants;
    declarations unbound; /* Resources that have no binding, or that no descriptor serves. */
    /* Uses of a register that some local root signature binds, but not that of their own export. */
    declarations stranded;
    binding_conflicts conflicts;
    uint32_t shader_count;
} merged_bindings;

bool ushi_merge_bindings(job *work, const stage_list *list, bool used_only, merged_bindings *merged);
/* The first step of merging, which fills the three lists of declarations. */
bool ushi_gather_declarations(job *work, const stage_list *list, bool used_only, merged_bindings *merged);
/* The second step, for Direct3D. */
bool ushi_drop_local_bindings(job *work, const stage_list *list, merged_bindings *merged);

static inline ush_range_kind range_kind_of(char register_class) {
    return register_class == 't'   ? USH_RANGE_SRV
           : register_class == 'u' ? USH_RANGE_UAV
           : register_class == 'b' ? USH_RANGE_CBV
                                   : USH_RANGE_SAMPLER;
}

#endif
