/* Compares two types member by member. Each pair of structs is compared once, where it is first met. */
#include "pipeline/diff/diff.h"

/* Fewer members than this that shift together get a line each. */
enum { SHORTEST_SHIFT = 4 };
/* A struct's new members break only if they are used, which differs from block to block. */
enum { PAIR_IS_SETTLED, PAIR_DEPENDS_ON_USE };

typedef struct struct_pair {
    const char *path;
    candidates lists[2];
} struct_pair;

uint64_t ushi_shape_of_type(const ush_type *type) {
    const ush_type *inner = without_arrays(type);
    return (uint64_t)inner->width << 32 | (uint64_t)(inner->rows * inner->columns & 0xffff) << 16 |
           (uint32_t)inner->scalar << 8 | (uint32_t)inner->kind << 4 | type->kind;
}

static bool are_same_numbers(const ush_type *a, const ush_type *b) {
    return a->kind == b->kind && a->scalar == b->scalar && a->width == b->width && a->rows == b->rows &&
           a->columns == b->columns && a->major == b->major && a->matrix_stride == b->matrix_stride;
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

/* ---- Structs ---- */

/* DXC holds a base class as a first member, which has the class's name in DXIL and none in SPIR-V. */
static bool begins_with_base(const ush_type *type) {
    const ush_member *first = type->member_count ? type->members[0] : NULL;
    return first && !first->offset && first->type->kind == USH_TYPE_STRUCT && first->type->name &&
           (!first->name || names_agree(first->name, first->type->name));
}

static bool list_members(differ *self, const ush_type *type, int side, candidates *list) {
    /* If the other shader's compiler flattens base classes, this side must be flattened to match. */
    bool has_base = !traits_of(self->sides[side])->flattens_base_classes &&
                    traits_of(self->sides[!side])->flattens_base_classes && begins_with_base(type);
    if ((has_base && !list_members(self, type->members[0]->type, side, list)) ||
        !spend(self, (uint64_t)type->member_count + 1) ||
        !VECTOR_RESERVE(self->scratch, list, type->member_count))
        return false;
    for (uint32_t i = has_base; i < type->member_count; i++) {
        const ush_member *member = type->members[i];
        uint64_t place =
            member->offset == USH_NONE ? NO_PLACE : (uint64_t)member->offset << 32 | member->bit_offset;
        /* Compilers differ on whether an empty struct is a member. */
        bool is_empty = member->type->kind == USH_TYPE_STRUCT && !member->type->member_count;
        if (!is_empty)
            list->items[list->count++] =
                (candidate){member, member->name, NULL, place, ushi_shape_of_type(member->type), NULL};
    }
    return true;
}

static topic member_topic(differ *self, const struct_pair *pair, const candidate *item) {
    const ush_member *member = item->record;
    const char *name = item->name || !item->partner ? item->name : item->partner->name;
    /* This is the wrapper around a structured buffer's elements. */
    if (!name && member->type->kind == USH_TYPE_ARRAY && !member->type->length && !member->offset)
        return (topic){USH_SUBJECT_MEMBER, pair->path};
    if (!name)
        name = member->offset == USH_NONE ? "@" : ushi_keep_format(self->scratch, "@%u", member->offset);
    return (topic){USH_SUBJECT_MEMBER, ushi_extend_path(self, pair->path, ".", name)};
}

static const char *describe_place(differ *self, const ush_member *member) {
    if (member->offset == USH_NONE)
        return "no offset";
    if (!member->bit_width)
        return ushi_keep_format(self->scratch, "offset %u", member->offset);
    return ushi_keep_format(self->scratch, "offset %u, bits %u-%u", member->offset, member->bit_offset,
                            member->bit_offset + member->bit_width - 1);
}

static void note_unmatched_member(differ *self, const struct_pair *pair, const candidate *item, int side,
                                  bool is_used) {
    const ush_member *member = item->record;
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
    const ush_member *before = item->record, *after = item->partner->record;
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

static void diff_member(differ *self, const struct_pair *pair, const candidate *item) {
    const ush_member *before = item->record, *after = item->partner->record;
    bool is_renamed = before->name && after->name && !names_agree(before->name, after->name);
    if (!is_renamed && !self->is_across_apis && is_leaf(before->type) &&
        are_same_numbers(before->type, after->type))
        return;
    topic about = member_topic(self, pair, item);
    ushi_note_difference(self, about, USH_CHANGE_RENAMED, false, before->name, after->name);
    ushi_diff_types(self, about, before->type, after->type, NULL);
}

/* True if the new struct has members of its own. */
static bool note_new_members(differ *self, const struct_pair *pair, const ush_type *type, const bool *used) {
    bool has_any = false;
    uint32_t index = 0;
    for (uint32_t i = 0; i < pair->lists[NEW].count; i++) {
        const candidate *item = &pair->lists[NEW].items[i];
        while (index < type->member_count && type->members[index] != item->record)
            index++;
        if (!item->partner)
            note_unmatched_member(self, pair, item, NEW, !used || index == type->member_count || used[index]);
        has_any |= !item->partner;
    }
    return has_any;
}

static void diff_structs(differ *self, const char *path, const ush_type *before, const ush_type *after,
                         const bool *used) {
    uint32_t state = ushi_key_map_get(&self->compared, pair_key(before, after));
    if (state == PAIR_IS_SETTLED)
        return;
    /* The reflection has a flag for each member of each block, so the budget stays linear in its size. */
    if (used)
        self->budget.allowed += (uint64_t)after->member_count * 2;
    struct_pair pair = {.path = path};
    if (!list_members(self, before, OLD, &pair.lists[OLD]) ||
        !list_members(self, after, NEW, &pair.lists[NEW]) || !ushi_match(self, pair.lists, true))
        return;
    for (uint32_t i = 0, reported = 0; state == USH_NONE && i < pair.lists[OLD].count && !self->job->status;
         i++) {
        const candidate *item = &pair.lists[OLD].items[i];
        if (!item->partner) {
            note_unmatched_member(self, &pair, item, OLD, false);
            continue;
        }
        if (i >= reported)
            reported = i + note_move(self, &pair, i);
        diff_member(self, &pair, item);
    }
    bool depends_on_use = note_new_members(self, &pair, after, used) && used;
    ushi_key_map_set(&self->compared, self->scratch, pair_key(before, after),
                     depends_on_use ? PAIR_DEPENDS_ON_USE : PAIR_IS_SETTLED);
}

/* ---- Any two types ---- */

static void diff_arrays(differ *self, topic about, const ush_type *before, const ush_type *after) {
    if (before->length != after->length)
        note_types(self, about, USH_CHANGE_RESIZED, self->is_across_apis || after->length > before->length,
                   before, after);
    if (before->length != 1 && after->length != 1)
        ushi_note_numbers(self, about, USH_CHANGE_RESIZED, true, "stride", before->array_stride,
                          after->array_stride);
    about.path = ushi_extend_path(self, about.path, "", "[]");
    ushi_diff_types(self, about, before->element, after->element, NULL);
}

static void diff_pointers(differ *self, topic about, const ush_type *before, const ush_type *after) {
    if (!before->element || !after->element || !spend(self, 1) ||
        ushi_key_map_get(&self->compared, pair_key(before, after)) != USH_NONE)
        return;
    ushi_note_numbers(self, about, USH_CHANGE_RESIZED, true, "stride", before->array_stride,
                      after->array_stride);
    pending_types target = {ushi_extend_path(self, about.path, "", "[]"), {before->element, after->element}};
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
static void diff_regrouped(differ *self, topic about, const ush_type *before, const ush_type *after) {
    const ush_type *old_part = without_arrays(before), *new_part = without_arrays(after);
    if (old_part->kind == new_part->kind && !is_leaf(old_part)) {
        for (; before != old_part; before = before->element)
            about.path = ushi_extend_path(self, about.path, "", "[]");
        ushi_diff_types(self, about, old_part, new_part, NULL);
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
                     const bool *used) {
    bool is_one_kind = before->kind == after->kind;
    if (self->job->status)
        return;
    if (is_one_kind && before->kind == USH_TYPE_STRUCT)
        diff_structs(self, about.path, before, after, used);
    else if (is_one_kind && before->kind == USH_TYPE_POINTER)
        diff_pointers(self, about, before, after);
    else if (ushi_placed_alike(before, after))
        diff_regrouped(self, about, before, after);
    else if (is_one_kind && before->kind == USH_TYPE_ARRAY)
        diff_arrays(self, about, before, after);
    else
        note_types(self, about, USH_CHANGE_RETYPED, true, before, after);
}

void ushi_diff_pointer_targets(differ *self) {
    for (uint32_t i = 0; i < self->targets.count; i++) {
        pending_types next = self->targets.items[i];
        ushi_diff_types(self, (topic){USH_SUBJECT_MEMBER, next.path}, next.types[OLD], next.types[NEW], NULL);
    }
}
