/* The part of the page's data that makes its listing lead somewhere: tokens, instructions and their sources.
 */
#ifndef USH_PRESENT_PAGE_CODE_H
#define USH_PRESENT_PAGE_CODE_H

#include "code/source_lines.h"
#include "present/printer.h"

typedef struct page_file {
    const char *name;
    uint32_t source; /* In the page's sources, or USH_NONE. */
} page_file;

/* Positions, files and functions of the source are numbered, so that each is written once. */
typedef struct page_code {
    const ush_code *code;
    ush_sources sources; /* The embedded files, and then those that the caller found. */
    source_lines finder;
    VECTOR(const ush_source_file *) source_files;
    key_map position_numbers, file_numbers, name_numbers; /* By address. */
    VECTOR(const ush_source_position *) positions;
    VECTOR(page_file) files;
    VECTOR(const char *) names;
} page_code;

/* `code` may be NULL. So may `embedded`, and then no position has a source. */
bool ushi_survey_page_code(page_code *self, job *work, const ush_code *code, const ush_sources *embedded,
                           const ush_page_options *options);

/* The record is its scope too. */
extern const field ushi_page_code_fields[];

#endif
