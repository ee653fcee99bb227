/* Passes a finished binary to the caller in one write, so that a failed edit writes nothing. */
#ifndef USH_BASE_DELIVER_H
#define USH_BASE_DELIVER_H

#include "base/job.h"

static inline bool within_output_limit(job *work, uint64_t size, uint64_t limit) {
    return size <= limit ||
           OVER_LIMIT(work, USH_LIMIT_OUTPUT, USH_NO_OFFSET,
                      "the output is larger than the output limit of %llu bytes", (unsigned long long)limit);
}

/* Hands a finished binary to a caller's writer, unless the job has failed. */
bool ushi_deliver(job *work, view binary, ush_writer writer);

#endif
