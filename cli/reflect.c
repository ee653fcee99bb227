#include "reflect.h"

static ush_status reflect_shader(task *work, ush_error *error) {
    const ush_reflection *reflection;
    if (ush_reflect(work->context, work->shader, NULL, &reflection, error))
        return error->status;
    if (work->wants_json)
        put_reflection_json(work, reflection);
    else
        put_reflection_tables(work, reflection);
    ush_reflection_free(reflection);
    return USH_OK;
}

static int run(const request *asked) {
    return run_batch(asked, &(batch_steps){.process = reflect_shader, .separates_files = true});
}

const command reflect_command = {
    .name = "reflect",
    .operands = "FILE|FOLDER...",
    .summary = "Say what a shader binds, takes and gives",
    .description = "Prints each shader's entry points with their inputs and outputs, and the\n"
                   "resources that it binds, in one vocabulary for every format.",
    .option_groups =
        (const option_row *const[]){json_options, batch_options, color_options, help_options, NULL},
    .run = run,
};
