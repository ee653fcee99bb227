/* How each value is written where it is used. */
#include "llvm/print/printer.h"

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

FORCE_INLINE char *put_number(char *at, const ush_llvm_type *type, uint64_t bits) {
    if (type->kind != USH_LLVM_TYPE_INTEGER)
        return ushi_llvm_put_float(at, type, bits);
    if (type->count == 1)
        return bits ? PUT_LITERAL(at, "true") : PUT_LITERAL(at, "false");
    return put_signed(at, sign_extend(bits, (unsigned)MIN(type->count, 64)));
}

static NO_INLINE char *put_marked_number(char *at, text_marks marks, const ush_llvm_type *type,
                                         uint64_t bits) {
    return end_token(put_number(begin_token(at, marks, USH_TOKEN_NUMBER), type, bits), marks);
}

FORCE_INLINE char *put_number_token(const llvm_printer *printer, char *at, uint32_t type, uint64_t bits) {
    const ush_llvm_type *found = &printer->module->types.items[type];
    return UNLIKELY(printer->marks) ? put_marked_number(at, printer->marks, found, bits)
                                    : put_number(at, found, bits);
}

/* `value` is rendered already. */
static char *pool_typed_value(llvm_printer *printer, char *at, uint32_t value) {
    at = text_span(&printer->pool, at, printer->types[printer->module->values.items[value].type]);
    return text_span(&printer->pool, PUT_LITERAL(at, " "), rendered_value(printer, value));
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
    return printer->values[whole->as.elements[index]].is_zeros;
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
    print_string_token(&printer->pool, (ush_llvm_string){bytes, value->count}, ushi_llvm_print_quoted);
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
            at = put_number_token(printer, at, type->element, value->as.data[i]);
        }
    }
    pool->at = put_string(at, close);
}

static void render_expression(llvm_printer *printer, const ush_llvm_instruction *expression) {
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
}

/* What stands for a value once the job has failed. */
static const char nothing[2 * SPAN_CHUNK] = "?";
#define FAILED_SPELLING ((value_spelling){.data = nothing, .length = 1})

/* Begins a spelling. Returns the length of the type and its space, if they are there. */
FORCE_INLINE size_t put_short_type(char *at, span prefix) {
    copy_chunk(at, prefix.data);
    return prefix.length;
}

FORCE_INLINE void keep_spelling(value_spelling *kept, span whole, size_t type_length) {
    kept->data = whole.data + type_length;
    kept->length = (uint32_t)(whole.length - type_length);
    kept->typed_length = (uint8_t)(type_length && whole.length <= SPAN_CHUNK ? whole.length : 0);
    kept->type_length = (uint8_t)type_length;
}

static size_t begin_spelling(llvm_printer *printer, uint32_t type) {
    char *at = text_reserve(&printer->pool);
    size_t type_length = put_short_type(at, printer->prefixes[type]);
    printer->pool.at = at + type_length;
    return type_length;
}

static void end_spelling(llvm_printer *printer, uint32_t value, span whole, size_t type_length) {
    if (whole.length != (uint32_t)whole.length)
        (void)OVER_LIMIT(printer->job, USH_LIMIT_FIXED, printer->module->origin,
                         "a value's text passes 4 GiB");
    if (printer->job->status)
        printer->values[value] = FAILED_SPELLING;
    else
        keep_spelling(&printer->values[value], whole, type_length);
}

/* LLVM keeps each constant in one form, whichever form the bitcode has. */
static void judge_elements(llvm_printer *printer, const ush_llvm_value *value, value_spelling *spelling) {
    bool all_zero = true, all_undef = value->kind == USH_LLVM_VALUE_AGGREGATE;
    for (uint32_t i = 0; i < value->count && (all_zero || all_undef); i++) {
        all_zero = all_zero && element_is_zero(printer, value, i);
        all_undef = all_undef && printer->values[value->as.elements[i]].is_undef;
    }
    spelling->is_zeros = all_zero;
    spelling->is_undef = all_undef && !all_zero;
}

static bool is_number(const ush_llvm_value *value) {
    return value->kind == USH_LLVM_VALUE_INTEGER || value->kind == USH_LLVM_VALUE_FLOAT;
}

