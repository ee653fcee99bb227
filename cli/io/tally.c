#include "io/tally.h"

#include "io/print.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

static uint32_t *count_of(tally *seen, uint64_t hash) {
    size_t mask = seen->capacity - 1, at = (size_t)hash & mask;
    while (seen->counts[at] && seen->hashes[at] != hash)
        at = (at + 1) & mask;
    seen->hashes[at] = hash;
    return &seen->counts[at];
}

static void grow(tally *seen) {
    tally old = *seen;
    seen->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    seen->hashes = resize(NULL, seen->capacity, sizeof *seen->hashes);
    seen->counts = allocate_zeroed(seen->capacity, sizeof *seen->counts);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.counts[i])
            *count_of(seen, old.hashes[i]) = old.counts[i];
    tally_free(&old);
}

uint32_t tally_add(tally *seen, uint64_t hash) {
    if (seen->used >= seen->capacity - seen->capacity / 8)
        grow(seen);
    uint32_t *count = count_of(seen, hash);
    seen->used += !*count;
    *count += *count < UINT32_MAX;
    return *count;
}

uint32_t tally_count(tally *seen, uint64_t hash) {
    return seen->capacity ? *count_of(seen, hash) : 0;
}

void tally_free(tally *seen) {
    free(seen->hashes);
    free(seen->counts);
    *seen = (tally){0};
}
