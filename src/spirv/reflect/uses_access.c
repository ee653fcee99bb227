/* Whether an instruction reads, writes, queries or uses atomics on what it is given. */
#include "spirv/reflect/uses_scanner.h"

void ushi_spirv_scan_extended(scanner *scan, instruction inst) {
    enum { FIRST_OPERAND = 5, GLSL_MODF = 35, GLSL_FREXP = 51 };
    if (word_at(inst, 3) != scan->last_import) {
        instruction import = definition_of(scan->index, scan->last_import = word_at(inst, 3));
        /* Only a damaged name ends before the last word, and a search for its end could be long. */
        bool has_name = import.opcode == OP_EXT_INST_IMPORT && zero_bytes(word_at(import, import.count - 1));
        scan->last_set = has_name ? ushi_spirv_find_set(string_at(import, 2)) : SET_UNKNOWN;
        scan->last_set_is_non_semantic = has_name && starts_with(string_at(import, 2), "NonSemantic.");
    }
    uint32_t set = scan->last_set, number = word_at(inst, 4), end = inst.count;

    if (set == GROUP_DEBUG_INFO || set == GROUP_OPEN_CL_DEBUG_INFO_100 || scan->last_set_is_non_semantic)
        return;
    for (const first_literal *row = ushi_spirv_first_literals; set != GROUP_GLSL_STD_450 && row->set; row++)
        if (row->set == set && row->number == number)
            end = MIN(end, (uint32_t)FIRST_OPERAND + row->id_count);
    bool writes = set == GROUP_GLSL_STD_450 && (number == GLSL_MODF || number == GLSL_FREXP);
    for (uint32_t at = FIRST_OPERAND; at < end; at++)
        access_word(scan, inst, at, writes ? USH_ACCESS_WRITE : USH_ACCESS_READ);
}

/* What an instruction does through its first id. It reads through the others. */
static uint32_t first_access(uint32_t opcode, const opcode_traits *traits) {
    switch (opcode) {
    case OP_IMAGE_WRITE:
    case OP_TENSOR_WRITE_ARM:
    case OP_COOPERATIVE_MATRIX_STORE_KHR:
    case OP_COOPERATIVE_MATRIX_STORE_NV:
    case OP_COOPERATIVE_MATRIX_STORE_TENSOR_NV:
    case OP_COOPERATIVE_VECTOR_STORE_NV:
    case OP_SUBGROUP_BLOCK_WRITE_INTEL:
    case OP_SUBGROUP_IMAGE_BLOCK_WRITE_INTEL:
    case OP_SUBGROUP_IMAGE_MEDIA_BLOCK_WRITE_INTEL:
    case OP_PREDICATED_STORE_INTEL: return USH_ACCESS_WRITE;
    case OP_COOPERATIVE_VECTOR_OUTER_PRODUCT_ACCUMULATE_NV:
    case OP_COOPERATIVE_VECTOR_REDUCE_SUM_ACCUMULATE_NV: return USH_ACCESS_ATOMIC;
    case OP_IMAGE_QUERY_FORMAT:
    case OP_IMAGE_QUERY_ORDER:
    case OP_IMAGE_QUERY_SIZE_LOD:
    case OP_IMAGE_QUERY_SIZE:
    case OP_IMAGE_QUERY_LOD:
    case OP_IMAGE_QUERY_LEVELS:
    case OP_IMAGE_QUERY_SAMPLES:
    case OP_TENSOR_QUERY_SIZE_ARM:
    case OP_NODE_PAYLOAD_ARRAY_LENGTH_AMDX: return USH_ACCESS_QUERY;
    case OP_IMAGE_SAMPLE_DREF_IMPLICIT_LOD:
    case OP_IMAGE_SAMPLE_DREF_EXPLICIT_LOD:
    case OP_IMAGE_SAMPLE_PROJ_DREF_IMPLICIT_LOD:
    case OP_IMAGE_SAMPLE_PROJ_DREF_EXPLICIT_LOD:
    case OP_IMAGE_DREF_GATHER:
    case OP_IMAGE_SPARSE_SAMPLE_DREF_IMPLICIT_LOD:
    case OP_IMAGE_SPARSE_SAMPLE_DREF_EXPLICIT_LOD:
    case OP_IMAGE_SPARSE_SAMPLE_PROJ_DREF_IMPLICIT_LOD:
    case OP_IMAGE_SPARSE_SAMPLE_PROJ_DREF_EXPLICIT_LOD:
    case OP_IMAGE_SPARSE_DREF_GATHER: return USH_ACCESS_READ | ACCESS_COMPARE;
    default: return traits->opcode_class == USH_SPIRV_CLASS_ATOMIC ? USH_ACCESS_ATOMIC : USH_ACCESS_READ;
    }
}

/* No pointer or handle comes after a literal, so the grammar's leading ids are all that matter. */
void ushi_spirv_scan_operands(scanner *scan, instruction inst) {
    const opcode_traits *traits = find_traits(inst.opcode);
    bool only_compares = inst.opcode >= OP_PTR_EQUAL && inst.opcode <= OP_PTR_DIFF;
    uint32_t first = traits->result_word + 1U, end = MIN(inst.count, traits->ids_end);
    for (uint32_t at = first; at < end; at++) {
        uint32_t number = reference_of(scan, word_at(inst, at));
        if (number && !only_compares)
            add_access(scan, number, at == first ? first_access(inst.opcode, traits) : USH_ACCESS_READ);
    }
}
