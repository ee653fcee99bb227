/* Field tables. A table describes a struct once, with a row for each member, and says nothing about how it
 * is written. A visitor is handed the values, and makes JSON or text of them. */
#ifndef USH_MODEL_FIELD_H
#define USH_MODEL_FIELD_H

#include "base/text/text.h"
#include "model/marks.h"
#include "unshade/reflection.h"

typedef enum row_kind {
    ROW_END,       /* A row of zeros ends a table. */
    ROW_NUMBER,    /* uint32_t */
    ROW_RESOURCE,  /* uint32_t: an index into the reflection's resources. */
    ROW_NUMBER_64, /* uint64_t */
    ROW_SIZE,      /* size_t */
    ROW_FLOAT,     /* float */
    ROW_BOOLEAN,   /* bool */
    ROW_LETTER,    /* char, left out if it is zero. */
    ROW_STRING,    /* const char * */
    ROW_CHARS,     /* char[], left out like a zero if it is empty. */
    ROW_TYPE_NAME, /* const ush_type *, as ush_type_spelling writes it. */
    ROW_ENUM,      /* An enum, spelt by `name_of`. */
    ROW_FLAGS,     /* uint32_t: each bit that is set is a key of its own, spelt by `name_of`. */
    ROW_RECORD,    /* A pointer to a struct that `fields` describes. */
    ROW_INLINE,    /* The same, but its keys join those of the record that points to it. */
    ROW_NESTED,    /* A struct inside the record, which `fields` describes. */
    ROW_COMPUTED,  /* `compute` hands the visitor any number of values, with their keys. */
    /* The rest are lists. */
    ROW_AXES,         /* uint32_t[3], left out if all are zero. */
    ROW_NUMBERS,      /* const uint32_t *, with a count. */
    ROW_STRINGS,      /* const char *const *, with a count. */
    ROW_RECORDS,      /* An array of pointers to structs that `fields` describes, with a count. */
    ROW_COMPUTED_LIST /* `compute` hands the visitor the items. If they are records, `fields` is set. */
} row_kind;

/* When a field is left out. A NULL pointer always is. */
typedef enum field_omission {
    OMIT_NONE, /* A number that is USH_NONE. This is the default. */
    OMIT_ZERO, /* That, and also zero, false and an empty list. */
    OMIT_NEVER
} field_omission;

typedef struct visitor visitor;
typedef struct field field;

struct field {
    const char *key; /* NULL for a list's item, and for a row that only brings in other rows. */
    uint8_t key_length;
    uint8_t kind;      /* row_kind */
    uint8_t omit;      /* field_omission */
    int8_t note_order; /* Notes with a lower order come first; equal ones keep the table's order. */
    uint16_t offset, count_offset;
    uint16_t argument; /* For `compute` to read. */
    change_mark mark;  /* For the tables that a reflection reaches. */
    /* Set in a table's first row if one record is visited many times, as a type is. The JSON writer then
     * copies its earlier text, so the values must depend on the record alone. */
    bool is_shared;
    bool (*applies)(const visitor *visit, const void *record); /* Optional: false leaves the field out. */
    void (*compute)(visitor *visit, const field *row, const void *record);
    const char *(*name_of)(uint32_t value);
    const field *fields;
    const flag_mark *flag_marks;

    /* How the reflection's text shows the field, apart from the columns that src/present/reflection.c lays
     * out. A field with a title is in a table of facts, where neighbours with one title share a line. A field
     * with only a note is among its record's notes. */
    const char *title;
    /* A phrase in which % stands for the value, such as "max vertices %". "_" is a string of our own, with
     * spaces for its underscores. "[%]" is a subscript to the string in the row before. */
    const char *note;
    /* Optional: the value, or the flags, that go without saying in a note. */
    uint32_t (*usual)(const void *record);
    const char *zero_note; /* Optional: the phrase for a value of zero. */
};

/* A row starts with one of these. The key is the member's name, unless it is given. */
#define FIELD_KEY(name) .key = (name), .key_length = sizeof(name) - 1
#define FIELD_AS(name, type, member, its_kind) \
    FIELD_KEY(name), .kind = ROW_##its_kind, .offset = offsetof(type, member)
