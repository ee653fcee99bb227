/* What an instruction and a constant expression can both do. An expression has parentheses, and states the
 * type of every operand. */
#include "llvm/bitstream/codes.h"
#include "llvm/parse/parser.h"

typedef struct operation_parser {
    llvm_parser *parser;
    ush_llvm_instruction *operation;
    bool is_constant;
    const char *at; /* Of the last operand. */
} operation_parser;

/* Returns the operand's type. */
static uint32_t take_operand(operation_parser *state) {
    llvm_parser *parser = state->parser;
    state->at = here(parser);
    uint32_t type = ushi_llvm_parse_type(parser);
    push(parser,
         state->is_constant ? ushi_llvm_parse_constant(parser, type) : ushi_llvm_parse_value(parser, type));
    return type;
}

static uint32_t take_next_operand(operation_parser *state) {
    expect(state->parser, ',');
    return take_operand(state);
}

static void take_operand_of_type(operation_parser *state, uint32_t type) {
    uint32_t stated = take_next_operand(state);
    ushi_llvm_require_type(state->parser, state->at, stated, type);
}

static bool require(operation_parser *state, bool holds, uint32_t type, const char *what) {
    return holds || PARSE_ERROR(state->parser, state->at, "%s takes %s here, not %s",
                                ush_llvm_opcode_name(state->operation->opcode), what,
                                ushi_llvm_spell_type(state->parser, type).text);
}

static bool works_on_floats(ush_llvm_opcode opcode) {
    return (opcode >= USH_LLVM_FADD && opcode <= USH_LLVM_FREM) || opcode == USH_LLVM_FCMP;
}

static uint32_t allowed_flags(ush_llvm_opcode opcode) {
    if (works_on_floats(opcode))
        return FAST_MATH_FLAGS;
    if (opcode <= USH_LLVM_MUL || opcode == USH_LLVM_SHL)
        return USH_LLVM_NO_UNSIGNED_WRAP | USH_LLVM_NO_SIGNED_WRAP;
    if (opcode <= USH_LLVM_SDIV || opcode == USH_LLVM_LSHR || opcode == USH_LLVM_ASHR)
        return USH_LLVM_EXACT;
    return opcode == USH_LLVM_GETELEMENTPTR ? USH_LLVM_IN_BOUNDS : 0;
}

static void take_modifiers(llvm_parser *parser, ush_llvm_instruction *operation) {
    uint32_t allowed = allowed_flags(operation->opcode);
    for (const char *at = here(parser); allowed; at = here(parser)) {
        uint32_t bit = accept_word(parser, "fast")
                           ? lowest_bit(USH_LLVM_FAST)
                           : ushi_llvm_accept_keyword(parser, KEYWORDS_INSTRUCTION_FLAG, 0);
        if (bit == USH_NONE)
            break;
        if (!(allowed >> bit & 1))
            (void)PARSE_ERROR(parser, at, "%s does not take this flag",
                              ush_llvm_opcode_name(operation->opcode));
        operation->flags |= (uint16_t)(1U << bit == USH_LLVM_FAST ? FAST_MATH_FLAGS : 1U << bit);
    }
    if (operation->opcode != USH_LLVM_ICMP && operation->opcode != USH_LLVM_FCMP)
        return;
    bool is_float = operation->opcode == USH_LLVM_FCMP;
    const char *at = here(parser);
    uint32_t predicate =
        ushi_llvm_accept_keyword(parser, KEYWORDS_PREDICATE, is_float ? 0 : FIRST_INTEGER_PREDICATE);
    if (predicate == USH_NONE || is_float != (predicate < FIRST_INTEGER_PREDICATE))
        (void)PARSE_ERROR(parser, at, "expected a predicate, such as %s",
                          is_float ? "oeq, olt or une" : "eq, slt or ugt");
    operation->variant = (uint16_t)predicate;
}

