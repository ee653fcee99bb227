/* Propagates accesses and image-sampler pairs from junctions back to the globals that flow into them. */
#include "spirv/reflect/uses.h"

/* The budget steps for storing an item. Following a link costs one. */
enum { MEMORY_STEPS = 64 };

uint32_t ushi_spirv_find_function(const module_index *index, uint32_t id) {
    const indexed_function *functions = index->functions.items;
    uint32_t word_offset = indexed(index, id)->definition, first = 0;
    for (uint32_t count = index->functions.count; count > 1; count -= count / 2)
        first += functions[first + count / 2].word_offset <= word_offset ? count / 2 : 0;
    return index->functions.count && functions[first].word_offset == word_offset ? first : USH_NONE;
}

static void link_source(use_graph *graph, junction *target, uint32_t from, uint32_t argument) {
    if (VECTOR_PUSH(graph->memory, &graph->sources, ((flow_source){from, target->first_source, argument})))
        target->first_source = graph->sources.count - 1;
}

void ushi_spirv_add_source(use_graph *graph, uint32_t origin, uint32_t from, uint32_t argument) {
    reference *value = &graph->references.items[from];
    junction *target = origin == USH_NONE ? NULL : junction_of(graph, origin);
    if (value->kind == REFERS_TO_LOADED_STRUCT) {
        value->access |= USH_ACCESS_READ;
    } else if (target && value->kind == REFERS_TO_SAMPLED_IMAGE) {
        link_source(graph, target, value->origin, USH_NONE);
        link_source(graph, target, value->next, USH_NONE);
    } else if (target && from) {
        link_source(graph, target, from, argument);
    } else if (value->kind == REFERS_TO_MEMORY) {
        value->access |= ACCESS_ESCAPES;
    }
}

/* ---- Calls ---- */

static void bind_argument(use_graph *graph, const call_site *call, uint32_t argument, uint32_t parameter) {
    uint32_t given = graph->arguments.items[argument];
    if (!given)
        return;
    uint32_t origin = parameter ? graph->references.items[parameter].origin : USH_NONE;
    uint32_t target = store_target(graph, given);
    ushi_spirv_add_source(graph, origin, given, argument);
    /* The caller's variable gets what the callee stores through the parameter. */
    if (parameter && target != USH_NONE)
        ushi_spirv_add_source(
            graph, target,
            ushi_spirv_add_reference(graph, call->caller, origin + 1, PLACE_START, REFERS_TO_HANDLE, 0),
            USH_NONE);
}

static void bind_call(use_graph *graph, call_site *call) {
    call->callee = ushi_spirv_find_function(&graph->state->index, call->callee);
    const function_uses *callee = call->callee == USH_NONE ? NULL : &graph->functions[call->callee];
    bool matches = callee && callee->parameter_count == call->argument_count;
    for (uint32_t i = 0; i < call->argument_count; i++)
        bind_argument(graph, call, call->first_argument + i,
                      matches ? graph->arguments.items[callee->first_parameter + i] : 0);
    if (callee && call->result)
        ushi_spirv_add_source(graph, graph->references.items[call->result].origin, callee->returned,
                              USH_NONE);
}

/* ---- Accesses ---- */

typedef struct access_request {
    uint32_t origin, place, access;
} access_request;

typedef struct request_queue {
    VECTOR(access_request) waiting;
    key_map seen; /* A junction and a place give the accesses that have been passed on. */
} request_queue;

static bool propagate(use_graph *graph, request_queue *queue, access_request request) {
    uint64_t key = (uint64_t)request.origin << 32 | request.place;
    uint32_t seen = ushi_key_map_get(&queue->seen, key);
    seen = seen == USH_NONE ? 0 : seen;
    if (!(request.access & ~seen))
        return true;
    if (!ushi_key_map_set(&queue->seen, graph->memory, key, seen | request.access))
        return false;
    for (uint32_t at = junction_of(graph, request.origin)->first_source; at;
         at = graph->sources.items[at].next) {
        reference from = graph->references.items[graph->sources.items[at].reference];
        access_request next = {from.origin, ushi_spirv_graft_place(graph, from.place, request.place),
                               request.access};
        /* The access counts for the function that names the global, which tells its callers apart. */
        bool is_done = junction_of(graph, from.origin)
                           ? VECTOR_PUSH(graph->memory, &queue->waiting, next)
                           : ushi_spirv_add_reference(graph, from.function, from.origin, next.place,
                                                      REFERS_TO_MEMORY, next.access) != 0;
        if (!is_done || !spend(graph->state, MEMORY_STEPS))
            return false;
    }
    return true;
}

