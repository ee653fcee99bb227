/* Clspv and the Vulkan shader profiler repeat sets and bindings in non-semantic instructions, from which a
 * runtime binds the resources. The numbers are constants that code may share, so a record that changes is
 * pointed at other constants. */
#include "spirv/edit/rebind.h"

enum { SET_WORD = 3, NUMBER_WORD = 4, FIRST_OPERAND_WORD = 5 };

#define SPLIT (USH_NONE - 1)

typedef struct record_planner {
    job *job;
    const module_index *index;
    const rebind_plan *plan;
    record_changes *changes;
    key_map by_old_slot; /* To a resource, or SPLIT if those that shared the slot no longer do. */
    key_map by_new_slot; /* To a resource that moved there. */
    key_map constants;   /* From a type and a value to an id that is defined by now. */
    key_map released;    /* The constants that a record no longer uses; 1 if nothing else does. */
} record_planner;

/* The word that holds the descriptor set, which the binding follows; 0 if the instruction has none. */
static uint32_t descriptor_set_word(uint32_t group, uint32_t number) {
    if (group == GROUP_NON_SEMANTIC_VKSP_REFLECTION) /* DescriptorSetBuffer, Image and Sampler */
        return number >= 6 && number <= 8 ? FIRST_OPERAND_WORD : 0;
    /* An argument's record starts with its kernel and its ordinal. */
    static const uint8_t of_arguments[] = {3, 4, 5, 6, 8, 9, 10, 27, 32, 33, 34, 35};
    /* Constant data, literal samplers, program-scope variables and the printf buffer. */
    static const uint8_t of_module[] = {21, 22, 23, 28, 39};
    if (group != GROUP_NON_SEMANTIC_CLSPV_REFLECTION || number > UINT8_MAX)
        return 0;
    if (memchr(of_arguments, (int)number, sizeof of_arguments))
        return FIRST_OPERAND_WORD + 2;
    return memchr(of_module, (int)number, sizeof of_module) ? FIRST_OPERAND_WORD : 0;
}

static bool is_word_constant(instruction inst) {
    return inst.opcode == OP_CONSTANT && inst.count == 4;
}

static uint64_t constant_key(uint32_t type, uint32_t value) {
    return (uint64_t)type << 32 | value;
}

static bool index_slots(record_planner *self) {
    arena *memory = &self->job->scratch;
    for (uint32_t i = 0; i < self->plan->reflection->resource_count; i++) {
        const ush_resource *resource = self->plan->reflection->resources[i];
        uint64_t old = slot_key((resource_slot){resource->set, resource->binding});
        uint64_t now = slot_key(self->plan->slots[i]);
        uint32_t other = ushi_key_map_get(&self->by_old_slot, old);
        bool agrees = other == USH_NONE || (other != SPLIT && slot_key(self->plan->slots[other]) == now);
        ushi_key_map_set(&self->by_old_slot, memory, old, agrees ? i : SPLIT);
        if (now != old)
            ushi_key_map_set(&self->by_new_slot, memory, now, i);
    }
    return !self->job->status;
}

static uint32_t add_constant(record_planner *self, uint32_t type, uint32_t value) {
    record_changes *changes = self->changes;
    arena *memory = &self->job->scratch;
    added_constant added = {type, changes->id_bound, value,
                            ushi_key_map_get(&changes->last_of_type, type) + 1};
    if (added.id == USH_NONE || indexed(self->index, added.id)->definition) {
        (void)MALFORMED(self->job, self->index->input.bytes.origin,
                        "the id bound leaves no id for a new constant");
        return 0;
    }
    ushi_key_map_set(&changes->last_of_type, memory, type, changes->constants.count);
    ushi_key_map_set(&self->constants, memory, constant_key(type, value), added.id);
    (void)VECTOR_PUSH(memory, &changes->constants, added);
    return changes->id_bound++;
}

static bool set_operand(record_planner *self, instruction record, uint32_t word, uint32_t value) {
    instruction old = definition_of(self->index, word_at(record, word));
    if (word_at(old, 3) == value)
        return true;
    uint32_t id = ushi_key_map_get(&self->constants, constant_key(word_at(old, 1), value));
    if (id == USH_NONE)
        id = add_constant(self, word_at(old, 1), value);
    arena *memory = &self->job->scratch;
    return id && ushi_key_map_set(&self->released, memory, word_at(old, 2), 1) &&
           ushi_key_map_set(&self->changes->operands, memory,
                            word_offset_of(&self->index->input, record) + word, id);
}

static bool is_integer_constant(const module_index *index, instruction inst) {
    return is_word_constant(inst) && definition_of(index, word_at(inst, 1)).opcode == OP_TYPE_INT;
}

