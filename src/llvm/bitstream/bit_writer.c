/* Writes records and blocks, with the abbreviations that LLVM's own writer defines. */
#include "llvm/bitstream/bit_writer.h"

#include "base/text/source.h"

enum { ID_WIDTH = 4, TOP_ID_WIDTH = 2, MAX_FORMATS = 4 };

/* A field's encoding and width in one byte. A fixed field of no width is as wide as a type's number. */
#define FIXED(width) (ENCODING_FIXED << 4 | (width))
#define VBR(width) (ENCODING_VBR << 4 | (width))
#define TYPE FIXED(0)
#define CHAR6 (ENCODING_CHAR6 << 4 | 6)

typedef struct record_form {
    uint8_t block, code;
    uint8_t scalar_count, scalars[MAX_FORMATS];
    uint8_t elements; /* Of the array that follows the scalars; 0 if there is none. */
} record_form;

/* The commonest records have code of their own, which the compiler derives from their forms. */
enum { FIRST_FUNCTION_FORM = 3, FLAGGED_BINARY_FORM = FIRST_FUNCTION_FORM, BINARY_FORM, EXTRACT_VALUE_FORM };

/* By block. */
static const record_form record_forms[] = {
    {BLOCK_CONSTANTS, CONSTANT_SET_TYPE, 1, {TYPE}, 0},
    {BLOCK_CONSTANTS, CONSTANT_INTEGER, 1, {VBR(8)}, 0},
    {BLOCK_CONSTANTS, CONSTANT_NULL, 0, {0}, 0},
    [FLAGGED_BINARY_FORM] = {BLOCK_FUNCTION, FUNCTION_BINARY, 4, {VBR(6), VBR(6), FIXED(4), FIXED(7)}, 0},
    [BINARY_FORM] = {BLOCK_FUNCTION, FUNCTION_BINARY, 3, {VBR(6), VBR(6), FIXED(4)}, 0},
    [EXTRACT_VALUE_FORM] = {BLOCK_FUNCTION, FUNCTION_EXTRACT_VALUE, 2, {VBR(6), FIXED(3)}, 0},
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

/* Where the next bits go. It is a local, so that it stays in registers while bytes are stored. */
typedef struct bit_cursor {
    uint8_t *at;
    uint64_t pending;
    unsigned count, type_width;
} bit_cursor;

FORCE_INLINE bool make_room(bit_writer *writer, uint64_t field_count) {
    return VECTOR_RESERVE(&writer->job->scratch, &writer->bytes, field_count * FIELD_ROOM + RECORD_ROOM) &&
           !writer->job->status;
}

FORCE_INLINE bit_cursor take_cursor(const bit_writer *writer) {
    return (bit_cursor){writer->bytes.items + writer->bytes.count, writer->pending, writer->pending_count,
                        writer->type_width};
}

FORCE_INLINE void return_cursor(bit_writer *writer, bit_cursor bits) {
    writer->bytes.count = (uint32_t)(bits.at - writer->bytes.items);
    writer->pending = bits.pending;
    writer->pending_count = bits.count;
}

/* `width` is at most 56. Eight bytes are stored however many are full, which saves a branch. */
FORCE_INLINE void put_bits(bit_cursor *bits, uint64_t value, unsigned width) {
    uint64_t pending = bits->pending | value << bits->count;
    unsigned count = bits->count + width;
    store64(bits->at, pending);
    bits->at += count / 8;
    bits->pending = pending >> (count & 56);
    bits->count = count & 7;
}

FORCE_INLINE void put_vbr(bit_cursor *bits, uint64_t value, unsigned width) {
    uint64_t more = UINT64_C(1) << (width - 1);
    for (; value >= more; value >>= width - 1)
        put_bits(bits, (value & (more - 1)) | more, width);
    put_bits(bits, value, width);
}

/* Most numbers take one to four chunks, which are spread out with no branch on how many. */
FORCE_INLINE void put_vbr6(bit_cursor *bits, uint64_t value) {
    static const uint32_t marks[] = {0, 0x20, 0x820, 0x20820};
    for (; UNLIKELY(value >> 20); value >>= 5)
        put_bits(bits, (value & 0x1f) | 0x20, 6);
    unsigned more = (unsigned)(value >= 1 << 5) + (value >= 1 << 10) + (value >= 1 << 15);
    /* Adding a number's upper part to it moves that part up by a bit. */
    uint64_t chunks = value + (value & 0xfffe0) + (value & 0xffc00) * 2 + (value & 0xf8000) * 4;
    put_bits(bits, chunks | marks[more], 6 + 6 * more);
}

static void align_to_word(const bit_writer *writer, bit_cursor *bits) {
    put_bits(bits, 0, (0 - ((unsigned)(bits->at - writer->bytes.items) * 8 + bits->count)) % 32);
}

FORCE_INLINE unsigned width_of(unsigned type_width, uint8_t format) {
    return format == TYPE ? type_width : format & 15U;
}

/* The bits of a value that its format has no room for. */
FORCE_INLINE uint64_t excess(const bit_writer *writer, uint8_t format, uint64_t value) {
    return format >> 4 == ENCODING_VBR ? 0 : value >> width_of(writer->type_width, format);
}

FORCE_INLINE bool record_fits(const bit_writer *writer, uint32_t code, const record_form *form) {
    uint32_t count = writer->fields.count;
    if (form->code != code || count < form->scalar_count || (count > form->scalar_count && !form->elements))
        return false;
    const uint64_t *fields = writer->fields.items;
    uint64_t too_much = 0;
    for (uint32_t i = 0; i < form->scalar_count; i++)
        too_much |= excess(writer, form->scalars[i], fields[i]);
    for (uint32_t i = form->scalar_count; form->elements && i < count; i++)
        too_much |= excess(writer, form->elements, fields[i]);
    /* Only a text record turns characters into six-bit codes. */
    return !too_much && form->elements != CHAR6;
}

FORCE_INLINE void put_field(bit_cursor *bits, uint8_t format, uint64_t value) {
    if (format == VBR(6))
        put_vbr6(bits, value);
    else if (format >> 4 == ENCODING_VBR)
        put_vbr(bits, value, format & 15U);
    else
        put_bits(bits, value, width_of(bits->type_width, format));
}

/* `number` is the form's among those of its block. */
FORCE_INLINE void put_scalars(bit_cursor *bits, const uint64_t *fields, const record_form *form,
                              uint32_t number) {
    put_bits(bits, FIRST_ABBREVIATION + number, ID_WIDTH);
    for (uint32_t i = 0; i < form->scalar_count; i++)
        put_field(bits, form->scalars[i], fields[i]);
}

FORCE_INLINE bool write_if_it_fits(bit_writer *writer, uint32_t code, uint32_t index, uint32_t first) {
    const record_form *form = &record_forms[index];
    if (!record_fits(writer, code, form))
        return false;
    const uint64_t *fields = writer->fields.items;
    uint32_t count = writer->fields.count;
    bit_cursor bits = take_cursor(writer);
    put_scalars(&bits, fields, form, index - first);
    if (form->elements) {
        put_vbr6(&bits, count - form->scalar_count);
        for (uint32_t i = form->scalar_count; i < count; i++)
            put_field(&bits, form->elements, fields[i]);
    }
    return_cursor(writer, bits);
    return true;
}

static NO_INLINE bool write_in_any_form(bit_writer *writer, uint32_t code, const open_block *block) {
    for (uint32_t i = 0; i < block->abbreviation_count; i++)
        if (write_if_it_fits(writer, code, block->first_abbreviation + i, block->first_abbreviation))
            return true;
    return false;
}

FORCE_INLINE bool write_abbreviated(bit_writer *writer, uint32_t code) {
    const open_block *block = &writer->open[writer->depth - 1];
    if (code >= 64 || !(block->abbreviated_codes >> code & 1))
        return false;
    return (block->first_abbreviation == FIRST_FUNCTION_FORM &&
            (write_if_it_fits(writer, code, FLAGGED_BINARY_FORM, FIRST_FUNCTION_FORM) ||
             write_if_it_fits(writer, code, BINARY_FORM, FIRST_FUNCTION_FORM) ||
             write_if_it_fits(writer, code, EXTRACT_VALUE_FORM, FIRST_FUNCTION_FORM))) ||
           write_in_any_form(writer, code, block);
}

/* `extra` more fields will follow those that were added. */
FORCE_INLINE bit_cursor put_unabbreviated(const bit_writer *writer, uint32_t code, uint64_t extra) {
    const uint64_t *fields = writer->fields.items;
    uint32_t count = writer->fields.count;
    bit_cursor bits = take_cursor(writer);
    if (LIKELY(code < 64 && count + extra < 32)) {
        unsigned code_width = code < 32 ? 6 : 12;
        uint64_t head = (code + (code & 32) * 2) | (count + extra) << code_width;
        put_bits(&bits, UNABBREVIATED | head << ID_WIDTH, ID_WIDTH + code_width + 6);
    } else {
        put_bits(&bits, UNABBREVIATED, ID_WIDTH);
        put_vbr(&bits, code, 6);
        put_vbr(&bits, count + extra, 6);
    }
    for (uint32_t i = 0; i < count; i++)
        put_vbr6(&bits, fields[i]);
    return bits;
}

void ushi_end_record(bit_writer *writer, uint32_t code) {
    if (make_room(writer, writer->fields.count) && !write_abbreviated(writer, code))
        return_cursor(writer, put_unabbreviated(writer, code, 0));
    writer->fields.count = 0;
}

/* ---- Strings ---- */

/* Seven or fewer characters, with zeros after them. */
FORCE_INLINE uint64_t load_few(const char *characters, size_t count) {
    uint64_t bytes = 0;
    while (count--)
        bytes = bytes << 8 | (uint8_t)characters[count];
    return bytes;
}

/* Eight characters as six-bit codes. `refused` gets a top bit for each that has none. */
FORCE_INLINE uint64_t pack_char6(uint64_t bytes, uint64_t *refused) {
    uint64_t low = bytes & EACH_BYTE(0x7f), tops = EACH_BYTE(0x80);
    uint64_t small = bytes_between(low, 'a', 'z') & tops, capital = bytes_between(low, 'A', 'Z') & tops;
    uint64_t digit = bytes_between(low, '0', '9') & tops, dot = bytes_between(low, '.', '.') & tops;
    uint64_t underscore = bytes_between(low, '_', '_') & tops;
    *refused = (~(small | capital | digit | dot | underscore) | bytes) & tops;
    /* What each kind of character must add, modulo 64. */
    uint64_t codes = low + (small >> 7) * ((0 - 'a') & 63) + (capital >> 7) * ((26 - 'A') & 63) +
                     (digit >> 7) * (52 - '0') + (dot >> 7) * (62 - '.') +
                     (underscore >> 7) * ((63 - '_') & 63);
    codes = (codes & UINT64_C(0x003f003f003f003f)) | (codes & UINT64_C(0x3f003f003f003f00)) >> 2;
    codes = (codes & UINT64_C(0x00000fff00000fff)) | (codes & UINT64_C(0x0fff00000fff0000)) >> 4;
    return (codes & 0xffffff) | codes >> 32 << 24;
}

/* Returns false if a character has no char6 code, and the cursor is then invalid. */
FORCE_INLINE bool put_char6_string(bit_cursor *bits, ush_llvm_string string) {
    uint64_t refused = 0;
    size_t done = 0, rest = string.length % 8;
    for (; done + rest < string.length && !refused; done += 8)
        put_bits(bits, pack_char6(load64(string.data + done), &refused), 48);
    if (refused || !rest)
        return !refused;
    uint64_t last =
        done ? load64(string.data + string.length - 8) >> (8 - rest) * 8 : load_few(string.data, rest);
    put_bits(bits, pack_char6(last, &refused), (unsigned)rest * 6);
    return !low_bits(refused, (unsigned)rest * 8);
}

FORCE_INLINE void put_byte_string(bit_cursor *bits, ush_llvm_string string) {
    size_t done = 0;
    for (; done + 7 <= string.length; done += 7)
        put_bits(bits, low_bits(load64(string.data + done), 56), 56); /* The NUL may be the eighth. */
    put_bits(bits, load_few(string.data + done, string.length - done), (unsigned)(string.length - done) * 8);
}

static bool write_abbreviated_text(bit_writer *writer, uint32_t code, ush_llvm_string string) {
    const open_block *block = &writer->open[writer->depth - 1];
    for (uint32_t i = 0; i < block->abbreviation_count; i++) {
        const record_form *form = &record_forms[block->first_abbreviation + i];
        if (form->code != code)
            continue;
        bit_cursor bits = take_cursor(writer);
        put_scalars(&bits, writer->fields.items, form, i);
        put_vbr6(&bits, string.length);
        if (form->elements != CHAR6)
            put_byte_string(&bits, string);
        else if (!put_char6_string(&bits, string))
            continue;
        return_cursor(writer, bits);
        return true;
    }
    return false;
}

void ushi_end_text_record(bit_writer *writer, uint32_t code, ush_llvm_string string) {
    /* A character takes at most twelve bits. */
    if (make_room(writer, writer->fields.count + string.length / (FIELD_ROOM / 2)) &&
        !write_abbreviated_text(writer, code, string)) {
        bit_cursor bits = put_unabbreviated(writer, code, string.length);
        size_t i = 0;
        /* Four printable characters take two chunks each. */
        for (uint64_t four;
             i + 4 <= string.length && !(bytes_under((four = load32(string.data + i)), 32) << 32); i += 4) {
            uint64_t pairs = (four & 0xffff) | four >> 16 << 24;
            uint64_t spread = (pairs & 0xff0000ff) | (pairs & UINT64_C(0xff0000ff00)) << 4;
            put_bits(&bits, spread + (spread & UINT64_C(0x0e00e00e00e0)) + UINT64_C(0x020020020020), 48);
        }
        for (; i < string.length; i++) {
            unsigned character = (uint8_t)string.data[i], is_long = character >= 32;
            put_bits(&bits, character + (character & 0xe0) + is_long * 32, 6 + is_long * 6);
        }
        return_cursor(writer, bits);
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

/* ---- Blocks ---- */

void ushi_begin_block(bit_writer *writer, uint32_t id) {
    if (make_room(writer, 0)) {
        bit_cursor bits = take_cursor(writer);
        put_bits(&bits, ENTER_BLOCK, writer->depth ? ID_WIDTH : TOP_ID_WIDTH);
        put_vbr(&bits, id, 8);
        put_vbr(&bits, ID_WIDTH, 4);
        align_to_word(writer, &bits);
        put_bits(&bits, 0, 32);
        return_cursor(writer, bits);
    }
    open_block block = {.start = writer->bytes.count};
    for (uint32_t i = COUNT_OF(record_forms); i--;) {
        if (record_forms[i].block == id) {
            block.first_abbreviation = i;
            block.abbreviation_count++;
            block.abbreviated_codes |= UINT64_C(1) << record_forms[i].code;
        }
    }
    writer->open[writer->depth++] = block;
}

void ushi_end_block(bit_writer *writer) {
    uint32_t start = writer->open[--writer->depth].start;
    if (make_room(writer, 0)) {
        bit_cursor bits = take_cursor(writer);
        put_bits(&bits, END_BLOCK, ID_WIDTH);
        align_to_word(writer, &bits);
        return_cursor(writer, bits);
        store32(writer->bytes.items + start - 4, (writer->bytes.count - start) / 4);
    }
}

FORCE_INLINE void put_format(bit_cursor *bits, uint8_t format) {
    put_bits(bits, (uint64_t)(format >> 4) << 1, 4);
    if (format >> 4 <= ENCODING_VBR)
        put_vbr(bits, width_of(bits->type_width, format), 5);
}

static void define_form(bit_writer *writer, const record_form *form) {
    bit_cursor bits = take_cursor(writer);
    put_bits(&bits, DEFINE_ABBREVIATION, ID_WIDTH);
    put_vbr(&bits, 1U + form->scalar_count + (form->elements ? 2 : 0), 5);
    put_bits(&bits, 1, 1);
    put_vbr(&bits, form->code, 8);
    for (uint32_t i = 0; i < form->scalar_count; i++)
        put_format(&bits, form->scalars[i]);
    if (form->elements) {
        put_format(&bits, ENCODING_ARRAY << 4);
        put_format(&bits, form->elements);
    }
    return_cursor(writer, bits);
}

bool ushi_bit_writer_begin(bit_writer *writer, job *work, uint32_t type_count, size_t expected_size) {
    *writer = (bit_writer){.job = work, .type_width = highest_bit(type_count | 1) + 1};
    if (!make_room(writer, expected_size / FIELD_ROOM) ||
        !VECTOR_RESERVE(&work->scratch, &writer->fields, 256))
        return false;
    store32(writer->bytes.items, load32(BITCODE_MAGIC));
    writer->bytes.count = 4;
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
