/* Finds the declarations of one binding that differ, and decides how much each difference matters. */
#ifndef USH_PIPELINE_CONFLICTS_H
#define USH_PIPELINE_CONFLICTS_H

#include "container/root_signature/check.h"
#include "pipeline/bindings.h"

/* Declarations that are alike in all that a comparison reads, so that any of them stands for the others. */
typedef struct alike_group {
    declaration *newest; /* The rest follow by `earlier_alike`. */
} alike_group;

typedef struct conflict_finder {
    job *job;
    const stage_list *list;
    binding_conflicts *conflicts;
    block_comparer comparer;
    root_bindings claims; /* Of the caller's root signature. */
    work_budget pair_budget, member_budget;
    /* These are of the binding at hand. */
    binding_form form;
    VECTOR(alike_group) groups;
    binding_conflict doubt; /* The gravest pair that was not compared. */
} conflict_finder;

bool ushi_begin_finding_conflicts(conflict_finder *self, job *work, const stage_list *list,
                                  binding_conflicts *conflicts);
/* Takes all the declarations of one binding, or of the push constants. It adds the gravest conflict that each
 * has with an earlier one, and one more if some pair was not compared. */
bool ushi_find_conflicts(conflict_finder *self, declaration *run, uint32_t count, binding_form form);
/* Direct3D: finds the resources that begin inside an array. They must be in the order of their registers. */
bool ushi_find_overlaps(conflict_finder *self, const declarations *all);

#endif
