#include "dxil.h"

#include "llvm/bitstream/codes.h"

enum { ID_BITS = 4, BITCODE_AT = 68, MAX_DEPTH = 4 };
enum { VOID, FLOAT, FIRST_OWN_TYPE };

typedef struct stream {
    ush_buffer *out;
    unsigned bits_in_last_byte, depth;
    size_t starts[MAX_DEPTH];
} stream;

static void put_bits(stream *self, uint64_t value, unsigned width) {
    for (unsigned i = 0; i < width; i++, self->bits_in_last_byte = (self->bits_in_last_byte + 1) % 8) {
        if (!self->bits_in_last_byte)
            append_bytes(self->out, "", 1);
        ((uint8_t *)self->out->data)[self->out->size - 1] |=
            (uint8_t)((value >> i & 1) << self->bits_in_last_byte);
    }
}

static void put_vbr(stream *self, uint64_t value, unsigned width) {
    do {
        put_bits(self, value, width - 1);
        value >>= width - 1;
        put_bits(self, value != 0, 1);
    } while (value);
}

static void align(stream *self) {
    while (self->bits_in_last_byte || self->out->size % 4)
        put_bits(self, 0, 1);
}

static void set_word(stream *self, size_t at, size_t word) {
    for (unsigned i = 0; i < 4; i++)
        ((uint8_t *)self->out->data)[at + i] = (uint8_t)(word >> i * 8);
}

static void enter(stream *self, uint32_t id) {
    put_bits(self, ENTER_BLOCK, self->depth ? ID_BITS : 2);
    put_vbr(self, id, 8);
    put_vbr(self, ID_BITS, 4);
    align(self);
    append_word(self->out, 0);
    self->starts[self->depth++ % MAX_DEPTH] = self->out->size;
}

static void leave(stream *self) {
    put_bits(self, END_BLOCK, ID_BITS);
    align(self);
    size_t start = self->starts[--self->depth % MAX_DEPTH];
    set_word(self, start - 4, (self->out->size - start) / 4);
}

/* The record ends with `repeats` more of its last field. */
static void put_record(stream *self, const uint32_t *code_and_fields, size_t count, uint32_t repeats) {
    put_bits(self, UNABBREVIATED, ID_BITS);
    put_vbr(self, code_and_fields[0], 6);
    put_vbr(self, count - 1 + repeats, 6);
    for (size_t i = 1; i < count + repeats; i++)
        put_vbr(self, code_and_fields[i < count ? i : count - 1], 6);
}

#define LONG_RECORD(self, repeats, ...) \
    put_record(self, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4, repeats)
#define RECORD(self, ...) LONG_RECORD(self, 0, __VA_ARGS__)

/* Leaves the block of types open, for this many more. */
static stream begin(ush_buffer *out, uint32_t own_types) {
    enum { DXBC = 0x43425844, DXIL = 0x4c495844 };
    static const uint32_t header[] = {DXBC, 0, 0, 0, 0, 1, 0, 1, 36, DXIL, 0, 0x50060, 0, DXIL, 0x100, 16, 0};
    stream self = {.out = out};
    for (size_t i = 0; i < BITCODE_AT / 4; i++)
        append_word(out, header[i]);
    append_bytes(out, BITCODE_MAGIC, 4);
    enter(&self, BLOCK_MODULE);
    RECORD(&self, MODULE_VERSION, 1);
    enter(&self, BLOCK_TYPES);
    RECORD(&self, TYPE_COUNT, FIRST_OWN_TYPE + own_types);
    RECORD(&self, TYPE_VOID);
    RECORD(&self, TYPE_FLOAT);
    return self;
}

static void finish(stream *self) {
    enum { FILE_SIZE_AT = 24, PROGRAM_AT = 44 };
    while (self->depth)
        leave(self);
    size_t size = self->out->size;
    set_word(self, FILE_SIZE_AT, size);
    set_word(self, PROGRAM_AT - 4, size - PROGRAM_AT);
    set_word(self, PROGRAM_AT + 4, (size - PROGRAM_AT) / 4);
    set_word(self, BITCODE_AT - 4, size - BITCODE_AT);
}

