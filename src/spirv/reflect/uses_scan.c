/* Records which variable each pointer and handle refers to, in one pass over the code. Errors are left in the
 * job. */
#include "spirv/reflect/uses_scanner.h"

NO_INLINE uint32_t ushi_spirv_add_reference(use_graph *graph, uint32_t function, uint32_t origin,
                                            uint32_t place, uint32_t kind, uint32_t access) {
    reference *added = VECTOR_ADD(graph->memory, &graph->references);
    if (!added)
        return 0;
    uint32_t *first = &graph->functions[function].first_reference;
    *added = (reference){origin, function, *first, place, (uint16_t)kind, (uint16_t)access};
    return *first = graph->references.count - 1;
}

static reference_kind kind_in_storage(uint32_t storage_class) {
    if (storage_class == STORAGE_CLASS_FUNCTION || storage_class == STORAGE_CLASS_PRIVATE)
        return REFERS_TO_HOLDER;
    bool holds_descriptors = storage_class == STORAGE_CLASS_UNIFORM_CONSTANT ||
                             storage_class == STORAGE_CLASS_TILE_ATTACHMENT_QCOM ||
                             storage_class == STORAGE_CLASS_TILE_IMAGE_EXT;
    return holds_descriptors ? REFERS_TO_HANDLE : REFERS_TO_MEMORY;
}

static NO_INLINE reference_kind kind_of_result(const scanner *scan, instruction inst) {
    instruction type = definition_of(scan->index, word_at(inst, 1));
    bool is_pointer = type.opcode == OP_TYPE_POINTER || type.opcode == OP_TYPE_UNTYPED_POINTER_KHR;
    return is_pointer ? kind_in_storage(word_at(type, 2)) : REFERS_TO_HANDLE;
}

static bool result_holds_handles(const scanner *scan, instruction inst) {
    return holds_handles(scan->index, word_at(inst, 1));
}

/* ---- Junctions ---- */

/* Gives its origin, or USH_NONE on failure. */
static NO_INLINE uint32_t add_junction(use_graph *graph, uint32_t function, uint32_t position) {
    return VECTOR_PUSH(graph->memory, &graph->junctions, ((junction){0, function, position}))
               ? graph->state->global_count + graph->junctions.count - 1
               : USH_NONE;
}

/* Gives the result a junction of its own, if its type can lead to a global; else USH_NONE. */
static NO_INLINE uint32_t join(scanner *scan, instruction inst, uint32_t position) {
    if (!result_holds_handles(scan, inst))
        return USH_NONE;
    uint32_t origin = add_junction(scan->graph, scan->function, position);
    if (origin != USH_NONE)
        set_result(scan, inst,
                   ushi_spirv_add_reference(scan->graph, scan->function, origin, PLACE_START,
                                            kind_of_result(scan, inst), 0));
    return origin;
}

static NO_INLINE void flow_in(scanner *scan, uint32_t origin, instruction inst, uint32_t first, uint32_t end,
                              uint32_t step) {
    for (uint32_t at = first; at < MIN(end, inst.count); at += step) {
        uint32_t from = reference_of(scan, word_at(inst, at));
        if (from)
            ushi_spirv_add_source(scan->graph, origin, from, USH_NONE);
    }
}

static uint32_t initializer_word(instruction variable) {
    return variable.opcode == OP_VARIABLE ? 4 : 5;
}

/* A private variable that holds a pointer may start out with that of another global. */
static COLD void scan_initializer(scanner *scan, uint32_t id, uint32_t origin) {
    instruction variable = definition_of(scan->index, id);
    const global *first =
        ushi_spirv_find_global(scan->state, word_or(variable, initializer_word(variable), 0));
    /* No valid module initializes one such variable with another, and following those would recurse. */
    if (first && kind_in_storage(first->storage_class) != REFERS_TO_HOLDER)
        ushi_spirv_add_source(scan->graph, origin, reference_of(scan, first->id), USH_NONE);
}

