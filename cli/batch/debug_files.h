/* Finds each shader's debug file in what --debug names: one file, or a folder that is indexed once. */
#ifndef CLI_BATCH_DEBUG_FILES_H
#define CLI_BATCH_DEBUG_FILES_H

#include "options/command.h"

typedef struct debug_files debug_files;

/* On failure, prints a message and returns NULL. */
debug_files *debug_files_open(const char *path);
void debug_files_free(debug_files *files);

/* Joins the shader's debug file if --debug is given. A failure closes the shader. Any thread may call it. */
ush_status join_debug_file(const command_line *options, ush_context *context, const char *path,
                           ush_shader **shader, ush_error *error);

#endif
