#include "code/commenter.h"
#include "base/text/marks.h"

/* Printers nearly always go in order, but spirv-dis can reorder blocks. */
static ush_instruction *find_line(commenter *self, uint32_t key) {
    const code_line *lines = self->code->lines.items;
    uint32_t count = self->code->lines.count, at = self->next_line;
    if (UNLIKELY((at < count && lines[at].key < key) || (at && lines[at - 1].key >= key))) {
        at = 0;
        for (uint32_t end = count; at < end;) {
            uint32_t middle = at + (end - at) / 2;
            if (lines[middle].key < key)
                at = middle + 1;
            else
                end = middle;
        }
    }
    bool is_found = at < count && lines[at].key == key;
    self->next_line = at + is_found;
    uint32_t next_key = self->next_line < count ? lines[self->next_line].key : UINT32_MAX;
    self->hook.first_quiet_key = key + 1;
    self->hook.quiet_key_count = next_key > key ? next_key - key - 1 : 0;
    return is_found ? lines[at].record : NULL;
}

static void open_listing_comment(const commenter *self, text *out, size_t spaces) {
    char *at = put_spaces(text_reserve(out), spaces);
    at = put_string(begin_token(at, out->marks, USH_TOKEN_COMMENT), self->comment_start);
    out->at = PUT_LITERAL(at, " ");
}

/* A token's marks are no part of the listing, and a flush takes them out. */
static uint64_t listing_position(text *out) {
    if (out->marks == MARKS_TOKENS)
        ushi_text_flush(out);
    return text_position(out);
}

static void show_source(commenter *self, text *out, const ush_instruction *record) {
    const ush_source_position *source = record->source, *last = self->shown;
    if (last && self->shown_function == record->function && last->line == source->line &&
        last->file == source->file)
        return;
    self->shown = source;
    self->shown_function = record->function;
    open_listing_comment(self, out, 0);
    ushi_print_source_line(self->sources, out, source);
    text_end_token(out);
    text_char(out, '\n');
}

static void begin_listing_line(line_hook *hook, text *out, uint32_t key) {
    commenter *self = (commenter *)hook;
    ush_instruction *record = self->record = find_line(self, key);
    if (!record)
        return;
    if (self->sources && record->source)
        show_source(self, out, record);
    record->listing_offset = listing_position(out);
}

static span escaped_name(commenter *self, const ush_reference *reference) {
    span *name = &self->escaped_names[reference->number];
    if (!name->data) {
        ushi_text_name(&self->pool, reference->name);
        *name = text_take(&self->pool);
    }
    return *name;
}

static char *put_place(char *at, const ush_instruction *record) {
    if (record->offset != USH_NONE)
        at = PUT_LITERAL(ushi_put_hex(PUT_LITERAL(at, "0x"), record->offset, 8, LOWER_HEX), ", ");
    return put_unsigned(PUT_LITERAL(at, "index "), record->index);
}

static void end_listing_line(line_hook *hook, text *out) {
    commenter *self = (commenter *)hook;
    ush_instruction *record = self->record;
    if (!record)
        return;
    bool shows_place = self->shows_places && record->index != USH_NONE;
    uint32_t count = self->shows_references ? record->reference_count : 0;
    if (shows_place || count) {
        open_listing_comment(self, out, 2);
        char *at = shows_place ? put_place(out->at, record) : out->at;
        if (shows_place && count)
            at = PUT_LITERAL(at, ": ");
        text_marks marks = unless_colors(out->marks);
        for (uint32_t i = 0; i < count; i++) {
            const ush_reference *reference = record->references[i];
            at = put_string(begin_token(at, marks, USH_TOKEN_COMMENT), reference_separator(record, i));
            at = begin_named_token(at, marks, USH_TOKEN_REFERENCE, reference->number);
            at = text_span(out, at, escaped_name(self, reference));
        }
        out->at = at;
        text_end_token(out);
    }
    record->listing_size = (uint32_t)MIN(listing_position(out) - record->listing_offset, UINT32_MAX);
}

bool ushi_commenter_open(commenter *self, const code_builder *code) {
    arena *scratch = &code->job->scratch;
    *self = (commenter){.hook = {.begin = begin_listing_line, .end = end_listing_line},
                        .code = code,
                        .comment_start = ush_format_traits_of(code->result->format)->comment_start,
                        .escaped_names = ARENA_ZEROED(scratch, span, code->references.count)};
    return self->escaped_names && ushi_text_open_pool(&self->pool, scratch, 0);
}
