/* Turns the `note` and `title` of the reflection's field tables into phrases and rows of facts. */
#include "model/builder.h"
#include "present/printer.h"

#include <limits.h>

enum { FIRST_NOTE_ORDER = -1, WIDEST_LIST_LINE = 90 };

text *ushi_next_note(printer *print) {
    if (!is_cell_empty(print))
        TEXT_LITERAL(&print->cell, ", ");
    return &print->cell;
}

const char *ushi_resource_label(printer *print, const ush_resource *resource) {
    arena *memory = &print->job.scratch;
    const char *name = binding_name(resource->name, resource->block);
    if (name)
        return name;
    if (resource->binding == USH_NONE)
        return ushi_keep_format(memory, "an unnamed %s", ush_resource_kind_name(resource->kind));
    uint32_t set = resource->set == USH_NONE ? 0 : resource->set;
    if (!resource->register_class)
        return ushi_keep_format(memory, "set %u binding %u", set, resource->binding);
    return set ? ushi_keep_format(memory, "%c%u space%u", resource->register_class, resource->binding, set)
               : ushi_keep_format(memory, "%c%u", resource->register_class, resource->binding);
}

static void add_note(printer *print, const char *note, const char *value, bool is_our_word) {
    if (!value)
        return;
    text *cell = *note == '[' ? &print->cell : ushi_next_note(print);
    size_t before_value = strcspn(note, "%_");
    text_bytes(cell, note, before_value);
    if (!note[before_value])
        return;
    if (is_our_word || note[before_value] == '_') {
        for (; *value; value++)
            text_char(cell, (char)(*value == '_' ? ' ' : *value));
    } else {
        ushi_text_name(cell, value);
    }
    text_string(cell, note + before_value + 1);
}

/* The value of a field that is no enum and no flags, or NULL if there is nothing to say. */
static const char *spell_value(printer *print, const field *row, const void *record, char *buffer) {
    const void *member = (const char *)record + row->offset;
    const uint32_t *number = member;
    const reflection_scope *scope = print->visitor.scope;
    char *end = buffer;
    switch (row->kind) {
    case ROW_STRING: return *(const char *const *)member;
    case ROW_BOOLEAN: return *(const bool *)member ? "" : NULL;
    case ROW_TYPE_NAME:
        return *(const ush_type *const *)member
                   ? ushi_spell_type(&print->visitor, *(const ush_type *const *)member)
                   : NULL;
    case ROW_RESOURCE:
        return *number == USH_NONE ? NULL : ushi_resource_label(print, scope->reflection->resources[*number]);
    case ROW_NUMBER:
        if (*number != USH_NONE && (!row->usual || *number != row->usual(record)))
            end = put_unsigned(end, *number);
        break;
    case ROW_NUMBER_64: end = put_unsigned(end, *(const uint64_t *)member); break;
    case ROW_FLOAT:
        if (ushi_non_finite_name(*(const float *)member))
            return ushi_non_finite_name(*(const float *)member);
        if (*(const float *)member != 0)
            end = ushi_put_general(end, *(const float *)member, 6);
        break;
    case ROW_AXES:
        for (size_t axis = 0; axis < 3 && (number[0] || number[1] || number[2]); axis++)
            end = put_unsigned(axis ? PUT_LITERAL(end, " x ") : end, number[axis]);
        break;
    default: break;
    }
    *end = 0;
    return *buffer ? buffer : NULL;
}

static void add_field_note(printer *print, const field *row, const void *record) {
    if (!row->note || (row->applies && !row->applies(&print->visitor, record)))
        return;
    /* A subscript needs the name before it. */
    if (*row->note == '[' && !FIELD_VALUE(const char *, row - 1, record))
        return;
    if (row->kind == ROW_FLAGS) {
        uint32_t flags = FIELD_VALUE(uint32_t, row, record) & ~(row->usual ? row->usual(record) : 0);
        for (; flags; flags &= flags - 1)
            add_note(print, row->note, row->name_of(lowest_flag(flags)), true);
    } else if (row->kind == ROW_ENUM) {
        uint32_t value = FIELD_VALUE(uint32_t, row, record);
        if (!row->usual || value != row->usual(record))
            add_note(print, row->note, row->name_of(value), true);
    } else {
        char buffer[3 * NUMBER_ROOM];
        const char *value = spell_value(print, row, record, buffer);
        bool is_zero = row->zero_note && !FIELD_VALUE(uint32_t, row, record);
        add_note(print, is_zero ? row->zero_note : row->note, value, false);
    }
}

void ushi_add_notes(printer *print, const field *fields, const void *record) {
    for (int order = FIRST_NOTE_ORDER, next; order != INT_MAX; order = next) {
        next = INT_MAX;
        for (const field *row = fields; row->kind; row++) {
            if (!row->note || row->title)
                continue;
            if (row->note_order == order)
                add_field_note(print, row, record);
            else if (row->note_order > order)
                next = MIN(next, row->note_order);
        }
    }
}

/* A long list goes on in rows with no label. */
static void add_string_list(printer *print, const field *row, const void *record) {
    const char *label = row->title;
    for (uint32_t i = 0; i < list_length(row, record) && !print->job.status; i++) {
        const char *item = FIELD_VALUE(const char *const *, row, record)[i];
        if (!is_cell_empty(print) &&
            (size_t)(print->cell.at - print->cell.base) + strlen(item) > WIDEST_LIST_LINE) {
            text_char(&print->cell, ',');
            ushi_end_fact(print, label);
            label = NULL;
        }
        ushi_text_name(ushi_next_note(print), item);
    }
    if (!is_cell_empty(print))
        ushi_end_fact(print, label);
}

static void add_record_facts(printer *print, const field *row, const void *record) {
    ushi_add_notes(print, row->fields, record);
    if (row->kind == ROW_RECORDS || !is_cell_empty(print))
        ushi_end_fact(print, row->title);
    ushi_add_facts(print, row->fields, record);
}

void ushi_add_facts(printer *print, const field *fields, const void *record) {
    for (const field *row = fields; row->kind; row++) {
        if (!row->title)
            continue;
        if (row->kind == ROW_STRINGS) {
            add_string_list(print, row, record);
        } else if (row->kind == ROW_RECORDS) {
            for (uint32_t i = 0; i < list_length(row, record) && !print->job.status; i++)
                add_record_facts(print, row, FIELD_VALUE(const void *const *, row, record)[i]);
        } else if (row->kind == ROW_RECORD) {
            if (FIELD_VALUE(const void *, row, record))
                add_record_facts(print, row, FIELD_VALUE(const void *, row, record));
        } else if (row->kind == ROW_NESTED) {
            add_record_facts(print, row, (const char *)record + row->offset);
        } else {
            add_field_note(print, row, record);
            bool shares_line = row[1].title && strcmp(row[1].title, row->title) == 0;
            if (!shares_line && !is_cell_empty(print))
                ushi_end_fact(print, row->title);
        }
    }
}
