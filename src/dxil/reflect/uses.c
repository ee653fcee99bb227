#include "dxil/reflect/uses.h"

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
        !LIST_APPEND(memory, resource->result->uses, resource->result->use_count, use))
        return NULL;
    *use = (ush_use){finder->index, 0, members, 0};
    return resource->last_use = use;
}

static void use_bytes(use_finder *finder, uint32_t index, offset_set offsets, uint32_t size) {
    dxil_reflector *reflector = finder->reflector;
    reflected_resource *resource = &reflector->resources[index];
    const ush_use *use = resource->follows_bytes ? use_of(finder, index) : NULL;
    if (use)
        ushi_use_bytes(&(member_marker){reflector->builder->memory, &reflector->code_budget, &resource->bytes,
                                        finder->index, (bool *)use->members_used},
                       offsets, size);
}

/* ---- Sources ---- */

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

leaf_range ushi_dxil_leaves_of(use_finder *finder, uint32_t from) {
    return leaves_of(finder, from);
}

static inline uint32_t take_leaf(const use_finder *finder, leaf_range *range) {
    uint32_t at = range->at++;
    return range->is_listed ? finder->leaves.items[at] : at;
}

/* Steps to the range's next resource. */
static inline bool next_resource(use_finder *finder, leaf_range *range, uint32_t *index) {
    while (range->at < range->end)
        if ((*index = resource_of(finder, take_leaf(finder, range))) != USH_NONE)
            return true;
    return false;
}

/* ---- Events ---- */

offset_set ushi_dxil_loaded_offsets(use_finder *finder, const source *load, const ush_resource *buffer,
                                    uint32_t start) {
    bool is_structured = buffer->flags & USH_RESOURCE_STRUCTURED;
    uint32_t unit = is_structured ? 1 : CONSTANT_ROW_SIZE;
    offset_set place = ushi_dxil_offsets(&finder->offsets, is_structured ? load->offset : load->row);
    if (!place.step)
        return fixed_offset((uint32_t)place.first * unit + start);
    return ushi_offset_sum(ushi_offset_product(place, fixed_offset(unit)), fixed_offset(start));
}

static void apply_extract(use_finder *finder, const event *extract) {
    for (leaf_range loads = leaves_of(finder, extract->source); loads.at < loads.end;) {
        const source *load = &finder->flow.sources.items[take_leaf(finder, &loads)];
        if (load->kind != SOURCE_LOAD)
            continue;
        leaf_range range = leaves_of(finder, load->handle);
        for (uint32_t index; next_resource(finder, &range, &index);) {
            const ush_resource *buffer = finder->reflector->resources[index].result;
            use_bytes(finder, index, ushi_dxil_loaded_offsets(finder, load, buffer, extract->first),
                      extract->second);
        }
    }
}

static void apply_sampling(use_finder *finder, uint32_t image, const event *sampling) {
    arena *memory = finder->reflector->builder->memory;
    leaf_range samplers = leaves_of(finder, sampling->first);
    if (sampling->second)
        finder->reflector->resources[image].result->flags |= USH_RESOURCE_DEPTH;
    for (uint32_t sampler; next_resource(finder, &samplers, &sampler);) {
        /* A pair is of declared resources, which come before the heap accesses. */
        if (MAX(image, sampler) >= finder->reflector->annotated->resources.count)
            continue;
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
        if (what->first == USH_ACCESS_READ && finder->reflector->resources[index].result->dimension)
            use->image_access |= what->second;
    } else if (what->kind == EVENT_SAMPLING) {
        apply_sampling(finder, index, what);
    } else if (what->kind == EVENT_BYTES) {
        use_bytes(finder, index, ushi_dxil_offsets(&finder->offsets, what->first), what->second);
    } else {
        bool is_writable = finder->reflector->resources[index].result->register_class == 'u';
        use->access |= is_writable ? USH_ACCESS_READ | USH_ACCESS_WRITE : USH_ACCESS_READ;
        const ush_resource *resource = finder->reflector->resources[index].result;
        if (resource->dimension)
            use->image_access |= is_writable || resource->dimension == USH_DIMENSION_BUFFER
                                     ? USH_IMAGE_FETCHED
                                     : USH_IMAGE_SAMPLED | USH_IMAGE_FETCHED;
        use_bytes(finder, index, fixed_offset(0), UINT32_MAX);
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
    case EVENT_PAYLOAD:
        ushi_dxil_add_passed_payload(
            finder, &finder->reflector->code->module->instructions.items[what->first], what->second);
        break;
    case EVENT_SAMPLE_INDEX: finder->elements->reads_sample_index = true; break;
    case EVENT_ELEMENT:
        if (what->first < finder->declared->signatures[what->second / 16].count)
            finder->elements->masks[what->second / 16][what->first] |= what->second % 16;
        break;
    default: {
        leaf_range range = leaves_of(finder, what->source);
        for (uint32_t index; next_resource(finder, &range, &index);)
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
    if (entry->stage >= USH_STAGE_ANY_HIT && entry->stage <= USH_STAGE_CALLABLE)
        ushi_dxil_add_received_payloads(finder);
    for (uint32_t i = 0; i < finder->functions.count; i++) {
        event_range range = finder->flow.functions[finder->functions.items[i]];
        for (uint32_t at = range.first; at < range.end && !work->status; at++)
            apply_event(finder, &finder->flow.events.items[at]);
    }
    if (finder->shared_size || entry->workgroup_size[0])
        entry->shared_memory_size = (uint32_t)MIN(finder->shared_size, USH_NONE - 1);
    return !work->status;
}
