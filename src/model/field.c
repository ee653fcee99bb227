#include "model/field.h"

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

void ushi_visit_item(visitor *visit, const field *list, uint32_t index, const void *record) {
    uint32_t outer_index = visit->index;
    visit->index = index;
    visit->record(visit, &(field){.fields = list->fields}, record);
    visit->index = outer_index;
}

void ushi_visit_items(visitor *visit, const field *row, const void *owner) {
    if (row->kind == ROW_COMPUTED_LIST) {
        row->compute(visit, row, owner);
        return;
    }
    uint32_t count = row->kind == ROW_AXES ? 3 : list_length(row, owner);
    for (uint32_t i = 0; i < count && !visit->job->status; i++) {
        if (row->kind == ROW_RECORDS)
            ushi_visit_item(visit, row, i, FIELD_VALUE(const void *const *, row, owner)[i]);
        else if (row->kind == ROW_STRINGS)
            ushi_visit_string(visit, &ushi_list_item, FIELD_VALUE(const char *const *, row, owner)[i]);
        else if (row->kind == ROW_NUMBERS)
            visit_number(visit, &ushi_list_item, FIELD_VALUE(const uint32_t *, row, owner)[i]);
        else
            visit_number(visit, &ushi_list_item, (&FIELD_VALUE(uint32_t, row, owner))[i]);
    }
}

static NO_INLINE void visit_flags(visitor *visit, const field *row, uint32_t flags) {
    for (; flags; flags &= flags - 1) {
        const char *name = row->name_of(lowest_flag(flags));
        if (name)
            visit_boolean(visit, &(field){.key = name, .key_length = (uint8_t)strlen(name)}, true);
    }
}

FORCE_INLINE void visit_field(visitor *visit, const field *row, const void *record) {
    const void *member = (const char *)record + row->offset;
    const uint32_t *number = member;
    const void *const *pointer = member;
    bool keeps_zero = row->omit != OMIT_ZERO;
    switch ((row_kind)row->kind) {
    case ROW_END: break;
    case ROW_NUMBER:
    case ROW_RESOURCE:
        if (*number == USH_NONE ? row->omit == OMIT_NEVER : *number || keeps_zero)
            visit_number(visit, row, *number);
        break;
    case ROW_NUMBER_64: visit_number(visit, row, *(const uint64_t *)member); break;
    case ROW_SIZE: visit_number(visit, row, *(const size_t *)member); break;
    case ROW_FLOAT:
        if (*(const float *)member != 0 || keeps_zero)
            visit->scalar(visit, row, &(scalar){SCALAR_REAL, {.real = *(const float *)member}, NULL});
        break;
    case ROW_BOOLEAN:
        if (*(const bool *)member || keeps_zero)
            visit_boolean(visit, row, *(const bool *)member);
        break;
    case ROW_LETTER:
        if (*(const char *)member)
            visit_bytes(visit, row, SCALAR_STRING, member, 1);
        break;
    case ROW_STRING: ushi_visit_string(visit, row, *pointer); break;
    case ROW_CHARS:
        if (*(const char *)member || keeps_zero)
            ushi_visit_string(visit, row, member);
        break;
    case ROW_TYPE_NAME:
        if (*pointer)
            ushi_visit_string(visit, row, ushi_spell_type(visit, *pointer));
        break;
    case ROW_ENUM:
        if (*number || keeps_zero)
            ushi_visit_string(visit, row, row->name_of(*number));
        break;
    case ROW_FLAGS: visit_flags(visit, row, *number); break;
    case ROW_RECORD:
        if (*pointer)
            visit->record(visit, row, *pointer);
        break;
    case ROW_INLINE:
        if (*pointer)
            ushi_visit_fields(visit, row->fields, *pointer);
        break;
    case ROW_NESTED: visit->record(visit, row, member); break;
    case ROW_COMPUTED: row->compute(visit, row, record); break;
    case ROW_AXES:
        if (number[0] || number[1] || number[2] || row->omit == OMIT_NEVER)
            visit->list(visit, row, record);
        break;
    case ROW_NUMBERS:
    case ROW_STRINGS:
    case ROW_RECORDS:
    case ROW_COMPUTED_LIST:
        if (keeps_zero || list_length(row, record))
            visit->list(visit, row, record);
        break;
    }
}

void ushi_visit_fields(visitor *visit, const field *fields, const void *record) {
    for (const field *row = fields; row->kind; row++)
        if (!row->applies || row->applies(visit, record))
            visit_field(visit, row, record);
}
