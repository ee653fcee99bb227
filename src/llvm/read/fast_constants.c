/* The fast path for constants that are numbers, null or undef. See reader.h. */
#include "llvm/bitstream/bits.h"
#include "llvm/read/reader.h"

enum { ID_WIDTH = 4, HEAD_BITS = ID_WIDTH + 2 * VBR6, NO_LENGTH = UINT16_MAX };

/* What a constant of the current type may be. */
typedef struct constant_type {
    uint32_t index;
    ush_llvm_value_kind zero; /* See null_kind. */
    uint64_t mask;            /* The bits that a number of this type has, or zero if it has over 64. */
} constant_type;

FORCE_INLINE constant_type describe_type(const llvm_reader *reader, uint32_t index) {
    const ush_llvm_type *type = type_at(reader, index);
    return (constant_type){index, null_kind(type),
                           type->count - 1 < 64 ? UINT64_MAX >> (64 - type->count) : 0};
}

/* Returns the record's length in bits, or NO_LENGTH if it is not a number, null or undef. */
FORCE_INLINE unsigned take_constant(const uint8_t *data, uint64_t position, uint64_t bits, unsigned form,
                                    constant_type type, ush_llvm_value *value, bool simd) {
    *value = (ush_llvm_value){.kind = type.zero, .type = type.index, .name = NO_STRING};
    if (form == FORM(LAYOUT_VBR8, CONSTANT_INTEGER) && type.zero == USH_LLVM_VALUE_INTEGER && type.mask) {
        unsigned used;
        value->as.bits = unrotate_sign(take_vbr8(bits >> ID_WIDTH, &used)) & type.mask;
        return used > WINDOW_BITS ? NO_LENGTH : ID_WIDTH + used;
    }
    uint64_t head = first_bits(bits, HEAD_BITS);
    if (head == RECORD_HEAD(ID_WIDTH, CONSTANT_FLOAT, 1) && type.zero == USH_LLVM_VALUE_FLOAT) {
        number_window numbers = open_numbers(load_window(data, position + HEAD_BITS));
        value->as.bits = take_number(&numbers, simd) & type.mask;
        return numbers.used > WINDOW_BITS ? NO_LENGTH : HEAD_BITS + numbers.used;
    }
    bool is_undef = head == RECORD_HEAD(ID_WIDTH, CONSTANT_UNDEF, 0);
    value->kind = is_undef ? USH_LLVM_VALUE_UNDEF : type.zero;
    return is_undef || head == RECORD_HEAD(ID_WIDTH, CONSTANT_NULL, 0) ? HEAD_BITS : NO_LENGTH;
}

/* For SKIP_DATA: an array or vector of numbers reads as undef. */
FORCE_INLINE uint64_t skip_data(const uint8_t *data, uint64_t position, uint64_t limit, ush_llvm_value *value,
                                bool simd) {
    enum { COUNT_AT = ID_WIDTH + VBR6 };
    uint64_t bits = load_window(data, position);
    number_window numbers = open_numbers(bits >> COUNT_AT);
    uint64_t count = take_number(&numbers, simd);
    if (first_bits(bits, COUNT_AT) != RECORD_HEAD(ID_WIDTH, CONSTANT_DATA, 0) || numbers.used > 6 * VBR6 ||
        !count)
        return NOT_DECODED;
    value->kind = USH_LLVM_VALUE_UNDEF;
    return skip_numbers(data, position + COUNT_AT + numbers.used, limit, count, simd);
}

FORCE_INLINE void take_constants(llvm_reader *reader, const bit_block *block, bool simd) {
    llvm_module *module = reader->module;
    const uint8_t *data = reader->stream.bytes.data;
    uint64_t position = reader->stream.position, end = block->fast_end;
    constant_type type = describe_type(reader, reader->constant_type);
    ush_llvm_value *value = module->values.items + module->values.count;
    for (const ush_llvm_value *last = module->values.items + module->values.capacity; value < last;) {
        uint64_t bits = load_window(data, position);
        known_form known = block->forms.by_id[first_bits(bits, ID_WIDTH)];
        if (known.form == FORM(LAYOUT_FIXED, CONSTANT_SET_TYPE)) {
            uint32_t next_type = known_type(reader, first_bits(bits >> ID_WIDTH, known.width));
            if (next_type == USH_NONE || position + ID_WIDTH + known.width > end)
                break;
            type = describe_type(reader, next_type);
            position += ID_WIDTH + known.width;
            continue;
        }
        unsigned length = take_constant(data, position, bits, known.form, type, value, simd);
        uint64_t next = length != NO_LENGTH         ? position + length
                        : reader->flags & SKIP_DATA ? skip_data(data, position, end, value, simd)
                                                    : NOT_DECODED;
        if (next > end)
            break;
        position = next;
        value++;
    }
    module->values.count = (uint32_t)(value - module->values.items);
    reader->stream.position = position;
    reader->constant_type = type.index;
}

DEFINE_FAST_PATH(read_constant_run, take_constants)

void ushi_llvm_read_constants_fast(llvm_reader *reader, const bit_block *block) {
    if (can_read_fast(reader, block, ID_WIDTH))
        read_constant_run(reader, block);
}
