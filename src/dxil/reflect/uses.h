/* Finds what each entry point uses, by resolving the events of the functions that it reaches to resources. */
#ifndef USH_DXIL_REFLECT_USES_H
#define USH_DXIL_REFLECT_USES_H

#include "dxil/reflect/flow.h"

/* The resources and loads that flow into a merge, as a range of `leaves`. */
typedef struct merge_state {
    uint32_t entry_plus_one; /* The entry point that the range was computed for. */
    uint32_t first, end;
    uint32_t last_search;
} merge_state;

typedef struct use_finder {
    dxil_reflector *reflector;
    code_flow flow;
    offset_finder offsets;
    llvm_layout layout;

    uint32_t search_count;
    uint32_t *reached_by; /* For each global, the last entry point to reach it, plus one. */
    merge_state *merges;
    u32_vector functions, leaves, pending;
    key_map samplings; /* From an image and a sampler to the last entry point that pairs them. */

    /* The current entry point. */
    uint32_t index;
    const dxil_entry *declared;
    ush_entry_point *entry;
    element_masks *elements;
    uint64_t shared_size;
} use_finder;

bool ushi_dxil_begin_uses(use_finder *finder, dxil_reflector *reflector);
/* For the builder's newest entry point. */
bool ushi_dxil_find_uses(use_finder *finder, const dxil_entry *declared, ush_entry_point *entry,
                         element_masks *elements);
/* Gives each block the members that any entry point uses. */
bool ushi_dxil_finish_uses(use_finder *finder);

#endif
