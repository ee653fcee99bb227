#include "dxil/reflect/uses.h"

#include <stdlib.h>

/* Entry points share functions, and merge nodes share sources, so the work could grow faster than the module.
 */
static bool take_steps(use_finder *finder, uint64_t count) {
    return budget_spend(&finder->reflector->code_budget, count, "following entry points to resources");
}

/* ---- Members ---- */

static int compare_offsets(const void *a, const void *b) {
    uint32_t left = (**(const ush_member *const *const *)a)->offset,
             right = (**(const ush_member *const *const *)b)->offset;
    return (left > right) - (left < right);
}

/* Only packoffset puts members out of order. */
static bool sort_members(job *work, reflected_resource *resource) {
    const ush_member *const *members = resource->block->type->members;
    const ush_member *const **sorted =
        ARENA_ARRAY(&work->scratch, const ush_member *const *, resource->member_count);
    bool is_sorted = true;
    for (uint32_t i = 0; sorted && i < resource->member_count; i++) {
        sorted[i] = &members[i];
        is_sorted &= !i || members[i - 1]->offset <= members[i]->offset;
    }
    if (!is_sorted)
        qsort((void *)sorted, resource->member_count, sizeof *sorted, compare_offsets);
    resource->by_offset = sorted;
    return sorted != NULL;
}

/* The entry point's use of a resource, which is made if this is the first. NULL on failure. */
static ush_use *use_of(use_finder *finder, uint32_t index) {
    reflected_resource *resource = &finder->reflector->resources[index];
    if (resource->last_use && resource->last_use->entry_point == finder->index)
        return resource->last_use;
    arena *memory = finder->reflector->builder->memory;
    ush_use *use =
        take_steps(finder, 4 + (uint64_t)resource->member_count) ? ARENA_ARRAY(memory, ush_use, 1) : NULL;
    bool *members = use && resource->member_count ? ARENA_ZEROED(memory, bool, resource->member_count) : NULL;
    if (!use || (resource->member_count && !members) ||
        (members && !resource->by_offset && !sort_members(memory->job, resource)) ||
        !LIST_APPEND(memory, resource->result->uses, resource->result->use_count, use))
        return NULL;
    *use = (ush_use){finder->index, 0, members, 0};
    return resource->last_use = use;
}

/* Marks the members that start in the range, and the one that it starts in or after. */
static void use_bytes(use_finder *finder, uint32_t index, uint32_t start, uint32_t size) {
    const reflected_resource *resource = &finder->reflector->resources[index];
    const ush_use *use = resource->member_count ? use_of(finder, index) : NULL;
    if (!use)
        return;
    const ush_member *const *const *sorted = resource->by_offset;
    uint32_t end = 0;
    for (uint32_t high = resource->member_count; end < high;) {
        uint32_t middle = end + (high - end) / 2;
        if ((*sorted[middle])->offset < (uint64_t)start + size)
            end = middle + 1;
        else
            high = middle;
    }
    for (uint32_t floor = 0; end-- && (*sorted[end])->offset >= floor && take_steps(finder, 1);) {
        const ush_member *member = *sorted[end];
        if (!member->type->size)
            continue;
        ((bool *)use->members_used)[sorted[end] - resource->block->type->members] = true;
        if (member->offset <= start)
            floor = member->offset;
    }
}

/* ---- Sources ---- */

/* The resources and loads that a source stands for. If `is_listed`, the range indexes `leaves`; otherwise it
 * is the one source itself. */
typedef struct leaf_range {
    uint32_t at, end;
    bool is_listed;
} leaf_range;

static void gather_leaves(use_finder *finder, uint32_t merge) {
    arena *memory = &finder->reflector->job->scratch;
    const code_flow *flow = &finder->flow;
    uint32_t search = finder->merges[merge].last_search = ++finder->search_count;
    finder->pending.count = 0;
    for (uint32_t at = merge;; at = finder->pending.items[--finder->pending.count]) {
        for (uint32_t i = flow->sources.items[at].first_edge; i != USH_NONE; i = flow->edges.items[i].next) {
            const edge *in = &flow->edges.items[i];
            if (!take_steps(finder, 1))
                return;
            if (finder->reached_by[in->function] != finder->index + 1 ||
                finder->merges[in->from].last_search == search)
                continue;
            finder->merges[in->from].last_search = search;
            u32_vector *list =
                flow->sources.items[in->from].kind == SOURCE_MERGE ? &finder->pending : &finder->leaves;
            if (!VECTOR_PUSH(memory, list, in->from))
                return;
        }
        if (!finder->pending.count)
            return;
    }
}

