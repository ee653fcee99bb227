/* Reads any instruction record. Each read_ function sets the opcode and the operands, and returns how many
 * operands there are. */
#include "llvm/ir/keywords.h"
#include "llvm/read/reader.h"

/* An operand is counted back from the value that the instruction would define. */
static inline uint64_t absolute_id(const llvm_reader *reader, uint64_t field) {
    uint32_t next_id = reader->module->values.count - reader->value_shift;
    return reader->relative_ids ? next_id - (uint32_t)field : (uint32_t)field;
}

static inline uint32_t take_value(llvm_reader *reader, uint32_t type) {
    return value_of_type(reader, absolute_id(reader, take_field(reader)), type);
}

/* A value that is not defined yet is followed by its type. */
static inline uint32_t take_any_value(llvm_reader *reader, uint32_t *type) {
    uint32_t value = value_index(reader, absolute_id(reader, take_field(reader)));
    if (LIKELY(value < reader->module->values.count)) {
        *type = reader->module->values.items[value].type;
    } else {
        *type = take_type(reader);
        ushi_llvm_check_value_later(reader, value, *type);
    }
    return value;
}

static bool has_code(const llvm_reader *reader, enum function_code code) {
    return reader->stream.record.code == (uint32_t)code;
}

static uint32_t take_block(llvm_reader *reader) {
    uint64_t number = take_field(reader);
    if (number >= reader->function->block_count)
        return BAD_RECORD(reader, "an instruction names block %llu, which does not exist",
                          (unsigned long long)number);
    return make_operand(USH_LLVM_OPERAND_BLOCK, reader->function->first_block + (uint32_t)number);
}

/* What a pointer or vector type holds. */
static uint32_t element_of(llvm_reader *reader, uint32_t type, ush_llvm_type_kind kind) {
    if (type_at(reader, type)->kind == kind)
        return type_at(reader, type)->element;
    return BAD_RECORD(reader, "an operand is not the %s that its instruction needs",
                      kind == USH_LLVM_TYPE_POINTER ? "pointer" : "vector");
}

static void expect_type(llvm_reader *reader, uint32_t stated, uint32_t actual) {
    if (stated != actual)
        (void)BAD_RECORD(reader, "an instruction's types do not agree");
}

