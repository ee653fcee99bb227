/* A control-flow graph from structured code: one pass pairs ifs, loops and switches with their ends, and
 * another cuts the code into blocks. A block is named for its first instruction's number. */
#include "dxbc/dxbc.h"
#include "dxbc/list/printer.h"

/* One instruction of code. Each link is another's number, or USH_NONE. */
typedef struct flow_node {
    uint32_t opcode;
    uint32_t partner; /* The if, loop or switch that it ends, continues or leaves. */
    uint32_t end;     /* For an if, loop or switch, the instruction that ends it. */
    uint32_t next;    /* An if's else; a switch's first case; a case's next. */
    uint32_t case_value;
    bool starts_function;
} flow_node;

/* An if, loop or switch that has not ended. */
typedef struct construct {
    uint32_t opener, last_case;
    uint32_t breakable, loop; /* The innermost construct that a break or a continue applies to. */
    size_t offset;
} construct;

typedef struct flow_structure {
    job *job;
    VECTOR(flow_node) nodes;
    VECTOR(construct) open;
} flow_structure;

static bool starts_phase_or_label(const ush_dxbc_instruction *head) {
    return head->instruction_class == USH_DXBC_CLASS_PHASE || head->opcode == DXBC_OP_LABEL;
}

static bool is_case(uint32_t opcode) {
    return opcode == DXBC_OP_CASE || opcode == DXBC_OP_DEFAULT;
}

/* ---- Pairing ---- */

static bool check_all_closed(const flow_structure *self) {
    if (!self->open.count)
        return true;
    const construct *inner = &self->open.items[self->open.count - 1];
    return MALFORMED(self->job, inner->offset, "this %s has no end",
                     ush_dxbc_opcode_name(self->nodes.items[inner->opener].opcode));
}

static bool open_construct(flow_structure *self, construct outer, const ush_dxbc_instruction *head) {
    uint32_t number = self->nodes.count - 1;
    construct inner = {number, number, head->opcode == DXBC_OP_IF ? outer.breakable : number,
                       head->opcode == DXBC_OP_LOOP ? number : outer.loop, head->offset};
    return VECTOR_PUSH(&self->job->scratch, &self->open, inner);
}

