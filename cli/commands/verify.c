#include "batch/batch.h"

static ush_status put_verdict(file_task *task, ush_context *context, const ush_error *failure,
                              ush_error *error) {
    ush_verdict verdict = {sizeof verdict, ush_shader_format(task->shader), task->digest_state, failure};
    task->digest_state = USH_DIGEST_NOT_APPLICABLE;
    return ush_present_verdict(context, &verdict, &task->present, ush_buffer_writer(task->out), error);
}

/* With no context, since the failure may be that one of its limits was met. */
static void put_failure(file_task *task, const ush_error *failure) {
    if (put_verdict(task, NULL, failure, NULL))
        run_out_of_memory();
}

static ush_status check_shader(file_task *task, ush_error *error) {
    ush_verify_options settings = {sizeof settings,
                                   task->options->switches & SWITCH_QUICK ? USH_VERIFY_QUICK : 0};
    return ush_verify_with(task->context, task->shader, &settings, &task->digest_state, error);
}

static ush_status verify_shader(file_task *task, ush_error *error) {
    return check_shader(task, error) ? error->status : put_verdict(task, task->context, NULL, error);
}

/* The container has a digest of its own. It gets a line if it fails, or has no members to get one. */
static ush_status verify_container(file_task *task, ush_error *error) {
    ush_status status = (task->member_count ? check_shader : verify_shader)(task, error);
    if (!status)
        task->digest_state = USH_DIGEST_NOT_APPLICABLE;
    return status;
}

static int run(const command_line *options) {
    /* The listing that is checked counts as output, and none of it waits in memory. */
    return run_batch(options, &(batch_steps){.process = verify_shader,
                                             .process_container = verify_container,
                                             .refused = put_failure,
                                             .streams = true});
}

static const option_row verify_options[] = {
    {"quick", 0, NULL, "Of a container, check only the directory and the digest",
     SETS_FLAG(switches, SWITCH_QUICK)},
    {0},
};

static const example examples[] = {
    {"Check every shader in a folder", "verify shaders"},
    {"Check only that these are as their compilers wrote them", "verify --quick shader.dxil shader.dxbc"},
    {"A container with no digest exits with 1", "verify unsigned.dxil"},
    {0},
};

const command verify_command = {
    .name = "verify",
    .operands = "FILE|FOLDER...",
    .summary = "Check that a shader is well formed and its digest right",
    .description = "Reads all of each shader, checks a container's digest, and prints a line a file.\n"
                   "This shows that the file is well formed, not that its program is valid.",
    .examples = examples,
    .option_groups = (const option_row *const[]){verify_options, json_options, name_list_options,
                                                 batch_options, debug_options, array_options, color_options,
                                                 limit_options, help_options, NULL},
    .run = run,
};
