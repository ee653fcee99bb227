/* The instructions that are not also constant expressions. Each pushes its operands, and returns its type. */
#include "llvm/bitstream/codes.h"
#include "llvm/parse/parser.h"

static uint32_t push_typed_value(llvm_parser *parser) {
    uint32_t type = ushi_llvm_parse_type(parser);
    push(parser, ushi_llvm_parse_value(parser, type));
    return type;
}

static void push_value_of_type(llvm_parser *parser, uint32_t type) {
    const char *at = here(parser);
    ushi_llvm_require_type(parser, at, ushi_llvm_parse_type(parser), type);
    push(parser, ushi_llvm_parse_value(parser, type));
}

static void push_label(llvm_parser *parser) {
    expect_word(parser, "label");
    push(parser, ushi_llvm_parse_block_name(parser));
}

static uint32_t parse_return(llvm_parser *parser) {
    uint32_t type = type_in(parser, parser->function->type)->element;
    const char *at = here(parser);
    if (type != VOID_TYPE)
        push_value_of_type(parser, type);
    else
        ushi_llvm_require_type(parser, at, ushi_llvm_parse_type(parser), type);
    return VOID_TYPE;
}

static uint32_t parse_branch(llvm_parser *parser) {
    if (!sees_word(parser, "label")) {
        push_value_of_type(parser, parser->bool_type);
        expect(parser, ',');
        push_label(parser);
        expect(parser, ',');
    }
    push_label(parser);
    return VOID_TYPE;
}

static uint32_t parse_switch(llvm_parser *parser) {
    const char *at = here(parser);
    uint32_t type = push_typed_value(parser);
    key_map cases = {0};
    if (type_in(parser, type)->kind != USH_LLVM_TYPE_INTEGER)
        return PARSE_ERROR(parser, at, "switch takes an integer, not %s",
                           ushi_llvm_spell_type(parser, type).text);
    expect(parser, ',');
    push_label(parser);
    for (expect(parser, '['); !parser->job->status && !accept(parser, ']');) {
        at = here(parser);
        push_value_of_type(parser, type);
        const ush_llvm_value *value =
            parser->job->status
                ? NULL
                : integer_operand(parser->module, parser->stack.items[parser->stack.count - 1]);
        if (!value || ushi_key_map_get(&cases, value->as.bits) != USH_NONE)
            return PARSE_ERROR(parser, at, "expected an integer constant that no other case has");
        ushi_key_map_set(&cases, parser->memory, value->as.bits, 0);
        expect(parser, ',');
        push_label(parser);
    }
    return VOID_TYPE;
}

static uint32_t parse_phi(llvm_parser *parser) {
    uint32_t type = ushi_llvm_parse_stored_type(parser);
    do {
        expect(parser, '[');
        push(parser, ushi_llvm_parse_value(parser, type));
        expect(parser, ',');
        push(parser, ushi_llvm_parse_block_name(parser));
        expect(parser, ']');
    } while (ushi_llvm_accept_comma(parser));
    return type;
}

static uint32_t parse_member_access(llvm_parser *parser, bool inserts) {
    uint32_t whole = push_typed_value(parser), member = whole, inserted = VOID_TYPE;
    expect(parser, ',');
    const char *inserted_at = here(parser);
    if (inserts) {
        inserted = push_typed_value(parser);
        expect(parser, ',');
    }
    do {
        const char *at = here(parser);
        uint32_t index = (uint32_t)ushi_llvm_parse_count(parser, OPERAND_INDEX_LIMIT - 1), outer = member;
        bool is_vector = ushi_llvm_complete_type(parser, outer)->kind == USH_LLVM_TYPE_VECTOR;
        member = is_vector ? USH_NONE : ushi_llvm_member_type(parser->module, outer, index);
        if (member == USH_NONE)
            return PARSE_ERROR(parser, at, "%s has no member %u", ushi_llvm_spell_type(parser, outer).text,
                               index);
        push(parser, make_operand(USH_LLVM_OPERAND_LITERAL, index));
    } while (ushi_llvm_accept_comma(parser));
    if (inserts)
        ushi_llvm_require_type(parser, inserted_at, inserted, member);
    return inserts ? whole : member;
}

