/* What the files that read fxc's PDBs share. Offsets of code count from the start of the program. */
#ifndef USH_DXBC_DEBUG_SPDB_H
#define USH_DXBC_DEBUG_SPDB_H

#include "base/table.h"
#include "dxbc/debug/debug.h"

/* A stream's records, by their index less FIRST_RECORD_INDEX. Lower indexes are the built-in types. */
typedef VECTOR(pdb_record) record_table;

enum { FIRST_RECORD_INDEX = 0x1000 };

/* The entry point, or one call that was inlined. */
typedef struct spdb_scope {
    uint64_t start, end;    /* From its first instruction to its last, with any others between them. */
    uint32_t first_initial; /* Where its own variables begin in `initial`. */
} spdb_scope;

typedef struct initial_location {
    debug_note note;
    uint64_t row; /* Tells one register from another. */
} initial_location;

/* Where a function that was inlined begins in the source. */
typedef struct spdb_inlinee {
    uint32_t file, line;
} spdb_inlinee;

typedef struct spdb_reader {
    dxbc_debug *debug;
    pdb_file pdb;
    record_table types, functions;
    spdb_inlinee *inlinees; /* For each of `functions`. */
    view files;
    uint32_t entry_start;
    VECTOR(spdb_scope) scopes;

    string_set definitions; /* The structs' indexes, by name. */
    view variable;          /* The symbol that the next locations belong to. */
    VECTOR(initial_location) initial;
    uint64_t last_row;
} spdb_reader;

/* Its kind is 0 if there is no such record. */
static inline pdb_record record_at(const record_table *records, uint32_t index) {
    return index - FIRST_RECORD_INDEX < records->count ? records->items[index - FIRST_RECORD_INDEX]
                                                       : (pdb_record){0};
}

/* Gives each instruction its line in the entry point, and checks that the PDB describes this program. */
bool ushi_spdb_read_lines(spdb_reader *self);
/* Moves the instructions of an inlined call to their lines in its function, and sets the scope's bounds. */
bool ushi_spdb_read_inline_site(spdb_reader *self, view symbol, spdb_scope *scope);

/* Notes a location of the newest variable at each instruction after which it holds. */
bool ushi_spdb_read_location(spdb_reader *self, view symbol);
/* Adds the newest scope's initial locations, as that scope ends. */
bool ushi_spdb_close_variables(spdb_reader *self);

bool ushi_spdb_index_definitions(spdb_reader *self);
/* Writes the path to an offset in a type, such as ".lights[2].color.x". Gives a note's `fault`. */
const char *ushi_spdb_name_member(spdb_reader *self, uint32_t type, uint32_t offset);

#endif