static bool plan_record(record_planner *self, instruction record, const char *set_name, uint32_t word) {
    uint64_t offset = file_offset(&self->index->input, record);
    instruction set = definition_of(self->index, word_or(record, word, 0));
    instruction binding = definition_of(self->index, word_or(record, word + 1, 0));
    if (!is_integer_constant(self->index, set) || !is_integer_constant(self->index, binding))
        return INCONSISTENT(
            self->job, offset,
            "%.48s gives a set or binding that is not a constant, so it cannot follow the move", set_name);
    resource_slot old = {word_at(set, 3), word_at(binding, 3)};
    uint32_t resource = ushi_key_map_get(&self->by_old_slot, slot_key(old));
    if (resource == SPLIT)
        return INCONSISTENT(self->job, offset,
                            "%.48s names %u:%u, so the resources that share that slot must move together",
                            set_name, old.set, old.binding);
    if (resource == USH_NONE)
        return ushi_key_map_get(&self->by_new_slot, slot_key(old)) == USH_NONE ||
               INCONSISTENT(self->job, offset,
                            "%.48s keeps %u:%u for something that has no variable, so nothing can move there",
                            set_name, old.set, old.binding);
    resource_slot slot = self->plan->slots[resource];
    return set_operand(self, record, word, slot.set) && set_operand(self, record, word + 1, slot.binding);
}

static bool plan_instruction(record_planner *self, instruction inst) {
    if (is_word_constant(inst)) {
        uint64_t key = constant_key(word_at(inst, 1), word_at(inst, 3));
        return ushi_key_map_get(&self->constants, key) != USH_NONE ||
               ushi_key_map_set(&self->constants, &self->job->scratch, key, word_at(inst, 2));
    }
    if (inst.opcode != OP_EXT_INST && inst.opcode != OP_EXT_INST_WITH_FORWARD_REFS_KHR)
        return true;
    instruction import = definition_of(self->index, word_at(inst, SET_WORD));
    const char *name = import.opcode == OP_EXT_INST_IMPORT ? string_at(import, 2) : NULL;
    uint32_t word = name ? descriptor_set_word(ushi_spirv_find_set(name), word_at(inst, NUMBER_WORD)) : 0;
    return !word || plan_record(self, inst, name, word);
}

static uint32_t new_word(const record_changes *changes, const module_index *index, instruction inst,
                         uint32_t word) {
    uint32_t id = ushi_key_map_get(&changes->operands, word_offset_of(&index->input, inst) + word);
    return id == USH_NONE ? word_at(inst, word) : id;
}

/* The constants that an earlier rebind added have the last ids. They are removed once nothing uses them, so
 * that moving back gives the original. Any word that looks like an id counts as a use. */
static void drop_last_constants(record_planner *self) {
    const stream *input = &self->index->input;
    if (ushi_key_map_get(&self->released, self->changes->id_bound - 1) == USH_NONE)
        return;
    for (instruction inst = before_first(input); next_instruction(input, &inst);) {
        uint32_t count = inst.opcode == OP_CONSTANT ? 0 : inst.count;
        for (uint32_t word = 1; word < count; word++) {
            uint32_t id = new_word(self->changes, self->index, inst, word);
            if (ushi_key_map_get(&self->released, id) != USH_NONE)
                ushi_key_map_set(&self->released, &self->job->scratch, id, 0);
        }
    }
    while (ushi_key_map_get(&self->released, self->changes->id_bound - 1) == 1)
        self->changes->id_bound--;
}

/* Imports come before the memory model. */
static bool imports_records(const stream *input) {
    for (instruction inst = before_first(input);
         next_instruction(input, &inst) && inst.opcode != OP_MEMORY_MODEL;) {
        const char *name = inst.opcode == OP_EXT_INST_IMPORT ? string_at(inst, 2) : NULL;
        uint32_t group = name ? ushi_spirv_find_set(name) : SET_UNKNOWN;
        if (group == GROUP_NON_SEMANTIC_CLSPV_REFLECTION || group == GROUP_NON_SEMANTIC_VKSP_REFLECTION)
            return true;
    }
    return false;
}

bool ushi_spirv_plan_records(rebinder *state, const rebind_plan *plan) {
    const stream *input = &state->module.index.input;
    record_planner self = {
        .job = input->job, .index = &state->module.index, .plan = plan, .changes = &state->records};
    state->records.id_bound = input->header.id_bound;
    if (!imports_records(input) || !index_slots(&self) || !self.by_new_slot.entries.count)
        return !self.job->status;
    for (instruction inst = before_first(input); next_instruction(input, &inst);)
        if (!plan_instruction(&self, inst))
            return false;
    drop_last_constants(&self);
    return !self.job->status;
}

/* A new constant follows its type, where it comes before every use. */
static void copy_added_constants(const record_changes *changes, module_copy *copy, uint32_t type) {
    for (uint32_t link = ushi_key_map_get(&changes->last_of_type, type) + 1; link;) {
        const added_constant *added = &changes->constants.items[link - 1];
        const uint32_t words[] = {LITTLE32(4 << 16 | OP_CONSTANT), LITTLE32(type), LITTLE32(added->id),
                                  LITTLE32(added->value)};
        copy_words(copy, words, COUNT_OF(words));
        link = added->next;
    }
}

void ushi_spirv_copy_for_records(const rebinder *state, module_copy *copy, instruction inst) {
    const record_changes *changes = &state->records;
    if (is_word_constant(inst) && word_at(inst, 2) >= changes->id_bound &&
        word_at(inst, 2) < copy->input->header.id_bound)
        return;
    uint8_t *words = copy_words(copy, inst.words, inst.count);
    if (!words || !changes->operands.entries.count)
        return;
    for (uint32_t word = FIRST_OPERAND_WORD; word < inst.count; word++)
        store32(words + (size_t)word * 4, new_word(changes, &state->module.index, inst, word));
    if (inst.opcode == OP_TYPE_INT)
        copy_added_constants(changes, copy, word_at(inst, 1));
}
