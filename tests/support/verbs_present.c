/* The verbs that write JSON and text. Each makes its records in both forms. */
#include "support/verbs.h"

#include <unshade/present.h>

static const ush_present_options forms[] = {
    {.size = sizeof(ush_present_options), .flags = USH_PRESENT_JSON | USH_PRESENT_ASCII, .file = "shader"},
    {.size = sizeof(ush_present_options), .flags = USH_PRESENT_COLOR, .file = "shader"},
};

static ush_status in_both_forms(trial *self, bool (*fails)(trial *self, const ush_present_options *form)) {
    return fails(self, &forms[0]) || fails(self, &forms[1]) ? self->error.status : USH_OK;
}

static bool shader_fails(trial *self, const ush_present_options *form) {
    ush_context *context = self->context;
    ush_error *error = &self->error;
    ush_verdict verdict = {.size = sizeof verdict, .format = ush_shader_format(self->shader)};
    ush_find find = {0, ush_shader_data(self->shader), ush_shader_size(self->shader), verdict.format, 0};
    ush_measurement measurement;
    ush_summary *summary = NULL;
    const ush_sources *sources = NULL;
    bool has_failed = ush_present_info(context, self->shader, form, self->writer, error) ||
                      ush_present_verdict(context, &verdict, form, self->writer, error) ||
                      ush_present_find(context, &find, form, self->writer, error) ||
                      ush_measure(context, self->shader, &measurement, error) ||
                      ush_summary_create(context, &summary, error) ||
                      ush_summary_add(context, summary, "shader", &measurement, false, error) ||
                      ush_present_summary(context, summary, form, self->writer, error) ||
                      ush_read_sources(context, self->shader, NULL, &sources, error) ||
                      ush_present_sources(context, self->shader, sources, form, self->writer, error);
    ush_sources_free(sources);
    ush_summary_free(summary);
    return has_failed;
}

ush_status present_shader(trial *self) {
    return in_both_forms(self, shader_fails);
}

/* A directory may name one part any number of times, and each is a call of its own. */
static bool parts_fail(trial *self, const ush_present_options *form) {
    enum { MAX_PARTS = 16 };
    ush_container box;
    ush_part part;
    if (ush_present_parts(self->context, self->shader, form, self->writer, &self->error) ||
        ush_container_open(ush_shader_data(self->shader), ush_shader_size(self->shader), &box, &self->error))
        return true;
    for (uint32_t i = 0; i < MAX_PARTS && ush_container_part(&box, i, &part); i++)
        if (ush_present_part(self->context, self->shader, part.name, form, self->writer, &self->error))
            return true;
    return false;
}

ush_status present_parts(trial *self) {
    return in_both_forms(self, parts_fail);
}

ush_status present_page(trial *self) {
    bool is_listed = false;
    ush_page_options options = {
        .size = sizeof options, .listing = discarding_writer(), .is_listed = &is_listed};
    ush_status status =
        ush_present_page_data(self->context, self->shader, &options, NULL, self->writer, &self->error);
    /* The page goes on without a listing that met a limit. What that cost is the price of a refusal. */
    if (!status && !is_listed)
        status = ush_list(self->context, self->shader, NULL, discarding_writer(), &self->error);
    return status;
}

static bool reflection_fails(trial *self, const ush_present_options *form) {
    return ush_present_reflection(self->context, self->reflection, form, self->writer, &self->error);
}

ush_status present_reflection(trial *self) {
    return in_both_forms(self, reflection_fails);
}

static bool pipeline_fails(trial *self, const ush_present_options *form) {
    ush_context *context = self->context;
    ush_error *error = &self->error;
    const ush_reflection *twice[] = {self->reflection, self->reflection};
    ush_container box;
    if (ush_container_open(ush_shader_data(self->shader), ush_shader_size(self->shader), &box, NULL))
        box = (ush_container){0};
    ush_pipeline one = {.size = sizeof one, .shader_count = 1, .shaders = twice, .containers = &box};
    ush_pipeline pair = {.size = sizeof pair, .shader_count = 2, .shaders = twice};
    const ush_findings *findings = NULL;
    const ush_layout *layout = NULL;
    ush_change change = {.path = "a", .breaks = true};
    ush_changes changes = {.count = 1, .breaking_count = 1, .changes = (const ush_change *[]){&change}};
    ush_code_verdict code = {sizeof code, true, &(ush_error){.message = "unread"}, "-a\n"};
    bool has_failed =
        ush_present_changes(context, &pair, &changes, form, self->writer, error) ||
        ush_present_changes_and_code(context, &pair, &changes, &code, form, self->writer, error) ||
        ush_check(context, &one, &findings, error) ||
        ush_present_findings(context, &one, findings, form, self->writer, error) ||
        ush_merge_layout(context, &one, NULL, &layout, error) ||
        ush_present_layout(context, &one, layout, form, self->writer, error) ||
        ush_present_header(context, self->reflection, NULL, form, self->writer, error);
    ush_layout_free(layout);
    ush_findings_free(findings);
    return has_failed;
}

ush_status present_pipeline(trial *self) {
    return in_both_forms(self, pipeline_fails);
}
