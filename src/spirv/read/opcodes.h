/* The small part of the grammar that reflection needs, which tools/generate_spirv_grammar.py writes.
 *
 * Nothing here refers to the full tables of grammar.h, so a program that only reflects does not link them. */
#ifndef USH_SPIRV_READ_OPCODES_H
#define USH_SPIRV_READ_OPCODES_H

#include "base/arena.h"
#include "spirv/generated/grammar_constants.h"
#include "unshade/spirv.h"

enum {
    OPENS_TYPES = 1, /* A commented listing puts the heading of the types before the first such opcode. */
    HANDLES_RESOURCES = 2, /* It can take or give a pointer, a handle or a struct; or it discards. */
    HANDLES_BY_TYPE = 4    /* Likewise, but only if its result is one of those. */
};

typedef struct opcode_traits {
    uint16_t ids_end;    /* The words after the result and before this one are all ids. */
    uint8_t result_word; /* 0 for no result, or 2 if word 1 is the result's type. */
    uint8_t min_words, opcode_class, flags;
} opcode_traits;

/* Many opcodes share their traits. The index holds a row number plus one for each core opcode, and then for
 * each vendor opcode. */
extern const opcode_traits ushi_spirv_traits[];
extern const uint8_t ushi_spirv_traits_index[CORE_OPCODES + OPCODE_LIMIT - FIRST_VENDOR_OPCODE];

/* NULL for an opcode that the grammar lacks. */
static inline const opcode_traits *find_traits(uint32_t opcode) {
    if (UNLIKELY(opcode >= CORE_OPCODES)) {
        if (opcode < FIRST_VENDOR_OPCODE || opcode >= OPCODE_LIMIT)
            return NULL;
        opcode -= FIRST_VENDOR_OPCODE - CORE_OPCODES;
    }
    uint32_t row = ushi_spirv_traits_index[opcode];
    return row ? &ushi_spirv_traits[row - 1] : NULL;
}

/* A core opcode's traits, in the form that lets the fast path of code.h run without branches. */
typedef struct opcode_shape {
    uint32_t min_words; /* More than any instruction has, unless the fast path takes the opcode. */
    uint8_t result_word;
    int8_t result_mask, type_mask; /* All ones if it has a result, and a result type. */
    uint8_t flags;
} opcode_shape;

extern const opcode_shape ushi_spirv_shapes[CORE_OPCODES];

/* A module's sections, in the order of the SPIR-V Specification's section 2.4, "Logical Layout of a Module".
 */
typedef enum layout_section {
    LAYOUT_CAPABILITIES,
    LAYOUT_EXTENSIONS,
    LAYOUT_IMPORTS,
    LAYOUT_MEMORY_MODEL,
    LAYOUT_MODES,
    LAYOUT_DEBUG,
    LAYOUT_ANNOTATIONS,
    LAYOUT_DECLARATIONS,
    LAYOUT_FUNCTIONS,
    LAYOUT_UNKNOWN
} layout_section;

/* The first section in which the opcode can come. LAYOUT_UNKNOWN for function code and unknown opcodes. */
layout_section ushi_spirv_section_of(uint32_t opcode);

/* ---- The names that a reflection shows ---- */

typedef struct named_value {
    uint16_t value, name; /* The name is an offset in ushi_spirv_listed_names. */
} named_value;

typedef struct name_list {
    const named_value *values; /* Sorted by value. */
    uint32_t count;
    bool is_packed;
} name_list;

/* The names from extensions are many and long, and seldom needed. In a packed list, a byte from 128 up stands
 * for one of the shared words. */
extern const uint8_t ushi_spirv_listed_names[];
extern const char ushi_spirv_shared_words[];
extern const uint16_t ushi_spirv_shared_word_starts[]; /* With one more, for the end of the last word. */
extern const name_list ushi_spirv_capability_names, ushi_spirv_builtin_names, ushi_spirv_image_format_names;
extern const name_list
    ushi_spirv_declaration_names; /* The opcodes of types, constants, decorations and the like. */

/* NULL if the list lacks the value. Only a packed list needs `memory`, to hold the name. */
const char *ushi_spirv_name_in(arena *memory, const name_list *list, uint32_t value);

/* ---- Extended instruction sets ---- */

/* What an import is when it is none of the grammar's sets. */
enum { SET_UNKNOWN = 0xfe, SET_UNKNOWN_NON_SEMANTIC = 0xff };

/* From FIRST_SET to LAST_SET. A name that ends in a dot matches any version. */
extern const char ushi_spirv_set_names[][SET_NAME_SIZE];

/* The group of the set with this import name, or one of the two values above. */
uint8_t ushi_spirv_find_set(const char *name);

/* The extended instructions that have a literal among their operands, and how many ids come before it. Debug
 * and non-semantic sets are left out. A row of zeros ends the table. */
typedef struct first_literal {
    uint8_t set, number, id_count;
} first_literal;

extern const first_literal ushi_spirv_first_literals[];

#endif
