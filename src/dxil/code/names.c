/* Chooses what to name for each instruction, and names inputs and outputs. */
#include "dxil/code/names.h"

/* The operands are the element, its row and its column. */
static void name_element(dxil_namer *namer, const uint32_t *operands, signature_kind signature) {
    enum { COMPUTED = 0xff };
    const dxil_entry *entry = namer->entry;
    code_builder *code = namer->code;
    uint32_t index = constant_index(namer->module, operands[1]);
    if (!entry || index >= MIN(entry->signatures[signature].count, UINT16_MAX))
        return;
    uint32_t row = MIN(constant_index(namer->module, operands[2]), COMPUTED);
    uint32_t column = MIN(constant_index(namer->module, operands[3]), 4);
    uint64_t key = (uint64_t)(entry - namer->reflector->code->entries.items) << 32 | index << 16 | row << 8 |
                   column << 4 | signature;
    uint32_t known = ushi_key_map_get(&namer->elements, key);
    if (known != USH_NONE) {
        ushi_add_reference(code, code->references.items[known]);
        return;
    }
    dxil_element element = ushi_dxil_element(entry->signatures[signature], index);
    row = row == COMPUTED && element.rows == 1 ? 0 : row;
    if (element.id != index || (row != COMPUTED && row >= element.rows) || namer->reflector->job->status)
        return;
    uint32_t semantic_index = row == COMPUTED ? USH_NONE
                              : row < element.semantic_indexes.count
                                  ? tuple_u32(element.semantic_indexes, row)
                                  : row;
    bool is_input = signature == SIGNATURE_INPUT ||
                    (signature == SIGNATURE_PATCH_OR_PRIMITIVE && entry->kind == SHADER_DOMAIN);
    ushi_name_semantic(code, is_input ? USH_REFERENCE_INPUT : USH_REFERENCE_OUTPUT, element.semantic,
                       semantic_index, element.columns, 1U << column);
    ushi_key_map_set(&namer->elements, &code->job->scratch, key, newest_reference(code));
}

static void name_system_value(dxil_namer *namer, const ush_llvm_instruction *instruction,
                              operation_call call) {
    const char *semantic = ushi_dxil_system_value(call.opcode);
    if (!semantic)
        return;
    uint32_t column =
        call.operation->operand_count ? constant_index(namer->module, instruction->operands[1]) : USH_NONE;
    ushi_name_semantic(namer->code, USH_REFERENCE_INPUT, semantic, 0, 4, column < 4 ? 1U << column : 0);
}

/* Such as the payload of a ray. */
static void name_pointer_operands(dxil_namer *namer, const ush_llvm_instruction *call) {
    for (uint32_t i = 1; i + 1 < call->operand_count; i++)
        if (call->operands[i] < namer->module->values.count &&
            type_of(namer->module, call->operands[i])->kind == USH_LLVM_TYPE_POINTER)
            ushi_dxil_name_pointer(namer, call->operands[i]);
}

static void name_operation(dxil_namer *namer, const ush_llvm_instruction *instruction, operation_call call) {
    const uint32_t *operands = instruction->operands;
    switch (call.opcode) {
    case DXIL_OP_LOAD_INPUT:
    case DXIL_OP_EVAL_SNAPPED:
    case DXIL_OP_EVAL_SAMPLE_INDEX:
    case DXIL_OP_EVAL_CENTROID:
    case DXIL_OP_ATTRIBUTE_AT_VERTEX: name_element(namer, operands, SIGNATURE_INPUT); break;
    case DXIL_OP_STORE_OUTPUT:
    case DXIL_OP_LOAD_OUTPUT_CONTROL_POINT:
    case DXIL_OP_STORE_VERTEX_OUTPUT: name_element(namer, operands, SIGNATURE_OUTPUT); break;
    case DXIL_OP_LOAD_PATCH_CONSTANT:
    case DXIL_OP_STORE_PATCH_CONSTANT:
    case DXIL_OP_STORE_PRIMITIVE_OUTPUT: name_element(namer, operands, SIGNATURE_PATCH_OR_PRIMITIVE); break;
    default:
        ushi_dxil_name_resources(namer, instruction, call);
        name_system_value(namer, instruction, call);
        name_pointer_operands(namer, instruction);
        ushi_dxil_name_enums(namer, instruction, call.opcode);
    }
}

void ushi_dxil_name_instruction(dxil_namer *namer, const ush_llvm_instruction *instruction,
                                operation_call call) {
    switch (instruction->opcode) {
    case USH_LLVM_CALL:
        if (!call.operation)
            ushi_dxil_name_resources(namer, instruction, call);
        else if (call.opcode < DXIL_OP_F_ABS || call.opcode > DXIL_OP_DOT_4)
            name_operation(namer, instruction, call);
        break;
    case USH_LLVM_EXTRACTVALUE: ushi_dxil_name_extract(namer, instruction); return;
    case USH_LLVM_PHI:
    case USH_LLVM_SELECT: ushi_dxil_name_resources(namer, instruction, call); break;
    case USH_LLVM_LOAD:
        ushi_dxil_name_resources(namer, instruction, call);
        if (!namer->code->record->reference_count)
            ushi_dxil_name_pointer(namer, instruction->operands[0]);
        return;
    case USH_LLVM_STORE: ushi_dxil_name_pointer(namer, instruction->operands[1]); break;
    case USH_LLVM_CMPXCHG:
    case USH_LLVM_ATOMICRMW: ushi_dxil_name_pointer(namer, instruction->operands[0]); break;
    case USH_LLVM_ICMP:
    case USH_LLVM_SWITCH: ushi_dxil_name_compared_enums(namer, instruction); return;
    default: break;
    }
    ushi_dxil_name_floats(namer, instruction);
}