static uint32_t parse_binary(operation_parser *state) {
    llvm_parser *parser = state->parser;
    ush_llvm_opcode opcode = state->operation->opcode;
    uint32_t type = take_operand(state);
    ush_llvm_type_kind kind = lane_type(parser->module, type)->kind;
    if (works_on_floats(opcode))
        require(state, is_float_kind(kind), type, "floats");
    else
        require(state,
                kind == USH_LLVM_TYPE_INTEGER || (opcode == USH_LLVM_ICMP && kind == USH_LLVM_TYPE_POINTER),
                type, "integers");
    if (state->is_constant)
        take_operand_of_type(state, type);
    else if (expect(parser, ','))
        push(parser, ushi_llvm_parse_value(parser, type));
    return opcode >= USH_LLVM_ICMP ? vector_like(parser->module, type, parser->bool_type) : type;
}

/* 'i', 'f' or 'p' for an integer, a float or a pointer, or a vector of those. */
static char class_of_lanes(const ush_llvm_type *lane) {
    if (is_float_kind(lane->kind))
        return 'f';
    return (char)(lane->kind == USH_LLVM_TYPE_INTEGER ? 'i' : lane->kind == USH_LLVM_TYPE_POINTER ? 'p' : 0);
}

static uint64_t lane_count(const ush_llvm_type *type) {
    return type->kind == USH_LLVM_TYPE_VECTOR ? type->count : 0;
}

static bool is_valid_cast(const llvm_module *module, ush_llvm_opcode opcode, uint32_t from, uint32_t to) {
    /* From, to, and how the width or address space must change. */
    static const char rules[][4] = {"ii>", "ii<", "ii<", "fi", "fi",  "if", "if",
                                    "ff>", "ff<", "pi",  "ip", "pp=", "pp!"};
    const char *rule = rules[opcode - USH_LLVM_TRUNC];
    const ush_llvm_type *a = lane_type(module, from), *b = lane_type(module, to);
    uint64_t from_lanes = lane_count(&module->types.items[from]),
             to_lanes = lane_count(&module->types.items[to]);
    char from_class = class_of_lanes(a), to_class = class_of_lanes(b);
    if (opcode == USH_LLVM_BITCAST && from_class && to_class && from_class != 'p' && to_class != 'p')
        return a->count * MAX(from_lanes, 1) == b->count * MAX(to_lanes, 1);
    char change = (char)(a->count == b->count ? '=' : a->count < b->count ? '<' : '>');
    return from_class == rule[0] && to_class == rule[1] && from_lanes == to_lanes &&
           (!rule[2] || rule[2] == change || (rule[2] == '!' && change != '='));
}

static uint32_t parse_cast(operation_parser *state) {
    llvm_parser *parser = state->parser;
    uint32_t from = take_operand(state);
    expect_word(parser, "to");
    const char *at = here(parser);
    uint32_t to = ushi_llvm_parse_type(parser);
    if (!is_valid_cast(parser->module, state->operation->opcode, from, to))
        return PARSE_ERROR(parser, at, "%s cannot turn %s into %s",
                           ush_llvm_opcode_name(state->operation->opcode),
                           ushi_llvm_spell_type(parser, from).text, ushi_llvm_spell_type(parser, to).text);
    return to;
}

static void take_index(operation_parser *state) {
    uint32_t type = take_operand(state);
    require(state, type_in(state->parser, type)->kind == USH_LLVM_TYPE_INTEGER, type, "an integer");
}

/* Follows the index that was just taken. */
static uint32_t enter_type(operation_parser *state, uint32_t type) {
    llvm_parser *parser = state->parser;
    const ush_llvm_type *whole = ushi_llvm_complete_type(parser, type);
    if (parser->job->status)
        return VOID_TYPE;
    if (whole->kind == USH_LLVM_TYPE_ARRAY || whole->kind == USH_LLVM_TYPE_VECTOR)
        return whole->element;
    const ush_llvm_value *index =
        integer_operand(parser->module, parser->stack.items[parser->stack.count - 1]);
    uint32_t member = index && index->type == parser->i32_type
                          ? ushi_llvm_member_type(parser->module, type, index->as.bits)
                          : USH_NONE;
    if (member == USH_NONE)
        return PARSE_ERROR(parser, state->at, "expected an i32 constant that numbers a member of %s",
                           ushi_llvm_spell_type(parser, type).text);
    return member;
}

