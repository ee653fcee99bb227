/* Names the resources behind a handle, and the members at the bytes that a buffer operation reaches. */
#include "dxil/code/names.h"

/* A handle that may be any of more resources than this is not named. */
enum { MOST_CANDIDATES = 12, MOST_ANNOTATIONS = 8, MOST_EXTRACTED = 8 };

/* ---- What each source is called ---- */

static const char *heap_name(arena *memory, const ush_heap_access *access) {
    const char *heap = access->heap == USH_HEAP_SAMPLER ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap";
    if (access->index_constant != USH_NONE)
        return ushi_keep_format(memory, "%s[%u]", heap, (unsigned)access->index_constant);
    return ushi_keep_format(memory, "%s[%s]", heap, access->index_member ? access->index_member : "");
}

/* An access that no entry point makes in just this way is new, and has no place in what reflection shows. */
static void find_heap_targets(dxil_namer *namer) {
    use_finder *finder = namer->finder;
    const ush_reflection *reflection = namer->reflector->builder->result;
    arena *scratch = &namer->reflector->job->scratch;
    uint32_t declared = namer->reflector->annotated->resources.count, shown = reflection->heap_access_count;
    VECTOR(const char *) names = {0};
    for (uint32_t i = declared; i < finder->flow.sources.count && !scratch->job->status; i++) {
        const source *taken = &finder->flow.sources.items[i];
        uint32_t index = taken->kind == SOURCE_HEAP ? ushi_dxil_heap_resource(finder, i) : USH_NONE;
        if (index == USH_NONE)
            continue;
        index -= declared;
        while (names.count <= index) {
            const char *name = heap_name(scratch, reflection->heap_accesses[names.count]);
            if (!VECTOR_PUSH(scratch, &names, name))
                return;
        }
        namer->targets[i] = (named_resource){reflection->heap_accesses[index]->resource, names.items[index],
                                             USH_REFERENCE_HEAP_ACCESS, index < shown ? index : USH_NONE, 0};
        /* createHandleFromHeap itself belongs to the access that annotates it. */
        named_resource *bare = &namer->targets[finder->flow.value_sources[taken->row] - 1];
        if (bare->resource && bare->index == USH_NONE)
            *bare = namer->targets[i];
    }
}

/* From Shader Model 6.6, code names a resource by its register. That cannot tell apart two that share one. */
static void unname_aliases(dxil_namer *namer) {
    const dxil_metadata *annotated = namer->reflector->annotated;
    arena *scratch = &namer->reflector->job->scratch;
    key_map firsts[CLASS_COUNT] = {0};
    for (uint32_t i = 0; i < annotated->resources.count; i++) {
        const dxil_resource *resource = &annotated->resources.items[i];
        uint64_t key = resource_key(resource->space, resource->first_register);
        uint32_t other = ushi_key_map_get(&firsts[resource->register_class], key);
        ushi_key_map_set(&firsts[resource->register_class], scratch, key, i);
        ush_resource *nameless = other == USH_NONE ? NULL : ARENA_ARRAY(scratch, ush_resource, 1);
        if (!nameless)
            continue;
        *nameless = *namer->targets[i].resource;
        nameless->name = NULL;
        nameless->block = NULL;
        nameless->flags = 0;
        nameless->count = 0;
        namer->targets[i] = (named_resource){nameless, NULL, USH_REFERENCE_RESOURCE, USH_NONE, 0};
    }
}

static void find_extracts(dxil_namer *namer) {
    const llvm_module *module = namer->module;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const ush_llvm_instruction *extract = &module->instructions.items[i];
        if (extract->opcode == USH_LLVM_EXTRACTVALUE &&
            USH_LLVM_OPERAND_INDEX(extract->operands[1]) < MOST_EXTRACTED)
            namer->extracted[extract->operands[0]] |= 1U << USH_LLVM_OPERAND_INDEX(extract->operands[1]);
    }
}

