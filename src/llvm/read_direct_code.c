/* The common instructions, straight from their bits to the module's tables. Whatever is unusual or wrong ends
 * the run, and the general reader starts that record again: so nothing here reports an error.
 *
 * Most of a shader is arithmetic on floats, which says nothing about its resources. With SKIP_FLOAT_CODE such
 * a record only numbers its result. */
#include "llvm/bits.h"
#include "llvm/reader.h"

enum { ID_WIDTH = 4, MOST_FIELDS = 31, OPERAND_BATCH = 512 };

/* What the loop keeps in registers. */
typedef struct code_cursor {
    llvm_reader *reader;
    const uint8_t *data;
    uint64_t end;
    const ush_llvm_type *types;
    ush_llvm_value *values;
    uint32_t value_count, first_local, shift;
    ush_llvm_instruction *instruction;
    uint32_t instruction_count;
    uint32_t *operands;
    bool is_wide, skips_floats;
} code_cursor;

/* ---- Callees ---- */

/* A call of debug information; or from floats to a float, after a first argument that may be an opcode. */
static bool is_float_code(const llvm_reader *reader, const ush_llvm_type *function) {
    if (function->member_count < 2)
        return false;
    ush_llvm_type_kind first = type_at(reader, function->members[0])->kind;
    if (first == USH_LLVM_TYPE_METADATA)
        return function->element == VOID_TYPE;
    for (uint32_t i = 1; i < function->member_count; i++)
        if (function->members[i] != function->element)
            return false;
    return first == USH_LLVM_TYPE_INTEGER && is_float_kind(type_at(reader, function->element)->kind);
}

bool ushi_llvm_list_callees(llvm_reader *reader) {
    const llvm_module *module = reader->module;
    reader->callees = ARENA_ARRAY(&reader->job->scratch, direct_callee, module->globals.count);
    for (uint32_t i = 0; reader->callees && i < module->globals.count; i++) {
        const ush_llvm_global *global = &module->globals.items[i];
        const ush_llvm_type *type = type_at(reader, global->type);
        bool is_plain = global->value == i && type->kind == USH_LLVM_TYPE_FUNCTION && !type->is_variadic &&
                        type->member_count < MOST_FIELDS;
        /* A function with a body may use resources, whatever it takes. */
        reader->callees[i] =
            (direct_callee){type->members, is_plain ? type->member_count : USH_NONE, global->type,
                            type->element, is_plain && global->is_declaration && is_float_code(reader, type)};
    }
    return reader->callees != NULL;
}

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

