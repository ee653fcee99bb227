/* Chooses and moves inputs and outputs. A block moves whole; a member with a location of its own can move
 * alone. */
#include "spirv/edit/rebind.h"

#include "model/move_index.h"

#include <stdlib.h>

/* A variable of one entry point, or a member of it. */
typedef struct located {
    move_subject subject;
    resource_slot slot; /* Where it goes. */
    decoration_site site;
    const ush_variable *variable;
    uint32_t owner;        /* The id of the variable. */
    uint32_t member_count; /* Its members follow it in the list, and occupy the locations instead of it. */
    uint64_t space;        /* Only those of one entry point, side and blend index can collide. */
    bool is_decorated;
} located;

typedef struct location_plan {
    rebinder *rebind;
    job *job;
    VECTOR(located) all;
    move_index index;
} location_plan;

/* ---- Listing ---- */

static bool add_located(location_plan *plan, located item, const ush_variable *variable,
                        uint32_t own_location) {
    ushi_name_subject(&item.subject, variable->name, variable->type);
    item.subject.slot = item.slot = (resource_slot){USH_NONE, variable->location};
    item.variable = variable;
    item.is_decorated = own_location != USH_NONE;
    return VECTOR_PUSH(&plan->job->scratch, &plan->all, item);
}

static bool list_members(location_plan *plan, located item, const global *source, const ush_variable *block) {
    const ush_type *type = without_arrays(block->type);
    const decoration_set *given = details_of_type(&plan->rebind->module, type)->members;
    uint32_t first = plan->all.count;
    bool has_own = false;
    for (uint32_t i = 0; i < block->members.count; i++)
        has_own |= given[i].values[DECO_LOCATION] != USH_NONE;
    for (uint32_t i = 0; has_own && i < block->members.count; i++) {
        const ush_variable *member = block->members.variables[i];
        item.site = (decoration_site){source->block, i, DECORATION_LOCATION};
        if (member->location != USH_NONE && !add_located(plan, item, member, given[i].values[DECO_LOCATION]))
            return false;
    }
    plan->all.items[first - 1].member_count = plan->all.count - first;
    return true;
}

static bool list_entry_point(location_plan *plan, uint32_t number) {
    const reflector *module = &plan->rebind->module;
    const ush_entry_point *entry = module->builder->entry_points.items[number];
    instruction inst = instruction_at(&module->index, module->index.entry_points.items[number]);
    uint32_t inputs = 0, outputs = 0;
    for (uint32_t at = first_interface_word(inst); at < inst.count; at++) {
        const global *source = ushi_spirv_find_global(module, word_at(inst, at));
        bool is_input = source->storage_class == STORAGE_CLASS_INPUT;
        if (!is_input && source->storage_class != STORAGE_CLASS_OUTPUT)
            continue;
        const ush_variable *variable =
            is_input ? entry->inputs.variables[inputs++] : entry->outputs.variables[outputs++];
        located item = {.subject.target = is_input ? USH_MOVE_INPUTS : USH_MOVE_OUTPUTS,
                        .site = {source->id, USH_NONE, DECORATION_LOCATION},
                        .owner = source->id,
                        .space = (uint64_t)number << 2 | (is_input ? 2U : 0U) | (variable->blend_index == 1)};
        if (!variable->builtin &&
            (!add_located(plan, item, variable,
                          decoration_value(&module->index, source->id, DECO_LOCATION)) ||
             !list_members(plan, item, source, variable)))
            return false;
    }
    return true;
}

/* ---- Moving ---- */

static bool can_be_chosen(const located *item) {
    return item->is_decorated || item->site.member == USH_NONE;
}

static bool refuse_move(location_plan *plan, const ush_move *move, uint32_t index) {
    move_subject *subjects = ARENA_ARRAY(&plan->job->scratch, move_subject, plan->all.count);
    uint32_t count = 0;
    for (uint32_t i = 0; subjects && i < plan->all.count; i++)
        if (plan->all.items[i].subject.target == move->target && can_be_chosen(&plan->all.items[i]))
            subjects[count++] = plan->all.items[i].subject;
    return subjects && ushi_move_refuse(plan->job, index, subjects, count);
}

static bool move_with_members(location_plan *plan, const ush_move *move, located *item) {
    int64_t before = item->slot.binding;
    if (!ushi_move_apply(plan->job, move, &item->subject, &item->slot))
        return false;
    ush_move along = {.new_binding = {USH_ADJUST_SHIFT, item->slot.binding - before}};
    for (uint32_t i = 1; i <= item->member_count; i++)
        if (!ushi_move_apply(plan->job, &along, &item[i].subject, &item[i].slot))
            return false;
    return true;
}

