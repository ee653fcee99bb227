/* Runs a command that makes a changed copy of a shader: to `-o FILE`, or `--in-place`. */
#ifndef CLI_BATCH_REWRITE_H
#define CLI_BATCH_REWRITE_H

#include "io/input.h"
#include "io/members.h"
#include "options/command.h"

typedef struct rewrite_task {
    const command_line *options;
    const char *file, *member;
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
    member_list members;
    ush_shader *shader;
    bool is_replaced; /* The result replaces this file. */
} original_file;

typedef ush_status rewrite_step(rewrite_task *task, ush_error *error);

/* Returns the exit status. */
int run_rewrite(const command_line *options, rewrite_step *step, const void *other_input);
/* Runs on one input that need not be a shader, and that the result cannot replace. With an `original`,
 * whose shader becomes `other_input`, the result is an edit of that file and may replace it. */
int run_conversion(const command_line *options, rewrite_step *step, const original_file *original);
/* Runs on one shader, and writes something taken from it, such as a part. */
int run_extraction(const command_line *options, rewrite_step *step, const void *other_input);
/* The same for a view of a program, for which an effect or a library needs one member chosen. */
int run_view(const command_line *options, rewrite_step *step);

/* Whether -o names the file that `in` was read from. */
bool is_output(const command_line *options, const input *in);
/* If it does, prints a message and returns STATUS_USAGE. */
int check_not_output(const command_line *options, const char *path, const input *in);

/* Reads a file that an option or operand names beside the command's own inputs. On failure, prints a message
 * and returns false. */
bool read_other_input(const command_line *options, const char *path, input_reader *reader, input *in);

#endif
