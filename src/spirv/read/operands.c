#include "spirv/read/operands.h"

static uint32_t lowest_bit_of(uint32_t bits) {
    return bits & (0 - bits);
}

uint32_t ushi_spirv_resume_pattern(operand_cursor *cursor) {
    while (ushi_spirv_patterns[cursor->pattern] == KIND_END && cursor->depth) {
        pattern_frame *frame = &cursor->frames[cursor->depth - 1];
        if (frame->bits) {
            cursor->pattern = find_value(frame->group, lowest_bit_of(frame->bits))->pattern;
            frame->bits &= frame->bits - 1;
        } else {
            cursor->pattern = frame->pattern;
            cursor->depth--;
        }
    }
    return ushi_spirv_patterns[cursor->pattern];
}

static bool lose_pattern(operand_cursor *cursor, operand *result) {
    result->is_unknown = true;
    return leave_grammar(cursor);
}

static bool decode_enum(operand_cursor *cursor, uint8_t group, operand *result) {
    uint32_t flags = ushi_spirv_groups[group].flags;
    result->group = group;
    if (flags & IS_MASK) {
        result->kind = USH_SPIRV_OPERAND_MASK;
        /* A few kinds have no name for no bits. */
        result->is_unknown = !result->value && ushi_spirv_entries[ushi_spirv_groups[group].first].value;
        for (uint32_t bits = result->value; bits; bits &= bits - 1)
            result->is_unknown |= !find_value(group, lowest_bit_of(bits));
    } else {
        result->kind = USH_SPIRV_OPERAND_ENUM;
        result->entry = find_value(group, result->value);
        result->is_unknown = !result->entry;
    }
    if (result->is_unknown && !(flags & HAS_PARAMETERS)) {
        /* The rest is likely as the pattern says, but this value may be its kind's first with parameters. */
        cursor->after_patterns = KIND_RAW;
        return true;
    }
    if (result->is_unknown)
        return lose_pattern(cursor, result);
    if (result->entry)
        return !result->entry->pattern || enter_pattern(cursor, result->entry->pattern, 0, 0);
    return !(flags & HAS_PARAMETERS) || !result->value || enter_pattern(cursor, 0, group, result->value);
}

static bool decode_string(operand_cursor *cursor, operand *result) {
    for (uint32_t at = cursor->at; at < cursor->count; at++) {
        if (zero_bytes(load32(cursor->words + (size_t)at * 4))) {
            result->kind = USH_SPIRV_OPERAND_STRING;
            result->count = at - cursor->at + 1;
            result->length = (at - cursor->at) * 4 + lowest_bit(zero_bytes(cursor_word(cursor, at))) / 8;
            return true;
        }
    }
    return stop_cursor(cursor, UNTERMINATED_STRING);
}

static bool may_come_from_unknown_opcode(const operand_cursor *cursor, const tracked_id *record) {
    return record->role == ROLE_UNDEFINED && cursor->tracker->incomplete;
}

static bool decode_typed_number(operand_cursor *cursor, uint32_t kind, operand *result) {
    const tracked_id *type = tracked(cursor->tracker, cursor_word(cursor, 1));
    if (kind == KIND_CASE && type->role != ROLE_UNDEFINED)
        type = tracked(cursor->tracker, type->type);
    if (type->role == ROLE_NUMBER_TYPE ? !type->number.format : may_come_from_unknown_opcode(cursor, type))
        return lose_pattern(cursor, result);
    if (kind == KIND_CASE && !is_integer(type->number))
        return stop_cursor(cursor, "has a selector that is not an integer");
    if (type->role != ROLE_NUMBER_TYPE)
        return stop_cursor(cursor, "has a type that is not an integer or a float");
    result->kind = USH_SPIRV_OPERAND_NUMBER;
    result->number = type->number;
    result->count = number_words(type->number);
    return result->count <= cursor->count - cursor->at || stop_cursor(cursor, "ends inside a 64-bit number");
}

static bool decode_set(operand_cursor *cursor, operand *result) {
    const tracked_id *import = tracked(cursor->tracker, result->value);
    result->kind = USH_SPIRV_OPERAND_ID;
    if (import->role == ROLE_IMPORT ? import->set == SET_UNKNOWN
                                    : may_come_from_unknown_opcode(cursor, import))
        return lose_pattern(cursor, result);
    return import->role == ROLE_IMPORT || stop_cursor(cursor, "names a set that no OpExtInstImport defines");
}

