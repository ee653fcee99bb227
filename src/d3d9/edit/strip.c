/* Removes comments: DBUG as debug data, CTAB as reflection, and any that fxc did not write as private data.
 */
#include "d3d9/d3d9.h"
#include "d3d9/edit/debug.h"
#include "d3d9/read/debug.h"
#include "d3d9/read/decode.h"

/* Readers go through the records in order, so one that would turn back is dropped too. */
bool ushi_d3d9_move_debug_records(job *work, uint8_t *comment, const key_map *new_offsets) {
    d3d9_debug debug;
    view listing = work->source;
    work->source = (view){0};
    if (!ushi_d3d9_open_debug(
            work, (view){comment, ((size_t)d3d9_bits(load32(comment - 8), 16, 15) - 1) * 4, 0}, &debug))
        return false;
    work->source = listing;
    uint32_t limit = USH_NONE;
    for (size_t end = debug.records.size; end; end -= D3D9_DEBUG_RECORD_SIZE) {
        uint8_t *field = comment + debug.records.origin + end - D3D9_DEBUG_RECORD_SIZE + D3D9_DEBUG_OFFSET_AT;
        uint32_t offset = ushi_key_map_get(new_offsets, load32(field));
        bool is_kept = offset != USH_NONE && offset <= limit;
        limit = is_kept ? offset : limit;
        store32(field, is_kept ? offset : 0);
    }
    return true;
}

/* A preshader computes constants, so no flag removes it. */
static uint32_t flag_that_removes(const d3d9_walker *walker, const d3d9_instruction *inst) {
    if (inst->opcode != USH_D3D9_COMMENT || d3d9_comment(walker, inst, "PRES").data)
        return 0;
    return d3d9_comment(walker, inst, "DBUG").data   ? USH_STRIP_DEBUG
           : d3d9_comment(walker, inst, "CTAB").data ? USH_STRIP_REFLECTION
                                                     : USH_STRIP_PRIVATE;
}

bool ushi_d3d9_strip(job *work, view bytes, uint32_t flags, view *written) {
    d3d9_walker walker;
    key_map new_offsets = {0};
    uint8_t *copy = arena_alloc(&work->scratch, bytes.size), *debug = NULL;
    size_t size = 4;
    if (!copy || !ushi_d3d9_begin(work, bytes, &walker))
        return false;
    memcpy(copy, bytes.data, size);
    for (d3d9_instruction inst; ushi_d3d9_next(&walker, &inst);) {
        uint32_t flag = flag_that_removes(&walker, &inst);
        if (flags & flag)
            continue;
        if (!debug && flag == USH_STRIP_DEBUG)
            debug = copy + size + 8;
        if (!(flags & USH_STRIP_DEBUG))
            ushi_key_map_set(&new_offsets, &work->scratch, inst.offset, (uint32_t)size);
        memcpy(copy + size, inst.data, (size_t)inst.word_count * 4);
        size += (size_t)inst.word_count * 4;
    }
    if (!ushi_d3d9_end(work, &walker))
        return false;
    memcpy(copy + size, bytes.data + walker.state.at, bytes.size - walker.state.at);
    *written = (view){copy, size + bytes.size - walker.state.at, 0};
    return !debug || size == walker.state.at || ushi_d3d9_move_debug_records(work, debug, &new_offsets);
}
