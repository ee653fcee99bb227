/* A reflection as JSON, or as text: the order of its sections, and those that need no file of their own. */
#include "present/reflection.h"
#include "base/text/source.h"
#include "model/builder.h"
#include "present/part.h"

#include <float.h>

/* Only a struct has more to show than the pointer's own type name did. */
static void put_pointer_target(printer *print, const ush_type *target) {
    if (!innermost_element(target)->member_count)
        return;
    ushi_note_size(print, target->size);
    ushi_note_strides(print, target);
    ushi_put_title(print, SECTION_INDENT, "Pointer target", ushi_spell_type(&print->visitor, target));
    ushi_put_members(print, TABLE_INDENT, target, (known_use){0});
}

/* ---- Specialization constants ---- */

/* In the fewest digits that give the value back. */
static void add_finite(text *out, double value, bool is_double) {
    uint64_t wanted = is_double ? double_bits(value) : float_bits((float)value), found = ~wanted;
    char digits[2 * NUMBER_ROOM] = {0};
    for (int count = FLT_DIG; count <= DBL_DECIMAL_DIG && found != wanted; count++) {
        *ushi_put_general(digits, value, count) = 0;
        ushi_parse_decimal(digits, is_double ? DOUBLE_FORMAT : FLOAT_FORMAT, &found);
    }
    text_string(out, digits);
}

static void add_constant_value(text *out, const ush_type *type, ush_scalar value) {
    if (type->scalar == USH_SCALAR_BOOL)
        text_string(out, value.unsigned_integer ? "true" : "false");
    else if (type->scalar == USH_SCALAR_INT)
        out->at = put_signed(text_reserve(out), value.integer);
    else if (type->scalar == USH_SCALAR_UINT)
        text_unsigned(out, value.unsigned_integer);
    else if (ushi_non_finite_name(value.real))
        text_string(out, ushi_non_finite_name(value.real));
    else
        add_finite(out, value.real, type->width > 32);
}

static void put_specialization_constants(printer *print, const ush_reflection *reflection) {
    static const column columns[] = {{"ID", STYLE_PLAIN, true},
                                     {"Name", STYLE_PLAIN, false},
                                     {"Type", STYLE_ACCENT, false},
                                     {"Default", STYLE_PLAIN, true},
                                     {"Value", STYLE_STRONG, true}};
    ushi_put_title(print, SECTION_INDENT, "Specialization constants", NULL);
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, false); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < reflection->specialization_constant_count; i++) {
            const ush_specialization_constant *constant = reflection->specialization_constants[i];
            ushi_cell_number(print, constant->id);
            ushi_cell_text(print, constant->name);
            ushi_cell_type(print, constant->type);
            add_constant_value(&print->cell, constant->type, constant->default_value);
            ushi_end_cell(print);
            if (constant->value.unsigned_integer != constant->default_value.unsigned_integer)
                add_constant_value(&print->cell, constant->type, constant->value);
            ushi_end_cell(print);
        }
    }
}

/* ---- The whole ---- */

static void add_version(printer *print, const ush_reflection *reflection) {
    /* A label has a capital only on its first word. */
    bool is_first_word = true;
    for (const char *at = ush_format_traits_of(reflection->format)->version_title; *at; at++) {
        is_first_word &= *at != ' ';
        text_char(&print->cell, (char)(is_first_word ? *at : lower_case(*at)));
    }
    ushi_end_cell(print);
    ushi_text_format(&print->cell, "%u.", reflection->version_major);
    ushi_cell_text(print, reflection->version_minor == USH_NONE
                              ? NULL
                              : ushi_minor_version(&print->job.scratch, reflection));
}

static void put_reflection(printer *print, reflection_scope *scope) {
    const ush_reflection *reflection = scope->reflection;
    print->visitor.scope = scope;
    ushi_put_file_heading(print, "");
    for (ushi_begin_facts(print, SECTION_INDENT, false); ushi_next_table_pass(print);) {
        if (reflection->version_major != USH_NONE)
            add_version(print, reflection);
        ushi_add_facts(print, ushi_reflection_fields, reflection);
        if (reflection->unknown & USH_UNKNOWN_USES)
            ushi_add_fact(print, "Uses", "unknown, as no code was read");
        if (reflection->unknown & USH_UNKNOWN_ROOT_SIGNATURE)
            ushi_add_fact(print, "Root signature", "unknown, as the file keeps none that can be read");
    }
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        ushi_put_entry_point(print, reflection, reflection->entry_points[i]);
    ushi_put_bindings(print, reflection);
    for (uint32_t i = 0; i < scope->target_count; i++)
        put_pointer_target(print, scope->targets[i]);
    if (reflection->specialization_constant_count)
        put_specialization_constants(print, reflection);
    ushi_put_root_signature_and_subobjects(print, reflection);
}

ush_status ush_present_reflection(ush_context *context, const ush_reflection *reflection,
                                  const ush_present_options *options, ush_writer writer, ush_error *error) {
    printer print;
    reflection_scope scope;
    if (!ushi_printer_open(&print, context, reflection, options, writer, error) ||
        !ushi_survey_whole_reflection(&print, &print.job, reflection, false, &scope))
        return ushi_printer_close(&print);
    if (print.is_json)
        ushi_write_document(&print, &(document){print.options.file, reflection->format,
                                                ushi_whole_reflection_fields, reflection, &scope});
    else
        put_reflection(&print, &scope);
    return ushi_printer_close(&print);
}
