/* The #line directives and the comments that fxc makes of DBUG. */
#include "d3d9/list/printer.h"

enum { WRITE_SIZE = 12, VARIABLE_SCOPE_AT = 0, VARIABLE_NAME_AT = 4, VARIABLE_WRITES_AT = 12 };

static bool link_writes(job *work, d3d9_debug_printer *self, size_t variable_at) {
    view bytes = self->debug.bytes, writes;
    if (!ushi_d3d9_debug_table(work, bytes, variable_at + VARIABLE_WRITES_AT, WRITE_SIZE, &writes))
        return false;
    if (self->writes.count + writes.size / WRITE_SIZE > bytes.size / WRITE_SIZE)
        return MALFORMED(work, writes.origin, "the tables of the debug comment overlap");
    for (size_t end = writes.size; end; end -= WRITE_SIZE) {
        uint32_t record = view_u32(writes, end - WRITE_SIZE);
        if (record >= d3d9_debug_record_count(&self->debug))
            continue;
        d3d9_write write = {(uint32_t)variable_at,
                            (uint32_t)(writes.origin - bytes.origin + end - WRITE_SIZE),
                            self->first_writes[record]};
        if (!VECTOR_PUSH(&work->scratch, &self->writes, write))
            return false;
        self->first_writes[record] = self->writes.count;
    }
    return true;
}

bool ushi_d3d9_open_debug_printer(job *work, view bytes, d3d9_debug_printer *self) {
    *self = (d3d9_debug_printer){.record = USH_NONE};
    if (!bytes.data)
        return true;
    if (!ushi_d3d9_open_debug(work, bytes, &self->debug))
        return false;
    view variables = self->debug.variables;
    self->first_writes = ARENA_ZEROED(&work->scratch, uint32_t, d3d9_debug_record_count(&self->debug));
    if (!self->first_writes)
        return false;
    /* Backwards, so that each instruction's list comes out in order. */
    for (size_t end = variables.size; end; end -= D3D9_DEBUG_VARIABLE_SIZE)
        if (!link_writes(work, self, variables.origin - bytes.origin + end - D3D9_DEBUG_VARIABLE_SIZE))
            return false;
    return true;
}

static void print_name(text *out, view name) {
    ushi_text_foreign(out, (const char *)name.data, name.size);
}

void ushi_d3d9_print_line(text *out, d3d9_debug_printer *self, size_t offset) {
    d3d9_position now = ushi_d3d9_position(&self->debug, offset);
    self->record = now.record;
    if (now.file == D3D9_DEBUG_ABSENT)
        return;
    /* fxc prints no #line for a move of one or two lines. */
    uint32_t step = MAX(now.line, self->line) - MIN(now.line, self->line);
    self->line = now.line;
    if (step <= 2 && now.file + 1 == self->file_plus_one)
        return;
    ushi_text_format(out, "\n#line %u", now.line);
    if (now.file + 1 != self->file_plus_one) {
        TEXT_LITERAL(out, " \"");
        print_name(out, d3d9_debug_file(&self->debug, now.file));
        text_char(out, '"');
    }
    text_char(out, '\n');
    self->file_plus_one = now.file + 1;
}

static void print_write(text *out, const d3d9_debug *debug, const d3d9_write *write) {
    view bytes = debug->bytes;
    uint32_t scope = view_u32(bytes, write->variable_at + VARIABLE_SCOPE_AT);
    if (scope != view_u32(bytes, D3D9_DEBUG_ENTRY_AT)) {
        print_name(out, ushi_d3d9_debug_name(debug, scope));
        TEXT_LITERAL(out, "::");
    }
    print_name(out, ushi_d3d9_debug_name(debug, view_u32(bytes, write->variable_at + VARIABLE_NAME_AT)));
    text_char(out, '<');
    const char *separator = "";
    for (size_t i = 0; i < 4; i++) {
        uint32_t component = view_u16(bytes, write->write_at + 4 + 2 * i);
        if (component != D3D9_DEBUG_ABSENT) {
            ushi_text_format(out, "%s%u", separator, component);
            separator = ",";
        }
    }
    text_char(out, '>');
}

void ushi_d3d9_print_variables(text *out, const d3d9_debug_printer *self) {
    const char *separator = "  // ";
    for (uint32_t link = self->record == USH_NONE ? 0 : self->first_writes[self->record]; link;
         link = self->writes.items[link - 1].next) {
        text_begin_token(out, USH_TOKEN_COMMENT, USH_NONE);
        text_string(out, separator);
        print_write(out, &self->debug, &self->writes.items[link - 1]);
        text_end_token(out);
        separator = ", ";
    }
}