static void next_block(stream *self, uint32_t id) {
    leave(self);
    enter(self, id);
}

/* An `initializer` is a value's number plus one. */
static void put_variable(stream *self, uint32_t type, uint32_t initializer) {
    RECORD(self, MODULE_VARIABLE, type, 2, initializer, 0, 0, 0);
}

/* ---- Abbreviations ---- */

enum { ENCODED_AS_FIXED = 1 << 1, ENCODED_AS_ARRAY = 3 << 1 };

static stream begin_tuple_abbreviation(ush_buffer *out, uint32_t field_count) {
    stream self = begin(out, 0);
    next_block(&self, BLOCK_METADATA);
    put_bits(&self, DEFINE_ABBREVIATION, ID_BITS);
    put_vbr(&self, 1 + field_count, 5);
    put_bits(&self, 1, 1);
    put_vbr(&self, METADATA_TUPLE, 8);
    return self;
}

static void put_field_of_no_bits(stream *self) {
    put_bits(self, ENCODED_AS_FIXED, 4);
    put_vbr(self, 0, 5);
}

void dxil_records_of_no_bits(ush_buffer *out, uint32_t count) {
    enum { MAX_ALLOWED = 31 };
    stream self = begin_tuple_abbreviation(out, MAX_ALLOWED);
    for (uint32_t i = 0; i < MAX_ALLOWED; i++)
        put_field_of_no_bits(&self);
    for (uint32_t i = 0; i < count; i++)
        put_bits(&self, FIRST_ABBREVIATION, ID_BITS);
    finish(&self);
}

void dxil_elements_of_no_bits(ush_buffer *out, uint32_t count) {
    stream self = begin_tuple_abbreviation(out, 2);
    put_bits(&self, ENCODED_AS_ARRAY, 4);
    put_field_of_no_bits(&self);
    for (uint32_t i = 0; i < count; i++) {
        put_bits(&self, FIRST_ABBREVIATION, ID_BITS);
        put_vbr(&self, INT32_MAX, 6);
    }
    finish(&self);
}

/* ---- Names ---- */

void dxil_values_with_one_name(ush_buffer *out, uint32_t count) {
    stream self = begin(out, 0);
    leave(&self);
    for (uint32_t i = 0; i < count; i++)
        put_variable(&self, FLOAT, 0);
    enter(&self, BLOCK_SYMBOLS);
    for (uint32_t i = 0; i < count; i++)
        RECORD(&self, SYMBOL_VALUE, i, 'v');
    finish(&self);
}

void dxil_structs_with_one_name(ush_buffer *out, uint32_t count) {
    stream self = begin(out, count);
    for (uint32_t i = 0; i < count; i++) {
        RECORD(&self, TYPE_STRUCT_NAME, 'S');
        RECORD(&self, TYPE_NAMED_STRUCT, 0, FLOAT + i);
    }
    finish(&self);
}

/* ---- Types and constants ---- */

static stream begin_with_nest(ush_buffer *out, uint32_t levels, uint32_t code, uint32_t width) {
    stream self = begin(out, levels);
    for (uint32_t i = 0; i < levels; i++)
        LONG_RECORD(&self, width - 1, code, code == TYPE_ARRAY, FLOAT + i);
    leave(&self);
    return self;
}

void dxil_chain_of_arrays(ush_buffer *out, uint32_t count) {
    stream self = begin_with_nest(out, count, TYPE_ARRAY, 1);
    finish(&self);
}

void dxil_tripling_types(ush_buffer *out, uint32_t count) {
    stream self = begin_with_nest(out, count, TYPE_LITERAL_STRUCT, 3);
    finish(&self);
}

