/* Most of a shader is arithmetic, which says nothing about its resources. This steps over such records in the
 * bits, and only numbers their results. It checks no more than keeps every index in range. */
#include "llvm/read/fast_code_fields.h"

enum { OPERATION_ADD = 0, OPERATION_OR = USH_LLVM_OR - USH_LLVM_ADD };

FORCE_INLINE uint64_t skip(code_cursor *at, uint64_t end, uint32_t type) {
    add_result(at, USH_LLVM_VALUE_UNDEF, type, 0);
    return end;
}

FORCE_INLINE bool is_float(const code_cursor *at, uint32_t type) {
    return is_float_kind(at->types[type].kind);
}

FORCE_INLINE bool skips_integers(const code_cursor *at) {
    return at->reader->flags & SKIP_INTEGER_CODE;
}

FORCE_INLINE bool skips_offsets(const code_cursor *at) {
    return at->reader->flags & SKIP_OFFSET_CODE;
}

/* Whether a value of this type can be no part of an offset that is wanted, and so need not be followed. */
FORCE_INLINE bool is_unwanted(const code_cursor *at, uint32_t type) {
    return is_float(at, type) || (at->types[type].kind == USH_LLVM_TYPE_INTEGER && skips_offsets(at));
}

/* The type of a value that is_behind. */
FORCE_INLINE uint32_t type_behind(const code_cursor *at, uint64_t distance) {
    return at->values[value_behind(at, distance)].type;
}

FORCE_INLINE uint64_t skim_binary(code_cursor *at, uint64_t position, uint64_t bits, unsigned flag_bits) {
    number_window numbers = open_numbers(bits);
    uint64_t left = take_number(&numbers, at->is_wide), right = take_number(&numbers, at->is_wide);
    uint64_t end = position + numbers.used + 4 + flag_bits;
    if (UNLIKELY(numbers.used > 48 || end > at->end || !is_behind(at, left)))
        return NOT_DECODED;
    uint32_t type = type_behind(at, left), operation = bits >> numbers.used & 15;
    bool is_kept = !skips_offsets(at) &&
                   (operation == OPERATION_ADD || operation == OPERATION_OR || !skips_integers(at));
    if (!is_kept || at->types[type].kind != USH_LLVM_TYPE_INTEGER)
        return skip(at, end, type);
    if (UNLIKELY(!is_behind(at, right) || operation > USH_LLVM_XOR - USH_LLVM_ADD || !has_room(at)))
        return NOT_DECODED;
    at->operands[0] = value_behind(at, left);
    at->operands[1] = value_behind(at, right);
    add(at, USH_LLVM_ADD + operation, type, 2);
    return end;
}

/* Nearly half of all records are arithmetic on 32-bit floats, near their operands and in one form. A loop of
 * their own needs few enough registers to keep them all. */
FORCE_INLINE uint64_t skim_floats(code_cursor *at, uint64_t position, uint64_t bits, unsigned flag_bits,
                                  uint32_t capacity) {
    const uint32_t type = at->reader->float_type;
    ush_llvm_value *next = at->values + at->value_count;
    const ush_llvm_value *last = at->values + capacity;
    uint64_t id = first_bits(bits, ID_WIDTH), locals = at->value_count - at->first_local;
    do {
        uint32_t pieces = (uint32_t)(bits >> ID_WIDTH), stops = ~pieces & 0x20820820,
                 second = stops & (stops - 1);
        uint64_t left = short_payload(pieces & (stops ^ (stops - 1)), at->is_wide);
        if (UNLIKELY(!second || left - 1 >= locals) || (next - left)->type != type)
            break;
        uint64_t end = position + lowest_bit(second) + (ID_WIDTH + 1 + 4 + flag_bits);
        if (UNLIKELY(end > at->end))
            break;
        *next++ = (ush_llvm_value){.kind = USH_LLVM_VALUE_UNDEF, .type = type, .name = NO_STRING};
        locals++;
        bits = load_window(at->data, position = end);
    } while (first_bits(bits, ID_WIDTH) == id && next < last);
    at->value_count = at->first_local + (uint32_t)locals;
    return position;
}

