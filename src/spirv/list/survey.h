/* The pass that comes before printing: it learns each id's type and name. */
#ifndef USH_SPIRV_LIST_SURVEY_H
#define USH_SPIRV_LIST_SURVEY_H

#include "spirv/list/print.h"

typedef struct survey {
    ush_spirv_tracker tracker;
    id_names names;
    VECTOR(instruction) entry_points;
} survey;

/* `found` starts as all zeros, and `flags` are the listing's. */
bool ushi_spirv_survey(const stream *input, uint32_t flags, survey *found);

#endif
