#include "damage.h"

static ush_status open_and_close(ush_context *context, void *user) {
    const fixture *file = user;
    ush_shader *shader;
    ush_error error;
    ush_status status = ush_open(context, file->data, file->size, &shader, &error);
    assert_true(status ? !shader && error.message[0] : shader != NULL);
    ush_close(shader);
    return status;
}

static void damage_at_random(fixture file) {
    allocation_log log = {0};
    ush_context *context;
    ush_context_options options = {.size = sizeof options, .allocator = logging_allocator(&log)};
    assert_int_equal(ush_context_create(&options, &context), USH_OK);
    uint64_t seed = file.size;
    for (int round = 0; round < 1000; round++) {
        fixture damaged = copy_fixture(file.data, file.size);
        /* Half of the rounds aim at the header. */
        size_t reach = round % 2 && file.size > 64 ? 64 : file.size;
        for (size_t hits = 1 + random_below(&seed, 3); hits; hits--)
            damaged.data[random_below(&seed, reach)] = (uint8_t)random_bits(&seed);
        open_and_close(context, &damaged);
        free_fixture(&damaged);
    }
    ush_context_free(context);
    assert_int_equal(log.live_blocks, 0);
    assert_in_range(log.peak_bytes, 1, 1 << 20);
}

void withstand_damage(fixture file, size_t whole_at) {
    for (size_t size = 1; size < file.size; size++) {
        fixture cut = copy_fixture(file.data, size);
        assert_int_equal(open_and_close(NULL, &cut) == USH_OK, size == whole_at);
        free_fixture(&cut);
    }
    damage_at_random(file);
    sweep_allocation_failures(open_and_close, &file);
}

void assert_refused(fixture file, ush_status status, uint64_t offset, const char *words) {
    ush_shader *shader;
    ush_error error;
    assert_error(ush_open(NULL, file.data, file.size, &shader, &error), &error, status, words);
    assert_int_equal(error.offset, offset);
}
