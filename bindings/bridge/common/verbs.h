/* Verbs that need a little more than one call of the library. */
#ifndef COMMON_VERBS_H
#define COMMON_VERBS_H

#include "common/support.h"

/* The listing, with the comments that the options ask for. It takes the fastest way that gives them. */
ush_status list_with_comments(ush_context *context, const ush_shader *shader,
                              const ush_code_options *comments, ush_writer out, ush_error *error);

/* Every instruction, or only the one at `place` if that is not NULL. */
ush_status present_lines(ush_context *context, const ush_shader *shader, const char *place,
                         const ush_present_options *present, ush_writer out, ush_error *error);

/* These take a part's name in any letter case. */
ush_status remove_named_part(ush_context *context, const ush_shader *shader, const char *name, ush_writer out,
                             ush_error *error);
ush_status set_named_part(ush_context *context, const ush_shader *shader, const char *name, const void *data,
                          size_t size, ush_writer out, ush_error *error);

/* After ush_assemble ended with `status`: whether the fault is in the original, and not in the text. The
 * error is then about the original. */
bool is_fault_of_original(ush_context *context, const ush_shader *original, ush_status status,
                          ush_error *error);

/* After an edit of the shader in this file: appends the bytes that followed its container, or tells of the
 * wrapper that is lost. `note` is then an error, a warning, or has no message. */
ush_status finish_edit(const ush_shader *original, const void *file, size_t size, ush_buffer *result,
                       ush_error *note);

#endif
