/* Runs a command on many files at once, with output and messages in input order. */
#ifndef CLI_BATCH_BATCH_H
#define CLI_BATCH_BATCH_H

#include "io/print.h"
#include "options/command.h"

#include <unshade/archive.h>

typedef enum member_handling {
    MEMBERS_APART,  /* Each has a result of its own. */
    MEMBERS_JOINED, /* Together they make the file's result. */
    MEMBERS_LEFT_OUT
} member_handling;

/* One file, and what its thread has to work with. */
typedef struct file_task {
    const command_line *options;
    const void *user; /* That of the steps. */
    const char *file;
    const ush_shader *shader; /* NULL if it could not be opened. */
    ush_context *context;
    ush_buffer *out;   /* What is put here is dropped if the task fails. */
    ush_writer stream; /* For long output. It is `out` if there are several files, and unbuffered if not. */
    ush_present_options present;   /* With this file's name, and the member's. */
    ush_digest_state digest_state; /* `verify` passes this from its `process` step to its `refused` step. */
    bool is_one_of_several, on_terminal;
    ush_archive_kind archive_kind;
    uint32_t member_count;   /* How many of the file's shaders the command runs on. */
    uint32_t member_number;  /* In the archive, from 1. */
    member_handling members; /* `process_container` may change it. */
    bool has_own_file;       /* The result goes to a file of its own in the output folder. */
} file_task;

typedef struct batch_steps {
    ush_status (*process)(file_task *task, ush_error *error);
    /* Optional: runs on the container of an effect or a library, before `process` runs on its members. */
    ush_status (*process_container)(file_task *task, ush_error *error);
    /* Optional: output for a file that was refused. Its message goes to standard error as well. */
    void (*refused)(file_task *task, const ush_error *error);
    bool separates_files; /* A blank line goes between files' results, unless the output is JSON. */
    bool streams; /* Long output goes to the task's `stream`. That of other commands waits in memory. */
    /* Optional, and implies `streams`: lets -o name a folder, in which each result gets the input's name with
     * this after it. */
    const char *file_suffix;
    /* Optional, and together: `gather` takes each result in input order, in place of the output, and
     * `conclude` puts the output at the end. */
    void (*gather)(void *user, const char *file, const ush_buffer *result);
    ush_status (*conclude)(void *user, file_task *task, uint64_t refused_count, ush_error *error);
    void *user;
} batch_steps;

/* Names the file or the member in a comment, where the output has other results too. */
void put_heading_comment(const file_task *task, const char *comment_start);

/* Returns the exit status. */
int run_batch(const command_line *options, const batch_steps *steps);

#endif
