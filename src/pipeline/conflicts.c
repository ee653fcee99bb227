#include "pipeline/conflicts.h"

#include "model/names.h"

/* A ray tracing pipeline can have thousands of stages. Past this many pairs of unlike declarations, the rest
 * are reported as not compared. */
enum { MAX_PAIRS = 1 << 22 };
/* Many conflicts can involve one large block. After this many members, a used block counts as wholly used. */
enum { MAX_MEMBERS_COPIED = 1 << 20 };

#define ANY_DIFFERENCE UINT32_MAX

bool ushi_begin_finding_conflicts(conflict_finder *self, job *work, const stage_list *list,
                                  binding_conflicts *conflicts) {
    *self = (conflict_finder){.job = work,
                              .list = list,
                              .conflicts = conflicts,
                              .comparer = {.job = work},
                              .pair_budget = make_budget(work, USH_NO_OFFSET, MAX_PAIRS),
                              .member_budget = make_budget(work, USH_NO_OFFSET, MAX_MEMBERS_COPIED)};
    return !list->root_signature || ushi_root_bindings_gather(work, list->root_signature, &self->claims);
}

/* ---- What a shader may mean to do ---- */

static const char *struct_name_of(const declaration *declared) {
    return declared->block && declared->block->type ? declared->block->type->name : NULL;
}

static bool are_named_alike(const char *a, const char *b) {
    return a && b && *a && names_agree(a, b);
}

/* Two views of a heap hold different things, unless both the arrays and their structs have one name. */
static uint32_t allowed_in_heap(const declaration *a, const declaration *b) {
    bool is_one_view =
        are_named_alike(a->name, b->name) && are_named_alike(struct_name_of(a), struct_name_of(b));
    bool kinds_matter = !a->resource->register_class || !is_heap(a) || !is_heap(b);
    return ~(DIFFERS_IN_COUNTER | (kinds_matter ? DIFFERS_IN_KIND : 0U) |
             (is_one_view ? DIFFERS_IN_STRIDE | DIFFERS_IN_LAYOUT | LAYOUT_PAST_BUDGET : 0U));
}

/* The differences that are no fault. It reads only what the declarations of a group have in common. */
static uint32_t allowed_differences(const conflict_finder *self, const declaration *a, const declaration *b) {
    bool has_array = is_array(a) || is_array(b), has_alias = a->is_aliased || b->is_aliased;
    uint32_t allowed = 0;
    if (!a->use || !b->use) {
        /* A header declares every view of a binding, and each shader uses a few. */
        if (self->list->is_vulkan && (self->form != BINDING_PLAIN || a->has_neighbour || b->has_neighbour))
            return ANY_DIFFERENCE;
        allowed = DIFFERS_IN_COMPARISON | DIFFERS_IN_COUNTER | LAYOUT_NOT_RECORDED;
    }
    if (self->form == BINDING_MUTABLE && has_array)
        allowed |= DIFFERS_IN_KIND;
    if (is_heap(a) || is_heap(b))
        return allowed | allowed_in_heap(a, b);
    if (has_array && (has_alias || self->form != BINDING_PLAIN))
        return allowed | ~(uint32_t)(DIFFERS_IN_KIND | DIFFERS_IN_COUNTER);
    return allowed | (has_alias ? DIFFERS_IN_LAYOUT | LAYOUT_NOT_COMPARED : 0U);
}

/* A library that gives one register to two resources counts on local root signatures. Two blocks of push
 * constants in one stage have a rule of their own. */
static bool are_kept_apart(const conflict_finder *self, const declaration *a, const declaration *b) {
    if (self->list->is_vulkan)
        return a->resource ? a->resource == b->resource
                           : a->stage == b->stage || a->push_constants == b->push_constants;
    return self->list->stages[a->stage].reflection == self->list->stages[b->stage].reflection;
}

/* ---- Whether one descriptor must serve both ---- */

typedef enum pipeline_kind {
    PIPELINE_SINGLE_STAGE,
    PIPELINE_GRAPHICS,
    PIPELINE_RAY_TRACING,
    PIPELINE_WORK_GRAPH
} pipeline_kind;

static pipeline_kind pipeline_kind_of(ush_stage stage) {
    if (stage >= USH_STAGE_RAY_GENERATION && stage <= USH_STAGE_CALLABLE)
        return PIPELINE_RAY_TRACING;
    if (stage >= USH_STAGE_VERTEX && stage <= USH_STAGE_MESH && stage != USH_STAGE_COMPUTE)
        return PIPELINE_GRAPHICS;
    return stage == USH_STAGE_NODE ? PIPELINE_WORK_GRAPH : PIPELINE_SINGLE_STAGE;
}

static bool is_bound_for_all_stages(const conflict_finder *self, const ush_resource *resource) {
    root_binding wanted = {.visibility = VISIBILITY_ALL,
                           .kind = range_kind_of(resource->register_class),
                           .space = resource->set,
                           .first = resource->binding,
                           .last = resource->binding};
    return ushi_root_bindings_find(&self->claims, &wanted) != NULL;
}

