/* The parts of the scanner: a search for magic numbers, and functions that measure the shader at one. */
#ifndef USH_WRAPPERS_SCAN_H
#define USH_WRAPPERS_SCAN_H

#include "base/bytes.h"
#include "unshade/scan.h"

enum { MAGIC_SIZE = 4, CONTAINER_MAGIC = 0x43425844 };

/* Measuring gives a size, or one of these. UNDECIDED is possible only if more bytes follow. */
#define NO_FIND ((size_t)0)
#define UNDECIDED SIZE_MAX

/* These three read MAGIC_SIZE bytes. The first two have no branch, so that they can be vectorized. */

/* A window of 32 KiB, no dictionary, and any of the four levels. */
FORCE_INLINE bool is_zlib_header(const uint8_t *at) {
    return (at[0] == 0x78) & ((at[1] == 0x01) | (at[1] == 0x5e) | (at[1] == 0x9c) | (at[1] == 0xda));
}

/* Direct3D 9: a minor version, a major version from 1 to 3, and a vertex or pixel shader's mark. */
FORCE_INLINE bool is_version_token(const uint8_t *at) {
    return ((uint8_t)(at[1] - 1) < 3) & ((uint8_t)((at[2] | 1) & at[3]) == 0xff);
}

FORCE_INLINE ush_packing packing_at(const uint8_t *at) {
    if (!memcmp(at, "LOMS", 4))
        return USH_PACKING_SMOLV;
    if (!memcmp(at, "\x28\xb5\x2f\xfd", 4))
        return USH_PACKING_ZSTD;
    if (!memcmp(at, "\x1f\x8b\x08", 3))
        return USH_PACKING_GZIP;
    return is_zlib_header(at) ? USH_PACKING_ZLIB : USH_PACKING_NONE;
}

/* The first offset in [from, to) at which `bytes` holds the whole magic number of a container or a SPIR-V
 * module; otherwise `to`. */
size_t ushi_scan_for_magic(view bytes, size_t from, size_t to);
/* The same, but it also stops at a version token, and at whatever packing_at knows. */
size_t ushi_scan_for_any_mark(view bytes, size_t from, size_t to);

typedef size_t measurer(view bytes, bool more_follows);
measurer ushi_scan_measure_module, ushi_scan_measure_smolv;

#endif
