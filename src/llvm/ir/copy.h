/* Finds or makes, in one module, the types and metadata of another version of it.
 *
 * Structs and globals are matched by name. Whatever depends on one that has changed or gone has no copy, and
 * gives USH_NONE. A copy borrows its strings, so both modules' memory must last. */
#ifndef USH_LLVM_IR_COPY_H
#define USH_LLVM_IR_COPY_H

#include "llvm/ir/module.h"

typedef struct llvm_copier {
    const llvm_module *from;
    llvm_module *to;
    uint32_t *types, *metadata; /* The copies so far. */
    string_set struct_names, global_names;
} llvm_copier;

bool ushi_llvm_begin_copy(llvm_copier *copier, const llvm_module *from, llvm_module *to);
/* Strings, simple constants, globals, and tuples of them that form no cycle. */
uint32_t ushi_llvm_copy_metadata(llvm_copier *copier, uint32_t node);

#endif
