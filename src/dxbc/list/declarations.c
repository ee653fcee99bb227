/* Prints declarations and custom data. */
#include "dxbc/list/printer.h"

static const char *keyword(const dxbc_instruction *instruction) {
    const dxbc_names *names = ushi_dxbc_controls[instruction->row->controls].names;
    return names->names[dxbc_control_field(instruction)];
}

static char *put_prefixed(char *at, const char *prefix, uint32_t number) {
    return put_unsigned(put_string(at, prefix), number);
}

/* dcl_uav_typed_texture2d_glc */
static char *put_full_name(char *at, const dxbc_instruction *instruction) {
    const dxbc_opcode *row = instruction->row;
    uint32_t controls = instruction->head.controls;
    at = put_opcode_name(at, row);
    if (row->form == DXBC_FORM_TYPED)
        at = put_string(PUT_LITERAL(at, "_"), keyword(instruction));
    if (is_multisampled(instruction))
        at = PUT_LITERAL(put_prefixed(at, "(", controls >> DXBC_SAMPLE_COUNT_SHIFT & DXBC_MAX_SAMPLE_COUNT),
                         ")");
    if (row->controls != DXBC_CONTROLS_GLOBAL_FLAGS)
        at = put_flag_suffixes(at, ushi_dxbc_controls[row->controls].flags, controls);
    return PUT_LITERAL(at, " ");
}

static char *put_global_flags(char *at, uint32_t controls) {
    const char *separator = "";
    for (const dxbc_flag *flag = ushi_dxbc_controls[DXBC_CONTROLS_GLOBAL_FLAGS].flags; flag->bit; flag++) {
        if (controls & flag->bit) {
            at = put_string(put_string(at, separator), flag->name);
            separator = " | ";
        }
    }
    return at;
}

/* What stands between the name and the declared register. */
static char *put_qualifiers(char *at, const dxbc_instruction *instruction) {
    const dxbc_opcode *row = instruction->row;
    if (row->controls == DXBC_CONTROLS_GLOBAL_FLAGS)
        return put_global_flags(at, instruction->head.controls);
    if (row->controls == DXBC_CONTROLS_INTERPOLATION && *keyword(instruction))
        return PUT_LITERAL(put_string(at, keyword(instruction)), " ");
    if (row->form != DXBC_FORM_TYPED)
        return at;
    uint8_t types[4];
    for (unsigned i = 0; i < 4; i++)
        types[i] = dxbc_trailing(instruction, 0) >> 4 * i & 15;
    return PUT_LITERAL(put_return_types(at, types), " ");
}

static char *put_range(char *at, const ush_dxbc_operand *range) {
    at = put_prefixed(at, ushi_dxbc_registers[range->type].range_name, (uint32_t)range->indices[0].value);
    at = put_prefixed(at, "[", (uint32_t)range->indices[1].value);
    uint32_t last = (uint32_t)range->indices[2].value;
    return PUT_LITERAL(last == UINT32_MAX ? PUT_LITERAL(at, ":*") : put_prefixed(at, ":", last), "]");
}

static char *put_declared(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    const ush_dxbc_operand *declared = &instruction->operands[0];
    bool is_range = declares_range(instruction->row, printer->has_ranges);
    if (instruction->row->form != DXBC_FORM_CONSTANT_BUFFER)
        return is_range ? put_range(at, declared)
                        : ushi_dxbc_put_operand(printer, at, declared, declared->min_precision);
    at = is_range ? put_range(at, declared) : put_prefixed(at, "CB", (uint32_t)declared->indices[0].value);
    uint32_t size = is_range ? dxbc_trailing(instruction, 0) : (uint32_t)declared->indices[1].value;
    return PUT_LITERAL(put_prefixed(at, "[", size), "]");
}

/* The words from `first` to the end of those that the form accounts for. */
static char *put_list(text *out, char *at, const dxbc_instruction *instruction, uint32_t first,
                      const char *prefix) {
    for (uint32_t i = instruction->head.first_trailing + first; i < instruction->used_words; i++) {
        at = put_prefixed(text_renew(out, at), prefix, dxbc_word(instruction, i));
        if (i + 1 < instruction->used_words)
            at = PUT_LITERAL(at, ", ");
    }
    return at;
}

static char *put_keyword_argument(char *at, const dxbc_instruction *instruction) {
    const dxbc_opcode *row = instruction->row;
    if (row->controls == DXBC_CONTROLS_COUNT)
        return put_unsigned(at, dxbc_control_field(instruction));
    at = put_string(at, keyword(instruction));
    bool is_padded = row->controls == DXBC_CONTROLS_TOPOLOGY || row->controls == DXBC_CONTROLS_PRIMITIVE;
    return is_padded ? PUT_LITERAL(at, " ") : at;
}

