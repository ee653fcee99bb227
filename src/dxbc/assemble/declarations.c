/* Holds an edit's declarations against RDEF and the signatures, which stay as they were. */
#include "container/direct3d.h"
#include "container/parts/definitions.h"
#include "container/parts/signature.h"
#include "dxbc/assemble/assembler.h"
#include "dxbc/dxbc.h"

typedef enum signature_kind { INPUTS, OUTPUTS, PATCH_CONSTANTS, SIGNATURE_KINDS } signature_kind;

enum { SIGNATURE_REGISTERS = 32, WAS_DECLARED = 1, IS_DECLARED = 2 };

typedef struct checker {
    job *job;
    bool has_definitions;
    ush_definitions definitions;
    key_map bindings;        /* By class, and by register or, from 5.1 on, range id. */
    uint32_t *buffer_sizes;  /* For each binding; USH_NONE if no buffer has its name. */
    uint8_t *binding_states; /* WAS_DECLARED and IS_DECLARED. */
    string_set declarations; /* The original's, which are taken to be right. */
    uint8_t masks[SIGNATURE_KINDS][SIGNATURE_REGISTERS];
    bool has_signature[SIGNATURE_KINDS];
    bool in_patch_phase, has_new_variable;
} checker;

static bool read_signatures(checker *self, const container *box, uint32_t stage) {
    static const struct {
        char name[5];
        signature_kind kind;
    } parts[] = {{"ISGN", INPUTS},  {"ISG1", INPUTS},          {"OSGN", OUTPUTS},        {"OSG5", OUTPUTS},
                 {"OSG1", OUTPUTS}, {"PCSG", PATCH_CONSTANTS}, {"PSG1", PATCH_CONSTANTS}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        view part = ushi_container_find(box, parts[i].name);
        ush_signature signature = {0};
        self->has_signature[parts[i].kind] |= part.data != NULL;
        if (part.data && !ushi_signature_read(self->job, &self->job->scratch, part, stage, &signature))
            return false;
        for (uint32_t row = 0; row < signature.row_count; row++)
            if (signature.rows[row]->register_index < SIGNATURE_REGISTERS)
                self->masks[parts[i].kind][signature.rows[row]->register_index] |=
                    (uint8_t)signature.rows[row]->mask;
    }
    return true;
}

static uint64_t binding_key(register_class kind, uint64_t number) {
    return number * CLASS_COUNT + kind;
}

/* Once for each binding, since any number of declarations may share a long name. */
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
        uint32_t count = is_range ? 1 : registers_in_reach(binding->register_index, binding->count);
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
    /* RDEF's D3D_SRV_DIMENSION for each of the tokens' dimensions. */
    static const uint8_t view_dimensions[] = {0, 1, 2, 4, 6, 8, 9, 3, 5, 7, 10};
    uint32_t choice = dxbc_control_field(instruction->row, dxbc_word(instruction, 0));
    bool is_raw = binding->type == USH_INPUT_BYTE_ADDRESS || binding->type == USH_INPUT_RW_BYTE_ADDRESS;
    switch (instruction->row->form) {
    case DXBC_FORM_TYPED:
        return choice < COUNT_OF(view_dimensions) && view_dimensions[choice] == binding->dimension &&
               (dxbc_trailing(instruction, 0) & 15) == binding->return_type;
    case DXBC_FORM_RAW: return is_raw;
    case DXBC_FORM_STRUCTURED:
        return binding->type >= USH_INPUT_STRUCTURED && !is_raw &&
               dxbc_trailing(instruction, 0) == binding->sample_count;
    case DXBC_FORM_SAMPLER: return (choice == 1) == !!(binding->flags & INPUT_IS_COMPARISON);
    default: return true;
    }
}

static bool fits_buffer(const dxbc_instruction *instruction, uint32_t size, bool has_ranges) {
    if (instruction->row->form != DXBC_FORM_CONSTANT_BUFFER || size == USH_NONE)
        return true;
    uint64_t rows = has_ranges ? dxbc_trailing(instruction, 0) : instruction->operands[0].indices[1].value;
    return rows <= round_up(size, CONSTANT_ROW_SIZE) / CONSTANT_ROW_SIZE;
}

static void check_resource(const checker *self, const dxbc_instruction *instruction, uint32_t index,
                           bool has_ranges, uint32_t place) {
    const ush_defined_binding *binding = index == USH_NONE ? NULL : self->definitions.bindings[index];
    const char *difference = !binding                                             ? NULL
                             : has_ranges && !is_same_range(instruction, binding) ? "other registers"
                             : !is_same_type(instruction, binding)                ? "another type"
                             : !fits_buffer(instruction, self->buffer_sizes[index], has_ranges)
                                 ? "a smaller size"
                                 : NULL;
    if (!binding)
        ushi_warn(self->job, place, "RDEF does not describe this resource; rebind moves one in both places");
    else if (difference)
        ushi_warn(self->job, place, "RDEF gives %.64s %s than this declaration does", binding->name,
                  difference);
}

