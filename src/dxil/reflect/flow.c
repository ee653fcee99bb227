#include "dxil/reflect/flow.h"

#include "dxil/read/handles.h"
#include "dxil/read/operations.h"

enum { MAX_CONSTANT_DEPTH = 16 };

typedef struct tracer {
    dxil_reflector *reflector;
    const llvm_module *module;
    arena *memory;
    code_flow *flow;
    /* For each value, its source plus one, or zero if it has none yet. A function's entry is for its return
     * value. */
    uint32_t *sources;
    bool *holds_handle; /* By type: whether it can hold a handle, or point to one. */
    key_map by_id, by_register[CLASS_COUNT];
    uint32_t function;
    bool has_shared_memory, has_registers;
    offset_finder offsets;
} tracer;

static void add_event(tracer *trace, event_kind kind, uint32_t from, uint32_t first, uint32_t second) {
    if (from != USH_NONE || kind >= EVENT_CALL)
        (void)VECTOR_PUSH(trace->memory, &trace->flow->events, ((event){kind, from, first, second}));
}

static uint32_t add_source(tracer *trace, source model) {
    return VECTOR_PUSH(trace->memory, &trace->flow->sources, model) ? trace->flow->sources.count - 1
                                                                    : USH_NONE;
}

static void add_edge(tracer *trace, uint32_t from, uint32_t to) {
    code_flow *flow = trace->flow;
    if (from == USH_NONE || to == USH_NONE || from == to || flow->sources.items[to].kind != SOURCE_MERGE)
        return;
    if (VECTOR_PUSH(trace->memory, &flow->edges,
                    ((edge){from, trace->function, flow->sources.items[to].first_edge})))
        flow->sources.items[to].first_edge = flow->edges.count - 1;
}

/* The global that a constant address is inside, or else the operand itself. */
static uint32_t base_of(const llvm_module *module, uint32_t operand) {
    for (unsigned depth = 0; depth < MAX_CONSTANT_DEPTH && operand < module->values.count &&
                             module->values.items[operand].kind == USH_LLVM_VALUE_EXPRESSION;
         depth++)
        operand = module->values.items[operand].as.expression->operands[0];
    return operand;
}

/* A value that has no source yet gets a merge node, which its definition will flow into. */
static uint32_t find_source(tracer *trace, uint32_t operand) {
    operand = base_of(trace->module, operand);
    if (operand >= trace->module->values.count)
        return USH_NONE;
    if (!trace->sources[operand] && trace->module->values.items[operand].kind <= USH_LLVM_VALUE_INSTRUCTION)
        trace->sources[operand] =
            add_source(trace, (source){.kind = SOURCE_MERGE, .first_edge = USH_NONE}) + 1;
    return trace->sources[operand] - 1;
}

FORCE_INLINE uint32_t source_of(tracer *trace, uint32_t operand) {
    bool is_known = operand < trace->module->values.count && trace->sources[operand];
    return is_known ? trace->sources[operand] - 1 : find_source(trace, operand);
}

static bool holds_handle(const tracer *trace, uint32_t operand) {
    return operand < trace->module->values.count &&
           trace->holds_handle[trace->module->values.items[operand].type];
}

static void define(tracer *trace, uint32_t value, uint32_t from) {
    if (value == USH_NONE)
        return;
    if (trace->sources[value])
        add_edge(trace, from, trace->sources[value] - 1);
    else
        trace->sources[value] = from + 1;
}

/* Pointers get an edge each way, because a store through one may be read through the other. */
static void add_flow(tracer *trace, uint32_t operand, uint32_t value) {
    if (!holds_handle(trace, operand))
        return;
    uint32_t from = source_of(trace, operand), to = source_of(trace, value);
    add_edge(trace, from, to);
    if (type_of(trace->module, operand)->kind == USH_LLVM_TYPE_POINTER)
        add_edge(trace, to, from);
}

