/* The places in a block that pointers lead to, and the tree of used members that is made from them. */
#include "model/member_use.h"
#include "spirv/reflect/uses.h"

/* Types that nest deeper than this count as used throughout. It also ends the walk through a cyclic type. */
enum { DEEPEST = 64 };

/* The struct that a type is, or that its arrays hold; else 0. */
static uint32_t struct_inside(const module_index *index, uint32_t type) {
    for (unsigned depth = 0; depth < DEEPEST && indexed(index, type)->mark & MARK_IS_COMPOUND; depth++) {
        instruction inst = definition_of(index, type);
        if (inst.opcode != OP_TYPE_ARRAY && inst.opcode != OP_TYPE_RUNTIME_ARRAY)
            return inst.opcode == OP_TYPE_STRUCT ? type : 0;
        type = word_at(inst, 2);
    }
    return 0;
}

NO_INLINE uint32_t ushi_spirv_add_place(use_graph *graph, uint32_t type) {
    block_place added = {.type = type, .block = struct_inside(&graph->state->index, type)};
    return VECTOR_PUSH(graph->memory, &graph->places, added) ? graph->places.count - 1 : PLACE_ANYWHERE;
}

NO_INLINE uint32_t ushi_spirv_member_place(use_graph *graph, uint32_t parent, uint32_t member) {
    block_place outer = graph->places.items[parent];
    if (parent < FIRST_PLACE || !outer.block || outer.depth == DEEPEST)
        return PLACE_ANYWHERE;
    instruction block = definition_of(&graph->state->index, outer.block);
    uint32_t count = block.count - 2;
    if (member >= count)
        return PLACE_ANYWHERE;
    if (!outer.members) {
        /* This also pays for the struct's nodes in the result. */
        if (!spend(graph->state, (uint64_t)count * VISIT_STEPS))
            return PLACE_ANYWHERE;
        outer.members = graph->places.items[parent].members = ARENA_ZEROED(graph->memory, uint32_t, count);
        if (!outer.members)
            return PLACE_ANYWHERE;
        graph->places.items[parent].member_count = count;
    }
    uint32_t *found = &outer.members[member];
    if (!*found && (*found = ushi_spirv_add_place(graph, word_at(block, 2 + member))) != PLACE_ANYWHERE) {
        block_place *added = &graph->places.items[*found];
        added->parent = parent;
        added->member = (uint16_t)member;
        added->top_member = outer.parent ? outer.top_member : added->member;
        added->depth = (uint8_t)(outer.depth + 1);
    }
    return *found;
}

static COLD NO_INLINE uint32_t root_of_type(use_graph *graph, uint32_t type) {
    uint32_t root = ushi_key_map_get(&graph->roots, type);
    if (root == USH_NONE)
        ushi_key_map_set(&graph->roots, graph->memory, type, root = ushi_spirv_add_place(graph, type));
    return root;
}

NO_INLINE uint32_t ushi_spirv_view_place(use_graph *graph, uint32_t place, uint32_t type) {
    if (place < FIRST_PLACE)
        return place == PLACE_START ? root_of_type(graph, type) : place;
    uint32_t declared = graph->places.items[place].type;
    for (unsigned depth = 0; declared != type; depth++) {
        instruction inst = definition_of(&graph->state->index, declared);
        if (depth == DEEPEST || (inst.opcode != OP_TYPE_ARRAY && inst.opcode != OP_TYPE_RUNTIME_ARRAY &&
                                 inst.opcode != OP_TYPE_MATRIX && inst.opcode != OP_TYPE_VECTOR))
            return PLACE_ANYWHERE;
        declared = word_at(inst, 2);
    }
    return place;
}

uint32_t ushi_spirv_follow_indexes(use_graph *graph, uint32_t place, uint32_t type, instruction inst,
                                   uint32_t at) {
    reflector *state = graph->state;
    bool is_chain = inst.opcode != OP_COMPOSITE_EXTRACT;
    if (is_chain && (place < FIRST_PLACE || graph->places.items[place].type != type))
        place = ushi_spirv_view_place(graph, place, type);
    for (; at < inst.count && graph->places.items[place].block; at++) {
        const block_place *outer = &graph->places.items[place];
        uint32_t member = word_at(inst, at);
        /* After an OpCopyLogical, a value's structs have other ids than the block's. */
        instruction other = type == outer->block ? (instruction){0} : definition_of(&state->index, type);
        if (type != outer->block && other.opcode != OP_TYPE_STRUCT) {
            type = word_or(other, 2, 0);
            continue;
        }
        if (is_chain) {
            instruction constant = definition_of(&state->index, member);
            member = constant.opcode == OP_CONSTANT ? word_at(constant, 3)
                                                    : evaluate_count(&state->constants, member);
        }
        place = member < outer->member_count && outer->members[member]
                    ? outer->members[member]
                    : ushi_spirv_member_place(graph, place, member);
        type = other.count ? word_or(other, 2 + member, 0) : graph->places.items[place].type;
    }
    return place;
}

COLD uint32_t ushi_spirv_graft_place(use_graph *graph, uint32_t onto, uint32_t place) {
    if (place == PLACE_START)
        return onto;
    if (onto == PLACE_START || place < FIRST_PLACE)
        return place;
    block_place inner = graph->places.items[place];
    return inner.parent ? ushi_spirv_member_place(graph, ushi_spirv_graft_place(graph, onto, inner.parent),
                                                  inner.member)
                        : ushi_spirv_view_place(graph, onto, inner.type);
}

/* ---- The result ---- */

/* The place's struct has been reflected, as part of its block. */
static ush_member_use *use_member(use_graph *graph, ush_member_use *node, uint32_t place, uint32_t member) {
    reflection_builder *builder = graph->state->builder;
    uint32_t mark = indexed(&graph->state->index, graph->places.items[place].block)->mark;
    return ushi_use_member(builder->memory, node, builder->types.items[mark & (MARK_IS_TYPE - 1)], member);
}

/* NULL if the place lies in something that is wholly used. */
static NO_INLINE ush_member_use *node_of(use_graph *graph, ush_member_use *root, uint32_t place) {
    const block_place *inner = &graph->places.items[place];
    if (!inner->parent)
        return root;
    ush_member_use *outer = node_of(graph, root, inner->parent);
    return outer ? use_member(graph, outer, inner->parent, inner->member) : NULL;
}

void ushi_spirv_use_place(use_graph *graph, ush_member_use *root, uint32_t place, bool is_whole) {
    ush_member_use *node = node_of(graph, root, place);
    block_place *used = &graph->places.items[place];
    enum { EMPTY_STRUCT_WORDS = 2 };
    uint32_t words = is_whole ? 0 : definition_of(&graph->state->index, used->block).count;
    used->is_settled = place >= FIRST_PLACE && (!node || words <= EMPTY_STRUCT_WORDS);
    if (node && words <= EMPTY_STRUCT_WORDS)
        use_whole(node);
    else if (node && !node->is_used && spend(graph->state, (uint64_t)words * VISIT_STEPS))
        use_member(graph, node, place, 0); /* This leaves each member unused. */
}