NO_INLINE uint32_t ushi_spirv_name_global(scanner *scan, uint32_t id, uint32_t from) {
    reference model = *reference_at(scan, from);
    if (model.kind == REFERS_TO_SAMPLED_IMAGE)
        return 0;
    uint32_t own = copy_reference(scan, from, model.place, (reference_kind)model.kind, 0);
    set_mark(scan->state, id, own);
    if (UNLIKELY(model.kind == REFERS_TO_HOLDER))
        scan_initializer(scan, id, model.origin);
    return own;
}

static void scan_parameter(scanner *scan, instruction inst) {
    use_graph *graph = scan->graph;
    function_uses *function = &graph->functions[scan->function];
    /* Its two junctions come together or not at all. */
    if (graph->arguments.count != function->first_parameter + function->parameter_count ||
        !VECTOR_RESERVE(graph->memory, &graph->junctions, 2))
        return;
    uint32_t origin = join(scan, inst, function->parameter_count);
    uint32_t stored = origin == USH_NONE ? USH_NONE : add_junction(graph, USH_NONE, USH_NONE);
    if (stored != USH_NONE)
        ushi_spirv_add_source(
            graph, origin,
            ushi_spirv_add_reference(graph, scan->function, stored, PLACE_START, REFERS_TO_HANDLE, 0),
            USH_NONE);
    uint32_t own = reference_of(scan, word_at(inst, 2));
    function->parameter_count += VECTOR_PUSH(graph->memory, &graph->arguments, own);
    /* A function that is only declared may do anything with what it is given. */
    if (instruction_from(word_address(inst, inst.count)).opcode == OP_FUNCTION_END)
        for (uint32_t at = function->first_parameter; at < graph->arguments.count; at++)
            add_access(scan, graph->arguments.items[at], ACCESS_ESCAPES);
}

/* The arguments start at word `first`. */
static NO_INLINE void scan_call(scanner *scan, instruction inst, uint32_t callee, uint32_t first) {
    use_graph *graph = scan->graph;
    call_site call = {callee, scan->function, 0, graph->arguments.count, inst.count - first};
    if (!VECTOR_RESERVE(graph->memory, &graph->arguments, call.argument_count))
        return;
    for (uint32_t at = first; at < inst.count; at++)
        graph->arguments.items[graph->arguments.count++] = reference_of(scan, word_at(inst, at));
    if (inst.opcode == OP_FUNCTION_CALL && join(scan, inst, USH_NONE) != USH_NONE)
        call.result = reference_of(scan, word_at(inst, 2));
    graph->functions[scan->function].call_count += VECTOR_PUSH(graph->memory, &graph->calls, call);
}

static void scan_return(scanner *scan, instruction inst) {
    uint32_t value = reference_of(scan, word_at(inst, 1)),
             *returned = &scan->graph->functions[scan->function].returned;
    uint32_t origin = value && !*returned ? add_junction(scan->graph, USH_NONE, USH_NONE) : USH_NONE;
    if (origin != USH_NONE)
        *returned =
            ushi_spirv_add_reference(scan->graph, scan->function, origin, PLACE_START, REFERS_TO_HANDLE, 0);
    if (value && *returned)
        ushi_spirv_add_source(scan->graph, reference_at(scan, *returned)->origin, value, USH_NONE);
}

/* ---- Memory ---- */

static NO_INLINE uint32_t type_of(const scanner *scan, uint32_t id) {
    return word_or(definition_of(scan->index, id), 1, 0);
}

/* 0 for an untyped pointer. */
static NO_INLINE uint32_t pointee_of(const scanner *scan, uint32_t pointer) {
    return word_or(definition_of(scan->index, word_or(definition_of(scan->index, pointer), 1, 0)), 3, 0);
}

/* Whether more indexes could narrow the place down. */
static bool may_have_members(const scanner *scan, uint32_t place) {
    return scan->graph->places.items[place].block != 0;
}

/* A reference like `from`, but to another place. */
static NO_INLINE uint32_t move_to(scanner *scan, uint32_t from, uint32_t place) {
    const reference *model = reference_at(scan, from);
    return model->place == place ? from : copy_reference(scan, from, place, (reference_kind)model->kind, 0);
}

