/* Lists the tables that map a level-9 program's registers to the shader's own. */
#include "dxbc/level9/level9.h"

#include "base/text/marks.h"
#include "container/directory.h"
#include "d3d9/d3d9.h"

const char ushi_level9_part_names[3][5] = {"Aon9", "XNAS", "XNAP"};
const char ushi_level9_titles[3][12] = {"Level9", "XNA", "XNA Prepass"};
const char *const ushi_level9_conversions[4] = {"FLT", "BOOL", "INT", "UINT"};

typedef struct mapping_table {
    uint32_t header_at; /* Of its 16-bit count and offset. */
    uint32_t row_size;
    const char *heading;
    void (*print_row)(text *out, view row);
} mapping_table;

static void print_constant(text *out, view row) {
    ushi_text_format(out, "// c%-9u cb%-5u %9u %9u  (", view_u16(row, 6), view_u16(row, 0), view_u16(row, 2),
                     view_u16(row, 4));
    for (size_t i = 0; i < 4; i++)
        ushi_text_format(out, "%4s%c", NAME_IN(ushi_level9_conversions, view_u8(row, 8 + i), "?"),
                         i < 3 ? ',' : ')');
    text_char(out, '\n');
}

static void print_loop(text *out, view row) {
    ushi_text_format(out, "// i%-9u cb%-5u %10u %9u\n", view_u16(row, 6), view_u16(row, 0), view_u16(row, 2),
                     view_u16(row, 4));
}

static void print_runtime(text *out, view row) {
    ushi_text_format(out, "// c%-9u %50s\n", view_u16(row, 2),
                     view_u16(row, 0) ? "Unknown" : LEVEL9_POSITION_OFFSET);
}

static void print_sampler(text *out, view row) {
    ushi_text_format(out, "// s%-13u s%-14u t%-16u\n", view_u8(row, 2), view_u8(row, 1), view_u8(row, 0));
}

static const mapping_table constants = {LEVEL9_CONSTANTS_AT, LEVEL9_CONSTANT_SIZE,
                                        "// Target Reg Buffer  Start Reg # of Regs        Data Conversion\n"
                                        "// ---------- ------- --------- --------- ----------------------\n",
                                        print_constant};
static const mapping_table loops = {LEVEL9_LOOPS_AT, LEVEL9_LOOP_SIZE,
                                    "// Target Reg Buffer  Source Reg Component\n"
                                    "// ---------- ------- ---------- ---------\n",
                                    print_loop};
static const mapping_table samplers = {LEVEL9_SAMPLERS_AT, LEVEL9_SAMPLER_SIZE,
                                       "// Sampler/Resource to DX9 shader sampler mappings:\n//\n"
                                       "// Target Sampler Source Sampler  Source Resource\n"
                                       "// -------------- --------------- ----------------\n",
                                       print_sampler};
static const mapping_table runtime = {LEVEL9_RUNTIME_AT, LEVEL9_RUNTIME_SIZE,
                                      "// Runtime generated constant mappings:\n//\n"
                                      "// Target Reg                               Constant Description\n"
                                      "// ---------- --------------------------------------------------\n",
                                      print_runtime};

static uint32_t row_count(view part, const mapping_table *mappings) {
    return view_u16(part, mappings->header_at);
}

/* Samplers are listed by their target, which is one byte; other rows stay in their order. */
static uint32_t rank_of(const mapping_table *mappings, view row) {
    return mappings == &samplers ? view_u8(row, 2) : 0;
}

static bool print_table(text *out, view part, const mapping_table *mappings) {
    uint32_t count = row_count(part, mappings), offset = view_u16(part, mappings->header_at + 2);
    if (!count)
        return true;
    if (!view_holds(part, offset, (uint64_t)count * mappings->row_size))
        return MALFORMED(out->job, part.origin + mappings->header_at,
                         "a table of %u mappings runs past the end of part %.4s", count, part_name(part));
    text_string(out, mappings->heading);
    for (uint32_t rank = 0, left = count; left; rank++) {
        for (size_t i = 0; i < count; i++) {
            view row = view_part(part, offset + i * mappings->row_size, mappings->row_size);
            if (rank_of(mappings, row) == rank) {
                mappings->print_row(out, row);
                left--;
            }
        }
    }
    TEXT_LITERAL(out, "//\n");
    return true;
}

/* `second` may be NULL. */
static bool print_section(text *out, view part, const char *title, const mapping_table *first,
                          const mapping_table *second) {
    if (!row_count(part, first) && !(second && row_count(part, second)))
        return true;
    text_string(out, title);
    if (!print_table(out, part, first) || (second && !print_table(out, part, second)))
        return false;
    TEXT_LITERAL(out, "//\n");
    return true;
}

static const char *program_title(view part) {
    size_t i = COUNT_OF(ushi_level9_part_names) - 1;
    while (i && memcmp(part_name(part), ushi_level9_part_names[i], 4) != 0)
        i--;
    return ushi_level9_titles[i];
}

bool ushi_level9_replace_program(job *work, view *part, view program) {
    view old = level9_program(*part);
    size_t start = (size_t)(old.data - part->data), end = start + old.size,
           size = part->size - old.size + program.size;
    uint32_t growth = (uint32_t)(program.size - old.size);
    uint8_t *bytes = arena_alloc(&work->scratch, size);
    if (!bytes)
        return false;
    memcpy(bytes, part->data, start);
    memcpy(bytes + start, program.data, program.size);
    memcpy(bytes + start + program.size, part->data + end, part->size - end);
    if (load32(bytes + LEVEL9_SIZE_AT) >= old.size)
        store32(bytes + LEVEL9_SIZE_AT, load32(bytes + LEVEL9_SIZE_AT) + growth);
    store32(bytes + LEVEL9_CODE_SIZE_AT, (uint32_t)program.size);
    /* A table that follows the program moves. Its offset is the upper half of a word. */
    for (size_t at = LEVEL9_CONSTANTS_AT; at < LEVEL9_HEADER_SIZE; at += 4) {
        uint32_t offset = load16(bytes + at + 2);
        if (offset >= end && offset + growth > UINT16_MAX)
            return UNSUPPORTED(work, USH_NO_OFFSET,
                               "the level-9 program is too long for the tables that follow it");
        if (offset >= end)
            store32(bytes + at, load32(bytes + at) + (growth << 16));
    }
    *part = (view){bytes, size, part->origin};
    return true;
}

bool ushi_dxbc_print_level9(text *out, view part, uint32_t flags) {
    if (!level9_program(part).data)
        return MALFORMED(out->job, part.origin, "part %.4s is too short for its header and its program",
                         part_name(part));
    comment_lines comments;
    text *lines = ushi_begin_comment_lines(&comments, out);
    if (!print_section(lines, part, "// Constant buffer to DX9 shader constant mappings:\n//\n", &loops,
                       &constants) ||
        !print_section(lines, part, "", &samplers, NULL) || !print_section(lines, part, "", &runtime, NULL))
        return false;
    ushi_text_format(lines, "// %s shader bytecode:\n//\n", program_title(part));
    return ushi_end_comment_lines(&comments) && ushi_d3d9_list(out->job, level9_program(part), flags, out);
}
