/* The record of a module's instructions. A line's key is its offset. */
#include "spirv/read/tracker.h"
#include "spirv/spirv.h"

static bool only_carries_debug_info(const ush_spirv_tracker *tracker, instruction inst) {
    if (inst.opcode != OP_EXT_INST)
        return inst.opcode == OP_LINE || inst.opcode == OP_NO_LINE;
    const tracked_id *import = tracked(tracker, word_at(inst, 3));
    return import->role == ROLE_IMPORT && import->set <= LAST_SET &&
           ushi_spirv_groups[import->set].flags & IS_NON_SEMANTIC;
}

bool ushi_spirv_code(job *work, view bytes, code_builder *builder) {
    stream input;
    ush_spirv_tracker tracker;
    if (!ushi_spirv_stream_open_released(&input, work, bytes, &work->scratch) ||
        !ushi_spirv_track_module(&tracker, &input, &work->scratch))
        return false;
    uint32_t function = 0;
    bool is_in_body = false;
    for (instruction inst = before_first(&input); !work->status && next_instruction(&input, &inst);) {
        if (inst.opcode == OP_FUNCTION || inst.opcode == OP_FUNCTION_END) {
            function = inst.opcode == OP_FUNCTION ? word_at(inst, 2) : 0;
            is_in_body = false;
        } else if (inst.opcode == OP_LABEL && function && !is_in_body) {
            is_in_body = ushi_add_function(builder, ushi_keep_format(&work->scratch, "%u", function));
        }
        if (!is_in_body || only_carries_debug_info(&tracker, inst))
            continue;
        const char *name = entry_name(find_opcode(inst.opcode));
        uint32_t offset = (uint32_t)stream_offset(&input, inst);
        ush_instruction *added = add_instruction(builder, offset, name ? name : "OpUnknown", USH_CLASS_OTHER);
        if (added) {
            added->offset = offset;
            added->size = inst.count * 4;
        }
    }
    return !work->status;
}
