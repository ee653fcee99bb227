/* Assembles the Direct3D 9 programs that come before a listing's profile. The comments above each give the
 * name of its part, and the tables that map its registers. */
#include "dxbc/level9/level9.h"
#include "container/program.h"
#include "d3d9/d3d9.h"
#include "d3d9/magic.h"
#include "dxbc/assemble/comments.h"

/* In the order that fxc stores them. */
enum { SAMPLERS, CONSTANTS, LOOPS, UNKNOWN, RUNTIME, MAPPING_TABLES };

static const struct {
    uint8_t header_at, row_size;
} layouts[MAPPING_TABLES] = {{LEVEL9_SAMPLERS_AT, LEVEL9_SAMPLER_SIZE},
                             {LEVEL9_CONSTANTS_AT, LEVEL9_CONSTANT_SIZE},
                             {LEVEL9_LOOPS_AT, LEVEL9_LOOP_SIZE},
                             {LEVEL9_UNKNOWN_TABLE_AT, 4},
                             {LEVEL9_RUNTIME_AT, LEVEL9_RUNTIME_SIZE}};

typedef struct level9_draft {
    const char *name; /* NULL if its title is missing. */
    u32_vector tables[MAPPING_TABLES];
} level9_draft;

/* ---- The comments ---- */

static bool read_prefixed(assembler *self, const char *prefix, uint32_t max, uint32_t *value) {
    const char *end = after_name(after_blanks(self->at), prefix);
    if (!end)
        return ushi_dxbc_expected(self, prefix);
    self->at = end;
    return ushi_dxbc_read_number(self, max, value);
}

static bool add_row_word(assembler *self, u32_vector *rows, uint32_t word) {
    return VECTOR_PUSH(&self->job->scratch, rows, LITTLE32(word));
}

/* A constant's row and a loop's start alike: a buffer, and two numbers that say where in it. */
static bool read_buffer_row(assembler *self, u32_vector *rows, uint32_t target) {
    uint32_t buffer = 0, first = 0, second = 0;
    return read_prefixed(self, "cb", UINT16_MAX, &buffer) &&
           ushi_dxbc_read_number(self, UINT16_MAX, &first) &&
           ushi_dxbc_read_number(self, UINT16_MAX, &second) &&
           add_row_word(self, rows, buffer | first << 16) && add_row_word(self, rows, second | target << 16);
}

static bool read_conversions(assembler *self, u32_vector *rows) {
    static const dxbc_names names = {.names = ushi_level9_conversions,
                                     .count = COUNT_OF(ushi_level9_conversions)};
    uint32_t word = 0, conversion = 0;
    for (unsigned i = 0; i < 4; word |= conversion << 8 * i++)
        if (!ushi_dxbc_read_char(self, i ? ',' : '(') ||
            !ushi_dxbc_read_name(self, &names, "a conversion", &conversion))
            return false;
    return add_row_word(self, rows, word);
}

static bool read_mapping(assembler *self, level9_draft *draft) {
    char letter = *self->at++;
    uint32_t target = 0, sampler = 0, texture = 0;
    if (!ushi_dxbc_read_number(self, letter == 's' ? UINT8_MAX : UINT16_MAX, &target))
        return false;
    if (letter == 's')
        return read_prefixed(self, "s", UINT8_MAX, &sampler) &&
               read_prefixed(self, "t", UINT8_MAX, &texture) &&
               add_row_word(self, &draft->tables[SAMPLERS], texture | sampler << 8 | target << 16);
    if (letter == 'i')
        return read_buffer_row(self, &draft->tables[LOOPS], target);
    if (ushi_dxbc_take_word(self, LEVEL9_POSITION_OFFSET))
        return add_row_word(self, &draft->tables[RUNTIME], target << 16);
    return read_buffer_row(self, &draft->tables[CONSTANTS], target) &&
           read_conversions(self, &draft->tables[CONSTANTS]);
}

/* A row starts with its register, and comes after the line of dashes under a heading. */
static bool read_comments(assembler *self, const char *at, const char *end, bool wants_rows,
                          level9_draft *draft) {
    bool is_in_table = false;
    for (; at < end; at += strcspn(at, "\n") + 1) {
        at = after_blanks(at);
        self->at = starts_with(at, "//") ? after_blanks(at + 2) : at + strcspn(at, "\n");
        for (size_t i = 0; i < COUNT_OF(ushi_level9_part_names); i++) {
            const char *rest = after_name(self->at, ushi_level9_titles[i]);
            if (rest && after_name(rest, " shader bytecode:"))
                draft->name = ushi_level9_part_names[i];
        }
        if (wants_rows && is_in_table && *self->at && strchr("cis", *self->at) && is_digit(self->at[1]) &&
            !read_mapping(self, draft))
            return false;
        is_in_table |= after_name(self->at, "Target Reg") || after_name(self->at, "Target Sampler");
    }
    return true;
}

/* ---- The part ---- */

