/* The steps of a layout that differ between Vulkan and Direct3D. `memory` is the result's arena. */
#ifndef USH_PIPELINE_LAYOUT_LAYOUT_H
#define USH_PIPELINE_LAYOUT_LAYOUT_H

#include "pipeline/bindings.h"

/* Fails if Vulkan has no such stage as one in the list. */
bool ushi_check_vulkan_stages(job *work, const stage_list *list);
/* Sets `descriptor_type` and `stage_flags` from the other fields. */
void ushi_describe_for_vulkan(ush_layout_binding *binding, uint32_t resource_flags);
bool ushi_lay_out_push_constants(arena *memory, const declarations *blocks, ush_layout *layout);

bool ushi_lay_out_root_signature(arena *memory, const stage_list *list, const merged_bindings *merged,
                                 ush_layout *layout);

#endif
