/* Ids are numbered from 1 as their names first appear. Preserved numbers keep their places, and names fill
 * the gaps. */
#include "spirv/assemble/assembler.h"

_Static_assert(sizeof(assembled_id) <= LARGEST_ID_RECORD, "it is an id's record");

bool ushi_spirv_begin_ids(assembler *state, uint32_t listed_bound) {
    /* These only size the tables. An id past them costs a hash. */
    enum { USUAL_BYTES_PER_ID = 32, MIN_BYTES_PER_ID = 8, BYTES_PER_NAME = 256, SPARE_IDS = 64 };
    arena *memory = &state->job->scratch;
    size_t size = (size_t)(state->source->end - state->source->start);
    size_t expected = listed_bound ? MIN(listed_bound, size / MIN_BYTES_PER_ID) : size / USUAL_BYTES_PER_ID;
    ush_spirv_header sizes = {.size = size, .id_bound = (uint32_t)expected + SPARE_IDS};
    state->number_count = state->preserves_numbers ? 0 : sizes.id_bound;
    state->by_number = ARENA_ZEROED(memory, uint32_t, state->number_count);
    return state->by_number && ushi_spirv_ids_init(&state->ids, memory, &sizes, sizeof(assembled_id)) &&
           ushi_table_init(&state->name_lookup, memory, (uint32_t)(size / BYTES_PER_NAME)) &&
           VECTOR_RESERVE(memory, &state->names, (uint32_t)(size / BYTES_PER_NAME));
}

/* The value of up to eight digits with no leading zero; else USH_NONE. */
FORCE_INLINE uint32_t plain_number(span name) {
    if (name.length - 1 >= 8 || *name.data < '1' || *name.data > '9')
        return USH_NONE;
    uint64_t digits = (load64(name.data) ^ EACH_BYTE('0')) << (64 - name.length * 8);
    if (((digits + EACH_BYTE(0x76)) | digits) & EACH_BYTE(0x80))
        return USH_NONE;
    /* Neighbours join into pairs, then fours, then all eight. */
    digits = (digits * 10 + (digits >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    digits = (digits * 100 + (digits >> 16)) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(digits * 10000 + (digits >> 32));
}

static span name_in_token(span token) {
    return (span){token.data + 1, token.length - 1};
}

static bool is_numeric(span name, uint32_t *id) {
    uint64_t value;
    if (!is_digit(*name.data) || ushi_spirv_parse_number(name, UNSIGNED_WORD, &value))
        return false;
    *id = (uint32_t)value;
    return true;
}

/* The first name needs to know every number in the text, so only a text with names is read twice. */
static bool take_numbers(assembler *state) {
    state->has_taken_numbers = true;
    for (token_reader reader = ushi_spirv_tokens_from(state->source->start); reader.token.length;
         next_token(&reader)) {
        uint32_t id;
        if (*reader.token.data != '%' || !is_numeric(name_in_token(reader.token), &id))
            continue;
        assembled_id *record = ID_CLAIM(&state->ids, assembled_id, id);
        if (!record)
            return false;
        record->roles |= TAKEN_BY_NUMBER;
    }
    return true;
}

static bool check_name(assembler *state, span token) {
    size_t at = 1;
    while (is_word_character(token.data[at]))
        at++;
    return (at > 1 && at == token.length) ||
           MALFORMED(state->job, offset_in_text(state, token.data + at),
                     "expected only letters, digits and '_' after the '%%' of an id, but found '%.*s'",
                     QUOTED(token));
}

static NO_INLINE bool add_name(assembler *state, span token, uint32_t *id) {
    if (!check_name(state, token) ||
        (state->preserves_numbers && !state->has_taken_numbers && !take_numbers(state)))
        return false;
    do
        *id = ++state->last_id;
    while (state->preserves_numbers && ID_FIND(&state->ids, assembled_id, *id)->roles & TAKEN_BY_NUMBER);
    return VECTOR_PUSH(&state->job->scratch, &state->names,
                       ((string_entry){token.data, (uint32_t)token.length, *id}));
}

typedef struct name_query {
    const string_entry *names;
    span token;
} name_query;

static inline bool name_matches(const void *key, uint32_t index) {
    const name_query *query = key;
    return query->names[index].length == query->token.length &&
           equal_padded(query->token, query->names[index].data);
}

FORCE_INLINE bool find_named_id(assembler *state, span token, uint32_t *id) {
    if (state->preserves_numbers && is_numeric(name_in_token(token), id))
        return true;
    uint64_t hash = hash_padded(state->name_lookup.seed, token);
    table_slot *slot =
        table_locate(&state->name_lookup, hash, name_matches, &(name_query){state->names.items, token});
    if (slot->index_plus_one) {
        *id = state->names.items[slot_index(slot)].value;
        return true;
    }
    if (!add_name(state, token, id))
        return false;
    table_fill(&state->name_lookup, slot, hash, state->names.count - 1);
    return !state->job->status;
}

FORCE_INLINE bool emit_id(assembler *state, span token) {
    uint32_t id = plain_number(name_in_token(token));
    if (id < state->number_count) {
        uint32_t *known = &state->by_number[id];
        state->last_id += !*known;
        id = *known = *known ? *known : state->last_id;
    } else if ((id == USH_NONE || !state->preserves_numbers) && !find_named_id(state, token, &id)) {
        return false;
    }
    state->bound = MAX(state->bound, id + 1);
    return emit_word(state, id);
}

bool ushi_spirv_emit_id(assembler *state, span token) {
    return emit_id(state, token);
}

/* Most of a listing passes through this loop, so it works on a copy of the reader that stays in registers. */
bool ushi_spirv_emit_leading_ids(assembler *state, span result, uint16_t *pattern) {
    token_reader reader = state->reader;
    uint32_t at = *pattern;
    for (;;) {
        uint32_t item = ushi_spirv_patterns[at], kind = item & KIND_BITS;
        if (kind == KIND_RESULT) {
            if (!emit_id(state, result))
                return false;
        } else if ((kind == KIND_ID || kind == KIND_TYPE) && *reader.token.data == '%' &&
                   *reader.next != '=') {
            if (!emit_id(state, reader.token))
                return false;
            next_token(&reader);
        } else {
            state->reader = reader;
            *pattern = (uint16_t)at;
            return true;
        }
        at += 1 - (item >> BACK_SHIFT);
    }
}
