/* Parses metadata nodes, debug info and attachments. */
#include "llvm/ir/debug_info.h"
#include "llvm/parse/parser.h"

static uint32_t keep_metadata(llvm_parser *parser, ush_llvm_metadata metadata) {
    return VECTOR_PUSH(parser->memory, &parser->module->metadata, metadata)
               ? parser->module->metadata.count - 1
               : 0;
}

static uint32_t parse_metadata_string(llvm_parser *parser) {
    ush_llvm_string string = ushi_llvm_parse_string(parser);
    uint32_t known = parser->strings.entries.count;
    uint32_t entry = ushi_string_set_add(&parser->strings, parser->memory, string.data, string.length);
    if (entry == known)
        parser->strings.entries.items[entry].value =
            keep_metadata(parser, (ush_llvm_metadata){.kind = USH_LLVM_METADATA_STRING, .as.string = string});
    return entry == USH_NONE ? 0 : parser->strings.entries.items[entry].value;
}

static uint32_t wrap_value(llvm_parser *parser, uint32_t value) {
    uint32_t wrapper = ushi_key_map_get(&parser->wrappers, value);
    if (wrapper == USH_NONE) {
        wrapper =
            keep_metadata(parser, (ush_llvm_metadata){.kind = USH_LLVM_METADATA_VALUE, .as.value = value});
        ushi_key_map_set(&parser->wrappers, parser->memory, value, wrapper);
    }
    return wrapper;
}

static uint32_t parse_operand(llvm_parser *parser) {
    token *next = &parser->lexer.token;
    uint32_t number;
    unsigned length = sees_word(parser, "i32") && *next->end == ' ' && parser->lexer.uses_fast_paths
                          ? read_small_number(next->end + 1, &number)
                          : 0;
    if (length && number < SMALL_CONSTANTS) {
        uint32_t *known = &parser->small_wrappers[number];
        if (UNLIKELY(!*known))
            *known = wrap_value(parser, ushi_llvm_integer_constant(parser, parser->i32_type, number));
        next->end += 1 + length;
        advance(parser);
        return *known;
    }
    return accept_word(parser, "null") ? USH_NONE : ushi_llvm_parse_metadata(parser, false);
}

static void push_braced_operands(llvm_parser *parser) {
    if (!expect(parser, '{') || accept(parser, '}'))
        return;
    do
        push(parser, parse_operand(parser));
    while (accept(parser, ','));
    expect(parser, '}');
}

/* ---- Debug info ---- */

static uint64_t parse_dwarf_word(llvm_parser *parser, const char *prefix, keyword_set set, uint64_t most) {
    const token *word = &parser->lexer.token;
    if (sees(parser, TOKEN_NUMBER))
        return ushi_llvm_parse_count(parser, most);
    size_t skipped = strlen(prefix);
    uint32_t number = sees(parser, TOKEN_WORD) && starts_with(word->at, prefix)
                          ? ushi_llvm_keyword_number(set, 0, word->at + skipped, word->text.length - skipped)
                          : USH_NONE;
    if (number == USH_NONE)
        return PARSE_ERROR(parser, word->at, "expected a number, or a known name that starts with %s",
                           prefix);
    advance(parser);
    return number;
}

static uint64_t parse_number_field(llvm_parser *parser, const debug_field *field) {
    uint64_t flags = 0;
    switch (field->type) {
    case FIELD_U32: return ushi_llvm_parse_count(parser, UINT32_MAX);
    case FIELD_COLUMN: return ushi_llvm_parse_count(parser, UINT16_MAX);
    case FIELD_BOOL:
        return accept_word(parser, "true") ||
               (!accept_word(parser, "false") && ushi_llvm_expected(parser, "true or false"));
    case FIELD_TAG: return parse_dwarf_word(parser, "DW_TAG_", KEYWORDS_DWARF_TAG, UINT16_MAX);
    case FIELD_LANGUAGE: return parse_dwarf_word(parser, "DW_LANG_", KEYWORDS_DWARF_LANGUAGE, UINT32_MAX);
    case FIELD_ENCODING: return parse_dwarf_word(parser, "DW_ATE_", KEYWORDS_DWARF_ENCODING, UINT32_MAX);
    case FIELD_VIRTUALITY:
        return parse_dwarf_word(parser, "DW_VIRTUALITY_", KEYWORDS_DWARF_VIRTUALITY, UINT32_MAX);
    case FIELD_FLAGS:
        do
            flags |= parse_dwarf_word(parser, "DIFlag", KEYWORDS_DEBUG_FLAG, UINT32_MAX);
        while (accept(parser, '|'));
        return flags;
    default: return ushi_llvm_parse_integer(parser, 64);
    }
}

static uint32_t parse_operand_field(llvm_parser *parser, const debug_field *field) {
    if (field->type != FIELD_STRING)
        return parse_operand(parser);
    /* LLVM holds an empty string as none. */
    bool is_empty = sees(parser, TOKEN_STRING) && !parser->lexer.token.text.length;
    return is_empty && accept(parser, TOKEN_STRING) ? USH_NONE : parse_metadata_string(parser);
}

