/* Finds calls that cannot run: those that name something that the metadata does not declare, and operations
 * that this stage or shader model lacks. */
#include "container/agreement.h"
#include "dxil/assemble/assemble.h"
#include "dxil/assemble/derive.h"
#include "dxil/read/handles.h"
#include "dxil/read/operations.h"
#include "dxil/read/programs.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct call_fault {
    const char *message;
    uint32_t instruction;
    bool is_certain; /* If not, a later DXC may allow the call, so it only gets a warning. */
} call_fault;

typedef struct call_checker {
    job *job;
    const llvm_module *module;
    const dxil_metadata *metadata;
    resource_index resources;
    bool *is_resource; /* By global. */
    const dxil_entry *
        *entries;            /* By global: the entry point whose function or patch constant function it is. */
    const dxil_entry *entry; /* Of the current function; NULL for one that is only exported. */
    const ush_llvm_instruction *call;
    const char *operation; /* The call's name for messages. */
    bool is_certain;
    VECTOR(call_fault) faults;
} call_checker;

static COLD PRINTF_LIKE(2) void note_fault(call_checker *self, const char *format, ...) {
    char message[200];
    int start = snprintf(message, sizeof message, "%.64s ", self->operation);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + start, sizeof message - (size_t)start, format, arguments);
    va_end(arguments);
    call_fault fault = {ushi_arena_string(&self->job->scratch, message, strlen(message)),
                        (uint32_t)(self->call - self->module->instructions.items), self->is_certain};
    (void)VECTOR_PUSH(&self->job->scratch, &self->faults, fault);
}

/* False if the argument is computed at run time. */
static bool constant_argument(const call_checker *self, uint32_t position, uint32_t *value) {
    const ush_llvm_value *argument = integer_operand(self->module, self->call->operands[position]);
    *value = argument ? (uint32_t)argument->as.bits : 0;
    return argument != NULL;
}

/* ---- Resources ---- */

static const char *const class_names[] = {"SRV", "UAV", "constant buffer", "sampler"};

static uint32_t last_register_of(const dxil_resource *resource) {
    return range_upper_bound(resource->first_register, resource->count);
}

static void check_register(call_checker *self, const dxil_resource *resource, uint32_t position) {
    uint32_t index;
    char letter = "tubs"[resource->register_class];
    if (constant_argument(self, position, &index) && resource->first_register != USH_NONE &&
        (index < resource->first_register || index > last_register_of(resource)))
        note_fault(self, "names %c%u, outside the %s that the metadata declares at %c%u", letter, index,
                   class_names[resource->register_class], letter, resource->first_register);
}

static void check_handle(call_checker *self) {
    uint32_t register_class, id;
    if (!constant_argument(self, 1, &register_class) || !constant_argument(self, 2, &id))
        return;
    uint32_t found = ushi_key_map_get(&self->resources.by_id, resource_key(register_class, id));
    if (found != USH_NONE)
        check_register(self, &self->metadata->resources.items[found], 3);
    else
        note_fault(self, "names the %s with id %u, which the metadata does not declare",
                   NAME_IN(class_names, register_class, "resource of an unknown class"), id);
}

static void check_bound_handle(call_checker *self) {
    uint64_t fields[BIND_FIELD_COUNT];
    if (!ushi_dxil_read_binding(self->module, self->call->operands[1], fields))
        return;
    uint32_t found = find_binding(self->resources.by_slot, fields);
    if (found != USH_NONE && fields[BIND_UPPER] <= last_register_of(&self->metadata->resources.items[found]))
        check_register(self, &self->metadata->resources.items[found], 2);
    else
        note_fault(self, "names the range from %c%u to %d in space %u, which the metadata does not declare",
                   "tubs?"[MIN(fields[BIND_CLASS], CLASS_COUNT)], (uint32_t)fields[BIND_LOWER],
                   (int)(uint32_t)fields[BIND_UPPER], (uint32_t)fields[BIND_SPACE]);
}

/* A library loads each resource from its global. A resource that comes from a parameter or a local variable
 * is not checked. */
static void check_library_handle(call_checker *self) {
    enum { MAX_STEPS = 8 };
    const llvm_module *module = self->module;
    const ush_llvm_value *value = ush_llvm_value_at(module, self->call->operands[1]);
    for (unsigned step = 0; value && !is_global_kind(value->kind); step++) {
        const ush_llvm_instruction *source =
            value->kind == USH_LLVM_VALUE_EXPRESSION ? value->as.expression : definition_of(module, value);
        bool is_transparent = step < MAX_STEPS && source &&
                              (source->opcode == USH_LLVM_LOAD || source->opcode == USH_LLVM_BITCAST ||
                               source->opcode == USH_LLVM_GETELEMENTPTR);
        value = is_transparent ? ush_llvm_value_at(module, source->operands[0]) : NULL;
    }
    if (value && module->globals.items[value->index].is_declaration && !self->is_resource[value->index])
        note_fault(self, "names @%.64s, which the metadata does not declare as a resource",
                   value->name.data + (*value->name.data == '\1'));
}

