#include "code/flow.h"

static bool is_loop(flow_kind kind) {
    return kind == FLOW_LOOP || kind == FLOW_COUNTED_LOOP;
}

static bool is_case(flow_kind kind) {
    return kind == FLOW_CASE || kind == FLOW_DEFAULT;
}

/* ---- Pairing ---- */

bool ushi_flow_check_closed(const flow_structure *self) {
    if (!self->open.count)
        return true;
    const flow_construct *inner = &self->open.items[self->open.count - 1];
    return MALFORMED(self->job, inner->offset, "this %s has no end", inner->name);
}

static bool open_construct(flow_structure *self, flow_construct outer, flow_kind kind, size_t offset,
                           const char *name) {
    uint32_t number = self->nodes.count - 1;
    flow_construct inner = {
        number, number, kind == FLOW_IF ? outer.breakable : number, is_loop(kind) ? number : outer.loop,
        offset, name};
    return VECTOR_PUSH(&self->job->scratch, &self->open, inner);
}

/* For an else, a case or an end: the innermost construct, if `opener` began it. */
static uint32_t join_construct(flow_structure *self, flow_kind opener, bool ends) {
    flow_node *nodes = self->nodes.items;
    flow_construct *inner = self->open.count ? &self->open.items[self->open.count - 1] : NULL;
    uint32_t number = self->nodes.count - 1;
    if (!inner || (is_loop(nodes[inner->opener].kind) ? FLOW_LOOP : nodes[inner->opener].kind) != opener ||
        (!ends && opener == FLOW_IF && inner->last_case != inner->opener))
        return USH_NONE;
    if (ends) {
        nodes[inner->opener].end = number;
        self->open.count--;
    } else {
        nodes[inner->last_case].next = number;
        inner->last_case = number;
    }
    return inner->opener;
}

static bool pair(flow_structure *self, flow_kind kind, size_t offset, const char *name) {
    flow_construct inner = {.breakable = USH_NONE, .loop = USH_NONE};
    if (self->open.count)
        inner = self->open.items[self->open.count - 1];
    uint32_t *partner = &self->nodes.items[self->nodes.count - 1].partner;
    switch (kind) {
    case FLOW_IF:
    case FLOW_LOOP:
    case FLOW_COUNTED_LOOP:
    case FLOW_SWITCH: return open_construct(self, inner, kind, offset, name);
    case FLOW_ELSE: *partner = join_construct(self, FLOW_IF, false); break;
    case FLOW_END_IF: *partner = join_construct(self, FLOW_IF, true); break;
    case FLOW_END_LOOP: *partner = join_construct(self, FLOW_LOOP, true); break;
    case FLOW_CASE:
    case FLOW_DEFAULT: *partner = join_construct(self, FLOW_SWITCH, false); break;
    case FLOW_END_SWITCH: *partner = join_construct(self, FLOW_SWITCH, true); break;
    case FLOW_BREAK:
    case FLOW_BREAK_IF: *partner = inner.breakable; break;
    case FLOW_CONTINUE:
    case FLOW_CONTINUE_IF: *partner = inner.loop; break;
    default: return true;
    }
    return *partner != USH_NONE ||
           MALFORMED(self->job, offset, "this %s belongs to no if, loop or switch", name);
}

bool ushi_flow_add(flow_structure *self, flow_kind kind, uint32_t case_value, size_t offset,
                   const char *name) {
    return (kind != FLOW_FUNCTION || ushi_flow_check_closed(self)) &&
           VECTOR_PUSH(&self->job->scratch, &self->nodes,
                       ((flow_node){kind, USH_NONE, USH_NONE, USH_NONE, case_value})) &&
           pair(self, kind, offset, name);
}

/* ---- Blocks ---- */

static bool ends_function(const flow_structure *self, uint32_t number) {
    return number + 1 == self->nodes.count || flow_starts_function(self, number + 1);
}

