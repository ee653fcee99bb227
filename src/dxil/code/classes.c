/* Which class an instruction is counted in. */
#include "dxil/code/code.h"

static ush_instruction_class class_of_type(const llvm_module *module, uint32_t type) {
    const ush_llvm_type *lane = lane_type(module, type);
    /* A matrix of linear algebra is opaque, and has the number of its component type in its name. */
    static const char matrix[] = "dx.types.LinAlgMatrixC";
    if (lane->kind == USH_LLVM_TYPE_STRUCT && starts_with(lane->name.data, matrix)) {
        enum { HALF = 8, DOUBLE = 10, PACKED_BYTES = 17, BYTE = 20 };
        uint32_t component = 0;
        for (const char *at = lane->name.data + strlen(matrix); is_digit(*at) && component < 100; at++)
            component = component * 10 + (uint32_t)(*at - '0');
        bool is_integer = component < HALF || (component >= PACKED_BYTES && component <= BYTE);
        return is_integer ? USH_CLASS_INTEGER : component == DOUBLE ? USH_CLASS_DOUBLE : USH_CLASS_FLOAT;
    }
    return lane->kind == USH_LLVM_TYPE_DOUBLE ? USH_CLASS_DOUBLE
           : is_float_kind(lane->kind)        ? USH_CLASS_FLOAT
                                              : USH_CLASS_INTEGER;
}

/* By the result and one operand. A double decides before a float, and a float before an integer. */
static ush_instruction_class arithmetic_class(const llvm_module *module,
                                              const ush_llvm_instruction *instruction, uint32_t position) {
    uint32_t operand = instruction->operands[position];
    ush_instruction_class made = class_of_type(module, instruction->type);
    ush_instruction_class taken =
        operand < module->values.count ? class_of_type(module, module->values.items[operand].type) : made;
    return made == USH_CLASS_INTEGER || taken == USH_CLASS_DOUBLE ? taken : made;
}

enum { ARITHMETIC = UINT8_MAX };

/* Experiments have no fixed numbers, so their names tell. */
static unsigned experiment_class(const char *name) {
    if (strstr(name, "Memory"))
        return USH_CLASS_MEMORY;
    bool computes = strstr(name, "Mul") || strstr(name, "Product") || strstr(name, "Convert") ||
                    strcmp(name, "LinAlgMatrixAccumulate") == 0;
    return computes ? ARITHMETIC : strcmp(name, "DebugBreak") == 0 ? USH_CLASS_FLOW : USH_CLASS_OTHER;
}

static unsigned operation_class(operation_call call) {
    uint32_t traits = call.operation->needs.traits;
    if (call.opcode >= DXIL_OP_F_ABS && call.opcode <= DXIL_OP_DOT_4)
        return ARITHMETIC;
    if (traits & (TRAIT_WAVE | TRAIT_GROUP))
        return USH_CLASS_WAVE;
    if (traits & TRAIT_BARRIER)
        return USH_CLASS_FLOW;
    if (call.operation->handles.sampler)
        return USH_CLASS_TEXTURE;
    switch (call.opcode) {
    case DXIL_OP_DERIV_COARSE_X:
    case DXIL_OP_DERIV_COARSE_Y:
    case DXIL_OP_DERIV_FINE_X:
    case DXIL_OP_DERIV_FINE_Y:
    case DXIL_OP_MAKE_DOUBLE:
    case DXIL_OP_SPLIT_DOUBLE:
    case DXIL_OP_LEGACY_F32TO_F16:
    case DXIL_OP_LEGACY_F16TO_F32:
    case DXIL_OP_LEGACY_DOUBLE_TO_FLOAT:
    case DXIL_OP_LEGACY_DOUBLE_TO_S_INT_32:
    case DXIL_OP_LEGACY_DOUBLE_TO_U_INT_32:
    case DXIL_OP_DOT_2ADD_HALF:
    case DXIL_OP_DOT_4ADD_I8PACKED:
    case DXIL_OP_DOT_4ADD_U8PACKED:
    case DXIL_OP_UNPACK_4X_8:
    case DXIL_OP_PACK_4X_8:
    case DXIL_OP_VECTOR_REDUCE_AND:
    case DXIL_OP_VECTOR_REDUCE_OR:
    case DXIL_OP_F_DOT: return ARITHMETIC;
    case DXIL_OP_TEXTURE_LOAD:
    case DXIL_OP_TEXTURE_STORE:
    case DXIL_OP_TEXTURE_STORE_SAMPLE:
    case DXIL_OP_GET_DIMENSIONS:
    case DXIL_OP_TEXTURE_2DMS_GET_SAMPLE_POSITION:
    case DXIL_OP_RENDER_TARGET_GET_SAMPLE_POSITION:
    case DXIL_OP_RENDER_TARGET_GET_SAMPLE_COUNT: return USH_CLASS_TEXTURE;
    case DXIL_OP_TEMP_REG_LOAD:
    case DXIL_OP_TEMP_REG_STORE:
    case DXIL_OP_MIN_PREC_X_REG_LOAD:
    case DXIL_OP_MIN_PREC_X_REG_STORE:
    case DXIL_OP_LOAD_INPUT:
    case DXIL_OP_STORE_OUTPUT:
    case DXIL_OP_EVAL_SNAPPED:
    case DXIL_OP_EVAL_SAMPLE_INDEX:
    case DXIL_OP_EVAL_CENTROID:
    case DXIL_OP_ATTRIBUTE_AT_VERTEX:
    case DXIL_OP_LOAD_OUTPUT_CONTROL_POINT:
    case DXIL_OP_LOAD_PATCH_CONSTANT:
    case DXIL_OP_STORE_PATCH_CONSTANT:
    case DXIL_OP_STORE_VERTEX_OUTPUT:
    case DXIL_OP_STORE_PRIMITIVE_OUTPUT:
    case DXIL_OP_EMIT_INDICES:
    case DXIL_OP_HIT_OBJECT_LOAD_LOCAL_ROOT_TABLE_CONSTANT: return USH_CLASS_MEMORY;
    case DXIL_OP_DISCARD:
    case DXIL_OP_EMIT_STREAM:
    case DXIL_OP_CUT_STREAM:
    case DXIL_OP_EMIT_THEN_CUT_STREAM:
    case DXIL_OP_IGNORE_HIT:
    case DXIL_OP_ACCEPT_HIT_AND_END_SEARCH:
    case DXIL_OP_TRACE_RAY:
    case DXIL_OP_REPORT_HIT:
    case DXIL_OP_CALL_SHADER:
    case DXIL_OP_DISPATCH_MESH:
    case DXIL_OP_RAY_QUERY_TRACE_RAY_INLINE:
    case DXIL_OP_RAY_QUERY_PROCEED:
    case DXIL_OP_RAY_QUERY_ABORT:
    case DXIL_OP_HIT_OBJECT_TRACE_RAY:
    case DXIL_OP_HIT_OBJECT_INVOKE:
    case DXIL_OP_MAYBE_REORDER_THREAD: return USH_CLASS_FLOW;
    default: break;
    }
    if (call.operation->handles.resources[0].access || ushi_dxil_system_value(call.opcode))
        return USH_CLASS_MEMORY;
    return call.opcode >> 16 ? experiment_class(names_of_operation(call.operation)->described.name)
                             : USH_CLASS_OTHER;
}

