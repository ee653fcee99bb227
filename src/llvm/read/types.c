/* Reads the module's table of types. */
#include "llvm/read/reader.h"

#include "base/text/number.h"

typedef struct type_table {
    string_set names; /* Each entry's value is the struct that has the name. */
    uint32_t renamed;
} type_table;

/* Only an identified struct may be used before its record, so this makes one for the record to fill in. */
uint32_t ushi_llvm_forward_type(llvm_reader *reader, uint64_t id) {
    if (id >= reader->type_count)
        return BAD_RECORD(reader, "type %llu does not exist", (unsigned long long)id);
    return reader->types[id] = ushi_llvm_new_struct(reader->module);
}

static void take_members(llvm_reader *reader, ush_llvm_type *type) {
    uint32_t count = fields_left(reader), *members = ARENA_ARRAY(reader->memory, uint32_t, count);
    if (!members)
        return;
    const uint64_t *ids = reader->stream.record.fields + reader->next_field;
    for (uint32_t i = 0; i < count; i++) {
        members[i] = type_of_id(reader, ids[i]);
        const ush_llvm_type *member = type_at(reader, members[i]);
        if (UNLIKELY(!can_be_stored(member)) &&
            (type->kind != USH_LLVM_TYPE_FUNCTION || member->kind != USH_LLVM_TYPE_METADATA))
            (void)BAD_RECORD(reader, "a member or parameter has a type that no value can have");
    }
    type->members = members;
    type->member_count = count;
}

/* ---- Each of these reads one kind of record, and returns its type. ---- */

static uint32_t read_integer(llvm_reader *reader) {
    enum { MAX_INTEGER_BITS = (1 << 23) - 1 };
    uint64_t bits = take_field(reader);
    if (!bits || bits > MAX_INTEGER_BITS)
        return BAD_RECORD(reader, "an integer type has %llu bits", (unsigned long long)bits);
    return ushi_llvm_simple_type(reader->module, USH_LLVM_TYPE_INTEGER, bits, USH_NONE);
}

static uint32_t read_pointer(llvm_reader *reader) {
    uint32_t element = take_type(reader);
    if (!can_be_pointed_to(type_at(reader, element)))
        return BAD_RECORD(reader, "a pointer type points to something that has no address");
    return pointer_to(reader, element, fields_left(reader) ? (uint32_t)take_field(reader) : 0);
}

static uint32_t read_sequence(llvm_reader *reader, ush_llvm_type_kind kind) {
    uint64_t count = take_field(reader);
    uint32_t index = take_type(reader);
    const ush_llvm_type *element = type_at(reader, index);
    bool fits_vector = element->kind <= USH_LLVM_TYPE_POINTER && count && count <= UINT32_MAX;
    if (!can_be_stored(element) || (kind == USH_LLVM_TYPE_VECTOR && !fits_vector))
        return BAD_RECORD(reader, "an array or vector type has impossible elements");
    return ushi_llvm_simple_type(reader->module, kind, count, index);
}

static uint32_t read_function(llvm_reader *reader) {
    ush_llvm_type type = {.kind = USH_LLVM_TYPE_FUNCTION, .is_variadic = take_field(reader)};
    type.element = take_type(reader);
    take_members(reader, &type);
    return ushi_llvm_type(reader->module, &type);
}

static ush_llvm_type take_struct(llvm_reader *reader) {
    ush_llvm_type type = {.kind = USH_LLVM_TYPE_STRUCT, .is_packed = take_field(reader), .element = USH_NONE};
    take_members(reader, &type);
    return type;
}

static uint32_t read_unidentified_type(llvm_reader *reader, uint32_t code) {
    llvm_module *module = reader->module;
    switch (code) {
    case TYPE_VOID: return VOID_TYPE;
    case TYPE_HALF: return ushi_llvm_simple_type(module, USH_LLVM_TYPE_HALF, 16, USH_NONE);
    case TYPE_FLOAT: return ushi_llvm_simple_type(module, USH_LLVM_TYPE_FLOAT, 32, USH_NONE);
    case TYPE_DOUBLE: return ushi_llvm_simple_type(module, USH_LLVM_TYPE_DOUBLE, 64, USH_NONE);
    case TYPE_LABEL: return ushi_llvm_simple_type(module, USH_LLVM_TYPE_LABEL, 0, USH_NONE);
    case TYPE_METADATA: return ushi_llvm_simple_type(module, USH_LLVM_TYPE_METADATA, 0, USH_NONE);
    case TYPE_INTEGER: return read_integer(reader);
    case TYPE_POINTER: return read_pointer(reader);
    case TYPE_ARRAY: return read_sequence(reader, USH_LLVM_TYPE_ARRAY);
    case TYPE_VECTOR: return read_sequence(reader, USH_LLVM_TYPE_VECTOR);
    case TYPE_FUNCTION: return read_function(reader);
    case TYPE_LITERAL_STRUCT: {
        ush_llvm_type type = take_struct(reader);
        return ushi_llvm_type(module, &type);
    }
    default: return NOT_IN_DXIL(reader, "type record %u", code);
    }
}

