#include "batch/shader_set.h"

static int lay_out(shader_set *set) {
    ush_layout_options settings = {sizeof settings, set->options->switches & SWITCH_USED_ONLY};
    const ush_layout *layout;
    ush_error error;
    bool has_failed = ush_merge_layout(set->context, &set->pipeline, &settings, &layout, &error) ||
                      ush_present_layout(set->context, &set->pipeline, layout, &set->present,
                                         ush_buffer_writer(set->out), &error);
    ush_layout_free(layout);
    return has_failed ? refuse_set(set, &error) : STATUS_DONE;
}

static int run(const command_line *options) {
    return run_on_shader_set(options, GROUP_BY_PASS, lay_out);
}

static const option_row layout_options[] = {
    {"used-only", 0, NULL, "Leave out what a stage declares but never reaches",
     SETS_FLAG(switches, SWITCH_USED_ONLY)},
    {0},
};

static const example examples[] = {
    {"Print the descriptor set layouts", "layout vs.spv ps.spv"},
    {"Write a root signature that covers both stages", "layout vs.dxil ps.dxil -o root.hlsl"},
    {0},
};

const command layout_command = {
    .name = "layout",
    .operands = "FILE...",
    .summary = "Merge the stages' bindings into set layouts or a root signature",
    .description = "Merges what the shaders of one pipeline bind. For SPIR-V it prints the descriptor\n"
                   "set layouts and push-constant ranges, with their stages. For Direct3D it prints\n"
                   "a root signature, as HLSL that defines ROOT_SIGNATURE.",
    .examples = examples,
    .option_groups = (const option_row *const[]){layout_options, entry_options, specialize_options,
                                                 json_options, output_options, debug_options, array_options,
                                                 color_options, limit_options, help_options, NULL},
    .run = run,
};
