/* Says whether an output may take the place of the file that is already at its path. */
#ifndef CLI_BATCH_REPLACEMENT_H
#define CLI_BATCH_REPLACEMENT_H

#include "io/input.h"
#include "options/command.h"

typedef enum output_kind {
    OUTPUT_TEXT,
    OUTPUT_EXTRACTED, /* Taken from a shader, as a part or a report is. */
    OUTPUT_EDITED,    /* A whole shader, made from another. */
    OUTPUT_ASSEMBLED  /* A whole shader, made from text that may hold less than the old file does. */
} output_kind;

/* Prints a message and returns false if the file at `path` holds something that would be lost with it.
 * `result` is NULL for text. With --force the message is a warning, and this is true. */
bool may_replace(const command_line *options, const char *path, output_kind kind, const ush_buffer *result);
/* The same, for a result that was assembled from `listing` with no original. */
bool may_replace_by_listing(const command_line *options, const char *path, const input *listing,
                            const ush_buffer *result);

/* Such a file may be an input that is yet to be read. `in` is used to read it. */
bool holds_a_shader(const char *path, input *in);

/* Refuses a loss that the caller found, or with --force warns of it. `words` say what is lost. */
ush_status refuse_loss(const command_line *options, const char *file, const char *words, ush_error *error);

#endif
