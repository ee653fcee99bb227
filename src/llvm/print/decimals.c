/* A comment with the decimal of each float that a line shows in hex. */
#include "base/text/source.h"
#include "llvm/print/printer.h"

enum { STEPS_PER_DECIMAL = 32 };

typedef struct decimals {
    llvm_printer *printer;
    bool any;
} decimals;

static double value_of_half(uint64_t bits) {
    uint64_t exponent = bits >> 10 & 0x1f, fraction = low_bits(bits, 10);
    double magnitude = (double)(exponent ? (fraction | 1U << 10) << (exponent - 1) : fraction) / (1 << 24);
    return bits >> 15 ? -magnitude : magnitude;
}

bool ushi_llvm_is_shown_in_hex(const ush_llvm_type *type, uint64_t bits) {
    char shown[NUMBER_ROOM];
    ushi_llvm_put_float(shown, type, bits);
    return shown[1] == 'x';
}

char *ushi_llvm_put_decimal(char *at, ush_llvm_type_kind kind, uint64_t bits) {
    float_format format = DOUBLE_FORMAT;
    double value = double_from_bits(bits);
    if (kind == USH_LLVM_TYPE_HALF) {
        format = HALF_FORMAT;
        value = value_of_half(bits);
    } else if (kind == USH_LLVM_TYPE_FLOAT) {
        format = FLOAT_FORMAT;
        value = double_from_bits(widen_float((uint32_t)bits));
    }
    if (!is_finite_in(format, bits)) {
        if (low_bits(bits, format.fraction_bits))
            return PUT_LITERAL(at, "nan");
        return put_string(at, bits >> (format.exponent_bits + format.fraction_bits) ? "-inf" : "inf");
    }
    for (int precision = 1;; precision++) {
        char *end = ushi_put_general(at, value, precision);
        uint64_t back;
        *end = '\0';
        if (precision == 17 || (ushi_parse_decimal(at, format, &back) && back == bits))
            return end;
    }
}

static void add_float(decimals *line, const ush_llvm_type *type, uint64_t bits) {
    text *out = line->printer->out;
    char *start =
        put_string(begin_token(text_reserve(out), out->marks, USH_TOKEN_COMMENT), line->any ? ", " : "  ; ");
    char *end = ushi_llvm_put_float(start, type, bits);
    if (start[1] != 'x' || !budget_spend(&line->printer->budget, STEPS_PER_DECIMAL, "finding decimals"))
        return;
    out->at = end_token(ushi_llvm_put_decimal(PUT_LITERAL(end, " = "), type->kind, bits), out->marks);
    line->any = true;
}

/* Rendering stops at parts that are rendered already, so its depth check does not bound this recursion. */
static void add_value(decimals *line, uint32_t index, uint32_t depth) {
    const llvm_module *module = line->printer->module;
    const ush_llvm_value *value = &module->values.items[index];
    span shown = rendered_value(line->printer, index);
    job *work = line->printer->job;
    if (work->status || !shown.data || !memchr(shown.data, 'x', shown.length) ||
        !within_nesting_limit(work, depth, module->origin, "constants"))
        return;
    const ush_llvm_type *type = &module->types.items[value->type];
    if (value->kind == USH_LLVM_VALUE_FLOAT) {
        add_float(line, type, value->as.bits);
    } else if (value->kind == USH_LLVM_VALUE_AGGREGATE) {
        for (uint32_t i = 0; i < value->count; i++)
            add_value(line, value->as.elements[i], depth + 1);
    } else if (value->kind == USH_LLVM_VALUE_DATA) {
        const ush_llvm_type *element = &module->types.items[type->element];
        for (uint32_t i = 0; i < value->count && element->kind != USH_LLVM_TYPE_INTEGER; i++)
            add_float(line, element, value->as.data[i]);
    }
}

void ushi_llvm_print_decimals(llvm_printer *printer, const uint32_t *operands, uint32_t count) {
    decimals line = {printer, false};
    for (uint32_t i = 0; i < count && !printer->job->status; i++)
        if (USH_LLVM_OPERAND_KIND(operands[i]) == USH_LLVM_OPERAND_VALUE)
            add_value(&line, operands[i], 0);
}
