/* Text output. A printer reserves room once, then writes a whole line through a plain pointer.
 *
 * A text either streams to a writer, or is a pool that keeps pieces in an arena to be copied many times.
 * Reserving cannot fail. After an error the text discards what it is given, and the job holds the error. */
#ifndef USH_BASE_TEXT_TEXT_H
#define USH_BASE_TEXT_TEXT_H

#include "base/job.h"
#include "base/text/number.h"

/* Bytes that may be written after each reserve. */
enum { TEXT_RESERVE = 1024 };

/* What a listing's printer puts around its tokens: see marks.h. */
typedef enum text_marks { MARKS_NONE, MARKS_COLORS, MARKS_TOKENS } text_marks;

typedef struct text {
    char *at;
    char *limit; /* While `at` is not past this, TEXT_RESERVE bytes are free. */
    char *base;  /* The first byte not yet flushed or taken. */
    job *job;
    ush_writer writer;
    arena *pool;
    ush_buffer *in_place; /* The writer's buffer, while the text is written straight into it. */
    char *staging;
    uint64_t written;
    bool escape_controls;
    text_marks marks;
    struct line_hook *hook; /* Or NULL. */
} text;

/* A printer calls these before each line of code, and before the line's last line feed. They may write to the
 * text. The key says which line it is, in a way that each format chooses. */
typedef struct line_hook {
    void (*begin)(struct line_hook *self, text *out, uint32_t key);
    void (*end)(struct line_hook *self, text *out);
    /* A run of keys that it has nothing to add to. For those it is not called. */
    uint32_t first_quiet_key, quiet_key_count;
    bool is_quiet;
} line_hook;

/* A piece of text that may be read SPAN_CHUNK bytes past its end, so that it is copied in whole chunks. */
typedef struct span {
    const char *data;
    size_t length;
} span;

enum { SPAN_CHUNK = 32 };

bool ushi_text_open(text *out, job *work, ush_writer writer, uint32_t list_flags);
/* For a check that runs a printer only to see whether it fails. */
bool ushi_text_open_discarding(text *out, job *work);
bool ushi_text_open_pool(text *out, arena *memory, size_t expected_size);
/* Spares a copy where the writer is a ush_buffer with room left from earlier use. For a text that has just
 * been opened, and that will be flushed even if the job fails. */
void ushi_text_write_in_place(text *out);
/* Hands the rest to the writer, unless the job has failed. */
bool ushi_text_flush(text *out);
char *ushi_text_make_room(text *out, char *at);

/* For a loop that keeps its own pointer, and stores it back to `out->at` when done. */
static inline char *text_renew(text *out, char *at) {
    return UNLIKELY(at > out->limit) ? ushi_text_make_room(out, at) : at;
}

static inline char *text_reserve(text *out) {
    return text_renew(out, out->at);
}

static inline char *begin_code_line(text *out, char *at, uint32_t key) {
    if (LIKELY(!out->hook) ||
        (out->hook->is_quiet = key - out->hook->first_quiet_key < out->hook->quiet_key_count))
        return at;
    out->at = at;
    out->hook->begin(out->hook, out, key);
    return text_reserve(out);
}

/* Also writes the line feed. */
static inline char *end_code_line(text *out, char *at) {
    if (UNLIKELY(out->hook) && !out->hook->is_quiet) {
        out->at = at;
        out->hook->end(out->hook, out);
        at = text_reserve(out);
    }
    *at = '\n';
    return at + 1;
}

/* Returns what was written to a pool since the last call. */
static inline span text_take(text *pool) {
    span piece = {pool->base, (size_t)(pool->at - pool->base)};
    pool->base = pool->at;
    return piece;
}

static inline char *put_bytes(char *at, const void *bytes, size_t length) {
    memcpy(at, bytes, length);
    return at + length;
}

#define PUT_LITERAL(at, literal) put_bytes(at, "" literal, sizeof(literal) - 1)
#define TEXT_LITERAL(out, literal) ((void)((out)->at = PUT_LITERAL(text_reserve(out), literal)))

static inline char *put_string(char *at, const char *string) {
    return put_bytes(at, string, strlen(string));
}

/* A word in a table, which one fixed copy writes. */
typedef struct short_word {
    char text[15];
    uint8_t length;
} short_word;

#define SHORT_WORD(literal) \
    { literal, sizeof(literal) - 1 }

