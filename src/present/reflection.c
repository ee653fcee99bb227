/* A reflection as text. This file lays out the sections and their columns; the facts and notes in them come
 * from the field tables. */
#include "base/text/source.h"
#include "present/part.h"

#include <float.h>
#include <stdlib.h>

enum { SECTION_INDENT = 2, TABLE_INDENT = 4 };

static void add_type(printer *print, text *out, const ush_type *type) {
    if (type)
        ushi_text_name(out, ushi_spell_type(&print->visitor, type));
}

static void cell_type(printer *print, const ush_type *type) {
    add_type(print, &print->cell, type);
    ushi_end_cell(print);
}

static void cell_notes(printer *print, const field *fields, const void *record) {
    ushi_add_notes(print, fields, record);
    ushi_end_cell(print);
}

static void cell_nested_name(printer *print, const char *name, size_t depth) {
    ushi_text_spaces(&print->cell, 2 * depth);
    ushi_cell_text(print, depth ? ushi_display_name(name, NULL) : name);
}

/* The notes in the cell, if there are any, follow in brackets. `name` may be NULL. */
static void put_title(printer *print, const char *label, const char *name) {
    text *out = &print->out;
    TEXT_LITERAL(out, "\n  ");
    ushi_text_styled(print, out, label, name ? STYLE_FAINT : STYLE_STRONG);
    if (name) {
        text_char(out, ' ');
        ushi_text_styled(print, out, name, STYLE_STRONG);
    }
    span notes = take_cell(print);
    if (notes.length) {
        TEXT_LITERAL(out, " (");
        text_bytes(out, notes.data, notes.length);
        text_char(out, ')');
    }
    text_char(out, '\n');
}

/* ---- Entry points ---- */

/* Each component keeps its place, so that rows which share a register read as a picture of it. */
static void cell_mask(printer *print, uint32_t mask) {
    for (unsigned component = 0; mask != USH_NONE && component < 4; component++)
        text_bytes(&print->cell, mask >> component & 1 ? &"xyzw"[component] : "-", 1);
    ushi_end_cell(print);
}

static void cell_locations(printer *print, const ush_variable *variable) {
    if (variable->location != USH_NONE)
        text_unsigned(&print->cell, variable->location);
    if (variable->location != USH_NONE && variable->location_count != USH_NONE &&
        variable->location_count > 1)
        ushi_text_format(&print->cell, "-%llu",
                         (unsigned long long)variable->location + variable->location_count - 1);
    ushi_end_cell(print);
}

static void add_interface(printer *print, const char *label, const ush_interface *variables, size_t depth) {
    for (uint32_t i = 0; i < variables->count; i++) {
        const ush_variable *variable = variables->variables[i];
        ushi_cell_text(print, label);
        cell_locations(print, variable);
        cell_nested_name(print, variable->name, depth);
        ushi_cell_text(print, variable->semantic);
        ushi_cell_number(print, variable->semantic_index);
        cell_type(print, variable->type);
        ushi_cell_text(print, variable->builtin);
        ushi_cell_text(print, variable->system_value);
        ushi_cell_number(print, variable->register_index);
        cell_mask(print, variable->mask);
        cell_mask(print, variable->used_mask);
        ushi_cell_text(print, variable->vertex_format_name);
        cell_notes(print, ushi_variable_fields, variable);
        add_interface(print, NULL, &variable->members, depth + 1);
    }
}

/* One table serves all of an entry point's interfaces, so that their columns line up. */
static void put_interfaces(printer *print, const ush_entry_point *entry, bool wants_gap) {
    static const column columns[] = {
        {"", STYLE_ACCENT, false},        {"Location", STYLE_PLAIN, true},
        {"Name", STYLE_PLAIN, false},     {"Semantic", STYLE_PLAIN, false},
        {"Index", STYLE_PLAIN, true},     {"Type", STYLE_ACCENT, false},
        {"Built-in", STYLE_PLAIN, false}, {"System value", STYLE_PLAIN, false},
        {"Register", STYLE_PLAIN, true},  {"Mask", STYLE_PLAIN, false},
        {"Used", STYLE_PLAIN, false},     {"Format", STYLE_PLAIN, false},
        {"Notes", STYLE_FAINT, false},
    };
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, wants_gap); ushi_next_table_pass(print);) {
        add_interface(print, "in", &entry->inputs, 0);
        add_interface(print, "out", &entry->outputs, 0);
        add_interface(print, "patch", &entry->patch_constants, 0);
        add_interface(print, "primitive", &entry->primitive_outputs, 0);
    }
}

static void put_arguments(printer *print, const ush_entry_point *entry, bool wants_gap) {
    static const column columns[] = {{"Argument", STYLE_PLAIN, true},
                                     {"Name", STYLE_PLAIN, false},
                                     {"Type", STYLE_ACCENT, false},
                                     {"Notes", STYLE_FAINT, false}};
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, wants_gap); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < entry->argument_count; i++) {
            ushi_cell_number(print, i);
            ushi_cell_text(print, entry->arguments[i]->name);
            cell_type(print, entry->arguments[i]->type);
            cell_notes(print, ushi_argument_fields, entry->arguments[i]);
        }
    }
}

