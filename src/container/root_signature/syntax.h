/* The words of HLSL's root signature language, as tables that printing and parsing can both follow. */
#ifndef USH_CONTAINER_ROOT_SIGNATURE_SYNTAX_H
#define USH_CONTAINER_ROOT_SIGNATURE_SYNTAX_H

#include "base/bytes.h"
#include "unshade/parts.h"

typedef enum root_value_kind {
    ROOT_NUMBER,
    ROOT_FLOAT,
    ROOT_ENUM,
    ROOT_FLAGS,
    ROOT_REGISTER
} root_value_kind;

/* One `keyword = value`, or the register. */
typedef struct root_argument {
    const char *keyword;
    size_t member; /* Of 32 bits, in the clause's struct. */
    root_value_kind kind;
    uint32_t default_bits;
    bool is_required;
    ush_d3d_enum names;
    /* What comes before the upper-case name of an enum's value; for a number, the word for USH_NONE. */
    const char *word;
} root_argument;

/* Such as `CBV(...)`. */
typedef struct root_clause {
    const char *keyword;
    char register_letter;
    const root_argument *arguments;
    size_t argument_count;
} root_clause;

/* By ush_root_parameter_kind, and by ush_range_kind. */
extern const root_clause ushi_root_parameter_clauses[USH_ROOT_UAV + 1],
    ushi_root_range_clauses[USH_RANGE_SAMPLER + 1];
extern const root_clause ushi_root_sampler_clause, ushi_root_flags_clause;

#endif
