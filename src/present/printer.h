/* What every call of present.h shares: its job, its output, and the makers of JSON, tables and notes. */
#ifndef USH_PRESENT_PRINTER_H
#define USH_PRESENT_PRINTER_H

#include "model/fields.h"
#include "unshade/present.h"

typedef enum style { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_ACCENT, STYLE_GOOD, STYLE_BAD } style;

typedef struct column {
    const char *title; /* NULL in every column of a table with no heading. */
    style style;
    bool aligns_right;
} column;

enum { MAX_COLUMNS = 16 };

typedef enum table_pass { TABLE_NEW, TABLE_MEASURING, TABLE_WRITING } table_pass;

typedef struct table_state {
    const column *columns;
    size_t column_count, indent;
    bool wants_gap; /* A blank line goes before the table, if it has rows. */
    table_pass pass;
    size_t widths[MAX_COLUMNS]; /* 0 for a column with nothing in it, which is left out. */
    size_t next_column;
    size_t owed_spaces; /* They are written only when text follows, so that no line ends with any. */
    uint64_t measured_bytes;
} table_state;

/* Where the output holds the JSON of a shared record. */
typedef struct written_record {
    const field *fields;
    const void *record;
    uint64_t position;
    uint32_t length;
    bool follows_value; /* Then it starts with a comma. */
} written_record;

enum { WRITTEN_RECORD_BITS = 5 };

typedef struct printer {
    visitor visitor; /* First, so that its callbacks can find the printer. */
    job job;
    ush_present_options options;
    bool is_json;
    text out;
    text cell; /* A table's cell, or any other piece, while it is put together. */
    table_state table;
    uint32_t json_depth;
    bool json_needs_comma;
    written_record written_records[1 << WRITTEN_RECORD_BITS]; /* By a hash of the record's address. */
} printer;

/* Starts the job. `has_subject` is false if the caller gave NULL. Close the printer even if this fails. */
bool ushi_printer_open(printer *print, ush_context *context, bool has_subject,
                       const ush_present_options *options, ush_writer writer, ush_error *error);
ush_status ushi_printer_close(printer *print);

/* For another public call to write into a text. */
ush_writer ushi_text_writer(text *out);

/* Empties the cell. The piece lasts until the cell is next written. */
static inline span take_cell(printer *print) {
    span piece = {print->cell.base, (size_t)(print->cell.at - print->cell.base)};
    print->cell.at = print->cell.base;
    return piece;
}

static inline bool is_cell_empty(const printer *print) {
    return print->cell.at == print->cell.base;
}

/* ---- Text: printer.c ---- */

void ushi_text_styled(const printer *print, text *out, const char *string, style chosen);
void ushi_begin_style(const printer *print, text *out, style chosen);
void ushi_end_style(const printer *print, text *out, style chosen);
/* With commas between the thousands. */
void ushi_text_amount(text *out, uint64_t value);
/* Such as "1,024 bytes", for the noun "byte". */
void ushi_text_count(text *out, uint64_t count, const char *noun);
void ushi_text_hex(text *out, uint64_t value, unsigned least_digits);
void ushi_text_hex_bytes(text *out, const void *bytes, size_t size);
/* What stands between a file's name and an error's message: ": offset 0x1c4: ", ":LINE:COLUMN: " or ": ". */
void ushi_text_error_position(text *out, const ush_error *error);
/* The options' file, and then any member in brackets. */
void ushi_put_file_name(printer *print);
/* A line with the options' file, if there is one. */
void ushi_put_file_heading(printer *print, const char *prefix);
/* "nan", "inf" or "-inf"; NULL for a finite value. */
const char *ushi_non_finite_name(double value);
/* The columns that printable text takes on a terminal. */
size_t ushi_display_width(span piece);

/* ---- Tables: tables.c ----
 *
 * No table is kept in memory. Its rows are given twice, first to measure the columns and then to write them:
 *
 *     for (BEGIN_TABLE(print, columns, 2, false); ushi_next_table_pass(print);)
 *         add_rows(print);
 */

void ushi_begin_table(printer *print, const column *columns, size_t count, size_t indent, bool wants_gap);
#define BEGIN_TABLE(print, columns, indent, wants_gap) \
    ushi_begin_table(print, columns, COUNT_OF(columns), indent, wants_gap)
/* A table with a label and a phrase in each row. */
void ushi_begin_facts(printer *print, size_t indent, bool wants_gap);
bool ushi_next_table_pass(printer *print);

/* Each of these adds to what `print->cell` holds, and ends the cell. NULL and USH_NONE add nothing. */
void ushi_end_cell(printer *print);
void ushi_cell_text(printer *print, const char *string);
void ushi_cell_number(printer *print, uint32_t value);
void ushi_cell_amount(printer *print, uint64_t value);
void ushi_cell_hex(printer *print, uint64_t value);
/* A count of descriptors, where zero is "unbounded". */
void ushi_cell_descriptor_count(printer *print, uint32_t count);
/* Adds a row of facts: the label, and the phrase that `print->cell` holds. */
void ushi_end_fact(printer *print, const char *label);
/* The same for a string, unless that is NULL. */
void ushi_add_fact(printer *print, const char *label, const char *string);

/* ---- Notes, such as "2d, arrayed, samples 4": notes.c ---- */

/* Gives the cell, after a comma if it holds a note already. */
text *ushi_next_note(printer *print);
/* Adds to the cell the notes of the fields that have no title. */
void ushi_add_notes(printer *print, const field *fields, const void *record);
/* Adds rows of facts for the fields that have a title. */
void ushi_add_facts(printer *print, const field *fields, const void *record);
/* Its name, or else where it is bound, such as "t3" or "set 0 binding 2". */
const char *ushi_resource_label(printer *print, const ush_resource *resource);

/* ---- JSON: json.c ---- */

/* Every JSON record opens with `schema`, and with `file` and `format` where they are known. */
typedef struct document {
    const char *file;
    ush_format format;
    const field *fields;
    const void *record;
    void *scope; /* For the visitor. */
} document;

extern const field ushi_document_fields[];

void ushi_write_document(printer *print, const document *whole);

/* ---- What several records share ---- */

typedef struct shader_info {
    const ush_shader *shader;
    const ush_info *info;
} shader_info;

typedef struct sources_scope {
    ush_format format;
    const char *const *saved_paths;
    bool is_for_page; /* Then the files' text is there too. */
} sources_scope;

extern const field ushi_shader_info_fields[], ushi_wrapper_fields[], ushi_sources_fields[],
    ushi_pipeline_stage_fields[];

ENUM_KEY(digest_state_key, ush_digest_state)

void ushi_put_wrapper_tables(printer *print, const ush_wrapper *wrapper);

/* As ushi_printer_open, and copies the caller's pipeline to `copy`, which is the scope for the tables of
 * several shaders. */
bool ushi_pipeline_printer_open(printer *print, ush_context *context, const ush_pipeline *pipeline,
                                ush_pipeline *copy, const void *result, const ush_present_options *options,
                                ush_writer writer, ush_error *error);
/* The items of the `files` list. */
void ushi_visit_files(visitor *visit, const field *row, const void *record);

#endif
