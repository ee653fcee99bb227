/* Walks a PDB's symbols: the entry point, the calls that are inlined in it, and the variables of each. */
#include "dxbc/debug/spdb.h"

enum { TYPES_STREAM = 2, FUNCTIONS_STREAM = 4, RECORDS_START_AT = 4 };
enum { PROCEDURE_START_AT = 28, PROCEDURE_NAME_AT = 35 };
enum {
    SYMBOL_END = 0x0006,
    SYMBOL_PROCEDURE = 0x1110,
    SYMBOL_VARIABLE = 0x113e,
    SYMBOL_INLINE_SITE = 0x114d,
    SYMBOL_INLINE_SITE_END = 0x114e,
    SYMBOL_LOCATION = 0x1150
};

static bool read_records(spdb_reader *self, uint32_t stream, record_table *records) {
    view rest;
    if (!pdb_read_stream(&self->pdb, stream, &rest))
        return false;
    rest = view_after(rest, view_u32(rest, RECORDS_START_AT));
    for (pdb_record record; ushi_pdb_next_record(&self->pdb, &rest, &record);)
        (void)VECTOR_PUSH(&self->pdb.job->scratch, records, record);
    return !self->pdb.job->status;
}

static bool open_scope(spdb_reader *self, spdb_scope scope) {
    job *work = self->pdb.job;
    scope.first_initial = self->initial.count;
    return within_nesting_limit(work, self->scopes.count, self->debug->part.origin, "inlined calls") &&
           VECTOR_PUSH(&work->scratch, &self->scopes, scope);
}

static bool read_scoped_symbol(spdb_reader *self, pdb_record symbol) {
    spdb_scope scope;
    switch (symbol.kind) {
    case SYMBOL_INLINE_SITE:
        return ushi_spdb_read_inline_site(self, symbol.fields, &scope) && open_scope(self, scope);
    case SYMBOL_VARIABLE: self->variable = symbol.fields; return true;
    case SYMBOL_LOCATION:
        return !self->debug->wants_variables || ushi_spdb_read_location(self, symbol.fields);
    case SYMBOL_INLINE_SITE_END:
    case SYMBOL_END:
        if (!ushi_spdb_close_variables(self))
            return false;
        self->scopes.count--;
        return true;
    default: return true;
    }
}

bool ushi_dxbc_read_spdb(dxbc_debug *debug) {
    spdb_reader self = {.debug = debug};
    if (!ushi_pdb_open(&debug->reading, debug->part, &self.pdb) ||
        !read_records(&self, FUNCTIONS_STREAM, &self.functions) ||
        (debug->wants_variables &&
         !(read_records(&self, TYPES_STREAM, &self.types) && ushi_spdb_index_definitions(&self))))
        return false;
    view rest = self.pdb.symbols;
    pdb_record symbol = {0};
    while (symbol.kind != SYMBOL_PROCEDURE)
        if (!ushi_pdb_next_record(&self.pdb, &rest, &symbol))
            return MALFORMED(&debug->reading, debug->part.origin, "the PDB describes no function");
    debug->entry_point = ushi_one_line_name(view_after(symbol.fields, PROCEDURE_NAME_AT));
    self.entry_start = view_u32(symbol.fields, PROCEDURE_START_AT);
    if (!ushi_spdb_read_lines(&self) || !open_scope(&self, (spdb_scope){.end = UINT64_MAX}))
        return false;
    while (self.scopes.count)
        if (!ushi_pdb_next_record(&self.pdb, &rest, &symbol) || !read_scoped_symbol(&self, symbol))
            return ushi_pdb_damaged(&self.pdb, "list of symbols");
    return true;
}
