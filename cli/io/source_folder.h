/* Finds a shader's source files in a folder that the user named. No path that a shader gives can leave it. */
#ifndef CLI_IO_SOURCE_FOLDER_H
#define CLI_IO_SOURCE_FOLDER_H

#include "io/input.h"

/* Set `path` and zero the rest. */
typedef struct source_folder {
    const char *path;
    input *files;
    size_t file_count;
} source_folder;

/* The `find_source` of ush_code_options, whose user is a source_folder. */
bool find_in_source_folder(void *user, ush_source_file *file);
void close_source_folder(source_folder *opened);

#endif