/* ---- What an entry point declares ---- */

static void check_element(call_checker *self, signature_kind which) {
    static const char *const titles[] = {"input", "output", "patch constant or primitive"};
    uint32_t id, row, column;
    if (!self->entry || !constant_argument(self, 1, &id))
        return;
    if (id >= self->entry->signatures[which].count) {
        note_fault(self, "names element %u, which the %s signature does not declare", id, titles[which]);
        return;
    }
    dxil_element element = ushi_dxil_element(self->entry->signatures[which], id);
    if (constant_argument(self, 2, &row) && row >= element.rows)
        note_fault(self, "names row %u of %.64s, but the %s signature ends it at row %u", row,
                   element.semantic, titles[which], element.rows - 1);
    else if (constant_argument(self, 3, &column) && column >= element.columns)
        note_fault(self, "names column %u of %.64s, but the %s signature ends it at column %u", column,
                   element.semantic, titles[which], element.columns - 1);
}

static void check_stream(call_checker *self) {
    enum { STREAM_MASK_AT = 2, STREAM_COUNT = 4 };
    uint32_t stream;
    if (!self->entry || !constant_argument(self, 1, &stream))
        return;
    tuple state = tagged_child(self->entry->properties, ENTRY_GEOMETRY_TAG);
    uint32_t mask = state.count ? tuple_u32(state, STREAM_MASK_AT) : 0;
    if (stream >= STREAM_COUNT || !(MAX(mask, 1) >> stream & 1))
        note_fault(self, "names stream %u, which the entry point does not declare", stream);
}

static void check_node_port(call_checker *self, uint32_t tag) {
    uint32_t index;
    if (self->entry && constant_argument(self, 1, &index) &&
        index >= tagged_child(self->entry->properties, tag).count)
        note_fault(self, "names %s %u, which the node does not declare",
                   tag == NODE_INPUTS_TAG ? "input" : "output", index);
}

/* ---- Calls ---- */

static void check_arguments(call_checker *self, uint32_t opcode) {
    switch (opcode) {
    case DXIL_OP_CREATE_HANDLE: check_handle(self); break;
    case DXIL_OP_CREATE_HANDLE_FROM_BINDING: check_bound_handle(self); break;
    case DXIL_OP_CREATE_HANDLE_FOR_LIB: check_library_handle(self); break;
    case DXIL_OP_LOAD_INPUT:
    case DXIL_OP_EVAL_SNAPPED:
    case DXIL_OP_EVAL_SAMPLE_INDEX:
    case DXIL_OP_EVAL_CENTROID:
    case DXIL_OP_ATTRIBUTE_AT_VERTEX: check_element(self, SIGNATURE_INPUT); break;
    case DXIL_OP_STORE_OUTPUT:
    case DXIL_OP_STORE_VERTEX_OUTPUT:
    case DXIL_OP_LOAD_OUTPUT_CONTROL_POINT: check_element(self, SIGNATURE_OUTPUT); break;
    case DXIL_OP_LOAD_PATCH_CONSTANT:
    case DXIL_OP_STORE_PATCH_CONSTANT:
    case DXIL_OP_STORE_PRIMITIVE_OUTPUT: check_element(self, SIGNATURE_PATCH_OR_PRIMITIVE); break;
    case DXIL_OP_EMIT_STREAM:
    case DXIL_OP_CUT_STREAM:
    case DXIL_OP_EMIT_THEN_CUT_STREAM: check_stream(self); break;
    case DXIL_OP_CREATE_NODE_INPUT_RECORD_HANDLE: check_node_port(self, NODE_INPUTS_TAG); break;
    case DXIL_OP_CREATE_NODE_OUTPUT_HANDLE: check_node_port(self, NODE_OUTPUTS_TAG); break;
    default: break;
    }
}

static void check_operation(call_checker *self, uint32_t opcode) {
    const dxil_metadata *metadata = self->metadata;
    const dxil_operation *operation = find_operation(opcode);
    uint32_t count = self->call->operand_count - 1;
    /* Preview compilers used opcodes that are now reserved, and a later shader model may add any opcode. */
    self->is_certain = VERSION_OF(1, metadata->model_minor) <= LATEST_VALIDATOR &&
                       !(operation && starts_with(names_of_operation(operation)->described.name, "Reserved"));
    if (!operation)
        note_fault(self, "is called with the opcode %u, which is not a known operation", opcode);
    else if (operation->operand_count + 1U != count)
        note_fault(self, "has %u arguments, but opcode %u is %s, which takes %u", count, opcode,
                   names_of_operation(operation)->described.name, operation->operand_count + 1U);
    else if (metadata->kind != SHADER_LIBRARY && !(operation->needs.stages >> metadata->kind & 1))
        note_fault(self, "is %s, which a %s shader cannot use", names_of_operation(operation)->described.name,
                   ushi_shader_kind_name(metadata->kind));
    else if (metadata->kind != SHADER_LIBRARY && operation->needs.model_minor > metadata->model_minor)
        note_fault(self, "is %s, which Shader Model 6.%u does not have",
                   names_of_operation(operation)->described.name, metadata->model_minor);
    else {
        self->is_certain = true;
        check_arguments(self, opcode);
    }
}

