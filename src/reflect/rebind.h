/* Where a rebind puts each resource. The choice is made on the reflection, so it is the same for every
 * format; a format only writes the numbers. */
#ifndef USH_REFLECT_REBIND_H
#define USH_REFLECT_REBIND_H

#include "base/job.h"
#include "unshade/edit.h"

typedef struct resource_slot {
    uint32_t set, binding;
} resource_slot;

typedef struct rebind_plan {
    const ush_reflection *reflection; /* Of the shader as it was. */
    const resource_slot *slots;       /* The new place of each of its resources, moved or not. */
} rebind_plan;

#endif