static char *put_arguments(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    uint32_t words[3];
    for (uint32_t i = 0; i < 3; i++)
        words[i] = ush_dxbc_word(&instruction->head, instruction->head.first_trailing + i);
    switch (instruction->row->form) {
    case DXBC_FORM_KEYWORD: return put_keyword_argument(at, instruction);
    case DXBC_FORM_NUMBER:
    case DXBC_FORM_TWO_NUMBERS:
    case DXBC_FORM_THREE_NUMBERS:
        return put_list(printer->out, instruction->head.operand_count ? PUT_LITERAL(at, ", ") : at,
                        instruction, 0, "");
    case DXBC_FORM_FLOAT:
        return PUT_LITERAL(
            ushi_dxbc_put_word(PUT_LITERAL(at, "l("), words[0], USH_DXBC_VALUE_FLOAT, printer->exact), ")");
    case DXBC_FORM_INDEX_RANGE: return put_prefixed(at, " ", words[0]);
    case DXBC_FORM_SYSTEM_VALUE:
        return put_string(PUT_LITERAL(at, ", "), ushi_dxbc_system_values.names[words[0] & 0xffff]);
    case DXBC_FORM_INDEXABLE_TEMP:
        return put_prefixed(put_prefixed(put_prefixed(at, "x", words[0]), "[", words[1]), "], ", words[2]);
    case DXBC_FORM_STRUCTURED: return put_prefixed(at, ", ", words[0]);
    case DXBC_FORM_SAMPLER:
    case DXBC_FORM_CONSTANT_BUFFER: return put_string(PUT_LITERAL(at, ", "), keyword(instruction));
    case DXBC_FORM_FUNCTION_BODY: return put_prefixed(at, "fb", words[0]);
    case DXBC_FORM_FUNCTION_TABLE:
        at = PUT_LITERAL(put_prefixed(at, "ft", words[0]), " = {");
        return PUT_LITERAL(put_list(printer->out, at, instruction, 2, "fb"), "}");
    case DXBC_FORM_INTERFACE:
        at =
            put_prefixed(put_prefixed(put_prefixed(at, "fp", words[0]), "[", words[2] >> 16), "][", words[1]);
        return PUT_LITERAL(put_list(printer->out, PUT_LITERAL(at, "] = {"), instruction, 3, "ft"), "}");
    default: return at;
    }
}

char *ushi_dxbc_put_declaration(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    at = put_qualifiers(put_full_name(at, instruction), instruction);
    if (instruction->head.operand_count)
        at = put_declared(printer, at, instruction);
    at = put_arguments(printer, at, instruction);
    if (declares_range(instruction->row, printer->has_ranges))
        at = put_prefixed(at, ", space=", declared_space(instruction));
    return at;
}

/* ---- Custom data ---- */

static char *put_constants(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    at = PUT_LITERAL(at, "dcl_immediateConstantBuffer { { ");
    for (uint32_t i = 0, count = instruction->head.word_count - 2; i < count; i++) {
        at = text_renew(printer->out, at);
        if (i)
            at = i % 4 ? PUT_LITERAL(at, ", ") : PUT_LITERAL(at, "},\n                              { ");
        at = ushi_dxbc_put_word(at, dxbc_trailing(instruction, i), USH_DXBC_VALUE_UNTYPED, printer->exact);
    }
    return PUT_LITERAL(at, "} }");
}

/* fxc leaves quotes as they are. */
static void write_message_text(text *out, const char *message, size_t length) {
    static const char special[] = "\b\n\r\t\\", letters[] = "bnrt\\";
    size_t start = 0;
    for (size_t i = 0; i < length; i++) {
        const char *found = memchr(special, message[i], sizeof special - 1);
        if (found) {
            ushi_text_foreign(out, message + start, i - start);
            text_char(out, '\\');
            text_char(out, letters[found - special]);
            start = i + 1;
        }
    }
    ushi_text_foreign(out, message + start, length - start);
}

static char *put_message(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    const char *message = (const char *)instruction->head.data + (size_t)instruction->head.first_trailing * 4;
    size_t length = dxbc_word(instruction, DXBC_MESSAGE_TEXT_LENGTH_AT);
    const char *end = memchr(message, 0, length);
    printer->out->at = put_string(
        at, dxbc_word(instruction, DXBC_MESSAGE_ID_AT) == DXBC_MESSAGE_ERRORF ? "errorf \"" : "printf \"");
    write_message_text(printer->out, message, end ? (size_t)(end - message) : length);
    at = PUT_LITERAL(text_reserve(printer->out), "\"");

    ush_dxbc_operands operands;
    ush_dxbc_operand operand;
    ush_dxbc_operands_begin(&operands, &instruction->head);
    while (ush_dxbc_next_operand(&operands, &operand))
        at = ushi_dxbc_put_operand(printer, PUT_LITERAL(at, ", "), &operand, operand.min_precision);
    return at;
}

char *ushi_dxbc_put_custom_data(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    return instruction->head.controls == DXBC_DATA_MESSAGE ? put_message(printer, at, instruction)
                                                           : put_constants(printer, at, instruction);
}
