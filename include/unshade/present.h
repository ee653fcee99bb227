/* Results as JSON or as text: exactly what the unshade program prints.
 *
 *     ush_present_options options = {.size = sizeof options, .flags = USH_PRESENT_JSON};
 *     ush_buffer json = {0};
 *     ush_present_reflection(NULL, reflection, &options, ush_buffer_writer(&json), &error);
 *
 * Each call writes one record, which ends with a line feed. After an error, the writer may have been given
 * the start of it. In JSON, a key that does not apply is left out, and a byte that is not UTF-8 becomes
 * U+FFFD. In text, such a byte and every control character become \xNN. */
#ifndef UNSHADE_PRESENT_H
#define UNSHADE_PRESENT_H

#include "code.h"
#include "container.h"
#include "pipeline.h"
#include "scan.h"
#include "sources.h"
#include "wrappers.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ush_present_flag {
    USH_PRESENT_JSON = 1 << 0,   /* One JSON object on one line, in place of text. */
    USH_PRESENT_INDENT = 1 << 1, /* JSON: a line for each value, indented by two spaces a level. */
    USH_PRESENT_ASCII = 1 << 2,  /* JSON: \uXXXX for all that is not ASCII, so that a terminal obeys none. */
    USH_PRESENT_COLOR = 1 << 3   /* Text: ANSI colours. */
} ush_present_flag;

typedef struct ush_present_options {
    size_t size;
    uint32_t flags;   /* ush_present_flag */
    const char *file; /* Optional: the `file` key in JSON, and the heading in text. */
    /* Optional: where the caller saved each embedded source file, or the shader that a scan found. */
    const char *const *saved_paths;
    const char *member; /* Optional: the `member` key in JSON. Text has it in brackets after the file. */
    /* For a find: what it was packed in, from the outside in. The list ends with USH_PACKING_NONE. */
    const ush_packing *packings;
} ush_present_options;

/* ---- One shader ---- */

/* A struct is written out at each of its uses. If the repeats would pass an eighth of the memory limit, at
 * 256 bytes or more for each member, this is USH_ERROR_LIMIT and nothing is written. */
USH_API ush_status ush_present_reflection(ush_context *context, const ush_reflection *reflection,
                                          const ush_present_options *options, ush_writer writer,
                                          ush_error *error);

/* What ush_describe gives, and the wrappers around the shader. */
USH_API ush_status ush_present_info(ush_context *context, const ush_shader *shader,
                                    const ush_present_options *options, ush_writer writer, ush_error *error);

/* How ush_verify_with ended, or why the file could not be opened. */
typedef struct ush_verdict {
    size_t size;
    ush_format format;
    ush_digest_state digest_state;
    const ush_error
        *failure; /* NULL if it passed. A limit, or a lack of memory, is shown as "not checked". */
} ush_verdict;

USH_API ush_status ush_present_verdict(ush_context *context, const ush_verdict *verdict,
                                       const ush_present_options *options, ush_writer writer,
                                       ush_error *error);

/* `sources` is what ush_read_sources gave for the shader. */
USH_API ush_status ush_present_sources(ush_context *context, const ush_shader *shader,
                                       const ush_sources *sources, const ush_present_options *options,
                                       ush_writer writer, ush_error *error);

/* Each instruction with its source position and what it reaches, or only the one that `only` points to. Code
 * with no source lines gets a warning that says how to compile it, or an error if `only` is given. */
USH_API ush_status ush_present_code(ush_context *context, const ush_code *code, const ush_instruction *only,
                                    const ush_present_options *options, ush_writer writer, ush_error *error);

/* The counts of one shader, or their sum over many. */
USH_API ush_status ush_present_instruction_counts(ush_context *context, const ush_instruction_counts *counts,
                                                  const ush_present_options *options, ush_writer writer,
                                                  ush_error *error);

/* The find's place and kind, on one line. */
USH_API ush_status ush_present_find(ush_context *context, const ush_find *find,
                                    const ush_present_options *options, ush_writer writer, ush_error *error);

/* The text is what ush_write_header writes, and the JSON holds that as a string. */
USH_API ush_status ush_present_header(ush_context *context, const ush_reflection *reflection,
                                      const ush_header_options *header_options,
                                      const ush_present_options *options, ush_writer writer,
                                      ush_error *error);

/* The same for ush_write_shared_header, on the pipeline's shaders. The JSON gives their labels as `files`. */
USH_API ush_status ush_present_shared_header(ush_context *context, const ush_pipeline *pipeline,
                                             const ush_header_options *header_options,
                                             const ush_present_options *options, ush_writer writer,
                                             ush_error *error);

/* ---- A container's parts ---- */

/* Finds a part by name, in any letter case where that leaves no doubt. The error lists the parts. */
USH_API ush_status ush_find_part(const ush_shader *shader, const char *name, ush_part *part,
                                 ush_error *error);

/* Each part's name, place and purpose. */
USH_API ush_status ush_present_parts(ush_context *context, const ush_shader *shader,
                                     const ush_present_options *options, ush_writer writer, ush_error *error);

