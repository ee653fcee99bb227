/* Says what numbers mean: the enums that operations take and give, and floats that a listing shows in hex.
 * The numbers are those of DXC's DxilConstants.h. The names are HLSL's, where it has them. */
#include "dxil/code/names.h"
#include "llvm/print/print.h"

typedef struct enumeration {
    const char *const *names; /* By value, or for flags by bit. */
    uint32_t count;
    const char *no_flags; /* NULL unless it is a set of flags. */
} enumeration;

#define ENUMERATION(name, no_flags, ...) \
    static const char *const name##_names[] = {__VA_ARGS__}; \
    static const enumeration name = {name##_names, COUNT_OF(name##_names), no_flags}

ENUMERATION(atomic_operation, NULL, "Add", "And", "Or", "Xor", "IMin", "IMax", "UMin", "UMax", "Exchange");
ENUMERATION(barrier_mode, "", "SyncThreadGroup", "UAVFenceGlobal", "UAVFenceThreadGroup", "TGSMFence");
ENUMERATION(memory_types, "", "UAV_MEMORY", "GROUP_SHARED_MEMORY", "NODE_INPUT_MEMORY", "NODE_OUTPUT_MEMORY");
ENUMERATION(barrier_semantics, "", "GROUP_SYNC", "GROUP_SCOPE", "DEVICE_SCOPE", "REORDER_SCOPE");
ENUMERATION(wave_operation, NULL, "Sum", "Product", "Min", "Max");
ENUMERATION(wave_bit_operation, NULL, "And", "Or", "Xor");
ENUMERATION(multi_prefix_operation, NULL, "Sum", "And", "Or", "Xor", "Product");
ENUMERATION(wave_sign, NULL, "Signed", "Unsigned");
ENUMERATION(quad_operation, NULL, "ReadAcrossX", "ReadAcrossY", "ReadAcrossDiagonal");
ENUMERATION(quad_vote, NULL, "Any", "All");
ENUMERATION(gather_channel, NULL, "Red", "Green", "Blue", "Alpha");
ENUMERATION(unpack_mode, NULL, "Unsigned", "Signed");
ENUMERATION(pack_mode, NULL, "Trunc", "UClamp", "SClamp");
ENUMERATION(ray_flags, "RAY_FLAG_NONE", "RAY_FLAG_FORCE_OPAQUE", "RAY_FLAG_FORCE_NON_OPAQUE",
            "RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER",
            "RAY_FLAG_CULL_BACK_FACING_TRIANGLES", "RAY_FLAG_CULL_FRONT_FACING_TRIANGLES",
            "RAY_FLAG_CULL_OPAQUE", "RAY_FLAG_CULL_NON_OPAQUE", "RAY_FLAG_SKIP_TRIANGLES",
            "RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", "RAY_FLAG_FORCE_OMM_2_STATE");
ENUMERATION(ray_query_flags, "RAYQUERY_FLAG_NONE", "RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS");
ENUMERATION(committed_status, NULL, "COMMITTED_NOTHING", "COMMITTED_TRIANGLE_HIT",
            "COMMITTED_PROCEDURAL_PRIMITIVE_HIT");
ENUMERATION(candidate_type, NULL, "CANDIDATE_NON_OPAQUE_TRIANGLE", "CANDIDATE_PROCEDURAL_PRIMITIVE");

/* Bits that have no name follow as one number. */
static char *put_flags(char *at, const enumeration *known, uint32_t value) {
    if (!value)
        return put_string(at, known->no_flags);
    for (uint32_t bit = 0; bit < known->count; bit++) {
        if (!(value >> bit & 1))
            continue;
        value &= ~(1U << bit);
        at = put_string(put_string(at, known->names[bit]), value ? " | " : "");
    }
    return value ? ushi_put_hex(PUT_LITERAL(at, "0x"), value, 1, LOWER_HEX) : at;
}

static void name_enum(dxil_namer *namer, uint32_t operand, const enumeration *known) {
    uint32_t value = constant_index(namer->module, operand);
    if (value == USH_NONE || (known->no_flags ? !value && !*known->no_flags : value >= known->count))
        return;
    char *at = text_reserve(&namer->code->name);
    namer->code->name.at =
        known->no_flags ? put_flags(at, known, value) : put_string(at, known->names[value]);
    add_named(namer->code, USH_REFERENCE_VALUE);
}

void ushi_dxil_name_enums(dxil_namer *namer, const ush_llvm_instruction *call, uint32_t opcode) {
    enum { WAVE_MIN = 2 };
    const uint32_t *operands = call->operands;
    switch (opcode) {
    case DXIL_OP_ATOMIC_BIN_OP: name_enum(namer, operands[2], &atomic_operation); break;
    case DXIL_OP_BARRIER: name_enum(namer, operands[1], &barrier_mode); break;
    case DXIL_OP_BARRIER_BY_MEMORY_TYPE:
        name_enum(namer, operands[1], &memory_types);
        name_enum(namer, operands[2], &barrier_semantics);
        break;
    case DXIL_OP_BARRIER_BY_MEMORY_HANDLE:
    case DXIL_OP_BARRIER_BY_NODE_RECORD_HANDLE: name_enum(namer, operands[2], &barrier_semantics); break;
    case DXIL_OP_WAVE_ACTIVE_OP:
    case DXIL_OP_WAVE_PREFIX_OP:
        name_enum(namer, operands[2], &wave_operation);
        /* The sign changes only which of two integers is less. */
        if (constant_index(namer->module, operands[2]) >= WAVE_MIN &&
            lane_type(namer->module, call->type)->kind == USH_LLVM_TYPE_INTEGER)
            name_enum(namer, operands[3], &wave_sign);
        break;
    case DXIL_OP_WAVE_ACTIVE_BIT: name_enum(namer, operands[2], &wave_bit_operation); break;
    case DXIL_OP_WAVE_MULTI_PREFIX_OP: name_enum(namer, operands[6], &multi_prefix_operation); break;
    case DXIL_OP_QUAD_OP: name_enum(namer, operands[2], &quad_operation); break;
    case DXIL_OP_QUAD_VOTE: name_enum(namer, operands[2], &quad_vote); break;
    case DXIL_OP_TEXTURE_GATHER:
    case DXIL_OP_TEXTURE_GATHER_CMP: name_enum(namer, operands[9], &gather_channel); break;
    case DXIL_OP_UNPACK_4X_8: name_enum(namer, operands[1], &unpack_mode); break;
    case DXIL_OP_PACK_4X_8: name_enum(namer, operands[1], &pack_mode); break;
    case DXIL_OP_ALLOCATE_RAY_QUERY:
    case DXIL_OP_HIT_OBJECT_MAKE_MISS: name_enum(namer, operands[1], &ray_flags); break;
    case DXIL_OP_ALLOCATE_RAY_QUERY_2:
        name_enum(namer, operands[1], &ray_flags);
        name_enum(namer, operands[2], &ray_query_flags);
        break;
    case DXIL_OP_TRACE_RAY:
    case DXIL_OP_HIT_OBJECT_TRACE_RAY: name_enum(namer, operands[2], &ray_flags); break;
    case DXIL_OP_RAY_QUERY_TRACE_RAY_INLINE: name_enum(namer, operands[3], &ray_flags); break;
    default: break;
    }
}

static void name_hit_kind(dxil_namer *namer, uint32_t operand) {
    enum { FRONT_FACE = 254, BACK_FACE };
    uint32_t kind = constant_index(namer->module, operand);
    if (kind != FRONT_FACE && kind != BACK_FACE)
        return;
    text_string(&namer->code->name,
                kind == FRONT_FACE ? "HIT_KIND_TRIANGLE_FRONT_FACE" : "HIT_KIND_TRIANGLE_BACK_FACE");
    add_named(namer->code, USH_REFERENCE_VALUE);
}

void ushi_dxil_name_compared_enums(dxil_namer *namer, const ush_llvm_instruction *instruction) {
    uint32_t opcode =
        operation_of(namer->module, instruction_for(namer->module, instruction->operands[0])).opcode;
    for (uint32_t i = 1; opcode != USH_NONE && i < instruction->operand_count; i++) {
        if (opcode == DXIL_OP_RAY_QUERY_COMMITTED_STATUS)
            name_enum(namer, instruction->operands[i], &committed_status);
        else if (opcode == DXIL_OP_RAY_QUERY_CANDIDATE_TYPE)
            name_enum(namer, instruction->operands[i], &candidate_type);
        else if (opcode == DXIL_OP_HIT_KIND || opcode == DXIL_OP_HIT_OBJECT_HIT_KIND)
            name_hit_kind(namer, instruction->operands[i]);
    }
}

/* ---- Floats ---- */

/* A vector is one number if its lanes are equal, or else has its first lanes shown. False if none of those is
 * in hex. */
static bool spell_decimals(const llvm_module *module, const ush_llvm_value *value, text *name) {
    enum { MOST_LANES = 16 };
    const ush_llvm_type *lane = lane_type(module, value->type);
    if (!is_float_kind(lane->kind))
        return false;
    bool is_data = value->kind == USH_LLVM_VALUE_DATA, is_list = false, has_hex = false;
    const uint64_t *lanes = is_data ? value->as.data : &value->as.bits;
    for (uint32_t i = 1; is_data && i < value->count; i++)
        is_list |= lanes[i] != lanes[0];
    uint32_t count = is_data ? MIN(value->count, is_list ? MOST_LANES : 1) : 1;
    for (uint32_t i = 0; i < count; i++)
        has_hex |= ushi_llvm_is_shown_in_hex(lane, lanes[i]);
    if (!has_hex)
        return false;
    char *at = text_reserve(name);
    for (uint32_t i = 0; i < count; i++)
        at = ushi_llvm_put_decimal(put_string(at, i ? ", " : is_list ? "<" : ""), lane->kind, lanes[i]);
    name->at = put_string(at, !is_list ? "" : count < value->count ? ", ...>" : ">");
    return true;
}

static NO_INLINE void name_float(dxil_namer *namer, uint32_t index) {
    code_builder *code = namer->code;
    if (!namer->decimals)
        namer->decimals = ARENA_ZEROED(&code->job->scratch, uint32_t, namer->module->values.count);
    uint32_t *known = namer->decimals ? &namer->decimals[index] : NULL;
    if (known && !*known) {
        const ush_reference *decimal =
            spell_decimals(namer->module, &namer->module->values.items[index], &code->name)
                ? ushi_share_reference(
                      code,
                      (ush_reference){.kind = USH_REFERENCE_VALUE, .index = USH_NONE, .offset = USH_NONE})
                : NULL;
        *known = decimal ? decimal->number + 1 : USH_NONE;
    }
    if (known && *known != USH_NONE)
        ushi_add_reference(code, code->references.items[*known - 1]);
}

void ushi_dxil_name_floats(dxil_namer *namer, const ush_llvm_instruction *instruction) {
    const ush_llvm_value *values = namer->module->values.items;
    for (uint32_t i = 0, count = namer->module->values.count; i < instruction->operand_count; i++) {
        uint32_t operand = instruction->operands[i];
        if (operand < count &&
            (values[operand].kind == USH_LLVM_VALUE_FLOAT || values[operand].kind == USH_LLVM_VALUE_DATA))
            name_float(namer, operand);
    }
}
