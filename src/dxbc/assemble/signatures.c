/* Assembles the tables of inputs, outputs and patch constants into their parts. A row is read by its words,
 * so its columns need not line up. */
#include "dxbc/assemble/comments.h"
#include "dxbc/list/tables.h"

/* In a listing of our own, a title, the columns' names and a rule come before the rows. */
enum { LINES_BEFORE_ROWS = 3, USED_COLUMN_WIDTH = 7 };

static const char *const table_names[] = {"input", "output", "patch constant"};

typedef struct signature_draft {
    VECTOR(ush_signature_row) rows;
    view old_part;
    bool is_listed, is_edited;
} signature_draft;

/* ---- A row ---- */

static const char *word_end(const char *at) {
    return at + strcspn(at, " \t\r\n");
}

/* Gives the index of the cell that is the word at `at`, or USH_NONE. */
static uint32_t find_cell(const char *at, const cell *cells, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (ushi_dxbc_after_word(at, cells[i].letters))
            return i;
    }
    return USH_NONE;
}

#define FIND_CELL(at, cells) find_cell(at, cells, COUNT_OF(cells))

static bool is_mask_word(const char *at) {
    size_t length = strspn(at, "xyzwXYZW");
    return length && !is_word_character(at[length]);
}

/* A row with a typo must not pass for a remark, so two of a row's four signs are enough. */
static bool looks_like_row(const char *at) {
    if (*at == '/')
        return false;
    const char *second = after_blanks(word_end(at)), *third = after_blanks(word_end(second));
    bool has_value = false, has_format = false;
    for (at = second; *at && *at != '\n'; at = after_blanks(word_end(at))) {
        /* As prose has "none", "target" and "depth" too, only capitals count here. */
        has_value |= *at < 'a' && FIND_CELL(at, ushi_dxbc_signature_values) != USH_NONE;
        has_format |= FIND_CELL(at, ushi_dxbc_signature_types) != USH_NONE ||
                      FIND_CELL(at, ushi_dxbc_signature_precisions) != USH_NONE;
    }
    return is_digit(*second) + is_mask_word(third) + has_value + has_format >= 2;
}

static bool read_semantic(assembler *self, ush_signature_row *row) {
    const char *at = self->at;
    if (lower_case(at[0]) == 'm' && is_digit(at[1]) && at[2] == ':') {
        self->at++;
        if (!ushi_dxbc_read_number(self, STREAM_COUNT - 1, &row->stream))
            return false;
        at = ++self->at;
    }
    size_t length = (size_t)(word_end(at) - at);
    if (!length || length >= MAX_SEMANTIC_SIZE)
        return ushi_dxbc_expected(self, "a semantic such as TEXCOORD");
    row->semantic = ushi_arena_string(&self->job->scratch, at, length);
    self->at += length;
    return !self->job->status && ushi_dxbc_read_number(self, UINT32_MAX, &row->semantic_index);
}

/* fxc leaves a blank for each letter that a mask lacks, as in `x z`. */
static uint32_t take_mask(assembler *self) {
    uint32_t mask = 0;
    while (is_mask_word(after_blanks(self->at)))
        for (peek(self); is_letter(*self->at); self->at++)
            mask |= 1U << component_of(*self->at);
    return mask;
}

static bool read_place(assembler *self, ush_signature_row *row) {
    if (!ushi_dxbc_take_word(self, "N/A")) {
        row->mask = take_mask(self);
        return ushi_dxbc_read_number(self, SIGNATURE_REGISTERS - 1, &row->register_index);
    }
    if (!is_letter(peek(self)))
        return ushi_dxbc_expected(self, "a register such as oDepth, since the mask is N/A");
    self->at = word_end(self->at);
    row->mask = 1;
    row->register_index = USH_NONE;
    return true;
}

static bool read_system_value(assembler *self, bool has_targets, ush_signature_row *row) {
    uint32_t value = FIND_CELL(after_blanks(self->at), ushi_dxbc_signature_values);
    if (value == USH_NONE)
        return ushi_dxbc_expected(self, "a system value such as NONE, POS or TARGET");
    row->system_value = has_targets && value >= VALUE_TARGET ? 0 : value;
    self->at = after_blanks(self->at) + ushi_dxbc_signature_values[value].length;
    return true;
}

static bool read_format(assembler *self, ush_signature_row *row) {
    enum { UINT = 1, SINT, FLOAT };
    static const uint8_t types_by_precision[] = {0, FLOAT, FLOAT, 0, SINT, UINT};
    const char *at = after_blanks(self->at);
    uint32_t precision = FIND_CELL(at, ushi_dxbc_signature_precisions);
    row->minimum_precision = precision == USH_NONE ? 0 : precision;
    row->component_type =
        precision == USH_NONE ? FIND_CELL(at, ushi_dxbc_signature_types) : types_by_precision[precision];
    if (row->component_type == USH_NONE)
        return ushi_dxbc_expected(self, "a format such as float, uint or int");
    for (self->at = at; is_word_character(*self->at);)
        self->at++;
    return true;
}

