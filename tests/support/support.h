/* What the unit tests share. Include this first: it brings in cmocka and what cmocka needs. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/files.h"

#include <unshade/unshade.h>

/* ---- Fixtures ---- */

/* `name` is under tests/fixtures, such as "spirv/compute.spv". A missing file fails the test. */
fixture load_fixture(const char *name);

/* A refusal fails the test. */
const ush_reflection *reflect_bytes(const void *data, size_t size);
const ush_reflection *reflect_fixture(const char *name);

/* For a test that makes a faulty shader with an edit. It lasts until the program ends. */
ush_context *forcing_context(void);

/* ---- Assertions ---- */

/* The call gave USH_OK; otherwise the error's offset and message are shown. */
#define assert_ok(status, error) expect_ok(status, error, __FILE__, __LINE__)

/* The call gave `expected`, and `error` holds that status and a message that contains `words`. */
#define assert_error(status, error, expected, words) \
    expect_error(status, error, expected, words, __FILE__, __LINE__)

/* The buffer holds the same text as the fixture `name`; otherwise the first line that differs is shown. */
#define assert_listing(buffer, name) expect_listing(buffer, name, __FILE__, __LINE__)

void expect_ok(ush_status status, const ush_error *error, const char *file, int line);
void expect_error(ush_status status, const ush_error *error, ush_status expected, const char *words,
                  const char *file, int line);
void expect_listing(const ush_buffer *buffer, const char *name, const char *file, int line);

/* ---- An allocator that counts, and fails on demand ---- */

/* Start with all zeros. A release with the wrong size fails the test. */
typedef struct allocation_log {
    size_t fail_at; /* The call to fail, counted from 1; 0 fails none. */
    size_t calls;
    size_t live_blocks, live_bytes, peak_bytes;
} allocation_log;

ush_allocator logging_allocator(allocation_log *log);

/* For a test whose judge is printf or strtof. Wine's round a tie away from zero. */
void skip_unless_libc_rounds_exactly(void);

/* Runs `attempt` in a new context with the first allocation failing, then the second, until it needs no
 * more. Each run must give USH_ERROR_MEMORY, the last one USH_OK, and none may leak. */
void sweep_allocation_failures(ush_status (*attempt)(ush_context *context, void *user), void *user);
/* The same, with a fixture's open shader as `user`. */
void sweep_fixture_failures(ush_status (*attempt)(ush_context *context, void *user), const char *name);

/* ---- Seeded random numbers (SplitMix64), the same on every host ---- */

static inline uint64_t random_bits(uint64_t *seed) {
    uint64_t mixed = *seed += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}

static inline size_t random_below(uint64_t *seed, size_t bound) {
    return (size_t)(random_bits(seed) % bound);
}

#endif
