/* Works out how each function uses the global variables.
 *
 * One pass over the code records a reference for each pointer and handle: which variable it refers to, and
 * how it is accessed. Nearly all come straight from a global. The rest come from a junction, where several
 * can flow together: a parameter, a phi, or a variable that holds handles. Accesses to a junction are then
 * propagated back to its sources. */
#ifndef USH_SPIRV_REFLECT_USES_H
#define USH_SPIRV_REFLECT_USES_H

#include "spirv/reflect/reflector.h"

/* These extend ush_access_flag: a depth comparison, and a mention with no access. */
enum { ACCESS_COMPARE = 1 << ACCESS_BITS, ACCESS_NAMED = ACCESS_COMPARE << 1 };

/* Special values for `member`. No struct has this many members, since its instruction would be too long. */
enum {
    WHOLE = 0xffff,      /* None has been chosen yet, so an access is to all of them. */
    ANY_MEMBER = 0xfffe, /* One has been chosen, but we cannot tell which. */
    NO_MEMBER = 0xfffd
};

typedef enum reference_kind {
    REFERS_TO_MEMORY,       /* A pointer into memory that the host or another stage sees. */
    REFERS_TO_HANDLE,       /* An opaque handle, a pointer to a descriptor, or a composite with either. */
    REFERS_TO_HOLDER,       /* A pointer to a function's or a private variable that holds any of these. */
    REFERS_TO_LOADED_BLOCK, /* The value of a whole block. */
    REFERS_TO_SAMPLED_IMAGE /* OpSampledImage's result. */
} reference_kind;

typedef struct reference {
    /* A global's number, or the count of globals plus a junction's. For a sampled image, the image's
     * reference. */
    uint32_t origin;
    uint32_t function; /* USH_NONE until a function names it. */
    uint32_t next;     /* The function's next reference; for a sampled image, the sampler's. */
    uint16_t member;
    uint8_t kind, access;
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
    bool is_queued;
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
} use_graph;

/* NULL for a reference that comes straight from a global. */
static inline junction *junction_of(const use_graph *graph, uint32_t origin) {
    uint32_t globals = graph->state->global_count;
    return origin < globals ? NULL : &graph->junctions.items[origin - globals];
}

/* 0 on failure. */
uint32_t ushi_spirv_add_reference(use_graph *graph, uint32_t function, uint32_t origin, uint32_t member,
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

bool ushi_spirv_scan_uses(use_graph *graph, reflector *state);
/* Afterwards only references of globals matter, and each function lists its samplings. */
bool ushi_spirv_resolve_uses(use_graph *graph);

#endif
