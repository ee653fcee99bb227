/* The limits of this run, for the library's calls and for the program's own memory and output. */
#ifndef CLI_OPTIONS_LIMIT_H
#define CLI_OPTIONS_LIMIT_H

#include "options/command.h"

enum { DEFAULT_NESTING = 256 };

typedef enum limit_kind { LIMIT_INPUT, LIMIT_MEMORY, LIMIT_OUTPUT, LIMIT_NESTING } limit_kind;

/* These two come before any thread starts or any context is made. */
void adopt_limits(const request *asked);
/* For a command whose text waits in memory. Without --max-output, the memory limit then bounds the text. */
void hold_output_in_memory(void);

/* None of them is zero. */
const limit_set *current_limits(void);
ush_context *create_context(void (*warn)(void *user, const ush_error *warning), void *user);
/* What a thread needs to reach the nesting limit. */
size_t stack_for_nesting(void);
/* The bytes that a description may spell out. Its tables or JSON take several times that. */
uint64_t description_budget(void);

/* `words` come before "the input limit of 100 bytes". It returns USH_ERROR_LIMIT. */
ush_status refuse_at_limit(ush_error *error, const char *words, limit_kind kind);
ush_status check_output_size(uint64_t size, ush_error *error);
/* Without the dashes. NULL unless the error is about a limit that an option sets. */
const char *option_that_raises(const ush_error *error);

/* The last line of defence, for a text or a JSON record that no budget foresaw. Past the memory limit, the
 * guards end the program with a message about the thread's current file. */
void note_current_file(const char *file);
void guard_text(ush_buffer *text, size_t added);
void guard_record_size(uint64_t size);

/* Between these calls, the guard empties either buffer instead, and the second call then refuses the file. */
void begin_expendable_text(const ush_buffer *result, const ush_buffer *cells);
ush_status end_expendable_text(ush_error *error);
bool has_lost_text(void);

#endif
