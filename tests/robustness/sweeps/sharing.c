/* Threads share one shader and one reflection, and must all get what one thread gets. ThreadSanitizer sees
 * any write to what they share. */
#include "support/threads.h"
#include "sweep.h"

enum { THREAD_COUNT = 4 };

typedef struct reader {
    trial run;
    ush_buffer output;
} reader;

static void run_every_verb(void *user) {
    reader *self = user;
    for (const verb *each = all_verbs; each->name; each++) {
        ush_status status = each->input == TAKES_TEXT ? USH_OK : run_verb(&self->run, each);
        self->run.checksum = self->run.checksum * 31 + status;
    }
}

static void threads_agree(void **state) {
    const subject *input = *state;
    reader alone = {.run = {.data = input->file.data, .size = input->file.size}}, readers[THREAD_COUNT];
    void *users[THREAD_COUNT];
    alone.run.writer = ush_buffer_writer(&alone.output);
    run_every_verb(&alone);
    assert_true(alone.run.shader || alone.output.size);
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        readers[i] = (reader){.run = alone.run};
        readers[i].run.checksum = 0;
        readers[i].run.writer = ush_buffer_writer(&readers[i].output);
        /* Half have no context. The others hold the portable paths against the vector ones. */
        ush_context_options portable = {.size = sizeof portable, .portable_only = true};
        assert_true(i % 2 || !ush_context_create(&portable, &readers[i].run.context));
        users[i] = &readers[i];
    }
    run_on_small_stacks(run_every_verb, users, THREAD_COUNT);
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        assert_true(readers[i].run.checksum == alone.run.checksum);
        assert_int_equal(readers[i].output.size, alone.output.size);
        assert_memory_equal(readers[i].output.data, alone.output.data, alone.output.size);
        ush_buffer_free(&readers[i].output);
        ush_context_free(readers[i].run.context);
    }
    end_trial(&alone.run);
    ush_buffer_free(&alone.output);
}

int main(int count, char **names) {
    return sweep_fixtures(threads_agree, count, names);
}
