#include "base/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MIB (UINT64_C(1) << 20)
/* Offsets into an input are 32-bit everywhere. */
#define LARGEST_INPUT (2048 * MIB)
#define MAX_SCRATCH_KEPT (16 * MIB)
enum { FIRST_SCRATCH_CHUNK = 256 << 10 };

struct ush_context {
    ush_context_options options;
    chunk *spare;
};

static void *allocate_with_malloc(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void release_with_free(void *user, void *memory, size_t size) {
    (void)user;
    (void)size;
    free(memory);
}

static const ush_context_options default_options = {
    .size = sizeof(ush_context_options),
    .allocator = {allocate_with_malloc, release_with_free, NULL},
    .max_input = 256 * MIB,
    .max_memory = 512 * MIB,
    .max_output = 1024 * MIB,
    .max_nesting = 256,
    .flags = USH_CONTEXT_GROW_MAX_MEMORY | USH_CONTEXT_GROW_MAX_OUTPUT,
};

#define STRINGIFY(token) #token
#define VERSION_STRING(major, minor, patch) STRINGIFY(major) "." STRINGIFY(minor) "." STRINGIFY(patch)

const char *ush_version(void) {
    return VERSION_STRING(USH_VERSION_MAJOR, USH_VERSION_MINOR, USH_VERSION_PATCH);
}

void ushi_copy_options(void *ours, size_t our_size, const void *theirs, size_t first_size) {
    memset(ours, 0, our_size);
    if (theirs) {
        size_t their_size = *(const size_t *)theirs;
        memcpy(ours, theirs, their_size ? MIN(their_size, our_size) : first_size);
    }
}

static uint64_t or_default(uint64_t given, uint64_t fallback) {
    return given ? given : fallback;
}

ush_status ush_context_create(const ush_context_options *options, ush_context **context) {
    ush_context_options chosen;
    COPY_OPTIONS(ush_context_options, &chosen, options, portable_only);
    *context = NULL;
    if (!chosen.allocator.allocate != !chosen.allocator.release)
        return USH_ERROR_ARGUMENT;
    if (!chosen.allocator.allocate)
        chosen.allocator = default_options.allocator;
    chosen.flags |= (chosen.max_memory ? 0U : USH_CONTEXT_GROW_MAX_MEMORY) |
                    (chosen.max_output ? 0U : USH_CONTEXT_GROW_MAX_OUTPUT);
    chosen.max_input = MIN(or_default(chosen.max_input, default_options.max_input), LARGEST_INPUT);
    chosen.max_memory = or_default(chosen.max_memory, default_options.max_memory);
    chosen.max_output = or_default(chosen.max_output, default_options.max_output);
    chosen.max_nesting = (uint32_t)or_default(chosen.max_nesting, default_options.max_nesting);
    *context = chosen.allocator.allocate(chosen.allocator.user, sizeof **context);
    if (!*context)
        return USH_ERROR_MEMORY;
    **context = (ush_context){chosen, NULL};
    return USH_OK;
}

void ush_context_free(ush_context *context) {
    if (context) {
        ush_allocator allocator = context->options.allocator;
        ushi_chunks_free(&allocator, context->spare);
        allocator.release(allocator.user, context, sizeof *context);
    }
}

void ushi_job_begin_with(job *work, const ush_context_options *options, ush_error *error) {
    *work = (job){.options = options, .error = error};
    work->scratch = (arena){.next_chunk_size = FIRST_SCRATCH_CHUNK, .job = work};
    /* Addresses vary from run to run on most systems, and the time does where they do not, as in WebAssembly.
     */
    uint64_t seed = options->hash_seed ? options->hash_seed
                                       : (uint64_t)time(NULL) << 32 ^ (uintptr_t)work ^
                                             (uint64_t)(uintptr_t)&default_options << 17;
    work->hash_seed = seed * UINT64_C(0x9e3779b97f4a7c15);
    if (error) {
        error->status = USH_OK;
        error->line = error->column = 0;
        error->offset = USH_NO_OFFSET;
        error->message[0] = 0;
        error->limit = USH_LIMIT_NONE;
        error->remedy = USH_REMEDY_NONE;
    }
}

void ushi_job_begin(job *work, ush_context *context, ush_error *error) {
    ushi_job_begin_with(work, context ? &context->options : &default_options, error);
    if (context) {
        /* Taken, not shared, so that a callback may call the library with the same context. */
        work->context = context;
        work->spare = context->spare;
        context->spare = NULL;
    }
}

void ushi_job_begin_within(job *work, const job *outer, const ush_context_options *options,
                           ush_error *error) {
    ushi_job_begin_with(work, options, error);
    work->input_size = outer->input_size;
}

void ushi_job_begin_edit(job *work, ush_context *context, ush_error *error) {
    ushi_job_begin(work, context, error);
    work->is_edit = true;
}

/* Moves chunks to the context while `room` lasts, and frees the others. */
static void keep_chunks(job *work, chunk *chunks, uint64_t *room) {
    while (chunks) {
        chunk *one = chunks;
        chunks = one->next;
        if (work->context && one->size <= *room) {
            *room -= one->size;
            one->next = work->context->spare;
            work->context->spare = one;
        } else {
            one->next = NULL;
            ushi_chunks_free(&work->options->allocator, one);
        }
    }
}

ush_status ushi_job_end(job *work) {
    uint64_t room = work->context && !work->context->spare ? MAX_SCRATCH_KEPT : 0;
    keep_chunks(work, work->spare, &room);
    keep_chunks(work, work->scratch.chunks, &room);
    return work->status;
}

void ushi_release_scratch(job *work, const arena *mark) {
    uint64_t room = MAX_SCRATCH_KEPT;
    for (chunk *one; (one = work->scratch.chunks) != mark->chunks;) {
        bool is_kept = one->size <= room;
        work->scratch.chunks = one->next;
        one->next = is_kept ? work->spare : NULL;
        if (is_kept) {
            room -= one->size;
            work->spare = one;
            ARENA_CLOSE(one + 1, one->size - sizeof *one);
        } else {
            ushi_chunks_free(&work->options->allocator, one);
        }
    }
    work->allocated -= work->scratch.charged - mark->charged;
    work->scratch = *mark;
    ARENA_CLOSE(mark->at, mark->left);
}

static uint64_t grown_limit(const job *work, uint64_t limit, ush_context_flag flag) {
    enum { USUAL_MIB = 4, MOST_MIB = 32 * USUAL_MIB };
    uint64_t size = MIN(round_up(work->input_size, MIB) / MIB, MOST_MIB);
    bool grows = work->options->flags & flag && size > USUAL_MIB && limit <= UINT64_MAX / MOST_MIB;
    return grows ? limit * size / USUAL_MIB : limit;
}

uint64_t ushi_memory_limit(const job *work) {
    return grown_limit(work, work->options->max_memory, USH_CONTEXT_GROW_MAX_MEMORY);
}

uint64_t ushi_output_limit(const job *work) {
    return grown_limit(work, work->options->max_output, USH_CONTEXT_GROW_MAX_OUTPUT);
}

/* A column counts characters, not the bytes that continue one. */
static void locate(job *work, ush_error *error) {
    view source = work->source;
    source_position *at = &work->located;
    if (!source.data || error->offset > source.size)
        return;
    if (at->source != source.data || at->offset > error->offset)
        *at = (source_position){source.data, byte_order_mark_size(source), 1, 1};
    for (; at->offset < error->offset; at->offset++) {
        uint8_t byte = source.data[at->offset];
        at->line += byte == '\n';
        at->column = byte == '\n' ? 1 : at->column + ((byte & 0xc0) != 0x80);
    }
    error->line = at->line;
    error->column = at->column;
}

static void describe(job *work, ush_error *error, ush_status status, uint64_t offset, const char *format,
                     va_list arguments) {
    *error = (ush_error){.status = status, .offset = offset, .remedy = (uint16_t)work->remedy};
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    /* A message may quote the shader, and will reach terminals and JSON. */
    for (char *c = error->message; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
    locate(work, error);
}

static void record_error(job *work, ush_status status, uint64_t offset, const char *format,
                         va_list arguments) {
    if (!work->status && work->error)
        describe(work, work->error, status, offset, format, arguments);
    work->status = work->status ? work->status : status;
}

static void send_warning(job *work, uint64_t offset, const char *format, va_list arguments) {
    if (!work->status && work->options->warn) {
        ush_error warning;
        describe(work, &warning, USH_OK, offset, format, arguments);
        work->options->warn(work->options->warn_user, &warning);
    }
    work->remedy = USH_REMEDY_NONE;
}

void ushi_fail_at_limit(job *work, ush_limit limit, uint64_t offset, const char *format, ...) {
    bool is_first = !work->status;
    va_list arguments;
    va_start(arguments, format);
    record_error(work, USH_ERROR_LIMIT, offset, format, arguments);
    va_end(arguments);
    if (is_first && work->error)
        work->error->limit = (uint16_t)limit;
}

bool ushi_fail_as(job *work, const ush_error *cause) {
    if (cause->status == USH_ERROR_LIMIT)
        return OVER_LIMIT(work, (ush_limit)cause->limit, USH_NO_OFFSET, "%s", cause->message);
    return FAIL(work, cause->status, USH_NO_OFFSET, "%s", cause->message);
}

void ushi_fail(job *work, ush_status status, uint64_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record_error(work, status, offset, format, arguments);
    va_end(arguments);
}

void ushi_warn(job *work, uint64_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    send_warning(work, offset, format, arguments);
    va_end(arguments);
}

bool ushi_refuse(job *work, ush_status status, uint64_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (work->is_edit && work->options->flags & USH_CONTEXT_FORCE_EDITS)
        send_warning(work, offset, format, arguments);
    else
        record_error(work->is_edit && !work->remedy ? with_remedy(work, USH_REMEDY_FORCE) : work, status,
                     offset, format, arguments);
    va_end(arguments);
    return !work->status;
}

bool ushi_adopt_error(job *work, const ush_error *error) {
    if (error->status && !work->status) {
        work->status = error->status;
        if (work->error)
            *work->error = *error;
    }
    return !work->status;
}

bool ushi_take_input(job *work, const void *data, size_t size, view *input) {
    if (!data && size)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the input is NULL");
    if (size > work->options->max_input)
        return OVER_LIMIT(work, USH_LIMIT_INPUT, work->options->max_input,
                          "the input is larger than the input limit of %llu bytes",
                          (unsigned long long)work->options->max_input);
    if (!size)
        return FAIL(work, USH_ERROR_FORMAT, 0, "the input is empty");
    note_input_size(work, size);
    *input = (view){data, size, 0};
    return true;
}
