#include "model/rebind.h"

#include "model/builder.h"
#include "model/move_index.h"

#include <stdio.h>
#include <stdlib.h>

enum { LABEL_SIZE = 96, LIST_SIZE = 200, MAX_OVERLAPS = 1 << 26 };

typedef struct label {
    char text[LABEL_SIZE];
} label;

/* As the command chooses it: a name, and a slot such as 0:t3. */
static label label_of(const move_subject *subject) {
    label result;
    const char *name = subject_name(subject), letter[] = {subject->register_class, 0};
    resource_slot slot = subject->slot;
    if (slot.binding == USH_NONE)
        (void)snprintf(result.text, LABEL_SIZE, "%.48s", name);
    else if (subject->target != USH_MOVE_RESOURCES || slot.set == USH_NONE)
        (void)snprintf(result.text, LABEL_SIZE, "%.48s (%s%u)", name, letter, slot.binding);
    else
        (void)snprintf(result.text, LABEL_SIZE, "%.48s (%u:%s%u)", name, slot.set, letter, slot.binding);
    return result;
}

void ushi_name_subject(move_subject *subject, const char *name, const ush_type *type) {
    type = type ? without_arrays(type) : NULL;
    subject->struct_name = type && type->kind == USH_TYPE_STRUCT ? type->name : NULL;
    subject->name = (name && *name) || !subject->struct_name ? name : subject->struct_name;
}

static bool change_number(ush_adjustment change, uint32_t *number) {
    if (change.kind == USH_ADJUST_KEEP || (change.kind == USH_ADJUST_SHIFT && *number == USH_NONE))
        return true;
    int64_t base = change.kind == USH_ADJUST_SHIFT ? *number : 0;
    if (change.amount < -base || change.amount >= USH_NONE - base)
        return false;
    *number = (uint32_t)(base + change.amount);
    return true;
}

bool ushi_move_apply(job *work, const ush_move *move, const move_subject *subject, resource_slot *slot) {
    return (change_number(move->new_set, &slot->set) && change_number(move->new_binding, &slot->binding)) ||
           FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                "cannot move %s there: a number would be out of the range 0 to %u", label_of(subject).text,
                USH_NONE - 1);
}

bool ushi_move_refuse(job *work, uint32_t index, const move_subject *subjects, uint32_t count) {
    char list[LIST_SIZE] = "none";
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        label next = label_of(&subjects[i]);
        if (length + strlen(next.text) + sizeof ",  and 4294967295 more" > sizeof list) {
            (void)snprintf(list + length, sizeof list - length, " and %u more", count - i);
            break;
        }
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%s", i ? ", " : "", next.text);
    }
    return FAIL(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "move %u matches nothing; the shader has %s",
                index + 1, list);
}

static bool is_sound(const ush_move *move) {
    return (unsigned)move->target <= USH_MOVE_OUTPUTS && (unsigned)move->new_set.kind <= USH_ADJUST_SHIFT &&
           (unsigned)move->new_binding.kind <= USH_ADJUST_SHIFT &&
           (!move->register_class || strchr("btusci", move->register_class));
}

bool ushi_rebind_options_take(job *work, const ush_rebind_options *theirs, ush_rebind_options *ours) {
    COPY_OPTIONS(ush_rebind_options, ours, theirs, move_size);
    size_t stride =
        ours->move_size ? ours->move_size : offsetof(ush_move, new_binding) + sizeof(ush_adjustment);
    if (ours->move_count && !ours->moves)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the moves are NULL");
    ush_move *moves = ARENA_ZEROED(&work->scratch, ush_move, ours->move_count);
    for (uint32_t i = 0; moves && i < ours->move_count; i++) {
        ush_move *move =
            memcpy(&moves[i], (const char *)ours->moves + i * stride, MIN(stride, sizeof *moves));
        if (!is_sound(move))
            return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                        "move %u has a target, register class or change that is not known", i + 1);
        if (move->target != USH_MOVE_RESOURCES && (move->has_set || move->new_set.kind))
            return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                        "move %u gives a set, but inputs and outputs have only a location", i + 1);
    }
    ours->moves = moves;
    ours->move_size = sizeof *moves;
    return moves != NULL;
}

/* SPIR-V has no classes, so a resource gets the one that its declaration has in HLSL. */
static char class_of(const ush_resource *resource) {
    if (resource->register_class)
        return resource->register_class;
    switch (resource->kind) {
    case USH_RESOURCE_UNIFORM_BUFFER: return 'b';
    case USH_RESOURCE_SAMPLER: return 's';
    case USH_RESOURCE_STORAGE_BUFFER:
    case USH_RESOURCE_TENSOR: return resource->flags & USH_RESOURCE_READ_ONLY ? 't' : 'u';
    case USH_RESOURCE_STORAGE_TEXEL_BUFFER:
    case USH_RESOURCE_STORAGE_IMAGE:
    case USH_RESOURCE_FEEDBACK_IMAGE:
    case USH_RESOURCE_ATOMIC_COUNTER: return 'u';
    default: return 't';
    }
}

/* The bindings that a resource takes, before and after. In SPIR-V an array takes only one. */
typedef struct extent {
    uint64_t group; /* Its class and set. */
    uint64_t first, end;
} extent;

