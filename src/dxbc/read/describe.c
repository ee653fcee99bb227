/* What a Shader Model 4 or 5 program adds to its container's info. */
#include "dxbc/dxbc.h"
#include "dxbc/read/decode.h"

/* RDEF has the offset of the compiler's name here. */
enum { CREATOR_AT = 24 };

bool ushi_dxbc_describe(job *work, view bytes, info_builder *builder) {
    container box;
    ush_dxbc_walker walker;
    dxbc_instruction instruction;
    ush_info *info = builder->result;
    if (!ushi_container_open(work, bytes, &box))
        return false;
    view definitions = ushi_container_find(&box, "RDEF");
    if (view_u32(definitions, CREATOR_AT))
        info->producer =
            ushi_keep_name(builder->memory, view_string(definitions, view_u32(definitions, CREATOR_AT)));
    if (!ushi_dxbc_program(&box).data)
        return !work->status;
    if (!ushi_dxbc_begin(work, &box, &walker))
        return false;
    uint32_t phases = 0, labels = 0;
    info->instruction_count = 0;
    while (ushi_dxbc_next(&walker, &instruction)) {
        ush_dxbc_class kind = instruction.head.instruction_class;
        phases += kind == USH_DXBC_CLASS_PHASE && instruction.head.opcode != DXBC_OP_HS_DECLS;
        labels += instruction.head.opcode == DXBC_OP_LABEL;
        info->instruction_count += kind != USH_DXBC_CLASS_DECLARATION && kind != USH_DXBC_CLASS_CUSTOM_DATA &&
                                   kind != USH_DXBC_CLASS_PHASE && instruction.head.opcode != DXBC_OP_LABEL;
    }
    info->function_count = MAX(phases, 1) + labels;
    return ushi_dxbc_end(work, &walker) && !work->status;
}
