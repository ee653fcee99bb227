/* How each value is written where it is used. */
#include "llvm/printer.h"

/* Shared, so that an aggregate can tell by address what all its elements are. */
static const char zero_text[2 * SPAN_CHUNK] = "zeroinitializer", undef_text[2 * SPAN_CHUNK] = "undef";
#define ZERO_SPAN ((span){zero_text, sizeof "zeroinitializer" - 1})
#define UNDEF_SPAN ((span){undef_text, sizeof "undef" - 1})

/* Six decimals if they hold the value exactly; otherwise the bits of the equal double. */
char *ushi_llvm_put_float(char *at, const ush_llvm_type *type, uint64_t bits) {
    if (type->kind == USH_LLVM_TYPE_HALF)
        return ushi_put_hex(PUT_LITERAL(at, "0xH"), bits, 4, UPPER_HEX);
    if (type->kind == USH_LLVM_TYPE_FLOAT)
        bits = widen_float((uint32_t)bits);
    if ((bits >> 52 & 0x7ff) != 0x7ff) {
        bool reads_back;
        char *end = ushi_put_scientific(at, double_from_bits(bits), &reads_back);
        if (reads_back)
            return end;
    }
    return ushi_put_hex(PUT_LITERAL(at, "0x"), bits, 1, UPPER_HEX);
}

static char *put_number(char *at, const ush_llvm_type *type, uint64_t bits) {
    if (type->kind != USH_LLVM_TYPE_INTEGER)
        return ushi_llvm_put_float(at, type, bits);
    if (type->count == 1)
        return bits ? PUT_LITERAL(at, "true") : PUT_LITERAL(at, "false");
    return put_signed(at, sign_extend(bits, (unsigned)MIN(type->count, 64)));
}

/* `value` is rendered already. */
static char *pool_typed_value(llvm_printer *printer, char *at, uint32_t value) {
    at = text_span(&printer->pool, at, printer->types[printer->module->values.items[value].type]);
    return text_span(&printer->pool, PUT_LITERAL(at, " "), printer->values[value]);
}

static bool render_parts(llvm_printer *printer, const uint32_t *parts, uint32_t count, uint32_t depth) {
    for (uint32_t i = 0; i < count && !printer->job->status; i++)
        if (!printer->values[parts[i]].data)
            ushi_llvm_render_constant(printer, parts[i], depth + 1);
    return !printer->job->status;
}

static bool element_is_zero(const llvm_printer *printer, const ush_llvm_value *whole, uint32_t index) {
    if (whole->kind == USH_LLVM_VALUE_DATA)
        return !whole->as.data[index];
    const ush_llvm_value *element = &printer->module->values.items[whole->as.elements[index]];
    if (element->kind == USH_LLVM_VALUE_INTEGER || element->kind == USH_LLVM_VALUE_FLOAT)
        return !element->as.bits;
    return element->kind == USH_LLVM_VALUE_NULL ||
           printer->values[whole->as.elements[index]].data == zero_text;
}

/* An array of i8 constants is written as a string. */
static bool render_string(llvm_printer *printer, uint32_t index) {
    const ush_llvm_value *value = &printer->module->values.items[index];
    const ush_llvm_type *type = type_of(printer->module, index);
    const ush_llvm_type *element = ush_llvm_type_at(printer->module, type->element);
    if (type->kind != USH_LLVM_TYPE_ARRAY || element->kind != USH_LLVM_TYPE_INTEGER || element->count != 8)
        return false;
    char *bytes = arena_alloc(&printer->job->scratch, value->count);
    for (uint32_t i = 0; i < value->count; i++) {
        uint64_t byte;
        if (!bytes || !ushi_llvm_integer_element(printer->module, index, i, &byte))
            return false;
        bytes[i] = (char)byte;
    }
    text_char(&printer->pool, 'c');
    ushi_llvm_print_quoted(&printer->pool, (ush_llvm_string){bytes, value->count});
    return true;
}

static void render_elements(llvm_printer *printer, const ush_llvm_value *value) {
    text *pool = &printer->pool;
    const ush_llvm_type *type = &printer->module->types.items[value->type];
    const char *open = type->is_packed ? "<{ " : "{ ", *close = type->is_packed ? " }>" : " }";
    if (type->kind != USH_LLVM_TYPE_STRUCT) {
        open = type->kind == USH_LLVM_TYPE_ARRAY ? "[" : "<";
        close = type->kind == USH_LLVM_TYPE_ARRAY ? "]" : ">";
    }
    char *at = put_string(text_reserve(pool), open);
    for (uint32_t i = 0; i < value->count; i++) {
        if (i)
            at = PUT_LITERAL(at, ", ");
        if (value->kind == USH_LLVM_VALUE_AGGREGATE) {
            at = pool_typed_value(printer, at, value->as.elements[i]);
        } else {
            at = PUT_LITERAL(text_span(pool, at, printer->types[type->element]), " ");
            at = put_number(at, &printer->module->types.items[type->element], value->as.data[i]);
        }
    }
    pool->at = put_string(at, close);
}

