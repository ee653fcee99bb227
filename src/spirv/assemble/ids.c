#include "spirv/assemble/ids.h"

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
    for (unsigned step = 8; step == 8; at += step) {
        uint64_t whole = load64(token.data + at), low = whole & EACH_BYTE(0x7f);
        uint64_t allowed = bytes_between(low | EACH_BYTE(0x20), 'a', 'z') | bytes_between(low, '0', '9') |
                           bytes_between(low, '_', '_');
        uint64_t others = (~allowed | whole) & EACH_BYTE(0x80);
        step = others ? lowest_bit(others) / 8 : 8;
    }
    return (at > 1 && at == token.length) ||
           MALFORMED(state->job, offset_in_text(state, token.data + at),
                     "expected only letters, digits and '_' after the '%%' of an id, but found '%.*s'",
                     QUOTED(token));
}

static bool add_name(assembler *state, span token, uint32_t *id) {
    if (!check_name(state, token) ||
        (state->preserves_numbers && !state->has_taken_numbers && !take_numbers(state)))
        return false;
    do
        *id = ++state->last_id;
    while (state->preserves_numbers && ID_FIND(&state->ids, assembled_id, *id)->roles & TAKEN_BY_NUMBER);
    return VECTOR_PUSH(&state->job->scratch, &state->names,
                       ((string_entry){token.data, (uint32_t)token.length, *id}));
}

bool ushi_spirv_emit_new_id(assembler *state, span token, table_slot *slot, uint64_t hash) {
    uint32_t id = 0;
    if (state->preserves_numbers && is_numeric(name_in_token(token), &id))
        state->bound = MAX(state->bound, id + 1);
    else if (add_name(state, token, &id))
        table_fill(&state->name_lookup, slot, hash, state->names.count - 1);
    return !state->job->status && emit_word(state, id);
}

bool ushi_spirv_emit_id(assembler *state, span token) {
    return emit_id(state, token);
}