static bool decode_extended(operand_cursor *cursor, operand *result) {
    uint8_t set = tracked(cursor->tracker, cursor_word(cursor, cursor->at - 1))->set;
    result->kind = USH_SPIRV_OPERAND_EXTENDED;
    result->entry = set == SET_UNKNOWN_NON_SEMANTIC ? NULL : find_value(set, result->value);
    /* A non-semantic instruction takes only ids, and may take more in a later version of its set. */
    if (set == SET_UNKNOWN_NON_SEMANTIC || ushi_spirv_groups[set].flags & IS_NON_SEMANTIC)
        cursor->after_patterns = KIND_ID;
    else if (!result->entry)
        return lose_pattern(cursor, result);
    return !result->entry || enter_pattern(cursor, result->entry->pattern, 0, 0);
}

static bool decode_opcode(operand_cursor *cursor, operand *result) {
    const grammar_entry *entry = find_opcode(result->value);
    result->kind = USH_SPIRV_OPERAND_OPCODE;
    if (!entry)
        return lose_pattern(cursor, result);
    if (!is_operation(entry))
        return stop_cursor(cursor, "names an opcode that is not an operation");
    result->entry = entry;
    return enter_pattern(cursor, entry->pattern + 2U, 0, 0);
}

bool ushi_spirv_decode_operand(operand_cursor *cursor, uint32_t kind, operand *result) {
    if (kind >= KIND_FIRST_ENUM)
        return decode_enum(cursor, (uint8_t)(kind - KIND_FIRST_ENUM), result);
    switch (kind) {
    case KIND_TYPE:
    case KIND_RESULT:
    case KIND_ID:
        result->kind = kind == KIND_TYPE     ? USH_SPIRV_OPERAND_RESULT_TYPE
                       : kind == KIND_RESULT ? USH_SPIRV_OPERAND_RESULT
                                             : USH_SPIRV_OPERAND_ID;
        return result->value || stop_cursor(cursor, "has an id of 0");
    case KIND_FLOAT:
        result->kind = USH_SPIRV_OPERAND_NUMBER;
        result->number = (number_type){USH_SPIRV_NUMBER_FLOAT32, 32};
        return true;
    case KIND_STRING: return decode_string(cursor, result);
    case KIND_CONSTANT:
    case KIND_CASE: return decode_typed_number(cursor, kind, result);
    case KIND_SET: return decode_set(cursor, result);
    case KIND_EXTENDED: return decode_extended(cursor, result);
    case KIND_OPCODE: return decode_opcode(cursor, result);
    case KIND_RAW: return true;
    default: return stop_cursor(cursor, "has more words than its operands take");
    }
}

bool ushi_spirv_has_unknown_enum(const ush_spirv_tracker *tracker, instruction inst,
                                 const grammar_entry *entry) {
    operand_cursor cursor;
    operand found;
    operands_begin(&cursor, tracker, inst, entry, 1);
    while (next_operand(&cursor, &found))
        if (found.is_unknown && found.group)
            return true;
    return false;
}

/* The public cursor holds ours as opaque words. */
_Static_assert(sizeof(operand_cursor) <= sizeof((ush_spirv_operands *)0)->state, "the state must fit");

void ush_spirv_operands_begin(ush_spirv_operands *operands, const ush_spirv_tracker *tracker,
                              const ush_spirv_instruction *given) {
    operand_cursor cursor = {0};
    operands_begin(&cursor, tracker ? tracker : &ushi_spirv_no_tracker,
                   (instruction){given->data, given->opcode, MAX(given->word_count, 1)},
                   given->provisional ? NULL : find_opcode(given->opcode), 1);
    cursor.big_endian = given->big_endian;
    operands->instruction = *given;
    memcpy(operands->state, &cursor, sizeof cursor);
}

bool ush_spirv_next_operand(ush_spirv_operands *operands, ush_spirv_operand *result) {
    operand_cursor cursor;
    operand found;
    memcpy(&cursor, operands->state, sizeof cursor);
    bool has_next = !cursor.problem && next_operand(&cursor, &found);
    memcpy(operands->state, &cursor, sizeof cursor);
    if (!has_next)
        return false;
    uint64_t high_word = found.number.width > 32 ? cursor_word(&cursor, found.first + 1) : 0;
    *result = (ush_spirv_operand){.kind = found.kind,
                                  .first_word = found.first,
                                  .word_count = found.count,
                                  .value = found.value,
                                  .enum_kind =
                                      found.group ? entry_name(find_value(GROUP_GROUP, found.group)) : NULL,
                                  .name = entry_name(found.entry),
                                  .number = ushi_spirv_number(found.number, high_word << 32 | found.value)};
    return true;
}

ush_status ush_spirv_operands_end(const ush_spirv_operands *operands, ush_error *error) {
    job work;
    ushi_job_begin(&work, NULL, error);
    operand_cursor cursor;
    memcpy(&cursor, operands->state, sizeof cursor);
    if (cursor.problem)
        ushi_spirv_bad_instruction(&work, operands->instruction.offset,
                                   ush_spirv_opcode_name(operands->instruction.opcode), cursor.problem);
    return ushi_job_end(&work);
}
