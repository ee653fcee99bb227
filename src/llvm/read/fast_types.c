/* The common types and function records, straight from their bits to the module's tables. As with code,
 * whatever is unusual or wrong ends the run, and the general reader starts that record again. Each record
 * gives the position after it, or NOT_DECODED with nothing changed. */
#include "llvm/bitstream/bits.h"
#include "llvm/ir/type_lookup.h"
#include "llvm/read/reader.h"

enum { ID_WIDTH = 4, HEAD = ID_WIDTH + 12, MODULE_ID_WIDTH = 3 };

typedef struct type_cursor {
    llvm_reader *reader;
    const uint8_t *data;
    uint64_t end;
    uint32_t *by_id;
    uint32_t defined;
    bool is_wide;
} type_cursor;

/* A type that a value can have; VOID_TYPE for any other, and for one that is not defined yet. */
FORCE_INLINE uint32_t storable_type(const type_cursor *at, uint64_t id) {
    return id < at->defined && can_be_stored(type_at(at->reader, at->by_id[id])) ? at->by_id[id] : VOID_TYPE;
}

FORCE_INLINE uint64_t define(type_cursor *at, uint64_t end, ush_llvm_type_kind kind, uint64_t count,
                             uint32_t element) {
    if (UNLIKELY(end > at->end))
        return NOT_DECODED;
    at->by_id[at->defined++] = find_or_add_simple_type(at->reader->module, kind, count, element);
    return end;
}

FORCE_INLINE uint64_t take_pointer(type_cursor *at, uint64_t end, uint64_t id) {
    const ush_llvm_type *element = id < at->defined ? type_at(at->reader, at->by_id[id]) : NULL;
    if (UNLIKELY(!element || !(can_be_stored(element) | (element->kind == USH_LLVM_TYPE_FUNCTION))))
        return NOT_DECODED;
    return define(at, end, USH_LLVM_TYPE_POINTER, 0, at->by_id[id]);
}

FORCE_INLINE uint64_t take_array(type_cursor *at, uint64_t position, uint64_t bits, unsigned width) {
    unsigned used;
    uint64_t count = short_vbr8(bits, &used);
    uint32_t element = used <= 32 ? storable_type(at, first_bits(bits >> used, width)) : VOID_TYPE;
    return element == VOID_TYPE ? NOT_DECODED
                                : define(at, position + used + width, USH_LLVM_TYPE_ARRAY, count, element);
}

/* A function's type, or a named struct if nothing has to claim its name. */
FORCE_INLINE uint64_t take_list(type_cursor *at, uint64_t position, uint64_t bits, unsigned width,
                                bool is_function) {
    llvm_reader *reader = at->reader;
    number_window head = open_numbers(bits >> 1);
    uint64_t count = take_number(&head, at->is_wide), end = (position += 1 + head.used) + count * width;
    uint64_t result = first_bits(bits >> 1 >> head.used, width);
    if (UNLIKELY(head.used > 18 || end > at->end || !count || (is_function && result >= at->defined)))
        return NOT_DECODED;
    position += is_function ? width : 0;
    count -= is_function;
    uint32_t *members = ARENA_ARRAY(reader->memory, uint32_t, count);
    if (UNLIKELY(!members))
        return NOT_DECODED;
    for (uint32_t *member = members; position < end; position += width)
        if (UNLIKELY((*member++ = storable_type(at, first_bits(load_window(at->data, position), width))) ==
                     VOID_TYPE))
            return NOT_DECODED;
    ush_llvm_type type = {.kind = is_function ? USH_LLVM_TYPE_FUNCTION : USH_LLVM_TYPE_STRUCT,
                          .is_packed = !is_function && bits & 1,
                          .is_variadic = is_function && bits & 1,
                          .is_identified = !is_function,
                          .element = is_function ? at->by_id[result] : USH_NONE,
                          .member_count = (uint32_t)count,
                          .members = members,
                          .name = is_function ? NO_STRING : reader->next_struct_name};
    if (is_function) {
        at->by_id[at->defined++] = find_or_add_type(reader->module, type);
        return end;
    }
    if (!VECTOR_PUSH(reader->memory, &reader->module->types, type))
        return NOT_DECODED;
    reader->next_struct_name = NO_STRING;
    at->by_id[at->defined++] = reader->module->types.count - 1;
    return end;
}

