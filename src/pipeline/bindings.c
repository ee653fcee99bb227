#include "pipeline/bindings.h"

#include "model/names.h"
#include "pipeline/conflicts.h"

#include <stdlib.h>

/* A Direct3D declaration tries to join at most this many resources at its register, and otherwise stays one
 * of its own. Only ray tracing has more stages, and its resources at one register share a range anyway. */
enum { MAX_RESOURCES_TRIED = 8 };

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
enum { SAME_BINDING = 3, SAME_STAGE = 5, SAME_DECLARATION };

static int compare_declarations(const void *a, const void *b) {
    return compare_bindings(a, b, SAME_DECLARATION);
}

static uint32_t length_of_run(const declaration *first, const declaration *end, size_t key_count) {
    uint32_t count = 1;
    while (first + count < end && !compare_bindings(first, first + count, key_count))
        count++;
    return count;
}

static void join(merged_binding *binding, const declaration *next) {
    uint32_t count = next->resource->count;
    binding->count = count && binding->count ? MAX(count, binding->count) : 0;
    binding->stages |= next->stages;
}

static merged_binding begin_binding(const declaration *first) {
    return (merged_binding){.first = first,
                            .kind = first->resource->kind,
                            .count = first->resource->count,
                            .stages = first->stages};
}

/* ---- Vulkan ---- */

/* An image and a sampler are the two halves of one descriptor, and so neither is an alias of the other. */
static void mark_aliases(declaration *run, uint32_t count) {
    for (uint32_t length; count; run += length, count -= length) {
        uint32_t counts[2] = {0, 0};
        length = length_of_run(run, run + count, SAME_STAGE);
        for (uint32_t i = 0; i < length; i++)
            counts[run[i].resource->kind == USH_RESOURCE_SAMPLER]++;
        for (uint32_t i = 0; i < length; i++)
            run[i].is_aliased = counts[run[i].resource->kind == USH_RESOURCE_SAMPLER] > 1;
    }
}

/* `firsts` has a place for each shader. What it holds from earlier bindings lies before `run`. */
static void mark_neighbours(const stage_list *list, declaration *run, uint32_t count, declaration **firsts) {
    for (declaration *next = run; next < run + count; next++) {
        declaration **first = &firsts[list->stages[next->stage].place.shader];
        if (!*first || *first < run)
            *first = next;
        else if ((*first)->resource != next->resource)
            (*first)->has_neighbour = next->has_neighbour = true;
    }
}

static const declaration *find_heap(const declaration *run, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (is_heap(&run[i]))
            return &run[i];
    return NULL;
}

/* An array of another kind over a heap is how shaders index mutable descriptors. It may be short, since
 * glslang sizes an unbounded array that has only constant indexes. A tensor cannot be mutable. */
static const declaration *find_other_kind(const declaration *run, uint32_t count, const declaration *heap) {
    const declaration *other = NULL;
    for (const declaration *next = run; next < run + count; next++) {
        if (next->resource->kind == USH_RESOURCE_TENSOR && (next->use || next == heap))
            return NULL;
        if (!other && (is_heap(next) || (is_array(next) && next->use)) &&
            next->resource->kind != USH_RESOURCE_TENSOR && ushi_kinds_differ(heap->resource, next->resource))
            other = next;
    }
    return other;
}

/* Used declarations sort first, so when two kinds cannot share a descriptor, the unused one is dropped. */
static merged_binding merge_descriptor(const declaration *run, uint32_t count, binding_form form) {
    merged_binding binding = begin_binding(run);
    binding.declaration_count = count;
    for (uint32_t i = 1; i < count; i++) {
        if (form != BINDING_MUTABLE && ushi_kinds_differ(run->resource, run[i].resource)) {
            if (!binding.left_out && (run[i].use || form == BINDING_PLAIN))
                binding.left_out = &run[i];
            continue;
        }
        if (run[i].resource->kind != binding.kind)
            binding.kind = USH_RESOURCE_COMBINED_IMAGE_SAMPLER;
        join(&binding, &run[i]);
    }
    binding.kind = form == BINDING_MUTABLE ? USH_RESOURCE_UNKNOWN : binding.kind;
    return binding;
}

