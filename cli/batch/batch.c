/* Each thread takes the next file and a slot for its results. Slots form a ring, which bounds how far the
 * threads run ahead of the output. Whichever thread finds the oldest slot finished writes it out. */
#include "batch/replacement.h"
#include "batch/worker.h"
#include "io/message.h"
#include "options/limit.h"

#include <stdlib.h>

/* One large shader takes as long as hundreds of small ones, so the ring is long, and bytes bound it too. */
enum { SLOTS_A_THREAD = 256, MAX_SLOTS = 8192, WAITING_BYTES_A_THREAD = 2 << 20 };
enum { LARGEST_BUFFER_KEPT = 1 << 20, LONGEST_WAITING_LISTING = 16 << 20 };

bool name_own_file(batch *shared, const char *name, ush_buffer *target) {
    monitor_enter(shared->folder_lock);
    bool is_as_wanted = mirror_name(&shared->folder, name, target);
    monitor_leave(shared->folder_lock);
    return is_as_wanted;
}

static bool write_result(batch *shared, const ush_buffer *result) {
    if (shared->has_output && shared->steps->separates_files &&
        !(shared->first_task.present.flags & USH_PRESENT_JSON))
        output_write(&shared->out, "\n", 1);
    shared->has_output = true;
    return output_write(&shared->out, result->data, result->size);
}

/* The caller holds the lock. */
static bool is_turn_of(const batch_worker *worker) {
    const batch *shared = worker->shared;
    return !shared->is_writing && &shared->slots[shared->written % shared->slot_count] == worker->current;
}

/* Waits until every earlier result is written. False if the batch stopped first. */
static bool claim_output(batch_worker *worker) {
    batch *shared = worker->shared;
    monitor_enter(shared->lock);
    while (!shared->has_stopped && !is_turn_of(worker))
        monitor_wait(shared->lock);
    worker->owns_output = !shared->has_stopped;
    shared->is_writing |= worker->owns_output;
    monitor_leave(shared->lock);
    return worker->owns_output;
}

/* A listing can be a thousand times its shader's size, so a long one goes out as it is made. */
bool write_in_turn(void *user, const void *bytes, size_t size) {
    batch_worker *worker = user;
    if (!worker->owns_output) {
        if (worker->out.size + size <= LONGEST_WAITING_LISTING)
            return ush_buffer_writer(&worker->out).write(&worker->out, bytes, size);
        if (!claim_output(worker) || !write_result(worker->shared, &worker->out))
            return false;
    } else if (worker->out.size && !output_write(&worker->shared->out, worker->out.data, worker->out.size)) {
        return false;
    }
    worker->out.size = worker->kept_size = 0;
    return output_write(&worker->shared->out, bytes, size);
}

/* False if the batch cannot go on. */
static bool write_slot(batch *shared, slot *done) {
    const ush_buffer *result = &done->out;
    if (done->outcome == IS_THE_OUTPUT) {
        shared->status = usage_error(shared->first_task.options->command,
                                     "the output would replace the input '%s'", done->item.path.data);
        return false;
    }
    if (result->size && shared->steps->gather) {
        gather_results(shared->steps, result);
    } else if (result->size) {
        write_result(shared, result);
    }
    if (done->messages.size) {
        output_flush(&shared->out);
        send_messages(&done->messages);
    }
    if (done->outcome != SKIPPED)
        progress_count(&shared->counts, done->outcome == REFUSED);
    shared->has_result |= done->has_result;
    if (done->outcome == REFUSED || done->outcome == NOT_WRITTEN)
        shared->status = STATUS_FAILED;
    return !shared->out.problem;
}

/* The caller holds the lock, which is let go during each write. */
static void write_finished_slots(batch *shared) {
    if (shared->is_writing)
        return;
    shared->is_writing = true;
    while (!shared->has_stopped && shared->written < shared->taken) {
        slot *oldest = &shared->slots[shared->written % shared->slot_count];
        if (oldest->outcome == PENDING)
            break;
        shared->waiting_bytes -= oldest->out.size;
        monitor_leave(shared->lock);
        bool can_continue = write_slot(shared, oldest);
        if (!oldest->out_is_lent)
            ush_buffer_free(&oldest->out);
        oldest->out = (ush_buffer){0};
        oldest->out_is_lent = false;
        monitor_enter(shared->lock);
        shared->has_stopped = !can_continue;
        shared->written++;
        monitor_wake_all(shared->lock);
    }
    shared->is_writing = false;
}

