/* The fast path for the commonest instructions, which also skips those that the caller does not need. See
 * reader.h. `bits` is the window at `position`, and a limit on `numbers.used` keeps every field inside it. */
#include "llvm/read/fast_code.h"

/* An unabbreviated record starts with its id and two chunks: a code and a count, or a code from 32 up. */
enum { ID_WIDTH = 4, HEAD_BITS = ID_WIDTH + 2 * VBR6, OPERATION_BITS = 4 };
/* Bitcode's numbers for add, mul, shl and or, as bits. */
enum { OFFSET_OPERATIONS = 1 << 0 | 1 << 2 | 1 << 7 | 1 << 11 };
#define LONG_CODE_HEAD(code) RECORD_HEAD(ID_WIDTH, code, 1)

/* ---- Records that are decoded from their bits ---- */

/* left: VBR6 | right: VBR6 | operation: 4 bits | flags: `flag_bits` */
FORCE_INLINE uint64_t take_binary(code_cursor *at, uint64_t position, uint64_t bits, unsigned flag_bits) {
    number_window numbers = open_numbers(bits);
    uint32_t left = 0, type = take_any_operand(at, take_number(&numbers, at->simd), &left);
    uint64_t right = take_number(&numbers, at->simd),
             end = position + numbers.used + OPERATION_BITS + flag_bits;
    if (UNLIKELY(numbers.used > 6 * VBR6 || end > at->end))
        return NOT_DECODED;
    bits >>= numbers.used;
    uint64_t operation = first_bits(bits, OPERATION_BITS);
    bool may_make_offset = OFFSET_OPERATIONS >> operation & 1;
    if (skips_type(at, type, may_make_offset ? SKIP_OFFSET_CODE : SKIP_INTEGER_CODE))
        return skip(at, end, type);
    binary_rule rule = binary_rule_for(at->types[type].kind, operation);
    if (UNLIKELY(!rule.opcode || !take_operand(at, right, type, &at->operands[1])))
        return NOT_DECODED;
    at->operands[0] = left;
    add(at, rule.opcode, type, 2)->flags =
        at->skips_code ? 0 : binary_flags(rule, first_bits(bits >> OPERATION_BITS, flag_bits));
    return end;
}

/* Nearly half of all records are arithmetic on 32-bit floats, with the same abbreviation. This skips a run of
 * them in a loop small enough to stay in registers, and returns the position after it. `bits` has the id. */
FORCE_INLINE uint64_t skip_float_run(code_cursor *at, uint64_t position, uint64_t bits, unsigned flag_bits) {
    const uint32_t type = at->reader->module->scalar_types[USH_LLVM_TYPE_FLOAT];
    ush_llvm_value *next = at->values + at->value_count;
    const ush_llvm_value *last = at->values + at->value_limit;
    uint64_t id = first_bits(bits, ID_WIDTH), locals = at->value_count - at->first_local;
    do {
        uint32_t chunks = (uint32_t)(bits >> ID_WIDTH), stops = ~chunks & (uint32_t)CONTINUATION_BITS,
                 second = stops & (stops - 1);
        uint64_t left = chunk_payload(chunks & (stops ^ (stops - 1)), at->simd);
        if (UNLIKELY(!second || left - 1 >= locals) || (next - left)->type != type)
            break;
        uint64_t end = position + lowest_bit(second) + (ID_WIDTH + 1 + OPERATION_BITS + flag_bits);
        if (UNLIKELY(end > at->end))
            break;
        *next++ = (ush_llvm_value){.kind = USH_LLVM_VALUE_UNDEF, .type = type, .name = NO_STRING};
        locals++;
        bits = load_window(at->data, position = end);
    } while (first_bits(bits, ID_WIDTH) == id && next < last);
    at->value_count = at->first_local + (uint32_t)locals;
    return position;
}

