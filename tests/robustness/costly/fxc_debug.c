/* SPDB and SDBG parts in which a few records stand for much work. */
#include "container_builder.h"

enum { NOP = 0x0100003a, OPCODE_OF_NOP = 0x3a, OPCODE_OF_RET = 0x3e, FIRST_INSTRUCTION_AT = 8 };
enum { INFO = 1, TYPES, MODULES, FUNCTIONS, NAMES, MODULE, STREAM_COUNT };

static void wrap_with_nops(ush_buffer *out, const char *name, ush_buffer *part, uint32_t count) {
    ush_buffer code = {0};
    ROWS(&code, count, NOP);
    wrap_part(out, name, part, 1, &code);
}

/* ---- SPDB ---- */

/* A record's first word. */
#define RECORD(kind, words) PAIR(2 + (words)*4, kind)
#define END_OF_SITE RECORD(0x114e, 0)

/* Each of `count` instructions has a line, in two files with long names by turns. */
static void add_line_tables(ush_buffer *module, uint32_t count) {
    ROW(module, 0xf4, 8, 0, 1);
    ROW(module, 0xf6, 16, 0, 0x1000, 0, 1);
    ROW(module, 0xf2, 12 + count * 20, 0, 0, 12 + count * 4);
    for (uint32_t i = 0; i < count; i++)
        ROW(module, i % 2 * 4, 1, 20, FIRST_INSTRUCTION_AT + i * 4, 0x80000001);
}

/* `symbols` lie inside the entry point. Frees them and the types. */
static void write_spdb(ush_buffer *out, uint32_t count, ush_buffer *symbols, ush_buffer *types) {
    ush_buffer streams[STREAM_COUNT] = {{0}}, pdb = {0}, *module = &streams[MODULE];
    ROW(&streams[INFO], 0, 0, 0, 0, 0, 0, 0, 8);
    append_bytes(&streams[INFO], "/names\0", 8);
    ROW(&streams[INFO], 1, 1, 0, 0, 0, NAMES);
    ROW(&streams[TYPES], 0, 8);
    if (types->size)
        append_bytes(&streams[TYPES], types->data, types->size);
    ROW(&streams[FUNCTIONS], 0, 8, RECORD(0x1601, 3), 0, 0, 'f');
    ROW(&streams[NAMES], 0, 0, 0);
    add_name(&streams[NAMES], count);
    ROW(module, 4, RECORD(0x1110, 10), 0, 0, 0, 0, 0, 0, 0, FIRST_INSTRUCTION_AT, 'm' << 24, 0);
    if (symbols->size)
        append_bytes(module, symbols->data, symbols->size);
    ROW(module, RECORD(6, 0));
    uint32_t symbols_size = (uint32_t)module->size;
    add_line_tables(module, count);
    ROWS(&streams[MODULES], 24, 1);
    ROW(&streams[MODULES], PAIR(0, MODULE), symbols_size, 0, (uint32_t)module->size - symbols_size);
    write_pdb(&pdb, streams, STREAM_COUNT, 0);
    wrap_with_nops(out, "SPDB", &pdb, count);
    ush_buffer_free(symbols);
    ush_buffer_free(types);
}

static void files_by_turns(ush_buffer *out, uint32_t count) {
    write_spdb(out, count, &(ush_buffer){0}, &(ush_buffer){0});
}

/* Its one row is as long as a row can be. */
#define SITE_OF_ALL_CODE RECORD(0x114d, 5), 0, 0, 0x1000, 0xffffdf0c, 0xff

static void overlapping_calls(ush_buffer *out, uint32_t count) {
    ush_buffer symbols = {0};
    ROWS(&symbols, count, SITE_OF_ALL_CODE, END_OF_SITE);
    write_spdb(out, count, &symbols, &(ush_buffer){0});
}

static void nested_calls(ush_buffer *out, uint32_t count) {
    ush_buffer symbols = {0};
    ROWS(&symbols, count, RECORD(0x114d, 3), 0, 0, 0x1000);
    ROWS(&symbols, count, END_OF_SITE);
    write_spdb(out, count, &symbols, &(ush_buffer){0});
}

/* After each instruction, r0.x holds the same member of a variable of the first type. */
static void locate_everywhere(ush_buffer *out, uint32_t count, ush_buffer *types) {
    ush_buffer symbols = {0};
    ROW(&symbols, RECORD(0x113e, 2), 0x1000, PAIR(0, 'v'));
    for (uint32_t i = 1; i <= count; i++)
        ROW(&symbols, RECORD(0x1150, 5), PAIR(0, 5), PAIR(0, 4), FIRST_INSTRUCTION_AT + i * 4, PAIR(1, 4), 0);
    write_spdb(out, count, &symbols, types);
}

static void array_of_itself(ush_buffer *out, uint32_t count) {
    ush_buffer types = {0};
    ROW(&types, RECORD(0x1516, 4), 0x1000, 0, 4, 4);
    locate_everywhere(out, count, &types);
}

/* No member is at offset 0, so each search passes them all. */
static void widest_struct(ush_buffer *out, uint32_t count) {
    enum { MEMBERS = 5000 };
    ush_buffer types = {0};
    ROW(&types, RECORD(0x1505, 5), 0, 0x1001, 0, 0, PAIR(8, 's'));
    ROW(&types, RECORD(0x1203, MEMBERS * 3));
    ROWS(&types, MEMBERS, 0x150d, 0x40, PAIR(4, 'm'));
    locate_everywhere(out, count, &types);
}

/* ---- SDBG ---- */

/* Every file has the same text, and every instruction the same long list of scopes. */
static void shared_lists(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0};
    uint32_t instructions_at = count * 16, tokens_at = instructions_at + (count + 1) * 396;
    uint32_t numbers_at = tokens_at + 40, numbers = count * 100;
    ROW(&part, 84, 0, 0, 0, 0, count, 0, count + 1, instructions_at, 0, 0, 0, 0, 1, tokens_at, 1,
        tokens_at + 20, 0, 0, numbers_at, numbers_at);
    ROWS(&part, count, 0, 1, 0, numbers * 4);
    for (uint32_t i = 0; i <= count; i++) {
        ROW(&part, i, i < count ? OPCODE_OF_NOP : OPCODE_OF_RET);
        ROWS(&part, 93, 0);
        ROW(&part, numbers, 0, 0, 0);
    }
    ROWS(&part, 10 + numbers, 0);
    wrap_with_nops(out, "SDBG", &part, count);
}

const shape fxc_debug_shapes[] = {
    {"spdb-files-by-turns", files_by_turns, 20000, .verb = "read-code"},
    {"spdb-overlapping-calls", overlapping_calls, 20000, .verb = "read-code",
     .refusal = "reading the debug info"},
    {"spdb-nested-calls", nested_calls, 20000, .verb = "read-code", .refusal = "inlined calls nest"},
    {"spdb-array-of-itself", array_of_itself, 20000, .verb = "read-code"},
    {"spdb-widest-struct", widest_struct, 20000, .verb = "read-code"},
    {"sdbg-shared-scopes", shared_lists, 2000, .verb = "read-code", .refusal = "reading the debug info"},
    {"sdbg-shared-text", shared_lists, 2000, .verb = "sources", .refusal = "copying the source files"},
    {0},
};
