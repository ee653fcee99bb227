/* Renders each type as text, once. */
#include "llvm/print/printer.h"

static char *put_members(const llvm_printer *printer, text *out, char *at, const ush_llvm_type *type) {
    for (uint32_t i = 0; i < type->member_count; i++)
        at = PUT_LITERAL(text_span(out, at, printer->types[type->members[i]]), ", ");
    return at - (type->member_count ? 2 : 0);
}

static char *put_struct_body(const llvm_printer *printer, text *out, char *at, const ush_llvm_type *type) {
    if (type->is_opaque)
        return PUT_LITERAL(at, "opaque");
    if (type->is_packed)
        *at++ = '<';
    if (type->member_count)
        at = PUT_LITERAL(put_members(printer, out, PUT_LITERAL(at, "{ "), type), " }");
    else
        at = PUT_LITERAL(at, "{}");
    if (type->is_packed)
        *at++ = '>';
    return at;
}

static char *put_unnamed_type(llvm_printer *printer, char *at, const ush_llvm_type *type) {
    text *pool = &printer->pool;
    switch (type->kind) {
    case USH_LLVM_TYPE_INTEGER:
        at = PUT_LITERAL(begin_token(at, pool->marks, USH_TOKEN_TYPE), "i");
        return end_token(put_unsigned(at, type->count), pool->marks);
    case USH_LLVM_TYPE_POINTER:
        at = text_span(pool, at, printer->types[type->element]);
        if (type->count)
            at = PUT_LITERAL(put_unsigned(PUT_LITERAL(at, " addrspace("), type->count), ")");
        return PUT_LITERAL(at, "*");
    case USH_LLVM_TYPE_ARRAY:
    case USH_LLVM_TYPE_VECTOR:
        *at++ = type->kind == USH_LLVM_TYPE_ARRAY ? '[' : '<';
        at = text_span(pool, PUT_LITERAL(put_unsigned_token(at, pool->marks, type->count), " x "),
                       printer->types[type->element]);
        *at++ = type->kind == USH_LLVM_TYPE_ARRAY ? ']' : '>';
        return at;
    case USH_LLVM_TYPE_STRUCT: return put_struct_body(printer, pool, at, type);
    case USH_LLVM_TYPE_FUNCTION:
        at = put_members(printer, pool, PUT_LITERAL(text_span(pool, at, printer->types[type->element]), " ("),
                         type);
        if (type->is_variadic)
            at = put_string(at, type->member_count ? ", ..." : "...");
        return PUT_LITERAL(at, ")");
    default: return ushi_put_marked_word(at, pool->marks, USH_TOKEN_TYPE, ushi_llvm_type_words[type->kind]);
    }
}

/* Keeps the text that was just written to the pool. */
static void keep_type(llvm_printer *printer, uint32_t index) {
    enum { LONGEST_PREFIX = 27 };
    *printer->pool.at++ = ' ';
    span spaced = take_compound(printer);
    printer->types[index] = (span){spaced.data, spaced.length - 1};
    printer->prefixes[index] = (span){spaced.data, spaced.length <= LONGEST_PREFIX ? spaced.length : 0};
}

bool ushi_llvm_render_types(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    text *pool = &printer->pool;
    uint32_t next_number = 0;
    for (uint32_t i = 0; i < printer->structs.count; i++) {
        uint32_t index = printer->structs.items[i];
        if (!module->types.items[index].name.length) {
            text_begin_token(pool, USH_TOKEN_USE, identity_in(OF_TYPE, index));
            pool->at = put_unsigned(PUT_LITERAL(text_reserve(pool), "%"), next_number++);
            text_end_token(pool);
            keep_type(printer, index);
        }
    }
    /* In table order, a type's parts are rendered before it. */
    for (uint32_t i = 0; i < module->types.count && !printer->job->status; i++) {
        const ush_llvm_type *type = &module->types.items[i];
        if (printer->types[i].data)
            continue;
        if (type->is_identified) {
            text_begin_token(pool, USH_TOKEN_USE, identity_in(OF_TYPE, i));
            ushi_llvm_print_name(pool, '%', type->name);
            text_end_token(pool);
        } else {
            pool->at = put_unnamed_type(printer, text_reserve(pool), type);
        }
        keep_type(printer, i);
    }
    return !printer->job->status;
}

static void print_structs(llvm_printer *printer, bool named) {
    text *out = printer->out;
    for (uint32_t i = 0; i < printer->structs.count; i++) {
        uint32_t index = printer->structs.items[i];
        const ush_llvm_type *type = &printer->module->types.items[index];
        if ((type->name.length > 0) == named) {
            char *at = put_definition(printer, text_reserve(out), printer->types[index],
                                      identity_in(OF_TYPE, index));
            at = PUT_LITERAL(at, " = type ");
            out->at = PUT_LITERAL(put_struct_body(printer, out, at, type), "\n");
        }
    }
}

void ushi_llvm_print_struct_definitions(llvm_printer *printer) {
    if (printer->structs.count)
        text_char(printer->out, '\n');
    print_structs(printer, false);
    print_structs(printer, true);
}
