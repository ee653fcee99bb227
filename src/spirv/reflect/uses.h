/* Works out how each function uses the global variables.
 *
 * One pass over the code records a reference for each pointer and handle: which variable it refers to, and
 * how it is accessed. Nearly all come straight from a global. The rest come from a junction, where several
 * can flow together: a parameter, a phi, or a variable that holds handles. Accesses to a junction are then
 * propagated back to its sources. */
#ifndef USH_SPIRV_REFLECT_USES_H
#define USH_SPIRV_REFLECT_USES_H

#include "spirv/reflect/reflector.h"

/* These extend ush_access_flag. */
enum {
    ACCESS_SAMPLES = USH_IMAGE_SAMPLED << ACCESS_BITS,
    ACCESS_FETCHES = USH_IMAGE_FETCHED << ACCESS_BITS,
    ACCESS_COMPARE = 1 << REPORTED_BITS, /* A depth comparison. */
    ACCESS_NAMED = ACCESS_COMPARE << 1,  /* A mention with no access. */
    ACCESS_ESCAPES = ACCESS_NAMED << 1   /* It goes where it is not tracked, so all of it may be used. */
};

/* A block, or a member at any depth. All the elements of an array are one place. Each block has a tree of
 * these, which grows along the paths that the code takes. What a junction points to is not known until it is
 * resolved, so its places are in the tree of the type that it points to. */
typedef struct block_place {
    uint32_t type;
    uint32_t block;              /* The struct that `type` is, or that its arrays hold; else 0. */
    uint32_t *members;           /* The place of each, or 0 until the code names it. */
    uint32_t member_count;       /* 0 until it has `members`. */
    uint32_t parent;             /* 0 for a root. */
    uint16_t member, top_member; /* In its parent; and the root's member that it lies in. */
    uint8_t depth;
    bool is_settled; /* The result has all of it as used. */
} block_place;

enum {
    PLACE_ANYWHERE, /* We cannot tell, so an access is to all of the variable. */
    PLACE_START,    /* Wherever the junction's sources point. */
    PLACE_NONE,     /* The access uses no member. */
    FIRST_PLACE
};

typedef enum reference_kind {
    REFERS_TO_MEMORY,        /* A pointer into memory that the host or another stage sees. */
    REFERS_TO_HANDLE,        /* An opaque handle, a pointer to a descriptor, or a composite with either. */
    REFERS_TO_HOLDER,        /* A pointer to a function's or a private variable that holds any of these. */
    REFERS_TO_LOADED_STRUCT, /* The value of a struct in a block, or of an array of them. */
    REFERS_TO_SAMPLED_IMAGE  /* OpSampledImage's result. */
} reference_kind;

typedef struct reference {
    /* A global's number, or the count of globals plus a junction's. For a sampled image, the image's
     * reference. */
    uint32_t origin;
    uint32_t function; /* USH_NONE until a function names it. */
    uint32_t next;     /* The function's next reference; for a sampled image, the sampler's. */
    uint32_t place;
    uint16_t kind, access;
} reference;

/* In each vector that has links, item 0 is not used, so that 0 ends a list. */
typedef struct flow_source {
    uint32_t reference, next;
    uint32_t argument; /* Where a call passes it, in `arguments`; or USH_NONE. */
} flow_source;

/* A parameter has two junctions: its own, then one for what the function stores through it. */
typedef struct junction {
    uint32_t first_source;
    uint32_t function, position; /* A parameter's; else USH_NONE. */
} junction;

typedef struct call_site {
    uint32_t callee;                         /* An id, until calls are bound; then a number, or USH_NONE. */
    uint32_t caller, result;                 /* The result's reference, or 0. */
    uint32_t first_argument, argument_count; /* In `arguments`. */
} call_site;

typedef struct reference_pair {
    uint32_t image, sampler;
} reference_pair;

/* It counts for an entry point that reaches both the function that lists it and `other_function`. */
typedef struct sampling_use {
    uint32_t sampling, other_function, next;
} sampling_use;

typedef struct function_uses {
    uint32_t first_reference, first_sampling;
    uint32_t first_call, call_count;
    uint32_t first_parameter, parameter_count; /* In `arguments`. */
    uint32_t returned;                         /* The reference of its result's junction, or 0. */
    entry_mask reached;                        /* In the current batch. */
    bool is_queued, discards;
} function_uses;

