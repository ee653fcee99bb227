/* What the checks of payloads and of node records share. */
#ifndef USH_PIPELINE_CHECK_PAYLOADS_H
#define USH_PIPELINE_CHECK_PAYLOADS_H

#include "pipeline/check/check.h"
#include "pipeline/payloads.h"

/* Data that one stage passes, and how it differs from what another takes. */
typedef struct handover {
    uint32_t giver, taker; /* In the stage list. */
    const char *noun;      /* Such as "ray payload". */
    const char *rule;
    payload_difference difference;
    const char *giver_title; /* In place of the giver's own, or NULL. */
    const char *ending;      /* For the message, or NULL. */
    bool needs_all;          /* Creating the pipeline fails if only the start of it is taken. */
} handover;

/* Adds the finding that the difference calls for, if any. `severity` is for a difference that changes what
 * the taker reads. Does nothing for PAYLOAD_TOO_COSTLY, which ushi_finish_payloads reports once. */
void ushi_report_handover(checker *check, const handover *passed, ush_severity severity);
void ushi_finish_payloads(checker *check, const work_budget *budget);

#endif