/* `bits` starts with the length. A `width` of zero is char6. */
FORCE_INLINE uint64_t take_name(type_cursor *at, uint64_t position, uint64_t bits, unsigned width) {
    number_window head = open_numbers(bits);
    uint64_t length = take_number(&head, at->is_wide),
             end = (position += head.used) + length * (width ? width : 6);
    if (head.used > 18 || end > at->end ||
        (width == TWO_PIECE_WIDTH && !are_two_pieces(at->data, position, length)))
        return NOT_DECODED;
    if (at->reader->flags & SKIP_TYPE_NAMES)
        return end;
    char *name = arena_alloc(at->reader->memory, length + 16);
    if (!name)
        return NOT_DECODED;
    ushi_unpack_characters(&at->reader->stream, position, width, name, (size_t)length);
    name[length] = 0;
    at->reader->next_struct_name = (ush_llvm_string){name, (size_t)length};
    return end;
}

FORCE_INLINE uint64_t take_unabbreviated(type_cursor *at, uint64_t position, uint64_t bits) {
    number_window numbers = open_numbers(bits >> HEAD);
    uint64_t count = take_number(&numbers, at->is_wide), fields = position + HEAD;
    switch (first_bits(bits, HEAD)) {
    case RECORD_HEAD(ID_WIDTH, TYPE_VOID, 0): return define(at, fields, USH_LLVM_TYPE_VOID, 0, USH_NONE);
    case RECORD_HEAD(ID_WIDTH, TYPE_FLOAT, 0):
        if (define(at, fields, USH_LLVM_TYPE_FLOAT, 32, USH_NONE) == NOT_DECODED)
            return NOT_DECODED;
        at->reader->float_type = at->by_id[at->defined - 1];
        return fields;
    case RECORD_HEAD(ID_WIDTH, TYPE_METADATA, 0):
        return define(at, fields, USH_LLVM_TYPE_METADATA, 0, USH_NONE);
    case RECORD_HEAD(ID_WIDTH, TYPE_INTEGER, 1):
        return count && numbers.used <= 24
                   ? define(at, fields + numbers.used, USH_LLVM_TYPE_INTEGER, count, USH_NONE)
                   : NOT_DECODED;
    case RECORD_HEAD(ID_WIDTH, TYPE_VECTOR, 2): {
        uint32_t lane = storable_type(at, take_number(&numbers, at->is_wide));
        if (!count || numbers.used > 36 || lane == VOID_TYPE ||
            type_at(at->reader, lane)->kind > USH_LLVM_TYPE_POINTER)
            return NOT_DECODED;
        return define(at, fields + numbers.used, USH_LLVM_TYPE_VECTOR, count, lane);
    }
    default: return NOT_DECODED;
    }
}

FORCE_INLINE uint64_t take_type_record(type_cursor *at, const bit_block *block, uint64_t position) {
    uint64_t bits = load_window(at->data, position), rest = bits >> ID_WIDTH;
    known_form known = block->forms.by_id[first_bits(bits, ID_WIDTH)];
    if (known.form == FORM(LAYOUT_POINTER_TYPE, TYPE_POINTER))
        return take_pointer(at, position + ID_WIDTH + known.width, first_bits(rest, known.width));
    if (known.form == FORM(LAYOUT_TYPE_LIST, TYPE_FUNCTION))
        return take_list(at, position + ID_WIDTH, rest, known.width, true);
    if (known.form == FORM(LAYOUT_TYPE_LIST, TYPE_NAMED_STRUCT) && at->reader->flags & SKIP_DETAIL)
        return take_list(at, position + ID_WIDTH, rest, known.width, false);
    if (known.form == FORM(LAYOUT_ARRAY, TYPE_STRUCT_NAME) && known.width <= 8)
        return take_name(at, position + ID_WIDTH, rest, known.width);
    if (known.form == FORM(LAYOUT_ARRAY_TYPE, TYPE_ARRAY))
        return take_array(at, position + ID_WIDTH, rest, known.width);
    if (first_bits(bits, ID_WIDTH + 6) == RECORD_HEAD(ID_WIDTH, TYPE_STRUCT_NAME, 0))
        return take_name(at, position + ID_WIDTH + 6, rest >> 6, TWO_PIECE_WIDTH);
    return take_unabbreviated(at, position, bits);
}

