#ifndef TESTS_THREADS_H
#define TESTS_THREADS_H

#include <stddef.h>

enum { MAX_TEST_THREADS = 8 };

/* Calls `run` with each of `users` at once, each on a stack of the size that the library promises to fit. */
void run_on_small_stacks(void (*run)(void *user), void *const *users, size_t count);

#endif