/* ---- The table ---- */

static bool same_body(const ush_llvm_type *a, const ush_llvm_type *b) {
    return !b->is_opaque && a->is_packed == b->is_packed && a->member_count == b->member_count &&
           memcmp(a->members, b->members, a->member_count * sizeof(uint32_t)) == 0;
}

/* Producers other than DXC may repeat a name. DXC merges two such structs if they have the same members, and
 * otherwise adds a number to the later name. Returns the struct to use. */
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

/* The entry of `reader->types` that the record defines, or NULL if the record is invalid. */
FORCE_INLINE uint32_t *next_slot(llvm_reader *reader) {
    if (!fields_fit(reader, "a type's"))
        return NULL;
    if (LIKELY(reader->types_defined < reader->type_count))
        return &reader->types[reader->types_defined++];
    (void)BAD_RECORD(reader, "there are more types than the %u announced", reader->type_count);
    return NULL;
}

static void set_slot(llvm_reader *reader, uint32_t *slot, uint32_t type) {
    *slot = type;
    reader->storable_types[slot - reader->types] = can_be_stored(type_at(reader, type)) ? type : VOID_TYPE;
}

static void define_unidentified_type(llvm_reader *reader, uint32_t code) {
    uint32_t type = read_unidentified_type(reader, code), *slot = next_slot(reader);
    if (slot && *slot == USH_NONE)
        set_slot(reader, slot, type);
    else if (slot)
        (void)BAD_RECORD(reader, "a type that is not a named struct is used before it is defined");
}

static void define_identified_struct(llvm_reader *reader, type_table *state, bool is_opaque) {
    ush_llvm_type body = take_struct(reader);
    uint32_t *slot = next_slot(reader);
    if (!slot || (*slot == USH_NONE && (*slot = ushi_llvm_new_struct(reader->module)) == VOID_TYPE))
        return;
    ush_llvm_type *type = &reader->module->types.items[*slot];
    type->is_opaque = is_opaque;
    type->is_packed = body.is_packed && !is_opaque;
    type->members = body.members;
    type->member_count = body.member_count;
    type->name = reader->next_struct_name;
    reader->next_struct_name = NO_STRING;
    bool claims_name = type->name.length && !(reader->flags & SKIP_DETAIL);
    set_slot(reader, slot, claims_name ? claim_name(reader, state, *slot) : *slot);
}

static bool announce_types(llvm_reader *reader, const bit_block *block) {
    uint64_t count = take_field(reader);
    if (reader->types || count > OPERAND_INDEX_LIMIT || !block_could_hold(&reader->stream, block, count))
        return BAD_RECORD(reader, "a count of %llu types is repeated or impossible",
                          (unsigned long long)count);
    reader->types = ARENA_ARRAY(&reader->job->scratch, uint32_t, count * 2);
    if (!reader->types)
        return false;
    reader->storable_types = reader->types + count;
    memset(reader->types, 0xff, (size_t)count * sizeof(uint32_t));
    reader->type_count = (uint32_t)count;
    /* Instructions make a few more types. A very large count may be false, so it is not trusted with memory.
     */
    return VECTOR_RESERVE(reader->memory, &reader->module->types, MIN(count, 4096) + 8);
}

bool ushi_llvm_read_types(llvm_reader *reader, bit_block *block) {
    if (reader->types)
        return BAD_RECORD(reader, "the module has a second table of types");
    type_table state = {0};
    reader->next_struct_name = NO_STRING;
    block->string_codes = 1U << TYPE_STRUCT_NAME;
    while (read_record(reader, block)) {
        uint32_t code = reader->stream.record.code;
        if (code == TYPE_COUNT)
            announce_types(reader, block);
        else if (code == TYPE_NAMED_STRUCT || code == TYPE_OPAQUE)
            define_identified_struct(reader, &state, code == TYPE_OPAQUE);
        else if (code != TYPE_STRUCT_NAME)
            define_unidentified_type(reader, code);
        else if (!(reader->flags & SKIP_TYPE_NAMES))
            reader->next_struct_name = ushi_record_string(&reader->stream, 0, reader->memory);
        ushi_llvm_read_types_fast(reader, block);
    }
    if (reader->types_defined != reader->type_count)
        return BAD_RECORD(reader, "%u types are announced, but %u are defined", reader->type_count,
                          reader->types_defined);
    reader->bool_type = ushi_llvm_simple_type(reader->module, USH_LLVM_TYPE_INTEGER, 1, USH_NONE);
    return !reader->job->status;
}
