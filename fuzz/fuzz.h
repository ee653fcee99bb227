/* What the fuzz targets share. Each is one file that defines LLVMFuzzerTestOneInput. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "support/verbs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A broken promise is a finding, like a crash. `error` may be NULL. */
#define REQUIRE(condition, error) ((condition) ? (void)0 : fuzz_fail(#condition, error, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const ush_error *error, const char *file, int line);

/* One for the whole run, with limits low enough that reaching them is quick. */
ush_context *fuzz_context(void);

/* A refusal must have a status and a message that agree with what the call returned. Gives `status`. */
ush_status fuzz_check_refusal(ush_status status, const ush_error *error);

/* Runs each verb that takes a binary. */
void fuzz_every_verb(const void *data, size_t size);

/* Runs one verb. Its output replaces what `out` held, and `like` may be NULL. */
ush_status fuzz_verb(const char *name, const void *data, size_t size, const ush_shader *like, ush_buffer *out,
                     ush_error *error);

bool same_bytes(const ush_buffer *a, const ush_buffer *b);

#endif
