/* A control-flow graph from structured code: one pass pairs ifs, loops and switches with their ends, and
 * another cuts the code into blocks. A block is named for its first instruction's number. */
#include "dxbc/dxbc.h"
#include "dxbc/list/printer.h"

/* One instruction of code. Each link is another's number, or USH_NONE. */
typedef struct step {
    uint32_t opcode;
    uint32_t partner; /* The if, loop or switch that it ends, continues or leaves. */
    uint32_t end;     /* Of an if, loop or switch. */
    uint32_t next;    /* An if's else; a switch's first case; a case's next. */
    uint32_t case_value;
    bool starts_function;
} step;

/* An if, loop or switch that has not ended. */
typedef struct construct {
    uint32_t opener, last_case;
    uint32_t breakable, loop; /* The innermost, which may be itself. */
    size_t offset;
} construct;

typedef struct outline {
    job *job;
    VECTOR(step) steps;
    VECTOR(construct) open;
} outline;

static bool is_code(const ush_dxbc_instruction *head) {
    return head->instruction_class != USH_DXBC_CLASS_DECLARATION && head->opcode != DXBC_OP_HS_DECLS &&
           (head->instruction_class != USH_DXBC_CLASS_CUSTOM_DATA || head->controls == DXBC_DATA_MESSAGE);
}

static bool is_heading(const ush_dxbc_instruction *head) {
    return head->instruction_class == USH_DXBC_CLASS_PHASE || head->opcode == DXBC_OP_LABEL;
}

static bool is_case(uint32_t opcode) {
    return opcode == DXBC_OP_CASE || opcode == DXBC_OP_DEFAULT;
}

/* ---- Pairing ---- */

static bool has_none_open(const outline *self) {
    if (!self->open.count)
        return true;
    const construct *inner = &self->open.items[self->open.count - 1];
    return MALFORMED(self->job, inner->offset, "this %s has no end",
                     ush_dxbc_opcode_name(self->steps.items[inner->opener].opcode));
}

static bool open_construct(outline *self, construct outer, const ush_dxbc_instruction *head) {
    uint32_t number = self->steps.count - 1;
    construct inner = {number, number, head->opcode == DXBC_OP_IF ? outer.breakable : number,
                       head->opcode == DXBC_OP_LOOP ? number : outer.loop, head->offset};
    return VECTOR_PUSH(&self->job->scratch, &self->open, inner);
}

/* For an else, a case or an end: the innermost construct, if `opener` began it. */
static uint32_t join_construct(outline *self, uint32_t opener, bool ends) {
    step *steps = self->steps.items;
    construct *inner = self->open.count ? &self->open.items[self->open.count - 1] : NULL;
    uint32_t number = self->steps.count - 1;
    if (!inner || steps[inner->opener].opcode != opener ||
        (!ends && opener == DXBC_OP_IF && inner->last_case != inner->opener))
        return USH_NONE;
    if (ends) {
        steps[inner->opener].end = number;
        self->open.count--;
    } else {
        steps[inner->last_case].next = number;
        inner->last_case = number;
    }
    return inner->opener;
}

