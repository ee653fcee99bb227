#include "common/compare.h"

#include <string.h>

/* Most of a cache is unchanged, and two formats never have the same code. */
static bool is_known_at_a_glance(const shader_pair *pair, bool *differs) {
    const ush_shader *before = pair->shaders[0], *after = pair->shaders[1];
    if ((pair->pipeline->shaders[0]->unknown | pair->pipeline->shaders[1]->unknown) & USH_UNKNOWN_USES)
        return false;
    *differs = ush_shader_format(before) != ush_shader_format(after);
    if (*differs)
        return !pair->shows_code;
    return ush_shader_size(before) == ush_shader_size(after) &&
           memcmp(ush_shader_data(before), ush_shader_data(after), ush_shader_size(after)) == 0;
}

static ush_status compare_code(const shader_pair *pair, ush_writer writer, bool *differs, ush_error *error) {
    bool has_colors = pair->present->flags & USH_PRESENT_COLOR && !(pair->present->flags & USH_PRESENT_JSON);
    ush_code_diff_options options = {sizeof options, has_colors ? USH_LIST_COLOR : 0,
                                     pair->pipeline->labels[0], pair->pipeline->labels[1]};
    if (is_known_at_a_glance(pair, differs))
        return USH_OK;
    return ush_diff_code(pair->context, pair->shaders[0], pair->shaders[1], &options, writer, differs, error);
}

static ush_status compare_interfaces(const shader_pair *pair, const ush_code_verdict *code,
                                     pair_outcome *outcome, ush_error *error) {
    const ush_changes *changes;
    if (ush_diff(pair->context, pair->pipeline->shaders[0], pair->pipeline->shaders[1], &changes, error))
        return error->status;
    *outcome = (pair_outcome){.differs = changes->count ||
                                         (code->differs && !code->failure && !changes->is_across_apis),
                              .fails = changes->breaking_count,
                              .has_gaps = changes->gap_count || code->failure};
    ush_status status = ush_present_changes_and_code(pair->context, pair->pipeline, changes, code,
                                                     pair->present, ush_buffer_writer(pair->out), error);
    ush_changes_free(changes);
    return status;
}

ush_status compare_builds(const shader_pair *pair, pair_outcome *outcome, ush_error *error) {
    ush_code_verdict code = {.size = sizeof code};
    if (!pair->shows_code) {
        ush_error failure;
        code.failure = compare_code(pair, (ush_writer){0}, &code.differs, &failure) ? &failure : NULL;
        return compare_interfaces(pair, &code, outcome, error);
    }
    bool is_json = pair->present->flags & USH_PRESENT_JSON;
    ush_buffer diff = {0};
    ush_status status =
        compare_code(pair, ush_buffer_writer(is_json ? &diff : pair->out), &code.differs, error);
    code.diff = diff.size ? diff.data : "";
    if (!status && is_json)
        status = compare_interfaces(pair, &code, outcome, error);
    *outcome = (pair_outcome){.differs = code.differs, .fails = code.differs};
    ush_buffer_free(&diff);
    return status;
}
