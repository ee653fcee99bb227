/* Puts an assembled program into the original's container, and sees to the parts that describe it. */
#include "dxbc/assemble/assembler.h"
#include "dxbc/verify/consistency.h"

enum { STATISTICS_INSTRUCTIONS_AT = 0, STATISTICS_TEMPS_AT = 4, STATISTICS_LEAST_SIZE = 8 };

typedef struct census {
    uint32_t instructions, temps;
} census;

static void count_instruction(const dxbc_instruction *instruction, census *counted) {
    const ush_dxbc_instruction *head = &instruction->head;
    counted->instructions += head->instruction_class != USH_DXBC_CLASS_DECLARATION &&
                             head->instruction_class != USH_DXBC_CLASS_CUSTOM_DATA &&
                             head->instruction_class != USH_DXBC_CLASS_PHASE;
    if (head->opcode == DXBC_OP_DCL_TEMPS)
        counted->temps = MAX(counted->temps, dxbc_trailing(instruction, 0));
}

static bool take_census(job *work, const container *box, census *counted) {
    ush_dxbc_walker walker;
    dxbc_instruction instruction;
    *counted = (census){0};
    if (!ushi_dxbc_begin(work, box, &walker))
        return false;
    while (!work->status && ushi_dxbc_next(&walker, &instruction))
        count_instruction(&instruction, counted);
    return ushi_dxbc_end(work, &walker);
}

/* The instruction count moves by the difference, so that what fxc chose to count still holds. */
static bool update_statistics(job *work, const census *before, const census *after, part_list *parts) {
    named_part *part = ushi_parts_find(parts, "STAT");
    if (!part || part->bytes.size < STATISTICS_LEAST_SIZE)
        return true;
    uint8_t *bytes = ushi_dxbc_own_part(work, part);
    if (!bytes)
        return false;
    uint64_t count = (uint64_t)load32(bytes + STATISTICS_INSTRUCTIONS_AT) + after->instructions;
    store32(bytes + STATISTICS_INSTRUCTIONS_AT, (uint32_t)(count - MIN(count, before->instructions)));
    if (after->temps != before->temps)
        store32(bytes + STATISTICS_TEMPS_AT, after->temps);
    return true;
}

static void warn_of_twins(job *work, const part_list *parts) {
    static const char twins[][5] = {"Aon9", "XNAS", "XNAP"};
    for (size_t i = 0; i < COUNT_OF(twins); i++)
        if (ushi_parts_find(parts, twins[i]))
            ushi_warn(
                work, USH_NO_OFFSET,
                "the level-9 program in %s is not assembled, so it lacks this edit; part remove %s drops it",
                twins[i], twins[i]);
}

static bool is_same_program(const assembler *self, const container *original) {
    view old = ushi_dxbc_program(original), program = words_from(&self->out, 0);
    return old.size >= program.size && memcmp(old.data, program.data, program.size) == 0;
}

bool ushi_dxbc_assemble_like(assembler *self, const container *original, view *written) {
    job *work = self->job;
    part_list parts = {0};
    census before, after;
    container edited;
    ush_dxbc_walker walker;
    if (!ushi_dxbc_begin(work, original, &walker) ||
        (!is_same_program(self, original) && !ushi_dxbc_restore_bits(self, walker)))
        return false;
    bool is_edited = !is_same_program(self, original);
    if (is_edited &&
        !ushi_dxbc_check_consistency(work, walker_over(self, words_from(&self->out, LENGTH_WORD + 1)),
                                     &walker, self->places.items))
        return false;
    view text = work->source;
    work->source = (view){0};
    if (!ushi_parts_list(work, original, &parts))
        return false;
    if (!is_edited)
        return ushi_container_write(work, &parts, written);
    /* The new program is counted in a container, which is written again once STAT has the counts. */
    if (!ushi_dxbc_store_program(&self->out, original, &parts) ||
        !ushi_container_write(work, &parts, written) || !ushi_container_open(work, *written, &edited) ||
        !take_census(work, original, &before) || !take_census(work, &edited, &after) ||
        !ushi_dxbc_check_declarations(self, text, original, &edited))
        return false;
    warn_of_twins(work, &parts);
    return update_statistics(work, &before, &after, &parts) && ushi_container_write(work, &parts, written);
}