#define PLAIN(opcode) \
    { USH_LLVM_##opcode, 0, 0 }
#define WRAPS(opcode) \
    { USH_LLVM_##opcode, 3, WRAP_FLAGS_SHIFT }
#define EXACT(opcode) \
    { USH_LLVM_##opcode, 1, EXACT_FLAG_SHIFT }
#define FAST(opcode) \
    { USH_LLVM_##opcode, FAST_MATH_FLAGS, 0 }
#define FLOAT_RULES \
    { FAST(FADD), FAST(FSUB), FAST(FMUL), {0}, FAST(FDIV), {0}, FAST(FREM) }

const binary_rule ushi_llvm_binary_rules[USH_LLVM_TYPE_FUNCTION + 1][16] = {
    [USH_LLVM_TYPE_HALF] = FLOAT_RULES,
    [USH_LLVM_TYPE_FLOAT] = FLOAT_RULES,
    [USH_LLVM_TYPE_DOUBLE] = FLOAT_RULES,
    [USH_LLVM_TYPE_INTEGER] = {WRAPS(ADD), WRAPS(SUB), WRAPS(MUL), EXACT(UDIV), EXACT(SDIV), PLAIN(UREM),
                               PLAIN(SREM), WRAPS(SHL), EXACT(LSHR), EXACT(ASHR), PLAIN(AND), PLAIN(OR),
                               PLAIN(XOR)}};

void ushi_llvm_set_binary(llvm_reader *reader, ush_llvm_instruction *instruction, uint64_t operation,
                          uint64_t flags) {
    binary_rule rule = binary_rule_for(lane_type(reader->module, instruction->type)->kind, operation);
    if (!rule.opcode)
        (void)BAD_RECORD(reader, "binary operation %llu does not suit its operands",
                         (unsigned long long)operation);
    instruction->opcode = (ush_llvm_opcode)rule.opcode;
    instruction->flags = binary_flags(rule, flags);
}

void ushi_llvm_set_cast(llvm_reader *reader, ush_llvm_instruction *instruction, uint64_t field) {
    if (field > USH_LLVM_ADDRSPACECAST - USH_LLVM_TRUNC)
        (void)BAD_RECORD(reader, "cast %llu does not exist", (unsigned long long)field);
    else
        instruction->opcode = (ush_llvm_opcode)(USH_LLVM_TRUNC + field);
}

void ushi_llvm_set_comparison(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t operand_type) {
    uint64_t predicate = take_field(reader);
    bool is_float = is_float_kind(lane_type(reader->module, operand_type)->kind);
    if (!predicate_suits(predicate, is_float))
        (void)BAD_RECORD(reader, "predicate %llu does not suit its operands", (unsigned long long)predicate);
    instruction->opcode = is_float ? USH_LLVM_FCMP : USH_LLVM_ICMP;
    instruction->variant = (uint16_t)predicate;
}

static uint32_t read_binary(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    operands[0] = take_any_value(reader, &instruction->type);
    operands[1] = take_value(reader, instruction->type);
    uint64_t operation = take_field(reader);
    ushi_llvm_set_binary(reader, instruction, operation, fields_left(reader) ? take_field(reader) : 0);
    return 2;
}

static uint32_t read_cast(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    uint32_t source;
    operands[0] = take_any_value(reader, &source);
    instruction->type = take_type(reader);
    ushi_llvm_set_cast(reader, instruction, take_field(reader));
    return 1;
}

static uint32_t read_comparison(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    uint32_t compared;
    operands[0] = take_any_value(reader, &compared);
    operands[1] = take_value(reader, compared);
    ushi_llvm_set_comparison(reader, instruction, compared);
    if (instruction->opcode == USH_LLVM_FCMP && fields_left(reader))
        instruction->flags = take_field(reader) & FAST_MATH_FLAGS;
    instruction->type = vector_like(reader->module, compared, reader->bool_type);
    return 2;
}

static uint32_t read_select(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    instruction->opcode = USH_LLVM_SELECT;
    uint32_t condition = reader->bool_type;
    operands[1] = take_any_value(reader, &instruction->type);
    operands[2] = take_value(reader, instruction->type);
    operands[0] = has_code(reader, FUNCTION_SELECT_OLD) ? take_value(reader, condition)
                                                        : take_any_value(reader, &condition);
    if (condition != reader->bool_type)
        expect_type(reader, condition, vector_like(reader->module, instruction->type, reader->bool_type));
    return 3;
}

static uint32_t read_vector_access(llvm_reader *reader, ush_llvm_instruction *instruction,
                                   uint32_t *operands) {
    instruction->opcode =
        (ush_llvm_opcode)(USH_LLVM_EXTRACTELEMENT + reader->stream.record.code - FUNCTION_EXTRACT_ELEMENT);
    uint32_t vector, selector, count = 1;
    operands[0] = take_any_value(reader, &vector);
    uint32_t lane = element_of(reader, vector, USH_LLVM_TYPE_VECTOR);
    bool shuffles = instruction->opcode == USH_LLVM_SHUFFLEVECTOR;
    if (instruction->opcode != USH_LLVM_EXTRACTELEMENT)
        operands[count++] = take_value(reader, shuffles ? vector : lane);
    operands[count++] = take_any_value(reader, &selector);
    if (shuffles && element_of(reader, selector, USH_LLVM_TYPE_VECTOR))
        vector = vector_like(reader->module, selector, lane);
    instruction->type = instruction->opcode == USH_LLVM_EXTRACTELEMENT ? lane : vector;
    return count;
}

static uint32_t read_member_access(llvm_reader *reader, ush_llvm_instruction *instruction,
                                   uint32_t *operands) {
    instruction->opcode =
        has_code(reader, FUNCTION_INSERT_VALUE) ? USH_LLVM_INSERTVALUE : USH_LLVM_EXTRACTVALUE;
    uint32_t whole, inserted = USH_NONE, count = 1;
    operands[0] = take_any_value(reader, &whole);
    if (instruction->opcode == USH_LLVM_INSERTVALUE)
        operands[count++] = take_any_value(reader, &inserted);
    uint32_t member = whole;
    do {
        uint64_t index = take_field(reader);
        member =
            index < OPERAND_INDEX_LIMIT ? ushi_llvm_member_type(reader->module, member, index) : USH_NONE;
        if (member == USH_NONE)
            return BAD_RECORD(reader, "an aggregate has no member %llu", (unsigned long long)index);
        operands[count++] = make_operand(USH_LLVM_OPERAND_LITERAL, (uint32_t)index);
    } while (fields_left(reader));
    if (inserted != USH_NONE)
        expect_type(reader, inserted, member);
    instruction->type = inserted == USH_NONE ? member : whole;
    return count;
}

/* A struct's index must be a constant, but an array's or vector's may be any integer. */
static uint32_t indexed_type(llvm_reader *reader, uint32_t type, uint32_t index) {
    const ush_llvm_type *whole = type_at(reader, type);
    if (whole->kind == USH_LLVM_TYPE_ARRAY || whole->kind == USH_LLVM_TYPE_VECTOR)
        return whole->element;
    const ush_llvm_value *constant = integer_operand(reader->module, index);
    uint32_t member = constant ? ushi_llvm_member_type(reader->module, type, constant->as.bits) : USH_NONE;
    if (member == USH_NONE)
        return BAD_RECORD(reader, "a getelementptr index leads to no member");
    return member;
}

static uint32_t read_gep(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    instruction->opcode = USH_LLVM_GETELEMENTPTR;
    bool is_old = !has_code(reader, FUNCTION_GEP);
    if (is_old ? has_code(reader, FUNCTION_IN_BOUNDS_GEP_OLD) : take_field(reader) != 0)
        instruction->flags = USH_LLVM_IN_BOUNDS;
    uint32_t stated = is_old ? USH_NONE : take_type(reader), pointer, index_type, count = 1;
    operands[0] = take_any_value(reader, &pointer);
    uint32_t reached = element_of(reader, pointer, USH_LLVM_TYPE_POINTER);
    if (!is_old)
        expect_type(reader, stated, reached);
    for (; fields_left(reader); count++) {
        operands[count] = take_any_value(reader, &index_type);
        if (type_at(reader, index_type)->kind != USH_LLVM_TYPE_INTEGER)
            return NOT_IN_DXIL(reader, "%s", "a getelementptr index that is not one integer");
        if (count > 1)
            reached = indexed_type(reader, reached, operands[count]);
    }
    instruction->type = pointer_to(reader, reached, type_at(reader, pointer)->count);
    return count;
}

static uint32_t read_alloca(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    instruction->opcode = USH_LLVM_ALLOCA;
    uint32_t type = take_type(reader), count_type = take_type(reader);
    operands[0] = value_of_type(reader, take_field(reader), count_type);
    uint64_t packed = take_field(reader);
    if (!(packed & ALLOCA_STATES_TYPE))
        type = element_of(reader, type, USH_LLVM_TYPE_POINTER);
    instruction->type = pointer_to(reader, type, 0);
    instruction->flags = packed & ALLOCA_IN_ALLOCA ? USH_LLVM_IN_ALLOCA : 0;
    instruction->alignment =
        ushi_llvm_alignment(reader, packed & ~(uint64_t)(ALLOCA_IN_ALLOCA | ALLOCA_STATES_TYPE));
    return 1;
}

static void take_flag(llvm_reader *reader, ush_llvm_instruction *instruction, uint16_t flag) {
    if (take_field(reader))
        instruction->flags |= flag;
}

static uint8_t take_ordering(llvm_reader *reader) {
    uint64_t ordering = take_field(reader);
    if (!ushi_llvm_keyword(KEYWORDS_ORDERING, ordering))
        return BAD_RECORD(reader, "atomic ordering %llu does not exist", (unsigned long long)ordering);
    return (uint8_t)ordering;
}

static void take_atomicity(llvm_reader *reader, ush_llvm_instruction *instruction) {
    instruction->ordering = take_ordering(reader);
    if (!take_field(reader))
        instruction->flags |= USH_LLVM_SINGLE_THREAD;
}

static void take_memory_access(llvm_reader *reader, ush_llvm_instruction *instruction, bool is_atomic) {
    instruction->alignment = ushi_llvm_alignment(reader, take_field(reader));
    take_flag(reader, instruction, USH_LLVM_VOLATILE);
    if (is_atomic)
        take_atomicity(reader, instruction);
}

static uint32_t take_pointer(llvm_reader *reader, uint32_t *pointee) {
    uint32_t type, value = take_any_value(reader, &type);
    *pointee = element_of(reader, type, USH_LLVM_TYPE_POINTER);
    return value;
}

/* An old record does not state its type, even if it is not defined yet. */
static uint32_t take_stored_value(llvm_reader *reader, uint32_t pointee) {
    if (has_code(reader, FUNCTION_STORE_OLD) || has_code(reader, FUNCTION_ATOMIC_STORE_OLD) ||
        has_code(reader, FUNCTION_COMPARE_EXCHANGE_OLD))
        return take_value(reader, pointee);
    uint32_t type, value = take_any_value(reader, &type);
    expect_type(reader, type, pointee);
    return value;
}

static uint32_t read_load(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    instruction->opcode = USH_LLVM_LOAD;
    bool is_atomic = has_code(reader, FUNCTION_ATOMIC_LOAD);
    operands[0] = take_pointer(reader, &instruction->type);
    if (fields_left(reader) > (is_atomic ? 4U : 2U))
        expect_type(reader, take_type(reader), instruction->type);
    take_memory_access(reader, instruction, is_atomic);
    return 1;
}

static uint32_t read_store(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    instruction->opcode = USH_LLVM_STORE;
    uint32_t pointee;
    operands[1] = take_pointer(reader, &pointee);
    operands[0] = take_stored_value(reader, pointee);
    take_memory_access(reader, instruction,
                       has_code(reader, FUNCTION_ATOMIC_STORE) ||
                           has_code(reader, FUNCTION_ATOMIC_STORE_OLD));
    return 2;
}

static uint32_t read_compare_exchange(llvm_reader *reader, ush_llvm_instruction *instruction,
                                      uint32_t *operands) {
    instruction->opcode = USH_LLVM_CMPXCHG;
    /* Where the record does not say, a failure is ordered as strongly as it may be. */
    static const uint8_t on_failure[] = {
        [UNORDERED] = UNORDERED, [MONOTONIC] = MONOTONIC,     [ACQUIRE] = ACQUIRE,
        [RELEASE] = MONOTONIC,   [ACQUIRE_RELEASE] = ACQUIRE, [SEQUENTIAL] = SEQUENTIAL};
    operands[0] = take_pointer(reader, &instruction->type);
    operands[1] = take_stored_value(reader, instruction->type);
    operands[2] = take_value(reader, instruction->type);
    take_flag(reader, instruction, USH_LLVM_VOLATILE);
    take_atomicity(reader, instruction);
    instruction->failure_ordering =
        fields_left(reader) ? take_ordering(reader) : on_failure[instruction->ordering];
    if (fields_left(reader)) {
        take_flag(reader, instruction, USH_LLVM_WEAK);
        instruction->type = ushi_llvm_cmpxchg_type(reader, instruction->type);
    } else {
        reader->old_cmpxchg_count++;
    }
    return 3;
}

static uint32_t read_atomic_update(llvm_reader *reader, ush_llvm_instruction *instruction,
                                   uint32_t *operands) {
    instruction->opcode = USH_LLVM_ATOMICRMW;
    operands[0] = take_pointer(reader, &instruction->type);
    operands[1] = take_value(reader, instruction->type);
    uint64_t operation = take_field(reader);
    if (!ushi_llvm_keyword(KEYWORDS_RMW_OPERATION, operation))
        return BAD_RECORD(reader, "atomic operation %llu does not exist", (unsigned long long)operation);
    instruction->variant = (uint16_t)operation;
    take_flag(reader, instruction, USH_LLVM_VOLATILE);
    take_atomicity(reader, instruction);
    return 2;
}

static uint32_t read_phi(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    instruction->opcode = USH_LLVM_PHI;
    instruction->type = take_type(reader);
    uint32_t count = 0;
    while (fields_left(reader)) {
        /* A phi's operands are often defined later, so their distances are signed. */
        uint64_t field = reader->relative_ids ? unrotate_sign(take_field(reader)) : take_field(reader);
        operands[count++] = value_of_type(reader, absolute_id(reader, field), instruction->type);
        operands[count++] = take_block(reader);
    }
    return count;
}

static uint32_t take_metadata_argument(llvm_reader *reader) {
    uint32_t index = metadata_index(reader, absolute_id(reader, take_field(reader)));
    if (index >= reader->module->metadata.count)
        return BAD_RECORD(reader, "a call passes metadata that does not exist");
    return make_operand(USH_LLVM_OPERAND_METADATA, index);
}

static uint32_t read_call(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    instruction->opcode = USH_LLVM_CALL;
    instruction->attributes = attribute_set_of(reader, take_field(reader));
    uint64_t packed = take_field(reader);
    instruction->variant = packed >> 1 & 0x3ff;
    if (packed & (CALL_TAIL | CALL_MUST_TAIL))
        instruction->flags = packed & CALL_MUST_TAIL ? USH_LLVM_MUST_TAIL : USH_LLVM_TAIL;
    uint32_t stated = packed & CALL_STATES_TYPE ? take_type(reader) : USH_NONE, type;
    uint32_t callee = take_pointer(reader, &type), count = 0;
    /* A copy, as an argument of a new type could move the table. */
    const ush_llvm_type signature = *type_at(reader, type);
    if (signature.kind != USH_LLVM_TYPE_FUNCTION || (stated != USH_NONE && stated != type) ||
        signature.member_count > fields_left(reader))
        return BAD_RECORD(reader, "a call does not match its function's type");
    for (; count < signature.member_count; count++) {
        uint32_t parameter = signature.members[count];
        operands[count] = type_at(reader, parameter)->kind == USH_LLVM_TYPE_METADATA
                              ? take_metadata_argument(reader)
                              : take_value(reader, parameter);
    }
    while (signature.is_variadic && fields_left(reader))
        operands[count++] = take_any_value(reader, &type);
    operands[count] = callee;
    instruction->type = signature.element;
    return count + 1;
}

static uint32_t read_branch(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    instruction->opcode = USH_LLVM_BR;
    operands[0] = take_block(reader);
    if (!fields_left(reader))
        return 1;
    operands[1] = operands[0];
    operands[2] = take_block(reader);
    operands[0] = take_value(reader, reader->bool_type);
    return 3;
}

static uint32_t read_switch(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    instruction->opcode = USH_LLVM_SWITCH;
    uint32_t type = take_type(reader), count = 2;
    operands[0] = take_value(reader, type);
    operands[1] = take_block(reader);
    while (fields_left(reader)) {
        operands[count] = value_of_type(reader, take_field(reader), type);
        if (!integer_operand(reader->module, operands[count++]))
            return BAD_RECORD(reader, "a switch's case is not an integer constant");
        operands[count++] = take_block(reader);
    }
    return count;
}

static uint32_t read_operands(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t *operands) {
    uint32_t ignored;
    switch (reader->stream.record.code) {
    case FUNCTION_CALL: return read_call(reader, instruction, operands);
    case FUNCTION_BINARY: return read_binary(reader, instruction, operands);
    case FUNCTION_CAST: return read_cast(reader, instruction, operands);
    case FUNCTION_COMPARE:
    case FUNCTION_COMPARE_OLD: return read_comparison(reader, instruction, operands);
    case FUNCTION_SELECT_OLD:
    case FUNCTION_SELECT: return read_select(reader, instruction, operands);
    case FUNCTION_EXTRACT_ELEMENT:
    case FUNCTION_INSERT_ELEMENT:
    case FUNCTION_SHUFFLE: return read_vector_access(reader, instruction, operands);
    case FUNCTION_EXTRACT_VALUE:
    case FUNCTION_INSERT_VALUE: return read_member_access(reader, instruction, operands);
    case FUNCTION_GEP_OLD:
    case FUNCTION_IN_BOUNDS_GEP_OLD:
    case FUNCTION_GEP: return read_gep(reader, instruction, operands);
    case FUNCTION_ALLOCA: return read_alloca(reader, instruction, operands);
    case FUNCTION_LOAD:
    case FUNCTION_ATOMIC_LOAD: return read_load(reader, instruction, operands);
    case FUNCTION_STORE_OLD:
    case FUNCTION_ATOMIC_STORE_OLD:
    case FUNCTION_STORE:
    case FUNCTION_ATOMIC_STORE: return read_store(reader, instruction, operands);
    case FUNCTION_COMPARE_EXCHANGE_OLD:
    case FUNCTION_COMPARE_EXCHANGE: return read_compare_exchange(reader, instruction, operands);
    case FUNCTION_ATOMIC_RMW: return read_atomic_update(reader, instruction, operands);
    case FUNCTION_PHI: return read_phi(reader, instruction, operands);
    case FUNCTION_BRANCH: return read_branch(reader, instruction, operands);
    case FUNCTION_SWITCH: return read_switch(reader, instruction, operands);
    case FUNCTION_FENCE:
        instruction->opcode = USH_LLVM_FENCE;
        take_atomicity(reader, instruction);
        return 0;
    case FUNCTION_UNREACHABLE: instruction->opcode = USH_LLVM_UNREACHABLE; return 0;
    case FUNCTION_RETURN:
        instruction->opcode = USH_LLVM_RET;
        if (!fields_left(reader))
            return 0;
        operands[0] = take_any_value(reader, &ignored);
        return 1;
    default: return NOT_IN_DXIL(reader, "instruction record %u", reader->stream.record.code);
    }
}

bool ushi_llvm_read_instruction(llvm_reader *reader, ush_llvm_instruction *instruction) {
    const bit_record *record = &reader->stream.record;
    /* Each operand takes a field, but a record that is too short yields up to three more operands. */
    uint32_t *operands = ARENA_ARRAY(reader->memory, uint32_t, record->count + 3);
    if (!operands)
        return false;
    *instruction = blank_instruction(operands);
    instruction->operand_count = read_operands(reader, instruction, operands);
    if (UNLIKELY(reader->next_field != record->count))
        return BAD_RECORD(reader, "a record for %s has %u fields, not %u",
                          ush_llvm_opcode_name(instruction->opcode), record->count, reader->next_field);
    return !reader->job->status;
}
