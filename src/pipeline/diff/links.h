/* Asks `check` whether a stage that fitted the old shader still fits the new one. */
#ifndef USH_PIPELINE_DIFF_LINKS_H
#define USH_PIPELINE_DIFF_LINKS_H

#include "pipeline/diff/diff.h"

/* The inputs, or the outputs, of an entry point and of its new build. */
typedef struct link_trial {
    const ush_entry_point *entries[2];
    bool is_input;
    key_map numbers; /* From a variable's address to its row's number, which it shares with its partner. */
    uint32_t row_count;
    /* For each row, why `check` refuses it, or NULL. One more is for what it refuses of no one row. */
    const char **refusals;
    const char *first_refusal;
} link_trial;

/* False for what faces the application: vertex attributes, render targets and the like. */
bool ushi_faces_a_stage(ush_stage stage, bool is_input);
/* Fills in the refusals, which must start as NULL. */
void ushi_try_links(differ *self, link_trial *trial);

#endif
