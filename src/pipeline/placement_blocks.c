/* Lays two blocks over each other, and splits the coarser piece until two components meet. */
#include "model/builder.h"
#include "pipeline/placement.h"

#include <stdio.h>
#include <stdlib.h>

/* One search can use up all the steps, so each brings some more; but few, once there have been more searches
 * than a real pipeline needs. */
enum { STEPS_AT_FIRST = 1 << 14, STEPS_FOR_A_MEMBER = 64 };
enum { EARLY_SEARCHES = 256, STEPS_FOR_AN_EARLY_SEARCH = 1 << 10, STEPS_FOR_A_LATE_SEARCH = 16 };
enum { LONGEST_PATH = 200, STEP_ROOM = 72 };

typedef struct laid_piece {
    type_piece piece;
    uint64_t start, end;
    const struct laid_piece *outer;
    const ush_member *member; /* NULL in a repetition. */
    uint64_t index;           /* In its struct or repetition. */
} laid_piece;

/* A pair, one side of which is being taken apart. */
typedef struct split {
    const laid_piece *pair[2];
    int side;
    bool is_in_step;    /* Both repeat at one pace, so their first elements stand for all. */
    bool is_of_structs; /* That start together, so it is worth remembering if they agree. */
    uint64_t next;      /* The member or element. */
    uint64_t elements_left;
    laid_piece parts[2];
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
                              ends_in_runtime_array(type)};
    number = comparer->structs.count;
    if (!ordered.members || !VECTOR_PUSH(memory, &comparer->structs, ordered) ||
        !ushi_key_map_set(&comparer->numbers, memory, (uintptr_t)type, number))
        return USH_NONE;
    for (uint32_t i = 0; i < type->member_count; i++)
        ordered.members[i] = type->members[i];
    qsort((void *)ordered.members, type->member_count, sizeof(void *), by_offset);
    comparer->steps_left += (uint64_t)type->member_count * STEPS_FOR_A_MEMBER;
    return number;
}

static bool is_endless(block_comparer *comparer, const ush_type *type) {
    if (type->kind != USH_TYPE_STRUCT)
        return type->kind == USH_TYPE_ARRAY && !type->length;
    uint32_t number = number_struct(comparer, type);
    return number != USH_NONE && comparer->structs.items[number].is_endless;
}

static uint64_t extent_of(block_comparer *comparer, type_piece piece) {
    if (!piece.level)
        return is_endless(comparer, piece.type) ? ENDLESS : piece.type->size;
    repetition repeats;
    return ushi_enter_piece(&piece, &repeats) ? repeats.count * repeats.stride : (piece.type->width + 7) / 8;
}

static laid_piece lay(block_comparer *comparer, const laid_piece *outer, type_piece piece, uint64_t offset,
                      uint64_t index) {
    uint64_t start = saturating_add(outer ? outer->start : 0, offset);
    return (laid_piece){piece, start, saturating_add(start, extent_of(comparer, piece)), outer, NULL, index};
}

/* The path is written from its end, and a long one loses its beginning. */
static const char *describe(arena *memory, const laid_piece *place) {
    while (place->piece.level)
        place = place->outer;
    char room[LONGEST_PATH + STEP_ROOM], step[STEP_ROOM], *path = room + sizeof room - 1;
    *path = 0;
    const laid_piece *at = place;
    for (; at->outer && path >= room + STEP_ROOM; at = at->outer) {
        const char *dot = at->outer->outer ? "." : "";
        int length = !at->member        ? snprintf(step, sizeof step, "[%llu]", (unsigned long long)at->index)
                     : at->member->name ? snprintf(step, sizeof step, "%s%.64s", dot, at->member->name)
                                        : snprintf(step, sizeof step, "%s@%u", dot, at->member->offset);
        path = memcpy(path - length, step, (size_t)length);
    }
    return ushi_keep_format(memory, "%s %s%s at offset %llu", ushi_keep_spelling(memory, place->piece.type),
                            at->outer ? ".." : "", path, (unsigned long long)place->start);
}

/* The last that starts at or before `offset`, or else the first. */
static uint32_t member_at(const ush_member *const *members, uint32_t count, uint64_t offset) {
    uint32_t low = 0;
    for (uint32_t high = count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(members[middle]->offset <= offset ? &low : &high) = middle;
    }
    return low;
}

static bool next_member(block_comparer *comparer, split *at) {
    const laid_piece *whole = at->pair[at->side], *other = at->pair[!at->side];
    uint32_t number = number_struct(comparer, whole->piece.type), count = whole->piece.type->member_count;
    if (number == USH_NONE)
        return false;
    const ush_member *const *members = comparer->structs.items[number].members;
    if (!at->next)
        at->next = member_at(members, count, MAX(other->start, whole->start) - whole->start);
    if (at->next >= count || members[at->next]->offset >= other->end - whole->start)
        return false;
    const ush_member *member = members[at->next];
    at->parts[at->side] = lay(comparer, whole, (type_piece){member->type, 0}, member->offset, at->next++);
    at->parts[at->side].member = member;
    return true;
}

static bool next_element(block_comparer *comparer, split *at, int side) {
    const laid_piece *whole = at->pair[side], *other = at->pair[!side];
    type_piece element = whole->piece;
    repetition repeats;
    if (!ushi_enter_piece(&element, &repeats) || (!repeats.stride && !at->is_in_step))
        return false;
    if (!at->next && !at->is_in_step)
        at->next = (MAX(other->start, whole->start) - whole->start) / repeats.stride;
    at->parts[side] = lay(comparer, whole, element, saturating_multiply(at->next, repeats.stride), at->next);
    return at->next < repeats.count && at->parts[side].start < other->end;
}