bool ushi_dxil_prepare_resource_names(dxil_namer *namer) {
    use_finder *finder = namer->finder;
    const dxil_reflector *reflector = namer->reflector;
    arena *scratch = &reflector->job->scratch;
    namer->buffers = (direct3d_namer){.code = namer->code, .budget = module_budget(namer->module)};
    namer->targets = ARENA_ZEROED(scratch, named_resource, finder->flow.sources.count);
    namer->extracted = ARENA_ZEROED(scratch, uint8_t, namer->module->values.count);
    if (reflector->job->status)
        return false;
    /* A line is the same line for every caller, so this acts as an entry point that reaches all the code. */
    finder->index = reflector->builder->entry_points.count;
    for (uint32_t i = 0; i < namer->module->globals.count; i++)
        finder->reached_by[i] = finder->index + 1;
    for (uint32_t i = 0; i < reflector->annotated->resources.count; i++)
        namer->targets[i] =
            (named_resource){reflector->resources[i].result, NULL, USH_REFERENCE_RESOURCE, i, 0};
    if (reflector->code->kind != SHADER_LIBRARY && reflector->code->model_minor >= 6)
        unname_aliases(namer);
    find_heap_targets(namer);
    find_extracts(namer);
    return !reflector->job->status;
}

/* ---- From a handle to its resources ---- */

/* A library loads a resource from its global, or from an element of that. */
static uint32_t loaded_element(const llvm_module *module, const ush_llvm_instruction *load) {
    const ush_llvm_value *pointer = &module->values.items[load->operands[0]];
    const ush_llvm_instruction *step =
        pointer->kind == USH_LLVM_VALUE_EXPRESSION ? pointer->as.expression : definition_of(module, pointer);
    if (!step || step->opcode != USH_LLVM_GETELEMENTPTR || step->operand_count != 3 ||
        constant_index(module, step->operands[1]) != 0)
        return USH_NONE;
    /* A resource's global is a declaration. A variable that holds handles has its own order. */
    const ush_llvm_value *array = &module->values.items[step->operands[0]];
    bool is_resource =
        array->kind == USH_LLVM_VALUE_VARIABLE && module->globals.items[array->index].is_declaration;
    return is_resource ? constant_index(module, step->operands[2]) : USH_NONE;
}

/* Which element of an array of resources a handle is. USH_NONE if that is computed. */
static uint32_t element_of(const llvm_module *module, uint32_t handle, const ush_resource *array) {
    for (unsigned depth = 0; depth < MOST_ANNOTATIONS; depth++) {
        const ush_llvm_instruction *made = instruction_for(module, handle);
        uint32_t opcode = operation_of(module, made).opcode;
        if (opcode == DXIL_OP_CREATE_HANDLE || opcode == DXIL_OP_CREATE_HANDLE_FROM_BINDING) {
            uint32_t slot = constant_index(module, made->operands[opcode == DXIL_OP_CREATE_HANDLE ? 3 : 2]);
            return slot == USH_NONE || slot < array->binding ? USH_NONE : slot - array->binding;
        }
        if (opcode != DXIL_OP_ANNOTATE_HANDLE && opcode != DXIL_OP_CREATE_HANDLE_FOR_LIB)
            return made && made->opcode == USH_LLVM_LOAD ? loaded_element(module, made) : USH_NONE;
        handle = made->operands[1];
    }
    return USH_NONE;
}

typedef struct candidates {
    uint32_t count;
    named_resource items[MOST_CANDIDATES];
} candidates;

static void find_candidates(dxil_namer *namer, uint32_t handle, candidates *found) {
    use_finder *finder = namer->finder;
    uint32_t from = handle < namer->module->values.count ? finder->flow.value_sources[handle] : 0;
    found->count = 0;
    if (!from)
        return;
    leaf_range range = ushi_dxil_leaves_of(finder, from - 1);
    if (range.end - range.at > MOST_CANDIDATES || namer->reflector->job->status)
        return;
    for (; range.at < range.end; range.at++) {
        named_resource target = namer->targets[range.is_listed ? finder->leaves.items[range.at] : range.at];
        if (!target.resource)
            continue;
        if (!target.name && target.resource->count != 1)
            target.element = element_of(namer->module, handle, target.resource);
        found->items[found->count++] = target;
    }
}

