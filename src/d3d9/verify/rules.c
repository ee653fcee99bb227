#include "d3d9/verify/rules.h"

#include "d3d9/list/printer.h"
#include "d3d9/read/operands.h"

enum { MOST_WARNINGS = 100 };
/* A device says how many constants a vertex shader has. */
enum { ANY = 0xff };

uint32_t ushi_d3d9_register_count(const d3d9_walker *program, uint32_t type) {
    /* The columns are the bits of the profiles, from vs_1_1 to ps_3_0. */
    static const uint8_t counts[D3D9_REGISTER_TYPES][10] = {
        [USH_D3D9_REGISTER_TEMP] = {12, 32, 32, 32, 2, 2, 6, 32, 32, 32},
        [USH_D3D9_REGISTER_INPUT] = {16, 16, 16, 16, 2, 2, 2, 2, 2, 10},
        [USH_D3D9_REGISTER_CONSTANT] = {ANY, ANY, ANY, ANY, 8, 8, 8, 32, 32, 224},
        [USH_D3D9_REGISTER_ADDRESS] = {1, 1, 1, 1, 4, 4, 6, 8, 8, 0},
        [USH_D3D9_REGISTER_RASTERIZER] = {3, 3, 3},
        [USH_D3D9_REGISTER_ATTRIBUTE] = {2, 2, 2},
        [USH_D3D9_REGISTER_OUTPUT] = {8, 8, 8, 12},
        [USH_D3D9_REGISTER_INTEGER] = {0, 16, 16, 16, 0, 0, 0, 16, 16, 16},
        [USH_D3D9_REGISTER_COLOR] = {[7] = 4, 4, 4},
        [USH_D3D9_REGISTER_DEPTH] = {[7] = 1, 1, 1},
        [USH_D3D9_REGISTER_SAMPLER] = {0, 0, 0, 4, 0, 0, 0, 16, 16, 16},
        [USH_D3D9_REGISTER_BOOL] = {0, 16, 16, 16, 0, 0, 0, 16, 16, 16},
        [USH_D3D9_REGISTER_LOOP] = {0, 1, 1, 1, [9] = 1},
        [USH_D3D9_REGISTER_MISC] = {[9] = 2},
        [USH_D3D9_REGISTER_LABEL] = {0, ANY, ANY, ANY, [8] = ANY, ANY},
        [USH_D3D9_REGISTER_PREDICATE] = {0, 0, 1, 1, [8] = 1, 1}};
    uint32_t count = type < D3D9_REGISTER_TYPES ? counts[type][lowest_bit(program->state.profile)] : 0;
    /* A library's function has no limits until it is linked. */
    bool is_unbounded = program->model_minor == D3D9_SOFTWARE || d3d9_is_in_library(program);
    if (count != ANY && !(count && is_unbounded))
        return count;
    return type == USH_D3D9_REGISTER_CONSTANT ? D3D9_CONSTANT_COUNT : D3D9_NUMBERS;
}

static bool lacks(const d3d9_checker *self, uint64_t offset, const char *what, const char *which) {
    char profile[D3D9_PROFILE_ROOM];
    *ushi_d3d9_put_profile(profile, &self->program) = 0;
    return INCONSISTENT(self->job, offset, "%s has no %s%s", profile, what, which);
}

typedef struct register_text {
    char text[NUMBER_ROOM];
} register_text;

static register_text name_of(const d3d9_checker *self, uint32_t token) {
    register_text name;
    text plain = {0};
    d3d9_printer printer = {.out = &plain, .profile = self->program.state.profile};
    *ushi_d3d9_put_register(&printer, name.text, token, USH_TOKEN_USE) = 0;
    return name;
}

static bool check_register(const d3d9_checker *self, uint32_t token, uint64_t offset) {
    uint32_t count = ushi_d3d9_register_count(&self->program, d3d9_type(token));
    return d3d9_number(token) < count || (count && token & D3D9_RELATIVE) ||
           lacks(self, offset, "register ", name_of(self, token).text);
}

static bool check_index(const d3d9_checker *self, uint32_t token, uint32_t address, uint64_t offset) {
    uint32_t profile = self->program.state.profile, type = d3d9_type(token);
    bool is_allowed = type == USH_D3D9_REGISTER_CONSTANT ? profile & D3D9_VS
                      : type == USH_D3D9_REGISTER_INPUT
                          ? profile & D3D9_MODEL_3
                          : type == USH_D3D9_REGISTER_OUTPUT && profile & D3D9_VS_3;
    return is_allowed ? check_register(self, address, offset)
                      : lacks(self, offset, "computed index for ", name_of(self, token).text);
}

