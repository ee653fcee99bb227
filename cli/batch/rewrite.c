#include "batch/rewrite.h"

#include "batch/debug_files.h"
#include "batch/in_place.h"
#include "batch/name_list.h"
#include "batch/progress.h"
#include "batch/replacement.h"
#include "common/verbs.h"
#include "io/excerpt.h"
#include "io/message.h"
#include "io/output.h"
#include "io/print.h"
#include "options/limit.h"

#include <string.h>

typedef struct rewrite_plan {
    const command_line *options;
    rewrite_step *step;
    const void *other_input;
    output_kind kind;
    bool wants_program;        /* An effect's or a library's container will not do. */
    const original_file *like; /* For `as --like`. */
    const input *listing;      /* For `as` without it. */
    transaction replaced;
    bool has_refusal; /* After a failure the other files are still checked, but nothing is written. */
} rewrite_plan;

static void report_with_excerpt(void *user, const ush_error *error) {
    const rewrite_task *task = user;
    report_in_text(task->file, task->data, task->size, error);
}

static bool names_file(const char *path, const file_facts *facts) {
    file_facts named;
    return strcmp(path, "-") != 0 && !system_path_facts(path, &named) && is_same_file(&named, facts);
}

static int check_operands(const command_line *options) {
    bool in_place = options->switches & SWITCH_IN_PLACE;
    if (!in_place && !options->output_path)
        return usage_error(options->command, "%s needs -o FILE or --in-place", options->command->name);
    if (options->output_path && (options->file_count > 1 || options->list_path))
        return usage_error(options->command, "-o takes one input; --in-place takes several", NULL);
    for (size_t i = 0; in_place && i < options->file_count; i++)
        if (strcmp(options->files[i], "-") == 0)
            return usage_error(options->command, "--in-place cannot replace standard input", NULL);
    return STATUS_DONE;
}

bool is_output(const command_line *options, const input *in) {
    return options->output_path && names_file(options->output_path, &in->facts);
}

int check_not_output(const command_line *options, const char *path, const input *in) {
    if (!(options->switches & SWITCH_IN_PLACE) && is_output(options, in))
        return usage_error(options->command, "the output would replace the input '%s'", path);
    return STATUS_DONE;
}

static int check_destination(const command_line *options, const char *file, const file_facts *facts) {
    bool in_place = options->switches & SWITCH_IN_PLACE;
    if (in_place && (facts->kind != FILE_REGULAR || system_named_descriptor(file) >= 0))
        return usage_error(options->command, "--in-place cannot replace '%s': it is not a regular file",
                           file);
    if (options->output_path && names_file(options->output_path, facts) != in_place)
        return usage_error(options->command,
                           in_place ? "--in-place is given, but -o names another file, '%s'"
                                    : "the output would replace the input '%s'; --in-place allows that",
                           options->output_path);
    return STATUS_DONE;
}

static ush_status refuse_to_lose_wrapper(rewrite_task *task, const original_file *original,
                                         const ush_wrapper *wrapper, ush_error *error) {
    ush_buffer words = {0};
    put_format(&words,
               "the result is the bare shader, so replacing this file would lose the wrapper (%s); "
               "write it to another file with -o",
               ush_wrapper_kind_title(wrapper->kind));
    task->file = original->path;
    ush_status status = refuse_loss(task->options, original->path, words.data, error);
    ush_buffer_free(&words);
    return status;
}

/* `original` is the file of which the result is an edit, or NULL. */
static ush_status make_result(rewrite_task *task, const rewrite_plan *plan, const original_file *original,
                              ush_error *error) {
    if (plan->step(task, error) || check_output_size(task->result.size, error))
        return error->status;
    if (!original)
        return USH_OK;
    const ush_wrapper *wrapper = ush_shader_wrapper(original->shader, 0);
    if (wrapper && original->is_replaced)
        return refuse_to_lose_wrapper(task, original, wrapper, error);
    if (finish_edit(original->shader, original->bytes.data, original->bytes.size, &task->result, error))
        return error->status;
    if (error->message[0])
        report(original->path, error);
    return USH_OK;
}

static int write_to_output(const rewrite_plan *plan, const ush_buffer *result) {
    const command_line *options = plan->options;
    output out;
    if (!output_open(&out, options->output_path))
        return STATUS_FAILED;
    if (out.is_terminal) {
        output_close(&out, false);
        return usage_error(options->command, "the output is binary, and will not be written to a terminal",
                           NULL);
    }
    bool is_allowed =
        !out.is_temporary ||
        (plan->listing ? may_replace_by_listing(options, options->output_path, plan->listing, result)
                       : may_replace(options, options->output_path, plan->kind, result));
    if (is_allowed)
        output_write(&out, result->data, result->size);
    return output_close(&out, is_allowed) && is_allowed ? STATUS_DONE : STATUS_FAILED;
}

static int write_result(rewrite_plan *plan, const original_file *original, const ush_buffer *result) {
    if (!original || !original->is_replaced)
        return write_to_output(plan, result);
    const input *old = &original->bytes;
    /* A file that is already right keeps its time, so that nothing made from it is built again. */
    if (plan->has_refusal || (result->size == old->size && memcmp(result->data, old->data, old->size) == 0))
        return STATUS_DONE;
    const char *path = plan->like ? plan->options->output_path : original->path;
    return transaction_add(&plan->replaced, path, old, result) ? STATUS_DONE : STATUS_FAILED;
}

