/* Encodes operands, by the same grammar patterns that decode them. */
#include "spirv/assemble/ids.h"

/* ---- Literals ---- */

bool ushi_spirv_read_number(assembler *state, span digits, number_type type, uint64_t *words) {
    literal_verdict verdict = ushi_spirv_parse_number(digits, type, words);
    if (LIKELY(!verdict))
        return true;
    if (verdict == LITERAL_MALFORMED)
        return ushi_spirv_expected(state,
                                   is_integer(type) ? "an integer" : "a number such as 1.5 or 0x1.8p+0");
    const char *kind = type.format == USH_SPIRV_NUMBER_UNSIGNED ? "unsigned integer"
                       : is_integer(type)                       ? "signed integer"
                                                                : "float";
    return MALFORMED(state->job, offset_in_text(state, digits.data),
                     "expected a number that this %u-bit %s can hold%s, but found '%.*s'", type.width, kind,
                     verdict == LITERAL_INEXACT ? " exactly" : "", QUOTED(digits));
}

static bool encode_number(assembler *state, span digits, number_type type) {
    /* Nearly all are small integers, which any type of 32 bits holds. */
    uint64_t words = digits.length == 1 && *digits.data == '0' ? 0 : plain_number(digits);
    if (words != USH_NONE && type.width == 32 && is_integer(type))
        return emit_word(state, (uint32_t)words);
    return ushi_spirv_read_number(state, digits, type, &words) && emit_word(state, (uint32_t)words) &&
           (type.width <= 32 || emit_word(state, (uint32_t)(words >> 32)));
}

static bool encode_typed_number(assembler *state, uint32_t kind) {
    const assembled_id *type = ID_FIND(&state->ids, assembled_id, word_at(current_instruction(state), 1));
    if (kind == KIND_CASE)
        type = ID_FIND(&state->ids, assembled_id, type->type);
    if (kind == KIND_CASE ? is_integer(type->number) : type->number.format != USH_SPIRV_NUMBER_NONE)
        return encode_number(state, state->reader.token, type->number);
    return MALFORMED(state->job, offset_in_text(state, state->reader.token.data),
                     "expected the %s of %s to be %s of up to 64 bits, defined before this number",
                     kind == KIND_CASE ? "selector" : "type", entry_name(state->opcode),
                     kind == KIND_CASE ? "an integer" : "an integer or a float");
}

/* A backslash keeps the character after it. */
static char *unescape(char *to, const char *at, const char *end, bool is_crlf) {
    while (at < end) {
        size_t run = is_crlf ? strcspn(at, "\"\\\r") : length_to_string_stop(at);
        to = put_bytes(to, at, run);
        at += run;
        if (at == end)
            break;
        at += *at == '\\';
        at += is_crlf && at[0] == '\r' && at[1] == '\n';
        if (at == end)
            return NULL;
        *to++ = *at++;
    }
    return to;
}

static bool encode_string(assembler *state) {
    span token = state->reader.token;
    if (*token.data != '"')
        return ushi_spirv_expected(state, "a string in double quotes");
    if (!VECTOR_RESERVE(&state->job->scratch, &state->words, (uint32_t)(token.length / 4 + 2)))
        return false;
    const char *last = token.data + token.length - 1;
    char *bytes = (char *)&state->words.items[state->words.count];
    char *end =
        last > token.data && *last == '"' ? unescape(bytes, token.data + 1, last, state->is_crlf) : NULL;
    if (!end)
        return MALFORMED(state->job, offset_in_text(state, token.data),
                         "expected this string to end with a double quote, and a blank after it");
    memset(end, 0, 4);
    state->words.count += (uint32_t)(end - bytes) / 4 + 1;
    return true;
}

