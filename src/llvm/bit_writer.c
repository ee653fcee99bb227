#include "llvm/bit_writer.h"

enum { ID_WIDTH = 4, TOP_ID_WIDTH = 2, MOST_FORMATS = 4 };

/* A field's encoding and width in one byte. A fixed field of no width is as wide as a type's number. */
#define FIXED(width) (ENCODING_FIXED << 4 | (width))
#define VBR(width) (ENCODING_VBR << 4 | (width))
#define TYPE FIXED(0)
#define CHAR6 (ENCODING_CHAR6 << 4 | 6)

typedef struct record_form {
    uint8_t block, code;
    uint8_t scalar_count, scalars[MOST_FORMATS];
    uint8_t elements; /* Of the array that follows the scalars; 0 if there is none. */
} record_form;

/* By block. */
static const record_form record_forms[] = {
    {BLOCK_CONSTANTS, CONSTANT_SET_TYPE, 1, {TYPE}, 0},
    {BLOCK_CONSTANTS, CONSTANT_INTEGER, 1, {VBR(8)}, 0},
    {BLOCK_CONSTANTS, CONSTANT_NULL, 0, {0}, 0},
    {BLOCK_FUNCTION, FUNCTION_BINARY, 4, {VBR(6), VBR(6), FIXED(4), FIXED(7)}, 0},
    {BLOCK_FUNCTION, FUNCTION_BINARY, 3, {VBR(6), VBR(6), FIXED(4)}, 0},
    {BLOCK_FUNCTION, FUNCTION_EXTRACT_VALUE, 2, {VBR(6), FIXED(3)}, 0},
    {BLOCK_FUNCTION, FUNCTION_CAST, 3, {VBR(6), TYPE, FIXED(4)}, 0},
    {BLOCK_FUNCTION, FUNCTION_LOAD, 4, {VBR(6), TYPE, VBR(4), FIXED(1)}, 0},
    {BLOCK_FUNCTION, FUNCTION_GEP, 2, {FIXED(1), TYPE}, VBR(6)},
    {BLOCK_SYMBOLS, SYMBOL_VALUE, 1, {VBR(8)}, CHAR6},
    {BLOCK_SYMBOLS, SYMBOL_VALUE, 1, {VBR(8)}, FIXED(8)},
    {BLOCK_SYMBOLS, SYMBOL_BLOCK, 1, {VBR(8)}, CHAR6},
    {BLOCK_METADATA, METADATA_STRING, 0, {0}, FIXED(8)},
    {BLOCK_METADATA, METADATA_NAME, 0, {0}, FIXED(8)},
    {BLOCK_TYPES, TYPE_STRUCT_NAME, 0, {0}, CHAR6},
    {BLOCK_TYPES, TYPE_STRUCT_NAME, 0, {0}, FIXED(8)},
    {BLOCK_TYPES, TYPE_NAMED_STRUCT, 1, {FIXED(1)}, TYPE},
    {BLOCK_TYPES, TYPE_FUNCTION, 1, {FIXED(1)}, TYPE},
};

/* No field takes more than this many bytes, so room is made once a record. */
enum { FIELD_ROOM = 12, RECORD_ROOM = 64 };

static bool make_room(bit_writer *writer, uint64_t field_count) {
    return VECTOR_RESERVE(&writer->job->scratch, &writer->bytes, field_count * FIELD_ROOM + RECORD_ROOM) &&
           !writer->job->status;
}

/* `width` is at most 32. The word is stored whether or not it is full, which saves a branch. */
FORCE_INLINE void put_bits(bit_writer *writer, uint64_t value, unsigned width) {
    uint64_t pending = writer->pending | value << writer->pending_count;
    unsigned count = writer->pending_count + width, full = count & 32;
    uint8_t *word = writer->bytes.items + writer->bytes.count;
    writer->bytes.count += full / 8;
    writer->pending = pending >> full;
    writer->pending_count = count & 31;
    store32(word, (uint32_t)pending);
}

FORCE_INLINE void put_vbr(bit_writer *writer, uint64_t value, unsigned width) {
    uint64_t more = UINT64_C(1) << (width - 1);
    for (; value >= more; value >>= width - 1)
        put_bits(writer, (value & (more - 1)) | more, width);
    put_bits(writer, value, width);
}