static void render_number(llvm_printer *printer, uint32_t index, const ush_llvm_value *value) {
    char *start = text_reserve(&printer->pool);
    size_t type_length = put_short_type(start, printer->prefixes[value->type]);
    char *end = put_number_token(printer, start + type_length, value->type, value->as.bits);
    printer->pool.at = printer->pool.base = end;
    keep_spelling(&printer->values[index], (span){start, (size_t)(end - start)}, type_length);
}

/* Its parts are rendered already. Not inlined, to keep its stack frame out of the recursion. */
static NO_INLINE void render_other_constant(llvm_printer *printer, uint32_t index) {
    const ush_llvm_value *value = &printer->module->values.items[index];
    value_spelling *spelling = &printer->values[index];
    text *pool = &printer->pool;
    bool has_elements = value->kind == USH_LLVM_VALUE_AGGREGATE || value->kind == USH_LLVM_VALUE_DATA;
    if (has_elements) {
        judge_elements(printer, value, spelling);
    } else {
        spelling->is_zeros = value->kind == USH_LLVM_VALUE_NULL;
        spelling->is_undef = value->kind <= USH_LLVM_VALUE_UNDEF;
    }
    size_t type_length = begin_spelling(printer, value->type);
    if (spelling->is_undef)
        pool->at = PUT_TOKEN(pool->at, pool->marks, USH_TOKEN_NUMBER, "undef");
    else if (spelling->is_zeros && type_of(printer->module, index)->kind == USH_LLVM_TYPE_POINTER)
        pool->at = PUT_TOKEN(pool->at, pool->marks, USH_TOKEN_NUMBER, "null");
    else if (spelling->is_zeros)
        pool->at = PUT_TOKEN(pool->at, pool->marks, USH_TOKEN_NUMBER, "zeroinitializer");
    else if (!has_elements)
        render_expression(printer, value->as.expression);
    else if (!render_string(printer, index))
        render_elements(printer, value);
    end_spelling(printer, index, take_compound(printer), type_length);
}

void ushi_llvm_render_constant(llvm_printer *printer, uint32_t index, uint32_t depth) {
    const ush_llvm_value *value = &printer->module->values.items[index];
    bool can_render = within_nesting_limit(printer->job, depth, printer->module->origin, "constants");
    if (can_render && value->kind == USH_LLVM_VALUE_AGGREGATE)
        can_render = render_parts(printer, value->as.elements, value->count, depth);
    if (can_render && value->kind == USH_LLVM_VALUE_EXPRESSION)
        can_render =
            render_parts(printer, value->as.expression->operands, value->as.expression->operand_count, depth);
    if (!can_render)
        printer->values[index] = FAILED_SPELLING;
    else if (is_number(value))
        render_number(printer, index, value);
    else
        render_other_constant(printer, index);
}

char *ushi_llvm_put_long_value(llvm_printer *printer, char *at, uint32_t value, bool with_type) {
    if (with_type)
        at = PUT_LITERAL(put_type(printer, at, printer->module->values.items[value].type), " ");
    return text_span(printer->out, at, value_text(printer, value));
}

/* Number constants lie together, so one loop over them is cheaper than rendering each at its first use. */
static void render_numbers(llvm_printer *printer, uint32_t first, uint32_t end) {
    const ush_llvm_value *values = printer->module->values.items;
    for (uint32_t i = first; i < end && values[i].kind != USH_LLVM_VALUE_INSTRUCTION; i++)
        if (is_number(&values[i]))
            render_number(printer, i, &values[i]);
}

/* What has no name takes the next number. */
static void write_name(text *pool, char sigil, ush_llvm_string name, uint32_t identity,
                       uint32_t *next_number) {
    text_begin_token(pool, USH_TOKEN_USE, identity);
    if (name.length) {
        ushi_llvm_print_name(pool, sigil, name);
    } else {
        char *at = text_reserve(pool);
        *at = sigil;
        pool->at = put_unsigned(at + 1, (*next_number)++);
    }
    text_end_token(pool);
}

