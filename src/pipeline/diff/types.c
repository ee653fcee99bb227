/* Compares two types member by member. Each pair of structs is compared once, where it is first met. */
#include "pipeline/diff/diff.h"

/* Fewer members than this that shift together get a line each. */
enum { SHORTEST_SHIFT = 4 };
/* A struct's new members break only if they are used, which differs from block to block. A pair is settled
 * once it has been compared with all of the new struct in use. */
enum { PAIR_IS_SETTLED, PAIR_DEPENDS_ON_USE };

typedef struct struct_pair {
    const char *path;
    use_pair uses;
    candidates lists[2];
} struct_pair;

uint64_t ushi_shape_of_type(const ush_type *type) {
    const ush_type *inner = without_arrays(type);
    return (uint64_t)inner->width << 32 | (uint64_t)(inner->rows * inner->columns & 0xffff) << 16 |
           (uint32_t)inner->scalar << 8 | (uint32_t)inner->kind << 4 | type->kind;
}

static bool are_same_numbers(const ush_type *a, const ush_type *b) {
    return a->kind == b->kind && a->scalar == b->scalar && a->width == b->width &&
           a->minimum_width == b->minimum_width && a->rows == b->rows && a->columns == b->columns &&
           a->major == b->major && a->matrix_stride == b->matrix_stride;
}

static bool is_leaf(const ush_type *type) {
    return type->kind != USH_TYPE_ARRAY && type->kind != USH_TYPE_STRUCT && type->kind != USH_TYPE_POINTER;
}

static const char *describe_type(differ *self, const ush_type *type) {
    const char *spelling = ushi_keep_spelling(self->scratch, type);
    const ush_type *inner = without_arrays(type);
    if (inner->kind != USH_TYPE_MATRIX || inner->matrix_stride == USH_NONE)
        return spelling;
    return ushi_keep_format(self->scratch, "%s (%s-major, stride %u)", spelling,
                            inner->major == USH_MAJOR_ROW ? "row" : "column", inner->matrix_stride);
}

static void note_types(differ *self, topic about, ush_change_kind kind, bool breaks, const ush_type *before,
                       const ush_type *after) {
    ushi_note_change(self, about, kind, breaks, describe_type(self, before), describe_type(self, after));
}

static uint64_t pair_key(const ush_type *before, const ush_type *after) {
    return (uint64_t)before->index << 32 | after->index;
}

static bool spend(differ *self, uint64_t members) {
    return budget_spend(&self->budget, members, "comparing the two shaders' structs");
}

static topic as_element(differ *self, topic about) {
    return topic_of(about.subject, ushi_extend_path(self, ushi_topic_path(self, about), "", "[]"));
}

static topic as_innermost_element(differ *self, topic about, const ush_type *type) {
    for (; type->kind == USH_TYPE_ARRAY; type = type->element)
        about = as_element(self, about);
    return about;
}

/* ---- Use ---- */

static bool is_used_in_part(known_use use) {
    return use.top_level || (use.tree && use.tree->members);
}

static bool is_wholly_unused(known_use use) {
    return !use.top_level && use.tree && !use.tree->is_used;
}

static known_use use_of_member(const struct_pair *pair, int side, uint32_t index) {
    static const ush_member_use unused = {false, NULL};
    if (index == USH_NONE)
        return (known_use){NULL, NULL};
    return may_be_used(pair->uses.sides[side], index) ? use_in_member(pair->uses.sides[side], index)
                                                      : (known_use){NULL, &unused};
}

/* ---- Structs ---- */

/* A member, and its index in the struct that is compared; USH_NONE for one that a base class brought. */
typedef struct listed_member {
    const ush_member *member;
    uint32_t index;
} listed_member;

static const ush_member *member_of(const candidate *item) {
    return ((const listed_member *)item->record)->member;
}

static known_use use_of_candidate(const struct_pair *pair, int side, const candidate *item) {
    return use_of_member(pair, side, ((const listed_member *)item->record)->index);
}

/* DXC holds a base class as a first member, which has the class's name in DXIL and none in SPIR-V. */
static bool begins_with_base(const ush_type *type) {
    const ush_member *first = type->member_count ? type->members[0] : NULL;
    return first && !first->offset && first->type->kind == USH_TYPE_STRUCT && first->type->name &&
           (!first->name || names_agree(first->name, first->type->name));
}

