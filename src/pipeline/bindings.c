#include "pipeline/bindings.h"

#include "container/root_signature/check.h"
#include "model/names.h"

#include <stdlib.h>

/* A declaration is compared with at most this many others at its binding, which keeps the work linear. Only
 * a ray tracing pipeline has more stages. */
enum { MAX_COMPARED = 8 };
/* Many conflicts can involve one large block. After this many members, a used block counts as wholly used. */
enum { MAX_MEMBERS_SEARCHED = 1 << 22 };

typedef struct distinct_declarations {
    const declaration *items[MAX_COMPARED];
    uint32_t count;
} distinct_declarations;

typedef struct merger {
    job *job;
    const stage_list *list;
    merged_bindings *merged;
    block_comparer comparer;
    root_bindings claims; /* Of the caller's root signature. */
    work_budget member_budget;
} merger;

static int compare_bindings(const declaration *a, const declaration *b, size_t key_count) {
    const ush_resource *x = a->resource, *y = b->resource;
    const uint32_t left[] = {x->set, (uint8_t)x->register_class, x->binding, !a->use, a->stage, a->order},
                   right[] = {y->set, (uint8_t)y->register_class, y->binding, !b->use, b->stage, b->order};
    for (size_t i = 0; i < key_count; i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? -1 : 1;
    return 0;
}

/* How many of the keys above to compare. */
enum { SAME_REGISTERS = 2, SAME_BINDING, SAME_STAGE = 5, SAME_DECLARATION };

static int compare_declarations(const void *a, const void *b) {
    return compare_bindings(a, b, SAME_DECLARATION);
}

/* ---- What differs ---- */

static bool dimensions_differ(const ush_resource *a, const ush_resource *b) {
    return a->dimension && b->dimension &&
           (a->dimension != b->dimension ||
            (a->flags ^ b->flags) & (USH_RESOURCE_ARRAYED | USH_RESOURCE_MULTISAMPLED));
}

/* Stages may each use their own elements of an array, so only a single descriptor must fit both. */
static bool is_one_descriptor(const declaration *declared) {
    return !declared->is_aliased && (!declared->resource || declared->resource->count == 1);
}

/* Whether the stage's code uses the top-level member that holds the byte. */
static bool uses_byte(merger *self, const declaration *declared, uint64_t offset) {
    if (!declared->use || !declared->use->members_used || declared->block->stride)
        return declared->use != NULL;
    const ush_type *type = declared->block->type;
    if (!budget_try(&self->member_budget, type->member_count))
        return true;
    for (uint32_t i = 0; i < type->member_count; i++) {
        const ush_member *member = type->members[i];
        if (declared->use->members_used[i] && offset >= member->offset &&
            (!member->type->size || offset - member->offset < member->type->size))
            return true;
    }
    return false;
}

/* False if they agree. The conflict is marked fatal if no one descriptor serves both. */
static bool find_difference(merger *self, const declaration *a, const declaration *b,
                            binding_conflict *found) {
    *found = (binding_conflict){.reason = CONFLICT_KIND, .is_fatal = true, .first = *a, .second = *b};
    if (a->resource && ushi_kinds_differ(a->resource, b->resource))
        return true;
    if (a->stage == b->stage || a->is_aliased || b->is_aliased)
        return false;
    found->is_fatal = is_one_descriptor(a) && is_one_descriptor(b);
    found->reason = CONFLICT_DIMENSION;
    if (a->resource && dimensions_differ(a->resource, b->resource))
        return true;
    found->reason = CONFLICT_LAYOUT;
    if (ushi_compare_layouts(&self->comparer, a->block, b->block, &found->place) == DIFFERS_IN_LAYOUT) {
        found->is_fatal &= uses_byte(self, a, found->place.offset) && uses_byte(self, b, found->place.offset);
        return true;
    }
    found->reason = CONFLICT_COUNT;
    found->is_fatal = false;
    return a->resource && a->resource->count != b->resource->count;
}

/* ---- Whether it matters ---- */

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

static bool is_bound_for_all_stages(const merger *self, const ush_resource *resource) {
    root_binding wanted = {.visibility = VISIBILITY_ALL,
                           .kind = range_kind_of(resource->register_class),
                           .space = resource->set,
                           .first = resource->binding,
                           .last = resource->binding};
    return ushi_root_bindings_find(&self->claims, &wanted) != NULL;
}

/* Direct3D's graphics stages can each have their own descriptor at a register, unless the root signature
 * makes one visible to all. */
static bool share_a_descriptor(const merger *self, const declaration *a, const declaration *b) {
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

/* A library that gives one register to two resources counts on local root signatures. */
static bool are_in_one_library(const merger *self, const declaration *a, const declaration *b) {
    return !self->list->is_vulkan &&
           self->list->stages[a->stage].reflection == self->list->stages[b->stage].reflection;
}

/* Arrays of several kinds over one binding are how a module indexes a heap of mutable descriptors. */
static bool is_heap(const declaration *declared) {
    return declared->resource && !declared->resource->register_class && !declared->resource->count;
}

static bool add_conflict(merger *self, binding_conflict *found) {
    const declaration *a = &found->first, *b = &found->second;
    found->is_fatal = found->is_fatal && a->use && b->use && share_a_descriptor(self, a, b);
    return are_in_one_library(self, a, b) ||
           VECTOR_PUSH(&self->job->scratch, &self->merged->conflicts, *found);
}

/* Records the first conflict between a declaration and the earlier ones at its binding. */
static bool compare_with_earlier(merger *self, distinct_declarations *earlier, const declaration *next,
                                 bool is_mutable) {
    bool is_new = true, has_conflict = false;
    for (uint32_t i = 0; i < earlier->count; i++) {
        const declaration *other = earlier->items[i];
        bool is_same = other->resource == next->resource && other->push_constants == next->push_constants;
        bool is_in_order = other->stage <= next->stage;
        binding_conflict found;
        is_new &= !is_same;
        if (is_same || has_conflict || is_mutable)
            continue;
        has_conflict = find_difference(self, is_in_order ? other : next, is_in_order ? next : other, &found);
        if (has_conflict && !add_conflict(self, &found))
            return false;
    }
    if (is_new && earlier->count < MAX_COMPARED)
        earlier->items[earlier->count++] = next;
    return !self->job->status;
}

/* ---- Merging ---- */

static void join(merged_binding *binding, const declaration *next) {
    uint32_t count = next->resource->count;
    binding->count = count && binding->count ? MAX(count, binding->count) : 0;
    binding->stages |= next->stages;
}

static merged_binding begin_binding(const declaration *first) {
    return (merged_binding){first, first->resource->kind, first->resource->count, first->stages};
}

static bool is_mutable_binding(const declaration *run, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (run[i].stage == run[i - 1].stage && is_heap(&run[i]) && is_heap(&run[i - 1]) &&
            ushi_kinds_differ(run[i].resource, run[i - 1].resource))
            return true;
    return false;
}

/* Used declarations sort first, so when two kinds cannot share a descriptor, the unused one is dropped. */
static bool merge_descriptor(merger *self, const declaration *run, uint32_t count, bool is_mutable) {
    merged_binding binding = begin_binding(run);
    for (uint32_t i = 1; i < count; i++) {
        if (!is_mutable && ushi_kinds_differ(run->resource, run[i].resource))
            continue;
        if (run[i].resource->kind != binding.kind)
            binding.kind = is_mutable ? USH_RESOURCE_UNKNOWN : USH_RESOURCE_COMBINED_IMAGE_SAMPLER;
        join(&binding, &run[i]);
    }
    return VECTOR_PUSH(&self->job->scratch, &self->merged->bindings, binding);
}

static bool is_same_resource(merger *self, const declaration *a, const declaration *b) {
    binding_conflict found;
    return a->resource == b->resource ||
           ((!a->name || !b->name || names_agree(a->name, b->name)) &&
            (!find_difference(self, a, b, &found) || found.reason == CONFLICT_COUNT));
}

/* Only the names tell whether two stages share one resource, or have two that look alike. */
static bool merge_register(merger *self, const declaration *run, uint32_t count) {
    merged_bindings *merged = self->merged;
    uint32_t start = merged->bindings.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = start, end = MIN(merged->bindings.count, start + MAX_COMPARED);
        while (at < end && !is_same_resource(self, merged->bindings.items[at].first, &run[i]))
            at++;
        if (at < end)
            join(&merged->bindings.items[at], &run[i]);
        else if (!VECTOR_PUSH(&self->job->scratch, &merged->bindings, begin_binding(&run[i])))
            return false;
    }
    return true;
}

static bool merge_run(merger *self, declaration *run, uint32_t count) {
    for (uint32_t i = 1; self->list->is_vulkan && i < count; i++)
        if (!compare_bindings(&run[i - 1], &run[i], SAME_STAGE))
            run[i - 1].is_aliased = run[i].is_aliased = true;
    bool is_mutable = is_mutable_binding(run, count);
    distinct_declarations earlier = {0};
    for (uint32_t i = 0; i < count; i++)
        if (!compare_with_earlier(self, &earlier, &run[i], is_mutable))
            return false;
    return self->list->is_vulkan ? merge_descriptor(self, run, count, is_mutable)
                                 : merge_register(self, run, count);
}

static bool find_overlaps(merger *self) {
    const declarations *all = &self->merged->resources;
    const declaration *furthest = NULL;
    uint32_t reach = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const declaration *next = &all->items[i];
        const ush_resource *resource = next->resource;
        bool is_inside =
            furthest && !compare_bindings(furthest, next, SAME_REGISTERS) && resource->binding <= reach;
        if (is_inside && resource->binding != furthest->resource->binding) {
            binding_conflict found = {.reason = CONFLICT_OVERLAP, .first = *furthest, .second = *next};
            if (!add_conflict(self, &found))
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

bool ushi_merge_bindings(job *work, const stage_list *list, bool used_only, merged_bindings *merged) {
    merger self = {.job = work,
                   .list = list,
                   .merged = merged,
                   .comparer = {.job = work},
                   .member_budget = make_budget(work, USH_NO_OFFSET, MAX_MEMBERS_SEARCHED)};
    *merged = (merged_bindings){0};
    if (!ushi_gather_declarations(work, list, used_only, merged) ||
        (list->root_signature && !ushi_root_bindings_gather(work, list->root_signature, &self.claims)))
        return false;
    declaration *all = merged->resources.items;
    uint32_t count = merged->resources.count;
    if (count)
        qsort(all, count, sizeof *all, compare_declarations);
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && !compare_bindings(&all[start], &all[end], SAME_BINDING))
            end++;
        if (!merge_run(&self, all + start, end - start))
            return false;
    }
    distinct_declarations earlier = {0};
    for (uint32_t i = 0; i < merged->push_constants.count; i++)
        if (!compare_with_earlier(&self, &earlier, &merged->push_constants.items[i], false))
            return false;
    return (list->is_vulkan || find_overlaps(&self)) && !work->status;
}
