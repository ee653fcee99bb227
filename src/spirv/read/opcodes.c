#include "spirv/read/opcodes.h"

#include "base/text/text.h"

ush_spirv_class ush_spirv_opcode_class(uint32_t opcode) {
    const opcode_traits *traits = find_traits(opcode);
    return traits ? (ush_spirv_class)traits->opcode_class : USH_SPIRV_CLASS_UNKNOWN;
}

const char *ushi_spirv_name_in(const name_list *list, uint32_t value) {
    const named_value *found = list->values;
    /* The common values come first with few gaps, so they lie at their own number or just before it. */
    if (value < list->count)
        for (found += value; found->value > value && found > list->values;)
            found--;
    else
        for (uint32_t count = list->count; count > 1; count -= count / 2)
            found += found[count / 2].value <= value ? count / 2 : 0;
    return found->value == value ? ushi_spirv_listed_names + found->name : NULL;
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