/* What stands to the right of the last column is a remark. */
static bool read_use(assembler *self, bool is_input, ush_signature_row *row) {
    const char *start = self->at;
    uint32_t used = ushi_dxbc_take_word(self, "YES")  ? 1
                    : ushi_dxbc_take_word(self, "NO") ? 0
                                                      : take_mask(self);
    row->access_mask = is_input ? used : ~used & 15;
    return at_line_end(self) || self->at - start > USED_COLUMN_WIDTH ||
           ushi_dxbc_expected(self, "the components that are used, such as xy");
}

static bool read_row(assembler *self, signature_kind kind, ush_signature_row *row) {
    uint32_t stage = self->profile.kind;
    return read_semantic(self, row) && read_place(self, row) &&
           read_system_value(self, kind == OUTPUTS && stage == SHADER_PIXEL, row) && read_format(self, row) &&
           read_use(self, kind == INPUTS || (kind == PATCH_CONSTANTS && stage == SHADER_DOMAIN), row);
}

/* ---- A table ---- */

static uint32_t stream_of(const ush_signature_row *row) {
    return row->stream == USH_NONE ? 0 : row->stream;
}

/* Direct3D links stages by semantic and by register, so each must be one row's alone. */
static bool check_pair(assembler *self, const ush_signature_row *row, const ush_signature_row *other,
                       const char *at) {
    if (stream_of(row) != stream_of(other))
        return true;
    if (row->semantic_index == other->semantic_index && equal_ignoring_case(row->semantic, other->semantic))
        return INCONSISTENT(self->job, offset_of(self, at), "the table has another row for %.64s%u",
                            row->semantic, row->semantic_index);
    return row->register_index != other->register_index || row->register_index == USH_NONE ||
           !(row->mask & other->mask) ||
           INCONSISTENT(self->job, offset_of(self, at),
                        "this row shares a component of register %u with %.64s%u", row->register_index,
                        other->semantic, other->semantic_index);
}

/* `typed` has the place of each row that is not the original's, and otherwise NULL. */
static bool check_rows(assembler *self, const signature_draft *draft, const char *const *typed) {
    for (uint32_t i = 0; i < draft->rows.count; i++)
        for (uint32_t j = 0; typed[i] && j < draft->rows.count && !self->job->status; j++)
            if (j < i || !typed[j])
                check_pair(self, &draft->rows.items[i], &draft->rows.items[j], typed[i]);
    return !self->job->status;
}

/* Indexes the original's rows by their text. A row that reads as it did keeps what its text does not show. */
static bool index_old_rows(job *work, const comment_table *shown, const ush_signature *old,
                           string_set *rows) {
    for (uint32_t i = 0; shown->count == (uint64_t)old->row_count + LINES_BEFORE_ROWS && i < old->row_count;
         i++) {
        const comment_line *line = &shown->items[LINES_BEFORE_ROWS + i];
        uint32_t entry = ushi_string_set_add(rows, &work->scratch, line->words, line->length);
        if (entry == USH_NONE)
            return false;
        rows->entries.items[entry].value = i;
    }
    return true;
}

/* Gives the index of the original's row that reads as this line does, or USH_NONE. A second copy is new. */
static uint32_t take_old_row(string_set *rows, const comment_line *line) {
    uint32_t entry = ushi_string_set_find(rows, line->words, line->length);
    if (entry >= rows->entries.count)
        return USH_NONE;
    uint32_t index = rows->entries.items[entry].value;
    rows->entries.items[entry].value = USH_NONE;
    return index;
}

static bool read_rows(assembler *self, signature_kind kind, const comment_table *lines,
                      const comment_table *shown, const ush_signature *old, signature_draft *draft) {
    job *work = self->job;
    string_set old_rows = {0};
    const char **typed = ARENA_ZEROED(&work->scratch, const char *, MIN(lines->count, MAX_SIGNATURE_ROWS));
    if (!typed || !index_old_rows(work, shown, old, &old_rows))
        return false;
    for (uint32_t i = 0; i < lines->count; i++) {
        const comment_line *line = &lines->items[i];
        uint32_t source = take_old_row(&old_rows, line), count = draft->rows.count;
        bool is_row = source != USH_NONE || (!line->is_title && looks_like_row(line->at));
        const char *after_no = after_name(line->at, "no ");
        /* A title alone may be a remark. */
        draft->is_listed |=
            is_row || is_signature_heading(line->at) || (after_no && after_name(after_no, table_names[kind]));
        if (!is_row)
            continue;
        if (count == MAX_SIGNATURE_ROWS)
            return MALFORMED(work, offset_of(self, line->at), "the %s signature has more than %d rows",
                             table_names[kind], MAX_SIGNATURE_ROWS);
        ush_signature_row row = source == USH_NONE ? (ush_signature_row){0} : *old->rows[source];
        typed[count] = source == USH_NONE ? line->at : NULL;
        self->at = line->at;
        if ((source == USH_NONE && !read_row(self, kind, &row)) ||
            !VECTOR_PUSH(&work->scratch, &draft->rows, row))
            return false;
        draft->is_edited |= source != count;
    }
    draft->is_edited = draft->is_listed &&
                       (draft->is_edited || draft->rows.count != old->row_count || !draft->old_part.data);
    return check_rows(self, draft, typed);
}

