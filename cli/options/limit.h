/* The limits of this run, for the library's calls and for the program's own memory and output. */
#ifndef CLI_OPTIONS_LIMIT_H
#define CLI_OPTIONS_LIMIT_H

#include "options/command.h"

enum { DEFAULT_NESTING = 256 };

typedef enum limit_kind { LIMIT_INPUT, LIMIT_MEMORY, LIMIT_OUTPUT, LIMIT_NESTING } limit_kind;

/* These two come before any thread starts or any context is made. */
void adopt_limits(const command_line *options);
/* For a command whose text waits in memory. Without --max-output, the memory limit then bounds the text. */
void hold_output_in_memory(void);

/* None of them is zero. */
const limit_set *current_limits(void);
ush_context *create_context(void (*warn)(void *user, const ush_error *warning), void *user);
/* For a trial edit, whose result is only looked at. */
ush_context *create_forcing_context(void);
/* What a thread needs to reach the nesting limit. */
size_t stack_for_nesting(void);

/* `words` come before "the input limit of 100 bytes". It returns USH_ERROR_LIMIT. */
ush_status refuse_at_limit(ush_error *error, const char *words, limit_kind kind);
ush_status check_output_size(uint64_t size, ush_error *error);

#endif