static bool merge_vulkan_run(conflict_finder *finder, declaration *run, uint32_t count,
                             merged_bindings *merged) {
    arena *memory = &finder->job->scratch;
    const declaration *heap = find_heap(run, count), *other = heap ? find_other_kind(run, count, heap) : NULL;
    binding_form form = other ? BINDING_MUTABLE : heap ? BINDING_HEAP : BINDING_PLAIN;
    mark_aliases(run, count);
    if (other && other->use && heap->use) {
        binding_conflict note = {NEEDS_MUTABLE, USH_SEVERITY_NOTE, *MIN(heap, other), *MAX(heap, other), {0}};
        if (!VECTOR_PUSH(memory, &merged->conflicts, note))
            return false;
    }
    return ushi_find_conflicts(finder, run, count, form) &&
           VECTOR_PUSH(memory, &merged->bindings, merge_descriptor(run, count, form));
}

/* ---- Direct3D ---- */

/* Only the names tell whether two stages share one resource, or have two that look alike. Where some
 * declarations of the register disagree, two that each agree with a third may not agree with each other. */
static bool is_same_resource(const declaration *a, const declaration *b, bool all_agree) {
    return a->resource == b->resource ||
           ((!a->name || !b->name || names_agree(a->name, b->name)) &&
            (all_agree ? !ushi_kinds_differ(a->resource, b->resource) : a->likeness == b->likeness));
}

static bool merge_direct3d_run(conflict_finder *finder, declaration *run, uint32_t count,
                               merged_bindings *merged) {
    uint32_t start = merged->bindings.count, first_conflict = merged->conflicts.count;
    if (!ushi_find_conflicts(finder, run, count, BINDING_PLAIN))
        return false;
    bool all_agree = true;
    for (uint32_t i = first_conflict; i < merged->conflicts.count; i++)
        all_agree &= (merged->conflicts.items[i].reason & (DIFFERS_IN_COUNT | LAYOUT_NOT_RECORDED)) != 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = start, end = MIN(merged->bindings.count, start + MAX_RESOURCES_TRIED);
        while (at < end && !is_same_resource(merged->bindings.items[at].first, &run[i], all_agree))
            at++;
        if (at < end)
            join(&merged->bindings.items[at], &run[i]);
        else if (!VECTOR_PUSH(&finder->job->scratch, &merged->bindings, begin_binding(&run[i])))
            return false;
    }
    return true;
}

bool ushi_merge_bindings(job *work, const stage_list *list, bool used_only, merged_bindings *merged) {
    conflict_finder finder;
    *merged = (merged_bindings){0};
    if (!ushi_gather_declarations(work, list, used_only, merged) ||
        (!list->is_vulkan && !ushi_drop_local_bindings(work, list, merged)) ||
        !ushi_begin_finding_conflicts(&finder, work, list, &merged->conflicts))
        return false;
    declaration *all = merged->resources.items,
                **firsts = ARENA_ZEROED(&work->scratch, declaration *, merged->shader_count);
    uint32_t count = merged->resources.count;
    if (!firsts)
        return false;
    if (count)
        qsort(all, count, sizeof *all, compare_declarations);
    for (uint32_t start = 0, length; start < count; start += length) {
        length = length_of_run(all + start, all + count, SAME_BINDING);
        if (list->is_vulkan)
            mark_neighbours(list, all + start, length, firsts);
        if (!(list->is_vulkan ? merge_vulkan_run : merge_direct3d_run)(&finder, all + start, length, merged))
            return false;
    }
    return ushi_find_conflicts(&finder, merged->push_constants.items, merged->push_constants.count,
                               BINDING_PLAIN) &&
           (list->is_vulkan || ushi_find_overlaps(&finder, &merged->resources)) && !work->status;
}
