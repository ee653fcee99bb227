/* Tests each pair of lines, and writes those that differ as a unified diff in the new shader's order. */
#include "base/text/marks.h"
#include "code/diff/diff.h"

enum { CONTEXT_LINES = 3, LONGEST_FUNCTION_NAME = 200 };

typedef struct diff_row {
    char sign; /* '-' for a line of the old shader; '+' or ' ' for one of the new. */
    uint32_t line;
    uint32_t opening; /* The line of the same shader that opened its body, or USH_NONE. */
} diff_row;

typedef struct diff_writer {
    code_differ *diff;
    text *out;
    bool has_colors;
    VECTOR(diff_row) rows;
    string_set new_names;
} diff_writer;

/* `before` is of the old shader. */
static bool is_line_kept(const code_differ *self, const listed_line *before) {
    if (before->partner == USH_NONE)
        return false;
    const code_side *old = &self->sides[OLD_CODE];
    const listed_line *after = line_of(self, NEW_CODE, before->partner);
    if (before->shape != after->shape || before->mention_count != after->mention_count)
        return false;
    const symbol_mention *first = mentions_in(old, before),
                         *second = mentions_in(&self->sides[NEW_CODE], after);
    for (uint32_t i = 0; i < before->mention_count; i++)
        if (old->symbols.items[first[i].symbol].partner != second[i].symbol)
            return false;
    return true;
}

bool ushi_code_differs(const code_differ *self) {
    uint32_t count = self->sides[OLD_CODE].lines.count;
    for (uint32_t i = 0; i < count; i++)
        if (!is_line_kept(self, line_of(self, OLD_CODE, i)))
            return true;
    return count != self->sides[NEW_CODE].lines.count;
}

/* ---- The order of the rows ---- */

static void add_diff_row(diff_writer *self, char sign, uint32_t line, uint32_t opening) {
    (void)VECTOR_PUSH(self->diff->memory, &self->rows, ((diff_row){sign, line, opening}));
}

/* Adds old lines up to the next that has a partner. They are in a body, or are whole things. */
static void add_removed_rows(diff_writer *self, uint32_t first, uint32_t opening) {
    const code_side *old = &self->diff->sides[OLD_CODE];
    uint32_t end = opening == USH_NONE ? old->lines.count : old->lines.items[opening].end;
    for (uint32_t i = first; i < end && old->lines.items[i].partner == USH_NONE; i++)
        add_diff_row(self, '-', i, opening);
}

static void add_rows_of_line(diff_writer *self, uint32_t line, uint32_t opening) {
    uint32_t old = line_of(self->diff, NEW_CODE, line)->partner;
    uint32_t old_opening = opening == USH_NONE ? USH_NONE : line_of(self->diff, NEW_CODE, opening)->partner;
    bool is_kept = old != USH_NONE && is_line_kept(self->diff, line_of(self->diff, OLD_CODE, old));
    if (old != USH_NONE && !is_kept)
        add_diff_row(self, '-', old, old_opening);
    add_diff_row(self, is_kept ? ' ' : '+', line, opening);
    if (old != USH_NONE && old_opening != USH_NONE)
        add_removed_rows(self, old + 1, old_opening);
}

static void list_diff_rows(diff_writer *self) {
    const code_side *fresh = &self->diff->sides[NEW_CODE];
    if (!VECTOR_RESERVE(self->diff->memory, &self->rows, fresh->lines.count))
        return;
    add_removed_rows(self, 0, USH_NONE);
    for (uint32_t i = 0; i < fresh->lines.count; i = fresh->lines.items[i].end) {
        const listed_line *line = &fresh->lines.items[i];
        for (uint32_t inner = i; inner < line->end; inner++)
            add_rows_of_line(self, inner, line->flags & LINE_OPENS_BODY ? i : USH_NONE);
        if (line->partner != USH_NONE)
            add_removed_rows(self, line_of(self->diff, OLD_CODE, line->partner)->end, USH_NONE);
    }
}

/* ---- Lines ---- */

/* A string may hold a line feed, which would start a row of its own. */
static void put_listed_text(diff_writer *self, const char *bytes, size_t size) {
    for (const char *feed; (feed = memchr(bytes, '\n', size)); bytes = feed + 1) {
        text_bytes(self->out, bytes, (size_t)(feed - bytes));
        TEXT_LITERAL(self->out, "\\x0a");
        size -= (size_t)(feed + 1 - bytes);
    }
    text_bytes(self->out, bytes, size);
}

static void gather_new_names(diff_writer *self) {
    const code_side *fresh = &self->diff->sides[NEW_CODE];
    for (uint32_t i = 0; i < fresh->symbols.count; i++) {
        for (int is_definition = 0; is_definition < 2; is_definition++) {
            uint32_t mention = fresh->symbols.items[i].spellings[is_definition];
            span name =
                mention == USH_NONE ? (span){0} : mention_text(fresh, &fresh->mentions.items[mention]);
            if (name.length && !self->diff->job->status)
                ushi_string_set_add(&self->new_names, self->diff->memory, name.data, name.length);
        }
    }
}

