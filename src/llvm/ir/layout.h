/* Where a module's data layout puts things in memory. As in DXC, a vector is laid out like an array. */
#ifndef USH_LLVM_IR_LAYOUT_H
#define USH_LLVM_IR_LAYOUT_H

#include "llvm/ir/module.h"

typedef struct type_layout {
    uint64_t size; /* With the padding that an array of it has. */
    uint32_t alignment;
    const uint64_t *offsets; /* Of a struct's members. */
} type_layout;

typedef struct llvm_layout {
    job *job;
    const llvm_module *module;
    type_layout *types; /* An alignment of zero means that the type is not laid out yet. */
    /* In bytes, for 1, 8, 16, 32 and 64 bits. */
    uint32_t integer_alignments[5], float_alignments[5];
    uint32_t pointer_size, pointer_alignment;
} llvm_layout;

/* Few shaders need a layout, so a zeroed one is initialized on first use. NULL on failure. */
const type_layout *ushi_llvm_layout_of(llvm_layout *layout, const llvm_module *module, uint32_t type);

#endif