/* False when the split has no more. */
static bool next_pair(block_comparer *comparer, split *at, const laid_piece *pair[2]) {
    pair[at->side] = &at->parts[at->side];
    pair[!at->side] = at->is_in_step ? &at->parts[!at->side] : at->pair[!at->side];
    if (at->pair[at->side]->piece.type->kind == USH_TYPE_STRUCT)
        return next_member(comparer, at);
    bool has_next = at->elements_left-- && next_element(comparer, at, at->side) &&
                    (!at->is_in_step || next_element(comparer, at, !at->side));
    at->next++;
    return has_next;
}

static uint64_t key_of_structs(block_comparer *comparer, const laid_piece *const pair[2]) {
    uint64_t key = (uint64_t)number_struct(comparer, pair[0]->piece.type) << 32;
    return key | number_struct(comparer, pair[1]->piece.type);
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
    return other_stride ? other_stride / divisor + 1 : ENDLESS;
}

typedef enum meeting { THEY_AGREE, THEY_DISAGREE, THEY_MUST_SPLIT } meeting;

/* Judges the plan's pair, and if it must be split, says how. */
static meeting meet(block_comparer *comparer, split *plan) {
    const laid_piece *const *pair = plan->pair;
    if (MAX(pair[0]->start, pair[1]->start) >= MIN(pair[0]->end, pair[1]->end))
        return THEY_AGREE;
    bool is_repeated[2], is_struct[2];
    uint64_t strides[2], grains[2];
    for (int i = 0; i < 2; i++) {
        type_piece element = pair[i]->piece;
        repetition repeats;
        is_struct[i] = element.type->kind == USH_TYPE_STRUCT;
        is_repeated[i] = ushi_enter_piece(&element, &repeats);
        strides[i] = is_repeated[i] ? repeats.stride : 0;
        grains[i] = is_struct[i] ? pair[i]->end - pair[i]->start : strides[i];
    }
    bool start_together = pair[0]->start == pair[1]->start;
    plan->is_in_step = start_together && is_repeated[0] && is_repeated[1] && strides[0] == strides[1];
    plan->is_of_structs = start_together && is_struct[0] && is_struct[1];
    if (plan->is_of_structs &&
        ushi_key_map_get(&comparer->agreeing, key_of_structs(comparer, pair)) != USH_NONE)
        return THEY_AGREE;
    /* The coarser side is split, so a long repetition stays whole until it meets another. */
    int side = plan->side = grains[1] > grains[0] || (!is_struct[0] && !is_repeated[0]);
    plan->elements_left = plan->is_in_step ? 1 : elements_to_compare(strides[side], strides[!side]);
    if (is_struct[side] || is_repeated[side])
        return THEY_MUST_SPLIT;
    return start_together && ushi_components_alike(pair[0]->piece.type, pair[1]->piece.type) ? THEY_AGREE
                                                                                             : THEY_DISAGREE;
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

/* Leaves `pair` at the components that disagree. It can be as deep as both types together, which is too much
 * for the stack. */
static bool disagree(block_comparer *comparer, const laid_piece *pair[2]) {
    split *top = NULL;
    for (; comparer->steps_left && !comparer->job->status; comparer->steps_left--) {
        split plan = {.pair = {pair[0], pair[1]}};
        meeting verdict = meet(comparer, &plan);
        if (verdict == THEY_DISAGREE)
            return true;
        if (verdict == THEY_MUST_SPLIT)
            top = push_split(comparer, top, &plan);
        for (; top && !next_pair(comparer, top, pair); top = top->outer)
            if (top->is_of_structs)
                ushi_key_map_set(&comparer->agreeing, &comparer->job->scratch,
                                 key_of_structs(comparer, top->pair), 0);
        if (!top)
            break;
    }
    return false;
}

/* `array` is room for the runtime array that a Direct3D structured buffer is. */
static laid_piece lay_block(block_comparer *comparer, const ush_block *block, ush_type *array) {
    *array = (ush_type){.kind = USH_TYPE_ARRAY, .element = block->type, .array_stride = block->stride};
    bool is_structured =
        !block->size && block->stride && block->stride != USH_NONE && !is_endless(comparer, block->type);
    return lay(comparer, NULL, (type_piece){is_structured ? array : block->type, 0}, 0, 0);
}

bool ushi_find_disagreement(block_comparer *comparer, const ush_block *first, const ush_block *second,
                            disagreement *found) {
    if (!first || !second || !first->type || !second->type)
        return false;
    if (!comparer->searches++)
        comparer->steps_left = STEPS_AT_FIRST;
    comparer->steps_left +=
        comparer->searches <= EARLY_SEARCHES ? STEPS_FOR_AN_EARLY_SEARCH : STEPS_FOR_A_LATE_SEARCH;
    ush_type arrays[2];
    laid_piece a = lay_block(comparer, first, &arrays[0]), b = lay_block(comparer, second, &arrays[1]);
    const laid_piece *pair[2] = {&a, &b};
    if (!disagree(comparer, pair))
        return false;
    arena *memory = &comparer->job->scratch;
    *found = (disagreement){MAX(pair[0]->start, pair[1]->start), describe(memory, pair[0]),
                            describe(memory, pair[1])};
    return !comparer->job->status;
}