static uint64_t constant_or(const tracer *trace, uint32_t operand, uint64_t otherwise) {
    const ush_llvm_value *constant = integer_operand(trace->module, operand);
    return constant ? constant->as.bits : otherwise;
}

uint32_t ushi_dxil_stored_size(const dxil_reflector *reflector, uint32_t type) {
    const llvm_module *module = reflector->code->module;
    const ush_llvm_type *whole = &module->types.items[type], *lane = lane_type(module, type);
    uint32_t size = lane->count == 64 ? 8 : lane->count == 16 && reflector->has_native_16_bits ? 2 : 4;
    return whole == lane ? size : size * (uint32_t)MIN(whole->count, UINT16_MAX);
}

static uint32_t stored_size_of(const tracer *trace, uint32_t operand) {
    return operand < trace->module->values.count
               ? ushi_dxil_stored_size(trace->reflector, trace->module->values.items[operand].type)
               : 0;
}

/* ---- Operations ---- */

static uint64_t id_key(const dxil_resource *resource) {
    return resource_key(resource->register_class, resource->id);
}

/* Only from Shader Model 6.6 does code name a resource by its register. */
static void index_registers(tracer *trace) {
    const dxil_metadata *code = trace->reflector->code;
    trace->has_registers = true;
    for (uint32_t i = 0; i < code->resources.count; i++) {
        const dxil_resource *resource = &code->resources.items[i];
        if (!ushi_key_map_set(&trace->by_register[resource->register_class], trace->memory,
                              resource_key(resource->space, resource->first_register),
                              ushi_key_map_get(&trace->by_id, id_key(resource))))
            return;
    }
}

static uint32_t bound_resource(tracer *trace, uint32_t binding) {
    if (!trace->has_registers)
        index_registers(trace);
    uint64_t fields[BIND_FIELD_COUNT];
    return ushi_dxil_read_binding(trace->module, binding, fields) ? find_binding(trace->by_register, fields)
                                                                  : USH_NONE;
}

static void make_handle(tracer *trace, const ush_llvm_instruction *call, uint32_t from) {
    define(trace, call->result, from);
    add_event(trace, EVENT_ACCESS, from, 0, 0);
}

/* Most loads are from resources with no members to mark, and need not be followed. But any may give an index
 * into a heap. */
static bool may_have_members(const tracer *trace, uint32_t from) {
    return from != USH_NONE &&
           (trace->flow->sources.items[from].kind != SOURCE_RESOURCE ||
            trace->reflector->resources[from].follows_bytes || indexes_heaps(trace->reflector));
}

static void trace_load(tracer *trace, const ush_llvm_instruction *call, uint32_t row, uint32_t offset) {
    uint32_t handle = source_of(trace, call->operands[1]);
    if (may_have_members(trace, handle))
        define(trace, call->result, add_source(trace, (source){SOURCE_LOAD, USH_NONE, handle, row, offset}));
}

static void trace_bytes(tracer *trace, uint32_t handle, uint32_t offset, uint32_t size) {
    uint32_t from = source_of(trace, handle);
    if (may_have_members(trace, from))
        add_event(trace, EVENT_BYTES, from, offset, size);
}

static uint32_t heap_source(tracer *trace, const ush_llvm_instruction *take, uint32_t properties) {
    const ush_llvm_instruction *index = instruction_for(trace->module, take->operands[1]);
    uint32_t load =
        index && index->opcode == USH_LLVM_EXTRACTVALUE ? source_of(trace, index->operands[0]) : USH_NONE;
    return take->result == USH_NONE
               ? USH_NONE
               : add_source(trace, (source){SOURCE_HEAP, USH_NONE, load, take->result, properties});
}

