/* A job is the state of one public call: its limits, its scratch memory and its first error. */
#ifndef USH_BASE_JOB_H
#define USH_BASE_JOB_H

#include "base/arena.h"

typedef struct source_position {
    const uint8_t *source;
    size_t offset;
    uint32_t line, column;
} source_position;

typedef struct job {
    ush_status status; /* Only the first error is kept, so a loop may test just once for each record. */
    arena scratch;     /* Gone when the call returns. */
    const ush_context_options *options;
    uint64_t allocated;
    uint64_t input_size; /* Of the largest input so far. */
    uint64_t hash_seed;
    view source;             /* While a text is parsed: that text, so that errors get a line and column. */
    source_position located; /* The last message's position, from which the next one's lines are counted. */
    bool is_edit;            /* So the user may overrule its refusals. */
    ush_remedy remedy;       /* For the next message. */
    ush_error *error;
    ush_context *context;
    chunk *spare;
} job;

void ushi_job_begin(job *work, ush_context *context, ush_error *error);
/* For a call that writes a shader, and so obeys USH_CONTEXT_FORCE_EDITS. */
void ushi_job_begin_edit(job *work, ush_context *context, ush_error *error);
/* For an object that keeps the options it was made with. */
void ushi_job_begin_with(job *work, const ush_context_options *options, ush_error *error);
/* For a part of another job that may fail alone. */
void ushi_job_begin_within(job *work, const job *outer, const ush_context_options *options, ush_error *error);
ush_status ushi_job_end(job *work);

/* Frees the scratch that was allocated since `mark` was copied from the job's. Nothing that outlives this may
 * have grown in between. */
void ushi_release_scratch(job *work, const arena *mark);

/* The limits that grow follow the largest input of a call. */
static inline void note_input_size(job *work, uint64_t size) {
    work->input_size = MAX(work->input_size, size);
}

uint64_t ushi_memory_limit(const job *work);
uint64_t ushi_output_limit(const job *work);

COLD PRINTF_LIKE(4) void ushi_fail(job *work, ush_status status, uint64_t offset, const char *format, ...);
COLD PRINTF_LIKE(3) void ushi_warn(job *work, uint64_t offset, const char *format, ...);

/* These macros evaluate to false, so that a check is one line: `return MALFORMED(...)`. */
#define FAIL(work, status, offset, ...) (ushi_fail(work, status, offset, __VA_ARGS__), false)
#define MALFORMED(work, offset, ...) FAIL(work, USH_ERROR_MALFORMED, offset, __VA_ARGS__)
#define UNSUPPORTED(work, offset, ...) FAIL(work, USH_ERROR_UNSUPPORTED, offset, __VA_ARGS__)

COLD PRINTF_LIKE(4) void ushi_fail_at_limit(job *work, ush_limit limit, uint64_t offset, const char *format,
                                            ...);
#define OVER_LIMIT(work, limit, offset, ...) (ushi_fail_at_limit(work, limit, offset, __VA_ARGS__), false)

/* Fails as a call that this job made did. */
COLD bool ushi_fail_as(job *work, const ush_error *cause);

/* Gives the next error or warning a remedy, as in `FAIL(with_remedy(work, USH_REMEDY_SCAN), ...)`. */
static inline job *with_remedy(job *work, ush_remedy remedy) {
    work->remedy = remedy;
    return work;
}

/* Fails for a reason that the user may overrule. A forced edit warns instead, and then this is true. */
COLD PRINTF_LIKE(4) bool ushi_refuse(job *work, ush_status status, uint64_t offset, const char *format, ...);
#define INCONSISTENT(work, offset, ...) ushi_refuse(work, USH_ERROR_INCONSISTENT, offset, __VA_ARGS__)
#define LOSSY(work, offset, ...) ushi_refuse(work, USH_ERROR_LOSSY, offset, __VA_ARGS__)

/* Makes the failure of another public call, if it failed, the job's own. False if the job has failed. */
bool ushi_adopt_error(job *work, const ush_error *error);

/* Checks a caller's pointer and size against the input limit. */
bool ushi_take_input(job *work, const void *data, size_t size, view *input);

/* Any recursion whose depth depends on the input calls this first. */
static inline bool within_nesting_limit(job *work, uint32_t depth, uint64_t offset, const char *what) {
    return depth <= work->options->max_nesting ||
           OVER_LIMIT(work, USH_LIMIT_NESTING, offset,
                      "%s nest deeper than the nesting limit of %u, or form a cycle", what,
                      work->options->max_nesting);
}

/* Copies as much of a caller's options as both sides know, and zeroes the rest. A caller who left `size` at
 * zero gets the fields of the struct's first release, which end at `first_size`. */
void ushi_copy_options(void *ours, size_t our_size, const void *theirs, size_t first_size);

#define COPY_OPTIONS(type, ours, theirs, last_field_of_first_release) \
    ushi_copy_options(ours, sizeof(type), theirs, \
                      offsetof(type, last_field_of_first_release) + \
                          sizeof((ours)->last_field_of_first_release))

#endif
