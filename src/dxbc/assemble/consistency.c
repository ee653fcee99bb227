/* Checks that a program's code agrees with its declarations, and closes its blocks. Direct3D validates far
 * more than this. */
#include "dxbc/assemble/assembler.h"

#include <stdarg.h>
#include <stdio.h>

/* The instruction that a fault is reported at. */
typedef struct fault_site {
    const uint8_t *words;
    uint32_t word_count;
    uint64_t offset;
} fault_site;

typedef struct open_block {
    fault_site start;
    uint32_t opcode; /* if, else, loop or switch. */
    bool can_break, can_continue;
} open_block;

typedef struct checker {
    job *job;
    bool is_original, has_warned_of_temps;
    /* How often the original has each fault, by a hash of its message and instruction. */
    key_map known_faults;
    ush_dxbc_walker program;
    key_map declared; /* By register_key. For r and x registers, the value is how many there are. */
    uint32_t phase, first_uav_slot;
    fault_site current;
    bool states_shape; /* The current instruction does, with _indexable. */
    VECTOR(open_block) blocks;
} checker;

static COLD PRINTF_LIKE(3) void report(checker *self, const fault_site *where, const char *format, ...) {
    char message[160];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* A long instruction with a fault in every word must not be hashed whole for each. */
    uint64_t key = hash_bytes(hash_bytes(0, message, strlen(message)), where->words,
                              (size_t)MIN(where->word_count, DXBC_MAX_LENGTH) * 4);
    uint32_t known_faults = ushi_key_map_get(&self->known_faults, key);
    known_faults = known_faults == USH_NONE ? 0 : known_faults;
    if (self->is_original || known_faults)
        ushi_key_map_set(&self->known_faults, &self->job->scratch, key,
                         self->is_original ? known_faults + 1 : known_faults - 1);
    else
        (void)INCONSISTENT(self->job, where->offset, "%s", message);
}

/* ---- Declarations ---- */

/* Each phase of a hull shader declares its own registers, and all share these. */
static bool is_shared_by_phases(uint32_t type) {
    switch (type) {
    case USH_DXBC_OPERAND_SAMPLER:
    case USH_DXBC_OPERAND_RESOURCE:
    case USH_DXBC_OPERAND_CONSTANT_BUFFER:
    case USH_DXBC_OPERAND_IMMEDIATE_CONSTANT_BUFFER:
    case USH_DXBC_OPERAND_UAV:
    case USH_DXBC_OPERAND_LABEL:
    case USH_DXBC_OPERAND_FUNCTION_BODY:
    case USH_DXBC_OPERAND_FUNCTION_TABLE:
    case USH_DXBC_OPERAND_INTERFACE: return true;
    default: return false;
    }
}

static uint64_t register_key(const checker *self, uint32_t type, uint64_t number) {
    uint64_t phase = is_shared_by_phases(type) ? 0 : self->phase;
    return phase << 40 | (uint64_t)type << 32 | MIN(number, UINT32_MAX);
}

/* USH_NONE if it is not declared. */
static uint32_t declared_count(const checker *self, uint32_t type, uint64_t number) {
    return ushi_key_map_get(&self->declared, register_key(self, type, number));
}

static void declare(checker *self, uint32_t type, uint64_t number, uint32_t count) {
    uint32_t before = declared_count(self, type, number);
    if (before == USH_NONE || before < count)
        ushi_key_map_set(&self->declared, &self->job->scratch, register_key(self, type, number),
                         MIN(count, USH_NONE - 1));
}

/* Gives the index that holds an operand's register number. An input may have a vertex index before it. */
static const ush_dxbc_index *register_index(const ush_dxbc_operand *operand) {
    static const ush_dxbc_index only_one = {0};
    if (!operand->index_count || operand->type == USH_DXBC_OPERAND_IMMEDIATE_CONSTANT_BUFFER)
        return &only_one;
    bool has_vertex = operand->type == USH_DXBC_OPERAND_INPUT ||
                      operand->type == USH_DXBC_OPERAND_INPUT_CONTROL_POINT ||
                      operand->type == USH_DXBC_OPERAND_OUTPUT_CONTROL_POINT;
    return &operand->indices[has_vertex ? operand->index_count - 1 : 0];
}