/* USH_NONE if it is not defined. */
FORCE_INLINE uint32_t stated_type(const code_cursor *at, uint64_t id) {
    return id < at->reader->type_count ? at->reader->types[id] : USH_NONE;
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

FORCE_INLINE bool is_skipped(const code_cursor *at, uint32_t type) {
    return at->skips_floats && is_float_kind(at->types[type].kind);
}

FORCE_INLINE uint64_t skip(code_cursor *at, uint64_t end, uint32_t type) {
    add_result(at, USH_LLVM_VALUE_UNDEF, type, 0);
    return end;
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

/* ---- Records. Each gives the position after it, or NOT_DECODED with nothing changed. ---- */

FORCE_INLINE uint64_t take_binary(code_cursor *at, uint64_t position, uint64_t bits, unsigned flag_bits) {
    number_window numbers = open_numbers(bits);
    uint32_t type = take_any_operand(at, take_number(&numbers, at->is_wide), &at->operands[0]);
    uint64_t right = take_number(&numbers, at->is_wide), end = position + numbers.used + 4 + flag_bits;
    if (UNLIKELY(numbers.used > 36 || end > at->end))
        return NOT_DECODED;
    if (is_skipped(at, type))
        return skip(at, end, type);
    bits >>= numbers.used;
    binary_rule rule = binary_rule_for(at->types[type].kind, bits & 15);
    if (UNLIKELY(!rule.opcode || !take_operand(at, right, type, &at->operands[1])))
        return NOT_DECODED;
    add(at, rule.opcode, type, 2)->flags = binary_flags(rule, first_bits(bits >> 4, flag_bits));
    return end;
}

FORCE_INLINE uint64_t take_cast(code_cursor *at, uint64_t position, uint64_t bits, unsigned type_bits) {
    number_window numbers = open_numbers(bits);
    uint32_t source = take_any_operand(at, take_number(&numbers, at->is_wide), &at->operands[0]);
    bits >>= numbers.used;
    uint32_t type = stated_type(at, first_bits(bits, type_bits));
    uint32_t opcode = USH_LLVM_TRUNC + (bits >> type_bits & 15);
    uint64_t end = position + numbers.used + type_bits + 4;
    if (UNLIKELY(numbers.used > 30 || end > at->end || source == VOID_TYPE || type == USH_NONE ||
                 opcode > USH_LLVM_ADDRSPACECAST))
        return NOT_DECODED;
    add(at, opcode, type, 1);
    return end;
}

/* The index has `index_bits`, or with none of them is in six-bit pieces. */
FORCE_INLINE uint64_t take_extract(code_cursor *at, uint64_t position, uint64_t bits, unsigned index_bits) {
    number_window numbers = open_numbers(bits);
    const ush_llvm_type *whole =
        &at->types[take_any_operand(at, take_number(&numbers, at->is_wide), &at->operands[0])];
    uint64_t index =
        index_bits ? first_bits(bits >> numbers.used, index_bits) : take_number(&numbers, at->is_wide);
    uint64_t end = position + numbers.used + index_bits;
    if (UNLIKELY(numbers.used > 36 || end > at->end || whole->kind != USH_LLVM_TYPE_STRUCT ||
                 index >= whole->member_count))
        return NOT_DECODED;
    at->operands[1] = make_operand(USH_LLVM_OPERAND_LITERAL, (uint32_t)index);
    add(at, USH_LLVM_EXTRACTVALUE, whole->members[index], 2);
    return end;
}

/* A parameter that takes metadata is counted back as a value is. */
FORCE_INLINE bool take_metadata(const code_cursor *at, uint64_t distance, uint32_t type, uint32_t *operand) {
    uint32_t index = metadata_index(at->reader, at->value_count - at->shift - (uint32_t)distance);
    *operand = make_operand(USH_LLVM_OPERAND_METADATA, index);
    return at->types[type].kind == USH_LLVM_TYPE_METADATA && index < at->reader->module->metadata.count;
}

/* `bits` has the count, the attributes and the convention. The type, the callee and the arguments follow. */
FORCE_INLINE uint64_t take_call(code_cursor *at, uint64_t position, uint64_t bits, uint64_t *fields) {
    /* The usual convention, zero, in four pieces with the bit that says that the type follows. */
    const uint64_t convention = 0x20820 | CALL_STATES_TYPE << 3;
    const llvm_reader *reader = at->reader;
    uint32_t count = (uint32_t)(bits & 31) - 4;
    if (UNLIKELY((bits & UINT64_C(0xfffffe820)) != convention << 12 || count > MOST_FIELDS))
        return NOT_DECODED;
    uint64_t end = unpack_numbers(at->data, position + 36, at->end, fields, count + 2, at->is_wide);
    if (UNLIKELY(end > at->end))
        return NOT_DECODED;
    uint64_t global = at->value_count - at->shift - fields[1];
    if (UNLIKELY(global >= reader->module->globals.count || reader->callees[global].parameter_count != count))
        return NOT_DECODED;
    const direct_callee *callee = &reader->callees[global];
    if (at->skips_floats && callee->is_float_code)
        return callee->result == VOID_TYPE ? end : skip(at, end, callee->result);
    if (UNLIKELY(stated_type(at, fields[0]) != callee->type))
        return NOT_DECODED;
    const uint32_t *parameters = callee->parameters;
    for (uint32_t i = 0; i < count; i++)
        if (UNLIKELY(!take_operand(at, fields[2 + i], parameters[i], &at->operands[i]) ||
                     parameters[i] == reader->metadata_type) &&
            !take_metadata(at, fields[2 + i], parameters[i], &at->operands[i]))
            return NOT_DECODED;
    at->operands[count] = (uint32_t)global;
    ush_llvm_instruction *call = add(at, USH_LLVM_CALL, callee->result, count + 1);
    call->attributes = attribute_set_of(reader, bits >> 6 & 31);
    call->flags = bits >> 12 & CALL_TAIL ? USH_LLVM_TAIL : 0;
    return end;
}

/* ---- Records whose fields are unpacked. Each is false, with nothing changed, if it cannot take them. ----
 */

FORCE_INLINE bool take_comparison(code_cursor *at, const uint64_t *fields, uint32_t count) {
    uint32_t type = count >= 3 ? take_any_operand(at, fields[0], &at->operands[0]) : VOID_TYPE;
    if (is_skipped(at, type))
        return skip(at, true, at->reader->bool_type);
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

FORCE_INLINE bool take_select(code_cursor *at, const uint64_t *fields, uint32_t count) {
    uint32_t type = count == 3 ? take_any_operand(at, fields[0], &at->operands[1]) : VOID_TYPE;
    if (is_skipped(at, type))
        return skip(at, true, type);
    return type != VOID_TYPE && take_operand(at, fields[1], type, &at->operands[2]) &&
           take_operand(at, fields[2], at->reader->bool_type, &at->operands[0]) &&
           add(at, USH_LLVM_SELECT, type, 3);
}

FORCE_INLINE bool take_phi(code_cursor *at, uint64_t position, const uint64_t *fields, uint32_t count) {
    llvm_reader *reader = at->reader;
    uint32_t type = count % 2 ? stated_type(at, fields[0]) : USH_NONE, uses = reader->forward_uses.count;
    if (type == USH_NONE)
        return false;
    if (is_skipped(at, type))
        return skip(at, true, type);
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

/* The function's last block is left to the general reader, which knows that nothing may follow it. */
FORCE_INLINE bool take_branch(code_cursor *at, const uint64_t *fields, uint32_t count) {
    llvm_reader *reader = at->reader;
    bool is_sound = count == 3 ? take_operand(at, fields[2], reader->bool_type, &at->operands[0]) &&
                                     take_target(at, fields[0], &at->operands[1]) &&
                                     take_target(at, fields[1], &at->operands[2])
                               : count == 1 && take_target(at, fields[0], &at->operands[0]);
    if (!is_sound || reader->blocks_ended + 1 == reader->function->block_count)
        return false;
    add(at, USH_LLVM_BR, VOID_TYPE, count);
    end_block(reader, at->instruction_count);
    return true;
}

FORCE_INLINE uint64_t take_unabbreviated(code_cursor *at, uint64_t position, uint64_t bits,
                                         uint64_t *fields) {
    /* A code from 32 up takes two pieces, of which the first is the code itself. */
    uint32_t code = bits >> ID_WIDTH & 63, head = code & 32 ? ID_WIDTH + 12 : ID_WIDTH + 6;
    if (first_bits(bits, ID_WIDTH + 12) == RECORD_HEAD(ID_WIDTH, FUNCTION_CALL, 1))
        return take_call(at, position + ID_WIDTH + 12, bits >> (ID_WIDTH + 12), fields);
    if (first_bits(bits, ID_WIDTH + 12) == RECORD_HEAD(ID_WIDTH, FUNCTION_EXTRACT_VALUE, 2))
        return take_extract(at, position + ID_WIDTH + 12, bits >> (ID_WIDTH + 12), 0);
    uint32_t count = bits >> head & 63;
    if (count > MOST_FIELDS || (code & 32 && (bits >> (ID_WIDTH + 6) & 63) != 1))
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
        return take_cast(at, position + ID_WIDTH, bits >> ID_WIDTH, known.width);
    if (known.form == FORM(LAYOUT_EXTRACT, FUNCTION_EXTRACT_VALUE))
        return take_extract(at, position + ID_WIDTH, bits >> ID_WIDTH, known.width);
    return NOT_DECODED;
}

/* ---- The run ---- */

FORCE_INLINE void take_run(llvm_reader *reader, const bit_block *block, bool is_wide, bool skips_floats) {
    llvm_module *module = reader->module;
    code_cursor at = {.reader = reader,
                      .data = reader->stream.bytes.data,
                      .end = block->end,
                      .types = module->types.items,
                      .values = module->values.items,
                      .value_count = module->values.count,
                      .first_local = reader->function->first_value,
                      .shift = reader->value_shift,
                      .instruction = module->instructions.items + module->instructions.count,
                      .instruction_count = module->instructions.count,
                      .operands = reader->spare_operands,
                      .is_wide = is_wide,
                      .skips_floats = skips_floats};
    uint64_t position = reader->stream.position, fields[MOST_FIELDS + SPARE_FIELDS];
    const uint32_t *last_operands = reader->spare_operands_end - MOST_FIELDS;
    uint32_t room = MIN(module->values.capacity - module->values.count,
                        module->instructions.capacity - module->instructions.count);
    for (uint64_t end; room-- && at.operands < last_operands &&
                       (end = take_record(&at, block, position, fields)) != NOT_DECODED;)
        position = end;
    reader->stream.position = position;
    reader->spare_operands = at.operands;
    module->values.count = at.value_count;
    module->instructions.count = at.instruction_count;
}

WIDE_PATH void skim_wide(llvm_reader *reader, const bit_block *block) {
    take_run(reader, block, true, true);
}

WIDE_PATH void take_run_wide(llvm_reader *reader, const bit_block *block) {
    take_run(reader, block, true, false);
}

static NO_INLINE void take_run_portably(llvm_reader *reader, const bit_block *block) {
    take_run(reader, block, false, reader->flags & SKIP_FLOAT_CODE);
}

void ushi_llvm_read_code_directly(llvm_reader *reader, const bit_block *block) {
    if (!reader->relative_ids || block->abbreviation_width != ID_WIDTH ||
        reader->blocks_ended == reader->function->block_count)
        return;
    if (!reader->spare_operands || reader->spare_operands_end - reader->spare_operands <= MOST_FIELDS) {
        if ((reader->spare_operands = ARENA_ARRAY(reader->memory, uint32_t, OPERAND_BATCH)) == NULL)
            return;
        reader->spare_operands_end = reader->spare_operands + OPERAND_BATCH;
    }
    if (!TAKES_WIDE_PATH(&reader->stream))
        take_run_portably(reader, block);
    else if (reader->flags & SKIP_FLOAT_CODE)
        skim_wide(reader, block);
    else
        take_run_wide(reader, block);
}