static bool pair(outline *self, const ush_dxbc_instruction *head) {
    construct inner = {.breakable = USH_NONE, .loop = USH_NONE};
    if (self->open.count)
        inner = self->open.items[self->open.count - 1];
    uint32_t *partner = &self->steps.items[self->steps.count - 1].partner;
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

static bool read_outline(outline *self, ush_dxbc_walker walker) {
    dxbc_instruction instruction;
    while (!self->job->status && ushi_dxbc_next(&walker, &instruction)) {
        const ush_dxbc_instruction *head = &instruction.head;
        if (!is_code(head))
            continue;
        step added = {head->opcode, USH_NONE, USH_NONE, USH_NONE, .starts_function = !self->steps.count};
        if (head->opcode == DXBC_OP_CASE && instruction.operands[0].value_count)
            added.case_value = instruction.operands[0].values[0];
        added.starts_function |= is_heading(head) && has_none_open(self);
        if (VECTOR_PUSH(&self->job->scratch, &self->steps, added))
            pair(self, head);
    }
    return !self->job->status && ushi_dxbc_end(self->job, &walker) && has_none_open(self);
}

/* ---- Blocks ---- */

static bool ends_function(const outline *self, uint32_t number) {
    return number + 1 == self->steps.count || self->steps.items[number + 1].starts_function;
}

static bool ends_block(const outline *self, uint32_t number) {
    static const uint8_t jumps[] = {DXBC_OP_IF,    DXBC_OP_ELSE,   DXBC_OP_ENDLOOP,  DXBC_OP_SWITCH,
                                    DXBC_OP_BREAK, DXBC_OP_BREAKC, DXBC_OP_CONTINUE, DXBC_OP_CONTINUEC,
                                    DXBC_OP_RET,   DXBC_OP_RETC,   DXBC_OP_ABORT};
    uint32_t opcode = self->steps.items[number].opcode;
    if (ends_function(self, number) || (opcode <= UINT8_MAX && memchr(jumps, (int)opcode, sizeof jumps)))
        return true;
    uint32_t next = self->steps.items[number + 1].opcode;
    return next == DXBC_OP_ENDIF || next == DXBC_OP_LOOP || next == DXBC_OP_ENDSWITCH ||
           (is_case(next) && !is_case(opcode));
}

/* Running off a function's end returns from it. */
static void add_edge_after(const outline *self, graph *out, uint32_t number, edge_kind kind) {
    if (!ends_function(self, number))
        ushi_graph_add_edge(out, number + 1, kind, 0);
}

static void add_break(const outline *self, graph *out, const step *left, edge_kind kind) {
    if (left->opcode == DXBC_OP_LOOP)
        add_edge_after(self, out, left->end, kind);
    else
        ushi_graph_add_edge(out, left->end, kind, 0);
}

/* Cases in a row share the first one's block. */
static void add_cases(const outline *self, graph *out, const step *opener) {
    const step *steps = self->steps.items;
    bool has_default = false;
    for (uint32_t at = opener->next, block = at; at != USH_NONE; at = steps[at].next) {
        bool is_default = steps[at].opcode == DXBC_OP_DEFAULT;
        block = is_case(steps[at - 1].opcode) ? block : at;
        ushi_graph_add_edge(out, block, is_default ? EDGE_DEFAULT : EDGE_SIGNED_CASE,
                            (uint64_t)(int64_t)(int32_t)steps[at].case_value);
        has_default |= is_default;
    }
    if (!has_default)
        ushi_graph_add_edge(out, opener->end, EDGE_DEFAULT, 0);
}

static void add_edges(const outline *self, graph *out, uint32_t number) {
    const step *steps = self->steps.items, *last = &steps[number];
    switch (last->opcode) {
    case DXBC_OP_IF:
        ushi_graph_add_edge(out, number + 1, EDGE_TRUE, 0);
        ushi_graph_add_edge(out, last->next == USH_NONE ? last->end : last->next + 1, EDGE_FALSE, 0);
        return;
    case DXBC_OP_ELSE: ushi_graph_add_edge(out, steps[last->partner].end, EDGE_PLAIN, 0); return;
    case DXBC_OP_SWITCH: add_cases(self, out, last); return;
    case DXBC_OP_ENDLOOP:
    case DXBC_OP_CONTINUE: ushi_graph_add_edge(out, last->partner, EDGE_PLAIN, 0); return;
    case DXBC_OP_BREAK: add_break(self, out, &steps[last->partner], EDGE_PLAIN); return;
    case DXBC_OP_RET:
    case DXBC_OP_ABORT: return;
    case DXBC_OP_BREAKC: add_break(self, out, &steps[last->partner], EDGE_TRUE); break;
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
        at = put_string(at, is_heading(&first->head) ? first->head.name : "main");
    out->label.at = at;
    ushi_graph_begin_function(out);
}

static void print_blocks(const outline *self, ush_dxbc_walker walker, graph *out) {
    text *label = &out->label;
    dxbc_printer printer = {.out = label, .has_ranges = dxbc_has_ranges(&walker)};
    dxbc_instruction instruction;
    uint32_t number = 0, block = 0;
    while (number < self->steps.count && !self->job->status && ushi_dxbc_next(&walker, &instruction)) {
        if (!is_code(&instruction.head))
            continue;
        if (self->steps.items[number].starts_function)
            begin_function(out, &printer, &instruction);
        if (number == block)
            text_unsigned(label, number);
        label->at =
            ushi_dxbc_put_instruction(&printer, PUT_LITERAL(text_reserve(label), "\n  "), &instruction);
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
    outline self = {.job = work};
    if (!ushi_container_open(work, bytes, &box) || !ushi_dxbc_begin(work, &box, &walker) ||
        !read_outline(&self, walker))
        return false;
    print_blocks(&self, walker, out);
    return !work->status;
}