/* value: VBR6 | type: `type_bits` | operation: 4 bits */
FORCE_INLINE uint64_t take_cast(code_cursor *at, uint64_t position, uint64_t bits, unsigned type_bits) {
    number_window numbers = open_numbers(bits);
    uint64_t source = take_number(&numbers, at->simd),
             end = position + numbers.used + type_bits + OPERATION_BITS;
    bits >>= numbers.used;
    uint32_t type = known_type(at->reader, first_bits(bits, type_bits));
    uint32_t opcode = USH_LLVM_TRUNC + (uint32_t)first_bits(bits >> type_bits, OPERATION_BITS);
    if (UNLIKELY(numbers.used > 5 * VBR6 || end > at->end || !is_defined(at, source) || type == USH_NONE ||
                 opcode > USH_LLVM_ADDRSPACECAST))
        return NOT_DECODED;
    if (opcode < USH_LLVM_PTRTOINT && skips(at, SKIP_INTEGER_CODE))
        return skip(at, end, type);
    at->operands[0] = value_at_distance(at, source);
    add(at, opcode, type, 1);
    return end;
}

/* struct: VBR6 | index: `index_bits`, or VBR6 if that is zero */
FORCE_INLINE uint64_t take_extract(code_cursor *at, uint64_t position, uint64_t bits, unsigned index_bits) {
    number_window numbers = open_numbers(bits);
    uint32_t value = 0;
    const ush_llvm_type *aggregate =
        &at->types[take_any_operand(at, take_number(&numbers, at->simd), &value)];
    uint64_t index =
        index_bits ? first_bits(bits >> numbers.used, index_bits) : take_number(&numbers, at->simd);
    uint64_t end = position + numbers.used + index_bits;
    if (UNLIKELY(numbers.used > 6 * VBR6 || end > at->end || aggregate->kind != USH_LLVM_TYPE_STRUCT ||
                 index >= aggregate->member_count))
        return NOT_DECODED;
    uint32_t type = aggregate->members[index];
    if (skips(at, SKIP_OFFSET_CODE) && skips_type(at, type, SKIP_OFFSET_CODE))
        return skip(at, end, type);
    at->operands[0] = value;
    at->operands[1] = make_operand(USH_LLVM_OPERAND_LITERAL, (uint32_t)index);
    add(at, USH_LLVM_EXTRACTVALUE, type, 2);
    return end;
}

FORCE_INLINE void set_access(ush_llvm_instruction *access, uint64_t alignment, bool is_volatile) {
    access->alignment = alignment_in_bytes(alignment);
    access->flags = is_volatile ? USH_LLVM_VOLATILE : 0;
}

/* pointer: VBR6 | type: `type_bits` | alignment: one chunk of VBR4 | is volatile: 1 bit */
FORCE_INLINE uint64_t take_load(code_cursor *at, uint64_t position, uint64_t bits, unsigned type_bits) {
    enum { VBR4 = 4, VBR4_MORE = 1 << 3 };
    number_window numbers = open_numbers(bits);
    uint32_t type = take_pointer(at, take_number(&numbers, at->simd), &at->operands[0]);
    uint64_t end = position + numbers.used + type_bits + VBR4 + 1, access = bits >> numbers.used >> type_bits;
    if (UNLIKELY(numbers.used > 5 * VBR6 || end > at->end || access & VBR4_MORE || type == USH_NONE ||
                 known_type(at->reader, first_bits(bits >> numbers.used, type_bits)) != type))
        return NOT_DECODED;
    set_access(add(at, USH_LLVM_LOAD, type, 1), first_bits(access, VBR4), access >> VBR4 & 1);
    return end;
}

/* pointer | value | alignment | is volatile, all in VBR6 */
FORCE_INLINE uint64_t take_store(code_cursor *at, uint64_t position) {
    number_window numbers = open_numbers(load_window(at->data, position));
    uint32_t type = take_pointer(at, take_number(&numbers, at->simd), &at->operands[1]);
    uint64_t stored = take_number(&numbers, at->simd), alignment = take_number(&numbers, at->simd);
    bool is_volatile = take_number(&numbers, at->simd);
    uint64_t end = position + numbers.used;
    if (UNLIKELY(numbers.used > WINDOW_BITS || end > at->end || alignment > MAX_ALIGNMENT_FIELD ||
                 !take_operand(at, stored, type, &at->operands[0])))
        return NOT_DECODED;
    set_access(add(at, USH_LLVM_STORE, VOID_TYPE, 2), alignment, is_volatile);
    return end;
}

