/* The shaders of a job on several: `check`, `layout`, `header` and `diff`. */
#ifndef COMMON_STAGES_H
#define COMMON_STAGES_H

#include "common/support.h"

typedef struct named_shader {
    const ush_shader *shader;
    const ush_reflection *reflection;
    const char *file, *member; /* Each may be NULL. */
    const char *label;
} named_shader;

/* Set the first two, and zero the rest. A shader is in the pipeline once for each of the entry points that it
 * has. One that has none of them is taken whole. */
typedef struct stage_list {
    const char *const *entry_points;
    uint32_t entry_point_count;
    ush_pipeline pipeline;
    ush_buffer reflections, containers, labels, chosen, shaders; /* The pipeline's arrays. */
} stage_list;

bool has_entry_point(const ush_reflection *reflection, const char *name);
/* False if memory ran out. What `shader` points to must outlive the list. */
bool stage_list_add(stage_list *list, const named_shader *shader);
/* Leaves it empty, and ready for use again. */
void stage_list_free(stage_list *list);

/* A C header for the list, with names from its files'. `prefix` may be NULL. */
ush_status present_header_of(ush_context *context, const stage_list *list, const char *prefix,
                             ush_present_options present, ush_writer out, ush_error *error);

#endif