/* What one part holds, found as by ush_find_part. Records that the part shares are written out at each use,
 * up to a quarter of the memory limit. */
USH_API ush_status ush_present_part(ush_context *context, const ush_shader *shader, const char *name,
                                    const ush_present_options *options, ush_writer writer, ush_error *error);

/* ---- Several shaders ----
 *
 * Give the pipeline that the result was made from. Its labels take the place of the options' `file`. */

USH_API ush_status ush_present_findings(ush_context *context, const ush_pipeline *pipeline,
                                        const ush_findings *findings, const ush_present_options *options,
                                        ush_writer writer, ush_error *error);

USH_API ush_status ush_present_layout(ush_context *context, const ush_pipeline *pipeline,
                                      const ush_layout *layout, const ush_present_options *options,
                                      ush_writer writer, ush_error *error);

/* `pair` has two shaders: the old one, then the new one. */
USH_API ush_status ush_present_changes(ush_context *context, const ush_pipeline *pair,
                                       const ush_changes *changes, const ush_present_options *options,
                                       ush_writer writer, ush_error *error);

/* How ush_diff_code ended. */
typedef struct ush_code_verdict {
    size_t size;
    bool differs;
    const ush_error *failure; /* NULL if the code was compared. */
    const char *diff;         /* Optional: what it wrote, for the JSON. */
} ush_code_verdict;

/* As ush_present_changes, and also says whether the code changed. `code` may be NULL. */
USH_API ush_status ush_present_changes_and_code(ush_context *context, const ush_pipeline *pair,
                                                const ush_changes *changes, const ush_code_verdict *code,
                                                const ush_present_options *options, ush_writer writer,
                                                ush_error *error);

/* ---- Totals over many shaders ---- */

/* What one shader adds to a summary. Measuring is the slow step, so it is apart, for any thread to do. */
typedef struct ush_measurement {
    ush_format format;
    uint32_t stages; /* USH_STAGE_BIT of each entry point's stage. */
    uint64_t size, debug_size;
    char version[24]; /* Empty if it has none. */
} ush_measurement;

USH_API ush_status ush_measure(ush_context *context, const ush_shader *shader, ush_measurement *measurement,
                               ush_error *error);

/* One thread at a time may use a summary. */
typedef struct ush_summary ush_summary;

USH_API ush_status ush_summary_create(ush_context *context, ush_summary **summary, ush_error *error);
/* Adds a file. `is_duplicate` says that an earlier one had the same bytes. */
USH_API ush_status ush_summary_add(ush_context *context, ush_summary *summary, const char *file,
                                   const ush_measurement *measurement, bool is_duplicate, ush_error *error);
/* Counts files that could not be measured. */
USH_API void ush_summary_add_refused(ush_summary *summary, uint64_t count);
USH_API ush_status ush_present_summary(ush_context *context, const ush_summary *summary,
                                       const ush_present_options *options, ush_writer writer,
                                       ush_error *error);
USH_API void ush_summary_free(ush_summary *summary);

/* ---- The HTML page's data ---- */

typedef struct ush_page_options {
    size_t size;
    const ush_reflect_options *reflect;
    const ush_sources_options *sources;
    /* Optional: gets the annotated listing, before any of the data is written. The data holds places in it.
     */
    ush_writer listing;
    /* Optional: the caller's words for how to get past an error, or NULL. They follow its message. */
    const char *(*advice_for)(const ush_error *error);
    /* Optional, as in ush_code_options. The page shows these files beside the embedded ones. */
    bool (*find_source)(void *user, ush_source_file *file);
    void *find_source_user;
    /* Optional: is set to false if the listing failed. What its writer got is then of no use. */
    bool *is_listed;
} ush_page_options;

/* Writes the JSON that the page in web/ draws: the records of info, reflection and sources, with each struct
 * once, and the listing's tokens and instructions. A section that the shader cannot give holds a `problem`
 * instead, which is also a warning. This format follows the page, so it may change in any release. */
USH_API ush_status ush_present_page_data(ush_context *context, const ush_shader *shader,
                                         const ush_page_options *page_options,
                                         const ush_present_options *options, ush_writer writer,
                                         ush_error *error);

/* ---- For a program's own messages ---- */

/* As in prose, such as "SMOL-V" or "source array". */
USH_API const char *ush_wrapper_kind_title(ush_wrapper_kind kind);

/* A sentence that says how to compile a shader of this format so that it holds its source. */
USH_API const char *ush_missing_source_advice(ush_format format);

typedef struct ush_character {
    uint32_t size;     /* In bytes. A byte that is not UTF-8 is a character of its own. */
    uint32_t width;    /* The columns that it takes on a terminal, if it is printable. */
    bool is_printable; /* False for controls, changes of direction, and bytes that are not UTF-8. */
} ush_character;

/* The UTF-8 character at the start of `size` bytes, whatever the locale. All zeros if there are none. */
USH_API ush_character ush_read_character(const char *bytes, size_t size);

#ifdef __cplusplus
}
#endif
#endif
