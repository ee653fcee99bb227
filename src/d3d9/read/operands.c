#include "d3d9/read/operands.h"

const char ushi_d3d9_usages[D3D9_USAGE_COUNT][13] = {
    "POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL", "PSIZE", "TEXCOORD", "TANGENT",
    "BINORMAL", "TESSFACTOR",  "POSITIONT",    "COLOR",  "FOG",   "DEPTH",    "SAMPLE"};

enum { X = 1, Y = 2, Z = 4, W = 8 };

/* The coordinate of texld and its kin, or a gradient. The sampler is the second source. */
static uint32_t coordinate_places(const d3d9_instruction *inst, const d3d9_samplers *samplers) {
    uint32_t at = d3d9_first_source(inst) + 1;
    if (at >= inst->operand_count)
        return D3D9_ALL;
    uint32_t number = d3d9_number(d3d9_operand(inst, at));
    bool is_flat = number < D3D9_SAMPLER_COUNT && samplers->types[number] == D3D9_TEXTURE_2D + 1;
    return X | Y | (is_flat ? 0 : Z) | (inst->controls || inst->opcode == D3D9_OP_TEXLDL ? W : 0);
}

uint32_t ushi_d3d9_components(const d3d9_instruction *inst, uint32_t index, const d3d9_samplers *samplers) {
    /* The places of a swizzle that an opcode reads whatever its mask is. A scalar is in the last. */
    static const uint8_t
        fixed_places[] = {[6] = W,   W,           X | Y | Z,       D3D9_ALL,         [14] = W,  W,
                          X | Y | W, Y | Z | W,   [20] = D3D9_ALL, D3D9_ALL,         X | Y | Z, X | Y | Z,
                          X | Y | Z, [32] = W,    X | Y | Z,       [36] = X | Y | Z, D3D9_ALL,  [78] = W,
                          W,         [90] = X | Y};
    enum { OP_NRM = 36 };
    uint32_t token = d3d9_operand(inst, index), opcode = inst->opcode, flags = d3d9_operation_of(inst)->flags;
    uint32_t places = d3d9_writes(inst) ? d3d9_bits(d3d9_operand(inst, 0), D3D9_COMPONENTS_AT, 4) : D3D9_ALL;
    if (!index && d3d9_writes(inst))
        return places;
    if (flags & D3D9_TEXTURE)
        places = coordinate_places(inst, samplers);
    else if (opcode < COUNT_OF(fixed_places) && fixed_places[opcode])
        places = fixed_places[opcode] | (opcode == OP_NRM ? places : 0);
    uint32_t components = 0;
    for (; places; places &= places - 1)
        components |= 1U << d3d9_bits(token, D3D9_COMPONENTS_AT + 2 * lowest_bit(places), 2);
    return components;
}

d3d9_semantic ushi_d3d9_semantic(uint32_t token, uint32_t usage, uint32_t profile) {
    static const uint8_t rasterized[] = {D3D9_USAGE_POSITION, D3D9_USAGE_FOG, D3D9_USAGE_POINT_SIZE};
    uint32_t type = d3d9_type(token), index = d3d9_number(token), kind = D3D9_USAGE_COLOR;
    bool is_pixel = profile & D3D9_PS;
    bool is_output = type != USH_D3D9_REGISTER_INPUT && type != USH_D3D9_REGISTER_ADDRESS;
    if (type == USH_D3D9_REGISTER_MISC)
        return (d3d9_semantic){index ? "VFACE" : "VPOS", 0, false, true};
    if (d3d9_has_semantic(token, profile)) {
        kind = usage ? d3d9_bits(usage, 0, 5) : D3D9_USAGE_COUNT;
        index = d3d9_bits(usage, D3D9_USAGE_INDEX_AT, 4);
    } else if (type == USH_D3D9_REGISTER_RASTERIZER) {
        kind = index < COUNT_OF(rasterized) ? rasterized[index] : D3D9_USAGE_COUNT;
        index = 0;
    } else if (type == USH_D3D9_REGISTER_ADDRESS || type == USH_D3D9_REGISTER_OUTPUT) {
        kind = D3D9_USAGE_TEXCOORD;
    } else if (type == USH_D3D9_REGISTER_DEPTH) {
        kind = D3D9_USAGE_DEPTH;
    }
    bool is_consumed = is_pixel || (!index && (kind == D3D9_USAGE_POSITION || kind == D3D9_USAGE_POINT_SIZE));
    return (d3d9_semantic){kind < D3D9_USAGE_COUNT ? ushi_d3d9_usages[kind] : NULL, index, is_output,
                           is_output && is_consumed};
}

bool ushi_d3d9_is_interface(const d3d9_instruction *inst, uint32_t index, uint32_t profile) {
    enum { OP_TEXREG2AR = 69, OP_TEXREG2GB = 70, OP_TEXREG2RGB = 82 };
    enum {
        TYPES = 1 << USH_D3D9_REGISTER_INPUT | 1 << USH_D3D9_REGISTER_RASTERIZER |
                1 << USH_D3D9_REGISTER_ATTRIBUTE | 1 << USH_D3D9_REGISTER_OUTPUT |
                1 << USH_D3D9_REGISTER_COLOR | 1 << USH_D3D9_REGISTER_DEPTH | 1 << USH_D3D9_REGISTER_MISC
    };
    uint32_t type = d3d9_type(d3d9_operand(inst, index)), opcode = inst->opcode;
    if (type != USH_D3D9_REGISTER_ADDRESS)
        return TYPES >> type & 1;
    if (!(profile & D3D9_PS_BEFORE_14))
        return profile & D3D9_PS;
    return !index && (opcode == D3D9_OP_TEXKILL || d3d9_operation_of(inst)->flags & D3D9_TEXTURE) &&
           opcode != OP_TEXREG2AR && opcode != OP_TEXREG2GB && opcode != OP_TEXREG2RGB;
}
