/* Many records of a file can share one large list, type or string, so a small file can ask for work that is
 * the product of two sizes. Each pass that could be led that far has a budget that grows with its input. */
#ifndef USH_BASE_BUDGET_H
#define USH_BASE_BUDGET_H

#include "base/job.h"

/* A step is whatever unit the pass counts in: about one table lookup, or a few bytes of text. */
typedef struct work_budget {
    job *job;
    uint64_t offset; /* Where the error points: the start of the module or part, or USH_NO_OFFSET. */
    uint64_t allowed, spent;
} work_budget;

static inline work_budget make_budget(job *work, uint64_t offset, uint64_t allowed) {
    return (work_budget){work, offset, allowed, 0};
}

/* For a pass that reports in its own way when the budget runs out. */
static inline bool budget_try(work_budget *budget, uint64_t steps) {
    budget->spent += steps;
    return budget->spent <= budget->allowed;
}

COLD bool ushi_budget_fail(const work_budget *budget, const char *what);

/* Fails the job with USH_LIMIT_WORK when the budget runs out. `what` names the work in the message, such as
 * "marking used members". The result is also false if the job has failed already, so a loop needs one test.
 */
static inline bool budget_spend(work_budget *budget, uint64_t steps, const char *what) {
    return LIKELY(budget_try(budget, steps)) ? !budget->job->status : ushi_budget_fail(budget, what);
}

#endif
