/* The visitor that writes JSON, as RFC 8259 defines it. */
#include "base/table.h"
#include "base/text/unicode.h"
#include "base/text/unmarked.h"
#include "model/field_walk.h"
#include "present/printer.h"

enum { SCHEMA_VERSION = 1, INDENT_STEP = 2 };

static NO_INLINE void break_line(printer *print) {
    text_char(&print->out, '\n');
    ushi_text_spaces(&print->out, (size_t)print->json_depth * INDENT_STEP);
}

/* Writes the comma and the key, and gives the place for the value, with most of a reserve after it. */
FORCE_INLINE char *begin_value(printer *print, const field *row) {
    bool indents = print->options.flags & USH_PRESENT_INDENT;
    char *at = text_reserve(&print->out);
    *at = ',';
    at += print->json_needs_comma;
    print->json_needs_comma = true;
    if (UNLIKELY(indents) && print->json_depth) {
        print->out.at = at;
        break_line(print);
        at = text_reserve(&print->out);
    }
    if (!row->key)
        return at;
    /* Keys are our own words, which need no escapes. */
    *at++ = '"';
    copy_short(at, row->key, row->key_length);
    return put_bytes(at + row->key_length, "\": ", sizeof "\": ") - 2 + indents;
}

static char *put_unicode_escape(char *at, uint32_t code) {
    enum { FIRST_PAIR = 0x10000, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 10 };
    if (code >= FIRST_PAIR) {
        at = put_unicode_escape(at, HIGH_SURROGATE | (code - FIRST_PAIR) >> SURROGATE_BITS);
        code = LOW_SURROGATE | (uint32_t)low_bits(code, SURROGATE_BITS);
    }
    return ushi_put_hex(PUT_LITERAL(at, "\\u"), code, 4, UPPER_HEX);
}

static char *put_character(const printer *print, char *at, const char *bytes, character next,
                           scalar_kind kind) {
    enum { REPLACEMENT_CHARACTER = 0xfffd };
    static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    bool is_ascii_only = print->options.flags & USH_PRESENT_ASCII;
    if (kind == SCALAR_FILE_TEXT && (next.code == NOT_UTF8 || !next.code))
        return ushi_put_hex(PUT_LITERAL(at, "\\\\x"), (uint8_t)*bytes, 2, LOWER_HEX);
    if (next.code == NOT_UTF8)
        return is_ascii_only ? put_unicode_escape(at, REPLACEMENT_CHARACTER)
                             : PUT_LITERAL(at, "\xef\xbf\xbd");
    const char *known = memchr(escaped, *bytes, sizeof escaped - 1);
    if (known)
        return put_bytes(PUT_LITERAL(at, "\\"), &letters[known - escaped], 1);
    if (next.code < ' ' || (is_ascii_only && next.size > 1))
        return put_unicode_escape(at, next.code);
    return put_bytes(at, bytes, next.size);
}

/* Not zero unless all eight are ASCII that needs no escape. The lowest bit that is set is in the first other.
 */
FORCE_INLINE uint64_t bytes_to_look_at(uint64_t bytes) {
    uint64_t below = (bytes - EACH_BYTE(' ')) | ((bytes ^ EACH_BYTE('"')) - EACH_BYTE(1)) |
                     ((bytes ^ EACH_BYTE('\\')) - EACH_BYTE(1));
    return (below | bytes) & EACH_BYTE(0x80);
}

static NO_INLINE char *put_any_text(printer *print, char *at, const char *bytes, const char *end,
                                    scalar_kind kind) {
    while (bytes < end && !print->job.status) {
        at = text_renew(&print->out, at);
        bool has_word = end - bytes >= 8;
        uint64_t word = has_word ? load64(bytes) : (uint8_t)*bytes, others = bytes_to_look_at(word);
        size_t plain = others ? lowest_bit(others) / 8 : 8;
        if (plain) {
            store64(at, word);
            at += plain;
            bytes += plain;
        } else {
            character next = read_character(bytes, (size_t)(end - bytes));
            at = put_character(print, at, bytes, next, kind);
            bytes += next.size;
        }
    }
    return at;
}

/* Most strings are names, which fit the reserve and need no escape. */
FORCE_INLINE char *put_json_string(printer *print, char *at, const char *bytes, size_t size,
                                   scalar_kind kind) {
    *at++ = '"';
    char *end = put_unmarked(at, bytes, size, bytes_to_look_at);
    at = LIKELY(end) ? end : put_any_text(print, at, bytes, bytes + size, kind);
    return PUT_LITERAL(at, "\"");
}

/* Seventeen digits give back any double. A point or an exponent keeps it from being read as an integer. */
static NO_INLINE char *put_real(char *at, double value) {
    const char *name = ushi_non_finite_name(value);
    if (name)
        return PUT_LITERAL(put_string(PUT_LITERAL(at, "\""), name), "\"");
    char *end = ushi_put_general(at, value, 17), *exponent = memchr(at, 'e', (size_t)(end - at));
    if (!exponent)
        return memchr(at, '.', (size_t)(end - at)) ? end : PUT_LITERAL(end, ".0");
    /* "e+20" becomes "e20", and "e-05" becomes "e-5". */
    const char *digits = exponent + 2 + (exponent[2] == '0');
    for (at = exponent + 1 + (exponent[1] == '-'); digits < end;)
        *at++ = *digits++;
    return at;
}

