#include "base/budget.h"

bool ushi_budget_fail(const work_budget *budget, const char *what) {
    return OVER_LIMIT(budget->job, USH_LIMIT_WORK, budget->offset,
                      "%s passes the work limit of %llu steps for an input of this size", what,
                      (unsigned long long)budget->allowed);
}
