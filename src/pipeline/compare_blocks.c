/* Finds the first byte that two blocks read in different ways. It overlays them, and keeps splitting the
 * coarser side into members or elements until two components meet. */
#include "model/builder.h"
#include "pipeline/placement.h"

#include <stdio.h>
#include <stdlib.h>

/* One search can use up the whole budget, so each search adds some steps. It adds only a few once there have
 * been more searches than a real pipeline needs. */
enum { STEPS_AT_FIRST = 1 << 14, STEPS_FOR_A_MEMBER = 64 };
enum { EARLY_SEARCHES = 256, STEPS_FOR_AN_EARLY_SEARCH = 1 << 10, STEPS_FOR_A_LATE_SEARCH = 16 };
enum { LONGEST_PATH = 200, STEP_ROOM = 72 };

typedef struct placed_type {
    type_cursor cursor;
    uint64_t start, end;
    const struct placed_type *outer;
    const ush_member *member; /* NULL in a repetition. */
    uint64_t index;           /* In its struct or repetition. */
} placed_type;

/* An overlapping pair, one side of which is being split into its members or elements. */
typedef struct split {
    const placed_type *pair[2];
    int side;
    bool has_same_stride; /* Both have the same stride, so their first elements stand for all. */
    bool are_structs;     /* Both are structs at the same offset, so a match is worth remembering. */
    uint64_t next;        /* The member or element. */
    uint64_t elements_left;
    placed_type parts[2];
    struct split *outer, *inner;
} split;

static int by_offset(const void *a, const void *b) {
    const ush_member *first = *(const ush_member *const *)a, *second = *(const ush_member *const *)b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return (first->bit_offset > second->bit_offset) - (first->bit_offset < second->bit_offset);
}

static bool ends_in_runtime_array(const ush_type *type) {
    while (type->kind == USH_TYPE_STRUCT && type->member_count)
        type = type->members[type->member_count - 1]->type;
    return type->kind == USH_TYPE_ARRAY && !type->length;
}

/* USH_NONE on failure. */
static uint32_t number_struct(block_comparer *comparer, const ush_type *type) {
    uint32_t number = ushi_key_map_get(&comparer->numbers, (uintptr_t)type);
    if (number != USH_NONE)
        return number;
    arena *memory = &comparer->job->scratch;
    ordered_struct ordered = {ARENA_ARRAY(memory, const ush_member *, type->member_count),
                              ends_in_runtime_array(type), 0};
    number = comparer->structs.count;
    if (!ordered.members || !VECTOR_PUSH(memory, &comparer->structs, ordered) ||
        !ushi_key_map_set(&comparer->numbers, memory, (uintptr_t)type, number))
        return USH_NONE;
    for (uint32_t i = 0; i < type->member_count; i++)
        ordered.members[i] = type->members[i];
    qsort((void *)ordered.members, type->member_count, sizeof(void *), by_offset);
    comparer->budget.allowed += (uint64_t)type->member_count * STEPS_FOR_A_MEMBER;
    return number;
}

static bool is_unbounded(block_comparer *comparer, const ush_type *type) {
    if (type->kind != USH_TYPE_STRUCT)
        return type->kind == USH_TYPE_ARRAY && !type->length;
    uint32_t number = number_struct(comparer, type);
    return number != USH_NONE && comparer->structs.items[number].is_unbounded;
}

static uint64_t extent_of(block_comparer *comparer, type_cursor cursor) {
    if (!cursor.level)
        return is_unbounded(comparer, cursor.type) ? UNBOUNDED : cursor.type->size;
    repetition repeats;
    return ushi_enter_element(&cursor, &repeats) ? repeats.count * repeats.stride
                                                 : component_size(cursor.type);
}

static placed_type place_type(block_comparer *comparer, const placed_type *outer, type_cursor cursor,
                              uint64_t offset, uint64_t index) {
    uint64_t start = saturating_add(outer ? outer->start : 0, offset);
    return (placed_type){cursor, start, saturating_add(start, extent_of(comparer, cursor)),
                         outer,  NULL,  index};
}

/* The path is written from its end, and a long one loses its beginning. */
static const char *describe(arena *memory, const placed_type *place) {
    while (place->cursor.level)
        place = place->outer;
    char room[LONGEST_PATH + STEP_ROOM], step[STEP_ROOM], *path = room + sizeof room - 1;
    *path = 0;
    const placed_type *at = place;
    for (; at->outer && path >= room + STEP_ROOM; at = at->outer) {
        const char *dot = at->outer->outer ? "." : "";
        int length = !at->member        ? snprintf(step, sizeof step, "[%llu]", (unsigned long long)at->index)
                     : at->member->name ? snprintf(step, sizeof step, "%s%.64s", dot, at->member->name)
                                        : snprintf(step, sizeof step, "%s@%u", dot, at->member->offset);
        path = memcpy(path - length, step, (size_t)length);
    }
    return ushi_keep_format(memory, "%s %s%s at offset %llu", ushi_keep_spelling(memory, place->cursor.type),
                            at->outer ? ".." : "", path, (unsigned long long)place->start);
}

