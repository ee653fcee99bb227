/* Instructions with their source positions, and what they reach. */
#include "code/builder.h"
#include "code/source_lines.h"
#include "present/printer.h"

/* The scope of the tables. */
typedef struct shown_code {
    const ush_code *code;
    const ush_instruction *const *instructions;
    uint32_t count;
} shown_code;

static bool has_callers(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_source_position *)record)->inlined_at != NULL;
}

static void visit_callers(visitor *visit, const field *row, const void *record) {
    uint32_t index = 0;
    for (const ush_source_position *caller = ((const ush_source_position *)record)->inlined_at;
         caller && !visit->job->status; caller = caller->inlined_at)
        ushi_visit_item(visit, row, index++, caller);
}

static const field source_line_fields[] = {
    {FIELD(ush_source_position, file, STRING)},
    {FIELD(ush_source_position, line, NUMBER)},
    {FIELD(ush_source_position, column, NUMBER), .omit = OMIT_ZERO},
    {FIELD(ush_source_position, function, STRING)},
    {0},
};

static void visit_source_line(visitor *visit, const field *row, const void *record) {
    ushi_visit_fields(visit, row->fields, record);
}

static const field source_position_fields[] = {
    {COMPUTED_INLINE(visit_source_line, source_line_fields), .is_shared = true},
    {COMPUTED_LIST("inlined_at", visit_callers), .fields = source_line_fields, .applies = has_callers},
    {0},
};

ENUM_KEY(reference_kind_key, ush_reference_kind)
ENUM_KEY(instruction_class_key, ush_instruction_class)

static const field reference_fields[] = {
    {FIELD(ush_reference, kind, ENUM), .name_of = reference_kind_key, .is_shared = true},
    {FIELD(ush_reference, name, STRING)},
    {FIELD(ush_reference, index, NUMBER)},
    {FIELD(ush_reference, offset, NUMBER)},
    {FIELD_AS("sampler_of_previous", ush_reference, is_sampler_of_previous, BOOLEAN), .omit = OMIT_ZERO},
    {0},
};

static const field function_name_fields[] = {
    {FIELD_AS("function", ush_function, name, STRING), .is_shared = true},
    {0},
};

static void visit_function(visitor *visit, const field *row, const void *record) {
    const shown_code *shown = visit->scope;
    ushi_visit_fields(visit, row->fields,
                      shown->code->functions[((const ush_instruction *)record)->function]);
}

static const field code_instruction_fields[] = {
    {COMPUTED_INLINE(visit_function, function_name_fields)},
    {FIELD(ush_instruction, index, NUMBER)},
    {FIELD(ush_instruction, offset, NUMBER)},
    {FIELD(ush_instruction, opcode, STRING)},
    {FIELD_AS("class", ush_instruction, instruction_class, ENUM), .name_of = instruction_class_key},
    {FIELD(ush_instruction, source, RECORD), .fields = source_position_fields},
    {LIST_AS("reaches", ush_instruction, references, reference_count, RECORDS), .fields = reference_fields,
     .omit = OMIT_ZERO},
    {0},
};

static const field code_facts_fields[] = {
    {FIELD(ush_code, has_source, BOOLEAN)},
    {FIELD(ush_code, has_references, BOOLEAN)},
    {0},
};

static const field shown_code_fields[] = {
    {INLINE(shown_code, code, code_facts_fields)},
    {LIST(shown_code, instructions, count, RECORDS), .fields = code_instruction_fields},
    {0},
};

/* ---- Text ---- */

static void put_source_position(text *out, const ush_source_position *position) {
    ushi_text_name(out, position->file);
    ushi_text_format(out, position->column ? ":%u:%u" : ":%u", position->line, position->column);
}

static void put_references(text *out, const ush_instruction *shown) {
    for (uint32_t i = 0; i < shown->reference_count; i++) {
        text_string(out, reference_separator(shown, i));
        ushi_text_name(out, shown->references[i]->name);
    }
}