static bool is_label(const token *label, const char *name, size_t length) {
    return label->kind == TOKEN_LABEL && label->text.length == length &&
           memcmp(label->text.data, name, length) == 0;
}

/* The node's operands are on the stack from `base` on. `seen` has a bit for each field that was given. */
static void parse_field(llvm_parser *parser, const debug_class *layout, uint32_t base, uint64_t *numbers,
                        uint32_t *seen) {
    const token *label = &parser->lexer.token;
    uint32_t index = 0;
    while (index < layout->field_count &&
           !is_label(label, layout->fields[index].name, layout->fields[index].name_length))
        index++;
    bool is_tail = index == layout->field_count && layout->tail == TAIL_OPERANDS &&
                   is_label(label, "operands", strlen("operands"));
    if ((index == layout->field_count && !is_tail) || *seen >> index & 1) {
        (void)PARSE_ERROR(parser, label->at, "expected a field of %s that is not yet given, but found '%.*s'",
                          layout->name, SPELLING(label));
        return;
    }
    *seen |= 1U << index;
    advance(parser);
    if (is_tail) {
        push_braced_operands(parser);
    } else if (is_operand_field(&layout->fields[index])) {
        uint32_t operand = parse_operand_field(parser, &layout->fields[index]);
        parser->stack.items[base + layout->fields[index].slot] = operand;
    } else {
        numbers[layout->fields[index].slot] = parse_number_field(parser, &layout->fields[index]);
    }
}

static void check_location(llvm_parser *parser, const char *at, const uint32_t *operands) {
    const ush_llvm_metadata *scope = ush_llvm_metadata_at(parser->module, operands[LOCATION_SCOPE]);
    const ush_llvm_metadata *inlined_at = ush_llvm_metadata_at(parser->module, operands[LOCATION_INLINED_AT]);
    if (!scope)
        (void)PARSE_ERROR(parser, at, "a DILocation needs a scope");
    else if (!is_node(scope) || (inlined_at && !is_node(inlined_at)))
        (void)PARSE_ERROR(parser, at, "a DILocation's scope and inlinedAt must be nodes, such as !1");
}

static void parse_fields(llvm_parser *parser, const char *at, ush_llvm_metadata *node) {
    const debug_class *layout = ushi_debug_class(node->kind);
    uint32_t base = parser->stack.count, seen = 0;
    uint64_t *numbers = ARENA_ZEROED(parser->memory, uint64_t, layout->number_count);
    for (uint32_t i = 0; i < layout->operand_count; i++)
        push(parser, USH_NONE);
    if (!numbers || parser->job->status)
        return;
    if (layout->usual_tag)
        numbers[0] = layout->usual_tag;
    if (!sees(parser, ')')) {
        do
            parse_field(parser, layout, base, numbers, &seen);
        while (accept(parser, ','));
    }
    if (node->kind == USH_LLVM_DI_LOCATION)
        check_location(parser, at, parser->stack.items + base);
    node->as.node.operands = ushi_llvm_pop_list(parser, base, &node->operand_count);
    node->as.node.numbers = numbers;
    node->number_count = layout->number_count;
}

static void parse_expression_elements(llvm_parser *parser, ush_llvm_metadata *node) {
    static const struct {
        const char *word;
        uint8_t operation;
    } operations[] = {
        {"DW_OP_bit_piece", DW_OP_BIT_PIECE}, {"DW_OP_deref", DW_OP_DEREF}, {"DW_OP_plus", DW_OP_PLUS}};
    VECTOR(uint64_t) elements = {0};
    while (elements.count ? accept(parser, ',') : !sees(parser, ')')) {
        size_t known = 0;
        while (known < COUNT_OF(operations) && !accept_word(parser, operations[known].word))
            known++;
        uint64_t element = known < COUNT_OF(operations) ? operations[known].operation
                                                        : ushi_llvm_parse_count(parser, UINT64_MAX);
        if (!VECTOR_PUSH(parser->memory, &elements, element))
            return;
    }
    node->as.node.numbers = elements.items;
    node->number_count = elements.count;
}

static void parse_debug_node(llvm_parser *parser, ush_llvm_metadata *node) {
    const token name = parser->lexer.token;
    for (ush_llvm_metadata_kind kind = USH_LLVM_DI_LOCATION;
         name.kind == TOKEN_METADATA && kind <= USH_LLVM_DI_MODULE; kind++) {
        const char *known = ushi_debug_class(kind)->name;
        if (strncmp(known, name.text.data, name.text.length) != 0 || strlen(known) != name.text.length)
            continue;
        node->kind = kind;
        advance(parser);
        if (expect(parser, '(') && kind == USH_LLVM_DI_EXPRESSION)
            parse_expression_elements(parser, node);
        else
            parse_fields(parser, name.at, node);
        expect(parser, ')');
        return;
    }
    ushi_llvm_expected(parser, "a node, such as !{...} or !DILocation(...)");
}

/* ---- Nodes ---- */

