/* Reads one instruction, and emits its tokens. This takes all that the tokens can hold: verify/ has the rules
 * of each profile. */
#include "d3d9/assemble/assembler.h"
#include "d3d9/read/operands.h"

typedef struct instruction_draft {
    const char *start; /* Of its mnemonic. */
    uint32_t opcode, controls;
    uint32_t result; /* The bits that suffixes add to the destination. */
    uint32_t usage;
    bool has_usage, has_texture_type;
} instruction_draft;

static bool emit(d3d9_assembler *self, uint32_t word) {
    return VECTOR_PUSH(&self->job->scratch, &self->words, LITTLE32(word));
}

static bool emit_operand(d3d9_assembler *self, d3d9_parsed_operand operand) {
    return emit(self, operand.token) &&
           (!operand.address || self->version.model_major == 1 || emit(self, operand.address));
}

static uint32_t opcode_of_row(uint32_t row) {
    switch (row) {
    case D3D9_ROW_PHASE: return D3D9_OP_PHASE;
    case D3D9_ROW_SINCOS_3: return D3D9_OP_SINCOS;
    case D3D9_ROW_TEXCRD: return D3D9_OP_TEXCOORD;
    case D3D9_ROW_TEX:
    case D3D9_ROW_TEXLD_14: return D3D9_OP_TEXLD;
    default: return row;
    }
}

static bool read_name(d3d9_assembler *self, instruction_draft *draft) {
    char first = lower_case(*self->at), profile[D3D9_PROFILE_ROOM];
    const char *other_end = NULL;
    for (uint32_t row = 0; row < D3D9_ROW_COUNT; row++) {
        if (ushi_d3d9_operations[row].name[0] != first ||
            !d3d9_take_word(self, ushi_d3d9_operations[row].name))
            continue;
        draft->opcode = opcode_of_row(row);
        if (d3d9_row_of(draft->opcode, self->version.state.profile) == row)
            return true;
        other_end = self->at;
        self->at = draft->start;
    }
    draft->opcode = D3D9_OP_TEXLD;
    draft->controls = d3d9_take_word(self, "texldp") ? 1 : d3d9_take_word(self, "texldb") ? 2 : 0;
    if (draft->controls || !other_end)
        return draft->controls || ushi_d3d9_expected(self, "an instruction");
    *ushi_d3d9_put_profile(profile, &self->version) = 0;
    return MALFORMED(self->job, d3d9_offset_of(self, draft->start), "%s has no %.*s instruction", profile,
                     (int)(other_end - draft->start), draft->start);
}

/* Gives the index of the word that is there, or 0. The table's rows are `stride` bytes apart. */
static uint32_t take_one_of(d3d9_assembler *self, const char *table, size_t stride, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (d3d9_take_word(self, table + i * stride))
            return i;
    return 0;
}

#define TAKE_ONE_OF(self, table) take_one_of(self, (const char *)(table), sizeof *(table), COUNT_OF(table))

static bool take_usage(d3d9_assembler *self, instruction_draft *draft) {
    uint32_t type = TAKE_ONE_OF(self, ushi_d3d9_texture_types), index = 0;
    draft->usage = type << D3D9_TEXTURE_TYPE_AT;
    draft->has_texture_type = type != 0;
    for (uint32_t kind = 0; !type && kind < D3D9_USAGE_COUNT; kind++) {
        const char *end = d3d9_after(self->at, ushi_d3d9_usages[kind]);
        if (!end || is_letter(*end))
            continue;
        self->at = end;
        draft->has_usage = !is_digit(*end) || ushi_d3d9_read_number(self, 15, &index);
        draft->usage = kind | index << D3D9_USAGE_INDEX_AT;
        return true;
    }
    return type != 0;
}

static bool take_result_modifier(d3d9_assembler *self, instruction_draft *draft) {
    for (unsigned i = 0; i < COUNT_OF(ushi_d3d9_result_modifiers); i++)
        if (d3d9_take_word(self, ushi_d3d9_result_modifiers[i])) {
            draft->result |= 1U << (D3D9_RESULT_MODIFIERS_AT + i);
            return true;
        }
    uint32_t shift = draft->result >> D3D9_MODIFIER_AT ? 0 : TAKE_ONE_OF(self, ushi_d3d9_shifts);
    draft->result |= shift << D3D9_MODIFIER_AT;
    return shift != 0;
}

/* `if` and `break` have another opcode when they compare. Direct3D 9.0 wrote `_pred` for a predicate. */
static bool take_condition(d3d9_assembler *self, instruction_draft *draft, const d3d9_operation *known) {
    bool branches = draft->opcode == D3D9_OP_IF || draft->opcode == D3D9_OP_BREAK;
    if (draft->controls || ((branches || draft->opcode == D3D9_OP_CALLNZ) && d3d9_take_word(self, "pred")))
        return !draft->controls;
    draft->controls = branches || known->flags & D3D9_COMPARES ? TAKE_ONE_OF(self, ushi_d3d9_comparisons) : 0;
    draft->opcode += branches && draft->controls;
    return draft->controls != 0;
}

