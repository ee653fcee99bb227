/* Compares what one shader passes with what another takes: a payload, hit attributes, callable data or a
 * node's record. Most SPIR-V payloads have no offsets, so components are paired in the order of declaration.
 */
#ifndef USH_PIPELINE_PAYLOADS_H
#define USH_PIPELINE_PAYLOADS_H

#include "base/budget.h"
#include "unshade/reflection.h"

/* From the best match to the worst. */
typedef enum payload_verdict {
    PAYLOAD_SAME,
    PAYLOAD_REGROUPED,  /* The same components in other members, as in `float3` and `struct { float x, y, z;
                           }`. */
    PAYLOAD_UNKNOWN,    /* A file does not record the type. */
    PAYLOAD_TOO_COSTLY, /* The budget ran out, or the job failed. */
    PAYLOAD_REORDERED,  /* The types match, but a member's name shows that it is in another place. */
    PAYLOAD_TAKES_LESS, /* What is taken is the start of what is given. */
    PAYLOAD_TAKES_MORE, /* What is given is the start of what is taken. */
    PAYLOAD_DIFFERENT
} payload_verdict;

typedef struct payload_difference {
    payload_verdict verdict;
    /* From PAYLOAD_REORDERED on, what each has at the first place where they part, such as
     * "float3 hit.color"; NULL for a side that has ended. In scratch memory. */
    const char *given, *taken;
} payload_difference;

/* One budget serves all the comparisons of a job. */
static inline work_budget payload_budget(job *work) {
    return make_budget(work, USH_NO_OFFSET, 1 << 22);
}

/* Takes the `type` of two ush_payload or ush_node_record records. Either may be NULL. */
payload_difference ushi_compare_payloads(work_budget *budget, const ush_type *given, const ush_type *taken);

#endif