/* Finds the last member that starts at or before `offset`, or else the first. */
static uint32_t member_at(const ush_member *const *members, uint32_t count, uint64_t offset) {
    uint32_t low = 0;
    for (uint32_t high = count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(members[middle]->offset <= offset ? &low : &high) = middle;
    }
    return low;
}

static bool next_member(block_comparer *comparer, split *at) {
    const placed_type *whole = at->pair[at->side], *other = at->pair[!at->side];
    uint32_t number = number_struct(comparer, whole->cursor.type), count = whole->cursor.type->member_count;
    if (number == USH_NONE)
        return false;
    const ush_member *const *members = comparer->structs.items[number].members;
    if (!at->next)
        at->next = member_at(members, count, MAX(other->start, whole->start) - whole->start);
    if (at->next >= count || members[at->next]->offset >= other->end - whole->start)
        return false;
    const ush_member *member = members[at->next];
    at->parts[at->side] =
        place_type(comparer, whole, (type_cursor){member->type, 0}, member->offset, at->next++);
    at->parts[at->side].member = member;
    return true;
}

static bool next_element(block_comparer *comparer, split *at, int side) {
    const placed_type *whole = at->pair[side], *other = at->pair[!side];
    type_cursor element = whole->cursor;
    repetition repeats;
    if (!ushi_enter_element(&element, &repeats) || (!repeats.stride && !at->has_same_stride))
        return false;
    if (!at->next && !at->has_same_stride)
        at->next = (MAX(other->start, whole->start) - whole->start) / repeats.stride;
    at->parts[side] =
        place_type(comparer, whole, element, saturating_multiply(at->next, repeats.stride), at->next);
    return at->next < repeats.count && at->parts[side].start < other->end;
}

/* False when the split has no more. */
static bool next_pair(block_comparer *comparer, split *at, const placed_type *pair[2]) {
    pair[at->side] = &at->parts[at->side];
    pair[!at->side] = at->has_same_stride ? &at->parts[!at->side] : at->pair[!at->side];
    if (at->pair[at->side]->cursor.type->kind == USH_TYPE_STRUCT)
        return next_member(comparer, at);
    bool has_next = at->elements_left-- && next_element(comparer, at, at->side) &&
                    (!at->has_same_stride || next_element(comparer, at, !at->side));
    at->next++;
    return has_next;
}

static uint64_t key_of_structs(block_comparer *comparer, const placed_type *const pair[2]) {
    uint64_t key = (uint64_t)number_struct(comparer, pair[0]->cursor.type) << 32;
    return key | number_struct(comparer, pair[1]->cursor.type);
}

/* Two repetitions line up the same way again at every common multiple of their strides. This many elements of
 * the first show every way; the extra one may begin before the other repetition does. */
static uint64_t elements_to_compare(uint64_t stride, uint64_t other_stride) {
    uint64_t divisor = stride;
    for (uint64_t rest = other_stride; rest;) {
        uint64_t smaller = divisor % rest;
        divisor = rest;
        rest = smaller;
    }
    return other_stride ? other_stride / divisor + 1 : UNBOUNDED;
}

typedef enum pair_verdict { PAIR_MATCHES, PAIR_DIFFERS, PAIR_MUST_SPLIT } pair_verdict;

/* Compares the plan's pair. If one side must be split, this fills in the plan. */
static pair_verdict compare_pair(block_comparer *comparer, split *plan) {
    const placed_type *const *pair = plan->pair;
    if (MAX(pair[0]->start, pair[1]->start) >= MIN(pair[0]->end, pair[1]->end))
        return PAIR_MATCHES;
    bool is_repeated[2], is_struct[2];
    uint64_t strides[2], granularities[2];
    for (int i = 0; i < 2; i++) {
        type_cursor element = pair[i]->cursor;
        repetition repeats;
        is_struct[i] = element.type->kind == USH_TYPE_STRUCT;
        is_repeated[i] = ushi_enter_element(&element, &repeats);
        strides[i] = is_repeated[i] ? repeats.stride : 0;
        granularities[i] = is_struct[i] ? pair[i]->end - pair[i]->start : strides[i];
    }
    bool start_together = pair[0]->start == pair[1]->start;
    plan->has_same_stride = start_together && is_repeated[0] && is_repeated[1] && strides[0] == strides[1];
    plan->are_structs = start_together && is_struct[0] && is_struct[1];
    if (plan->are_structs &&
        ushi_key_map_get(&comparer->matching_structs, key_of_structs(comparer, pair)) != USH_NONE)
        return PAIR_MATCHES;
    /* The coarser side is split, so a long repetition stays whole until it meets another. */
    int side = plan->side = granularities[1] > granularities[0] || (!is_struct[0] && !is_repeated[0]);
    plan->elements_left = plan->has_same_stride ? 1 : elements_to_compare(strides[side], strides[!side]);
    if (is_struct[side] || is_repeated[side])
        return PAIR_MUST_SPLIT;
    return start_together && ushi_components_alike(pair[0]->cursor.type, pair[1]->cursor.type) ? PAIR_MATCHES
                                                                                               : PAIR_DIFFERS;
}

