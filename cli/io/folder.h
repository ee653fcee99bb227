/* Writes files into a folder under names that a shader chose. None leaves the folder or replaces another. */
#ifndef CLI_IO_FOLDER_H
#define CLI_IO_FOLDER_H

#include "io/tally.h"
#include "platform/system.h"

typedef struct folder {
    const char *root;
    file_facts input; /* Never replaced. */
    tally taken;      /* Paths in lower case, each marked as a file or a folder. */
    tally clashes;    /* How many numbered names were passed over for each path that was wanted. */
    tally written;    /* The file system's identities of the files. */
    ush_buffer path;
    bool is_dry_run; /* Nothing is written, and a file that holds something else is refused. */
} folder;

/* Creates the root and its parents. Call folder_close even if it fails. */
ush_status folder_open(folder *out, const char *root, const char *input_path, ush_error *error);
/* Afterwards `out->path` is the file's path, with the root. */
ush_status folder_write(folder *out, const char *name, const void *bytes, size_t size, ush_error *error);
void folder_close(folder *out);

#endif