/* The pointer, once it is taken to point to `type`. With 0, it may reach any part of its variable. */
static COLD NO_INLINE uint32_t view_as(scanner *scan, uint32_t pointer, uint32_t type) {
    const reference *from = reference_at(scan, pointer);
    if (!pointer || from->kind != REFERS_TO_MEMORY)
        return pointer;
    return move_to(scan, pointer,
                   type ? ushi_spirv_view_place(scan->graph, from->place, type) : PLACE_ANYWHERE);
}

/* An untyped chain has its base's type at word 3, and the base after it. */
FORCE_INLINE void scan_chain(scanner *scan, instruction inst, uint32_t base_word, uint32_t first_index) {
    uint32_t id = word_at(inst, base_word), base = reference_of(scan, id);
    if (!base)
        return;
    const reference *from = reference_at(scan, base);
    if (from->kind == REFERS_TO_MEMORY && (base_word != 3 || may_have_members(scan, from->place))) {
        uint32_t type = base_word == 3 ? pointee_of(scan, id) : word_at(inst, 3);
        base =
            move_to(scan, base, ushi_spirv_follow_indexes(scan->graph, from->place, type, inst, first_index));
    }
    set_result(scan, inst, base);
}

/* A struct's value is followed further, since the code may extract only some of its members. */
static NO_INLINE void take_value(scanner *scan, instruction inst, uint32_t from, uint32_t place) {
    if (may_have_members(scan, place))
        set_result(scan, inst, copy_reference(scan, from, place, REFERS_TO_LOADED_STRUCT, 0));
    else
        add_access(scan, move_to(scan, from, place), USH_ACCESS_READ);
}

static NO_INLINE void scan_struct_load(scanner *scan, instruction inst, uint32_t pointer) {
    copy_reference(scan, pointer, PLACE_NONE, REFERS_TO_MEMORY, USH_ACCESS_READ);
    take_value(scan, inst, pointer,
               ushi_spirv_view_place(scan->graph, reference_at(scan, pointer)->place, word_at(inst, 1)));
}

FORCE_INLINE void scan_load(scanner *scan, instruction inst) {
    uint32_t pointer = reference_of(scan, word_at(inst, 3));
    if (!pointer)
        return;
    reference *from = reference_at(scan, pointer);
    if (from->kind == REFERS_TO_MEMORY) {
        if (may_have_members(scan, from->place) || scan->has_untyped_pointers)
            scan_struct_load(scan, inst, pointer);
        else
            from->access |= USH_ACCESS_READ;
    } else if (!result_holds_handles(scan, inst)) {
        add_access(scan, pointer, USH_ACCESS_READ);
    } else {
        bool is_held = from->kind == REFERS_TO_HOLDER;
        set_result(scan, inst,
                   is_held ? copy_reference(scan, pointer, from->place, kind_of_result(scan, inst), 0)
                           : pointer);
    }
}

FORCE_INLINE void scan_store(scanner *scan, instruction inst) {
    uint32_t pointer = reference_of(scan, word_at(inst, 1)), value = reference_of(scan, word_at(inst, 2));
    if (UNLIKELY(scan->has_untyped_pointers))
        pointer = view_as(scan, pointer, type_of(scan, word_at(inst, 2)));
    if (pointer)
        add_access(scan, pointer, USH_ACCESS_WRITE);
    if (value)
        ushi_spirv_add_source(scan->graph, store_target(scan->graph, pointer), value, USH_NONE);
}

/* A copy of some number of bytes may run past the member that it starts in. */
static COLD NO_INLINE void scan_copy(scanner *scan, instruction inst) {
    uint32_t type = pointee_of(scan, word_at(inst, 1));
    type = inst.opcode == OP_COPY_MEMORY_SIZED ? 0 : type ? type : pointee_of(scan, word_at(inst, 2));
    uint32_t target = view_as(scan, reference_of(scan, word_at(inst, 1)), type);
    uint32_t source = view_as(scan, reference_of(scan, word_at(inst, 2)), type);
    add_access(scan, target, USH_ACCESS_WRITE);
    if (reference_at(scan, source)->kind == REFERS_TO_MEMORY)
        add_access(scan, source, USH_ACCESS_READ);
    else
        ushi_spirv_add_source(scan->graph, store_target(scan->graph, target), source, USH_NONE);
}

