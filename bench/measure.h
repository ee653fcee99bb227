/* Checks and times one job. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "bench.h"

enum { MOST_ROUNDS = 1000 };

/* A figure for each round. */
typedef struct rounds_of {
    double round[MOST_ROUNDS];
} rounds_of;

double median(rounds_of values, long count);
/* The median, least and greatest of the rounds' ratios. */
void print_ratio(const rounds_of *ours, const rounds_of *theirs, long count, const char *peer_name);

void print_heading(void);

/* Prints the job's rows. False if we refused a file that the peer takes, or gave another result.
 * `program` may be NULL. */
bool measure(const bench_job *job, const input_list *inputs, bool with_peer, long rounds,
             const char *program);

/* The user time that `unshade dis` takes on one thread for these files, each given `repeats` times. */
double time_program(const char *program, const input *const *files, size_t count, size_t repeats);

/* Prints a row for each kind of data. */
void measure_scan(long rounds);

double thread_seconds(void);

#endif
