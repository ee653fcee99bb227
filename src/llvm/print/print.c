/* The module's outline: its target, globals and functions. */
#include "llvm/print/printer.h"

static void print_target(text *out, const char *start, ush_llvm_string value) {
    if (value.length) {
        out->at = put_string(text_reserve(out), start);
        print_string_token(out, value, ushi_llvm_print_verbatim);
        text_char(out, '\n');
    }
}

static ush_llvm_value_kind kind_of(const llvm_module *module, const ush_llvm_global *global) {
    return module->values.items[global->value].kind;
}

static void print_comdat_name(llvm_printer *printer, uint32_t comdat, ush_token_kind kind) {
    text_begin_token(printer->out, kind, identity_in(OF_COMDAT, comdat));
    ushi_llvm_print_name(printer->out, '$', printer->module->comdats.items[comdat].name);
    text_end_token(printer->out);
}

/* Only those in use are listed, the functions' first. */
static void print_comdats(llvm_printer *printer) {
    static const ush_llvm_value_kind order[] = {USH_LLVM_VALUE_FUNCTION, USH_LLVM_VALUE_VARIABLE};
    const llvm_module *module = printer->module;
    bool *listed = ARENA_ZEROED(&printer->job->scratch, bool, module->comdats.count);
    for (size_t pass = 0; listed && pass < COUNT_OF(order); pass++) {
        for (uint32_t i = 0; i < module->globals.count; i++) {
            const ush_llvm_global *global = &module->globals.items[i];
            if (global->comdat == USH_NONE || kind_of(module, global) != order[pass] ||
                listed[global->comdat])
                continue;
            listed[global->comdat] = true;
            const ush_llvm_comdat *comdat = &module->comdats.items[global->comdat];
            text_char(printer->out, '\n');
            print_comdat_name(printer, global->comdat, USH_TOKEN_DEFINITION);
            ushi_text_format(printer->out, " = comdat %s\n",
                             ushi_llvm_keyword(KEYWORDS_COMDAT, comdat->selection));
        }
    }
}

static char *put_linkage(char *at, const ush_llvm_global *global) {
    if (!(global->linkage | global->visibility | global->dll_storage | global->thread_local_mode))
        return at;
    at = put_keyword(at, KEYWORDS_LINKAGE, global->linkage);
    at = put_keyword(at, KEYWORDS_VISIBILITY, global->visibility);
    at = put_keyword(at, KEYWORDS_DLL_STORAGE, global->dll_storage);
    return put_keyword(at, KEYWORDS_THREAD_LOCAL, global->thread_local_mode);
}

static char *put_unnamed_address(char *at, const ush_llvm_global *global) {
    return global->has_unnamed_address ? PUT_LITERAL(at, " unnamed_addr") : at;
}

/* A variable's follow commas, and a function's only spaces. */
static void print_placement(llvm_printer *printer, const ush_llvm_global *global, const char *separator) {
    text *out = printer->out;
    if (global->section.length) {
        ushi_text_format(out, "%ssection ", separator);
        print_string_token(out, global->section, ushi_llvm_print_quoted);
    }
    if (global->comdat != USH_NONE) {
        ush_llvm_string name = printer->module->comdats.items[global->comdat].name;
        ush_llvm_string own = printer->module->values.items[global->value].name;
        ushi_text_format(out, "%scomdat", separator);
        if (name.length != own.length || memcmp(name.data, own.data, own.length) != 0) {
            text_char(out, '(');
            print_comdat_name(printer, global->comdat, USH_TOKEN_USE);
            text_char(out, ')');
        }
    }
    if (global->alignment)
        out->at = put_unsigned_token(PUT_LITERAL(put_string(text_reserve(out), separator), "align "),
                                     out->marks, global->alignment);
}

static char *put_variable(llvm_printer *printer, char *at, const ush_llvm_global *global) {
    if (global->is_declaration && global->linkage == USH_LLVM_LINKAGE_EXTERNAL)
        at = PUT_LITERAL(at, " external");
    at = put_unnamed_address(put_linkage(at, global), global);
    uint64_t address_space = type_of(printer->module, global->value)->count;
    if (address_space)
        at = PUT_LITERAL(put_unsigned(PUT_LITERAL(at, " addrspace("), address_space), ")");
    if (global->is_externally_initialized)
        at = PUT_LITERAL(at, " externally_initialized");
    at = put_type(printer, put_string(at, global->is_constant ? " constant " : " global "), global->type);
    return global->is_declaration ? at : put_value(printer, PUT_LITERAL(at, " "), global->initializer);
}

static char *put_alias(llvm_printer *printer, char *at, const ush_llvm_global *global) {
    at = PUT_LITERAL(put_unnamed_address(put_linkage(at, global), global), " alias ");
    bool is_expression = printer->module->values.items[global->initializer].kind == USH_LLVM_VALUE_EXPRESSION;
    return is_expression ? put_value(printer, at, global->initializer)
                         : put_typed_value(printer, at, global->initializer);
}

