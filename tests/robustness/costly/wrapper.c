/* Wrappers that are costly to take off, and bytes that are costly to scan. */
#include "container_builder.h"

#include <string.h>

static void repeat(ush_buffer *out, const char *text, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        append_bytes(out, text, strlen(text));
}

static void append_words(ush_buffer *out, const uint32_t *words, size_t size) {
    for (size_t i = 0; i < size / sizeof *words; i++)
        append_word(out, words[i]);
}

#define APPEND_WORDS(out, ...) \
    append_words(out, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))

/* ---- Arrays ---- */

#define MODULE_ARRAY "{0x07230203, 0x10000, 0, 1, 0, 0x3000e, 0, 1};\n"

static void many_arrays(ush_buffer *out, uint32_t count) {
    repeat(out, "same[] = " MODULE_ARRAY, count);
}

/* All that starts a look ahead, and then leads nowhere. */
static void false_starts(ush_buffer *out, uint32_t count) {
    repeat(out, "{[", count);
    repeat(out, "{0,0,0 /* {0 */ #define ", count / 8);
    repeat(out, "a::", count);
    repeat(out, "\n#if 0", count);
    repeat(out, "\n#endif", count);
    repeat(out, "\n" MODULE_ARRAY, 1);
    repeat(out, "{/*", count);
}

/* ---- bgfx and SMOL-V ---- */

static void many_uniforms(ush_buffer *out, uint32_t count) {
    append_bytes(out, "VSH\6\0\0\0\0\0\0\0", 12);
    append_bytes(out, (uint8_t[]){(uint8_t)count, (uint8_t)(count >> 8)}, 2);
    for (uint32_t i = 0; i < count; i++)
        append_bytes(out, "\1u\2\1\0\0\1", 8);
    APPEND_WORDS(out, 32, 0x07230203, 0x10000, 0, 1, 0, 0x3000e, 0, 1);
    append_bytes(out, "", 1);
}

static void bgfx_in_bgfx(ush_buffer *out, uint32_t count) {
    enum { LAYER_SIZE = 19 };
    for (uint32_t i = count; i--;) {
        append_bytes(out, "VSH\6\0\0\0\0\0\0\0\0\0", 14);
        append_word(out, i * LAYER_SIZE);
    }
    for (uint32_t i = 0; i < count; i++)
        append_bytes(out, "", 1);
}

/* Runs of member decorations, each of whose two bytes give sixteen, under the largest id bound. */
static void write_smolv(ush_buffer *out, uint32_t count, uint32_t decoded_size) {
    APPEND_WORDS(out, 0x534d4f4c, 0x01010000, 0, UINT32_MAX, 0, decoded_size);
    for (uint32_t run = 0; run < count / 100; run++) {
        append_bytes(out, "\7\2\144", 3);
        repeat(out, "\1\5", 100);
    }
}

static void dense_smolv_in_hex(ush_buffer *out, uint32_t count) {
    ush_buffer inner = {0};
    write_smolv(&inner, count, 20 + count * 16);
    for (size_t i = 0; i < inner.size; i++)
        append_format(out, "%02x", (uint8_t)inner.data[i]);
    ush_buffer_free(&inner);
}

static void boastful_smolv(ush_buffer *out, uint32_t count) {
    write_smolv(out, count, UINT32_MAX - 3);
}

/* ---- PDBs ---- */

/* Without `is_shared`, each stream's name is a string of its own; with it, all are one long string. */
static void name_streams(ush_buffer *out, uint32_t count, bool is_shared) {
    static const char name[] = "/src/files/same";
    ush_buffer info = {0};
    APPEND_WORDS(&info, 0, 0, 0, 0, 0, 0, 0, count * (uint32_t)sizeof name);
    for (uint32_t i = 0; i < count; i++)
        append_bytes(&info, is_shared && i + 1 < count ? "/src/files/same/" : name, sizeof name);
    APPEND_WORDS(&info, count, count, 0, 0);
    for (uint32_t i = 0; i < count; i++)
        APPEND_WORDS(&info, is_shared ? 0 : i * (uint32_t)sizeof name, 2 + i);
    write_pdb(out, (ush_buffer[]){{0}, info}, 2, count);
}

static void many_source_files(ush_buffer *out, uint32_t count) {
    name_streams(out, count, false);
}

static void one_long_path(ush_buffer *out, uint32_t count) {
    name_streams(out, count, true);
}

/* ---- Scanning ---- */

static void write_container_header(ush_buffer *out, uint32_t size, uint32_t part_count) {
    APPEND_WORDS(out, 0x43425844, 0, 0, 0, 0, 1, size, part_count);
}

static void nested_containers(ush_buffer *out, uint32_t count) {
    enum { LAYER_SIZE = 44 };
    for (uint32_t i = count; i; i--) {
        write_container_header(out, i * LAYER_SIZE, 1);
        APPEND_WORDS(out, 36, 0x56495250, (i - 1) * LAYER_SIZE);
    }
}

static void overlapping_directories(ush_buffer *out, uint32_t count) {
    repeat(out, "junk", 1);
    for (uint32_t i = count; i; i--)
        write_container_header(out, i * 32, (i - 1) * 8);
}

/* Each module's first instruction is as long as one can be, and holds those that follow. */
static void nested_modules(ush_buffer *out, uint32_t count) {
    repeat(out, "junk", 1);
    for (uint32_t i = 0; i < count; i++)
        APPEND_WORDS(out, 0x07230203, 0x10000, 0, UINT32_MAX, 0, 0xffff0004);
}

const shape wrapper_shapes[] = {
    {"wrapper-many-arrays", many_arrays, 20000, .verb = "describe", .refusal = "of 20000: same, same"},
    {"wrapper-false-starts", false_starts, 20000, .verb = "describe"},
    {"wrapper-many-uniforms", many_uniforms, 65000, .verb = "describe"},
    {"wrapper-bgfx-in-bgfx", bgfx_in_bgfx, 200000, .verb = "list", .refusal = "data of an unknown kind"},
    {"wrapper-dense-smolv-in-hex", dense_smolv_in_hex, 100000, .verb = "spirv-walk"},
    {"wrapper-boastful-smolv", boastful_smolv, 10000, .verb = "list", .refusal = "more than the data"},
    {"wrapper-many-source-files", many_source_files, 200000, .verb = "sources"},
    {"wrapper-one-long-path", one_long_path, 200000, .verb = "sources", .refusal = "named streams"},
    {"wrapper-nested-containers", nested_containers, 200000, .verb = "scan"},
    {"wrapper-overlapping-directories", overlapping_directories, 200000, .verb = "scan"},
    {"wrapper-nested-modules", nested_modules, 200000, .verb = "scan"},
    {0},
};
