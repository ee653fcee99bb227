/* The fast path for the commonest instructions. Where they are spaced as a listing spaces them, it compares
 * characters in place of scanning tokens, so the processor can predict where each operand starts.
 *
 * Anything else is left to the general parser, which starts the line again. So nothing here may do what would
 * be wrong to do twice, and errors come only from the general parser's own functions. */
#include "llvm/bitstream/codes.h"
#include "llvm/parse/parser.h"

FORCE_INLINE bool take_text(const char **at, const char *literal) {
    bool is_there = memcmp(*at, literal, strlen(literal)) == 0;
    if (is_there)
        *at += strlen(literal);
    return is_there;
}

/* Makes the token at `at` the next one. */
static inline void resume_tokens(llvm_parser *parser, const char *at) {
    parser->lexer.token.end = at;
    advance(parser);
}

static NO_INLINE uint32_t take_other_type(llvm_parser *parser, const char **at) {
    if (take_text(at, "i8 "))
        return parser->byte_type;
    if (take_text(at, "i1 "))
        return parser->bool_type;
    if (take_text(at, "half "))
        return ushi_llvm_simple_type(parser->module, USH_LLVM_TYPE_HALF, 16, USH_NONE);
    const char *name = *at + 1;
    if (**at != '%' || !is_letter(*name))
        return USH_NONE;
    const char *end = ushi_llvm_end_of_name(&parser->lexer, name);
    const symbol *known = *end == ' ' ? find_named(&parser->structs, name, (size_t)(end - name)) : NULL;
    *at = end + 1;
    return known ? known->index : USH_NONE;
}

/* Takes a type and the space after it. USH_NONE unless it is a common scalar or a known struct. */
FORCE_INLINE uint32_t take_type(llvm_parser *parser, const char **at) {
    if (take_text(at, "float "))
        return parser->float_type;
    if (take_text(at, "i32 "))
        return parser->i32_type;
    const char *next = *at;
    uint32_t type = take_other_type(parser, &next);
    *at = next;
    return type;
}

/* Returns the end of the value, or NULL unless the text here can only be meant as a value. */
static NO_INLINE const char *push_other_value(llvm_parser *parser, const char *at, uint32_t type) {
    const char *end = at;
    if (take_text(&end, "undef") && ends_operand(*end)) {
        push(parser, ushi_llvm_undef_constant(parser, type));
        return end;
    }
    if (!is_digit(*at) && *at != '-' && *at != '%' && *at != '{' && !take_text(&end, "true") &&
        !take_text(&end, "false"))
        return NULL;
    resume_tokens(parser, at);
    push(parser, ushi_llvm_parse_value(parser, type));
    return parser->job->status ? NULL : parser->lexer.previous_end;
}

FORCE_INLINE bool push_value(llvm_parser *parser, const char **at, uint32_t type) {
    bool is_local = **at == '%';
    const char *digits = *at + is_local;
    uint32_t number, value = USH_NONE;
    unsigned length = read_small_number(digits, &number);
    if (length && is_local)
        value = known_local(parser, number, type);
    else if (length && (type == parser->i32_type || (type == parser->byte_type && number <= UINT8_MAX)))
        value = ushi_llvm_integer_constant(parser, type, number);
    if (value == USH_NONE)
        return (*at = push_other_value(parser, *at, type)) != NULL;
    push(parser, value);
    *at = digits + length;
    return true;
}

FORCE_INLINE bool parse_arithmetic(llvm_parser *parser, const char *at, ush_llvm_instruction *instruction) {
    unsigned length = at[2] == ' ' ? 2 : at[3] == ' ' ? 3 : at[4] == ' ' ? 4 : 0;
    uint32_t opcode =
        length ? ushi_llvm_find_word(parser, head_of(at, length), (ush_llvm_string){at, length}) : USH_NONE;
    if (opcode < USH_LLVM_ADD || opcode > USH_LLVM_FREM)
        return false;
    at += length + 1;
    bool on_floats = opcode >= USH_LLVM_FADD;
    instruction->opcode = (ush_llvm_opcode)opcode;
    instruction->flags = on_floats && take_text(&at, "fast ") ? FAST_MATH_FLAGS : 0;
    uint32_t type = instruction->type = take_type(parser, &at);
    if (type == USH_NONE ||
        !(on_floats ? is_float_kind(type_in(parser, type)->kind)
                    : type_in(parser, type)->kind == USH_LLVM_TYPE_INTEGER) ||
        !push_value(parser, &at, type) || !take_text(&at, ", ") || !push_value(parser, &at, type))
        return false;
    resume_tokens(parser, at);
    return true;
}

FORCE_INLINE bool parse_extraction(llvm_parser *parser, const char *at, ush_llvm_instruction *instruction) {
    uint32_t whole = take_type(parser, &at), index;
    if (whole == USH_NONE || !push_value(parser, &at, whole) || !take_text(&at, ", "))
        return false;
    unsigned length = read_small_number(at, &index);
    if (!length || index >= type_in(parser, whole)->member_count)
        return false;
    push(parser, make_operand(USH_LLVM_OPERAND_LITERAL, index));
    instruction->opcode = USH_LLVM_EXTRACTVALUE;
    instruction->type = type_in(parser, whole)->members[index];
    resume_tokens(parser, at + length);
    return !sees(parser, ',') || memcmp(here(parser), ", !", 3) == 0;
}

FORCE_INLINE bool parse_simple_call(llvm_parser *parser, const char *at, ush_llvm_instruction *call) {
    uint32_t result = take_text(&at, "void ") ? VOID_TYPE : take_type(parser, &at),
             base = parser->stack.count;
    if (result == USH_NONE || at[0] != '@' || !is_letter(at[1]))
        return false;
    const char *end = ushi_llvm_end_of_name(&parser->lexer, at + 1);
    token name = {TOKEN_GLOBAL, USH_NONE, at, end, {at + 1, (size_t)(end - at - 1)}};
    at = end;
    if (!take_text(&at, "("))
        return false;
    do {
        uint32_t type = take_type(parser, &at);
        if (type == USH_NONE || !push_value(parser, &at, type))
            return false;
    } while (take_text(&at, ", "));
    if (!take_text(&at, ")"))
        return false;
    resume_tokens(parser, at);
    call->opcode = USH_LLVM_CALL;
    call->type =
        ushi_llvm_finish_call(parser, call, &(call_head){.name = &name, .stated = result, .base = base});
    return true;
}

bool ushi_llvm_parse_instruction_fast(llvm_parser *parser, ush_llvm_instruction *instruction) {
    const char *start = here(parser), *at = sees(parser, TOKEN_LOCAL) ? parser->lexer.token.end : start;
    uint32_t base = parser->stack.count;
    if (at != start && !take_text(&at, " = "))
        return false;
    if (take_text(&at, "call ")           ? parse_simple_call(parser, at, instruction)
        : take_text(&at, "extractvalue ") ? parse_extraction(parser, at, instruction)
                                          : parse_arithmetic(parser, at, instruction))
        return true;
    parser->stack.count = base;
    *instruction = blank_instruction(NULL);
    if (here(parser) != start && !parser->job->status)
        resume_tokens(parser, start);
    return false;
}
