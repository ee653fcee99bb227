#include "batch/rewrite.h"
#include "common/moves.h"
#include "io/print.h"

static const char *add_move(command_line *options, const option_row *row, const char *argument) {
    options->moves = resize(options->moves, (size_t)options->move_count + 1, sizeof *options->moves);
    return parse_move(argument, (ush_move_target)row->value, &options->moves[options->move_count++]);
}

static ush_status rebind_shader(rewrite_task *task, ush_error *error) {
    ush_rebind_options settings = {sizeof settings, task->options->moves, task->options->move_count,
                                   sizeof(ush_move)};
    return ush_rebind(task->context, task->shader, &settings, ush_buffer_writer(&task->result), error);
}

static int run(const command_line *options) {
    if (!options->move_count)
        return usage_error(options->command, "rebind needs a --move, --move-input or --move-output", NULL);
    return run_rewrite(options, rebind_shader, NULL);
}

static const option_row move_options[] = {
    {"move", 'm', "WHAT=WHERE", "Move resources", .apply = add_move, .value = USH_MOVE_RESOURCES},
    {"move-input", 0, "WHAT=WHERE", "SPIR-V: move inputs, by name or location", .apply = add_move,
     .value = USH_MOVE_INPUTS},
    {"move-output", 0, "WHAT=WHERE", "SPIR-V: move outputs likewise", .apply = add_move,
     .value = USH_MOVE_OUTPUTS},
    {0},
};

static const example examples[] = {
    {"Move albedo to set 1, binding 4", "rebind -m albedo=1:4 shader.spv -o moved.spv"},
    {"Move two registers", "rebind -m t1=t0 -m s2=s0 shader.dxil -o moved.dxil"},
    {"Move all of set 0 to set 2", "rebind -m '0:*=2:*' shader.spv -o moved.spv"},
    {"Separate the b0, t0 and s0 that dxc -spirv puts on one binding",
     "rebind -m 't*=+16' -m 's*=+32' shader.spv -o moved.spv"},
    {"Shift the samplers of set 0", "rebind -m '0:*,kind:sampler=+8' shader.spv -o moved.spv"},
    {"Shift every input's location", "rebind --move-input '*=+1' shader.spv -o moved.spv"},
    {0},
};

const command rebind_command = {
    .name = "rebind",
    .operands = "FILE...",
    .summary = "Move resources to other sets, spaces and bindings",
    .description = "Each move chooses in the shader as it was given. One that matches nothing, or\n"
                   "that makes two things collide, is refused. Give one file and -o, or any number\n"
                   "and --in-place.\n\n"
                   "WHAT is one or more of these, with commas between:\n"
                   "  [SET:][CLASS]BINDING     a slot; a number may be *, and no SET means any\n"
                   "  NAME or name:NAME        a name, as reflect shows it\n"
                   "  kind:KIND                a kind, such as sampler or storage_image\n"
                   "WHERE is [SET:]BINDING, each a number, a shift (+N or -N), or * to keep it.\n"
                   "In Direct3D, SET is the register space, and CLASS is b, t, u or s. Direct3D 9\n"
                   "also has c and i, and its constants move one by one, by name or register.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){move_options, output_options, in_place_options, name_list_options,
                                    debug_options, array_options, limit_options, help_options, NULL},
    .run = run,
};
