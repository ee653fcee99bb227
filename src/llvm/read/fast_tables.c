/* The common constants and metadata, straight from their bits to the module's tables. As with code, whatever
 * is unusual or wrong ends the run, and the general reader starts that record again. */
#include "llvm/read/indexes.h"
#include "llvm/read/reader.h"

enum { CONSTANT_ID_WIDTH = 4, METADATA_ID_WIDTH = 3, METADATA_HEAD = METADATA_ID_WIDTH + 12 };

/* ---- Constants ---- */

/* What a constant of the current type may be. */
typedef struct constant_type {
    uint32_t index;
    ush_llvm_value_kind zero; /* The kind of its null, which is that of its numbers if it has any. */
    uint64_t mask;            /* Of its numbers; zero if it has none. */
} constant_type;

FORCE_INLINE constant_type describe_type(const llvm_reader *reader, uint32_t index) {
    const ush_llvm_type *type = type_at(reader, index);
    ush_llvm_value_kind zero = is_float_kind(type->kind)             ? USH_LLVM_VALUE_FLOAT
                               : type->kind == USH_LLVM_TYPE_INTEGER ? USH_LLVM_VALUE_INTEGER
                                                                     : USH_LLVM_VALUE_NULL;
    return (constant_type){index, zero, type->count - 1 < 64 ? UINT64_MAX >> (64 - type->count) : 0};
}

/* Gives the record's length in bits, which is past the window if it is not one of these. */
FORCE_INLINE unsigned take_constant(const uint8_t *data, uint64_t position, uint64_t bits, unsigned form,
                                    constant_type type, ush_llvm_value *value, bool is_wide) {
    enum { HEAD = CONSTANT_ID_WIDTH + 12 };
    *value = (ush_llvm_value){.kind = type.zero, .type = type.index, .name = NO_STRING};
    if (form == FORM(LAYOUT_VBR8, CONSTANT_INTEGER) && type.zero == USH_LLVM_VALUE_INTEGER && type.mask) {
        unsigned used;
        value->as.bits = unrotate_sign(short_vbr8(bits >> CONSTANT_ID_WIDTH, &used)) & type.mask;
        return used > WINDOW_BITS ? UINT16_MAX : CONSTANT_ID_WIDTH + used;
    }
    uint64_t head = first_bits(bits, HEAD);
    if (head == RECORD_HEAD(CONSTANT_ID_WIDTH, CONSTANT_FLOAT, 1) && type.zero == USH_LLVM_VALUE_FLOAT) {
        number_window numbers = open_numbers(load_window(data, position + HEAD));
        value->as.bits = take_number(&numbers, is_wide) & type.mask;
        return numbers.used > WINDOW_BITS ? UINT16_MAX : HEAD + numbers.used;
    }
    bool is_undef = head == RECORD_HEAD(CONSTANT_ID_WIDTH, CONSTANT_UNDEF, 0);
    value->kind = is_undef ? USH_LLVM_VALUE_UNDEF : type.zero;
    return is_undef || head == RECORD_HEAD(CONSTANT_ID_WIDTH, CONSTANT_NULL, 0) ? HEAD : UINT16_MAX;
}

FORCE_INLINE uint64_t skip_data(const uint8_t *data, uint64_t position, uint64_t limit, ush_llvm_value *value,
                                bool is_wide) {
    enum { HEAD = CONSTANT_ID_WIDTH + 6 };
    uint64_t bits = load_window(data, position);
    number_window numbers = open_numbers(bits >> HEAD);
    uint64_t count = take_number(&numbers, is_wide);
    if (first_bits(bits, HEAD) != RECORD_HEAD(CONSTANT_ID_WIDTH, CONSTANT_DATA, 0) || numbers.used > 36 ||
        !count)
        return NOT_DECODED;
    value->kind = USH_LLVM_VALUE_UNDEF;
    return skip_numbers(data, position + HEAD + numbers.used, limit, count, is_wide);
}

FORCE_INLINE uint32_t take_constants(llvm_reader *reader, const bit_block *block, uint32_t first_type,
                                     bool is_wide) {
    llvm_module *module = reader->module;
    const uint8_t *data = reader->stream.bytes.data;
    uint64_t position = reader->stream.position, end = block->direct_end;
    constant_type type = describe_type(reader, first_type);
    ush_llvm_value *value = module->values.items + module->values.count;
    for (const ush_llvm_value *last = module->values.items + module->values.capacity; value < last;) {
        uint64_t bits = load_window(data, position);
        known_form known = block->forms.by_id[first_bits(bits, CONSTANT_ID_WIDTH)];
        if (known.form == FORM(LAYOUT_FIXED, CONSTANT_SET_TYPE)) {
            uint64_t id = first_bits(bits >> CONSTANT_ID_WIDTH, known.width);
            if (id >= reader->type_count || reader->types[id] == USH_NONE ||
                position + CONSTANT_ID_WIDTH + known.width > end)
                break;
            type = describe_type(reader, reader->types[id]);
            position += CONSTANT_ID_WIDTH + known.width;
            continue;
        }
        unsigned length = take_constant(data, position, bits, known.form, type, value, is_wide);
        uint64_t next = length != UINT16_MAX        ? position + length
                        : reader->flags & SKIP_DATA ? skip_data(data, position, end, value, is_wide)
                                                    : NOT_DECODED;
        if (next > end)
            break;
        position = next;
        value++;
    }
    module->values.count = (uint32_t)(value - module->values.items);
    reader->stream.position = position;
    return type.index;
}

