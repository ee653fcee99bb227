/* Reflects the entry points and what each one uses. Up to 64 of them walk the call graph together, each as
 * one bit of a mask. */
#include "spirv/reflect/uses.h"

#include <stdlib.h>

typedef struct entry_batch {
    reflector *state;
    use_graph graph;
    uint32_t first, count;
    ush_entry_point *entries[BATCH_SIZE];
    uint32_t *queue; /* A ring buffer that can hold every function. */
    uint32_t queue_start, queue_length;
    u32_vector functions, globals, samplings; /* Those that the batch reaches. */
    entry_mask *sampled_by;
    entry_mask discards;
} entry_batch;

static bool note_reached(entry_batch *batch, u32_vector *list, uint32_t number, entry_mask *mask,
                         entry_mask more) {
    bool is_new = more && !*mask;
    *mask |= more;
    return !is_new || VECTOR_PUSH(batch->graph.memory, list, number);
}

/* ---- Calls ---- */

static NO_INLINE bool reach_function(entry_batch *batch, uint32_t number, entry_mask mask) {
    function_uses *function = number == USH_NONE ? NULL : &batch->graph.functions[number];
    if (!function || !(mask & ~function->reached))
        return true;
    if (!function->is_queued)
        batch->queue[(batch->queue_start + batch->queue_length++) % batch->state->index.functions.count] =
            number;
    function->is_queued = true;
    return note_reached(batch, &batch->functions, number, &function->reached, mask);
}

static bool follow_calls(entry_batch *batch) {
    while (batch->queue_length) {
        function_uses *function = &batch->graph.functions[batch->queue[batch->queue_start]];
        batch->queue_start = (batch->queue_start + 1) % batch->state->index.functions.count;
        batch->queue_length--;
        function->is_queued = false;
        if (!spend(batch->state, (uint64_t)VISIT_STEPS + function->call_count))
            return false;
        for (uint32_t i = 0; i < function->call_count; i++)
            if (!reach_function(batch, batch->graph.calls.items[function->first_call + i].callee,
                                function->reached))
                return false;
    }
    return true;
}

/* ---- Globals ---- */

/* A pointer to a member uses it even with no access, but only an access uses the members inside that. */
static bool apply_place(entry_batch *batch, global *variable, reference used, entry_mask mask) {
    const block_place *place = &batch->graph.places.items[used.place];
    if (place->parent) {
        if (!variable->uses_member && spend(batch->state, variable->member_count * sizeof(entry_mask)))
            variable->uses_member = ARENA_ZEROED(batch->graph.memory, entry_mask, variable->member_count);
        if (!variable->uses_member)
            return false;
        variable->uses_member[place->top_member] |= mask;
    } else if (used.place != PLACE_NONE && used.access & ~ACCESS_NAMED) {
        variable->uses_all_members |= mask;
    } else {
        return true;
    }
    if (variable->member_use && !place->is_settled)
        ushi_spirv_use_place(&batch->graph, variable->member_use, used.place,
                             !place->parent || used.access & ~(ACCESS_NAMED | USH_ACCESS_QUERY));
    return true;
}

static bool apply_reference(entry_batch *batch, reference used, entry_mask mask) {
    global *variable = &batch->state->globals[used.origin];
    for (uint64_t bits = low_bits(used.access, REPORTED_BITS); bits; bits &= bits - 1)
        variable->accessed[lowest_bit(bits)] |= mask;
    if (used.access & ACCESS_COMPARE && variable->resource) {
        ush_resource *resource = variable->resource;
        resource->flags |= (resource->dimension ? USH_RESOURCE_DEPTH : 0U) |
                           (resource->kind == USH_RESOURCE_SAMPLED_IMAGE ? 0U : USH_RESOURCE_COMPARISON);
    }
    return (!variable->block || apply_place(batch, variable, used, mask)) &&
           note_reached(batch, &batch->globals, used.origin, &variable->reached, mask);
}

static bool apply_function(entry_batch *batch, const function_uses *function) {
    const use_graph *graph = &batch->graph;
    uint64_t steps = VISIT_STEPS;
    batch->discards |= function->discards ? function->reached : 0;
    for (uint32_t at = function->first_reference; at; at = graph->references.items[at].next, steps++)
        if (!junction_of(graph, graph->references.items[at].origin) &&
            !apply_reference(batch, graph->references.items[at], function->reached))
            return false;
    for (uint32_t at = function->first_sampling; at; at = graph->sampling_uses.items[at].next, steps++) {
        sampling_use use = graph->sampling_uses.items[at];
        if (!note_reached(batch, &batch->samplings, use.sampling, &batch->sampled_by[use.sampling],
                          function->reached & graph->functions[use.other_function].reached))
            return false;
    }
    return spend(batch->state, steps);
}

