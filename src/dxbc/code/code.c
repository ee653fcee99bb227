/* The record of a program's instructions. A line's key is its offset in the file. */
#include "dxbc/dxbc.h"
#include "dxbc/read/decode.h"

bool ushi_dxbc_code(job *work, view bytes, code_builder *builder) {
    container box;
    ush_dxbc_walker walker;
    dxbc_instruction inst;
    if (!ushi_container_open(work, bytes, &box) || !ushi_dxbc_begin(work, &box, &walker) ||
        !ushi_add_function(builder, "main"))
        return false;
    while (!work->status && ushi_dxbc_next(&walker, &inst)) {
        if (!dxbc_is_code(&inst.head))
            continue;
        ush_instruction *added = add_instruction(builder, (uint32_t)inst.head.offset,
                                                 inst.head.name ? inst.head.name : "raw", USH_CLASS_OTHER);
        if (added) {
            added->offset = (uint32_t)(inst.head.offset - bytes.origin);
            added->size = inst.head.word_count * 4;
        }
    }
    return !work->status && ushi_dxbc_end(work, &walker);
}
