#include "container/direct3d_uses.h"

#include "container/byte_access.h"

#include <stdlib.h>

/* ---- Offsets ---- */

/* What overflows 32 bits could be anything. */
static offset_set make_offsets(int64_t first, int64_t last, int64_t step, bool is_indexed) {
    if (MIN(first, last) < INT32_MIN || MAX(first, last) > INT32_MAX || step > INT32_MAX)
        return unknown_offset();
    return (offset_set){(int32_t)MIN(first, last), (int32_t)MAX(first, last), (uint32_t)step,
                        is_indexed && step};
}

offset_set ushi_offset_sum(offset_set a, offset_set b) {
    return make_offsets((int64_t)a.first + b.first, (int64_t)a.last + b.last, common_step(a.step, b.step),
                        a.is_indexed || b.is_indexed);
}

offset_set ushi_offset_product(offset_set a, offset_set b) {
    if (a.step && b.step)
        return unknown_offset();
    int64_t factor = a.step ? b.first : a.first;
    offset_set term = a.step ? a : b;
    return make_offsets(term.first * factor, term.last * factor, term.step * MAX(factor, -factor),
                        term.is_indexed);
}

offset_set ushi_offset_either(offset_set a, offset_set b) {
    uint32_t distance = (uint32_t)MAX(a.first, b.first) - (uint32_t)MIN(a.first, b.first);
    return make_offsets(MIN(a.first, b.first), MAX(a.last, b.last),
                        common_step(common_step(a.step, b.step), distance), a.is_indexed || b.is_indexed);
}

/* ---- Members ---- */

static bool mark_members(const member_marker *marker, ush_member_use *node, const ush_type *type,
                         const byte_access *access);

/* The access overlaps the value, which starts at `start`. Returns whether it reaches more than padding. */
static bool mark_value(const member_marker *marker, ush_member_use *node, const ush_type *type, int64_t start,
                       byte_access access) {
    int64_t size = size_of(type);
    access.first -= start;
    access.last -= start;
    if (!access.step) {
        access.size = MIN(access.first + access.size, size) - MAX(access.first, 0);
        access.first = access.last = MAX(access.first, 0);
    }
    bool is_whole = access.size >= size;
    if (type->kind == USH_TYPE_ARRAY ||
        (type->kind != USH_TYPE_STRUCT && type->kind != USH_TYPE_SCALAR && size > access.step))
        access.needs_index = false;
    for (; type->kind == USH_TYPE_ARRAY; type = type->element)
        fold_elements(&access, type);
    if (type->member_count && (!is_whole || access.needs_index))
        return mark_members(marker, node, type, &access);
    if (!access.needs_index)
        use_whole(node);
    return !access.needs_index;
}

static bool mark_members(const member_marker *marker, ush_member_use *node, const ush_type *type,
                         const byte_access *access) {
    bool is_top = node == &marker->use->root, is_reached = false;
    const ush_member *const *const *sorted = is_top ? marker->use->by_offset : NULL;
    uint32_t end = access->is_endless ? type->member_count : 0;
    for (uint32_t high = type->member_count; end < high;) {
        uint32_t middle = end + (high - end) / 2;
        if ((sorted ? *sorted[middle] : type->members[middle])->offset < access->last + access->size)
            end = middle + 1;
        else
            high = middle;
    }
    /* Bit fields share an offset, so go on to the first member that starts before the one found. */
    for (uint32_t floor = 0; end-- && budget_spend(marker->budget, 1, "marking used members");) {
        uint32_t index = sorted ? (uint32_t)(sorted[end] - type->members) : end;
        const ush_member *member = type->members[index];
        if (member->offset < floor)
            break;
        if (!access->is_endless && member->offset <= access->first && member->type->size)
            floor = member->offset;
        if ((access->needs_index && member->type->kind == USH_TYPE_SCALAR) ||
            !overlaps(access, member->offset, size_of(member->type)))
            continue;
        ush_member_use inner = node->members ? *node->members[index] : *node;
        if (!mark_value(marker, &inner, member->type, member->offset, *access))
            continue;
        is_reached = true;
        if (is_top)
            marker->members_used[index] = true;
        if (!node->is_used)
            (void)budget_try(marker->budget, type->member_count);
        ush_member_use *kept = ushi_use_member(marker->memory, node, type, index);
        if (kept)
            *kept = inner;
    }
    return is_reached;
}

static int compare_members(const void *a, const void *b) {
    uint32_t left = (**(const ush_member *const *const *)a)->offset,
             right = (**(const ush_member *const *const *)b)->offset;
    return (left > right) - (left < right);
}