FORCE_INLINE uint64_t skim_arithmetic(code_cursor *at, uint64_t position, uint64_t bits, unsigned flag_bits,
                                      uint32_t capacity) {
    uint64_t end = skim_floats(at, position, bits, flag_bits, capacity);
    return end != position ? end : skim_binary(at, position + ID_WIDTH, bits >> ID_WIDTH, flag_bits);
}

FORCE_INLINE uint64_t skim_cast(code_cursor *at, uint64_t position, uint64_t bits, unsigned type_bits) {
    cast_fields cast = take_cast_fields(at, position, bits, type_bits);
    if (LIKELY(cast.end != NOT_DECODED && cast.opcode < USH_LLVM_PTRTOINT && skips_integers(at)))
        return skip(at, cast.end, cast.type);
    return has_room(at) ? add_cast(at, cast) : NOT_DECODED;
}

FORCE_INLINE uint64_t skim_extract(code_cursor *at, uint64_t position, uint64_t bits) {
    extract_fields extract = take_extract_fields(at, position, bits, 0);
    if (skips_offsets(at) && extract.end != NOT_DECODED && is_unwanted(at, extract.type))
        return skip(at, extract.end, extract.type);
    return has_room(at) ? add_extract(at, extract) : NOT_DECODED;
}

FORCE_INLINE uint64_t skim_call(code_cursor *at, uint64_t position, uint64_t bits) {
    call_head head = take_call_head(at, position, bits);
    const direct_callee *callee = head.callee;
    if (UNLIKELY(!callee))
        return NOT_DECODED;
    uint32_t count = callee->parameter_count;
    if (callee->is_skipped) {
        uint64_t end = skip_numbers(at->data, head.arguments, at->end, count, at->is_wide);
        if (UNLIKELY(end > at->end))
            return NOT_DECODED;
        return callee->result == VOID_TYPE ? end : skip(at, end, callee->result);
    }
    uint64_t end = has_room(at) ? take_arguments(at, head.arguments, count) : NOT_DECODED;
    if (UNLIKELY(end > at->end))
        return NOT_DECODED;
    at->operands[count] = head.global;
    add(at, USH_LLVM_CALL, callee->result, count + 1);
    return end;
}

/* The type of the result of a record that is skipped, from its first field; USH_NONE if it is not skipped. */
FORCE_INLINE uint32_t skipped_result(code_cursor *at, uint32_t code, uint64_t first) {
    llvm_reader *reader = at->reader;
    if (code == FUNCTION_BRANCH) {
        if (is_last_block(reader))
            return USH_NONE;
        end_block(reader, at->instruction_count);
        return VOID_TYPE;
    }
    if (code == FUNCTION_PHI) {
        uint32_t type = known_type(reader, first);
        return type != USH_NONE && is_unwanted(at, type) ? type : USH_NONE;
    }
    if (UNLIKELY(!is_behind(at, first)))
        return USH_NONE;
    uint32_t type = type_behind(at, first);
    if (code == FUNCTION_SELECT)
        return is_unwanted(at, type) ? type : USH_NONE;
    bool is_skipped =
        is_float(at, type) || (at->types[type].kind == USH_LLVM_TYPE_INTEGER && skips_integers(at));
    return code == FUNCTION_COMPARE && is_skipped ? reader->bool_type : USH_NONE;
}

FORCE_INLINE uint64_t skim_location(const code_cursor *at, uint64_t position, uint64_t count) {
    if (count > MOST_DIRECT_FIELDS)
        return NOT_DECODED;
    uint64_t end = count ? skip_numbers(at->data, position, at->end, count, at->is_wide) : position;
    return end <= at->end ? end : NOT_DECODED;
}