static bool encode_free_operand(assembler *state) {
    span token = state->reader.token;
    switch (*token.data) {
    case '!': return encode_number(state, (span){token.data + 1, token.length - 1}, UNSIGNED_WORD);
    case '"': return encode_string(state);
    case '%': return ushi_spirv_emit_id(state, token);
    default: break;
    }
    if (!is_digit(*token.data) && *token.data != '-' && *token.data != '+' && *token.data != '.')
        return ushi_spirv_expected(state, "a number, a string or an id among raw words");
    uint8_t format = memchr(token.data, '.', token.length) ? USH_SPIRV_NUMBER_FLOAT32
                     : *token.data == '-'                  ? USH_SPIRV_NUMBER_SIGNED
                                                           : USH_SPIRV_NUMBER_UNSIGNED;
    return encode_number(state, token, (number_type){format, 32});
}

bool ushi_spirv_assemble_free_operand(assembler *state) {
    if (!encode_free_operand(state))
        return false;
    next_token(&state->reader);
    return true;
}

/* ---- Names of the grammar ---- */

static bool expect_parameters(assembler *state, operand_cursor *cursor, uint32_t pattern, uint32_t group,
                              uint32_t bits) {
    return (!pattern && !bits) || enter_pattern(cursor, pattern, (uint8_t)group, bits) ||
           ushi_spirv_expected(state, "operands that nest less deeply");
}

static const grammar_entry *require_name(assembler *state, uint32_t group, span name) {
    const grammar_entry *entry = find_listed_name(state, group, name);
    if (!entry)
        ushi_spirv_unknown_name(state, group, name);
    return entry;
}

static bool encode_named(assembler *state, operand_cursor *cursor, uint32_t group) {
    const grammar_entry *entry = require_name(state, group, state->reader.token);
    return entry && emit_word(state, entry->value) && expect_parameters(state, cursor, entry->pattern, 0, 0);
}

static bool encode_mask(assembler *state, operand_cursor *cursor, uint32_t group) {
    const char *end = state->reader.token.data + state->reader.token.length;
    uint32_t bits = 0;
    for (const char *at = state->reader.token.data; at <= end;) {
        const char *bar = memchr(at, '|', (size_t)(end - at));
        span name = {at, (size_t)((bar ? bar : end) - at)};
        const grammar_entry *entry = require_name(state, group, name);
        if (!entry)
            return false;
        bits |= entry->value;
        at += name.length + 1;
    }
    return emit_word(state, bits) &&
           expect_parameters(state, cursor, 0, group,
                             ushi_spirv_groups[group].flags & HAS_PARAMETERS ? bits : 0);
}

static const assembled_id *last_id_record(const assembler *state) {
    return ID_FIND(&state->ids, assembled_id, load32(&state->words.items[state->words.count - 1]));
}

static bool encode_set(assembler *state) {
    span token = state->reader.token;
    return *token.data == '%' && ushi_spirv_emit_id(state, token) &&
                   last_id_record(state)->roles & DEFINED_AS_IMPORT
               ? true
               : ushi_spirv_expected(state, "the id of an earlier OpExtInstImport");
}

static bool encode_extended(assembler *state, operand_cursor *cursor) {
    uint8_t set = last_id_record(state)->set;
    bool is_known = set <= LAST_SET;
    bool takes_ids =
        is_known ? ushi_spirv_groups[set].flags & IS_NON_SEMANTIC : set == SET_UNKNOWN_NON_SEMANTIC;
    span token = state->reader.token;
    cursor->after_patterns = takes_ids ? KIND_ID : KIND_END;
    if (!is_digit(*token.data))
        return is_known ? encode_named(state, cursor, set)
                        : ushi_spirv_expected(state, "a number, as the names of this set are not known,");
    /* This number is decimal even with zeros before it. */
    while (token.length > 1 && *token.data == '0' && is_digit(token.data[1]))
        token = (span){token.data + 1, token.length - 1};
    uint64_t number;
    if (!ushi_spirv_read_number(state, token, UNSIGNED_WORD, &number) || !emit_word(state, (uint32_t)number))
        return false;
    const grammar_entry *entry = is_known ? find_value(set, (uint32_t)number) : NULL;
    return takes_ids ||
           (entry ? expect_parameters(state, cursor, entry->pattern, 0, 0) : leave_grammar(cursor));
}

