/* Adds comments to any format's listing as it is printed, and notes where each instruction is in it. */
#ifndef USH_CODE_COMMENTER_H
#define USH_CODE_COMMENTER_H

#include "code/builder.h"
#include "code/source_lines.h"

typedef struct commenter {
    line_hook hook; /* First, so that its callbacks can find the commenter. */
    const code_builder *code;
    const char *comment_start;
    bool shows_references, shows_places;
    source_lines *sources;            /* NULL unless source lines are shown. */
    const ush_source_position *shown; /* The last line that was shown in this function. */
    uint32_t shown_function;
    uint32_t next_line;
    ush_instruction *record; /* Of the line that is being printed, or NULL. */
    span *escaped_names;     /* By reference. */
    text pool;
} commenter;

/* Set the three choices afterwards, and make `hook` the text's. */
bool ushi_commenter_open(commenter *self, const code_builder *code);

#endif
