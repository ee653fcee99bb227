/* Decides whether an instruction can be written as text, and whether that text loses any of its bits.
 * docs/dxbc.md says which tokens a text stands for. */
#include "dxbc/list/printer.h"

/* ---- Whether every number has a name ---- */

static bool can_spell_relatives(const ush_dxbc_operand *operand);

static inline bool can_spell_operand(const ush_dxbc_operand *operand) {
    if (operand->type >= DXBC_OPERAND_TYPE_COUNT ||
        (operand->min_precision && !dxbc_name(&ushi_dxbc_precisions, operand->min_precision)))
        return false;
    if (dxbc_is_literal(operand->type))
        return operand->value_count && !operand->index_count;
    const ush_dxbc_index *indices = operand->indices;
    return !(indices[0].relative_at | indices[1].relative_at | indices[2].relative_at) ||
           can_spell_relatives(operand);
}

static bool can_spell_relatives(const ush_dxbc_operand *operand) {
    ush_dxbc_operand relative;
    for (uint32_t i = 0; i < operand->index_count; i++)
        if (ush_dxbc_relative(operand, i, &relative) && !can_spell_operand(&relative))
            return false;
    return true;
}

static bool can_spell_custom_data(const dxbc_instruction *instruction) {
    const ush_dxbc_instruction *head = &instruction->head;
    if (head->controls != DXBC_DATA_MESSAGE)
        return head->controls == DXBC_DATA_CONSTANTS && head->word_count > 2 && head->word_count % 4 == 2;
    ush_dxbc_operands operands;
    ush_dxbc_operand operand;
    ush_dxbc_operands_begin(&operands, head);
    while (ush_dxbc_next_operand(&operands, &operand))
        if (!can_spell_operand(&operand))
            return false;
    return dxbc_word(instruction, DXBC_MESSAGE_ID_AT) == DXBC_MESSAGE_PRINTF ||
           dxbc_word(instruction, DXBC_MESSAGE_ID_AT) == DXBC_MESSAGE_ERRORF;
}

static bool has_constant_indices(const ush_dxbc_operand *operand, uint32_t count) {
    for (uint32_t i = 0; i < operand->index_count; i++)
        if (operand->indices[i].relative_at || operand->indices[i].value > UINT32_MAX)
            return false;
    return operand->index_count == count;
}

static bool can_spell_declaration(const dxbc_instruction *instruction, bool has_ranges) {
    const dxbc_opcode *row = instruction->row;
    const ush_dxbc_operand *declared = &instruction->operands[0];
    if (declares_range(row, has_ranges) &&
        !(ushi_dxbc_registers[declared->type].range_name[0] && has_constant_indices(declared, 3)))
        return false;
    if (row->form == DXBC_FORM_CONSTANT_BUFFER)
        return declared->type == USH_DXBC_OPERAND_CONSTANT_BUFFER &&
               (has_ranges || has_constant_indices(declared, 2));
    for (unsigned i = 0; row->form == DXBC_FORM_TYPED && i < 4; i++)
        if (!dxbc_name(&ushi_dxbc_return_types, dxbc_trailing(instruction, 0) >> 4 * i & 15))
            return false;
    return row->form != DXBC_FORM_SYSTEM_VALUE ||
           dxbc_name(&ushi_dxbc_system_values, dxbc_trailing(instruction, 0) & 0xffff);
}

static bool can_spell_extensions(const ush_dxbc_instruction *head) {
    for (unsigned i = 0; head->extensions & USH_DXBC_HAS_RETURN_TYPES && i < 4; i++)
        if (!dxbc_name(&ushi_dxbc_return_types, head->return_types[i]))
            return false;
    return dxbc_name(&ushi_dxbc_dimensions, head->dimension);
}