/* One descriptor from a heap may be annotated as several kinds of resource, and each is an access. */
static void trace_annotation(tracer *trace, const ush_llvm_instruction *call) {
    const ush_llvm_instruction *take = instruction_for(trace->module, call->operands[1]);
    const ush_llvm_value *opcode = take && take->opcode == USH_LLVM_CALL && take->operand_count == 5
                                       ? opcode_argument(trace->module, take)
                                       : NULL;
    if (opcode && opcode->as.bits == DXIL_OP_CREATE_HANDLE_FROM_HEAP)
        make_handle(trace, call, heap_source(trace, take, call->operands[2]));
    else
        define(trace, call->result, source_of(trace, call->operands[1]));
}

static void trace_element(tracer *trace, const uint32_t *operands, signature_kind kind) {
    uint64_t column = constant_or(trace, operands[3], 4);
    add_event(trace, EVENT_ELEMENT, USH_NONE, (uint32_t)constant_or(trace, operands[1], USH_NONE),
              (uint32_t)kind * 16 + (column < 4 ? 1U << column : 15));
}

static void trace_handles(tracer *trace, const uint32_t *operands, const handle_operands *handles) {
    uint32_t last = USH_NONE;
    for (size_t i = 0; i < COUNT_OF(handles->resources) && handles->resources[i].position; i++) {
        last = source_of(trace, operands[handles->resources[i].position]);
        if (handles->resources[i].access)
            add_event(trace, EVENT_ACCESS, last, handles->resources[i].access,
                      handles->sampler ? USH_IMAGE_SAMPLED : USH_IMAGE_FETCHED);
    }
    uint32_t sampler = handles->sampler ? source_of(trace, operands[handles->sampler]) : USH_NONE;
    if (sampler != USH_NONE) {
        add_event(trace, EVENT_ACCESS, sampler, USH_ACCESS_READ, 0);
        add_event(trace, EVENT_SAMPLING, last, sampler, handles->compares);
    }
}

