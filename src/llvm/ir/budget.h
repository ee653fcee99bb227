/* Many records can share one large list, constant or type, so a small file can ask for work that is the
 * product of two sizes. Each pass that could be led so far draws on a budget in step with the module. */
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

/* `spent` starts at zero. False too if the job has failed already. */
static inline bool spend(const llvm_module *module, uint64_t *spent, uint64_t steps, const char *what) {
    job *work = module->memory->job;
    uint64_t limit = FREE_STEPS + module->source_size * STEPS_PER_BYTE;
    *spent += steps;
    if (UNLIKELY(*spent > limit))
        return OVER_LIMIT(work, USH_LIMIT_WORK, module->origin,
                          "%s passes the work limit of %llu steps for a module of this size", what,
                          (unsigned long long)limit);
    return !work->status;
}

#endif
