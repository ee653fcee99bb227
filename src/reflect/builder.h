/* Builds the results that every format shares. A new record has all its numbers at USH_NONE. After a
 * failed allocation these return NULL, and the job tells. */
#ifndef USH_REFLECT_BUILDER_H
#define USH_REFLECT_BUILDER_H

#include "base/job.h"
#include "unshade/info.h"

typedef struct reflection_builder {
    job *job;
    arena *memory; /* The result's. */
    ush_reflection *result;
    ush_reflect_options options;
    VECTOR(const ush_entry_point *) entry_points;
    VECTOR(const ush_resource *) resources;
} reflection_builder;

bool ushi_reflection_begin(reflection_builder *builder, job *work, ush_format format,
                           const ush_reflect_options *options);
/* NULL if the job has failed. */
const ush_reflection *ushi_reflection_finish(reflection_builder *builder);

/* A copy that the result owns; NULL for a missing or empty name. */
const char *ushi_keep_name(arena *memory, const char *name);

ush_entry_point *ushi_add_entry_point(reflection_builder *builder, const char *name, ush_stage stage);
ush_resource *ushi_add_resource(reflection_builder *builder, const char *name, ush_resource_kind kind);
ush_variable *ushi_add_variable(reflection_builder *builder, ush_interface *interface);

typedef struct info_builder {
    job *job;
    arena *memory;
    ush_info *result;
    VECTOR(const ush_stage_entry *) entry_points;
    VECTOR(const ush_section *) sections;
} info_builder;

bool ushi_info_begin(info_builder *builder, job *work, ush_format format, uint64_t size);
const ush_info *ushi_info_finish(info_builder *builder);

bool ushi_info_add_entry_point(info_builder *builder, const char *name, ush_stage stage);
ush_section *ushi_info_add_section(info_builder *builder, const char *name, uint64_t offset, uint64_t size);

/* printf into the result's arena; "" on failure. */
PRINTF_LIKE(2) const char *ushi_keep_format(arena *memory, const char *format, ...);

#endif
