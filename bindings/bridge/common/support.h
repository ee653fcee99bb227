/* Errors, memory and files for the code in this folder. A failed allocation is an error like any other. */
#ifndef COMMON_SUPPORT_H
#define COMMON_SUPPORT_H

#include <unshade/present.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index)
#endif

/* An error with no position. These return `status`. */
ush_status set_error(ush_error *error, ush_status status, const char *message);
/* A byte that is not printable ASCII becomes a question mark. */
PRINTF_LIKE(3) ush_status format_error(ush_error *error, ush_status status, const char *format, ...);
ush_status lack_memory(ush_error *error);

/* These are false if memory ran out. A buffer that is only appended to is aligned for any type. */
bool append_bytes(ush_buffer *out, const void *bytes, size_t size);
bool append_string(ush_buffer *out, const char *string);
/* Gives a string to free, or NULL. */
char *copy_text(const char *text, size_t length);

uint64_t hash_bytes(const void *bytes, size_t size);

/* What follows the last slash or backslash. */
const char *without_folders(const char *path);

/* All zeros if the shader is not in a container. */
ush_container container_of(const ush_shader *shader);

/* The caller's way to read a regular file, in place of what `bytes` held. */
typedef struct file_reader {
    ush_status (*read)(void *user, const char *path, ush_buffer *bytes, ush_error *error);
    void *user;
} file_reader;

#endif