static bool check_result(const d3d9_checker *self, const d3d9_instruction *inst, uint64_t offset) {
    uint32_t token = d3d9_operand(inst, 0), profile = self->program.state.profile;
    uint32_t allowed = profile & D3D9_PS_2_UP ? D3D9_PARTIAL | D3D9_CENTROID : 0;
    allowed |= d3d9_is_code(inst) ? D3D9_SATURATE : 0;
    uint32_t extra = d3d9_bits(token, D3D9_RESULT_MODIFIERS_AT, 3) & ~allowed,
             shift = d3d9_bits(token, D3D9_MODIFIER_AT, 4);
    if (extra)
        return lacks(self, offset, "such instruction with _", ushi_d3d9_result_modifiers[lowest_bit(extra)]);
    return !shift || profile & D3D9_PS_1 || lacks(self, offset, "modifier _", ushi_d3d9_shifts[shift]);
}

static bool check_source(const d3d9_checker *self, uint32_t token, uint64_t offset) {
    enum { FIRST_ABSOLUTE = 11 };
    uint32_t modifier = d3d9_bits(token, D3D9_MODIFIER_AT, 4);
    uint32_t profiles = modifier <= D3D9_NEGATE     ? D3D9_ANY
                        : modifier < FIRST_ABSOLUTE ? D3D9_PS_1
                        : modifier < D3D9_NOT       ? D3D9_MODEL_3
                                                    : D3D9_STATIC_FLOW;
    const d3d9_source_modifier *spelling = &ushi_d3d9_source_modifiers[modifier];
    return profiles & self->program.state.profile || self->program.model_minor == D3D9_SOFTWARE ||
           lacks(self, offset, "modifier ", *spelling->after ? spelling->after : spelling->before);
}

static bool check_instruction(const d3d9_checker *self, const d3d9_instruction *inst, uint64_t offset) {
    uint32_t profile = self->program.state.profile;
    if (!(d3d9_operation_of(inst)->profiles & profile) && self->program.model_minor != D3D9_SOFTWARE)
        return lacks(self, offset, inst->name,
                     d3d9_operation_of(inst)->flags & D3D9_COMPARES ? " that compares" : " instruction");
    if (inst->is_coissued && !(profile & D3D9_PS_1))
        return lacks(self, offset, "co-issued instructions", "");
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        uint32_t token = d3d9_operand(inst, i);
        if (!check_register(self, token, offset) ||
            (token & D3D9_RELATIVE && !check_index(self, token, d3d9_address(inst, i), offset)) ||
            !(!i && d3d9_writes(inst) ? check_result(self, inst, offset) : check_source(self, token, offset)))
            return false;
    }
    return !inst->is_predicated ||
           d3d9_type(d3d9_operand(inst, d3d9_first_source(inst) - 1)) == USH_D3D9_REGISTER_PREDICATE ||
           INCONSISTENT(self->job, offset, "only p0 can be a predicate");
}

/* ---- What the validator finds ---- */

d3d9_walker ushi_d3d9_read_declarations(d3d9_checker *self) {
    d3d9_walker walker = self->program;
    self->has_declarations = true;
    for (d3d9_instruction inst; ushi_d3d9_next(&walker, &inst);) {
        uint32_t token = inst.operand_count ? d3d9_operand(&inst, 0) : 0, number = token % D3D9_NUMBERS;
        if (inst.opcode == D3D9_OP_LABEL)
            self->labels[number / 32] |= 1U << number % 32;
        if (inst.opcode == D3D9_OP_DCL && d3d9_type(token) < D3D9_REGISTER_TYPES && number < 32)
            self->declared[d3d9_type(token)] |= 1U << number;
    }
    return walker;
}

/* A Direct3D 8 vertex shader declares nothing. */
static bool needs_declaration(const d3d9_checker *self, uint32_t type) {
    uint32_t profile = self->program.state.profile;
    switch (type) {
    case USH_D3D9_REGISTER_INPUT: return !(profile & D3D9_MODEL_1) || self->declared[type];
    case USH_D3D9_REGISTER_ADDRESS: return profile & D3D9_PS_2_UP;
    case USH_D3D9_REGISTER_OUTPUT: return profile & D3D9_VS_3;
    default: return type == USH_D3D9_REGISTER_SAMPLER || type == USH_D3D9_REGISTER_MISC;
    }
}

static bool may_warn(d3d9_checker *self) {
    return self->warning_count++ < MOST_WARNINGS;
}

