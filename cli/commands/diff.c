#include "batch/folder_pair.h"
#include "batch/walk.h"

#include <string.h>
#include <unshade/code.h>

static bool shows_code(const command_line *options) {
    return options->switches & SWITCH_CODE;
}

/* Most of a cache is unchanged, and two formats never have the same code. */
static bool is_known_at_a_glance(const shader_set *set, bool *differs) {
    const ush_shader *before = set->shaders[0], *after = set->shaders[1];
    if ((set->pipeline.shaders[0]->unknown | set->pipeline.shaders[1]->unknown) & USH_UNKNOWN_USES)
        return false;
    *differs = ush_shader_format(before) != ush_shader_format(after);
    if (*differs)
        return !shows_code(set->options);
    return ush_shader_size(before) == ush_shader_size(after) &&
           memcmp(ush_shader_data(before), ush_shader_data(after), ush_shader_size(after)) == 0;
}

static ush_status compare_code(const shader_set *set, ush_writer writer, bool *differs, ush_error *error) {
    bool has_colors = set->present.flags & USH_PRESENT_COLOR && !(set->present.flags & USH_PRESENT_JSON);
    ush_code_diff_options options = {sizeof options, has_colors ? USH_LIST_COLOR : 0, set->pipeline.labels[0],
                                     set->pipeline.labels[1]};
    if (is_known_at_a_glance(set, differs))
        return USH_OK;
    return ush_diff_code(set->context, set->shaders[0], set->shaders[1], &options, writer, differs, error);
}

static ush_status compare_interfaces(shader_set *set, const ush_code_verdict *code, pair_outcome *outcome,
                                     ush_error *error) {
    const ush_pipeline *pair = &set->pipeline;
    const ush_changes *changes;
    if (ush_diff(set->context, pair->shaders[0], pair->shaders[1], &changes, error))
        return error->status;
    *outcome = (pair_outcome){.differs = changes->count ||
                                         (code->differs && !code->failure && !changes->is_across_apis),
                              .fails = changes->breaking_count,
                              .has_gaps = changes->gap_count || code->failure};
    ush_status status = ush_present_changes_and_code(set->context, pair, changes, code, &set->present,
                                                     ush_buffer_writer(set->out), error);
    ush_changes_free(changes);
    return status;
}

static ush_status compare_pair(shader_set *set, pair_outcome *outcome, ush_error *error) {
    ush_code_verdict code = {.size = sizeof code};
    if (!shows_code(set->options)) {
        ush_error failure;
        code.failure = compare_code(set, (ush_writer){0}, &code.differs, &failure) ? &failure : NULL;
        return compare_interfaces(set, &code, outcome, error);
    }
    bool is_json = set->present.flags & USH_PRESENT_JSON;
    ush_buffer diff = {0};
    ush_status status =
        compare_code(set, ush_buffer_writer(is_json ? &diff : set->out), &code.differs, error);
    code.diff = diff.size ? diff.data : "";
    if (!status && is_json)
        status = compare_interfaces(set, &code, outcome, error);
    *outcome = (pair_outcome){.differs = code.differs, .fails = code.differs};
    ush_buffer_free(&diff);
    return status;
}

/* A program that loads a shader which is gone breaks. */
static ush_status show_lone_file(shader_set *set, const char *name, bool is_old, pair_outcome *outcome,
                                 ush_error *error) {
    const char *title = ush_format_traits_of(set->pipeline.shaders[0]->format)->title;
    const ush_change change = {.kind = is_old ? USH_CHANGE_REMOVED : USH_CHANGE_ADDED,
                               .subject = USH_SUBJECT_SHADER,
                               .breaks = is_old,
                               .path = name,
                               .before = is_old ? title : NULL,
                               .after = is_old ? NULL : title};
    const ush_change *list[] = {&change};
    *outcome = (pair_outcome){.differs = true, .fails = is_old || shows_code(set->options)};
    return ush_present_changes_and_code(
        set->context, &set->pipeline, &(ush_changes){.count = 1, .breaking_count = is_old, .changes = list},
        &(ush_code_verdict){.size = sizeof(ush_code_verdict), .differs = true}, &set->present,
        ush_buffer_writer(set->out), error);
}

static int run(const command_line *options) {
    if (options->file_count != 2 || is_folder(options->files[0]) != is_folder(options->files[1]))
        return usage_error(options->command, "give two files or two folders: the old and the new", NULL);
    return run_on_pairs(options, &(pair_steps){compare_pair, show_lone_file,
                                               shows_code(options) ? NULL : "would break a program"});
}

static const option_row diff_options[] = {
    {"code", 0, NULL, "Show the code that changed; exit with 1 if any did", SETS_FLAG(switches, SWITCH_CODE)},
    {"skip-foreign", 0, NULL, "In folders, skip files that are not shaders",
     SETS_FLAG(switches, SWITCH_SKIP_FOREIGN)},
    {0},
};

static const example examples[] = {
    {"A new build that moves a binding exits with 1", "diff old.dxil new.dxil"},
    {"Confirm that two APIs' builds can share their buffers", "diff shader.dxil shader.spv"},
    {"Show what changed in the code, which exits with 1", "diff --code old.dxil new.dxil"},
    {0},
};

const command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Show what changed in a shader's interface, and what that breaks",
    .description = "Lists the entry points, bindings, members, inputs, outputs and constants that\n"
                   "changed, and exits with 1 if a program built for OLD would break with NEW.\n"
                   "Given a Direct3D and a SPIR-V build, it tells whether they lay their buffers\n"
                   "out alike, and exits with 1 if they do not. Given two folders, it compares the\n"
                   "files that have the same path in both. With --code it gives a unified diff of\n"
                   "the code, which is blind to renumbering, names and debug data.",
    .examples = examples,
    .option_groups = (const option_row *const[]){diff_options, json_options, specialize_options,
                                                 output_options, debug_options, array_options, color_options,
                                                 limit_options, help_options, NULL},
    .run = run,
};
