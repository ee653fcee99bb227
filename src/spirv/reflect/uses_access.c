/* Whether an instruction reads, writes, queries or uses atomics on what it is given. */
#include "spirv/reflect/uses_scanner.h"

/* No extended instruction takes more than one pointer. */
static uint32_t extended_access(uint32_t set, uint32_t number) {
    enum { GLSL_MODF = 35, GLSL_FREXP = 51 };
    enum {
        FRACT = 30,
        FREXP = 31,
        LGAMMA_R = 36,
        MODF = 45,
        REMQUO = 52,
        SINCOS = 58,
        VSTOREN = 172,
        VSTORE_HALF = 175,
        VSTOREA_HALFN_R = 181,
        VLOADA_HALFN = 179
    };
    bool writes = set == GROUP_GLSL_STD_450 && (number == GLSL_MODF || number == GLSL_FREXP);
    if (set == GROUP_OPEN_CL_STD)
        writes = number == FRACT || number == FREXP || number == LGAMMA_R || number == MODF ||
                 number == REMQUO || number == SINCOS || number == VSTOREN ||
                 (number >= VSTORE_HALF && number <= VSTOREA_HALFN_R && number != VLOADA_HALFN);
    return writes ? USH_ACCESS_WRITE : USH_ACCESS_READ;
}

void ushi_spirv_scan_extended(scanner *scan, instruction inst) {
    enum { FIRST_OPERAND = 5 };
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
    for (uint32_t at = FIRST_OPERAND; at < end; at++) {
        uint32_t operand = reference_of(scan, word_at(inst, at));
        if (operand)
            add_access(scan, operand, extended_access(set, number));
    }
}

/* The word of the pointer or image that an instruction writes through, or 0. */
static uint32_t written_word(uint32_t opcode) {
    static const struct {
        uint16_t opcode, word;
    } writers[] = {{OP_IMAGE_WRITE, 1},
                   {OP_TENSOR_WRITE_ARM, 1},
                   {OP_COOPERATIVE_MATRIX_STORE_KHR, 1},
                   {OP_COOPERATIVE_MATRIX_STORE_NV, 1},
                   {OP_COOPERATIVE_MATRIX_STORE_TENSOR_NV, 1},
                   {OP_COOPERATIVE_VECTOR_STORE_NV, 1},
                   {OP_SUBGROUP_BLOCK_WRITE_INTEL, 1},
                   {OP_SUBGROUP_IMAGE_BLOCK_WRITE_INTEL, 1},
                   {OP_SUBGROUP_IMAGE_MEDIA_BLOCK_WRITE_INTEL, 1},
                   {OP_PREDICATED_STORE_INTEL, 1},
                   {OP_MASKED_SCATTER_INTEL, 2},
                   {OP_HIT_OBJECT_GET_ATTRIBUTES_NV, 2},
                   {OP_HIT_OBJECT_GET_ATTRIBUTES_EXT, 2},
                   {OP_READ_PIPE_BLOCKING_ALTERA, 2},
                   {OP_GROUP_ASYNC_COPY, 4},
                   {OP_UNTYPED_GROUP_ASYNC_COPY_KHR, 4},
                   {OP_READ_PIPE, 4},
                   {OP_RESERVED_READ_PIPE, 6},
                   {OP_ENQUEUE_MARKER, 6},
                   {OP_ENQUEUE_KERNEL, 8},
                   {OP_SUBGROUP2D_BLOCK_STORE_INTEL, 6},
                   {OP_SUBGROUP2D_BLOCK_LOAD_INTEL, 10},
                   {OP_SUBGROUP2D_BLOCK_LOAD_TRANSFORM_INTEL, 10},
                   {OP_SUBGROUP2D_BLOCK_LOAD_TRANSPOSE_INTEL, 10}};
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (writers[i].opcode == opcode)
            return writers[i].word;
    return 0;
}

