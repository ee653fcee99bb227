/* Direct3D 9 programs and listings that are costly to read, assemble or find. */
#include "shapes.h"

enum { END_TOKEN = 0xffff };

static void deep_blocks(ush_buffer *out, uint32_t count) {
    append_format(out, "vs_3_0\n");
    for (uint32_t i = 0; i < 2 * count; i++)
        append_format(out, i < count ? "rep i0\nbreak_lt r0.x, c%u[a0.x]\n" : "endrep // %u\n", i % 8192);
}

static void many_declarations(ush_buffer *out, uint32_t count) {
    append_format(out, "ps_3_0\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "dcl_texcoord%u v%u\nadd r0, c0, c1\n", i % 16, i % 10);
}

/* Every line is like one of the original's, and none is the same. */
static void many_edits(ush_buffer *out, uint32_t count) {
    append_format(out, "vs_3_0\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "dp4 r%u.x, v0, c%u[a0.x]\n", 2 + i % 30, i % 3);
}

static void endless_comments(ush_buffer *out, uint32_t count) {
    append_format(out, "ps_3_0\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "/* nop\n");
}

/* Each struct holds the next one twice. */
static void doubling_structs(ush_buffer *out, uint32_t count) {
    enum { FIRST_TYPE = 52, LEVEL_SIZE = 32 };
    const uint32_t words[] = {0xffff0300, 0xfffe | (14 + 8 * count) << 16,
                              0x42415443, 28,
                              0,          0,
                              1,          28,
                              0,          0,
                              48,         2,
                              1,          FIRST_TYPE,
                              0,          'a'};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        append_word(out, words[i]);
    for (uint32_t i = 0, at = FIRST_TYPE; i < count; i++, at += LEVEL_SIZE) {
        const uint32_t level[] = {
            5, 0, i + 1 < count ? 2 << 16 : 0, at + 16, 48, at + LEVEL_SIZE, 48, at + LEVEL_SIZE};
        for (size_t k = 0; k < sizeof level / sizeof *level; k++)
            append_word(out, level[k]);
    }
    append_word(out, END_TOKEN);
}

/* Each comment ends in a version token, so every one could start a shader that never ends. */
static void many_openings(ush_buffer *out, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        append_word(out, 0xffff0300);
        append_word(out, 0x0001fffe);
    }
}

const shape d3d9_shapes[] = {
    {"d3d9-deep-blocks", deep_blocks, 20000, true, .verb = "graph"},
    {"d3d9-many-declarations", many_declarations, 20000, true, .verb = "reflect"},
    {"d3d9-many-edits", many_edits, 50000, true, .verb = "assemble", .like = "d3d9/skin_vs.d3d9"},
    {"d3d9-endless-comments", endless_comments, 200000, true, .verb = "assemble", .refusal = "has no end"},
    {"d3d9-doubling-structs", doubling_structs, 200, .verb = "reflect", .refusal = "constant table"},
    {"d3d9-many-openings", many_openings, 500000, .verb = "scan"},
    {0},
};
