#include "dxbc/code/references.h"

#include "dxbc/read/registers.h"

enum { WORD_SIZE = 4 };

static uint64_t register_key(register_class kind, uint32_t space, uint32_t number) {
    return ((uint64_t)space << 32 | number) * CLASS_COUNT + kind;
}

operand_namer *ushi_dxbc_begin_names(code_builder *code, const ush_dxbc_walker *walker, size_t shader_size) {
    enum { FREE_STEPS = 1 << 20, STEPS_PER_BYTE = 64 };
    arena *scratch = &code->job->scratch;
    operand_namer *self = ARENA_ZEROED(scratch, operand_namer, 1);
    if (!self)
        return NULL;
    self->code = self->buffers.code = code;
    self->buffers.budget =
        make_budget(code->job, USH_NO_OFFSET, FREE_STEPS + (uint64_t)shader_size * STEPS_PER_BYTE);
    self->has_ranges = dxbc_has_ranges(walker);
    self->offsets.values = ARENA_ARRAY(scratch, temp_offsets, TRACKED_TEMPS);
    for (uint32_t i = 0; i < code->reflection->resource_count; i++) {
        const ush_resource *resource = code->reflection->resources[i];
        register_class kind = class_of_letter(resource->register_class);
        uint32_t count = self->has_ranges ? 1 : existing_registers(resource->binding, resource->count);
        for (uint32_t element = 0; element < count; element++)
            ushi_key_map_set(
                &self->by_register, scratch,
                register_key(kind, self->has_ranges ? resource->set : 0, resource->binding + element), i);
    }
    ushi_dxbc_index_rows(self);
    return code->job->status ? NULL : self;
}

/* ---- Resources ---- */

static void declare_range(operand_namer *self, const dxbc_instruction *declaration,
                          const ush_dxbc_operand *range) {
    register_class kind = class_of_operand(range);
    uint32_t index = ushi_key_map_get(&self->by_register, register_key(kind, declared_space(declaration),
                                                                       (uint32_t)range->indices[1].value));
    if (index != USH_NONE)
        ushi_key_map_set(&self->by_range, &self->code->job->scratch,
                         register_key(kind, 0, (uint32_t)range->indices[0].value), index);
}

/* False if nothing declares it, or if a class instance chooses it. */
static bool find_resource(const operand_namer *self, const ush_dxbc_operand *operand, named_resource *found) {
    uint64_t key = register_key(class_of_operand(operand), 0, (uint32_t)operand->indices[0].value);
    uint32_t index = ushi_key_map_get(self->has_ranges ? &self->by_range : &self->by_register, key);
    if (index == USH_NONE || operand->indices[0].relative_at)
        return false;
    const ush_dxbc_index *slot = &operand->indices[self->has_ranges && operand->index_count > 1];
    bool is_whole = slot->relative_at || (self->has_ranges && operand->role == USH_DXBC_ROLE_DECLARED);
    *found = declared_resource(
        &self->buffers, index,
        is_whole ? USH_NONE : (uint32_t)slot->value - self->code->reflection->resources[index]->binding);
    return true;
}

static offset_set offsets_in(const operand_namer *self, const ush_dxbc_operand *operand, unsigned lane) {
    offset_set offsets;
    ushi_dxbc_offsets_in(&self->offsets, operand, lane, &offsets);
    return offsets;
}

static offset_set bytes_of_rows(offset_set rows) {
    return ushi_offset_product(rows, fixed_offset(CONSTANT_ROW_SIZE));
}

static buffer_access constant_access(const operand_namer *self, const ush_dxbc_operand *operand,
                                     uint32_t mask) {
    ush_dxbc_operand relative;
    uint32_t last = operand->index_count - 1U;
    offset_set rows = fixed_offset((uint32_t)operand->indices[last].value);
    if (ush_dxbc_relative(operand, last, &relative))
        rows = ushi_offset_sum(offsets_in(self, &relative, 0), rows);
    return (buffer_access){bytes_of_rows(rows), WORD_SIZE, mask, 0};
}

static uint32_t fixed_or_none(offset_set offsets) {
    return offsets.step ? USH_NONE : (uint32_t)offsets.first;
}

