#include "dxbc/debug/debug.h"

/* Inlining makes a few bytes describe many instructions, once for each level of calls. */
enum { STEPS_FOR_EACH_BYTE = 64 };

uint32_t ushi_debug_instruction_from(const dxbc_debug *debug, uint64_t offset) {
    uint32_t low = 0;
    for (uint32_t high = debug->instructions.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (debug->instructions.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t ushi_add_debug_place(dxbc_debug *debug, debug_place place) {
    return spend_debug_steps(debug, sizeof place) &&
                   VECTOR_PUSH(&debug->reading.scratch, &debug->places, place)
               ? debug->places.count - 1
               : USH_NONE;
}

bool ushi_add_debug_note(dxbc_debug *debug, debug_notes *list, debug_note note) {
    uint32_t index = debug->notes.count;
    /* fxc gives up on a list at its first fault. */
    if (list->last != USH_NONE && debug->notes.items[list->last].fault)
        return true;
    note.next = USH_NONE;
    if (!spend_debug_steps(debug, note.words.length) ||
        !VECTOR_PUSH(&debug->reading.scratch, &debug->notes, note))
        return false;
    *(list->last == USH_NONE ? &list->first : &debug->notes.items[list->last].next) = index;
    list->last = index;
    return true;
}

span ushi_one_line_name(view bytes) {
    size_t length = 0;
    for (uint32_t c; length < LONGEST_DEBUG_NAME && (c = view_u8(bytes, length)) && c != '\n' && c != '\r';)
        length++;
    return (span){length ? (const char *)bytes.data : "", length};
}

static bool list_instructions(job *work, dxbc_debug *debug) {
    ush_dxbc_walker walker = debug->program;
    dxbc_instruction inst;
    while (ushi_dxbc_next(&walker, &inst)) {
        const ush_dxbc_instruction *head = &inst.head;
        if (!dxbc_is_code(head) || head->instruction_class == USH_DXBC_CLASS_PHASE)
            continue;
        uint32_t offset = (uint32_t)(head->offset - walker.state.origin);
        bool starts_body = head->opcode == DXBC_OP_LABEL && head->operand_count &&
                           inst.operands[0].type == USH_DXBC_OPERAND_FUNCTION_BODY;
        debug_instruction added = {offset,   offset + head->word_count * 4, head->opcode, starts_body,
                                   USH_NONE, {USH_NONE, USH_NONE}};
        if (!VECTOR_PUSH(&debug->reading.scratch, &debug->instructions, added))
            return false;
    }
    return ushi_dxbc_end(work, &walker);
}

bool ushi_dxbc_read_debug(job *work, dxbc_debug *debug) {
    job *reading = &debug->reading;
    ushi_job_begin_within(reading, work, work->options, &debug->fault);
    debug->initial_notes = (debug_notes){USH_NONE, USH_NONE};
    debug->budget =
        make_budget(reading, debug->part.origin,
                    ((uint64_t)debug->part.size + debug->program.state.size) * STEPS_FOR_EACH_BYTE);
    bool is_read = list_instructions(work, debug) &&
                   (!debug->wants_variables || ushi_text_open_pool(&debug->pool, &reading->scratch, 0)) &&
                   (debug->is_sdbg ? ushi_dxbc_read_sdbg : ushi_dxbc_read_spdb)(debug) && !reading->status;
    if (reading->status == USH_ERROR_MEMORY || debug->fault.limit == USH_LIMIT_MEMORY)
        ushi_fail_as(work, &debug->fault);
    return is_read;
}