static inline leaf_range leaves_of(use_finder *finder, uint32_t from) {
    if (finder->flow.sources.items[from].kind != SOURCE_MERGE)
        return (leaf_range){from, from + 1, false};
    merge_state *state = &finder->merges[from];
    if (state->entry_plus_one != finder->index + 1) {
        state->entry_plus_one = finder->index + 1;
        state->first = finder->leaves.count;
        gather_leaves(finder, from);
        state->end = finder->leaves.count;
    }
    return (leaf_range){state->first,
                        take_steps(finder, state->end - state->first) ? state->end : state->first, true};
}

/* Steps to the range's next leaf of one kind. */
static inline bool next_leaf(const use_finder *finder, leaf_range *range, source_kind kind, uint32_t *leaf) {
    while (range->at < range->end) {
        *leaf = range->is_listed ? finder->leaves.items[range->at] : range->at;
        range->at++;
        if (finder->flow.sources.items[*leaf].kind == kind)
            return true;
    }
    return false;
}

/* ---- Events ---- */

static void apply_extract(use_finder *finder, const event *extract) {
    leaf_range loads = leaves_of(finder, extract->source);
    for (uint32_t leaf, index; next_leaf(finder, &loads, SOURCE_LOAD, &leaf);) {
        const source *load = &finder->flow.sources.items[leaf];
        for (leaf_range range = leaves_of(finder, load->handle);
             next_leaf(finder, &range, SOURCE_RESOURCE, &index);) {
            uint32_t start = finder->reflector->resources[index].result->flags & USH_RESOURCE_STRUCTURED
                                 ? ushi_dxil_min_offset(&finder->offsets, load->offset)
                                 : ushi_dxil_min_offset(&finder->offsets, load->row) * CONSTANT_ROW_SIZE;
            use_bytes(finder, index, start + extract->first, extract->second);
        }
    }
}

static void apply_sampling(use_finder *finder, uint32_t image, const event *sampling) {
    arena *memory = finder->reflector->builder->memory;
    leaf_range samplers = leaves_of(finder, sampling->first);
    if (sampling->second)
        finder->reflector->resources[image].result->flags |= USH_RESOURCE_DEPTH;
    for (uint32_t sampler; next_leaf(finder, &samplers, SOURCE_RESOURCE, &sampler);) {
        uint64_t key = (uint64_t)image << 32 | sampler;
        if (ushi_key_map_get(&finder->samplings, key) == finder->index)
            continue;
        ush_sampling *pair =
            take_steps(finder, STEPS_PER_RECORD) ? ARENA_ARRAY(memory, ush_sampling, 1) : NULL;
        if (!pair || !ushi_key_map_set(&finder->samplings, &memory->job->scratch, key, finder->index) ||
            !LIST_APPEND(memory, finder->entry->samplings, finder->entry->sampling_count, pair))
            return;
        *pair = (ush_sampling){image, sampler};
    }
}

static void apply_to_resource(use_finder *finder, uint32_t index, const event *what) {
    ush_use *use = use_of(finder, index);
    if (!use)
        return;
    if (what->kind == EVENT_ACCESS) {
        use->access |= what->first;
    } else if (what->kind == EVENT_SAMPLING) {
        apply_sampling(finder, index, what);
    } else if (what->kind == EVENT_BYTES) {
        use_bytes(finder, index, ushi_dxil_min_offset(&finder->offsets, what->first), what->second);
    } else {
        bool is_writable = finder->reflector->resources[index].result->register_class == 'u';
        use->access |= is_writable ? USH_ACCESS_READ | USH_ACCESS_WRITE : USH_ACCESS_READ;
        use_bytes(finder, index, 0, UINT32_MAX);
    }
}

/* Marks a global as reached by the current entry point, and returns whether that is new. */
static bool reach(use_finder *finder, uint32_t global) {
    bool is_new = finder->reached_by[global] != finder->index + 1;
    finder->reached_by[global] = finder->index + 1;
    return is_new;
}

static void apply_shared(use_finder *finder, uint32_t global) {
    const llvm_module *module = finder->reflector->code->module;
    if (!reach(finder, global))
        return;
    const type_layout *layout =
        ushi_llvm_layout_of(&finder->layout, module, module->globals.items[global].type);
    finder->shared_size = saturating_add(finder->shared_size, layout ? layout->size : 0);
}

static void apply_event(use_finder *finder, const event *what) {
    switch (what->kind) {
    case EVENT_CALL: break;
    case EVENT_EXTRACT: apply_extract(finder, what); break;
    case EVENT_SHARED: apply_shared(finder, what->first); break;
    case EVENT_FLAG: finder->entry->flags |= what->first; break;
    case EVENT_SAMPLE_INDEX: finder->elements->reads_sample_index = true; break;
    case EVENT_ELEMENT:
        if (what->first < finder->declared->signatures[what->second / 16].count)
            finder->elements->masks[what->second / 16][what->first] |= what->second % 16;
        break;
    default: {
        leaf_range range = leaves_of(finder, what->source);
        for (uint32_t index; next_leaf(finder, &range, SOURCE_RESOURCE, &index);)
            apply_to_resource(finder, index, what);
    }
    }
}

