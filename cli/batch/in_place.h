/* Replaces several files together: all of them, or none. */
#ifndef CLI_BATCH_IN_PLACE_H
#define CLI_BATCH_IN_PLACE_H

#include "io/input.h"

/* What a file held when it was read. */
typedef struct snapshot {
    char *path;
    file_facts facts;
    uint64_t hash;
} snapshot;

/* Starts as all zeros. */
typedef struct transaction {
    snapshot *files;
    size_t count;
} transaction;

/* Writes `contents` beside the file that `original` was read from. On failure, prints a message and returns
 * false. */
bool transaction_add(transaction *pending, const char *path, const input *original,
                     const ush_buffer *contents);
/* Puts every new file in its place, unless an original has changed since it was read. On failure, prints a
 * message and returns false.
 */
bool transaction_commit(transaction *pending);
/* Removes the new files that were not committed. */
void transaction_free(transaction *pending);

#endif
