/* The numbers that bitcode gives to the types, values and metadata that a module reaches. */
#ifndef USH_LLVM_WRITE_NUMBERING_H
#define USH_LLVM_WRITE_NUMBERING_H

#include "llvm/ir/walk.h"
#include "llvm/write/write.h"

/* Things in the order they are written, and each one's place in that order, which is USH_NONE until it has
 * one. */
typedef struct numbered {
    u32_vector order;
    uint32_t *ids;
} numbered;

typedef struct simple_constant {
    uint64_t place; /* By type, then by first use. */
    uint32_t value;
} simple_constant;

typedef struct llvm_numbering {
    job *job;
    const llvm_module *module;
    uint32_t flags; /* write_flag */
    numbered types, values, metadata;
    uint32_t first_constant;                 /* Of the module's, or of the function's. */
    uint32_t shared_values, shared_metadata; /* How many belong to no function. */
    uint32_t first_result;                   /* In the function. */
    bool *typed;                             /* By value: its type and its parts' have their numbers. */
    /* Constants that wait for their numbers. Those with parts come after them. */
    VECTOR(simple_constant) simple_constants;
    u32_vector compound_constants;
    walk_stack walk;
    work_budget budget;
} llvm_numbering;

bool ushi_llvm_number_module(llvm_numbering *numbering, job *work, const llvm_module *module, uint32_t flags);
/* Replaces the last function's numbers with this one's. */
bool ushi_llvm_number_function(llvm_numbering *numbering, const ush_llvm_global *function);

static inline bool writes_body(const llvm_numbering *numbering, const ush_llvm_global *global) {
    return global->block_count && !(numbering->flags & OMIT_BODIES);
}

/* Visits the instructions of a function's blocks, which edits may have left with gaps between them. */
typedef struct code_cursor {
    const llvm_module *module;
    uint32_t next_block, block_end;
    const ush_llvm_instruction *next, *end;
} code_cursor;

static inline code_cursor code_of(const llvm_module *module, const ush_llvm_global *function) {
    return (code_cursor){module, function->first_block, function->first_block + function->block_count, NULL,
                         NULL};
}

static inline const ush_llvm_instruction *next_in_code(code_cursor *code) {
    if (code->next == code->end) {
        if (code->next_block == code->block_end)
            return NULL;
        const ush_llvm_block *block = &code->module->blocks.items[code->next_block++];
        code->next = &code->module->instructions.items[block->first_instruction];
        code->end = code->next + block->instruction_count;
    }
    return code->next++;
}

#endif
