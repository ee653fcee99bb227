#include "base/arena.h"

#include "base/job.h"

enum { FIRST_RESULT_CHUNK = 4096, LARGEST_STEP = 1 << 20, CHUNK_HEADER = 16 };

/* A test sets this to 0, so that it can fail each allocation. */
#ifndef ARENA_TAKES_AHEAD
#define ARENA_TAKES_AHEAD 1
#endif

/* Scratch reuses the chunks that earlier calls left in the context. */
static chunk *take_spare(job *work, size_t size) {
    chunk **best = NULL;
    for (chunk **link = &work->spare; *link; link = &(*link)->next)
        if ((*link)->size >= size && (!best || (*link)->size < (*best)->size))
            best = link;
    chunk *spare = best ? *best : NULL;
    if (spare)
        *best = spare->next;
    return spare;
}

static chunk *new_chunk(arena *memory, uint64_t size) {
    job *work = memory->job;
    const ush_context_options *options = work->options;
    if (size > ushi_memory_limit(work) - work->allocated || size > SIZE_MAX / 2) {
        ushi_fail_at_limit(work, USH_LIMIT_MEMORY, USH_NO_OFFSET,
                           "needs more than the memory limit of %llu bytes",
                           (unsigned long long)ushi_memory_limit(work));
        return NULL;
    }
    work->allocated += size;
    memory->charged += size;
    chunk *fresh = ARENA_TAKES_AHEAD && memory == &work->scratch ? take_spare(work, (size_t)size) : NULL;
    if (!fresh) {
        fresh = options->allocator.allocate(options->allocator.user, (size_t)size);
        if (!fresh) {
            ushi_fail(work, USH_ERROR_MEMORY, USH_NO_OFFSET, "out of memory");
            return NULL;
        }
        fresh->size = (size_t)size;
    }
    fresh->next = memory->chunks;
    memory->chunks = fresh;
    ARENA_CLOSE((char *)fresh + CHUNK_HEADER, fresh->size - CHUNK_HEADER);
    return fresh;
}

void *ushi_arena_alloc_slow(arena *memory, uint64_t size) {
    uint64_t needed = round_up(MIN(size, UINT64_MAX / 2), ARENA_ALIGNMENT) + CHUNK_HEADER + ARENA_GAP;
    /* A chunk takes at most a quarter of what the limit leaves, so that a low limit is still usable. */
    uint64_t share = round_up((ushi_memory_limit(memory->job) - memory->job->allocated) / 4, ARENA_ALIGNMENT);
    uint64_t ample = MIN(memory->next_chunk_size, share) * ARENA_TAKES_AHEAD, taken = MAX(needed, ample);
    chunk *fresh = new_chunk(memory, taken);
    if (!fresh)
        return NULL;
    memory->next_chunk_size = MIN(memory->next_chunk_size * 2, LARGEST_STEP);
    /* Go on in whichever chunk has more room. A spare one may be larger than was asked for, but using that
     * would make the limit depend on earlier calls. */
    if (taken - needed > memory->left) {
        memory->at = (char *)fresh + needed;
        memory->left = (size_t)(taken - needed);
    }
    ARENA_OPEN((char *)fresh + CHUNK_HEADER, (size_t)size);
    return (char *)fresh + CHUNK_HEADER;
}

const char *ushi_arena_string(arena *memory, const char *string, size_t length) {
    char *copy = length ? arena_alloc(memory, (uint64_t)length + 1) : NULL;
    if (!copy)
        return "";
    memcpy(copy, string, length);
    copy[length] = 0;
    return copy;
}

void *ushi_vector_grow(arena *memory, void *items, size_t item_size, uint32_t count, uint64_t needed,
                       uint32_t *capacity) {
    /* Indexes carry tags in their top bits, and no sane input comes near this. */
    const uint64_t most_items = UINT64_C(1) << 30;
    if (needed >= most_items) {
        ushi_fail_at_limit(memory->job, USH_LIMIT_FIXED, USH_NO_OFFSET,
                           "a table would pass the limit of 2^30 entries");
        return items;
    }
    uint64_t wanted = MIN(MAX(needed, (uint64_t)*capacity * 2 + 8), most_items - 1);
    void *moved = arena_alloc(memory, wanted * item_size);
    if (!moved)
        return items;
    if (count)
        memcpy(moved, items, count * item_size);
    *capacity = (uint32_t)wanted;
    return moved;
}

void ushi_chunks_free(const ush_allocator *allocator, chunk *chunks) {
    while (chunks) {
        chunk *next = chunks->next;
        ARENA_OPEN(chunks, chunks->size);
        allocator->release(allocator->user, chunks, chunks->size);
        chunks = next;
    }
}

typedef struct result_header {
    arena memory;
    ush_allocator allocator;
} result_header;

enum { RESULT_HEADER = (sizeof(result_header) + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT };

static result_header *header_of(const void *result) {
    return (result_header *)(void *)((char *)result - RESULT_HEADER);
}

void *ushi_result_create(job *work, size_t size, arena **memory) {
    arena first = {.next_chunk_size = memory ? FIRST_RESULT_CHUNK : 0, .job = work};
    result_header *header = arena_zeroed(&first, RESULT_HEADER + size);
    if (!header)
        return NULL;
    *header = (result_header){first, work->options->allocator};
    if (memory)
        *memory = &header->memory;
    return (char *)header + RESULT_HEADER;
}

void *ushi_result_finish(job *work, void *result) {
    if (!result || work->status) {
        ushi_result_free(result);
        return NULL;
    }
    header_of(result)->memory.job = NULL;
    return result;
}

arena *ushi_result_reopen(job *work, void *result) {
    arena *memory = &header_of(result)->memory;
    memory->job = work;
    return memory;
}

void ushi_result_free(const void *result) {
    if (result) {
        result_header header = *header_of(result);
        ushi_chunks_free(&header.allocator, header.memory.chunks);
    }
}

void ushi_result_discard(void *result) {
    if (result)
        header_of(result)->memory.job->allocated -= header_of(result)->memory.charged;
    ushi_result_free(result);
}
