#include "batch/batch.h"
#include "common/verbs.h"

static ush_status show_lines(file_task *task, ush_error *error) {
    return present_lines(task->context, task->shader, task->options->place, &task->present, task->stream,
                         error);
}

static int run(const command_line *options) {
    return run_batch(options,
                     &(batch_steps){.process = show_lines, .separates_files = true, .streams = true});
}

static const option_row place_options[] = {
    {"at", 0, "PLACE", "Show one instruction: [FUNCTION:]INDEX, or 0xOFFSET", SETS(set_text_once, place)},
    {0},
};

static const example examples[] = {
    {"List every instruction", "lines debug.spv"},
    {"Find the line of a stripped shader's instruction", "lines --debug pdbs --at 3 fog.dxil"},
    {0},
};

const command lines_command = {
    .name = "lines",
    .operands = "FILE|FOLDER...",
    .summary = "Find the source line of an instruction, as addr2line does",
    .description = "Prints each instruction's index, its file, line and column with the calls that\n"
                   "inlined it, and what it reaches. An index counts from 0 in its function, and is\n"
                   "the same in a debug build and in its stripped twin.",
    .examples = examples,
    .option_groups = (const option_row *const[]){json_options, place_options, name_list_options,
                                                 batch_options, debug_options, array_options, color_options,
                                                 limit_options, help_options, NULL},
    .run = run,
};
