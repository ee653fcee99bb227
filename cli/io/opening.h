/* Opens an input as the command line asks. */
#ifndef CLI_IO_OPENING_H
#define CLI_IO_OPENING_H

#include "options/command.h"

/* A wrapper that holds no shader is refused, unless the command describes wrappers. */
ush_status open_shader(const command_line *options, ush_context *context, const void *data, size_t size,
                       ush_shader **shader, ush_error *error);

#endif
