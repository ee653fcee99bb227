/* Validates a caller's pipeline, and lists its stages in the order that they run. */
#ifndef USH_PIPELINE_STAGES_H
#define USH_PIPELINE_STAGES_H

#include "base/job.h"
#include "unshade/pipeline.h"

typedef struct pipeline_stage {
    ush_pipeline_stage place; /* Its name is the reflection's. */
    const ush_reflection *reflection;
    const ush_entry_point *entry;
    const char *label; /* The caller's, or NULL. */
} pipeline_stage;

typedef struct stage_list {
    bool is_vulkan;
    const ush_root_signature *root_signature;
    uint32_t count;
    pipeline_stage *stages; /* In scratch memory. Those of one kind keep the caller's order. */
    bool is_direct3d_9;     /* If it is neither this nor Vulkan, it is Direct3D 10 to 12. */
} stage_list;

bool ushi_gather_stages(job *work, const ush_pipeline *pipeline, stage_list *list);
/* Copies the stages' public records into a result's memory. */
const ush_pipeline_stage *const *ushi_keep_stages(arena *memory, const stage_list *list);

#endif