static void sort_members(job *work, block_use *use) {
    const ush_member *const *members = use->block->type->members;
    uint32_t count = use->block->type->member_count, in_order = 1;
    use->is_order_known = true;
    while (in_order < count && members[in_order - 1]->offset <= members[in_order]->offset)
        in_order++;
    const ush_member *const **sorted =
        in_order < count ? ARENA_ARRAY(&work->scratch, const ush_member *const *, count) : NULL;
    if (!sorted)
        return;
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = &members[i];
    qsort((void *)sorted, count, sizeof *sorted, compare_members);
    use->by_offset = sorted;
}

/* With no type, nothing says where an indexed array starts or ends. */
static void add_range(job *work, block_use *use, offset_set offsets, uint32_t size) {
    int64_t start = MAX(offsets.first, 0), end = (int64_t)offsets.last + size;
    ush_byte_range range = {(uint32_t)start, end < USH_NONE ? (uint32_t)(end - start) : USH_NONE};
    if (offsets.is_indexed)
        range = (ush_byte_range){0, USH_NONE};
    if (offsets.is_indexed || end > start)
        (void)VECTOR_PUSH(&work->scratch, &use->ranges, range);
}

/* An indexed access looks at every member, and unrolled loops repeat the same few. */
static bool is_repeat(const member_marker *marker, offset_set offsets, uint32_t size) {
    int64_t step = offsets.step;
    if (step >= 1 << 24 || size >= 1 << 16)
        return false;
    uint64_t key = (uint64_t)step << 40 | (uint64_t)(place_in_step(offsets.first, offsets.step)) << 16 | size;
    key_map *seen = &marker->use->indexed;
    return ushi_key_map_get(seen, key) == marker->entry_point ||
           !ushi_key_map_set(seen, &marker->memory->job->scratch, key, marker->entry_point);
}

void ushi_use_bytes(const member_marker *marker, offset_set offsets, uint32_t size) {
    block_use *use = marker->use;
    const ush_type *type = use->block->type;
    if (!type) {
        if (budget_spend(marker->budget, 4, "listing the bytes that are read"))
            add_range(marker->memory->job, use, offsets, size);
        return;
    }
    if (offsets.is_indexed && is_repeat(marker, offsets, size))
        return;
    if (!use->is_order_known)
        sort_members(marker->memory->job, use);
    byte_access access = {offsets.first, offsets.last,       size,
                          offsets.step,  offsets.is_indexed, offsets.is_indexed};
    /* If there is nothing to index, the offset was computed in some other way. */
    if (!mark_members(marker, &use->root, type, &access) && access.needs_index) {
        access.needs_index = false;
        mark_members(marker, &use->root, type, &access);
    }
}

/* ---- The result ---- */

bool ushi_finish_member_use(arena *memory, block_use *use, const bool *members_used) {
    static const ush_member_use alike[] = {{false, NULL}, {true, NULL}};
    uint32_t count = use->block->type->member_count;
    ush_member_use *root = ARENA_ZEROED(memory, ush_member_use, 1);
    const ush_member_use **members = ARENA_ARRAY(memory, const ush_member_use *, count);
    if (!root || !members)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        bool is_seen = members_used[i] && use->root.members && use->root.members[i]->is_used;
        members[i] = is_seen ? use->root.members[i] : &alike[members_used[i]];
        root->is_used |= members_used[i];
    }
    root->members = members;
    use->block->members_used = members_used;
    use->block->member_use = root;
    return true;
}

static int compare_ranges(const void *a, const void *b) {
    uint32_t left = ((const ush_byte_range *)a)->offset, right = ((const ush_byte_range *)b)->offset;
    return (left > right) - (left < right);
}

bool ushi_finish_read_ranges(arena *memory, block_use *use) {
    if (use->ranges.count > 1)
        qsort(use->ranges.items, use->ranges.count, sizeof *use->ranges.items, compare_ranges);
    ush_byte_range *last = NULL;
    for (uint32_t i = 0; i < use->ranges.count; i++) {
        ush_byte_range range = use->ranges.items[i];
        if (last && range.offset <= (uint64_t)last->offset + last->size) {
            uint64_t size = (uint64_t)range.offset - last->offset + range.size;
            last->size = (uint32_t)MIN(MAX(last->size, size), USH_NONE);
            continue;
        }
        last = ARENA_ARRAY(memory, ush_byte_range, 1);
        if (!last || !LIST_APPEND(memory, use->block->read_ranges, use->block->read_range_count, last))
            return false;
        *last = range;
    }
    return true;
}
