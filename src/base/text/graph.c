#include "base/text/graph.h"

/* A longer line is cut, since one long operand list would make its whole block that wide. */
enum { WIDEST_LINE = 160 };

/* Graphviz reads backslash escapes and HTML entities in a label, and takes it for UTF-8. */
static char *put_escaped_byte(char *at, uint8_t byte) {
    if (byte < ' ' || byte > '~')
        return ushi_put_hex(PUT_LITERAL(at, "\\\\x"), byte, 2, LOWER_HEX);
    if (byte == '&')
        return PUT_LITERAL(at, "&amp;");
    if (byte == '"' || byte == '\\')
        *at++ = '\\';
    *at = (char)byte;
    return at + 1;
}

static void print_escaped(text *out, const char *bytes, size_t length) {
    char *at = text_reserve(out);
    for (size_t i = 0; i < MIN(length, WIDEST_LINE); i++)
        at = put_escaped_byte(at, (uint8_t)bytes[i]);
    out->at = length > WIDEST_LINE ? PUT_LITERAL(at, "...") : at;
}

/* The bytes stay good until the label is next written to. */
static span take_label(graph *self) {
    span piece = {self->label.base, (size_t)(self->label.at - self->label.base)};
    self->label.at = self->label.base;
    return piece;
}

bool ushi_graph_open(graph *self, job *work, ush_writer writer, const char *wanted_function,
                     bool names_only) {
    *self = (graph){.wanted_function = wanted_function, .names_only = names_only};
    if (!ushi_text_open(&self->out, work, writer, 0) || !ushi_text_open_pool(&self->label, &work->scratch, 0))
        return false;
    self->label.escape_controls = true;
    TEXT_LITERAL(&self->out, "digraph {\n"
                             "  graph [fontname=\"monospace\", labeljust=l, color=gray]\n"
                             "  node [fontname=\"monospace\", fontsize=10, shape=box]\n"
                             "  edge [fontname=\"monospace\", fontsize=9]\n");
    return true;
}

bool ushi_graph_close(graph *self) {
    if (self->wanted_function && !self->function_count)
        return FAIL(self->out.job, USH_ERROR_NOT_FOUND, USH_NO_OFFSET,
                    "no function with a body is named %.100s", self->wanted_function);
    TEXT_LITERAL(&self->out, "}\n");
    return ushi_text_flush(&self->out);
}

static bool is_named(span name, const char *wanted) {
    size_t length = strlen(wanted);
    bool lacks_sigil = length + 1 == name.length && (*name.data == '%' || *name.data == '@');
    return (length == name.length || lacks_sigil) && memcmp(name.data + lacks_sigil, wanted, length) == 0;
}

void ushi_graph_begin_function(graph *self) {
    span name = take_label(self);
    self->is_first_block = true;
    self->is_skipping = self->wanted_function && !is_named(name, self->wanted_function);
    if (self->is_skipping)
        return;
    ushi_text_format(&self->out, "  subgraph cluster_%u {\n    label=\"", self->function_count++);
    print_escaped(&self->out, name.data, name.length);
    TEXT_LITERAL(&self->out, "\"\n");
}

void ushi_graph_end_function(graph *self) {
    if (!self->is_skipping)
        TEXT_LITERAL(&self->out, "  }\n");
}

void ushi_graph_add_edge(graph *self, uint32_t target, edge_kind kind, uint64_t case_value) {
    (void)VECTOR_PUSH(&self->out.job->scratch, &self->edges, ((graph_edge){target, kind, case_value}));
}

/* Each line is a string of its own, since Graphviz bounds a string's length. */
static void print_node(graph *self, uint32_t block, span lines) {
    text *out = &self->out;
    ushi_text_format(out, "    b%u [%slabel=\"", block, self->is_first_block ? "penwidth=2, " : "");
    for (const char *at = lines.data, *end = at + lines.length; at < end;) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        if (at > lines.data)
            TEXT_LITERAL(out, "\"\n      + \"");
        print_escaped(out, at, (size_t)((line_end ? line_end : end) - at));
        if (self->names_only)
            break;
        TEXT_LITERAL(out, "\\l");
        at = line_end ? line_end + 1 : end;
    }
    TEXT_LITERAL(out, "\"]\n");
}

static void print_edge(text *out, uint32_t block, const graph_edge *edge) {
    static const char *const attributes[] = {[EDGE_PLAIN] = "",
                                             [EDGE_TRUE] = " [label=true]",
                                             [EDGE_FALSE] = " [label=false]",
                                             [EDGE_DEFAULT] = " [label=default]",
                                             [EDGE_MERGE] = " [label=merge, style=dashed, color=gray]",
                                             [EDGE_CONTINUE] = " [label=continue, style=dotted, color=gray]"};
    ushi_text_format(out, "    b%u -> b%u", block, edge->target);
    char *at = text_reserve(out);
    if (attributes[edge->kind]) {
        at = put_string(at, attributes[edge->kind]);
    } else {
        at = PUT_LITERAL(at, " [label=");
        at = edge->kind == EDGE_CASE ? put_unsigned(at, edge->case_value)
                                     : put_signed(at, (int64_t)edge->case_value);
        *at++ = ']';
    }
    out->at = PUT_LITERAL(at, "\n");
}

void ushi_graph_end_block(graph *self, uint32_t block) {
    span lines = take_label(self);
    if (!self->is_skipping) {
        print_node(self, block, lines);
        for (uint32_t i = 0; i < self->edges.count; i++)
            print_edge(&self->out, block, &self->edges.items[i]);
    }
    self->edges.count = 0;
    self->is_first_block = false;
}