static bool is_same_table(const comment_table *a, const comment_table *b) {
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++)
        if (!is_same_line(&a->items[i], &b->items[i]))
            return false;
    return a->count == b->count;
}

static bool read_signature(assembler *self, signature_kind kind, const comment_tables *listed,
                           const original_tables *original, signature_draft *draft) {
    job *work = self->job;
    const comment_table *lines = &listed->tables[kind], *shown = &original->shown.tables[kind];
    ush_signature old = {0};
    view listing = work->source;
    draft->old_part = original->box ? ushi_dxbc_find_signature(original->box, kind) : (view){0};
    work->source = (view){0};
    if (draft->old_part.data &&
        !ushi_signature_read(work, &work->scratch, draft->old_part, self->profile.kind, &old))
        return false;
    work->source = listing;
    if (lines->count && !is_same_table(lines, shown) && !read_rows(self, kind, lines, shown, &old, draft))
        return false;
    /* The rows are needed even so, if another table changes the form of all. */
    if (!draft->is_edited) {
        draft->rows.count = 0;
        for (uint32_t i = 0; i < old.row_count && !work->status; i++)
            (void)VECTOR_PUSH(&work->scratch, &draft->rows, *old.rows[i]);
    }
    return !work->status;
}

/* ---- The parts ---- */

static const char *part_name_for(const assembler *self, signature_kind kind, const signature_draft *draft,
                                 bool has_precision) {
    static const char *const names[][2] = {{"ISGN", "ISG1"}, {"OSGN", "OSG1"}, {"PCSG", "PSG1"}};
    const char *old = draft->old_part.data ? part_name(draft->old_part) : NULL;
    bool has_streams =
        old ? old[3] == '5'
            : kind == OUTPUTS && self->profile.kind == SHADER_GEOMETRY && self->profile.model_major >= 5;
    for (uint32_t i = 0; i < draft->rows.count; i++)
        has_streams |= stream_of(&draft->rows.items[i]) != 0;
    if (has_streams && kind == OUTPUTS && !has_precision)
        return "OSG5";
    return names[kind][has_precision || has_streams];
}

static bool store_signature(assembler *self, const signature_draft *draft, const char *name,
                            part_list *parts) {
    named_part *old = draft->old_part.data ? ushi_parts_find(parts, part_name(draft->old_part)) : NULL;
    view bytes;
    if (!ushi_signature_write_as_fxc(self->job, name, draft->rows.items, draft->rows.count, &bytes))
        return false;
    self->has_new_signature = true;
    if (old)
        *old = (named_part){name, bytes};
    return old || ushi_parts_set(self->job, parts, name, bytes);
}

static bool needs_precision(const signature_draft *draft) {
    for (uint32_t i = 0; draft->is_edited && i < draft->rows.count; i++)
        if (draft->rows.items[i].minimum_precision && draft->rows.items[i].minimum_precision != USH_NONE)
            return true;
    return false;
}

/* fxc always writes the inputs and outputs, so a shader that has none needs no table to say so. */
static bool stand_in_for_table(assembler *self, signature_kind kind, uint32_t first_variable,
                               signature_draft *draft) {
    draft->is_edited = kind != PATCH_CONSTANTS;
    return first_variable == USH_NONE ||
           FAIL(with_remedy(self->job, USH_REMEDY_GIVE_ORIGINAL), USH_ERROR_ARGUMENT, first_variable,
                "this register needs the %s signature, but the comments before the profile lack that table",
                table_names[kind]);
}

bool ushi_dxbc_assemble_signatures(assembler *self, const comment_tables *listed,
                                   const original_tables *original, const program_facts *program,
                                   bool has_precision, part_list *parts) {
    signature_draft drafts[SIGNATURE_KINDS] = {0};
    if (listed->untitled && !original->shown.untitled)
        return MALFORMED(self->job, offset_of(self, listed->untitled),
                         "this table needs a title before it, such as '// Output signature:'");
    for (signature_kind kind = INPUTS; kind < SIGNATURE_KINDS; kind++) {
        if (!read_signature(self, kind, listed, original, &drafts[kind]) ||
            (!original->box && !drafts[kind].is_listed &&
             !stand_in_for_table(self, kind, program->first_variable[kind], &drafts[kind])))
            return false;
        has_precision |= needs_precision(&drafts[kind]);
    }
    /* fxc's order is inputs and then outputs, and a domain shader's patch constants are inputs. */
    bool is_domain = self->profile.kind == SHADER_DOMAIN;
    const signature_kind order[] = {INPUTS, is_domain ? PATCH_CONSTANTS : OUTPUTS,
                                    is_domain ? OUTPUTS : PATCH_CONSTANTS};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const signature_draft *draft = &drafts[order[i]];
        bool had_precision = draft->old_part.data && part_name(draft->old_part)[3] == '1';
        bool changes_form = draft->old_part.data && has_precision && !had_precision;
        if ((draft->is_edited || changes_form) &&
            !store_signature(self, draft,
                             part_name_for(self, order[i], draft, has_precision || had_precision), parts))
            return false;
    }
    return true;
}
