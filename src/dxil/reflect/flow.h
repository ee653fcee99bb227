/* Records which resource each pointer and handle refers to, and reduces each function to a list of events,
 * such as "reads this handle".
 *
 * An event names its handle by a source, which is a node of a data-flow graph. The first sources are the
 * resources themselves. A merge node stands for every source that flows into it: a phi, a select, a variable,
 * a parameter or a return value. A pointer has the source of what it points to, and an aggregate has one
 * source for all its members. */
#ifndef USH_DXIL_REFLECT_FLOW_H
#define USH_DXIL_REFLECT_FLOW_H

#include "dxil/reflect/reflect.h"

typedef enum source_kind { SOURCE_RESOURCE, SOURCE_HEAP, SOURCE_MERGE, SOURCE_LOAD } source_kind;

/* A descriptor from a heap has the source of the load that gives its index in `handle`,
 * createHandleFromHeap's result in `row`, and annotateHandle's properties in `offset`. Only `row` is never
 * USH_NONE. */
typedef struct source {
    source_kind kind;
    uint32_t first_edge;  /* For a merge: the head of its list of incoming edges. */
    uint32_t handle;      /* For a load: the source of its handle. */
    uint32_t row, offset; /* For a load: the values that give its address, or USH_NONE. */
} source;

/* An edge into a merge node. It counts only for the entry points that reach `function`. */
typedef struct edge {
    uint32_t from, function, next;
} edge;

typedef enum event_kind {
    EVENT_ACCESS,   /* `first` is the ush_access_flag, or zero for creating a handle; `second` is how an image
                       is read. */
    EVENT_ESCAPE,   /* The handle goes to a function with no body. */
    EVENT_EXTRACT,  /* Takes `second` bytes at offset `first` of a load. */
    EVENT_BYTES,    /* Of a structured buffer's element: `second` bytes, at the value `first`. */
    EVENT_SAMPLING, /* `first` is the sampler's source; `second` is whether it compares. */
    /* These have no source. */
    EVENT_CALL,    /* `first` is the global. */
    EVENT_SHARED,  /* `first` is the global. */
    EVENT_FLAG,    /* `first` is the ush_entry_flag. */
    EVENT_ELEMENT, /* `first` is the element; `second` is its signature times 16, plus a component mask. */
    EVENT_PAYLOAD, /* `first` is the instruction that passes it; `second` is its operation. */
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
    event_range *functions;        /* By global. */
    const uint32_t *value_sources; /* By value: its source plus one, or zero. */
} code_flow;

bool ushi_dxil_trace_flow(dxil_reflector *reflector, code_flow *flow);

/* NULL unless an instruction gives the operand. */
static inline const ush_llvm_instruction *instruction_for(const llvm_module *module, uint32_t operand) {
    return operand < module->values.count ? definition_of(module, &module->values.items[operand]) : NULL;
}

/* The bytes that a number or vector takes up in a buffer. */
uint32_t ushi_dxil_stored_size(const dxil_reflector *reflector, uint32_t type);

/* ---- offsets.c ---- */

/* All zeros at first, but for the job and the module. */
typedef struct offset_finder {
    job *job;
    const llvm_module *module;
    offset_set *known;
    uint8_t *states, *halves;
    u32_vector pending;
} offset_finder;

/* The values that a row or an offset can have. */
offset_set ushi_dxil_offsets(offset_finder *finder, uint32_t value);

enum { LOW_HALF = 1, HIGH_HALF = 2 };
/* Which halves of a 32-bit value the code looks at. */
uint32_t ushi_dxil_halves_used(offset_finder *finder, uint32_t value);

/* ---- summaries.c ---- */

/* Rewrites the functions' events, if that makes it cheaper to walk them for this many entry points. */
COLD bool ushi_dxil_summarize_functions(code_flow *flow, offset_finder *offsets, uint32_t entry_count);

#endif
