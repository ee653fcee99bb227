#include "io/unpack.h"

#include "io/print.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { PIECE_SIZE = 128 << 10, GZIP_WINDOW_BITS = MAX_WBITS + 16 };

void unpacker_start(unpacker *stream, ush_packing packing) {
    stream->packing = packing;
    if (!stream->piece)
        stream->piece = resize(NULL, PIECE_SIZE, 1);
    if (packing == USH_PACKING_ZSTD) {
        if (!stream->zstd && !(stream->zstd = ZSTD_createDCtx()))
            run_out_of_memory();
        ZSTD_DCtx_reset(stream->zstd, ZSTD_reset_session_only);
        return;
    }
    if (!stream->zlib) {
        stream->zlib = allocate_zeroed(1, sizeof *stream->zlib);
        if (inflateInit(stream->zlib))
            run_out_of_memory();
    }
    inflateReset2(stream->zlib, packing == USH_PACKING_GZIP ? GZIP_WINDOW_BITS : MAX_WBITS);
}

static unpack_result step_zstd(unpacker *stream, ZSTD_inBuffer *in, ZSTD_outBuffer *out) {
    size_t status = ZSTD_decompressStream(stream->zstd, out, in);
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        run_out_of_memory();
    return ZSTD_isError(status) ? UNPACK_DAMAGED : status ? UNPACK_NEEDS_MORE : UNPACK_DONE;
}

static unpack_result step_zlib(unpacker *stream, ZSTD_inBuffer *in, ZSTD_outBuffer *out) {
    z_stream *zlib = stream->zlib;
    zlib->next_in = in->src;
    zlib->avail_in = (uInt)in->size;
    zlib->next_out = out->dst;
    zlib->avail_out = (uInt)out->size;
    int status = inflate(zlib, Z_NO_FLUSH);
    in->pos = in->size - zlib->avail_in;
    out->pos = out->size - zlib->avail_out;
    if (status == Z_MEM_ERROR)
        run_out_of_memory();
    return status == Z_STREAM_END             ? UNPACK_DONE
           : !status || status == Z_BUF_ERROR ? UNPACK_NEEDS_MORE
                                              : UNPACK_DAMAGED;
}

unpack_result unpacker_feed(unpacker *stream, const void *packed, size_t size, ush_writer out, size_t *used) {
    for (const uint8_t *at = packed, *end = at + size;;) {
        ZSTD_inBuffer in = {at, end - at < PIECE_SIZE ? (size_t)(end - at) : PIECE_SIZE, 0};
        ZSTD_outBuffer piece = {stream->piece, PIECE_SIZE, 0};
        unpack_result result =
            (stream->packing == USH_PACKING_ZSTD ? step_zstd : step_zlib)(stream, &in, &piece);
        at += in.pos;
        *used += in.pos;
        if (piece.pos && !out.write(out.user, piece.dst, piece.pos))
            return UNPACK_STOPPED;
        if (result != UNPACK_NEEDS_MORE || (at == end && piece.pos < piece.size))
            return result;
    }
}

void unpacker_free(unpacker *stream) {
    if (stream->zlib)
        inflateEnd(stream->zlib);
    free(stream->zlib);
    ZSTD_freeDCtx(stream->zstd);
    free(stream->piece);
    *stream = (unpacker){0};
}