bool ushi_dxbc_can_spell(const dxbc_instruction *instruction, bool has_ranges) {
    const dxbc_opcode *row = instruction->row;
    const ush_dxbc_instruction *head = &instruction->head;
    if (!row)
        return false;
    if (row->form == DXBC_FORM_CUSTOM_DATA)
        return can_spell_custom_data(instruction);
    for (uint32_t i = 0; instruction->has_rare_operand && i < head->operand_count; i++)
        if (!can_spell_operand(&instruction->operands[i]))
            return false;
    const dxbc_names *names = ushi_dxbc_controls[row->controls].names;
    if (names && !dxbc_name(names, dxbc_control_field(instruction)))
        return false;
    return (!head->extensions || can_spell_extensions(head)) &&
           (row->form == DXBC_FORM_PLAIN || can_spell_declaration(instruction, has_ranges));
}

/* ---- Whether the tokens are those that the text stands for ---- */

/* The low 12 bits of the token that an operand's text stands for. */
static uint32_t canonical_components(const ush_dxbc_operand *operand, bool is_bare) {
    const dxbc_register *kind = &ushi_dxbc_registers[operand->type];
    bool is_mask = operand->selection == USH_DXBC_SELECT_MASK;
    if (operand->value_count)
        return operand->component_count == 1 ? DXBC_ONE_COMPONENT : DXBC_FOUR_COMPONENTS;
    if (is_bare)
        return DXBC_SWIZZLE_XYZW;
    if (operand->selection == USH_DXBC_SELECT_NONE || (is_mask && !operand->components))
        return operand->role == USH_DXBC_ROLE_DECLARED ? kind->bare_declared : kind->bare_used;
    /* On a source, one letter selects and four are a swizzle, so only the masks in between have a text. */
    bool reads_as_mask =
        dxbc_role_takes_mask(operand->role) ||
        (is_mask && operand->components & (operand->components - 1) && operand->components != 15);
    if (is_mask != reads_as_mask)
        return USH_NONE;
    return DXBC_SELECT(operand->selection, operand->components);
}

/* The assembler refuses these as typos: a register with no number, and a source as a destination. */
static bool is_refused_as_text(const ush_dxbc_operand *operand) {
    if (dxbc_role_takes_mask(operand->role) && (operand->value_count || operand->modifiers))
        return true;
    return !operand->value_count && !operand->index_count &&
           dxbc_needs_index(&ushi_dxbc_registers[operand->type]);
}

/* A declared range or constant buffer is shown bare: with no letters and no modifiers. */
static bool is_canonical_operand(const ush_dxbc_operand *operand, bool is_bare) {
    if (is_refused_as_text(operand))
        return false;
    uint32_t token = canonical_components(operand, is_bare) | (uint32_t)operand->type << DXBC_TYPE_SHIFT |
                     (uint32_t)operand->index_count << DXBC_INDEX_COUNT_SHIFT;
    for (uint32_t i = 0; i < operand->index_count; i++) {
        ush_dxbc_operand relative;
        if (!ush_dxbc_relative(operand, i, &relative))
            continue;
        if (!is_canonical_operand(&relative, false))
            return false;
        uint32_t form = operand->indices[i].value ? DXBC_INDEX_32_RELATIVE : DXBC_INDEX_RELATIVE;
        token |= form << (DXBC_INDEX_FORM_SHIFT + 3 * i);
    }
    uint32_t extended = (uint32_t)operand->modifiers << DXBC_MODIFIER_SHIFT |
                        (uint32_t)operand->min_precision << DXBC_PRECISION_SHIFT |
                        (operand->non_uniform ? DXBC_NON_UNIFORM : 0);
    if (!extended || is_bare)
        return load32(operand->data) == token;
    return load32(operand->data) == (token | DXBC_EXTENDED) &&
           load32(operand->data + 4) == (extended | DXBC_EXTENDED_MODIFIER);
}

