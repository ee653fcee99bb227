/* The fast path for the commonest types. See reader.h. */
#include "llvm/bitstream/bits.h"
#include "llvm/read/reader.h"

enum { ID_WIDTH = 4, HEAD_BITS = ID_WIDTH + 2 * VBR6 };

typedef struct type_cursor {
    llvm_reader *reader;
    const uint8_t *data;
    uint64_t end;
    uint32_t *by_id, *storable;
    uint32_t defined;
    bool simd;
} type_cursor;

/* VOID_TYPE if the type is not defined yet, or if no value can have it. */
FORCE_INLINE uint32_t storable_type(const type_cursor *at, uint64_t id) {
    return id < at->defined ? at->storable[id] : VOID_TYPE;
}

FORCE_INLINE uint64_t define_unstorable(type_cursor *at, uint64_t end, uint32_t type) {
    at->storable[at->defined] = VOID_TYPE;
    at->by_id[at->defined++] = type;
    return end;
}

FORCE_INLINE uint64_t define(type_cursor *at, uint64_t end, uint32_t type) {
    at->storable[at->defined] = type;
    at->by_id[at->defined++] = type;
    return end;
}

FORCE_INLINE uint64_t take_pointer(type_cursor *at, uint64_t end, uint64_t id) {
    if (UNLIKELY(end > at->end || id >= at->defined ||
                 !can_be_pointed_to(type_at(at->reader, at->by_id[id]))))
        return NOT_DECODED;
    return define(at, end, pointer_to(at->reader, at->by_id[id], 0));
}

/* length: VBR8 | element: `width` bits */
FORCE_INLINE uint64_t take_array(type_cursor *at, uint64_t position, uint64_t bits, unsigned width) {
    unsigned used;
    uint64_t count = take_vbr8(bits, &used), end = position + used + width;
    uint32_t element = used <= 32 ? storable_type(at, first_bits(bits >> used, width)) : VOID_TYPE;
    if (UNLIKELY(element == VOID_TYPE || end > at->end))
        return NOT_DECODED;
    return define(at, end, ushi_llvm_simple_type(at->reader->module, USH_LLVM_TYPE_ARRAY, count, element));
}

/* A function type, whose list starts with its result, or a named struct:
 *
 *     is variadic or packed: 1 bit | count: VBR6 | types: `width` bits each */
FORCE_INLINE uint64_t take_list(type_cursor *at, uint64_t position, uint64_t bits, unsigned width,
                                bool is_function) {
    llvm_reader *reader = at->reader;
    number_window head = open_numbers(bits >> 1);
    uint64_t count = take_number(&head, at->simd), end = (position += 1 + head.used) + count * width;
    uint64_t result = first_bits(bits >> 1 >> head.used, width);
    if (UNLIKELY(head.used > 3 * VBR6 || end > at->end || !count || (is_function && result >= at->defined)))
        return NOT_DECODED;
    position += is_function ? width : 0;
    count -= is_function;
    uint32_t *members = ARENA_ARRAY(reader->memory, uint32_t, count);
    if (UNLIKELY(!members))
        return NOT_DECODED;
    for (uint32_t *member = members; position < end; position += width, member++) {
        *member = storable_type(at, first_bits(load_window(at->data, position), width));
        if (UNLIKELY(*member == VOID_TYPE))
            return NOT_DECODED;
    }
    ush_llvm_type type = {.kind = is_function ? USH_LLVM_TYPE_FUNCTION : USH_LLVM_TYPE_STRUCT,
                          .is_packed = !is_function && bits & 1,
                          .is_variadic = is_function && bits & 1,
                          .is_identified = !is_function,
                          .element = is_function ? at->by_id[result] : USH_NONE,
                          .member_count = (uint32_t)count,
                          .members = members,
                          .name = is_function ? NO_STRING : reader->next_struct_name};
    if (is_function)
        return define_unstorable(at, end, ushi_llvm_type(reader->module, &type));
    if (!VECTOR_PUSH(reader->memory, &reader->module->types, type))
        return NOT_DECODED;
    reader->next_struct_name = NO_STRING;
    return define(at, end, reader->module->types.count - 1);
}

