#include "base/text/graph.h"

#include "base/cpu.h"

/* A longer line is cut, since one long operand list would make its whole block that wide. */
enum { WIDEST_LINE = 160 };

/* Stands in a label between a line and its comment, which are cut apart. A shader's controls are escaped. */
enum { COMMENT_BREAK = 0 };

enum { PLAIN_STEP = 16 };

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

/* Copies up to PLAIN_STEP bytes that need no escape, and counts them. */
FORCE_INLINE unsigned copy_plain_bytes(char *at, const char *from, bool uses_fast_paths) {
#ifdef CPU_HAS_SSE2
    if (LIKELY(uses_fast_paths)) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)from);
        _mm_storeu_si128((__m128i *)at, bytes);
        /* Adding one makes DEL negative, like all that is not ASCII. Only bit 2 tells & from ". */
        __m128i unprintable = _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(1)), _mm_set1_epi8(' ' + 1));
        __m128i special =
            _mm_or_si128(_mm_cmpeq_epi8(_mm_or_si128(bytes, _mm_set1_epi8(4)), _mm_set1_epi8('&')),
                         _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
        return lowest_bit((unsigned)_mm_movemask_epi8(_mm_or_si128(unprintable, special)) | 1U << PLAIN_STEP);
    }
#endif
    (void)uses_fast_paths;
    unsigned count = 0;
    for (char c; count < PLAIN_STEP && (c = from[count]) >= ' ' && c <= '~' && !strchr("\"&\\", c);)
        at[count++] = c;
    return count;
}

static bool ends_piece(char c) {
    return c == '\n' || c == COMMENT_BREAK;
}

/* Writes a label's text from `*next` up to a line feed or a comment, and leaves `*next` there. */
FORCE_INLINE char *put_label_piece(char *at, const char **next, bool uses_fast_paths) {
    const char *from = *next, *start = from;
    for (;;) {
        unsigned count = copy_plain_bytes(at, from, uses_fast_paths);
        at += count;
        from += count;
        if (UNLIKELY(from - start >= WIDEST_LINE) && (from - start > WIDEST_LINE || !ends_piece(*from))) {
            at = PUT_LITERAL(at - (from - start - WIDEST_LINE), "...");
            while (!ends_piece(*from))
                from++;
            break;
        }
        if (count == PLAIN_STEP)
            continue;
        if (LIKELY(ends_piece(*from)))
            break;
        at = put_escaped_byte(at, (uint8_t)*from++);
    }
    *next = from;
    return at;
}

/* Gives the line feed after the name. */
static const char *print_label_name(text *out, const char *name) {
    out->at = put_label_piece(text_reserve(out), &name, may_use_fast_paths(out->job));
    return name;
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

static void begin_graph_line(line_hook *hook, text *label, uint32_t key) {
    line_hook *comments = ((graph *)hook)->comments;
    comments->begin(comments, label, key);
}

static void end_graph_line(line_hook *hook, text *label) {
    line_hook *comments = ((graph *)hook)->comments;
    text_char(label, COMMENT_BREAK);
    comments->end(comments, label);
}

void ushi_graph_add_comments(graph *self, line_hook *comments) {
    self->hook = (line_hook){.begin = begin_graph_line, .end = end_graph_line};
    self->comments = comments;
    self->label.hook = &self->hook;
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
    text_char(&self->label, '\n');
    span name = take_label(self);
    name.length--;
    self->is_first_block = true;
    self->is_skipping =
        self->out.job->status || (self->wanted_function && !is_named(name, self->wanted_function));
    if (self->is_skipping)
        return;
    ushi_text_format(&self->out, "  subgraph cluster_%u {\n    label=\"", self->function_count++);
    print_label_name(&self->out, name.data);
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
static void print_block_code(const graph *self, text *out, const char *next, const char *end) {
    static const short_word line_break = SHORT_WORD("\\l\"\n      + \"  ");
    size_t break_length = line_break.length - (self->indents_lines ? 0U : 2U);
    bool uses_fast_paths = may_use_fast_paths(out->job);
    char *at = out->at;
    while (next + 1 < end) {
        at = text_renew(out, at);
        put_short_word(at, &line_break);
        at += *next++ == '\n' ? break_length : 0;
        at = put_label_piece(at, &next, uses_fast_paths);
    }
    out->at = PUT_LITERAL(at, "\\l");
}

static char *put_block_name(char *at, uint32_t block) {
    return put_unsigned(PUT_LITERAL(at, " b"), block);
}

static void print_node(graph *self, uint32_t block, span lines) {
    text *out = &self->out;
    char *at = put_block_name(PUT_LITERAL(text_reserve(out), "   "), block);
    out->at =
        self->is_first_block ? PUT_LITERAL(at, " [penwidth=2, label=\"") : PUT_LITERAL(at, " [label=\"");
    const char *next = print_label_name(out, lines.data);
    if (!self->names_only)
        print_block_code(self, out, next, lines.data + lines.length);
    TEXT_LITERAL(out, "\"]\n");
}

static void print_edge(text *out, uint32_t block, const graph_edge *edge) {
    static const char *const attributes[] = {[EDGE_PLAIN] = "",
                                             [EDGE_TRUE] = " [label=true]",
                                             [EDGE_FALSE] = " [label=false]",
                                             [EDGE_DEFAULT] = " [label=default]",
                                             [EDGE_MERGE] = " [label=merge, style=dashed, color=gray]",
                                             [EDGE_CONTINUE] = " [label=continue, style=dotted, color=gray]"};
    char *at = put_block_name(PUT_LITERAL(text_reserve(out), "   "), block);
    at = put_block_name(PUT_LITERAL(at, " ->"), edge->target);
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
    /* After an error the label may have lost its end. */
    if (!self->is_skipping && !self->out.job->status) {
        print_node(self, block, lines);
        for (uint32_t i = 0; i < self->edges.count; i++)
            print_edge(&self->out, block, &self->edges.items[i]);
    }
    self->edges.count = 0;
    self->is_first_block = false;
}