static ush_status open_input(const rewrite_plan *plan, rewrite_task *task, original_file *own,
                             ush_error *error) {
    if (open_one_shader(plan->options, task->context, task->data, task->size, plan->wants_program,
                        &own->members, &own->shader, error) ||
        join_debug_file(plan->options, task->context, task->file, &own->shader, error))
        return error->status;
    task->shader = own->shader;
    task->member = own->members.count == 1 ? member_name(&own->members, 0) : NULL;
    return USH_OK;
}

static int rewrite_input(rewrite_plan *plan, const char *file, const input *in) {
    rewrite_task task = {.options = plan->options,
                         .file = file,
                         .data = in->data,
                         .size = in->size,
                         .other_input = plan->other_input};
    task.context = create_context(report_with_excerpt, &task);
    ush_error error;
    original_file own = {
        .path = file, .bytes = *in, .is_replaced = plan->options->switches & SWITCH_IN_PLACE};
    const original_file *original = plan->kind == OUTPUT_EDITED ? &own : plan->like;
    ush_status status = plan->kind == OUTPUT_ASSEMBLED ? USH_OK : open_input(plan, &task, &own, &error);
    plan->listing = plan->kind == OUTPUT_ASSEMBLED && !plan->like ? in : NULL;
    int outcome = STATUS_FAILED;
    if (status || make_result(&task, plan, original, &error)) {
        report_with_excerpt(&task, &error);
    } else {
        outcome = write_result(plan, original, &task.result);
    }
    ush_buffer_free(&task.result);
    ush_close(own.shader);
    member_list_free(&own.members);
    ush_context_free(task.context);
    return outcome;
}

static int rewrite_file(rewrite_plan *plan, const char *file, input *in) {
    ush_error error;
    if (input_read(in, file, &error)) {
        report(file, &error);
        return STATUS_FAILED;
    }
    int status = plan->kind == OUTPUT_EDITED ? check_destination(plan->options, file, &in->facts)
                                             : check_not_output(plan->options, file, in);
    return status ? status : rewrite_input(plan, file, in);
}

static int finish_run(rewrite_plan *plan, int status) {
    if (!status && !transaction_commit(&plan->replaced))
        status = STATUS_FAILED;
    transaction_free(&plan->replaced);
    return status;
}

int run_rewrite(const command_line *options, rewrite_step *step, const void *other_input) {
    rewrite_plan plan = {.options = options, .step = step, .other_input = other_input, .kind = OUTPUT_EDITED};
    name_list names;
    if (check_operands(options))
        return STATUS_USAGE;
    if (!name_list_open(&names, options))
        return STATUS_FAILED;
    int worst = STATUS_DONE;
    input in = {0};
    ush_buffer listed = {0};
    progress run;
    progress_begin(&run, true);
    while (worst != STATUS_USAGE && name_list_next(&names, &listed)) {
        int status = rewrite_file(&plan, listed.data, &in);
        progress_count(&run, status != STATUS_DONE);
        plan.has_refusal |= status != STATUS_DONE;
        worst = status > worst ? status : worst;
    }
    progress_end(&run, worst != STATUS_USAGE);
    ush_buffer_free(&listed);
    input_free(&in);
    worst = finish_run(&plan, name_list_close(&names) || worst ? worst : STATUS_FAILED);
    if (worst == STATUS_FAILED && run.file_count > 1) {
        put_string(&listed, "unshade: no file was changed\n");
        send_messages(&listed);
    }
    return worst;
}

static int run_on_one_file(rewrite_plan *plan) {
    const command_line *options = plan->options;
    if (!options->output_path)
        return usage_error(options->command, "%s needs -o FILE", options->command->name);
    if (options->list_path)
        return usage_error(options->command, "one input is taken here, so --files-from is not", NULL);
    if (options->file_count > 1)
        return usage_error(options->command, "there is one input too many: '%s'", options->files[1]);
    input in = {0};
    int status = rewrite_file(plan, options->files[0], &in);
    input_free(&in);
    return finish_run(plan, status);
}

int run_conversion(const command_line *options, rewrite_step *step, const original_file *original) {
    return run_on_one_file(&(rewrite_plan){.options = options,
                                           .step = step,
                                           .other_input = original ? original->shader : NULL,
                                           .kind = OUTPUT_ASSEMBLED,
                                           .like = original});
}

int run_extraction(const command_line *options, rewrite_step *step, const void *other_input) {
    return run_on_one_file(&(rewrite_plan){
        .options = options, .step = step, .other_input = other_input, .kind = OUTPUT_EXTRACTED});
}

int run_view(const command_line *options, rewrite_step *step) {
    return run_on_one_file(
        &(rewrite_plan){.options = options, .step = step, .kind = OUTPUT_EXTRACTED, .wants_program = true});
}

bool read_other_input(const command_line *options, const char *path, input_reader *reader, input *in) {
    ush_error error;
    ush_status status =
        strcmp(path, "-") == 0 && standard_input_uses(options)
            ? set_error(&error, USH_ERROR_ARGUMENT, "standard input can be only one of the inputs")
            : reader(in, path, &error);
    if (status)
        report(path, &error);
    return !status;
}
