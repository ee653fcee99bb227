#include "base/text/text.h"

#include "base/text/unicode.h"

#include <stdarg.h>

enum { STREAM_BUFFER = 32 << 10, MARGIN = TEXT_RESERVE + SPAN_CHUNK };

static bool take_buffer(text *out, arena *memory, size_t size) {
    char *buffer = arena_alloc(memory, (uint64_t)size + MARGIN);
    if (!buffer)
        return false;
    out->at = out->base = buffer;
    out->limit = buffer + size;
    return true;
}

bool ushi_text_open(text *out, job *work, ush_writer writer, uint32_t list_flags) {
    *out = (text){.job = work, .writer = writer, .escape_controls = list_flags & USH_LIST_ESCAPE_CONTROLS};
    out->marks = list_flags & USH_LIST_COLOR ? MARKS_COLORS : MARKS_NONE;
    if (!writer.write)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the writer has no callback");
    bool has_buffer = take_buffer(out, &work->scratch, STREAM_BUFFER);
    out->staging = out->base;
    return has_buffer;
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

bool ushi_text_open_discarding(text *out, job *work) {
    return ushi_text_open(out, work, (ush_writer){discard, NULL}, 0);
}

bool ushi_text_open_pool(text *out, arena *memory, size_t expected_size) {
    *out = (text){.job = memory->job, .pool = memory};
    return take_buffer(out, memory, MAX(expected_size, TEXT_RESERVE));
}

static void choose_next_place(text *out) {
    if (out->in_place && out->in_place->capacity - out->in_place->size <= STREAM_BUFFER + MARGIN)
        out->in_place = NULL;
    out->at = out->base = out->in_place ? out->in_place->data + out->in_place->size : out->staging;
    out->limit = out->base + STREAM_BUFFER;
}

void ushi_text_write_in_place(text *out) {
    if (out->writer.write == ush_buffer_writer(NULL).write) {
        out->in_place = out->writer.user;
        choose_next_place(out);
    }
}

static bool hand_over(text *out, size_t size) {
    job *work = out->job;
    if (work->status)
        return false;
    if (out->written > ushi_output_limit(work))
        return OVER_LIMIT(work, USH_LIMIT_OUTPUT, USH_NO_OFFSET,
                          "the output passes the output limit of %llu bytes",
                          (unsigned long long)ushi_output_limit(work));
    if (out->in_place)
        out->in_place->size += size;
    else if (size && !out->writer.write(out->writer.user, out->base, size))
        return FAIL(work, USH_ERROR_STOPPED, USH_NO_OFFSET, "the output could not be written");
    return true;
}

bool ushi_text_flush(text *out) {
    size_t size = (size_t)(out->at - out->base);
    out->at = out->base;
    out->written += size;
    bool is_written = hand_over(out, size);
    if (out->in_place) {
        out->in_place->data[out->in_place->size] = '\0';
        choose_next_place(out);
    }
    return is_written;
}

/* Only the unfinished piece moves; the pieces already taken stay where they are. */
static void move_piece(text *pool) {
    span piece = {pool->base, (size_t)(pool->at - pool->base)};
    if (pool->job->status || !take_buffer(pool, pool->pool, MAX(piece.length * 2, STREAM_BUFFER)))
        pool->at = pool->base = pool->limit;
    else
        pool->at = put_bytes(pool->at, piece.data, piece.length);
}

char *ushi_text_make_room(text *out, char *at) {
    out->at = at;
    if (out->pool)
        move_piece(out);
    else
        ushi_text_flush(out);
    return out->at;
}

char *ushi_text_append(text *out, char *at, const char *bytes, size_t length) {
    at = text_renew(out, at);
    while (length && !out->job->status) {
        size_t step = MIN(length, (size_t)(out->limit - at) + TEXT_RESERVE);
        at = text_renew(out, put_bytes(at, bytes, step));
        bytes += step;
        length -= step;
    }
    return at;
}

void ushi_text_spaces(text *out, size_t count) {
    while (count && !out->job->status) {
        size_t step = MIN(count, TEXT_RESERVE);
        out->at = (char *)memset(text_reserve(out), ' ', step) + step;
        count -= step;
    }
}

/* Tabs and line ends lay out embedded source. A carriage return alone could hide what came before it. */
static bool is_layout(const char *bytes, size_t left) {
    return *bytes == '\t' || *bytes == '\n' || (*bytes == '\r' && left > 1 && bytes[1] == '\n');
}

void ushi_text_foreign(text *out, const char *bytes, size_t length) {
    if (!out->escape_controls) {
        text_bytes(out, bytes, length);
        return;
    }
    for (const char *end = bytes + length; bytes < end;) {
        character next = read_character(bytes, (size_t)(end - bytes));
        bool is_safe = is_printable(next.code) || is_layout(bytes, (size_t)(end - bytes));
        char *at = text_reserve(out);
        for (uint32_t i = 0; i < next.size; i++, bytes++)
            at = is_safe ? put_bytes(at, bytes, 1)
                         : ushi_put_hex(PUT_LITERAL(at, "\\x"), (uint8_t)*bytes, 2, LOWER_HEX);
        out->at = at;
    }
}

void ushi_text_escaped(text *out, const char *bytes, size_t size) {
    for (const char *end = bytes + size; bytes < end && !out->job->status;) {
        const char *start = bytes;
        character next = {0};
        bytes += printable_ascii_length(bytes, (size_t)(end - bytes));
        while (bytes < end && is_printable((next = read_character(bytes, (size_t)(end - bytes))).code))
            bytes += next.size;
        text_bytes(out, start, (size_t)(bytes - start));
        for (uint32_t i = 0; i < next.size && bytes < end; i++)
            out->at = ushi_put_hex(PUT_LITERAL(text_reserve(out), "\\x"), (uint8_t)*bytes++, 2, LOWER_HEX);
    }
}

void ushi_text_name(text *out, const char *string) {
    if (string && !out->job->status)
        ushi_text_escaped(out, string, strlen(string));
}

char *ushi_put_word_column(char *at, const char *word, size_t width) {
    return put_column(at, word, strlen(word), width);
}

char *ushi_put_name_column(text *out, char *at, const char *name, size_t width) {
    size_t length = strlen(name);
    if (LIKELY(length <= MAX_SPACES && !out->escape_controls)) {
        at = put_bytes(text_renew(out, at), name, length);
    } else {
        out->at = at;
        ushi_text_foreign(out, name, length);
        at = text_reserve(out);
    }
    return put_spaces(at, width > length ? width - length : 0);
}

/* A negative width pads on the right. Zeros go after a sign. */
static void write_padded(text *out, const char *bytes, size_t length, int width, bool zeros) {
    enum { SHORT_FIELD = 64 };
    size_t columns = (size_t)(width < 0 ? -width : width), padding = columns > length ? columns - length : 0;
    if (LIKELY(length + padding <= SHORT_FIELD && !zeros && !out->escape_controls)) {
        char *at = memset(text_reserve(out), ' ', SHORT_FIELD);
        memcpy(at + (width > 0 ? padding : 0), bytes, length);
        out->at = at + length + padding;
        return;
    }
    if (width > 0 && zeros) {
        for (; *bytes == '-'; length--)
            text_char(out, *bytes++);
        while (padding--)
            text_char(out, '0');
    } else if (width > 0) {
        ushi_text_spaces(out, padding);
    }
    ushi_text_foreign(out, bytes, length);
    if (width < 0)
        ushi_text_spaces(out, padding);
}

static const char *write_conversion(text *out, const char *format, va_list *arguments) {
    bool on_left = *format == '-', zeros = *format == '0';
    int width = 0;
    for (format += on_left; is_digit(*format) || *format == '*'; format++)
        width = *format == '*' ? va_arg(*arguments, int) : width * 10 + (*format - '0');

    char number[NUMBER_ROOM];
    const char *first = number, *end = number + 1;
    switch (*format) {
    case 's':
        first = va_arg(*arguments, const char *);
        end = first + strlen(first);
        break;
    case 'c': number[0] = (char)va_arg(*arguments, int); break;
    case 'd': end = put_signed(number, va_arg(*arguments, int)); break;
    case 'u': end = put_unsigned(number, va_arg(*arguments, unsigned)); break;
    case 'x': end = ushi_put_hex(number, va_arg(*arguments, unsigned), 1, LOWER_HEX); break;
    case 'l':
        end = put_unsigned(number, va_arg(*arguments, unsigned long long));
        format += 2;
        break;
    default: number[0] = *format; break;
    }
    write_padded(out, first, (size_t)(end - first), on_left && width > 0 ? -width : width, zeros);
    return format + 1;
}

void ushi_text_format(text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    while (*format) {
        /* Formats are ours, and far shorter than the reserve. */
        const char *conversion = strchr(format, '%');
        size_t length = conversion ? (size_t)(conversion - format) : strlen(format);
        out->at = put_bytes(text_reserve(out), format, length);
        format += length;
        if (*format)
            format = write_conversion(out, format + 1, &arguments);
    }
    va_end(arguments);
}
