/* What the reflection's tables share. The rows are in the order of the JSON keys. docs/reflection.schema.json
 * says what each key means, and marks.h what the mark at the end of each row means. */
#ifndef USH_MODEL_FIELDS_ROWS_H
#define USH_MODEL_FIELDS_ROWS_H

#include "model/fields.h"

extern const field ushi_access_fields[], ushi_member_list_fields[], ushi_type_size_fields[];

static inline reflection_scope *scope_of(const visitor *visit) {
    return visit->scope;
}

static inline bool shares_structs(const visitor *visit, const void *record) {
    (void)record;
    return scope_of(visit)->shares_structs;
}

static inline bool expands_structs(const visitor *visit, const void *record) {
    return !shares_structs(visit, record);
}

static inline bool knows_uses(const visitor *visit, const void *record) {
    (void)record;
    return !(scope_of(visit)->reflection->unknown & USH_UNKNOWN_USES);
}

static inline uint32_t usually_zero(const void *record) {
    (void)record;
    return 0;
}

/* The members of a struct, or of an array's structs. */
void ushi_visit_members_of(visitor *visit, const field *row, const ush_type *type, known_use use);
void ushi_visit_members(visitor *visit, const field *row, const void *record);

#define MEMBERS(owner, table) COMPUTED_INLINE(ushi_visit_members, table), .offset = offsetof(owner, type)

#define INTERFACE(owner, member) \
    FIELD_KEY(#member), .kind = ROW_RECORDS, .fields = ushi_variable_fields, \
                        .offset = offsetof(owner, member) + offsetof(ush_interface, variables), \
                        .count_offset = offsetof(owner, member) + offsetof(ush_interface, count)

#endif
