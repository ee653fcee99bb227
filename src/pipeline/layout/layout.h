/* The steps of a layout that differ between Vulkan and Direct3D. `memory` is the result's arena. */
#ifndef USH_PIPELINE_LAYOUT_LAYOUT_H
#define USH_PIPELINE_LAYOUT_LAYOUT_H

#include "pipeline/bindings.h"

/* Fails if Vulkan has no such stage as one in the list. */
bool ushi_check_vulkan_stages(job *work, const stage_list *list);
/* Sets the fields that hold Vulkan's numbers. */
void ushi_describe_for_vulkan(arena *memory, const merged_binding *merged, ush_layout_binding *binding);
bool ushi_lay_out_push_constants(arena *memory, const declarations *blocks, ush_layout *layout);

bool ushi_lay_out_root_signature(arena *memory, const stage_list *list, const merged_bindings *merged,
                                 ush_layout *layout);

#endif