const char *ushi_dxil_system_value(uint32_t opcode) {
    switch (opcode) {
    case DXIL_OP_SAMPLE_INDEX: return "SV_SampleIndex";
    case DXIL_OP_COVERAGE: return "SV_Coverage";
    case DXIL_OP_INNER_COVERAGE: return "SV_InnerCoverage";
    case DXIL_OP_THREAD_ID: return "SV_DispatchThreadID";
    case DXIL_OP_GROUP_ID: return "SV_GroupID";
    case DXIL_OP_THREAD_ID_IN_GROUP: return "SV_GroupThreadID";
    case DXIL_OP_FLATTENED_THREAD_ID_IN_GROUP: return "SV_GroupIndex";
    case DXIL_OP_GS_INSTANCE_ID: return "SV_GSInstanceID";
    case DXIL_OP_DOMAIN_LOCATION: return "SV_DomainLocation";
    case DXIL_OP_OUTPUT_CONTROL_POINT_ID: return "SV_OutputControlPointID";
    case DXIL_OP_PRIMITIVE_ID: return "SV_PrimitiveID";
    case DXIL_OP_VIEW_ID: return "SV_ViewID";
    case DXIL_OP_START_VERTEX_LOCATION: return "SV_StartVertexLocation";
    case DXIL_OP_START_INSTANCE_LOCATION: return "SV_StartInstanceLocation";
    default: return NULL;
    }
}

static ush_instruction_class call_class(const llvm_module *module, const ush_llvm_instruction *instruction,
                                        operation_call call) {
    if (call.operation) {
        unsigned found = operation_class(call);
        return found == ARITHMETIC ? arithmetic_class(module, instruction, 1) : (ush_instruction_class)found;
    }
    const char *name = callee_of(module, instruction)->name.data;
    return starts_with(name, "llvm.mem")                            ? USH_CLASS_MEMORY
           : starts_with(name, "llvm.") || starts_with(name, "dx.") ? USH_CLASS_OTHER
                                                                    : USH_CLASS_FLOW;
}

ush_instruction_class ushi_dxil_class_of(const llvm_module *module, const ush_llvm_instruction *instruction,
                                         operation_call call) {
    ush_llvm_opcode opcode = instruction->opcode;
    if (opcode >= USH_LLVM_ADD && opcode <= USH_LLVM_XOR)
        return USH_CLASS_INTEGER;
    if (opcode >= USH_LLVM_FADD && opcode <= USH_LLVM_FPEXT)
        return arithmetic_class(module, instruction, 0);
    switch (opcode) {
    case USH_LLVM_CALL: return call_class(module, instruction, call);
    case USH_LLVM_LOAD:
    case USH_LLVM_STORE:
    case USH_LLVM_CMPXCHG:
    case USH_LLVM_ATOMICRMW: return USH_CLASS_MEMORY;
    default: return is_terminator(opcode) || opcode == USH_LLVM_FENCE ? USH_CLASS_FLOW : USH_CLASS_OTHER;
    }
}