/* LLVM keeps each constant in one form, whichever form the bitcode has. */
static span render_aggregate(llvm_printer *printer, uint32_t index, uint32_t depth) {
    const ush_llvm_value *value = &printer->module->values.items[index];
    bool all_zero = true, all_undef = value->kind == USH_LLVM_VALUE_AGGREGATE;
    if (all_undef && !render_parts(printer, value->as.elements, value->count, depth))
        return UNDEF_SPAN;
    for (uint32_t i = 0; i < value->count && (all_zero || all_undef); i++) {
        all_zero = all_zero && element_is_zero(printer, value, i);
        all_undef = all_undef && printer->values[value->as.elements[i]].data == undef_text;
    }
    if (all_zero || all_undef)
        return all_zero ? ZERO_SPAN : UNDEF_SPAN;
    if (!render_string(printer, index))
        render_elements(printer, value);
    return take_compound(printer);
}

static span render_expression(llvm_printer *printer, const ush_llvm_instruction *expression, uint32_t depth) {
    if (!render_parts(printer, expression->operands, expression->operand_count, depth))
        return UNDEF_SPAN;
    text *pool = &printer->pool;
    char *at = put_string(text_reserve(pool), ush_llvm_opcode_name(expression->opcode));
    if (expression->opcode < USH_LLVM_FADD || expression->opcode > USH_LLVM_FREM)
        at = ushi_llvm_put_flags(at, expression->flags);
    if (expression->opcode == USH_LLVM_ICMP || expression->opcode == USH_LLVM_FCMP)
        at = put_keyword(at, KEYWORDS_PREDICATE, expression->variant);
    at = PUT_LITERAL(at, " (");
    if (expression->opcode == USH_LLVM_GETELEMENTPTR) {
        uint32_t pointer = printer->module->values.items[expression->operands[0]].type;
        at = PUT_LITERAL(text_span(pool, at, printer->types[lane_type(printer->module, pointer)->element]),
                         ", ");
    }
    for (uint32_t i = 0; i < expression->operand_count; i++)
        at = pool_typed_value(printer, i ? PUT_LITERAL(at, ", ") : at, expression->operands[i]);
    if (is_cast(expression->opcode))
        at = text_span(pool, PUT_LITERAL(at, " to "), printer->types[expression->type]);
    pool->at = PUT_LITERAL(at, ")");
    return take_compound(printer);
}

static span constant_text(llvm_printer *printer, uint32_t index, uint32_t depth) {
    const ush_llvm_value *value = &printer->module->values.items[index];
    const ush_llvm_type *type = &printer->module->types.items[value->type];
    text *pool = &printer->pool;
    switch (value->kind) {
    case USH_LLVM_VALUE_INTEGER:
    case USH_LLVM_VALUE_FLOAT:
        pool->at = put_number(text_reserve(pool), type, value->as.bits);
        return text_take(pool);
    case USH_LLVM_VALUE_NULL:
        if (type->kind != USH_LLVM_TYPE_POINTER)
            return ZERO_SPAN;
        TEXT_LITERAL(pool, "null");
        return text_take(pool);
    case USH_LLVM_VALUE_AGGREGATE:
    case USH_LLVM_VALUE_DATA: return render_aggregate(printer, index, depth);
    case USH_LLVM_VALUE_EXPRESSION: return render_expression(printer, value->as.expression, depth);
    default: return UNDEF_SPAN;
    }
}

span ushi_llvm_render_constant(llvm_printer *printer, uint32_t value, uint32_t depth) {
    if (!within_nesting_limit(printer->job, depth, printer->module->origin, "constants"))
        return UNDEF_SPAN;
    return printer->values[value] = constant_text(printer, value, depth);
}

/* What has no name takes the next number. */
static inline span render_name(text *pool, char sigil, ush_llvm_string name, uint32_t *next_number) {
    if (name.length) {
        ushi_llvm_print_name(pool, sigil, name);
    } else {
        char *at = text_reserve(pool);
        *at = sigil;
        pool->at = put_unsigned(at + 1, (*next_number)++);
    }
    return text_take(pool);
}

void ushi_llvm_render_globals(llvm_printer *printer) {
    static const ush_llvm_value_kind order[] = {USH_LLVM_VALUE_VARIABLE, USH_LLVM_VALUE_ALIAS,
                                                USH_LLVM_VALUE_FUNCTION};
    const llvm_module *module = printer->module;
    uint32_t next_number = 0;
    for (size_t pass = 0; pass < COUNT_OF(order); pass++) {
        for (uint32_t i = 0; i < module->globals.count; i++) {
            uint32_t index = module->globals.items[i].value;
            if (module->values.items[index].kind == order[pass])
                printer->values[index] =
                    render_name(&printer->pool, '@', module->values.items[index].name, &next_number);
        }
    }
}

void ushi_llvm_render_locals(llvm_printer *printer, const ush_llvm_global *function) {
    const llvm_module *module = printer->module;
    const ush_llvm_value *values = module->values.items;
    text *pool = &printer->pool;
    uint32_t next_number = 0,
             argument_end = function->first_value + module->types.items[function->type].member_count;
    for (uint32_t i = function->first_value; i < argument_end; i++)
        printer->values[i] = render_name(pool, '%', values[i].name, &next_number);
    for (uint32_t index = function->first_block; index < function->first_block + function->block_count;
         index++) {
        const ush_llvm_block *block = &module->blocks.items[index];
        printer->blocks[index] = render_name(pool, '%', block->name, &next_number);
        for (uint32_t i = 0; i < block->instruction_count; i++) {
            uint32_t result = module->instructions.items[block->first_instruction + i].result;
            if (result != USH_NONE)
                printer->values[result] = render_name(pool, '%', values[result].name, &next_number);
        }
    }
}