FORCE_INLINE void take_types(llvm_reader *reader, const bit_block *block, bool is_wide) {
    type_cursor at = {reader,        reader->stream.bytes.data, block->direct_end,
                      reader->types, reader->types_defined,     is_wide};
    uint64_t position = reader->stream.position;
    for (uint64_t end; at.defined < reader->type_count && at.by_id[at.defined] == USH_NONE &&
                       (end = take_type_record(&at, block, position)) != NOT_DECODED;)
        position = end;
    reader->stream.position = position;
    reader->types_defined = at.defined;
}

WIDE_PATH void take_types_wide(llvm_reader *reader, const bit_block *block) {
    take_types(reader, block, true);
}

static NO_INLINE void take_types_portably(llvm_reader *reader, const bit_block *block) {
    take_types(reader, block, false);
}

void ushi_llvm_read_types_directly(llvm_reader *reader, const bit_block *block) {
    if (can_read_directly(reader, block, ID_WIDTH))
        (TAKES_WIDE_PATH(&reader->stream) ? take_types_wide : take_types_portably)(reader, block);
}

/* ---- Functions ---- */

/* One that is external, and whose fields after its attributes are all zero. */
FORCE_INLINE uint64_t take_function(llvm_reader *reader, const bit_block *block, uint64_t position) {
    enum { FIELDS = 15, ZERO_BITS = 10 * 6 };
    const uint8_t *data = reader->stream.bytes.data;
    llvm_module *module = reader->module;
    if (first_bits(load_window(data, position), MODULE_ID_WIDTH + 12) !=
        RECORD_HEAD(MODULE_ID_WIDTH, MODULE_FUNCTION, FIELDS))
        return NOT_DECODED;
    position += MODULE_ID_WIDTH + 12;
    number_window numbers = open_numbers(load_window(data, position));
    uint32_t type = known_type(reader, take_number(&numbers, false));
    /* A piece each for the convention, whether it is a declaration, the linkage and the attributes. */
    uint64_t bits = numbers.bits >> numbers.used, zeros = position + numbers.used + 24;
    if (numbers.used > 24 || bits & 0x83ffbf || type == USH_NONE || zeros + ZERO_BITS > block->direct_end ||
        first_bits(load_window(data, zeros) | load_window(data, zeros + ZERO_BITS / 2), ZERO_BITS / 2) ||
        type_at(reader, type)->kind != USH_LLVM_TYPE_FUNCTION || !VECTOR_FITS(&module->globals, 1))
        return NOT_DECODED;
    ush_llvm_global *global = &module->globals.items[module->globals.count];
    *global = ushi_llvm_blank_global;
    global->value = module->values.count;
    global->type = type;
    global->is_declaration = bits >> 6 & 1;
    global->attributes = attribute_set_of(reader, bits >> 18 & 31);
    uint32_t pointer = find_or_add_simple_type(module, USH_LLVM_TYPE_POINTER, 0, type);
    return add_value(reader, USH_LLVM_VALUE_FUNCTION, pointer, module->globals.count++) ? zeros + ZERO_BITS
                                                                                        : NOT_DECODED;
}

void ushi_llvm_read_functions_directly(llvm_reader *reader, const bit_block *block) {
    if (!can_read_directly(reader, block, MODULE_ID_WIDTH))
        return;
    for (uint64_t end; (end = take_function(reader, block, reader->stream.position)) != NOT_DECODED;)
        reader->stream.position = end;
}
