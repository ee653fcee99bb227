#include "dxbc/level9/debug.h"
#include "base/text/marks.h"

enum { FILES_AT = 12, INSTRUCTIONS_AT = 20, VARIABLES_AT = 28, ENTRY_NAME_AT = 36 };
enum { FILE_SIZE = 4, INSTRUCTION_SIZE = 8, VARIABLE_SIZE = 20, WRITE_SIZE = 12 };
enum { VARIABLE_SCOPE_AT = 0, VARIABLE_NAME_AT = 4, VARIABLE_WRITES_AT = 12 };
enum { ABSENT = 0xffff };
/* A name is printed at each use, so an unbounded one would make the listing grow with the input's square. */
enum { LONGEST_NAME = 1024 };

/* `at` holds a count, then an offset. */
static bool find_array(job *work, view bytes, size_t at, uint32_t item_size, view *array) {
    uint64_t size = (uint64_t)view_u32(bytes, at) * item_size;
    uint32_t offset = size ? view_u32(bytes, at + 4) : 0;
    if (!view_holds(bytes, offset, size))
        return MALFORMED(work, bytes.origin + at, "a table runs past the end of the level-9 debug comment");
    *array = view_part(bytes, offset, (size_t)size);
    return true;
}

static bool link_writes(job *work, level9_debug *debug, size_t variable_at) {
    view writes;
    if (!find_array(work, debug->bytes, variable_at + VARIABLE_WRITES_AT, WRITE_SIZE, &writes))
        return false;
    if (debug->writes.count + writes.size / WRITE_SIZE > debug->bytes.size / WRITE_SIZE)
        return MALFORMED(work, writes.origin, "the tables of the level-9 debug comment overlap");
    for (size_t end = writes.size; end; end -= WRITE_SIZE) {
        uint32_t instruction = view_u32(writes, end - WRITE_SIZE);
        if (instruction >= debug->instructions.size / INSTRUCTION_SIZE)
            continue;
        level9_write write = {(uint32_t)variable_at,
                              (uint32_t)(writes.origin - debug->bytes.origin + end - WRITE_SIZE),
                              debug->first_writes[instruction]};
        if (!VECTOR_PUSH(&work->scratch, &debug->writes, write))
            return false;
        debug->first_writes[instruction] = debug->writes.count;
    }
    return true;
}

bool ushi_level9_debug_open(job *work, view bytes, level9_debug *debug) {
    view variables;
    *debug = (level9_debug){.bytes = bytes};
    if (!find_array(work, bytes, FILES_AT, FILE_SIZE, &debug->files) ||
        !find_array(work, bytes, INSTRUCTIONS_AT, INSTRUCTION_SIZE, &debug->instructions) ||
        !find_array(work, bytes, VARIABLES_AT, VARIABLE_SIZE, &variables))
        return false;
    debug->first_writes = ARENA_ZEROED(&work->scratch, uint32_t, debug->instructions.size / INSTRUCTION_SIZE);
    if (!debug->first_writes)
        return false;
    /* Backwards, so that each instruction's list comes out in order. */
    for (size_t end = variables.size; end; end -= VARIABLE_SIZE)
        if (!link_writes(work, debug, variables.origin - bytes.origin + end - VARIABLE_SIZE))
            return false;
    return true;
}

/* A name ends at a line break too, so that it cannot escape from its comment. */
static void print_name(text *out, view bytes, uint32_t offset) {
    size_t length = 0;
    for (uint32_t c;
         length < LONGEST_NAME && (c = view_u8(bytes, offset + length)) && c != '\n' && c != '\r';)
        length++;
    if (offset && length)
        ushi_text_foreign(out, (const char *)bytes.data + offset, length);
}

void ushi_level9_print_line(text *out, level9_debug *debug, size_t offset) {
    view records = debug->instructions;
    size_t at = (size_t)debug->next_instruction * INSTRUCTION_SIZE;
    for (; at < records.size && view_u32(records, at + 4) < offset; at += INSTRUCTION_SIZE)
        debug->next_instruction++;
    debug->current =
        at < records.size && view_u32(records, at + 4) == offset ? debug->next_instruction : USH_NONE;
    uint32_t line = view_u16(records, at), file = view_u16(records, at + 2);
    if (debug->current == USH_NONE || file == ABSENT)
        return;
    /* fxc prints no #line for a move of one or two lines. */
    uint32_t step = MAX(line, debug->line) - MIN(line, debug->line);
    debug->line = line;
    if (step <= 2 && file + 1 == debug->file_plus_one)
        return;
    ushi_text_format(out, "\n#line %u", line);
    if (file + 1 != debug->file_plus_one) {
        TEXT_LITERAL(out, " \"");
        print_name(out, debug->bytes, view_u32(debug->files, (size_t)file * FILE_SIZE));
        text_char(out, '"');
    }
    text_char(out, '\n');
    debug->file_plus_one = file + 1;
}

static void print_write(text *out, view bytes, const level9_write *write) {
    uint32_t scope = view_u32(bytes, write->variable_at + VARIABLE_SCOPE_AT);
    if (scope != view_u32(bytes, ENTRY_NAME_AT)) {
        print_name(out, bytes, scope);
        TEXT_LITERAL(out, "::");
    }
    print_name(out, bytes, view_u32(bytes, write->variable_at + VARIABLE_NAME_AT));
    text_char(out, '<');
    const char *separator = "";
    for (size_t i = 0; i < 4; i++) {
        uint32_t component = view_u16(bytes, write->write_at + 4 + 2 * i);
        if (component != ABSENT) {
            ushi_text_format(out, "%s%u", separator, component);
            separator = ",";
        }
    }
    text_char(out, '>');
}

void ushi_level9_print_variables(text *out, const level9_debug *debug) {
    const char *separator = "  // ";
    for (uint32_t link = debug->current == USH_NONE ? 0 : debug->first_writes[debug->current]; link;
         link = debug->writes.items[link - 1].next) {
        text_begin_token(out, USH_TOKEN_COMMENT, USH_NONE);
        text_string(out, separator);
        print_write(out, debug->bytes, &debug->writes.items[link - 1]);
        text_end_token(out);
        separator = ", ";
    }
}
