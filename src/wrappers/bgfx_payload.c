/* Tells which backend a bgfx file is for. */
#include "base/text/text.h"
#include "spirv/magic.h"
#include "wrappers/bgfx.h"

static bool contains(view payload, const char *words) {
    size_t length = strlen(words);
    for (size_t at = 0; view_holds(payload, at, length); at++)
        if (payload.data[at] == (uint8_t)words[0] && memcmp(payload.data + at, words, length) == 0)
            return true;
    return false;
}

static bool is_text(view payload) {
    for (size_t i = 0; i < payload.size; i++)
        if (payload.data[i] < '\t')
            return false;
    return true;
}

bgfx_payload ushi_bgfx_binary_kind(view payload) {
    if (payload.size < 4)
        return BGFX_OTHER_DATA;
    uint32_t magic = load32(payload.data);
    if (is_spirv(payload))
        return BGFX_SPIRV;
    if (memcmp(payload.data, "DXBC", 4) == 0)
        return BGFX_CONTAINER;
    if (memcmp(payload.data, "MTLB", 4) == 0)
        return BGFX_METAL_LIBRARY;
    /* A Direct3D 9 version token has 0xfffe or 0xffff in its high half. */
    return magic >> 16 >= 0xfffe ? BGFX_DIRECT3D_9 : BGFX_OTHER_DATA;
}

bgfx_payload ushi_bgfx_payload_kind(view payload) {
    static const struct {
        char words[16];
        bgfx_payload kind;
    } signs[] = {{"metal_stdlib", BGFX_METAL},
                 {"namespace metal", BGFX_METAL},
                 {"@vertex", BGFX_WGSL},
                 {"@fragment", BGFX_WGSL},
                 {"@compute", BGFX_WGSL},
                 {"void main", BGFX_GLSL},
                 {"gl_", BGFX_GLSL}};
    if (!payload.size)
        return BGFX_EMPTY;
    bgfx_payload kind = ushi_bgfx_binary_kind(payload);
    if (kind != BGFX_OTHER_DATA || !is_text(payload))
        return kind;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (contains(payload, signs[i].words))
            return signs[i].kind;
    return BGFX_OTHER_TEXT;
}

const char *ushi_bgfx_foreign_name(bgfx_payload kind) {
    static const char *const names[] = {
        [BGFX_DIRECT3D_9] = "Direct3D 9 bytecode",
        [BGFX_GLSL] = "GLSL source",
        [BGFX_METAL] = "Metal source",
        [BGFX_METAL_LIBRARY] = "a Metal library",
        [BGFX_WGSL] = "WGSL source",
        [BGFX_OTHER_TEXT] = "text in an unknown language",
        [BGFX_OTHER_DATA] = "data of an unknown kind",
        [BGFX_EMPTY] = "an empty payload",
    };
    return NAME_IN(names, kind, NULL);
}
