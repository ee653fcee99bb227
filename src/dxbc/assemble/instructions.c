/* Assembles a mnemonic and its suffixes into the opcode token and any extended opcode tokens. */
#include "dxbc/assemble/assembler.h"

enum { LONGEST_MNEMONIC = sizeof ushi_dxbc_opcodes[0].name };

typedef struct instruction_draft {
    const dxbc_opcode *row;
    uint32_t token;
    bool has_field, has_texel_offsets, is_indexable;
} instruction_draft;

bool ushi_dxbc_index_mnemonics(assembler *self) {
    arena *memory = &self->job->scratch;
    char *names = arena_alloc(memory, (uint64_t)DXBC_OPCODE_COUNT * LONGEST_MNEMONIC);
    if (!names || !ushi_string_set_reserve(&self->mnemonics, memory, DXBC_OPCODE_COUNT))
        return false;
    for (uint32_t opcode = 0; opcode < DXBC_OPCODE_COUNT; opcode++) {
        const dxbc_opcode *row = dxbc_find_opcode(opcode);
        if (!row || row->form == DXBC_FORM_CUSTOM_DATA)
            continue;
        for (size_t i = 0; i < row->name_length; i++)
            names[i] = lower_case(row->name[i]);
        uint32_t entry = ushi_string_set_add(&self->mnemonics, memory, names, row->name_length);
        if (entry == USH_NONE)
            return false;
        self->mnemonics.entries.items[entry].value = opcode;
        names += row->name_length;
    }
    return true;
}

/* ---- Suffixes ---- */

static bool take_suffix(assembler *self, const char *suffix) {
    const char *end = suffix && *suffix ? after_name(self->at + 1, suffix + (*suffix == '_')) : NULL;
    if (!end || is_letter(*end) || is_digit(*end))
        return false;
    self->at = end;
    return true;
}

static bool has_field_in_name(const dxbc_controls *controls) {
    return controls->names && (controls->names == &ushi_dxbc_dimensions || *controls->names->names[1] == '_');
}

static bool take_control_suffix(assembler *self, instruction_draft *draft) {
    const dxbc_controls *controls = &ushi_dxbc_controls[draft->row->controls];
    for (uint32_t i = 0; !draft->has_field && has_field_in_name(controls) && i < controls->names->count;
         i++) {
        draft->has_field = take_suffix(self, controls->names->names[i]);
        if (draft->has_field) {
            draft->token |= i << ushi_dxbc_control_bits[draft->row->controls].shift;
            return true;
        }
    }
    for (const dxbc_flag *flag = controls->flags; flag && flag->bit; flag++) {
        if (*flag->name == '_' && take_suffix(self, flag->name)) {
            draft->token |= flag->bit;
            return true;
        }
    }
    return false;
}

static bool take_suffixes(assembler *self, instruction_draft *draft) {
    bool has_result = ushi_dxbc_controls[draft->row->controls].has_result;
    while (*self->at == '_') {
        /* On sync, this bit is _ugroup, and Microsoft's listings show it under both names. */
        if ((has_result || draft->row->controls == DXBC_CONTROLS_SYNC) && take_suffix(self, "_sat"))
            draft->token |= DXBC_SATURATE;
        else if (has_result && take_suffix(self, "_aoffimmi"))
            draft->has_texel_offsets = true;
        else if (has_result && take_suffix(self, "_indexable"))
            draft->is_indexable = true;
        else if (!take_control_suffix(self, draft))
            return false;
    }
    return true;
}

/* A name may be the start of another, so the longest that leaves only suffixes wins. */
static bool take_mnemonic(assembler *self, instruction_draft *draft) {
    const char *start = self->at;
    char name[LONGEST_MNEMONIC];
    size_t length = 0;
    for (; length < LONGEST_MNEMONIC && is_word_character(start[length]); length++)
        name[length] = lower_case(start[length]);
    for (; length; length--) {
        if (is_letter(start[length]) || is_digit(start[length]))
            continue;
        uint32_t entry = ushi_string_set_find(&self->mnemonics, name, length);
        if (entry == USH_NONE)
            continue;
        uint32_t opcode = self->mnemonics.entries.items[entry].value;
        *draft = (instruction_draft){.row = &ushi_dxbc_opcodes[opcode], .token = opcode};
        self->at = start + length;
        if (take_suffixes(self, draft))
            return true;
    }
    self->at = start;
    return false;
}

/* `[precise]`, or `[precise(xz)]`. */
static bool read_precise(assembler *self, instruction_draft *draft) {
    if (*after_blanks(self->at) != '[' || !ushi_dxbc_controls[draft->row->controls].has_result)
        return true;
    take(self, '[');
    if (!ushi_dxbc_take_word(self, "precise"))
        return ushi_dxbc_expected(self, "precise");
    uint32_t mask = 15;
    if (take(self, '(')) {
        mask = 0;
        for (char c; (c = lower_case(peek(self))) >= 'w' && c <= 'z'; self->at++)
            mask |= 1U << component_of(c);
        if (!ushi_dxbc_read_char(self, ')'))
            return false;
    }
    draft->token |= mask << DXBC_PRECISE_SHIFT;
    return ushi_dxbc_read_char(self, ']');
}

