/* SDBG is a header, tables of fixed-size records, and pools of numbers and of text. */
#ifndef USH_DXBC_DEBUG_SDBG_H
#define USH_DXBC_DEBUG_SDBG_H

#include "dxbc/debug/debug.h"

/* In the header's order. */
typedef enum sdbg_table {
    SDBG_FILES,
    SDBG_INSTRUCTIONS,
    SDBG_SCALARS, /* One for each component of a variable. */
    SDBG_INPUTS,
    SDBG_TOKENS, /* A place in the source, and any name there. */
    SDBG_SCOPES,
    SDBG_VARIABLES,
    SDBG_TABLE_COUNT
} sdbg_table;

typedef struct sdbg_part {
    job *job;
    view bytes, numbers, strings;
    view tables[SDBG_TABLE_COUNT];
} sdbg_part;

enum { SDBG_ENTRY_POINT_AT = 8, SDBG_PROFILE_AT = 12, SDBG_FLAGS_AT = 16 };

bool ushi_sdbg_open(job *work, view bytes, sdbg_part *part);
uint32_t ushi_sdbg_count(const sdbg_part *part, sdbg_table which);
/* Each of these fails, and gives an empty view, if what it is asked for does not exist. */
view ushi_sdbg_record(const sdbg_part *part, sdbg_table which, uint32_t index);
view ushi_sdbg_text(const sdbg_part *part, uint32_t offset, uint32_t size);

/* Notes what an instruction's record says that it writes. */
bool ushi_sdbg_note_variables(dxbc_debug *debug, const sdbg_part *part, view record, debug_notes *notes);

#endif