static bool make_part(assembler *self, const level9_draft *draft, view program, view *part) {
    size_t size = LEVEL9_HEADER_SIZE;
    for (size_t i = 0; i < MAPPING_TABLES; i++)
        size += (size_t)draft->tables[i].count * 4;
    if (size > UINT16_MAX)
        return OVER_LIMIT(self->job, USH_LIMIT_FIXED, USH_NO_OFFSET,
                          "the level-9 mappings pass the format's limit of 64 KiB");
    uint8_t *bytes = arena_alloc(&self->job->scratch, size + program.size);
    if (!bytes)
        return false;
    *part = (view){bytes, size + program.size, 0};
    store32(bytes + LEVEL9_SIZE_AT, (uint32_t)part->size);
    /* The header has no minor version. */
    store32(bytes + LEVEL9_VERSION_AT, load32(program.data) & ~UINT32_C(0xff));
    store32(bytes + LEVEL9_CODE_SIZE_AT, (uint32_t)program.size);
    store32(bytes + LEVEL9_CODE_OFFSET_AT, (uint32_t)size);
    memcpy(bytes + size, program.data, program.size);
    for (uint32_t i = 0, at = LEVEL9_HEADER_SIZE; i < MAPPING_TABLES; at += draft->tables[i++].count * 4) {
        store32(bytes + layouts[i].header_at, draft->tables[i].count * 4 / layouts[i].row_size | at << 16);
        if (draft->tables[i].count)
            memcpy(bytes + at, draft->tables[i].items, (size_t)draft->tables[i].count * 4);
    }
    return true;
}

/* fxc lists Aon9 first, and stores it last of these, before the other parts. */
static bool add_first(job *work, part_list *parts, named_part part) {
    if (!VECTOR_RESERVE(&work->scratch, parts, 1))
        return false;
    memmove(parts->items + 1, parts->items, parts->count++ * sizeof part);
    parts->items[0] = part;
    return true;
}

static bool store_level9(assembler *self, const level9_draft *draft, view program, bool has_new_rows,
                         part_list *parts) {
    named_part *old = ushi_parts_find(parts, draft->name), made = {draft->name, {0}};
    if (!old)
        return make_part(self, draft, program, &made.bytes) && add_first(self->job, parts, made);
    view before = old->bytes;
    if (has_new_rows ? !((!view_u16(before, LEVEL9_UNKNOWN_TABLE_AT) ||
                          LOSSY(self->job, USH_NO_OFFSET,
                                "%s has a table of mappings that no listing shows, which would be lost",
                                draft->name)) &&
                         make_part(self, draft, program, &old->bytes))
                     : !ushi_level9_replace_program(self->job, &old->bytes, program))
        return false;
    self->has_level9_edit |=
        before.size != old->bytes.size || memcmp(before.data, old->bytes.data, before.size) != 0;
    return true;
}

/* `*at` is its profile, and moves to the next. Its own comments lie between `*comments` and there. */
static bool assemble_level9(assembler *self, const char **comments, const char **at, bool has_new_rows,
                            part_list *parts, uint32_t *seen) {
    job *work = self->job;
    level9_draft draft = {0};
    const char *start = *at;
    if (!read_comments(self, *comments, start, false, &draft))
        return false;
    bool has_title = draft.name != NULL;
    draft.name = has_title ? draft.name : ushi_level9_part_names[0];
    const named_part *old = ushi_parts_find(parts, draft.name);
    view original = old ? level9_program(old->bytes) : (view){0}, program;
    uint32_t bit = 1U << (size_t)(draft.name - ushi_level9_part_names[0]) / sizeof *ushi_level9_part_names;
    if (*seen & bit)
        return MALFORMED(work, offset_of(self, start), "this is a second level-9 program for part %s",
                         draft.name);
    if (old && !original.data)
        return MALFORMED(work, USH_NO_OFFSET, "the original's part %s is too short for its program",
                         draft.name);
    *seen |= bit;
    has_new_rows &= has_title;
    if (!read_comments(self, *comments, start, has_new_rows || !old, &draft) ||
        !ushi_d3d9_assemble_next(work, self->source, at, original, &program))
        return false;
    *comments = start;
    if (view_u8(program, 1) != 2 ||
        (view_u16(program, 2) == D3D9_VERTEX ? SHADER_VERTEX : SHADER_PIXEL) != self->profile.kind)
        return MALFORMED(work, offset_of(self, start),
                         "a level-9 program must be of Shader Model 2, and of its shader's stage");
    if (old || has_title)
        return store_level9(self, &draft, program, has_new_rows, parts);
    ushi_warn(with_remedy(work, USH_REMEDY_GIVE_ORIGINAL), offset_of(self, start),
              "this level-9 program lacks the comments that map its registers, so it is left out");
    return true;
}

bool ushi_dxbc_assemble_level9(assembler *self, bool has_new_rows, part_list *parts) {
    const char *comments = self->source->start, *at = comments;
    uint32_t seen = 0;
    while (ushi_d3d9_find_program(&at) && at < self->profile_at)
        if (!assemble_level9(self, &comments, &at, has_new_rows, parts, &seen))
            return false;
    if (has_new_rows && !seen)
        ushi_warn(self->job, USH_NO_OFFSET,
                  "the level-9 mappings have no program after them, so their change is ignored");
    return true;
}
