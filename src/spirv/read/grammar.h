/* The Khronos grammar as tables without pointers, which tools/generate_spirv_grammar.py writes.
 *
 * The opcodes, each enum kind and each extended set are groups of one kind of entry, sorted by value. */
#ifndef USH_SPIRV_READ_GRAMMAR_H
#define USH_SPIRV_READ_GRAMMAR_H

#include "base/text/text.h"
#include "spirv/read/opcodes.h"

/* A pattern lists an instruction's operands, one 16-bit item each, up to KIND_END:
 *
 *     bits 0-7   the kind
 *     bit 8      OPTIONAL
 *     bits 9-10  for the last item of a repeat, how many items to step back */
enum {
    KIND_END,
    KIND_TYPE,
    KIND_RESULT,
    KIND_ID,
    KIND_SET, /* The id of an import. */
    KIND_INTEGER,
    KIND_FLOAT,
    KIND_STRING,
    KIND_CONSTANT, /* A number of the result's type. */
    KIND_CASE,     /* A number of the selector's type. */
    KIND_EXTENDED,
    KIND_OPCODE,
    KIND_RAW,
    KIND_FIRST_ENUM,
    KIND_BITS = 0xff,
    OPTIONAL = 1 << 8,
    /* A repeat has one or two items. */
    BACK_SHIFT = 9,
    BACK_1 = 1 << BACK_SHIFT,
    BACK_2 = 2 << BACK_SHIFT
};

#define ENUM(group) (KIND_FIRST_ENUM + (group))

enum {
    IS_ENUM = 1,
    IS_MASK = 2,
    HAS_PARAMETERS = 4,
    IS_SET = 8,
    IS_NON_SEMANTIC = 16,
    LISTED_BY_NUMBER = 32
};

typedef struct grammar_group {
    uint16_t first, count, flags;
} grammar_group;

typedef struct grammar_entry {
    uint32_t value;
    uint32_t name;
    uint16_t pattern;
    uint16_t ids_end; /* The words after the result and before this one are all ids. */
    uint8_t name_length, group;
    uint8_t result_word; /* 0 for no result, or 2 if word 1 is the result's type. */
    uint8_t min_words;
    uint8_t opcode_class, flags;
} grammar_entry;

extern const grammar_group ushi_spirv_groups[];
/* The opcodes come first. Aliases come last, and only ushi_spirv_by_name leads to them. */
extern const grammar_entry ushi_spirv_entries[];
extern const uint16_t ushi_spirv_patterns[];
extern const char ushi_spirv_names[][NAME_ROW];
/* These hold an entry's index plus one, or zero. */
extern const uint16_t ushi_spirv_by_opcode[OPCODE_LIMIT];
extern const uint16_t ushi_spirv_by_name[NAME_HASH_SIZE];

/* Each lookup gives NULL for what the grammar lacks. */
static inline const grammar_entry *find_opcode(uint32_t opcode) {
    uint32_t index = opcode < OPCODE_LIMIT ? ushi_spirv_by_opcode[opcode] : 0;
    return index ? &ushi_spirv_entries[index - 1] : NULL;
}

const grammar_entry *ushi_spirv_search(uint32_t group, uint32_t value);

static inline const grammar_entry *find_value(uint32_t group, uint32_t value) {
    /* Most groups begin with a run of consecutive values. */
    const grammar_entry *first = &ushi_spirv_entries[ushi_spirv_groups[group].first];
    uint32_t guess = value - first->value;
    if (guess < ushi_spirv_groups[group].count && first[guess].value == value)
        return &first[guess];
    return ushi_spirv_search(group, value);
}

const grammar_entry *ushi_spirv_find_name(uint32_t group, const char *name, size_t length);

static inline const char *entry_name(const grammar_entry *entry) {
    return entry ? (const char *)ushi_spirv_names + entry->name : NULL;
}

static inline span entry_span(const grammar_entry *entry) {
    return (span){(const char *)ushi_spirv_names + entry->name, entry->name_length};
}

/* Fills in `vendor` and `tool`. Reading a header leaves them NULL, since reflection has no use for them. */
void ushi_spirv_name_generator(ush_spirv_header *header);

#endif