/* The call has as many operands as its operation takes. */
static void trace_operation(tracer *trace, const ush_llvm_instruction *call, uint32_t opcode) {
    const uint32_t *operands = call->operands;
    switch (opcode) {
    case DXIL_OP_CREATE_HANDLE:
        make_handle(trace, call,
                    ushi_key_map_get(&trace->by_id, constant_or(trace, operands[1], CLASS_COUNT) << 32 |
                                                        constant_or(trace, operands[2], USH_NONE)));
        break;
    case DXIL_OP_CREATE_HANDLE_FROM_BINDING:
        make_handle(trace, call, bound_resource(trace, operands[1]));
        break;
    case DXIL_OP_CREATE_HANDLE_FOR_LIB: make_handle(trace, call, source_of(trace, operands[1])); break;
    case DXIL_OP_ANNOTATE_HANDLE: trace_annotation(trace, call); break;
    case DXIL_OP_CREATE_HANDLE_FROM_HEAP:
        define(trace, call->result, heap_source(trace, call, USH_NONE));
        add_event(trace, EVENT_FLAG, USH_NONE,
                  constant_or(trace, operands[2], 0) ? USH_ENTRY_USES_SAMPLER_HEAP
                                                     : USH_ENTRY_USES_RESOURCE_HEAP,
                  0);
        break;
    case DXIL_OP_C_BUFFER_LOAD:
        trace_bytes(trace, operands[1], operands[2], ushi_dxil_stored_size(trace->reflector, call->type));
        break;
    case DXIL_OP_C_BUFFER_LOAD_LEGACY: trace_load(trace, call, operands[2], USH_NONE); break;
    case DXIL_OP_BUFFER_LOAD:
    case DXIL_OP_RAW_BUFFER_LOAD:
    case DXIL_OP_RAW_BUFFER_VECTOR_LOAD: trace_load(trace, call, operands[2], operands[3]); break;
    case DXIL_OP_BUFFER_STORE:
    case DXIL_OP_RAW_BUFFER_STORE:
        trace_bytes(trace, operands[1], operands[3],
                    stored_size_of(trace, operands[4]) *
                        (highest_bit(constant_or(trace, operands[8], 15) | 1) + 1));
        break;
    case DXIL_OP_RAW_BUFFER_VECTOR_STORE:
        trace_bytes(trace, operands[1], operands[3], stored_size_of(trace, operands[4]));
        break;
    case DXIL_OP_ATOMIC_BIN_OP: trace_bytes(trace, operands[1], operands[4], 1); break;
    case DXIL_OP_ATOMIC_COMPARE_EXCHANGE: trace_bytes(trace, operands[1], operands[3], 1); break;
    case DXIL_OP_LOAD_INPUT:
    case DXIL_OP_EVAL_SNAPPED:
    case DXIL_OP_EVAL_SAMPLE_INDEX:
    case DXIL_OP_EVAL_CENTROID:
    case DXIL_OP_ATTRIBUTE_AT_VERTEX: trace_element(trace, operands, SIGNATURE_INPUT); break;
    case DXIL_OP_STORE_OUTPUT:
    case DXIL_OP_STORE_VERTEX_OUTPUT: trace_element(trace, operands, SIGNATURE_OUTPUT); break;
    case DXIL_OP_LOAD_PATCH_CONSTANT:
    case DXIL_OP_STORE_PATCH_CONSTANT:
    case DXIL_OP_STORE_PRIMITIVE_OUTPUT: trace_element(trace, operands, SIGNATURE_PATCH_OR_PRIMITIVE); break;
    case DXIL_OP_DISCARD:
        if (constant_or(trace, operands[1], true))
            add_event(trace, EVENT_FLAG, USH_NONE, USH_ENTRY_DISCARDS, 0);
        break;
    case DXIL_OP_TRACE_RAY:
    case DXIL_OP_REPORT_HIT:
    case DXIL_OP_CALL_SHADER:
    case DXIL_OP_DISPATCH_MESH:
    case DXIL_OP_GET_MESH_PAYLOAD:
    case DXIL_OP_GET_NODE_RECORD_PTR:
    case DXIL_OP_HIT_OBJECT_TRACE_RAY:
    case DXIL_OP_HIT_OBJECT_INVOKE:
    case DXIL_OP_HIT_OBJECT_ATTRIBUTES:
    case DXIL_OP_HIT_OBJECT_FROM_RAY_QUERY_WITH_ATTRS:
        add_event(trace, EVENT_PAYLOAD, USH_NONE, (uint32_t)(call - trace->module->instructions.items),
                  opcode);
        break;
    case DXIL_OP_SAMPLE_INDEX: add_event(trace, EVENT_SAMPLE_INDEX, USH_NONE, 0, 0); break;
    default: break;
    }
}

/* ---- Instructions ---- */

static void trace_call(tracer *trace, const ush_llvm_instruction *call) {
    const llvm_module *module = trace->module;
    uint32_t argument_count = call->operand_count - 1;
    const ush_llvm_value *opcode = opcode_argument(module, call);
    const dxil_operation *operation = opcode ? find_operation((uint32_t)opcode->as.bits) : NULL;
    if (operation && operation->operand_count + 1U == argument_count) {
        if (operation->handles.resources[0].position)
            trace_handles(trace, call->operands, &operation->handles);
        trace_operation(trace, call, (uint32_t)opcode->as.bits);
        return;
    }
    uint32_t target = base_of(module, call->operands[argument_count]);
    const ush_llvm_value *callee = &module->values.items[target];
    const ush_llvm_global *function =
        callee->kind == USH_LLVM_VALUE_FUNCTION ? &module->globals.items[callee->index] : NULL;
    if (function && !function->is_declaration) {
        add_event(trace, EVENT_CALL, USH_NONE, callee->index, 0);
        for (uint32_t i = 0; i < MIN(argument_count, module->types.items[function->type].member_count); i++)
            add_flow(trace, call->operands[i], function->first_value + i);
        if (trace->holds_handle[call->type])
            define(trace, call->result, source_of(trace, target));
    } else if (!starts_with(callee->name.data, "llvm.")) {
        for (uint32_t i = 0; i < argument_count; i++)
            if (holds_handle(trace, call->operands[i]))
                add_event(trace, EVENT_ESCAPE, source_of(trace, call->operands[i]), 0, 0);
    } else if (argument_count >= 2 && starts_with(callee->name.data, "llvm.mem")) {
        add_edge(trace, source_of(trace, call->operands[1]), source_of(trace, call->operands[0]));
    }
}

