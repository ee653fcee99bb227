/* Says what a constant means, where the listing shows only a number. */
#include "spirv/code/code.h"

#include <math.h>

static void name_constant(const module_index *index, code_builder *code, instruction inst, uint32_t word,
                          uint32_t group) {
    uint32_t value = fixed_value(index, word_or(inst, word, 0));
    if (value == USH_NONE)
        return;
    text *name = &code->name;
    bool is_mask = ushi_spirv_groups[group].flags & IS_MASK && value;
    do {
        uint32_t part = is_mask ? value & (0 - value) : value;
        const grammar_entry *entry = find_value(group, part);
        if (entry)
            text_string(name, entry_name(entry));
        else
            text_unsigned(name, part);
        value -= part;
        if (value)
            text_char(name, '|');
    } while (value);
    add_named(code, USH_REFERENCE_VALUE);
}

/* Scopes come first, and then any memory semantics. */
static void name_scopes(const module_index *index, code_builder *code, instruction inst, uint32_t word,
                        uint32_t scopes, uint32_t semantics) {
    for (uint32_t i = 0; i < scopes + semantics; i++)
        name_constant(index, code, inst, word + i, i < scopes ? GROUP_SCOPE : GROUP_MEMORY_SEMANTICS);
}

/* Vendors' subgroup instructions have no scope. */
static bool takes_group_scope(uint32_t opcode, const grammar_entry *entry) {
    return starts_with(entry_name(entry), "OpGroup") && opcode != OP_GROUP_NON_UNIFORM_QUAD_ALL_KHR &&
           opcode != OP_GROUP_NON_UNIFORM_QUAD_ANY_KHR && opcode != OP_GROUP_NON_UNIFORM_PARTITION_EXT;
}

static void name_extension_enums(const module_index *index, code_builder *code, instruction inst,
                                 const grammar_entry *entry) {
    const char *name = entry_name(entry);
    if (starts_with(name, "OpTrace"))
        name_constant(index, code, inst, 2, GROUP_RAY_FLAGS);
    else if (starts_with(name, "OpHitObjectTraceRay") || inst.opcode == OP_RAY_QUERY_INITIALIZE_KHR)
        name_constant(index, code, inst, 3, GROUP_RAY_FLAGS);
    else if (starts_with(name, "OpRayQueryGetIntersection"))
        name_constant(index, code, inst, 4, GROUP_RAY_QUERY_INTERSECTION);
    else if (inst.opcode == OP_READ_CLOCK_KHR)
        name_scopes(index, code, inst, 3, 1, 0);
}

void ushi_spirv_name_enums(const module_index *index, code_builder *code, instruction inst,
                           const grammar_entry *entry) {
    uint32_t first = entry->result_word + 1U, opcode = inst.opcode;
    switch (entry->opcode_class) {
    case USH_SPIRV_CLASS_ATOMIC:
        name_scopes(index, code, inst, first + 1, 1,
                    1U + (opcode == OP_ATOMIC_COMPARE_EXCHANGE || opcode == OP_ATOMIC_COMPARE_EXCHANGE_WEAK));
        break;
    case USH_SPIRV_CLASS_BARRIER:
        if (opcode != OP_NAMED_BARRIER_INITIALIZE)
            name_scopes(index, code, inst, first + (opcode == OP_MEMORY_NAMED_BARRIER),
                        opcode == OP_MEMORY_BARRIER || opcode == OP_MEMORY_NAMED_BARRIER ? 1 : 2, 1);
        break;
    case USH_SPIRV_CLASS_GROUP:
    case USH_SPIRV_CLASS_NON_UNIFORM:
        if (takes_group_scope(opcode, entry))
            name_scopes(index, code, inst, first, 1, 0);
        break;
    case USH_SPIRV_CLASS_OTHER: name_extension_enums(index, code, inst, entry); break;
    default: break;
    }
}

void ushi_spirv_name_float(const module_index *index, code_builder *code, instruction constant) {
    /* These many digits tell any two floats of 16 bits apart. */
    enum { NARROW_DIGITS = 5, SINGLE_DIGITS = 9, DOUBLE_DIGITS = 17 };
    instruction declared = definition_of(index, word_at(constant, 1));
    if (declared.opcode != OP_TYPE_FLOAT)
        return;
    number_type type = ushi_spirv_number_type(declared);
    if (!type.format || constant.count < 3 + number_words(type))
        return;
    uint64_t bits = literal_at(constant, 3, type);
    double value = ushi_spirv_number(type, bits).real;
    /* spirv-dis writes in decimal only zero and the normal values of 32 and 64 bits. */
    if (type.width >= 32) {
        float_layout layout = ushi_spirv_float_layouts[type.format];
        uint64_t exponent = low_bits(bits >> layout.fraction_bits, layout.exponent_bits);
        if (exponent ? exponent != low_bits(UINT64_MAX, layout.exponent_bits)
                     : !low_bits(bits, layout.fraction_bits))
            return;
    }
    if (!ushi_add_declaration(code, (uint32_t)stream_offset(&index->input, constant)))
        return;
    char *at = text_reserve(&code->name);
    if (isnan(value))
        code->name.at = PUT_LITERAL(at, "nan");
    else if (isinf(value))
        code->name.at = put_string(at, value < 0 ? "-inf" : "inf");
    else
        code->name.at = ushi_put_general(at, value,
                                         type.width < 32    ? NARROW_DIGITS
                                         : type.width == 32 ? SINGLE_DIGITS
                                                            : DOUBLE_DIGITS);
    add_named(code, USH_REFERENCE_VALUE);
}
