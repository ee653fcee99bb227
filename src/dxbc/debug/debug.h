/* What `fxc /Zi` records of each instruction: its place in the source, and the variables that it writes.
 * That is in the part SPDB, which is a PDB, or in SDBG, which fxc wrote until the SDK of Windows 8. */
#ifndef USH_DXBC_DEBUG_DEBUG_H
#define USH_DXBC_DEBUG_DEBUG_H

#include "base/text/text.h"
#include "container/pdb/streams.h"
#include "dxbc/read/decode.h"

/* A name is printed at each use, so an unbounded one would make the listing grow with the input's square. */
enum { LONGEST_DEBUG_NAME = 1024 };

typedef struct debug_place {
    span file, function; /* Places in one file share its `data`. */
    uint32_t line, column;
    uint32_t caller; /* An earlier place, where this function was inlined, or USH_NONE. */
} debug_place;

/* A variable's location, in fxc's words. */
typedef struct debug_note {
    span words;
    const char *fault; /* What fxc's listing says if it cannot find the member, or NULL. */
    uint32_t next;
    bool starts_row; /* Among the initial locations, each register has a row. */
} debug_note;

typedef struct debug_notes {
    uint32_t first, last; /* USH_NONE if there are none. */
} debug_notes;

typedef struct debug_instruction {
    uint32_t offset, end; /* In the program. */
    uint32_t opcode;
    bool starts_body; /* It is the label of an interface's function. */
    uint32_t place;   /* Or USH_NONE. */
    debug_notes notes;
} debug_instruction;

/* It is read in a job of its own, so that damage to it need not fail the caller's. It must not be moved. */
typedef struct dxbc_debug {
    job reading;
    ush_error fault;
    bool is_sdbg, wants_variables;
    view part;
    ush_dxbc_walker program;
    span entry_point;
    VECTOR(debug_instruction) instructions; /* Without declarations, and the starts of a hull's phases. */
    uint32_t listed_count;                  /* How many of them a PDB's main line table has. */
    VECTOR(debug_place) places;
    VECTOR(debug_note) notes;
    debug_notes initial_notes;
    uint8_t input_masks[32]; /* The components of each v register that a variable lies in. */
    text pool;               /* For the notes' words. */
    work_budget budget;
} dxbc_debug;

/* Its `data` is NULL if the container has none. Every listing asks, so one pass looks for both. */
static inline view find_debug_part(const container *box, bool *is_sdbg) {
    for (uint32_t i = 0; i < box->part_count; i++) {
        view part = container_part(box, i);
        *is_sdbg = load32(part_name(part)) == load32("SDBG");
        if (*is_sdbg || load32(part_name(part)) == load32("SPDB"))
            return part;
    }
    return (view){0};
}

/* Set `part`, `is_sdbg`, `wants_variables` and a `program` that has only begun, and zero the rest.
 *
 * After a failure `fault` says why: USH_ERROR_INCONSISTENT if the part describes other code. `work` itself
 * fails only for want of memory, or for damage to the program. Close the result in either case. */
bool ushi_dxbc_read_debug(job *work, dxbc_debug *debug);

static inline void close_debug(dxbc_debug *debug) {
    ushi_job_end(&debug->reading);
}

/* ---- For the two readers ---- */

bool ushi_dxbc_read_spdb(dxbc_debug *debug);
bool ushi_dxbc_read_sdbg(dxbc_debug *debug);

/* The first instruction at or after this offset in the program, or their count. */
uint32_t ushi_debug_instruction_from(const dxbc_debug *debug, uint64_t offset);
/* USH_NONE on failure. */
uint32_t ushi_add_debug_place(dxbc_debug *debug, debug_place place);
bool ushi_add_debug_note(dxbc_debug *debug, debug_notes *list, debug_note note);
/* The name that `bytes` starts with. It also ends at a line break, so that it cannot escape from a comment.
 */
span ushi_one_line_name(view bytes);

static inline bool spend_debug_steps(dxbc_debug *debug, uint64_t steps) {
    return budget_spend(&debug->budget, steps, "reading the debug info");
}

static inline bool same_name(span a, span b) {
    return a.length == b.length && (!a.length || memcmp(a.data, b.data, a.length) == 0);
}

static inline void note_name(dxbc_debug *debug, span name) {
    if (name.length)
        text_bytes(&debug->pool, name.data, name.length);
}

#endif
