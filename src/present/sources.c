/* A shader's embedded source files, and how its compiler was run. */
#include "base/text/unicode.h"
#include "present/printer.h"

const char *ush_missing_source_advice(ush_format format) {
    static const char *const advice[] = {
        [USH_FORMAT_SPIRV] =
            "it holds no source; compile it with `glslang -g`, `glslc -g` or `dxc -spirv -Zi`, "
            "and do not strip it",
        [USH_FORMAT_DXIL] =
            "it holds no source; give its PDB instead, or compile it with `dxc -Zi -Qembed_debug`",
        [USH_FORMAT_DXBC] = "it holds no source; give its PDB instead, or compile it with `fxc /Zi`",
        [USH_FORMAT_D3D9] =
            "it holds no source; fxc embeds only a source that it compiles from memory, with debug info",
    };
    return NAME_IN(advice, format, "it holds no source");
}

static void visit_saved_path(visitor *visit, const field *row, const void *record) {
    (void)record;
    const sources_scope *scope = visit->scope;
    ushi_visit_string(visit, row, scope->saved_paths ? scope->saved_paths[visit->index] : NULL);
}

static void visit_file_text(visitor *visit, const field *row, const void *record) {
    const ush_source_file *file = record;
    if (((const sources_scope *)visit->scope)->is_for_page)
        visit_bytes(visit, row, SCALAR_FILE_TEXT, file->text, file->size);
}

/* The text has escapes for what is not UTF-8, and a page must save the file as it was. */
static void visit_exact_bytes(visitor *visit, const field *row, const void *record) {
    const ush_source_file *file = record;
    for (size_t at = 0; ((const sources_scope *)visit->scope)->is_for_page && at < file->size;) {
        character next = read_character(file->text + at, file->size - at);
        if (next.code == NOT_UTF8 || !next.code) {
            visit_bytes(visit, row, SCALAR_BYTES, file->text, file->size);
            return;
        }
        at += next.size;
    }
}

static const field source_file_fields[] = {
    {FIELD(ush_source_file, name, STRING)}, {FIELD(ush_source_file, size, SIZE)},
    {COMPUTED("path", visit_saved_path)},   {COMPUTED("text", visit_file_text)},
    {COMPUTED("bytes", visit_exact_bytes)}, {0},
};

static void visit_missing_source(visitor *visit, const field *row, const void *record) {
    const sources_scope *scope = visit->scope;
    if (scope->is_for_page && !((const ush_sources *)record)->file_count)
        ushi_visit_string(visit, row, ush_missing_source_advice(scope->format));
}

const field ushi_sources_fields[] = {
    {FIELD(ush_sources, main_file, STRING), .title = "Main file"},
    {FIELD(ush_sources, entry_point, STRING), .title = "Entry point"},
    {FIELD(ush_sources, profile, STRING), .title = "Profile"},
    {LIST(ush_sources, defines, define_count, STRINGS), .title = "Defines"},
    {LIST(ush_sources, arguments, argument_count, STRINGS), .title = "Arguments"},
    {LIST(ush_sources, files, file_count, RECORDS), .fields = source_file_fields},
    {COMPUTED("problem", visit_missing_source)},
    {0},
};

/* As on a command line, a word that is empty or holds a space is quoted. */
static void add_words(printer *print, const char *label, const char *const *words, uint32_t count) {
    if (!count || !words[0])
        return;
    for (uint32_t i = 0; i < count && !print->job.status; i++) {
        const char *quote = !words[i][0] || strchr(words[i], ' ') ? "\"" : "";
        ushi_text_format(&print->cell, "%s%s", i ? " " : "", quote);
        ushi_text_name(&print->cell, words[i]);
        text_string(&print->cell, quote);
    }
    ushi_end_fact(print, label);
}

static void put_sources(printer *print, const sources_scope *scope, const ush_sources *sources) {
    static const column columns[] = {
        {"Bytes", STYLE_PLAIN, true}, {"Name", STYLE_PLAIN, false}, {"Written to", STYLE_PLAIN, false}};
    ushi_put_file_heading(print, "");
    for (ushi_begin_facts(print, 2, false); ushi_next_table_pass(print);) {
        for (const field *row = ushi_sources_fields; row->title; row++) {
            if (row->kind == ROW_STRING)
                add_words(print, row->title, &FIELD_VALUE(const char *, row, sources), 1);
            else
                add_words(print, row->title, FIELD_VALUE(const char *const *, row, sources),
                          list_length(row, sources));
        }
        ushi_add_fact(print, "Note", sources->file_count ? NULL : ush_missing_source_advice(scope->format));
    }
    for (BEGIN_TABLE(print, columns, 2, true); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < sources->file_count; i++) {
            ushi_cell_amount(print, sources->files[i]->size);
            ushi_cell_text(print, *sources->files[i]->name ? sources->files[i]->name : "(no name)");
            ushi_cell_text(print, scope->saved_paths ? scope->saved_paths[i] : NULL);
        }
    }
}

ush_status ush_present_sources(ush_context *context, const ush_shader *shader, const ush_sources *sources,
                               const ush_present_options *options, ush_writer writer, ush_error *error) {
    printer print;
    if (!ushi_printer_open(&print, context, shader && sources, options, writer, error))
        return ushi_printer_close(&print);
    note_input_size(&print.job, ush_shader_size(shader));
    sources_scope scope = {ush_shader_format(shader), print.options.saved_paths, false};
    if (print.is_json)
        ushi_write_document(
            &print, &(document){print.options.file, scope.format, ushi_sources_fields, sources, &scope});
    else
        put_sources(&print, &scope, sources);
    return ushi_printer_close(&print);
}
