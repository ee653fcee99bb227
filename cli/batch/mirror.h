/* An output folder that takes one file for each input, in the inputs' layout. */
#ifndef CLI_BATCH_MIRROR_H
#define CLI_BATCH_MIRROR_H

#include "io/tally.h"
#include "platform/system.h"

/* Starts as all zeros. */
typedef struct mirror {
    const char *path, *suffix;
    file_facts facts;
    tally names; /* The names that are taken, in lower case, since many file systems ignore case. */
    ush_buffer folded;
} mirror;

/* Whether the argument of -o, which may be NULL, is a folder or ends in a separator. */
bool means_folder(const char *path);

/* Creates the folder if need be. On failure, prints a message and returns false. */
bool mirror_open(mirror *folder, const char *path, const char *suffix);
/* Sets `target` to a path inside the folder that no earlier call gave. False if that took a number in the
 * name. One thread at a time may call it. */
bool mirror_name(mirror *folder, const char *name, ush_buffer *target);
/* Writes the file whole or not at all, with the folders above it. Any thread may call it. */
ush_status mirror_write(ush_buffer *target, const ush_buffer *contents, ush_error *error);
void mirror_free(mirror *folder);

#endif