/* Only the address of an array's element:
 *
 *     in bounds: 1 bit | array type: `type_bits` | count: 3 | pointer | index | index, the last four in VBR6
 */
FORCE_INLINE uint64_t take_gep(code_cursor *at, uint64_t position, uint64_t bits, unsigned type_bits) {
    uint32_t *operands = at->operands;
    position += 1 + type_bits + VBR6;
    number_window numbers = open_numbers(load_window(at->data, position));
    uint32_t array = take_pointer(at, take_number(&numbers, at->simd), &operands[0]);
    uint64_t first = take_number(&numbers, at->simd), second = take_number(&numbers, at->simd);
    if (UNLIKELY(first_bits(bits >> 1 >> type_bits, VBR6) != 3 || numbers.used > WINDOW_BITS ||
                 position + numbers.used > at->end || array == USH_NONE ||
                 known_type(at->reader, first_bits(bits >> 1, type_bits)) != array ||
                 at->types[array].kind != USH_LLVM_TYPE_ARRAY ||
                 !is_integer(at, take_any_operand(at, first, &operands[1])) ||
                 !is_integer(at, take_any_operand(at, second, &operands[2]))))
        return NOT_DECODED;
    uint32_t type =
        pointer_to(at->reader, at->types[array].element, at->types[at->values[operands[0]].type].count);
    at->types = at->reader->module->types.items; /* A new type may have moved the table. */
    add(at, USH_LLVM_GETELEMENTPTR, type, 3)->flags = bits & 1 ? USH_LLVM_IN_BOUNDS : 0;
    return position + numbers.used;
}

/* For a callee that takes metadata, whose arguments are counted back just as values are. */
FORCE_INLINE uint64_t take_mixed_arguments(const code_cursor *at, uint64_t position,
                                           const callee_info *callee, uint64_t *fields) {
    uint64_t end = unpack_numbers(at->data, position, at->end, fields, callee->parameter_count, at->simd);
    for (uint32_t i = 0; end <= at->end && i < callee->parameter_count; i++) {
        if (at->types[callee->parameters[i]].kind == USH_LLVM_TYPE_METADATA) {
            uint32_t index = metadata_index(at->reader, at->value_count - at->shift - (uint32_t)fields[i]);
            at->operands[i] = make_operand(USH_LLVM_OPERAND_METADATA, index);
            if (index >= at->reader->module->metadata.count)
                return NOT_DECODED;
        } else if (!take_operand(at, fields[i], callee->parameters[i], &at->operands[i])) {
            return NOT_DECODED;
        }
    }
    return end;
}

FORCE_INLINE uint64_t take_arguments(const code_cursor *at, uint64_t position, const callee_info *callee) {
    index_rule rule = {true, at->value_count - at->shift, at->first_local - at->shift, at->shift};
    uint32_t count = callee->parameter_count;
    uint64_t end = unpack_indexes(at->data, position, at->end, at->operands, count, rule, at->simd);
    if (at->skips_code || UNLIKELY(end > at->end))
        return end;
    for (uint32_t i = 0; i < count; i++)
        if (UNLIKELY(at->values[at->operands[i]].type != callee->parameters[i]))
            return NOT_DECODED;
    return end;
}

/* Only a call of a global, with the default convention. All fields are VBR6:
 *
 *     count: 1 chunk | attributes: 1 chunk | convention and flags: 4 chunks | type | callee | arguments */
