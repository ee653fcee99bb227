#include "d3d9/read/spelling.h"

#include "base/text/text.h"

const d3d9_named_register ushi_d3d9_named_registers[D3D9_NAMED_REGISTERS] = {
    {"oPos", USH_D3D9_REGISTER_RASTERIZER, 0}, {"oFog", USH_D3D9_REGISTER_RASTERIZER, 1},
    {"oPts", USH_D3D9_REGISTER_RASTERIZER, 2}, {"oDepth", USH_D3D9_REGISTER_DEPTH, 0},
    {"vPos", USH_D3D9_REGISTER_MISC, 0},       {"vFace", USH_D3D9_REGISTER_MISC, 1},
    {"aL", USH_D3D9_REGISTER_LOOP, 0}};

const d3d9_source_modifier ushi_d3d9_source_modifiers[D3D9_SOURCE_MODIFIERS] = {
    {"", ""},    {"-", ""},    {"", "_bias"}, {"-", "_bias"}, {"", "_bx2"}, {"-", "_bx2"}, {"1-", ""},
    {"", "_x2"}, {"-", "_x2"}, {"", "_dz"},   {"", "_dw"},    {"", "_abs"}, {"-", "_abs"}, {"!", ""}};

const char ushi_d3d9_result_modifiers[3][9] = {"sat", "pp", "centroid"};
const char ushi_d3d9_shifts[D3D9_SHIFTS][3] = {[1] = "x2", "x4", "x8", [13] = "d8", "d4", "d2"};
const char ushi_d3d9_comparisons[D3D9_COMPARISONS][3] = {"", "gt", "eq", "ge", "lt", "ne", "le"};
const char ushi_d3d9_texture_types[D3D9_TEXTURE_TYPES][7] = {"", "1d", "2d", "cube", "volume"};

const char *ushi_d3d9_register_prefix(uint32_t type, uint32_t profile) {
    static const char prefixes[D3D9_REGISTER_TYPES][5] = {
        "r", "v", "c", "a", "", "oD", "oT", "i", "oC", "", "s", "", "", "", "b", "", "half", "", "l", "p"};
    if (type == USH_D3D9_REGISTER_ADDRESS && profile & D3D9_PS)
        return "t";
    if (type == USH_D3D9_REGISTER_OUTPUT && profile & D3D9_VS_3)
        return "o";
    return type < D3D9_REGISTER_TYPES ? prefixes[type] : "";
}

const char *ushi_d3d9_register_name(uint32_t token) {
    for (size_t i = 0; i < D3D9_NAMED_REGISTERS; i++)
        if (ushi_d3d9_named_registers[i].type == d3d9_type(token) &&
            ushi_d3d9_named_registers[i].number == d3d9_number(token))
            return ushi_d3d9_named_registers[i].name;
    return NULL;
}

const char *ushi_d3d9_mnemonic(const d3d9_instruction *inst) {
    if (inst->opcode == D3D9_OP_TEXLD && inst->name && inst->controls - 1 < 2)
        return inst->controls == 1 ? "texldp" : "texldb";
    return inst->name ? inst->name : "raw";
}

char *ushi_d3d9_put_profile(char *at, const d3d9_walker *walker) {
    if (d3d9_is_in_library(walker))
        at = PUT_LITERAL(at, "lib_4_0_");
    at = put_bytes(at, walker->stage == USH_STAGE_VERTEX ? "vs_" : "ps_", 3);
    *at++ = (char)('0' + walker->model_major);
    *at++ = '_';
    if (walker->model_minor == D3D9_SOFTWARE)
        return PUT_LITERAL(at, "sw");
    *at = (char)(walker->model_major == 2 && walker->model_minor ? 'x' : '0' + walker->model_minor);
    return at + 1;
}

static bool has_spelling(uint32_t token, uint32_t profile) {
    return *ushi_d3d9_register_prefix(d3d9_type(token), profile) || ushi_d3d9_register_name(token);
}

/* An address is a0 or aL, or what shares a0's type, with no modifier and no address of its own. */
static bool can_spell_address(uint32_t token, uint32_t profile) {
    uint32_t type = d3d9_type(token);
    return (type == USH_D3D9_REGISTER_ADDRESS || type == USH_D3D9_REGISTER_LOOP) &&
           has_spelling(token, profile) && !(token & D3D9_RELATIVE) && !d3d9_bits(token, D3D9_MODIFIER_AT, 4);
}

