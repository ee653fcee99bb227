#include "base/table.h"

bool ushi_table_init(table *map, arena *memory, uint32_t expected_count) {
    uint64_t size = UINT64_C(4) << highest_bit(expected_count | 4);
    table_slot *slots = ARENA_ZEROED(memory, table_slot, size);
    if (!slots)
        return false;
    *map = (table){slots, (uint32_t)(size - 1), 0, memory->job->hash_seed, memory};
    return true;
}

void ushi_table_grow(table *map, table_slot *newest) {
    uint32_t mask = map->mask * 2 + 1;
    table_slot *slots = ARENA_ZEROED(map->memory, table_slot, (uint64_t)mask + 1);
    if (!slots) {
        /* The job has failed. Forget the newest key, so that the table never fills and probes still end. */
        newest->index_plus_one = 0;
        map->count--;
        return;
    }
    for (uint32_t old = 0; old <= map->mask; old++) {
        if (!map->slots[old].index_plus_one)
            continue;
        uint32_t at = map->slots[old].hash;
        while (slots[at & mask].index_plus_one)
            at++;
        slots[at & mask] = map->slots[old];
    }
    map->slots = slots;
    map->mask = mask;
}

typedef struct key_query {
    const key_entry *entries;
    uint64_t key;
} key_query;

static bool key_matches(const void *opaque, uint32_t index) {
    const key_query *query = opaque;
    return query->entries[index].key == query->key;
}

static table_slot *locate_key(const key_map *map, uint64_t key, uint64_t *hash) {
    key_query query = {map->entries.items, key};
    *hash = hash_mix(map->lookup.seed, key);
    return table_locate(&map->lookup, *hash, key_matches, &query);
}

uint32_t ushi_key_map_get(const key_map *map, uint64_t key) {
    uint64_t hash;
    uint32_t index = map->entries.count ? slot_index(locate_key(map, key, &hash)) : USH_NONE;
    return index == USH_NONE ? USH_NONE : map->entries.items[index].value;
}

bool ushi_key_map_set(key_map *map, arena *memory, uint64_t key, uint32_t value) {
    if ((!map->lookup.slots && !ushi_table_init(&map->lookup, memory, 16)) ||
        !VECTOR_RESERVE(memory, &map->entries, map->entries.count ? 1U : 24U))
        return false;
    uint64_t hash;
    table_slot *slot = locate_key(map, key, &hash);
    uint32_t index = slot_index(slot);
    if (index == USH_NONE) {
        index = map->entries.count++;
        table_fill(&map->lookup, slot, hash, index);
    }
    map->entries.items[index] = (key_entry){key, value};
    return !memory->job->status;
}

typedef struct string_query {
    const string_entry *entries;
    const char *data;
    size_t length;
} string_query;

static bool string_matches(const void *opaque, uint32_t index) {
    const string_query *query = opaque;
    const string_entry *entry = &query->entries[index];
    return entry->length == query->length && memcmp(entry->data, query->data, query->length) == 0;
}

FORCE_INLINE table_slot *locate_string(const string_set *set, const char *data, size_t length,
                                       uint64_t *hash) {
    string_query query = {set->entries.items, data, length};
    *hash = hash_bytes(set->lookup.seed, data, length);
    return table_locate(&set->lookup, *hash, string_matches, &query);
}

bool ushi_string_set_reserve(string_set *set, arena *memory, uint32_t expected_count) {
    return (set->lookup.slots || ushi_table_init(&set->lookup, memory, expected_count)) &&
           VECTOR_RESERVE(memory, &set->entries, expected_count);
}

uint32_t ushi_string_set_find(const string_set *set, const char *data, size_t length) {
    uint64_t hash;
    return set->entries.count ? slot_index(locate_string(set, data, length, &hash)) : USH_NONE;
}

uint32_t ushi_string_set_add(string_set *set, arena *memory, const char *data, size_t length) {
    if (UNLIKELY(!set->lookup.slots || !VECTOR_FITS(&set->entries, 1)) &&
        !ushi_string_set_reserve(set, memory, 1))
        return USH_NONE;
    uint64_t hash;
    table_slot *slot = locate_string(set, data, length, &hash);
    if (slot->index_plus_one)
        return slot_index(slot);
    uint32_t index = set->entries.count++;
    set->entries.items[index] = (string_entry){data, (uint32_t)length, 0};
    table_fill(&set->lookup, slot, hash, index);
    return index;
}
