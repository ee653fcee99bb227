/* Moves registers in the calls that create handles. A handle's index counts from register 0, not from its
 * range's start, and from Shader Model 6.6 the call states the whole range too. A library's calls name a
 * global, and need no change. */
#include "dxil/edit/rebind.h"
#include "dxil/read/handles.h"
#include "dxil/read/operations.h"
#include "llvm/ir/edit.h"

typedef struct rebinder {
    job *job;
    llvm_module *module;
    const dxil_metadata *metadata;
    const dxil_moves *moves;
    resource_index resources;
    uint32_t *single_use_adds; /* By value: its instruction if it is an `add` with one use, or USH_NONE. */
    uint32_t old_value_count;
    VECTOR(ush_llvm_instruction) code; /* The current block, with the inserted instructions. */
} rebinder;

static bool find_single_use_adds(rebinder *self) {
    const llvm_module *module = self->module;
    uint32_t count = self->old_value_count = module->values.count;
    uint32_t *uses = self->single_use_adds = ARENA_ZEROED(&self->job->scratch, uint32_t, count);
    if (!uses)
        return false;
    for (uint32_t i = 0; i < module->instructions.count; i++)
        for (uint32_t at = 0; at < module->instructions.items[i].operand_count; at++)
            if (module->instructions.items[i].operands[at] < count)
                uses[module->instructions.items[i].operands[at]]++;
    for (uint32_t i = 0; i < module->metadata.count; i++)
        if (module->metadata.items[i].kind == USH_LLVM_METADATA_VALUE)
            uses[module->metadata.items[i].as.value]++;
    for (uint32_t i = 0; i < count; i++) {
        const ush_llvm_value *value = &module->values.items[i];
        bool is_single_use_add = uses[i] == 1 && value->kind == USH_LLVM_VALUE_INSTRUCTION &&
                                 module->instructions.items[value->index].opcode == USH_LLVM_ADD &&
                                 !module->instructions.items[value->index].flags;
        self->single_use_adds[i] = is_single_use_add ? value->index : USH_NONE;
    }
    return true;
}

static uint32_t shifted_constant(llvm_module *module, uint32_t value, uint32_t distance) {
    return ushi_llvm_add_integer(module, module->values.items[value].type,
                                 module->values.items[value].as.bits + distance);
}

/* The compiler adds the range's start to a dynamic index. If nothing else uses that `add`, its constant is
 * changed. Otherwise a new `add` goes before the call. */
static uint32_t shifted_index(rebinder *self, uint32_t index, uint32_t distance, uint32_t location) {
    llvm_module *module = self->module;
    if (integer_operand(module, index))
        return shifted_constant(module, index, distance);
    if (self->single_use_adds[index] != USH_NONE) {
        uint32_t *terms = (uint32_t *)module->instructions.items[self->single_use_adds[index]].operands;
        if (integer_operand(module, terms[1])) {
            terms[1] = shifted_constant(module, terms[1], distance);
            return index;
        }
    }
    uint32_t type = module->values.items[index].type;
    const uint32_t terms[] = {index, ushi_llvm_add_integer(module, type, distance)};
    ush_llvm_instruction sum = blank_instruction(ushi_llvm_copy_indexes(module, terms, COUNT_OF(terms)));
    sum.opcode = USH_LLVM_ADD;
    sum.operand_count = COUNT_OF(terms);
    sum.type = type;
    sum.location = location;
    sum.result =
        ushi_llvm_add_value(module, (ush_llvm_value){.kind = USH_LLVM_VALUE_INSTRUCTION, .type = type});
    return VECTOR_PUSH(&self->job->scratch, &self->code, sum) ? sum.result : USH_NONE;
}

static bool holds_register(const ush_llvm_type *type) {
    return type->kind == USH_LLVM_TYPE_INTEGER && type->count <= 64;
}

/* Whether moved_binding can make a new constant of this type. */
static bool is_binding_type(const llvm_module *module, const ush_llvm_type *type) {
    bool fits = type->kind == USH_LLVM_TYPE_STRUCT && type->member_count == BIND_FIELD_COUNT;
    for (uint32_t i = 0; fits && i < BIND_FIELD_COUNT; i++)
        fits = holds_register(&module->types.items[type->members[i]]);
    return fits;
}