typedef struct use_graph {
    reflector *state;
    arena *memory;
    function_uses *functions;
    VECTOR(reference) references;
    VECTOR(junction) junctions;
    VECTOR(flow_source) sources;
    VECTOR(call_site) calls;
    u32_vector arguments; /* The references of arguments and parameters; 0 for those that have none. */
    VECTOR(reference_pair) pairs;
    VECTOR(ush_sampling) samplings; /* No two are equal. */
    VECTOR(sampling_use) sampling_uses;
    VECTOR(block_place) places;
    key_map roots; /* A type gives the root of its tree of places. */
} use_graph;

/* NULL unless it is a buffer with a known layout, push constants or a shader record. */
static inline const ush_block *block_of(const global *variable) {
    return variable->resource         ? variable->resource->block
           : variable->push_constants ? variable->push_constants->block
                                      : NULL;
}

/* Whether it is one of the built-ins of SPV_EXT_descriptor_heap. It may be NULL. */
static inline bool is_heap(const global *variable) {
    return variable && variable->entry_flags & (USH_ENTRY_USES_RESOURCE_HEAP | USH_ENTRY_USES_SAMPLER_HEAP) &&
           !variable->resource;
}

/* NULL for a reference that comes straight from a global. */
static inline junction *junction_of(const use_graph *graph, uint32_t origin) {
    uint32_t globals = graph->state->global_count;
    return origin < globals ? NULL : &graph->junctions.items[origin - globals];
}

/* 0 on failure. */
uint32_t ushi_spirv_add_reference(use_graph *graph, uint32_t function, uint32_t origin, uint32_t place,
                                  uint32_t kind, uint32_t access);

/* The junction that a store through this reference goes to, or USH_NONE. */
static inline uint32_t store_target(const use_graph *graph, uint32_t holder) {
    const reference *pointer = &graph->references.items[holder];
    const junction *target = pointer->kind == REFERS_TO_HOLDER ? junction_of(graph, pointer->origin) : NULL;
    return target ? pointer->origin + (target->position != USH_NONE) : USH_NONE;
}

/* The number of the function with this id, or USH_NONE. */
uint32_t ushi_spirv_find_function(const module_index *index, uint32_t id);

/* Makes a reference a source of the junction at `origin`. USH_NONE means that it escapes to somewhere that is
 * not tracked. */
void ushi_spirv_add_source(use_graph *graph, uint32_t origin, uint32_t from, uint32_t argument);

/* ---- uses_places.c. What gives a place gives PLACE_ANYWHERE on failure. ---- */

/* A new root. */
uint32_t ushi_spirv_add_place(use_graph *graph, uint32_t type);
uint32_t ushi_spirv_member_place(use_graph *graph, uint32_t parent, uint32_t member);
/* Where a pointer to `place` reaches when it is taken to point to `type`. Any type but the place's own or its
 * elements' may reach past the place. */
uint32_t ushi_spirv_view_place(use_graph *graph, uint32_t place, uint32_t type);
/* Follows the indexes of an access chain or an OpCompositeExtract from word `at`. They start in `type`, which
 * for a chain is viewed first. */
uint32_t ushi_spirv_follow_indexes(use_graph *graph, uint32_t place, uint32_t type, instruction inst,
                                   uint32_t at);
/* Where a junction's `place` lies, given that one of its sources points to `onto`. */
uint32_t ushi_spirv_graft_place(use_graph *graph, uint32_t onto, uint32_t place);
/* Marks a place in a block's result. Unless `is_whole`, that does not mark its members. */
void ushi_spirv_use_place(use_graph *graph, ush_member_use *root, uint32_t place, bool is_whole);

/* ---- The passes, in order ---- */

/* Adds a global for each distinct access, and lists the `heap_sites`. */
COLD bool ushi_spirv_find_heap_accesses(use_graph *graph);
bool ushi_spirv_scan_uses(use_graph *graph);
/* Afterwards only references of globals matter, and each function lists its samplings. */
bool ushi_spirv_resolve_uses(use_graph *graph);

#endif
