/* Writes control-flow graphs as DOT, with a cluster for each function. A format prints a function's name, a
 * block's name and its instructions into `label`, as its listing has them; they are escaped here. */
#ifndef USH_BASE_TEXT_GRAPH_H
#define USH_BASE_TEXT_GRAPH_H

#include "base/text/text.h"

typedef enum edge_kind {
    EDGE_PLAIN,
    EDGE_TRUE,
    EDGE_FALSE,
    EDGE_CASE,
    EDGE_SIGNED_CASE,
    EDGE_DEFAULT,
    EDGE_MERGE, /* This and the next are declared structure, not jumps. */
    EDGE_CONTINUE
} edge_kind;

typedef struct graph_edge {
    uint32_t target;
    edge_kind kind;
    uint64_t case_value;
} graph_edge;

typedef struct graph {
    line_hook hook; /* First, so that its callbacks can find the graph. */
    line_hook *comments;
    text out, label;
    const char *wanted_function; /* NULL for all. */
    bool names_only, is_skipping, is_first_block;
    bool indents_lines; /* Set by a format whose printer starts each instruction at the margin. */
    uint32_t function_count;
    VECTOR(graph_edge) edges;
} graph;

bool ushi_graph_open(graph *self, job *work, ush_writer writer, const char *wanted_function, bool names_only);
/* A long line is cut, but keeps what this hook adds to its end. */
void ushi_graph_add_comments(graph *self, line_hook *comments);
bool ushi_graph_close(graph *self);

/* The text in `label` is the function's name. `wanted_function` may leave out its leading % or @. */
void ushi_graph_begin_function(graph *self);
void ushi_graph_end_function(graph *self);

/* An edge from the block that is being printed. No two blocks of a module have the same number. */
void ushi_graph_add_edge(graph *self, uint32_t target, edge_kind kind, uint64_t case_value);
/* Consumes the text in `label`: a line with the block's name, then its instructions. Each ends in a line
 * feed. */
void ushi_graph_end_block(graph *self, uint32_t block);

#endif
