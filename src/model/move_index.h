/* The subjects of a rebind, by their names and slots. */
#ifndef USH_MODEL_MOVE_INDEX_H
#define USH_MODEL_MOVE_INDEX_H

#include "base/table.h"
#include "model/rebind.h"

/* Many things can share a struct, so a move chooses by a struct's name only if it chooses nothing otherwise.
 * Last, a name such as "c4" chooses a Direct3D 9 register. */
typedef enum name_rule { BY_OWN_NAME, BY_STRUCT_NAME, BY_REGISTER_NAME, NAME_RULE_COUNT } name_rule;

enum { KEY_SET = 1, KEY_BINDING = 2, KEY_OWN_NAME = 4, KEY_STRUCT_NAME = 8, KEY_KINDS = 12 };

/* The subjects that have one key form a list, in order. */
typedef struct subject_lists {
    key_map firsts;
    uint32_t *next;
} subject_lists;

/* All zeros at first, but for the first four. */
typedef struct move_index {
    job *job;
    const move_subject *subjects;
    size_t stride; /* In bytes, since a subject may be inside a larger record. */
    uint32_t count;
    subject_lists by_parts[KEY_KINDS]; /* Each is made when a move first needs it. */
} move_index;

/* The next subject after `last` that the move chooses. USH_NONE starts, and is the end or a failure. */
uint32_t ushi_next_chosen(move_index *index, const ush_move *move, name_rule rule, uint32_t last);

#endif
