/* Reads MSF 7, the container format of a PDB: numbered streams, each scattered over fixed-size blocks. */
#ifndef USH_CONTAINER_PDB_MSF_H
#define USH_CONTAINER_PDB_MSF_H

#include "base/job.h"

typedef struct msf_stream {
    uint32_t size;
    const uint8_t *blocks; /* Their numbers, as words. */
} msf_stream;

/* Every block is inside the file and has one owner, so all the streams together are no larger than it. */
typedef struct msf_file {
    view bytes;
    uint32_t block_size, stream_count;
    const msf_stream *streams; /* In scratch. */
} msf_file;

bool ushi_msf_recognize(view bytes);
COLD bool ushi_msf_open(job *work, view bytes, msf_file *file);

/* A part of the file if the stream's blocks are in a row, or else a copy in `memory` with an origin of zero.
 * A stream that the file lacks is empty. */
COLD bool ushi_msf_read(const msf_file *file, arena *memory, uint32_t index, view *stream);

/* The stream's first block, or as much as the stream takes of it. */
view ushi_msf_peek(const msf_file *file, uint32_t index);

#endif
