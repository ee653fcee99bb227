/* The names that spirv-dis gives ids, each rendered once with its `%`. */
#ifndef USH_SPIRV_NAMES_H
#define USH_SPIRV_NAMES_H

#include "spirv/tracker.h"

/* A longer suggestion gives way to the id's number. A name adds a `%` and perhaps a suffix to this. */
enum { LONGEST_BASE_NAME = 256 };

typedef struct id_names {
    id_table spans; /* An id with an empty span is shown as its number. */
    text pool;
    string_set taken;    /* Without the plain numbers. An entry's value is the next suffix to try for it. */
    bool any_all_digits; /* Is there such a name in `taken`? */
} id_names;

bool ushi_spirv_names_init(id_names *names, arena *memory, const ush_spirv_header *header);

static inline char *put_id_number(char *at, uint32_t id) {
    *at = '%';
    return put_unsigned(at + 1, id);
}

static inline char *put_id(char *at, const id_table *spans, uint32_t id) {
    span name = *ID_FIND(spans, span, id);
    return LIKELY(name.length) ? put_span(at, name) : put_id_number(at, id);
}

void ushi_spirv_suggest_name(id_names *names, const ush_spirv_tracker *tracker, instruction inst,
                             const grammar_entry *entry);

/* Takes each instruction in order, once the tracker has checked it. */
FORCE_INLINE void name_ids(id_names *names, const ush_spirv_tracker *tracker, instruction inst,
                           const grammar_entry *entry) {
    if (!entry->result_word) {
        if (inst.opcode == OP_NAME || (inst.opcode == OP_DECORATE && word_at(inst, 2) == DECORATION_BUILT_IN))
            ushi_spirv_suggest_name(names, tracker, inst, entry);
    } else if (entry->opcode_class == USH_SPIRV_CLASS_TYPE ||
               entry->opcode_class == USH_SPIRV_CLASS_CONSTANT || names->any_all_digits) {
        ushi_spirv_suggest_name(names, tracker, inst, entry);
    } else {
        /* Most results have only their numbers for names. */
        uint32_t id = word_at(inst, entry->result_word);
        span *name = ID_CLAIM(&names->spans, span, id);
        if (name && !name->length) {
            names->pool.at = put_id_number(text_reserve(&names->pool), id);
            *name = text_take(&names->pool);
        }
    }
}

#endif
