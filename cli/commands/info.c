#include "batch/batch.h"
#include "commands/summary.h"

static ush_status describe_shader(file_task *task, ush_error *error) {
    return ush_present_info(task->context, task->shader, &task->present, ush_buffer_writer(task->out), error);
}

static int run(const command_line *options) {
    if (options->switches & SWITCH_SUMMARY)
        return run_summary(options);
    return run_batch(options, &(batch_steps){.process = describe_shader, .separates_files = true});
}

static const example examples[] = {
    {"Describe one shader", "info shader.spv"},
    {"Total the sizes, duplicates and debug data in a folder", "info --summary --skip-foreign shaders"},
    {"Print one JSON record for each shader", "info --json shaders"},
    {0},
};

const command info_command = {
    .name = "info",
    .operands = "FILE|FOLDER...",
    .summary = "Say what a file is, and what its bytes are spent on",
    .description = "Prints each shader's format, version, producer, entry points, instruction counts\n"
                   "and digest, and the size of each of its parts or sections.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){json_options, summary_options, name_list_options, batch_options,
                                    array_options, color_options, limit_options, help_options, NULL},
    .reads_any_wrapper = true,
    .takes_first_array = true,
    .run = run,
};