/* It is listed in hex, and so gets a decimal too. */
enum { ONE_THIRD = 0x3eaaaaab };

/* A float, then a constant for each level of a nest. */
static void put_nested_constants(stream *self, uint32_t first_value, uint32_t levels, uint32_t width) {
    enter(self, BLOCK_CONSTANTS);
    RECORD(self, CONSTANT_SET_TYPE, FLOAT);
    RECORD(self, CONSTANT_FLOAT, ONE_THIRD);
    for (uint32_t i = 0; i < levels; i++) {
        RECORD(self, CONSTANT_SET_TYPE, FIRST_OWN_TYPE + i);
        LONG_RECORD(self, width - 1, CONSTANT_AGGREGATE, first_value + i);
    }
}

void dxil_tripling_constants(ush_buffer *out, uint32_t count) {
    stream self = begin_with_nest(out, count, TYPE_NAMED_STRUCT, 3);
    put_variable(&self, FLOAT + count, count + 2);
    put_nested_constants(&self, 1, count, 3);
    finish(&self);
}

/* Each is listed before the next, so rendering never goes more than one level down. */
void dxil_constants_deepening_by_one(ush_buffer *out, uint32_t count) {
    stream self = begin_with_nest(out, count, TYPE_NAMED_STRUCT, 1);
    for (uint32_t i = 0; i < count; i++)
        put_variable(&self, FIRST_OWN_TYPE + i, count + i + 2);
    put_nested_constants(&self, count, count, 1);
    finish(&self);
}

void dxil_cycle_of_constants(ush_buffer *out, uint32_t count) {
    stream self = begin(out, 0);
    leave(&self);
    put_variable(&self, FLOAT, 2);
    enter(&self, BLOCK_CONSTANTS);
    RECORD(&self, CONSTANT_SET_TYPE, FLOAT);
    for (uint32_t i = 1; i <= count; i++)
        RECORD(&self, CONSTANT_BINARY, 0, i % count + 1, i % count + 1);
    finish(&self);
}

/* The table is the value after the variables, which all start as it. */
static stream begin_with_table(ush_buffer *out, uint32_t length, uint32_t variables) {
    stream self = begin(out, 1);
    RECORD(&self, TYPE_ARRAY, length, FLOAT);
    leave(&self);
    for (uint32_t i = 0; i < variables; i++)
        put_variable(&self, FIRST_OWN_TYPE, variables + 1);
    enter(&self, BLOCK_CONSTANTS);
    RECORD(&self, CONSTANT_SET_TYPE, FIRST_OWN_TYPE);
    LONG_RECORD(&self, length - 1, CONSTANT_DATA, ONE_THIRD);
    return self;
}

void dxil_one_constant_in_much_metadata(ush_buffer *out, uint32_t count) {
    stream self = begin_with_table(out, count, 0);
    next_block(&self, BLOCK_METADATA);
    for (uint32_t i = 0; i < count; i++)
        RECORD(&self, METADATA_VALUE, FIRST_OWN_TYPE, 0);
    finish(&self);
}

void dxil_one_table_of_floats_for_many(ush_buffer *out, uint32_t count) {
    stream self = begin_with_table(out, 1000, count);
    finish(&self);
}

void dxil_bodies_with_many_arguments(ush_buffer *out, uint32_t count) {
    stream self = begin(out, 1);
    LONG_RECORD(&self, count, TYPE_FUNCTION, 0, VOID, FLOAT);
    leave(&self);
    for (uint32_t i = 0; i < count; i++)
        LONG_RECORD(&self, 6, MODULE_FUNCTION, FIRST_OWN_TYPE, 0);
    for (uint32_t i = 0; i < count; i++) {
        enter(&self, BLOCK_FUNCTION);
        RECORD(&self, FUNCTION_BLOCK_COUNT, 1);
        RECORD(&self, FUNCTION_RETURN);
        leave(&self);
    }
    finish(&self);
}