typedef struct placement {
    extent before, after;
    uint32_t resource;
} placement;

static extent extent_of(const ush_resource *resource, resource_slot slot) {
    uint64_t count = resource->register_class ? resource->count : 1;
    return (extent){(uint64_t)(uint8_t)resource->register_class << 32 | slot.set, slot.binding,
                    slot.binding == USH_NONE ? 0
                    : count                  ? slot.binding + count
                                             : UINT64_C(1) << 32};
}

static bool overlap(extent a, extent b) {
    return a.group == b.group && a.first < b.end && b.first < a.end;
}

static int compare_placements(const void *left, const void *right) {
    const placement *a = left, *b = right;
    if (a->after.group != b->after.group)
        return a->after.group < b->after.group ? -1 : 1;
    if (a->after.first != b->after.first)
        return a->after.first < b->after.first ? -1 : 1;
    return a->resource < b->resource ? -1 : a->resource > b->resource;
}

static bool is_same_extent(extent a, extent b) {
    return a.group == b.group && a.first == b.first && a.end == b.end;
}

/* Aliases that move together collide with the same things, so the first stands for all. Gives the new count.
 */
static uint32_t drop_aliases(placement *all, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!kept || !is_same_extent(all[i].before, all[kept - 1].before) ||
            !is_same_extent(all[i].after, all[kept - 1].after))
            all[kept++] = all[i];
    return kept;
}

static label new_label(const rebind_plan *plan, const move_subject *subjects, uint32_t index) {
    move_subject moved = subjects[index];
    moved.slot = plan->slots[index];
    return label_of(&moved);
}

static bool check_collisions(job *work, const rebind_plan *plan, const move_subject *subjects) {
    uint32_t count = plan->reflection->resource_count, overlaps_left = MAX_OVERLAPS;
    placement *all = ARENA_ARRAY(&work->scratch, placement, count);
    if (!all)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const ush_resource *resource = plan->reflection->resources[i];
        all[i] = (placement){extent_of(resource, subjects[i].slot), extent_of(resource, plan->slots[i]), i};
        /* A range that ended at the register UINT32_MAX would read as one with no bound. */
        if (resource->count && all[i].after.end > UINT32_MAX && all[i].after.first != all[i].before.first)
            return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                        "the %u registers of %s would pass the last one", resource->count,
                        new_label(plan, subjects, i).text);
    }
    qsort(all, count, sizeof *all, compare_placements);
    count = drop_aliases(all, count);
    for (const placement *a = all; a < all + count; a++) {
        for (const placement *b = a + 1; b < all + count && overlap(a->after, b->after); b++) {
            if (!overlap(a->before, b->before))
                return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "%s would collide with %s",
                            new_label(plan, subjects, a->resource).text,
                            new_label(plan, subjects, b->resource).text);
            if (!overlaps_left--)
                return OVER_LIMIT(work, USH_LIMIT_FIXED, USH_NO_OFFSET,
                                  "the resources overlap in more than the limit of %d pairs", MAX_OVERLAPS);
        }
    }
    return true;
}

static bool make_move(move_index *all, const ush_move *move, uint32_t index, resource_slot *slots) {
    bool has_matched = false;
    for (name_rule rule = BY_OWN_NAME; rule < NAME_RULE_COUNT && !has_matched; rule++) {
        for (uint32_t i = USH_NONE; (i = ushi_next_chosen(all, move, rule, i)) != USH_NONE;) {
            has_matched = true;
            if (!ushi_move_apply(all->job, move, &all->subjects[i], &slots[i]))
                return false;
        }
    }
    return has_matched || ushi_move_refuse(all->job, index, all->subjects, all->count);
}

bool ushi_rebind_plan(job *work, const ush_reflection *reflection, const ush_rebind_options *options,
                      rebind_plan *plan) {
    uint32_t count = reflection->resource_count;
    move_subject *subjects = ARENA_ARRAY(&work->scratch, move_subject, count);
    resource_slot *slots = ARENA_ARRAY(&work->scratch, resource_slot, count);
    if (!subjects || !slots)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const ush_resource *resource = reflection->resources[i];
        slots[i] = (resource_slot){resource->set, resource->binding};
        subjects[i] = (move_subject){.target = USH_MOVE_RESOURCES,
                                     .kind = resource->kind,
                                     .register_class = class_of(resource),
                                     .slot = slots[i]};
        ushi_name_subject(&subjects[i], resource->name, resource->block ? resource->block->type : NULL);
    }
    move_index all = {.job = work, .subjects = subjects, .stride = sizeof *subjects, .count = count};
    for (uint32_t i = 0; i < options->move_count; i++) {
        const ush_move *move = &options->moves[i];
        if (move->target == USH_MOVE_RESOURCES && !make_move(&all, move, i, slots))
            return false;
        if (move->target != USH_MOVE_RESOURCES &&
            ush_format_traits_of(reflection->format)->family != USH_FAMILY_VULKAN)
            return UNSUPPORTED(work, USH_NO_OFFSET,
                               "only SPIR-V has locations: Direct3D matches inputs and outputs by semantic");
    }
    *plan = (rebind_plan){reflection, slots};
    return check_collisions(work, plan, subjects);
}
