/* Each thread takes the next file and a slot for its results. Slots form a ring, which bounds how far the
 * threads run ahead of the output. Whichever thread finds the oldest slot finished writes it out. */
#include "batch.h"

#include "input.h"
#include "opening.h"
#include "output.h"
#include "walk.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS_A_THREAD = 8, LARGEST_BUFFER_KEPT = 1 << 20, THREAD_STACK_SIZE = 1 << 20 };

typedef enum outcome { PENDING, SKIPPED, PROCESSED, REFUSED, IS_THE_OUTPUT } outcome;

typedef struct slot {
    walk_item item;
    ush_buffer out, messages;
    outcome outcome;
} slot;

typedef struct batch {
    const batch_steps *steps;
    task model; /* What every thread's task starts as. */
    slot *slots;
    size_t slot_count;

    /* These belong to the thread that is writing. */
    output out;
    bool has_output, has_result;
    int status;

    pthread_mutex_t lock; /* Guards what follows, and each slot's outcome. */
    pthread_cond_t slot_freed;
    walk files;
    uint64_t taken, written;
    bool is_writing, has_stopped;
} batch;

typedef struct worker {
    batch *shared;
    task work;
    input in;
    slot *current;
} worker;

void put_section(task *work, size_t indent) {
    if (work->rows.cells.size)
        put_string(work->out, "\n");
    put_table(work->out, &work->rows, indent, work->color);
}

static void keep_warning(void *user, const ush_error *warning) {
    worker *self = user;
    put_message(&self->current->messages, self->work.file, warning);
}

static outcome refuse(worker *self, const ush_error *error) {
    self->current->out.size = 0;
    /* Then the output failed, not the input, and closing it says so. */
    if (error->status == USH_ERROR_STOPPED && !self->work.is_one_of_several)
        return REFUSED;
    put_message(&self->current->messages, self->work.file, error);
    if (error->status == USH_OK)
        return SKIPPED;
    if (self->shared->steps->refused)
        self->shared->steps->refused(&self->work, error);
    return REFUSED;
}

static outcome judge_file(worker *self, ush_status status, ush_error *error) {
    const batch *shared = self->shared;
    const walk_item *item = &self->current->item;
    bool is_passed_over = status == USH_ERROR_FORMAT && self->work.asked->switches & SWITCH_SKIP_FOREIGN;
    /* A folder may hold this run's output, or an earlier run's. */
    if (item->is_in_folder && (is_passed_over || is_same_file(&self->in.facts, &shared->out.written)))
        return SKIPPED;
    if (is_same_file(&self->in.facts, &shared->out.replaced))
        return IS_THE_OUTPUT;
    if (is_passed_over)
        return SKIPPED;
    return status || shared->steps->process(&self->work, error) ? refuse(self, error) : PROCESSED;
}

static outcome process_file(worker *self) {
    const walk_item *item = &self->current->item;
    task *work = &self->work;
    if (item->has_problem) {
        bool skips = item->problem.status == USH_ERROR_FORMAT && work->asked->switches & SWITCH_SKIP_FOREIGN;
        return skips ? SKIPPED : refuse(self, &item->problem);
    }
    ush_error error;
    ush_shader *shader = NULL;
    ush_status status = input_read(&self->in, work->file, &error);
    if (!status && !work->context)
        status = set_error(&error, USH_ERROR_MEMORY, "out of memory");
    if (!status)
        status = open_shader(work->asked, work->context, self->in.data, self->in.size, &shader, &error);
    work->shader = shader;
    outcome result = judge_file(self, status, &error);
    work->shader = NULL;
    ush_close(shader);
    return result;
}

/* False if the batch cannot go on. */
static bool write_slot(batch *shared, slot *done) {
    if (done->outcome == IS_THE_OUTPUT) {
        shared->status = usage_error(shared->model.asked->command, "the output would replace the input '%s'",
                                     done->item.path.data);
        return false;
    }
    if (done->out.size) {
        if (shared->has_output && shared->steps->separates_files && !shared->model.wants_json)
            output_write(&shared->out, "\n", 1);
        output_write(&shared->out, done->out.data, done->out.size);
        shared->has_output = true;
    }
    if (done->messages.size) {
        output_flush(&shared->out);
        send_messages(&done->messages);
    }
    if (done->out.capacity > LARGEST_BUFFER_KEPT)
        ush_buffer_free(&done->out);
    shared->has_result |= done->outcome == PROCESSED;
    if (done->outcome == REFUSED)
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
        pthread_mutex_unlock(&shared->lock);
        bool goes_on = write_slot(shared, oldest);
        pthread_mutex_lock(&shared->lock);
        shared->has_stopped = !goes_on;
        shared->written++;
        pthread_cond_broadcast(&shared->slot_freed);
    }
    shared->is_writing = false;
}

