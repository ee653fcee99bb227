/* Where results go: standard output, a device, or a file that appears whole or not at all. */
#ifndef CLI_IO_OUTPUT_H
#define CLI_IO_OUTPUT_H

#include "platform/system.h"

#include <unshade/base.h>

typedef struct output {
    const char *name;
    int file;
    int problem; /* The errno of the first write that failed; later writes do nothing. */
    bool is_terminal, is_temporary;
    bool owns_file;      /* The program opened it, and so closes it. */
    file_facts replaced; /* The file that stood at the path. */
    file_facts written;  /* The file that takes the bytes. */
    ush_buffer pending;
} output;

/* NULL and "-" are standard output. On failure, prints a message and returns false. */
bool output_open(output *out, const char *path);
bool output_write(output *out, const void *bytes, size_t size);
ush_writer output_writer(output *out);
bool output_flush(output *out);
/* A file appears only if `keep`. False if a write failed: after a message, unless a pipe's reader left. */
bool output_close(output *out, bool keep);

/* Opens, writes and closes. */
bool output_save(output *out, const char *path, const void *bytes, size_t size);

#endif
