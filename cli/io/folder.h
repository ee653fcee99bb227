/* Writes files into a folder under names that a shader chose. None leaves the folder or replaces another. */
#ifndef CLI_IO_FOLDER_H
#define CLI_IO_FOLDER_H

#include "platform/system.h"
#include "present/json.h"

typedef struct folder {
    const char *root;
    file_facts input; /* Never replaced. */
    json_t *taken;    /* Paths in lower case: true for a folder, false for a file. */
    json_t *numbers;  /* The last number that each wish was given. */
    json_t *written;  /* Files' identities. */
    ush_buffer path;
    bool is_trial; /* Nothing is written, and a file that holds something else is refused. */
} folder;

/* Creates the root and its parents. Call folder_close even if it fails. */
ush_status folder_open(folder *out, const char *root, const char *input_path, ush_error *error);
/* Afterwards `out->path` is the file's path, with the root. */
ush_status folder_write(folder *out, const char *name, const void *bytes, size_t size, ush_error *error);
void folder_close(folder *out);

#endif
