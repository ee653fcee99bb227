/* What the files that record a module's instructions share. They all follow one walk over the module. */
#ifndef USH_SPIRV_CODE_CODE_H
#define USH_SPIRV_CODE_CODE_H

#include "code/builder.h"
#include "spirv/reflect/evaluate.h"

static inline bool is_extended_instruction(instruction inst) {
    return inst.opcode == OP_EXT_INST || inst.opcode == OP_EXT_INST_WITH_FORWARD_REFS_KHR;
}

/* The type of a value, or 0. */
static inline uint32_t type_of_value(const module_index *index, uint32_t id) {
    instruction inst = definition_of(index, id);
    const opcode_traits *traits = find_traits(inst.opcode);
    return inst.count && traits && traits->result_word == 2 ? word_at(inst, 1) : 0;
}

/* USH_NONE unless it is a constant that no specialization can change. */
static inline uint32_t fixed_value(const module_index *index, uint32_t id) {
    instruction inst = definition_of(index, id);
    if (inst.opcode == OP_CONSTANT)
        return word_or(inst, 4, 0) ? USH_NONE : word_at(inst, 3);
    return inst.opcode == OP_CONSTANT_NULL ? 0 : USH_NONE;
}

/* ---- classes.c. `set` is an extended instruction's. ---- */

ush_instruction_class ushi_spirv_classify(const module_index *index, instruction inst,
                                          const grammar_entry *entry, uint32_t set);

/* ---- positions.c ---- */

typedef struct position_tracker {
    const module_index *index;
    code_builder *code;
    id_table facts;
    const char *function; /* The one that is being read, for code with no scope. */
    ush_source_position pending;
    const ush_source_position *current; /* The result's copy of `pending`, once an instruction needs it. */
    bool is_fresh;                      /* Only debug instructions have come since the line was set. */
} position_tracker;

bool ushi_spirv_begin_positions(position_tracker *self, const module_index *index, code_builder *code);
/* For OpLine, OpNoLine, and each instruction of a set that only carries debug info. */
void ushi_spirv_note_debug_info(position_tracker *self, instruction inst, uint32_t set);
/* For every other instruction. NULL if it has no line. */
const ush_source_position *ushi_spirv_position_of(position_tracker *self, instruction inst);

/* ---- values.c ---- */

/* Adds the names of the scopes, memory semantics and flags that the instruction takes as constants. */
void ushi_spirv_name_enums(const module_index *index, code_builder *code, instruction inst,
                           const grammar_entry *entry);
/* Adds a declaration for a float constant that the listing shows in hexadecimal. */
void ushi_spirv_name_float(const module_index *index, code_builder *code, instruction constant);

#endif
