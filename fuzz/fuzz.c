#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fuzz_fail(const char *condition, const ush_error *error, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    if (error && error->status)
        (void)fprintf(stderr, "offset %llu, line %u: %s\n", (unsigned long long)error->offset,
                      (unsigned)error->line, error->message);
    abort();
}

static void check_message(void *user, const ush_error *error) {
    (void)user;
    REQUIRE(error->message[0] && memchr(error->message, 0, sizeof error->message), NULL);
    for (const char *c = error->message; *c; c++)
        REQUIRE(*c >= ' ' && *c <= '~', error);
}

ush_context *fuzz_context(void) {
    static ush_context *context;
    ush_context_options options = {
        .size = sizeof options, .warn = check_message, .max_memory = 32 << 20, .max_output = 8 << 20};
    if (!context)
        REQUIRE(ush_context_create(&options, &context) == USH_OK, NULL);
    return context;
}

ush_status fuzz_check_refusal(ush_status status, const ush_error *error) {
    REQUIRE(status == error->status, error);
    REQUIRE(status != USH_ERROR_MEMORY && status != USH_ERROR_STOPPED, error);
    if (status)
        check_message(NULL, error);
    return status;
}

void fuzz_every_verb(const void *data, size_t size) {
    trial input = {.context = fuzz_context(), .data = data, .size = size, .writer = discarding_writer()};
    for (const verb *each = all_verbs; each->name; each++)
        if (each->input != TAKES_TEXT)
            fuzz_check_refusal(run_verb(&input, each), &input.error);
    end_trial(&input);
}

ush_status fuzz_verb(const char *name, const void *data, size_t size, const ush_shader *like, ush_buffer *out,
                     ush_error *error) {
    trial input = {fuzz_context(), data, size, like, .writer = ush_buffer_writer(out)};
    out->size = 0;
    ush_status status = fuzz_check_refusal(run_verb(&input, find_verb(name)), &input.error);
    end_trial(&input);
    if (error)
        *error = input.error;
    return status;
}

bool same_bytes(const ush_buffer *a, const ush_buffer *b) {
    return a->size == b->size && (!a->size || memcmp(a->data, b->data, a->size) == 0);
}
