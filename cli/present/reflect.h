/* The two forms of a reflection, and what they share. */
#ifndef CLI_PRESENT_REFLECT_H
#define CLI_PRESENT_REFLECT_H

#include "batch/batch.h"

/* Both forms write a shared type out at each use, except that what pointers point to is written once. */
typedef struct survey {
    const ush_reflection *reflection;
    const ush_type **targets; /* Of pointers, in the order in which they are met. */
    uint32_t target_count;
    uint32_t *target_numbers; /* By a type's index: its place in `targets`, or USH_NONE. */
    bool shares_structs;      /* JSON then has each struct's members once, in `structs`. */
} survey;

/* Refuses a reflection that is too large to write out. Free the survey either way. */
ush_status survey_reflection(const ush_reflection *reflection, bool shares_structs, survey *found,
                             ush_error *error);
void survey_free(survey *found);

/* The type itself, unless it is an array. */
static inline const ush_type *innermost_element(const ush_type *type) {
    while (type->kind == USH_TYPE_ARRAY && type->element)
        type = type->element;
    return type;
}

/* The members that a block's `members_used` speak of. */
static inline uint32_t block_member_count(const ush_block *block) {
    return block && block->type ? block->type->member_count : 0;
}

static inline bool has_stride(const ush_block *block) {
    return block->stride != USH_NONE && (block->stride || !block->size);
}

static inline bool is_stated(const uint32_t axes[3]) {
    return axes[0] || axes[1] || axes[2];
}

typedef const char *flag_namer(uint32_t flag);

/* It points into `short_text`, or else into memory that spelling_free releases. */
typedef struct spelling {
    char *text;
    char short_text[96];
} spelling;

const char *spell_type(spelling *spelt, const ush_type *type);
void spelling_free(spelling *spelt);

/* A specialization constant's value, in the fewest digits that give it back. */
void put_scalar(ush_buffer *out, const ush_type *type, ush_scalar value);

void put_reflection_tables(task *work, const survey *found);

#endif
