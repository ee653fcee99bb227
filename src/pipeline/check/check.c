/* Implements ush_check, by running each group of checks in turn. */
#include "pipeline/check/check.h"

void ushi_report_not_compared(checker *check, ush_severity severity, uint32_t first, uint32_t second,
                              const char *message, const char *advice) {
    ushi_add_finding(
        check, &(finding_draft){severity, "not_compared", {first, NULL}, {second, NULL}, message, advice});
}

static const ush_findings *check_pipeline(job *work, const ush_pipeline *pipeline) {
    checker check = {.job = work, .scratch = &work->scratch};
    if (!ushi_gather_stages(work, pipeline, &check.list))
        return NULL;
    if ((check.list.is_vulkan || check.list.is_direct3d_9) && check.list.root_signature) {
        ushi_fail(work, USH_ERROR_FORMAT, USH_NO_OFFSET, "%s",
                  check.list.is_vulkan ? "SPIR-V has no registers for a root signature to bind"
                                       : "Direct3D 9 has no root signatures");
        return NULL;
    }
    ush_findings *result = ushi_result_create(work, sizeof *result, &check.memory);
    if (!result)
        return NULL;
    ush_pipeline given;
    COPY_OPTIONS(ush_pipeline, &given, pipeline, root_signature);
    uint32_t root_owner = ushi_take_embedded_root_signature(&check, &given);
    ushi_check_stages(&check);
    if (!check.list.is_direct3d_9)
        ushi_check_bindings(&check);
    associations associated;
    if (!work->status && ushi_resolve_associations(work, &check.list, &associated)) {
        ushi_check_ray_payloads(&check, &associated);
        ushi_check_node_records(&check);
        ushi_check_subobjects(&check, &associated);
        ushi_check_root_signatures(&check, &associated);
    }
    *result = (ush_findings){check.list.count,     ushi_keep_stages(check.memory, &check.list),
                             check.findings.count, check.error_count,
                             check.findings.items, root_owner};
    if (root_owner != USH_NONE)
        ush_root_signature_free(check.list.root_signature);
    return ushi_result_finish(work, result);
}

ush_status ush_check(ush_context *context, const ush_pipeline *pipeline, const ush_findings **findings,
                     ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    if (findings)
        *findings = check_pipeline(&work, pipeline);
    else
        ushi_fail(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "there is no place for the findings");
    return ushi_job_end(&work);
}
