/* Finds shaders of every format inside any bytes. Nothing is allocated, so nothing is freed.
 *
 *     ush_scanner scanner = {0};
 *     ush_scan_feed(&scanner, bytes, size, false);
 *     for (ush_find find; ush_scan_next(&scanner, &find);)
 *         use(find.data, find.size);
 */
#ifndef UNSHADE_SCAN_H
#define UNSHADE_SCAN_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A shader that is nested inside this many others is not reported, so that the total size of the finds stays
 * proportional to the input. */
#define USH_SCAN_MAX_DEPTH 16

/* Start with all zeros. Only `position` is for the caller to read. */
typedef struct ush_scanner {
    uint64_t position; /* The offset of the first byte that it still needs. */
    const uint8_t *rest;
    size_t rest_size;
    bool more_follows;
    uint64_t open_ends[USH_SCAN_MAX_DEPTH];
} ush_scanner;

typedef struct ush_find {
    uint64_t offset;     /* From the start of the whole input. */
    const uint8_t *data; /* Inside the bytes that were fed. Not aligned. */
    size_t size;
    ush_format format;
    uint32_t depth; /* How many earlier finds it starts inside: 1 for a shader of an effect. */
} ush_find;

/* Gives the scanner the input from `position` on. To scan a stream, set `more_follows`, and whenever
 * ush_scan_next is false, feed what is left from `position` together with new bytes. The finds are the same
 * however the input is cut. To keep the time linear, add new bytes in proportion to those that are left. */
USH_API void ush_scan_feed(ush_scanner *scanner, const void *data, size_t size, bool more_follows);

/* Gives the next shader, in order of offset. Returns false at the end of the input, or when it needs more
 * input. */
USH_API bool ush_scan_next(ush_scanner *scanner, ush_find *find);

typedef enum ush_packing {
    USH_PACKING_NONE,
    USH_PACKING_SMOLV, /* A whole module, which ush_open decodes. */
    /* What may be the start of a compressed stream. Only unpacking it tells, so the find's size is 0. */
    USH_PACKING_ZSTD,
    USH_PACKING_GZIP,
    USH_PACKING_ZLIB
} ush_packing;

/* As in JSON: "smolv", "zstd", "gzip" or "zlib". NULL for none. */
USH_API const char *ush_packing_name(ush_packing packing);

/* The same as ush_scan_next, but this also gives what must be unpacked before use, and says how. */
USH_API bool ush_scan_next_packed(ush_scanner *scanner, ush_find *find, ush_packing *packing);

/* A file's streams may unpack to the input limit, and to this many bytes more for each byte of the file that
 * has been read. Streams may lie this many deep. A file that asks for more is taken for a bomb. */
#define USH_SCAN_MAX_EXPANSION 64
#define USH_SCAN_MAX_STREAM_DEPTH 4

/* Moves `position` forward to this offset, such as the end of a stream. It may be past the bytes fed. */
USH_API void ush_scan_skip_to(ush_scanner *scanner, uint64_t offset);

/* Skips the possible shader at `position`, for a caller that cannot buffer any more of it. */
USH_API void ush_scan_skip(ush_scanner *scanner);

#ifdef __cplusplus
}
#endif
#endif
