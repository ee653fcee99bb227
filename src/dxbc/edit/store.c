#include "dxbc/edit/store.h"

uint8_t *ushi_dxbc_copy_part(job *work, named_part *part) {
    uint8_t *copy = arena_alloc(&work->scratch, part->bytes.size);
    if (copy)
        part->bytes.data = memcpy(copy, part->bytes.data, part->bytes.size);
    return copy;
}

bool ushi_dxbc_store_program(token_stream *program, const container *box, part_list *parts) {
    static const char debug_parts[][5] = {"SDBG", "SPDB"};
    if (program->job->status)
        return false;
    named_part *part = ushi_parts_find(parts, part_name(ushi_dxbc_program(box)));
    view words = words_from(program, 0);
    /* From Shader Model 5 on, the part has another name. */
    if (view_u8(part->bytes, 0) >> 4 < 5 && view_u8(words, 0) >> 4 >= 5)
        part->name = "SHEX";
    part->bytes = words;
    for (size_t i = 0; i < COUNT_OF(debug_parts); i++)
        if (ushi_parts_find(parts, debug_parts[i]))
            ushi_warn(with_remedy(program->job, USH_REMEDY_STRIP_DEBUG), USH_NO_OFFSET,
                      "the debug info in %s still describes the old program", debug_parts[i]);
    return true;
}
