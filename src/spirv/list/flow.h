/* A function's blocks, and the order and depth that structured control flow gives them. */
#ifndef USH_SPIRV_LIST_FLOW_H
#define USH_SPIRV_LIST_FLOW_H

#include "spirv/read/tracker.h"

typedef struct flow_block {
    instruction label;
    instruction before_last, last; /* Its merge instruction, if it has one, and its branch. */
    uint32_t depth;                /* USH_NONE until a branch reaches it. */
    bool visited;
} flow_block;

typedef struct flow_edge {
    uint32_t label, extra_depth;
} flow_edge;

/* One function at a time; the memory is used again for the next. */
typedef struct flow {
    arena *memory;
    const ush_spirv_tracker *tracker;
    VECTOR(flow_block) blocks;
    u32_vector order; /* Of indexes into `blocks`. */
    u32_vector stack;
    VECTOR(flow_edge) edges;
    id_table block_of_label;
} flow;

bool ushi_spirv_flow_init(flow *graph, arena *memory, const ush_spirv_tracker *tracker,
                          const ush_spirv_header *header);
/* Takes the instructions from a function's first label on, each checked by the tracker. Set `blocks.count`
 * to 0 to start another function. */
bool ushi_spirv_flow_add(flow *graph, instruction inst);
/* Fills `order` and each block's depth, as spirv-dis does. Unreachable blocks come last, at depth 0. */
bool ushi_spirv_flow_arrange(flow *graph);

#endif
