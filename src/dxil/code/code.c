/* The record of a program's instructions. A line's key is its instruction's number in the module. */
#include "dxil/dxil.h"
#include "dxil/read/operations.h"
#include "dxil/read/programs.h"

static bool is_debug_intrinsic(const llvm_module *module, const ush_llvm_instruction *inst) {
    return inst->opcode == USH_LLVM_CALL && starts_with(callee_of(module, inst)->name.data, "llvm.dbg.");
}

static const char *opcode_spelling(const llvm_module *module, const ush_llvm_instruction *inst) {
    const ush_llvm_value *opcode = inst->opcode == USH_LLVM_CALL ? opcode_argument(module, inst) : NULL;
    const dxil_operation *operation = opcode ? find_operation((uint32_t)opcode->as.bits) : NULL;
    return operation ? names_of_operation(operation)->described.name : ush_llvm_opcode_name(inst->opcode);
}

bool ushi_dxil_code(job *work, view bytes, code_builder *builder) {
    container box;
    program_part header;
    llvm_module module;
    if (!ushi_container_open(work, bytes, &box) ||
        !ushi_dxil_read_program(work, ushi_dxil_find_code(&box, USH_DXIL_DEBUG), 0, &header, &module))
        return false;
    for (uint32_t i = 0; i < module.globals.count && !work->status; i++) {
        const ush_llvm_global *function = &module.globals.items[i];
        if (!function->block_count ||
            !ushi_add_function(builder, module.values.items[function->value].name.data))
            continue;
        for (uint32_t j = 0; j < function->instruction_count; j++) {
            uint32_t key = function->first_instruction + j;
            const ush_llvm_instruction *inst = &module.instructions.items[key];
            if (!is_debug_intrinsic(&module, inst))
                add_instruction(builder, key, opcode_spelling(&module, inst), USH_CLASS_OTHER);
        }
    }
    return !work->status;
}