static void put_entry_point(printer *print, const ush_reflection *reflection, const ush_entry_point *entry) {
    const ush_resource *const *resources = reflection->resources;
    ushi_text_styled(print, &print->cell, ush_stage_name(entry->stage), STYLE_ACCENT);
    ushi_add_notes(print, ushi_entry_point_fields, entry);
    put_title(print, "Entry point", entry->name);
    uint64_t start = text_position(&print->out);
    for (ushi_begin_facts(print, TABLE_INDENT, false); ushi_next_table_pass(print);) {
        ushi_add_facts(print, ushi_entry_point_fields, entry);
        for (uint32_t i = 0; i < entry->sampling_count; i++) {
            ushi_text_name(&print->cell,
                           ushi_display_name(resources[entry->samplings[i]->image]->name, NULL));
            TEXT_LITERAL(&print->cell, " with ");
            ushi_add_fact(print, i ? NULL : "Samples",
                          ushi_display_name(resources[entry->samplings[i]->sampler]->name, NULL));
        }
    }
    put_interfaces(print, entry, text_position(&print->out) > start);
    put_arguments(print, entry, text_position(&print->out) > start);
}

/* ---- Blocks ---- */

static void note_number(printer *print, const char *label, uint32_t number) {
    if (number != USH_NONE)
        ushi_text_format(ushi_next_note(print), "%s %u", label, number);
}

static void note_size(printer *print, uint64_t size) {
    ushi_text_format(ushi_next_note(print), "%llu byte%s", (unsigned long long)size, size == 1 ? "" : "s");
}

static void note_strides(printer *print, const ush_type *type) {
    for (; type->kind == USH_TYPE_ARRAY && type->element; type = type->element) {
        note_number(print, "stride", type->array_stride);
        if (type->is_specialized)
            text_string(ushi_next_note(print), "specialized length");
    }
    if (type->kind == USH_TYPE_MATRIX) {
        if (type->major)
            ushi_text_format(ushi_next_note(print), "%s-major", ush_major_order_name(type->major));
        note_number(print, "matrix stride", type->matrix_stride);
    }
}

static void add_members(printer *print, const ush_type *type, const bool *used, size_t depth) {
    for (uint32_t i = 0; i < type->member_count && !print->job.status; i++) {
        const ush_member *member = type->members[i];
        ushi_cell_number(print, member->offset);
        text_unsigned(&print->cell, member->type->size);
        ushi_end_cell(print);
        cell_nested_name(print, ushi_display_name(member->name, NULL), depth);
        cell_type(print, member->type);
        if (member->bit_width)
            ushi_text_format(&print->cell, "bits %u-%u", member->bit_offset,
                             member->bit_offset + member->bit_width - 1);
        note_strides(print, member->type);
        if (used && !used[i])
            text_string(ushi_next_note(print), "unused");
        cell_notes(print, ushi_member_fields, member);
        add_members(print, innermost_element(member->type), NULL, depth + 1);
    }
}

static void put_members(printer *print, const ush_type *type, const bool *used) {
    static const column columns[] = {{"Offset", STYLE_PLAIN, true},
                                     {"Size", STYLE_PLAIN, true},
                                     {"Member", STYLE_PLAIN, false},
                                     {"Type", STYLE_ACCENT, false},
                                     {"Notes", STYLE_FAINT, false}};
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, false); type && ushi_next_table_pass(print);)
        add_members(print, innermost_element(type), type->kind == USH_TYPE_STRUCT ? used : NULL, 0);
}

static void note_block(printer *print, const ush_block *block) {
    if (block_has_stride(block))
        add_type(print, &print->cell, block->type);
    else
        note_size(print, block->size);
    ushi_add_notes(print, ushi_block_fields, block);
}

/* Such as "read+write". Entry points are named only where there are several. */
static void note_uses(printer *print, const ush_reflection *reflection, const ush_use *const *uses,
                      uint32_t count) {
    if (!count)
        text_string(ushi_next_note(print), "unused");
    for (uint32_t i = 0; i < count; i++) {
        text *cell = ushi_next_note(print);
        if (!uses[i]->access)
            TEXT_LITERAL(cell, "reached");
        for (uint32_t access = uses[i]->access; access; access &= access - 1)
            ushi_text_format(cell, "%s%s", ush_access_flag_name(lowest_flag(access)),
                             access & (access - 1) ? "+" : "");
        if (reflection->entry_point_count > 1) {
            TEXT_LITERAL(cell, " by ");
            ushi_text_name(cell,
                           ushi_display_name(reflection->entry_points[uses[i]->entry_point]->name, NULL));
        }
    }
}