static bool encode_operation(assembler *state, operand_cursor *cursor) {
    char name[96] = "Op";
    size_t length = MIN(state->reader.token.length, sizeof name - 2);
    memcpy(name + 2, state->reader.token.data, length);
    const grammar_entry *entry = ushi_spirv_find_name(GROUP_OP, name, length + 2);
    entry = entry ? find_opcode(entry->value) : NULL;
    if (!entry || !is_operation(entry))
        return ushi_spirv_expected(state, "an operation with no 'Op', such as IAdd,");
    return emit_word(state, entry->value) && expect_parameters(state, cursor, entry->pattern + 2U, 0, 0);
}

/* ---- Patterns ---- */

static COLD bool expected_kind(assembler *state, uint32_t kind) {
    static const char *const kinds[] = {[KIND_TYPE] = "the id of a type",
                                        [KIND_ID] = "an id such as %name",
                                        [KIND_SET] = "the id of an import",
                                        [KIND_INTEGER] = "an integer",
                                        [KIND_STRING] = "a string in double quotes",
                                        [KIND_EXTENDED] = "an extended instruction",
                                        [KIND_OPCODE] = "an operation with no 'Op', such as IAdd,"};
    return ushi_spirv_expected(state, kind >= KIND_FIRST_ENUM
                                          ? entry_name(find_value(GROUP_GROUP, kind - KIND_FIRST_ENUM))
                                          : NAME_IN(kinds, kind, "a number"));
}

static bool encode_operand(assembler *state, operand_cursor *cursor, uint32_t kind) {
    if (kind >= KIND_FIRST_ENUM) {
        uint32_t group = kind - KIND_FIRST_ENUM;
        return (ushi_spirv_groups[group].flags & IS_MASK ? encode_mask : encode_named)(state, cursor, group);
    }
    switch (kind) {
    case KIND_INTEGER: return encode_number(state, state->reader.token, UNSIGNED_WORD);
    case KIND_FLOAT:
        return encode_number(state, state->reader.token, (number_type){USH_SPIRV_NUMBER_FLOAT32, 32});
    case KIND_STRING: return encode_string(state);
    case KIND_CONSTANT:
    case KIND_CASE: return encode_typed_number(state, kind);
    case KIND_SET: return encode_set(state);
    case KIND_EXTENDED: return encode_extended(state, cursor);
    case KIND_OPCODE: return encode_operation(state, cursor);
    case KIND_RAW: return encode_free_operand(state);
    default: return expected_kind(state, kind);
    }
}

static bool encode_immediate(assembler *state, operand_cursor *cursor, uint32_t kind, span result) {
    return encode_free_operand(state) && (kind != KIND_TYPE || ushi_spirv_emit_id(state, result)) &&
           leave_grammar(cursor);
}

bool ushi_spirv_assemble_operands(assembler *state, span result, uint32_t pattern) {
    operand_cursor cursor;
    operands_begin(&cursor, NULL, current_instruction(state), state->is_provisional ? NULL : state->opcode,
                   1);
    cursor.pattern = (uint16_t)pattern;
    for (;;) {
        uint32_t item = ushi_spirv_patterns[cursor.pattern];
        if (item == KIND_END && cursor.depth)
            item = ushi_spirv_resume_pattern(&cursor);
        if (item != KIND_END)
            cursor.pattern = (uint16_t)(cursor.pattern + 1U - (item >> BACK_SHIFT));
        else if (cursor.after_patterns != KIND_END)
            item = cursor.after_patterns | (uint32_t)OPTIONAL;
        else
            return true;

        uint32_t kind = item & KIND_BITS;
        if (at_end_of_operands(&state->reader))
            return item & OPTIONAL || expected_kind(state, kind);
        char opening = *state->reader.token.data;
        bool is_encoded = opening == '%' && kind <= KIND_ID ? ushi_spirv_emit_id(state, state->reader.token)
                          : opening == '!'                  ? encode_immediate(state, &cursor, kind, result)
                                                            : encode_operand(state, &cursor, kind);
        if (!is_encoded)
            return false;
        next_token(&state->reader);
    }
}
