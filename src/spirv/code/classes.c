/* Sorts instructions into the classes that `stats` counts. */
#include "spirv/code/code.h"

static ush_instruction_class class_of_type(const module_index *index, uint32_t id) {
    instruction type = definition_of(index, id);
    /* A matrix holds vectors, and the two results of modf or frexp come in a struct. */
    for (unsigned depth = 0; depth < 3 && type.opcode != OP_TYPE_FLOAT; depth++) {
        bool has_parts = type.opcode == OP_TYPE_VECTOR || type.opcode == OP_TYPE_MATRIX ||
                         type.opcode == OP_TYPE_STRUCT || type.opcode == OP_TYPE_VECTOR_ID_EXT ||
                         type.opcode == OP_TYPE_COOPERATIVE_MATRIX_KHR ||
                         type.opcode == OP_TYPE_COOPERATIVE_MATRIX_NV;
        if (!has_parts)
            return USH_CLASS_INTEGER;
        type = definition_of(index, word_or(type, 2, 0));
    }
    return type.opcode != OP_TYPE_FLOAT ? USH_CLASS_INTEGER
           : word_at(type, 2) == 64     ? USH_CLASS_DOUBLE
                                        : USH_CLASS_FLOAT;
}

/* A comparison or a conversion counts with the floats if its operand is one. */
static ush_instruction_class class_by_types(const module_index *index, instruction inst, uint32_t operand) {
    ush_instruction_class given = class_of_type(index, word_at(inst, 1));
    ush_instruction_class taken = class_of_type(index, type_of_value(index, word_or(inst, operand, 0)));
    return given == USH_CLASS_INTEGER || taken == USH_CLASS_DOUBLE ? taken : given;
}

static ush_instruction_class class_of_extended(const module_index *index, instruction inst, uint32_t set) {
    enum { OPEN_CL_FIRST_LOAD = 171, OPEN_CL_LAST_STORE = 181 };
    uint32_t number = word_at(inst, 4);
    switch (set) {
    case GROUP_OPEN_CL_STD:
        return number >= OPEN_CL_FIRST_LOAD && number <= OPEN_CL_LAST_STORE ? USH_CLASS_MEMORY
                                                                            : class_by_types(index, inst, 5);
    case GROUP_GLSL_STD_450:
    case GROUP_SPV_AMD_SHADER_TRINARY_MINMAX: return class_by_types(index, inst, 5);
    case GROUP_SPV_AMD_SHADER_BALLOT: return USH_CLASS_WAVE;
    default: return USH_CLASS_OTHER;
    }
}

/* The grammar gives no class to what most extensions add, but their names follow patterns. */
static ush_instruction_class class_by_name(const module_index *index, instruction inst,
                                           const grammar_entry *entry) {
    static const struct {
        const char *part;
        ush_instruction_class group;
    } parts[] = {
        {"Trace", USH_CLASS_FLOW},       {"Execute", USH_CLASS_FLOW},   {"OpIgnore", USH_CLASS_FLOW},
        {"OpTerminate", USH_CLASS_FLOW}, {"OpReport", USH_CLASS_FLOW},  {"OpEmit", USH_CLASS_FLOW},
        {"OpReorder", USH_CLASS_FLOW},   {"Interlock", USH_CLASS_FLOW}, {"OpFragment", USH_CLASS_TEXTURE},
        {"Load", USH_CLASS_MEMORY},      {"Store", USH_CLASS_MEMORY},   {"Accumulate", USH_CLASS_MEMORY}};
    const char *name = entry_name(entry);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strstr(name, parts[i].part))
            return parts[i].group;
    bool computes =
        strstr(name, "Mul") || strstr(name, "Dot") || strstr(name, "SatINTEL") || strstr(name, "Average");
    return computes && entry->result_word == 2 ? class_by_types(index, inst, 3) : USH_CLASS_OTHER;
}

static ush_instruction_class class_of_memory(const grammar_entry *entry, uint32_t opcode) {
    if (opcode == OP_STORE)
        return USH_CLASS_MEMORY;
    if (opcode == OP_ACCESS_CHAIN || opcode == OP_VARIABLE)
        return USH_CLASS_OTHER;
    const char *name = entry_name(entry);
    bool moves_data =
        strstr(name, "Load") || strstr(name, "Store") || strstr(name, "OpCopy") || strstr(name, "OpMasked");
    return moves_data ? USH_CLASS_MEMORY : USH_CLASS_OTHER;
}

ush_instruction_class ushi_spirv_classify(const module_index *index, instruction inst,
                                          const grammar_entry *entry, uint32_t set) {
    switch (inst.opcode) {
    case OP_LABEL:
    case OP_PHI:
    case OP_LOOP_MERGE:
    case OP_SELECTION_MERGE:
    case OP_LIFETIME_START:
    case OP_LIFETIME_STOP:
    case OP_SAMPLED_IMAGE:
    case OP_IMAGE:
    case OP_BITCAST:
    case OP_SELECT: return USH_CLASS_OTHER;
    case OP_FUNCTION_CALL: return USH_CLASS_FLOW;
    /* To load a handle only chooses a descriptor. */
    case OP_LOAD: return holds_handles(index, word_at(inst, 1)) ? USH_CLASS_OTHER : USH_CLASS_MEMORY;
    default: break;
    }
    switch (entry->opcode_class) {
    case USH_SPIRV_CLASS_CONVERSION:
    case USH_SPIRV_CLASS_RELATIONAL:
    case USH_SPIRV_CLASS_ARITHMETIC:
    case USH_SPIRV_CLASS_DERIVATIVE: return class_by_types(index, inst, 3);
    case USH_SPIRV_CLASS_BIT: return USH_CLASS_INTEGER;
    case USH_SPIRV_CLASS_EXTENSION: return set ? class_of_extended(index, inst, set) : USH_CLASS_OTHER;
    case USH_SPIRV_CLASS_IMAGE: return USH_CLASS_TEXTURE;
    case USH_SPIRV_CLASS_MEMORY: return class_of_memory(entry, inst.opcode);
    case USH_SPIRV_CLASS_ATOMIC:
    case USH_SPIRV_CLASS_TENSOR: return USH_CLASS_MEMORY;
    case USH_SPIRV_CLASS_CONTROL_FLOW:
    case USH_SPIRV_CLASS_BARRIER:
    case USH_SPIRV_CLASS_PRIMITIVE: return USH_CLASS_FLOW;
    case USH_SPIRV_CLASS_GROUP:
    case USH_SPIRV_CLASS_NON_UNIFORM: return USH_CLASS_WAVE;
    case USH_SPIRV_CLASS_OTHER: return class_by_name(index, inst, entry);
    default: return USH_CLASS_OTHER;
    }
}
