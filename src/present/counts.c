/* How many instructions there are of each operation and class. */
#include "present/printer.h"

static void visit_count(visitor *visit, const char *key, uint64_t count) {
    visit_number(visit, &(field){.key = key, .key_length = (uint8_t)strlen(key)}, count);
}

static void visit_class_counts(visitor *visit, const field *row, const void *record) {
    (void)row;
    for (uint32_t i = 0; i <= USH_CLASS_FLOW; i++)
        visit_count(visit, ush_instruction_class_name((ush_instruction_class)i),
                    ((const ush_instruction_counts *)record)->classes[i]);
}

/* Opcodes are the library's own words, so they need no escapes as keys. The argument chooses shaders. */
static void visit_operation_counts(visitor *visit, const field *row, const void *record) {
    const ush_instruction_counts *counts = record;
    for (uint32_t i = 0; i < counts->operation_count; i++) {
        const ush_operation_count *operation = counts->operations[i];
        visit_count(visit, operation->opcode, row->argument ? operation->shader_count : operation->count);
    }
}

static bool counts_several(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_instruction_counts *)record)->shader_count != 1;
}

static const field class_count_fields[] = {{.kind = ROW_COMPUTED, .compute = visit_class_counts}, {0}};
static const field operation_count_fields[] = {{.kind = ROW_COMPUTED, .compute = visit_operation_counts},
                                               {0}};
static const field operation_shader_fields[] = {
    {.kind = ROW_COMPUTED, .compute = visit_operation_counts, .argument = true}, {0}};

static const field instruction_count_fields[] = {
    {FIELD_AS("shaders", ush_instruction_counts, shader_count, NUMBER_64)},
    {FIELD_AS("functions", ush_instruction_counts, function_count, NUMBER_64)},
    {FIELD_AS("instructions", ush_instruction_counts, instruction_count, NUMBER_64)},
    {GROUP("classes", class_count_fields)},
    {GROUP("operations", operation_count_fields)},
    {GROUP("shaders_by_operation", operation_shader_fields), .applies = counts_several},
    {0},
};

static void put_count_row(printer *print, const char *name, uint64_t count, uint64_t total) {
    uint64_t tenths = total ? (count * 1000 + total / 2) / total : 0;
    ushi_cell_text(print, name);
    ushi_cell_amount(print, count);
    ushi_text_format(&print->cell, "%u.%u%%", (unsigned)(tenths / 10), (unsigned)(tenths % 10));
    ushi_end_cell(print);
}

static void put_instruction_counts(printer *print, const ush_instruction_counts *counts) {
    static const column classes[] = {
        {"Class", STYLE_PLAIN, false}, {"Count", STYLE_PLAIN, true}, {"Share", STYLE_FAINT, true}};
    static const column operations[] = {{"Operation", STYLE_PLAIN, false},
                                        {"Count", STYLE_PLAIN, true},
                                        {"Share", STYLE_FAINT, true},
                                        {"Shaders", STYLE_PLAIN, true}};
    text *out = &print->out;
    ushi_put_file_heading(print, "");
    TEXT_LITERAL(out, "  ");
    ushi_text_count(out, counts->instruction_count, "instruction");
    TEXT_LITERAL(out, " in ");
    ushi_text_count(out, counts->function_count, "function");
    if (counts->shader_count != 1) {
        TEXT_LITERAL(out, " of ");
        ushi_text_count(out, counts->shader_count, "shader");
    }
    text_char(out, '\n');
    /* The class for the rest goes last. */
    for (BEGIN_TABLE(print, classes, 2, true); ushi_next_table_pass(print);) {
        for (uint32_t i = 1; i <= USH_CLASS_FLOW + 1; i++) {
            ush_instruction_class group = i > USH_CLASS_FLOW ? USH_CLASS_OTHER : (ush_instruction_class)i;
            put_count_row(print, ush_instruction_class_name(group), counts->classes[group],
                          counts->instruction_count);
        }
    }
    for (BEGIN_TABLE(print, operations, 2, true); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < counts->operation_count; i++) {
            const ush_operation_count *operation = counts->operations[i];
            put_count_row(print, operation->opcode, operation->count, counts->instruction_count);
            if (counts->shader_count != 1)
                ushi_text_amount(&print->cell, operation->shader_count);
            ushi_end_cell(print);
        }
    }
}

ush_status ush_present_instruction_counts(ush_context *context, const ush_instruction_counts *counts,
                                          const ush_present_options *options, ush_writer writer,
                                          ush_error *error) {
    printer print;
    if (!ushi_printer_open(&print, context, counts, options, writer, error))
        return ushi_printer_close(&print);
    if (print.is_json)
        ushi_write_document(
            &print, &(document){print.options.file, counts->format, instruction_count_fields, counts, NULL});
    else
        put_instruction_counts(&print, counts);
    return ushi_printer_close(&print);
}