static bool move_locations(location_plan *plan, const ush_move *move, uint32_t index) {
    bool has_matched = false;
    for (name_rule rule = BY_OWN_NAME; rule < NAME_RULE_COUNT && !has_matched; rule++) {
        uint32_t moved_end = 0;
        for (uint32_t i = USH_NONE; (i = ushi_next_chosen(&plan->index, move, rule, i)) != USH_NONE;) {
            located *item = &plan->all.items[i];
            if (i < moved_end || !can_be_chosen(item))
                continue;
            if (!move_with_members(plan, move, item))
                return false;
            has_matched = true;
            moved_end = i + 1 + item->member_count;
        }
    }
    return has_matched || refuse_move(plan, move, index);
}

static uint64_t locations_of(const located *item) {
    uint32_t count = item->variable->location_count;
    return item->member_count || item->slot.binding == USH_NONE ? 0 : count && count != USH_NONE ? count : 1;
}

static bool record_edits(location_plan *plan) {
    uint64_t next = 0;
    for (uint32_t i = 0; i < plan->all.count; i++) {
        located *item = &plan->all.items[i];
        /* A member with no location of its own follows the one before it. */
        if (!can_be_chosen(item))
            item->slot.binding = (uint32_t)MIN(next, USH_NONE);
        next = item->slot.binding + locations_of(item);
        decoration_edit edit = {item->site, item->subject.slot.binding, item->slot.binding};
        if (next > USH_NONE && edit.after != edit.before)
            return FAIL(plan->job, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                        "the locations of %.48s would pass the last one", subject_name(&item->subject));
        if ((item->is_decorated || edit.before == USH_NONE) && !ushi_spirv_plan_edit(plan->rebind, edit))
            return false;
    }
    return true;
}

/* ---- Collisions ---- */

/* A bit for each 32-bit component that it takes of the location that is `step` after its first. */
static uint32_t components_of(const ush_variable *variable, uint64_t step) {
    const ush_type *type = without_arrays(variable->type);
    bool is_plain = type->kind == USH_TYPE_SCALAR || type->kind == USH_TYPE_VECTOR;
    uint32_t count = is_plain ? MIN(type->columns, 4) * (type->width > 32 ? 2 : 1) : 4;
    /* A vector of 64-bit numbers may spill into a second location. */
    count -= count > 4 && step % 2 ? 4 : 0;
    return (uint32_t)low_bits(0xf, count) << (variable->component < 4 ? variable->component : 0);
}

/* Would they share a component, if they began at these locations? */
static bool overlap_at(const located *a, uint32_t a_first, const located *b, uint32_t b_first) {
    if (a_first == USH_NONE || b_first == USH_NONE)
        return false;
    uint64_t first = MAX(a_first, b_first), end = MIN(a_first + locations_of(a), b_first + locations_of(b));
    /* The components repeat after two locations. */
    for (uint64_t at = first; at < MIN(end, first + 2); at++)
        if (components_of(a->variable, at - a_first) & components_of(b->variable, at - b_first))
            return true;
    return false;
}

static int compare_located(const void *left, const void *right) {
    const located *a = left, *b = right;
    if (a->space != b->space)
        return a->space < b->space ? -1 : 1;
    if (a->slot.binding != b->slot.binding)
        return a->slot.binding < b->slot.binding ? -1 : 1;
    return (a->owner > b->owner) - (a->owner < b->owner);
}

static bool check_locations(location_plan *plan) {
    if (!plan->all.count)
        return true;
    qsort(plan->all.items, plan->all.count, sizeof(located), compare_located);
    const located *end = plan->all.items + plan->all.count;
    for (const located *a = plan->all.items; a < end; a++) {
        for (const located *b = a + 1;
             b < end && b->space == a->space && b->slot.binding < a->slot.binding + locations_of(a); b++) {
            bool is_listed_twice = a->owner == b->owner && a->site.member == b->site.member;
            if (!spend(&plan->rebind->module, VISIT_STEPS))
                return false;
            if (!is_listed_twice && overlap_at(a, a->slot.binding, b, b->slot.binding) &&
                !overlap_at(a, a->subject.slot.binding, b, b->subject.slot.binding))
                return FAIL(plan->job, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                            "the %s %.48s would collide with %.48s at location %u",
                            a->subject.target == USH_MOVE_INPUTS ? "input" : "output",
                            subject_name(&a->subject), subject_name(&b->subject), b->slot.binding);
        }
    }
    return true;
}

bool ushi_spirv_plan_locations(rebinder *state, const ush_rebind_options *options) {
    location_plan plan = {.rebind = state, .job = state->module.job};
    uint32_t listed = 0;
    for (uint32_t i = 0; i < options->move_count; i++) {
        if (options->moves[i].target == USH_MOVE_RESOURCES)
            continue;
        for (; listed < state->module.index.entry_points.count; listed++)
            if (!list_entry_point(&plan, listed))
                return false;
        if (!plan.index.job)
            plan.index = (move_index){.job = plan.job,
                                      .subjects = (const move_subject *)plan.all.items,
                                      .stride = sizeof(located),
                                      .count = plan.all.count};
        if (!move_locations(&plan, &options->moves[i], i))
            return false;
    }
    return record_edits(&plan) && check_locations(&plan);
}