/* Records which bytes of a buffer load are used. Other aggregates have no source, and are skipped. */
static void trace_extract(tracer *trace, const ush_llvm_instruction *extract) {
    uint32_t whole = extract->operands[0], index = USH_LLVM_OPERAND_INDEX(extract->operands[1]);
    bool is_defined_later = whole > extract->result;
    uint32_t from = is_defined_later ? source_of(trace, whole) : trace->sources[whole] - 1;
    if (from == USH_NONE)
        return;
    const ush_llvm_type *loaded = type_of(trace->module, whole);
    /* A buffer load's last member is its status, after four numbers or one vector. */
    if (index + 1 == loaded->member_count &&
        (index == 4 || trace->module->types.items[loaded->members[0]].kind == USH_LLVM_TYPE_VECTOR))
        return;
    uint32_t size = ushi_dxil_stored_size(trace->reflector, extract->type), start = index * size;
    if (size == 4 && trace->reflector->has_native_16_bits) {
        uint32_t halves = ushi_dxil_halves_used(&trace->offsets, extract->result);
        start += halves == HIGH_HALF ? 2 : 0;
        size = halves == (LOW_HALF | HIGH_HALF) ? 4 : 2;
    }
    add_event(trace, EVENT_EXTRACT, from, start, size);
}

/* An instruction whose result can hold a handle. */
static void trace_handle_value(tracer *trace, const ush_llvm_instruction *instruction) {
    switch (instruction->opcode) {
    case USH_LLVM_LOAD: make_handle(trace, instruction, source_of(trace, instruction->operands[0])); break;
    case USH_LLVM_GETELEMENTPTR:
    case USH_LLVM_BITCAST:
    case USH_LLVM_ADDRSPACECAST:
    case USH_LLVM_EXTRACTVALUE:
        define(trace, instruction->result, source_of(trace, instruction->operands[0]));
        break;
    case USH_LLVM_PHI:
    case USH_LLVM_SELECT:
    case USH_LLVM_INSERTVALUE:
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            add_flow(trace, instruction->operands[i], instruction->result);
        break;
    default: break;
    }
}

static bool is_shared_variable(const llvm_module *module, uint32_t value) {
    return value < module->values.count && module->values.items[value].kind == USH_LLVM_VALUE_VARIABLE &&
           type_of(module, value)->count == SHARED_ADDRESS_SPACE;
}

static void trace_shared_memory(tracer *trace, const ush_llvm_instruction *instruction) {
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        uint32_t base = base_of(trace->module, instruction->operands[i]);
        if (is_shared_variable(trace->module, base))
            add_event(trace, EVENT_SHARED, USH_NONE, trace->module->values.items[base].index, 0);
    }
}

static void trace_function(tracer *trace, const ush_llvm_global *function) {
    const ush_llvm_instruction *instructions = trace->module->instructions.items;
    for (uint32_t i = 0; i < function->instruction_count; i++) {
        const ush_llvm_instruction *instruction = &instructions[function->first_instruction + i];
        ush_llvm_opcode opcode = instruction->opcode;
        if (opcode >= USH_LLVM_BR && opcode < USH_LLVM_PTRTOINT)
            continue;
        if (trace->has_shared_memory && opcode != USH_LLVM_EXTRACTVALUE)
            trace_shared_memory(trace, instruction);
        if (opcode == USH_LLVM_CALL)
            trace_call(trace, instruction);
        else if (trace->holds_handle[instruction->type])
            trace_handle_value(trace, instruction);
        else if (opcode == USH_LLVM_EXTRACTVALUE)
            trace_extract(trace, instruction);
        else if (opcode == USH_LLVM_STORE && holds_handle(trace, instruction->operands[0]))
            add_edge(trace, source_of(trace, instruction->operands[0]),
                     source_of(trace, instruction->operands[1]));
        else if (opcode == USH_LLVM_RET && instruction->operand_count)
            add_flow(trace, instruction->operands[0], function->value);
    }
}

