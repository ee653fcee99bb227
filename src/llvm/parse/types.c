/* Parses types, and spells them for messages. */
#include "llvm/parse/parser.h"

#include <stdio.h>

enum { WIDEST_INTEGER = 64 };

/* ---- For messages ---- */

static void spell_more(type_spelling *spelling, const char *words) {
    size_t length = strlen(spelling->text);
    size_t added = MIN(strlen(words), sizeof spelling->text - 1 - length);
    memcpy(spelling->text + length, words, added);
    spelling->text[length + added] = '\0';
}

/* Each level adds a character before it goes deeper, or is counted by `depth`. */
static void spell_into(const llvm_parser *parser, uint32_t index, type_spelling *spelling, unsigned depth) {
    const ush_llvm_type *type = type_in(parser, index);
    char words[32];
    if (depth > 8 || strlen(spelling->text) + 1 == sizeof spelling->text) {
        spell_more(spelling, "...");
    } else if (type->kind < USH_LLVM_TYPE_INTEGER) {
        spell_more(spelling, ushi_llvm_type_words[type->kind]);
    } else if (type->is_identified) {
        spell_more(spelling, "%");
        spell_more(spelling, type->name.length ? type->name.data : "N");
    } else if (type->kind == USH_LLVM_TYPE_STRUCT || type->kind == USH_LLVM_TYPE_FUNCTION) {
        if (type->kind == USH_LLVM_TYPE_FUNCTION)
            spell_into(parser, type->element, spelling, depth + 1);
        spell_more(spelling, type->kind == USH_LLVM_TYPE_STRUCT ? "{ " : " (");
        for (uint32_t i = 0; i < MIN(type->member_count, sizeof spelling->text); i++) {
            spell_more(spelling, i ? ", " : "");
            spell_into(parser, type->members[i], spelling, depth + 1);
        }
        spell_more(spelling, type->kind == USH_LLVM_TYPE_STRUCT ? " }" : ")");
    } else if (type->kind == USH_LLVM_TYPE_POINTER) {
        spell_into(parser, type->element, spelling, depth + 1);
        (void)snprintf(words, sizeof words, " addrspace(%u)*", (unsigned)type->count);
        spell_more(spelling, type->count ? words : "*");
    } else {
        const char *marks = type->kind == USH_LLVM_TYPE_ARRAY ? "[]" : "<>";
        bool is_integer = type->kind == USH_LLVM_TYPE_INTEGER;
        (void)snprintf(words, sizeof words, "%c%llu%s", is_integer ? 'i' : marks[0],
                       (unsigned long long)type->count, is_integer ? "" : " x ");
        spell_more(spelling, words);
        if (!is_integer) {
            spell_into(parser, type->element, spelling, depth + 1);
            spell_more(spelling, marks + 1);
        }
    }
}

type_spelling ushi_llvm_spell_type(const llvm_parser *parser, uint32_t type) {
    type_spelling spelling = {""};
    spell_into(parser, type, &spelling, 0);
    return spelling;
}

bool ushi_llvm_require_type(llvm_parser *parser, const char *at, uint32_t actual, uint32_t wanted) {
    return actual == wanted ||
           PARSE_ERROR(parser, at, "expected the type %s here, not %s",
                       ushi_llvm_spell_type(parser, wanted).text, ushi_llvm_spell_type(parser, actual).text);
}

/* ---- Parsing ---- */

uint32_t ushi_llvm_type_with_members(llvm_parser *parser, ush_llvm_type model, uint32_t base) {
    uint32_t known = parser->module->types.count;
    model.members = parser->stack.items + base;
    model.member_count = parser->stack.count - base;
    model.name = NO_STRING;
    uint32_t index = ushi_llvm_type(parser->module, &model);
    /* Only a new type needs members of its own. */
    if (index >= known) {
        ush_llvm_type *added = &parser->module->types.items[index];
        added->members = ushi_llvm_pop_list(parser, base, &added->member_count);
    }
    parser->stack.count = base;
    return index;
}

uint32_t ushi_llvm_parse_stored_type(llvm_parser *parser) {
    const char *at = here(parser);
    uint32_t type = ushi_llvm_parse_type(parser);
    if (!can_be_stored(type_in(parser, type)))
        return PARSE_ERROR(parser, at, "expected a type that a value can have, not %s",
                           ushi_llvm_spell_type(parser, type).text);
    return type;
}

