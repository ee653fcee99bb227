#include "base/text/pieces.h"

bool ushi_keep_piece(void *pieces, const void *bytes, size_t size) {
    text_pieces *self = pieces;
    span kept = {ushi_arena_string(self->memory, bytes, size), size};
    self->size += size;
    return !self->memory->job->status && VECTOR_PUSH(self->memory, &self->list, kept);
}

const ush_context_options *ushi_lift_output_limit(job *work, ush_context_options *lifted) {
    const ush_context_options *given = work->options;
    *lifted = *given;
    lifted->max_output = UINT64_MAX;
    work->options = lifted;
    return given;
}