/* ---- Memory ---- */

static void take_flag_word(llvm_parser *parser, ush_llvm_instruction *instruction, const char *word,
                           uint16_t flag) {
    if (accept_word(parser, word))
        instruction->flags |= flag;
}

/* `allowed` has a bit for each ordering that suits the instruction. */
static uint8_t parse_ordering(llvm_parser *parser, unsigned allowed) {
    const char *at = here(parser);
    uint32_t ordering = ushi_llvm_accept_keyword(parser, KEYWORDS_ORDERING, 0);
    if (ordering == USH_NONE || !(allowed >> ordering & 1))
        return (uint8_t)PARSE_ERROR(
            parser, at, "expected an atomic ordering that suits this instruction, such as seq_cst");
    return (uint8_t)ordering;
}

static void parse_atomicity(llvm_parser *parser, ush_llvm_instruction *instruction, unsigned forbidden) {
    take_flag_word(parser, instruction, "singlethread", USH_LLVM_SINGLE_THREAD);
    instruction->ordering = parse_ordering(parser, ~forbidden);
}

/* Returns what it points to. */
static uint32_t push_pointer(llvm_parser *parser) {
    const char *at = here(parser);
    uint32_t type = push_typed_value(parser);
    const ush_llvm_type *pointer = type_in(parser, type);
    if (pointer->kind != USH_LLVM_TYPE_POINTER || !can_be_stored(type_in(parser, pointer->element)))
        return PARSE_ERROR(parser, at, "expected a pointer to a value, not %s",
                           ushi_llvm_spell_type(parser, type).text);
    return pointer->element;
}

static uint32_t parse_load_or_store(llvm_parser *parser, ush_llvm_instruction *instruction) {
    bool is_load = instruction->opcode == USH_LLVM_LOAD, is_atomic = accept_word(parser, "atomic");
    take_flag_word(parser, instruction, "volatile", USH_LLVM_VOLATILE);
    const char *at = here(parser);
    uint32_t type = is_load ? ushi_llvm_parse_type(parser) : push_typed_value(parser);
    expect(parser, ',');
    ushi_llvm_require_type(parser, at, type, push_pointer(parser));
    if (is_atomic)
        parse_atomicity(parser, instruction, 1U << ACQUIRE_RELEASE | 1U << (is_load ? RELEASE : ACQUIRE));
    if (ushi_llvm_accept_comma(parser) && expect_word(parser, "align"))
        instruction->alignment = ushi_llvm_parse_alignment(parser);
    if (is_atomic && !instruction->alignment)
        return PARSE_ERROR(parser, at, "an atomic load or store needs an alignment");
    return is_load ? type : VOID_TYPE;
}

static uint32_t parse_alloca(llvm_parser *parser, ush_llvm_instruction *instruction) {
    take_flag_word(parser, instruction, "inalloca", USH_LLVM_IN_ALLOCA);
    uint32_t type = ushi_llvm_parse_stored_type(parser);
    bool has_more = ushi_llvm_accept_comma(parser);
    if (has_more && !sees_word(parser, "align")) {
        const char *at = here(parser);
        uint32_t count_type = push_typed_value(parser);
        if (type_in(parser, count_type)->kind != USH_LLVM_TYPE_INTEGER)
            return PARSE_ERROR(parser, at, "expected an integer count");
        has_more = ushi_llvm_accept_comma(parser);
    } else {
        push(parser, ushi_llvm_integer_constant(parser, parser->i32_type, 1));
    }
    if (has_more && expect_word(parser, "align"))
        instruction->alignment = ushi_llvm_parse_alignment(parser);
    return ushi_llvm_pointer_to(parser->module, type, 0);
}