/* The caller holds the lock. NULL when there is no more to do. */
static slot *take_slot(batch *shared) {
    while (!shared->has_stopped && shared->taken - shared->written == shared->slot_count)
        pthread_cond_wait(&shared->slot_freed, &shared->lock);
    slot *next = &shared->slots[shared->taken % shared->slot_count];
    if (shared->has_stopped || !walk_next(&shared->files, &next->item))
        return NULL;
    shared->taken++;
    next->outcome = PENDING;
    next->out.size = 0;
    return next;
}

static void *work_through_files(void *user) {
    batch *shared = user;
    worker self = {.shared = shared, .work = shared->model};
    ush_context_options options = {.size = sizeof options, .warn = keep_warning, .warn_user = &self};
    ush_context_create(&options, &self.work.context);
    pthread_mutex_lock(&shared->lock);
    while ((self.current = take_slot(shared))) {
        pthread_mutex_unlock(&shared->lock);
        self.work.file = self.current->item.path.data;
        self.work.out = &self.current->out;
        self.work.stream =
            self.work.is_one_of_several ? ush_buffer_writer(self.work.out) : output_writer(&shared->out);
        outcome result = process_file(&self);
        pthread_mutex_lock(&shared->lock);
        self.current->outcome = result;
        write_finished_slots(shared);
    }
    pthread_mutex_unlock(&shared->lock);
    ush_context_free(self.work.context);
    table_free(&self.work.rows);
    input_free(&self.in);
    return NULL;
}

/* The calling thread is one of them, so the work is done even if no other can be started. */
static void run_threads(batch *shared, size_t count) {
    pthread_t *others = resize(NULL, count - 1, sizeof *others);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    size_t started = 0;
    while (started < count - 1 && !pthread_create(&others[started], &attributes, work_through_files, shared))
        started++;
    pthread_attr_destroy(&attributes);
    work_through_files(shared);
    while (started)
        pthread_join(others[--started], NULL);
    free(others);
}

static void run_with_slots(batch *shared, size_t thread_count) {
    shared->slot_count = thread_count > 1 ? thread_count * SLOTS_A_THREAD : 1;
    shared->slots = resize(NULL, shared->slot_count, sizeof(slot));
    memset(shared->slots, 0, shared->slot_count * sizeof(slot));
    pthread_mutex_init(&shared->lock, NULL);
    pthread_cond_init(&shared->slot_freed, NULL);
    run_threads(shared, thread_count);
    pthread_cond_destroy(&shared->slot_freed);
    pthread_mutex_destroy(&shared->lock);
    for (size_t i = 0; i < shared->slot_count; i++) {
        ush_buffer_free(&shared->slots[i].item.path);
        ush_buffer_free(&shared->slots[i].out);
        ush_buffer_free(&shared->slots[i].messages);
    }
    free(shared->slots);
    walk_free(&shared->files);
}

static bool wants_color(color_choice choice, bool on_terminal) {
    if (choice != COLOR_AUTOMATIC)
        return choice == COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return on_terminal && !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool names_standard_input_twice(const request *asked) {
    size_t count = 0;
    for (size_t i = 0; i < asked->file_count; i++)
        count += strcmp(asked->files[i], "-") == 0;
    return count > 1;
}

static size_t useful_thread_count(const request *asked) {
    size_t wanted = asked->thread_count ? asked->thread_count : system_core_count();
    for (size_t i = 0; i < asked->file_count; i++)
        if (i == wanted || is_folder(asked->files[i]))
            return wanted;
    return asked->file_count;
}

int run_batch(const request *asked, const batch_steps *steps) {
    if (names_standard_input_twice(asked))
        return usage_error(asked->command, "standard input can be read only once", NULL);
    batch shared = {.steps = steps, .files = {.operands = asked->files, .operand_count = asked->file_count}};
    if (!output_open(&shared.out, asked->output_path))
        return STATUS_FAILED;
    shared.model = (task){.asked = asked,
                          .is_one_of_several = asked->file_count > 1 || is_folder(asked->files[0]),
                          .on_terminal = shared.out.is_terminal,
                          .color = wants_color(asked->color, shared.out.is_terminal),
                          .wants_json = asked->switches & SWITCH_JSON};
    run_with_slots(&shared, shared.model.is_one_of_several ? useful_thread_count(asked) : 1);

    bool keeps = shared.status == STATUS_DONE || (shared.status == STATUS_FAILED && shared.has_result);
    return output_close(&shared.out, keeps) || shared.status ? shared.status : STATUS_FAILED;
}
