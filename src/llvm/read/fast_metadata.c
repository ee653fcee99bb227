/* The fast path for the strings, values, tuples and names of the module's own metadata. See reader.h. */
#include "llvm/read/fast_indexes.h"
#include "llvm/read/reader.h"

enum { ID_WIDTH = 3, COUNT_AT = ID_WIDTH + VBR6, HEAD_BITS = COUNT_AT + VBR6 };

typedef struct metadata_cursor {
    llvm_reader *reader;
    const uint8_t *data;
    uint64_t end;
    ush_llvm_metadata *next;
    uint32_t count;
    uint32_t *operands;
    bool simd;
} metadata_cursor;

FORCE_INLINE uint64_t take_value(const metadata_cursor *at, uint64_t position, uint64_t bits) {
    const llvm_reader *reader = at->reader;
    number_window numbers = open_numbers(bits);
    uint64_t type = take_number(&numbers, at->simd), value = take_number(&numbers, at->simd);
    if (UNLIKELY(numbers.used > 7 * VBR6 || type >= reader->type_count ||
                 value >= reader->module->values.count ||
                 reader->module->values.items[value].type != reader->types[type]))
        return NOT_DECODED;
    *at->next = (ush_llvm_metadata){.kind = USH_LLVM_METADATA_VALUE, .as.value = (uint32_t)value};
    return position + numbers.used;
}

/* Operands that all come before their node need no later check. */
FORCE_INLINE uint64_t take_operands(metadata_cursor *at, uint64_t position, uint32_t count) {
    llvm_reader *reader = at->reader;
    if (UNLIKELY(!has_spare_operands(reader, at->operands))) {
        if (!ushi_llvm_renew_operands(reader))
            return NOT_DECODED;
        at->operands = reader->spare_operands;
    }
    return unpack_indexes(at->data, position, at->end, at->operands, count,
                          (index_rule){.base = at->count + 1}, at->simd);
}

FORCE_INLINE uint64_t take_tuple(metadata_cursor *at, uint64_t position, uint32_t count) {
    uint64_t end = take_operands(at, position, count);
    *at->next = (ush_llvm_metadata){
        .kind = USH_LLVM_METADATA_TUPLE, .operand_count = count, .as.node.operands = at->operands};
    at->operands += end <= at->end ? count : 0;
    return end;
}

FORCE_INLINE uint64_t take_characters(const metadata_cursor *at, uint64_t position, uint64_t bits,
                                      ush_llvm_string *result) {
    number_window numbers = open_numbers(bits);
    uint64_t length = take_number(&numbers, at->simd), end = position + numbers.used + length * 8;
    char *string = numbers.used <= 6 * VBR6 && end <= at->end
                       ? arena_alloc(at->reader->memory, length + STRING_SLACK)
                       : NULL;
    if (UNLIKELY(!string))
        return NOT_DECODED;
    copy_characters(at->data, position + numbers.used, string, (size_t)length);
    string[length] = 0;
    *result = (ush_llvm_string){string, (size_t)length};
    return end;
}

/* Whether a record starts as an unabbreviated one of this code does, with a count of one chunk. */
FORCE_INLINE bool is_list(uint64_t bits, uint32_t code) {
    const uint64_t count = MAX_FAST_FIELDS << COUNT_AT;
    return (first_bits(bits, HEAD_BITS) & ~count) == RECORD_HEAD(ID_WIDTH, code, 0);
}

FORCE_INLINE uint32_t list_length(uint64_t bits) {
    return bits >> COUNT_AT & MAX_FAST_FIELDS;
}

/* A name and its list, which are two records and make no node. */
FORCE_INLINE uint64_t take_named(metadata_cursor *at, uint64_t position, uint64_t bits) {
    llvm_module *module = at->reader->module;
    ush_llvm_string name;
    if (module->named_metadata.count >= FEW_METADATA_NAMES ||
        (position = take_characters(at, position, bits, &name)) == NOT_DECODED)
        return NOT_DECODED;
    bits = load_window(at->data, position);
    if (!is_list(bits, METADATA_NAMED_NODES) || is_among_few_names(module, name))
        return NOT_DECODED;
    uint32_t count = list_length(bits);
    uint64_t end = take_operands(at, position + HEAD_BITS, count);
    if (end > at->end || !VECTOR_PUSH(module->memory, &module->named_metadata,
                                      ((ush_llvm_named_metadata){name, count, at->operands})))
        return NOT_DECODED;
    /* Unlike a tuple's operands, these are stored without the one added. The block's end checks them. */
    for (uint32_t i = 0; i < count; i++)
        ++*at->operands++;
    return end;
}

FORCE_INLINE uint64_t take_metadata(metadata_cursor *at, const bit_block *block, uint64_t position) {
    uint64_t bits = load_window(at->data, position), end;
    known_form known = block->forms.by_id[first_bits(bits, ID_WIDTH)];
    if (first_bits(bits, HEAD_BITS) == RECORD_HEAD(ID_WIDTH, METADATA_VALUE, 2)) {
        end = take_value(at, position + HEAD_BITS, bits >> HEAD_BITS);
    } else if (is_list(bits, METADATA_TUPLE)) {
        end = take_tuple(at, position + HEAD_BITS, list_length(bits));
    } else if (known.form == FORM(LAYOUT_ARRAY, METADATA_STRING) && known.width == 8) {
        *at->next = (ush_llvm_metadata){.kind = USH_LLVM_METADATA_STRING};
        end = take_characters(at, position + ID_WIDTH, bits >> ID_WIDTH, &at->next->as.string);
    } else {
        bool is_named = known.form == FORM(LAYOUT_ARRAY, METADATA_NAME) && known.width == 8;
        return is_named ? take_named(at, position + ID_WIDTH, bits >> ID_WIDTH) : NOT_DECODED;
    }
    if (UNLIKELY(end > at->end))
        return NOT_DECODED;
    at->next++;
    at->count++;
    return end;
}

FORCE_INLINE void take_metadata_run(llvm_reader *reader, const bit_block *block, bool simd) {
    llvm_module *module = reader->module;
    metadata_cursor at = {reader,
                          reader->stream.bytes.data,
                          block->fast_end,
                          module->metadata.items + module->metadata.count,
                          module->metadata.count,
                          reader->spare_operands,
                          simd};
    uint64_t position = reader->stream.position;
    const uint32_t capacity = module->metadata.capacity;
    for (uint64_t end; at.count < capacity && (end = take_metadata(&at, block, position)) != NOT_DECODED;)
        position = end;
    module->metadata.count = at.count;
    reader->spare_operands = at.operands;
    reader->stream.position = position;
}

DEFINE_FAST_PATH(read_metadata_run, take_metadata_run)

void ushi_llvm_read_metadata_fast(llvm_reader *reader, const bit_block *block) {
    if (can_read_fast(reader, block, ID_WIDTH) && !reader->function && prepare_operands(reader))
        read_metadata_run(reader, block);
}
