/* Verifies a container: it must list without error, and its parts must agree with its program. A resource
 * or output that only the program declares is allowed, since hand edits add them and Direct3D runs the
 * result. */
#include "container/agreement.h"

#include "d3d9/magic.h"
#include "dxbc/dxbc.h"
#include "dxbc/level9/level9.h"
#include "dxbc/read/signatures.h"

/* Signatures have higher system values, such as SV_Target, but declarations do not. */
enum { LAST_DECLARED_VALUE = 16 };

typedef struct declaration_checker {
    job *job;
    const char *program; /* The part's name. */
    uint32_t kind, stream;
    bool in_patch_phase;
    uint32_t declared_inputs, unlisted_inputs; /* A bit for each register. */
    signature_map maps[SIGNATURE_KINDS];
} declaration_checker;

/* Gives a declaration's system value as a signature numbers it, with one value for all the edges of a patch.
 * USH_NONE if the instruction declares no input or output, or an unknown value. */
static uint32_t declared_system_value(const dxbc_instruction *instruction) {
    static const uint8_t values[] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,
                                     11, 11, 11, 12, 12, 13, 13, 13, 14, 15, 16};
    switch (instruction->head.opcode) {
    case DXBC_OP_DCL_INPUT:
    case DXBC_OP_DCL_INPUT_PS:
    case DXBC_OP_DCL_OUTPUT: return 0;
    case DXBC_OP_DCL_INPUT_SGV:
    case DXBC_OP_DCL_INPUT_SIV:
    case DXBC_OP_DCL_INPUT_PS_SGV:
    case DXBC_OP_DCL_INPUT_PS_SIV:
    case DXBC_OP_DCL_OUTPUT_SGV:
    case DXBC_OP_DCL_OUTPUT_SIV:
        return dxbc_trailing(instruction, 0) < COUNT_OF(values) ? values[dxbc_trailing(instruction, 0)]
                                                                : USH_NONE;
    default: return USH_NONE;
    }
}

/* A system value that only passes through a stage is declared as plain data. The tessellation stages and a
 * geometry shader's inputs have such values, and render targets are always plain. */
static bool system_values_agree(const declaration_checker *self, signature_kind which, uint32_t declared,
                                uint32_t listed) {
    bool passes_through =
        self->kind == SHADER_HULL ||
        (which != OUTPUTS && (self->kind == SHADER_DOMAIN || self->kind == SHADER_GEOMETRY));
    return declared == listed || (!declared && (passes_through || listed > LAST_DECLARED_VALUE));
}

static const char *value_name(uint32_t system_value) {
    const char *name = system_value ? ush_d3d_name(USH_D3D_SYSTEM_VALUE, system_value) : "plain data";
    return name ? name : "an unknown system value";
}

static bool check_declaration(declaration_checker *self, const dxbc_instruction *instruction) {
    uint32_t declared = declared_system_value(instruction);
    const ush_dxbc_operand *operand = declared == USH_NONE ? NULL : declared_operand(instruction);
    signature_kind which = operand ? signature_of(operand, self->in_patch_phase) : SIGNATURE_KINDS;
    if (which == SIGNATURE_KINDS || !self->maps[which].part.data ||
        operand->selection != USH_DXBC_SELECT_MASK)
        return true;
    const signature_map *map = &self->maps[which];
    uint64_t number = operand->indices[operand->index_count - 1].value;
    if (number >= SIGNATURE_REGISTERS)
        return true;
    const uint16_t *row_numbers = map->rows[which == OUTPUTS ? self->stream : 0][number];
    if (which == INPUTS) {
        self->declared_inputs |= 1U << number;
        self->unlisted_inputs |=
            (uint32_t) !(row_numbers[0] | row_numbers[1] | row_numbers[2] | row_numbers[3]) << number;
    }
    for (uint32_t left = operand->components & 15U; left; left &= left - 1) {
        uint32_t row_number = row_numbers[lowest_bit(left)];
        const ush_signature_row *row = row_number ? map->signature.rows[row_number - 1] : NULL;
        if (row && !system_values_agree(self, which, declared, row->system_value))
            return INCONSISTENT(self->job, instruction->head.offset,
                                "%.4s declares register %u as %s, but %.4s has %.64s there, which is %s",
                                self->program, (unsigned)number, value_name(declared), part_name(map->part),
                                row->semantic, value_name(row->system_value));
    }
    return true;
}

