#include "spirv/read/opcodes.h"

#include "base/text/text.h"

ush_spirv_class ush_spirv_opcode_class(uint32_t opcode) {
    const opcode_traits *traits = find_traits(opcode);
    return traits ? (ush_spirv_class)traits->opcode_class : USH_SPIRV_CLASS_UNKNOWN;
}

layout_section ushi_spirv_section_of(uint32_t opcode) {
    switch (opcode) {
    case OP_CAPABILITY:
    case OP_CONDITIONAL_CAPABILITY_INTEL: return LAYOUT_CAPABILITIES;
    case OP_EXTENSION:
    case OP_CONDITIONAL_EXTENSION_INTEL: return LAYOUT_EXTENSIONS;
    case OP_EXT_INST_IMPORT: return LAYOUT_IMPORTS;
    case OP_MEMORY_MODEL: return LAYOUT_MEMORY_MODEL;
    case OP_LINE:
    case OP_NO_LINE:
    case OP_UNDEF:
    case OP_VARIABLE:
    case OP_UNTYPED_VARIABLE_KHR:
    case OP_EXT_INST:
    case OP_EXT_INST_WITH_FORWARD_REFS_KHR: return LAYOUT_DECLARATIONS;
    case OP_FUNCTION:
    case OP_GRAPH_ENTRY_POINT_ARM:
    case OP_GRAPH_ARM: return LAYOUT_FUNCTIONS;
    default: break;
    }
    switch (ush_spirv_opcode_class(opcode)) {
    case USH_SPIRV_CLASS_MODE: return LAYOUT_MODES;
    case USH_SPIRV_CLASS_DEBUG: return LAYOUT_DEBUG;
    case USH_SPIRV_CLASS_ANNOTATION: return LAYOUT_ANNOTATIONS;
    case USH_SPIRV_CLASS_TYPE:
    case USH_SPIRV_CLASS_CONSTANT: return LAYOUT_DECLARATIONS;
    default: return LAYOUT_UNKNOWN;
    }
}

static const char *unpack_name(arena *memory, const uint8_t *packed) {
    enum { FIRST_WORD = 128, MAX_NAME_SIZE = 96 };
    char name[MAX_NAME_SIZE], *at = name;
    for (; *packed; packed++) {
        if (*packed < FIRST_WORD) {
            *at++ = (char)*packed;
            continue;
        }
        const uint16_t *starts = &ushi_spirv_shared_word_starts[*packed - FIRST_WORD];
        at = put_bytes(at, ushi_spirv_shared_words + starts[0], (size_t)(starts[1] - starts[0]));
    }
    return ushi_arena_string(memory, name, (size_t)(at - name));
}

const char *ushi_spirv_name_in(arena *memory, const name_list *list, uint32_t value) {
    const named_value *found = list->values;
    /* The common values come first with few gaps, so they lie at their own number or just before it. */
    if (value < list->count)
        for (found += value; found->value > value && found > list->values;)
            found--;
    else
        for (uint32_t count = list->count; count > 1; count -= count / 2)
            found += found[count / 2].value <= value ? count / 2 : 0;
    const uint8_t *stored = ushi_spirv_listed_names + found->name;
    if (found->value != value || value < FIRST_PACKED_VALUE || !list->is_packed)
        return found->value == value ? (const char *)stored : NULL;
    return unpack_name(memory, stored);
}

uint8_t ushi_spirv_find_set(const char *name) {
    for (uint32_t group = FIRST_SET; group <= LAST_SET; group++) {
        const char *known = ushi_spirv_set_names[group - FIRST_SET];
        size_t length = strlen(known);
        if (strncmp(name, known, length + (known[length - 1] != '.')) == 0)
            return (uint8_t)group;
    }
    return starts_with(name, "NonSemantic.") ? SET_UNKNOWN_NON_SEMANTIC : SET_UNKNOWN;
}
