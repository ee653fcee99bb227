/* The root signature that a pipeline's shaders carry, for a caller who gave none. */
#include "pipeline/check/check.h"

static uint32_t first_stage_of(const checker *check, uint32_t shader) {
    uint32_t stage = 0;
    while (check->list.stages[stage].place.shader != shader)
        stage++;
    return stage;
}

static void report_mismatch(checker *check, uint32_t first, uint32_t second) {
    ushi_add_finding(
        check,
        &(finding_draft){
            USH_SEVERITY_ERROR,
            "root_signature_mismatch",
            {first_stage_of(check, first), NULL},
            {first_stage_of(check, second), NULL},
            "the two shaders embed different root signatures, and a pipeline has only one",
            "compile both with the same root signature, or strip them and give the pipeline one of its own"});
}

/* USH_NONE if no shader embeds one, or if two of them differ. */
static uint32_t find_owner(checker *check, const ush_pipeline *pipeline) {
    uint32_t owner = USH_NONE;
    ush_part first = {0}, part;
    for (uint32_t i = 0; i < pipeline->shader_count; i++) {
        if (!pipeline->containers[i].data || !ush_container_find(&pipeline->containers[i], "RTS0", &part))
            continue;
        if (owner == USH_NONE) {
            first = part;
            owner = i;
        } else if (part.size != first.size || memcmp(part.data, first.data, part.size) != 0) {
            report_mismatch(check, owner, i);
            return USH_NONE;
        }
    }
    return owner;
}

uint32_t ushi_take_embedded_root_signature(checker *check, const ush_pipeline *pipeline) {
    uint32_t owner =
        pipeline->containers && !pipeline->root_signature ? find_owner(check, pipeline) : USH_NONE;
    ush_error error;
    if (owner == USH_NONE ||
        !ush_root_signature_read(check->job->context, pipeline->containers[owner].data,
                                 pipeline->containers[owner].size, &check->list.root_signature, &error))
        return owner;
    /* The offset is in one shader, so among several the message says which. */
    const char *label = pipeline->labels && pipeline->shader_count > 1 ? pipeline->labels[owner] : NULL;
    const char *message = PHRASE(check, "%s" SHORT_NAME "%s%s", label ? "in " : "", label ? label : "",
                                 label ? ", " : "", error.message);
    if (error.status == USH_ERROR_LIMIT)
        ushi_fail_at_limit(check->job, (ush_limit)error.limit, error.offset, "%s", message);
    else
        ushi_fail(check->job, error.status, error.offset, "%s", message);
    return USH_NONE;
}