static uint32_t parse_address(operation_parser *state) {
    llvm_parser *parser = state->parser;
    uint32_t reached = ushi_llvm_parse_stored_type(parser), pointer = take_next_operand(state);
    uint64_t space =
        type_in(parser, pointer)->kind == USH_LLVM_TYPE_POINTER ? type_in(parser, pointer)->count : 0;
    ushi_llvm_require_type(parser, state->at, pointer, ushi_llvm_pointer_to(parser->module, reached, space));
    for (bool is_first = true; ushi_llvm_accept_comma(parser); is_first = false) {
        take_index(state);
        if (!is_first)
            reached = enter_type(state, reached);
    }
    return ushi_llvm_pointer_to(parser->module, reached, space);
}

static uint32_t parse_select(operation_parser *state) {
    llvm_parser *parser = state->parser;
    const char *at = here(parser);
    uint32_t condition = take_operand(state), type = take_next_operand(state);
    take_operand_of_type(state, type);
    /* A constant's record has no way to say that one bit chooses between two vectors. */
    if (condition != parser->bool_type || state->is_constant)
        ushi_llvm_require_type(parser, at, condition, vector_like(parser->module, type, parser->bool_type));
    return type;
}

static uint32_t parse_vector_access(operation_parser *state) {
    llvm_parser *parser = state->parser;
    ush_llvm_opcode opcode = state->operation->opcode;
    uint32_t vector = take_operand(state), lane = type_in(parser, vector)->element;
    if (!require(state, type_in(parser, vector)->kind == USH_LLVM_TYPE_VECTOR, vector, "a vector"))
        return VOID_TYPE;
    if (opcode != USH_LLVM_EXTRACTELEMENT)
        take_operand_of_type(state, opcode == USH_LLVM_SHUFFLEVECTOR ? vector : lane);
    expect(parser, ',');
    if (opcode != USH_LLVM_SHUFFLEVECTOR) {
        take_index(state);
        return opcode == USH_LLVM_EXTRACTELEMENT ? lane : vector;
    }
    operation_parser constant = {parser, state->operation, true, NULL};
    uint32_t mask = take_operand(&constant);
    require(&constant,
            type_in(parser, mask)->kind == USH_LLVM_TYPE_VECTOR &&
                type_in(parser, mask)->element == parser->i32_type,
            mask, "a vector of i32");
    return vector_like(parser->module, mask, lane);
}

bool ushi_llvm_parse_operation(llvm_parser *parser, ush_llvm_instruction *operation, bool is_constant) {
    uint32_t (*parse_operands)(operation_parser *) = NULL;
    ush_llvm_opcode opcode = operation->opcode;
    if (opcode >= USH_LLVM_ADD && opcode <= USH_LLVM_FCMP)
        parse_operands = parse_binary;
    else if (is_cast(opcode))
        parse_operands = parse_cast;
    else if (opcode == USH_LLVM_GETELEMENTPTR)
        parse_operands = parse_address;
    else if (opcode == USH_LLVM_SELECT)
        parse_operands = parse_select;
    else if (opcode >= USH_LLVM_EXTRACTELEMENT && opcode <= USH_LLVM_SHUFFLEVECTOR)
        parse_operands = parse_vector_access;
    else
        return false;
    take_modifiers(parser, operation);
    if (is_constant)
        expect(parser, '(');
    operation->type = parse_operands(&(operation_parser){parser, operation, is_constant, here(parser)});
    if (is_constant)
        expect(parser, ')');
    return true;
}
