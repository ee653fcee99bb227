/* The entry point's line table, and those of the calls that are inlined in it.
 *
 * Each has rows for statements and rows for expressions. As in fxc's listing, a line is the statement's. The
 * column is the expression's, where that is on the same line. */
#include "dxbc/debug/spdb.h"
#include "dxbc/dxbc.h"

enum { SECTION_LINES = 0xf2, SECTION_FILES = 0xf4, SECTION_INLINEES = 0xf6, SECTION_HEADER_SIZE = 8 };
enum { LINES_FLAGS_AT = 6, LINES_CODE_SIZE_AT = 8, LINES_HEADER_SIZE = 12, LINES_HAVE_COLUMNS = 1 };
enum { BLOCK_COUNT_AT = 4, BLOCK_SIZE_AT = 8, BLOCK_HEADER_SIZE = 12, ROW_SIZE = 8, COLUMNS_SIZE = 4 };
enum { LINE_BITS = 24, INLINEE_SIZE = 12, INLINEES_LIST_MORE_FILES = 1 };
enum { SITE_FUNCTION_AT = 8, SITE_STEPS_AT = 12, FUNCTION_NAME_AT = 8 };

/* The contents of the first section of a kind. */
static view find_section(view rest, uint32_t kind) {
    while (rest.size && view_u32(rest, 0) != kind)
        rest = view_after(rest, SECTION_HEADER_SIZE + round_up(view_u32(rest, 4), 4));
    view contents = view_after(rest, SECTION_HEADER_SIZE);
    contents.size = MIN(contents.size, view_u32(rest, 4));
    return contents;
}

uint32_t ushi_dxbc_pdb_code_size(job *work, view pdb) {
    pdb_file file;
    return ushi_pdb_open(work, pdb, &file)
               ? view_u32(find_section(file.lines, SECTION_LINES), LINES_CODE_SIZE_AT)
               : 0;
}

/* `file` is an offset in the section of files, whose entries start with that of their name. */
static bool find_file(spdb_reader *self, uint32_t file, span *name) {
    if (!view_holds(self->files, file, 4) || view_u32(self->files, file) >= self->pdb.strings.size)
        return ushi_pdb_damaged(&self->pdb, "list of files");
    *name = ushi_one_line_name(view_after(self->pdb.strings, view_u32(self->files, file)));
    return spend_debug_steps(self->debug, name->length / 8);
}

/* Moves an instruction to a row's place. The places from `first_own` on are those of the row's function. */
static bool apply_row(dxbc_debug *debug, debug_instruction *inst, debug_place row, bool is_statement,
                      uint32_t first_own) {
    bool is_own = inst->place != USH_NONE && inst->place >= first_own;
    debug_place known = is_own ? debug->places.items[inst->place] : (debug_place){.caller = inst->place};
    if (!is_statement && (!is_own || known.line != row.line || known.file.data != row.file.data))
        return true;
    row.caller = known.caller;
    if (is_own)
        debug->places.items[inst->place] = row;
    else
        inst->place = ushi_add_debug_place(debug, row);
    return inst->place != USH_NONE;
}

/* ---- The entry point ---- */

static bool read_block(spdb_reader *self, view block, bool has_columns) {
    dxbc_debug *debug = self->debug;
    size_t count = view_u32(block, BLOCK_COUNT_AT);
    debug_place row = {.function = debug->entry_point};
    if (!view_holds(block, BLOCK_HEADER_SIZE,
                    (uint64_t)count * (has_columns ? ROW_SIZE + COLUMNS_SIZE : ROW_SIZE)))
        return ushi_pdb_damaged(&self->pdb, "line table");
    if (!find_file(self, view_u32(block, 0), &row.file))
        return false;
    view rows = view_after(block, BLOCK_HEADER_SIZE), columns = view_after(rows, count * ROW_SIZE);
    for (size_t i = 0; i < count; i++) {
        uint32_t offset = view_u32(rows, i * ROW_SIZE), bits = view_u32(rows, i * ROW_SIZE + 4);
        uint32_t index = ushi_debug_instruction_from(debug, offset);
        if (index == debug->instructions.count || debug->instructions.items[index].offset != offset)
            return FAIL(self->pdb.job, USH_ERROR_INCONSISTENT, debug->part.origin,
                        "it has a line for byte %u of the program, where no instruction starts", offset);
        row.line = (uint32_t)low_bits(bits, LINE_BITS);
        row.column = has_columns ? view_u16(columns, i * COLUMNS_SIZE) : 0;
        if (!apply_row(debug, &debug->instructions.items[index], row, bits >> 31, 0))
            return false;
    }
    return true;
}

