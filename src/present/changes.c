/* The changes that ush_diff found. */
#include "present/printer.h"

ENUM_KEY(change_kind_key, ush_change_kind)
ENUM_KEY(subject_key, ush_change_subject)

static const field change_fields[] = {
    {FIELD(ush_change, kind, ENUM), .name_of = change_kind_key},
    {FIELD(ush_change, subject, ENUM), .name_of = subject_key},
    {FIELD(ush_change, path, STRING)},
    {FIELD(ush_change, breaks, BOOLEAN)},
    {FIELD(ush_change, before, STRING)},
    {FIELD(ush_change, after, STRING)},
    {FIELD(ush_change, reason, STRING)},
    {0},
};

static const field gap_fields[] = {
    {FIELD(ush_gap, subject, ENUM), .name_of = subject_key},
    {FIELD(ush_gap, path, STRING)},
    {FIELD(ush_gap, reason, STRING)},
    {0},
};

typedef struct changes_scope {
    ush_pipeline pair; /* First, since the rows that list files take the scope for a pipeline. */
    ush_code_verdict code;
    bool knows_code;
} changes_scope;

static void visit_code_changed(visitor *visit, const field *row, const void *record) {
    (void)record;
    const changes_scope *scope = visit->scope;
    if (scope->knows_code)
        visit_boolean(visit, row, scope->code.differs);
}

static void visit_code_diff(visitor *visit, const field *row, const void *record) {
    (void)record;
    ushi_visit_string(visit, row, ((const changes_scope *)visit->scope)->code.diff);
}

static void visit_formats(visitor *visit, const field *row, const void *record) {
    (void)row, (void)record;
    const ush_pipeline *pair = visit->scope;
    for (uint32_t i = 0; i < pair->shader_count; i++)
        ushi_visit_string(visit, &ushi_list_item, ush_format_name(pair->shaders[i]->format));
}

/* Across APIs, having compared nothing is no proof that the builds are alike. */
static const char *verdict_name(const ush_changes *found) {
    if (!found->is_across_apis)
        return found->breaking_count ? "breaking" : found->count ? "compatible" : "same";
    return found->breaking_count ? "unlike" : found->compared_buffer_count ? "alike" : "no_buffers";
}

static void visit_verdict(visitor *visit, const field *row, const void *record) {
    ushi_visit_string(visit, row, verdict_name(record));
}

static void visit_breaks(visitor *visit, const field *row, const void *record) {
    visit_boolean(visit, row, ((const ush_changes *)record)->breaking_count);
}

static const field changes_fields[] = {
    {COMPUTED_LIST("files", ushi_visit_files)},
    {COMPUTED_LIST("formats", visit_formats)},
    {COMPUTED("verdict", visit_verdict)},
    {COMPUTED("breaks", visit_breaks)},
    {COMPUTED("code_changed", visit_code_changed)},
    {FIELD_AS("across_apis", ush_changes, is_across_apis, BOOLEAN)},
    {FIELD_AS("compared_buffers", ush_changes, compared_buffer_count, NUMBER)},
    {LIST(ush_changes, changes, count, RECORDS), .fields = change_fields},
    {LIST_AS("not_compared", ush_changes, gaps, gap_count, RECORDS), .fields = gap_fields},
    {COMPUTED("code_diff", visit_code_diff)},
    {0},
};

static void put_changes(printer *print, const ush_pipeline *pair, const ush_changes *found) {
    bool across = found->is_across_apis;
    const column columns[] = {
        {"", STYLE_BAD, false},
        {"Change", STYLE_PLAIN, false},
        {"Of", STYLE_FAINT, false},
        {"Name", STYLE_STRONG, false},
        {across ? ush_format_traits_of(pair->shaders[0]->format)->title : "Old", STYLE_PLAIN, false},
        {across ? ush_format_traits_of(pair->shaders[1]->format)->title : "New", STYLE_PLAIN, false},
        {"Why", STYLE_FAINT, false}};
    for (BEGIN_TABLE(print, columns, 0, false); ushi_next_table_pass(print);) {
        const char *mark = across ? "differs" : "breaks";
        for (uint32_t i = 0; i < found->count; i++) {
            const ush_change *change = found->changes[i];
            ushi_cell_text(print, change->breaks ? mark : NULL);
            ushi_cell_text(print, ush_change_kind_name(change->kind));
            ushi_cell_text(print, ush_change_subject_name(change->subject));
            ushi_cell_text(print, change->path);
            ushi_cell_text(print, change->before);
            ushi_cell_text(print, change->after);
            ushi_cell_text(print, change->reason);
        }
    }
    text_string(&print->out, found->count ? "\n" : "");
}

