/* The parts that hold one record: SFI0, HASH, ILDN and VERS. */
#ifndef USH_CONTAINER_SMALL_PARTS_H
#define USH_CONTAINER_SMALL_PARTS_H

#include "container/record.h"

bool ushi_features_read(job *work, view part, uint64_t *features);
bool ushi_hash_read(job *work, view part, ush_shader_hash *hash);
/* It points into the part; NULL if the name does not end where its length says. */
const char *ushi_debug_name(view part);
bool ushi_compiler_version_read(job *work, arena *memory, view part, ush_compiler_version *version);

#endif
