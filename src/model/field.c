#include "model/field_walk.h"

_Static_assert(sizeof(ush_stage) == sizeof(uint32_t), "ROW_ENUM reads an enum as 32 bits");

const field ushi_list_item = {0};

void ushi_visit_string(visitor *visit, const field *row, const char *string) {
    if (string && !visit->job->status)
        visit_bytes(visit, row, SCALAR_STRING, string, strlen(string));
}

const char *ushi_spell_type(visitor *visit, const ush_type *type) {
    enum { USUAL_LENGTH = 128 };
    for (size_t length = USUAL_LENGTH; VECTOR_RESERVE(&visit->job->scratch, &visit->spelling, length + 1);) {
        length = ush_type_spelling(type, visit->spelling.items, visit->spelling.capacity);
        if (length < visit->spelling.capacity)
            return visit->spelling.items;
    }
    return "";
}

FORCE_INLINE void visit_item_as(visitor *visit, const field *item, uint32_t index, const void *record) {
    uint32_t outer_index = visit->index;
    visit->index = index;
    visit->record(visit, item, record);
    visit->index = outer_index;
}

void ushi_visit_item(visitor *visit, const field *list, uint32_t index, const void *record) {
    visit_item_as(visit, &(field){.fields = list->fields}, index, record);
}

void ushi_visit_items(visitor *visit, const field *row, const void *owner) {
    if (row->kind == ROW_COMPUTED_LIST) {
        row->compute(visit, row, owner);
        return;
    }
    uint32_t count = row->kind == ROW_AXES ? 3 : list_length(row, owner);
    const field item = {.fields = row->fields};
    for (uint32_t i = 0; i < count && !visit->job->status; i++) {
        if (row->kind == ROW_RECORDS)
            visit_item_as(visit, &item, i, FIELD_VALUE(const void *const *, row, owner)[i]);
        else if (row->kind == ROW_STRINGS)
            ushi_visit_string(visit, &ushi_list_item, FIELD_VALUE(const char *const *, row, owner)[i]);
        else if (row->kind == ROW_NUMBERS)
            visit_number(visit, &ushi_list_item, FIELD_VALUE(const uint32_t *, row, owner)[i]);
        else
            visit_number(visit, &ushi_list_item, (&FIELD_VALUE(uint32_t, row, owner))[i]);
    }
}

void ushi_visit_flags(visitor *visit, const field *row, uint32_t flags) {
    for (; flags; flags &= flags - 1) {
        const char *name = row->name_of(lowest_flag(flags));
        if (name)
            visit_boolean(visit, &(field){.key = name, .key_length = (uint8_t)strlen(name)}, true);
    }
}

/* Its frame is large. Kept out of line, it costs the JSON writer no stack at each level of nesting. */
static NO_INLINE void visit_each_field(visitor *visit, const field *fields, const void *record) {
    walk_fields(visit, fields, record, visit->scalar);
}

void ushi_visit_fields(visitor *visit, const field *fields, const void *record) {
    if (visit->fields)
        visit->fields(visit, fields, record);
    else
        visit_each_field(visit, fields, record);
}
