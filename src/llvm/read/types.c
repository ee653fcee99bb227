#include "llvm/read/reader.h"

#include "base/text/number.h"

typedef struct type_table {
    string_set names; /* Each one's value is the struct that has it. */
    uint32_t renamed;
} type_table;

/* Only an identified struct may be used before its record. */
uint32_t ushi_llvm_type_not_seen(llvm_reader *reader, uint64_t id) {
    if (id >= reader->type_count)
        return BAD_RECORD(reader, "type %llu does not exist", (unsigned long long)id);
    return reader->types[id] = ushi_llvm_new_struct(reader->module);
}

static void take_members(llvm_reader *reader, ush_llvm_type *type) {
    uint32_t count = fields_left(reader), *members = ARENA_ARRAY(reader->memory, uint32_t, count);
    if (!members)
        return;
    for (uint32_t i = 0; i < count; i++) {
        members[i] = take_type(reader);
        const ush_llvm_type *member = type_at(reader, members[i]);
        if (!can_be_stored(member) &&
            (type->kind != USH_LLVM_TYPE_FUNCTION || member->kind != USH_LLVM_TYPE_METADATA))
            (void)BAD_RECORD(reader, "a member or parameter has a type that no value can have");
    }
    type->members = members;
    type->member_count = count;
}

static void take_sequence(llvm_reader *reader, ush_llvm_type *type) {
    type->count = take_field(reader);
    type->element = take_type(reader);
    const ush_llvm_type *element = type_at(reader, type->element);
    bool fits_vector = element->kind <= USH_LLVM_TYPE_POINTER && type->count && type->count <= UINT32_MAX;
    if (!can_be_stored(element) || (type->kind == USH_LLVM_TYPE_VECTOR && !fits_vector))
        (void)BAD_RECORD(reader, "an array or vector type has impossible elements");
}

static bool take_type_record(llvm_reader *reader, ush_llvm_type *type) {
    static const struct {
        bool known;
        uint8_t kind, bits;
    } records[] = {
        [TYPE_VOID] = {true, USH_LLVM_TYPE_VOID, 0},
        [TYPE_HALF] = {true, USH_LLVM_TYPE_HALF, 16},
        [TYPE_FLOAT] = {true, USH_LLVM_TYPE_FLOAT, 32},
        [TYPE_DOUBLE] = {true, USH_LLVM_TYPE_DOUBLE, 64},
        [TYPE_LABEL] = {true, USH_LLVM_TYPE_LABEL, 0},
        [TYPE_METADATA] = {true, USH_LLVM_TYPE_METADATA, 0},
        [TYPE_INTEGER] = {true, USH_LLVM_TYPE_INTEGER, 0},
        [TYPE_POINTER] = {true, USH_LLVM_TYPE_POINTER, 0},
        [TYPE_ARRAY] = {true, USH_LLVM_TYPE_ARRAY, 0},
        [TYPE_VECTOR] = {true, USH_LLVM_TYPE_VECTOR, 0},
        [TYPE_OPAQUE] = {true, USH_LLVM_TYPE_STRUCT, 0},
        [TYPE_LITERAL_STRUCT] = {true, USH_LLVM_TYPE_STRUCT, 0},
        [TYPE_NAMED_STRUCT] = {true, USH_LLVM_TYPE_STRUCT, 0},
        [TYPE_FUNCTION] = {true, USH_LLVM_TYPE_FUNCTION, 0},
    };
    uint32_t code = reader->stream.record.code;
    if (code >= COUNT_OF(records) || !records[code].known)
        return NOT_IN_DXIL(reader, "type record %u", code);
    *type = (ush_llvm_type){.kind = (ush_llvm_type_kind)records[code].kind,
                            .count = records[code].bits,
                            .element = USH_NONE,
                            .name = NO_STRING};
    switch (type->kind) {
    case USH_LLVM_TYPE_INTEGER:
        type->count = take_field(reader);
        if (!type->count || type->count >> 23)
            return BAD_RECORD(reader, "an integer type has %llu bits", (unsigned long long)type->count);
        break;
    case USH_LLVM_TYPE_POINTER:
        type->element = take_type(reader);
        type->count = fields_left(reader) ? (uint32_t)take_field(reader) : 0;
        if (!can_be_stored(type_at(reader, type->element)) &&
            type_at(reader, type->element)->kind != USH_LLVM_TYPE_FUNCTION)
            return BAD_RECORD(reader, "a pointer type points to something that has no address");
        break;
    case USH_LLVM_TYPE_ARRAY:
    case USH_LLVM_TYPE_VECTOR: take_sequence(reader, type); break;
    case USH_LLVM_TYPE_STRUCT:
        type->is_opaque = code == TYPE_OPAQUE;
        type->is_identified = code != TYPE_LITERAL_STRUCT;
        type->is_packed = take_field(reader) && !type->is_opaque;
        take_members(reader, type);
        break;
    case USH_LLVM_TYPE_FUNCTION:
        type->is_variadic = take_field(reader);
        type->element = take_type(reader);
        take_members(reader, type);
        break;
    default: break;
    }
    return fields_fit(reader, "a type's");
}

