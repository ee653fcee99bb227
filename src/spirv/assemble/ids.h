/* Ids are numbered from 1 as their names first appear. Preserved numbers keep their places, and names fill
 * the gaps. Each `token` here starts with '%'. */
#ifndef USH_SPIRV_ASSEMBLE_IDS_H
#define USH_SPIRV_ASSEMBLE_IDS_H

#include "spirv/assemble/assembler.h"

bool ushi_spirv_begin_ids(assembler *state, uint32_t listed_bound);

static inline span name_in_token(span token) {
    return (span){token.data + 1, token.length - 1};
}

/* For a name that is not known yet, and whose place in `name_lookup` is `slot`. */
bool ushi_spirv_emit_new_id(assembler *state, span token, table_slot *slot, uint64_t hash);

typedef struct name_query {
    const string_entry *names;
    span token;
} name_query;

FORCE_INLINE bool name_matches(const void *key, uint32_t index) {
    const name_query *query = key;
    return query->names[index].length == query->token.length &&
           equal_padded(query->token, query->names[index].data);
}

FORCE_INLINE bool emit_id(assembler *state, span token) {
    uint32_t number = plain_number(name_in_token(token));
    if (number < state->number_count) {
        uint32_t *known = &state->by_number[number];
        state->last_id += !*known;
        return emit_word(state, *known = *known ? *known : state->last_id);
    }
    if (number != USH_NONE && state->preserves_numbers) {
        state->bound = MAX(state->bound, number + 1);
        return emit_word(state, number);
    }
    uint64_t hash = hash_padded(state->name_lookup.seed, token);
    table_slot *slot =
        table_locate(&state->name_lookup, hash, name_matches, &(name_query){state->names.items, token});
    return slot->index_plus_one ? emit_word(state, state->names.items[slot_index(slot)].value)
                                : ushi_spirv_emit_new_id(state, token, slot, hash);
}

bool ushi_spirv_emit_id(assembler *state, span token);

#endif
