/* Runs a batch's command on one file: on the file itself, or on each of its members. */
#include "batch/debug_files.h"
#include "batch/replacement.h"
#include "batch/worker.h"
#include "io/members.h"
#include "io/message.h"
#include "options/limit.h"

#include <string.h>

/* What a message calls the shader that is being worked on. */
static const char *current_label(const batch_worker *worker) {
    return worker->task.present.member ? worker->label.data : worker->task.file;
}

void keep_warning(void *user, const ush_error *warning) {
    batch_worker *worker = user;
    put_message(&worker->current->messages, current_label(worker), warning);
}

static outcome refuse(batch_worker *worker, const ush_error *error) {
    worker->out.size = worker->kept_size;
    /* The output failed, not the input. That is reported when the output is closed. */
    if (error->status == USH_ERROR_STOPPED &&
        (worker->task.stream.user == &worker->shared->out || worker->owns_output))
        return REFUSED;
    put_message(&worker->current->messages, current_label(worker), error);
    if (error->status == USH_OK)
        return SKIPPED;
    if (worker->shared->steps->refused)
        worker->shared->steps->refused(&worker->task, error);
    return REFUSED;
}

static outcome write_own_file(batch_worker *worker, ush_buffer *target, bool is_renamed) {
    ush_error error;
    input old = {0};
    /* A member's input is still in use. */
    input *room = worker->task.present.member ? &old : &worker->in;
    ush_status status = holds_a_shader(target->data, room)
                            ? set_error(&error, USH_ERROR_ARGUMENT, "not replaced: it holds a shader")
                            : mirror_write(target, &worker->out, &error);
    if (!status && is_renamed)
        set_error(&error, USH_OK, "numbered, since an earlier input has the same name");
    if (status || is_renamed)
        put_message(&worker->current->messages, target->data, &error);
    input_free(&old);
    worker->out.size = 0;
    return status ? NOT_WRITTEN : PROCESSED;
}

/* Its name is the file's own, with the member's before the suffix. */
static outcome write_member_file(batch_worker *worker) {
    batch *shared = worker->shared;
    const ush_buffer *whole = &worker->current->target;
    size_t start = strlen(shared->folder.path);
    ush_buffer name = {0}, target = {0};
    put_bytes(&name, whole->data + start, whole->size - start - strlen(shared->folder.suffix));
    put_string(&name, ".");
    put_member_for_path(&name, worker->task.present.member);
    bool is_renamed = !name_own_file(shared, name.data, &target);
    outcome result = write_own_file(worker, &target, is_renamed || worker->current->is_renamed);
    ush_buffer_free(&name);
    ush_buffer_free(&target);
    return result;
}

/* `status` is that of opening the shader, which this closes. */
static outcome run_step(batch_worker *worker, ush_status (*step)(file_task *, ush_error *),
                        ush_shader *shader, ush_status status, ush_error *error) {
    const batch_steps *steps = worker->shared->steps;
    file_task *task = &worker->task;
    task->shader = shader;
    outcome result = PROCESSED;
    if (status == USH_ERROR_FORMAT && task->options->switches & SWITCH_SKIP_FOREIGN)
        result = SKIPPED;
    else if (status || step(task, error) || (!steps->gather && check_output_size(worker->out.size, error)))
        result = refuse(worker, error);
    task->shader = NULL;
    ush_close(shader);
    worker->current->has_result |= result == PROCESSED;
    return result;
}

/* Each result for `gather` waits between these sizes and its label. */
typedef struct gathered_sizes {
    size_t result, label;
} gathered_sizes;

static void label_for_gathering(batch_worker *worker) {
    const char *label = current_label(worker);
    gathered_sizes sizes = {worker->out.size - worker->kept_size, strlen(label) + 1};
    put_bytes(&worker->out, &sizes, sizeof sizes);
    char *start = worker->out.data + worker->kept_size;
    memmove(start + sizeof sizes, start, sizes.result);
    memcpy(start, &sizes, sizeof sizes);
    put_bytes(&worker->out, label, sizes.label);
}

void gather_results(const batch_steps *steps, const ush_buffer *results) {
    gathered_sizes sizes;
    for (size_t at = 0; at < results->size; at += sizeof sizes + sizes.result + sizes.label) {
        memcpy(&sizes, results->data + at, sizeof sizes);
        ush_buffer result = {results->data + at + sizeof sizes, sizes.result, sizes.result};
        steps->gather(steps->user, result.data + result.size, &result);
    }
}

static outcome process_member(batch_worker *worker, const member_list *members, uint32_t index) {
    const batch_steps *steps = worker->shared->steps;
    file_task *task = &worker->task;
    ush_error error;
    ush_shader *shader = NULL;
    ush_status status = open_member(task->options, task->context, members, index, &shader, &error);
    if (!status)
        status = join_debug_file(task->options, task->context, task->file, &shader, &error);
    outcome result = run_step(worker, steps->process, shader, status, &error);
    if (result == PROCESSED && steps->gather)
        label_for_gathering(worker);
    return result;
}

