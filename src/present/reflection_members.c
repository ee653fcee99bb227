/* What the sections of a reflection's text share: titles, types and tables of members. */
#include "present/reflection.h"

void ushi_put_title(printer *print, size_t indent, const char *label, const char *name) {
    text *out = &print->out;
    text_char(out, '\n');
    ushi_text_spaces(out, indent);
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

void ushi_note_type(printer *print, const ush_type *type) {
    if (type)
        ushi_text_name(ushi_next_note(print), ushi_spell_type(&print->visitor, type));
}

void ushi_cell_type(printer *print, const ush_type *type) {
    ushi_note_type(print, type);
    ushi_end_cell(print);
}

static void note_number(printer *print, const char *label, uint32_t number) {
    if (number != USH_NONE)
        ushi_text_format(ushi_next_note(print), "%s %u", label, number);
}

void ushi_note_size(printer *print, uint64_t size) {
    ushi_text_format(ushi_next_note(print), "%llu byte%s", (unsigned long long)size, size == 1 ? "" : "s");
}

void ushi_note_strides(printer *print, const ush_type *type) {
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

static void note_member_use(printer *print, const ush_member *member, known_use use, uint32_t index) {
    if (!is_use_known(use))
        return;
    if (!may_be_used(use, index))
        text_string(ushi_next_note(print), "unused");
    else if (!use.tree && innermost_element(member->type)->member_count)
        text_string(ushi_next_note(print), "use of its members unknown");
}

static void add_members(printer *print, const ush_type *type, known_use use, size_t depth) {
    for (uint32_t i = 0; i < type->member_count && !print->job.status; i++) {
        const ush_member *member = type->members[i];
        if (member->register_count)
            text_unsigned(&print->cell, member->register_index);
        if (member->register_count > 1)
            ushi_text_format(&print->cell, "-%u", member->register_index + member->register_count - 1);
        ushi_end_cell(print);
        ushi_cell_number(print, member->offset);
        /* With no layout, a size of 0 only says that there is none. */
        if (member->offset != USH_NONE || member->type->size)
            text_unsigned(&print->cell, member->type->size);
        ushi_end_cell(print);
        ushi_text_spaces(&print->cell, 2 * depth);
        if (!member->name || !*member->name)
            ushi_text_format(&print->cell, "#%u", i);
        ushi_cell_text(print, member->name);
        ushi_cell_type(print, member->type);
        if (member->bit_width)
            ushi_text_format(&print->cell, "bits %u-%u", member->bit_offset,
                             member->bit_offset + member->bit_width - 1);
        ushi_note_strides(print, member->type);
        note_member_use(print, member, use, i);
        cell_notes(print, ushi_member_fields, member);
        add_members(print, innermost_element(member->type), use_in_member(use, i), depth + 1);
    }
}

void ushi_put_members(printer *print, size_t indent, const ush_type *type, known_use use) {
    static const column columns[] = {{"Register", STYLE_PLAIN, true}, {"Offset", STYLE_PLAIN, true},
                                     {"Size", STYLE_PLAIN, true},     {"Member", STYLE_PLAIN, false},
                                     {"Type", STYLE_ACCENT, false},   {"Notes", STYLE_FAINT, false}};
    for (BEGIN_TABLE(print, columns, indent, false); type && ushi_next_table_pass(print);)
        add_members(print, innermost_element(type), use, 0);
}