FORCE_INLINE uint64_t take_call(code_cursor *at, uint64_t position, uint64_t bits, uint64_t *fields) {
    enum { CONVENTION_AT = 2 * VBR6, TYPE_AT = 6 * VBR6, FIELDS_BEFORE_ARGUMENTS = 4 };
    /* The flag lies in the fourth chunk, so three continuation bits stand below it. */
    const uint64_t convention = first_bits(CONTINUATION_BITS, 3 * VBR6) | CALL_STATES_TYPE << 3;
    const uint64_t free_bits = VBR6_PAYLOAD | VBR6_PAYLOAD << VBR6 | CALL_TAIL << CONVENTION_AT;
    number_window numbers = open_numbers(load_window(at->data, position + TYPE_AT));
    uint64_t type = take_number(&numbers, at->simd);
    uint64_t global = at->value_count - at->shift - take_number(&numbers, at->simd);
    if (UNLIKELY((first_bits(bits, TYPE_AT) & ~free_bits) != convention << CONVENTION_AT ||
                 numbers.used > WINDOW_BITS || global >= at->global_count))
        return NOT_DECODED;
    const callee_info *callee = &at->callees[global];
    uint32_t count = callee->parameter_count;
    if (UNLIKELY((uint64_t)count + FIELDS_BEFORE_ARGUMENTS != (bits & VBR6_PAYLOAD)))
        return NOT_DECODED;
    position += TYPE_AT + numbers.used;
    if (at->skips_code && callee->is_skipped) {
        uint64_t end = skip_numbers(at->data, position, at->end, count, at->simd);
        if (UNLIKELY(end > at->end))
            return NOT_DECODED;
        return callee->result == VOID_TYPE ? end : skip(at, end, callee->result);
    }
    if (!at->skips_code && UNLIKELY(known_type(at->reader, type) != callee->type))
        return NOT_DECODED;
    uint64_t end = !at->skips_code && UNLIKELY(callee->takes_metadata)
                       ? take_mixed_arguments(at, position, callee, fields)
                       : take_arguments(at, position, callee);
    if (UNLIKELY(end > at->end))
        return NOT_DECODED;
    at->operands[count] = (uint32_t)global;
    ush_llvm_instruction *call = add(at, USH_LLVM_CALL, callee->result, count + 1);
    if (!at->skips_code) {
        call->attributes = attribute_set_of(at->reader, bits >> VBR6 & VBR6_PAYLOAD);
        call->flags = bits >> CONVENTION_AT & CALL_TAIL ? USH_LLVM_TAIL : 0;
    }
    return end;
}

/* ---- Records that are unpacked first. Each function returns false if it cannot take the fields. ---- */

FORCE_INLINE bool take_select(code_cursor *at, const uint64_t *fields, uint32_t count) {
    uint32_t type = count == 3 ? take_any_operand(at, fields[0], &at->operands[1]) : VOID_TYPE;
    return type != VOID_TYPE && take_operand(at, fields[1], type, &at->operands[2]) &&
           take_operand(at, fields[2], at->reader->bool_type, &at->operands[0]) &&
           add(at, USH_LLVM_SELECT, type, 3);
}

/* The type, then pairs of a signed distance and a block. */
FORCE_INLINE bool take_phi(code_cursor *at, uint64_t position, const uint64_t *fields, uint32_t count) {
    llvm_reader *reader = at->reader;
    uint32_t type = count % 2 ? known_type(reader, fields[0]) : USH_NONE, uses = reader->forward_uses.count;
    if (type == USH_NONE)
        return false;
    for (uint32_t i = 1; i < count; i += 2) {
        uint32_t *pair = &at->operands[i - 1];
        uint64_t distance = fields[i] >> 1;
        bool is_forward = fields[i] & 1;
        if (!take_target(at, fields[i + 1], &pair[1]) ||
            (!is_forward && !take_operand(at, distance, type, pair)))
            return false;
        if (!is_forward)
            continue;
        if (!distance || distance + at->value_count >= OPERAND_INDEX_LIMIT ||
            uses == reader->forward_uses.capacity)
            return false;
        *pair = at->value_count + (uint32_t)distance;
        reader->forward_uses.items[uses++] =
            (forward_use){*pair, type, (uint32_t)(reader->stream.bytes.origin + position / 8)};
    }
    reader->forward_uses.count = uses;
    return add(at, USH_LLVM_PHI, type, count - 1);
}

FORCE_INLINE bool take_comparison(code_cursor *at, const uint64_t *fields, uint32_t count) {
    uint32_t type = count >= 3 ? take_any_operand(at, fields[0], &at->operands[0]) : VOID_TYPE;
    bool on_floats = is_float(at, type);
    if (!(on_floats ? count <= 4 : is_integer(at, type) && count == 3) ||
        !predicate_suits(fields[2], on_floats) || !take_operand(at, fields[1], type, &at->operands[1]))
        return false;
    ush_llvm_instruction *added =
        add(at, on_floats ? USH_LLVM_FCMP : USH_LLVM_ICMP, at->reader->bool_type, 2);
    added->variant = (uint16_t)fields[2];
    added->flags = count == 4 ? fields[3] & FAST_MATH_FLAGS : 0;
    return true;
}