static bool same_body(const ush_llvm_type *a, const ush_llvm_type *b) {
    return !b->is_opaque && a->is_packed == b->is_packed && a->member_count == b->member_count &&
           memcmp(a->members, b->members, a->member_count * sizeof(uint32_t)) == 0;
}

/* Other producers may repeat a name. DXC merges two such structs if they agree, or numbers the later. */
static uint32_t claim_name(llvm_reader *reader, type_table *state, uint32_t index) {
    ush_llvm_type *type = &reader->module->types.items[index];
    ush_llvm_string base = type->name;
    uint32_t result = index;
    for (char *numbered = NULL;;) {
        uint32_t known = state->names.entries.count;
        uint32_t name =
            ushi_string_set_add(&state->names, &reader->job->scratch, type->name.data, type->name.length);
        if (name == known)
            state->names.entries.items[name].value = index;
        if (name >= known)
            return result;
        if (!numbered) {
            uint32_t owner = state->names.entries.items[name].value;
            result = same_body(type_at(reader, owner), type) ? owner : index;
            numbered = arena_alloc(reader->memory, (uint64_t)base.length + NUMBER_ROOM);
            if (!numbered)
                return result;
            memcpy(numbered, base.data, base.length);
            numbered[base.length] = '.';
        }
        char *end = put_unsigned(numbered + base.length + 1, state->renamed++);
        *end = 0;
        type->name = (ush_llvm_string){numbered, (size_t)(end - numbered)};
    }
}

static bool define_type(llvm_reader *reader, type_table *state) {
    ush_llvm_type type;
    if (!take_type_record(reader, &type))
        return false;
    if (reader->types_defined == reader->type_count)
        return BAD_RECORD(reader, "there are more types than the %u announced", reader->type_count);
    uint32_t *slot = &reader->types[reader->types_defined++];
    if (!type.is_identified) {
        if (*slot != USH_NONE)
            return BAD_RECORD(reader, "a type that is not a named struct is used before it is defined");
        *slot = ushi_llvm_type(reader->module, &type);
        return true;
    }
    if (*slot == USH_NONE && (*slot = ushi_llvm_new_struct(reader->module)) == VOID_TYPE)
        return false;
    type.name = reader->next_struct_name;
    reader->next_struct_name = NO_STRING;
    reader->module->types.items[*slot] = type;
    if (type.name.length && !(reader->flags & SKIP_DETAIL))
        *slot = claim_name(reader, state, *slot);
    return true;
}

static bool announce_types(llvm_reader *reader, const bit_block *block) {
    uint64_t count = take_field(reader);
    if (reader->types || count > OPERAND_INDEX_LIMIT || !block_could_hold(&reader->stream, block, count))
        return BAD_RECORD(reader, "a count of %llu types is repeated or impossible",
                          (unsigned long long)count);
    reader->types = ARENA_ARRAY(&reader->job->scratch, uint32_t, count);
    if (!reader->types)
        return false;
    memset(reader->types, 0xff, (size_t)count * sizeof(uint32_t));
    reader->type_count = (uint32_t)count;
    /* Instructions make a few more. A larger count is believed only as its types come. */
    return VECTOR_RESERVE(reader->memory, &reader->module->types, MIN(count, 4096) + 8);
}

bool ushi_llvm_read_types(llvm_reader *reader, bit_block *block) {
    if (reader->types)
        return BAD_RECORD(reader, "the module has a second table of types");
    type_table state = {0};
    reader->next_struct_name = NO_STRING;
    block->string_codes = 1U << TYPE_STRUCT_NAME;
    while (read_record(reader, block)) {
        if (reader->stream.record.code == TYPE_COUNT)
            announce_types(reader, block);
        else if (reader->stream.record.code == TYPE_STRUCT_NAME)
            reader->next_struct_name = ushi_record_string(&reader->stream, 0, reader->memory);
        else
            define_type(reader, &state);
        ushi_llvm_read_types_directly(reader, block);
    }
    if (reader->types_defined != reader->type_count)
        return BAD_RECORD(reader, "%u types are announced, but %u are defined", reader->type_count,
                          reader->types_defined);
    reader->bool_type = ushi_llvm_simple_type(reader->module, USH_LLVM_TYPE_INTEGER, 1, USH_NONE);
    return !reader->job->status;
}
