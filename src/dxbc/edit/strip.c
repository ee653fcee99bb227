/* Removes the debug data of Shader Model 4 and 5: its own parts, and what lies inside other parts. */
#include "container/digest.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxbc/edit/store.h"
#include "dxbc/level9/level9.h"

/* ---- Comments in a program ---- */

static bool is_debug_block(view tokens) {
    uint32_t token = view_u32(tokens, 0);
    return token == (DXBC_DATA_COMMENT << DXBC_CONTROLS_SHIFT | DXBC_OP_CUSTOMDATA) ||
           token == (DXBC_DATA_DEBUG_INFO << DXBC_CONTROLS_SHIFT | DXBC_OP_CUSTOMDATA);
}

/* Copies the part without the debug data of `code`, which lies in it. NULL if there is none to remove. */
static uint8_t *cut_debug_data(job *work, named_part *part, view code) {
    view old = part->bytes;
    uint8_t *copy = NULL;
    size_t copied = 0, length = 0;
    for (size_t at = ((size_t)LENGTH_WORD + 1) * 4; at < code.size;) {
        uint64_t size =
            UINT64_C(4) * dxbc_stated_length(view_u32(code, at), view_part(code, at, code.size - at));
        if (!size || !view_holds(code, at, size)) {
            INCONSISTENT(work, code.origin + at,
                         "the program in %.4s cannot be read from here on, so debug data may be left in it",
                         part->name);
            break;
        }
        view tokens = view_part(code, at, (size_t)size);
        at += tokens.size;
        if (!is_debug_block(tokens))
            continue;
        if (!copy && !(copy = arena_alloc(&work->scratch, old.size)))
            return NULL;
        size_t start = (size_t)(tokens.data - old.data);
        memcpy(copy + length, old.data + copied, start - copied);
        length += start - copied;
        copied = start + tokens.size;
    }
    if (copy) {
        memcpy(copy + length, old.data + copied, old.size - copied);
        part->bytes = (view){copy, length + old.size - copied, old.origin};
    }
    return copy;
}

static void subtract_from_word(uint8_t *at, size_t amount) {
    store32(at, load32(at) - (uint32_t)amount);
}

static void strip_program(job *work, named_part *part) {
    view old = part->bytes;
    size_t size = (size_t)MIN(view_u32(old, (size_t)LENGTH_WORD * 4) * UINT64_C(4), old.size);
    uint8_t *bytes = cut_debug_data(work, part, view_part(old, 0, size));
    if (bytes)
        subtract_from_word(bytes + (size_t)LENGTH_WORD * 4, (old.size - part->bytes.size) / 4);
}

static void strip_level9(job *work, named_part *part) {
    view program = level9_program(part->bytes), stripped;
    if (!ushi_d3d9_is_whole(program))
        INCONSISTENT(work, part->bytes.origin,
                     "the program in %.4s cannot be read, so debug data may be left in it", part->name);
    else if (ushi_d3d9_strip(work, program, USH_STRIP_DEBUG, &stripped) && stripped.size != program.size)
        ushi_level9_replace_program(work, &part->bytes, stripped);
}

/* ---- A shader's parts ---- */

static bool is_named(const named_part *part, const char *name) {
    return memcmp(part->name, name, 4) == 0;
}

static bool strip_shader(job *work, part_list *parts) {
    ushi_parts_remove(parts, "SDBG");
    ushi_parts_remove(parts, "SPDB");
    for (uint32_t i = 0; i < parts->count && !work->status; i++) {
        named_part *part = &parts->items[i];
        if (is_named(part, "SHDR") || is_named(part, "SHEX"))
            strip_program(work, part);
        else if (is_named(part, "Aon9") || is_named(part, "XNAS") || is_named(part, "XNAP"))
            strip_level9(work, part);
    }
    return !work->status;
}

/* ---- Shaders inside a library or an effect ---- */

static uint64_t size_of_parts(const part_list *parts) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < parts->count; i++)
        size += PART_HEADER_SIZE + (uint64_t)parts->items[i].bytes.size;
    return size;
}

/* Says whether it replaced the shader with a smaller one. One without debug data keeps its bytes. */
static bool strip_inner(job *work, view *shader) {
    container box;
    part_list parts = {0};
    uint8_t expected[CONTAINER_DIGEST_SIZE];
    view written;
    if (!ushi_container_open(work, *shader, &box) || !ushi_parts_list(work, &box, &parts))
        return false;
    uint64_t size = size_of_parts(&parts);
    if (!strip_shader(work, &parts) || size_of_parts(&parts) == size ||
        (ushi_container_digest(&box, expected) == USH_DIGEST_WRONG &&
         !ushi_refuse(work, USH_ERROR_DIGEST, shader->origin + CONTAINER_DIGEST_AT,
                      "a shader inside has a wrong digest, and stripping would sign the damage")) ||
        !ushi_container_write(work, &parts, &written))
        return false;
    if (written.size > shader->size)
        return MALFORMED(work, shader->origin, "the parts of a shader inside overlap");
    *shader = written;
    return true;
}

/* An effect holds each shader after its size, and finds it by its offset. So a stripped one stays where it
 * is, and zeros fill the rest of its space. */
static void strip_effect(job *work, named_part *part) {
    view old = part->bytes;
    uint8_t *bytes = NULL;
    for (size_t at = 4; at + CONTAINER_HEADER_SIZE <= old.size && !work->status; at++) {
        uint32_t size = view_u32(old, at - 4);
        if (memcmp(old.data + at, "DXBC", 4) != 0 || size != view_u32(old, at + CONTAINER_SIZE_AT) ||
            size < CONTAINER_HEADER_SIZE || !view_holds(old, at, size))
            continue;
        view shader = view_part(old, at, size);
        if (strip_inner(work, &shader) && (bytes || (bytes = ushi_dxbc_copy_part(work, part)))) {
            store32(bytes + at - 4, (uint32_t)shader.size);
            memset(bytes + at, 0, size);
            memcpy(bytes + at, shader.data, shader.size);
        }
        at += size - 1;
    }
}

bool ushi_dxbc_strip_debug_data(job *work, part_list *parts) {
    strip_shader(work, parts);
    for (uint32_t i = 0; i < parts->count && !work->status; i++) {
        named_part *part = &parts->items[i];
        if (is_named(part, "FX10"))
            strip_effect(work, part);
        else if (is_named(part, "LIBF") && ushi_container_recognize(part->bytes))
            strip_inner(work, &part->bytes);
    }
    return !work->status;
}