static NO_INLINE uint32_t render_name(llvm_printer *printer, char sigil, uint32_t index,
                                      uint32_t next_number) {
    const ush_llvm_value *value = &printer->module->values.items[index];
    size_t type_length = begin_spelling(printer, value->type);
    write_name(&printer->pool, sigil, value->name, identity_in(OF_VALUE, index), &next_number);
    end_spelling(printer, index, text_take(&printer->pool), type_length);
    return next_number;
}

void ushi_llvm_render_shared_values(llvm_printer *printer) {
    static const ush_llvm_value_kind order[] = {USH_LLVM_VALUE_VARIABLE, USH_LLVM_VALUE_ALIAS,
                                                USH_LLVM_VALUE_FUNCTION};
    const llvm_module *module = printer->module;
    uint32_t next_number = 0;
    for (size_t pass = 0; pass < COUNT_OF(order); pass++)
        for (uint32_t i = 0; i < module->globals.count; i++)
            if (module->values.items[module->globals.items[i].value].kind == order[pass])
                next_number = render_name(printer, '@', module->globals.items[i].value, next_number);
    render_numbers(printer, 0, module->shared_value_count);
}

/* "%N", for an N that counts up. Nine steps in ten only add one to the last character. */
typedef struct counter_text {
    uint64_t characters, last_place;
    size_t length;
} counter_text;

enum { LONGEST_COUNTER = 9999999 };

FORCE_INLINE counter_text spell_counter(uint32_t number) {
    char digits[NUMBER_ROOM];
    size_t length = (size_t)(put_unsigned(digits, MIN(number, LONGEST_COUNTER)) - digits);
    return (counter_text){load64(digits) << 8 | '%', UINT64_C(1) << length * 8, length + 1};
}

/* Nearly all results are numbered, and for those the pool's pointer stays in a register. */
FORCE_INLINE uint32_t render_results(llvm_printer *printer, const ush_llvm_block *block, uint32_t next_number,
                                     text_marks marks) {
    const ush_llvm_value *values = printer->module->values.items;
    const ush_llvm_instruction *next = printer->module->instructions.items + block->first_instruction;
    const span *prefixes = printer->prefixes;
    value_spelling *spellings = printer->values;
    text *pool = &printer->pool;
    char *at = pool->at;
    counter_text counter = spell_counter(next_number);
    for (const ush_llvm_instruction *end = next + block->instruction_count; next < end; next++) {
        uint32_t result = next->result;
        if (result == USH_NONE)
            continue;
        if (UNLIKELY(values[result].name.length || at > pool->limit || next_number > LONGEST_COUNTER)) {
            pool->at = pool->base = at;
            next_number = render_name(printer, '%', result, next_number);
            counter = spell_counter(next_number);
            at = pool->at;
            continue;
        }
        size_t type_length = put_short_type(at, prefixes[values[result].type]);
        char *name = begin_named_token(at + type_length, marks, USH_TOKEN_USE, identity_in(OF_VALUE, result));
        store64(name, counter.characters);
        size_t length = (size_t)(end_token(name + counter.length, marks) - at);
        keep_spelling(&spellings[result], (span){at, length}, type_length);
        at += length;
        counter.characters += counter.last_place;
        if (UNLIKELY(++next_number % 10 == 0))
            counter = spell_counter(next_number);
    }
    pool->at = pool->base = at;
    return next_number;
}

void ushi_llvm_render_locals(llvm_printer *printer, const ush_llvm_global *function) {
    const llvm_module *module = printer->module;
    uint32_t next_number = 0,
             argument_end = function->first_value + module->types.items[function->type].member_count;
    for (uint32_t i = function->first_value; i < argument_end; i++)
        next_number = render_name(printer, '%', i, next_number);
    render_numbers(printer, argument_end, function->first_value + function->value_count);
    for (uint32_t index = function->first_block; index < function->first_block + function->block_count;
         index++) {
        write_name(&printer->pool, '%', module->blocks.items[index].name, identity_in(OF_BLOCK, index),
                   &next_number);
        printer->blocks[index] = text_take(&printer->pool);
        const ush_llvm_block *block = &module->blocks.items[index];
        next_number = printer->marks ? render_results(printer, block, next_number, printer->marks)
                                     : render_results(printer, block, next_number, MARKS_NONE);
    }
}
