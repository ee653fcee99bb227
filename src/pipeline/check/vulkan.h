/* What the files that hold Vulkan's rules for stages share. */
#ifndef USH_PIPELINE_CHECK_VULKAN_H
#define USH_PIPELINE_CHECK_VULKAN_H

#include "pipeline/check/check.h"

/* The rules that the specification states in prose go by the title of their section. */
#define RULE_INTERFACE_MATCHING "Vulkan specification, Interface Matching"
#define RULE_TESSELLATOR "Vulkan specification, Tessellator"

/* For a finding that Direct3D has too, which keeps its code's usual rule there. */
static inline checker *with_vulkan_rule(checker *check, const char *rule) {
    return with_rule(check, check->list.is_vulkan ? rule : NULL);
}

/* These list a stage's inputs or outputs as Vulkan matches them. A user's variable that lacks a location is
 * left out. USH_VARIABLE_UNUSED is clear on an output that gets its value without the code. */
bool ushi_list_vulkan_inputs(const checker *check, const ush_entry_point *entry, varyings *list);
bool ushi_list_vulkan_outputs(const checker *check, const ush_entry_point *entry, varyings *list);
/* Whether it is a passthrough geometry shader. */
bool ushi_passes_through(const ush_entry_point *entry);

/* The part of ushi_check_vulkan_link that is about built-ins. */
void ushi_check_vulkan_builtins(const stage_link *link);
/* Checks the locations, components and types of one stage's own inputs and outputs. */
void ushi_check_vulkan_interface(checker *check, uint32_t stage);
/* Checks one stage's execution modes, and the built-ins that depend on them. */
void ushi_check_vulkan_modes(checker *check, uint32_t stage);
/* Checks the modes of a stage that feeds another. */
void ushi_check_vulkan_neighbours(const stage_link *link);

#endif
