/* Runs a command that makes a changed copy of a shader: to `-o FILE`, or `--in-place`. */
#ifndef CLI_BATCH_REWRITE_H
#define CLI_BATCH_REWRITE_H

#include "io/input.h"
#include "options/command.h"

typedef struct rewrite_task {
    const request *asked;
    const char *file;
    const uint8_t *data; /* The whole file. */
    size_t size;
    const ush_shader *shader; /* NULL for run_conversion. */
    const void *other_input;  /* The command's own. */
    ush_context *context;
    ush_buffer result;
} rewrite_task;

typedef struct original_file {
    const char *path;
    input bytes;
    ush_shader *shader;
    bool is_replaced; /* The result takes its place. */
} original_file;

typedef ush_status rewrite_step(rewrite_task *work, ush_error *error);

/* Gives the exit status. */
int run_rewrite(const request *asked, rewrite_step *step, const void *other_input);
/* The same for one input that need not be a shader, and that the result cannot replace. With an `original`,
 * whose shader becomes `other_input`, the result is an edit of that file and may replace it. */
int run_conversion(const request *asked, rewrite_step *step, const original_file *original);
/* The same for one shader, from which the result is taken. */
int run_extraction(const request *asked, rewrite_step *step, const void *other_input);

/* Whether -o names the file that `in` was read from. */
bool is_output(const request *asked, const input *in);
/* Gives STATUS_USAGE after a message, if it does. */
int check_not_output(const request *asked, const char *path, const input *in);

/* Reads a file that an option or operand names beside the request's own. False after a message. */
bool read_other_input(const request *asked, const char *path, input *in);

#endif
