/* A quick step over plain code: a sound instruction of a common opcode that declares nothing but its result.
 * Most of a module is that. Opcodes with and without results alternate with little pattern, so masks stand in
 * for branches, and an instruction with no result has the id 0. */
#ifndef USH_SPIRV_READ_CODE_H
#define USH_SPIRV_READ_CODE_H

#include "spirv/read/stream.h"

typedef struct plain_code {
    const opcode_shape *shape;
    uint32_t opcode, count;
    uint32_t id, type; /* 0 if it has none. */
} plain_code;

static inline uint32_t all_or_none(int32_t mask) {
    return (uint32_t)mask;
}

/* Reads the instruction at `place`, which is before `end`. Both count words. False for any other kind, for an
 * id outside 1 to `last_id`, and for the module's last instruction, so that the next place is before `end`
 * too. The caller then takes the instruction the ordinary way, which has all the messages. */
FORCE_INLINE bool read_plain_code(const uint8_t *module, size_t place, size_t end, uint32_t last_id,
                                  plain_code *code) {
    instruction inst = instruction_from(module + place * 4);
    if (UNLIKELY(inst.opcode >= CORE_OPCODES))
        return false;
    const opcode_shape *shape = &ushi_spirv_shapes[inst.opcode];
    if (UNLIKELY(inst.count < shape->least_words || place + inst.count >= end))
        return false;
    uint32_t result_mask = all_or_none(shape->result_mask);
    *code = (plain_code){shape, inst.opcode, inst.count, word_at(inst, shape->result_word) & result_mask,
                         word_at(inst, 1) & all_or_none(shape->type_mask)};
    /* The mask takes one from a result, so that a result of 0 fails. */
    return LIKELY(code->id + result_mask < last_id);
}

/* Where to write the result's record: for no result, a spare one after the last. Were it that of id 0, which
 * is also read, the processor would learn to make every such read wait for the writes before it. */
static inline size_t written_record(const plain_code *code, uint32_t last_id) {
    return code->id | ((last_id + 1) & ~all_or_none(code->shape->result_mask));
}

/* What to give next_instruction, for the one at `place`. */
static inline instruction before_place(const stream *input, size_t place) {
    return (instruction){input->bytes.data + place * 4, 0, 0};
}

#endif
