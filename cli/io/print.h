/* Text, gathered in buffers. Running out of memory here ends the program. */
#ifndef CLI_IO_PRINT_H
#define CLI_IO_PRINT_H

#include "common/support.h"

/* Says so, removes the unfinished output file, and ends the program. */
_Noreturn void run_out_of_memory(void);
/* realloc for an array, which never returns NULL. */
void *resize(void *items, size_t count, size_t item_size);
/* Nor do these. Free what they give. */
void *allocate_zeroed(size_t count, size_t item_size);
void *copy_bytes(const void *bytes, size_t size);

void put_bytes(ush_buffer *out, const void *bytes, size_t size);
void put_string(ush_buffer *out, const char *string);
void put_spaces(ush_buffer *out, size_t count);
PRINTF_LIKE(2) void put_format(ush_buffer *out, const char *format, ...);
/* A shader's string or a file's name, with \xNN for control characters and for bytes that are not UTF-8. */
void put_escaped(ush_buffer *out, const char *string);

#endif
