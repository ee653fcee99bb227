/* Puts an assembled program into a new container or the original's, and updates or checks the other parts. */
#include "dxbc/assemble/assembler.h"
#include "dxbc/level9/level9.h"

enum { STATISTICS_INSTRUCTIONS_AT = 0, STATISTICS_TEMPS_AT = 4, STATISTICS_MIN_SIZE = 8 };

typedef struct program_counts {
    uint32_t instructions, temps;
} program_counts;

static program_counts count_program(ush_dxbc_walker program) {
    program_counts counts = {0};
    dxbc_instruction instruction;
    while (ushi_dxbc_next(&program, &instruction)) {
        ush_dxbc_class kind = instruction.head.instruction_class;
        counts.instructions += kind != USH_DXBC_CLASS_DECLARATION && kind != USH_DXBC_CLASS_CUSTOM_DATA &&
                               kind != USH_DXBC_CLASS_PHASE;
        if (instruction.head.opcode == DXBC_OP_DCL_TEMPS)
            counts.temps = MAX(counts.temps, dxbc_trailing(&instruction, 0));
    }
    return counts;
}

/* The instruction count moves by the difference, so that what fxc chose to count still holds. */
static bool update_statistics(job *work, program_counts before, program_counts after, part_list *parts) {
    named_part *part = ushi_parts_find(parts, "STAT");
    if (!part || part->bytes.size < STATISTICS_MIN_SIZE)
        return true;
    uint8_t *bytes = ushi_dxbc_copy_part(work, part);
    if (!bytes)
        return false;
    uint64_t count = (uint64_t)load32(bytes + STATISTICS_INSTRUCTIONS_AT) + after.instructions;
    store32(bytes + STATISTICS_INSTRUCTIONS_AT, (uint32_t)(count - MIN(count, before.instructions)));
    if (after.temps != before.temps)
        store32(bytes + STATISTICS_TEMPS_AT, after.temps);
    return true;
}

static void warn_of_level9(job *work, const part_list *parts) {
    for (size_t i = 0; i < COUNT_OF(ushi_level9_part_names); i++)
        if (ushi_parts_find(parts, ushi_level9_part_names[i]))
            ushi_warn(
                work, USH_NO_OFFSET,
                "the level-9 program in %s lacks this edit; change it too, or drop it with part remove %s",
                ushi_level9_part_names[i], ushi_level9_part_names[i]);
}

static bool is_same_program(const assembler *self, const container *original) {
    view old = ushi_dxbc_program(original), program = words_from(&self->out, 0);
    return old.size >= program.size && memcmp(old.data, program.data, program.size) == 0;
}

static bool write_checked(assembler *self, const part_list *parts, const container *original, view *written) {
    job *work = self->job;
    container result;
    view listing = work->source;
    work->source = (view){0};
    return ushi_container_write(work, parts, written) && ushi_container_open(work, *written, &result) &&
           ushi_dxbc_check_declarations(self, listing, original, &result);
}

static bool write_edit(assembler *self, const container *original, view *written) {
    job *work = self->job;
    part_list parts = {0};
    ush_dxbc_walker walker;
    if (!ushi_dxbc_begin(work, original, &walker) ||
        (!is_same_program(self, original) && !ushi_dxbc_restore_bits(self, walker)))
        return false;
    bool is_edited = !is_same_program(self, original);
    if (is_edited && !ushi_dxbc_check_consistency(self, &walker))
        return false;
    view listing = work->source;
    work->source = (view){0};
    if (!ushi_parts_list(work, original, &parts))
        return false;
    work->source = listing;
    if (!ushi_dxbc_assemble_tables(self, original, &parts))
        return false;
    if (!is_edited && !self->has_new_signature) {
        work->source = (view){0};
        return ushi_container_write(work, &parts, written);
    }
    if (is_edited &&
        !(ushi_dxbc_store_program(&self->out, original, &parts) &&
          update_statistics(work, count_program(walker), count_program(assembled_program(self)), &parts)))
        return false;
    if (!write_checked(self, &parts, original, written))
        return false;
    if (is_edited && !self->has_level9_edit)
        warn_of_level9(work, &parts);
    return true;
}

bool ushi_dxbc_write_container(assembler *self, const container *original, view *written) {
    part_list parts = {0};
    if (original)
        return write_edit(self, original, written);
    return ushi_dxbc_assemble_tables(self, NULL, &parts) && ushi_dxbc_check_consistency(self, NULL) &&
           write_checked(self, &parts, NULL, written);
}
