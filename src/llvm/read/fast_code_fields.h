/* What the two decoders of common instructions share. Whatever is unusual or wrong ends their run, and the
 * general reader starts that record again: so they report no errors. A function for a record gives the
 * position after it, or NOT_DECODED with nothing changed. */
#ifndef USH_LLVM_READ_FAST_CODE_FIELDS_H
#define USH_LLVM_READ_FAST_CODE_FIELDS_H

#include "llvm/read/indexes.h"
#include "llvm/read/reader.h"

enum { ID_WIDTH = 4, HEAD = ID_WIDTH + 12 };

/* What the loop keeps in registers. */
typedef struct code_cursor {
    llvm_reader *reader;
    const uint8_t *data;
    uint64_t end;
    const ush_llvm_type *types;
    const direct_callee *callees;
    uint32_t global_count;
    ush_llvm_value *values;
    uint32_t value_count, first_local, shift;
    ush_llvm_instruction *instruction;
    uint32_t instruction_count;
    uint32_t *operands;
    bool is_wide;
} code_cursor;

/* ---- Operands and results ---- */

/* Whether an operand that is counted back names a value that is defined. */
FORCE_INLINE bool is_behind(const code_cursor *at, uint64_t distance) {
    return distance - 1 < at->value_count - at->shift;
}

FORCE_INLINE uint32_t value_behind(const code_cursor *at, uint64_t distance) {
    uint32_t value = at->value_count - (uint32_t)distance;
    return value - (value < at->first_local ? at->shift : 0);
}

FORCE_INLINE bool take_operand(const code_cursor *at, uint64_t distance, uint32_t type, uint32_t *operand) {
    return is_behind(at, distance) && at->values[*operand = value_behind(at, distance)].type == type;
}

/* Sets the operand and gives its type; void if it is not defined yet. */
FORCE_INLINE uint32_t take_any_operand(const code_cursor *at, uint64_t distance, uint32_t *operand) {
    return is_behind(at, distance) ? at->values[*operand = value_behind(at, distance)].type : VOID_TYPE;
}

FORCE_INLINE bool take_target(const code_cursor *at, uint64_t number, uint32_t *operand) {
    const ush_llvm_global *function = at->reader->function;
    *operand = make_operand(USH_LLVM_OPERAND_BLOCK, function->first_block + (uint32_t)number);
    return number < function->block_count;
}

FORCE_INLINE void add_result(code_cursor *at, ush_llvm_value_kind kind, uint32_t type, uint32_t index) {
    at->values[at->value_count++] =
        (ush_llvm_value){.kind = kind, .type = type, .index = index, .name = NO_STRING};
}

/* Takes the operands that stand at the cursor. */
FORCE_INLINE ush_llvm_instruction *add(code_cursor *at, uint32_t opcode, uint32_t type,
                                       uint32_t operand_count) {
    ush_llvm_instruction *added = at->instruction++;
    *added = blank_instruction(at->operands);
    added->opcode = (ush_llvm_opcode)opcode;
    added->type = type;
    added->operand_count = operand_count;
    at->operands += operand_count;
    if (type != VOID_TYPE) {
        added->result = at->value_count;
        add_result(at, USH_LLVM_VALUE_INSTRUCTION, type, at->instruction_count);
    }
    at->instruction_count++;
    return added;
}

/* Its end is left to the general reader, which knows that nothing may follow it. */
FORCE_INLINE bool is_last_block(const llvm_reader *reader) {
    return reader->blocks_ended + 1 == reader->function->block_count;
}

/* ---- Records ---- */

typedef struct cast_fields {
    uint64_t end, source;
    uint32_t opcode, type;
} cast_fields;

FORCE_INLINE cast_fields take_cast_fields(const code_cursor *at, uint64_t position, uint64_t bits,
                                          unsigned type_bits) {
    number_window numbers = open_numbers(bits);
    uint64_t source = take_number(&numbers, at->is_wide), end = position + numbers.used + type_bits + 4;
    bits >>= numbers.used;
    uint32_t type = known_type(at->reader, first_bits(bits, type_bits));
    bool is_sound = numbers.used <= 30 && end <= at->end && is_behind(at, source) && type != USH_NONE;
    return (cast_fields){is_sound ? end : NOT_DECODED, source, USH_LLVM_TRUNC + (bits >> type_bits & 15),
                         type};
}

FORCE_INLINE uint64_t add_cast(code_cursor *at, cast_fields cast) {
    if (UNLIKELY(cast.end == NOT_DECODED || cast.opcode > USH_LLVM_ADDRSPACECAST))
        return NOT_DECODED;
    at->operands[0] = value_behind(at, cast.source);
    add(at, cast.opcode, cast.type, 1);
    return cast.end;
}

typedef struct extract_fields {
    uint64_t end;
    uint32_t whole, index, type;
} extract_fields;

