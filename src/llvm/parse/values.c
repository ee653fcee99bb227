/* Named values and constants. */
#include "base/text/number.h"
#include "llvm/parse/parser.h"

uint32_t ushi_llvm_new_value(llvm_parser *parser, ush_llvm_value_kind kind, uint32_t type) {
    ush_llvm_value *value = VECTOR_ADD(parser->memory, &parser->module->values);
    if (value) {
        *value = (ush_llvm_value){.kind = kind, .type = type, .name = NO_STRING};
        return parser->module->values.count - 1;
    }
    ushi_llvm_stop(parser);
    return 0;
}

/* For two functions, the first place where they differ says more than two long types cut short. */
static uint32_t report_mismatch(llvm_parser *parser, const char *at, const symbol *named, uint32_t used,
                                uint32_t other) {
    const char *elsewhere = named->is_defined ? "defined" : "used earlier";
    const ush_llvm_type *a = ush_llvm_type_at(parser->module, type_in(parser, used)->element);
    const ush_llvm_type *b = ush_llvm_type_at(parser->module, type_in(parser, other)->element);
    if (a && b && a->kind == USH_LLVM_TYPE_FUNCTION && b->kind == USH_LLVM_TYPE_FUNCTION) {
        if (a->member_count != b->member_count)
            return PARSE_ERROR(parser, at, "%.*s has %u arguments here, but is %s with %u", SPELLING(named),
                               a->member_count, elsewhere, b->member_count);
        for (uint32_t i = 0; i < a->member_count; i++)
            if (a->members[i] != b->members[i])
                return PARSE_ERROR(parser, at, "argument %u of %.*s is %s here, but is %s as %s", i + 1,
                                   SPELLING(named), ushi_llvm_spell_type(parser, a->members[i]).text,
                                   elsewhere, ushi_llvm_spell_type(parser, b->members[i]).text);
    }
    return PARSE_ERROR(parser, at, "%.*s is used as %s here, but is %s as %s", SPELLING(named),
                       ushi_llvm_spell_type(parser, used).text, elsewhere,
                       ushi_llvm_spell_type(parser, other).text);
}

static symbol_table *table_for(llvm_parser *parser, const token *name) {
    return name->kind == TOKEN_GLOBAL ? &parser->globals : &parser->locals;
}

uint32_t ushi_llvm_named_value(llvm_parser *parser, const token *name, uint32_t type) {
    symbol *named = ushi_llvm_symbol(parser, table_for(parser, name), name);
    if (!named)
        return 0;
    if (named->is_block)
        return PARSE_ERROR(parser, name->at, "%.*s is a block, not a value", SPELLING(name));
    if (named->index == USH_NONE)
        named->index = ushi_llvm_new_value(
            parser, name->kind == TOKEN_GLOBAL ? USH_LLVM_VALUE_VARIABLE : USH_LLVM_VALUE_INSTRUCTION, type);
    uint32_t known = type_index_of(parser, named->index);
    return known == type ? named->index : report_mismatch(parser, name->at, named, type, known);
}

uint32_t ushi_llvm_define_value(llvm_parser *parser, const token *name, ush_llvm_value_kind kind,
                                uint32_t type, uint32_t index) {
    symbol *named = ushi_llvm_define(parser, table_for(parser, name), name);
    if (!named)
        return 0;
    if (named->is_block)
        return PARSE_ERROR(parser, named->at, "%.*s is a value, not a block", SPELLING(named));
    if (named->index == USH_NONE)
        named->index = ushi_llvm_new_value(parser, kind, type);
    else if (type_index_of(parser, named->index) != type)
        return report_mismatch(parser, named->at, named, type_index_of(parser, named->index), type);
    if (parser->job->status)
        return 0;
    ush_llvm_value *value = &parser->module->values.items[named->index];
    value->kind = kind;
    value->index = index;
    if (name->number == USH_NONE)
        value->name = ushi_llvm_keep_name(parser, name);
    if (name->kind != TOKEN_GLOBAL && name->number != USH_NONE)
        parser->next_number = name->number + 1;
    return named->index;
}