static bool ends_block(const flow_structure *self, uint32_t number) {
    flow_kind kind = self->nodes.items[number].kind;
    if (ends_function(self, number) || kind >= FLOW_BREAK || kind == FLOW_IF || kind == FLOW_ELSE ||
        kind == FLOW_COUNTED_LOOP || kind == FLOW_END_LOOP || kind == FLOW_SWITCH)
        return true;
    flow_kind next = self->nodes.items[number + 1].kind;
    return next == FLOW_END_IF || is_loop(next) || next == FLOW_END_SWITCH ||
           (is_case(next) && !is_case(kind));
}

/* Running off a function's end returns from it. */
static void add_edge_after(const flow_structure *self, graph *out, uint32_t number, edge_kind kind) {
    if (!ends_function(self, number))
        ushi_graph_add_edge(out, number + 1, kind, 0);
}

static void add_break(const flow_structure *self, graph *out, const flow_node *left, edge_kind kind) {
    if (is_loop(left->kind))
        add_edge_after(self, out, left->end, kind);
    else
        ushi_graph_add_edge(out, left->end, kind, 0);
}

/* Cases in a row share the first one's block. */
static void add_cases(const flow_structure *self, graph *out, const flow_node *opener) {
    const flow_node *nodes = self->nodes.items;
    bool has_default = false;
    for (uint32_t at = opener->next, block = at; at != USH_NONE; at = nodes[at].next) {
        bool is_default = nodes[at].kind == FLOW_DEFAULT;
        block = is_case(nodes[at - 1].kind) ? block : at;
        ushi_graph_add_edge(out, block, is_default ? EDGE_DEFAULT : EDGE_SIGNED_CASE,
                            (uint64_t)(int64_t)(int32_t)nodes[at].case_value);
        has_default |= is_default;
    }
    if (!has_default)
        ushi_graph_add_edge(out, opener->end, EDGE_DEFAULT, 0);
}

static void add_edges(const flow_structure *self, graph *out, uint32_t number) {
    const flow_node *nodes = self->nodes.items, *last = &nodes[number];
    switch (last->kind) {
    case FLOW_IF:
        ushi_graph_add_edge(out, number + 1, EDGE_TRUE, 0);
        ushi_graph_add_edge(out, last->next == USH_NONE ? last->end : last->next + 1, EDGE_FALSE, 0);
        return;
    case FLOW_ELSE: ushi_graph_add_edge(out, nodes[last->partner].end, EDGE_PLAIN, 0); return;
    case FLOW_COUNTED_LOOP:
        ushi_graph_add_edge(out, number + 1, EDGE_TRUE, 0);
        add_edge_after(self, out, last->end, EDGE_FALSE);
        return;
    case FLOW_SWITCH: add_cases(self, out, last); return;
    case FLOW_END_LOOP:
    case FLOW_CONTINUE: ushi_graph_add_edge(out, last->partner, EDGE_PLAIN, 0); return;
    case FLOW_BREAK: add_break(self, out, &nodes[last->partner], EDGE_PLAIN); return;
    case FLOW_RETURN: return;
    case FLOW_BREAK_IF: add_break(self, out, &nodes[last->partner], EDGE_TRUE); break;
    case FLOW_CONTINUE_IF: ushi_graph_add_edge(out, last->partner, EDGE_TRUE, 0); break;
    case FLOW_RETURN_IF: break;
    default: add_edge_after(self, out, number, EDGE_PLAIN); return;
    }
    add_edge_after(self, out, number, EDGE_FALSE);
}

char *ushi_flow_begin_line(flow_structure *self, graph *out, uint32_t number, uint32_t key) {
    char *at = text_reserve(&out->label);
    out->indents_lines = true;
    if (number == self->block)
        at = PUT_LITERAL(put_unsigned(at, number), "\n");
    return begin_code_line(&out->label, at, key);
}

void ushi_flow_end_line(flow_structure *self, graph *out, uint32_t number, char *at) {
    out->label.at = end_code_line(&out->label, at);
    if (ends_block(self, number)) {
        add_edges(self, out, number);
        ushi_graph_end_block(out, self->block);
        self->block = number + 1;
    }
    if (ends_function(self, number))
        ushi_graph_end_function(out);
}
