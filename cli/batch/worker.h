/* What the two halves of a batch share. batch.c hands out files and writes their results in order, and
 * process.c runs the command on one file's shaders. */
#ifndef CLI_BATCH_WORKER_H
#define CLI_BATCH_WORKER_H

#include "batch/batch.h"
#include "batch/mirror.h"
#include "batch/progress.h"
#include "batch/walk.h"
#include "io/input.h"
#include "io/output.h"
#include "platform/thread.h"

typedef enum outcome { PENDING, SKIPPED, PROCESSED, REFUSED, NOT_WRITTEN, IS_THE_OUTPUT } outcome;

typedef struct slot {
    walk_item item;
    ush_buffer out, messages;
    ush_buffer target; /* The path of its result in the output folder. */
    bool is_renamed;
    bool has_result; /* Of at least one of its shaders. */
    outcome outcome;
    bool out_is_lent; /* `out` is still the buffer of the thread that is about to write it. */
} slot;

typedef struct batch {
    const batch_steps *steps;
    file_task first_task; /* Every thread's task starts as a copy of this. */
    slot *slots;
    size_t slot_count, most_waiting_bytes;

    /* These belong to the thread that is writing. */
    output out;
    bool has_output, has_result;
    int status;
    progress counts;

    /* Guards these two. It is taken before `lock`, so results are written while a folder or list is read. */
    monitor *walk_lock;
    walk files;
    bool has_no_more_files;

    monitor *folder_lock;
    mirror folder;

    monitor *lock; /* Guards what follows, and each slot's outcome. */
    uint64_t taken, written;
    size_t waiting_bytes;
    bool is_writing, has_stopped;
} batch;

typedef struct batch_worker {
    batch *shared;
    file_task task;
    input in;
    ush_buffer out;
    size_t kept_size; /* Of `out`: the results of the file's earlier members. */
    ush_buffer label; /* The file's name with the member's. */
    slot *current;
    bool owns_output; /* Its result grew too long to wait, so it is the thread that is writing. */
} batch_worker;

/* ---- batch.c ---- */

/* Adds to the worker's result. Once that is long, it waits for its turn and goes out as it is made. */
bool write_in_turn(void *user, const void *bytes, size_t size);
/* As mirror_name, but any thread may call it. */
bool name_own_file(batch *shared, const char *name, ush_buffer *target);

/* ---- process.c ---- */

outcome process_file(batch_worker *worker);
/* The `warn` callback of a worker's context. */
void keep_warning(void *user, const ush_error *warning);
/* Gives `gather` each of one file's results. */
void gather_results(const batch_steps *steps, const ush_buffer *results);

#endif
