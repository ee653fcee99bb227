/* The general listing, with spirv-dis's options: comments, offsets, nesting and reordered blocks. */
#include "spirv/list/flow.h"
#include "spirv/list/print.h"

enum { MIN_COMMENT_COLUMN = 50, WIDEST_SHARED_COLUMN = 256, NESTING_STEP = 2 };

/* An id's OpDecorate instructions so far, as a list. Its links are indexes plus one. */
typedef struct decoration_link {
    instruction decorate;
    uint32_t next;
} decoration_link;

typedef struct decoration_list {
    uint32_t first, last;
} decoration_list;

typedef struct annotator {
    printer *printer;
    text *out;
    uint32_t flags;
    text line;             /* A line is measured before its comment is placed. */
    size_t comment_column; /* Of the line before, if it had a comment. */
    id_table decorations;
    VECTOR(decoration_link) links;
    bool has_debug_heading, has_annotation_heading, has_type_heading;
    flow graph;
} annotator;

/* ---- Headings ---- */

/* spirv-dis gives its comments no colour. */
static void mark_as_comment(text *out) {
    out->at = begin_token(text_reserve(out), unless_colors(out->marks), USH_TOKEN_COMMENT);
}

static void end_comment_mark(text *out) {
    out->at = end_token(text_reserve(out), unless_colors(out->marks));
}

static void print_heading(annotator *state, bool *is_printed, const char *heading) {
    if (!*is_printed)
        ushi_text_format(state->out, "\n%*s; %s\n", (int)state->printer->indent, "", heading);
    *is_printed = true;
}

static void print_headings(annotator *state, instruction inst) {
    const grammar_entry *entry = find_opcode(inst.opcode);
    text *out = state->out;
    if (!(state->flags & USH_LIST_COMMENT) || !entry)
        return;
    mark_as_comment(out);
    if (inst.opcode == OP_FUNCTION) {
        char name[2 * LONGEST_BASE_NAME];
        *put_id(name, state->printer->names, word_at(inst, 2)) = 0;
        ushi_text_format(out, "%s%*s; Function %s\n", state->flags & USH_LIST_NESTED_INDENT ? "\n\n" : "\n",
                         (int)state->printer->indent, "", name + 1);
    } else if (entry->opcode_class == USH_SPIRV_CLASS_ANNOTATION && inst.opcode != OP_DECORATION_GROUP) {
        print_heading(state, &state->has_annotation_heading, "Annotations");
    } else if (entry->opcode_class == USH_SPIRV_CLASS_DEBUG) {
        print_heading(state, &state->has_debug_heading, "Debug Information");
    } else if (entry->flags & OPENS_TYPES) {
        print_heading(state, &state->has_type_heading, "Types, variables and constants");
    }
    end_comment_mark(out);
}

/* ---- Comments at the ends of lines ---- */

static bool remember_decoration(annotator *state, instruction decorate) {
    decoration_list *list = ID_CLAIM(&state->decorations, decoration_list, word_at(decorate, 1));
    if (!list || !VECTOR_PUSH(state->decorations.memory, &state->links, ((decoration_link){decorate, 0})))
        return false;
    *(list->last ? &state->links.items[list->last - 1].next : &list->first) = state->links.count;
    list->last = state->links.count;
    return true;
}

static size_t width_without_colors(const char *at, const char *end) {
    size_t width = 0;
    while (at < end) {
        const char *escape = memchr(at, '\x1b', (size_t)(end - at));
        width += (size_t)((escape ? escape : end) - at);
        const char *last = escape ? memchr(escape, 'm', (size_t)(end - escape)) : NULL;
        at = last ? last + 1 : end;
    }
    return width;
}

static size_t width_without_token_marks(const char *at, const char *end) {
    size_t width = 0;
    for (; at < end; at += *at ? 1 : (uint8_t)at[1] == END_OF_TOKEN ? END_MARK_SIZE : TOKEN_MARK_SIZE)
        width += *at != 0;
    return width;
}

/* Moves the line to the output, and pads it so that comments on consecutive lines share a column. */
static void open_comment(annotator *state) {
    text *line = &state->line;
    size_t width = line->marks == MARKS_TOKENS ? width_without_token_marks(line->base, line->at)
                                               : width_without_colors(line->base, line->at);
    size_t column = (size_t)round_up(MAX(MAX(width + 2, state->comment_column), MIN_COMMENT_COLUMN), 4);
    state->comment_column = MIN(column, WIDEST_SHARED_COLUMN);
    text_bytes(state->out, line->base, (size_t)(line->at - line->base));
    line->at = line->base;
    ushi_text_spaces(state->out, column - width);
    mark_as_comment(state->out);
    TEXT_LITERAL(state->out, "; ");
}

