/* The module's outline: its target, globals and functions, in any order. */
#include "base/cpu.h"
#include "llvm/parse/parser.h"

static void parse_target(llvm_parser *parser) {
    bool is_triple = accept_word(parser, "triple");
    if ((is_triple || expect_word(parser, "datalayout")) && expect(parser, '='))
        *(is_triple ? &parser->module->triple : &parser->module->data_layout) =
            ushi_llvm_parse_string(parser);
}

static uint32_t comdat_of(llvm_parser *parser, symbol *named, const token *name) {
    ush_llvm_comdat comdat = {
        {ushi_arena_string(parser->memory, name->text.data, name->text.length), name->text.length}, 0};
    if (named && named->index == USH_NONE && VECTOR_PUSH(parser->memory, &parser->module->comdats, comdat))
        named->index = parser->module->comdats.count - 1;
    return named ? named->index : USH_NONE;
}

static void parse_comdat(llvm_parser *parser) {
    const token name = parser->lexer.token;
    uint32_t index = comdat_of(parser, ushi_llvm_define(parser, &parser->comdats, &name), &name);
    advance(parser);
    expect(parser, '=');
    expect_word(parser, "comdat");
    uint32_t selection = ushi_llvm_accept_keyword(parser, KEYWORDS_COMDAT, 0);
    if (selection == USH_NONE)
        ushi_llvm_expected(parser, "a comdat's selection, such as any");
    if (!parser->job->status)
        parser->module->comdats.items[index].selection = selection;
}

static uint8_t optional_keyword(llvm_parser *parser, keyword_set set) {
    uint32_t number = ushi_llvm_accept_keyword(parser, set, 0);
    return number == USH_NONE ? 0 : (uint8_t)number;
}

static uint8_t parse_thread_local(llvm_parser *parser) {
    static const char *const models[] = {[2] = "localdynamic", "initialexec", "localexec"};
    if (!accept_word(parser, "thread_local"))
        return 0;
    if (!accept(parser, '('))
        return 1;
    for (size_t mode = 2; mode < COUNT_OF(models); mode++)
        if (accept_word(parser, models[mode]) && expect(parser, ')'))
            return (uint8_t)mode;
    return (uint8_t)ushi_llvm_expected(parser, "localdynamic, initialexec or localexec");
}

static void parse_linkage(llvm_parser *parser, ush_llvm_global *global) {
    global->is_declaration = accept_word(parser, "external");
    if (!global->is_declaration)
        global->linkage = (ush_llvm_linkage)optional_keyword(parser, KEYWORDS_LINKAGE);
    global->is_declaration |= global->linkage == USH_LLVM_LINKAGE_EXTERN_WEAK;
    global->visibility = optional_keyword(parser, KEYWORDS_VISIBILITY);
    global->dll_storage = optional_keyword(parser, KEYWORDS_DLL_STORAGE);
}

/* A section, comdat or alignment. */
static bool accept_placement(llvm_parser *parser, ush_llvm_global *global, const token *name) {
    if (accept_word(parser, "section")) {
        global->section = ushi_llvm_parse_string(parser);
    } else if (accept_word(parser, "align")) {
        global->alignment = ushi_llvm_parse_alignment(parser);
    } else if (accept_word(parser, "comdat")) {
        bool is_named = accept(parser, '(');
        const token comdat = is_named ? parser->lexer.token : *name;
        if (is_named && !(accept(parser, TOKEN_COMDAT) && accept(parser, ')')))
            return ushi_llvm_expected(parser, "a comdat, as in comdat($name)");
        global->comdat = comdat_of(parser, ushi_llvm_symbol(parser, &parser->comdats, &comdat), &comdat);
    } else {
        return false;
    }
    return true;
}

static void add_global(llvm_parser *parser, const ush_llvm_global *global) {
    (void)VECTOR_PUSH(parser->memory, &parser->module->globals, *global);
}

static void parse_alias(llvm_parser *parser, ush_llvm_global *alias, const token *name) {
    const char *at = here(parser);
    bool is_expression = known_word(parser) < ATTRIBUTE_WORDS;
    alias->initializer = is_expression ? ushi_llvm_parse_expression(parser)
                                       : ushi_llvm_parse_constant(parser, ushi_llvm_parse_type(parser));
    uint32_t pointer = type_index_of(parser, alias->initializer);
    if (type_in(parser, pointer)->kind != USH_LLVM_TYPE_POINTER)
        (void)PARSE_ERROR(parser, at, "an alias names a pointer");
    alias->is_declaration = false;
    alias->type = type_in(parser, pointer)->element;
    alias->value =
        ushi_llvm_define_value(parser, name, USH_LLVM_VALUE_ALIAS, pointer, parser->module->globals.count);
}