FORCE_INLINE void scan_extract(scanner *scan, instruction inst) {
    uint32_t composite = reference_of(scan, word_at(inst, 3));
    if (!composite)
        return;
    const reference *from = reference_at(scan, composite);
    if (from->kind == REFERS_TO_LOADED_STRUCT)
        take_value(
            scan, inst, composite,
            ushi_spirv_follow_indexes(scan->graph, from->place, type_of(scan, word_at(inst, 3)), inst, 4));
    else if (from->kind == REFERS_TO_HANDLE && result_holds_handles(scan, inst))
        set_result(scan, inst, copy_reference(scan, composite, from->place, kind_of_result(scan, inst), 0));
}

/* The member's number follows the pointer, which is at `word`. */
static COLD NO_INLINE void scan_array_length(scanner *scan, instruction inst, uint32_t word) {
    uint32_t id = word_at(inst, word);
    uint32_t block =
        view_as(scan, reference_of(scan, id), word == 3 ? pointee_of(scan, id) : word_at(inst, 3));
    const reference *from = reference_at(scan, block);
    if (block && from->kind == REFERS_TO_MEMORY)
        copy_reference(scan, block,
                       ushi_spirv_member_place(scan->graph, from->place, word_at(inst, word + 1)),
                       REFERS_TO_MEMORY, USH_ACCESS_QUERY);
}

/* A pointer made from a handle, or one whose type no longer tells the members apart. */
static NO_INLINE void scan_derived_pointer(scanner *scan, instruction inst, uint32_t word) {
    uint32_t base = reference_of(scan, word_at(inst, word)), kind = reference_at(scan, base)->kind;
    if (!base || kind == REFERS_TO_SAMPLED_IMAGE)
        return;
    if (kind == REFERS_TO_HOLDER)
        set_result(scan, inst, inst.opcode == OP_BITCAST ? base : 0);
    else if (result_holds_handles(scan, inst))
        set_result(scan, inst, copy_reference(scan, base, PLACE_ANYWHERE, REFERS_TO_MEMORY, 0));
    else
        copy_reference(scan, base, PLACE_ANYWHERE, REFERS_TO_MEMORY, ACCESS_ESCAPES);
}

/* The result refers to the heap access, and not to the heap. */
static COLD NO_INLINE void scan_heap_site(scanner *scan) {
    heap_site site = scan->graph->state->heap_sites.items[scan->next_heap_site++];
    instruction inst = instruction_at(scan->index, scan->index->resource_code.items[site.position]);
    set_result(scan, inst,
               ushi_spirv_add_reference(scan->graph, scan->function, site.global,
                                        scan->state->globals[site.global].place,
                                        inst.opcode == OP_LOAD ? REFERS_TO_HANDLE : REFERS_TO_MEMORY, 0));
}

/* ---- Images ---- */

static void scan_sampled_image(scanner *scan, instruction inst) {
    use_graph *graph = scan->graph;
    reference_pair pair = {reference_of(scan, word_at(inst, 3)), reference_of(scan, word_at(inst, 4))};
    reference combined = {pair.image,     scan->function,          pair.sampler,
                          PLACE_ANYWHERE, REFERS_TO_SAMPLED_IMAGE, 0};
    if (reference_at(scan, pair.image)->kind != REFERS_TO_HANDLE ||
        reference_at(scan, pair.sampler)->kind != REFERS_TO_HANDLE)
        set_result(scan, inst, pair.image ? pair.image : pair.sampler);
    else if (VECTOR_PUSH(graph->memory, &graph->pairs, pair) &&
             VECTOR_PUSH(graph->memory, &graph->references, combined))
        set_result(scan, inst, graph->references.count - 1);
}

