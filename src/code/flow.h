/* A control-flow graph from structured code: one pass pairs ifs, loops and switches with their ends, and
 * another cuts the code into blocks. A block is named for its first instruction's number. */
#ifndef USH_CODE_FLOW_H
#define USH_CODE_FLOW_H

#include "base/text/graph.h"

typedef enum flow_kind {
    FLOW_PLAIN,
    FLOW_FUNCTION, /* It starts one, as a label does. */
    FLOW_IF,
    FLOW_ELSE,
    FLOW_END_IF,
    FLOW_LOOP,         /* Only a break leaves it. */
    FLOW_COUNTED_LOOP, /* It runs any number of times, even none. */
    FLOW_END_LOOP,
    FLOW_SWITCH,
    FLOW_CASE,
    FLOW_DEFAULT,
    FLOW_END_SWITCH,
    FLOW_BREAK,
    FLOW_BREAK_IF,
    FLOW_CONTINUE,
    FLOW_CONTINUE_IF,
    FLOW_RETURN,
    FLOW_RETURN_IF
} flow_kind;

/* One instruction of code. Each link is another's number, or USH_NONE. */
typedef struct flow_node {
    flow_kind kind;
    uint32_t partner; /* The if, loop or switch that it ends, continues or leaves. */
    uint32_t end;     /* For an if, loop or switch, the instruction that ends it. */
    uint32_t next;    /* An if's else; a switch's first case; a case's next. */
    uint32_t case_value;
} flow_node;

/* An if, loop or switch that has not ended. */
typedef struct flow_construct {
    uint32_t opener, last_case;
    uint32_t breakable, loop; /* The innermost construct that a break or a continue applies to. */
    size_t offset;
    const char *name;
} flow_construct;

/* Set `job`, and zero the rest. */
typedef struct flow_structure {
    job *job;
    VECTOR(flow_node) nodes;
    VECTOR(flow_construct) open;
    uint32_t block; /* While drawing: the first instruction of this block. */
} flow_structure;

/* Adds the next instruction. The offset and the name are for a message. */
bool ushi_flow_add(flow_structure *self, flow_kind kind, uint32_t case_value, size_t offset,
                   const char *name);
/* Fails unless everything that was opened has ended. */
bool ushi_flow_check_closed(const flow_structure *self);

static inline bool flow_starts_function(const flow_structure *self, uint32_t number) {
    return !number || self->nodes.items[number].kind == FLOW_FUNCTION;
}

/* To draw, print each instruction's line into the graph's label between these two. The first gives the place,
 * and the second takes the end of the line. */
char *ushi_flow_begin_line(flow_structure *self, graph *out, uint32_t number, uint32_t key);
void ushi_flow_end_line(flow_structure *self, graph *out, uint32_t number, char *at);

#endif