FORCE_INLINE void put_scalar(visitor *visit, const field *row, const scalar *value) {
    printer *print = (printer *)visit;
    uint64_t number = value->number.unsigned_integer;
    char *at = begin_value(print, row);
    switch (value->kind) {
    case SCALAR_NUMBER:
        /* Many parsers stop at 63 bits, so a larger number is a string. */
        at = LIKELY(number <= INT64_MAX) ? put_unsigned(at, number)
                                         : PUT_LITERAL(put_unsigned(PUT_LITERAL(at, "\""), number), "\"");
        break;
    case SCALAR_SIGNED: at = put_signed(at, value->number.integer); break;
    case SCALAR_REAL: at = put_real(at, value->number.real); break;
    case SCALAR_BOOLEAN: at = number ? PUT_LITERAL(at, "true") : PUT_LITERAL(at, "false"); break;
    case SCALAR_NULL: at = PUT_LITERAL(at, "null"); break;
    case SCALAR_STRING:
    case SCALAR_FILE_TEXT: at = put_json_string(print, at, value->bytes, (size_t)number, value->kind); break;
    case SCALAR_BYTES:
        print->out.at = PUT_LITERAL(at, "\"");
        ushi_text_hex_bytes(&print->out, value->bytes, (size_t)number);
        at = PUT_LITERAL(text_reserve(&print->out), "\"");
        break;
    }
    print->out.at = at;
}

static void write_scalar(visitor *visit, const field *row, const scalar *value) {
    put_scalar(visit, row, value);
}

static NO_INLINE void write_each_field(visitor *visit, const field *fields, const void *record) {
    walk_fields(visit, fields, record, put_scalar);
}

/* A few types or source positions are repeated all through a document. Copying one's earlier text is faster
 * than walking its table again, and works until that text is flushed. */
static NO_INLINE void write_shared_fields(visitor *visit, const field *fields, const void *record) {
    printer *print = (printer *)visit;
    text *out = &print->out;
    written_record *last =
        &print->written_records[hash_mix(0, (uintptr_t)record) >> (64 - WRITTEN_RECORD_BITS)];
    char *at = out->at = text_reserve(out);
    written_record now = {fields, record, text_position(out), 0, print->json_needs_comma};
    if (last->record == record && last->fields == fields && last->follows_value == now.follows_value &&
        last->position >= out->written) {
        out->at = put_span(at, (span){out->base + (last->position - out->written), last->length});
        print->json_needs_comma |= last->length != 0;
        return;
    }
    write_each_field(visit, fields, record);
    uint64_t length = text_position(out) - now.position;
    now.length = (uint32_t)length;
    if (length <= TEXT_RESERVE)
        *last = now;
}

FORCE_INLINE void write_fields(visitor *visit, const field *fields, const void *record) {
    if (fields->is_shared && !(((const printer *)visit)->options.flags & USH_PRESENT_INDENT))
        write_shared_fields(visit, fields, record);
    else
        write_each_field(visit, fields, record);
}

FORCE_INLINE void open_bracket(printer *print, const field *row, char bracket) {
    print->out.at = put_bytes(begin_value(print, row), &bracket, 1);
    print->json_depth++;
    print->json_needs_comma = false;
}

FORCE_INLINE void close_bracket(printer *print, char bracket) {
    print->json_depth--;
    if (UNLIKELY(print->options.flags & USH_PRESENT_INDENT) && print->json_needs_comma)
        break_line(print);
    text_char(&print->out, bracket);
    print->json_needs_comma = true;
}

static void write_object(visitor *visit, const field *row, const void *record) {
    open_bracket((printer *)visit, row, '{');
    write_fields(visit, row->fields, record);
    close_bracket((printer *)visit, '}');
}

static void write_array(visitor *visit, const field *row, const void *owner) {
    open_bracket((printer *)visit, row, '[');
    ushi_visit_items(visit, row, owner);
    close_bracket((printer *)visit, ']');
}

static void visit_schema_version(visitor *visit, const field *row, const void *record) {
    (void)record;
    visit_number(visit, row, SCHEMA_VERSION);
}

static void visit_member(visitor *visit, const field *row, const void *record) {
    (void)record;
    const char *member = ((const printer *)visit)->options.member;
    if (member)
        ushi_visit_string(visit, row, member);
}

static void visit_document_body(visitor *visit, const field *row, const void *record) {
    (void)row;
    const document *whole = record;
    visit->scope = whole->scope;
    ushi_visit_fields(visit, whole->fields, whole->record);
}

const field ushi_document_fields[] = {
    {COMPUTED("schema", visit_schema_version)},
    {FIELD(document, file, STRING)},
    {COMPUTED("member", visit_member)},
    {FIELD(document, format, ENUM), .name_of = format_key, .omit = OMIT_ZERO},
    {COMPUTED_INLINE(visit_document_body, NULL)},
    {0},
};

void ushi_write_document(printer *print, const document *whole) {
    print->visitor.scalar = write_scalar;
    print->visitor.fields = write_fields;
    print->visitor.record = write_object;
    print->visitor.list = write_array;
    memset(print->written_records, 0, sizeof print->written_records);
    print->json_depth = 0;
    print->json_needs_comma = false;
    write_object(&print->visitor, &(field){.fields = ushi_document_fields}, whole);
    text_char(&print->out, '\n');
}
