/* Reads and writes PSV0, which the runtime validates a pipeline against. DXC's DxilPipelineStateValidation.h
 * defines it. */
#ifndef USH_CONTAINER_PARTS_PIPELINE_STATE_H
#define USH_CONTAINER_PARTS_PIPELINE_STATE_H

#include "container/parts/record.h"

/* `kind` is the container's shader_kind, which revision 0 does not record. NULL after an error. */
const ush_pipeline_state *ushi_pipeline_state_read(job *work, arena *memory, view part, uint32_t kind);

/* The same without the bindings, the bit tables, and the elements' `items`, which a listing does not show. */
const ush_pipeline_state *ushi_pipeline_state_read_head(job *work, arena *memory, view part, uint32_t kind);

/* An element to write. It may have more semantic indexes than rows, because DXC 1.7 gave a mesh shader's
 * output one for each vertex. */
typedef struct written_element {
    ush_element element;
    uint32_t index_count;
} written_element;

/* Writes the part in scratch memory, at the state's revision. Each of its elements is a written_element. */
bool ushi_pipeline_state_write(job *work, const ush_pipeline_state *pipeline, view *part);

#endif
