/* Arenas, vectors and results, and the memory limit. */
#include "support/support.h"

#include "base/job.h"

static ush_context *logged_context(allocation_log *log, uint64_t max_memory) {
    ush_context_options options = {.allocator = logging_allocator(log), .max_memory = max_memory};
    ush_context *context;
    assert_int_equal(ush_context_create(&options, &context), USH_OK);
    return context;
}

static ush_status allocate_many_blocks(ush_context *context, void *user) {
    (void)user;
    enum { BLOCKS = 1000 };
    view blocks[BLOCKS];
    job work;
    ushi_job_begin(&work, context, NULL);
    uint64_t seed = 1;
    for (size_t i = 0; i < BLOCKS; i++) {
        size_t size = random_below(&seed, i % 100 == 99 ? 600000 : i % 2 ? 2000 : 3);
        uint8_t *block = arena_alloc(&work.scratch, size);
        if (!block)
            return ushi_job_end(&work);
        assert_int_equal((uintptr_t)block % ARENA_ALIGNMENT, 0);
        blocks[i] = (view){memset(block, (uint8_t)i, size), size, 0};
    }
    for (size_t i = 0; i < BLOCKS; i++)
        for (size_t at = 0; at < blocks[i].size; at++)
            if (blocks[i].data[at] != (uint8_t)i)
                fail_msg("block %zu was overwritten at %zu", i, at);
    return ushi_job_end(&work);
}

static void blocks_are_aligned_and_apart(void **state) {
    (void)state;
    sweep_allocation_failures(allocate_many_blocks, NULL);
}

static void a_context_soon_stops_allocating(void **state) {
    (void)state;
    allocation_log log = {0};
    ush_context *context = logged_context(&log, 0);
    assert_int_equal(allocate_many_blocks(context, NULL), USH_OK);
    assert_int_equal(allocate_many_blocks(context, NULL), USH_OK);
    size_t calls_when_warm = log.calls;
    for (int round = 0; round < 4; round++)
        assert_int_equal(allocate_many_blocks(context, NULL), USH_OK);
    assert_int_equal(log.calls, calls_when_warm);
    ush_context_free(context);
    assert_int_equal(log.live_blocks, 0);
}

static void a_context_does_not_keep_huge_scratch(void **state) {
    (void)state;
    allocation_log log = {0};
    ush_context *context = logged_context(&log, 0);
    job work;
    ushi_job_begin(&work, context, NULL);
    assert_non_null(arena_alloc(&work.scratch, 20 << 20));
    assert_int_equal(ushi_job_end(&work), USH_OK);
    assert_in_range(log.live_bytes, 1, 4096);
    ush_context_free(context);
}

static void the_memory_limit_holds_for_any_size(void **state) {
    (void)state;
    const uint64_t limit = 1 << 20, sizes[] = {100, limit, UINT32_MAX, UINT64_MAX / 2, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        allocation_log log = {0};
        ush_context *context = logged_context(&log, limit);
        size_t context_size = log.live_bytes;
        job work;
        ush_error error;
        ushi_job_begin(&work, context, &error);
        while (arena_alloc(&work.scratch, sizes[i]))
            assert_true(log.live_bytes - context_size <= limit);
        assert_error(ushi_job_end(&work), &error, USH_ERROR_LIMIT, "memory limit of 1048576");
        ush_context_free(context);
    }
}

static void a_small_call_fits_a_small_limit(void **state) {
    (void)state;
    allocation_log log = {0};
    ush_context *context = logged_context(&log, 10001);
    job work;
    ush_error error;
    ushi_job_begin(&work, context, &error);
    arena *memory;
    assert_non_null(arena_alloc(&work.scratch, 1000));
    void *result = ushi_result_create(&work, 1000, &memory);
    assert_ok(ushi_job_end(&work), &error);
    ushi_result_free(result);
    ush_context_free(context);
}

typedef struct squares {
    u32_vector values;
} squares;

static ush_status make_squares(ush_context *context, void *user) {
    job work;
    arena *memory;
    ushi_job_begin(&work, context, NULL);
    squares *result = ushi_result_create(&work, sizeof *result, &memory);
    for (uint32_t i = 0; !work.status && i < 10000; i++)
        (void)VECTOR_PUSH(memory, &result->values, i * i);
    result = ushi_result_finish(&work, result);
    assert_int_equal(result == NULL, work.status != USH_OK);
    if (user)
        *(squares **)user = result;
    else
        ushi_result_free(result);
    return ushi_job_end(&work);
}

static void a_result_outlives_its_context(void **state) {
    (void)state;
    allocation_log log = {0};
    ush_context *context = logged_context(&log, 0);
    squares *result;
    assert_int_equal(make_squares(context, &result), USH_OK);
    ush_context_free(context);
    assert_int_equal(result->values.count, 10000);
    for (uint32_t i = 0; i < 10000; i++)
        assert_int_equal(result->values.items[i], i * i);
    ushi_result_free(result);
    assert_int_equal(log.live_blocks, 0);
}

static void a_failed_result_is_freed(void **state) {
    (void)state;
    sweep_allocation_failures(make_squares, NULL);
}

static void a_vector_refuses_a_count_that_would_wrap(void **state) {
    (void)state;
    job work;
    ush_error error;
    ushi_job_begin(&work, NULL, &error);
    u32_vector vector = {0};
    assert_true(VECTOR_PUSH(&work.scratch, &vector, 7));
    assert_false(VECTOR_RESERVE(&work.scratch, &vector, UINT32_MAX));
    assert_true(vector.count == 1 && vector.items[0] == 7);
    assert_error(ushi_job_end(&work), &error, USH_ERROR_LIMIT, "2^30 entries");
}

static void released_scratch_no_longer_counts(void **state) {
    (void)state;
    enum { LIMIT = 64 << 20 };
    allocation_log log = {0};
    ush_context *context = logged_context(&log, LIMIT);
    job work;
    ushi_job_begin(&work, context, NULL);
    const char *kept = ushi_arena_string(&work.scratch, "kept", 4);
    for (int round = 0; round < 10; round++) {
        const arena mark = work.scratch;
        for (size_t size = 1; size < LIMIT / 2; size *= 4)
            assert_non_null(arena_zeroed(&work.scratch, size));
        ushi_release_scratch(&work, &mark);
    }
    assert_string_equal(kept, "kept");
    assert_null(arena_alloc(&work.scratch, LIMIT));
    assert_int_equal(ushi_job_end(&work), USH_ERROR_LIMIT);
    ush_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_aligned_and_apart),
        cmocka_unit_test(a_context_soon_stops_allocating),
        cmocka_unit_test(a_context_does_not_keep_huge_scratch),
        cmocka_unit_test(the_memory_limit_holds_for_any_size),
        cmocka_unit_test(released_scratch_no_longer_counts),
        cmocka_unit_test(a_small_call_fits_a_small_limit),
        cmocka_unit_test(a_result_outlives_its_context),
        cmocka_unit_test(a_failed_result_is_freed),
        cmocka_unit_test(a_vector_refuses_a_count_that_would_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