static void note_declaration(checker *self, const dxbc_instruction *instruction) {
    const ush_dxbc_operand *operand = instruction->operands;
    switch (instruction->head.opcode) {
    case DXBC_OP_DCL_TEMPS: declare(self, USH_DXBC_OPERAND_TEMP, 0, dxbc_trailing(instruction, 0)); break;
    case DXBC_OP_DCL_INDEXABLE_TEMP:
        declare(self, USH_DXBC_OPERAND_INDEXABLE_TEMP, dxbc_trailing(instruction, 0),
                dxbc_trailing(instruction, 1));
        break;
    case DXBC_OP_DCL_FUNCTION_BODY:
        declare(self, USH_DXBC_OPERAND_FUNCTION_BODY, dxbc_trailing(instruction, 0), 1);
        break;
    case DXBC_OP_DCL_FUNCTION_TABLE:
        declare(self, USH_DXBC_OPERAND_FUNCTION_TABLE, dxbc_trailing(instruction, 0), 1);
        break;
    case DXBC_OP_DCL_INTERFACE:
        declare(self, USH_DXBC_OPERAND_INTERFACE, dxbc_trailing(instruction, 0), 1);
        break;
    case DXBC_OP_CUSTOMDATA:
        if (instruction->head.controls == DXBC_DATA_CONSTANTS)
            declare(self, USH_DXBC_OPERAND_IMMEDIATE_CONSTANT_BUFFER, 0, 1);
        break;
    case DXBC_OP_LABEL:
        if (operand->type == USH_DXBC_OPERAND_LABEL)
            declare(self, operand->type, register_index(operand)->value, 1);
        break;
    case DXBC_OP_DCL_INDEXRANGE: break; /* It groups registers that have declarations of their own. */
    default:
        if (declared_operand(instruction) && operand->type != USH_DXBC_OPERAND_TEMP)
            declare(self, operand->type, register_index(operand)->value, 1);
    }
}

/* ---- Uses ---- */

static bool needs_declaration(uint32_t type) {
    return type < DXBC_OPERAND_TYPE_COUNT && !dxbc_is_literal(type) && type != USH_DXBC_OPERAND_NULL &&
           type != USH_DXBC_OPERAND_RASTERIZER && type != USH_DXBC_OPERAND_THIS &&
           type != USH_DXBC_OPERAND_FUNCTION_INPUT && type != USH_DXBC_OPERAND_FUNCTION_OUTPUT;
}

/* Shipped fixes use the register just past dcl_temps, and drivers run them, so that one is only warned of. */
static void check_temp(checker *self, uint64_t number) {
    uint32_t count = declared_count(self, USH_DXBC_OPERAND_TEMP, 0);
    const char *scope = self->phase ? " in this phase" : "";
    if (count == USH_NONE || number > count) {
        report(self, &self->current, "r%llu is not declared: it needs dcl_temps %llu or more%s",
               (unsigned long long)number, (unsigned long long)number + 1, scope);
    } else if (number == count && !self->is_original && !self->has_warned_of_temps) {
        ushi_warn(
            self->job, self->current.offset,
            "r%u is one past the declared registers, which not every driver allows; write dcl_temps %u%s",
            count, count + 1, scope);
        self->has_warned_of_temps = true;
    }
}

static void check_register(checker *self, uint32_t type, uint64_t number) {
    if (declared_count(self, type, number) != USH_NONE)
        return;
    const dxbc_register *row = &ushi_dxbc_registers[type];
    const char *name = *row->range_name && dxbc_has_ranges(&self->program) ? row->range_name : row->name;
    const char *scope = self->phase && !is_shared_by_phases(type) ? " in this phase" : "";
    if (type == USH_DXBC_OPERAND_LABEL)
        report(self, &self->current, "there is no label%llu", (unsigned long long)number);
    else if (!dxbc_needs_index(row) || type == USH_DXBC_OPERAND_IMMEDIATE_CONSTANT_BUFFER)
        report(self, &self->current, "%s is not declared%s", name, scope);
    else
        report(self, &self->current,
               row->bracketed_from == 1 ? "%s[][%llu] is not declared%s" : "%s%llu is not declared%s", name,
               (unsigned long long)number, scope);
}

