/* Turns a script, as bitcode.h describes it, into bitcode. */
#include "bitcode.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BYTES = 4096, MAX_FIELDS = 64, MAX_DEPTH = 8, UNABBREVIATED = 3 };

typedef struct sketcher {
    uint8_t bytes[MAX_BYTES];
    size_t position; /* In bits. */
    size_t block_starts[MAX_DEPTH], depth;
    uint64_t fields[MAX_FIELDS];
    size_t field_count;
} sketcher;

static void put_bits(sketcher *out, uint64_t value, unsigned width) {
    assert_true(out->position + width <= sizeof out->bytes * 8);
    for (unsigned i = 0; i < width; i++, out->position++)
        out->bytes[out->position / 8] |= (uint8_t)((value >> i & 1) << out->position % 8);
}

static void put_vbr(sketcher *out, uint64_t value, unsigned width) {
    assert_in_range(width, 2, 32);
    do {
        put_bits(out, value, width - 1);
        value >>= (width - 1) % 64;
        put_bits(out, value != 0, 1);
    } while (value);
}

static void put_id(sketcher *out, unsigned id) {
    put_bits(out, id, out->depth ? 4 : 2);
}

static void align_to_word(sketcher *out) {
    out->position = (out->position + 31) / 32 * 32;
}

static void set_word(uint8_t *bytes, size_t value) {
    for (unsigned i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> i * 8);
}

static void begin_block(sketcher *out, uint64_t id) {
    put_id(out, 1);
    put_vbr(out, id, 8);
    put_vbr(out, 4, 4);
    align_to_word(out);
    put_bits(out, 0, 32);
    out->block_starts[out->depth++ % MAX_DEPTH] = out->position / 8;
}

static void end_block(sketcher *out) {
    put_id(out, 0);
    align_to_word(out);
    size_t start = out->block_starts[--out->depth % MAX_DEPTH];
    set_word(out->bytes + start - 4, (out->position / 8 - start) / 4);
}

static void end_record(sketcher *out) {
    put_id(out, UNABBREVIATED);
    put_vbr(out, out->fields[0], 6);
    put_vbr(out, out->field_count - 1, 6);
    for (size_t i = 1; i < out->field_count; i++)
        put_vbr(out, out->fields[i], 6);
    out->field_count = 0;
}

static void add_field(sketcher *out, uint64_t value) {
    assert_true(out->field_count < MAX_FIELDS);
    out->fields[out->field_count++] = value;
}

static const char *take_number(sketcher *out, const char *script) {
    char *end;
    uint64_t value = strtoull(script, &end, 0);
    assert_ptr_not_equal(end, script);
    if (*end == ':')
        put_bits(out, value, (unsigned)strtoul(end + 1, &end, 10));
    else if (*end == 'v')
        put_vbr(out, value, (unsigned)strtoul(end + 1, &end, 10));
    else
        add_field(out, value);
    return end;
}

static const char *take_item(sketcher *out, const char *script) {
    char *end;
    switch (*script) {
    case '{': begin_block(out, strtoull(script + 1, &end, 10)); return end;
    case '}': end_block(out); break;
    case ';': end_record(out); break;
    case '|': align_to_word(out); break;
    case '\'':
        while (*++script != '\'')
            add_field(out, (uint8_t)*script);
        break;
    case ' ': break;
    default: return take_number(out, script);
    }
    return script + 1;
}

static fixture sketch_after(size_t header_size, const char *script) {
    sketcher out = {.position = header_size * 8};
    put_bits(&out, 0xdec04342, 32);
    while (*script)
        script = take_item(&out, script);
    align_to_word(&out);
    return copy_fixture(out.bytes, out.position / 8);
}

fixture sketch_bitcode(const char *script) {
    return sketch_after(0, script);
}

fixture sketch_container(const char *script) {
    enum { PART_AT = 36, PROGRAM_AT = 44, BITCODE_AT = 68, DXBC = 0x43425844, DXIL = 0x4c495844 };
    fixture file = sketch_after(BITCODE_AT, script);
    const size_t words[] = {DXBC,
                            0,
                            0,
                            0,
                            0,
                            1,
                            file.size,
                            1,
                            PART_AT,
                            DXIL,
                            file.size - PROGRAM_AT,
                            0x50060,
                            (file.size - PROGRAM_AT) / 4,
                            DXIL,
                            0x100,
                            16,
                            file.size - BITCODE_AT};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        set_word(file.data + i * 4, words[i]);
    return file;
}