/* The index has `index_bits`, or with none of them is in six-bit pieces. */
FORCE_INLINE extract_fields take_extract_fields(const code_cursor *at, uint64_t position, uint64_t bits,
                                                unsigned index_bits) {
    number_window numbers = open_numbers(bits);
    uint32_t value = 0;
    const ush_llvm_type *whole = &at->types[take_any_operand(at, take_number(&numbers, at->is_wide), &value)];
    uint64_t index =
        index_bits ? first_bits(bits >> numbers.used, index_bits) : take_number(&numbers, at->is_wide);
    uint64_t end = position + numbers.used + index_bits;
    if (UNLIKELY(numbers.used > 36 || end > at->end || whole->kind != USH_LLVM_TYPE_STRUCT ||
                 index >= whole->member_count))
        return (extract_fields){.end = NOT_DECODED};
    return (extract_fields){end, value, (uint32_t)index, whole->members[index]};
}

FORCE_INLINE uint64_t add_extract(code_cursor *at, extract_fields extract) {
    if (UNLIKELY(extract.end == NOT_DECODED))
        return NOT_DECODED;
    at->operands[0] = extract.whole;
    at->operands[1] = make_operand(USH_LLVM_OPERAND_LITERAL, extract.index);
    add(at, USH_LLVM_EXTRACTVALUE, extract.type, 2);
    return extract.end;
}

/* These two are false, with nothing changed, if they cannot take the fields. */
FORCE_INLINE bool take_select(code_cursor *at, const uint64_t *fields, uint32_t count) {
    uint32_t type = count == 3 ? take_any_operand(at, fields[0], &at->operands[1]) : VOID_TYPE;
    return type != VOID_TYPE && take_operand(at, fields[1], type, &at->operands[2]) &&
           take_operand(at, fields[2], at->reader->bool_type, &at->operands[0]) &&
           add(at, USH_LLVM_SELECT, type, 3);
}