/* Direct3D's graphics stages can each have their own descriptor at a register, unless the root signature
 * makes one visible to all. */
static bool share_a_binding(const conflict_finder *self, const declaration *a, const declaration *b) {
    if (a->stage == b->stage)
        return true;
    ush_stage first = self->list->stages[a->stage].place.stage,
              second = self->list->stages[b->stage].place.stage;
    pipeline_kind kind = pipeline_kind_of(first);
    if (kind == PIPELINE_SINGLE_STAGE || kind != pipeline_kind_of(second))
        return false;
    return kind != PIPELINE_GRAPHICS ||
           (first != second && (self->list->is_vulkan || is_bound_for_all_stages(self, b->resource)));
}

static bool is_counter_of(const conflict_finder *self, const declaration *counter,
                          const declaration *buffer) {
    const ush_reflection *reflection = self->list->stages[buffer->stage].reflection;
    return buffer->resource->counter < reflection->resource_count &&
           reflection->resources[buffer->resource->counter] == counter->resource;
}

/* The block with only the members that its stage uses. NULL on failure. */
static const ush_block *used_part_of(conflict_finder *self, declaration *declared) {
    const ush_block *whole = declared->block;
    const bool *is_used = declared->use->members_used;
    if (declared->used_part)
        return declared->used_part;
    if (!is_used || is_structured_block(whole) ||
        !budget_try(&self->member_budget, whole->type->member_count))
        return whole;
    arena *memory = &self->job->scratch;
    ush_block *block = ARENA_ARRAY(memory, ush_block, 1);
    ush_type *type = ARENA_ARRAY(memory, ush_type, 1);
    const ush_member **members = ARENA_ARRAY(memory, const ush_member *, whole->type->member_count);
    if (!block || !type || !members)
        return NULL;
    *block = *whole;
    *type = *whole->type;
    block->type = type;
    type->members = members;
    type->member_count = 0;
    for (uint32_t i = 0; i < whole->type->member_count; i++)
        if (is_used[i])
            members[type->member_count++] = whole->type->members[i];
    return declared->used_part = block;
}

static void note_doubt(conflict_finder *self, uint32_t reason, const declaration *a, const declaration *b) {
    bool is_in_order = a->stage <= b->stage;
    if (reason && self->doubt.reason != reason && self->doubt.reason != LAYOUT_PAST_BUDGET)
        self->doubt = (binding_conflict){.reason = reason,
                                         .severity = reason == LAYOUT_PAST_BUDGET ? USH_SEVERITY_WARNING
                                                                                  : USH_SEVERITY_NOTE,
                                         .first = is_in_order ? *a : *b,
                                         .second = is_in_order ? *b : *a};
}

/* If it is so, `place` moves to where the used members differ. */
static bool used_members_differ(conflict_finder *self, declaration *a, declaration *b,
                                layout_mismatch *place) {
    uint32_t found =
        ushi_compare_layouts(&self->comparer, used_part_of(self, a), used_part_of(self, b), place);
    note_doubt(self, found & LAYOUT_PAST_BUDGET, a, b);
    return found == DIFFERS_IN_LAYOUT;
}

static bool is_fatal(conflict_finder *self, declaration *a, declaration *b, binding_conflict *found) {
    if (!a->use || !b->use || !share_a_binding(self, a, b))
        return false;
    /* Each stage may use its own elements of an array, or choose at run time between a binding's aliases. */
    bool is_one_descriptor = !is_array(a) && !is_array(b) && !a->is_aliased && !b->is_aliased;
    switch (found->reason) {
    case DIFFERS_IN_KIND: return self->list->is_vulkan || is_one_descriptor;
    case DIFFERS_IN_COUNTER: return is_counter_of(self, a, b) || is_counter_of(self, b, a);
    case DIFFERS_IN_LAYOUT: return is_one_descriptor && used_members_differ(self, a, b, &found->place);
    /* Vulkan gives a wrong sampler an undefined result, but does not forbid it. */
    case DIFFERS_IN_COMPARISON: return is_one_descriptor && !self->list->is_vulkan;
    default: return is_one_descriptor;
    }
}

/* ---- Comparing ---- */

static uint32_t compare_declared(block_comparer *comparer, const declaration *a, const declaration *b,
                                 layout_mismatch *place) {
    return a->resource ? ushi_compare_descriptors(comparer, a->resource, b->resource, place)
                       : ushi_compare_layouts(comparer, a->block, b->block, place);
}

