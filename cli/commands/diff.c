#include "batch/shader_set.h"

static int compare(shader_set *set) {
    const ush_pipeline *pair = &set->pipeline;
    const ush_changes *changes;
    ush_error error;
    bool has_failed =
        ush_diff(set->context, pair->shaders[0], pair->shaders[1], &changes, &error) ||
        ush_present_changes(set->context, pair, changes, &set->present, ush_buffer_writer(set->out), &error);
    int status = has_failed ? refuse_set(set, &error) : changes->breaking_count ? STATUS_FAILED : STATUS_DONE;
    ush_changes_free(changes);
    return status;
}

static int run(const command_line *options) {
    if (options->file_count != 2)
        return usage_error(options->command, "give two files: the old shader and the new one", NULL);
    return run_on_shader_set(options, GROUP_BY_NAME, compare);
}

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
                   "out alike, and exits with 1 if they do not.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){json_options, specialize_options, output_options, debug_options,
                                    array_options, color_options, limit_options, help_options, NULL},
    .run = run,
};
