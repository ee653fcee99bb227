/* Lays two blocks over each other, and splits the larger piece until two components meet. */
#include "pipeline/placement.h"
#include "reflect/builder.h"

#include <stdlib.h>

enum { STEPS_AT_FIRST = 1 << 20, STEPS_FOR_A_BLOCK = 1 << 10, STEPS_FOR_A_MEMBER = 64 };

typedef struct laid_piece {
    type_piece piece;
    uint64_t start, end;
    const struct laid_piece *outer;
    const ush_member *member; /* NULL in a repetition. */
    uint64_t index;           /* In its struct or repetition. */
} laid_piece;

typedef struct search {
    block_comparer *comparer;
    disagreement *found;
} search;

static bool is_endless(const ush_type *type) {
    while (type->kind == USH_TYPE_STRUCT && type->member_count)
        type = type->members[type->member_count - 1]->type;
    return type->kind == USH_TYPE_ARRAY && !type->length;
}

static uint64_t extent_of(type_piece piece) {
    if (!piece.level)
        return is_endless(piece.type) ? ENDLESS : piece.type->size;
    repetition repeats;
    return ushi_enter_piece(&piece, &repeats) ? repeats.count * repeats.stride : (piece.type->width + 7) / 8;
}

static laid_piece lay(const laid_piece *outer, type_piece piece, uint64_t offset, uint64_t index) {
    uint64_t start = saturating_add(outer ? outer->start : 0, offset);
    return (laid_piece){piece, start, saturating_add(start, extent_of(piece)), outer, NULL, index};
}

static int by_offset(const void *a, const void *b) {
    const ush_member *first = *(const ush_member *const *)a, *second = *(const ush_member *const *)b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    return (first->bit_offset > second->bit_offset) - (first->bit_offset < second->bit_offset);
}

