/* A location says that a register holds a piece of a variable over a range of code, which may have gaps.
 * fxc's listing shows it on the instruction after which it starts to hold, as in "r0.x <- light.color.x". */
#include "dxbc/debug/spdb.h"

enum { VARIABLE_NAME_AT = 6 };
enum { LOCATION_FLAGS_AT = 2, LOCATION_OFFSET_AT = 4, LOCATION_START_AT = 8, LOCATION_LENGTH_AT = 14 };
enum { LOCATION_GAPS_AT = 16, INDEX_COUNT_MASK = 3, IS_MEMBER = 4, REGISTER_SIZE = 16 };

typedef struct location {
    view symbol, gaps;
    uint32_t type, index_count;
    uint32_t byte, vertex; /* The two indices. Some registers have a plain number in place of the byte. */
    debug_note note;       /* Its words are written when they are first needed. */
} location;

static bool is_named_whole(uint32_t type) {
    return type == USH_DXBC_OPERAND_INDEXABLE_TEMP || type == USH_DXBC_OPERAND_STREAM ||
           type == USH_DXBC_OPERAND_UAV || type == USH_DXBC_OPERAND_RESOURCE ||
           type == USH_DXBC_OPERAND_SAMPLER || type == USH_DXBC_OPERAND_SHARED_MEMORY;
}

static void name_register(dxbc_debug *debug, const location *where) {
    const dxbc_register *kind = &ushi_dxbc_registers[where->type];
    char *at =
        put_string(text_reserve(&debug->pool),
                   dxbc_has_ranges(&debug->program) && kind->range_name[0] ? kind->range_name : kind->name);
    if (where->index_count && is_named_whole(where->type)) {
        at = put_unsigned(at, where->byte);
    } else if (where->index_count) {
        /* A register with no number, such as vThreadID, lies before byte 0. */
        if (where->index_count > 1)
            at =
                PUT_LITERAL(put_unsigned(PUT_LITERAL(put_unsigned(PUT_LITERAL(at, "["), where->vertex), "]["),
                                         where->byte / REGISTER_SIZE),
                            "]");
        else if (where->byte <= INT32_MAX)
            at = put_unsigned(at, where->byte / REGISTER_SIZE);
        *at++ = '.';
        *at++ = "xyzw"[where->byte / 4 % 4];
    }
    debug->pool.at = at;
}

static debug_note note_of(spdb_reader *self, location *where) {
    dxbc_debug *debug = self->debug;
    if (where->note.words.data)
        return where->note;
    name_register(debug, where);
    TEXT_LITERAL(&debug->pool, " <- ");
    note_name(debug, ushi_one_line_name(view_after(self->variable, VARIABLE_NAME_AT)));
    if (view_u16(where->symbol, LOCATION_FLAGS_AT) & IS_MEMBER)
        where->note.fault = ushi_spdb_name_member(self, view_u32(self->variable, 0),
                                                  view_u16(where->symbol, LOCATION_OFFSET_AT));
    where->note.words = text_take(&debug->pool);
    spend_debug_steps(debug, where->note.words.length);
    return where->note;
}

static bool note_start(spdb_reader *self, location *where, uint64_t start) {
    dxbc_debug *debug = self->debug;
    const spdb_scope *scope = &self->scopes.items[self->scopes.count - 1];
    uint32_t next = ushi_debug_instruction_from(debug, start);
    if (!next) {
        uint64_t row =
            (uint64_t)where->type << 56 ^ (uint64_t)where->vertex << 28 ^ where->byte / REGISTER_SIZE;
        return start < scope->start || start >= scope->end ||
               VECTOR_PUSH(&debug->reading.scratch, &self->initial,
                           ((initial_location){note_of(self, where), row}));
    }
    debug_instruction *before = &debug->instructions.items[next - 1];
    return before->end != start || before->offset < scope->start || before->offset >= scope->end ||
           ushi_add_debug_note(debug, &before->notes, note_of(self, where));
}

/* The gaps are pairs of a start and a length. The indices follow them. */
bool ushi_spdb_read_location(spdb_reader *self, view symbol) {
    location where = {.symbol = symbol,
                      .gaps = view_after(symbol, LOCATION_GAPS_AT),
                      .type = view_u16(symbol, 0),
                      .index_count = view_u16(symbol, LOCATION_FLAGS_AT) & INDEX_COUNT_MASK};
    size_t indices_size = (size_t)where.index_count * 4;
    if (!view_holds(symbol, LOCATION_GAPS_AT, indices_size) || where.type >= DXBC_OPERAND_TYPE_COUNT)
        return ushi_pdb_damaged(&self->pdb, "location of a variable");
    view indices = view_after(where.gaps, where.gaps.size - indices_size);
    where.gaps.size -= indices_size;
    where.byte = view_u32(indices, 0);
    where.vertex = view_u32(indices, 4);
    if (where.type == USH_DXBC_OPERAND_INPUT &&
        where.byte / REGISTER_SIZE < COUNT_OF(self->debug->input_masks))
        self->debug->input_masks[where.byte / REGISTER_SIZE] |= (uint8_t)(1U << where.byte / 4 % 4);
    uint64_t start = view_u32(symbol, LOCATION_START_AT);
    if (!note_start(self, &where, start))
        return false;
    for (size_t at = 0; at + 4 <= where.gaps.size; at += 4) {
        uint32_t resumed = view_u16(where.gaps, at) + view_u16(where.gaps, at + 2);
        if (resumed < view_u16(symbol, LOCATION_LENGTH_AT) && !note_start(self, &where, start + resumed))
            return false;
    }
    return true;
}

/* So an inlined call's come before its caller's. */
bool ushi_spdb_close_variables(spdb_reader *self) {
    uint32_t first = self->scopes.items[self->scopes.count - 1].first_initial;
    debug_notes *list = &self->debug->initial_notes;
    for (uint32_t i = first; i < self->initial.count; i++) {
        initial_location *initial = &self->initial.items[i];
        initial->note.starts_row = list->first == USH_NONE || initial->row != self->last_row;
        self->last_row = initial->row;
        if (!ushi_add_debug_note(self->debug, list, initial->note))
            return false;
    }
    self->initial.count = first;
    return true;
}
