/* Errors, warnings and the status line, for standard error. */
#ifndef CLI_IO_MESSAGE_H
#define CLI_IO_MESSAGE_H

#include "common/support.h"

/* For errno's values. The library does no I/O, so it has no status of its own for these. */
ush_status set_system_error(ush_error *error, const char *action, int number);

/* The option or command that would get past the error, in words that follow its message; or NULL. */
const char *advice_for(const ush_error *error);
/* A whole line for standard error. It is a warning if the status is USH_OK. */
void put_message(ush_buffer *out, const char *file, const ush_error *error);
/* Writes them to standard error, and frees the buffer. */
void send_messages(ush_buffer *messages);
/* Shows a line that the next message wipes; "" wipes it now. One thread at a time may send either. */
void show_status(const char *line);
void report(const char *file, const ush_error *error);
/* These make the error and report it. The second does nothing if `number` is 0, and says whether it is. */
void report_message(const char *file, ush_status status, const char *message);
bool check_system_call(const char *file, const char *action, int number);

#endif
