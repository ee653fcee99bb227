/* Keeps a long text as the pieces in which it was written. A buffer that doubled would leave as much again
 * behind in its arena. */
#ifndef USH_BASE_TEXT_PIECES_H
#define USH_BASE_TEXT_PIECES_H

#include "base/text/text.h"

/* All zeros at first, but for the arena. */
typedef struct text_pieces {
    arena *memory;
    VECTOR(span) list;
    uint64_t size;
} text_pieces;

/* A ush_writer's callback. */
bool ushi_keep_piece(void *pieces, const void *bytes, size_t size);

/* Text that the caller never gets is not output, so only the memory limit bounds it. This lifts the job's
 * output limit until the options that it returns are put back. */
const ush_context_options *ushi_lift_output_limit(job *work, ush_context_options *lifted);

#endif