/* Leaves in `worst` the gravest conflict so far, where `difference` is what parts `next` from the group. */
static void weigh_group(conflict_finder *self, declaration *member, declaration *next,
                        const binding_conflict *difference, binding_conflict *worst) {
    for (; member && worst->severity != USH_SEVERITY_ERROR; member = member->earlier_alike) {
        if (!budget_try(&self->pair_budget, 1)) {
            note_doubt(self, LAYOUT_PAST_BUDGET, member, next);
            return;
        }
        if (are_kept_apart(self, member, next))
            continue;
        binding_conflict found = *difference;
        found.severity = is_fatal(self, member, next, &found) ? USH_SEVERITY_ERROR : USH_SEVERITY_WARNING;
        /* A heap's elements hold buffers and counters alike. */
        bool is_harmless = found.reason == DIFFERS_IN_COUNTER && found.severity != USH_SEVERITY_ERROR &&
                           (is_array(member) || is_array(next));
        if (is_harmless || found.severity <= worst->severity)
            continue;
        *worst = found;
        worst->first = *member;
        worst->second = *next;
    }
}

/* Any member stands for the group, but a finding must name one that can meet `next`. */
static const declaration *find_partner(conflict_finder *self, const declaration *member,
                                       const declaration *next) {
    while (member && are_kept_apart(self, member, next) && budget_try(&self->pair_budget, 1))
        member = member->earlier_alike;
    return member;
}

static void compare_with_group(conflict_finder *self, declaration *newest, declaration *next,
                               binding_conflict *worst) {
    uint32_t matters = ~allowed_differences(self, newest, next);
    bool must_search = matters & DIFFERS_IN_LAYOUT && newest->likeness != next->likeness;
    binding_conflict difference = {0};
    uint32_t found = matters &
                     compare_declared(must_search ? &self->comparer : NULL, newest, next, &difference.place),
             doubt = found & LAYOUT_NOT_COMPARED;
    const declaration *partner =
        doubt && doubt != self->doubt.reason ? find_partner(self, newest, next) : NULL;
    if (partner)
        note_doubt(self, doubt, partner, next);
    if (found == doubt)
        return;
    difference.reason = 1U << lowest_bit(found);
    weigh_group(self, newest, next, &difference, worst);
}

static uint64_t hash_name(uint64_t hash, const char *name) {
    return hash_bytes(hash, name ? name : "", name ? significant_length(name) : 0);
}

static uint64_t likeness_of(conflict_finder *self, const declaration *declared) {
    const bool facts[] = {declared->use != NULL, declared->is_aliased, declared->has_neighbour};
    uint64_t hash = hash_bytes(ushi_hash_block(&self->comparer, declared->block), facts, sizeof facts);
    if (is_heap(declared) && declared->block)
        hash = hash_name(hash_name(hash, declared->name), struct_name_of(declared));
    return declared->resource ? ushi_hash_descriptor(hash, declared->resource) : hash;
}

static bool add_in_stage_order(conflict_finder *self, binding_conflict found) {
    binding_conflict ordered = found;
    if (found.first.stage > found.second.stage) {
        ordered.first = found.second;
        ordered.second = found.first;
        ordered.place = (layout_mismatch){found.place.offset, found.place.second, found.place.first};
    }
    return !found.reason || VECTOR_PUSH(&self->job->scratch, self->conflicts, ordered);
}

static bool compare_with_earlier(conflict_finder *self, declaration *next) {
    binding_conflict worst = {0};
    alike_group *own = NULL;
    next->likeness = likeness_of(self, next);
    for (uint32_t i = 0; i < self->groups.count; i++) {
        alike_group *group = &self->groups.items[i];
        if (group->newest->likeness == next->likeness) {
            own = group;
        } else if (!budget_try(&self->pair_budget, 1)) {
            note_doubt(self, LAYOUT_PAST_BUDGET, group->newest, next);
            break;
        }
        compare_with_group(self, group->newest, next, &worst);
    }
    if (own) {
        next->earlier_alike = own->newest;
        own->newest = next;
    }
    return (own || VECTOR_PUSH(&self->job->scratch, &self->groups, (alike_group){next})) &&
           add_in_stage_order(self, worst) && !self->job->status;
}

bool ushi_find_conflicts(conflict_finder *self, declaration *run, uint32_t count, binding_form form) {
    self->form = form;
    self->groups.count = 0;
    self->doubt.reason = 0;
    for (uint32_t i = 0; count > 1 && i < count; i++)
        if (!compare_with_earlier(self, &run[i]))
            return false;
    return add_in_stage_order(self, self->doubt);
}

bool ushi_find_overlaps(conflict_finder *self, const declarations *all) {
    const declaration *furthest = NULL;
    uint32_t reach = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const declaration *next = &all->items[i];
        const ush_resource *resource = next->resource, *array = furthest ? furthest->resource : NULL;
        bool is_inside = array && array->set == resource->set &&
                         array->register_class == resource->register_class && resource->binding <= reach;
        if (is_inside && resource->binding != array->binding && !are_kept_apart(self, furthest, next)) {
            binding_conflict found = {BEGINS_INSIDE_ARRAY, USH_SEVERITY_WARNING, *furthest, *next, {0}};
            if (!VECTOR_PUSH(&self->job->scratch, self->conflicts, found))
                return false;
        }
        uint32_t last = last_register(resource->binding, resource->count);
        if (!is_inside || last > reach) {
            furthest = next;
            reach = last;
        }
    }
    return true;
}