WIDE_PATH uint32_t take_constants_wide(llvm_reader *reader, const bit_block *block, uint32_t type) {
    return take_constants(reader, block, type, true);
}

uint32_t ushi_llvm_read_constants_directly(llvm_reader *reader, const bit_block *block, uint32_t type) {
    if (!can_read_directly(reader, block, CONSTANT_ID_WIDTH))
        return type;
    return TAKES_WIDE_PATH(&reader->stream) ? take_constants_wide(reader, block, type)
                                            : take_constants(reader, block, type, false);
}

/* ---- The module's own metadata. Each record gives the position after it, or NOT_DECODED. ---- */

typedef struct metadata_cursor {
    llvm_reader *reader;
    const uint8_t *data;
    uint64_t end;
    ush_llvm_metadata *next;
    uint32_t count;
    uint32_t *operands;
    bool is_wide;
} metadata_cursor;

FORCE_INLINE uint64_t take_value(const metadata_cursor *at, uint64_t position, uint64_t bits) {
    const llvm_reader *reader = at->reader;
    number_window numbers = open_numbers(bits);
    uint64_t type = take_number(&numbers, at->is_wide), value = take_number(&numbers, at->is_wide);
    if (UNLIKELY(numbers.used > 42 || type >= reader->type_count || value >= reader->module->values.count ||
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
                          (index_rule){.base = at->count + 1}, at->is_wide);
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
    uint64_t length = take_number(&numbers, at->is_wide), end = position + numbers.used + length * 8;
    char *string = numbers.used <= 36 && end <= at->end ? arena_alloc(at->reader->memory, length + 16) : NULL;
    if (UNLIKELY(!string))
        return NOT_DECODED;
    copy_characters(at->data, position + numbers.used, string, (size_t)length);
    string[length] = 0;
    *result = (ush_llvm_string){string, (size_t)length};
    return end;
}

/* Whether a record starts as an unabbreviated one of this code does, with a count of one piece. */
FORCE_INLINE bool is_list(uint64_t bits, uint32_t code) {
    const uint64_t count = MOST_DIRECT_FIELDS << (METADATA_ID_WIDTH + 6);
    return (first_bits(bits, METADATA_HEAD) & ~count) == RECORD_HEAD(METADATA_ID_WIDTH, code, 0);
}

FORCE_INLINE uint32_t list_length(uint64_t bits) {
    return bits >> (METADATA_ID_WIDTH + 6) & MOST_DIRECT_FIELDS;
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
    uint64_t end = take_operands(at, position + METADATA_HEAD, count);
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
    known_form known = block->forms.by_id[first_bits(bits, METADATA_ID_WIDTH)];
    if (is_list(bits, METADATA_TUPLE)) {
        end = take_tuple(at, position + METADATA_HEAD, list_length(bits));
    } else if (first_bits(bits, METADATA_HEAD) == RECORD_HEAD(METADATA_ID_WIDTH, METADATA_VALUE, 2)) {
        end = take_value(at, position + METADATA_HEAD, bits >> METADATA_HEAD);
    } else if (known.form == FORM(LAYOUT_ARRAY, METADATA_STRING) && known.width == 8) {
        *at->next = (ush_llvm_metadata){.kind = USH_LLVM_METADATA_STRING};
        end = take_characters(at, position + METADATA_ID_WIDTH, bits >> METADATA_ID_WIDTH,
                              &at->next->as.string);
    } else {
        bool is_named = known.form == FORM(LAYOUT_ARRAY, METADATA_NAME) && known.width == 8;
        return is_named ? take_named(at, position + METADATA_ID_WIDTH, bits >> METADATA_ID_WIDTH)
                        : NOT_DECODED;
    }
    if (UNLIKELY(end > at->end))
        return NOT_DECODED;
    at->next++;
    at->count++;
    return end;
}

FORCE_INLINE void take_metadata_run(llvm_reader *reader, const bit_block *block, bool is_wide) {
    llvm_module *module = reader->module;
    metadata_cursor at = {reader,
                          reader->stream.bytes.data,
                          block->direct_end,
                          module->metadata.items + module->metadata.count,
                          module->metadata.count,
                          reader->spare_operands,
                          is_wide};
    uint64_t position = reader->stream.position;
    for (uint64_t end;
         at.count < module->metadata.capacity && (end = take_metadata(&at, block, position)) != NOT_DECODED;)
        position = end;
    module->metadata.count = at.count;
    reader->spare_operands = at.operands;
    reader->stream.position = position;
}

WIDE_PATH void take_metadata_run_wide(llvm_reader *reader, const bit_block *block) {
    take_metadata_run(reader, block, true);
}

static NO_INLINE void take_metadata_run_portably(llvm_reader *reader, const bit_block *block) {
    take_metadata_run(reader, block, false);
}

void ushi_llvm_read_metadata_directly(llvm_reader *reader, const bit_block *block) {
    if (!can_read_directly(reader, block, METADATA_ID_WIDTH) || reader->function || !prepare_operands(reader))
        return;
    if (TAKES_WIDE_PATH(&reader->stream))
        take_metadata_run_wide(reader, block);
    else
        take_metadata_run_portably(reader, block);
}