/* Most numbers take one to four pieces, which are spread out with no branch on how many. */
FORCE_INLINE void put_vbr6(bit_writer *writer, uint64_t value) {
    if (UNLIKELY(value >> 20)) {
        put_vbr(writer, value, 6);
        return;
    }
    unsigned later_bits = (highest_bit(value | 1) * 13 >> 6) * 6; /* Dividing by five. */
    uint64_t pieces = (value & 0x1f) | (value & 0x3e0) << 1 | (value & 0x7c00) << 2 | (value & 0xf8000) << 3;
    put_bits(writer, pieces | 0x20820U >> (18 - later_bits), later_bits + 6);
}

static void align_to_word(bit_writer *writer) {
    put_bits(writer, 0, (32 - writer->pending_count) % 32);
}

/* 64 for a character that has no six-bit code. */
static inline unsigned char6_code(uint64_t c) {
    unsigned code = c == '.' ? 62 : 63U + (c != '_');
    code = c - 'a' < 26 ? (unsigned)(c - 'a') : code;
    code = c - 'A' < 26 ? (unsigned)(c - 'A' + 26) : code;
    return c - '0' < 10 ? (unsigned)(c - '0' + 52) : code;
}

static unsigned width_of(const bit_writer *writer, uint8_t format) {
    return format == TYPE ? writer->type_width : format & 15U;
}

static inline bool field_fits(const bit_writer *writer, uint8_t format, uint64_t value) {
    return format >> 4 == ENCODING_VBR || !(value >> width_of(writer, format));
}

static bool record_fits(const bit_writer *writer, const record_form *form) {
    uint32_t count = writer->fields.count;
    if (count < form->scalar_count || (count > form->scalar_count && !form->elements))
        return false;
    const uint64_t *fields = writer->fields.items;
    for (uint32_t i = 0; i < form->scalar_count; i++)
        if (!field_fits(writer, form->scalars[i], fields[i]))
            return false;
    uint64_t all = 0;
    for (uint32_t i = form->scalar_count; i < count; i++)
        all |= form->elements == CHAR6 ? char6_code(fields[i]) : fields[i];
    return form->elements >> 4 == ENCODING_VBR || !(all >> width_of(writer, form->elements));
}

FORCE_INLINE void put_field(bit_writer *writer, uint8_t format, uint64_t value) {
    if (format == VBR(6))
        put_vbr6(writer, value);
    else if (format >> 4 == ENCODING_VBR)
        put_vbr(writer, value, format & 15U);
    else
        put_bits(writer, format == CHAR6 ? char6_code(value) : value, width_of(writer, format));
}

/* The writer is a copy, which the compiler can keep in registers while bytes are stored. */
FORCE_INLINE void put_record(bit_writer *writer, uint32_t code, const record_form *form, uint32_t id) {
    const uint64_t *fields = writer->fields.items;
    uint32_t count = writer->fields.count;
    put_bits(writer, id, ID_WIDTH);
    if (!form) {
        put_vbr6(writer, code);
        put_vbr6(writer, count);
        for (uint32_t i = 0; i < count; i++)
            put_vbr6(writer, fields[i]);
        return;
    }
    for (uint32_t i = 0; i < form->scalar_count; i++)
        put_field(writer, form->scalars[i], fields[i]);
    if (form->elements)
        put_vbr(writer, count - form->scalar_count, 6);
    uint32_t i = form->scalar_count;
    if (form->elements == FIXED(8))
        for (; i + 4 <= count; i += 4)
            put_bits(writer, fields[i] | fields[i + 1] << 8 | fields[i + 2] << 16 | fields[i + 3] << 24, 32);
    for (; i < count; i++)
        put_field(writer, form->elements, fields[i]);
}

