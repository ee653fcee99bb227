/* The Vulkan rule that each finding cites. docs/pipeline.md has the same list. */
#include "pipeline/check/findings.h"

const cited_rule ushi_vulkan_rules[] = {
    {0},
};
