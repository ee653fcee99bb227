/* Puts an assembled program into the original's container, and sees to the parts that describe it. */
#include "base/number.h"
#include "dxbc/assembler.h"

enum { STATISTICS_INSTRUCTIONS_AT = 0, STATISTICS_TEMPS_AT = 4, STATISTICS_LEAST_SIZE = 8 };

typedef struct census {
    uint32_t instructions, temps;
    key_map literals; /* How often each word is one, less one. */
} census;

static uint32_t occurrences(const census *counted, uint32_t bits) {
    return ushi_key_map_get(&counted->literals, bits) + 1;
}

static void count_literal(job *work, uint32_t bits, census *counted) {
    ushi_key_map_set(&counted->literals, &work->scratch, bits, occurrences(counted, bits));
}

static void count_instruction(job *work, const dxbc_instruction *instruction, census *counted) {
    const ush_dxbc_instruction *head = &instruction->head;
    counted->instructions += head->instruction_class != USH_DXBC_CLASS_DECLARATION &&
                             head->instruction_class != USH_DXBC_CLASS_CUSTOM_DATA &&
                             head->instruction_class != USH_DXBC_CLASS_PHASE;
    if (head->opcode == DXBC_OP_DCL_TEMPS)
        counted->temps = MAX(counted->temps, dxbc_trailing(instruction, 0));
    if (head->opcode == DXBC_OP_CUSTOMDATA && head->controls == DXBC_DATA_CONSTANTS)
        for (uint32_t i = head->first_trailing; i < head->word_count; i++)
            count_literal(work, dxbc_word(instruction, i), counted);
    for (uint32_t i = 0; i < MIN(head->operand_count, DXBC_MAX_OPERANDS); i++) {
        const ush_dxbc_operand *operand = &instruction->operands[i];
        for (uint32_t j = 0; operand->type == USH_DXBC_OPERAND_IMMEDIATE32 && j < operand->value_count; j++)
            count_literal(work, operand->values[j], counted);
    }
}

static bool take_census(job *work, const container *box, census *counted) {
    ush_dxbc_walker walker;
    dxbc_instruction instruction;
    *counted = (census){0};
    if (!ushi_dxbc_begin(work, box, &walker))
        return false;
    while (!work->status && ushi_dxbc_next(&walker, &instruction))
        count_instruction(work, &instruction, counted);
    return ushi_dxbc_end(work, &walker);
}

/* What a float becomes by way of `%f`. From 16 up, six decimals lose nothing. */
static uint32_t through_six_decimals(uint32_t bits) {
    enum { LEAST_NORMAL = 0x00800000, SIXTEEN = 0x41800000 };
    uint32_t magnitude = bits & INT32_MAX;
    if (magnitude < LEAST_NORMAL || magnitude >= SIXTEEN)
        return bits;
    uint32_t millionths = (uint32_t)((double)float_from_bits(magnitude) * 1e6 + 0.5);
    return float_bits((float)(millionths / 1e6)) | (bits - magnitude);
}

/* The sign of a listing that was not exact: a literal has gone, and its rounding has come. */
static void warn_of_rounding(job *work, const census *before, const census *after) {
    for (uint32_t i = 0; i < before->literals.entries.count; i++) {
        uint32_t bits = (uint32_t)before->literals.entries.items[i].key, rounded = through_six_decimals(bits);
        if (occurrences(after, bits) || occurrences(after, rounded) <= occurrences(before, rounded))
            continue;
        char number[NUMBER_ROOM];
        *ushi_put_general(number, double_from_bits(widen_float(bits)), 9) = 0;
        ushi_warn(work, USH_NO_OFFSET,
                  "the original's %s is now rounded to six decimals; edit the listing of dis --exact to keep "
                  "every bit",
                  number);
        return;
    }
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

static bool is_same_program(view old, view program) {
    return old.size >= program.size && memcmp(old.data, program.data, program.size) == 0;
}

bool ushi_dxbc_assemble_like(assembler *self, const container *original, view *written) {
    job *work = self->job;
    part_list parts = {0};
    census before, after;
    container edited;
    view text = work->source;
    work->source = (view){0};
    if (!ushi_parts_list(work, original, &parts))
        return false;
    if (is_same_program(ushi_dxbc_program(original), words_from(&self->out, 0)))
        return ushi_container_write(work, &parts, written);
    /* The new program is counted in a container, which is written again once STAT has the counts. */
    if (!ushi_dxbc_store_program(&self->out, original, &parts) ||
        !ushi_container_write(work, &parts, written) || !ushi_container_open(work, *written, &edited) ||
        !take_census(work, original, &before) || !take_census(work, &edited, &after) ||
        !ushi_dxbc_check_declarations(self, text, original, &edited))
        return false;
    warn_of_twins(work, &parts);
    warn_of_rounding(work, &before, &after);
    return update_statistics(work, &before, &after, &parts) && ushi_container_write(work, &parts, written);
}
