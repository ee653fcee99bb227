/* PSV0: what the runtime checks a pipeline against. */
#ifndef USH_CONTAINER_PIPELINE_STATE_H
#define USH_CONTAINER_PIPELINE_STATE_H

#include "container/directory.h"

/* Where the fields of the runtime record lie. Its first 16 bytes depend on the stage. */
enum {
    PSV_MINIMUM_LANES_AT = 16,
    PSV_MAXIMUM_LANES_AT = 20,
    /* From revision 1. */
    PSV_STAGE_AT = 24,
    PSV_USES_VIEW_ID_AT = 25,
    PSV_MESH_TOPOLOGY_AT = 27,
    PSV_ELEMENT_COUNTS_AT = 28,
    PSV_INPUT_VECTORS_AT = 31,
    PSV_OUTPUT_VECTORS_AT = 32,
    /* From revisions 2, 3 and 4. */
    PSV_THREADS_AT = 36,
    PSV_ENTRY_NAME_AT = 48,
    PSV_SHARED_BYTES_AT = 52
};

typedef struct pipeline_state {
    uint32_t revision;
    view runtime;
    const char *entry_name; /* NULL before revision 3. */
} pipeline_state;

bool ushi_pipeline_state_open(job *work, view part, pipeline_state *state);

#endif
