/* Shows where in a text an error is. */
#ifndef CLI_IO_EXCERPT_H
#define CLI_IO_EXCERPT_H

#include <unshade/base.h>

/* Prints the error. If it has a line number, the line follows, with a caret under the place. */
void report_in_text(const char *file, const void *text, size_t size, const ush_error *error);

#endif
