/* The phrases, cells and titles that `reflect`'s tables are made of. */
#include "present/reflect_tables.h"

ush_buffer *next_note(const notes *phrase) {
    if (phrase->out->size > phrase->start)
        put_string(phrase->out, ", ");
    return phrase->out;
}

void note_text(const notes *phrase, const char *label, const char *text) {
    if (text) {
        put_string(next_note(phrase), label);
        put_escaped(phrase->out, text);
    }
}

void note_number(const notes *phrase, const char *label, uint32_t number) {
    if (number != USH_NONE) {
        put_string(next_note(phrase), label);
        put_number(phrase->out, number, false);
    }
}

void note_word(const notes *phrase, const char *word) {
    if (word)
        next_note(phrase);
    for (; word && *word; word++)
        put_bytes(phrase->out, *word == '_' ? " " : word, 1);
}

void note_if(const notes *phrase, bool holds, const char *word) {
    note_word(phrase, holds ? word : NULL);
}

void note_flags(const notes *phrase, uint32_t flags, flag_namer *name_of) {
    for (; flags; flags &= flags - 1)
        note_word(phrase, name_of(flags & ~(flags - 1)));
}

void note_axes(const notes *phrase, const char *label, const uint32_t axes[3]) {
    if (is_stated(axes))
        put_format(next_note(phrase), "%s%u x %u x %u", label, (unsigned)axes[0], (unsigned)axes[1],
                   (unsigned)axes[2]);
}

void put_type(ush_buffer *out, const ush_type *type) {
    if (type) {
        spelling spelt;
        put_escaped(out, spell_type(&spelt, type));
        spelling_free(&spelt);
    }
}

void table_tree_name(table *rows, const char *name, size_t depth) {
    bool has_name = name && *name;
    put_spaces(&rows->cells, 2 * depth);
    table_text(rows, has_name || !depth ? name : "(unnamed)");
}

void table_type(table *rows, const ush_type *type) {
    put_type(&rows->cells, type);
    table_end_cell(rows);
}

void put_title(task *work, const char *label, const char *name) {
    put_string(work->out, "\n  ");
    put_styled(work->out, label, name ? STYLE_FAINT : STYLE_STRONG, work->color);
    if (name) {
        put_string(work->out, " ");
        put_styled(work->out, name, STYLE_STRONG, work->color);
    }
}

void begin_facts(table *rows) {
    static const column columns[] = {{NULL, STYLE_FAINT, false}, {NULL, STYLE_PLAIN, false}};
    table_begin(rows, columns, COUNT_OF(columns));
}

notes begin_fact(table *rows, const char *label) {
    table_text(rows, label);
    return begin_notes(&rows->cells);
}

void end_fact(table *rows, const notes *phrase) {
    if (rows->cells.size > phrase->start) {
        table_end_cell(rows);
        return;
    }
    do
        rows->cells.size--;
    while (rows->cells.size && rows->cells.data[rows->cells.size - 1]);
}

const char *display_name(const char *name, const ush_block *block) {
    if ((!name || !*name) && block && block->type)
        name = block->type->name;
    return name && *name ? name : "(unnamed)";
}
