#include "spirv/list/flow.h"

/* On the stack, this marks a block whose successors have all been visited. */
#define FINISHED UINT32_C(0x80000000)

bool ushi_spirv_flow_init(flow *graph, arena *memory, const ush_spirv_tracker *tracker,
                          const ush_spirv_header *header) {
    *graph = (flow){.memory = memory, .tracker = tracker};
    return ushi_spirv_ids_init(&graph->block_of_label, memory, header, sizeof(uint32_t));
}

bool ushi_spirv_flow_add(flow *graph, instruction inst) {
    if (inst.opcode == OP_LABEL) {
        uint32_t *index = ID_CLAIM(&graph->block_of_label, uint32_t, word_at(inst, 1));
        if (!index)
            return false;
        *index = graph->blocks.count;
        flow_block block = {.label = inst, .last = inst, .depth = USH_NONE};
        return VECTOR_PUSH(graph->memory, &graph->blocks, block);
    }
    flow_block *block = &graph->blocks.items[graph->blocks.count - 1];
    block->before_last = block->last;
    block->last = inst;
    return true;
}

/* USH_NONE unless the label is in this function. */
static uint32_t find_block(const flow *graph, uint32_t label) {
    uint32_t index = *ID_FIND(&graph->block_of_label, uint32_t, label);
    return index < graph->blocks.count && word_at(graph->blocks.items[index].label, 1) == label ? index
                                                                                                : USH_NONE;
}

static void add_edge(flow *graph, uint32_t label, uint32_t extra_depth) {
    flow_edge *edge = VECTOR_ADD(graph->memory, &graph->edges);
    if (edge)
        *edge = (flow_edge){label, extra_depth};
}

static void add_branch_edges(flow *graph, instruction branch, bool merges) {
    if (branch.opcode == OP_BRANCH) {
        add_edge(graph, word_at(branch, 1), merges ? 2 : 0);
    } else if (branch.opcode == OP_BRANCH_CONDITIONAL) {
        add_edge(graph, word_at(branch, 2), 2);
        add_edge(graph, word_at(branch, 3), 2);
    } else if (branch.opcode == OP_SWITCH) {
        uint32_t type = tracked(graph->tracker, word_at(branch, 1))->type;
        uint32_t step = 1 + number_words(tracked(graph->tracker, type)->number);
        for (uint32_t at = 2; at < branch.count; at += step)
            add_edge(graph, word_at(branch, at), 2);
    }
}

/* In the order in which the successors should be listed. */
static void find_edges(flow *graph, const flow_block *block) {
    instruction merge = block->before_last;
    bool merges = merge.opcode == OP_LOOP_MERGE || merge.opcode == OP_SELECTION_MERGE;
    graph->edges.count = 0;
    add_branch_edges(graph, block->last, merges);
    if (merge.opcode == OP_LOOP_MERGE)
        add_edge(graph, word_at(merge, 2), 1);
    if (merges)
        add_edge(graph, word_at(merge, 1), 0);
}

static bool visit(flow *graph, uint32_t index) {
    flow_block *blocks = graph->blocks.items;
    blocks[index].visited = true;
    find_edges(graph, &blocks[index]);
    if (!VECTOR_RESERVE(graph->memory, &graph->stack, graph->edges.count + 1))
        return false;
    uint32_t first = graph->stack.count + 1;
    graph->stack.items[graph->stack.count++] = index | FINISHED;
    graph->stack.count += graph->edges.count;
    /* Backwards, so that a block that is a merge or continue target too takes that role's depth. */
    for (uint32_t i = graph->edges.count; i--;) {
        uint32_t target = find_block(graph, graph->edges.items[i].label);
        if (target != USH_NONE && blocks[target].depth == USH_NONE)
            blocks[target].depth = blocks[index].depth + graph->edges.items[i].extra_depth;
        graph->stack.items[first + i] = target == USH_NONE ? index : target;
    }
    return true;
}

bool ushi_spirv_flow_arrange(flow *graph) {
    u32_vector *order = &graph->order;
    flow_block *blocks = graph->blocks.items;
    order->count = 0;
    blocks[0].depth = 0;
    if (!VECTOR_RESERVE(graph->memory, order, graph->blocks.count) || !visit(graph, 0))
        return false;
    while (graph->stack.count) {
        uint32_t index = graph->stack.items[--graph->stack.count];
        if (index & FINISHED)
            order->items[order->count++] = index & ~FINISHED;
        else if (!blocks[index].visited && !visit(graph, index))
            return false;
    }
    for (uint32_t low = 0, high = order->count - 1; low < high; low++, high--) {
        uint32_t swapped = order->items[low];
        order->items[low] = order->items[high];
        order->items[high] = swapped;
    }
    for (uint32_t index = 0; index < graph->blocks.count; index++) {
        if (!blocks[index].visited) {
            blocks[index].depth = 0;
            order->items[order->count++] = index;
        }
    }
    return !graph->memory->job->status;
}