static void add_instruction_row(printer *print, const ush_instruction *shown) {
    ushi_cell_number(print, shown->index);
    if (shown->offset != USH_NONE)
        ushi_text_hex(&print->cell, shown->offset, 1);
    ushi_end_cell(print);
    ushi_cell_text(print, shown->opcode);
    for (const ush_source_position *at = shown->source; at && !print->job.status; at = at->inlined_at) {
        text_string(&print->cell, at == shown->source ? "" : ", inlined at ");
        put_source_position(&print->cell, at);
    }
    ushi_end_cell(print);
    put_references(&print->cell, shown);
    ushi_end_cell(print);
}

static void put_functions(printer *print, const ush_code *code) {
    static const column columns[] = {{"Index", STYLE_PLAIN, true},
                                     {"Offset", STYLE_FAINT, true},
                                     {"Opcode", STYLE_PLAIN, false},
                                     {"Source", STYLE_ACCENT, false},
                                     {"Reaches", STYLE_PLAIN, false}};
    for (uint32_t i = 0; i < code->function_count && !print->job.status; i++) {
        const ush_function *function = code->functions[i];
        TEXT_LITERAL(&print->out, "\n  Function ");
        ushi_text_styled(print, &print->out, function->name, STYLE_STRONG);
        text_char(&print->out, '\n');
        for (BEGIN_TABLE(print, columns, 4, false); ushi_next_table_pass(print);)
            for (uint32_t j = 0; j < function->instruction_count && !print->job.status; j++)
                add_instruction_row(print, code->instructions[function->first_instruction + j]);
    }
}

static void put_call_chain(printer *print, const ush_source_position *position) {
    text *out = &print->out;
    for (const char *lead = "    at "; position && !print->job.status; position = position->inlined_at) {
        text_string(out, lead);
        put_source_position(out, position);
        text_string(out, position->function ? " in " : "");
        ushi_text_name(out, position->function);
        text_char(out, '\n');
        lead = "    inlined at ";
    }
}

/* A compiler gives no line to some code that it adds, and then the nearest line is the best lead. */
static void put_one_instruction(printer *print, const ush_code *code, const ush_instruction *shown) {
    const ush_function *function = code->functions[shown->function];
    const ush_instruction *const *body = code->instructions + function->first_instruction;
    text *out = &print->out;
    TEXT_LITERAL(out, "  ");
    ushi_text_name(out, function->name);
    ushi_text_format(out, ":%u %s%s", shown->index, shown->opcode, shown->reference_count ? " " : "");
    put_references(out, shown);
    text_char(out, '\n');
    uint32_t nearest = shown->index;
    while (nearest && !body[nearest]->source)
        nearest--;
    if (!shown->source)
        TEXT_LITERAL(out, "  It has no source line.");
    if (!shown->source && body[nearest]->source)
        ushi_text_format(out, " The last instruction before it that has one is %u:", nearest);
    text_string(out, shown->source ? "" : "\n");
    put_call_chain(print, body[nearest]->source);
}

ush_status ush_present_code(ush_context *context, const ush_code *code, const ush_instruction *only,
                            const ush_present_options *options, ush_writer writer, ush_error *error) {
    printer print;
    if (ushi_printer_open(&print, context, code, options, writer, error) && !code->has_source)
        ushi_report_missing_lines(&print.job, code->format, only);
    if (print.job.status)
        return ushi_printer_close(&print);
    /* No format has an instruction of less than about a word. */
    note_input_size(&print.job, (uint64_t)code->instruction_count * 4);
    shown_code shown = {code, only ? &only : code->instructions, only ? 1 : code->instruction_count};
    if (print.is_json) {
        ushi_write_document(&print,
                            &(document){print.options.file, code->format, shown_code_fields, &shown, &shown});
        return ushi_printer_close(&print);
    }
    ushi_put_file_heading(&print, "");
    if (only)
        put_one_instruction(&print, code, only);
    else
        put_functions(&print, code);
    return ushi_printer_close(&print);
}
