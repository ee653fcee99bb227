/* The state of the fast path for instructions, and how it looks up operands and adds results. */
#ifndef USH_LLVM_READ_FAST_CODE_H
#define USH_LLVM_READ_FAST_CODE_H

#include "llvm/read/fast_indexes.h"
#include "llvm/read/reader.h"

/* Copies of the reader's and the module's fields, so that the loop can keep them in registers. */
typedef struct code_cursor {
    llvm_reader *reader;
    const uint8_t *data;
    uint64_t end;
    const ush_llvm_type *types;
    const callee_info *callees;
    uint32_t global_count;
    ush_llvm_value *values;
    uint32_t value_count, first_local, shift;
    uint32_t
        value_limit; /* The run ends at this count. It becomes zero when no other instruction would fit. */
    ush_llvm_instruction *instruction;
    uint32_t instruction_count;
    uint32_t *operands;
    /* These are constants, so the compiler makes a loop for each combination. */
    bool simd, skips_code; /* The second is SKIP_FLOAT_CODE. */
} code_cursor;

FORCE_INLINE void check_room(code_cursor *at) {
    if (UNLIKELY(at->instruction_count == at->reader->module->instructions.capacity ||
                 !has_spare_operands(at->reader, at->operands)))
        at->value_limit = 0;
}

FORCE_INLINE code_cursor begin_run(llvm_reader *reader, const bit_block *block, bool simd, bool skips_code) {
    llvm_module *module = reader->module;
    code_cursor at = {.reader = reader,
                      .data = reader->stream.bytes.data,
                      .end = block->fast_end,
                      .types = module->types.items,
                      .callees = reader->callees,
                      .global_count = module->globals.count,
                      .values = module->values.items,
                      .value_count = module->values.count,
                      .first_local = reader->function->first_value,
                      .shift = reader->value_shift,
                      .value_limit = module->values.capacity,
                      .instruction = module->instructions.items + module->instructions.count,
                      .instruction_count = module->instructions.count,
                      .operands = reader->spare_operands,
                      .simd = simd,
                      .skips_code = skips_code};
    check_room(&at);
    return at;
}

FORCE_INLINE void end_run(const code_cursor *at, uint64_t position) {
    at->reader->stream.position = position;
    at->reader->spare_operands = at->operands;
    at->reader->module->values.count = at->value_count;
    at->reader->module->instructions.count = at->instruction_count;
}

/* ---- Operands. A record gives each as its distance back from the instruction's own result. ---- */

FORCE_INLINE bool is_defined(const code_cursor *at, uint64_t distance) {
    return distance - 1 < at->value_count - at->shift;
}

FORCE_INLINE uint32_t value_at_distance(const code_cursor *at, uint64_t distance) {
    uint32_t value = at->value_count - (uint32_t)distance;
    return value - (value < at->first_local ? at->shift : 0);
}

/* False unless the operand is defined, and has this type. */
FORCE_INLINE bool take_operand(const code_cursor *at, uint64_t distance, uint32_t type, uint32_t *operand) {
    return is_defined(at, distance) && at->values[*operand = value_at_distance(at, distance)].type == type;
}

/* Returns the operand's type, or void if it is not defined yet. */
FORCE_INLINE uint32_t take_any_operand(const code_cursor *at, uint64_t distance, uint32_t *operand) {
    return is_defined(at, distance) ? at->values[*operand = value_at_distance(at, distance)].type : VOID_TYPE;
}

/* Returns the type that the operand points to, or USH_NONE if it is not a pointer that is defined. */
FORCE_INLINE uint32_t take_pointer(const code_cursor *at, uint64_t distance, uint32_t *operand) {
    const ush_llvm_type *pointer = &at->types[take_any_operand(at, distance, operand)];
    return pointer->kind == USH_LLVM_TYPE_POINTER ? pointer->element : USH_NONE;
}

FORCE_INLINE bool is_integer(const code_cursor *at, uint32_t type) {
    return at->types[type].kind == USH_LLVM_TYPE_INTEGER;
}

FORCE_INLINE bool is_float(const code_cursor *at, uint32_t type) {
    return is_float_kind(at->types[type].kind);
}

FORCE_INLINE bool take_target(const code_cursor *at, uint64_t number, uint32_t *operand) {
    const ush_llvm_global *function = at->reader->function;
    *operand = make_operand(USH_LLVM_OPERAND_BLOCK, function->first_block + (uint32_t)number);
    return number < function->block_count;
}

/* ---- Results ---- */

FORCE_INLINE void add_result(code_cursor *at, ush_llvm_value_kind kind, uint32_t type, uint32_t index) {
    at->values[at->value_count++] =
        (ush_llvm_value){.kind = kind, .type = type, .index = index, .name = NO_STRING};
}

/* The instruction's operands have been written at `at->operands`. */
FORCE_INLINE ush_llvm_instruction *add(code_cursor *at, uint32_t opcode, uint32_t type,
                                       uint32_t operand_count) {
    ush_llvm_instruction *added = at->instruction++;
    *added = blank_instruction(at->operands);
    added->opcode = (ush_llvm_opcode)opcode;
    added->type = type;
    added->operand_count = operand_count;
    at->operands += operand_count;
    if (type != VOID_TYPE) {
        added->result = at->value_count;
        add_result(at, USH_LLVM_VALUE_INSTRUCTION, type, at->instruction_count);
    }
    at->instruction_count++;
    check_room(at);
    return added;
}

/* ---- Skipping. Most of a shader is arithmetic, which says nothing about its resources. ---- */

/* A skipped instruction's result keeps its number and its type, and reads as undef. */
FORCE_INLINE uint64_t skip(code_cursor *at, uint64_t end, uint32_t type) {
    add_result(at, USH_LLVM_VALUE_UNDEF, type, 0);
    return end;
}

FORCE_INLINE bool skips(const code_cursor *at, read_flag flag) {
    return at->skips_code && at->reader->flags & flag;
}

/* Floats are skipped whenever anything is, and integers if the caller has also set `integer_flag`. */
FORCE_INLINE bool skips_type(const code_cursor *at, uint32_t type, read_flag integer_flag) {
    return at->skips_code && (is_float(at, type) || (is_integer(at, type) && skips(at, integer_flag)));
}

#endif
