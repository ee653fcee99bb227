#include "batch/rewrite.h"

static ush_status sign_shader(rewrite_task *task, ush_error *error) {
    return ush_sign(task->context, task->shader, ush_buffer_writer(&task->result), error);
}

static int run(const command_line *options) {
    return run_rewrite(options, sign_shader, NULL);
}

static const example examples[] = {
    {"Write a signed copy", "sign unsigned.dxil -o signed.dxil"},
    {"Sign many files where they are", "sign --in-place shaders/*.dxil"},
    {0},
};

const command sign_command = {
    .name = "sign",
    .operands = "FILE...",
    .summary = "Write a container's digest, so that Direct3D accepts it",
    .description = "Sets the digest of a DXIL or DXBC container, and changes no other byte. It refuses\n"
                   "a container that cannot be read, but does not validate the\n"
                   "program. Give one file and -o, or any number and --in-place.",
    .examples = examples,
    .option_groups = (const option_row *const[]){output_options, in_place_options, name_list_options,
                                                 array_options, limit_options, help_options, NULL},
    .run = run,
};
