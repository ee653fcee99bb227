#include "rewrite.h"

#include "excerpt.h"
#include "input.h"
#include "limit.h"
#include "message.h"
#include "name_list.h"
#include "opening.h"
#include "output.h"
#include "print.h"
#include "progress.h"

#include <string.h>

typedef struct rewrite_plan {
    const request *asked;
    rewrite_step *step;
    const void *other_input;
    bool opens_shader;
    bool is_edit; /* The result is the same kind of file as the input, and may replace it. */
} rewrite_plan;

static void report_with_excerpt(void *user, const ush_error *error) {
    const rewrite_task *work = user;
    report_in_text(work->file, work->data, work->size, error);
}

static bool names_file(const char *path, const file_facts *facts) {
    file_facts named;
    return strcmp(path, "-") != 0 && !system_path_facts(path, &named) && is_same_file(&named, facts);
}

static int check_operands(const request *asked) {
    bool in_place = asked->switches & SWITCH_IN_PLACE;
    if (!in_place && !asked->output_path)
        return usage_error(asked->command, "%s needs -o FILE or --in-place", asked->command->name);
    if (asked->output_path && (asked->file_count > 1 || asked->list_path))
        return usage_error(asked->command, "-o takes one input; --in-place takes several", NULL);
    for (size_t i = 0; in_place && i < asked->file_count; i++)
        if (strcmp(asked->files[i], "-") == 0)
            return usage_error(asked->command, "--in-place cannot replace standard input", NULL);
    return STATUS_DONE;
}

static int check_destination(const request *asked, const char *file, const file_facts *facts) {
    bool in_place = asked->switches & SWITCH_IN_PLACE;
    if (in_place && facts->kind != FILE_REGULAR)
        return usage_error(asked->command, "--in-place cannot replace '%s': it is not a regular file", file);
    if (asked->output_path && names_file(asked->output_path, facts) != in_place)
        return usage_error(asked->command,
                           in_place ? "--in-place is given, but -o names another file, '%s'"
                                    : "the output would replace the input '%s'; --in-place allows that",
                           asked->output_path);
    return STATUS_DONE;
}

static void keep_trailing_bytes(rewrite_task *work) {
    size_t end = ush_shader_size(work->shader);
    if (end >= work->size)
        return;
    ush_error warning;
    set_error(&warning, USH_OK,
              "the bytes after the container's end are kept, but the digest does not cover them");
    warning.offset = end;
    report(work->file, &warning);
    put_bytes(&work->result, work->data + end, work->size - end);
}

static ush_status name_wrapper(ush_error *error, ush_status status, const char *words,
                               const ush_wrapper *wrapper) {
    ush_buffer message = {0};
    put_format(&message, "%s (%s)", words, wrapper_title(wrapper->kind));
    set_error(error, status, message.data);
    ush_buffer_free(&message);
    return status;
}

static ush_status make_result(rewrite_task *work, const rewrite_plan *plan, ush_error *error) {
    work->context = create_context(report_with_excerpt, work);
    note_current_file(work->file);
    ush_shader *shader = NULL;
    ush_status status = plan->opens_shader
                            ? open_shader(work->asked, work->context, work->data, work->size, &shader, error)
                            : USH_OK;
    work->shader = shader;
    const ush_wrapper *wrapper = plan->is_edit ? ush_shader_wrapper(shader, 0) : NULL;
    if (wrapper && work->asked->switches & SWITCH_IN_PLACE)
        status =
            name_wrapper(error, USH_ERROR_ARGUMENT,
                         "-o FILE writes the bare shader, but --in-place would lose the wrapper", wrapper);
    if (!status)
        status = plan->step(work, error);
    if (!status)
        status = check_output_size(work->result.size, error);
    if (!status && wrapper) {
        ush_error warning;
        name_wrapper(&warning, USH_OK, "the output is the bare shader, without the wrapper", wrapper);
        report(work->file, &warning);
    } else if (!status && plan->is_edit) {
        keep_trailing_bytes(work);
    }
    ush_close(shader);
    ush_context_free(work->context);
    return status;
}