static void check_call(call_checker *self) {
    const llvm_module *module = self->module;
    const ush_llvm_value *callee = callee_of(module, self->call),
                         *opcode = opcode_argument(module, self->call);
    self->operation = callee->name.data;
    self->is_certain = true;
    if (opcode)
        check_operation(self, (uint32_t)opcode->as.bits);
    else if (starts_with(callee->name.data, "dx.op."))
        note_fault(self, "is called without a constant opcode");
}

static void mark_resource_globals(call_checker *self) {
    for (uint32_t i = 0; i < self->metadata->resources.count; i++) {
        const ush_llvm_value *symbol =
            ush_llvm_value_at(self->module, self->metadata->resources.items[i].symbol);
        if (symbol && is_global_kind(symbol->kind))
            self->is_resource[symbol->index] = true;
    }
}

static void note_entry(call_checker *self, uint32_t value, const dxil_entry *entry) {
    const ush_llvm_value *function = ush_llvm_value_at(self->module, value);
    if (function && function->kind == USH_LLVM_VALUE_FUNCTION)
        self->entries[function->index] = entry;
}

static bool find_faults(job *work, const dxil_metadata *metadata, call_checker *self) {
    const llvm_module *module = metadata->module;
    *self =
        (call_checker){.job = work,
                       .module = module,
                       .metadata = metadata,
                       .is_resource = ARENA_ZEROED(&work->scratch, bool, module->globals.count),
                       .entries = ARENA_ZEROED(&work->scratch, const dxil_entry *, module->globals.count)};
    if (!self->is_resource || !self->entries || !ushi_dxil_index_resources(work, metadata, &self->resources))
        return false;
    mark_resource_globals(self);
    for (uint32_t i = 0; i < metadata->entries.count; i++) {
        const dxil_entry *entry = &metadata->entries.items[i];
        note_entry(self, entry->function, entry);
        note_entry(self, tuple_value(tagged_child(entry->properties, ENTRY_HULL_TAG), 0), entry);
    }
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const ush_llvm_global *function = &module->globals.items[i];
        self->entry = metadata->kind == SHADER_LIBRARY ? self->entries[i] : &metadata->entries.items[0];
        for (uint32_t at = 0; at < function->instruction_count && !work->status; at++) {
            self->call = &module->instructions.items[function->first_instruction + at];
            if (self->call->opcode == USH_LLVM_CALL)
                check_call(self);
        }
    }
    return !work->status;
}

/* Returns whether the message is new. */
static bool add_message(job *work, string_set *seen, const char *message) {
    uint32_t count = seen->entries.count;
    return ushi_string_set_add(seen, &work->scratch, message, strlen(message)) == count;
}

static bool add_original_faults(job *work, view like, string_set *seen) {
    container box;
    program_part header;
    llvm_module module;
    dxil_metadata metadata;
    call_checker original;
    if (!ushi_container_open(work, like, &box))
        return false;
    view code = ushi_dxil_find_code(&box, USH_DXIL_DEBUG);
    if (!code.data || !ushi_dxil_read_program(work, code, 0, &header, &module) || !is_dxil_module(&module) ||
        !ushi_dxil_read_metadata(work, &module, &metadata) || !find_faults(work, &metadata, &original))
        return !work->status;
    for (uint32_t i = 0; i < original.faults.count; i++)
        add_message(work, seen, original.faults.items[i].message);
    return !work->status;
}

bool ushi_dxil_check_calls(job *work, const dxil_metadata *metadata, view like) {
    call_checker self;
    string_set seen = {0};
    if (!find_faults(work, metadata, &self))
        return false;
    if (self.faults.count && like.size) {
        view source = work->source;
        work->source = (view){0};
        add_original_faults(work, like, &seen);
        work->source = source;
    }
    const u32_vector *places = &metadata->module->instruction_places;
    for (uint32_t i = 0; i < self.faults.count && !work->status; i++) {
        call_fault fault = self.faults.items[i];
        uint64_t offset =
            fault.instruction < places->count ? places->items[fault.instruction] : USH_NO_OFFSET;
        if (!add_message(work, &seen, fault.message))
            continue;
        if (fault.is_certain)
            INCONSISTENT(work, offset, "%s", fault.message);
        else
            ushi_warn(work, offset, "%s", fault.message);
    }
    return !work->status;
}