static void parse_variable(llvm_parser *parser, ush_llvm_global *variable, const token *name) {
    uint64_t space = ushi_llvm_parse_address_space(parser);
    variable->is_externally_initialized = accept_word(parser, "externally_initialized");
    variable->is_constant = accept_word(parser, "constant");
    if (!variable->is_constant && !accept_word(parser, "global"))
        ushi_llvm_expected(parser, "'global' or 'constant'");
    variable->type = ushi_llvm_parse_stored_type(parser);
    variable->value = ushi_llvm_define_value(parser, name, USH_LLVM_VALUE_VARIABLE,
                                             ushi_llvm_pointer_to(parser->module, variable->type, space),
                                             parser->module->globals.count);
    if (!variable->is_declaration)
        variable->initializer = ushi_llvm_parse_constant(parser, variable->type);
    while (accept(parser, ','))
        if (!accept_placement(parser, variable, name))
            ushi_llvm_expected(parser, "'align', 'section' or 'comdat'");
}

static void parse_data(llvm_parser *parser) {
    const token name = parser->lexer.token;
    ush_llvm_global global = blank_global(0);
    advance(parser);
    expect(parser, '=');
    parse_linkage(parser, &global);
    global.thread_local_mode = parse_thread_local(parser);
    global.has_unnamed_address = accept_word(parser, "unnamed_addr");
    if (accept_word(parser, "alias"))
        parse_alias(parser, &global, &name);
    else
        parse_variable(parser, &global, &name);
    add_global(parser, &global);
}

/* The arguments' values are made here, one after another. */
static uint32_t parse_parameters(llvm_parser *parser, ush_llvm_global *function, uint32_t result,
                                 u32_vector *groups) {
    ush_llvm_type model = {.kind = USH_LLVM_TYPE_FUNCTION, .element = result};
    uint32_t base = parser->stack.count;
    function->first_value = parser->module->values.count;
    for (uint32_t i = 0; i ? accept(parser, ',') : expect(parser, '(') && !sees(parser, ')'); i++) {
        if ((model.is_variadic = accept_word(parser, "...")))
            break;
        uint32_t type = sees_word(parser, "metadata") ? ushi_llvm_parse_type(parser)
                                                      : ushi_llvm_parse_stored_type(parser);
        push(parser, type);
        ushi_llvm_parse_attributes(parser, groups, i + 1);
        token name = parser->lexer.token;
        if (!accept(parser, TOKEN_LOCAL))
            name = ushi_llvm_implied_name(parser, name.at);
        if (!function->is_declaration)
            ushi_llvm_define_value(parser, &name, USH_LLVM_VALUE_ARGUMENT, type, i);
    }
    expect(parser, ')');
    return ushi_llvm_type_with_members(parser, model, base);
}

static void parse_function(llvm_parser *parser, bool has_body) {
    ush_llvm_global function = blank_global(0);
    u32_vector groups = {0};
    ushi_llvm_forget_symbols(&parser->locals);
    parser->next_number = 0;
    parse_linkage(parser, &function);
    function.is_declaration = !has_body;
    function.calling_convention = ushi_llvm_parse_convention(parser);
    ushi_llvm_parse_attributes(parser, &groups, USH_LLVM_SLOT_RETURN);
    uint32_t result = accept_word(parser, "void") ? VOID_TYPE : ushi_llvm_parse_stored_type(parser);
    const token name = parser->lexer.token;
    if (!accept(parser, TOKEN_GLOBAL))
        ushi_llvm_expected(parser, "the function's name, such as @main");
    function.type = parse_parameters(parser, &function, result, &groups);
    function.value = ushi_llvm_define_value(parser, &name, USH_LLVM_VALUE_FUNCTION,
                                            ushi_llvm_pointer_to(parser->module, function.type, 0),
                                            parser->module->globals.count);
    function.has_unnamed_address = accept_word(parser, "unnamed_addr");
    ushi_llvm_parse_attributes(parser, &groups, USH_LLVM_SLOT_FUNCTION);
    function.attributes = ushi_llvm_make_attribute_set(parser, &groups);
    while (accept_placement(parser, &function, &name))
        ;
    if (has_body && !parser->job->status) {
        ushi_llvm_parse_attachments(parser, &function.attachments, &function.attachment_count, NULL);
        parser->function = &function;
        ushi_llvm_parse_body(parser);
        parser->function = NULL;
    }
    add_global(parser, &function);
}

