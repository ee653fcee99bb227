/* The Direct3D rule that each finding cites. docs/pipeline.md has the same list. */
#include "pipeline/check/findings.h"

const cited_rule ushi_direct3d_rules[] = {
    {0},
};
