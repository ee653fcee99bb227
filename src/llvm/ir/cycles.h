/* The cycles that bitcode can hold and a module may not. The reader leaves them to the passes that recurse.
 */
#ifndef USH_LLVM_IR_CYCLES_H
#define USH_LLVM_IR_CYCLES_H

#include "llvm/ir/module.h"

/* Fails the job at the nesting limit if a constant holds itself, or a variable's scope lies inside itself. */
bool ushi_llvm_check_cycles(job *work, const llvm_module *module);

/* The function that a scope lies in, or NULL. */
const ush_llvm_metadata *ushi_llvm_subprogram_of(job *work, const llvm_module *module, uint32_t scope);

#endif
