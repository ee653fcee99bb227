/* Finds each way in which the code takes a descriptor from a heap of SPV_EXT_descriptor_heap. Each becomes a
 * global, so that its uses are tracked as a variable's are. */
#include "spirv/reflect/heaps.h"

/* About the bytes of an access, its resource and its global. */
enum { STEPS_FOR_AN_ACCESS = 512 };

/* All that tells two accesses apart. It has no padding, since it is compared as bytes. */
typedef struct access_key {
    uint32_t type, storage_class;
    uint32_t memory_flags; /* Decorations such as NonWritable. */
    uint32_t stride;
    index_source index;
} access_key;

static instruction type_of(const module_index *index, uint32_t id) {
    return definition_of(index, word_or(definition_of(index, id), 1, 0));
}

/* ---- Accesses ---- */

static void describe_index(heap_search *search, uint32_t pointer, access_key *key) {
    reflector *state = search->state;
    const module_index *index = &state->index;
    instruction chain = definition_of(index, pointer);
    key->index.is_non_uniform |= is_non_uniform(state, pointer);
    if (is_heap(ushi_spirv_find_global(state, pointer)))
        key->index.constant = 0;
    if (chain_base_word(chain) != 4 || chain.count != 6)
        return;
    uint32_t array = word_at(chain, 3), stride_id = decoration_value(index, array, DECO_ARRAY_STRIDE_ID);
    if (definition_of(index, array).opcode == OP_TYPE_STRUCT)
        return;
    key->stride = stride_id == USH_NONE ? decoration_value(index, array, DECO_ARRAY_STRIDE)
                                        : evaluate_count(&state->constants, stride_id);
    index_source source = key->index;
    ushi_spirv_trace_index(search, word_at(chain, 5), &source);
    key->index.is_non_uniform = source.is_non_uniform;
    /* An index into an array that starts part of the way along is not the heap's index. */
    if (is_heap(ushi_spirv_find_global(state, word_at(chain, 4))))
        key->index = source;
}

static void report_source(const heap_search *search, index_source source, ush_heap_access *access) {
    reflector *state = search->state;
    access->is_non_uniform = source.is_non_uniform;
    access->index_constant = source.constant;
    if (source.global == USH_NONE)
        return;
    const global *holder = &state->globals[source.global];
    uint32_t first_access = state->index.variables.count + state->index.node_payloads.count;
    access->index_offset = source.offset;
    if (source.member != USH_NONE)
        access->index_member =
            keep_repeated_name(state, search->member_names.entries.items[source.member].data);
    if (source.global >= first_access)
        access->index_heap_access = source.global - first_access;
    else if (holder->resource)
        access->index_resource = holder->resource_index;
    for (uint32_t i = 0;
         holder->push_constants && i < state->builder->push_constants.count && spend(state, 1); i++)
        if (state->builder->push_constants.items[i] == holder->push_constants)
            access->index_push_constants = i;
}

/* Gives the number of the access's global, or USH_NONE on failure. */
static uint32_t add_access_once(heap_search *search, const access_key *key, instruction inst) {
    reflector *state = search->state;
    arena *scratch = &state->job->scratch;
    uint32_t known = search->accesses.entries.count, first_access = state->global_count - known;
    uint32_t number = ushi_string_set_add(&search->accesses, scratch, (const char *)key, sizeof *key);
    if (number != known)
        return number == USH_NONE ? USH_NONE : first_access + number;

    global *target = &state->globals[state->global_count++];
    *target = (global){.id = word_at(inst, 2), .storage_class = key->storage_class, .type = key->type};
    if (!spend(state, STEPS_FOR_AN_ACCESS) || !ushi_spirv_describe_resource(state, target, inst))
        return USH_NONE;
    bool is_sampler = target->resource->kind == USH_RESOURCE_SAMPLER;
    ush_heap_access *access = ushi_add_heap_access(
        state->builder, is_sampler ? USH_HEAP_SAMPLER : USH_HEAP_RESOURCE, target->resource);
    if (!access)
        return USH_NONE;
    access->descriptor_stride = key->stride;
    report_source(search, key->index, access);
    return first_access + number;
}