/* The end of the last block is left to the general reader, which checks that no instruction follows it. */
FORCE_INLINE bool is_last_block(const llvm_reader *reader) {
    return reader->blocks_ended + 1 == reader->function->block_count;
}

FORCE_INLINE bool take_branch(code_cursor *at, const uint64_t *fields, uint32_t count) {
    llvm_reader *reader = at->reader;
    bool is_valid = count == 3 ? take_operand(at, fields[2], reader->bool_type, &at->operands[0]) &&
                                     take_target(at, fields[0], &at->operands[1]) &&
                                     take_target(at, fields[1], &at->operands[2])
                               : count == 1 && take_target(at, fields[0], &at->operands[0]);
    if (!is_valid || is_last_block(reader))
        return false;
    add(at, USH_LLVM_BR, VOID_TYPE, count);
    end_block(reader, at->instruction_count);
    return true;
}

/* Skips one of those four if its first field shows that the caller does not need it. */
FORCE_INLINE uint64_t skip_unneeded(code_cursor *at, uint64_t position, uint64_t bits, uint32_t code,
                                    uint32_t count) {
    llvm_reader *reader = at->reader;
    number_window numbers = open_numbers(bits);
    uint64_t first = take_number(&numbers, at->simd);
    uint64_t end = skip_numbers(at->data, position, at->end, count, at->simd);
    if (UNLIKELY(numbers.used > 6 * VBR6 || end > at->end))
        return NOT_DECODED;
    if (code == FUNCTION_BRANCH && !is_last_block(reader)) {
        end_block(reader, at->instruction_count);
        return end;
    }
    uint32_t operand,
        type = code == FUNCTION_PHI ? known_type(reader, first) : take_any_operand(at, first, &operand);
    if (code == FUNCTION_COMPARE)
        return skips_type(at, type, SKIP_INTEGER_CODE) ? skip(at, end, reader->bool_type) : NOT_DECODED;
    bool is_choice = code == FUNCTION_SELECT || (code == FUNCTION_PHI && type != USH_NONE);
    return is_choice && skips_type(at, type, SKIP_OFFSET_CODE) ? skip(at, end, type) : NOT_DECODED;
}

/* ---- The run ---- */

FORCE_INLINE uint64_t skip_location(const code_cursor *at, uint64_t position, uint64_t count) {
    if (!(at->skips_code || at->reader->flags & SKIP_DETAIL) || count > MAX_FAST_FIELDS)
        return NOT_DECODED;
    uint64_t end = count ? skip_numbers(at->data, position, at->end, count, at->simd) : position;
    return end <= at->end ? end : NOT_DECODED;
}

FORCE_INLINE uint64_t take_unabbreviated(code_cursor *at, uint64_t start, uint64_t bits, uint64_t *fields) {
    uint64_t head = first_bits(bits, HEAD_BITS), position = start + HEAD_BITS, end;
    bits >>= HEAD_BITS;
    if (head == LONG_CODE_HEAD(FUNCTION_CALL))
        return take_call(at, position, bits, fields);
    if (head == RECORD_HEAD(ID_WIDTH, FUNCTION_EXTRACT_VALUE, 2))
        return take_extract(at, position, bits, 0);
    if (head == LONG_CODE_HEAD(FUNCTION_STORE) && first_bits(bits, VBR6) == 4)
        return take_store(at, position + VBR6);
    if (head == LONG_CODE_HEAD(FUNCTION_LOCATION) || head == LONG_CODE_HEAD(FUNCTION_SAME_LOCATION))
        return skip_location(at, position + VBR6, first_bits(bits, VBR6));
    uint32_t code = (uint32_t)first_bits(head >> ID_WIDTH, VBR6),
             count = (uint32_t)(head >> (ID_WIDTH + VBR6));
    if (UNLIKELY(code & VBR6_MORE || count - 1 >= MAX_FAST_FIELDS))
        return NOT_DECODED;
    if (at->skips_code && (end = skip_unneeded(at, position, bits, code, count)) != NOT_DECODED)
        return end;
    end = unpack_numbers(at->data, position, at->end, fields, count, at->simd);
    if (end > at->end)
        return NOT_DECODED;
    bool is_taken = false;
    if (code == FUNCTION_PHI)
        is_taken = take_phi(at, start, fields, count);
    else if (code == FUNCTION_BRANCH && !at->skips_code)
        is_taken = take_branch(at, fields, count);
    else if (code == FUNCTION_COMPARE)
        is_taken = take_comparison(at, fields, count);
    else if (code == FUNCTION_SELECT)
        is_taken = take_select(at, fields, count);
    return is_taken ? end : NOT_DECODED;
}

