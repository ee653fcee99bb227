/* Lookups in the full grammar tables, by value and by name. */
#include "spirv/read/grammar.h"

const grammar_entry *ushi_spirv_search(uint32_t group, uint32_t value) {
    const grammar_entry *entry = &ushi_spirv_entries[ushi_spirv_groups[group].first];
    /* The common decorations and built-ins lie just after a gap or two. */
    for (uint32_t gaps = 1, guess = value - entry->value; gaps <= 3; gaps++)
        if (guess - gaps < ushi_spirv_groups[group].count && entry[guess - gaps].value == value)
            return &entry[guess - gaps];
    for (uint32_t count = ushi_spirv_groups[group].count; count > 1; count -= count / 2)
        entry += entry[count / 2].value <= value ? count / 2 : 0;
    return entry->value == value ? entry : NULL;
}

const grammar_entry *ushi_spirv_find_name(uint32_t group, const char *name, size_t length) {
    /* FNV-1a, as in the generator. */
    uint32_t hash = 0x811c9dc5 + group;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)name[i]) * 0x01000193;
    for (uint32_t at = hash ^ hash >> 16; ushi_spirv_by_name[at % NAME_HASH_SIZE]; at++) {
        const grammar_entry *entry = &ushi_spirv_entries[ushi_spirv_by_name[at % NAME_HASH_SIZE] - 1];
        if (entry->group == group && entry->name_length == length &&
            memcmp(entry_span(entry).data, name, length) == 0)
            return entry;
    }
    return NULL;
}

void ushi_spirv_name_generator(ush_spirv_header *header) {
    /* The registry of generators is younger than the provisional encoding. */
    if (header->provisional)
        return;
    header->vendor = entry_name(find_value(GROUP_VENDOR, header->generator));
    header->tool = entry_name(find_value(GROUP_TOOL, header->generator));
}

/* The helpers below take USH_NONE for a group, and find nothing in it. */
static uint32_t value_in(uint32_t group, const char *name) {
    const grammar_entry *entry =
        group != USH_NONE && name ? ushi_spirv_find_name(group, name, strlen(name)) : NULL;
    return entry ? entry->value : USH_NONE;
}

static const char *name_of(uint32_t group, uint32_t value) {
    return group != USH_NONE ? entry_name(find_value(group, value)) : NULL;
}

static uint32_t enum_group(const char *kind) {
    uint32_t group = value_in(GROUP_GROUP, kind);
    return group != USH_NONE && ushi_spirv_groups[group].flags & (IS_ENUM | IS_MASK) ? group : USH_NONE;
}

static uint32_t set_group(const char *set) {
    uint32_t group = set ? ushi_spirv_find_set(set) : SET_UNKNOWN;
    return group <= LAST_SET ? group : USH_NONE;
}

const char *ush_spirv_opcode_name(uint32_t opcode) {
    return entry_name(find_opcode(opcode));
}

uint32_t ush_spirv_opcode_value(const char *name) {
    return value_in(GROUP_OP, name);
}

const char *ush_spirv_enum_name(const char *kind, uint32_t value) {
    return name_of(enum_group(kind), value);
}

uint32_t ush_spirv_enum_value(const char *kind, const char *name) {
    return value_in(enum_group(kind), name);
}

const char *ush_spirv_extended_name(const char *set, uint32_t number) {
    return name_of(set_group(set), number);
}

uint32_t ush_spirv_extended_value(const char *set, const char *name) {
    return value_in(set_group(set), name);
}