static void put_gaps(printer *print, const ush_changes *found) {
    static const column columns[] = {
        {"Not compared", STYLE_FAINT, false}, {"Name", STYLE_STRONG, false}, {"Why", STYLE_PLAIN, false}};
    for (BEGIN_TABLE(print, columns, 0, false); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < found->gap_count; i++) {
            ushi_cell_text(print, ush_change_subject_name(found->gaps[i]->subject));
            ushi_cell_text(print, found->gaps[i]->path);
            ushi_cell_text(print, found->gaps[i]->reason);
        }
    }
    text_string(&print->out, found->gap_count ? "\n" : "");
}

static void put_layout_verdict(text *out, const ush_changes *found) {
    if (!found->breaking_count && !found->compared_buffer_count) {
        text_string(out,
                    "No buffers to compare: the two builds have none in common whose members they record.");
        return;
    }
    text_string(out, found->breaking_count ? "The buffers are not laid out alike ("
                                           : "The buffers are laid out alike (");
    ushi_text_count(out, found->compared_buffer_count, "buffer");
    text_string(out, found->gap_count && !found->breaking_count ? " compared), as far as the files tell."
                                                                : " compared).");
}

static void put_change_verdict(text *out, const ush_changes *found, bool has_new_code) {
    if (!found->count && has_new_code) {
        text_string(out,
                    found->gap_count
                        ? "The interface is the same in what could be compared, but the code has changed."
                        : "The interface is the same, but the code has changed.");
        return;
    }
    if (!found->count) {
        text_string(out, found->gap_count ? "Nothing changed in what could be compared." : "No changes.");
        return;
    }
    ushi_text_count(out, found->count, "change");
    if (found->breaking_count)
        ushi_text_format(out, "; %u would break a program built for the old shader.", found->breaking_count);
    else if (found->gap_count)
        text_string(out, "; nothing breaks in what could be compared.");
    else
        text_string(out, "; a program built for the old shader still works.");
}

/* The changes, with one more gap for code that could not be compared. */
static ush_changes with_code_gap(job *work, ush_changes found, const ush_error *failure) {
    const ush_gap **gaps = ARENA_ARRAY(&work->scratch, const ush_gap *, (uint64_t)found.gap_count + 1);
    ush_gap *added = ARENA_ARRAY(&work->scratch, ush_gap, 1);
    if (!gaps || !added)
        return found;
    *added = (ush_gap){USH_SUBJECT_SHADER, "code", failure->message};
    for (uint32_t i = 0; i < found.gap_count; i++)
        gaps[i] = found.gaps[i];
    gaps[found.gap_count++] = added;
    found.gaps = gaps;
    return found;
}

ush_status ush_present_changes_and_code(ush_context *context, const ush_pipeline *pair,
                                        const ush_changes *changes, const ush_code_verdict *code,
                                        const ush_present_options *options, ush_writer writer,
                                        ush_error *error) {
    printer print;
    changes_scope scope;
    if (!ushi_pipeline_printer_open(&print, context, pair, &scope.pair, changes, options, writer, error))
        return ushi_printer_close(&print);
    COPY_OPTIONS(ush_code_verdict, &scope.code, code, diff);
    scope.knows_code = code && !scope.code.failure;
    ush_changes found =
        scope.code.failure ? with_code_gap(&print.job, *changes, scope.code.failure) : *changes;
    if (scope.pair.shader_count != 2) {
        ushi_fail(&print.job, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "changes are between two shaders, not %u",
                  scope.pair.shader_count);
    } else if (print.is_json) {
        ushi_write_document(&print, &(document){.fields = changes_fields, .record = &found, .scope = &scope});
    } else {
        put_changes(&print, &scope.pair, &found);
        put_gaps(&print, &found);
        if (found.is_across_apis)
            put_layout_verdict(&print.out, &found);
        else
            put_change_verdict(&print.out, &found, scope.knows_code && scope.code.differs);
        text_char(&print.out, '\n');
    }
    return ushi_printer_close(&print);
}

ush_status ush_present_changes(ush_context *context, const ush_pipeline *pair, const ush_changes *changes,
                               const ush_present_options *options, ush_writer writer, ush_error *error) {
    return ush_present_changes_and_code(context, pair, changes, NULL, options, writer, error);
}
