/* Prints declarations and custom data. */
#include "dxbc/list/printer.h"

static const char *keyword(const dxbc_instruction *instruction) {
    const dxbc_names *names = ushi_dxbc_controls[instruction->row->controls].names;
    return names->names[dxbc_control_field(instruction)];
}

static char *put_prefixed(char *at, const char *prefix, uint32_t number) {
    return put_unsigned(put_string(at, prefix), number);
}

static char *put_argument(const dxbc_printer *printer, char *at, const char *prefix, uint32_t number) {
    return put_unsigned_token(put_string(at, prefix), printer->marks, number);
}

/* The register that an instruction declares, such as x0. */
static char *put_defined(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction,
                         const char *prefix, uint32_t number) {
    at = begin_named_token(at, printer->marks, USH_TOKEN_DEFINITION, (uint32_t)instruction->head.offset);
    return end_token(put_prefixed(at, prefix, number), printer->marks);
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
static char *put_qualifiers(char *at, text_marks marks, const dxbc_instruction *instruction) {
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
    return PUT_LITERAL(put_return_types(at, marks, types), " ");
}

static char *put_range(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    const ush_dxbc_operand *range = &instruction->operands[0];
    at = put_defined(printer, at, instruction, ushi_dxbc_registers[range->type].range_name,
                     (uint32_t)range->indices[0].value);
    at = put_argument(printer, at, "[", (uint32_t)range->indices[1].value);
    uint32_t last = (uint32_t)range->indices[2].value;
    return PUT_LITERAL(last == UINT32_MAX ? PUT_LITERAL(at, ":*") : put_argument(printer, at, ":", last),
                       "]");
}

static char *put_declared(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    const ush_dxbc_operand *declared = &instruction->operands[0];
    bool is_range = declares_range(instruction->row, printer->has_ranges);
    bool is_buffer = instruction->row->form == DXBC_FORM_CONSTANT_BUFFER;
    if (is_range)
        at = put_range(printer, at, instruction);
    else if (is_buffer)
        at = put_defined(printer, at, instruction, "CB", (uint32_t)declared->indices[0].value);
    else if (printer->marks && instruction->row->form != DXBC_FORM_INDEX_RANGE)
        at = ushi_dxbc_put_defined_operand(printer, at, declared, (uint32_t)instruction->head.offset);
    else
        at = ushi_dxbc_put_operand(printer, at, declared, declared->min_precision);
    if (!is_buffer)
        return at;
    uint32_t size = is_range ? dxbc_trailing(instruction, 0) : (uint32_t)declared->indices[1].value;
    return PUT_LITERAL(put_argument(printer, at, "[", size), "]");
}

/* The words from `first` to the end of those that the form accounts for. Each is the number of a register of
 * that type, or a plain number if the type is USH_NONE. */
static char *put_list(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction,
                      uint32_t first, uint32_t type) {
    for (uint32_t i = instruction->head.first_trailing + first; i < instruction->used_words; i++) {
        uint32_t number = dxbc_word(instruction, i);
        at = text_renew(printer->out, at);
        if (type == USH_NONE) {
            at = put_unsigned_token(at, printer->marks, number);
        } else {
            at = begin_named_token(at, printer->marks, USH_TOKEN_USE,
                                   ushi_dxbc_register_identity(printer->declared, type, number));
            at = end_token(put_prefixed(at, type == USH_DXBC_OPERAND_FUNCTION_BODY ? "fb" : "ft", number),
                           printer->marks);
        }
        if (i + 1 < instruction->used_words)
            at = PUT_LITERAL(at, ", ");
    }
    return at;
}

static char *put_word_token(const dxbc_printer *printer, char *at, uint32_t bits, ush_dxbc_value_type type) {
    text_marks marks = printer->marks;
    return end_token(ushi_dxbc_put_word(begin_token(at, marks, USH_TOKEN_NUMBER), bits, type, printer->exact),
                     marks);
}

static char *put_keyword_argument(char *at, text_marks marks, const dxbc_instruction *instruction) {
    const dxbc_opcode *row = instruction->row;
    if (row->controls == DXBC_CONTROLS_COUNT)
        return put_unsigned_token(at, marks, dxbc_control_field(instruction));
    at = put_string(at, keyword(instruction));
    bool is_padded = row->controls == DXBC_CONTROLS_TOPOLOGY || row->controls == DXBC_CONTROLS_PRIMITIVE;
    return is_padded ? PUT_LITERAL(at, " ") : at;
}

static char *put_arguments(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    uint32_t words[3];
    for (uint32_t i = 0; i < 3; i++)
        words[i] = ush_dxbc_word(&instruction->head, instruction->head.first_trailing + i);
    switch (instruction->row->form) {
    case DXBC_FORM_KEYWORD: return put_keyword_argument(at, printer->marks, instruction);
    case DXBC_FORM_NUMBER:
    case DXBC_FORM_TWO_NUMBERS:
    case DXBC_FORM_THREE_NUMBERS:
        return put_list(printer, instruction->head.operand_count ? PUT_LITERAL(at, ", ") : at, instruction, 0,
                        USH_NONE);
    case DXBC_FORM_FLOAT:
        return PUT_LITERAL(put_word_token(printer, PUT_LITERAL(at, "l("), words[0], USH_DXBC_VALUE_FLOAT),
                           ")");
    case DXBC_FORM_INDEX_RANGE: return put_argument(printer, at, " ", words[0]);
    case DXBC_FORM_SYSTEM_VALUE:
        return put_string(PUT_LITERAL(at, ", "), ushi_dxbc_system_values.names[words[0] & 0xffff]);
    case DXBC_FORM_INDEXABLE_TEMP:
        at = put_argument(printer, put_defined(printer, at, instruction, "x", words[0]), "[", words[1]);
        return put_argument(printer, at, "], ", words[2]);
    case DXBC_FORM_STRUCTURED: return put_argument(printer, at, ", ", words[0]);
    case DXBC_FORM_SAMPLER:
    case DXBC_FORM_CONSTANT_BUFFER: return put_string(PUT_LITERAL(at, ", "), keyword(instruction));
    case DXBC_FORM_FUNCTION_BODY: return put_defined(printer, at, instruction, "fb", words[0]);
    case DXBC_FORM_FUNCTION_TABLE:
        at = PUT_LITERAL(put_defined(printer, at, instruction, "ft", words[0]), " = {");
        return PUT_LITERAL(put_list(printer, at, instruction, 2, USH_DXBC_OPERAND_FUNCTION_BODY), "}");
    case DXBC_FORM_INTERFACE:
        at =
            put_argument(printer, put_defined(printer, at, instruction, "fp", words[0]), "[", words[2] >> 16);
        at = PUT_LITERAL(put_argument(printer, at, "][", words[1]), "] = {");
        return PUT_LITERAL(put_list(printer, at, instruction, 3, USH_DXBC_OPERAND_FUNCTION_TABLE), "}");
    default: return at;
    }
}

char *ushi_dxbc_put_declaration(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    if (UNLIKELY(printer->declared))
        ushi_dxbc_note_declaration(printer->declared, instruction);
    at = put_qualifiers(put_full_name(at, instruction), printer->marks, instruction);
    if (instruction->head.operand_count)
        at = put_declared(printer, at, instruction);
    at = put_arguments(printer, at, instruction);
    if (declares_range(instruction->row, printer->has_ranges))
        at = put_argument(printer, at, ", space=", declared_space(instruction));
    return at;
}

/* ---- Custom data ---- */

static char *put_constants(const dxbc_printer *printer, char *at, const dxbc_instruction *instruction) {
    if (printer->declared)
        ushi_dxbc_note_declaration(printer->declared, instruction);
    at = put_unspelled_definition(at, printer->marks, (uint32_t)instruction->head.offset);
    at = PUT_LITERAL(at, "dcl_immediateConstantBuffer { { ");
    for (uint32_t i = 0, count = instruction->head.word_count - 2; i < count; i++) {
        at = text_renew(printer->out, at);
        if (i)
            at = i % 4 ? PUT_LITERAL(at, ", ") : PUT_LITERAL(at, "},\n                              { ");
        at = put_word_token(printer, at, dxbc_trailing(instruction, i), USH_DXBC_VALUE_UNTYPED);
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
    at = PUT_LITERAL(put_string(at, dxbc_message_name(instruction)), " ");
    printer->out->at = PUT_LITERAL(begin_token(at, printer->marks, USH_TOKEN_STRING), "\"");
    write_message_text(printer->out, message, end ? (size_t)(end - message) : length);
    at = end_token(PUT_LITERAL(text_reserve(printer->out), "\""), printer->marks);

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