static void print_comment(annotator *state, instruction inst, bool shows_id, uint32_t link) {
    text *out = state->out;
    const char *separator = "";
    open_comment(state);
    if (state->flags & USH_LIST_OFFSETS) {
        char *at = PUT_LITERAL(begin_token(text_reserve(out), out->marks, USH_TOKEN_COMMENT), "0x");
        at = ushi_put_hex(at, stream_offset(state->printer->input, inst), 8, LOWER_HEX);
        out->at = out->marks == MARKS_COLORS ? put_color_end(at) : at;
        separator = ", ";
    }
    if (shows_id)
        ushi_text_format(out, "%sid %%%u", separator, word_at(inst, 1));
    for (; link; link = state->links.items[link - 1].next) {
        text_string(out, separator);
        ushi_spirv_print_operands(state->printer, out, state->links.items[link - 1].decorate,
                                  find_opcode(OP_DECORATE), 2, true);
        separator = ", ";
    }
    end_comment_mark(out);
}

/* ---- Lines ---- */

/* Whether USH_LIST_HANDLE_UNKNOWN_OPCODES lists it as numbers although the opcode is known. */
static bool is_partly_unknown(const ush_spirv_tracker *tracker, instruction inst,
                              const grammar_entry *entry) {
    if (inst.opcode == OP_EXT_INST) {
        const tracked_id *import = tracked(tracker, word_at(inst, 3));
        if (import->role == ROLE_IMPORT && import->set <= LAST_SET &&
            !(ushi_spirv_groups[import->set].flags & IS_NON_SEMANTIC) &&
            !find_value(import->set, word_at(inst, 4)))
            return true;
    }
    return (inst.count == 1 && entry->pattern) || ushi_spirv_has_unknown_enum(tracker, inst, entry);
}

static bool print_line(annotator *state, instruction inst, size_t nesting) {
    const grammar_entry *entry = find_opcode(inst.opcode);
    if (entry && state->flags & USH_LIST_HANDLE_UNKNOWN_OPCODES &&
        is_partly_unknown(state->printer->tracker, inst, entry))
        entry = NULL;
    bool comments = entry && state->flags & USH_LIST_COMMENT, shows_id = comments && inst.opcode == OP_NAME;
    uint32_t link =
        comments && entry->result_word
            ? ID_FIND(&state->decorations, decoration_list, word_at(inst, entry->result_word))->first
            : 0;
    bool has_comment = shows_id || link || (entry && state->flags & USH_LIST_OFFSETS);

    if (inst.opcode == OP_LABEL && state->flags & USH_LIST_NESTED_INDENT)
        text_char(state->out, '\n');
    state->out->at =
        begin_code_line(state->out, state->out->at, (uint32_t)stream_offset(state->printer->input, inst));
    if (!ushi_spirv_print_instruction(state->printer, has_comment ? &state->line : state->out, inst, entry,
                                      nesting))
        return false;
    if (has_comment)
        print_comment(state, inst, shows_id, link);
    else
        state->comment_column = 0;
    state->out->at = end_code_line(state->out, text_reserve(state->out));
    if (comments && inst.opcode == OP_DECORATE)
        remember_decoration(state, inst);
    return !state->out->job->status;
}

static bool print_block(annotator *state, const flow_block *block) {
    size_t step = state->flags & USH_LIST_NESTED_INDENT ? NESTING_STEP : 0;
    instruction inst = block->label;
    bool printed = print_line(state, inst, block->depth * step);
    while (printed && inst.words != block->last.words && next_instruction(state->printer->input, &inst))
        printed = print_line(state, inst, (block->depth + 1) * step);
    return printed;
}

static bool print_held_blocks(annotator *state) {
    flow *graph = &state->graph;
    bool printed = !graph->blocks.count || ushi_spirv_flow_arrange(graph);
    for (uint32_t i = 0; printed && i < graph->blocks.count; i++) {
        uint32_t index = state->flags & USH_LIST_REORDER_BLOCKS ? graph->order.items[i] : i;
        printed = print_block(state, &graph->blocks.items[index]);
    }
    graph->blocks.count = 0;
    return printed;
}

bool ushi_spirv_print_annotated(printer *instruction_printer, text *out) {
    const stream *input = instruction_printer->input;
    arena *memory = &input->job->scratch;
    annotator state = {.printer = instruction_printer, .out = out, .flags = instruction_printer->flags};
    bool holds_blocks = state.flags & (USH_LIST_NESTED_INDENT | USH_LIST_REORDER_BLOCKS);
    if (!ushi_text_open_pool(&state.line, memory, 0) ||
        !ushi_spirv_ids_init(&state.decorations, memory,
                             state.flags & USH_LIST_COMMENT ? &input->header : NULL,
                             sizeof(decoration_list)) ||
        !ushi_spirv_flow_init(&state.graph, memory, instruction_printer->tracker,
                              holds_blocks ? &input->header : NULL))
        return false;
    state.line.escape_controls = out->escape_controls;
    state.line.marks = out->marks;

    bool going = true;
    for (instruction inst = before_first(input); going && next_instruction(input, &inst);) {
        print_headings(&state, inst);
        if (holds_blocks && inst.opcode != OP_FUNCTION_END &&
            (inst.opcode == OP_LABEL || state.graph.blocks.count))
            going = ushi_spirv_flow_add(&state.graph, inst);
        else
            going = print_held_blocks(&state) && print_line(&state, inst, 0);
    }
    return going && print_held_blocks(&state);
}
