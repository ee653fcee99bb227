/* Puts an assembled program into the original's container, and sees to the parts that describe it. */
#include "base/number.h"
#include "dxbc/assembler.h"

#include <float.h>

enum { STATISTICS_INSTRUCTIONS_AT = 0, STATISTICS_TEMPS_AT = 4, STATISTICS_LEAST_SIZE = 8 };

typedef struct census {
    uint32_t instructions, temps;
    key_map floats, doubles; /* How often each literal occurs, less one, by its bits as a double. */
} census;

static uint32_t occurrences(const key_map *literals, uint64_t bits) {
    return ushi_key_map_get(literals, bits) + 1;
}

static void count_literal(job *work, uint64_t bits, key_map *literals) {
    ushi_key_map_set(literals, &work->scratch, bits, occurrences(literals, bits));
}

static void count_values(job *work, const ush_dxbc_operand *operand, census *counted) {
    for (uint32_t i = 0; i < operand->value_count; i++) {
        if (operand->type == USH_DXBC_OPERAND_IMMEDIATE32)
            count_literal(work, widen_float(operand->values[i]), &counted->floats);
        else if (i % 2)
            count_literal(work, (uint64_t)operand->values[i] << 32 | operand->values[i - 1],
                          &counted->doubles);
    }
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
            count_literal(work, widen_float(dxbc_word(instruction, i)), &counted->floats);
    for (uint32_t i = 0; i < MIN(head->operand_count, DXBC_MAX_OPERANDS); i++)
        count_values(work, &instruction->operands[i], counted);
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

/* What a literal becomes by way of `%f`. Tiny ones are small integers, and large ones lose nothing. */
static uint64_t through_six_decimals(uint64_t bits, bool is_float) {
    uint64_t sign = bits & UINT64_C(1) << 63;
    double magnitude = double_from_bits(bits - sign);
    if (!(magnitude >= FLT_MIN && magnitude < 1e9))
        return bits;
    double rounded = (double)(uint64_t)(magnitude * 1e6 + 0.5) / 1e6;
    return sign | (is_float ? widen_float(float_bits((float)rounded)) : double_bits(rounded));
}

/* The sign of a listing that was not exact: a literal has gone, and its rounding has come. */
static bool warn_of_rounding(job *work, const key_map *before, const key_map *after, bool is_float) {
    for (uint32_t i = 0; i < before->entries.count; i++) {
        uint64_t bits = before->entries.items[i].key, rounded = through_six_decimals(bits, is_float);
        if (occurrences(after, bits) >= occurrences(before, bits) ||
            occurrences(after, rounded) <= occurrences(before, rounded))
            continue;
        char number[NUMBER_ROOM];
        *ushi_put_general(number, double_from_bits(bits), is_float ? 9 : 17) = 0;
        ushi_warn(work, USH_NO_OFFSET,
                  "the original's %s is now rounded to six decimals; edit the listing of dis --exact to keep "
                  "every bit",
                  number);
        return true;
    }
    return false;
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
    if (!warn_of_rounding(work, &before.floats, &after.floats, true))
        warn_of_rounding(work, &before.doubles, &after.doubles, false);
    return update_statistics(work, &before, &after, &parts) && ushi_container_write(work, &parts, written);
}