static bool list_members(differ *self, const ush_type *type, int side, bool is_base, candidates *list) {
    /* If the other shader's compiler flattens base classes, this side must be flattened to match. */
    bool has_base = !traits_of(self->sides[side])->flattens_base_classes &&
                    traits_of(self->sides[!side])->flattens_base_classes && begins_with_base(type);
    if ((has_base && !list_members(self, type->members[0]->type, side, true, list)) ||
        !spend(self, (uint64_t)type->member_count + 1) ||
        !VECTOR_RESERVE(self->scratch, list, type->member_count))
        return false;
    listed_member *listed = ARENA_ARRAY(self->scratch, listed_member, type->member_count);
    for (uint32_t i = has_base; listed && i < type->member_count; i++) {
        const ush_member *member = type->members[i];
        listed[i] = (listed_member){member, is_base ? USH_NONE : i};
        uint64_t place =
            member->offset == USH_NONE ? NO_PLACE : (uint64_t)member->offset << 32 | member->bit_offset;
        /* Compilers differ on whether an empty struct is a member. */
        bool is_empty = member->type->kind == USH_TYPE_STRUCT && !member->type->member_count;
        if (!is_empty)
            list->items[list->count++] =
                (candidate){&listed[i], member->name, NULL, place, ushi_shape_of_type(member->type), NULL};
    }
    return !self->job->status;
}

static topic member_topic(differ *self, const struct_pair *pair, const candidate *item) {
    const ush_member *member = member_of(item);
    const char *name = item->name || !item->partner ? item->name : item->partner->name;
    /* This is the wrapper around a structured buffer's elements. */
    if (!name && member->type->kind == USH_TYPE_ARRAY && !member->type->length && !member->offset)
        return topic_of(USH_SUBJECT_MEMBER, pair->path);
    if (!name)
        name = member->offset == USH_NONE ? "@" : ushi_keep_format(self->scratch, "@%u", member->offset);
    return (topic){.subject = USH_SUBJECT_MEMBER, .path = pair->path, .step = name};
}

static const char *describe_place(differ *self, const ush_member *member) {
    if (member->offset == USH_NONE)
        return "no offset";
    if (member->register_count)
        return ushi_keep_format(self->scratch, "register %u", member->register_index);
    if (!member->bit_width)
        return ushi_keep_format(self->scratch, "offset %u", member->offset);
    return ushi_keep_format(self->scratch, "offset %u, bits %u-%u", member->offset, member->bit_offset,
                            member->bit_offset + member->bit_width - 1);
}

static void note_unmatched_member(differ *self, const struct_pair *pair, const candidate *item, int side,
                                  bool is_used) {
    const ush_member *member = member_of(item);
    /* SPIR-V has only the word that holds bit fields, under the name of the first. */
    if (self->is_across_apis && member->bit_offset)
        return;
    ushi_note_unmatched(self, member_topic(self, pair, item), side,
                        self->is_across_apis || (side == NEW && is_used),
                        ushi_keep_format(self->scratch, "%s at %s", describe_type(self, member->type),
                                         describe_place(self, member)));
}

/* How many old members, from `first` on, have moved as far as it has. */
static uint32_t count_shifted(const candidates *list, uint32_t first) {
    uint64_t distance = list->items[first].partner->place - list->items[first].place;
    uint32_t end = first + 1;
    while (end < list->count && list->items[end].partner &&
           list->items[end].partner->place - list->items[end].place == distance)
        end++;
    return end - first;
}

/* Gives the number of members that the recorded change covers. */
static uint32_t note_move(differ *self, const struct_pair *pair, uint32_t index) {
    const candidate *item = &pair->lists[OLD].items[index];
    const ush_member *before = member_of(item), *after = member_of(item->partner);
    bool has_new_bits = before->bit_offset != after->bit_offset || before->bit_width != after->bit_width;
    if (before->offset == after->offset && (self->is_across_apis || !has_new_bits))
        return 1;
    uint32_t count = item->place == item->partner->place ? 1 : count_shifted(&pair->lists[OLD], index);
    const char *place = describe_place(self, after);
    if (count >= SHORTEST_SHIFT)
        place = ushi_keep_format(self->scratch, "%s, and the next %u members with it", place, count - 1);
    ushi_note_change(self, member_topic(self, pair, item),
                     item->place == item->partner->place ? USH_CHANGE_RESIZED : USH_CHANGE_MOVED, true,
                     describe_place(self, before), place);
    return count >= SHORTEST_SHIFT ? count : 1;
}