/* SKIPPED if the file has no container of its own, or the command has no use for it. */
static outcome process_container(batch_worker *worker, const member_list *members) {
    const batch_steps *steps = worker->shared->steps;
    ush_archive_kind kind = archive_kind(members);
    ush_shader *shader;
    ush_error error;
    if (!steps->process_container || worker->task.options->member ||
        (kind != USH_ARCHIVE_EFFECT && kind != USH_ARCHIVE_LIBRARY) ||
        ush_open(worker->task.context, members->data, members->size, &shader, &error))
        return SKIPPED;
    return run_step(worker, steps->process_container, shader, USH_OK, &error);
}

static outcome process_named_member(batch_worker *worker, const member_list *members, uint32_t index) {
    const batch_steps *steps = worker->shared->steps;
    file_task *task = &worker->task;
    worker->kept_size = worker->out.size;
    if (steps->separates_files && !(task->present.flags & USH_PRESENT_JSON) &&
        (worker->out.size || worker->owns_output))
        put_string(&worker->out, "\n");
    task->present.member = member_name(members, index);
    task->member_number = member_index(members, index) + 1;
    worker->label.size = 0;
    put_member_label(&worker->label, task->file, task->present.member);
    outcome result = process_member(worker, members, index);
    if (result == PROCESSED && task->has_own_file && task->members == MEMBERS_APART)
        result = write_member_file(worker);
    else if (!task->has_own_file && !steps->gather)
        write_in_turn(worker, "", 0);
    task->present.member = NULL;
    return result;
}

/* A member that is refused does not stop the others. */
static outcome process_archive(batch_worker *worker, const member_list *members) {
    file_task *task = &worker->task;
    ush_writer file_stream = task->stream;
    if (!task->has_own_file)
        task->stream = (ush_writer){write_in_turn, worker};
    outcome worst = process_container(worker, members);
    if (!members->count && !worker->out.size) {
        ush_error warning;
        set_error(&warning, USH_OK, "it holds no shaders");
        refuse(worker, &warning);
    }
    for (uint32_t i = 0; i < members->count && task->members != MEMBERS_LEFT_OUT; i++) {
        outcome result = process_named_member(worker, members, i);
        worst = result > worst ? result : worst;
    }
    task->stream = file_stream;
    return worst;
}

static outcome process_members(batch_worker *worker, const member_list *members) {
    file_task *task = &worker->task;
    task->archive_kind = archive_kind(members);
    task->member_count = members->count;
    task->members = archive_kind(members) ? MEMBERS_APART : MEMBERS_JOINED;
    outcome result =
        archive_kind(members) ? process_archive(worker, members) : process_member(worker, members, 0);
    if (!task->has_own_file)
        return result;
    if (result == PROCESSED && task->members == MEMBERS_JOINED)
        result = write_own_file(worker, &worker->current->target, worker->current->is_renamed);
    worker->out.size = 0;
    return result;
}

outcome process_file(batch_worker *worker) {
    const batch *shared = worker->shared;
    const walk_item *item = &worker->current->item;
    file_task *task = &worker->task;
    bool skips_foreign = task->options->switches & SWITCH_SKIP_FOREIGN;
    worker->kept_size = 0;
    worker->current->has_result = false;
    if (item->has_problem)
        return item->problem.status == USH_ERROR_FORMAT && skips_foreign ? SKIPPED
                                                                         : refuse(worker, &item->problem);
    ush_error error;
    member_list members = {0};
    ush_status status = input_read(&worker->in, task->file, &error);
    if (!status)
        status =
            list_members(task->options, task->context, worker->in.data, worker->in.size, &members, &error);
    bool is_skipped = status == USH_ERROR_FORMAT && skips_foreign;
    outcome result = SKIPPED;
    /* A folder may hold this run's output, or an earlier run's. */
    if (item->is_in_folder && (is_skipped || is_same_file(&worker->in.facts, &shared->out.written)))
        result = SKIPPED;
    else if (is_same_file(&worker->in.facts, &shared->out.replaced))
        result = IS_THE_OUTPUT;
    else if (!is_skipped)
        result = status ? refuse(worker, &error) : process_members(worker, &members);
    member_list_free(&members);
    return result;
}

void put_heading_comment(const file_task *task, const char *comment_start) {
    const char *member = task->present.member;
    bool has_color = task->present.flags & USH_PRESENT_COLOR;
    if (task->has_own_file || (member && task->members == MEMBERS_JOINED) ||
        !(task->is_one_of_several || (member && task->member_count > 1)))
        return;
    put_format(task->out, "%s%s %s: ", has_color ? "\033[1m" : "", comment_start,
               task->is_one_of_several ? "File" : "Member");
    put_escaped(task->out, task->is_one_of_several ? task->file : member);
    if (task->is_one_of_several && member) {
        put_string(task->out, "(");
        put_escaped(task->out, member);
        put_string(task->out, ")");
    }
    put_string(task->out, has_color ? "\033[0m\n" : "\n");
}
