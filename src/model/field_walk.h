/* The walk over a table's rows. It is inline, so that a visitor with much to do can have a copy in which its
 * handling of each kind of value is inline too. */
#ifndef USH_MODEL_FIELD_WALK_H
#define USH_MODEL_FIELD_WALK_H

#include "model/field.h"

void ushi_visit_flags(visitor *visit, const field *row, uint32_t flags);

FORCE_INLINE void walk_field(visitor *visit, const field *row, const void *record, scalar_handler *take) {
    const void *member = (const char *)record + row->offset;
    const uint32_t *number = member;
    const void *const *pointer = member;
    bool keeps_zero = row->omit != OMIT_ZERO;
    const char *string = NULL;
    switch ((row_kind)row->kind) {
    case ROW_END: break;
    case ROW_NUMBER:
    case ROW_RESOURCE:
        if (*number == USH_NONE ? row->omit == OMIT_NEVER : *number || keeps_zero)
            take(visit, row, &(scalar){SCALAR_NUMBER, {.unsigned_integer = *number}, NULL});
        break;
    case ROW_STRING: string = *pointer; break;
    case ROW_CHARS: string = *(const char *)member || keeps_zero ? member : NULL; break;
    case ROW_TYPE_NAME: string = *pointer ? ushi_spell_type(visit, *pointer) : NULL; break;
    case ROW_ENUM: string = *number || keeps_zero ? row->name_of(*number) : NULL; break;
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
    case ROW_FLAGS: ushi_visit_flags(visit, row, *number); break;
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
    if (string && !visit->job->status)
        take(visit, row, &(scalar){SCALAR_STRING, {.unsigned_integer = strlen(string)}, string});
}

/* `take` does what the visitor's `scalar` does. */
FORCE_INLINE void walk_fields(visitor *visit, const field *fields, const void *record, scalar_handler *take) {
    for (const field *row = fields; row->kind; row++)
        if (!row->applies || row->applies(visit, record))
            walk_field(visit, row, record, take);
}

#endif
