#include "batch/batch.h"
#include "options/limit.h"

#include <string.h>

static ush_status show_counts(file_task *task, ush_error *error) {
    const ush_instruction_counts *counts;
    ush_status status = ush_count_instructions(task->context, task->shader, &counts, error);
    if (!status)
        status = ush_present_instruction_counts(task->context, counts, &task->present,
                                                ush_buffer_writer(task->out), error);
    ush_instruction_counts_free(counts);
    return status;
}

/* The result is only the counts' address. add_to_sum frees them. */
static ush_status count_for_sum(file_task *task, ush_error *error) {
    const ush_instruction_counts *counts;
    if (ush_count_instructions(task->context, task->shader, &counts, error))
        return error->status;
    put_bytes(task->out, (const void *)&counts, sizeof(void *));
    return USH_OK;
}

static void add_to_sum(void *user, const char *file, const ush_buffer *result) {
    (void)file;
    const ush_instruction_counts **sum = user, *before = *sum, *counts;
    memcpy((void *)&counts, result->data, sizeof(void *));
    if (ush_add_instruction_counts(NULL, before, counts, sum, NULL))
        run_out_of_memory();
    ush_instruction_counts_free(before);
    ush_instruction_counts_free(counts);
}

static ush_status put_sum(void *user, file_task *task, uint64_t refused_count, ush_error *error) {
    (void)refused_count;
    return ush_present_instruction_counts(NULL, *(const ush_instruction_counts **)user, &task->present,
                                          ush_buffer_writer(task->out), error);
}

static int run(const command_line *options) {
    if (!(options->switches & SWITCH_SUMMARY))
        return run_batch(options, &(batch_steps){.process = show_counts, .separates_files = true});
    const ush_instruction_counts *sum;
    if (ush_add_instruction_counts(NULL, NULL, NULL, &sum, NULL))
        run_out_of_memory();
    int status = run_batch(options, &(batch_steps){.process = count_for_sum,
                                                   .gather = add_to_sum,
                                                   .conclude = put_sum,
                                                   .user = (void *)&sum});
    ush_instruction_counts_free(sum);
    return status;
}

static const example examples[] = {
    {"Count one shader's instructions", "stats shader.dxil"},
    {"Total them over a cache", "stats --summary --skip-foreign shaders"},
    {0},
};

const command stats_command = {
    .name = "stats",
    .operands = "FILE|FOLDER...",
    .summary = "Count instructions by operation and by class",
    .description = "Prints how many instructions of each operation a shader has, and how many of each\n"
                   "class: texture, memory, float, integer, double, wave and flow. It counts them as\n"
                   "they are written, so a loop's body counts once.",
    .examples = examples,
    .option_groups = (const option_row *const[]){json_options, summary_options, name_list_options,
                                                 batch_options, debug_options, array_options, color_options,
                                                 limit_options, help_options, NULL},
    .run = run,
};
