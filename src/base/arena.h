/* Bump allocation. Nothing is moved or freed alone, so old pointers stay valid. */
#ifndef USH_BASE_ARENA_H
#define USH_BASE_ARENA_H

#include "base/bytes.h"
#include "unshade/base.h"

struct job;

typedef struct chunk {
    struct chunk *next;
    size_t size; /* With this header. */
} chunk;

typedef struct arena {
    char *at;
    size_t left;
    chunk *chunks;
    size_t next_chunk_size;
    struct job *job;  /* A failed allocation fails this job, so callers need only return. */
    uint64_t charged; /* Against the memory limit. */
} arena;

enum { ARENA_ALIGNMENT = 8 };

/* Under AddressSanitizer all that is not handed out is poisoned, with a gap after each allocation, so that an
 * overrun inside a chunk is caught too. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define ARENA_IS_SANITIZED
#endif
#endif
#if defined(ARENA_IS_SANITIZED) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum { ARENA_GAP = 32 };
#define ARENA_CLOSE(bytes, size) __asan_poison_memory_region(bytes, size)
#define ARENA_OPEN(bytes, size) __asan_unpoison_memory_region(bytes, size)
#else
enum { ARENA_GAP = 0 };
#define ARENA_CLOSE(bytes, size) ((void)0)
#define ARENA_OPEN(bytes, size) ((void)0)
#endif

void *ushi_arena_alloc_slow(arena *memory, uint64_t size);

/* NULL only on failure, even for no bytes. */
static inline void *arena_alloc(arena *memory, uint64_t size) {
    /* `left` is a multiple of the alignment, so rounding up cannot pass it. */
    if (UNLIKELY(size >= memory->left || size + ARENA_GAP >= memory->left))
        return ushi_arena_alloc_slow(memory, size);
    size_t rounded = ((size_t)size + ARENA_GAP + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    void *result = memory->at;
    memory->at += rounded;
    memory->left -= rounded;
    ARENA_OPEN(result, (size_t)size);
    return result;
}

static inline void *arena_zeroed(arena *memory, uint64_t size) {
    void *result = arena_alloc(memory, size);
    return result ? memset(result, 0, (size_t)size) : NULL;
}

#define ARENA_ARRAY(memory, type, count) ((type *)arena_alloc(memory, (uint64_t)(count) * sizeof(type)))
#define ARENA_ZEROED(memory, type, count) ((type *)arena_zeroed(memory, (uint64_t)(count) * sizeof(type)))

/* A copy that ends in NUL; "" on failure. */
const char *ushi_arena_string(arena *memory, const char *string, size_t length);

/* A growable array. Growing copies it, so hold indexes into it, not pointers. */
#define VECTOR(type) \
    struct { \
        type *items; \
        uint32_t count, capacity; \
    }

/* Returns the moved items. On failure it returns the old ones, with `capacity` unchanged. */
void *ushi_vector_grow(arena *memory, void *items, size_t item_size, uint32_t count, uint64_t needed,
                       uint32_t *capacity);

#define VECTOR_FITS(vector, extra) ((vector)->capacity - (vector)->count >= (extra))
#define VECTOR_RESERVE(memory, vector, extra) \
    (LIKELY(VECTOR_FITS(vector, extra)) || \
     ((vector)->items = ushi_vector_grow(memory, (vector)->items, sizeof *(vector)->items, (vector)->count, \
                                         (uint64_t)(vector)->count + (extra), &(vector)->capacity), \
      VECTOR_FITS(vector, extra)))
/* The new, uninitialized item, or NULL. */
#define VECTOR_ADD(memory, vector) \
    (VECTOR_RESERVE(memory, vector, 1) ? &(vector)->items[(vector)->count++] : NULL)
/* False on failure. */
#define VECTOR_PUSH(memory, vector, item) \
    (VECTOR_RESERVE(memory, vector, 1) && ((vector)->items[(vector)->count++] = (item), true))

typedef VECTOR(uint32_t) u32_vector;

/* A result is the first object in an arena that it owns. This makes a zeroed one, and sets `memory` to that
 * arena. */
void *ushi_result_create(struct job *work, size_t size, arena **memory);
/* Gives the result back if the job went well, and frees it if not. */
void *ushi_result_finish(struct job *work, void *result);
/* Lets another job add to a result that is not immutable. */
arena *ushi_result_reopen(struct job *work, void *result);
void ushi_result_free(const void *result);
/* Frees an unfinished result, which then no longer counts against its job's memory limit. It may be NULL. */
void ushi_result_discard(void *result);

void ushi_chunks_free(const ush_allocator *allocator, chunk *chunks);

#endif
