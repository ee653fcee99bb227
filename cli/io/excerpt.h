/* Shows where in a text an error is. */
#ifndef CLI_IO_EXCERPT_H
#define CLI_IO_EXCERPT_H

#include <unshade/base.h>

/* As report. If the error has a line, that follows, escaped and perhaps shortened, with a caret under it. */
void report_in_text(const char *file, const void *text, size_t size, const ush_error *error);

#endif