static inline char *put_short_word(char *at, const short_word *word) {
    memcpy(at, word, sizeof *word);
    return at + word->length;
}

/* In a pool, the bytes past a span's end may be the very place that it is copied to. Compilers inline
 * a memmove of half a chunk, but not of a whole one. */
static inline void copy_chunk(char *to, const char *from) {
#ifdef __wasm_simd128__ /* There, clang moves only eight bytes at a time. */
    typedef char lanes __attribute__((vector_size(SPAN_CHUNK), aligned(1), may_alias));
    *(lanes *)to = *(const lanes *)from;
#else
    memmove(to, from, SPAN_CHUNK / 2);
    memmove(to + SPAN_CHUNK / 2, from + SPAN_CHUNK / 2, SPAN_CHUNK / 2);
#endif
}

/* For a span known to fit the reserve. */
static inline char *put_span(char *at, span piece) {
    copy_chunk(at, piece.data);
    for (size_t done = SPAN_CHUNK; UNLIKELY(done < piece.length); done += SPAN_CHUNK)
        copy_chunk(at + done, piece.data + done);
    return at + piece.length;
}

/* Appends any number of bytes at `at`, and renews the reserve. */
char *ushi_text_append(text *out, char *at, const char *bytes, size_t length);

/* Appends a span of any length, and leaves at least half the reserve. */
static inline char *text_span(text *out, char *at, span piece) {
    if (UNLIKELY(at > out->limit || piece.length > TEXT_RESERVE / 4))
        return ushi_text_append(out, at, piece.data, piece.length);
    return put_span(at, piece);
}

static inline void text_bytes(text *out, const char *bytes, size_t length) {
    out->at = ushi_text_append(out, out->at, bytes, length);
}

static inline void text_string(text *out, const char *string) {
    text_bytes(out, string, strlen(string));
}

static inline void text_char(text *out, char c) {
    out->at = text_reserve(out);
    *out->at++ = c;
}

static inline void text_unsigned(text *out, uint64_t value) {
    out->at = put_unsigned(text_reserve(out), value);
}

/* How many bytes a streaming text has been given. */
static inline uint64_t text_position(const text *out) {
    return out->written + (uint64_t)(out->at - out->base);
}

enum { MAX_SPACES = 64 };

/* `count` is at most MAX_SPACES. */
static inline char *put_spaces(char *at, size_t count) {
    return (char *)memset(at, ' ', MAX_SPACES) + count;
}

/* Right-aligned in a column of at most eight characters, which a longer number overflows. */
static inline char *put_number_column(char *at, uint32_t value, unsigned width) {
    uint64_t digits = eight_digits(value % 100000000);
    unsigned leading_zeros = lowest_bit(digits | UINT64_C(1) << 56) / 8;
    if (UNLIKELY(value >= 100000000 || leading_zeros < 8 - width))
        return put_unsigned(at, value);
    /* '0' and ' ' differ only in bit 4, so this turns the leading zeros into spaces. */
    uint64_t blanks = low_bits(UINT64_C(0x1010101010101010), leading_zeros * 8);
    store64(at, ((digits | EIGHT_ZEROS) ^ blanks) >> (8 - width) * 8);
    return at + width;
}

/* Right-aligned. For text of our own, no longer than MAX_SPACES. */
static inline char *put_column(char *at, const char *word, size_t length, size_t width) {
    return put_bytes(put_spaces(at, width > length ? width - length : 0), word, length);
}

char *ushi_put_word_column(char *at, const char *word, size_t width);
/* Left-aligned, for a string from a shader. It leaves at least half the reserve. */
char *ushi_put_name_column(text *out, char *at, const char *name, size_t width);

void ushi_text_spaces(text *out, size_t count);
/* Writes a shader's string. For a terminal, control characters and changes of direction are escaped. */
void ushi_text_foreign(text *out, const char *bytes, size_t length);
/* A shader's string or a file's name, with \xNN for all that is not printable. NULL writes nothing. */
void ushi_text_escaped(text *out, const char *bytes, size_t size);
void ushi_text_name(text *out, const char *string);
/* A small printf: %s (escaped like a shader's string), %c, %d, %u, %x and %llu, with a width or `*`, and the
 * flags `-` and `0`. */
PRINTF_LIKE(2) void ushi_text_format(text *out, const char *format, ...);

#endif
