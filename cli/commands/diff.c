#include "batch/folder_pair.h"
#include "batch/walk.h"

static bool shows_code(const command_line *options) {
    return options->switches & SWITCH_CODE;
}

static ush_status compare_pair(shader_set *set, pair_outcome *outcome, ush_error *error) {
    shader_pair pair = {set->context, set->shaders, &set->pipeline, &set->present, shows_code(set->options),
                        set->out};
    return compare_builds(&pair, outcome, error);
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
