/* Compressed streams, through zlib and libzstd. */
#ifndef CLI_IO_UNPACK_H
#define CLI_IO_UNPACK_H

#include "common/search.h"

/* Starts as all zeros, and is used again for each stream. */
typedef struct unpacker {
    ush_packing packing;
    struct z_stream_s *zlib;
    struct ZSTD_DCtx_s *zstd;
    uint8_t *piece;
} unpacker;

void unpacker_start(unpacker *stream, ush_packing packing);
/* Takes the stream's next bytes, and adds those that it has read to `*used` as it goes. */
unpack_result unpacker_feed(unpacker *stream, const void *packed, size_t size, ush_writer out, size_t *used);
void unpacker_free(unpacker *stream);

#endif