static void scan_image(scanner *scan, instruction inst) {
    uint32_t sampled = reference_of(scan, word_at(inst, 3));
    const reference *from = reference_at(scan, sampled);
    set_result(scan, inst, from->kind == REFERS_TO_SAMPLED_IMAGE ? from->origin : sampled);
}

/* ---- The rest ---- */

static uint64_t location_key(uint32_t storage_class, uint32_t location) {
    return (uint64_t)storage_class << 32 | location;
}

/* NV's ray tracing names a payload or callable data by its location. */
static COLD NO_INLINE void scan_payload_location(scanner *scan, instruction inst, uint32_t storage_class) {
    uint32_t location = evaluate_count(&scan->state->constants, word_at(inst, inst.count - 1));
    uint32_t id = ushi_key_map_get(&scan->payload_locations, location_key(storage_class, location));
    add_access(scan, id == USH_NONE ? 0 : reference_of(scan, id), USH_ACCESS_READ);
    access_word(scan, inst, 1, USH_ACCESS_READ);
}

static COLD void scan_node_output(scanner *scan, uint32_t type) {
    uint32_t number = find_offset(&scan->index->node_payloads, indexed(scan->index, type)->definition);
    if (number != USH_NONE)
        ushi_spirv_add_reference(scan->graph, scan->function, scan->index->variables.count + number,
                                 PLACE_ANYWHERE, REFERS_TO_MEMORY, 0);
}

/* The function that decodes each element comes after the memory operands and their parameters. */
static COLD void scan_tensor_load(scanner *scan, instruction inst) {
    enum { MEMORY_MASK_WORD = 6 };
    uint32_t at = MEMORY_MASK_WORD + 1;
    for (uint32_t mask = word_at(inst, MEMORY_MASK_WORD) & MEMORY_ACCESS_BITS_WITH_PARAMETER; mask;
         mask &= mask - 1)
        at++;
    for (at++; at < inst.count; at++)
        if (definition_of(scan->index, word_at(inst, at)).opcode == OP_FUNCTION)
            scan_call(scan, inst, word_at(inst, at), inst.count);
    ushi_spirv_scan_operands(scan, inst);
}

/* This keeps a single further copy of the inlined code, for the opcodes that are seldom seen. */
static COLD NO_INLINE void scan_rare_chain(scanner *scan, instruction inst, uint32_t base_word,
                                           uint32_t first_index) {
    scan_chain(scan, inst, base_word, first_index);
}

/* Stepping an untyped pointer along by elements can take it out of its member. */
static COLD NO_INLINE void scan_untyped_step(scanner *scan, instruction inst) {
    if (evaluate_count(&scan->state->constants, word_at(inst, 5)))
        set_result(scan, inst, view_as(scan, reference_of(scan, word_at(inst, 4)), 0));
    else
        scan_rare_chain(scan, inst, 4, 6);
}