static uint32_t moved_binding(llvm_module *module, uint32_t old, const dxil_resource *resource,
                              const resource_slot *slot) {
    const uint32_t fields[BIND_FIELD_COUNT] = {slot->binding,
                                               range_upper_bound(slot->binding, resource->count), slot->set,
                                               resource->register_class};
    uint32_t type = module->values.items[old].type;
    uint32_t *elements = ARENA_ARRAY(module->memory, uint32_t, BIND_FIELD_COUNT);
    for (uint32_t i = 0; elements && i < BIND_FIELD_COUNT; i++)
        elements[i] = ushi_llvm_add_integer(module, module->types.items[type].members[i], fields[i]);
    return ushi_llvm_add_value(module, (ush_llvm_value){.kind = USH_LLVM_VALUE_AGGREGATE,
                                                        .type = type,
                                                        .count = BIND_FIELD_COUNT,
                                                        .as.elements = elements});
}

/* The index of the call's resource; USH_NONE unless constants name a declared one. */
static uint32_t resource_of(const rebinder *self, const ush_llvm_instruction *call, bool has_binding) {
    if (call->operand_count != (has_binding ? 5U : 6U))
        return USH_NONE;
    uint64_t fields[BIND_FIELD_COUNT];
    if (has_binding)
        return ushi_dxil_read_binding(self->module, call->operands[1], fields) &&
                       is_binding_type(self->module, type_of(self->module, call->operands[1]))
                   ? find_binding(self->resources.by_slot, fields)
                   : USH_NONE;
    const ush_llvm_value *register_class = integer_operand(self->module, call->operands[1]);
    const ush_llvm_value *id = integer_operand(self->module, call->operands[2]);
    return register_class && id
               ? ushi_key_map_get(&self->resources.by_id, resource_key(register_class->as.bits, id->as.bits))
               : USH_NONE;
}

static bool rebind_call(rebinder *self, const ush_llvm_instruction *call) {
    llvm_module *module = self->module;
    const ush_llvm_value *opcode = opcode_argument(module, call);
    bool has_binding = opcode && opcode->as.bits == DXIL_OP_CREATE_HANDLE_FROM_BINDING;
    if (!has_binding && !(opcode && opcode->as.bits == DXIL_OP_CREATE_HANDLE))
        return true;
    uint32_t found = resource_of(self, call, has_binding), *operands = (uint32_t *)call->operands;
    uint32_t *index = found == USH_NONE ? NULL : &operands[has_binding ? 2 : 3];
    if (!index || *index >= self->old_value_count || !holds_register(type_of(module, *index)))
        return UNSUPPORTED(
            self->job, module->origin,
            "a call that creates a handle does not name a declared resource with constants, so "
            "registers cannot be moved safely");
    const dxil_resource *resource = &self->metadata->resources.items[found];
    const resource_slot *slot = new_slot(self->moves, resource->register_class, resource->id);
    if (slot && has_binding)
        operands[1] = moved_binding(module, operands[1], resource, slot);
    if (slot && slot->binding != resource->first_register)
        *index = shifted_index(self, *index, slot->binding - resource->first_register, call->location);
    return !self->job->status;
}

/* A block that grows moves to the end of the instructions. */
static bool rebind_block(rebinder *self, ush_llvm_block *block) {
    llvm_module *module = self->module;
    self->code.count = 0;
    if (!VECTOR_RESERVE(&self->job->scratch, &self->code, block->instruction_count))
        return false;
    for (uint32_t i = 0; i < block->instruction_count; i++) {
        const ush_llvm_instruction *instruction = &module->instructions.items[block->first_instruction + i];
        if ((instruction->opcode == USH_LLVM_CALL && !rebind_call(self, instruction)) ||
            !VECTOR_PUSH(&self->job->scratch, &self->code, *instruction))
            return false;
    }
    if (self->code.count == block->instruction_count)
        return true;
    if (!VECTOR_RESERVE(module->memory, &module->instructions, self->code.count))
        return false;
    block->first_instruction = module->instructions.count;
    block->instruction_count = self->code.count;
    for (uint32_t i = 0; i < self->code.count; i++)
        module->instructions.items[module->instructions.count++] = self->code.items[i];
    return true;
}

bool ushi_dxil_rebind_code(job *work, llvm_module *module, const dxil_metadata *metadata,
                           const dxil_moves *moves) {
    rebinder self = {.job = work, .module = module, .metadata = metadata, .moves = moves};
    if (!ushi_dxil_index_resources(work, metadata, &self.resources) || !find_single_use_adds(&self))
        return false;
    for (uint32_t i = 0; i < module->blocks.count; i++)
        if (!rebind_block(&self, &module->blocks.items[i]))
            return false;
    return true;
}