typedef enum handle_role { ROLE_ANY, ROLE_RESOURCE, ROLE_SAMPLER } handle_role;

static void name_handle(dxil_namer *namer, uint32_t handle, handle_role role) {
    candidates found;
    find_candidates(namer, handle, &found);
    bool has_image = role == ROLE_SAMPLER && namer->code->record->reference_count;
    for (uint32_t i = 0; i < found.count; i++) {
        bool is_sampler = found.items[i].resource->kind == USH_RESOURCE_SAMPLER;
        if (role != ROLE_ANY && is_sampler != (role == ROLE_SAMPLER))
            continue;
        ushi_name_resource(&namer->buffers, &found.items[i], has_image);
        has_image = false;
    }
}

/* ---- Buffers ---- */

/* An operation's address in a buffer, and what it reaches from there. */
typedef struct buffer_operands {
    uint32_t handle, row, offset; /* Values. A row is also an element, or a raw buffer's byte. */
    bool is_byte_row;             /* The row counts bytes, in a constant buffer too. */
    uint32_t component_size, mask;
} buffer_operands;

static bool has_layout(const ush_resource *resource) {
    return resource->kind == USH_RESOURCE_UNIFORM_BUFFER || resource->kind == USH_RESOURCE_TEXTURE_BUFFER ||
           resource->flags & (USH_RESOURCE_STRUCTURED | USH_RESOURCE_BYTE_ADDRESS);
}

/* With `needs_members`, a buffer that has none to tell of is passed over. */
static void name_buffer(dxil_namer *namer, const buffer_operands *at, bool needs_members) {
    offset_finder *offsets = &namer->finder->offsets;
    candidates found;
    find_candidates(namer, at->handle, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        const ush_resource *buffer = found.items[i].resource;
        bool is_raw = buffer->flags & USH_RESOURCE_BYTE_ADDRESS;
        if (buffer->kind == USH_RESOURCE_SAMPLER || (needs_members && (is_raw || !has_layout(buffer))))
            continue;
        buffer_access access = {.element = constant_index(namer->module, at->row)};
        if (has_layout(buffer)) {
            access.offsets =
                is_raw || at->is_byte_row
                    ? ushi_dxil_offsets(offsets, at->row)
                    : ushi_dxil_loaded_offsets(namer->finder, &(source){.row = at->row, .offset = at->offset},
                                               buffer, 0);
            access.component_size = at->component_size;
            access.mask = at->mask;
        }
        ushi_name_bytes(&namer->buffers, &found.items[i], access);
    }
}

/* False unless the call loads several values at once, for extractvalue to take. It may take them all. */
static bool read_load(const dxil_namer *namer, const ush_llvm_instruction *call, uint32_t opcode,
                      buffer_operands *load) {
    bool has_status = opcode == DXIL_OP_BUFFER_LOAD || opcode == DXIL_OP_RAW_BUFFER_LOAD ||
                      opcode == DXIL_OP_RAW_BUFFER_VECTOR_LOAD;
    if (!has_status && opcode != DXIL_OP_C_BUFFER_LOAD_LEGACY)
        return false;
    const ush_llvm_type *loaded = &namer->module->types.items[call->type];
    if (loaded->kind != USH_LLVM_TYPE_STRUCT || !loaded->member_count)
        return false;
    *load = (buffer_operands){.handle = call->operands[1],
                              .row = call->operands[2],
                              .offset = has_status ? call->operands[3] : USH_NONE,
                              .component_size = ushi_dxil_stored_size(namer->reflector, loaded->members[0]),
                              .mask = (1U << MIN(loaded->member_count - has_status, MOST_EXTRACTED)) - 1};
    return true;
}