/* After the opening brace. */
static void push_members(llvm_parser *parser, bool is_packed) {
    if (!sees(parser, '}')) {
        do
            push(parser, ushi_llvm_parse_stored_type(parser));
        while (accept(parser, ','));
    }
    expect(parser, '}');
    if (is_packed)
        expect(parser, '>');
}

static uint32_t parse_literal_struct(llvm_parser *parser, bool is_packed) {
    uint32_t base = parser->stack.count;
    push_members(parser, is_packed);
    return ushi_llvm_type_with_members(
        parser, (ush_llvm_type){.kind = USH_LLVM_TYPE_STRUCT, .is_packed = is_packed, .element = USH_NONE},
        base);
}

static uint32_t parse_sequence(llvm_parser *parser, ush_llvm_type_kind kind) {
    const char *at = here(parser);
    uint64_t count = ushi_llvm_parse_count(parser, kind == USH_LLVM_TYPE_ARRAY ? UINT64_MAX : UINT32_MAX);
    expect_word(parser, "x");
    uint32_t element = ushi_llvm_parse_stored_type(parser);
    if (kind == USH_LLVM_TYPE_VECTOR && (!count || type_in(parser, element)->kind > USH_LLVM_TYPE_POINTER))
        return PARSE_ERROR(parser, at, "a vector holds one or more numbers or pointers");
    return expect(parser, kind == USH_LLVM_TYPE_ARRAY ? ']' : '>')
               ? ushi_llvm_simple_type(parser->module, kind, count, element)
               : VOID_TYPE;
}

static uint32_t struct_of(llvm_parser *parser, symbol *named, const token *name) {
    if (named && named->index == USH_NONE) {
        named->index = ushi_llvm_new_struct(parser->module);
        if (named->index != VOID_TYPE)
            parser->module->types.items[named->index].name = ushi_llvm_keep_name(parser, name);
    }
    return named ? named->index : VOID_TYPE;
}

static uint32_t parse_type_word(llvm_parser *parser) {
    const token *word = &parser->lexer.token;
    if (accept_word(parser, "void"))
        return VOID_TYPE;
    for (size_t kind = 0; kind < COUNT_OF(ushi_llvm_type_words); kind++) {
        static const uint8_t widths[COUNT_OF(ushi_llvm_type_words)] = {0, 16, 32, 64};
        if (ushi_llvm_type_words[kind][0] == *word->at && accept_word(parser, ushi_llvm_type_words[kind]))
            return ushi_llvm_simple_type(parser->module, (ush_llvm_type_kind)kind, widths[kind], USH_NONE);
    }
    const char *at = word->at + 1;
    uint32_t width = 0;
    while (is_digit(*at) && width <= WIDEST_INTEGER)
        width = width * 10 + (uint32_t)(*at++ - '0');
    if (*word->at != 'i' || at != word->end || !width || width > WIDEST_INTEGER)
        return ushi_llvm_expected(parser, "a type");
    advance(parser);
    return ushi_llvm_simple_type(parser->module, USH_LLVM_TYPE_INTEGER, width, USH_NONE);
}

static uint32_t parse_bracketed_type(llvm_parser *parser) {
    uint32_t type = VOID_TYPE;
    if (ushi_llvm_nest(parser)) {
        if (accept(parser, '['))
            type = parse_sequence(parser, USH_LLVM_TYPE_ARRAY);
        else if (accept(parser, '{'))
            type = parse_literal_struct(parser, false);
        else if (accept(parser, '<'))
            type = accept(parser, '{') ? parse_literal_struct(parser, true)
                                       : parse_sequence(parser, USH_LLVM_TYPE_VECTOR);
        else
            ushi_llvm_expected(parser, "a type");
    }
    parser->depth--;
    return type;
}

static uint32_t parse_function_type(llvm_parser *parser, uint32_t result) {
    ush_llvm_type model = {.kind = USH_LLVM_TYPE_FUNCTION, .element = result};
    uint32_t base = parser->stack.count;
    if (ushi_llvm_nest(parser) && !sees(parser, ')')) {
        do {
            model.is_variadic = accept_word(parser, "...");
            if (!model.is_variadic)
                push(parser, sees_word(parser, "metadata") ? ushi_llvm_parse_type(parser)
                                                           : ushi_llvm_parse_stored_type(parser));
        } while (!model.is_variadic && accept(parser, ','));
    }
    parser->depth--;
    expect(parser, ')');
    return ushi_llvm_type_with_members(parser, model, base);
}

