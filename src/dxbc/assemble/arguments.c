/* Assembles an instruction's arguments: its operands, and whatever its form puts around them. */
#include "dxbc/assemble/assembler.h"

#include <stdio.h>

enum { ANY_INDICES = 3, INTERFACE_INDICES = 2 };

static bool assemble_number(assembler *self) {
    uint32_t number;
    bool is_read = ushi_dxbc_read_number(self, UINT32_MAX, &number);
    emit(&self->out, number);
    return is_read;
}

static bool assemble_numbers(assembler *self, uint32_t count, bool follows_operand) {
    for (uint32_t i = 0; i < count; i++)
        if (((i || follows_operand) && !ushi_dxbc_read_char(self, ',')) || !assemble_number(self))
            return false;
    return true;
}

static bool read_bracketed(assembler *self, uint32_t max, uint32_t *number) {
    return ushi_dxbc_read_char(self, '[') && ushi_dxbc_read_number(self, max, number) &&
           ushi_dxbc_read_char(self, ']');
}

static bool assemble_bracketed(assembler *self) {
    return ushi_dxbc_read_char(self, '[') && assemble_number(self) && ushi_dxbc_read_char(self, ']');
}

/* A register, such as fb2, of which only the number is stored. */
static bool assemble_id(assembler *self, ush_dxbc_operand_type type) {
    const char *name = ushi_dxbc_registers[type].name, *end = after_name(after_blanks(self->at), name);
    if (!end || !is_digit(*end)) {
        char wanted[64];
        (void)snprintf(wanted, sizeof wanted, "a register such as %s0", name);
        return ushi_dxbc_expected(self, wanted);
    }
    self->at = end;
    return assemble_number(self);
}

/* Assembles `= {fb0, fb1}`. The ids follow a word with their count, and `high_half` in its top 16 bits. */
static bool assemble_id_list(assembler *self, ush_dxbc_operand_type type, uint32_t high_half, uint32_t max) {
    uint32_t start = self->out.words.count, count = 0;
    emit(&self->out, 0);
    if (!ushi_dxbc_read_char(self, '=') || !ushi_dxbc_read_char(self, '{'))
        return false;
    for (bool has_more = peek(self) != '}'; has_more; has_more = ++count < max && take(self, ','))
        if (!assemble_id(self, type))
            return false;
    set_word(&self->out, start, high_half << 16 | count);
    return ushi_dxbc_read_char(self, '}');
}

static bool assemble_interface(assembler *self) {
    uint32_t length;
    return assemble_id(self, USH_DXBC_OPERAND_INTERFACE) && read_bracketed(self, UINT16_MAX, &length) &&
           assemble_bracketed(self) &&
           assemble_id_list(self, USH_DXBC_OPERAND_FUNCTION_TABLE, length, UINT16_MAX);
}

static bool assemble_interface_call(assembler *self, const dxbc_opcode *row) {
    uint32_t start = self->out.words.count, call;
    if (!ushi_dxbc_assemble_operand(self, row->slots[0], INTERFACE_INDICES) ||
        !read_bracketed(self, UINT32_MAX, &call))
        return false;
    insert_word(&self->out, start, call);
    return true;
}

static bool assemble_float(assembler *self) {
    uint64_t bits = 0;
    bool is_read =
        (ushi_dxbc_take_word(self, "l") || ushi_dxbc_expected(self, "a literal such as l(64.0)")) &&
        ushi_dxbc_read_char(self, '(') && ushi_dxbc_read_literal(self, false, USH_DXBC_VALUE_FLOAT, &bits);
    emit(&self->out, (uint32_t)bits);
    return is_read && ushi_dxbc_read_char(self, ')');
}

static bool assemble_system_value(assembler *self) {
    uint32_t value = 0;
    bool is_read = ushi_dxbc_read_char(self, ',') &&
                   ushi_dxbc_read_name(self, &ushi_dxbc_system_values, "a system value", &value);
    emit(&self->out, value);
    return is_read;
}

static bool assemble_space(assembler *self) {
    uint32_t space = 0;
    if (!dxbc_has_ranges(&self->profile))
        return peek(self) != ',' || MALFORMED(self->job, offset_of(self, self->at),
                                              "expected the end of the line: a space needs Shader Model 5.1");
    if (take(self, ',') && !ushi_dxbc_read_setting(self, "space", UINT32_MAX, &space))
        return false;
    emit(&self->out, space);
    return true;
}

static bool read_field(assembler *self, const dxbc_opcode *row, uint32_t *token) {
    const dxbc_controls *controls = &ushi_dxbc_controls[row->controls];
    uint32_t value = 0;
    bool is_read =
        controls->names
            ? ushi_dxbc_read_name(self, controls->names, "a keyword", &value)
            : ushi_dxbc_read_number(
                  self, (uint32_t)low_bits(UINT32_MAX, ushi_dxbc_control_bits[row->controls].width), &value);
    *token |= value << ushi_dxbc_control_bits[row->controls].shift;
    return is_read;
}

