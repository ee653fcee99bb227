/* Prints the comments after instructions: source positions, variables, and the name of each operation. */
#include "dxil/list/listing.h"
#include "dxil/read/handles.h"
#include "dxil/read/operations.h"
#include "llvm/ir/cycles.h"
#include "llvm/ir/debug_info.h"

static char *put_access(char *at, uint32_t basic) {
    if (!(basic & HANDLE_IS_UAV))
        return at;
    if (basic & HANDLE_IS_GLOBALLY_COHERENT)
        at = PUT_LITERAL(at, "globallycoherent ");
    if (basic & HANDLE_IS_REORDER_COHERENT)
        at = PUT_LITERAL(at, "reordercoherent ");
    return put_string(at, basic & HANDLE_IS_RASTERIZER_ORDERED ? "ROV" : "RW");
}

static char *put_texel(char *at, uint32_t detail) {
    static const char *const components[] = {
        [1] = "I1", "I16", "U16",      "I32",      "U32",      "I64",      "U64",      "F16",
        "F32",      "F64", "SNormF16", "UNormF16", "SNormF32", "UNormF32", "SNormF64", "UNormF64"};
    uint32_t count = detail >> 8 & 0xff;
    *at++ = '<';
    if (count > 1)
        at = PUT_LITERAL(put_unsigned(at, count), "x");
    return PUT_LITERAL(put_string(at, NAME_IN(components, detail & 0xff, "<invalid CompType>")), ">");
}

static NO_INLINE char *put_resource_properties(char *at, uint32_t basic, uint32_t detail) {
    static const char *const shapes[] = {[1] = "Texture1D",   "Texture2D",
                                         "Texture2DMS",       "Texture3D",
                                         "TextureCube",       "Texture1DArray",
                                         "Texture2DArray",    "Texture2DMSArray",
                                         "TextureCubeArray",  "TypedBuffer",
                                         "ByteAddressBuffer", "StructuredBuffer",
                                         "CBuffer",           "SamplerState",
                                         "TBuffer",           "RTAccelerationStructure",
                                         "FeedbackTexture2D", "FeedbackTexture2DArray"};
    static const char *const feedback_kinds[] = {"<MinMip>", "<MipRegionUsed>"};
    uint32_t shape = basic & 0xff;
    bool is_uav = basic & HANDLE_IS_UAV;
    if (!shape || shape >= COUNT_OF(shapes) || (shape == SHAPE_TBUFFER && is_uav))
        return PUT_LITERAL(at, "<invalid resource properties>");
    if (shape == SHAPE_SAMPLER && basic & HANDLE_COMPARES_OR_COUNTS)
        return PUT_LITERAL(at, "SamplerComparisonState");
    at = put_string(shape <= SHAPE_STRUCTURED_BUFFER ? put_access(at, basic) : at, shapes[shape]);
    if (shape <= SHAPE_TYPED_BUFFER)
        return put_texel(at, detail);
    if (shape == SHAPE_STRUCTURED_BUFFER)
        return put_string(put_unsigned(PUT_LITERAL(at, "<stride="), detail),
                          is_uav && basic & HANDLE_COMPARES_OR_COUNTS ? ", counter>" : ">");
    return shape >= SHAPE_FEEDBACK_2D
               ? put_string(at, NAME_IN(feedback_kinds, detail, "<<invalid sampler feedback type>>"))
               : at;
}

static char *put_operation(const llvm_module *module, char *at, const ush_llvm_instruction *call,
                           uint32_t opcode) {
    const dxil_operation *operation = find_operation(opcode);
    if (!operation)
        return put_unsigned(PUT_LITERAL(at, "  ; invalid DXIL opcode #"), opcode);
    at = put_bytes(PUT_LITERAL(at, "  ; "), names_of_operation(operation)->comment,
                   names_of_operation(operation)->comment_length);
    const ush_llvm_value *properties = opcode == DXIL_OP_ANNOTATE_HANDLE && call->operand_count > 3
                                           ? ush_llvm_value_at(module, call->operands[2])
                                           : NULL;
    if (!properties || is_local_kind(properties->kind))
        return at;
    uint64_t basic = 0, detail = 0;
    if (module->types.items[properties->type].member_count == 2) {
        ushi_llvm_integer_element(module, call->operands[2], 0, &basic);
        ushi_llvm_integer_element(module, call->operands[2], 1, &detail);
    }
    return put_resource_properties(PUT_LITERAL(at, "  resource: "), (uint32_t)basic, (uint32_t)detail);
}

static const ush_llvm_metadata *node_of_kind(const llvm_module *module, uint32_t index,
                                             ush_llvm_metadata_kind kind) {
    const ush_llvm_metadata *node = ush_llvm_metadata_at(module, index);
    return node && node->kind == kind ? node : NULL;
}

/* Counts back from the last argument. */
static uint32_t metadata_argument(const ush_llvm_instruction *call, uint32_t from_end) {
    uint32_t operand =
        from_end + 2 <= call->operand_count ? call->operands[call->operand_count - 2 - from_end] : 0;
    return USH_LLVM_OPERAND_KIND(operand) == USH_LLVM_OPERAND_METADATA ? USH_LLVM_OPERAND_INDEX(operand)
                                                                       : USH_NONE;
}

static NO_INLINE void print_variable(const llvm_module *module, text *out, const ush_llvm_instruction *call) {
    const ush_llvm_metadata *variable =
        node_of_kind(module, metadata_argument(call, 1), USH_LLVM_DI_LOCAL_VARIABLE);
    const ush_llvm_metadata *expression =
        node_of_kind(module, metadata_argument(call, 0), USH_LLVM_DI_EXPRESSION);
    if (!variable || !expression)
        return;
    TEXT_LITERAL(out, " ; var:");
    ushi_llvm_print_verbatim(out, debug_string(module, variable, VARIABLE_NAME));
    text_string(out, expression->is_distinct ? " distinct " : " ");
    ushi_llvm_print_expression(out, expression);
    const ush_llvm_metadata *function =
        ushi_llvm_subprogram_of(out->job, module, variable->as.node.operands[VARIABLE_SCOPE]);
    if (function) {
        TEXT_LITERAL(out, " func:");
        ushi_llvm_print_verbatim(out, debug_string(module, function, SUBPROGRAM_NAME));
    }
}

static bool describes_variable(const llvm_module *module, const ush_llvm_instruction *call) {
    ush_llvm_string name = callee_of(module, call)->name;
    return strcmp(name.data, "llvm.dbg.value") == 0 || strcmp(name.data, "llvm.dbg.declare") == 0;
}

char *ushi_dxil_comment(const llvm_module *module, text *out, char *at,
                        const ush_llvm_instruction *instruction) {
    bool is_call = instruction->opcode == USH_LLVM_CALL;
    const ush_llvm_value *opcode = is_call ? opcode_argument(module, instruction) : NULL;
    if (is_call && !opcode && describes_variable(module, instruction)) {
        out->at = at;
        print_variable(module, out, instruction);
        return out->at;
    }
    const ush_llvm_metadata *location =
        instruction->location == USH_NONE ? NULL
                                          : node_of_kind(module, instruction->location, USH_LLVM_DI_LOCATION);
    if (location && location->as.node.numbers[LOCATION_LINE]) {
        at = put_unsigned(PUT_LITERAL(at, " ; line:"), location->as.node.numbers[LOCATION_LINE]);
        at = put_unsigned(PUT_LITERAL(at, " col:"), location->as.node.numbers[LOCATION_COLUMN]);
    }
    return opcode ? put_operation(module, at, instruction, (uint32_t)opcode->as.bits) : at;
}
