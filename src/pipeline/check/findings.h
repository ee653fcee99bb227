/* The state of a check, and the wording that its findings share. */
#ifndef USH_PIPELINE_CHECK_FINDINGS_H
#define USH_PIPELINE_CHECK_FINDINGS_H

#include "model/builder.h"
#include "pipeline/stages.h"

/* Names are cut short, so that a finding takes bounded time and memory. */
#define SHORT_NAME "%.120s"

typedef struct checker {
    job *job;
    arena *scratch, *memory; /* The second is the result's. */
    stage_list list;
    VECTOR(const ush_finding *) findings;
    uint32_t error_count;
    const char *rule; /* For the next finding, in place of its code's usual rule. */
} checker;

/* printf into scratch memory; "" on failure. */
#define PHRASE(check, ...) ushi_keep_format((check)->scratch, __VA_ARGS__)

typedef struct finding_draft {
    ush_severity severity;
    const char *code;
    ush_finding_side first, second;
    const char *message, *advice;
} finding_draft;

/* Where an API states the rule behind a finding's code. A row of zeros ends a table. */
typedef struct cited_rule {
    const char *code, *rule;
} cited_rule;

extern const cited_rule ushi_vulkan_rules[], ushi_direct3d_rules[], ushi_direct3d_9_rules[];

/* For a code that several rules share, as in `ushi_add_finding(with_rule(check, "VUID-..."), ...)`. */
static inline checker *with_rule(checker *check, const char *rule) {
    check->rule = rule;
    return check;
}

/* Adds a finding, and copies the draft's strings. */
void ushi_add_finding(checker *check, const finding_draft *draft);

/* Names a stage as the pipeline's API does, such as "pixel" or "fragment". */
const char *ushi_stage_word(const checker *check, ush_stage stage);
/* Such as "the pixel shader", or "the miss shader Sky" where a pipeline may have several. */
const char *ushi_stage_title(const checker *check, uint32_t stage);

#endif
