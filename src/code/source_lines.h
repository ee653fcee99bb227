/* Finds the text of a source position's line, among a shader's embedded files or the caller's. */
#ifndef USH_CODE_SOURCE_LINES_H
#define USH_CODE_SOURCE_LINES_H

#include "base/budget.h"
#include "base/table.h"
#include "base/text/text.h"
#include "unshade/code.h"

typedef struct indexed_file {
    const char *text;
    u32_vector starts; /* Of each line, and then the file's end. Empty if the file was not found. */
    bool has_warned;
} indexed_file;

/* Set the first three, and zero the rest. */
typedef struct source_lines {
    job *job;
    const ush_sources *embedded; /* Or NULL. */
    const ush_code_options *options;
    string_set embedded_paths; /* In their plain form. An entry's value is the file's index. */
    key_map numbers;           /* From the address of a position's `file` to its place in `files`. */
    VECTOR(indexed_file) files;
} source_lines;

/* Says which compiler option gives a shader of this format its lines. */
void ushi_report_missing_lines(job *work, ush_format format, bool is_error);

/* The embedded file that a position's `file` names, or USH_NONE. */
uint32_t ushi_find_embedded_file(source_lines *self, const char *name);
/* Prints "fog.hlsli:2: " and the line's text, escaped, with no line feed. It warns once of each file whose
 * text is missing. */
void ushi_print_source_line(source_lines *self, text *out, const ush_source_position *position);

#endif
