/* SDBG has a record for each instruction, with a token for its line and the scopes that it lies in. */
#include "dxbc/debug/sdbg.h"

enum { OPCODE_AT = 4, TOKEN_AT = 372, CALL_DEPTH_AT = 376, SCOPE_COUNT_AT = 380, SCOPES_AT = 384 };
enum { TOKEN_LINE_AT = 4, TOKEN_COLUMN_AT = 8, SCOPE_NAME_AT = 4, SCOPE_OF_FUNCTION = 4 };
enum { SKIPS_OPTIMIZATION = 4 };

typedef struct sdbg_reader {
    dxbc_debug *debug;
    sdbg_part part;
    u32_vector calls; /* The places of the calls that are being inlined, the outermost first. */
} sdbg_reader;

static span name_in_record(const sdbg_part *part, view record, size_t at) {
    return ushi_one_line_name(ushi_sdbg_text(part, view_u32(record, at), view_u32(record, at + 4)));
}

/* The scopes go from the innermost block to the globals. */
static span find_function(sdbg_reader *self, view record) {
    view numbers = view_after(self->part.numbers, view_u32(record, SCOPES_AT));
    size_t count = MIN(view_u32(record, SCOPE_COUNT_AT), numbers.size / 4);
    for (size_t i = 0; i < count && spend_debug_steps(self->debug, 1); i++) {
        view scope = ushi_sdbg_record(&self->part, SDBG_SCOPES, view_u32(numbers, i * 4));
        if (view_u32(scope, 0) == SCOPE_OF_FUNCTION)
            return name_in_record(&self->part, scope, SCOPE_NAME_AT);
    }
    return (span){0};
}

/* SDBG gives only how deep in calls an instruction is. Without optimization, a nop stands at each call. The
 * arguments follow it, already at the callee's depth but still in the caller's function. */
static uint32_t find_caller(sdbg_reader *self, uint32_t depth, span function) {
    const debug_place *places = self->debug->places.items;
    if (depth > self->calls.count)
        return USH_NONE;
    self->calls.count = depth;
    while (depth && same_name(places[self->calls.items[depth - 1]].function, function) &&
           spend_debug_steps(self->debug, 1 + function.length / 16))
        depth--;
    return depth ? self->calls.items[depth - 1] : USH_NONE;
}

static bool read_instruction(sdbg_reader *self, view record, debug_instruction *inst) {
    dxbc_debug *debug = self->debug;
    uint32_t token_index = view_u32(record, TOKEN_AT), depth = view_u32(record, CALL_DEPTH_AT);
    if (token_index == USH_NONE)
        return true;
    view token = ushi_sdbg_record(&self->part, SDBG_TOKENS, token_index);
    if (view_u32(token, 0) == USH_NONE)
        return true;
    debug_place place = {
        .file = name_in_record(&self->part, ushi_sdbg_record(&self->part, SDBG_FILES, view_u32(token, 0)), 0),
        .function = find_function(self, record),
        .line = view_u32(token, TOKEN_LINE_AT),
        .column = view_u32(token, TOKEN_COLUMN_AT) + 1};
    place.caller = find_caller(self, depth, place.function);
    inst->place = ushi_add_debug_place(debug, place);
    bool is_call = inst->opcode == DXBC_OP_NOP && depth == self->calls.count &&
                   view_u32(debug->part, SDBG_FLAGS_AT) & SKIPS_OPTIMIZATION;
    return inst->place != USH_NONE &&
           (!is_call || (within_nesting_limit(&debug->reading, depth, record.origin, "inlined calls") &&
                         VECTOR_PUSH(&debug->reading.scratch, &self->calls, inst->place)));
}

bool ushi_dxbc_read_sdbg(dxbc_debug *debug) {
    sdbg_reader self = {.debug = debug};
    job *work = &debug->reading;
    if (!ushi_sdbg_open(work, debug->part, &self.part))
        return false;
    uint32_t count = ushi_sdbg_count(&self.part, SDBG_INSTRUCTIONS);
    if (count != debug->instructions.count)
        return FAIL(work, USH_ERROR_INCONSISTENT, debug->part.origin,
                    "it describes %u instructions, and the program has %u", count, debug->instructions.count);
    debug->entry_point =
        ushi_one_line_name(view_after(self.part.strings, view_u32(debug->part, SDBG_ENTRY_POINT_AT)));
    for (uint32_t i = 0; i < count; i++) {
        view record = ushi_sdbg_record(&self.part, SDBG_INSTRUCTIONS, i);
        debug_instruction *inst = &debug->instructions.items[i];
        if (view_u32(record, OPCODE_AT) != inst->opcode)
            return FAIL(work, USH_ERROR_INCONSISTENT, record.origin, "it gives instruction %u another opcode",
                        i);
        if (!read_instruction(&self, record, inst) ||
            (debug->wants_variables && !ushi_sdbg_note_variables(debug, &self.part, record, &inst->notes)))
            return false;
    }
    return true;
}
