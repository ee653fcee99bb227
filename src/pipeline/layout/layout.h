/* What each API makes of merged bindings. `memory` is the result's. */
#ifndef USH_PIPELINE_LAYOUT_LAYOUT_H
#define USH_PIPELINE_LAYOUT_LAYOUT_H

#include "pipeline/bindings.h"

/* False, with an error, if a stage is none of Vulkan's. */
bool ushi_check_vulkan_stages(job *work, const stage_list *list);
/* Sets `descriptor_type` and `stage_flags` from the other fields. */
void ushi_describe_for_vulkan(ush_layout_binding *binding);
bool ushi_lay_out_push_constants(arena *memory, const declarations *blocks, ush_layout *layout);

bool ushi_lay_out_root_signature(arena *memory, const stage_list *list, const merged_bindings *merged,
                                 ush_layout *layout);

#endif