/* For an else, a case or an end: the innermost construct, if `opener` began it. */
static uint32_t join_construct(flow_structure *self, uint32_t opener, bool ends) {
    flow_node *nodes = self->nodes.items;
    construct *inner = self->open.count ? &self->open.items[self->open.count - 1] : NULL;
    uint32_t number = self->nodes.count - 1;
    if (!inner || nodes[inner->opener].opcode != opener ||
        (!ends && opener == DXBC_OP_IF && inner->last_case != inner->opener))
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

static bool pair(flow_structure *self, const ush_dxbc_instruction *head) {
    construct inner = {.breakable = USH_NONE, .loop = USH_NONE};
    if (self->open.count)
        inner = self->open.items[self->open.count - 1];
    uint32_t *partner = &self->nodes.items[self->nodes.count - 1].partner;
    switch (head->opcode) {
    case DXBC_OP_IF:
    case DXBC_OP_LOOP:
    case DXBC_OP_SWITCH: return open_construct(self, inner, head);
    case DXBC_OP_ELSE: *partner = join_construct(self, DXBC_OP_IF, false); break;
    case DXBC_OP_ENDIF: *partner = join_construct(self, DXBC_OP_IF, true); break;
    case DXBC_OP_ENDLOOP: *partner = join_construct(self, DXBC_OP_LOOP, true); break;
    case DXBC_OP_CASE:
    case DXBC_OP_DEFAULT: *partner = join_construct(self, DXBC_OP_SWITCH, false); break;
    case DXBC_OP_ENDSWITCH: *partner = join_construct(self, DXBC_OP_SWITCH, true); break;
    case DXBC_OP_BREAK:
    case DXBC_OP_BREAKC: *partner = inner.breakable; break;
    case DXBC_OP_CONTINUE:
    case DXBC_OP_CONTINUEC: *partner = inner.loop; break;
    default: return true;
    }
    return *partner != USH_NONE ||
           MALFORMED(self->job, head->offset, "this %s belongs to no if, loop or switch", head->name);
}

static bool read_structure(flow_structure *self, ush_dxbc_walker walker) {
    dxbc_instruction instruction;
    while (!self->job->status && ushi_dxbc_next(&walker, &instruction)) {
        const ush_dxbc_instruction *head = &instruction.head;
        if (!dxbc_is_code(head))
            continue;
        flow_node added = {head->opcode, USH_NONE, USH_NONE, USH_NONE, .starts_function = !self->nodes.count};
        if (head->opcode == DXBC_OP_CASE && instruction.operands[0].value_count)
            added.case_value = instruction.operands[0].values[0];
        added.starts_function |= starts_phase_or_label(head) && check_all_closed(self);
        if (VECTOR_PUSH(&self->job->scratch, &self->nodes, added))
            pair(self, head);
    }
    return !self->job->status && ushi_dxbc_end(self->job, &walker) && check_all_closed(self);
}

/* ---- Blocks ---- */

static bool ends_function(const flow_structure *self, uint32_t number) {
    return number + 1 == self->nodes.count || self->nodes.items[number + 1].starts_function;
}

static bool ends_block(const flow_structure *self, uint32_t number) {
    static const uint8_t jumps[] = {DXBC_OP_IF,    DXBC_OP_ELSE,   DXBC_OP_ENDLOOP,  DXBC_OP_SWITCH,
                                    DXBC_OP_BREAK, DXBC_OP_BREAKC, DXBC_OP_CONTINUE, DXBC_OP_CONTINUEC,
                                    DXBC_OP_RET,   DXBC_OP_RETC,   DXBC_OP_ABORT};
    uint32_t opcode = self->nodes.items[number].opcode;
    if (ends_function(self, number) || (opcode <= UINT8_MAX && memchr(jumps, (int)opcode, sizeof jumps)))
        return true;
    uint32_t next = self->nodes.items[number + 1].opcode;
    return next == DXBC_OP_ENDIF || next == DXBC_OP_LOOP || next == DXBC_OP_ENDSWITCH ||
           (is_case(next) && !is_case(opcode));
}

/* Running off a function's end returns from it. */
static void add_edge_after(const flow_structure *self, graph *out, uint32_t number, edge_kind kind) {
    if (!ends_function(self, number))
        ushi_graph_add_edge(out, number + 1, kind, 0);
}

static void add_break(const flow_structure *self, graph *out, const flow_node *left, edge_kind kind) {
    if (left->opcode == DXBC_OP_LOOP)
        add_edge_after(self, out, left->end, kind);
    else
        ushi_graph_add_edge(out, left->end, kind, 0);
}

/* Cases in a row share the first one's block. */
static void add_cases(const flow_structure *self, graph *out, const flow_node *opener) {
    const flow_node *nodes = self->nodes.items;
    bool has_default = false;
    for (uint32_t at = opener->next, block = at; at != USH_NONE; at = nodes[at].next) {
        bool is_default = nodes[at].opcode == DXBC_OP_DEFAULT;
        block = is_case(nodes[at - 1].opcode) ? block : at;
        ushi_graph_add_edge(out, block, is_default ? EDGE_DEFAULT : EDGE_SIGNED_CASE,
                            (uint64_t)(int64_t)(int32_t)nodes[at].case_value);
        has_default |= is_default;
    }
    if (!has_default)
        ushi_graph_add_edge(out, opener->end, EDGE_DEFAULT, 0);
}

static void add_edges(const flow_structure *self, graph *out, uint32_t number) {
    const flow_node *nodes = self->nodes.items, *last = &nodes[number];
    switch (last->opcode) {
    case DXBC_OP_IF:
        ushi_graph_add_edge(out, number + 1, EDGE_TRUE, 0);
        ushi_graph_add_edge(out, last->next == USH_NONE ? last->end : last->next + 1, EDGE_FALSE, 0);
        return;
    case DXBC_OP_ELSE: ushi_graph_add_edge(out, nodes[last->partner].end, EDGE_PLAIN, 0); return;
    case DXBC_OP_SWITCH: add_cases(self, out, last); return;
    case DXBC_OP_ENDLOOP:
    case DXBC_OP_CONTINUE: ushi_graph_add_edge(out, last->partner, EDGE_PLAIN, 0); return;
    case DXBC_OP_BREAK: add_break(self, out, &nodes[last->partner], EDGE_PLAIN); return;
    case DXBC_OP_RET:
    case DXBC_OP_ABORT: return;
    case DXBC_OP_BREAKC: add_break(self, out, &nodes[last->partner], EDGE_TRUE); break;
    case DXBC_OP_CONTINUEC: ushi_graph_add_edge(out, last->partner, EDGE_TRUE, 0); break;
    case DXBC_OP_RETC: break;
    default: add_edge_after(self, out, number, EDGE_PLAIN); return;
    }
    add_edge_after(self, out, number, EDGE_FALSE);
}

static void begin_function(graph *out, const dxbc_printer *printer, const dxbc_instruction *first) {
    char *at = text_reserve(&out->label);
    if (first->head.opcode == DXBC_OP_LABEL && ushi_dxbc_can_spell(first, printer->has_ranges))
        at = ushi_dxbc_put_operand(printer, at, &first->operands[0], 0);
    else
        at = put_string(at, starts_phase_or_label(&first->head) ? first->head.name : "main");
    out->label.at = at;
    ushi_graph_begin_function(out);
}

static void print_blocks(const flow_structure *self, ush_dxbc_walker walker, graph *out) {
    text *label = &out->label;
    dxbc_printer printer = {.out = label, .has_ranges = dxbc_has_ranges(&walker)};
    dxbc_instruction instruction;
    uint32_t number = 0, block = 0;
    while (number < self->nodes.count && !self->job->status && ushi_dxbc_next(&walker, &instruction)) {
        if (!dxbc_is_code(&instruction.head))
            continue;
        if (self->nodes.items[number].starts_function)
            begin_function(out, &printer, &instruction);
        char *at = text_reserve(label);
        if (number == block)
            at = PUT_LITERAL(put_unsigned(at, number), "\n");
        at = begin_code_line(label, at, (uint32_t)instruction.head.offset);
        label->at = end_code_line(label, ushi_dxbc_put_instruction(&printer, at, &instruction));
        if (ends_block(self, number)) {
            add_edges(self, out, number);
            ushi_graph_end_block(out, block);
            block = number + 1;
        }
        if (ends_function(self, number++))
            ushi_graph_end_function(out);
    }
}

bool ushi_dxbc_graph(job *work, view bytes, graph *out) {
    container box;
    ush_dxbc_walker walker;
    flow_structure self = {.job = work};
    if (!ushi_container_open(work, bytes, &box) || !ushi_dxbc_begin(work, &box, &walker) ||
        !read_structure(&self, walker))
        return false;
    out->indents_lines = true;
    print_blocks(&self, walker, out);
    return !work->status;
}
