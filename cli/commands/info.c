#include "batch/batch.h"
#include "io/tally.h"
#include "options/limit.h"

#include <string.h>

typedef struct measured_file {
    ush_measurement measurement;
    uint64_t hash;
} measured_file;

typedef struct totals {
    ush_summary *summary;
    tally contents;
} totals;

static ush_status measure_shader(file_task *task, ush_error *error) {
    measured_file measured = {.hash =
                                  hash_bytes(ush_shader_data(task->shader), ush_shader_size(task->shader))};
    if (ush_measure(task->context, task->shader, &measured.measurement, error))
        return error->status;
    put_bytes(task->out, &measured, sizeof measured);
    return USH_OK;
}

static void add_measurement(void *user, const char *file, const ush_buffer *result) {
    totals *all = user;
    measured_file measured;
    memcpy(&measured, result->data, sizeof measured);
    bool is_duplicate = tally_add(&all->contents, measured.hash) > 1;
    if (ush_summary_add(NULL, all->summary, file, &measured.measurement, is_duplicate, NULL))
        run_out_of_memory();
}

static ush_status put_summary(void *user, file_task *task, uint64_t refused_count, ush_error *error) {
    totals *all = user;
    ush_context *context = create_context(NULL, NULL);
    ush_summary_add_refused(all->summary, refused_count);
    ush_status status =
        ush_present_summary(context, all->summary, &task->present, ush_buffer_writer(task->out), error);
    ush_context_free(context);
    return status;
}

/* Threads measure the shaders. The measurements are added in input order, so that ties come out the same each
 * time. */
static int run_summary(const command_line *options) {
    totals all = {0};
    if (ush_summary_create(NULL, &all.summary, NULL))
        run_out_of_memory();
    int status = run_batch(options, &(batch_steps){.process = measure_shader,
                                                   .gather = add_measurement,
                                                   .conclude = put_summary,
                                                   .user = &all});
    ush_summary_free(all.summary);
    tally_free(&all.contents);
    return status;
}

const option_row summary_options[] = {
    {"summary", 0, NULL, "Print totals over all the inputs", SETS_FLAG(switches, SWITCH_SUMMARY)},
    {0},
};

static ush_status describe_shader(file_task *task, ush_error *error) {
    return ush_present_info(task->context, task->shader, &task->present, ush_buffer_writer(task->out), error);
}

static ush_status describe_if_empty(file_task *task, ush_error *error) {
    return task->member_count ? USH_OK : describe_shader(task, error);
}

static int run(const command_line *options) {
    if (options->switches & SWITCH_SUMMARY)
        return run_summary(options);
    return run_batch(options, &(batch_steps){.process = describe_shader,
                                             .process_container = describe_if_empty,
                                             .separates_files = true});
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
    .option_groups = (const option_row *const[]){json_options, summary_options, name_list_options,
                                                 batch_options, debug_options, array_options, color_options,
                                                 limit_options, help_options, NULL},
    .reads_any_wrapper = true,
    .run = run,
};