static uint32_t parse_atomic_update(llvm_parser *parser, ush_llvm_instruction *instruction) {
    bool compares = instruction->opcode == USH_LLVM_CMPXCHG;
    if (compares)
        take_flag_word(parser, instruction, "weak", USH_LLVM_WEAK);
    take_flag_word(parser, instruction, "volatile", USH_LLVM_VOLATILE);
    uint32_t operation = compares ? 0 : ushi_llvm_accept_keyword(parser, KEYWORDS_RMW_OPERATION, 0);
    if (operation == USH_NONE)
        return ushi_llvm_expected(parser, "an atomic operation, such as add or xchg");
    instruction->variant = (uint16_t)operation;
    uint32_t type = push_pointer(parser);
    for (int i = 0; i <= compares; i++)
        if (expect(parser, ','))
            push_value_of_type(parser, type);
    parse_atomicity(parser, instruction, 1U << UNORDERED);
    if (!compares)
        return type;
    instruction->failure_ordering =
        parse_ordering(parser, 1U << MONOTONIC | 1U << ACQUIRE | 1U << SEQUENTIAL);
    uint32_t base = parser->stack.count;
    push(parser, type);
    push(parser, parser->bool_type);
    return ushi_llvm_type_with_members(
        parser, (ush_llvm_type){.kind = USH_LLVM_TYPE_STRUCT, .element = USH_NONE}, base);
}

/* ---- Calls ---- */

static void push_arguments(llvm_parser *parser, u32_vector *groups) {
    if (!expect(parser, '(') || accept(parser, ')'))
        return;
    uint32_t slot = 1;
    do {
        bool is_metadata = accept_word(parser, "metadata");
        uint32_t type = is_metadata ? VOID_TYPE : ushi_llvm_parse_stored_type(parser);
        if (!is_metadata && (sees(parser, TOKEN_WORD) || sees(parser, TOKEN_STRING)))
            ushi_llvm_parse_attributes(parser, groups, slot);
        push(parser, is_metadata
                         ? make_operand(USH_LLVM_OPERAND_METADATA, ushi_llvm_parse_metadata(parser, true))
                         : ushi_llvm_parse_value(parser, type));
        slot++;
    } while (accept(parser, ','));
    expect(parser, ')');
}

/* The function's type, from the arguments on the stack. A call may state it, and must for a variadic one. */
static uint32_t type_of_call(llvm_parser *parser, const char *at, uint32_t stated, uint32_t base) {
    ush_llvm_type model = *type_in(parser, stated);
    uint32_t end = parser->stack.count;
    bool is_stated = model.kind == USH_LLVM_TYPE_FUNCTION;
    if (!is_stated)
        model = (ush_llvm_type){.kind = USH_LLVM_TYPE_FUNCTION, .element = stated};
    for (uint32_t i = base; i < end; i++) {
        uint32_t operand = parser->stack.items[i];
        bool is_value = USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_VALUE;
        if (!model.is_variadic || i - base < model.member_count || !is_value)
            push(parser, is_value
                             ? type_index_of(parser, operand)
                             : ushi_llvm_simple_type(parser->module, USH_LLVM_TYPE_METADATA, 0, USH_NONE));
    }
    uint32_t type = ushi_llvm_type_with_members(parser, model, end);
    return !is_stated || ushi_llvm_require_type(parser, at, type, stated) ? type : VOID_TYPE;
}

/* The function that the name is known as, if the arguments on the stack suit it exactly; or USH_NONE. That
 * spares building its type, and a pointer to that, to compare with. */
static uint32_t find_suited_callee(llvm_parser *parser, const token *name, uint32_t result, uint32_t base) {
    const symbol *known = name->kind == TOKEN_GLOBAL && name->number == USH_NONE && !parser->job->status
                              ? find_named(&parser->globals, name->text.data, name->text.length)
                              : NULL;
    if (!known)
        return USH_NONE;
    uint32_t callee = known->index;
    const ush_llvm_type *pointer = type_of(parser->module, callee);
    if (pointer->kind != USH_LLVM_TYPE_POINTER || pointer->count)
        return USH_NONE;
    const ush_llvm_type *type = type_in(parser, pointer->element);
    if (type->kind != USH_LLVM_TYPE_FUNCTION || type->is_variadic || type->element != result ||
        type_in(parser, result)->kind == USH_LLVM_TYPE_FUNCTION ||
        type->member_count != parser->stack.count - base)
        return USH_NONE;
    for (uint32_t i = 0; i < type->member_count; i++) {
        uint32_t operand = parser->stack.items[base + i];
        if (USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_VALUE
                ? type_index_of(parser, operand) != type->members[i]
                : type_in(parser, type->members[i])->kind != USH_LLVM_TYPE_METADATA)
            return USH_NONE;
    }
    return callee;
}

