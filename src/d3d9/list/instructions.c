/* One instruction, as fxc spells it. The longest, with its marks, fits a text's reserve. */
#include "d3d9/list/printer.h"
#include "d3d9/read/operands.h"
#include "d3d9/read/spelling.h"

/* Our words are a few letters long, so this is faster than a call. */
static char *put_word(char *at, const char *word) {
    while (*word)
        *at++ = *word++;
    return at;
}

static char *put_suffix(char *at, const char *word) {
    *at = '_';
    return put_word(at + (*word != 0), word);
}

/* A register has an identity of its own, since most need no declaration. Bit 30 keeps it apart from those of
 * a DXBC program in the same listing. */
char *ushi_d3d9_put_register(const d3d9_printer *printer, char *at, uint32_t token, ush_token_kind kind) {
    text_marks marks = printer->out->marks;
    const char *prefix = ushi_d3d9_register_prefix(d3d9_type(token), printer->profile);
    at = begin_named_token(at, marks, kind,
                           UINT32_C(1) << (30 + (printer->free_types >> d3d9_type(token) & 1)) |
                               d3d9_bits(printer->origin, 2, 14) << 16 | d3d9_stored_type(token) << 11 |
                               token % D3D9_NUMBERS);
    at = *prefix ? put_unsigned(put_word(at, prefix), d3d9_number(token))
                 : put_word(at, ushi_d3d9_register_name(token));
    return end_token(at, marks);
}

static char *put_swizzle(char *at, uint32_t token) {
    uint32_t swizzle = d3d9_bits(token, D3D9_COMPONENTS_AT, 8);
    at[0] = '.';
    for (unsigned i = 0; i < 4; i++)
        at[1 + i] = "xyzw"[swizzle >> 2 * i & 3];
    return at + (swizzle == D3D9_XYZW ? 0 : swizzle == (swizzle & 3) * D3D9_EACH_PLACE ? 2 : 5);
}

static char *put_address(const d3d9_printer *printer, char *at, const d3d9_instruction *inst,
                         uint32_t index) {
    if (!(d3d9_operand(inst, index) & D3D9_RELATIVE))
        return at;
    uint32_t address = d3d9_address(inst, index);
    at = ushi_d3d9_put_register(printer, PUT_LITERAL(at, "["), address, USH_TOKEN_USE);
    return PUT_LITERAL(d3d9_type(address) == USH_D3D9_REGISTER_LOOP ? at : put_swizzle(at, address), "]");
}

static char *put_source(const d3d9_printer *printer, char *at, const d3d9_instruction *inst, uint32_t index) {
    uint32_t token = d3d9_operand(inst, index);
    const d3d9_source_modifier *modifier = &ushi_d3d9_source_modifiers[d3d9_bits(token, D3D9_MODIFIER_AT, 4)];
    at = ushi_d3d9_put_register(printer, put_word(at, modifier->before), token,
                                inst->opcode == D3D9_OP_LABEL ? USH_TOKEN_DEFINITION : USH_TOKEN_USE);
    return put_swizzle(put_word(put_address(printer, at, inst, index), modifier->after), token);
}

static char *put_destination(const d3d9_printer *printer, char *at, const d3d9_instruction *inst) {
    uint32_t token = d3d9_operand(inst, 0), mask = d3d9_bits(token, D3D9_COMPONENTS_AT, 4);
    at =
        ushi_d3d9_put_register(printer, at, token, d3d9_is_code(inst) ? USH_TOKEN_USE : USH_TOKEN_DEFINITION);
    at = put_address(printer, at, inst, 0);
    if (mask == D3D9_ALL)
        return at;
    *at++ = '.';
    for (; mask; mask &= mask - 1)
        *at++ = "xyzw"[lowest_bit(mask)];
    return at;
}

char *ushi_d3d9_put_double(char *at, uint64_t bits, int digits) {
    enum { FRACTION_BITS = 52 };
    if ((bits >> FRACTION_BITS & 0x7ff) == 0x7ff) {
        const char *kind = !low_bits(bits, FRACTION_BITS)         ? "1.#INF"
                           : bits == UINT64_C(0xfff8000000000000) ? "1.#IND"
                           : bits >> (FRACTION_BITS - 1) & 1      ? "1.#QNAN"
                                                                  : "1.#SNAN";
        *at = '-';
        return put_word(at + (bits >> 63), kind);
    }
    char *end = ushi_put_general(at, double_from_bits(bits), digits);
    /* An exponent has three digits. */
    if (end - at > 4 && end[-4] == 'e') {
        end[0] = end[-1];
        end[-1] = end[-2];
        end[-2] = '0';
        end++;
    }
    return end;
}