static signature_kind signature_of(const checker *self, const ush_dxbc_operand *operand) {
    switch (operand->index_count ? operand->type : 0) {
    case USH_DXBC_OPERAND_INPUT:
    case USH_DXBC_OPERAND_INPUT_CONTROL_POINT: return INPUTS;
    case USH_DXBC_OPERAND_OUTPUT: return self->in_patch_phase ? PATCH_CONSTANTS : OUTPUTS;
    case USH_DXBC_OPERAND_OUTPUT_CONTROL_POINT: return OUTPUTS;
    case USH_DXBC_OPERAND_PATCH_CONSTANT: return PATCH_CONSTANTS;
    default: return SIGNATURE_KINDS;
    }
}

static void check_variable(const checker *self, const ush_dxbc_operand *operand, uint32_t place) {
    static const char *const names[] = {"input", "output", "patch constant"};
    signature_kind kind = signature_of(self, operand);
    if (kind == SIGNATURE_KINDS || operand->selection != USH_DXBC_SELECT_MASK)
        return;
    uint64_t number = operand->indices[operand->index_count - 1].value;
    uint32_t mask = number < SIGNATURE_REGISTERS ? self->masks[kind][number] : 0;
    if (!(operand->components & ~mask))
        return;
    if (self->has_signature[kind])
        ushi_warn(self->job, place, "the original's %s signature lacks %s, so nothing will be linked to it",
                  names[kind], mask ? "a component of this register" : "this register");
    else
        ushi_warn(self->job, place,
                  "the original has no %s signature, so nothing will be linked to this register",
                  names[kind]);
}

static bool note_original(checker *self, const container *box) {
    ush_dxbc_walker walker;
    dxbc_instruction instruction;
    if (!ushi_dxbc_begin(self->job, box, &walker) || !read_signatures(self, box, walker.kind) ||
        !read_definitions(self, box))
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
                              uint32_t place) {
    const ush_dxbc_instruction *head = &instruction->head;
    const ush_dxbc_operand *operand = declared_operand(instruction);
    if (head->instruction_class == USH_DXBC_CLASS_PHASE)
        self->in_patch_phase = head->opcode == DXBC_OP_HS_FORK_PHASE || head->opcode == DXBC_OP_HS_JOIN_PHASE;
    if (!operand)
        return;
    uint32_t binding = mark_binding(self, operand, IS_DECLARED);
    if (ushi_string_set_find(&self->declarations, (const char *)head->data, (size_t)head->word_count * 4) !=
        USH_NONE)
        return;
    self->has_new_variable |= signature_of(self, operand) != SIGNATURE_KINDS;
    if (class_of_operand(operand) == CLASS_COUNT)
        check_variable(self, operand, place);
    else if (self->has_definitions)
        check_resource(self, instruction, binding, has_ranges, place);
}

/* In a job of its own, since what it finds may not be the edit's fault. */
static ush_status verify_apart(const job *work, const container *box, ush_error *error) {
    ush_context_options options = *work->options;
    job apart;
    options.warn = NULL;
    ushi_job_begin_with(&apart, &options, error);
    ushi_dxbc_verify(&apart, box->bytes);
    return ushi_job_end(&apart);
}

/* An edit must not make a container that verifying would fail, as a changed system value does. */
static void check_agreement(const assembler *self, ush_dxbc_walker walker, const container *before,
                            const container *after) {
    ush_error fault;
    dxbc_instruction instruction;
    ush_status status = verify_apart(self->job, after, &fault);
    if (status == USH_ERROR_MEMORY)
        ushi_fail_as(self->job, &fault);
    if (status != USH_ERROR_INCONSISTENT || verify_apart(self->job, before, NULL) == USH_ERROR_INCONSISTENT)
        return;
    uint64_t place = USH_NO_OFFSET;
    for (uint32_t i = 0; i < self->places.count && ushi_dxbc_next(&walker, &instruction); i++)
        if (instruction.head.offset == fault.offset)
            place = self->places.items[i];
    (void)INCONSISTENT(self->job, place, "%s", fault.message);
}

bool ushi_dxbc_check_declarations(assembler *self, view listing, const container *before,
                                  const container *after) {
    checker check = {.job = self->job};
    ush_dxbc_walker walker;
    dxbc_instruction instruction;
    if (!note_original(&check, before) || !ushi_dxbc_begin(self->job, after, &walker))
        return false;
    self->job->source = listing;
    ush_dxbc_walker start = walker;
    for (uint32_t i = 0; i < self->places.count && ushi_dxbc_next(&walker, &instruction); i++)
        check_instruction(&check, &instruction, dxbc_has_ranges(&walker), self->places.items[i]);
    if (check.has_new_variable && !self->job->status)
        check_agreement(self, start, before, after);
    self->job->source = (view){0};
    for (uint32_t i = 0; i < check.definitions.binding_count; i++)
        if (check.binding_states[i] == WAS_DECLARED)
            ushi_warn(self->job, USH_NO_OFFSET, "RDEF still describes %.64s, which is no longer declared",
                      check.definitions.bindings[i]->name);
    return !self->job->status;
}
