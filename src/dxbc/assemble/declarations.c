/* Checks a listing's declarations against RDEF and the signatures. */
#include "container/direct3d.h"
#include "container/parts/definitions.h"
#include "dxbc/assemble/assembler.h"
#include "dxbc/dxbc.h"
#include "dxbc/read/signatures.h"

enum { WAS_DECLARED = 1, IS_DECLARED = 2 };

typedef struct checker {
    job *job;
    bool has_definitions;
    ush_definitions definitions;
    key_map bindings;        /* By class, and by register or, from 5.1 on, range id. */
    uint32_t *buffer_sizes;  /* For each binding; USH_NONE if no buffer has its name. */
    uint8_t *binding_states; /* WAS_DECLARED and IS_DECLARED. */
    string_set declarations; /* The original's, which are taken to be right. */
    signature_map maps[SIGNATURE_KINDS];
    bool in_patch_phase, has_new_signature, has_new_variable;
} checker;

static uint64_t binding_key(register_class kind, uint64_t number) {
    return number * CLASS_COUNT + kind;
}

/* Looks each binding's name up once, since any number of declarations may share a long name. */
static bool find_buffer_sizes(checker *self) {
    arena *memory = &self->job->scratch;
    string_set buffers = {0};
    for (uint32_t i = 0; i < self->definitions.buffer_count; i++) {
        const ush_defined_buffer *buffer = self->definitions.buffers[i];
        uint32_t entry = ushi_string_set_add(&buffers, memory, buffer->name, strlen(buffer->name));
        if (entry != USH_NONE)
            buffers.entries.items[entry].value = buffer->size;
    }
    self->buffer_sizes = ARENA_ARRAY(memory, uint32_t, self->definitions.binding_count);
    for (uint32_t i = 0; !self->job->status && i < self->definitions.binding_count; i++) {
        const char *name = self->definitions.bindings[i]->name;
        uint32_t entry = ushi_string_set_find(&buffers, name, strlen(name));
        self->buffer_sizes[i] = entry == USH_NONE ? USH_NONE : buffers.entries.items[entry].value;
    }
    return !self->job->status;
}

static bool read_definitions(checker *self, const container *box) {
    arena *memory = &self->job->scratch;
    view part = ushi_container_find(box, "RDEF");
    self->has_definitions = part.data != NULL;
    if (part.data && !ushi_definitions_read(self->job, memory, part, &self->definitions))
        return false;
    for (uint32_t i = 0; i < self->definitions.binding_count; i++) {
        const ush_defined_binding *binding = self->definitions.bindings[i];
        register_class kind = class_of_letter(input_register_letter(binding->type));
        bool is_range = binding->space != USH_NONE;
        uint64_t first = is_range ? binding->id : binding->register_index;
        uint32_t count = is_range ? 1 : existing_registers(binding->register_index, binding->count);
        for (uint32_t j = 0; j < count; j++)
            ushi_key_map_set(&self->bindings, memory, binding_key(kind, first + j), i);
    }
    self->binding_states = ARENA_ZEROED(memory, uint8_t, self->definitions.binding_count);
    return find_buffer_sizes(self);
}

/* Marks the binding that an operand declares, and gives its index; USH_NONE if there is none. */
static uint32_t mark_binding(checker *self, const ush_dxbc_operand *operand, uint8_t state) {
    register_class kind = class_of_operand(operand);
    uint32_t index = kind == CLASS_COUNT
                         ? USH_NONE
                         : ushi_key_map_get(&self->bindings, binding_key(kind, operand->indices[0].value));
    if (index != USH_NONE)
        self->binding_states[index] |= state;
    return index;
}

static bool is_same_range(const dxbc_instruction *instruction, const ush_defined_binding *binding) {
    const ush_dxbc_index *indices = instruction->operands[0].indices;
    bool is_unbounded = !binding->count || binding->count == USH_NONE;
    return indices[1].value == binding->register_index && declared_space(instruction) == binding->space &&
           indices[2].value == (is_unbounded ? USH_NONE : binding->register_index + binding->count - 1);
}

