#include "present/printer.h"

#include "base/text/unicode.h"

bool ushi_printer_open(printer *print, ush_context *context, bool has_subject,
                       const ush_present_options *options, ush_writer writer, ush_error *error) {
    job *work = &print->job;
    ushi_job_begin(work, context, error);
    COPY_OPTIONS(ush_present_options, &print->options, options, saved_paths);
    print->is_json = print->options.flags & USH_PRESENT_JSON;
    print->visitor = (visitor){.job = work};
    print->out.base = NULL;
    if (!has_subject)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "there is nothing to present");
    if (!ushi_text_open(&print->out, work, writer, 0))
        return false;
    ushi_text_write_in_place(&print->out);
    return ushi_text_open_pool(&print->cell, &work->scratch, 0);
}

ush_status ushi_printer_close(printer *print) {
    if (print->out.base)
        ushi_text_flush(&print->out);
    return ushi_job_end(&print->job);
}

static bool append_to_text(void *user, const void *bytes, size_t size) {
    text *out = user;
    text_bytes(out, bytes, size);
    return !out->job->status;
}

ush_writer ushi_text_writer(text *out) {
    return (ush_writer){append_to_text, out};
}

void ushi_begin_style(const printer *print, text *out, style chosen) {
    static const char *const codes[] = {
        [STYLE_STRONG] = "\033[1m", [STYLE_FAINT] = "\033[2m", [STYLE_ACCENT] = "\033[36m",
        [STYLE_GOOD] = "\033[32m",  [STYLE_BAD] = "\033[31m",
    };
    if (print->options.flags & USH_PRESENT_COLOR && chosen != STYLE_PLAIN)
        text_string(out, codes[chosen]);
}

void ushi_end_style(const printer *print, text *out, style chosen) {
    if (print->options.flags & USH_PRESENT_COLOR && chosen != STYLE_PLAIN)
        TEXT_LITERAL(out, "\033[0m");
}

void ushi_text_styled(const printer *print, text *out, const char *string, style chosen) {
    ushi_begin_style(print, out, chosen);
    ushi_text_name(out, string);
    ushi_end_style(print, out, chosen);
}

void ushi_text_amount(text *out, uint64_t value) {
    if (value < 1000) {
        text_unsigned(out, value);
        return;
    }
    ushi_text_amount(out, value / 1000);
    ushi_text_format(out, ",%03u", (unsigned)(value % 1000));
}

void ushi_text_count(text *out, uint64_t count, const char *noun) {
    ushi_text_amount(out, count);
    ushi_text_format(out, " %s%s", noun, count == 1 ? "" : "s");
}

void ushi_text_hex(text *out, uint64_t value, unsigned least_digits) {
    out->at = ushi_put_hex(PUT_LITERAL(text_reserve(out), "0x"), value, least_digits, LOWER_HEX);
}

void ushi_text_hex_bytes(text *out, const void *bytes, size_t size) {
    for (size_t i = 0; i < size && !out->job->status; i++)
        out->at = ushi_put_hex(text_reserve(out), ((const uint8_t *)bytes)[i], 2, LOWER_HEX);
}

void ushi_text_error_position(text *out, const ush_error *error) {
    if (error->line) {
        ushi_text_format(out, ":%u:%u", error->line, error->column);
    } else if (error->offset != USH_NO_OFFSET) {
        TEXT_LITERAL(out, ": offset ");
        ushi_text_hex(out, error->offset, 1);
    }
    TEXT_LITERAL(out, ": ");
}

void ushi_put_file_name(printer *print) {
    ushi_text_name(&print->out, print->options.file);
    if (print->options.member) {
        text_char(&print->out, '(');
        ushi_text_name(&print->out, print->options.member);
        text_char(&print->out, ')');
    }
}

void ushi_put_file_heading(printer *print, const char *prefix) {
    if (print->options.file) {
        text_string(&print->out, prefix);
        ushi_begin_style(print, &print->out, STYLE_STRONG);
        ushi_put_file_name(print);
        ushi_end_style(print, &print->out, STYLE_STRONG);
        text_char(&print->out, '\n');
    }
}

const char *ushi_non_finite_name(double value) {
    enum { FRACTION_BITS = 52, EXPONENT_BITS = 11 };
    uint64_t bits = double_bits(value);
    if (low_bits(~bits >> FRACTION_BITS, EXPONENT_BITS))
        return NULL;
    return low_bits(bits, FRACTION_BITS) ? "nan" : value < 0 ? "-inf" : "inf";
}

/* The main blocks of combining marks, East Asian scripts and emoji. wcwidth knows more, but only in a
 * UTF-8 locale, and Windows lacks it. */
static uint32_t character_width(uint32_t code) {
    static const struct {
        uint32_t first, last, width;
    } blocks[] = {
        {0x0300, 0x036f, 0}, {0x1100, 0x115f, 2},   {0x1ab0, 0x1aff, 0},   {0x1dc0, 0x1dff, 0},
        {0x200b, 0x200f, 0}, {0x20d0, 0x20ff, 0},   {0x2e80, 0x3098, 2},   {0x3099, 0x309a, 0},
        {0x309b, 0xa4cf, 2}, {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2},   {0xfe00, 0xfe0f, 0},
        {0xfe20, 0xfe2f, 0}, {0xfe30, 0xfe6f, 2},   {0xfeff, 0xfeff, 0},   {0xff00, 0xff60, 2},
        {0xffe0, 0xffe6, 2}, {0x1f300, 0x1f6ff, 2}, {0x1f900, 0x1faff, 2}, {0x20000, 0x3ffff, 2},
    };
    for (size_t i = 0; i < COUNT_OF(blocks) && code >= blocks[i].first; i++)
        if (code <= blocks[i].last)
            return blocks[i].width;
    return 1;
}

size_t ushi_display_width(span piece) {
    size_t width = printable_ascii_length(piece.data, piece.length);
    for (size_t at = width; at < piece.length;) {
        character next = read_character(piece.data + at, piece.length - at);
        width += character_width(next.code);
        at += next.size;
    }
    return width;
}

ush_character ush_read_character(const char *bytes, size_t size) {
    if (!size)
        return (ush_character){0};
    character next = read_character(bytes, size);
    return (ush_character){next.size, character_width(next.code), is_printable(next.code)};
}
