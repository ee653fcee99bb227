/* Prints operands: registers with their indices and components, and literals. */
#include "dxbc/list/printer.h"

/* Register numbers have one digit or two, and which is not predictable. */
static inline char *put_index_value(char *at, uint64_t value) {
    if (UNLIKELY(value >= 100))
        return put_unsigned(at, value);
    uint32_t tens = (uint32_t)value / 10;
    *at = (char)('0' + tens);
    at += tens != 0;
    *at = (char)('0' + value - (uint64_t)tens * 10);
    return at + 1;
}

static NO_INLINE char *put_relative(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand,
                                    uint32_t level) {
    ush_dxbc_operand relative;
    if (ush_dxbc_relative(operand, level, &relative))
        at = ushi_dxbc_put_operand(printer, at, &relative, relative.min_precision);
    return PUT_LITERAL(text_renew(printer->out, at), " + ");
}

/* What a register's token is. Each function that takes this has a copy for when there are no marks. */
typedef struct register_token {
    text_marks marks;
    ush_token_kind kind;
    uint32_t identity;
} register_token;

FORCE_INLINE register_token token_of_use(const dxbc_printer *printer, const ush_dxbc_operand *operand,
                                         text_marks marks) {
    return (register_token){marks, USH_TOKEN_USE,
                            marks == MARKS_TOKENS ? ushi_dxbc_operand_identity(printer->declared, operand)
                                                  : USH_NONE};
}

FORCE_INLINE char *put_bracketed_index(char *at, uint64_t value, text_marks marks) {
    return PUT_LITERAL(end_token(put_index_value(begin_token(at, marks, USH_TOKEN_NUMBER), value), marks),
                       "]");
}

FORCE_INLINE char *put_register(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand,
                                register_token name) {
    const dxbc_register *kind = &ushi_dxbc_registers[operand->type];
    at = begin_named_token(at, name.marks, name.kind, name.identity);
    if (printer->has_ranges && kind->range_name[0]) {
        at = put_bytes(at, kind->range_name, 2) - !kind->range_name[1];
    } else {
        memcpy(at, kind->name, sizeof kind->name);
        at += kind->name_length;
    }
    uint32_t i = 0, count = operand->index_count;
    if (count && !operand->indices[0].relative_at && count < kind->bracketed_from)
        at = put_index_value(at, operand->indices[i++].value);
    for (at = end_token(at, name.marks); i < count; i++) {
        *at++ = '[';
        if (operand->indices[i].relative_at)
            at = put_relative(printer, at, operand, i);
        at = put_bracketed_index(at, operand->indices[i].value, name.marks);
    }
    return at;
}

static inline char *put_components(char *at, uint32_t selection, uint32_t components) {
    static const char pairs[] = "xxyxzxwxxyyyzywyxzyzzzwzxwywzwww";
    static const char masks[16][5] = {"",  "x",  "y",  "xy",  "z",  "xz",  "yz",  "xyz",
                                      "w", "xw", "yw", "xyw", "zw", "xzw", "yzw", "xyzw"};
    static const uint8_t mask_lengths[16] = {0, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5};
    static const uint8_t lengths[] = {
        [USH_DXBC_SELECT_SWIZZLE] = 5, [USH_DXBC_SELECT_ONE] = 2, [USH_DXBC_SELECT_NONE] = 0};
    *at = '.';
    if (selection == USH_DXBC_SELECT_MASK) {
        memcpy(at + 1, masks[components], 4);
        return at + mask_lengths[components];
    }
    memcpy(at + 1, pairs + (size_t)(components & 15) * 2, 2);
    memcpy(at + 3, pairs + (size_t)(components >> 4) * 2, 2);
    return at + lengths[selection];
}

static char *put_annotations(char *at, const ush_dxbc_operand *operand, uint32_t precision) {
    if (operand->min_precision || precision) {
        at = put_string(PUT_LITERAL(at, " {"), ushi_dxbc_precisions.names[operand->min_precision]);
        if (precision != operand->min_precision)
            at = put_string(PUT_LITERAL(at, " as "), ushi_dxbc_precisions.names[precision]);
        *at++ = '}';
    }
    return operand->non_uniform ? PUT_LITERAL(at, " { nonuniform }") : at;
}