/* `is_open` says that a tuple's '!' has been taken. */
static ush_llvm_metadata parse_node_body(llvm_parser *parser, bool is_open) {
    ush_llvm_metadata node = {.kind = USH_LLVM_METADATA_TUPLE};
    uint32_t base = parser->stack.count;
    if (ushi_llvm_nest(parser)) {
        if (is_open || accept(parser, '!')) {
            push_braced_operands(parser);
            node.as.node.operands = ushi_llvm_pop_list(parser, base, &node.operand_count);
        } else {
            parse_debug_node(parser, &node);
        }
    }
    parser->depth--;
    return node;
}

static uint32_t node_of(llvm_parser *parser, symbol *numbered) {
    if (numbered && numbered->index == USH_NONE)
        numbered->index = keep_metadata(parser, (ush_llvm_metadata){.kind = USH_LLVM_METADATA_TUPLE});
    advance(parser);
    return numbered ? numbered->index : 0;
}

static uint32_t parse_node(llvm_parser *parser) {
    if (sees(parser, TOKEN_METADATA) && parser->lexer.token.number != USH_NONE)
        return node_of(parser, ushi_llvm_symbol(parser, &parser->nodes, &parser->lexer.token));
    return keep_metadata(parser, parse_node_body(parser, false));
}

uint32_t ushi_llvm_parse_metadata(llvm_parser *parser, bool is_argument) {
    if (sees(parser, TOKEN_METADATA))
        return parse_node(parser);
    if (accept(parser, '!'))
        return sees(parser, TOKEN_STRING) ? parse_metadata_string(parser)
                                          : keep_metadata(parser, parse_node_body(parser, true));
    uint32_t type = ushi_llvm_parse_type(parser);
    return wrap_value(parser, is_argument ? ushi_llvm_parse_value(parser, type)
                                          : ushi_llvm_parse_constant(parser, type));
}

static void parse_named_metadata(llvm_parser *parser) {
    llvm_module *module = parser->module;
    const token name = parser->lexer.token;
    ush_llvm_named_metadata named = {.name = ushi_llvm_keep_name(parser, &name)};
    uint32_t base = parser->stack.count;
    if (ushi_string_set_add(&parser->metadata_names, parser->memory, named.name.data, named.name.length) !=
        module->named_metadata.count)
        (void)PARSE_ERROR(parser, name.at, "%.*s is defined twice", SPELLING(&name));
    advance(parser);
    if (expect(parser, '=') && expect(parser, '!') && expect(parser, '{') && !sees(parser, '}')) {
        do
            push(parser, parse_node(parser));
        while (accept(parser, ','));
    }
    expect(parser, '}');
    named.nodes = ushi_llvm_pop_list(parser, base, &named.count);
    (void)VECTOR_PUSH(parser->memory, &module->named_metadata, named);
}

void ushi_llvm_parse_metadata_definition(llvm_parser *parser) {
    if (parser->lexer.token.number == USH_NONE) {
        parse_named_metadata(parser);
        return;
    }
    uint32_t index = node_of(parser, ushi_llvm_define(parser, &parser->nodes, &parser->lexer.token));
    expect(parser, '=');
    bool is_distinct = accept_word(parser, "distinct");
    ush_llvm_metadata node = parse_node_body(parser, false);
    /* LLVM cannot merge a node that holds itself, so it makes that distinct. */
    for (uint32_t i = 0; i < node.operand_count; i++)
        is_distinct |= node.as.node.operands[i] == index;
    node.is_distinct = is_distinct;
    if (!parser->job->status)
        parser->module->metadata.items[index] = node;
}

void ushi_llvm_parse_attachments(llvm_parser *parser, const ush_llvm_attachment **attachments,
                                 uint32_t *count, uint32_t *location) {
    enum { MAX_ATTACHMENTS = 256 };
    VECTOR(ush_llvm_attachment) list = {0};
    while (location ? accept(parser, ',') : sees(parser, TOKEN_METADATA)) {
        const token name = parser->lexer.token;
        if (name.kind != TOKEN_METADATA || name.number != USH_NONE) {
            ushi_llvm_expected(parser, "an attachment, such as !dbg !0");
            return;
        }
        bool is_location = location && name.text.length == 3 && memcmp(name.text.data, "dbg", 3) == 0;
        advance(parser);
        if (is_location) {
            const char *at = here(parser);
            *location = parse_node(parser);
            (void)VECTOR_PUSH(parser->memory, &parser->locations, ((location_use){*location, at}));
            continue;
        }
        ush_llvm_attachment added = {
            ushi_llvm_attachment_kind(parser->module, ushi_llvm_keep_name(parser, &name)), 0};
        added.node = parse_node(parser);
        if (!VECTOR_RESERVE(parser->memory, &list, 1))
            return;
        uint32_t place = list.count++;
        for (; place && list.items[place - 1].kind > added.kind; place--)
            list.items[place] = list.items[place - 1];
        list.items[place] = added;
        if ((place && list.items[place - 1].kind == added.kind) || list.count > MAX_ATTACHMENTS)
            (void)PARSE_ERROR(parser, name.at, "%.*s is attached twice, or is one attachment too many",
                              SPELLING(&name));
    }
    *attachments = list.items;
    *count = list.count;
}
