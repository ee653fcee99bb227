/* A hash table of indexes. The caller keeps the keys, and says whether an index matches one. */
#ifndef USH_BASE_TABLE_H
#define USH_BASE_TABLE_H

#include "base/job.h"

typedef struct table_slot {
    uint32_t hash;
    uint32_t index_plus_one; /* Zero in an empty slot. */
} table_slot;

typedef struct table {
    table_slot *slots;
    uint32_t mask, count;
    uint64_t seed;
    arena *memory;
} table;

static inline uint64_t hash_mix(uint64_t state, uint64_t word) {
    uint128 product = multiply_128(state ^ word, UINT64_C(0xd6e8feb86659fd93));
    return product.low ^ product.high;
}

static inline uint64_t hash_bytes(uint64_t state, const void *data, size_t size) {
    const uint8_t *bytes = data;
    state += size * UINT64_C(0x9e3779b97f4a7c15);
    if (size >= 8) {
        /* The last load overlaps the one before it, so that no tail is left. */
        for (size_t at = 0; at + 8 < size; at += 8)
            state = hash_mix(state, load64(bytes + at));
        return hash_mix(state, load64(bytes + size - 8));
    }
    if (size >= 4)
        return hash_mix(state, load32(bytes) | (uint64_t)load32(bytes + size - 4) << 32);
    return hash_mix(state,
                    size ? bytes[0] | (uint32_t)bytes[size / 2] << 8 | (uint32_t)bytes[size - 1] << 16 : 0);
}

bool ushi_table_init(table *map, arena *memory, uint32_t expected_count);
void ushi_table_grow(table *map, table_slot *newest);

typedef bool table_matcher(const void *key, uint32_t index);

/* The slot that holds the key, or the empty one where it belongs. */
FORCE_INLINE table_slot *table_locate(const table *map, uint64_t hash, table_matcher *matches,
                                      const void *key) {
    for (uint32_t at = (uint32_t)hash;; at++) {
        table_slot *slot = &map->slots[at & map->mask];
        if (!slot->index_plus_one || (slot->hash == (uint32_t)hash && matches(key, slot->index_plus_one - 1)))
            return slot;
    }
}

/* USH_NONE for an empty slot. */
static inline uint32_t slot_index(const table_slot *slot) {
    return slot->index_plus_one - 1;
}

/* Fills the empty slot that table_locate gave. */
static inline void table_fill(table *map, table_slot *slot, uint64_t hash, uint32_t index) {
    *slot = (table_slot){(uint32_t)hash, index + 1};
    if (UNLIKELY(++map->count > map->mask / 2))
        ushi_table_grow(map, slot);
}

/* A map from 64-bit keys to indexes. All zeros is an empty map. */
typedef struct key_entry {
    uint64_t key;
    uint32_t value;
} key_entry;

typedef struct key_map {
    table lookup;
    VECTOR(key_entry) entries;
} key_map;

/* USH_NONE if the key is absent. */
uint32_t ushi_key_map_get(const key_map *map, uint64_t key);
bool ushi_key_map_set(key_map *map, arena *memory, uint64_t key, uint32_t value);

/* A set of strings, each numbered as it arrives. It borrows their bytes. All zeros is an empty set. */
typedef struct string_entry {
    const char *data;
    uint32_t length;
    uint32_t value; /* For the caller; zero at first. */
} string_entry;

typedef struct string_set {
    table lookup;
    VECTOR(string_entry) entries;
} string_set;

bool ushi_string_set_reserve(string_set *set, arena *memory, uint32_t expected_count);
/* USH_NONE if the string is absent. */
uint32_t ushi_string_set_find(const string_set *set, const char *data, size_t length);
/* The string's number, which is the old count if it is new; USH_NONE on failure. */
uint32_t ushi_string_set_add(string_set *set, arena *memory, const char *data, size_t length);

#endif