static bool add_use(entry_batch *batch, global *variable, unsigned entry) {
    arena *memory = batch->state->builder->memory;
    ush_use *use = ARENA_ARRAY(memory, ush_use, 1);
    bool *members = variable->members_used ? ARENA_ARRAY(memory, bool, variable->member_count) : NULL;
    if (!use || !spend(batch->state, sizeof *use + sizeof(void *) + variable->member_count))
        return false;
    uint32_t access = 0;
    for (unsigned bit = 0; bit < REPORTED_BITS; bit++)
        access |= (uint32_t)(variable->accessed[bit] >> entry & 1) << bit;
    bool is_image = variable->resource && variable->resource->dimension;
    *use = (ush_use){batch->first + entry, (uint32_t)low_bits(access, ACCESS_BITS), members,
                     is_image ? access >> ACCESS_BITS : 0};
    for (uint32_t i = 0; members && i < variable->member_count; i++) {
        members[i] =
            (variable->uses_all_members | (variable->uses_member ? variable->uses_member[i] : 0)) >> entry &
            1;
        variable->members_used[i] |= members[i];
    }
    ush_push_constants *constants = variable->push_constants;
    return constants ? LIST_APPEND(memory, constants->uses, constants->use_count, use)
                     : LIST_APPEND(memory, variable->resource->uses, variable->resource->use_count, use);
}

static NO_INLINE bool report_memory(reflector *state, ush_entry_point *entry, const global *variable,
                                    entry_mask bit) {
    return variable->storage_class == STORAGE_CLASS_NODE_PAYLOAD_AMDX
               ? ushi_spirv_reflect_node_record(state, entry, variable, bit)
               : ushi_spirv_count_memory(state, entry, variable);
}

static bool report_global(entry_batch *batch, global *variable) {
    /* This charges the budget for clearing the member masks after the batch. */
    if (variable->uses_member && !spend(batch->state, variable->member_count))
        return false;
    if (variable->storage_class == STORAGE_CLASS_INPUT || variable->storage_class == STORAGE_CLASS_OUTPUT)
        return true;
    for (entry_mask left = variable->reached; left; left &= left - 1) {
        unsigned bit = lowest_bit(left);
        ush_entry_point *entry = batch->entries[bit];
        entry->flags |= variable->entry_flags;
        bool is_reported = variable->resource || variable->push_constants
                               ? add_use(batch, variable, bit)
                               : report_memory(batch->state, entry, variable, (entry_mask)1 << bit);
        if (!is_reported || !spend(batch->state, 1))
            return false;
    }
    return true;
}

static bool report_sampling(entry_batch *batch, uint32_t number) {
    arena *memory = batch->state->builder->memory;
    ush_sampling *sampling = ARENA_ARRAY(memory, ush_sampling, 1);
    if (!sampling)
        return false;
    *sampling = batch->graph.samplings.items[number];
    for (entry_mask *left = &batch->sampled_by[number]; *left; *left &= *left - 1) {
        ush_entry_point *entry = batch->entries[lowest_bit(*left)];
        if (!spend(batch->state, 2 * sizeof(void *)) ||
            !LIST_APPEND(memory, entry->samplings, entry->sampling_count, sampling))
            return false;
    }
    return true;
}