static char *put_value(char *at, text_marks marks, uint32_t opcode, uint32_t value) {
    at = begin_token(at, marks, USH_TOKEN_NUMBER);
    at = opcode == D3D9_OP_DEF    ? ushi_d3d9_put_double(at, widen_float(value), D3D9_FLOAT_DIGITS)
         : opcode == D3D9_OP_DEFI ? put_signed(at, (int32_t)value)
                                  : put_word(at, value ? "true" : "false");
    return end_token(at, marks);
}

static char *put_usage(const d3d9_printer *printer, char *at, const d3d9_instruction *inst) {
    uint32_t usage = d3d9_word(inst, 1), target = d3d9_operand(inst, 0);
    uint32_t index = d3d9_bits(usage, D3D9_USAGE_INDEX_AT, 4);
    if (d3d9_type(target) == USH_D3D9_REGISTER_SAMPLER)
        return put_suffix(at, ushi_d3d9_texture_types[d3d9_bits(usage, D3D9_TEXTURE_TYPE_AT, 4)]);
    if (!d3d9_has_semantic(target, printer->profile))
        return at;
    *at++ = '_';
    for (const char *name = ushi_d3d9_usages[d3d9_bits(usage, 0, 5)]; *name; name++)
        *at++ = lower_case(*name);
    return index ? put_unsigned(at, index) : at;
}

static char *put_mnemonic(const d3d9_printer *printer, char *at, const d3d9_instruction *inst) {
    at = put_word(at, ushi_d3d9_mnemonic(inst));
    if (d3d9_operation_of(inst)->flags & D3D9_COMPARES)
        at = put_suffix(at, ushi_d3d9_comparisons[inst->controls]);
    if (inst->opcode == D3D9_OP_DCL)
        at = put_usage(printer, at, inst);
    uint32_t target = d3d9_writes(inst) ? d3d9_operand(inst, 0) : 0;
    at = put_suffix(at, ushi_d3d9_shifts[d3d9_bits(target, D3D9_MODIFIER_AT, 4)]);
    for (uint32_t left = d3d9_bits(target, D3D9_RESULT_MODIFIERS_AT, 3); left; left &= left - 1)
        at = put_suffix(at, ushi_d3d9_result_modifiers[lowest_bit(left)]);
    return at;
}

static char *put_raw(text *out, char *at, const d3d9_instruction *inst) {
    for (uint32_t i = 0; i < inst->word_count; i++)
        at = ushi_put_hex(put_word(text_renew(out, at), i ? ", 0x" : "raw 0x"), d3d9_word(inst, i), 8,
                          LOWER_HEX);
    return text_renew(out, at);
}

char *ushi_d3d9_put_instruction(const d3d9_printer *printer, char *at, const d3d9_instruction *inst) {
    uint32_t words[16], first = d3d9_first_source(inst);
    if (!ushi_d3d9_can_spell(inst, printer->profile))
        return put_raw(printer->out, at, inst);
    if (printer->is_exact && !ushi_d3d9_listed_words(inst, printer->profile, words))
        at = PUT_LITERAL(put_raw(printer->out, at, inst), " // ");
    if (inst->is_coissued)
        at = PUT_LITERAL(at, "+ ");
    if (inst->is_predicated)
        at = PUT_LITERAL(put_source(printer, PUT_LITERAL(at, "("), inst, first - 1), ") ");
    at = put_mnemonic(printer, at, inst);
    *at++ = ' ';
    if (d3d9_writes(inst))
        at = PUT_LITERAL(put_destination(printer, at, inst), ", ");
    for (uint32_t i = first; i < inst->operand_count; i++)
        at = PUT_LITERAL(put_source(printer, at, inst, i), ", ");
    for (uint32_t i = inst->word_count - d3d9_value_count(inst->opcode); i < inst->word_count; i++)
        at = PUT_LITERAL(put_value(at, printer->out->marks, inst->opcode, d3d9_word(inst, i)), ", ");
    return at - (inst->operand_count > inst->is_predicated ? 2 : 1);
}