/* An edit may add an input, or stop reading one. But a program that reads other registers in place of the
 * signature's is not the one that the signature describes. */
static bool check_inputs(const declaration_checker *self) {
    const signature_map *map = &self->maps[INPUTS];
    for (uint32_t i = 0; self->unlisted_inputs && i < map->signature.row_count; i++) {
        const ush_signature_row *row = map->signature.rows[i];
        if (row->access_mask & row->mask && row->register_index < SIGNATURE_REGISTERS &&
            !(self->declared_inputs >> row->register_index & 1))
            return INCONSISTENT(
                self->job, map->part.origin,
                "%.4s declares the input v%u, which %.4s lacks, and not v%u, which %.4s says is read",
                self->program, (unsigned)lowest_bit(self->unlisted_inputs), part_name(map->part),
                row->register_index, part_name(map->part));
    }
    return true;
}

static bool check_signatures(job *work, const container *box, ush_dxbc_walker *walker) {
    declaration_checker self = {
        .job = work, .program = part_name(ushi_dxbc_program(box)), .kind = walker->kind};
    if (!ushi_dxbc_map_signatures(work, box, walker->kind, self.maps))
        return false;
    dxbc_instruction instruction;
    while (!work->status && ushi_dxbc_next(walker, &instruction)) {
        const ush_dxbc_instruction *head = &instruction.head;
        if (head->instruction_class == USH_DXBC_CLASS_PHASE)
            self.in_patch_phase = starts_patch_phase(head->opcode);
        else if (head->opcode == DXBC_OP_DCL_STREAM)
            self.stream = (uint32_t)(instruction.operands[0].indices[0].value % STREAM_COUNT);
        else if (head->instruction_class == USH_DXBC_CLASS_DECLARATION)
            check_declaration(&self, &instruction);
        else if (head->instruction_class != USH_DXBC_CLASS_CUSTOM_DATA && self.kind != SHADER_HULL)
            break; /* Only a hull shader declares more after its code has begun. */
    }
    return !work->status && check_inputs(&self);
}

/* A library's function has no stage, so neither has its level-9 program. */
static bool check_level9(job *work, const container *box, uint32_t kind) {
    for (size_t i = 0; kind <= SHADER_COMPUTE && i < COUNT_OF(ushi_level9_part_names) && !work->status; i++) {
        view part = ushi_container_find(box, ushi_level9_part_names[i]);
        if (!part.data)
            continue;
        uint32_t version = view_u32(part, view_u32(part, LEVEL9_CODE_OFFSET_AT));
        uint32_t own = version >> 16 == D3D9_VERTEX ? SHADER_VERTEX : SHADER_PIXEL;
        if (own != kind)
            INCONSISTENT(work, part.origin, "%s holds a %s shader, but %.4s holds a %s shader",
                         ushi_level9_part_names[i], ushi_shader_kind_name(own),
                         part_name(ushi_dxbc_program(box)), ushi_shader_kind_name(kind));
    }
    return !work->status;
}

bool ushi_dxbc_verify(job *work, view bytes) {
    container box;
    ush_dxbc_walker walker;
    if (!ushi_container_open(work, bytes, &box))
        return false;
    view program = ushi_dxbc_program(&box);
    return !program.data ||
           (ushi_dxbc_check_listing(work, &box) && ushi_container_check_agreement(work, &box, program) &&
            ushi_dxbc_begin(work, &box, &walker) && check_level9(work, &box, walker.kind) &&
            check_signatures(work, &box, &walker));
}
