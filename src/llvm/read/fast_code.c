/* The common instructions, straight from their bits to the module's tables. */
#include "llvm/read/fast_code_fields.h"

FORCE_INLINE uint64_t take_binary(code_cursor *at, uint64_t position, uint64_t bits, unsigned flag_bits) {
    number_window numbers = open_numbers(bits);
    uint32_t type = take_any_operand(at, take_number(&numbers, at->is_wide), &at->operands[0]);
    uint64_t right = take_number(&numbers, at->is_wide), end = position + numbers.used + 4 + flag_bits;
    if (UNLIKELY(numbers.used > 36 || end > at->end))
        return NOT_DECODED;
    bits >>= numbers.used;
    binary_rule rule = binary_rule_for(at->types[type].kind, bits & 15);
    if (UNLIKELY(!rule.opcode || !take_operand(at, right, type, &at->operands[1])))
        return NOT_DECODED;
    add(at, rule.opcode, type, 2)->flags = binary_flags(rule, first_bits(bits >> 4, flag_bits));
    return end;
}

/* A parameter that takes metadata is counted back as a value is. */
FORCE_INLINE bool take_metadata(const code_cursor *at, uint64_t distance, uint32_t type, uint32_t *operand) {
    if (at->types[type].kind != USH_LLVM_TYPE_METADATA)
        return take_operand(at, distance, type, operand);
    uint32_t index = metadata_index(at->reader, at->value_count - at->shift - (uint32_t)distance);
    *operand = make_operand(USH_LLVM_OPERAND_METADATA, index);
    return index < at->reader->module->metadata.count;
}

FORCE_INLINE uint64_t take_call(code_cursor *at, uint64_t position, uint64_t bits, uint64_t *fields) {
    call_head head = take_call_head(at, position, bits);
    const direct_callee *callee = head.callee;
    if (UNLIKELY(!callee || known_type(at->reader, head.type) != callee->type))
        return NOT_DECODED;
    uint32_t count = callee->parameter_count, *operands = at->operands;
    const uint32_t *parameters = callee->parameters;
    bool takes_metadata = callee->takes_metadata;
    uint64_t end = UNLIKELY(takes_metadata)
                       ? unpack_numbers(at->data, head.arguments, at->end, fields, count, at->is_wide)
                       : take_arguments(at, head.arguments, count);
    if (UNLIKELY(end > at->end))
        return NOT_DECODED;
    for (uint32_t i = 0; i < count; i++)
        if (UNLIKELY(takes_metadata ? !take_metadata(at, fields[i], parameters[i], &operands[i])
                                    : at->values[operands[i]].type != parameters[i]))
            return NOT_DECODED;
    operands[count] = head.global;
    ush_llvm_instruction *call = add(at, USH_LLVM_CALL, callee->result, count + 1);
    call->attributes = attribute_set_of(at->reader, bits >> 6 & 31);
    call->flags = bits >> 12 & CALL_TAIL ? USH_LLVM_TAIL : 0;
    return end;
}

/* ---- Unpacked fields. Each of these is false, with nothing changed, if it cannot take them. ---- */

FORCE_INLINE bool take_comparison(code_cursor *at, const uint64_t *fields, uint32_t count) {
    uint32_t type = count >= 3 ? take_any_operand(at, fields[0], &at->operands[0]) : VOID_TYPE;
    bool is_float = is_float_kind(at->types[type].kind);
    bool is_sound = is_float ? count <= 4 && fields[2] < FLOAT_PREDICATES
                             : at->types[type].kind == USH_LLVM_TYPE_INTEGER && count == 3 &&
                                   fields[2] - FIRST_INTEGER_PREDICATE < INTEGER_PREDICATES;
    if (!is_sound || !take_operand(at, fields[1], type, &at->operands[1]))
        return false;
    ush_llvm_instruction *added = add(at, is_float ? USH_LLVM_FCMP : USH_LLVM_ICMP, at->reader->bool_type, 2);
    added->variant = (uint16_t)fields[2];
    added->flags = count == 4 ? fields[3] & FAST_MATH_FLAGS : 0;
    return true;
}

