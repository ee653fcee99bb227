/* Finds the member at an offset in a variable, from the PDB's types. Some of the types that fxc writes have
 * wrong sizes, and its listing then has a message of its own, which is a note's `fault`. */
#include "dxbc/debug/spdb.h"

enum {
    TYPE_FIELDS = 0x1203,
    TYPE_CLASS = 0x1504,
    TYPE_STRUCT = 0x1505,
    TYPE_ALIAS = 0x150a,
    TYPE_ARRAY = 0x1516,
    TYPE_BUILT_IN = 0x1517,
    TYPE_MODIFIER = 0x1518,
    TYPE_INTERFACE = 0x1519,
    TYPE_VECTOR = 0x151b,
    TYPE_MATRIX = 0x151c
};
/* Between the last two kinds with names lie overloaded methods and nested types. */
enum {
    FIELD_BASE = 0x1400,
    FIELD_INTERFACE = 0x151a,
    FIELD_MEMBER = 0x150d,
    FIELD_STATIC = 0x150e,
    FIELD_METHOD = 0x1511
};
enum { STRUCT_FLAGS_AT = 2, STRUCT_FIELDS_AT = 4, STRUCT_SIZE_AT = 16, IS_FORWARD = 0x80 };
enum {
    ARRAY_STRIDE_AT = 8,
    ARRAY_SIZE_AT = 12,
    VECTOR_SIZE_AT = 8,
    BUILT_IN_KIND_AT = 4,
    BUILT_IN_SIZE_AT = 8
};
enum { MATRIX_STRIDE_AT = 12, MATRIX_FLAGS_AT = 16, MATRIX_SIZE_AT = 17, IS_ROW_MAJOR = 1 };
enum { FIELD_TYPE_AT = 4, FIELD_REST_AT = 8, FIRST_PADDING = 0xf0 };
/* A longer path can only be a cycle. */
enum { DEEPEST_MEMBER = 64 };

#define NO_LENGTH "unable to get type length from PDB"
#define NO_MEMBER "could not get find UDT child with correct offset in PDB"

typedef struct member_type {
    pdb_record record; /* Its kind is 0 for a scalar. */
    uint32_t size;     /* Or USH_NONE. */
} member_type;

/* A small number is its own two bytes. Otherwise those say what kind follows. */
static uint32_t take_numeric(view *rest) {
    enum { FIRST_KIND = 0x8000, UNSIGNED_SHORT = 0x8002 };
    uint32_t kind = view_u16(*rest, 0);
    uint32_t value = kind < FIRST_KIND        ? kind
                     : kind <= UNSIGNED_SHORT ? view_u16(*rest, 2)
                                              : view_u32(*rest, 2);
    *rest = view_after(*rest, kind < FIRST_KIND ? 2 : kind <= UNSIGNED_SHORT ? 4 : 6);
    return value;
}

static uint32_t numeric_at(view fields, size_t at) {
    view rest = view_after(fields, at);
    return take_numeric(&rest);
}

static bool is_struct(pdb_record type) {
    return type.kind == TYPE_CLASS || type.kind == TYPE_STRUCT || type.kind == TYPE_INTERFACE;
}

static bool is_forward(pdb_record type) {
    return view_u16(type.fields, STRUCT_FLAGS_AT) & IS_FORWARD;
}

static span struct_name(pdb_record type) {
    view rest = view_after(type.fields, STRUCT_SIZE_AT);
    take_numeric(&rest);
    return ushi_one_line_name(rest);
}

bool ushi_spdb_index_definitions(spdb_reader *self) {
    job *work = self->pdb.job;
    for (uint32_t i = 0; i < self->types.count && !work->status; i++) {
        pdb_record type = self->types.items[i];
        if (!is_struct(type) || is_forward(type))
            continue;
        span name = struct_name(type);
        uint32_t number = ushi_string_set_add(&self->definitions, &work->scratch, name.data, name.length);
        if (!work->status)
            self->definitions.entries.items[number].value = i;
    }
    return !work->status;
}

static pdb_record definition_of(const spdb_reader *self, pdb_record type) {
    if (!is_struct(type) || !is_forward(type))
        return type;
    span name = struct_name(type);
    spend_debug_steps(self->debug, name.length);
    uint32_t number = ushi_string_set_find(&self->definitions, name.data, name.length);
    return number == USH_NONE ? type : self->types.items[self->definitions.entries.items[number].value];
}

static uint32_t scalar_size(uint32_t index) {
    enum { DOUBLE = 0x41, INT64 = 0x76, UINT64 = 0x77 };
    return index == DOUBLE || index == INT64 || index == UINT64 ? 8 : 4;
}

/* fxc sees through any modifiers, but through only one typedef. */
static member_type resolve_type(const spdb_reader *self, uint32_t index) {
    pdb_record type = record_at(&self->types, index);
    for (uint32_t depth = 0, aliases = 0; depth < DEEPEST_MEMBER; depth++) {
        if (type.kind != TYPE_MODIFIER && (type.kind != TYPE_ALIAS || aliases++))
            break;
        spend_debug_steps(self->debug, 1);
        index = view_u32(type.fields, 0);
        type = record_at(&self->types, index);
    }
    type = definition_of(self, type);
    size_t size_at = is_struct(type)              ? STRUCT_SIZE_AT
                     : type.kind == TYPE_ARRAY    ? ARRAY_SIZE_AT
                     : type.kind == TYPE_VECTOR   ? VECTOR_SIZE_AT
                     : type.kind == TYPE_MATRIX   ? MATRIX_SIZE_AT
                     : type.kind == TYPE_BUILT_IN ? BUILT_IN_SIZE_AT
                                                  : 0;
    return (member_type){type, size_at                      ? numeric_at(type.fields, size_at)
                               : index < FIRST_RECORD_INDEX ? scalar_size(index)
                                                            : USH_NONE};
}

