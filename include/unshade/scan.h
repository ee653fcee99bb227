/* Finds SPIR-V modules and DXBC containers inside any bytes. Nothing is allocated, so nothing is freed.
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

/* Skips the possible shader at `position`, for a caller that cannot buffer any more of it. */
USH_API void ush_scan_skip(ush_scanner *scanner);

#ifdef __cplusplus
}
#endif
#endif
