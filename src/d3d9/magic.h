/* Tells a Direct3D 9 shader by its version token. Every build has this, to name what it cannot read. */
#ifndef USH_D3D9_MAGIC_H
#define USH_D3D9_MAGIC_H

#include "base/bytes.h"

/* The upper half of a version token. */
enum { D3D9_VERTEX = 0xfffe, D3D9_PIXEL = 0xffff };
/* The minor version of 2_sw and 3_sw. */
enum { D3D9_SOFTWARE = 0xff };

/* 1_0 is from Direct3D 8, which has the same tokens. */
static inline bool is_d3d9_version(uint32_t token) {
    uint32_t kind = token >> 16, major = token >> 8 & 0xff, minor = token & 0xff;
    if (kind < D3D9_VERTEX || major < 1 || major > 3)
        return false;
    return major == 1 ? minor <= (kind == D3D9_PIXEL ? 4U : 1U)
                      : minor <= 3 - major || minor == D3D9_SOFTWARE;
}

static inline bool is_d3d9(view bytes) {
    return is_d3d9_version(view_u32(bytes, 0));
}

#endif
