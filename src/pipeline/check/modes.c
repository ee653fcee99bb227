/* What two stages must agree on besides their variables: patches and primitives. */
#include "pipeline/check/vulkan.h"

static void report(const stage_link *link, ush_severity severity, const char *code, const char *message,
                   const char *advice) {
    ushi_add_finding(
        link->check,
        &(finding_draft){severity, code, {link->producer, NULL}, {link->consumer, NULL}, message, advice});
}

/* A stage may leave a choice to the other. */
static void compare_choices(const stage_link *link, ush_severity severity, const char *what,
                            const char *first, const char *second) {
    if (!first || !second || strcmp(first, second) == 0)
        return;
    if (severity == USH_SEVERITY_ERROR)
        with_vulkan_rule(link->check, "VUID-VkGraphicsPipelineCreateInfo-pStages-00733");
    report(link, severity, "tessellation_mismatch",
           PHRASE(link->check, "the %s is %s in %s, but %s in %s", what, first, link->writer, second,
                  link->reader),
           PHRASE(link->check, "state the same %s in both", what));
}

static void check_tessellation(const stage_link *link, const ush_tessellation *control,
                               const ush_tessellation *evaluation) {
    compare_choices(link, USH_SEVERITY_ERROR, "domain", control->domain, evaluation->domain);
    /* Vulkan forbids these too, but Slang states a default in the evaluation shader, and drivers take one. */
    compare_choices(link, USH_SEVERITY_WARNING, "partitioning", control->partitioning,
                    evaluation->partitioning);
    compare_choices(link, USH_SEVERITY_WARNING, "winding", control->winding, evaluation->winding);
    uint32_t given = control->output_control_points;
    uint32_t taken =
        link->check->list.is_vulkan ? evaluation->output_control_points : evaluation->input_control_points;
    if (given != taken && given != USH_NONE && taken != USH_NONE)
        report(link, USH_SEVERITY_ERROR, "control_point_mismatch",
               PHRASE(link->check, "%s writes patches of %u control points, but %s reads patches of %u",
                      link->writer, given, link->reader, taken),
               PHRASE(link->check, "make the patch of %s %u long", link->reader, given));
}

/* NULL if the stages do not say. Either of the two may hold the tessellator's modes. */
static const char *tessellated_primitive(const stage_link *link) {
    const pipeline_stage *stages = link->check->list.stages;
    const ush_entry_point *before = link->producer ? stages[link->producer - 1].entry : NULL;
    if (!before || before->stage != USH_STAGE_TESSELLATION_CONTROL || !before->tessellation ||
        !link->from->tessellation)
        return NULL;
    const ush_tessellation *control = before->tessellation, *evaluation = link->from->tessellation;
    const char *domain = evaluation->domain ? evaluation->domain : control->domain;
    if (control->makes_points || evaluation->makes_points)
        return "points";
    if (!domain)
        return NULL;
    return strcmp(domain, "isolines") == 0 ? "lines" : "triangles";
}

static void check_primitive(const stage_link *link, const char *taken) {
    const char *given = tessellated_primitive(link);
    if (given && taken && strcmp(given, taken) != 0)
        report(link, USH_SEVERITY_ERROR, "primitive_mismatch",
               PHRASE(link->check, "%s gives %s, but %s takes %s", link->writer, given, link->reader, taken),
               PHRASE(link->check, "make %s take %s", link->reader, given));
}

void ushi_check_modes(const stage_link *link) {
    const ush_entry_point *from = link->from, *to = link->to;
    if (from->stage == USH_STAGE_TESSELLATION_CONTROL && from->tessellation && to->tessellation)
        check_tessellation(link, from->tessellation, to->tessellation);
    else if (from->stage == USH_STAGE_TESSELLATION_EVALUATION && to->geometry)
        check_primitive(link, to->geometry->input_primitive);
}