/* NULL if the batch has stopped. */
static slot *wait_for_slot(batch *shared) {
    monitor_enter(shared->lock);
    while (!shared->has_stopped && (shared->taken - shared->written == shared->slot_count ||
                                    shared->waiting_bytes > shared->most_waiting_bytes))
        monitor_wait(shared->lock);
    slot *next = shared->has_stopped ? NULL : &shared->slots[shared->taken++ % shared->slot_count];
    if (next)
        next->outcome = PENDING;
    monitor_leave(shared->lock);
    return next;
}

/* NULL when there is no more to do. The slot that finds the end stays pending, after all the others. */
static slot *take_slot(batch *shared) {
    monitor_enter(shared->walk_lock);
    slot *next = shared->has_no_more_files ? NULL : wait_for_slot(shared);
    shared->has_no_more_files = !next || !walk_next(&shared->files, &next->item);
    if (shared->has_no_more_files)
        next = NULL;
    else if (shared->first_task.has_own_file && !next->item.has_problem)
        next->is_renamed =
            !name_own_file(shared, next->item.path.data + next->item.layout_start, &next->target);
    monitor_leave(shared->walk_lock);
    return next;
}

/* A result that waits takes no more room than it needs, and the thread keeps its warm buffer for the next. */
static ush_buffer copy_to_wait(const ush_buffer *result) {
    return (ush_buffer){copy_bytes(result->data, result->size), result->size, result->size};
}

static void finish_slot(batch_worker *worker, outcome result) {
    batch *shared = worker->shared;
    slot *done = worker->current;
    monitor_enter(shared->lock);
    if (worker->out.capacity > LARGEST_BUFFER_KEPT) {
        done->out = worker->out;
        worker->out = (ush_buffer){0};
    } else if (!shared->has_stopped && is_turn_of(worker)) {
        done->out = worker->out;
        done->out_is_lent = true;
    } else if (worker->out.size) {
        monitor_leave(shared->lock);
        done->out = copy_to_wait(&worker->out);
        monitor_enter(shared->lock);
    }
    worker->out.size = 0;
    done->outcome = result;
    shared->is_writing &= !worker->owns_output;
    worker->owns_output = false;
    shared->waiting_bytes += done->out.size;
    write_finished_slots(shared);
    monitor_leave(shared->lock);
}

static void work_through_files(void *user) {
    batch *shared = user;
    batch_worker worker = {.shared = shared, .task = shared->first_task};
    worker.task.context = create_context(keep_warning, &worker);
    worker.task.out = &worker.out;
    worker.task.stream = worker.task.has_own_file        ? ush_buffer_writer(&worker.out)
                         : worker.task.is_one_of_several ? (ush_writer){write_in_turn, &worker}
                                                         : output_writer(&shared->out);
    while ((worker.current = take_slot(shared))) {
        worker.task.file = worker.task.present.file = worker.current->item.path.data;
        finish_slot(&worker, process_file(&worker));
    }
    ush_buffer_free(&worker.label);
    ush_buffer_free(&worker.out);
    ush_context_free(worker.task.context);
    input_free(&worker.in);
}

/* The calling thread is one of them, so the work is done even if no other can be started. */
static void run_threads(batch *shared, size_t count) {
    thread **others = (thread **)resize(NULL, count - 1, sizeof(thread *));
    size_t started = 0;
    while (started < count - 1 &&
           (others[started] = thread_start(work_through_files, shared, stack_for_nesting())))
        started++;
    work_through_files(shared);
    while (started)
        thread_join(others[--started]);
    free((void *)others);
}

static void run_with_slots(batch *shared, size_t thread_count) {
    shared->slot_count = thread_count > 1 ? thread_count * SLOTS_A_THREAD : 1;
    if (shared->slot_count > MAX_SLOTS)
        shared->slot_count = MAX_SLOTS;
    shared->most_waiting_bytes = thread_count * WAITING_BYTES_A_THREAD;
    shared->slots = allocate_zeroed(shared->slot_count, sizeof(slot));
    shared->lock = monitor_create();
    shared->walk_lock = monitor_create();
    shared->folder_lock = monitor_create();
    run_threads(shared, thread_count);
    monitor_free(shared->lock);
    monitor_free(shared->walk_lock);
    monitor_free(shared->folder_lock);
    for (size_t i = 0; i < shared->slot_count; i++) {
        ush_buffer_free(&shared->slots[i].item.path);
        ush_buffer_free(&shared->slots[i].out);
        ush_buffer_free(&shared->slots[i].target);
        ush_buffer_free(&shared->slots[i].messages);
    }
    free(shared->slots);
    walk_free(&shared->files);
}