void ushi_end_record(bit_writer *writer, uint32_t code) {
    if (make_room(writer, writer->fields.count)) {
        const record_form *forms = &record_forms[writer->open[writer->depth - 1].first_abbreviation];
        uint32_t count = writer->open[writer->depth - 1].abbreviation_count, chosen = 0;
        while (chosen < count && (forms[chosen].code != code || !record_fits(writer, &forms[chosen])))
            chosen++;
        bit_writer local = {.bytes = writer->bytes,
                            .pending = writer->pending,
                            .pending_count = writer->pending_count,
                            .fields = writer->fields,
                            .type_width = writer->type_width};
        put_record(&local, code, chosen < count ? &forms[chosen] : NULL,
                   chosen < count ? FIRST_ABBREVIATION + chosen : UNABBREVIATED);
        writer->bytes.count = local.bytes.count;
        writer->pending = local.pending;
        writer->pending_count = local.pending_count;
    }
    writer->fields.count = 0;
}

void ushi_add_characters(bit_writer *writer, ush_llvm_string string) {
    if (!VECTOR_RESERVE(&writer->job->scratch, &writer->fields, string.length))
        return;
    uint64_t *out = writer->fields.items + writer->fields.count;
    writer->fields.count += (uint32_t)string.length;
    for (size_t i = 0; i < string.length; i++)
        out[i] = (uint8_t)string.data[i];
}

void ushi_begin_block(bit_writer *writer, uint32_t id) {
    if (make_room(writer, 0)) {
        put_bits(writer, ENTER_BLOCK, writer->depth ? ID_WIDTH : TOP_ID_WIDTH);
        put_vbr(writer, id, 8);
        put_vbr(writer, ID_WIDTH, 4);
        align_to_word(writer);
        put_bits(writer, 0, 32);
    }
    uint32_t first = 0, end;
    while (first < COUNT_OF(record_forms) && record_forms[first].block != id)
        first++;
    for (end = first; end < COUNT_OF(record_forms) && record_forms[end].block == id;)
        end++;
    writer->open[writer->depth++] = (open_block){writer->bytes.count, first, end - first};
}

void ushi_end_block(bit_writer *writer) {
    uint32_t start = writer->open[--writer->depth].start;
    if (make_room(writer, 0)) {
        put_bits(writer, END_BLOCK, ID_WIDTH);
        align_to_word(writer);
        store32(writer->bytes.items + start - 4, (writer->bytes.count - start) / 4);
    }
}

static void put_format(bit_writer *writer, uint8_t format) {
    put_bits(writer, (uint64_t)(format >> 4) << 1, 4);
    if (format >> 4 <= ENCODING_VBR)
        put_vbr(writer, width_of(writer, format), 5);
}

static void define_form(bit_writer *writer, const record_form *form) {
    put_bits(writer, DEFINE_ABBREVIATION, ID_WIDTH);
    put_vbr(writer, 1U + form->scalar_count + (form->elements ? 2 : 0), 5);
    put_bits(writer, 1, 1);
    put_vbr(writer, form->code, 8);
    for (uint32_t i = 0; i < form->scalar_count; i++)
        put_format(writer, form->scalars[i]);
    if (form->elements) {
        put_format(writer, ENCODING_ARRAY << 4);
        put_format(writer, form->elements);
    }
}

bool ushi_bit_writer_begin(bit_writer *writer, job *work, uint32_t type_count, size_t expected_size) {
    *writer = (bit_writer){.job = work, .type_width = highest_bit(type_count | 1) + 1};
    if (!make_room(writer, expected_size / FIELD_ROOM) ||
        !VECTOR_RESERVE(&work->scratch, &writer->fields, 256))
        return false;
    put_bits(writer, load32(BITCODE_MAGIC), 32);
    ushi_begin_block(writer, BLOCK_MODULE);
    add_field(writer, 1); /* Operands are relative. */
    ushi_end_record(writer, MODULE_VERSION);
    ushi_begin_block(writer, BLOCK_INFO);
    for (size_t i = 0; i < COUNT_OF(record_forms); i++) {
        if (!i || record_forms[i].block != record_forms[i - 1].block) {
            add_field(writer, record_forms[i].block);
            ushi_end_record(writer, BLOCK_INFO_SET_BLOCK);
        }
        if (make_room(writer, 0))
            define_form(writer, &record_forms[i]);
    }
    ushi_end_block(writer);
    return !work->status;
}