#define FIELD(type, member, its_kind) FIELD_AS(#member, type, member, its_kind)
#define LIST_AS(name, type, member, count, its_kind) \
    FIELD_AS(name, type, member, its_kind), .count_offset = offsetof(type, count)
#define LIST(type, member, count, its_kind) LIST_AS(#member, type, member, count, its_kind)
#define COMPUTED(name, function) FIELD_KEY(name), .kind = ROW_COMPUTED, .compute = (function)
#define COMPUTED_LIST(name, function) FIELD_KEY(name), .kind = ROW_COMPUTED_LIST, .compute = (function)
#define INLINE(type, member, table) .kind = ROW_INLINE, .offset = offsetof(type, member), .fields = (table)
/* Some of the record's own members, as an object of their own. */
#define GROUP(name, table) FIELD_KEY(name), .kind = ROW_NESTED, .fields = (table)
/* The function chooses the record, if any, whose keys join this one's. */
#define COMPUTED_INLINE(function, table) .kind = ROW_COMPUTED, .compute = (function), .fields = (table)

/* Defines a row's `name_of` from the public function that names an enum's values. C does not let a function
 * that takes an enum be called as one that takes a number. */
#define ENUM_KEY(function, type) \
    static inline const char *function(uint32_t value) { \
        return type##_name((type)value); \
    }

#define FIELD_VALUE(type, row, record) (*(type const *)(const void *)((const char *)(record) + (row)->offset))

typedef enum scalar_kind {
    SCALAR_NUMBER,
    SCALAR_SIGNED,
    SCALAR_REAL,
    SCALAR_BOOLEAN,
    SCALAR_NULL, /* An answer that is not known. */
    SCALAR_STRING,
    SCALAR_FILE_TEXT, /* A string that may hold NUL, and whose every byte must stay visible. */
    SCALAR_BYTES      /* Shown in hexadecimal. */
} scalar_kind;

typedef struct scalar {
    scalar_kind kind;
    ush_scalar number; /* For the last three kinds, the size in bytes. */
    const char *bytes;
} scalar;

typedef void scalar_handler(visitor *visit, const field *row, const scalar *value);

/* A visitor chooses whether to go into a record or a list, and may go in more than once. */
struct visitor {
    scalar_handler *scalar;
    void (*record)(visitor *visit, const field *row, const void *record); /* `row->fields` describes it. */
    void (*list)(visitor *visit, const field *row, const void *owner);    /* See ushi_visit_items. */
    job *job;
    void *scope;    /* What computed fields need beyond their own record. Each set of tables has its type. */
    uint32_t index; /* Of the current record, in its list. */
    VECTOR(char) spelling;
    /* Optional: its own copy of the walk in field_walk.h. */
    void (*fields)(visitor *visit, const field *fields, const void *record);
};

/* The row of an item that has no key. */
extern const field ushi_list_item;

void ushi_visit_fields(visitor *visit, const field *fields, const void *record);
void ushi_visit_items(visitor *visit, const field *row, const void *owner);
/* Hands over one record of a computed list. */
void ushi_visit_item(visitor *visit, const field *list, uint32_t index, const void *record);
/* NULL is left out. */
void ushi_visit_string(visitor *visit, const field *row, const char *string);
/* It lasts until the visitor spells another type. */
const char *ushi_spell_type(visitor *visit, const ush_type *type);

static inline void visit_number(visitor *visit, const field *row, uint64_t number) {
    visit->scalar(visit, row, &(scalar){SCALAR_NUMBER, {.unsigned_integer = number}, NULL});
}

static inline void visit_boolean(visitor *visit, const field *row, bool truth) {
    visit->scalar(visit, row, &(scalar){SCALAR_BOOLEAN, {.unsigned_integer = truth}, NULL});
}

static inline void visit_bytes(visitor *visit, const field *row, scalar_kind kind, const void *bytes,
                               uint64_t size) {
    visit->scalar(visit, row, &(scalar){kind, {.unsigned_integer = size}, bytes});
}

static inline uint32_t list_length(const field *row, const void *owner) {
    return *(const uint32_t *)(const void *)((const char *)owner + row->count_offset);
}

static inline uint32_t lowest_flag(uint32_t flags) {
    return flags & ~(flags - 1);
}

#endif
