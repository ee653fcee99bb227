/* The files that bgfx's shaderc writes: a table of uniforms, one backend's shader, and a list of attributes.
 */
#ifndef USH_WRAPPERS_BGFX_H
#define USH_WRAPPERS_BGFX_H

#include "wrappers/wrappers.h"

typedef enum bgfx_payload {
    BGFX_SPIRV,
    BGFX_CONTAINER,
    BGFX_DIRECT3D_9,
    BGFX_GLSL,
    BGFX_METAL,
    BGFX_METAL_LIBRARY,
    BGFX_WGSL,
    BGFX_OTHER_TEXT,
    BGFX_OTHER_DATA,
    BGFX_EMPTY
} bgfx_payload;

/* The file does not name its backend, so these tell it from the payload. The first looks only at a magic
 * number, and gives BGFX_OTHER_DATA for text. */
COLD bgfx_payload ushi_bgfx_binary_kind(view payload);
COLD bgfx_payload ushi_bgfx_payload_kind(view payload);

/* NULL for a format that unshade reads. */
const char *ushi_bgfx_foreign_name(bgfx_payload kind);

#endif
