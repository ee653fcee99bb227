/* Parses attributes, attribute groups and calling conventions. */
#include "llvm/bitstream/codes.h"
#include "llvm/parse/parser.h"

uint32_t ushi_llvm_parse_convention(llvm_parser *parser) {
    enum { LAST_CONVENTION = 1023 };
    token *word = &parser->lexer.token;
    if (accept_word(parser, "ccc"))
        return 0;
    if (sees(parser, TOKEN_WORD) && starts_with(word->at, "cc") &&
        (word->text.length == 2 || is_digit(word->at[2]))) {
        /* The number may stand right against the word. */
        word->end = word->at + 2;
        advance(parser);
        return (uint32_t)ushi_llvm_parse_count(parser, LAST_CONVENTION);
    }
    uint32_t convention = ushi_llvm_accept_keyword(parser, KEYWORDS_CONVENTION, 0);
    return convention == USH_NONE ? 0 : convention;
}

/* Such as `align 4`, `dereferenceable(4)`, and in a numbered group `align=4`. */
static uint64_t parse_attribute_number(llvm_parser *parser, uint32_t code) {
    bool is_enclosed = !accept(parser, '=') && code != ATTRIBUTE_ALIGN && expect(parser, '(');
    bool is_alignment = code == ATTRIBUTE_ALIGN || code == ATTRIBUTE_ALIGN_STACK;
    uint64_t number =
        is_alignment ? ushi_llvm_parse_alignment(parser) : ushi_llvm_parse_count(parser, UINT64_MAX);
    if (is_enclosed)
        expect(parser, ')');
    return number;
}

static bool accept_attribute(llvm_parser *parser, bool is_after_function) {
    ush_llvm_attribute attribute = {.key = NO_STRING, .value = NO_STRING};
    if (sees(parser, TOKEN_STRING)) {
        const char *at = here(parser);
        attribute.key = ushi_llvm_parse_string(parser);
        if (accept(parser, '='))
            attribute.value = ushi_llvm_parse_string(parser);
        if (strlen(attribute.key.data) != attribute.key.length ||
            strlen(attribute.value.data) != attribute.value.length)
            return PARSE_ERROR(parser, at, "an attribute cannot hold a zero byte");
    } else {
        uint32_t known = known_word(parser);
        const attribute_word *word = known == USH_NONE || known < ATTRIBUTE_WORDS
                                         ? NULL
                                         : &ushi_llvm_attribute_words[known - ATTRIBUTE_WORDS];
        /* After a function's parameters, `align` is the function's alignment and not an attribute. */
        if (!word || (is_after_function && word->code == ATTRIBUTE_ALIGN))
            return false;
        advance(parser);
        attribute.code = word->code;
        attribute.key = (ush_llvm_string){word->word, strlen(word->word)};
        attribute.number = word->takes_number ? parse_attribute_number(parser, word->code) : 0;
    }
    return VECTOR_PUSH(parser->memory, &parser->attributes, attribute);
}

static uint32_t new_group(llvm_parser *parser, uint32_t slot) {
    ush_llvm_attribute_group group = {.slot = slot};
    return VECTOR_PUSH(parser->memory, &parser->module->attribute_groups, group)
               ? parser->module->attribute_groups.count - 1
               : USH_NONE;
}

/* Moves the attributes that were gathered into a group. */
static void fill_group(llvm_parser *parser, uint32_t index) {
    uint32_t count = parser->attributes.count;
    ush_llvm_attribute *kept = ARENA_ARRAY(parser->memory, ush_llvm_attribute, count);
    parser->attributes.count = 0;
    if (!kept || index == USH_NONE || !count)
        return;
    memcpy(kept, parser->attributes.items, count * sizeof *kept);
    parser->module->attribute_groups.items[index].count = ushi_llvm_sort_attributes(kept, count);
    parser->module->attribute_groups.items[index].attributes = kept;
}

static uint32_t group_of(llvm_parser *parser, symbol *numbered) {
    if (numbered && numbered->index == USH_NONE)
        numbered->index = new_group(parser, USH_LLVM_SLOT_FUNCTION);
    advance(parser);
    return numbered ? numbered->index : USH_NONE;
}

void ushi_llvm_parse_attributes(llvm_parser *parser, u32_vector *groups, uint32_t slot) {
    bool is_function = slot == USH_LLVM_SLOT_FUNCTION;
    uint32_t base = parser->stack.count;
    do {
        while (is_function && sees(parser, TOKEN_ATTRIBUTES))
            push(parser, group_of(parser, ushi_llvm_symbol(parser, &parser->groups, &parser->lexer.token)));
    } while (accept_attribute(parser, is_function));

    uint32_t referenced = parser->stack.count - base, group;
    parser->stack.count = base;
    if (!parser->attributes.count && referenced <= 1) {
        group = referenced ? parser->stack.items[base] : USH_NONE;
    } else {
        fill_group(parser, group = new_group(parser, slot));
        for (uint32_t i = 0; i < referenced; i++)
            (void)VECTOR_PUSH(parser->memory, &parser->merges,
                              ((attribute_merge){group, parser->stack.items[base + i]}));
    }
    if (group != USH_NONE)
        (void)VECTOR_PUSH(parser->memory, groups, group);
}

uint32_t ushi_llvm_make_attribute_set(llvm_parser *parser, const u32_vector *groups) {
    ush_llvm_attribute_set set = {groups->count, groups->items};
    return set.count && VECTOR_PUSH(parser->memory, &parser->module->attribute_sets, set)
               ? parser->module->attribute_sets.count - 1
               : USH_NONE;
}

void ushi_llvm_parse_attribute_definition(llvm_parser *parser) {
    if (!sees(parser, TOKEN_ATTRIBUTES)) {
        ushi_llvm_expected(parser, "a group's number, such as #0");
        return;
    }
    uint32_t group = group_of(parser, ushi_llvm_define(parser, &parser->groups, &parser->lexer.token));
    expect(parser, '=');
    expect(parser, '{');
    while (accept_attribute(parser, false))
        ;
    if (!accept(parser, '}'))
        ushi_llvm_expected(parser, "an attribute or '}'");
    fill_group(parser, group);
}

static void gather_group(llvm_parser *parser, uint32_t index, work_budget *budget) {
    const ush_llvm_attribute_group *group = &parser->module->attribute_groups.items[index];
    for (uint32_t i = 0; i < group->count; i++) {
        const ush_llvm_attribute *each = &group->attributes[i];
        if (!budget_spend(budget, 64 + (uint64_t)each->key.length + each->value.length,
                          "merging attribute groups") ||
            !VECTOR_PUSH(parser->memory, &parser->attributes, *each))
            return;
    }
}

bool ushi_llvm_merge_attributes(llvm_parser *parser) {
    const attribute_merge *merges = parser->merges.items;
    work_budget budget = module_budget(parser->module);
    /* Merges into the same group are next to each other. */
    for (uint32_t i = 0; i < parser->merges.count && !parser->job->status; i++) {
        gather_group(parser, merges[i].from, &budget);
        if (i + 1 == parser->merges.count || merges[i + 1].into != merges[i].into) {
            gather_group(parser, merges[i].into, &budget);
            fill_group(parser, merges[i].into);
        }
    }
    return !parser->job->status;
}
