/* The fast path over function code. It takes a valid instruction with a core opcode that declares nothing but
 * its result, which is most of a module. `portable_only` turns it off, and tests compare the results.
 *
 * Opcodes with and without results alternate unpredictably, so masks replace branches, and an instruction
 * with no result has the id 0. */
#ifndef USH_SPIRV_READ_CODE_H
#define USH_SPIRV_READ_CODE_H

#include "spirv/read/stream.h"

typedef struct fast_instruction {
    const opcode_shape *shape;
    uint32_t opcode, count;
    uint32_t id, type; /* 0 if it has none. */
} fast_instruction;

static inline uint32_t all_or_none(int32_t mask) {
    return (uint32_t)mask;
}

/* Reads the instruction at `word_offset`, which is below `end`. Returns false for any other kind of
 * instruction, for a result outside 1 to `last_id`, and for the last instruction before `end`, so that the
 * next offset is below `end` too. The caller then uses the general path, which reports all errors. */
FORCE_INLINE bool read_fast_instruction(const uint8_t *module, size_t word_offset, size_t end,
                                        uint32_t last_id, fast_instruction *code) {
    instruction inst = instruction_from(module + word_offset * 4);
    if (UNLIKELY(inst.opcode >= CORE_OPCODES))
        return false;
    const opcode_shape *shape = &ushi_spirv_shapes[inst.opcode];
    if (UNLIKELY(inst.count < shape->min_words || word_offset + inst.count >= end))
        return false;
    uint32_t result_mask = all_or_none(shape->result_mask);
    *code =
        (fast_instruction){shape, inst.opcode, inst.count, word_at(inst, shape->result_word) & result_mask,
                           word_at(inst, 1) & all_or_none(shape->type_mask)};
    /* The mask is -1 if there is a result, so a result id of 0 wraps around and fails. */
    return LIKELY(code->id + result_mask < last_id);
}

/* The index of the record to write. An instruction with no result writes a spare record after the last. If it
 * wrote record 0, which is also read, the processor would learn to stall those reads behind earlier writes.
 */
static inline size_t written_record(const fast_instruction *code, uint32_t last_id) {
    return code->id | ((last_id + 1) & ~all_or_none(code->shape->result_mask));
}

/* A cursor from which next_instruction reads the instruction at `word_offset`. */
static inline instruction cursor_before(const stream *input, size_t word_offset) {
    return (instruction){input->bytes.data + word_offset * 4, 0, 0};
}

#endif
