#include "support/support.h"

#include <stdlib.h>
#include <string.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(void *user, size_t size) {
    allocation_log *log = user;
    if (++log->calls == log->fail_at)
        return NULL;
    block_header *header = malloc(sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    log->live_blocks++;
    log->live_bytes += size;
    if (log->live_bytes > log->peak_bytes)
        log->peak_bytes = log->live_bytes;
    /* Fresh pages are zero, which would hide a missing initialisation. */
    return memset(header + 1, 0xa5, size);
}

static void release(void *user, void *memory, size_t size) {
    allocation_log *log = user;
    block_header *header = (block_header *)memory - 1;
    assert_int_equal(size, header->size);
    log->live_blocks--;
    log->live_bytes -= size;
    free(header);
}

ush_allocator logging_allocator(allocation_log *log) {
    return (ush_allocator){allocate, release, log};
}

void sweep_allocation_failures(ush_status (*attempt)(ush_context *context, void *user), void *user) {
    for (size_t fail_at = 1;; fail_at++) {
        allocation_log log = {.fail_at = fail_at};
        ush_context_options options = {.size = sizeof options, .allocator = logging_allocator(&log)};
        ush_context *context;
        ush_status status = ush_context_create(&options, &context);
        if (status == USH_OK)
            status = attempt(context, user);
        ush_context_free(context);

        bool failed_one = log.calls >= fail_at;
        assert_int_equal(status, failed_one ? USH_ERROR_MEMORY : USH_OK);
        assert_int_equal(log.live_blocks, 0);
        if (!failed_one)
            return;
    }
}

void sweep_fixture_failures(ush_status (*attempt)(ush_context *context, void *user), const char *name) {
    fixture file = load_fixture(name);
    ush_shader *shader;
    ush_error error;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    sweep_allocation_failures(attempt, shader);
    ush_close(shader);
    free_fixture(&file);
}
