#include "batch/batch.h"

static ush_status reflect_shader(file_task *task, ush_error *error) {
    ush_reflect_options settings = reflect_options(task->options);
    const ush_reflection *reflection;
    if (ush_reflect(task->context, task->shader, &settings, &reflection, error))
        return error->status;
    ush_status status =
        ush_present_reflection(task->context, reflection, &task->present, task->stream, error);
    ush_reflection_free(reflection);
    return status;
}

static int run(const command_line *options) {
    return run_batch(options,
                     &(batch_steps){.process = reflect_shader, .separates_files = true, .streams = true});
}

static const option_row use_options[] = {
    {"skip-uses", 0, NULL, "Do not read DXIL's code, and show its uses as unknown",
     SETS_FLAG(reflect_flags, USH_REFLECT_SKIP_USES)},
    {0},
};

static const example examples[] = {
    {"Print the bindings, buffers, inputs and outputs", "reflect shader.dxil"},
    {"Print the same as JSON, with a specialization constant set",
     "reflect --json --specialize 0=128 particles.spv"},
    {0},
};

const command reflect_command = {
    .name = "reflect",
    .operands = "FILE|FOLDER...",
    .summary = "Show a shader's bindings, inputs and outputs",
    .description = "Prints what each shader requires, its entry points with their inputs and\n"
                   "outputs, the resources that it binds and how it uses them, and the layout of\n"
                   "its buffers, in one vocabulary for every format.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){json_options, specialize_options, use_options, name_list_options,
                                    batch_options, debug_options, array_options, color_options, limit_options,
                                    help_options, NULL},
    .run = run,
};
