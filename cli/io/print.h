/* Text, gathered in buffers. Running out of memory here ends the program. */
#ifndef CLI_IO_PRINT_H
#define CLI_IO_PRINT_H

#include <unshade/reflection.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index)
#endif

/* Sends the message, removes the unfinished output file, and ends the program. */
_Noreturn void give_up(const char *message);
_Noreturn void run_out_of_memory(void);
/* realloc for an array, which never returns NULL. */
void *resize(void *items, size_t count, size_t item_size);

void put_bytes(ush_buffer *out, const void *bytes, size_t size);
void put_string(ush_buffer *out, const char *string);
void put_spaces(ush_buffer *out, size_t count);
/* With commas between the thousands if `grouped`. */
void put_number(ush_buffer *out, uint64_t value, bool grouped);
/* Such as "1,024 bytes", for the noun " byte". */
void put_count(ush_buffer *out, uint64_t count, const char *noun);
void put_hex(ush_buffer *out, uint64_t value);
void put_hex_bytes(ush_buffer *out, const uint8_t *bytes, size_t size);
PRINTF_LIKE(2) void put_format(ush_buffer *out, const char *format, ...);
/* A shader's string or a file's name, with \xNN for control characters and for bytes that are not UTF-8. */
void put_escaped(ush_buffer *out, const char *string);

typedef enum style { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_ACCENT, STYLE_GOOD, STYLE_BAD } style;

void begin_style(ush_buffer *out, style chosen, bool color);
void end_style(ush_buffer *out, style chosen, bool color);
/* Escaped, as by put_escaped. */
void put_styled(ush_buffer *out, const char *string, style chosen, bool color);

/* As prose spells it, such as "SPIR-V". */
const char *format_title(ush_format format);

#endif
