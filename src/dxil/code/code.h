/* What the files that fill DXIL's record of instructions share. The record is of the program that runs. The
 * debug program only lends it lines. */
#ifndef USH_DXIL_CODE_CODE_H
#define USH_DXIL_CODE_CODE_H

#include "code/builder.h"
#include "dxil/read/operations.h"

static inline bool is_debug_call(const llvm_module *module, const ush_llvm_instruction *instruction) {
    if (instruction->opcode != USH_LLVM_CALL)
        return false;
    ush_llvm_string name = callee_of(module, instruction)->name;
    return name.length > 9 && memcmp(name.data, "llvm.dbg.", 9) == 0;
}

/* An instruction as a DXIL operation. It is none unless it is a call with as many operands as that takes. */
typedef struct operation_call {
    const dxil_operation *operation; /* Or NULL. */
    uint32_t opcode;                 /* Or USH_NONE. */
} operation_call;

static inline operation_call operation_of(const llvm_module *module, const ush_llvm_instruction *call) {
    const ush_llvm_value *opcode =
        call && call->opcode == USH_LLVM_CALL ? opcode_argument(module, call) : NULL;
    const dxil_operation *operation = opcode ? find_operation((uint32_t)opcode->as.bits) : NULL;
    return operation && operation->operand_count + 2U == call->operand_count
               ? (operation_call){operation, (uint32_t)opcode->as.bits}
               : (operation_call){NULL, USH_NONE};
}

/* USH_NONE unless the operand is a constant integer that is less. */
static inline uint32_t constant_index(const llvm_module *module, uint32_t operand) {
    const ush_llvm_value *constant = integer_operand(module, operand);
    return constant ? (uint32_t)MIN(constant->as.bits, USH_NONE) : USH_NONE;
}

/* The source's name in a symbol such as "\1?shade@@YAX...", or in a template's "\1??$shade@M@@YAX...". */
static inline span name_in_symbol(ush_llvm_string symbol) {
    if (!starts_with(symbol.data, "\1?"))
        return (span){symbol.data, symbol.length};
    const char *name = symbol.data + (starts_with(symbol.data, "\1??$") ? 4 : 2);
    size_t room = MIN(symbol.length - (size_t)(name - symbol.data), LONGEST_REFERENCE_NAME);
    const char *end = memchr(name, '@', room);
    return (span){name, end ? (size_t)(end - name) : room};
}

/* ---- classes.c ---- */

ush_instruction_class ushi_dxil_class_of(const llvm_module *module, const ush_llvm_instruction *instruction,
                                         operation_call call);

/* The semantic of an input that has an operation of its own, or NULL. */
const char *ushi_dxil_system_value(uint32_t opcode);

/* ---- align.c ---- */

/* For each of the code's instructions, the same one in the debug program, or USH_NONE. NULL on failure. */
const uint32_t *ushi_dxil_align(job *work, const llvm_module *code, const llvm_module *debug);

/* ---- positions.c ---- */

typedef struct position_reader {
    code_builder *code;
    const llvm_module *module;
    struct debug_node *nodes; /* By metadata. NULL at first. */
    work_budget budget;
} position_reader;

/* NULL if the location has no line, and on failure. */
const ush_source_position *ushi_dxil_position(position_reader *reader, uint32_t location);

#endif