static void check_element(checker *self, const ush_dxbc_operand *array) {
    uint32_t length = declared_count(self, array->type, array->indices[0].value);
    const ush_dxbc_index *element = &array->indices[1];
    if (length != USH_NONE && !element->relative_at && element->value >= length)
        report(self, &self->current, "x%llu[%llu] is past the end of the declared array",
               (unsigned long long)array->indices[0].value, (unsigned long long)element->value);
}

/* 3Dmigoto binds its parameters to t120 and t125. Shipped fixes read one without declaring it, in an
 * instruction that states the texture's shape itself. */
static bool is_undeclared_parameter(const checker *self, const ush_dxbc_operand *operand) {
    enum { INI_PARAMETERS = 120, STEREO_PARAMETERS = 125 };
    uint64_t number = register_index(operand)->value;
    return self->states_shape && operand->type == USH_DXBC_OPERAND_RESOURCE &&
           !dxbc_has_ranges(&self->program) && (number == INI_PARAMETERS || number == STEREO_PARAMETERS) &&
           declared_count(self, operand->type, number) == USH_NONE;
}

static void check_operand(checker *self, const ush_dxbc_operand *operand) {
    ush_dxbc_operand relative;
    for (uint32_t i = 0; i < operand->index_count; i++)
        if (operand->indices[i].relative_at && ush_dxbc_relative(operand, i, &relative))
            check_operand(self, &relative);
    const ush_dxbc_index *index = register_index(operand);
    /* Which register a relative index picks is not known before the program runs. */
    if (!needs_declaration(operand->type) || index->relative_at)
        return;
    if (operand->type == USH_DXBC_OPERAND_TEMP)
        check_temp(self, index->value);
    else if (!is_undeclared_parameter(self, operand))
        check_register(self, operand->type, index->value);
    else if (!self->is_original)
        ushi_warn(self->job, self->current.offset, "t%u is not declared, which not every driver allows",
                  (unsigned)index->value);
    if (operand->type == USH_DXBC_OPERAND_INDEXABLE_TEMP)
        check_element(self, operand);
}

static void check_list(checker *self, const dxbc_instruction *instruction, uint32_t first, uint32_t type) {
    for (uint32_t i = instruction->head.first_trailing + first; i < instruction->used_words; i++)
        check_register(self, type, dxbc_word(instruction, i));
}

static void check_uses(checker *self, const dxbc_instruction *instruction) {
    const ush_dxbc_instruction *head = &instruction->head;
    const ush_dxbc_operand *declared = declared_operand(instruction);
    if (head->opcode == DXBC_OP_DCL_FUNCTION_TABLE) {
        check_list(self, instruction, 2, USH_DXBC_OPERAND_FUNCTION_BODY);
    } else if (head->opcode == DXBC_OP_DCL_INTERFACE) {
        check_list(self, instruction, 3, USH_DXBC_OPERAND_FUNCTION_TABLE);
    } else if (declared) {
        if (declared->type == USH_DXBC_OPERAND_UAV && declared->indices[0].value < self->first_uav_slot)
            report(self, &self->current,
                   "u%u takes a render target's slot: the shader declares o%u, so its UAVs start at u%u",
                   (uint32_t)declared->indices[0].value, self->first_uav_slot - 1, self->first_uav_slot);
    } else if (head->operand_count <= DXBC_MAX_OPERANDS) { /* These are already decoded. */
        for (uint32_t i = 0; i < head->operand_count; i++)
            check_operand(self, &instruction->operands[i]);
    } else {
        ush_dxbc_operands operands;
        ush_dxbc_operand operand;
        for (ush_dxbc_operands_begin(&operands, head); ush_dxbc_next_operand(&operands, &operand);)
            check_operand(self, &operand);
    }
}

/* ---- Blocks ---- */

static const char *block_name(uint32_t opcode) {
    return opcode == DXBC_OP_LOOP ? "loop" : opcode == DXBC_OP_SWITCH ? "switch" : "if";
}

static void end_blocks(checker *self) {
    for (uint32_t i = 0; i < self->blocks.count; i++) {
        const open_block *block = &self->blocks.items[i];
        report(self, &block->start, "this %s has no end%s", block_name(block->opcode),
               block_name(block->opcode));
    }
    self->blocks.count = 0;
}