static bool is_same_type(const dxbc_instruction *instruction, const ush_defined_binding *binding) {
    bool is_raw = binding->type == USH_INPUT_BYTE_ADDRESS || binding->type == USH_INPUT_RW_BYTE_ADDRESS;
    switch (instruction->row->form) {
    case DXBC_FORM_TYPED:
        return declared_dimension(instruction) == binding->dimension &&
               (dxbc_trailing(instruction, 0) & 15) == binding->return_type;
    case DXBC_FORM_RAW: return is_raw;
    case DXBC_FORM_STRUCTURED:
        return binding->type >= USH_INPUT_STRUCTURED && !is_raw &&
               dxbc_trailing(instruction, 0) == binding->sample_count;
    case DXBC_FORM_SAMPLER:
        return declares_comparison_sampler(instruction) == !!(binding->flags & INPUT_IS_COMPARISON);
    default: return true;
    }
}

static bool fits_buffer(const dxbc_instruction *instruction, uint32_t size, bool has_ranges) {
    return instruction->row->form != DXBC_FORM_CONSTANT_BUFFER || size == USH_NONE ||
           declared_rows(instruction, has_ranges) <= round_up(size, CONSTANT_ROW_SIZE) / CONSTANT_ROW_SIZE;
}

static void check_resource(const checker *self, const dxbc_instruction *instruction, uint32_t index,
                           bool has_ranges, uint32_t offset) {
    if (index == USH_NONE) {
        ushi_warn(self->job, offset, "RDEF does not describe this resource; rebind moves one in both places");
        return;
    }
    const ush_defined_binding *binding = self->definitions.bindings[index];
    const char *difference = NULL;
    if (has_ranges && !is_same_range(instruction, binding))
        difference = "other registers";
    else if (!is_same_type(instruction, binding))
        difference = "another type";
    else if (!fits_buffer(instruction, self->buffer_sizes[index], has_ranges))
        difference = "a smaller size";
    if (difference)
        ushi_warn(self->job, offset, "RDEF gives %.64s %s than this declaration does", binding->name,
                  difference);
}

/* Gives the components of a register that a signature lists, in any stream. */
static uint32_t listed_components(const signature_map *map, uint64_t number) {
    uint32_t mask = 0;
    for (unsigned stream = 0; number < SIGNATURE_REGISTERS && stream < STREAM_COUNT; stream++)
        for (unsigned i = 0; i < 4; i++)
            mask |= map->rows[stream][number][i] ? 1U << i : 0;
    return mask;
}

static void check_variable(const checker *self, const ush_dxbc_operand *operand, uint32_t offset) {
    static const char *const names[] = {"input", "output", "patch constant"};
    signature_kind kind = signature_of(operand, self->in_patch_phase);
    if (kind == SIGNATURE_KINDS || operand->selection != USH_DXBC_SELECT_MASK)
        return;
    uint32_t mask = listed_components(&self->maps[kind], operand->indices[operand->index_count - 1].value);
    if (!(operand->components & ~mask))
        return;
    if (self->maps[kind].part.data)
        ushi_warn(self->job, offset, "the %s signature lacks %s, so nothing will be linked to it",
                  names[kind], mask ? "a component of this register" : "this register");
    else
        ushi_warn(self->job, offset, "there is no %s signature, so nothing will be linked to this register",
                  names[kind]);
}

static bool note_original(checker *self, const container *box) {
    ush_dxbc_walker walker;
    dxbc_instruction instruction;
    if (!ushi_dxbc_begin(self->job, box, &walker) || !read_definitions(self, box))
        return false;
    while (ushi_dxbc_next(&walker, &instruction)) {
        if (!declared_operand(&instruction))
            continue;
        mark_binding(self, declared_operand(&instruction), WAS_DECLARED);
        ushi_string_set_add(&self->declarations, &self->job->scratch, (const char *)instruction.head.data,
                            (size_t)instruction.head.word_count * 4);
    }
    return ushi_dxbc_end(self->job, &walker);
}

