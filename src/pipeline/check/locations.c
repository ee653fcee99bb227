#include "pipeline/check/locations.h"

#include "pipeline/placement.h"

#include <stdlib.h>

/* Unless inputs overlap, each output is counted once, and no device has nearly this many locations. */
enum { COMPONENT_COUNT = 4, MAX_SPANNED_OUTPUTS = 1 << 16 };

uint32_t ushi_first_component(const varying *placed) {
    return placed->variable->component < COMPONENT_COUNT ? placed->variable->component : 0;
}

/* A 16-bit number takes a whole component, and a 64-bit one takes two. */
static uint32_t end_component(const varying *placed) {
    const ush_type *type = without_arrays(placed->type);
    if (type->scalar == USH_SCALAR_NONE)
        return COMPONENT_COUNT;
    uint64_t count = (uint64_t)(type->kind == USH_TYPE_MATRIX ? type->rows : type->columns)
                     << (type->width > 32);
    return (uint32_t)MIN(ushi_first_component(placed) + MAX(count, 1), COMPONENT_COUNT);
}

static uint64_t end_location(const varying *placed) {
    return (uint64_t)placed->variable->location + MAX(placed->variable->location_count, 1);
}

static uint64_t lane_start(uint32_t rate, uint32_t component, uint32_t location) {
    return (uint64_t)(rate * COMPONENT_COUNT + component) << 32 | location;
}

static int compare_lanes(const void *left, const void *right) {
    const lane *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->output < b->output) - (a->output > b->output);
}

bool ushi_map_outputs(location_map *map) {
    const stage_link *link = map->link;
    map->budget = make_budget(link->check->job, USH_NO_OFFSET, MAX_SPANNED_OUTPUTS);
    for (uint32_t i = 0; i < link->outputs.count; i++) {
        varying *output = &link->outputs.items[i];
        for (uint32_t at = ushi_first_component(output);
             !output->variable->builtin && at < end_component(output); at++) {
            lane added = {lane_start(output->flags & RATE_FLAGS, at, output->variable->location), output};
            if (!VECTOR_PUSH(link->check->scratch, &map->lanes, added))
                return false;
        }
    }
    if (map->lanes.count)
        qsort(map->lanes.items, map->lanes.count, sizeof(lane), compare_lanes);
    return true;
}

static varying *output_at(const location_map *map, uint32_t rate, uint32_t component, uint32_t location) {
    uint64_t wanted = lane_start(rate, component, location);
    uint32_t low = 0, high = map->lanes.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (map->lanes.items[middle].start <= wanted)
            low = middle + 1;
        else
            high = middle;
    }
    const lane *found = low ? &map->lanes.items[low - 1] : NULL;
    return found && found->start >> 32 == wanted >> 32 && location < end_location(found->output)
               ? found->output
               : NULL;
}

varying *ushi_find_output(const location_map *map, const varying *input, uint32_t rate) {
    varying *output = NULL;
    for (uint32_t at = ushi_first_component(input); !output && at < end_component(input); at++)
        output = output_at(map, rate, at, input->variable->location);
    return output;
}

bool ushi_same_components(const varying *a, const varying *b) {
    const ush_type *first = without_arrays(a->type), *second = without_arrays(b->type);
    return first->scalar != USH_SCALAR_NONE && first->scalar == second->scalar &&
           first->width == second->width;
}

static bool gather_lane(location_map *map, const varying *input, uint32_t component) {
    uint64_t at = input->variable->location, end = MIN(end_location(input), USH_NONE);
    bool is_alike = true;
    do {
        varying *output = output_at(map, input->flags & RATE_FLAGS, component, (uint32_t)at);
        if (!output)
            return false;
        output->is_handled = true;
        is_alike &= ushi_same_components(output, input);
        at = end_location(output);
    } while (at < end && budget_try(&map->budget, 1));
    return is_alike && at >= end;
}

bool ushi_gather_components(location_map *map, const varying *input) {
    bool has_all = true;
    for (uint32_t at = ushi_first_component(input); at < end_component(input); at++)
        has_all &= gather_lane(map, input, at);
    return has_all;
}

/* A seeded hash of the type's structure. Each type is visited once, however many structs hold it. */
static uint64_t shape_of(location_map *map, const ush_type *type, uint32_t depth) {
    const checker *check = map->link->check;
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