static const d3d9_operation *operation_of(const d3d9_assembler *self, const instruction_draft *draft) {
    return &ushi_d3d9_operations[d3d9_row_of(draft->opcode, self->version.state.profile)];
}

static bool read_mnemonic(d3d9_assembler *self, instruction_draft *draft) {
    d3d9_peek(self);
    *draft = (instruction_draft){.start = self->at};
    if (!read_name(self, draft))
        return false;
    const d3d9_operation *known = operation_of(self, draft);
    for (bool is_first = true; *self->at == '_' && !self->job->status; is_first = false) {
        self->at++;
        if (!(is_first && draft->opcode == D3D9_OP_DCL && take_usage(self, draft)) &&
            !(known->flags & D3D9_WRITES && take_result_modifier(self, draft)) &&
            !take_condition(self, draft, known))
            return ushi_d3d9_expected(self, "a suffix that this instruction takes");
    }
    if (draft->opcode == D3D9_OP_BREAK && !d3d9_at_line_end(self) &&
        (*self->at == '!' || d3d9_after(self->at, "p0")))
        draft->opcode = D3D9_OP_BREAKP;
    return !self->job->status && (!(known->flags & D3D9_COMPARES) || draft->controls ||
                                  ushi_d3d9_expected(self, "a comparison such as _lt"));
}

static bool emit_usage(d3d9_assembler *self, const instruction_draft *draft, uint32_t target) {
    bool has_semantic = d3d9_has_semantic(target, self->version.state.profile);
    const char *fault =
        draft->has_texture_type && d3d9_type(target) != USH_D3D9_REGISTER_SAMPLER
            ? "only a sampler is declared with a texture type"
        : draft->has_usage && !has_semantic ? "this register takes no semantic here; write a plain dcl"
        : has_semantic && !draft->has_usage ? "this register needs a semantic, as in dcl_texcoord0"
                                            : NULL;
    return fault ? MALFORMED(self->job, d3d9_offset_of(self, draft->start), "%s", fault)
                 : emit(self, D3D9_OPERAND | draft->usage);
}

/* A line may break after a comma. */
static bool read_comma(d3d9_assembler *self) {
    if (!ushi_d3d9_read_char(self, ','))
        return false;
    self->at = ushi_d3d9_after_space(self->at);
    return true;
}

static bool assemble_operands(d3d9_assembler *self, const instruction_draft *draft,
                              d3d9_parsed_operand predicate) {
    const d3d9_operation *known = operation_of(self, draft);
    d3d9_parsed_operand operand;
    uint32_t done = (known->flags & D3D9_WRITES) != 0, value = 0;
    if (done) {
        if (!ushi_d3d9_read_destination(self, &operand) ||
            (draft->opcode == D3D9_OP_DCL && !emit_usage(self, draft, operand.token)))
            return false;
        operand.token |= draft->result;
        emit_operand(self, operand);
    }
    if (predicate.token)
        emit_operand(self, predicate);
    for (; done < known->operand_count; done++)
        if ((done && !read_comma(self)) || !ushi_d3d9_read_source(self, &operand) ||
            !emit_operand(self, operand))
            return false;
    for (uint32_t left = d3d9_value_count(draft->opcode); left; left--)
        if (!read_comma(self) || !ushi_d3d9_read_value(self, draft->opcode, &value) || !emit(self, value))
            return false;
    if (d3d9_peek(self) == ',')
        return MALFORMED(self->job, d3d9_offset_of(self, self->at), "%s takes %u operands here", known->name,
                         known->operand_count + d3d9_value_count(draft->opcode));
    return !self->job->status;
}

static bool assemble_raw(d3d9_assembler *self) {
    uint32_t word = 0;
    while (ushi_d3d9_read_number(self, UINT32_MAX, &word) && emit(self, word))
        if (d3d9_peek(self) != ',' || !read_comma(self))
            return true;
    return false;
}

bool ushi_d3d9_assemble_instruction(d3d9_assembler *self) {
    if (d3d9_take_word(self, "raw"))
        return assemble_raw(self);
    instruction_draft draft;
    d3d9_parsed_operand predicate = {0};
    bool has_lengths = self->version.model_major > 1;
    uint32_t token = d3d9_take(self, '+') ? D3D9_COISSUED : 0, first = self->words.count;
    if ((d3d9_take(self, '(') &&
         !(ushi_d3d9_read_source(self, &predicate) && ushi_d3d9_read_char(self, ')'))) ||
        !read_mnemonic(self, &draft))
        return false;
    if (predicate.token && (!has_lengths || operation_of(self, &draft)->flags & D3D9_DECLARES))
        return MALFORMED(self->job, d3d9_offset_of(self, draft.start),
                         "this instruction cannot have a predicate");
    if (!emit(self, 0) || !assemble_operands(self, &draft, predicate))
        return false;
    uint32_t length = self->words.count - first - 1;
    token |= draft.opcode | draft.controls << D3D9_CONTROLS_AT | (predicate.token ? D3D9_PREDICATED : 0);
    store32(&self->words.items[first], token | (has_lengths ? length << D3D9_LENGTH_AT : 0));
    return true;
}