FORCE_INLINE bool take_phi(code_cursor *at, uint64_t position, const uint64_t *fields, uint32_t count) {
    llvm_reader *reader = at->reader;
    uint32_t type = count % 2 ? known_type(at->reader, fields[0]) : USH_NONE,
             uses = reader->forward_uses.count;
    if (type == USH_NONE)
        return false;
    for (uint32_t i = 1; i < count; i += 2) {
        uint32_t *pair = &at->operands[i - 1];
        uint64_t distance = fields[i] >> 1;
        if (!take_target(at, fields[i + 1], &pair[1]))
            return false;
        if (!(fields[i] & 1)) {
            if (!take_operand(at, distance, type, pair))
                return false;
            continue;
        }
        /* The low bit makes it a value that is yet to come. */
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

/* What a pointer operand points to; USH_NONE if it is not a pointer that is defined. */
FORCE_INLINE uint32_t take_pointer(const code_cursor *at, uint64_t distance, uint32_t *operand) {
    const ush_llvm_type *pointer = &at->types[take_any_operand(at, distance, operand)];
    return pointer->kind == USH_LLVM_TYPE_POINTER ? pointer->element : USH_NONE;
}

FORCE_INLINE void set_access(ush_llvm_instruction *access, uint64_t alignment, bool is_volatile) {
    access->alignment = UINT32_C(1) << alignment >> 1;
    access->flags = is_volatile ? USH_LLVM_VOLATILE : 0;
}

FORCE_INLINE uint64_t take_load(code_cursor *at, uint64_t position, uint64_t bits, unsigned type_bits) {
    number_window numbers = open_numbers(bits);
    uint32_t type = take_pointer(at, take_number(&numbers, at->is_wide), &at->operands[0]);
    uint64_t end = position + numbers.used + type_bits + 5, access = bits >> numbers.used >> type_bits;
    if (UNLIKELY(numbers.used > 30 || end > at->end || access & 8 || type == USH_NONE ||
                 known_type(at->reader, first_bits(bits >> numbers.used, type_bits)) != type))
        return NOT_DECODED;
    set_access(add(at, USH_LLVM_LOAD, type, 1), access & 7, access >> 4 & 1);
    return end;
}

FORCE_INLINE uint64_t take_store(code_cursor *at, uint64_t position) {
    number_window numbers = open_numbers(load_window(at->data, position));
    uint32_t type = take_pointer(at, take_number(&numbers, at->is_wide), &at->operands[1]);
    uint64_t stored = take_number(&numbers, at->is_wide), alignment = take_number(&numbers, at->is_wide);
    bool is_volatile = take_number(&numbers, at->is_wide);
    uint64_t end = position + numbers.used;
    if (UNLIKELY(numbers.used > 54 || end > at->end || alignment > 30 ||
                 !take_operand(at, stored, type, &at->operands[0])))
        return NOT_DECODED;
    set_access(add(at, USH_LLVM_STORE, VOID_TYPE, 2), alignment, is_volatile);
    return end;
}

FORCE_INLINE bool take_index(const code_cursor *at, uint64_t distance, uint32_t *operand) {
    return at->types[take_any_operand(at, distance, operand)].kind == USH_LLVM_TYPE_INTEGER;
}

/* The address of an array's element: a pointer and two indexes. */
FORCE_INLINE uint64_t take_address(code_cursor *at, uint64_t position, uint64_t bits, unsigned type_bits) {
    uint32_t *operands = at->operands;
    position += 1 + type_bits + 6;
    number_window numbers = open_numbers(load_window(at->data, position));
    uint32_t array = take_pointer(at, take_number(&numbers, at->is_wide), &operands[0]);
    uint64_t first = take_number(&numbers, at->is_wide), second = take_number(&numbers, at->is_wide);
    if (UNLIKELY((bits >> 1 >> type_bits & 63) != 3 || numbers.used > 54 ||
                 position + numbers.used > at->end || array == USH_NONE ||
                 known_type(at->reader, first_bits(bits >> 1, type_bits)) != array ||
                 at->types[array].kind != USH_LLVM_TYPE_ARRAY || !take_index(at, first, &operands[1]) ||
                 !take_index(at, second, &operands[2])))
        return NOT_DECODED;
    uint32_t type =
        pointer_to(at->reader, at->types[array].element, at->types[at->values[operands[0]].type].count);
    at->types = at->reader->module->types.items;
    add(at, USH_LLVM_GETELEMENTPTR, type, 3)->flags = bits & 1 ? USH_LLVM_IN_BOUNDS : 0;
    return position + numbers.used;
}

/* The abbreviated records that both decoders keep. */
FORCE_INLINE uint64_t take_access(code_cursor *at, uint64_t position, uint64_t bits, known_form known) {
    if (known.form == FORM(LAYOUT_ADDRESS, FUNCTION_GEP))
        return take_address(at, position, bits, known.width);
    if (known.form == FORM(LAYOUT_LOAD, FUNCTION_LOAD))
        return take_load(at, position, bits, known.width);
    if (known.form == FORM(LAYOUT_EXTRACT, FUNCTION_EXTRACT_VALUE))
        return add_extract(at, take_extract_fields(at, position, bits, known.width));
    return NOT_DECODED;
}

FORCE_INLINE bool is_store(uint64_t bits) {
    return first_bits(bits, HEAD + 6) == (RECORD_HEAD(ID_WIDTH, FUNCTION_STORE, 1) | 4 << HEAD);
}

/* Arguments that are all defined. */
FORCE_INLINE uint64_t take_arguments(const code_cursor *at, uint64_t position, uint32_t count) {
    index_rule rule = {true, at->value_count - at->shift, at->first_local - at->shift, at->shift};
    return unpack_indexes(at->data, position, at->end, at->operands, count, rule, at->is_wide);
}

typedef struct call_head {
    const direct_callee *callee; /* NULL if the call is not a usual one. */
    uint32_t global;
    uint64_t type, arguments; /* The file's number, and a position. */
} call_head;

/* `bits` has the count, the attributes and the convention. The type and the callee follow. */
FORCE_INLINE call_head take_call_head(const code_cursor *at, uint64_t position, uint64_t bits) {
    /* The usual convention, zero, in four pieces with the bit that says that the type follows. */
    const uint64_t convention = 0x20820 | CALL_STATES_TYPE << 3;
    number_window numbers = open_numbers(load_window(at->data, position + 36));
    uint64_t type = take_number(&numbers, at->is_wide);
    uint64_t global = at->value_count - at->shift - take_number(&numbers, at->is_wide);
    if (UNLIKELY((bits & UINT64_C(0xfffffe820)) != convention << 12 || numbers.used > 54 ||
                 global >= at->global_count ||
                 at->callees[global].parameter_count + UINT64_C(4) != (bits & 31)))
        return (call_head){0};
    return (call_head){&at->callees[global], (uint32_t)global, type, position + 36 + numbers.used};
}

/* ---- A run ---- */

/* False if the block is not one that these decoders know, or on failure. */
static inline bool prepare_run(llvm_reader *reader, const bit_block *block) {
    return reader->relative_ids && can_read_directly(reader, block, ID_WIDTH) &&
           reader->blocks_ended < reader->function->block_count && prepare_operands(reader);
}

FORCE_INLINE code_cursor begin_run(llvm_reader *reader, const bit_block *block, bool is_wide) {
    llvm_module *module = reader->module;
    return (code_cursor){.reader = reader,
                         .data = reader->stream.bytes.data,
                         .end = block->direct_end,
                         .types = module->types.items,
                         .callees = reader->callees,
                         .global_count = module->globals.count,
                         .values = module->values.items,
                         .value_count = module->values.count,
                         .first_local = reader->function->first_value,
                         .shift = reader->value_shift,
                         .instruction = module->instructions.items + module->instructions.count,
                         .instruction_count = module->instructions.count,
                         .operands = reader->spare_operands,
                         .is_wide = is_wide};
}

/* For one more instruction; room for its value is the caller's to check. */
FORCE_INLINE bool has_room(const code_cursor *at) {
    return at->instruction_count < at->reader->module->instructions.capacity &&
           has_spare_operands(at->reader, at->operands);
}

FORCE_INLINE void end_run(const code_cursor *at, uint64_t position) {
    at->reader->stream.position = position;
    at->reader->spare_operands = at->operands;
    at->reader->module->values.count = at->value_count;
    at->reader->module->instructions.count = at->instruction_count;
}

#endif