static bool resolve_accesses(use_graph *graph) {
    request_queue queue = {0};
    for (uint32_t i = 1, count = graph->junctions.count ? graph->references.count : 0; i < count; i++) {
        reference used = graph->references.items[i];
        if (used.kind == REFERS_TO_SAMPLED_IMAGE || !junction_of(graph, used.origin) ||
            (!used.access && used.place == PLACE_START))
            continue;
        if (!propagate(graph, &queue,
                       (access_request){used.origin, used.place, (uint32_t)used.access | ACCESS_NAMED}))
            return false;
        while (queue.waiting.count)
            if (!propagate(graph, &queue, queue.waiting.items[--queue.waiting.count]))
                return false;
    }
    return true;
}

/* ---- Pairs ---- */

typedef struct pair_search {
    key_map seen;      /* Pairs of references. */
    key_map samplings; /* Pairs of resources. */
} pair_search;

static bool add_sampling(use_graph *graph, pair_search *search, reference image, reference sampler) {
    const global *left = &graph->state->globals[image.origin],
                 *right = &graph->state->globals[sampler.origin];
    /* A struct that holds both is a source of each. A heap's descriptors have no index to be paired by. */
    if (!left->resource || !right->resource || left->resource_index == USH_NONE ||
        right->resource_index == USH_NONE || !left->resource->dimension ||
        right->resource->kind != USH_RESOURCE_SAMPLER)
        return true;
    ush_sampling sampling = {left->resource_index, right->resource_index};
    uint64_t key = (uint64_t)sampling.image << 32 | sampling.sampler;
    uint32_t number = ushi_key_map_get(&search->samplings, key);
    if (number == USH_NONE) {
        number = graph->samplings.count;
        if (!VECTOR_PUSH(graph->memory, &graph->samplings, sampling) ||
            !ushi_key_map_set(&search->samplings, graph->memory, key, number))
            return false;
    }
    uint32_t *first = &graph->functions[image.function].first_sampling;
    if (!VECTOR_PUSH(graph->memory, &graph->sampling_uses,
                     ((sampling_use){number, sampler.function, *first})))
        return false;
    *first = graph->sampling_uses.count - 1;
    return true;
}

static bool push_pair(use_graph *graph, pair_search *search, reference_pair pair) {
    uint64_t key = (uint64_t)pair.image << 32 | pair.sampler;
    const reference *references = graph->references.items;
    if (!pair.image || !pair.sampler || references[pair.image].kind == REFERS_TO_SAMPLED_IMAGE ||
        references[pair.sampler].kind == REFERS_TO_SAMPLED_IMAGE ||
        ushi_key_map_get(&search->seen, key) != USH_NONE)
        return spend(graph->state, 1);
    return spend(graph->state, MEMORY_STEPS) && ushi_key_map_set(&search->seen, graph->memory, key, 0) &&
           VECTOR_PUSH(graph->memory, &graph->pairs, pair);
}

/* Moves one side back to its sources. Parameters move last, and together, call by call: that keeps each
 * image with its own sampler. */
static bool step_back(use_graph *graph, pair_search *search, reference_pair pair) {
    reference image = graph->references.items[pair.image], sampler = graph->references.items[pair.sampler];
    const junction *left = junction_of(graph, image.origin), *right = junction_of(graph, sampler.origin);
    if (!left && !right)
        return add_sampling(graph, search, image, sampler);
    bool moves_image = left && (!right || left->position == USH_NONE || right->position != USH_NONE);
    bool moves_both =
        moves_image && right && right->position != USH_NONE && left->function == right->function;
    for (uint32_t at = (moves_image ? left : right)->first_source; at; at = graph->sources.items[at].next) {
        flow_source source = graph->sources.items[at];
        reference_pair next = moves_image ? (reference_pair){source.reference, pair.sampler}
                                          : (reference_pair){pair.image, source.reference};
        if (moves_both && source.argument != USH_NONE)
            next.sampler = graph->arguments.items[source.argument - left->position + right->position];
        if (!push_pair(graph, search, next))
            return false;
    }
    return true;
}

bool ushi_spirv_resolve_uses(use_graph *graph) {
    for (uint32_t i = 0; i < graph->calls.count; i++)
        bind_call(graph, &graph->calls.items[i]);
    if (graph->state->job->status || !resolve_accesses(graph) ||
        !VECTOR_PUSH(graph->memory, &graph->sampling_uses, (sampling_use){0}))
        return false;
    pair_search search = {0};
    for (uint32_t i = 0; i < graph->pairs.count; i++)
        if (!step_back(graph, &search, graph->pairs.items[i]))
            return false;
    return true;
}