static void print_data(llvm_printer *printer, ush_llvm_value_kind kind) {
    const llvm_module *module = printer->module;
    text *out = printer->out;
    bool any = false;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const ush_llvm_global *global = &module->globals.items[i];
        if (kind_of(module, global) != kind)
            continue;
        if (!any)
            text_char(out, '\n');
        any = true;
        char *at = PUT_LITERAL(put_value_definition(printer, text_reserve(out), global->value), " =");
        out->at =
            kind == USH_LLVM_VALUE_ALIAS ? put_alias(printer, at, global) : put_variable(printer, at, global);
        print_placement(printer, global, ", ");
        if (printer->commenter.adds_decimals && !global->is_declaration)
            ushi_llvm_print_decimals(printer, &global->initializer, 1);
        text_char(out, '\n');
    }
}

static char *put_parameters(llvm_printer *printer, char *at, const ush_llvm_global *function) {
    const ush_llvm_type *type = &printer->module->types.items[function->type];
    const ush_llvm_attribute_set *set = ush_llvm_attribute_set_at(printer->module, function->attributes);
    /* Most sets are for the function alone, which sorts last. */
    bool has_attributes =
        set && set->count &&
        printer->module->attribute_groups.items[set->groups[0]].slot != USH_LLVM_SLOT_FUNCTION;
    *at++ = '(';
    for (uint32_t i = 0; i < type->member_count; i++) {
        at = put_type(printer, at, type->members[i]);
        if (has_attributes)
            at = ushi_llvm_put_attributes(printer, at, function->attributes, i + 1);
        if (!function->is_declaration && printer->module->values.items[function->first_value + i].name.length)
            at = put_value_definition(printer, PUT_LITERAL(at, " "), function->first_value + i);
        else if (!function->is_declaration)
            at = put_unspelled_definition(at, printer->marks,
                                          identity_in(OF_VALUE, function->first_value + i));
        at = PUT_LITERAL(at, ", ");
    }
    return type->is_variadic ? PUT_LITERAL(at, "...)") : PUT_LITERAL(at - (type->member_count ? 2 : 0), ")");
}

static void print_function(llvm_printer *printer, const ush_llvm_global *function) {
    text *out = printer->out;
    text_char(out, '\n');
    ushi_llvm_print_attribute_comment(printer, function->attributes);
    if (!function->is_declaration)
        ushi_llvm_render_locals(printer, function);
    char *at = put_string(text_reserve(out), function->is_declaration ? "declare" : "define");
    at = ushi_llvm_put_convention(put_linkage(at, function), function->calling_convention);
    at = ushi_llvm_put_attributes(printer, at, function->attributes, USH_LLVM_SLOT_RETURN);
    at = put_type(printer, PUT_LITERAL(at, " "), printer->module->types.items[function->type].element);
    at = put_parameters(printer, put_value_definition(printer, PUT_LITERAL(at, " "), function->value),
                        function);
    out->at =
        ushi_llvm_put_attribute_number(printer, put_unnamed_address(at, function), function->attributes);
    print_placement(printer, function, " ");
    out->at = ushi_llvm_put_attachments(printer, text_reserve(out), function->attachments,
                                        function->attachment_count, " ");
    if (!function->is_declaration) {
        TEXT_LITERAL(out, " {");
        ushi_llvm_print_body(printer, function);
        text_char(out, '}');
    }
    text_char(out, '\n');
}

/* Numbers that are given out before any text is. */
static bool number_in_advance(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    if (!ushi_llvm_begin_mentions(printer))
        return false;
    for (uint32_t i = 0; i < module->globals.count; i++)
        ushi_llvm_number_attributes(printer, module->globals.items[i].attributes);
    return !printer->job->status;
}

bool ushi_llvm_prepare_printer(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    arena *scratch = &printer->job->scratch;
    printer->budget = module_budget(module);
    printer->types = ARENA_ZEROED(scratch, span, module->types.count);
    printer->prefixes = ARENA_ARRAY(scratch, span, module->types.count);
    printer->values = ARENA_ZEROED(scratch, value_spelling, module->values.count);
    printer->blocks = ARENA_ARRAY(scratch, span, module->blocks.count);
    if (printer->job->status ||
        !ushi_text_open_pool(&printer->pool, scratch, 4096 + (size_t)module->values.count * 16))
        return false;
    printer->pool.escape_controls = printer->out->escape_controls;
    printer->marks = printer->pool.marks = printer->out->marks;
    if (!ushi_llvm_find_structs(printer) || !ushi_llvm_render_types(printer))
        return false;
    ushi_llvm_render_shared_values(printer);
    return ushi_llvm_render_attributes(printer) && ushi_llvm_merge_equal_metadata(printer) &&
           number_in_advance(printer);
}

bool ushi_llvm_print(const llvm_module *module, text *out, llvm_commenter commenter) {
    llvm_printer printer = {.job = out->job, .module = module, .out = out, .commenter = commenter};
    if (!ushi_llvm_prepare_printer(&printer))
        return false;
    print_target(out, "target datalayout = ", module->data_layout);
    print_target(out, "target triple = ", module->triple);
    ushi_llvm_print_struct_definitions(&printer);
    if (module->comdats.count)
        print_comdats(&printer);
    print_data(&printer, USH_LLVM_VALUE_VARIABLE);
    print_data(&printer, USH_LLVM_VALUE_ALIAS);
    for (uint32_t i = 0; i < module->globals.count && !out->job->status; i++)
        if (kind_of(module, &module->globals.items[i]) == USH_LLVM_VALUE_FUNCTION)
            print_function(&printer, &module->globals.items[i]);
    ushi_llvm_print_attribute_groups(&printer);
    ushi_llvm_print_metadata(&printer);
    return !out->job->status;
}