static bool can_spell_usage(const d3d9_instruction *inst, uint32_t profile) {
    uint32_t usage = d3d9_word(inst, 1), target = d3d9_operand(inst, 0);
    if (d3d9_type(target) == USH_D3D9_REGISTER_SAMPLER)
        return d3d9_bits(usage, D3D9_TEXTURE_TYPE_AT, 4) < D3D9_TEXTURE_TYPES;
    return !d3d9_has_semantic(target, profile) || d3d9_bits(usage, 0, 5) < D3D9_USAGE_COUNT;
}

bool ushi_d3d9_can_spell(const d3d9_instruction *inst, uint32_t profile) {
    /* The text of these would stand for another instruction. */
    if (!ushi_d3d9_is_regular(inst) || (inst->is_predicated && !d3d9_is_code(inst)) ||
        (inst->opcode == D3D9_OP_DCL && !can_spell_usage(inst, profile)))
        return false;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        uint32_t token = d3d9_operand(inst, i), modifier = d3d9_bits(token, D3D9_MODIFIER_AT, 4);
        bool is_spelled = i || !d3d9_writes(inst) ? modifier < D3D9_SOURCE_MODIFIERS
                                                  : (!modifier || *ushi_d3d9_shifts[modifier]) &&
                                                        d3d9_bits(token, D3D9_COMPONENTS_AT, 4) &&
                                                        d3d9_bits(token, D3D9_RESULT_MODIFIERS_AT, 4) < 8;
        if (!is_spelled || !has_spelling(token, profile) ||
            (token & D3D9_RELATIVE && !can_spell_address(d3d9_address(inst, i), profile)))
            return false;
    }
    return true;
}

static uint32_t listed_float(uint32_t bits) {
    enum { INFINITE = 0x7f800000, QUIET = 1 << 22 };
    uint32_t sign = bits & D3D9_OPERAND, magnitude = bits ^ sign;
    if (magnitude <= INFINITE || bits == (D3D9_OPERAND | D3D9_INDEFINITE))
        return bits;
    return sign | (bits & QUIET ? D3D9_QUIET_NAN : D3D9_SIGNALING_NAN);
}

static uint32_t listed_usage(const d3d9_instruction *inst, uint32_t profile) {
    uint32_t target = d3d9_operand(inst, 0), shown = 0;
    if (d3d9_type(target) == USH_D3D9_REGISTER_SAMPLER)
        shown = 15U << D3D9_TEXTURE_TYPE_AT;
    else if (d3d9_has_semantic(target, profile))
        shown = 15U << D3D9_USAGE_INDEX_AT | 31;
    return d3d9_word(inst, 1) & (D3D9_OPERAND | shown);
}

bool ushi_d3d9_listed_words(const d3d9_instruction *inst, uint32_t profile, uint32_t words[16]) {
    for (uint32_t i = 0; i < inst->word_count; i++)
        words[i] = d3d9_word(inst, i);
    if (!ushi_d3d9_can_spell(inst, profile))
        return true;
    for (uint32_t i = inst->word_count - d3d9_value_count(inst->opcode); i < inst->word_count; i++)
        words[i] = inst->opcode == D3D9_OP_DEF    ? listed_float(words[i])
                   : inst->opcode == D3D9_OP_DEFB ? words[i] != 0
                                                  : words[i];
    if (inst->opcode == D3D9_OP_DCL)
        words[1] = listed_usage(inst, profile);
    /* aL is a scalar, so its swizzle is never shown. */
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (d3d9_operand(inst, i) & D3D9_RELATIVE &&
            d3d9_type(d3d9_address(inst, i)) == USH_D3D9_REGISTER_LOOP)
            words[inst->operand_words[i] + 1] =
                d3d9_register_token(USH_D3D9_REGISTER_LOOP, 0) | D3D9_XYZW << D3D9_COMPONENTS_AT;
    bool is_same = true;
    for (uint32_t i = 0; i < inst->word_count; i++)
        is_same &= words[i] == d3d9_word(inst, i);
    return is_same;
}
