/* The names that spirv-dis gives ids, each rendered once with its `%`. */
#ifndef USH_SPIRV_LIST_NAMES_H
#define USH_SPIRV_LIST_NAMES_H

#include "spirv/read/tracker.h"

/* An id whose name would be longer keeps its number. The `%` and any suffix come on top of this. */
enum { LONGEST_BASE_NAME = 256 };

typedef struct id_names {
    /* Each id in the array starts with its number, and an id beyond it with an empty span. Id 0 has an empty
     * one. */
    id_table spans;
    const char *numbers; /* Their text. */
    const stream *input;
    text pool;
    string_set taken;    /* Without the plain numbers. An entry's value is the next suffix to try for it. */
    bool any_all_digits; /* Is there such a name in `taken`? */
} id_names;

/* With `only_numbers`, no name may be suggested. */
bool ushi_spirv_names_init(id_names *names, const stream *input, bool only_numbers);

static inline char *put_id_number(char *at, uint32_t id) {
    *at = '%';
    return put_unsigned(at + 1, id);
}

static inline char *put_id(char *at, const id_table *spans, uint32_t id) {
    span name = *ID_FIND(spans, span, id);
    return LIKELY(name.length) ? put_span(at, name) : put_id_number(at, id);
}

/* Takes instructions in order, once the tracker has checked them. Unless `any_all_digits` is set, it needs
 * only those that the fast path (code.h) does not take. */
void ushi_spirv_name_ids(id_names *names, const ush_spirv_tracker *tracker, instruction inst,
                         const grammar_entry *entry);

#endif
