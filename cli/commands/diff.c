#include "batch/folder_pair.h"
#include "batch/walk.h"

static ush_status compare_pair(shader_set *set, pair_outcome *outcome, ush_error *error) {
    const ush_pipeline *pair = &set->pipeline;
    const ush_changes *changes;
    if (ush_diff(set->context, pair->shaders[0], pair->shaders[1], &changes, error))
        return error->status;
    *outcome = (pair_outcome){
        .differs = changes->count, .fails = changes->breaking_count, .has_gaps = changes->gap_count};
    ush_status status =
        ush_present_changes(set->context, pair, changes, &set->present, ush_buffer_writer(set->out), error);
    ush_changes_free(changes);
    return status;
}

static int compare_files(shader_set *set) {
    pair_outcome outcome;
    ush_error error;
    return compare_pair(set, &outcome, &error) ? refuse_set(set, &error)
           : outcome.fails                     ? STATUS_FAILED
                                               : STATUS_DONE;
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
    *outcome = (pair_outcome){.differs = true, .fails = is_old};
    return ush_present_changes(set->context, &set->pipeline,
                               &(ush_changes){.count = 1, .breaking_count = is_old, .changes = list},
                               &set->present, ush_buffer_writer(set->out), error);
}

static int run(const command_line *options) {
    if (options->file_count != 2 || is_folder(options->files[0]) != is_folder(options->files[1]))
        return usage_error(options->command, "give two files or two folders: the old and the new", NULL);
    if (!is_folder(options->files[0]))
        return run_on_shader_set(options, compare_files);
    return run_on_folder_pair(options, &(pair_steps){compare_pair, show_lone_file, "would break a program"});
}

static const option_row diff_options[] = {
    {"skip-foreign", 0, NULL, "In folders, skip files that are not shaders",
     SETS_FLAG(switches, SWITCH_SKIP_FOREIGN)},
    {0},
};

static const example examples[] = {
    {"A new build that moves a binding exits with 1", "diff old.dxil new.dxil"},
    {"Confirm that two APIs' builds can share their buffers", "diff shader.dxil shader.spv"},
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
                   "files that have the same path in both.",
    .examples = examples,
    .option_groups = (const option_row *const[]){diff_options, json_options, specialize_options,
                                                 output_options, debug_options, array_options, color_options,
                                                 limit_options, help_options, NULL},
    .run = run,
};