static bool read_global_flags(assembler *self, const dxbc_flag *flags, uint32_t *token) {
    for (bool has_more = !at_instruction_end(self); has_more; has_more = take(self, '|')) {
        const dxbc_flag *flag = flags;
        while (flag->bit && !ushi_dxbc_take_word(self, flag->name))
            flag++;
        if (!flag->bit)
            return ushi_dxbc_expected(self, "a flag such as refactoringAllowed");
        *token |= flag->bit;
    }
    return true;
}

static bool works_on_each_component(const dxbc_opcode *row) {
    uint32_t opcode = (uint32_t)(row - ushi_dxbc_opcodes);
    return row->instruction_class >= USH_DXBC_CLASS_MOVE &&
           row->instruction_class <= USH_DXBC_CLASS_CONVERSION &&
           row->instruction_class != USH_DXBC_CLASS_DOUBLE && (opcode < DXBC_OP_DP2 || opcode > DXBC_OP_DP4);
}

static bool assemble_operands(assembler *self, const dxbc_opcode *row) {
    size_t count = strlen((const char *)row->slots);
    uint32_t first = self->out.words.count;
    self->written_mask = 0;
    for (size_t i = 0; i < count; i++) {
        if (i && !take(self, ','))
            return at_instruction_end(self)
                       ? MALFORMED(self->job, offset_of(self, self->at),
                                   "expected another operand: %s takes %zu", row->name, count)
                       : ushi_dxbc_expected(self, "','");
        if (!ushi_dxbc_assemble_operand(self, row->slots[i], ANY_INDICES))
            return false;
        if (!i && works_on_each_component(row))
            self->written_mask = LITTLE32(self->out.words.items[first]) >> DXBC_COMPONENTS_SHIFT & 15;
    }
    return true;
}

static bool assemble_typed(assembler *self, const dxbc_opcode *row) {
    uint32_t types;
    if (!ushi_dxbc_read_return_types(self, &types) || !assemble_operands(self, row))
        return false;
    emit(&self->out, types);
    return assemble_space(self);
}

static bool assemble_after_operands(assembler *self, const dxbc_opcode *row, uint32_t *token) {
    switch (row->form) {
    case DXBC_FORM_KEYWORD: return read_field(self, row, token);
    case DXBC_FORM_NUMBER: return assemble_numbers(self, 1, row->slots[0]);
    case DXBC_FORM_TWO_NUMBERS: return assemble_numbers(self, 2, row->slots[0]);
    case DXBC_FORM_THREE_NUMBERS: return assemble_numbers(self, 3, row->slots[0]);
    case DXBC_FORM_FLOAT: return assemble_float(self);
    case DXBC_FORM_INDEX_RANGE: return assemble_numbers(self, 1, peek(self) == ',');
    case DXBC_FORM_SYSTEM_VALUE: return assemble_system_value(self);
    case DXBC_FORM_INDEXABLE_TEMP:
        return assemble_id(self, USH_DXBC_OPERAND_INDEXABLE_TEMP) && assemble_bracketed(self) &&
               assemble_numbers(self, 1, true);
    case DXBC_FORM_RAW: return assemble_space(self);
    case DXBC_FORM_STRUCTURED: return assemble_numbers(self, 1, true) && assemble_space(self);
    case DXBC_FORM_SAMPLER:
    case DXBC_FORM_CONSTANT_BUFFER:
        return (row->form == DXBC_FORM_SAMPLER || !dxbc_has_ranges(&self->profile) ||
                assemble_bracketed(self)) &&
               (at_instruction_end(self) ||
                (ushi_dxbc_read_char(self, ',') && read_field(self, row, token))) &&
               assemble_space(self);
    case DXBC_FORM_FUNCTION_BODY: return assemble_id(self, USH_DXBC_OPERAND_FUNCTION_BODY);
    case DXBC_FORM_FUNCTION_TABLE:
        return assemble_id(self, USH_DXBC_OPERAND_FUNCTION_TABLE) &&
               assemble_id_list(self, USH_DXBC_OPERAND_FUNCTION_BODY, 0, UINT32_MAX);
    case DXBC_FORM_INTERFACE: return assemble_interface(self);
    default: return true;
    }
}

bool ushi_dxbc_assemble_arguments(assembler *self, const dxbc_opcode *row, uint32_t *token) {
    const dxbc_controls *controls = &ushi_dxbc_controls[row->controls];
    uint32_t interpolation;
    if (row->form == DXBC_FORM_TYPED)
        return assemble_typed(self, row);
    if (row->form == DXBC_FORM_INTERFACE_CALL)
        return assemble_interface_call(self, row);
    if (row->controls == DXBC_CONTROLS_GLOBAL_FLAGS)
        return read_global_flags(self, controls->flags, token);
    if (row->controls == DXBC_CONTROLS_INTERPOLATION &&
        ushi_dxbc_take_name(self, controls->names, &interpolation))
        *token |= interpolation << ushi_dxbc_control_bits[row->controls].shift;
    return assemble_operands(self, row) && assemble_after_operands(self, row, token);
}