static bool read_inlinees(spdb_reader *self) {
    view section = find_section(self->pdb.lines, SECTION_INLINEES);
    bool lists_more_files = view_u32(section, 0) == INLINEES_LIST_MORE_FILES;
    self->inlinees = ARENA_ZEROED(&self->pdb.job->scratch, spdb_inlinee, self->functions.count);
    for (view rest = view_after(section, 4); self->inlinees && rest.size >= INLINEE_SIZE;) {
        uint32_t function = view_u32(rest, 0) - FIRST_RECORD_INDEX;
        if (function >= self->functions.count)
            return ushi_pdb_damaged(&self->pdb, "list of inlined functions");
        self->inlinees[function] = (spdb_inlinee){view_u32(rest, 4), view_u32(rest, 8)};
        rest = view_after(rest, INLINEE_SIZE + (lists_more_files ? 4 + (uint64_t)view_u32(rest, 12) * 4 : 0));
    }
    return self->inlinees != NULL;
}

bool ushi_spdb_read_lines(spdb_reader *self) {
    dxbc_debug *debug = self->debug;
    view section = find_section(self->pdb.lines, SECTION_LINES);
    uint32_t code_size = view_u32(section, LINES_CODE_SIZE_AT);
    if (section.size < LINES_HEADER_SIZE)
        return MALFORMED(self->pdb.job, debug->part.origin, "the PDB has no line table");
    if (code_size != debug->program.state.size)
        return FAIL(self->pdb.job, USH_ERROR_INCONSISTENT, debug->part.origin,
                    "it describes a program of %u bytes, and this one has %zu", code_size,
                    debug->program.state.size);
    self->files = find_section(self->pdb.lines, SECTION_FILES);
    for (view rest = view_after(section, LINES_HEADER_SIZE); rest.size;) {
        size_t size = MIN(rest.size, view_u32(rest, BLOCK_SIZE_AT));
        if (!read_block(self, view_part(rest, 0, size),
                        view_u16(section, LINES_FLAGS_AT) & LINES_HAVE_COLUMNS))
            return false;
        rest = view_after(rest, size);
    }
    debug->listed_count = debug->places.count;
    return read_inlinees(self);
}

/* ---- Inlined calls ---- */

/* A site's table is a list of steps, each a number that says what changes, and one or two operands. */
typedef enum site_step {
    STEP_END,
    STEP_SET_OFFSET,
    STEP_SET_SEGMENT,
    STEP_ROW,
    STEP_LENGTH,
    STEP_FILE,
    STEP_LINE,
    STEP_LAST_LINE,
    STEP_IS_STATEMENT,
    STEP_COLUMN,
    STEP_LAST_COLUMN_CHANGE,
    STEP_LINE_AND_ROW,
    STEP_LENGTH_AND_ROW,
    STEP_LAST_COLUMN
} site_step;

typedef struct site_row {
    debug_place place;
    uint64_t offset;
    bool is_statement;
} site_row;

typedef struct site_reader {
    spdb_reader *spdb;
    view steps;
    site_row next, open; /* An open row lasts until the next begins, or until it is given a length. */
    bool has_open_row;
    uint32_t first_place;
    spdb_scope *scope;
} site_reader;

