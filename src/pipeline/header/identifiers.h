/* Turns any string into an identifier that C and C++ accept, and keeps those of one scope apart. */
#ifndef USH_PIPELINE_HEADER_IDENTIFIERS_H
#define USH_PIPELINE_HEADER_IDENTIFIERS_H

#include "base/table.h"

/* What a constant of the header states. Its name ends with the word for this. */
typedef enum constant_kind {
    CONSTANT_SET,
    CONSTANT_BINDING,
    CONSTANT_COUNT,
    CONSTANT_SIZE,
    CONSTANT_STRIDE,
    CONSTANT_OFFSET,
    CONSTANT_LENGTH,
    CONSTANT_SHIFT,
    CONSTANT_MASK,
    CONSTANT_ID,
    CONSTANT_WORKGROUP_X,
    CONSTANT_WORKGROUP_Y,
    CONSTANT_WORKGROUP_Z
} constant_kind;

const char *ushi_constant_suffix(constant_kind kind);

/* If an allocation fails, the job fails and the calls below give "". */
typedef struct namer {
    arena *memory;
    string_set reserved;
    uint32_t numbers_passed; /* The last numeric suffix skipped because an outer scope had taken it. */
} namer;

typedef struct name_scope {
    string_set taken;
    const struct name_scope *outer; /* Its names are avoided too. */
} name_scope;

bool ushi_namer_init(namer *names, arena *memory);

/* Reduces a name to ASCII letters and digits with single underscores between them, and bounds its length.
 * The result may be empty, or start with a digit. NULL gives "". */
const char *ushi_clean_name(namer *names, const char *name);
/* Joins two names with one underscore, unless either is empty. */
const char *ushi_join_names(namer *names, const char *first, const char *second);
/* "member" and 3 give "member3". */
const char *ushi_numbered_name(namer *names, const char *word, uint64_t number);
/* "lightData" gives "LIGHT_DATA". */
const char *ushi_macro_case(namer *names, const char *clean);

/* Takes a clean name as it is, if it is neither reserved nor taken. */
bool ushi_claim_exactly(namer *names, name_scope *scope, const char *clean);
/* Takes a clean name or the nearest free one: "class" gives "class_", and a second "x" gives "x_2". */
const char *ushi_claim_name(namer *names, name_scope *scope, const char *clean);
/* The same for a part of a name, which may be a reserved word. */
const char *ushi_claim_stem(namer *names, name_scope *scope, const char *clean);

#endif
