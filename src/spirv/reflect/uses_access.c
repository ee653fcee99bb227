/* Whether an instruction reads, writes, queries or uses atomics on what it is given. */
#include "spirv/reflect/uses_scanner.h"

void ushi_spirv_scan_extended(scanner *scan, instruction inst) {
    enum { FIRST_OPERAND = 5, GLSL_MODF = 35, GLSL_FREXP = 51 };
    if (word_at(inst, 3) != scan->last_import) {
        instruction import = definition_of(scan->index, scan->last_import = word_at(inst, 3));
        /* Only a damaged name ends before the last word, and a search for its end could be long. */
        bool has_name = import.opcode == OP_EXT_INST_IMPORT && zero_bytes(word_at(import, import.count - 1));
        scan->last_set = has_name ? ushi_spirv_find_set(string_at(import, 2)) : SET_UNKNOWN;
    }
    uint32_t set = scan->last_set, number = word_at(inst, 4), end = inst.count;
    bool is_known = set <= LAST_SET;
    if (set == SET_UNKNOWN_NON_SEMANTIC || set == GROUP_DEBUG_INFO || set == GROUP_OPEN_CL_DEBUG_INFO_100 ||
        (is_known && ushi_spirv_groups[set].flags & IS_NON_SEMANTIC))
        return;
    const grammar_entry *entry = is_known && set != GROUP_GLSL_STD_450 ? find_value(set, number) : NULL;
    end = entry ? MIN(end, FIRST_OPERAND - 1U + entry->ids_end) : end;
    bool writes = set == GROUP_GLSL_STD_450 && (number == GLSL_MODF || number == GLSL_FREXP);
    for (uint32_t at = FIRST_OPERAND; at < end; at++)
        access_word(scan, inst, at, writes ? USH_ACCESS_WRITE : USH_ACCESS_READ);
}

/* What an instruction does through its first id. It reads through the others. */
static uint32_t first_access(const grammar_entry *entry) {
    switch (entry->value) {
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
    default: return entry->opcode_class == USH_SPIRV_CLASS_ATOMIC ? USH_ACCESS_ATOMIC : USH_ACCESS_READ;
    }
}

/* No pointer or handle comes after a literal, so the grammar's leading ids are all that matter. */
void ushi_spirv_scan_operands(scanner *scan, instruction inst) {
    const grammar_entry *entry = find_opcode(inst.opcode);
    bool only_compares = inst.opcode >= OP_PTR_EQUAL && inst.opcode <= OP_PTR_DIFF;
    uint32_t first = entry->result_word + 1U, end = MIN(inst.count, entry->ids_end);
    for (uint32_t at = first; at < end; at++) {
        uint32_t number = touch_of(scan, word_at(inst, at));
        if (number && !only_compares)
            add_access(scan, number, at == first ? first_access(entry) : USH_ACCESS_READ);
    }
}