/* One, two or four bytes, the highest first. Its top bits say how many. */
static uint32_t take_number(view *steps) {
    uint32_t value = view_u8(*steps, 0);
    size_t size = value < 0x80 ? 1 : value < 0xc0 ? 2 : 4;
    value &= size == 1 ? 0x7f : size == 2 ? 0x3f : 0x1f;
    for (size_t i = 1; i < size; i++)
        value = value << 8 | view_u8(*steps, i);
    *steps = view_after(*steps, size);
    return value;
}

/* The lowest bit is the sign. */
static uint32_t moved_line(uint32_t line, uint32_t change) {
    return change & 1 ? line - (change >> 1) : line + (change >> 1);
}

/* Ends the open row `distance` bytes on. */
static bool advance(site_reader *self, uint32_t distance) {
    dxbc_debug *debug = self->spdb->debug;
    const site_row *row = &self->open;
    uint64_t end = self->next.offset += distance;
    if (!self->has_open_row)
        return true;
    self->has_open_row = false;
    self->scope->start = MIN(self->scope->start, row->offset);
    self->scope->end = MAX(self->scope->end, end);
    for (uint32_t i = ushi_debug_instruction_from(debug, row->offset);
         i < debug->instructions.count && debug->instructions.items[i].offset < end; i++)
        if (!spend_debug_steps(debug, 1) || !apply_row(debug, &debug->instructions.items[i], row->place,
                                                       row->is_statement, self->first_place))
            return false;
    return true;
}

static bool begin_row(site_reader *self, uint32_t distance) {
    if (!advance(self, distance))
        return false;
    self->open = self->next;
    return self->has_open_row = true;
}

static bool take_step(site_reader *self, uint32_t step) {
    uint32_t operand = take_number(&self->steps);
    site_row *next = &self->next;
    switch (step) {
    case STEP_SET_OFFSET:
        next->offset = operand;
        self->has_open_row = false;
        return true;
    case STEP_ROW: return begin_row(self, operand);
    case STEP_LENGTH: return advance(self, operand);
    case STEP_FILE: return find_file(self->spdb, operand, &next->place.file);
    case STEP_LINE: next->place.line = moved_line(next->place.line, operand); return true;
    case STEP_IS_STATEMENT: next->is_statement = operand != 0; return true;
    case STEP_COLUMN: next->place.column = operand; return true;
    case STEP_LINE_AND_ROW:
        next->place.line = moved_line(next->place.line, operand >> 4);
        return begin_row(self, operand & 15);
    case STEP_LENGTH_AND_ROW:
        if (!begin_row(self, take_number(&self->steps)) || !advance(self, operand))
            return false;
        /* Unlike after STEP_LENGTH, the next row is measured from this one's start. */
        next->offset -= operand;
        return true;
    default:
        return step <= STEP_LAST_COLUMN || ushi_pdb_damaged(&self->spdb->pdb, "table of an inlined call");
    }
}

bool ushi_spdb_read_inline_site(spdb_reader *self, view symbol, spdb_scope *scope) {
    uint32_t index = view_u32(symbol, SITE_FUNCTION_AT);
    pdb_record function = record_at(&self->functions, index);
    if (!function.kind)
        return ushi_pdb_damaged(&self->pdb, "list of inlined functions");
    spdb_inlinee start = self->inlinees[index - FIRST_RECORD_INDEX];
    debug_place place = {.function = ushi_one_line_name(view_after(function.fields, FUNCTION_NAME_AT)),
                         .line = start.line};
    site_reader site = {.spdb = self,
                        .steps = view_after(symbol, SITE_STEPS_AT),
                        .next = {place, self->entry_start, true},
                        .first_place = self->debug->places.count,
                        .scope = scope};
    *scope = (spdb_scope){.start = UINT64_MAX};
    if (!find_file(self, start.file, &site.next.place.file))
        return false;
    for (uint32_t step; (step = take_number(&site.steps)) != STEP_END;)
        if (!take_step(&site, step))
            return false;
    return true;
}