static int write_result(const rewrite_task *work) {
    const ush_buffer *result = &work->result;
    bool in_place = work->asked->switches & SWITCH_IN_PLACE;
    /* A file that is already right keeps its time, so that nothing made from it is built again. */
    if (in_place && result->size == work->size && memcmp(result->data, work->data, work->size) == 0)
        return STATUS_DONE;
    output out;
    if (!output_open(&out, in_place ? work->file : work->asked->output_path))
        return STATUS_FAILED;
    if (out.is_terminal) {
        output_close(&out, false);
        return usage_error(work->asked->command,
                           "the output is binary, and will not be written to a terminal", NULL);
    }
    output_write(&out, result->data, result->size);
    return output_close(&out, true) ? STATUS_DONE : STATUS_FAILED;
}

static int rewrite_file(const rewrite_plan *plan, const char *file, input *in) {
    const request *asked = plan->asked;
    ush_error error;
    if (input_read(in, file, &error)) {
        report(file, &error);
        return STATUS_FAILED;
    }
    if (!plan->is_edit && names_file(asked->output_path, &in->facts))
        return usage_error(asked->command, "the output would replace the input '%s'", file);
    int status = check_destination(asked, file, &in->facts);
    if (status)
        return status;
    rewrite_task work = {
        .asked = asked, .file = file, .data = in->data, .size = in->size, .other_input = plan->other_input};
    if (make_result(&work, plan, &error)) {
        report_with_excerpt(&work, &error);
        status = STATUS_FAILED;
    } else {
        status = write_result(&work);
    }
    ush_buffer_free(&work.result);
    return status;
}

static int rewrite_in_turn(const rewrite_plan *plan, name_list *names) {
    const request *asked = plan->asked;
    int worst = STATUS_DONE;
    input in = {0};
    ush_buffer listed = {0};
    progress run;
    progress_begin(&run, true);
    for (size_t i = 0; worst != STATUS_USAGE && (i < asked->file_count || name_list_next(names, &listed));
         i++) {
        int status = rewrite_file(plan, i < asked->file_count ? asked->files[i] : listed.data, &in);
        progress_count(&run, status != STATUS_DONE);
        worst = status > worst ? status : worst;
    }
    progress_end(&run, worst != STATUS_USAGE);
    ush_buffer_free(&listed);
    input_free(&in);
    return worst;
}

int run_rewrite(const request *asked, rewrite_step *step, const void *other_input) {
    rewrite_plan plan = {asked, step, other_input, true, true};
    name_list names;
    if (check_operands(asked))
        return STATUS_USAGE;
    if (!name_list_open(&names, asked->list_path))
        return STATUS_FAILED;
    int status = rewrite_in_turn(&plan, &names);
    return name_list_close(&names) || status ? status : STATUS_FAILED;
}

static int run_on_one_file(const rewrite_plan *plan) {
    const request *asked = plan->asked;
    if (!asked->output_path)
        return usage_error(asked->command, "%s needs -o FILE", asked->command->name);
    if (asked->list_path)
        return usage_error(asked->command, "one input is taken here, so --files-from is not", NULL);
    if (asked->file_count > 1)
        return usage_error(asked->command, "there is one input too many: '%s'", asked->files[1]);
    input in = {0};
    int status = rewrite_file(plan, asked->files[0], &in);
    input_free(&in);
    return status;
}

int run_conversion(const request *asked, rewrite_step *step, const void *other_input) {
    return run_on_one_file(&(rewrite_plan){asked, step, other_input, false, false});
}

int run_extraction(const request *asked, rewrite_step *step, const void *other_input) {
    return run_on_one_file(&(rewrite_plan){asked, step, other_input, true, false});
}

bool read_other_input(const request *asked, const char *path, input *in) {
    ush_error error;
    if (strcmp(path, "-") == 0 && standard_input_uses(asked)) {
        set_error(&error, USH_ERROR_ARGUMENT, "standard input can be only one of the inputs");
        report(path, &error);
        return false;
    }
    ush_status status = input_read(in, path, &error);
    if (status)
        report(path, &error);
    return !status;
}
