/* The header's words, from the comments that open a listing. A comment of another shape is only a comment. */
#include "spirv/assemble/assembler.h"

static bool take_text(const char **at, const char *expected) {
    bool is_there = starts_with(*at, expected);
    *at += is_there ? strlen(expected) : 0;
    return is_there;
}

static bool take_number(const char **at, uint32_t largest, uint32_t *number) {
    uint64_t value = 0;
    const char *first = *at;
    for (; is_digit(**at) && value <= largest; ++*at)
        value = value * 10 + (uint64_t)(**at - '0');
    bool is_there = *at != first && value <= largest;
    *number = is_there ? (uint32_t)value : *number;
    return is_there;
}

static bool take_generator(const char **at, uint32_t *generator) {
    if (take_text(at, "Unknown("))
        return take_number(at, UINT16_MAX, generator) && take_text(at, "); ");
    const grammar_entry *vendors = &ushi_spirv_entries[ushi_spirv_groups[GROUP_VENDOR].first];
    for (uint32_t i = 0; i < ushi_spirv_groups[GROUP_VENDOR].count; i++) {
        const char *rest = *at;
        if (!take_text(&rest, entry_name(&vendors[i])))
            continue;
        const char *tool = entry_name(find_value(GROUP_TOOL, vendors[i].value));
        if ((!tool || (take_text(&rest, " ") && take_text(&rest, tool))) && take_text(&rest, "; ")) {
            *generator = vendors[i].value;
            *at = rest;
            return true;
        }
    }
    return false;
}

static void read_generator(assembler *state, const char *at, listed_header *header) {
    uint32_t generator = 0, version = 0;
    const char *start = at;
    if (take_generator(&at, &generator) && take_number(&at, UINT16_MAX, &version))
        header->generator = generator << 16 | version;
    else if (may_warn(state))
        ushi_warn(state->job, offset_in_text(state, start),
                  "the generator is not a registered name and a version, so the module gets generator 0");
}

static void read_comment(assembler *state, const char *at, listed_header *header) {
    uint32_t minor = 0;
    if (take_text(&at, "; Version: ") && !header->version) {
        if (take_text(&at, "99 (provisional)"))
            header->version = PROVISIONAL_VERSION;
        else if (take_text(&at, "1.") && take_number(&at, UINT8_MAX, &minor))
            header->version = version_word(minor);
    } else if (take_text(&at, "; Generator: ")) {
        read_generator(state, at, header);
    } else if (take_text(&at, "; Bound: ")) {
        take_number(&at, UINT32_MAX, &header->bound);
    } else if (take_text(&at, "; Schema: ")) {
        take_number(&at, UINT32_MAX, &header->schema);
    }
}

static bool apply_environment(assembler *state, const char *environment, listed_header *header) {
    static const struct {
        char name[18];
        uint8_t minor;
    } environments[] = {{"spv1.0", 0},
                        {"spv1.1", 1},
                        {"spv1.2", 2},
                        {"spv1.3", 3},
                        {"spv1.4", 4},
                        {"spv1.5", 5},
                        {"spv1.6", 6},
                        {"vulkan1.0", 0},
                        {"vulkan1.1", 3},
                        {"vulkan1.1spv1.4", 4},
                        {"vulkan1.2", 5},
                        {"vulkan1.3", 6},
                        {"vulkan1.4", 6},
                        {"opencl1.2", 0},
                        {"opencl1.2embedded", 0},
                        {"opencl2.0", 0},
                        {"opencl2.0embedded", 0},
                        {"opencl2.1", 0},
                        {"opencl2.1embedded", 0},
                        {"opencl2.2", 2},
                        {"opencl2.2embedded", 2},
                        {"opengl4.0", 0},
                        {"opengl4.1", 0},
                        {"opengl4.2", 0},
                        {"opengl4.3", 0},
                        {"opengl4.5", 0}};
    if (header->version == PROVISIONAL_VERSION)
        return FAIL(state->job, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                    "a listing of provisional SPIR-V has other opcodes than any target environment");
    for (size_t i = 0; i < COUNT_OF(environments); i++) {
        if (equal_ignoring_case(environments[i].name, environment)) {
            header->version = version_word(environments[i].minor);
            return true;
        }
    }
    return FAIL(state->job, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                "expected a target environment such as spv1.3, vulkan1.1, vulkan1.1spv1.4, opencl2.2 or "
                "opengl4.5, but found '%.60s'",
                environment);
}

bool ushi_spirv_read_listed_header(assembler *state, const char *environment, listed_header *header) {
    *header = (listed_header){0};
    for (const char *at = state->source->start; *(at += strspn(at, " \t\r\n")) == ';';
         at += strcspn(at, "\n"))
        read_comment(state, at, header);
    if (!header->version)
        header->version = version_word(NEWEST_MINOR_VERSION);
    return !environment || apply_environment(state, environment, header);
}