uint64_t ushi_llvm_parse_address_space(llvm_parser *parser) {
    if (!accept_word(parser, "addrspace") || !expect(parser, '('))
        return 0;
    uint64_t space = ushi_llvm_parse_count(parser, (1 << 24) - 1);
    expect(parser, ')');
    return space;
}

static NO_INLINE uint32_t parse_innermost_type(llvm_parser *parser) {
    uint32_t type;
    if (sees(parser, TOKEN_WORD)) {
        type = parse_type_word(parser);
    } else if (sees(parser, TOKEN_LOCAL)) {
        const token *name = &parser->lexer.token;
        type = struct_of(parser, ushi_llvm_symbol(parser, &parser->structs, name), name);
        advance(parser);
    } else {
        type = parse_bracketed_type(parser);
    }
    return type;
}

static NO_INLINE uint32_t parse_suffixes(llvm_parser *parser, uint32_t type) {
    for (;;) {
        const char *at = here(parser);
        if (accept(parser, '(')) {
            type = parse_function_type(parser, type);
            continue;
        }
        if (!sees(parser, '*') && !sees_word(parser, "addrspace"))
            return type;
        if (!can_be_stored(type_in(parser, type)) && type_in(parser, type)->kind != USH_LLVM_TYPE_FUNCTION)
            return PARSE_ERROR(parser, at, "nothing points to %s; use i8*",
                               ushi_llvm_spell_type(parser, type).text);
        type = ushi_llvm_pointer_to(parser->module, type, ushi_llvm_parse_address_space(parser));
        expect(parser, '*');
    }
}

uint32_t ushi_llvm_parse_type(llvm_parser *parser) {
    bool is_float = sees_word(parser, "float");
    uint32_t type = is_float ? parser->float_type : parser->i32_type;
    if (is_float || sees_word(parser, "i32"))
        advance(parser);
    else
        type = parse_innermost_type(parser);
    bool has_suffix = sees(parser, '(') || sees(parser, '*') || sees_word(parser, "addrspace");
    return has_suffix ? parse_suffixes(parser, type) : type;
}

/* After the word `type`. One that was read ahead is parsed again, and nothing changes. */
static void parse_struct_body(llvm_parser *parser, const token *name) {
    symbol *named = ushi_llvm_symbol(parser, &parser->structs, name);
    if (named && !(named->is_defined && named->at == name->at) &&
        (named = ushi_llvm_define(parser, &parser->structs, name)) != NULL) {
        named->at = name->at;
        named->end = name->end;
    }
    uint32_t index = struct_of(parser, named, name), base = parser->stack.count;
    if (accept_word(parser, "opaque"))
        return;
    bool is_packed = accept(parser, '<');
    if (expect(parser, '{'))
        push_members(parser, is_packed);
    if (parser->job->status)
        return;
    ush_llvm_type *type = &parser->module->types.items[index];
    type->members = ushi_llvm_pop_list(parser, base, &type->member_count);
    type->is_opaque = false;
    type->is_packed = is_packed;
}

void ushi_llvm_parse_struct_definition(llvm_parser *parser) {
    token name = parser->lexer.token;
    advance(parser);
    if (expect(parser, '=') && expect_word(parser, "type"))
        parse_struct_body(parser, &name);
}

/* A listing defines its structs first, so only a text in another order pays for this second look. */
static void read_structs_ahead(llvm_parser *parser) {
    llvm_lexer resume = parser->lexer;
    parser->has_read_ahead = true;
    while (!sees(parser, TOKEN_END)) {
        token name = parser->lexer.token;
        advance(parser);
        if (name.kind == TOKEN_LOCAL && accept(parser, '=') && accept_word(parser, "type"))
            parse_struct_body(parser, &name);
    }
    if (!parser->job->status)
        parser->lexer = resume;
}

const ush_llvm_type *ushi_llvm_complete_type(llvm_parser *parser, uint32_t type) {
    if (type_in(parser, type)->is_opaque && !parser->has_read_ahead)
        read_structs_ahead(parser);
    return type_in(parser, type);
}
