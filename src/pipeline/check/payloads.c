/* Compares what one shader passes to another with what the other takes. */
#include "pipeline/check/check.h"

static uint32_t payload_bytes(const ush_entry_point *entry) {
    return entry->payload_size == USH_NONE ? 0 : entry->payload_size;
}

void ushi_check_task_payload(checker *check, uint32_t task, uint32_t mesh) {
    uint32_t taken = payload_bytes(check->list.stages[mesh].entry);
    const char *reader = ushi_stage_title(check, mesh), *word = ushi_stage_word(check, USH_STAGE_TASK);
    if (task == USH_NONE) {
        if (taken)
            ushi_add_finding(
                check, &(finding_draft){USH_SEVERITY_WARNING,
                                        "missing_stage",
                                        {mesh, NULL},
                                        {mesh, NULL},
                                        PHRASE(check, "%s reads a payload, and the pipeline has no %s shader",
                                               reader, word),
                                        PHRASE(check, "add the %s shader", word)});
        return;
    }
    uint32_t given = payload_bytes(check->list.stages[task].entry);
    if (check->list.is_vulkan ? taken > given : taken != given)
        ushi_add_finding(
            check, &(finding_draft){USH_SEVERITY_ERROR,
                                    "payload_mismatch",
                                    {task, NULL},
                                    {mesh, NULL},
                                    PHRASE(check, "%s hands on a payload of %u bytes, but %s takes one of %u",
                                           ushi_stage_title(check, task), given, reader, taken),
                                    "declare the payload with one struct in both"});
}
