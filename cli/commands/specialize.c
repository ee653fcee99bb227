#include "batch/rewrite.h"

static ush_status specialize_shader(rewrite_task *task, ush_error *error) {
    ush_specialize_options settings = {sizeof settings, task->options->specializations,
                                       task->options->specialization_count};
    return ush_specialize(task->context, task->shader, &settings, ush_buffer_writer(&task->result), error);
}

static int run(const command_line *options) {
    return run_rewrite(options, specialize_shader, NULL);
}

static const example examples[] = {
    {"Set constant 0 to 128, and fix the others at their defaults",
     "specialize --specialize 0=128 particles.spv -o baked.spv"},
    {0},
};

const command specialize_command = {
    .name = "specialize",
    .operands = "FILE...",
    .summary = "Bake specialization constants into a SPIR-V module",
    .description = "Turns every specialization constant into a plain constant, with the value that\n"
                   "--specialize gives it or else its default, and folds the constants that are\n"
                   "computed from them. Give one file and -o, or any number and --in-place.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){output_options, in_place_options, name_list_options, specialize_options,
                                    array_options, limit_options, help_options, NULL},
    .run = run,
};
