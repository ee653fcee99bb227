/* Finds what `check` refuses in the new shader alone, and not in the old: no partner can mend that. */
#include "pipeline/diff/diff.h"

void ushi_refuse_if_undecided(differ *self, const ush_finding *finding) {
    /* With a note it is the file that lacks a fact, and the comparisons here say that themselves. */
    if (finding->severity != USH_SEVERITY_NOTE && strcmp(finding->code, "not_compared") == 0)
        ushi_fail_at_limit(self->job, USH_LIMIT_WORK, USH_NO_OFFSET, "the shaders could not be compared: %s",
                           finding->message);
}

/* NULL if the job fails. */
static const ush_findings *check_alone(differ *self, int side) {
    const ush_pipeline alone = {.size = sizeof alone,
                                .shader_count = 1,
                                .shaders = &self->sides[side],
                                .root_signature = self->sides[side]->root_signature};
    const ush_findings *found = NULL;
    ush_error error;
    if (!self->job->status && ush_check(self->job->context, &alone, &found, &error))
        ushi_adopt_error(self->job, &error);
    return found;
}

/* These are about which shaders are put together. */
static bool is_about_the_set(const char *code) {
    return strcmp(code, "missing_stage") == 0 || strcmp(code, "duplicate_stage") == 0 ||
           strcmp(code, "incompatible_stages") == 0;
}

/* Names and numbers may differ between the builds, so a fault is known by its code and its kind of stage. */
static uint64_t fault_key(const ush_findings *found, const ush_finding *finding) {
    uint32_t stage = finding->first->stage;
    return hash_bytes(stage < found->stage_count ? found->stages[stage]->stage : USH_NONE, finding->code,
                      strlen(finding->code));
}

static void note_new_faults(differ *self, const ush_findings *before, const ush_findings *after) {
    key_map known = {0};
    for (uint32_t i = 0; i < before->count; i++)
        if (before->findings[i]->severity == USH_SEVERITY_ERROR)
            ushi_key_map_set(&known, self->scratch, fault_key(before, before->findings[i]), i);
    for (uint32_t i = 0; i < after->count && !self->job->status; i++) {
        const ush_finding *finding = after->findings[i];
        if (finding->severity != USH_SEVERITY_ERROR || is_about_the_set(finding->code) ||
            ushi_key_map_get(&known, fault_key(after, finding)) != USH_NONE)
            continue;
        ushi_key_map_set(&known, self->scratch, fault_key(after, finding), i);
        topic about =
            topic_of(USH_SUBJECT_SHADER, finding->first->subject ? finding->first->subject : "(all)");
        about.reason = finding->code;
        ushi_note_change(self, about, USH_CHANGE_ALTERED, true, "accepted", finding->message);
    }
}

void ushi_diff_own_faults(differ *self) {
    /* A change that breaks says enough, and is usually the fault's cause. */
    if (self->result->breaking_count || !self->sides[OLD]->entry_point_count ||
        !self->sides[NEW]->entry_point_count)
        return;
    const ush_findings *after = check_alone(self, NEW);
    const ush_findings *before = after && after->error_count ? check_alone(self, OLD) : NULL;
    if (before)
        note_new_faults(self, before, after);
    for (uint32_t i = 0; after && i < after->count; i++)
        if (strcmp(after->findings[i]->code, "not_compared") == 0 &&
            after->findings[i]->severity != USH_SEVERITY_NOTE)
            ushi_note_gap(self, topic_of(USH_SUBJECT_SHADER, ""), after->findings[i]->message);
    ush_findings_free(before);
    ush_findings_free(after);
}