/* The address lies just before a load's buffer, and just after a store's or an atomic's. */
static buffer_access buffer_access_of(const operand_namer *self, const dxbc_instruction *instruction,
                                      const ush_dxbc_operand *buffer, const ush_resource *resource,
                                      uint32_t mask) {
    bool is_structured = resource->flags & USH_RESOURCE_STRUCTURED;
    switch (instruction->head.opcode) {
    case DXBC_OP_LD:
        mask = resource->kind == USH_RESOURCE_TEXTURE_BUFFER ? mask : 0;
        return (buffer_access){bytes_of_rows(offsets_in(self, buffer - 1, 0)), WORD_SIZE, mask, 0};
    case DXBC_OP_LD_RAW:
    case DXBC_OP_LD_RAW_S: return (buffer_access){offsets_in(self, buffer - 1, 0), WORD_SIZE, mask, USH_NONE};
    case DXBC_OP_STORE_RAW:
        return (buffer_access){offsets_in(self, buffer + 1, 0), WORD_SIZE, mask, USH_NONE};
    case DXBC_OP_LD_STRUCTURED:
    case DXBC_OP_LD_STRUCTURED_S:
        return (buffer_access){offsets_in(self, buffer - 1, 0), WORD_SIZE, mask,
                               fixed_or_none(offsets_in(self, buffer - 2, 0))};
    case DXBC_OP_STORE_STRUCTURED:
        return (buffer_access){offsets_in(self, buffer + 2, 0), WORD_SIZE, mask,
                               fixed_or_none(offsets_in(self, buffer + 1, 0))};
    default: break;
    }
    if (buffer->role != USH_DXBC_ROLE_ATOMIC ||
        !(is_structured || resource->flags & USH_RESOURCE_BYTE_ADDRESS))
        return (buffer_access){.mask = 0};
    return (buffer_access){offsets_in(self, buffer + 1, is_structured), WORD_SIZE, 1,
                           fixed_or_none(offsets_in(self, buffer + 1, 0))};
}

/* ---- Literals ---- */

/* fxc's six decimals hide a small float. A comparison's result is turned into a float by masking it with that
 * float's bits, which fxc shows as an integer. */
static void name_literal(code_builder *code, const dxbc_instruction *instruction,
                         const ush_dxbc_operand *literal) {
    enum { DIGITS = 6, SMALL_EXPONENT = 127 - 10, LARGE_EXPONENT = 127 + 16 };
    bool is_float =
        literal->value_type == USH_DXBC_VALUE_FLOAT || literal->value_type == USH_DXBC_VALUE_UNTYPED;
    if (!is_float && instruction->head.opcode != DXBC_OP_AND)
        return;
    for (unsigned i = 0; i < literal->value_count; i++) {
        uint32_t bits = literal->values[i], exponent = bits >> 23 & 0xff;
        if (is_float ? exponent && exponent < SMALL_EXPONENT
                     : exponent >= SMALL_EXPONENT && exponent < LARGE_EXPONENT && !low_bits(bits, 20)) {
            code->name.at = ushi_put_general(text_reserve(&code->name), float_from_bits(bits), DIGITS);
            add_named(code, USH_REFERENCE_VALUE);
        }
    }
}

/* ---- Operands ---- */

/* The places of a source's swizzle that the instruction reads. */
static uint32_t lanes_read(const dxbc_instruction *instruction, const ush_dxbc_operand *source) {
    const ush_dxbc_operand *targets = instruction->operands;
    uint32_t opcode = instruction->head.opcode, written = 0;
    for (uint32_t i = 0; i < MIN(instruction->head.operand_count, 2); i++)
        if (targets[i].role == USH_DXBC_ROLE_DESTINATION && targets[i].type != USH_DXBC_OPERAND_NULL)
            written |= targets[i].selection == USH_DXBC_SELECT_MASK ? targets[i].components : 1U;
    switch (instruction->head.instruction_class) {
    case USH_DXBC_CLASS_LOAD: return source->role == USH_DXBC_ROLE_READ ? targets->components : 15;
    case USH_DXBC_CLASS_FLOAT:
        return opcode == DXBC_OP_DP2 ? 3 : opcode == DXBC_OP_DP3 ? 7 : opcode == DXBC_OP_DP4 ? 15 : written;
    case USH_DXBC_CLASS_MOVE:
    case USH_DXBC_CLASS_INTEGER:
    case USH_DXBC_CLASS_BITWISE: return targets->value_type == USH_DXBC_VALUE_DOUBLE ? 15 : written;
    default: return 15;
    }
}

