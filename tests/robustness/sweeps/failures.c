/* For each verb, every allocation fails in turn, and then every write. This program's arenas take each
 * allocation from the allocator, so the sweep reaches all of them and not only those that start a chunk. */
#include "sweep.h"

#include <stdlib.h>

typedef struct faulty_writer {
    size_t calls, fail_at;
} faulty_writer;

static bool write_until_fault(void *user, const void *bytes, size_t size) {
    faulty_writer *self = user;
    (void)bytes, (void)size;
    assert_true(!self->fail_at || self->calls < self->fail_at);
    return ++self->calls != self->fail_at;
}

static ush_status attempt(const subject *input, const verb *each, allocation_log *log, faulty_writer *out) {
    trial run = {.data = input->file.data, .size = input->file.size, .writer = {write_until_fault, out}};
    ush_context_options options = {.size = sizeof options, .allocator = logging_allocator(log)};
    ush_status status = ush_context_create(&options, &run.context);
    if (!status) {
        status = run_verb(&run, each);
        assert_int_equal(run.error.status, status);
    }
    end_trial(&run);
    ush_context_free(run.context);
    assert_int_equal(log->live_blocks, 0);
    return status;
}

/* The whole sweep takes time with the square of a verb's allocations. So a verb with many fails a sample,
 * which starts at another place for each fixture, unless UNSHADE_SWEEP_ALL is set. */
static size_t step_over(size_t allocations) {
    enum { MOST_FAILURES = 32 };
    return getenv("UNSHADE_SWEEP_ALL") ? 1 : allocations / MOST_FAILURES + 1;
}

static void sweep_verb(const subject *input, const verb *each, size_t swept_allocations) {
    allocation_log needs = {0};
    faulty_writer writes = {0};
    attempt(input, each, &needs, &writes);
    size_t step = step_over(needs.calls - (needs.calls < swept_allocations ? 0 : swept_allocations));
    for (size_t at = swept_allocations + 1 + input->file.size / 4 % step; at <= needs.calls; at += step)
        if (attempt(input, each, &(allocation_log){.fail_at = at}, &(faulty_writer){0}) != USH_ERROR_MEMORY)
            fail_msg("%s does not report that allocation %u failed", each->name, (unsigned)at);
    for (size_t at = 1; at <= writes.calls; at++)
        if (attempt(input, each, &(allocation_log){0}, &(faulty_writer){.fail_at = at}) != USH_ERROR_STOPPED)
            fail_msg("%s does not report that write %u failed", each->name, (unsigned)at);
}

static void reports_every_failure(void **state) {
    const subject *input = *state;
    const verb *reflect = find_verb("reflect");
    allocation_log reflecting = {0};
    if (!input->is_text)
        attempt(input, reflect, &reflecting, &(faulty_writer){0});
    /* The verbs that start by reflecting need not sweep that again. */
    for (const verb *each = all_verbs; each->name; each++)
        if (applies(each, input))
            sweep_verb(input, each,
                       each->input == TAKES_REFLECTION && each != reflect ? reflecting.calls : 0);
}

int main(int count, char **names) {
    return sweep_fixtures(reports_every_failure, count, names);
}