static void diff_structs(differ *self, topic about, const ush_type *before, const ush_type *after,
                         use_pair uses);

/* A program need not have set a member that the old shader never read. */
static use_pair diff_member_use(differ *self, const struct_pair *pair, const candidate *item) {
    use_pair uses = {{use_of_candidate(pair, OLD, item), use_of_candidate(pair, NEW, item->partner)}};
    if (!is_wholly_unused(uses.sides[OLD]) || is_wholly_unused(uses.sides[NEW]))
        return uses;
    if (is_used_in_part(pair->uses.sides[OLD]))
        ushi_note_change(self, member_topic(self, pair, item), USH_CHANGE_ALTERED, true, "unused", "used");
    uses.sides[OLD] = (known_use){NULL, NULL};
    return uses;
}

static void diff_member(differ *self, const struct_pair *pair, const candidate *item, bool is_first_visit) {
    const ush_member *before = member_of(item), *after = member_of(item->partner);
    const ush_type *old_part = without_arrays(before->type), *new_part = without_arrays(after->type);
    topic about = member_topic(self, pair, item);
    use_pair uses = diff_member_use(self, pair, item);
    if (is_first_visit) {
        ushi_note_difference(self, about, USH_CHANGE_RENAMED, false, before->name, after->name);
        ushi_note_numbers(self, about, USH_CHANGE_RESIZED, after->register_count > before->register_count,
                          "register count", before->register_count, after->register_count);
        if (!self->is_across_apis)
            ushi_diff_fields(self, about, ushi_member_fields, before, after);
        if (self->is_across_apis || !is_leaf(before->type) || !are_same_numbers(before->type, after->type))
            ushi_diff_types(self, about, before->type, after->type, uses);
    } else if (old_part->kind == USH_TYPE_STRUCT && new_part->kind == USH_TYPE_STRUCT) {
        diff_structs(self, as_innermost_element(self, about, before->type), old_part, new_part, uses);
    }
}

/* A pair that was compared before is visited again only for what this block uses of it. */
static bool needs_visit(uint32_t state, use_pair uses) {
    return state == USH_NONE || (!is_wholly_unused(uses.sides[NEW]) &&
                                 (state != PAIR_IS_SETTLED || is_used_in_part(uses.sides[OLD])));
}

static void diff_structs(differ *self, topic about, const ush_type *before, const ush_type *after,
                         use_pair uses) {
    uint32_t state = ushi_key_map_get(&self->compared, pair_key(before, after));
    if (!needs_visit(state, uses))
        return;
    /* The reflection has a flag for each member of what is used in part, so the budget stays linear in its
     * size. */
    self->budget.allowed += 2 * ((is_used_in_part(uses.sides[OLD]) ? (uint64_t)before->member_count + 1 : 0) +
                                 (is_used_in_part(uses.sides[NEW]) ? (uint64_t)after->member_count + 1 : 0));
    struct_pair pair = {.path = ushi_topic_path(self, about), .uses = uses};
    if (!list_members(self, before, OLD, false, &pair.lists[OLD]) ||
        !list_members(self, after, NEW, false, &pair.lists[NEW]) || !ushi_match(self, pair.lists, true))
        return;
    for (uint32_t i = 0, reported = 0; i < pair.lists[OLD].count && !self->job->status; i++) {
        const candidate *item = &pair.lists[OLD].items[i];
        if (state == USH_NONE && !item->partner)
            note_unmatched_member(self, &pair, item, OLD, false);
        else if (state == USH_NONE && i >= reported)
            reported = i + note_move(self, &pair, i);
        if (item->partner)
            diff_member(self, &pair, item, state == USH_NONE);
    }
    for (uint32_t i = 0; state != PAIR_IS_SETTLED && i < pair.lists[NEW].count; i++) {
        const candidate *item = &pair.lists[NEW].items[i];
        if (!item->partner)
            note_unmatched_member(self, &pair, item, NEW,
                                  !is_wholly_unused(use_of_candidate(&pair, NEW, item)));
    }
    bool is_all_used = !is_used_in_part(uses.sides[NEW]) && !is_wholly_unused(uses.sides[NEW]);
    ushi_key_map_set(&self->compared, self->scratch, pair_key(before, after),
                     is_all_used || state == PAIR_IS_SETTLED ? PAIR_IS_SETTLED : PAIR_DEPENDS_ON_USE);
}