/* An old symbol goes by its partner's name. One that has none gains a prime, if its own name is taken. */
static void put_old_symbol(diff_writer *self, const symbol_mention *mention) {
    const code_side *old = &self->diff->sides[OLD_CODE], *fresh = &self->diff->sides[NEW_CODE];
    uint32_t partner = old->symbols.items[mention->symbol].partner;
    span name = mention_text(old, mention);
    if (!name.length)
        return;
    for (int other = 0; partner != USH_NONE && other < 2; other++) {
        uint32_t spelling = fresh->symbols.items[partner].spellings[mention->is_definition ^ other];
        if (spelling != USH_NONE && fresh->mentions.items[spelling].size) {
            name = mention_text(fresh, &fresh->mentions.items[spelling]);
            put_listed_text(self, name.data, name.length);
            return;
        }
    }
    put_listed_text(self, name.data, name.length);
    if (ushi_string_set_find(&self->new_names, name.data, name.length) != USH_NONE)
        text_char(self->out, '\'');
}

static void put_diff_row(diff_writer *self, diff_row row) {
    const code_side *side = &self->diff->sides[row.sign == '-' ? OLD_CODE : NEW_CODE];
    const listed_line *line = &side->lines.items[row.line];
    bool is_colored = self->has_colors && row.sign != ' ';
    if (is_colored)
        text_string(self->out, row.sign == '-' ? "\x1b[31m" : "\x1b[32m");
    text_char(self->out, row.sign);
    uint32_t at = line->offset, end = at + line->size;
    for (uint32_t i = 0; row.sign == '-' && i < line->mention_count; i++) {
        const symbol_mention *mention = &mentions_in(side, line)[i];
        if (!mention->size)
            continue;
        put_listed_text(self, side->text.items + at, mention->offset - at);
        put_old_symbol(self, mention);
        at = mention->offset + mention->size;
    }
    put_listed_text(self, side->text.items + at, end > at ? end - at : 0);
    if (is_colored)
        self->out->at = put_color_end(text_reserve(self->out));
    text_char(self->out, '\n');
}

/* ---- Hunks ---- */

static void put_function_name(diff_writer *self, diff_row row) {
    const code_side *side = &self->diff->sides[row.sign == '-' ? OLD_CODE : NEW_CODE];
    const listed_line *opening = row.opening == USH_NONE ? NULL : &side->lines.items[row.opening];
    if (!opening || opening->defined == USH_NONE)
        return;
    if (row.sign == '-') {
        put_function_name(self, (diff_row){'+', 0, opening->partner});
        return;
    }
    span name = mention_text(side, &mentions_in(side, opening)[opening->defined]);
    text_char(self->out, ' ');
    ushi_text_escaped(self->out, name.data, MIN(name.length, LONGEST_FUNCTION_NAME));
}

/* `passed` counts each side's lines before the hunk, and afterwards those in it too. */
static void put_hunk(diff_writer *self, uint32_t start, uint32_t first_change, uint32_t end,
                     uint32_t passed[2]) {
    const diff_row *rows = self->rows.items;
    uint32_t counts[2] = {0, 0};
    for (uint32_t i = start; i < end; i++) {
        counts[OLD_CODE] += rows[i].sign != '+';
        counts[NEW_CODE] += rows[i].sign != '-';
    }
    ushi_text_format(self->out, "@@ -%u,%u +%u,%u @@", passed[OLD_CODE] + (counts[OLD_CODE] > 0),
                     counts[OLD_CODE], passed[NEW_CODE] + (counts[NEW_CODE] > 0), counts[NEW_CODE]);
    put_function_name(self, rows[first_change]);
    text_char(self->out, '\n');
    /* In each run of changes, the old lines come first. */
    for (uint32_t i = start, run = start; i <= end; i++) {
        for (; (i == end || rows[i].sign == ' ') && run <= i; run++)
            if (run < end && rows[run].sign != '-')
                put_diff_row(self, rows[run]);
        if (i < end && rows[i].sign == '-')
            put_diff_row(self, rows[i]);
    }
    passed[OLD_CODE] += counts[OLD_CODE];
    passed[NEW_CODE] += counts[NEW_CODE];
}

static void put_hunks(diff_writer *self) {
    const diff_row *rows = self->rows.items;
    uint32_t count = self->rows.count, passed[2] = {0, 0};
    for (uint32_t i = 0, written = 0; i < count && !self->diff->job->status; i++) {
        if (rows[i].sign == ' ')
            continue;
        uint32_t first = i, start = i - MIN(i - written, CONTEXT_LINES);
        for (uint32_t next = i + 1; next < count && next - i <= 2 * CONTEXT_LINES + 1; next++)
            i = rows[next].sign == ' ' ? i : next;
        passed[OLD_CODE] += start - written;
        passed[NEW_CODE] += start - written;
        written = MIN(i + 1 + CONTEXT_LINES, count);
        put_hunk(self, start, first, written, passed);
    }
}

void ushi_write_code_diff(code_differ *self, const ush_code_diff_options *options, text *out) {
    diff_writer writer = {.diff = self, .out = out, .has_colors = options->list_flags & USH_LIST_COLOR};
    list_diff_rows(&writer);
    gather_new_names(&writer);
    if (self->job->status)
        return;
    TEXT_LITERAL(out, "--- ");
    ushi_text_name(out, options->old_label ? options->old_label : "old");
    TEXT_LITERAL(out, "\n+++ ");
    ushi_text_name(out, options->new_label ? options->new_label : "new");
    text_char(out, '\n');
    put_hunks(&writer);
}