/* Each register is reported once. */
static void warn_of_undeclared(d3d9_checker *self, uint32_t token, uint64_t offset) {
    uint32_t type = d3d9_type(token), number = d3d9_number(token);
    uint32_t *word = type == USH_D3D9_REGISTER_LABEL ? &self->labels[number / 32]
                     : needs_declaration(self, type) && number < 32 && !(token & D3D9_RELATIVE)
                         ? &self->declared[type]
                         : NULL;
    if (!word || *word >> number % 32 & 1)
        return;
    *word |= 1U << number % 32;
    if (may_warn(self))
        ushi_warn(self->job, offset, "%s has no %s, which Microsoft's validator requires",
                  name_of(self, token).text, type == USH_D3D9_REGISTER_LABEL ? "label" : "dcl");
}

/* The hardware has one port for constants, and one for inputs. */
static void warn_of_ports(d3d9_checker *self, const d3d9_instruction *inst, uint64_t offset) {
    uint32_t seen[USH_D3D9_REGISTER_CONSTANT + 1] = {0};
    if (self->program.state.profile & D3D9_PS_1 || self->program.model_minor == D3D9_SOFTWARE ||
        inst->opcode == D3D9_OP_SINCOS)
        return;
    for (uint32_t i = d3d9_first_source(inst); i < inst->operand_count; i++) {
        uint32_t token = d3d9_operand(inst, i), type = d3d9_type(token);
        if (type != USH_D3D9_REGISTER_INPUT && type != USH_D3D9_REGISTER_CONSTANT)
            continue;
        if (seen[type] && d3d9_number(seen[type]) != d3d9_number(token) && may_warn(self))
            ushi_warn(
                self->job, offset,
                "Microsoft's validator lets no instruction read both %s and %s; move one to a temporary",
                name_of(self, seen[type]).text, name_of(self, token).text);
        seen[type] = token;
    }
}

/* ---- Blocks ---- */

bool ushi_d3d9_check_end(const d3d9_checker *self) {
    const d3d9_block *inner = self->open.count ? &self->open.items[self->open.count - 1] : NULL;
    return (!inner || INCONSISTENT(self->job, inner->offset, "this %s has no end",
                                   ushi_d3d9_operations[inner->opcode].name)) &&
           !self->job->status;
}

static bool closes(uint32_t opcode, uint32_t opener) {
    bool is_if = opener == D3D9_OP_IF || opener == D3D9_OP_IFC;
    return opcode == D3D9_OP_ELSE    ? is_if
           : opcode == D3D9_OP_ENDIF ? is_if || opener == D3D9_OP_ELSE
                                     : opener == (opcode == D3D9_OP_ENDREP ? D3D9_OP_REP : D3D9_OP_LOOP);
}

static bool check_blocks(d3d9_checker *self, const d3d9_instruction *inst, uint64_t offset) {
    uint32_t flags = d3d9_operation_of(inst)->flags, opcode = inst->opcode;
    bool breaks = opcode == D3D9_OP_BREAK || opcode == D3D9_OP_BREAKC || opcode == D3D9_OP_BREAKP;
    if (flags & D3D9_CLOSES
            ? !self->open.count || !closes(opcode, self->open.items[self->open.count - 1].opcode)
            : breaks && !self->loop_depth)
        return INCONSISTENT(self->job, offset, "this %s belongs to no open %s", inst->name,
                            opcode == D3D9_OP_ELSE || opcode == D3D9_OP_ENDIF ? "if"
                            : opcode == D3D9_OP_ENDREP                        ? "rep"
                                                                              : "loop");
    if (opcode == D3D9_OP_LABEL && !ushi_d3d9_check_end(self))
        return false;
    self->open.count -= (flags & D3D9_CLOSES) != 0;
    self->loop_depth += opcode == D3D9_OP_LOOP || opcode == D3D9_OP_REP;
    self->loop_depth -= opcode == D3D9_OP_ENDLOOP || opcode == D3D9_OP_ENDREP;
    return !(flags & D3D9_OPENS) ||
           VECTOR_PUSH(&self->job->scratch, &self->open, ((d3d9_block){opcode, (uint32_t)offset}));
}

bool ushi_d3d9_check(d3d9_checker *self, const d3d9_instruction *inst, uint64_t offset, bool is_new) {
    if (!self->has_declarations)
        ushi_d3d9_read_declarations(self);
    if (inst->opcode == USH_D3D9_COMMENT)
        return true;
    if (inst->name && !check_blocks(self, inst, offset))
        return false;
    if (!ushi_d3d9_can_spell(inst, self->program.state.profile))
        return !is_new ||
               INCONSISTENT(self->job, offset, "instruction 0x%08x is not known, or its operands are not",
                            d3d9_word(inst, 0));
    if (is_new && !check_instruction(self, inst, offset))
        return false;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        warn_of_undeclared(self, d3d9_operand(inst, i), offset);
    if (is_new)
        warn_of_ports(self, inst, offset);
    return !self->job->status;
}