/* ---- Extended opcode tokens ---- */

static bool assemble_texel_offsets(assembler *self, bool has_more) {
    uint32_t token = DXBC_EXTENDED_TEXEL_OFFSET | (has_more ? DXBC_EXTENDED : 0);
    for (unsigned i = 0; i < 3; i++) {
        uint32_t size;
        if (!ushi_dxbc_read_char(self, i ? ',' : '('))
            return false;
        bool is_negative = take(self, '-');
        if (!ushi_dxbc_read_number(self, is_negative ? 8 : 7, &size))
            return false;
        token |= ((is_negative ? 0 - size : size) & 15) << (DXBC_TEXEL_OFFSET_SHIFT + 4 * i);
    }
    emit(&self->out, token);
    return ushi_dxbc_read_char(self, ')');
}

static bool assemble_resource_shape(assembler *self) {
    uint32_t dimension = 0, stride = 0, types = 0;
    if (!ushi_dxbc_read_char(self, '(') ||
        !ushi_dxbc_read_name(self, &ushi_dxbc_dimensions, "a dimension", &dimension) ||
        (take(self, ',') && !ushi_dxbc_read_setting(self, "stride", DXBC_MAX_STRIDE, &stride)) ||
        !ushi_dxbc_read_char(self, ')'))
        return false;
    bool has_types = *after_blanks(self->at) == '(';
    emit(&self->out, DXBC_EXTENDED_DIMENSION | dimension << DXBC_DIMENSION_SHIFT |
                         stride << DXBC_STRIDE_SHIFT | (has_types ? DXBC_EXTENDED : 0));
    if (has_types && ushi_dxbc_read_return_types(self, &types))
        emit(&self->out, DXBC_EXTENDED_RETURN_TYPES | types << DXBC_RETURN_TYPES_SHIFT);
    return !self->job->status;
}

static bool read_sample_count(assembler *self, instruction_draft *draft) {
    uint32_t count = 0;
    if (draft->row->controls != DXBC_CONTROLS_RESOURCE || *self->at != '(' ||
        !is_digit(*after_blanks(self->at + 1)))
        return true;
    self->at++;
    bool is_read =
        ushi_dxbc_read_number(self, DXBC_MAX_SAMPLE_COUNT, &count) && ushi_dxbc_read_char(self, ')');
    draft->token |= count << DXBC_SAMPLE_COUNT_SHIFT;
    return is_read;
}

/* Assembles all between the mnemonic and the arguments. fxc puts a query's result type after the brackets. */
static bool assemble_modifiers(assembler *self, instruction_draft *draft) {
    const dxbc_controls *controls = &ushi_dxbc_controls[draft->row->controls];
    if (!draft->has_field && has_field_in_name(controls) && *controls->names->names[0])
        return MALFORMED(self->job, offset_of(self, self->at), "expected a suffix, as in %s%s%s",
                         draft->row->name, *controls->names->names[1] == '_' ? "" : "_",
                         controls->names->names[1]);
    if (!read_precise(self, draft) || !read_sample_count(self, draft) ||
        (draft->has_texel_offsets && !assemble_texel_offsets(self, draft->is_indexable)) ||
        (draft->is_indexable && !assemble_resource_shape(self)))
        return false;
    draft->token |= draft->has_texel_offsets || draft->is_indexable ? DXBC_EXTENDED : 0;
    while (*self->at == '_')
        if (!take_control_suffix(self, draft))
            return ushi_dxbc_expected(self, "a suffix that this instruction takes");
    return read_precise(self, draft);
}

bool ushi_dxbc_assemble_instruction(assembler *self) {
    const char *offset = self->at;
    instruction_draft draft;
    if (!take_mnemonic(self, &draft))
        return ushi_dxbc_assemble_data(self);
    uint32_t start = self->out.words.count;
    emit(&self->out, 0);
    if (!assemble_modifiers(self, &draft) || !ushi_dxbc_assemble_arguments(self, draft.row, &draft.token))
        return false;
    uint32_t length = self->out.words.count - start;
    if (length <= DXBC_MAX_LENGTH) {
        set_word(&self->out, start, draft.token | length << DXBC_LENGTH_SHIFT);
        return true;
    }
    if (draft.row->form != DXBC_FORM_FUNCTION_TABLE && draft.row->form != DXBC_FORM_INTERFACE)
        return MALFORMED(self->job, offset_of(self, offset),
                         "this instruction takes %u words, but the most is %d", length, DXBC_MAX_LENGTH);
    set_word(&self->out, start, draft.token | DXBC_EXTENDED);
    insert_word(&self->out, start + 1, length + 1);
    return true;
}
