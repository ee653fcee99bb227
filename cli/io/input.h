/* Reads a file whole, into memory that is used again for the next. */
#ifndef CLI_IO_INPUT_H
#define CLI_IO_INPUT_H

#include "common/support.h"
#include "options/command.h"
#include "platform/system.h"

#include <string.h>

/* Starts as all zeros. */
typedef struct input {
    uint8_t *data;
    size_t size, capacity;
    file_facts facts;
} input;

typedef ush_status input_reader(input *in, const char *path, ush_error *error);

/* "-" is standard input. UTF-16 with a byte-order mark, as PowerShell's > writes it, becomes UTF-8. */
ush_status input_read(input *in, const char *path, ush_error *error);
/* Does the same for the rest of an open file, whose first `in->size` bytes `in` already has. */
ush_status input_read_rest(input *in, int file, ush_error *error);
/* For data that must stay as it is, whatever it starts with. */
ush_status input_read_bytes(input *in, const char *path, ush_error *error);
void input_free(input *in);

static inline bool starts_as_utf16(const void *data, size_t size) {
    return size >= 2 && (!memcmp(data, "\xff\xfe", 2) || !memcmp(data, "\xfe\xff", 2));
}

/* For the code that the program shares with the bindings. It refuses what is not a regular file. */
extern const file_reader regular_files;

#endif
