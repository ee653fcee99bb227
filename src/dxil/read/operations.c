#include "dxil/read/operations.h"

const ush_dxil_operation *ush_dxil_find_operation(uint32_t opcode) {
    const dxil_operation *operation = find_operation(opcode);
    return operation ? &names_of_operation(operation)->described : NULL;
}

uint32_t ush_dxil_opcode(const ush_llvm_module *module, const ush_llvm_instruction *instruction) {
    const ush_llvm_value *opcode =
        instruction->opcode == USH_LLVM_CALL ? opcode_argument(module, instruction) : NULL;
    return opcode ? (uint32_t)opcode->as.bits : USH_NONE;
}

const char *ush_dxil_operations_release(void) {
    return ushi_dxil_operations_release;
}