/* ---- Entry points ---- */

static bool reach_function(use_finder *finder, uint32_t global) {
    return !reach(finder, global) ||
           VECTOR_PUSH(&finder->reflector->job->scratch, &finder->functions, global);
}

static bool reach_root(use_finder *finder, uint32_t value) {
    const ush_llvm_value *function = ush_llvm_value_at(finder->reflector->code->module, value);
    return !function || function->kind != USH_LLVM_VALUE_FUNCTION || reach_function(finder, function->index);
}

static bool reach_functions(use_finder *finder) {
    const dxil_entry *declared = finder->declared;
    finder->functions.count = 0;
    if (!reach_root(finder, declared->function) ||
        !reach_root(finder, tuple_value(tagged_child(declared->properties, ENTRY_HULL_TAG), 0)))
        return false;
    for (uint32_t i = 0; i < finder->functions.count; i++) {
        event_range range = finder->flow.functions[finder->functions.items[i]];
        if (!take_steps(finder, range.end - range.first))
            return false;
        for (uint32_t at = range.first; at < range.end; at++)
            if (finder->flow.events.items[at].kind == EVENT_CALL &&
                !reach_function(finder, finder->flow.events.items[at].first))
                return false;
    }
    return true;
}

bool ushi_dxil_begin_uses(use_finder *finder, dxil_reflector *reflector) {
    job *work = reflector->job;
    const llvm_module *module = reflector->code->module;
    *finder = (use_finder){.reflector = reflector, .offsets = {.job = work, .module = module}};
    if (!ushi_dxil_trace_flow(reflector, &finder->flow))
        return false;
    finder->reached_by = ARENA_ZEROED(&work->scratch, uint32_t, module->globals.count);
    finder->merges = ARENA_ZEROED(&work->scratch, merge_state, finder->flow.sources.count);
    return !work->status;
}

bool ushi_dxil_find_uses(use_finder *finder, const dxil_entry *declared, ush_entry_point *entry,
                         element_masks *elements) {
    job *work = finder->reflector->job;
    finder->index = finder->reflector->builder->entry_points.count - 1;
    finder->declared = declared;
    finder->entry = entry;
    finder->elements = elements;
    finder->shared_size = 0;
    finder->leaves.count = 0;
    elements->reads_sample_index = false;
    for (size_t kind = 0; kind < SIGNATURE_COUNT; kind++)
        elements->masks[kind] = ARENA_ZEROED(&work->scratch, uint8_t, declared->signatures[kind].count);
    if (work->status || !reach_functions(finder))
        return false;
    for (uint32_t i = 0; i < finder->functions.count; i++) {
        event_range range = finder->flow.functions[finder->functions.items[i]];
        for (uint32_t at = range.first; at < range.end && !work->status; at++)
            apply_event(finder, &finder->flow.events.items[at]);
    }
    if (finder->shared_size || entry->workgroup_size[0])
        entry->shared_memory_size = (uint32_t)MIN(finder->shared_size, USH_NONE - 1);
    return !work->status;
}

/* The compiler marked members before its last optimizations, which can hide where a dynamic index starts. So
 * its marks decide whether a member is used at all, and the code decides which entry points use it. */
static void decide_member_use(const reflected_resource *resource, uint32_t member, bool *used) {
    const ush_resource *result = resource->result;
    bool is_seen = false;
    for (uint32_t i = 0; i < result->use_count; i++)
        is_seen |= result->uses[i]->members_used[member];
    *used = resource->used_marks ? resource->used_marks[member] && result->use_count : is_seen;
    if (resource->member_count == 1 && !(result->flags & USH_RESOURCE_STRUCTURED))
        *used = result->use_count > 0;
    for (uint32_t i = 0; *used != is_seen && i < result->use_count; i++)
        ((bool *)result->uses[i]->members_used)[member] = *used;
}

bool ushi_dxil_finish_uses(use_finder *finder) {
    dxil_reflector *reflector = finder->reflector;
    for (uint32_t i = 0; i < reflector->annotated->resources.count; i++) {
        const reflected_resource *resource = &reflector->resources[i];
        if (!resource->member_count)
            continue;
        bool *used = take_steps(finder, resource->member_count)
                         ? ARENA_ARRAY(reflector->builder->memory, bool, resource->member_count)
                         : NULL;
        if (!used)
            return false;
        for (uint32_t member = 0; member < resource->member_count; member++)
            decide_member_use(resource, member, &used[member]);
        resource->block->members_used = used;
    }
    return true;
}