static COLD NO_INLINE void scan_rare(scanner *scan, instruction inst, uint32_t word_offset) {
    switch (inst.opcode) {
    case OP_FUNCTION_PARAMETER: scan_parameter(scan, inst); break;
    case OP_FUNCTION_CALL:
        scan_call(scan, inst, word_at(inst, 3), 4);
        break;
        /* The callee's first parameters are a row, a column and an element. Words 2 to 4 refer to no
         * variable, so they serve as those arguments. */
    case OP_COOPERATIVE_MATRIX_PER_ELEMENT_OP_EXT: scan_call(scan, inst, word_at(inst, 4), 2); break;
    case OP_COOPERATIVE_MATRIX_REDUCE_EXT: scan_call(scan, inst, word_at(inst, 5), inst.count); break;
    case OP_COOPERATIVE_MATRIX_LOAD_TENSOR_NV: scan_tensor_load(scan, inst); break;
    case OP_RETURN_VALUE: scan_return(scan, inst); break;
    case OP_VARIABLE:
    case OP_UNTYPED_VARIABLE_KHR:
        flow_in(scan, join(scan, inst, USH_NONE), inst, initializer_word(inst), inst.count, 1);
        break;
    case OP_SELECT: flow_in(scan, join(scan, inst, USH_NONE), inst, 4, 6, 1); break;
    case OP_COMPOSITE_INSERT: flow_in(scan, join(scan, inst, USH_NONE), inst, 3, 5, 1); break;
    case OP_COMPOSITE_CONSTRUCT_REPLICATE_EXT:
    case OP_COMPOSITE_CONSTRUCT: flow_in(scan, join(scan, inst, USH_NONE), inst, 3, inst.count, 1); break;
    case OP_PHI:
        join(scan, inst, USH_NONE);
        (void)VECTOR_PUSH(scan->graph->memory, &scan->phis, word_offset);
        break;
    case OP_FREEZE_KHR:
    case OP_COPY_LOGICAL:
    case OP_COPY_OBJECT: set_result(scan, inst, reference_of(scan, word_at(inst, 3))); break;
    case OP_COPY_MEMORY:
    case OP_COPY_MEMORY_SIZED: scan_copy(scan, inst); break;
    case OP_PTR_ACCESS_CHAIN:
    case OP_IN_BOUNDS_PTR_ACCESS_CHAIN: scan_rare_chain(scan, inst, 3, 5); break;
    case OP_UNTYPED_ACCESS_CHAIN_KHR:
    case OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN_KHR: scan_rare_chain(scan, inst, 4, 5); break;
    case OP_UNTYPED_PTR_ACCESS_CHAIN_KHR:
    case OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN_KHR: scan_untyped_step(scan, inst); break;
    case OP_ARRAY_LENGTH: scan_array_length(scan, inst, 3); break;
    case OP_UNTYPED_ARRAY_LENGTH_KHR: scan_array_length(scan, inst, 4); break;
    case OP_BITCAST:
    case OP_RAW_ACCESS_CHAIN_NV:
    case OP_BUFFER_POINTER_EXT:
    case OP_IMAGE_TEXEL_POINTER: scan_derived_pointer(scan, inst, 3); break;
    case OP_UNTYPED_IMAGE_TEXEL_POINTER_EXT: scan_derived_pointer(scan, inst, 4); break;
    case OP_SAMPLED_IMAGE: scan_sampled_image(scan, inst); break;
    case OP_IMAGE: scan_image(scan, inst); break;
    case OP_EXT_INST:
    case OP_EXT_INST_WITH_FORWARD_REFS_KHR: ushi_spirv_scan_extended(scan, inst); break;
    case OP_TRACE_NV:
    case OP_TRACE_MOTION_NV: scan_payload_location(scan, inst, STORAGE_CLASS_RAY_PAYLOAD_KHR); break;
    case OP_EXECUTE_CALLABLE_NV: scan_payload_location(scan, inst, STORAGE_CLASS_CALLABLE_DATA_KHR); break;
    case OP_KILL:
    case OP_TERMINATE_INVOCATION:
    case OP_DEMOTE_TO_HELPER_INVOCATION: scan->graph->functions[scan->function].discards = true; break;
    case OP_ALLOCATE_NODE_PAYLOADS_AMDX:
        scan_node_output(scan, word_or(definition_of(scan->index, word_at(inst, 1)), 3, 0));
        break;
    case OP_IS_NODE_PAYLOAD_VALID_AMDX: scan_node_output(scan, word_at(inst, 3)); break;
    default: ushi_spirv_scan_operands(scan, inst); break;
    }
}

FORCE_INLINE void scan_instruction(scanner *scan, uint32_t word_offset) {
    instruction inst = instruction_at(scan->index, word_offset);
    if (inst.opcode == OP_LOAD)
        scan_load(scan, inst);
    else if (inst.opcode == OP_STORE)
        scan_store(scan, inst);
    else if (inst.opcode == OP_ACCESS_CHAIN || inst.opcode == OP_IN_BOUNDS_ACCESS_CHAIN)
        scan_chain(scan, inst, 3, 4);
    else if (inst.opcode == OP_COMPOSITE_EXTRACT)
        scan_extract(scan, inst);
    else
        scan_rare(scan, inst, word_offset);
}