static void parse_definition(llvm_parser *parser) {
    if (sees(parser, TOKEN_METADATA))
        ushi_llvm_parse_metadata_definition(parser);
    else if (sees(parser, TOKEN_LOCAL))
        ushi_llvm_parse_struct_definition(parser);
    else if (sees(parser, TOKEN_GLOBAL))
        parse_data(parser);
    else if (sees(parser, TOKEN_COMDAT))
        parse_comdat(parser);
    else if (accept_word(parser, "declare"))
        parse_function(parser, false);
    else if (accept_word(parser, "define"))
        parse_function(parser, true);
    else if (accept_word(parser, "attributes"))
        ushi_llvm_parse_attribute_definition(parser);
    else if (accept_word(parser, "target"))
        parse_target(parser);
    else
        ushi_llvm_expected(parser, "a definition of a type, global, function, attributes or metadata");
}

static bool begin_parser(llvm_parser *parser, size_t text_size) {
    llvm_module *module = parser->module;
    enum { MOST_GUESSED = 1 << 12 };
    uint32_t lines = (uint32_t)(text_size / 48) + 16;
    if (!ushi_llvm_init(module, parser->memory, 63) ||
        !ushi_table_init(&parser->constants, parser->memory, 127) ||
        !VECTOR_RESERVE(parser->memory, &parser->stack, 64) ||
        !VECTOR_RESERVE(parser->memory, &module->values, lines) ||
        !VECTOR_RESERVE(parser->memory, &parser->locals.symbols, MIN(lines, MOST_GUESSED)) ||
        !VECTOR_RESERVE(parser->memory, &parser->nodes.symbols, MIN(lines / 2, MOST_GUESSED)) ||
        !VECTOR_RESERVE(parser->memory, &module->metadata, MIN(lines, MOST_GUESSED)) ||
        !VECTOR_RESERVE(parser->memory, &module->instructions, lines) ||
        !VECTOR_RESERVE(parser->memory, &module->instruction_places, lines) ||
        !VECTOR_PUSH(parser->memory, &module->metadata, (ush_llvm_metadata){.kind = USH_LLVM_METADATA_TUPLE}))
        return false;
    module->origin = USH_NO_OFFSET;
    module->source_size = text_size;
    ushi_llvm_new_value(parser, USH_LLVM_VALUE_UNDEF, VOID_TYPE);
    parser->bool_type = ushi_llvm_simple_type(module, USH_LLVM_TYPE_INTEGER, 1, USH_NONE);
    parser->byte_type = ushi_llvm_simple_type(module, USH_LLVM_TYPE_INTEGER, 8, USH_NONE);
    parser->i32_type = ushi_llvm_simple_type(module, USH_LLVM_TYPE_INTEGER, 32, USH_NONE);
    parser->float_type = ushi_llvm_simple_type(module, USH_LLVM_TYPE_FLOAT, 32, USH_NONE);
    ushi_llvm_attachment_kind(module, (ush_llvm_string){"dbg", 3});
    ushi_llvm_learn_words(parser);
    return !parser->job->status;
}

static bool check_locations(llvm_parser *parser) {
    for (uint32_t i = 0; i < parser->locations.count; i++) {
        const location_use *use = &parser->locations.items[i];
        if (parser->module->metadata.items[use->node].kind != USH_LLVM_DI_LOCATION)
            return PARSE_ERROR(parser, use->at, "!dbg takes a DILocation");
    }
    return true;
}

bool ushi_llvm_parse(job *work, const source_text *source, llvm_module *module) {
    llvm_parser parser = {
        .lexer = {work, source, .token.end = source->start, .uses_fast_paths = may_use_fast_paths(work)},
        .job = work,
        .memory = &work->scratch,
        .module = module};
    if (!begin_parser(&parser, (size_t)(source->end - source->start)))
        return false;
    for (advance(&parser); !work->status && !sees(&parser, TOKEN_END);)
        parse_definition(&parser);
    const symbol_table *tables[] = {&parser.structs, &parser.globals, &parser.comdats, &parser.groups,
                                    &parser.nodes};
    for (size_t i = 0; i < COUNT_OF(tables) && !work->status; i++)
        ushi_llvm_check_defined(&parser, tables[i]);
    return !work->status && check_locations(&parser) && ushi_llvm_merge_attributes(&parser);
}