static void check_instruction(checker *self, const dxbc_instruction *instruction, bool has_ranges,
                              uint32_t offset) {
    const ush_dxbc_instruction *head = &instruction->head;
    const ush_dxbc_operand *operand = declared_operand(instruction);
    if (head->instruction_class == USH_DXBC_CLASS_PHASE)
        self->in_patch_phase = starts_patch_phase(head->opcode);
    if (!operand)
        return;
    uint32_t binding = mark_binding(self, operand, IS_DECLARED);
    bool is_variable = signature_of(operand, self->in_patch_phase) != SIGNATURE_KINDS;
    if (!(is_variable && self->has_new_signature) &&
        ushi_string_set_find(&self->declarations, (const char *)head->data, (size_t)head->word_count * 4) !=
            USH_NONE)
        return;
    self->has_new_variable |= is_variable;
    /* A range only groups registers, and its mask may cover more than they have. */
    if (head->opcode == DXBC_OP_DCL_INDEXRANGE)
        return;
    if (class_of_operand(operand) == CLASS_COUNT)
        check_variable(self, operand, offset);
    else if (self->has_definitions)
        check_resource(self, instruction, binding, has_ranges, offset);
}

/* Verifies in a job of its own, since a fault that it finds may not come from the edit. */
static ush_status verify_quietly(const job *work, const container *box, ush_error *error) {
    ush_context_options options;
    job quiet;
    begin_quiet_job(&quiet, &options, work, error);
    ushi_dxbc_verify(&quiet, box->bytes);
    return ushi_job_end(&quiet);
}

/* Refuses an edit that makes the container fail verification, as a changed system value does. */
static void check_agreement(const assembler *self, ush_dxbc_walker walker, const container *before,
                            const container *after) {
    ush_error fault;
    dxbc_instruction instruction;
    ush_status status = verify_quietly(self->job, after, &fault);
    if (status == USH_ERROR_MEMORY)
        ushi_fail_as(self->job, &fault);
    if (status != USH_ERROR_INCONSISTENT ||
        (before && verify_quietly(self->job, before, NULL) == USH_ERROR_INCONSISTENT))
        return;
    uint64_t offset = USH_NO_OFFSET;
    for (uint32_t i = 0; i < self->offsets.count && ushi_dxbc_next(&walker, &instruction); i++)
        if (instruction.head.offset == fault.offset)
            offset = self->offsets.items[i];
    (void)INCONSISTENT(self->job, offset, "%s", fault.message);
}

bool ushi_dxbc_check_declarations(assembler *self, view listing, const container *before,
                                  const container *after) {
    checker check = {.job = self->job, .has_new_signature = self->has_new_signature};
    ush_dxbc_walker walker;
    dxbc_instruction instruction;
    if ((before && !note_original(&check, before)) || !ushi_dxbc_begin(self->job, after, &walker) ||
        !ushi_dxbc_map_signatures(self->job, after, walker.kind, check.maps))
        return false;
    self->job->source = listing;
    ush_dxbc_walker start = walker;
    for (uint32_t i = 0; i < self->offsets.count && ushi_dxbc_next(&walker, &instruction); i++)
        check_instruction(&check, &instruction, dxbc_has_ranges(&walker), self->offsets.items[i]);
    if ((check.has_new_variable || check.has_new_signature) && !self->job->status)
        check_agreement(self, start, before, after);
    self->job->source = (view){0};
    for (uint32_t i = 0; i < check.definitions.binding_count; i++)
        if (check.binding_states[i] == WAS_DECLARED)
            ushi_warn(self->job, USH_NO_OFFSET, "RDEF still describes %.64s, which is no longer declared",
                      check.definitions.bindings[i]->name);
    return !self->job->status;
}
