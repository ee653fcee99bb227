/* A module to bitcode.
 *
 * The writer follows references from the globals and the named metadata, and writes only what they reach. So
 * an edit may append types, values and metadata in any order and leave old ones behind. To remove a global,
 * an instruction or a named metadata, close the gap in its table or range; a value's `index` is not used. */
#ifndef USH_LLVM_WRITE_WRITE_H
#define USH_LLVM_WRITE_WRITE_H

#include "llvm/ir/module.h"

typedef enum write_flag {
    OMIT_BODIES = 1 << 0 /* Every function becomes an external declaration. */
} write_flag;

/* The bitcode is in the job's scratch memory, and is a whole number of words. Of the use lists, only the
 * blocks' are kept. */
bool ushi_llvm_write(job *work, const llvm_module *module, uint32_t flags, view *bitcode);

#endif