/* ---- Setup ---- */

/* Any struct may be a resource's type, and memcpy takes i8 pointers, so both may hold a handle. */
static void find_handle_types(tracer *trace) {
    const ush_llvm_type *types = trace->module->types.items;
    for (uint32_t i = 0; i < trace->module->types.count; i++) {
        const ush_llvm_type *type = &types[i];
        if (type->kind != USH_LLVM_TYPE_POINTER && type->kind != USH_LLVM_TYPE_ARRAY) {
            trace->holds_handle[i] = type->kind == USH_LLVM_TYPE_STRUCT;
            continue;
        }
        const ush_llvm_type *element = &types[type->element];
        trace->holds_handle[i] = trace->holds_handle[type->element] ||
                                 element->kind == USH_LLVM_TYPE_STRUCT ||
                                 (element->kind == USH_LLVM_TYPE_INTEGER && element->count == 8);
    }
}

static bool index_resources(tracer *trace) {
    const dxil_metadata *code = trace->reflector->code, *annotated = trace->reflector->annotated;
    for (uint32_t i = 0; i < annotated->resources.count; i++)
        if (add_source(trace, (source){.kind = SOURCE_RESOURCE}) == USH_NONE ||
            !ushi_key_map_set(&trace->by_id, trace->memory, id_key(&annotated->resources.items[i]), i))
            return false;
    for (uint32_t i = 0; i < code->resources.count; i++) {
        const dxil_resource *resource = &code->resources.items[i];
        uint32_t symbol = base_of(code->module, resource->symbol);
        if (symbol != USH_NONE && code->module->values.items[symbol].kind == USH_LLVM_VALUE_VARIABLE)
            trace->sources[symbol] = ushi_key_map_get(&trace->by_id, id_key(resource)) + 1;
    }
    return true;
}

bool ushi_dxil_trace_flow(dxil_reflector *reflector, code_flow *flow) {
    job *work = reflector->job;
    const llvm_module *module = reflector->code->module;
    tracer trace = {.reflector = reflector,
                    .module = module,
                    .memory = &work->scratch,
                    .flow = flow,
                    .sources = ARENA_ZEROED(&work->scratch, uint32_t, module->values.count),
                    .holds_handle = ARENA_ZEROED(&work->scratch, bool, module->types.count),
                    .offsets = {.job = work, .module = module}};
    *flow = (code_flow){.functions = ARENA_ARRAY(&work->scratch, event_range, module->globals.count),
                        .value_sources = trace.sources};
    if (!trace.sources || !trace.holds_handle || !flow->functions ||
        !VECTOR_RESERVE(trace.memory, &flow->events, module->instructions.count) ||
        !VECTOR_RESERVE(trace.memory, &flow->sources,
                        reflector->annotated->resources.count + module->instructions.count / 4) ||
        !index_resources(&trace))
        return false;
    find_handle_types(&trace);
    for (uint32_t i = 0; i < module->globals.count; i++)
        trace.has_shared_memory |= is_shared_variable(module, module->globals.items[i].value);
    for (; trace.function < module->globals.count && !work->status; trace.function++) {
        flow->functions[trace.function].first = flow->events.count;
        trace_function(&trace, &module->globals.items[trace.function]);
        flow->functions[trace.function].end = flow->events.count;
    }
    return !work->status;
}
