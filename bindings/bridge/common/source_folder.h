/* Finds a shader's source files in a folder that the user named. No path that a shader gives can leave it. */
#ifndef COMMON_SOURCE_FOLDER_H
#define COMMON_SOURCE_FOLDER_H

#include "common/support.h"

/* Set the first two and zero the rest. */
typedef struct source_folder {
    const char *path;
    file_reader reader;
    ush_buffer files; /* An array of ush_buffer. */
} source_folder;

/* The `find_source` of ush_code_options, whose user is a source_folder. */
bool find_in_source_folder(void *user, ush_source_file *file);
void close_source_folder(source_folder *opened);

#endif