typedef struct struct_field {
    uint32_t kind, type;
    uint32_t offset; /* USH_NONE unless it holds data. */
    span name;       /* A base class has none. */
} struct_field;

/* A method that a class is the first to declare as virtual has its slot before its name. */
static bool has_slot(uint32_t attributes) {
    enum { KIND_SHIFT = 2, NEW_VIRTUAL = 4, NEW_PURE = 6 };
    uint32_t kind = attributes >> KIND_SHIFT & 7;
    return kind == NEW_VIRTUAL || kind == NEW_PURE;
}

/* False at the end, and at a field whose length is not known. */
static bool take_field(view *rest, struct_field *field) {
    uint32_t kind = view_u16(*rest, 0);
    bool is_base = kind == FIELD_BASE || kind == FIELD_INTERFACE;
    if (!is_base && (kind < FIELD_MEMBER || kind > FIELD_METHOD))
        return false;
    *field = (struct_field){kind, view_u32(*rest, FIELD_TYPE_AT), USH_NONE, {0}};
    *rest = view_after(*rest, kind == FIELD_METHOD && has_slot(view_u16(*rest, 2)) ? FIELD_REST_AT + 4
                                                                                   : FIELD_REST_AT);
    if (is_base || kind == FIELD_MEMBER)
        field->offset = take_numeric(rest);
    if (!is_base) {
        field->name = ushi_one_line_name(*rest);
        *rest = view_after(*rest, field->name.length + 1);
    }
    if (view_u8(*rest, 0) > FIRST_PADDING)
        *rest = view_after(*rest, view_u8(*rest, 0) - FIRST_PADDING);
    return true;
}

/* Moves `type` and `offset` into the first field that holds the offset. */
static const char *enter_struct(spdb_reader *self, member_type *type, uint32_t *offset) {
    pdb_record fields = record_at(&self->types, view_u32(type->record.fields, STRUCT_FIELDS_AT));
    struct_field field;
    while (fields.kind == TYPE_FIELDS && take_field(&fields.fields, &field) &&
           spend_debug_steps(self->debug, 1 + field.name.length / 16)) {
        if (field.kind == FIELD_STATIC)
            return "could not get UDT child offset in PDB";
        if (field.offset == USH_NONE)
            continue;
        member_type member = resolve_type(self, field.type);
        if (member.size == USH_NONE)
            return "could not get UDT child length in PDB";
        if (*offset < field.offset || *offset - field.offset >= member.size)
            continue;
        if (field.name.data)
            text_char(&self->debug->pool, '.');
        note_name(self->debug, field.name);
        *type = member;
        *offset -= field.offset;
        return NULL;
    }
    return NO_MEMBER;
}

static const char *name_component(spdb_reader *self, pdb_record type, uint32_t offset) {
    text *out = &self->debug->pool;
    uint32_t size = resolve_type(self, view_u32(type.fields, 0)).size;
    uint32_t stride = view_u32(type.fields, MATRIX_STRIDE_AT);
    if (type.kind == TYPE_VECTOR) {
        if (!size || offset % size || offset / size > 3)
            return "invalid vector member";
        ushi_text_format(out, ".%c", "xyzw"[offset / size]);
        return NULL;
    }
    if (!size || !stride || offset % size)
        return "invalid matrix member";
    uint32_t major = offset / stride, minor = offset % stride / size;
    bool is_row_major = view_u8(type.fields, MATRIX_FLAGS_AT) & IS_ROW_MAJOR;
    ushi_text_format(out, "._m%u%u", is_row_major ? major : minor, is_row_major ? minor : major);
    return NULL;
}

static void enter_array(spdb_reader *self, member_type *type, uint32_t *offset) {
    uint32_t stride = MAX(view_u32(type->record.fields, ARRAY_STRIDE_AT), 1);
    ushi_text_format(&self->debug->pool, "[%u]", *offset / stride);
    *offset %= stride;
    *type = resolve_type(self, view_u32(type->record.fields, 0));
}

const char *ushi_spdb_name_member(spdb_reader *self, uint32_t index, uint32_t offset) {
    member_type type = resolve_type(self, index);
    const char *fault = NULL;
    for (uint32_t depth = 0; !fault && depth < DEEPEST_MEMBER; depth++) {
        if (type.size == USH_NONE)
            return NO_LENGTH;
        if (offset >= type.size)
            return "offset overruns length for type in PDB";
        switch (type.record.kind) {
        case 0: return NULL;
        case TYPE_VECTOR:
        case TYPE_MATRIX: return name_component(self, type.record, offset);
        case TYPE_BUILT_IN:
            ushi_text_format(&self->debug->pool, "<unknown HLSL built-in %u offset %u>",
                             view_u16(type.record.fields, BUILT_IN_KIND_AT), offset);
            return NULL;
        case TYPE_ARRAY: enter_array(self, &type, &offset); break;
        default: fault = enter_struct(self, &type, &offset); break;
        }
    }
    return fault ? fault : NO_MEMBER;
}