static int compare_numbers(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* ---- Entry points ---- */

/* A stage's payload and attributes count even if the code never uses them. But DXC lists every variable in
 * the interface of every entry point of a library, so the list is trusted only if there is one entry point.
 */
static bool counts_when_unused(const reflector *state, uint32_t storage_class) {
    return state->index.entry_points.count == 1 && storage_class != STORAGE_CLASS_WORKGROUP;
}

static bool reflect_interface(entry_batch *batch, ush_entry_point *entry, instruction inst, entry_mask bit) {
    reflector *state = batch->state;
    for (uint32_t at = first_interface_word(inst); at < inst.count; at++) {
        global *variable = ushi_spirv_find_global(state, word_at(inst, at));
        if (!variable)
            return MALFORMED(state->job, file_offset(&state->index.input, inst),
                             "the entry point's interface lists %%%u, which is not a variable",
                             word_at(inst, at));
        uint32_t storage_class = variable->storage_class;
        if (storage_class == STORAGE_CLASS_INPUT || storage_class == STORAGE_CLASS_OUTPUT) {
            if (!ushi_spirv_reflect_variable(state, entry, variable, bit) || state->job->status)
                return false;
        } else if (!variable->reached && counts_when_unused(state, storage_class) &&
                   !report_memory(state, entry, variable, bit)) {
            return false;
        }
    }
    return true;
}

static void forget_batch(entry_batch *batch) {
    for (uint32_t i = 0; i < batch->functions.count; i++)
        batch->graph.functions[batch->functions.items[i]].reached = 0;
    for (uint32_t i = 0; i < batch->globals.count; i++) {
        global *variable = &batch->state->globals[batch->globals.items[i]];
        variable->reached = variable->uses_all_members = 0;
        memset(variable->accessed, 0, sizeof variable->accessed);
        if (variable->uses_member)
            memset(variable->uses_member, 0, variable->member_count * sizeof(entry_mask));
    }
    batch->functions.count = batch->globals.count = batch->samplings.count = 0;
    batch->discards = 0;
}

static bool reflect_batch(entry_batch *batch) {
    reflector *state = batch->state;
    const module_index *index = &state->index;
    const uint32_t *word_offsets = index->entry_points.items + batch->first;
    for (uint32_t i = 0; i < batch->count; i++) {
        instruction inst = instruction_at(index, word_offsets[i]);
        batch->entries[i] =
            ushi_add_entry_point(state->builder, entry_point_name(inst), ushi_spirv_stage(word_at(inst, 1)));
        if (!batch->entries[i] ||
            !reach_function(batch, ushi_spirv_find_function(index, word_at(inst, 2)), (entry_mask)1 << i))
            return false;
    }
    if (!follow_calls(batch))
        return false;
    for (uint32_t i = 0; i < batch->functions.count; i++)
        if (!apply_function(batch, &batch->graph.functions[batch->functions.items[i]]))
            return false;

    /* A node's outputs are listed as they are declared. */
    if (index->node_payloads.count && batch->globals.count)
        qsort(batch->globals.items, batch->globals.count, sizeof(uint32_t), compare_numbers);
    for (uint32_t i = 0; i < batch->globals.count; i++)
        if (!report_global(batch, &state->globals[batch->globals.items[i]]))
            return false;
    /* Samplings are numbered as they were found, and a function lists them from the last. */
    for (uint32_t i = batch->samplings.count; i--;)
        if (!report_sampling(batch, batch->samplings.items[i]))
            return false;
    for (uint32_t i = 0; i < batch->count; i++) {
        instruction inst = instruction_at(index, word_offsets[i]);
        batch->entries[i]->flags |= batch->discards >> i & 1 ? USH_ENTRY_DISCARDS : 0U;
        if (!reflect_interface(batch, batch->entries[i], inst, (entry_mask)1 << i) ||
            !ushi_spirv_reflect_modes(state, batch->entries[i], inst))
            return false;
    }
    return true;
}

/* Gives each block the root of its places, and of its used members. */
static NO_INLINE bool start_blocks(use_graph *graph) {
    enum { USUAL_PLACES = 32 };
    reflector *state = graph->state;
    if (!VECTOR_RESERVE(graph->memory, &graph->places, USUAL_PLACES))
        return false;
    /* A junction may turn out to point to a struct. */
    for (; graph->places.count < FIRST_PLACE; graph->places.count++)
        graph->places.items[graph->places.count] = (block_place){.block = graph->places.count == PLACE_START};
    for (global *variable = state->globals; variable < state->globals + state->global_count; variable++) {
        if (!variable->block)
            continue;
        ush_block *block = (ush_block *)block_of(variable);
        variable->place = ushi_spirv_add_place(graph, variable->type);
        /* Without an entry point, the code that uses the block is a library's, and is not read. */
        if (block && !state->index.entry_points.count)
            block->members_used = NULL;
        else if (block)
            block->member_use = variable->member_use =
                ARENA_ZEROED(state->builder->memory, ush_member_use, 1);
    }
    return !state->job->status;
}

static bool has_heap(const reflector *state) {
    for (uint32_t i = 0; i < state->global_count; i++)
        if (is_heap(&state->globals[i]))
            return true;
    return false;
}

bool ushi_spirv_reflect_entry_points(reflector *state) {
    uint32_t count = state->index.entry_points.count, declared_globals = state->global_count;
    entry_batch batch = {.state = state, .graph = {.state = state, .memory = &state->job->scratch}};
    if ((has_heap(state) && !ushi_spirv_find_heap_accesses(&batch.graph)) || !start_blocks(&batch.graph) ||
        (count && (!ushi_spirv_scan_uses(&batch.graph) || !ushi_spirv_resolve_uses(&batch.graph))))
        return false;
    batch.queue = ARENA_ARRAY(batch.graph.memory, uint32_t, state->index.functions.count);
    batch.sampled_by = ARENA_ZEROED(batch.graph.memory, entry_mask, batch.graph.samplings.count);
    if (!batch.queue || !batch.sampled_by)
        return false;
    for (; batch.first < count; batch.first += batch.count) {
        forget_batch(&batch);
        batch.count = MIN(count - batch.first, BATCH_SIZE);
        if (!reflect_batch(&batch))
            return false;
    }
    /* A rebind goes on to use the globals, and heap accesses have nothing to rebind. */
    state->global_count = declared_globals;
    return true;
}
