/* One pass over the code, which boils each function down to a list of events.
 *
 * An event names its handle by a source. The first sources are the resources themselves. A junction stands
 * for whatever flows into it: a phi, a select, a variable, a parameter or a result. A pointer has the source
 * of what it points to, and an aggregate that of all its members. */
#ifndef USH_DXIL_REFLECT_FLOW_H
#define USH_DXIL_REFLECT_FLOW_H

#include "dxil/reflect/reflect.h"

typedef enum source_kind { SOURCE_RESOURCE, SOURCE_JUNCTION, SOURCE_LOAD } source_kind;

typedef struct source {
    source_kind kind;
    uint32_t first_edge;  /* A junction's. */
    uint32_t handle;      /* A load's source... */
    uint32_t row, offset; /* ...and the values that say where it reads; USH_NONE for one that it lacks. */
} source;

/* Flow into a junction, for the entry points that reach `function`. */
typedef struct edge {
    uint32_t from, function, next;
} edge;

typedef enum event_kind {
    EVENT_ACCESS,   /* `first` is the ush_access_flag, which is zero for making a handle. */
    EVENT_ESCAPE,   /* The handle goes to code that is not here. */
    EVENT_EXTRACT,  /* From a load: `second` bytes, which are `first` bytes in. */
    EVENT_BYTES,    /* Of a structured buffer's element: `second` bytes, at the value `first`. */
    EVENT_SAMPLING, /* `first` is the sampler's source; `second` is whether it compares. */
    /* These have no source. */
    EVENT_CALL,    /* `first` is the global. */
    EVENT_SHARED,  /* `first` is the global. */
    EVENT_FLAG,    /* `first` is the ush_entry_flag. */
    EVENT_ELEMENT, /* `first` is the element; `second` is its signature times 16, plus a component mask. */
    EVENT_SAMPLE_INDEX
} event_kind;

typedef struct event {
    event_kind kind;
    uint32_t source, first, second;
} event;

typedef struct event_range {
    uint32_t first, end;
} event_range;

typedef struct code_flow {
    VECTOR(source) sources;
    VECTOR(edge) edges;
    VECTOR(event) events;
    event_range *functions; /* By global. */
} code_flow;

bool ushi_dxil_trace_flow(dxil_reflector *reflector, code_flow *flow);

/* ---- reflect_offsets.c ---- */

/* All zeros at first, but for the job and the module. */
typedef struct offset_finder {
    job *job;
    const llvm_module *module;
    uint32_t *least;
    uint8_t *states, *halves;
    u32_vector pending;
} offset_finder;

/* The least that a row or offset can be, taking what is not known to be zero. That lands in the array or
 * matrix that a dynamic index goes into. */
uint32_t ushi_dxil_least_offset(offset_finder *finder, uint32_t value);

enum { LOW_HALF = 1, HIGH_HALF = 2 };
/* Which halves of a 32-bit value the code looks at. */
uint32_t ushi_dxil_halves_used(offset_finder *finder, uint32_t value);

#endif
