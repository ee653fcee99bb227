/* What the checks of root signatures share: root.c holds stages against them, and root_validity.c holds them
 * against Direct3D's limits and each other. */
#ifndef USH_PIPELINE_CHECK_ROOT_H
#define USH_PIPELINE_CHECK_ROOT_H

#include "container/root_signature/check.h"
#include "pipeline/check/check.h"

typedef struct known_root {
    const ush_root_signature *signature;
    root_coverage coverage;
    ush_finding_side side; /* The caller's root signature, or a library's subobject. */
    const char *title;     /* Such as "the local root signature PerHit". */
    bool is_local;
    bool is_in_use; /* It serves a stage. */
} known_root;

/* Reports what would make Direct3D refuse to create it. */
void ushi_check_root_validity(checker *check, const known_root *root);
/* Reports a register that both bind for `stage`. */
void ushi_check_root_overlap(checker *check, const known_root *global, const known_root *local,
                             uint32_t stage);
/* Reports a static sampler that two of the local root signatures in use define differently. */
void ushi_check_local_samplers(checker *check, const known_root *roots, uint32_t count);

#endif