static uint32_t shown_controls(const dxbc_instruction *instruction) {
    const dxbc_controls *controls = &ushi_dxbc_controls[instruction->row->controls];
    dxbc_control_bits bits = ushi_dxbc_control_bits[instruction->row->controls];
    uint32_t shown = ((1U << bits.width) - 1) << bits.shift;
    for (const dxbc_flag *flag = controls->flags; flag && flag->bit; flag++)
        shown |= flag->bit;
    if (is_multisampled(instruction))
        shown |= (uint32_t)DXBC_MAX_SAMPLE_COUNT << DXBC_SAMPLE_COUNT_SHIFT;
    return controls->has_result ? shown | DXBC_SATURATE | 15U << DXBC_PRECISE_SHIFT : shown;
}

static bool has_canonical_extensions(const dxbc_instruction *instruction) {
    static const uint32_t payloads[] = {[DXBC_EXTENDED_TEXEL_OFFSET] = 0xfffU << DXBC_TEXEL_OFFSET_SHIFT,
                                        [DXBC_EXTENDED_DIMENSION] = DXBC_MAX_DIMENSION
                                                                        << DXBC_DIMENSION_SHIFT |
                                                                    DXBC_MAX_STRIDE << DXBC_STRIDE_SHIFT,
                                        [DXBC_EXTENDED_RETURN_TYPES] = 0xffffU << DXBC_RETURN_TYPES_SHIFT};
    const ush_dxbc_instruction *head = &instruction->head;
    if (head->instruction_class == USH_DXBC_CLASS_DECLARATION) {
        /* Only a list that is too long for the opcode token has a length word. */
        bool is_long = head->word_count - 1 > DXBC_MAX_LENGTH;
        uint32_t top = dxbc_word(instruction, 0) >> DXBC_LENGTH_SHIFT << DXBC_LENGTH_SHIFT;
        return is_long ? top == DXBC_EXTENDED : !(top & DXBC_EXTENDED);
    }
    for (uint32_t i = 0, last_kind = 0; dxbc_word(instruction, i) & DXBC_EXTENDED; i++) {
        uint32_t token = dxbc_word(instruction, i + 1) & ~DXBC_EXTENDED,
                 kind = token & DXBC_EXTENDED_KIND_MASK;
        if (kind <= last_kind || kind >= COUNT_OF(payloads) || (token & ~payloads[kind]) != kind)
            return false;
        last_kind = kind;
    }
    bool has_dimension = head->extensions & USH_DXBC_HAS_DIMENSION,
         has_types = head->extensions & USH_DXBC_HAS_RETURN_TYPES;
    return (!head->extensions || ushi_dxbc_controls[instruction->row->controls].has_result) &&
           has_dimension == has_types && (!head->stride || head->dimension == DXBC_DIMENSION_STRUCTURED);
}

bool ushi_dxbc_spells_exactly(const dxbc_instruction *instruction, bool has_ranges) {
    const dxbc_opcode *row = instruction->row;
    const ush_dxbc_instruction *head = &instruction->head;
    /* A message's text does not say where it ends, as its quotes are not escaped. */
    if (row->form == DXBC_FORM_CUSTOM_DATA)
        return head->controls == DXBC_DATA_CONSTANTS;
    if (instruction->used_words != head->word_count || head->controls & ~shown_controls(instruction) ||
        !has_canonical_extensions(instruction))
        return false;
    if ((row->form == DXBC_FORM_TYPED || row->form == DXBC_FORM_SYSTEM_VALUE) &&
        dxbc_trailing(instruction, 0) >> 16)
        return false;
    /* The call's number would be read as an index, or an index as it. */
    if (row->form == DXBC_FORM_INTERFACE_CALL && instruction->operands[0].index_count != 2)
        return false;
    bool is_bare = row->form == DXBC_FORM_CONSTANT_BUFFER || declares_range(row, has_ranges);
    /* From 5.1 on, any declaration of a resource's register is read as a range. */
    if (has_ranges && !is_bare && head->operand_count &&
        instruction->operands[0].role == USH_DXBC_ROLE_DECLARED &&
        *ushi_dxbc_registers[instruction->operands[0].type].range_name)
        return false;
    for (uint32_t i = 0; i < head->operand_count; i++)
        if (!is_canonical_operand(&instruction->operands[i], is_bare))
            return false;
    return true;
}