static void scan_function(scanner *scan, const indexed_function *code) {
    use_graph *graph = scan->graph;
    graph->functions[scan->function].first_call = graph->calls.count;
    graph->functions[scan->function].first_parameter = graph->arguments.count;
    const uint32_t *word_offsets = scan->index->resource_code.items;
    for (uint32_t at = scan->function ? code[-1].resource_code_end : 0; at < code->resource_code_end;) {
        uint32_t site = scan->next_heap_site < graph->state->heap_sites.count
                            ? graph->state->heap_sites.items[scan->next_heap_site].position
                            : code->resource_code_end;
        for (uint32_t end = MIN(site + 1, code->resource_code_end); at < end; at++)
            scan_instruction(scan, word_offsets[at]);
        if (site < at)
            scan_heap_site(scan);
    }
    /* A phi may name what comes after it. */
    for (; scan->phis.count; scan->phis.count--) {
        instruction phi = instruction_at(scan->index, scan->phis.items[scan->phis.count - 1]);
        uint32_t own = reference_of(scan, word_at(phi, 2));
        flow_in(scan, own ? reference_at(scan, own)->origin : USH_NONE, phi, 3, phi.count, 2);
    }
}

static bool add_global(scanner *scan, uint32_t number) {
    use_graph *graph = scan->graph;
    const global *variable = &scan->state->globals[number];
    reference_kind kind = kind_in_storage(variable->storage_class);
    if (kind == REFERS_TO_HOLDER && !holds_handles(scan->index, variable->type))
        return true;
    if (variable->storage_class == STORAGE_CLASS_RAY_PAYLOAD_KHR ||
        variable->storage_class == STORAGE_CLASS_CALLABLE_DATA_KHR)
        ushi_key_map_set(
            &scan->payload_locations, graph->memory,
            location_key(variable->storage_class, decoration_value(scan->index, variable->id, DECO_LOCATION)),
            variable->id);
    uint32_t origin = kind == REFERS_TO_HOLDER ? add_junction(graph, USH_NONE, USH_NONE) : number;
    return origin != USH_NONE &&
           VECTOR_PUSH(
               graph->memory, &graph->references,
               ((reference){origin, USH_NONE, 0, kind == REFERS_TO_HOLDER ? PLACE_START : variable->place,
                            (uint16_t)kind, 0})) &&
           set_mark(scan->state, variable->id, graph->references.count - 1);
}

static bool has_untyped_pointers(const module_index *index) {
    enum { CAPABILITY_UNTYPED_POINTERS_KHR = 4473 };
    for (uint32_t i = 0; i < index->requirements.count; i++)
        if (word_at(instruction_at(index, index->requirements.items[i]), 1) ==
            CAPABILITY_UNTYPED_POINTERS_KHR)
            return true;
    return false;
}

bool ushi_spirv_scan_uses(use_graph *graph) {
    enum { USUAL_REFERENCES = 128 };
    reflector *state = graph->state;
    const module_index *index = &state->index;
    graph->functions = ARENA_ZEROED(graph->memory, function_uses, index->functions.count);
    if (!graph->functions ||
        !VECTOR_RESERVE(graph->memory, &graph->references,
                        USUAL_REFERENCES + index->resource_code.count / 4) ||
        !VECTOR_PUSH(graph->memory, &graph->sources, (flow_source){0}))
        return false;
    graph->references.items[graph->references.count++] = (reference){.function = USH_NONE};

    scanner scan = {.graph = graph,
                    .state = state,
                    .index = index,
                    .last_set = SET_UNKNOWN,
                    .has_untyped_pointers = has_untyped_pointers(index)};
    for (uint32_t i = 0; i < index->variables.count; i++)
        if (!add_global(&scan, i))
            return false;
    for (; scan.function < index->functions.count && !state->job->status; scan.function++)
        scan_function(&scan, &index->functions.items[scan.function]);
    return !state->job->status;
}