FORCE_INLINE bool take_branch(code_cursor *at, const uint64_t *fields, uint32_t count) {
    llvm_reader *reader = at->reader;
    bool is_sound = count == 3 ? take_operand(at, fields[2], reader->bool_type, &at->operands[0]) &&
                                     take_target(at, fields[0], &at->operands[1]) &&
                                     take_target(at, fields[1], &at->operands[2])
                               : count == 1 && take_target(at, fields[0], &at->operands[0]);
    if (!is_sound || is_last_block(reader))
        return false;
    add(at, USH_LLVM_BR, VOID_TYPE, count);
    end_block(reader, at->instruction_count);
    return true;
}

FORCE_INLINE uint64_t take_unabbreviated(code_cursor *at, uint64_t position, uint64_t bits,
                                         uint64_t *fields) {
    /* A code from 32 up takes two pieces, of which the first is the code itself. */
    uint32_t code = bits >> ID_WIDTH & 63, head = code & 32 ? HEAD : ID_WIDTH + 6;
    if (first_bits(bits, HEAD) == RECORD_HEAD(ID_WIDTH, FUNCTION_CALL, 1))
        return take_call(at, position + HEAD, bits >> HEAD, fields);
    if (first_bits(bits, HEAD) == RECORD_HEAD(ID_WIDTH, FUNCTION_EXTRACT_VALUE, 2))
        return add_extract(at, take_extract_fields(at, position + HEAD, bits >> HEAD, 0));
    if (is_store(bits))
        return take_store(at, position + HEAD + 6);
    uint32_t count = bits >> head & 63;
    if (count > MOST_DIRECT_FIELDS || (code & 32 && (bits >> (ID_WIDTH + 6) & 63) != 1))
        return NOT_DECODED;
    uint64_t end = unpack_numbers(at->data, position + head + 6, at->end, fields, count, at->is_wide);
    if (end > at->end)
        return NOT_DECODED;
    bool is_taken = false;
    if (code == FUNCTION_PHI)
        is_taken = take_phi(at, position, fields, count);
    else if (code == FUNCTION_BRANCH)
        is_taken = take_branch(at, fields, count);
    else if (code == FUNCTION_COMPARE)
        is_taken = take_comparison(at, fields, count);
    else if (code == FUNCTION_SELECT)
        is_taken = take_select(at, fields, count);
    else if (code == FUNCTION_LOCATION || code == FUNCTION_SAME_LOCATION)
        is_taken = at->reader->flags & SKIP_DETAIL;
    return is_taken ? end : NOT_DECODED;
}

FORCE_INLINE uint64_t take_record(code_cursor *at, const bit_block *block, uint64_t position,
                                  uint64_t *fields) {
    uint64_t bits = load_window(at->data, position), id = first_bits(bits, ID_WIDTH);
    known_form known = block->forms.by_id[id];
    if (known.form == FORM(LAYOUT_BINARY, FUNCTION_BINARY))
        return take_binary(at, position + ID_WIDTH, bits >> ID_WIDTH, known.width);
    if (id == UNABBREVIATED)
        return take_unabbreviated(at, position, bits, fields);
    if (known.form == FORM(LAYOUT_CAST, FUNCTION_CAST))
        return add_cast(at, take_cast_fields(at, position + ID_WIDTH, bits >> ID_WIDTH, known.width));
    return take_access(at, position + ID_WIDTH, bits >> ID_WIDTH, known);
}

/* ---- The run ---- */

FORCE_INLINE void take_run(llvm_reader *reader, const bit_block *block, bool is_wide) {
    code_cursor at = begin_run(reader, block, is_wide);
    uint64_t position = reader->stream.position, *fields = reader->stream.buffer.items;
    for (uint64_t end; at.value_count < reader->module->values.capacity && has_room(&at) &&
                       (end = take_record(&at, block, position, fields)) != NOT_DECODED;)
        position = end;
    end_run(&at, position);
}

WIDE_PATH void take_run_wide(llvm_reader *reader, const bit_block *block) {
    take_run(reader, block, true);
}

static NO_INLINE void take_run_portably(llvm_reader *reader, const bit_block *block) {
    take_run(reader, block, false);
}

void ushi_llvm_read_code_directly(llvm_reader *reader, const bit_block *block) {
    if (prepare_run(reader, block))
        (TAKES_WIDE_PATH(&reader->stream) ? take_run_wide : take_run_portably)(reader, block);
}
