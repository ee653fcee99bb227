#include "dxbc/code/positions.h"

#include "dxbc/debug/debug.h"

static const char *keep_name(code_builder *builder, span name) {
    return name.data ? ushi_code_string(builder, name.data, name.length) : NULL;
}

/* Neighbours mostly have the same names, and often the same place. A caller comes before its callees. */
static const ush_source_position **keep_places(code_builder *builder, const dxbc_debug *debug) {
    const ush_source_position **kept =
        ARENA_ARRAY(&builder->job->scratch, const ush_source_position *, debug->places.count);
    ush_source_position position = {0};
    for (uint32_t i = 0; kept && i < debug->places.count; i++) {
        const debug_place *place = &debug->places.items[i];
        ush_source_position last = position;
        if (!i || place->file.data != place[-1].file.data || place->file.length != place[-1].file.length)
            position.file = keep_name(builder, place->file);
        if (!i || !same_name(place->function, place[-1].function))
            position.function = keep_name(builder, place->function);
        position.line = place->line;
        position.column = place->column;
        position.inlined_at = place->caller == USH_NONE ? NULL : kept[place->caller];
        bool is_same = i && position.file == last.file && position.function == last.function &&
                       position.line == last.line && position.column == last.column &&
                       position.inlined_at == last.inlined_at;
        kept[i] = !place->line ? NULL : is_same ? kept[i - 1] : ushi_add_source_position(builder, &position);
    }
    return kept;
}

/* The builder and the debug info count the same instructions. */
static void copy_positions(code_builder *builder, const dxbc_debug *debug) {
    const ush_source_position **kept = keep_places(builder, debug);
    for (uint32_t i = 0; kept && i < MIN(builder->instructions.count, debug->instructions.count); i++) {
        uint32_t place = debug->instructions.items[i].place;
        ((ush_instruction *)builder->instructions.items[i])->source = place == USH_NONE ? NULL : kept[place];
    }
    /* Its name stays "main", as in a stripped twin. */
    ush_function *entry = builder->function;
    if (entry && entry->is_entry_point && debug->entry_point.length)
        entry->alias = keep_name(builder, debug->entry_point);
}

bool ushi_dxbc_add_positions(code_builder *builder, const container *box) {
    job *work = builder->job;
    dxbc_debug debug = {0};
    debug.part = find_debug_part(box, &debug.is_sdbg);
    if (!debug.part.data || !ushi_dxbc_begin(work, box, &debug.program))
        return !work->status;
    /* A listing is still of use without lines, and gives its own warning. */
    if (ushi_dxbc_read_debug(work, &debug))
        copy_positions(builder, &debug);
    else if (!builder->wants_lines && debug.fault.status == USH_ERROR_LIMIT)
        ushi_fail_as(work, &debug.fault);
    else if (!builder->wants_lines)
        ushi_fail(work, debug.fault.status, debug.fault.offset, "cannot use the debug info in %s: %s",
                  debug.is_sdbg ? "SDBG" : "SPDB", debug.fault.message);
    close_debug(&debug);
    return !work->status;
}