/* length: VBR6 | characters: `width` bits each, or char6 if that is zero */
FORCE_INLINE uint64_t take_name(type_cursor *at, uint64_t position, uint64_t bits, unsigned width) {
    number_window head = open_numbers(bits);
    uint64_t length = take_number(&head, at->simd),
             end = (position += head.used) + length * (width ? width : 6);
    if (head.used > 3 * VBR6 || end > at->end ||
        (width == TWO_CHUNK_WIDTH && !are_two_chunks(at->data, position, length)))
        return NOT_DECODED;
    if (at->reader->flags & SKIP_TYPE_NAMES)
        return end;
    char *name = arena_alloc(at->reader->memory, length + STRING_SLACK);
    if (!name)
        return NOT_DECODED;
    ushi_unpack_characters(&at->reader->stream, position, width, name, (size_t)length);
    name[length] = 0;
    at->reader->next_struct_name = (ush_llvm_string){name, (size_t)length};
    return end;
}

/* An unabbreviated record of a type that has one field or none. */
FORCE_INLINE uint64_t take_scalar(type_cursor *at, uint64_t position, uint64_t bits) {
    llvm_module *module = at->reader->module;
    uint64_t head = first_bits(bits, HEAD_BITS);
    number_window numbers = open_numbers(bits >> HEAD_BITS);
    uint64_t width = take_number(&numbers, at->simd), end = position + numbers.used;
    if (UNLIKELY(end > at->end))
        return NOT_DECODED;
    if (head == RECORD_HEAD(ID_WIDTH, TYPE_INTEGER, 1) && width && numbers.used <= 4 * VBR6)
        return define(at, end, ushi_llvm_simple_type(module, USH_LLVM_TYPE_INTEGER, width, USH_NONE));
    if (head == RECORD_HEAD(ID_WIDTH, TYPE_METADATA, 0))
        return define_unstorable(at, position,
                                 ushi_llvm_simple_type(module, USH_LLVM_TYPE_METADATA, 0, USH_NONE));
    if (head == RECORD_HEAD(ID_WIDTH, TYPE_FLOAT, 0))
        return define(at, position, ushi_llvm_simple_type(module, USH_LLVM_TYPE_FLOAT, 32, USH_NONE));
    return head == RECORD_HEAD(ID_WIDTH, TYPE_VOID, 0) ? define(at, position, VOID_TYPE) : NOT_DECODED;
}

FORCE_INLINE uint64_t take_type_record(type_cursor *at, const bit_block *block, uint64_t position) {
    uint64_t bits = load_window(at->data, position), rest = bits >> ID_WIDTH;
    known_form known = block->forms.by_id[first_bits(bits, ID_WIDTH)];
    position += ID_WIDTH;
    if (known.form == FORM(LAYOUT_POINTER_TYPE, TYPE_POINTER))
        return take_pointer(at, position + known.width, first_bits(rest, known.width));
    if (known.form == FORM(LAYOUT_TYPE_LIST, TYPE_FUNCTION))
        return take_list(at, position, rest, known.width, true);
    /* Without SKIP_DETAIL, the general reader has to see whether another struct has the same name. */
    if (known.form == FORM(LAYOUT_TYPE_LIST, TYPE_NAMED_STRUCT) && at->reader->flags & SKIP_DETAIL)
        return take_list(at, position, rest, known.width, false);
    if (known.form == FORM(LAYOUT_ARRAY, TYPE_STRUCT_NAME) && known.width <= 8)
        return take_name(at, position, rest, known.width);
    if (known.form == FORM(LAYOUT_ARRAY_TYPE, TYPE_ARRAY))
        return take_array(at, position, rest, known.width);
    if (first_bits(bits, ID_WIDTH + VBR6) == RECORD_HEAD(ID_WIDTH, TYPE_STRUCT_NAME, 0))
        return take_name(at, position + VBR6, rest >> VBR6, TWO_CHUNK_WIDTH);
    return take_scalar(at, position + 2 * VBR6, bits);
}

FORCE_INLINE void take_types(llvm_reader *reader, const bit_block *block, bool simd) {
    type_cursor at = {reader,        reader->stream.bytes.data, block->fast_end,
                      reader->types, reader->storable_types,    reader->types_defined,
                      simd};
    uint64_t position = reader->stream.position;
    for (uint64_t end; at.defined < reader->type_count && at.by_id[at.defined] == USH_NONE &&
                       (end = take_type_record(&at, block, position)) != NOT_DECODED;)
        position = end;
    reader->stream.position = position;
    reader->types_defined = at.defined;
}

DEFINE_FAST_PATH(read_type_run, take_types)

void ushi_llvm_read_types_fast(llvm_reader *reader, const bit_block *block) {
    if (can_read_fast(reader, block, ID_WIDTH))
        read_type_run(reader, block);
}
