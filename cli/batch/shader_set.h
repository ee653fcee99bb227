/* The files of a command that works on them together, each opened and reflected. */
#ifndef CLI_BATCH_SHADER_SET_H
#define CLI_BATCH_SHADER_SET_H

#include "options/command.h"

typedef struct shader_set {
    const command_line *options;
    ush_context *context;
    /* The reflections in the files' order. A file is there once for each --entry that it has. */
    ush_pipeline pipeline;
    /* For each of those: its file, and its name there, which is NULL if the file is just that shader. */
    const char *const *files, *const *members;
    const char *label;                /* What a message about the whole set calls it. */
    const ush_shader *const *shaders; /* Only for a pair: the old one and the new one. */
    ush_buffer *out;
    ush_present_options present;
} shader_set;

/* Puts its result in `set->out`, and returns the exit status. STATUS_FAILED with nothing put writes no file.
 */
typedef int shader_set_step(shader_set *set);

typedef enum set_grouping {
    GROUP_ALL,    /* Every member of every file is in one set. */
    GROUP_BY_PASS /* The same, unless the only file is an effect: then each of its passes is a set. */
} set_grouping;

/* Returns the exit status. A file that is refused gets a message, and then `step` is not run. */
int run_on_shader_set(const command_line *options, set_grouping grouping, shader_set_step *step);

/* Prints an error that belongs to no one file, and gives STATUS_FAILED. */
int refuse_set(const shader_set *set, const ush_error *error);

#endif
