/* Runs a command that makes a changed copy of a shader: to `-o FILE`, or `--in-place`. */
#ifndef CLI_REWRITE_H
#define CLI_REWRITE_H

#include "command.h"

typedef struct rewrite_task {
    const request *asked;
    const char *file;
    const uint8_t *data; /* The whole file. */
    size_t size;
    const ush_shader *shader;
    ush_context *context;
    ush_buffer result;
} rewrite_task;

typedef ush_status rewrite_step(rewrite_task *work, ush_error *error);

/* Gives the exit status. */
int run_rewrite(const request *asked, rewrite_step *step);

#endif