void ushi_dxil_name_extract(dxil_namer *namer, const ush_llvm_instruction *extract) {
    const ush_llvm_instruction *call = instruction_for(namer->module, extract->operands[0]);
    uint32_t index = USH_LLVM_OPERAND_INDEX(extract->operands[1]);
    buffer_operands load;
    if (!read_load(namer, call, operation_of(namer->module, call).opcode, &load) || index >= MOST_EXTRACTED ||
        !(load.mask &= 1U << index))
        return;
    if (load.component_size == 4 && namer->reflector->has_native_16_bits) {
        load.mask = ushi_dxil_halves_used(&namer->finder->offsets, extract->result) << index * 2;
        load.component_size = 2;
    }
    name_buffer(namer, &load, true);
}

static uint32_t size_of_operand(const dxil_namer *namer, uint32_t operand) {
    const ush_llvm_value *value = ush_llvm_value_at(namer->module, operand);
    return value ? ushi_dxil_stored_size(namer->reflector, value->type) : 0;
}

/* False unless the operation reaches some bytes of a buffer. */
static bool read_access(const dxil_namer *namer, const ush_llvm_instruction *call, uint32_t opcode,
                        buffer_operands *access) {
    const uint32_t *operands = call->operands;
    if (read_load(namer, call, opcode, access)) {
        access->mask &= namer->extracted[call->result];
        return true;
    }
    uint32_t row = 2, value = 4, mask = 1;
    switch (opcode) {
    case DXIL_OP_C_BUFFER_LOAD:
        *access = (buffer_operands){
            operands[1], operands[2], USH_NONE, true, ushi_dxil_stored_size(namer->reflector, call->type), 1};
        return true;
    case DXIL_OP_BUFFER_STORE:
    case DXIL_OP_RAW_BUFFER_STORE: mask = constant_index(namer->module, operands[8]) & 15; break;
    case DXIL_OP_RAW_BUFFER_VECTOR_STORE: break;
    case DXIL_OP_ATOMIC_BIN_OP: row = 3, value = 6; break;
    case DXIL_OP_ATOMIC_COMPARE_EXCHANGE: value = 6; break;
    default: return false;
    }
    *access = (buffer_operands){
        operands[1], operands[row], operands[row + 1], false, size_of_operand(namer, operands[value]), mask};
    return true;
}

/* ---- Instructions ---- */

static bool is_struct_value(const llvm_module *module, uint32_t value) {
    return value < module->values.count && type_of(module, value)->kind == USH_LLVM_TYPE_STRUCT;
}

void ushi_dxil_name_resources(dxil_namer *namer, const ush_llvm_instruction *instruction,
                              operation_call call) {
    const handle_operands *handles = call.operation ? &call.operation->handles : NULL;
    const uint32_t *operands = instruction->operands;
    buffer_operands access;
    if (!handles || !handles->resources[0].position || call.opcode == DXIL_OP_ANNOTATE_HANDLE) {
        bool calls_function = instruction->opcode == USH_LLVM_CALL && !handles;
        for (uint32_t i = 0; calls_function && i < instruction->operand_count; i++)
            if (is_struct_value(namer->module, operands[i]))
                name_handle(namer, operands[i], ROLE_ANY);
        if (is_struct_value(namer->module, instruction->result))
            name_handle(namer, instruction->result, ROLE_ANY);
    } else if (read_access(namer, instruction, call.opcode, &access)) {
        name_buffer(namer, &access, false);
    } else {
        for (size_t i = 0; i < COUNT_OF(handles->resources) && handles->resources[i].position; i++)
            name_handle(namer, operands[handles->resources[i].position], ROLE_RESOURCE);
        if (handles->sampler)
            name_handle(namer, operands[handles->sampler], ROLE_SAMPLER);
    }
}
