/* Pairs the candidates of two lists, in rounds from the strongest evidence to the weakest. Each round is one
 * pass over a hash table, and candidates with equal keys are paired in order. */
#include "pipeline/diff/diff.h"

enum {
    BY_NAME = 1 << 0,
    BY_ALIAS = 1 << 1,
    BY_PLACE = 1 << 2,
    BY_SHAPE = 1 << 3,
    IF_OLD_IS_UNNAMED = 1 << 4,
    IF_NEW_IS_UNNAMED = 1 << 5
};

static const uint8_t rounds[] = {
    BY_NAME | BY_PLACE,           BY_NAME, BY_ALIAS, BY_PLACE | BY_SHAPE, BY_SHAPE | IF_OLD_IS_UNNAMED,
    BY_SHAPE | IF_NEW_IS_UNNAMED, BY_PLACE};

typedef struct match_key {
    const char *name;
    uint64_t place, shape;
} match_key;

typedef struct match_query {
    const candidate *items;
    uint32_t round;
    match_key key;
} match_query;

/* New candidates with one key form a list. The one in the table also holds the first that is unpaired. */
typedef struct key_chain {
    uint32_t next, first;
} key_chain;

static match_key key_of(const candidate *item, uint32_t round) {
    const char *name = round & BY_ALIAS ? item->alias : "";
    return (match_key){round & BY_NAME ? item->name : name, round & BY_PLACE ? item->place : 0,
                       round & BY_SHAPE ? item->shape : 0};
}

static bool has_key(const void *opaque, uint32_t index) {
    const match_query *query = opaque;
    match_key key = key_of(&query->items[index], query->round);
    return key.place == query->key.place && key.shape == query->key.shape &&
           names_agree(key.name, query->key.name);
}

/* NULL if the candidate takes no part in this round. */
static table_slot *locate(const table *known, match_query query, const candidate *item, int side,
                          uint64_t *hash) {
    query.key = key_of(item, query.round);
    if (item->partner || !query.key.name || query.key.place == NO_PLACE ||
        (item->name && query.round & (uint32_t)IF_OLD_IS_UNNAMED << side))
        return NULL;
    *hash = hash_mix(hash_mix(known->seed, query.key.place), query.key.shape);
    *hash = hash_bytes(*hash, query.key.name, significant_length(query.key.name));
    return table_locate(known, *hash, has_key, &query);
}

/* Gives how many pairs it made. */
static uint32_t match_round(table *known, key_chain *chains, candidates lists[2], uint32_t round) {
    match_query query = {.items = lists[NEW].items, .round = round};
    uint64_t hash;
    for (uint32_t i = lists[NEW].count; i--;) {
        table_slot *slot = locate(known, query, &lists[NEW].items[i], NEW, &hash);
        if (!slot)
            continue;
        chains[i] = (key_chain){USH_NONE, i};
        if (slot->index_plus_one) {
            chains[i].next = chains[slot_index(slot)].first;
            chains[slot_index(slot)].first = i;
        } else {
            table_fill(known, slot, hash, i);
        }
    }
    uint32_t made = 0;
    for (uint32_t i = 0; i < lists[OLD].count; i++) {
        const table_slot *slot = locate(known, query, &lists[OLD].items[i], OLD, &hash);
        uint32_t first = slot && slot->index_plus_one ? chains[slot_index(slot)].first : USH_NONE;
        if (first == USH_NONE)
            continue;
        chains[slot_index(slot)].first = chains[first].next;
        lists[OLD].items[i].partner = &lists[NEW].items[first];
        lists[NEW].items[first].partner = &lists[OLD].items[i];
        made++;
    }
    return made;
}

bool ushi_match(differ *self, candidates lists[2], bool may_change_shape) {
    uint32_t left = MIN(lists[OLD].count, lists[NEW].count);
    key_chain *chains = ARENA_ARRAY(self->scratch, key_chain, lists[NEW].count);
    table known;
    if (self->job->status || !ushi_table_init(&known, self->scratch, lists[NEW].count))
        return false;
    for (size_t i = 0; left && i < COUNT_OF(rounds) - !may_change_shape; i++) {
        memset(known.slots, 0, ((size_t)known.mask + 1) * sizeof *known.slots);
        known.count = 0;
        left -= match_round(&known, chains, lists, rounds[i]);
    }
    return !self->job->status;
}

void ushi_visit_matches(differ *self, const candidates lists[2], match_visitor *visit) {
    for (int side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < lists[side].count && !self->job->status; i++)
            if (side == OLD || !lists[side].items[i].partner)
                visit(self, &lists[side].items[i], side);
}