/* What an instruction does through the pointer or handle at a word. */
static uint32_t operand_access(uint32_t opcode, const opcode_traits *traits, uint32_t word) {
    switch (opcode) {
    case OP_PTR_EQUAL:
    case OP_PTR_NOT_EQUAL:
    case OP_PTR_DIFF:
    case OP_UNTYPED_PREFETCH_KHR:
    case OP_SUBGROUP_BLOCK_PREFETCH_INTEL:
    case OP_SUBGROUP2D_BLOCK_PREFETCH_INTEL: return 0;
    case OP_COOPERATIVE_VECTOR_OUTER_PRODUCT_ACCUMULATE_NV:
    case OP_COOPERATIVE_VECTOR_REDUCE_SUM_ACCUMULATE_NV: return USH_ACCESS_ATOMIC;
    case OP_IMAGE_QUERY_FORMAT:
    case OP_IMAGE_QUERY_ORDER:
    case OP_IMAGE_QUERY_SIZE_LOD:
    case OP_IMAGE_QUERY_SIZE:
    case OP_IMAGE_QUERY_LOD:
    case OP_IMAGE_QUERY_LEVELS:
    case OP_IMAGE_QUERY_SAMPLES:
    case OP_IMAGE_SAMPLE_FOOTPRINT_NV:
    case OP_TENSOR_QUERY_SIZE_ARM:
    case OP_SIZE_OF:
    case OP_GENERIC_PTR_MEM_SEMANTICS:
    case OP_NODE_PAYLOAD_ARRAY_LENGTH_AMDX: return USH_ACCESS_QUERY;
    case OP_IMAGE_FETCH:
    case OP_IMAGE_READ:
    case OP_IMAGE_SPARSE_FETCH:
    case OP_IMAGE_SPARSE_READ:
    case OP_COLOR_ATTACHMENT_READ_EXT:
    case OP_FRAGMENT_FETCH_AMD:
    case OP_FRAGMENT_MASK_FETCH_AMD:
    case OP_SUBGROUP_IMAGE_BLOCK_READ_INTEL:
    case OP_SUBGROUP_IMAGE_MEDIA_BLOCK_READ_INTEL: return USH_ACCESS_READ | ACCESS_FETCHES;
    case OP_IMAGE_SAMPLE_DREF_IMPLICIT_LOD:
    case OP_IMAGE_SAMPLE_DREF_EXPLICIT_LOD:
    case OP_IMAGE_SAMPLE_PROJ_DREF_IMPLICIT_LOD:
    case OP_IMAGE_SAMPLE_PROJ_DREF_EXPLICIT_LOD:
    case OP_IMAGE_DREF_GATHER:
    case OP_IMAGE_SPARSE_SAMPLE_DREF_IMPLICIT_LOD:
    case OP_IMAGE_SPARSE_SAMPLE_DREF_EXPLICIT_LOD:
    case OP_IMAGE_SPARSE_SAMPLE_PROJ_DREF_IMPLICIT_LOD:
    case OP_IMAGE_SPARSE_SAMPLE_PROJ_DREF_EXPLICIT_LOD:
    case OP_IMAGE_SPARSE_DREF_GATHER: return USH_ACCESS_READ | ACCESS_SAMPLES | ACCESS_COMPARE;
    default: break;
    }
    if (traits->opcode_class == USH_SPIRV_CLASS_IMAGE && opcode != OP_IMAGE_WRITE)
        return USH_ACCESS_READ | ACCESS_SAMPLES;
    if (traits->opcode_class == USH_SPIRV_CLASS_ATOMIC)
        return USH_ACCESS_ATOMIC;
    return word == written_word(opcode) ? USH_ACCESS_WRITE : USH_ACCESS_READ;
}

/* No pointer or handle comes after a literal, so the grammar's leading ids are all that matter. */
void ushi_spirv_scan_operands(scanner *scan, instruction inst) {
    const opcode_traits *traits = find_traits(inst.opcode);
    /* With an unknown opcode, any word may be an id, and anything may be done with it. */
    uint32_t first = traits ? traits->result_word + 1U : 1;
    for (uint32_t at = first; at < (traits ? MIN(inst.count, traits->ids_end) : inst.count); at++) {
        uint32_t number = reference_of(scan, word_at(inst, at));
        if (number)
            add_access(scan, number,
                       traits ? operand_access(inst.opcode, traits, at) : USH_ACCESS_READ | USH_ACCESS_WRITE);
    }
}