uint32_t ushi_llvm_finish_call(llvm_parser *parser, ush_llvm_instruction *call, call_head *head) {
    const token *name = head->name;
    uint32_t callee = find_suited_callee(parser, name, head->stated, head->base), result = head->stated;
    if (callee == USH_NONE) {
        uint32_t type = type_of_call(parser, name->at, head->stated, head->base),
                 pointer = ushi_llvm_pointer_to(parser->module, type, 0);
        if (parser->job->status)
            return VOID_TYPE;
        callee = name->kind == TOKEN_WORD ? head->callee : ushi_llvm_named_value(parser, name, pointer);
        ushi_llvm_require_type(parser, name->at, type_index_of(parser, callee), pointer);
        result = type_in(parser, type)->element;
    }
    push(parser, callee);
    if (sees(parser, TOKEN_ATTRIBUTES) || sees(parser, TOKEN_WORD) || sees(parser, TOKEN_STRING))
        ushi_llvm_parse_attributes(parser, &head->groups, USH_LLVM_SLOT_FUNCTION);
    call->attributes = ushi_llvm_make_attribute_set(parser, &head->groups);
    return result;
}

static uint32_t parse_call(llvm_parser *parser, ush_llvm_instruction *call) {
    call_head head = {.base = parser->stack.count};
    if (sees(parser, TOKEN_WORD) && !sees_common_type(parser)) {
        call->variant = (uint16_t)ushi_llvm_parse_convention(parser);
        ushi_llvm_parse_attributes(parser, &head.groups, USH_LLVM_SLOT_RETURN);
    }
    head.stated = ushi_llvm_parse_type(parser);
    /* A name's type is known only after the arguments. */
    token name = parser->lexer.token;
    head.name = &name;
    if (!accept(parser, TOKEN_GLOBAL) && !accept(parser, TOKEN_LOCAL))
        head.callee = sees(parser, TOKEN_WORD) ? ushi_llvm_parse_expression(parser)
                                               : ushi_llvm_expected(parser, "a function");
    push_arguments(parser, &head.groups);
    return ushi_llvm_finish_call(parser, call, &head);
}

static uint32_t parse_operands(llvm_parser *parser, ush_llvm_instruction *instruction) {
    switch (instruction->opcode) {
    case USH_LLVM_CALL: return parse_call(parser, instruction);
    case USH_LLVM_RET: return parse_return(parser);
    case USH_LLVM_BR: return parse_branch(parser);
    case USH_LLVM_SWITCH: return parse_switch(parser);
    case USH_LLVM_PHI: return parse_phi(parser);
    case USH_LLVM_EXTRACTVALUE:
    case USH_LLVM_INSERTVALUE:
        return parse_member_access(parser, instruction->opcode == USH_LLVM_INSERTVALUE);
    case USH_LLVM_LOAD:
    case USH_LLVM_STORE: return parse_load_or_store(parser, instruction);
    case USH_LLVM_ALLOCA: return parse_alloca(parser, instruction);
    case USH_LLVM_CMPXCHG:
    case USH_LLVM_ATOMICRMW: return parse_atomic_update(parser, instruction);
    case USH_LLVM_FENCE:
        parse_atomicity(parser, instruction, 1U << UNORDERED | 1U << MONOTONIC);
        return VOID_TYPE;
    default: ushi_llvm_parse_operation(parser, instruction, false); return instruction->type;
    }
}

void ushi_llvm_parse_instruction(llvm_parser *parser, ush_llvm_instruction *instruction) {
    take_flag_word(parser, instruction, "tail", USH_LLVM_TAIL);
    take_flag_word(parser, instruction, "musttail", USH_LLVM_MUST_TAIL);
    uint32_t opcode = known_word(parser);
    if (opcode >= ATTRIBUTE_WORDS || (instruction->flags && opcode != USH_LLVM_CALL)) {
        ushi_llvm_expected(parser, instruction->flags ? "'call'" : "an instruction");
        return;
    }
    instruction->opcode = (ush_llvm_opcode)opcode;
    advance(parser);
    instruction->type = parse_operands(parser, instruction);
}