static uint32_t reached_components(const dxbc_instruction *instruction, const ush_dxbc_operand *operand) {
    if (operand->selection == USH_DXBC_SELECT_MASK)
        return operand->components & 15U;
    return operand->selection == USH_DXBC_SELECT_SWIZZLE
               ? components_in(operand, lanes_read(instruction, operand))
           : operand->selection == USH_DXBC_SELECT_ONE ? components_in(operand, 1)
                                                       : 1;
}

static void name_operand(operand_namer *self, const dxbc_instruction *instruction,
                         const ush_dxbc_operand *operand, bool is_index) {
    if (operand->type == USH_DXBC_OPERAND_TEMP)
        return;
    named_resource target;
    register_class kind = class_of_operand(operand);
    uint32_t mask = is_index ? components_in(operand, 1) : reached_components(instruction, operand);
    if (operand->type == USH_DXBC_OPERAND_IMMEDIATE32) {
        name_literal(self->code, instruction, operand);
    } else if (kind == CLASS_COUNT) {
        ushi_dxbc_name_row(self, operand, mask);
    } else if (!find_resource(self, operand, &target)) {
        return;
    } else if (operand->role == USH_DXBC_ROLE_DECLARED || kind == CLASS_S) {
        const ush_instruction *record = self->code->record;
        ushi_name_resource(&self->buffers, &target,
                           operand->role == USH_DXBC_ROLE_SAMPLER && record->reference_count &&
                               record->references[record->reference_count - 1]->kind ==
                                   USH_REFERENCE_RESOURCE);
    } else if (kind == CLASS_B) {
        ushi_name_bytes(&self->buffers, &target, constant_access(self, operand, mask));
    } else {
        bool is_addressed =
            !is_index && operand->role >= USH_DXBC_ROLE_READ && operand->role <= USH_DXBC_ROLE_ATOMIC;
        ushi_name_bytes(&self->buffers, &target,
                        is_addressed ? buffer_access_of(self, instruction, operand, target.resource, mask)
                                     : (buffer_access){.mask = 0});
    }
}

/* The decoder has bounded how deep they go. */
static void name_indexes(operand_namer *self, const dxbc_instruction *instruction,
                         const ush_dxbc_operand *operand) {
    ush_dxbc_operand relative;
    for (uint32_t i = 0; i < operand->index_count; i++)
        if (ush_dxbc_relative(operand, i, &relative)) {
            name_operand(self, instruction, &relative, true);
            name_indexes(self, instruction, &relative);
        }
}

void ushi_dxbc_name_operands(operand_namer *self, const dxbc_instruction *instruction, bool is_recorded) {
    const ush_dxbc_instruction *head = &instruction->head;
    const ush_dxbc_operand *declared = instruction->row ? declared_operand(instruction) : NULL;
    uint32_t count = instruction->row && is_recorded ? MIN(head->operand_count, DXBC_MAX_OPERANDS) : 0;
    if (head->instruction_class == USH_DXBC_CLASS_PHASE)
        self->writes_patch_constants =
            head->opcode == DXBC_OP_HS_FORK_PHASE || head->opcode == DXBC_OP_HS_JOIN_PHASE;
    if (declared && self->has_ranges && class_of_operand(declared) != CLASS_COUNT &&
        declared->index_count == 3)
        declare_range(self, instruction, declared);
    if (declared && !is_recorded && self->code->wants_lines &&
        ushi_add_declaration(self->code, (uint32_t)head->offset))
        count = 1;
    for (uint32_t i = 0; i < count; i++)
        name_operand(self, instruction, &instruction->operands[i], false);
    for (uint32_t i = 0; instruction->has_rare_operand && i < count; i++)
        name_indexes(self, instruction, &instruction->operands[i]);
    if (instruction->row)
        ushi_dxbc_track_offsets(&self->offsets, instruction);
    else
        memset(self->offsets.masks, 0, sizeof self->offsets.masks);
}