/* ---- Each constant is kept once ---- */

static view parts_of(const ush_llvm_value *constant) {
    switch (constant->kind) {
    case USH_LLVM_VALUE_AGGREGATE:
        return (view){(const uint8_t *)constant->as.elements, constant->count * sizeof(uint32_t), 0};
    case USH_LLVM_VALUE_DATA:
        return (view){(const uint8_t *)constant->as.data, constant->count * sizeof(uint64_t), 0};
    default:
        return (view){(const uint8_t *)constant->as.expression->operands,
                      constant->as.expression->operand_count * sizeof(uint32_t), 0};
    }
}

/* Everything that distinguishes it from other constants with the same parts. */
static uint64_t identity_of(const ush_llvm_value *constant) {
    const ush_llvm_instruction *expression =
        constant->kind == USH_LLVM_VALUE_EXPRESSION ? constant->as.expression : NULL;
    uint32_t operation = expression ? (uint32_t)expression->flags << 12 | (uint32_t)expression->variant << 6 |
                                          expression->opcode
                                    : 0;
    return (uint64_t)constant->type << 32 | operation << 4 | constant->kind;
}

typedef struct constant_query {
    const ush_llvm_value *values, *wanted;
} constant_query;

static bool constant_matches(const void *opaque, uint32_t index) {
    const constant_query *query = opaque;
    if (identity_of(&query->values[index]) != identity_of(query->wanted))
        return false;
    view a = parts_of(&query->values[index]), b = parts_of(query->wanted);
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

/* Only for a constant that has parts. */
static uint32_t keep_constant(llvm_parser *parser, ush_llvm_value constant) {
    if (parser->job->status)
        return 0;
    view parts = parts_of(&constant);
    uint64_t hash =
        hash_bytes(hash_mix(parser->constants.seed, identity_of(&constant)), parts.data, parts.size);
    constant_query query = {parser->module->values.items, &constant};
    table_slot *slot = table_locate(&parser->constants, hash, constant_matches, &query);
    if (slot->index_plus_one)
        return slot_index(slot);
    constant.name = NO_STRING;
    if (!VECTOR_PUSH(parser->memory, &parser->module->values, constant))
        return 0;
    table_fill(&parser->constants, slot, hash, parser->module->values.count - 1);
    return parser->module->values.count - 1;
}

typedef struct plain_query {
    const ush_llvm_value *values;
    ush_llvm_value_kind kind;
    uint32_t type;
    uint64_t bits;
} plain_query;

static inline bool plain_matches(const void *opaque, uint32_t index) {
    const plain_query *query = opaque;
    const ush_llvm_value *known = &query->values[index];
    return known->kind == query->kind && known->type == query->type && known->as.bits == query->bits;
}

static uint32_t plain_constant(llvm_parser *parser, ush_llvm_value_kind kind, uint32_t type, uint64_t bits) {
    if (parser->job->status)
        return 0;
    uint64_t hash = hash_mix(hash_mix(parser->constants.seed, (uint64_t)type << 32 | kind), bits);
    plain_query query = {parser->module->values.items, kind, type, bits};
    table_slot *slot = table_locate(&parser->constants, hash, plain_matches, &query);
    if (slot->index_plus_one)
        return slot_index(slot);
    uint32_t index = ushi_llvm_new_value(parser, kind, type);
    if (index) {
        parser->module->values.items[index].as.bits = bits;
        table_fill(&parser->constants, slot, hash, index);
    }
    return index;
}

uint32_t ushi_llvm_integer_constant(llvm_parser *parser, uint32_t type, uint64_t bits) {
    if (type != parser->i32_type || bits >= SMALL_CONSTANTS)
        return plain_constant(parser, USH_LLVM_VALUE_INTEGER, type, bits);
    uint32_t *known = &parser->small_constants[bits];
    return LIKELY(*known) ? *known : (*known = plain_constant(parser, USH_LLVM_VALUE_INTEGER, type, bits));
}

uint32_t ushi_llvm_undef_constant(llvm_parser *parser, uint32_t type) {
    return plain_constant(parser, USH_LLVM_VALUE_UNDEF, type, 0);
}

static uint32_t zero_of(llvm_parser *parser, uint32_t type) {
    ush_llvm_type_kind kind = type_in(parser, type)->kind;
    if (kind == USH_LLVM_TYPE_INTEGER)
        return ushi_llvm_integer_constant(parser, type, 0);
    return plain_constant(parser, is_float_kind(kind) ? USH_LLVM_VALUE_FLOAT : USH_LLVM_VALUE_NULL, type, 0);
}

/* ---- Numbers ---- */

/* A hex float is the bits of a double, whatever its type. A NaN keeps the top of its payload. */
static uint64_t narrow_double(uint64_t bits, float_format format) {
    uint64_t sign = bits >> 63 << (format.exponent_bits + format.fraction_bits),
             fraction = low_bits(bits, 52);
    int biased = (int)(bits >> 52 & 0x7ff);
    if (biased < 0x7ff)
        return sign | ushi_round_to_format(format, fraction | (uint64_t)(biased > 0) << 52,
                                           MAX(biased, 1) - 1075, false);
    uint64_t payload = fraction >> (52 - format.fraction_bits);
    if (fraction && !payload)
        payload = UINT64_C(1) << (format.fraction_bits - 1);
    return sign | low_bits(UINT64_MAX, format.exponent_bits) << format.fraction_bits | payload;
}

static bool read_hex_bits(const char *at, const char *end, unsigned most_digits, uint64_t *bits) {
    if (at == end || (size_t)(end - at) > most_digits)
        return false;
    for (*bits = 0; at < end && hex_digit_value(*at) >= 0; at++)
        *bits = *bits << 4 | (uint64_t)hex_digit_value(*at);
    return at == end;
}

static uint64_t parse_float(llvm_parser *parser, uint32_t type) {
    const token *number = &parser->lexer.token;
    ush_llvm_type_kind kind = type_in(parser, type)->kind;
    float_format format = kind == USH_LLVM_TYPE_HALF    ? HALF_FORMAT
                          : kind == USH_LLVM_TYPE_FLOAT ? FLOAT_FORMAT
                                                        : DOUBLE_FORMAT;
    uint64_t bits = 0, as_double = 0;
    if (memcmp(number->at, "0xH", 3) == 0) {
        if (kind != USH_LLVM_TYPE_HALF || !read_hex_bits(number->at + 3, number->end, 4, &bits))
            return PARSE_ERROR(parser, number->at, "0xH goes with four hex digits and the type half");
        advance(parser);
        return bits;
    }
    if (memcmp(number->at, "0x", 2) == 0) {
        if (!read_hex_bits(number->at + 2, number->end, 16, &as_double))
            return ushi_llvm_expected(parser, "up to 16 hex digits");
        bits = narrow_double(as_double, format);
        /* Most likely these are a float's own bits, and taking them as a double's would give zero. */
        if (low_bits(as_double, 63) && !low_bits(bits, format.exponent_bits + format.fraction_bits))
            return PARSE_ERROR(parser, number->at,
                               "%.*s is too small for its type: a hex float has the 64 bits of a double",
                               SPELLING(number));
    } else if (ushi_parse_decimal(number->at, format, &bits) != number->end) {
        return ushi_llvm_expected(parser, "a floating-point number");
    }
    if (!is_finite_in(format, bits) && is_finite_in(DOUBLE_FORMAT, as_double))
        return PARSE_ERROR(parser, number->at, "%.*s is too large for %s", SPELLING(number),
                           ushi_llvm_spell_type(parser, type).text);
    advance(parser);
    return bits;
}

/* ---- Aggregates ---- */

static bool is_data_element(const ush_llvm_type *type) {
    if (type->kind == USH_LLVM_TYPE_INTEGER)
        return type->count >= 8 && !(type->count & (type->count - 1));
    return type->kind == USH_LLVM_TYPE_FLOAT || type->kind == USH_LLVM_TYPE_DOUBLE;
}

/* Builds it in the canonical form that LLVM gives it, which other readers of bitcode expect. */
static uint32_t make_aggregate(llvm_parser *parser, uint32_t type, uint32_t base) {
    ush_llvm_value whole = {.kind = USH_LLVM_VALUE_AGGREGATE, .type = type};
    const uint32_t *elements = whole.as.elements = ushi_llvm_pop_list(parser, base, &whole.count);
    const ush_llvm_type *element_type = ush_llvm_type_at(parser->module, type_in(parser, type)->element);
    bool all_zero = true, all_undef = true, is_data = element_type && is_data_element(element_type);
    for (uint32_t i = 0; i < whole.count; i++) {
        const ush_llvm_value *element = &parser->module->values.items[elements[i]];
        bool is_number = element->kind == USH_LLVM_VALUE_INTEGER || element->kind == USH_LLVM_VALUE_FLOAT;
        all_zero &= element->kind == USH_LLVM_VALUE_NULL || (is_number && !element->as.bits);
        all_undef &= element->kind == USH_LLVM_VALUE_UNDEF;
        is_data &= is_number;
    }
    if (all_zero || all_undef)
        return plain_constant(parser, all_zero ? USH_LLVM_VALUE_NULL : USH_LLVM_VALUE_UNDEF, type, 0);
    uint64_t *data = is_data ? ARENA_ARRAY(parser->memory, uint64_t, whole.count) : NULL;
    if (data) {
        for (uint32_t i = 0; i < whole.count; i++)
            data[i] = parser->module->values.items[elements[i]].as.bits;
        whole.kind = USH_LLVM_VALUE_DATA;
        whole.as.data = data;
    }
    return keep_constant(parser, whole);
}

static uint32_t end_aggregate(llvm_parser *parser, const char *at, uint32_t type, uint32_t base) {
    const ush_llvm_type *whole = type_in(parser, type);
    uint32_t count = parser->stack.count - base;
    if (count != (whole->kind == USH_LLVM_TYPE_STRUCT ? whole->member_count : whole->count))
        return PARSE_ERROR(parser, at, "there are %u elements here, which %s does not have", count,
                           ushi_llvm_spell_type(parser, type).text);
    return make_aggregate(parser, type, base);
}

static uint32_t parse_aggregate(llvm_parser *parser, uint32_t type) {
    static const char marks[][3] = {
        [USH_LLVM_TYPE_ARRAY] = "[]", [USH_LLVM_TYPE_VECTOR] = "<>", [USH_LLVM_TYPE_STRUCT] = "{}"};
    const ush_llvm_type whole = *ushi_llvm_complete_type(parser, type);
    const char *at = here(parser);
    uint32_t base = parser->stack.count;
    if ((whole.is_packed && !expect(parser, '<')) || !expect(parser, marks[whole.kind][0]))
        return 0;
    for (uint32_t i = 0; i ? accept(parser, ',') : !sees(parser, marks[whole.kind][1]); i++) {
        const char *element_at = here(parser);
        uint32_t wanted = ushi_llvm_member_type(parser->module, type, i),
                 stated = ushi_llvm_parse_type(parser);
        if (wanted != USH_NONE)
            ushi_llvm_require_type(parser, element_at, stated, wanted);
        push(parser, ushi_llvm_parse_constant(parser, stated));
    }
    if (!expect(parser, marks[whole.kind][1]) || (whole.is_packed && !expect(parser, '>')))
        return 0;
    return end_aggregate(parser, at, type, base);
}

static uint32_t parse_characters(llvm_parser *parser, uint32_t type) {
    const char *at = here(parser);
    uint32_t byte = parser->byte_type, base = parser->stack.count;
    ush_llvm_string string = ushi_llvm_parse_string(parser);
    if (!ushi_llvm_require_type(
            parser, at, ushi_llvm_simple_type(parser->module, USH_LLVM_TYPE_ARRAY, string.length, byte),
            type))
        return 0;
    for (size_t i = 0; i < string.length; i++)
        push(parser, ushi_llvm_integer_constant(parser, byte, (uint8_t)string.data[i]));
    return make_aggregate(parser, type, base);
}

uint32_t ushi_llvm_parse_expression(llvm_parser *parser) {
    const char *at = here(parser);
    uint32_t opcode = known_word(parser), base = parser->stack.count;
    ush_llvm_instruction *expression = ARENA_ARRAY(parser->memory, ush_llvm_instruction, 1);
    if (!expression || opcode >= ATTRIBUTE_WORDS)
        return ushi_llvm_expected(parser, "a value");
    *expression = blank_instruction(NULL);
    expression->opcode = (ush_llvm_opcode)opcode;
    advance(parser);
    if (!ushi_llvm_parse_operation(parser, expression, true))
        return PARSE_ERROR(parser, at, "expected a value, but found '%s'",
                           ush_llvm_opcode_name(expression->opcode));
    expression->operands = ushi_llvm_pop_list(parser, base, &expression->operand_count);
    return keep_constant(parser, (ush_llvm_value){.kind = USH_LLVM_VALUE_EXPRESSION,
                                                  .type = expression->type,
                                                  .as.expression = expression});
}

/* USH_NONE if the word is not a constant. Not inlined, to keep its stack frame out of the recursion. */
static uint32_t accept_literal_word(llvm_parser *parser, uint32_t type) {
    if (accept_word(parser, "undef"))
        return ushi_llvm_undef_constant(parser, type);
    if (accept_word(parser, "zeroinitializer") ||
        (type_in(parser, type)->kind == USH_LLVM_TYPE_POINTER && accept_word(parser, "null")))
        return zero_of(parser, type);
    if (accept_word(parser, "c"))
        return parse_characters(parser, type);
    bool is_true = accept_word(parser, "true");
    return is_true || accept_word(parser, "false")
               ? ushi_llvm_integer_constant(parser, parser->bool_type, is_true)
               : USH_NONE;
}

static uint32_t parse_constant_word(llvm_parser *parser, uint32_t type) {
    const char *at = here(parser);
    uint32_t value = accept_literal_word(parser, type);
    if (value == USH_NONE)
        value = ushi_llvm_parse_expression(parser);
    ushi_llvm_require_type(parser, at, type_index_of(parser, value), type);
    return value;
}

static NO_INLINE uint32_t parse_name_as_value(llvm_parser *parser, uint32_t type) {
    uint32_t value = ushi_llvm_named_value(parser, &parser->lexer.token, type);
    advance(parser);
    return value;
}

uint32_t ushi_llvm_parse_constant(llvm_parser *parser, uint32_t type) {
    const ush_llvm_type *shape = type_in(parser, type);
    if (!can_be_stored(shape))
        return PARSE_ERROR(parser, here(parser), "no constant has the type %s",
                           ushi_llvm_spell_type(parser, type).text);
    if (sees(parser, TOKEN_NUMBER) && shape->kind == USH_LLVM_TYPE_INTEGER)
        return ushi_llvm_integer_constant(parser, type,
                                          ushi_llvm_parse_integer(parser, (unsigned)shape->count));
    if (sees(parser, TOKEN_NUMBER) && is_float_kind(shape->kind))
        return plain_constant(parser, USH_LLVM_VALUE_FLOAT, type, parse_float(parser, type));
    if (sees(parser, TOKEN_GLOBAL))
        return parse_name_as_value(parser, type);
    uint32_t value = 0;
    if (ushi_llvm_nest(parser)) {
        if (sees(parser, TOKEN_WORD))
            value = parse_constant_word(parser, type);
        else if (shape->kind >= USH_LLVM_TYPE_ARRAY && !sees(parser, TOKEN_LOCAL))
            value = parse_aggregate(parser, type);
        else
            ushi_llvm_expected(parser,
                               sees(parser, TOKEN_LOCAL) ? "a constant" : "a value of the stated type");
    }
    parser->depth--;
    return value;
}

uint32_t ushi_llvm_parse_value(llvm_parser *parser, uint32_t type) {
    if (!sees(parser, TOKEN_LOCAL))
        return ushi_llvm_parse_constant(parser, type);
    uint32_t value = known_local(parser, parser->lexer.token.number, type);
    if (value == USH_NONE)
        return parse_name_as_value(parser, type);
    advance(parser);
    return value;
}
