#include "pipeline/check/locations.h"

/* A step is a location, element or member past a varying's first. Devices have a few dozen locations. */
enum { MAX_LOCATION_STEPS = 1 << 14 };

uint32_t ushi_first_component(const varying *placed) {
    return placed->variable->component < COMPONENT_COUNT ? placed->variable->component : 0;
}

uint64_t ushi_end_location(const varying *placed) {
    return (uint64_t)placed->variable->location + MAX(placed->variable->location_count, 1);
}

location_space ushi_location_space(const varying *placed) {
    if (placed->flags & USH_VARIABLE_PATCH)
        return SPACE_PATCH;
    return placed->is_second_source ? SPACE_SECOND_SOURCE : SPACE_USUAL;
}

static uint64_t component_key(location_space space, uint32_t location, uint32_t component) {
    return (uint64_t)(space * COMPONENT_COUNT + component) << 32 | location;
}

const location_piece *ushi_piece_at(const location_map *map, location_space space, uint32_t location,
                                    uint32_t component) {
    uint32_t number = ushi_key_map_get(&map->numbers, component_key(space, location, component));
    return number == USH_NONE ? NULL : &map->pieces.items[number];
}

/* Its functions return false if the rest of the varying cannot be mapped. */
typedef struct location_walk {
    location_map *map;
    varying *owner;
    uint32_t location; /* The next one. */
} location_walk;

static bool may_map_part(location_walk *walk, uint64_t part) {
    return !part || budget_try(&walk->map->budget, 1);
}

static bool add_piece(location_walk *walk, const ush_type *type, uint32_t first, uint32_t end) {
    location_map *map = walk->map;
    arena *memory = map->check->scratch;
    location_piece piece = {walk->owner, type, walk->location, first, end};
    if (walk->location == USH_NONE || !VECTOR_PUSH(memory, &map->pieces, piece))
        return false;
    for (uint32_t component = first; component < end; component++) {
        uint64_t key = component_key(ushi_location_space(walk->owner), walk->location, component);
        if (ushi_key_map_get(&map->numbers, key) == USH_NONE &&
            !ushi_key_map_set(&map->numbers, memory, key, map->pieces.count - 1))
            return false;
    }
    walk->location++;
    return true;
}

/* A 16-bit number takes a whole component. A 64-bit one takes two, so a long vector of them runs on into the
 * next location. */
static bool map_vector(location_walk *walk, const ush_type *type, uint32_t length) {
    uint64_t count = MAX((uint64_t)length << (type->width > 32), 1);
    uint32_t first = ushi_first_component(walk->owner);
    for (uint64_t done = 0; done < count; done += COMPONENT_COUNT)
        if (!may_map_part(walk, done) ||
            !add_piece(walk, type, first, (uint32_t)MIN(first + count - done, COMPONENT_COUNT)))
            return false;
    return true;
}

static bool map_type(location_walk *walk, const ush_type *type, uint32_t depth) {
    if (!within_nesting_limit(walk->map->check->job, depth, USH_NO_OFFSET, "types"))
        return false;
    switch (type->kind) {
    case USH_TYPE_ARRAY:
        /* Of an array whose length is not known, only the first element is sure to be there. */
        for (uint32_t i = 0; i < type->length; i++)
            if (!may_map_part(walk, i) || !map_type(walk, type->element, depth + 1) ||
                type->length == USH_NONE)
                return false;
        return true;
    case USH_TYPE_STRUCT:
        for (uint32_t i = 0; i < type->member_count; i++)
            if (!may_map_part(walk, i) || !map_type(walk, type->members[i]->type, depth + 1))
                return false;
        return true;
    case USH_TYPE_MATRIX:
        for (uint32_t i = 0; i < type->columns; i++)
            if (!may_map_part(walk, i) || !map_vector(walk, type, type->rows))
                return false;
        return true;
    default: return map_vector(walk, type, type->scalar == USH_SCALAR_NONE ? 1 : type->columns);
    }
}

bool ushi_map_locations(location_map *map, const varyings *list) {
    map->budget = make_budget(map->check->job, USH_NO_OFFSET, MAX_LOCATION_STEPS);
    map->first_unmapped = USH_NONE;
    for (uint32_t i = 0; i < list->count && !map->check->job->status; i++) {
        varying *mapped = &list->items[i];
        location_walk walk = {map, mapped, mapped->variable->location};
        mapped->first_piece = map->pieces.count;
        mapped->is_cut_short = walk.location != USH_NONE && !map_type(&walk, mapped->type, 0);
        mapped->end_piece = map->pieces.count;
        if (mapped->is_cut_short)
            map->first_unmapped = MIN(map->first_unmapped, walk.location);
    }
    return !map->check->job->status;
}

bool ushi_same_components(const ush_type *a, const ush_type *b) {
    return a->scalar != USH_SCALAR_NONE && a->scalar == b->scalar && a->width == b->width;
}

/* A seeded hash of the type's structure. Each type is visited once, however many structs hold it. */
static uint64_t shape_of(location_map *map, const ush_type *type, uint32_t depth) {
    const checker *check = map->check;
    if (check->job->status || !within_nesting_limit(check->job, depth, USH_NO_OFFSET, "types"))
        return 0;
    uint32_t number = ushi_key_map_get(&map->shape_numbers, (uintptr_t)type);
    if (number != USH_NONE)
        return map->shapes.items[number];
    uint32_t facts[] = {type->kind,    type->scalar, type->width,       type->rows,
                        type->columns, type->length, type->member_count};
    uint64_t shape = hash_bytes(check->job->hash_seed, facts, sizeof facts);
    if (type->kind == USH_TYPE_ARRAY)
        shape = hash_mix(hash_mix(shape, 1), shape_of(map, type->element, depth + 1));
    for (uint32_t i = 0; i < type->member_count; i++)
        shape = hash_mix(hash_mix(shape, 1), shape_of(map, type->members[i]->type, depth + 1));
    if (VECTOR_PUSH(check->scratch, &map->shapes, shape))
        ushi_key_map_set(&map->shape_numbers, check->scratch, (uintptr_t)type, map->shapes.count - 1);
    return shape;
}

bool ushi_same_shape(location_map *map, const varying *a, const varying *b) {
    return shape_of(map, a->type, 0) == shape_of(map, b->type, 0);
}