FORCE_INLINE char *put_whole_operand(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand,
                                     uint32_t precision, register_token name) {
    unsigned modifiers = operand->modifiers, is_absolute = modifiers / USH_DXBC_ABSOLUTE;
    at = text_renew(printer->out, at);
    *at = '-';
    at += modifiers & USH_DXBC_NEGATE;
    *at = '|';
    at += is_absolute;
    if (operand->value_count)
        at = ushi_dxbc_put_literal(printer, at, operand);
    else
        at =
            put_components(put_register(printer, at, operand, name), operand->selection, operand->components);
    if (UNLIKELY(operand->min_precision || precision || operand->non_uniform))
        at = put_annotations(at, operand, precision);
    *at = '|';
    return at + is_absolute;
}

static NO_INLINE char *put_marked_operand(const dxbc_printer *printer, char *at,
                                          const ush_dxbc_operand *operand, uint32_t precision,
                                          register_token name) {
    return put_whole_operand(printer, at, operand, precision, name);
}

char *ushi_dxbc_put_defined_operand(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand,
                                    uint32_t identity) {
    return put_marked_operand(printer, at, operand, operand->min_precision,
                              (register_token){printer->marks, USH_TOKEN_DEFINITION, identity});
}

static NO_INLINE char *put_marked_use(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand,
                                      uint32_t precision) {
    return put_marked_operand(printer, at, operand, precision,
                              token_of_use(printer, operand, printer->marks));
}

char *ushi_dxbc_put_operand(const dxbc_printer *printer, char *at, const ush_dxbc_operand *operand,
                            uint32_t precision) {
    if (UNLIKELY(printer->marks))
        return put_marked_use(printer, at, operand, precision);
    return put_whole_operand(printer, at, operand, precision, token_of_use(printer, operand, MARKS_NONE));
}

/* Whether the operand is a name, a constant index and perhaps a second, as r0 and cb0[1] are. */
static inline bool is_basic_register(const dxbc_printer *printer, const ush_dxbc_operand *operand) {
    const dxbc_register *kind = &ushi_dxbc_registers[operand->type];
    return operand->index_count && operand->index_count < kind->bracketed_from && !operand->modifiers &&
           !(printer->has_ranges && kind->range_name[0]);
}

FORCE_INLINE char *put_usual_operands(const dxbc_printer *printer, char *at,
                                      const dxbc_instruction *instruction, text_marks marks) {
    const ush_dxbc_operand *operand = instruction->operands, *end = operand + instruction->head.operand_count;
    for (; operand < end; operand++, at = PUT_LITERAL(at, ", ")) {
        if (!is_basic_register(printer, operand)) {
            at = text_renew(printer->out, ushi_dxbc_put_operand(printer, at, operand, 0));
            continue;
        }
        const dxbc_register *kind = &ushi_dxbc_registers[operand->type];
        at = begin_named_token(at, marks, USH_TOKEN_USE, token_of_use(printer, operand, marks).identity);
        memcpy(at, kind->name, sizeof kind->name);
        at = end_token(put_index_value(at + kind->name_length, operand->indices[0].value), marks);
        if (operand->index_count > 1)
            at = put_bracketed_index(PUT_LITERAL(at, "["), operand->indices[1].value, marks);
        at = put_components(at, operand->selection, operand->components);
    }
    return at;
}

static NO_INLINE char *put_marked_operands(const dxbc_printer *printer, char *at,
                                           const dxbc_instruction *instruction) {
    if (printer->declared && instruction->head.instruction_class == USH_DXBC_CLASS_PHASE)
        printer->declared->phase_offset = (uint32_t)instruction->head.offset;
    return put_usual_operands(printer, at, instruction, printer->marks);
}

char *ushi_dxbc_put_operands_fast(const dxbc_printer *printer, char *at,
                                  const dxbc_instruction *instruction) {
    return UNLIKELY(printer->marks) ? put_marked_operands(printer, at, instruction)
                                    : put_usual_operands(printer, at, instruction, MARKS_NONE);
}