static uint32_t reflect_access(heap_search *search, instruction inst) {
    enum {
        MEMORY_FLAGS =
            1 << FLAG_NON_WRITABLE | 1 << FLAG_NON_READABLE | 1 << FLAG_COHERENT | 1 << FLAG_VOLATILE
    };
    reflector *state = search->state;
    const module_index *index = &state->index;
    uint32_t result = word_at(inst, 2), is_texel = inst.opcode == OP_UNTYPED_IMAGE_TEXEL_POINTER_EXT;
    access_key *key = ARENA_ARRAY(&state->job->scratch, access_key, 1);
    if (!key)
        return USH_NONE;
    *key = (access_key){.type = word_at(inst, is_texel ? 3 : 1),
                        .storage_class = STORAGE_CLASS_UNIFORM_CONSTANT,
                        .memory_flags = annotation_of(index, result)->own.flags & MEMORY_FLAGS,
                        .stride = USH_NONE,
                        .index = {USH_NONE, USH_NONE, USH_NONE, USH_NONE, is_non_uniform(state, result)}};
    if (inst.opcode == OP_BUFFER_POINTER_EXT) {
        instruction pointer = definition_of(index, key->type);
        uint32_t block = word_or(pointer, 3, ushi_key_map_get(&search->buffer_types, result));
        key->type = definition_of(index, block).opcode == OP_TYPE_STRUCT ? block : 0;
        key->storage_class = word_or(pointer, 2, 0) == STORAGE_CLASS_UNIFORM ? STORAGE_CLASS_UNIFORM
                                                                             : STORAGE_CLASS_STORAGE_BUFFER;
    }
    describe_index(search, word_at(inst, 3 + is_texel), key);
    uint32_t number = add_access_once(search, key, inst);
    if (inst.opcode == OP_BUFFER_POINTER_EXT)
        ushi_key_map_set(&search->buffers, &state->job->scratch, result, number);
    return number;
}

/* ---- The search ---- */

static bool points_into_heap(const heap_search *search, uint32_t pointer) {
    const module_index *index = &search->state->index;
    instruction root = ushi_spirv_pointer_root(index, pointer), type = type_of(index, pointer);
    const global *variable = ushi_spirv_find_global(search->state, word_or(root, 2, 0));
    /* A parameter does not say where it points, but often nothing else has its type. */
    return variable
               ? is_heap(variable)
               : type.opcode == OP_TYPE_UNTYPED_POINTER_KHR &&
                     word_at(type, 2) == STORAGE_CLASS_UNIFORM_CONSTANT && !search->binds_untyped_handles;
}

static bool takes_descriptor(const heap_search *search, instruction inst) {
    const module_index *index = &search->state->index;
    if (inst.opcode == OP_UNTYPED_IMAGE_TEXEL_POINTER_EXT)
        return points_into_heap(search, word_at(inst, 4));
    return inst.opcode == OP_BUFFER_POINTER_EXT ||
           (inst.opcode == OP_LOAD && holds_handles(index, word_at(inst, 1)) &&
            points_into_heap(search, word_at(inst, 3)));
}

/* An untyped pointer to a buffer has no layout until an instruction gives it one. */
static void note_buffer_type(heap_search *search, instruction inst) {
    const module_index *index = &search->state->index;
    bool is_load = inst.opcode == OP_LOAD;
    if (!is_load && chain_base_word(inst) != 4 && inst.opcode != OP_UNTYPED_ARRAY_LENGTH_KHR)
        return;
    uint32_t pointer = word_at(inst, is_load ? 3 : 4), type = word_at(inst, is_load ? 1 : 3);
    if (definition_of(index, pointer).opcode == OP_BUFFER_POINTER_EXT &&
        definition_of(index, type).opcode == OP_TYPE_STRUCT &&
        ushi_key_map_get(&search->buffer_types, pointer) == USH_NONE)
        ushi_key_map_set(&search->buffer_types, &search->state->job->scratch, pointer, type);
}

bool ushi_spirv_find_heap_accesses(use_graph *graph) {
    reflector *state = graph->state;
    const module_index *index = &state->index;
    const u32_vector *code = &index->resource_code;
    heap_search search = {.state = state};
    for (uint32_t i = 0; i < index->variables.count; i++)
        search.binds_untyped_handles |=
            state->globals[i].resource && state->globals[i].storage_class == STORAGE_CLASS_UNIFORM_CONSTANT &&
            instruction_at(index, index->variables.items[i]).opcode == OP_UNTYPED_VARIABLE_KHR;
    for (uint32_t at = 0; at < code->count; at++) {
        instruction inst = instruction_at(index, code->items[at]);
        ushi_spirv_note_variables(&search, inst);
        note_buffer_type(&search, inst);
        if (takes_descriptor(&search, inst) &&
            !VECTOR_PUSH(graph->memory, &state->heap_sites, ((heap_site){at, USH_NONE})))
            return false;
    }

    global *globals = ARENA_ARRAY(graph->memory, global, state->global_count + state->heap_sites.count);
    if (!globals)
        return false;
    state->globals = memcpy(globals, state->globals, state->global_count * sizeof *globals);
    for (uint32_t i = 0; i < state->heap_sites.count && !state->job->status; i++) {
        heap_site *site = &state->heap_sites.items[i];
        site->global = reflect_access(&search, instruction_at(index, code->items[site->position]));
    }
    return !state->job->status;
}