/* ---- Any two types ---- */

static void diff_arrays(differ *self, topic about, const ush_type *before, const ush_type *after,
                        use_pair uses) {
    if (before->length != after->length)
        note_types(self, about, USH_CHANGE_RESIZED, self->is_across_apis || after->length > before->length,
                   before, after);
    if (before->length != 1 && after->length != 1)
        ushi_note_numbers(self, about, USH_CHANGE_RESIZED, true, "stride", before->array_stride,
                          after->array_stride);
    ushi_diff_types(self, as_element(self, about), before->element, after->element, uses);
}

static void diff_pointers(differ *self, topic about, const ush_type *before, const ush_type *after) {
    if (!before->element || !after->element || !spend(self, 1) ||
        ushi_key_map_get(&self->compared, pair_key(before, after)) != USH_NONE)
        return;
    ushi_note_numbers(self, about, USH_CHANGE_RESIZED, true, "stride", before->array_stride,
                      after->array_stride);
    pending_types target = {as_element(self, about).path, {before->element, after->element}};
    if (VECTOR_PUSH(self->scratch, &self->targets, target))
        ushi_key_map_set(&self->compared, self->scratch, pair_key(before, after), PAIR_IS_SETTLED);
}

/* Within one API, the same bytes mean something else once a sign or a matrix's order has changed. */
static bool means_the_same(const ush_type *before, const ush_type *after) {
    return (before->scalar == USH_SCALAR_INT) == (after->scalar == USH_SCALAR_INT) &&
           (before->kind != USH_TYPE_MATRIX || after->kind != USH_TYPE_MATRIX ||
            before->major == after->major);
}

static const char *order_in_source(const differ *self, const ush_type *matrix, int side) {
    return (matrix->major == USH_MAJOR_ROW) == is_direct3d(self, side) ? "row_major in HLSL"
                                                                       : "column_major in HLSL";
}

/* For two types with their parts in the same places, however those are grouped. */
static void diff_regrouped(differ *self, topic about, const ush_type *before, const ush_type *after,
                           use_pair uses) {
    const ush_type *old_part = without_arrays(before), *new_part = without_arrays(after);
    if (old_part->kind == new_part->kind && !is_leaf(old_part)) {
        ushi_diff_types(self, as_innermost_element(self, about, before), old_part, new_part, uses);
    } else if (self->has_dxc_spirv && old_part->major && old_part->major == new_part->major &&
               old_part->rows > 1 && old_part->columns > 1) {
        /* DXC states the opposite order for SPIR-V, so one of the builds reads the matrix transposed. */
        ushi_note_change(self, about, USH_CHANGE_RETYPED, true, order_in_source(self, old_part, OLD),
                         order_in_source(self, new_part, NEW));
    } else if (!self->is_across_apis && !are_same_numbers(old_part, new_part)) {
        note_types(self, about, USH_CHANGE_RETYPED, !means_the_same(old_part, new_part), before, after);
    }
}

/* The recursion is as deep as the types, which a reflection keeps to the nesting limit. */
void ushi_diff_types(differ *self, topic about, const ush_type *before, const ush_type *after,
                     use_pair uses) {
    bool is_one_kind = before->kind == after->kind;
    if (self->job->status)
        return;
    if (is_one_kind && before->kind == USH_TYPE_STRUCT)
        diff_structs(self, about, before, after, uses);
    else if (is_one_kind && before->kind == USH_TYPE_POINTER)
        diff_pointers(self, about, before, after);
    else if (ushi_placed_alike(before, after))
        diff_regrouped(self, about, before, after, uses);
    else if (is_one_kind && before->kind == USH_TYPE_ARRAY)
        diff_arrays(self, about, before, after, uses);
    else
        note_types(self, about, USH_CHANGE_RETYPED, true, before, after);
}

void ushi_diff_pointer_targets(differ *self) {
    for (uint32_t i = 0; i < self->targets.count; i++) {
        pending_types next = self->targets.items[i];
        ushi_diff_types(self, topic_of(USH_SUBJECT_MEMBER, next.path), next.types[OLD], next.types[NEW],
                        ALL_USED);
    }
}