static size_t useful_thread_count(const command_line *options) {
    size_t wanted = options->thread_count ? options->thread_count : system_core_count();
    for (size_t i = 0; i < options->file_count; i++)
        if (i == wanted || is_folder(options->files[i]))
            return wanted;
    return options->list_path ? wanted : options->file_count;
}

/* The reader of a pipe may write to the terminal at any time, so a progress line could garble its output. */
static bool may_show_progress(const batch *shared) {
    const file_facts *written = &shared->out.written;
    file_facts nothing;
    system_path_facts(NULL_DEVICE, &nothing);
    return shared->out.is_terminal || written->kind == FILE_REGULAR || shared->first_task.has_own_file ||
           shared->steps->gather ||
           (nothing.number && written->number == nothing.number && written->device == nothing.device);
}

static void put_conclusion(batch *shared) {
    ush_buffer text = {0};
    file_task task = shared->first_task;
    task.out = &text;
    show_status("");
    ush_error error;
    if (shared->steps->conclude(shared->steps->user, &task, shared->counts.refused_count, &error)) {
        report(task.options->command->name, &error);
        shared->status = STATUS_FAILED;
    } else {
        output_write(&shared->out, text.data, text.size);
    }
    ush_buffer_free(&text);
}

static bool open_destination(batch *shared, const command_line *options) {
    const char *suffix = shared->steps->file_suffix;
    bool has_folder = suffix && means_folder(options->output_path);
    if (has_folder && !mirror_open(&shared->folder, options->output_path, suffix))
        return false;
    if (!output_open(&shared->out, has_folder ? NULL : options->output_path))
        return false;
    if (has_folder || !(suffix || shared->steps->streams))
        hold_output_in_memory();
    bool on_terminal = shared->out.is_terminal && !has_folder;
    shared->files.output_folder = shared->folder.facts;
    shared->first_task =
        (file_task){.options = options,
                    .user = shared->steps->user,
                    .is_one_of_several = has_folder || options->list_path || options->file_count > 1 ||
                                         is_folder(options->files[0]),
                    .has_own_file = has_folder,
                    .on_terminal = on_terminal,
                    .present = present_options(options, on_terminal)};
    return true;
}

static bool would_replace_the_list(const batch *shared) {
    file_facts list;
    return shared->files.listed.is_open && !system_file_facts(shared->files.listed.file, &list) &&
           is_same_file(&list, &shared->out.replaced);
}

int run_batch(const command_line *options, const batch_steps *steps) {
    if (standard_input_uses(options) > 1)
        return usage_error(options->command, "standard input can be read only once", NULL);
    batch shared = {.steps = steps};
    if (!name_list_open(&shared.files.listed, options))
        return STATUS_FAILED;
    if (!open_destination(&shared, options)) {
        name_list_close(&shared.files.listed);
        return STATUS_FAILED;
    }
    progress_begin(&shared.counts, shared.first_task.is_one_of_several && may_show_progress(&shared));
    if (would_replace_the_list(&shared))
        shared.status =
            usage_error(options->command, "the output would replace the list '%s'", options->list_path);
    else
        run_with_slots(&shared, shared.first_task.is_one_of_several ? useful_thread_count(options) : 1);
    mirror_free(&shared.folder);
    if (steps->conclude)
        put_conclusion(&shared);
    output_flush(&shared.out);
    if (!name_list_close(&shared.files.listed) && !shared.status)
        shared.status = STATUS_FAILED;
    progress_end(&shared.counts, !shared.has_stopped);

    bool keeps_output = shared.status == STATUS_DONE || (shared.status == STATUS_FAILED && shared.has_result);
    /* This comes last, so that an output that is also an input is reported as that. */
    if (keeps_output && shared.out.is_temporary &&
        !may_replace(options, options->output_path, OUTPUT_TEXT, NULL)) {
        keeps_output = false;
        shared.status = STATUS_FAILED;
    }
    return output_close(&shared.out, keeps_output) || shared.status ? shared.status : STATUS_FAILED;
}