static void put_push_constants(printer *print, const ush_reflection *reflection,
                               const ush_push_constants *constants) {
    note_block(print, constants->block);
    ushi_add_notes(print, ushi_push_constants_fields, constants);
    note_uses(print, reflection, constants->uses, constants->use_count);
    put_title(print, "Push constants", ushi_display_name(constants->name, constants->block));
    put_members(print, constants->block->type, constants->block->members_used);
}

/* Only a struct has more to show than the pointer's own type name did. */
static void put_pointer_target(printer *print, const ush_type *target) {
    if (!innermost_element(target)->member_count)
        return;
    note_size(print, target->size);
    note_strides(print, target);
    put_title(print, "Pointer target", ushi_spell_type(&print->visitor, target));
    put_members(print, target, NULL);
}

/* ---- Resources ---- */

/* It points into the reflection's own array, so that ties keep that order. */
typedef const ush_resource *const *resource_place;

static int by_binding(const void *left, const void *right) {
    resource_place a = *(const resource_place *)left, b = *(const resource_place *)right;
    if ((*a)->set != (*b)->set)
        return (*a)->set < (*b)->set ? -1 : 1;
    if ((*a)->register_class != (*b)->register_class)
        return (*a)->register_class - (*b)->register_class;
    if ((*a)->binding != (*b)->binding)
        return (*a)->binding < (*b)->binding ? -1 : 1;
    return (a > b) - (a < b);
}

static void add_resource(printer *print, const ush_reflection *reflection, const ush_resource *resource) {
    ushi_cell_number(print, resource->set);
    if (resource->register_class && resource->binding != USH_NONE)
        text_char(&print->cell, resource->register_class);
    ushi_cell_number(print, resource->binding);
    ushi_cell_text(print, ushi_display_name(resource->name, resource->block));
    ushi_cell_text(print, ush_resource_kind_name(resource->kind));
    ushi_cell_descriptor_count(print, resource->count);
    note_uses(print, reflection, resource->uses, resource->use_count);
    ushi_end_cell(print);
    cell_notes(print, ushi_resource_fields, resource);
}

static void put_resources(printer *print, const ush_reflection *reflection) {
    bool has_registers = *ush_format_traits_of(reflection->format)->register_classes;
    const column columns[] = {
        {has_registers ? "Space" : "Set", STYLE_PLAIN, true},
        {has_registers ? "Register" : "Binding", STYLE_PLAIN, true},
        {"Name", STYLE_PLAIN, false},
        {"Kind", STYLE_ACCENT, false},
        {"Count", STYLE_PLAIN, true},
        {"Access", STYLE_PLAIN, false},
        {"Notes", STYLE_FAINT, false},
    };
    uint32_t count = reflection->resource_count;
    resource_place *sorted = ARENA_ARRAY(&print->job.scratch, resource_place, count);
    if (!sorted)
        return;
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = &reflection->resources[i];
    qsort((void *)sorted, count, sizeof *sorted, by_binding);

    put_title(print, count ? "Resources" : "No resources", NULL);
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, false); ushi_next_table_pass(print);)
        for (uint32_t i = 0; i < count; i++)
            add_resource(print, reflection, *sorted[i]);
    for (uint32_t i = 0; i < count; i++) {
        const ush_block *block = (*sorted[i])->block;
        if (block) {
            note_block(print, block);
            put_title(print, "Buffer", ushi_display_name((*sorted[i])->name, block));
            put_members(print, block->type, block->members_used);
        }
    }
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
    put_title(print, "Specialization constants", NULL);
    for (BEGIN_TABLE(print, columns, TABLE_INDENT, false); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; i < reflection->specialization_constant_count; i++) {
            const ush_specialization_constant *constant = reflection->specialization_constants[i];
            ushi_cell_number(print, constant->id);
            ushi_cell_text(print, constant->name);
            cell_type(print, constant->type);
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
    ushi_cell_number(print, reflection->version_minor);
}

static void put_reflection(printer *print, reflection_scope *scope) {
    const ush_reflection *reflection = scope->reflection;
    print->visitor.scope = scope;
    ushi_put_file_heading(print, "");
    for (ushi_begin_facts(print, SECTION_INDENT, false); ushi_next_table_pass(print);) {
        if (reflection->version_major != USH_NONE)
            add_version(print, reflection);
        ushi_add_facts(print, ushi_reflection_fields, reflection);
    }
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        put_entry_point(print, reflection, reflection->entry_points[i]);
    put_resources(print, reflection);
    for (uint32_t i = 0; i < reflection->push_constants_count; i++)
        put_push_constants(print, reflection, reflection->push_constants[i]);
    for (uint32_t i = 0; i < scope->target_count; i++)
        put_pointer_target(print, scope->targets[i]);
    if (reflection->specialization_constant_count)
        put_specialization_constants(print, reflection);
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
