/* Reads a file whole, into memory that is used again for the next. */
#ifndef CLI_IO_INPUT_H
#define CLI_IO_INPUT_H

#include "options/command.h"
#include "platform/system.h"

/* Starts as all zeros. */
typedef struct input {
    uint8_t *data;
    size_t size, capacity;
    file_facts facts;
} input;

/* "-" is standard input. */
ush_status input_read(input *in, const char *path, ush_error *error);
void input_free(input *in);

/* All zeros if the shader is not in a container. */
ush_container container_of(const ush_shader *shader);

#endif