FORCE_INLINE uint64_t skim_unabbreviated(code_cursor *at, uint64_t position, uint64_t bits,
                                         uint64_t *fields) {
    uint64_t head = first_bits(bits, HEAD);
    if (head == RECORD_HEAD(ID_WIDTH, FUNCTION_CALL, 1))
        return skim_call(at, position + HEAD, bits >> HEAD);
    if (head == RECORD_HEAD(ID_WIDTH, FUNCTION_EXTRACT_VALUE, 2))
        return skim_extract(at, position + HEAD, bits >> HEAD);
    if (is_store(bits))
        return has_room(at) ? take_store(at, position + HEAD + 6) : NOT_DECODED;
    if (head == RECORD_HEAD(ID_WIDTH, FUNCTION_LOCATION, 1) ||
        head == RECORD_HEAD(ID_WIDTH, FUNCTION_SAME_LOCATION, 1))
        return skim_location(at, position + HEAD + 6, bits >> HEAD & 63);
    uint32_t code = head >> ID_WIDTH & 63, count = (uint32_t)(head >> (ID_WIDTH + 6));
    number_window numbers = open_numbers(bits >> HEAD);
    uint64_t first = take_number(&numbers, at->is_wide);
    if (UNLIKELY(code >= 32 || count - 1 >= MOST_DIRECT_FIELDS || numbers.used > 36))
        return NOT_DECODED;
    uint64_t end = skip_numbers(at->data, position + HEAD, at->end, count, at->is_wide);
    if (UNLIKELY(end > at->end))
        return NOT_DECODED;
    uint32_t type = skipped_result(at, code, first);
    if (type != USH_NONE)
        return type == VOID_TYPE ? end : skip(at, end, type);
    if ((code != FUNCTION_PHI && code != FUNCTION_SELECT) || !has_room(at))
        return NOT_DECODED;
    bool is_taken =
        unpack_numbers(at->data, position + HEAD, at->end, fields, count, at->is_wide) == end &&
        (code == FUNCTION_PHI ? take_phi(at, position, fields, count) : take_select(at, fields, count));
    return is_taken ? end : NOT_DECODED;
}

FORCE_INLINE void skim_run(llvm_reader *reader, const bit_block *block, bool is_wide) {
    code_cursor at = begin_run(reader, block, is_wide);
    uint64_t position = reader->stream.position, *fields = reader->stream.buffer.items;
    for (uint32_t capacity = reader->module->values.capacity; at.value_count < capacity;) {
        uint64_t bits = load_window(at.data, position), id = first_bits(bits, ID_WIDTH), end = NOT_DECODED;
        known_form known = block->forms.by_id[id];
        if (id == UNABBREVIATED)
            end = skim_unabbreviated(&at, position, bits, fields);
        else if (known.form == FORM(LAYOUT_BINARY, FUNCTION_BINARY))
            end = skim_arithmetic(&at, position, bits, known.width, capacity);
        else if (known.form == FORM(LAYOUT_CAST, FUNCTION_CAST))
            end = skim_cast(&at, position + ID_WIDTH, bits >> ID_WIDTH, known.width);
        else if (has_room(&at))
            end = take_access(&at, position + ID_WIDTH, bits >> ID_WIDTH, known);
        if (UNLIKELY(end == NOT_DECODED))
            break;
        position = end;
    }
    end_run(&at, position);
}

WIDE_PATH void skim_wide(llvm_reader *reader, const bit_block *block) {
    skim_run(reader, block, true);
}

static NO_INLINE void skim_portably(llvm_reader *reader, const bit_block *block) {
    skim_run(reader, block, false);
}

void ushi_llvm_skim(llvm_reader *reader, const bit_block *block) {
    if (prepare_run(reader, block))
        (TAKES_WIDE_PATH(&reader->stream) ? skim_wide : skim_portably)(reader, block);
}
