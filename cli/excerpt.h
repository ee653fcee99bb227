/* Shows where in a text an error is. */
#ifndef CLI_EXCERPT_H
#define CLI_EXCERPT_H

#include <unshade/base.h>

/* Two lines: the error's own, escaped and perhaps shortened, and a caret under its place. */
void put_excerpt(ush_buffer *out, const char *text, size_t size, const ush_error *error);

#endif
