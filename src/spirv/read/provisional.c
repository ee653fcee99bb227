/* Checks a module in the provisional encoding of 2015. */
#include "spirv/read/stream.h"

static bool string_fills(const uint8_t *words, uint32_t first, uint32_t count) {
    uint32_t last = first;
    while (last < count && !zero_bytes(load32(words + (size_t)last * 4)))
        last++;
    return last + 1 == count;
}

static bool has_opening_shape(instruction inst) {
    switch (inst.opcode) {
    case PROVISIONAL_OP_SOURCE:
    case PROVISIONAL_OP_MEMORY_MODEL: return inst.count == 3;
    case PROVISIONAL_OP_SOURCE_EXTENSION:
    case PROVISIONAL_OP_COMPILE_FLAG:
    case PROVISIONAL_OP_EXTENSION: return string_fills(inst.words, 1, inst.count);
    case PROVISIONAL_OP_EXT_INST_IMPORT: return string_fills(inst.words, 2, inst.count);
    default: return false;
    }
}

bool ushi_spirv_check_provisional_numbering(job *work, view bytes, bool big_endian) {
    uint32_t first = view_u32(bytes, HEADER_SIZE);
    first = big_endian ? swap32(first) : first;
    instruction inst = {bytes.data + HEADER_SIZE, first & 0xffff, first >> 16};
    /* An instruction that does not fit is for the walk to report. */
    if (!inst.count || !view_holds(bytes, HEADER_SIZE, (uint64_t)inst.count * 4) || has_opening_shape(inst))
        return true;
    return UNSUPPORTED(work, bytes.origin + HEADER_SIZE,
                       "this provisional SPIR-V (version 99) uses a later numbering of opcodes than the one "
                       "published in 2015, by which no module opens with opcode %u in %u words",
                       inst.opcode, inst.count);
}

bool ushi_spirv_refuse_provisional(job *work, uint64_t module_offset) {
    return UNSUPPORTED(work, module_offset + 4,
                       "this is the provisional SPIR-V of 2015 (version 99), whose operands differ from "
                       "those of 1.x; it can only be listed, assembled, described and verified");
}

bool ushi_spirv_verify_provisional(const stream *input) {
    instruction function = {0};
    for (instruction inst = before_first(input); next_instruction(input, &inst);) {
        if (inst.opcode == PROVISIONAL_OP_FUNCTION)
            function = inst;
        else if (inst.opcode == PROVISIONAL_OP_FUNCTION_END)
            function.words = NULL;
    }
    return !input->job->status && (!function.words || ushi_spirv_unclosed_function(input, function));
}
