/* Counts how often each string of bytes has come, by a 64-bit hash, so that the bytes need not be kept. */
#ifndef CLI_IO_TALLY_H
#define CLI_IO_TALLY_H

#include "common/support.h"

/* Starts as all zeros. */
typedef struct tally {
    uint64_t *hashes;
    uint32_t *counts; /* 0 where the place is free. */
    size_t used, capacity;
} tally;

/* Gives the count with this one: 1 the first time. */
uint32_t tally_add(tally *seen, uint64_t hash);
/* 0 if it has never come. */
uint32_t tally_count(tally *seen, uint64_t hash);
void tally_free(tally *seen);

#endif
