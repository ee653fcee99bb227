/* The common constants and metadata, straight from their bits to the module's tables. As with code, whatever
 * is unusual or wrong ends the run, and the general reader starts that record again. */
#include "llvm/bits.h"
#include "llvm/reader.h"

enum { CONSTANT_ID_WIDTH = 4, METADATA_ID_WIDTH = 3, MOST_OPERANDS = 31 };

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

FORCE_INLINE uint32_t take_constants(llvm_reader *reader, const bit_block *block, uint32_t first_type,
                                     bool is_wide) {
    llvm_module *module = reader->module;
    const uint8_t *data = reader->stream.bytes.data;
    uint64_t position = reader->stream.position, end = block->end;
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
        if (length == UINT16_MAX || position + length > end)
            break;
        position += length;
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
    if (block->abbreviation_width != CONSTANT_ID_WIDTH || reader->job->status)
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

/* One whose operands all come before it needs no later check. */
FORCE_INLINE uint64_t take_tuple(const metadata_cursor *at, uint64_t position, uint32_t count) {
    uint64_t fields[MOST_OPERANDS + SPARE_FIELDS];
    uint64_t end = unpack_numbers(at->data, position, at->end, fields, count, at->is_wide);
    uint32_t *operands = end <= at->end ? ARENA_ARRAY(at->reader->memory, uint32_t, count) : NULL;
    if (UNLIKELY(!operands))
        return NOT_DECODED;
    for (uint32_t i = 0; i < count; i++) {
        if (UNLIKELY(fields[i] > at->count))
            return NOT_DECODED;
        operands[i] = (uint32_t)fields[i] - 1;
    }
    *at->next = (ush_llvm_metadata){
        .kind = USH_LLVM_METADATA_TUPLE, .operand_count = count, .as.node.operands = operands};
    return end;
}

FORCE_INLINE uint64_t take_string(const metadata_cursor *at, uint64_t position, uint64_t bits) {
    number_window numbers = open_numbers(bits);
    uint64_t length = take_number(&numbers, at->is_wide), end = position + numbers.used + length * 8;
    char *string = numbers.used <= 36 && end <= at->end ? arena_alloc(at->reader->memory, length + 16) : NULL;
    if (UNLIKELY(!string))
        return NOT_DECODED;
    copy_characters(at->data, position + numbers.used, string, (size_t)length);
    string[length] = 0;
    *at->next = (ush_llvm_metadata){.kind = USH_LLVM_METADATA_STRING, .as.string = {string, (size_t)length}};
    return end;
}

FORCE_INLINE uint64_t take_metadata(const metadata_cursor *at, const bit_block *block, uint64_t position) {
    enum { HEAD = METADATA_ID_WIDTH + 12, SHORT_COUNT = MOST_OPERANDS << (METADATA_ID_WIDTH + 6) };
    uint64_t bits = load_window(at->data, position), head = first_bits(bits, HEAD);
    if ((head & ~(uint64_t)SHORT_COUNT) == RECORD_HEAD(METADATA_ID_WIDTH, METADATA_TUPLE, 0))
        return take_tuple(at, position + HEAD, (uint32_t)(head >> (METADATA_ID_WIDTH + 6)));
    if (head == RECORD_HEAD(METADATA_ID_WIDTH, METADATA_VALUE, 2))
        return take_value(at, position + HEAD, bits >> HEAD);
    known_form known = block->forms.by_id[first_bits(bits, METADATA_ID_WIDTH)];
    if (known.form == FORM(LAYOUT_ARRAY, METADATA_STRING) && known.width == 8)
        return take_string(at, position + METADATA_ID_WIDTH, bits >> METADATA_ID_WIDTH);
    return NOT_DECODED;
}

FORCE_INLINE void take_metadata_run(llvm_reader *reader, const bit_block *block, bool is_wide) {
    llvm_module *module = reader->module;
    metadata_cursor at = {reader,
                          reader->stream.bytes.data,
                          block->end,
                          module->metadata.items + module->metadata.count,
                          module->metadata.count,
                          is_wide};
    uint64_t position = reader->stream.position;
    for (uint64_t end;
         at.count < module->metadata.capacity && (end = take_metadata(&at, block, position)) <= at.end;
         at.next++, at.count++)
        position = end;
    module->metadata.count = at.count;
    reader->stream.position = position;
}

WIDE_PATH void take_metadata_run_wide(llvm_reader *reader, const bit_block *block) {
    take_metadata_run(reader, block, true);
}

static NO_INLINE void take_metadata_run_portably(llvm_reader *reader, const bit_block *block) {
    take_metadata_run(reader, block, false);
}

void ushi_llvm_read_metadata_directly(llvm_reader *reader, const bit_block *block) {
    if (block->abbreviation_width != METADATA_ID_WIDTH || reader->function || reader->job->status)
        return;
    if (TAKES_WIDE_PATH(&reader->stream))
        take_metadata_run_wide(reader, block);
    else
        take_metadata_run_portably(reader, block);
}
