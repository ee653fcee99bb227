/* The parts that hold one record: SFI0, HASH, ILDN, VERS and fxc's STAT. */
#ifndef USH_CONTAINER_PARTS_SMALL_PARTS_H
#define USH_CONTAINER_PARTS_SMALL_PARTS_H

#include "container/parts/record.h"

/* By SFI0's bit, as fxc and DXC list them. */
enum { TITLED_FEATURES = 33 };
extern const char *const ushi_feature_titles[TITLED_FEATURES];

enum { HASH_PART_SIZE = 20, HASH_DIGEST_AT = 4, HASH_INCLUDES_SOURCE = 1 };

bool ushi_features_read(job *work, view part, uint64_t *features);
bool ushi_hash_read(job *work, view part, ush_shader_hash *hash);
/* It points into the part; NULL if the name does not end where its length says. */
const char *ushi_debug_name(view part);
bool ushi_compiler_version_read(job *work, arena *memory, view part, ush_compiler_version *version);
/* Any length will do: what the part is too short for is USH_NONE. */
void ushi_statistics_read(view part, ush_statistics *statistics);

static inline bool hash_includes_source(view part) {
    return view_u32(part, 0) & HASH_INCLUDES_SOURCE;
}

#endif