FORCE_INLINE uint64_t take_record(code_cursor *at, const bit_block *block, uint64_t start, uint64_t *fields) {
    uint64_t bits = load_window(at->data, start), id = first_bits(bits, ID_WIDTH),
             position = start + ID_WIDTH;
    if (id == UNABBREVIATED)
        return take_unabbreviated(at, start, bits, fields);
    known_form known = block->forms.by_id[id];
    if (known.form == FORM(LAYOUT_BINARY, FUNCTION_BINARY)) {
        uint64_t end = at->skips_code ? skip_float_run(at, start, bits, known.width) : start;
        return end != start ? end : take_binary(at, position, bits >> ID_WIDTH, known.width);
    }
    bits >>= ID_WIDTH;
    if (known.form == FORM(LAYOUT_CAST, FUNCTION_CAST))
        return take_cast(at, position, bits, known.width);
    if (known.form == FORM(LAYOUT_GEP, FUNCTION_GEP))
        return take_gep(at, position, bits, known.width);
    if (known.form == FORM(LAYOUT_LOAD, FUNCTION_LOAD))
        return take_load(at, position, bits, known.width);
    if (known.form == FORM(LAYOUT_EXTRACT, FUNCTION_EXTRACT_VALUE))
        return take_extract(at, position, bits, known.width);
    return NOT_DECODED;
}

FORCE_INLINE void take_run(llvm_reader *reader, const bit_block *block, bool simd, bool skips_code) {
    code_cursor at = begin_run(reader, block, simd, skips_code);
    uint64_t position = reader->stream.position, *fields = reader->stream.buffer.items;
    for (uint64_t end;
         at.value_count < at.value_limit && (end = take_record(&at, block, position, fields)) != NOT_DECODED;)
        position = end;
    end_run(&at, position);
}

#ifdef CPU_MAY_HAVE_AVX2
/* Most such processors take the SIMD builds, so the portable one tests the flag as it runs, and is half the
 * size. */
SIMD_FUNCTION void read_all_code_simd(llvm_reader *reader, const bit_block *block) {
    take_run(reader, block, true, false);
}

SIMD_FUNCTION void read_needed_code_simd(llvm_reader *reader, const bit_block *block) {
    take_run(reader, block, true, true);
}

static NO_INLINE void read_code_portable(llvm_reader *reader, const bit_block *block) {
    take_run(reader, block, false, reader->flags & SKIP_FLOAT_CODE);
}

static inline void read_code_run(llvm_reader *reader, const bit_block *block) {
    (!USES_SIMD(&reader->stream)       ? read_code_portable
     : reader->flags & SKIP_FLOAT_CODE ? read_needed_code_simd
                                       : read_all_code_simd)(reader, block);
}
#else
static inline void read_code_run(llvm_reader *reader, const bit_block *block) {
    if (reader->flags & SKIP_FLOAT_CODE)
        take_run(reader, block, false, true);
    else
        take_run(reader, block, false, false);
}
#endif

void ushi_llvm_read_code_fast(llvm_reader *reader, const bit_block *block) {
    if (!reader->relative_ids || !can_read_fast(reader, block, ID_WIDTH) ||
        reader->blocks_ended == reader->function->block_count || !prepare_operands(reader))
        return;
    read_code_run(reader, block);
}
