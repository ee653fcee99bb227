#include "batch/rewrite.h"

static ush_status strip_shader(rewrite_task *task, ush_error *error) {
    ush_strip_options settings = {.size = sizeof settings, .flags = task->options->strip_flags};
    return ush_strip(task->context, task->shader, &settings, ush_buffer_writer(&task->result), error);
}

static int run(const command_line *options) {
    return run_rewrite(options, strip_shader, NULL);
}

static const option_row strip_options[] = {
    {"debug", 0, NULL, "Remove debug data (the default)", SETS_FLAG(strip_flags, USH_STRIP_DEBUG)},
    {"keep-names", 0, NULL, "With debug data, leave the names that reflection shows",
     SETS_FLAG(strip_flags, USH_STRIP_KEEP_NAMES)},
    {"reflection", 0, NULL, "Remove what only reflection reads",
     SETS_FLAG(strip_flags, USH_STRIP_REFLECTION)},
    {"root-signature", 0, NULL, "Remove the root signature",
     SETS_FLAG(strip_flags, USH_STRIP_ROOT_SIGNATURE)},
    {"private", 0, NULL, "Remove private data", SETS_FLAG(strip_flags, USH_STRIP_PRIVATE)},
    {"all", 0, NULL, "Remove all four",
     SETS_FLAG(strip_flags,
               USH_STRIP_DEBUG | USH_STRIP_REFLECTION | USH_STRIP_ROOT_SIGNATURE | USH_STRIP_PRIVATE)},
    {0},
};

static const example examples[] = {
    {"Remove names, lines and sources", "strip shader.spv -o small.spv"},
    {"Shrink many files where they are", "strip --debug --reflection --in-place shaders/*.dxil"},
    {0},
};

const command strip_command = {
    .name = "strip",
    .operands = "FILE...",
    .summary = "Remove debug data, reflection, or other extras",
    .description = "Removes what the options name, or debug data if they name nothing. A container\n"
                   "comes out signed. Give one file and -o, or any number and --in-place.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){output_options, in_place_options, name_list_options, strip_options,
                                    array_options, limit_options, help_options, NULL},
    .run = run,
};
