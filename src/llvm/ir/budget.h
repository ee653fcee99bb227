/* The work budget of each pass over a module. */
#ifndef USH_LLVM_IR_BUDGET_H
#define USH_LLVM_IR_BUDGET_H

#include "base/budget.h"
#include "llvm/ir/module.h"

/* A step is about one look at a table, or eight bytes of text. */
enum { FREE_STEPS = 1 << 22, STEPS_PER_BYTE = 32 };

static inline work_budget module_budget(const llvm_module *module) {
    return make_budget(module->memory->job, module->origin,
                       FREE_STEPS + module->source_size * STEPS_PER_BYTE);
}

#endif
