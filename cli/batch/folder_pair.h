/* Compares two files, or the shaders of two folders, each with the one that has its path in the other. The
 * members of files that hold several are paired by name. */
#ifndef CLI_BATCH_FOLDER_PAIR_H
#define CLI_BATCH_FOLDER_PAIR_H

#include "batch/shader_set.h"

typedef struct pair_outcome {
    bool differs;
    bool fails;    /* The exit status is 1. */
    bool has_gaps; /* Something could not be compared. */
} pair_outcome;

/* Both put their result in `set->out`. In text, it is shown only if the outcome has something to say. */
typedef struct pair_steps {
    ush_status (*compare)(shader_set *set, pair_outcome *outcome, ush_error *error);
    /* For a shader that one side lacks. The set has its shader twice, under both paths. */
    ush_status (*show_lone)(shader_set *set, const char *name, bool is_old, pair_outcome *outcome,
                            ush_error *error);
    const char *failure_words; /* For the summary, after the number that fail; NULL leaves that out. */
} pair_steps;

/* The command line has two files or two folders. Returns the exit status. */
int run_on_pairs(const command_line *options, const pair_steps *steps);

#endif
