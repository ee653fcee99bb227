/* Counts a run's files, for a line on the terminal while it is long and a closing count of those refused. */
#ifndef CLI_BATCH_PROGRESS_H
#define CLI_BATCH_PROGRESS_H

#include <unshade/base.h>

typedef struct progress {
    uint64_t file_count, refused_count;
    uint64_t due; /* When the line is next drawn, in milliseconds; 0 for never. */
} progress;

/* There is a line only if `may_show` and standard error is a terminal. */
void progress_begin(progress *run, bool may_show);
void progress_count(progress *run, bool is_refused);
void progress_end(const progress *run, bool counts_refused);

#endif
