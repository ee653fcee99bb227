#include "dxbc/debug/comments.h"

#include "base/text/marks.h"

/* It stands in for the text's own hook, and calls that too, so the plain listing's loop has no test for it.
 */
typedef struct debug_comments {
    line_hook hook; /* First, so that its callbacks can find the rest. */
    line_hook *inner;
    dxbc_debug debug;
    uint32_t next;
    const debug_instruction *current; /* NULL on any other line. */
    const debug_place *shown;
} debug_comments;

static void print_words(text *out, span words) {
    ushi_text_foreign(out, words.data, words.length);
}

static void print_comment_row(text *out, const char *start, const char *rest) {
    text_begin_token(out, USH_TOKEN_COMMENT, USH_NONE);
    text_string(out, start);
    text_string(out, rest);
    text_end_token(out);
    text_char(out, '\n');
}

static void print_fault(const dxbc_debug *debug, text *out, debug_notes list) {
    const char *fault = list.last == USH_NONE ? NULL : debug->notes.items[list.last].fault;
    if (fault) {
        text_char(out, '\n');
        print_comment_row(out, "// <internal error> ", fault);
    }
}

static void print_initial_locations(const dxbc_debug *debug, text *out) {
    print_comment_row(out, "//", "");
    print_comment_row(out, "// ", "Initial variable locations:");
    for (uint32_t i = debug->initial_notes.first; i != USH_NONE;) {
        const debug_note *note = &debug->notes.items[i];
        if (note->starts_row) {
            text_begin_token(out, USH_TOKEN_COMMENT, USH_NONE);
            TEXT_LITERAL(out, "//   ");
        }
        print_words(out, note->words);
        i = note->next;
        if (i == USH_NONE)
            break;
        TEXT_LITERAL(out, "; ");
        if (debug->notes.items[i].starts_row) {
            text_end_token(out);
            text_char(out, '\n');
        }
    }
    text_end_token(out);
    print_fault(debug, out, debug->initial_notes);
    text_char(out, '\n');
    print_comment_row(out, "//", "");
}

static void print_line_row(debug_comments *self, text *out, bool needs_blank_line) {
    const debug_place *place = &self->debug.places.items[self->current->place], *last = self->shown;
    bool needs_file = !last || last->file.data != place->file.data || self->current->starts_body;
    if (!needs_file && last->line == place->line)
        return;
    self->shown = place;
    if (needs_blank_line)
        text_char(out, '\n');
    text_begin_token(out, USH_TOKEN_COMMENT, USH_NONE);
    ushi_text_format(out, "#line %u", place->line);
    if (needs_file) {
        TEXT_LITERAL(out, " \"");
        print_words(out, place->file);
        text_char(out, '"');
    }
    text_end_token(out);
    text_char(out, '\n');
}

static void begin_debug_line(line_hook *hook, text *out, uint32_t key) {
    debug_comments *self = (debug_comments *)hook;
    const dxbc_debug *debug = &self->debug;
    bool is_next = self->next < debug->instructions.count && debug->instructions.items[self->next].offset ==
                                                                 key - (uint32_t)debug->program.state.origin;
    bool has_initial = is_next && !self->next && debug->initial_notes.first != USH_NONE;
    self->current = is_next ? &debug->instructions.items[self->next++] : NULL;
    if (has_initial)
        print_initial_locations(debug, out);
    if (is_next && self->current->place != USH_NONE)
        print_line_row(self, out, !has_initial);
    if (self->inner)
        self->inner->begin(self->inner, out, key);
}

static const char *locations_title(uint32_t opcode) {
    switch (opcode) {
    case DXBC_OP_CALL:
    case DXBC_OP_CALLC:
    case DXBC_OP_FCALL: return "// Post-call locations: ";
    case DXBC_OP_ELSE: return "// Prior locations: ";
    default: return "// ";
    }
}

static void print_locations(const dxbc_debug *debug, text *out, const debug_instruction *inst) {
    TEXT_LITERAL(out, "  ");
    text_begin_token(out, USH_TOKEN_COMMENT, USH_NONE);
    const char *separator = locations_title(inst->opcode);
    for (uint32_t i = inst->notes.first; i != USH_NONE; i = debug->notes.items[i].next) {
        text_string(out, separator);
        print_words(out, debug->notes.items[i].words);
        separator = debug->is_sdbg ? ", " : "; ";
    }
    text_end_token(out);
}

static void end_debug_line(line_hook *hook, text *out) {
    const debug_comments *self = (debug_comments *)hook;
    bool has_notes = self->current && self->current->notes.first != USH_NONE;
    if (has_notes)
        print_locations(&self->debug, out, self->current);
    if (self->inner)
        self->inner->end(self->inner, out);
    if (has_notes)
        print_fault(&self->debug, out, self->current->notes);
}

debug_comments *ushi_dxbc_begin_debug_comments(text *out, const container *box,
                                               const ush_dxbc_walker *program) {
    bool is_sdbg = false;
    view part = find_debug_part(box, &is_sdbg);
    debug_comments *self = part.data ? ARENA_ARRAY(&out->job->scratch, debug_comments, 1) : NULL;
    if (!self)
        return NULL;
    *self = (debug_comments){
        .hook = {.begin = begin_debug_line, .end = end_debug_line},
        .inner = out->hook,
        .debug = {.part = part, .is_sdbg = is_sdbg, .wants_variables = true, .program = *program}};
    if (ushi_dxbc_read_debug(out->job, &self->debug))
        out->hook = &self->hook;
    else if (!out->job->status)
        ushi_warn(out->job, self->debug.fault.offset, "the listing leaves out the debug info in %s: %s",
                  is_sdbg ? "SDBG" : "SPDB", self->debug.fault.message);
    return self;
}

void ushi_dxbc_end_debug_comments(text *out, debug_comments *self) {
    out->hook = self->inner;
    close_debug(&self->debug);
}