/* Whether the innermost block is the one that an instruction belongs to. */
static bool expect_block(checker *self, const open_block *inner, uint32_t opcode, const char *name) {
    if (inner->opcode == opcode || (inner->opcode == DXBC_OP_ELSE && opcode == DXBC_OP_IF))
        return true;
    if (self->blocks.count)
        report(self, &self->current, "this %s has no %s: the block that is open here ends with end%s", name,
               block_name(opcode), block_name(inner->opcode));
    else
        report(self, &self->current, "this %s has no %s", name, block_name(opcode));
    return false;
}

static void check_blocks(checker *self, const ush_dxbc_instruction *head) {
    open_block none = {.opcode = DXBC_OP_NOP};
    open_block *inner = self->blocks.count ? &self->blocks.items[self->blocks.count - 1] : &none;
    switch (head->opcode) {
    case DXBC_OP_IF:
    case DXBC_OP_LOOP:
    case DXBC_OP_SWITCH: {
        open_block block = {self->current, head->opcode, inner->can_break || head->opcode != DXBC_OP_IF,
                            inner->can_continue || head->opcode == DXBC_OP_LOOP};
        (void)VECTOR_PUSH(&self->job->scratch, &self->blocks, block);
        break;
    }
    case DXBC_OP_ELSE:
        if (inner->opcode == DXBC_OP_ELSE)
            report(self, &self->current, "this is the second else of its if");
        else if (expect_block(self, inner, DXBC_OP_IF, head->name))
            inner->opcode = DXBC_OP_ELSE;
        break;
    case DXBC_OP_CASE:
    case DXBC_OP_DEFAULT: expect_block(self, inner, DXBC_OP_SWITCH, head->name); break;
    case DXBC_OP_ENDIF: self->blocks.count -= expect_block(self, inner, DXBC_OP_IF, head->name); break;
    case DXBC_OP_ENDLOOP: self->blocks.count -= expect_block(self, inner, DXBC_OP_LOOP, head->name); break;
    case DXBC_OP_ENDSWITCH:
        self->blocks.count -= expect_block(self, inner, DXBC_OP_SWITCH, head->name);
        break;
    case DXBC_OP_BREAK:
    case DXBC_OP_BREAKC:
        if (!inner->can_break)
            report(self, &self->current, "this %s is not in a loop or a switch", head->name);
        break;
    case DXBC_OP_CONTINUE:
    case DXBC_OP_CONTINUEC:
        if (!inner->can_continue)
            report(self, &self->current, "this %s is not in a loop", head->name);
        break;
    default:
        if (head->opcode == DXBC_OP_LABEL || head->instruction_class == USH_DXBC_CLASS_PHASE)
            end_blocks(self);
    }
}

/* ---- Programs ---- */

/* Declarations are gathered first: a label follows its calls, and hand edits put others anywhere. */
static void check_program(checker *self, ush_dxbc_walker program, const uint32_t *offsets) {
    dxbc_instruction instruction;
    const ush_dxbc_instruction *head = &instruction.head;
    self->program = program;
    self->declared = (key_map){0};
    self->first_uav_slot = 0;
    for (self->phase = 0; ushi_dxbc_next(&program, &instruction);) {
        self->phase += head->instruction_class == USH_DXBC_CLASS_PHASE;
        self->first_uav_slot = MAX(self->first_uav_slot, first_uav_slot(&program, &instruction));
        note_declaration(self, &instruction);
    }
    program = self->program;
    self->phase = 0;
    for (size_t i = 0; !self->job->status && ushi_dxbc_next(&program, &instruction); i++) {
        self->phase += head->instruction_class == USH_DXBC_CLASS_PHASE;
        self->current = (fault_site){head->data, head->word_count, offsets ? offsets[i] : head->offset};
        self->states_shape = head->extensions & USH_DXBC_HAS_DIMENSION;
        check_uses(self, &instruction);
        check_blocks(self, head);
    }
    end_blocks(self);
}

bool ushi_dxbc_check_consistency(const assembler *edit, const ush_dxbc_walker *original) {
    checker self = {.job = edit->job, .is_original = true};
    if (original)
        check_program(&self, *original, NULL);
    self.is_original = false;
    check_program(&self, assembled_program(edit), edit->offsets.items);
    return !edit->job->status;
}