/* Each depth has one record, which every search uses. NULL on failure. */
static split *push_split(block_comparer *comparer, split *outer, const split *plan) {
    split **place = outer ? &outer->inner : &comparer->splits;
    if (!*place)
        *place = ARENA_ZEROED(&comparer->job->scratch, split, 1);
    if (!*place)
        return NULL;
    split *inner = (*place)->inner;
    **place = *plan;
    (*place)->outer = outer;
    (*place)->inner = inner;
    return *place;
}

/* Leaves `pair` at the components that differ. The search can be as deep as both types together, so it keeps
 * its own stack. */
static layout_verdict find_mismatch(block_comparer *comparer, const placed_type *pair[2]) {
    split *top = NULL;
    do {
        split plan = {.pair = {pair[0], pair[1]}};
        pair_verdict verdict = compare_pair(comparer, &plan);
        if (verdict == PAIR_DIFFERS)
            return LAYOUTS_DIFFER;
        if (verdict == PAIR_MUST_SPLIT)
            top = push_split(comparer, top, &plan);
        for (; top && !next_pair(comparer, top, pair); top = top->outer)
            if (top->are_structs)
                ushi_key_map_set(&comparer->matching_structs, &comparer->job->scratch,
                                 key_of_structs(comparer, top->pair), 0);
    } while (top && !comparer->job->status && budget_try(&comparer->budget, 1));
    return top || comparer->job->status ? LAYOUTS_UNDECIDED : LAYOUTS_AGREE;
}

/* No type is deeper than the nesting limit, since pointers are not followed. */
static uint64_t hash_layout(block_comparer *comparer, const ush_type *type) {
    const uint64_t facts[] = {type->kind,   type->size,        type->scalar, type->width,
                              type->rows,   type->columns,     type->major,  type->matrix_stride,
                              type->length, type->array_stride};
    uint64_t hash = hash_bytes(comparer->job->hash_seed, facts, sizeof facts);
    if (type->kind == USH_TYPE_ARRAY)
        return hash_mix(hash, hash_layout(comparer, type->element));
    uint32_t number = type->kind == USH_TYPE_STRUCT ? number_struct(comparer, type) : USH_NONE;
    if (number == USH_NONE)
        return hash;
    if (comparer->structs.items[number].hash)
        return comparer->structs.items[number].hash;
    for (uint32_t i = 0; i < type->member_count; i++)
        hash =
            hash_mix(hash_mix(hash, type->members[i]->offset), hash_layout(comparer, type->members[i]->type));
    return comparer->structs.items[number].hash = hash | 1;
}

uint64_t ushi_hash_block(block_comparer *comparer, const ush_block *block) {
    uint64_t hash = block && block->type ? hash_layout(comparer, block->type) : comparer->job->hash_seed;
    return block ? hash_mix(hash_mix(hash, block->size), block->stride) : hash;
}

/* A structured buffer's array is built in `array`. */
static placed_type place_block(block_comparer *comparer, const ush_block *block, ush_type *array) {
    *array = (ush_type){.kind = USH_TYPE_ARRAY, .element = block->type, .array_stride = block->stride};
    bool is_structured = !block->size && is_structured_block(block) && !is_unbounded(comparer, block->type);
    return place_type(comparer, NULL, (type_cursor){is_structured ? array : block->type, 0}, 0, 0);
}

layout_verdict ushi_find_layout_mismatch(block_comparer *comparer, const ush_block *first,
                                         const ush_block *second, layout_mismatch *found) {
    if (!comparer->searches++)
        comparer->budget =
            make_budget(comparer->job, USH_NO_OFFSET, comparer->budget.allowed + STEPS_AT_FIRST);
    comparer->budget.allowed +=
        comparer->searches <= EARLY_SEARCHES ? STEPS_FOR_AN_EARLY_SEARCH : STEPS_FOR_A_LATE_SEARCH;
    ush_type arrays[2];
    placed_type a = place_block(comparer, first, &arrays[0]), b = place_block(comparer, second, &arrays[1]);
    const placed_type *pair[2] = {&a, &b};
    layout_verdict verdict = find_mismatch(comparer, pair);
    if (verdict != LAYOUTS_DIFFER)
        return verdict;
    arena *memory = &comparer->job->scratch;
    *found = (layout_mismatch){MAX(pair[0]->start, pair[1]->start), describe(memory, pair[0]),
                               describe(memory, pair[1])};
    return comparer->job->status ? LAYOUTS_UNDECIDED : LAYOUTS_DIFFER;
}