/* USH_NONE on failure. */
static uint32_t number_struct(block_comparer *comparer, const ush_type *type) {
    uint32_t number = ushi_key_map_get(&comparer->numbers, (uintptr_t)type);
    if (number != USH_NONE)
        return number;
    arena *memory = &comparer->job->scratch;
    ordered_struct ordered = {ARENA_ARRAY(memory, const ush_member *, type->member_count)};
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

static const char *describe(arena *memory, const laid_piece *place) {
    while (place->piece.level)
        place = place->outer;
    const char *path = "";
    for (const laid_piece *at = place; at->outer; at = at->outer) {
        const char *dot = at->outer->outer ? "." : "";
        if (!at->member)
            path = ushi_keep_format(memory, "[%llu]%.200s", (unsigned long long)at->index, path);
        else if (at->member->name)
            path = ushi_keep_format(memory, "%s%.64s%.200s", dot, at->member->name, path);
        else
            path = ushi_keep_format(memory, "%s@%u%.200s", dot, at->member->offset, path);
    }
    return ushi_keep_format(memory, "%s %s at offset %llu", ushi_keep_spelling(memory, place->piece.type),
                            path, (unsigned long long)place->start);
}

static bool disagree(const search *state, const laid_piece *const pair[2]);

static bool disagree_with_part(const search *state, const laid_piece *const pair[2], int side,
                               const laid_piece *part) {
    const laid_piece *const inner[2] = {side ? pair[0] : part, side ? part : pair[1]};
    return disagree(state, inner);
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

static bool split_struct(const search *state, const laid_piece *const pair[2], int side) {
    const laid_piece *whole = pair[side], *other = pair[!side];
    uint32_t number = number_struct(state->comparer, whole->piece.type);
    if (number == USH_NONE)
        return false;
    const ush_member *const *members = state->comparer->structs.items[number].members;
    uint32_t count = whole->piece.type->member_count;
    uint32_t i = member_at(members, count, MAX(other->start, whole->start) - whole->start);
    for (; i < count && members[i]->offset < other->end - whole->start && state->comparer->steps_left; i++) {
        laid_piece part = lay(whole, (type_piece){members[i]->type, 0}, members[i]->offset, i);
        part.member = members[i];
        if (disagree_with_part(state, pair, side, &part))
            return true;
    }
    return false;
}

static bool split_repetition(const search *state, const laid_piece *const pair[2], int side) {
    const laid_piece *whole = pair[side], *other = pair[!side];
    type_piece element = whole->piece;
    repetition repeats;
    if (!ushi_enter_piece(&element, &repeats) || !repeats.stride)
        return false;
    uint64_t i = (MAX(other->start, whole->start) - whole->start) / repeats.stride;
    for (; i < repeats.count && state->comparer->steps_left; i++) {
        laid_piece part = lay(whole, element, saturating_multiply(i, repeats.stride), i);
        if (part.start >= other->end)
            break;
        if (disagree_with_part(state, pair, side, &part))
            return true;
    }
    return false;
}

static bool structs_disagree(const search *state, const laid_piece *const pair[2], int side) {
    block_comparer *comparer = state->comparer;
    uint64_t key = (uint64_t)number_struct(comparer, pair[0]->piece.type) << 32;
    key |= number_struct(comparer, pair[1]->piece.type);
    if (ushi_key_map_get(&comparer->agreeing, key) != USH_NONE)
        return false;
    if (split_struct(state, pair, side))
        return true;
    if (comparer->steps_left)
        ushi_key_map_set(&comparer->agreeing, &comparer->job->scratch, key, 0);
    return false;
}

static bool components_disagree(const search *state, const laid_piece *const pair[2]) {
    if (pair[0]->start == pair[1]->start && ushi_components_alike(pair[0]->piece.type, pair[1]->piece.type))
        return false;
    arena *memory = &state->comparer->job->scratch;
    *state->found = (disagreement){MAX(pair[0]->start, pair[1]->start), describe(memory, pair[0]),
                                   describe(memory, pair[1])};
    return true;
}

/* Each call goes a level into a type, and a reflection's types keep to the nesting limit. */
static bool disagree(const search *state, const laid_piece *const pair[2]) {
    if (!state->comparer->steps_left)
        return false;
    state->comparer->steps_left--;
    if (MAX(pair[0]->start, pair[1]->start) >= MIN(pair[0]->end, pair[1]->end))
        return false;
    type_piece elements[2] = {pair[0]->piece, pair[1]->piece};
    repetition repeats[2];
    bool is_repeated[2], is_struct[2];
    for (int i = 0; i < 2; i++) {
        is_struct[i] = elements[i].type->kind == USH_TYPE_STRUCT;
        is_repeated[i] = ushi_enter_piece(&elements[i], &repeats[i]);
    }
    bool start_together = pair[0]->start == pair[1]->start;
    if (start_together && is_repeated[0] && is_repeated[1] && repeats[0].stride == repeats[1].stride) {
        laid_piece first = lay(pair[0], elements[0], 0, 0), second = lay(pair[1], elements[1], 0, 0);
        return disagree(state, (const laid_piece *const[]){&first, &second});
    }
    int side = pair[1]->end - pair[1]->start > pair[0]->end - pair[0]->start;
    if (start_together && is_struct[0] && is_struct[1])
        return structs_disagree(state, pair, side);
    /* An endless struct is opened first, for its array may be in step with the other. */
    if (!is_struct[side] && (!is_repeated[side] || (is_struct[!side] && pair[!side]->end == ENDLESS)))
        side = !side;
    if (is_struct[side])
        return split_struct(state, pair, side);
    return is_repeated[side] ? split_repetition(state, pair, side) : components_disagree(state, pair);
}

/* `array` is room for the runtime array that a Direct3D structured buffer is. */
static laid_piece lay_block(const ush_block *block, ush_type *array) {
    *array = (ush_type){.kind = USH_TYPE_ARRAY, .element = block->type, .array_stride = block->stride};
    bool is_structured =
        !block->size && block->stride && block->stride != USH_NONE && !is_endless(block->type);
    return lay(NULL, (type_piece){is_structured ? array : block->type, 0}, 0, 0);
}

bool ushi_find_disagreement(block_comparer *comparer, const ush_block *first, const ush_block *second,
                            disagreement *found) {
    if (!first || !second || !first->type || !second->type)
        return false;
    comparer->steps_left += comparer->has_begun ? STEPS_FOR_A_BLOCK : STEPS_AT_FIRST;
    comparer->has_begun = true;
    ush_type arrays[2];
    laid_piece a = lay_block(first, &arrays[0]), b = lay_block(second, &arrays[1]);
    return disagree(&(search){comparer, found}, (const laid_piece *const[]){&a, &b}) &&
           !comparer->job->status;
}
