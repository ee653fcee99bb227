/* Prints instructions as spirv-dis does. */
#ifndef USH_SPIRV_LIST_PRINT_H
#define USH_SPIRV_LIST_PRINT_H

#include "base/text/marks.h"
#include "spirv/list/names.h"
#include "spirv/read/operands.h"

/* Opcodes line up in this column. */
enum { OPCODE_COLUMN = 15 };

/* What a first pass learns for the printer: each id's type and name. */
typedef struct survey {
    ush_spirv_tracker tracker;
    id_names names;
    VECTOR(instruction) entry_points;
} survey;

/* `found` starts as all zeros, and `flags` are the listing's. */
bool ushi_spirv_survey(const stream *input, uint32_t flags, survey *found);

typedef struct printer {
    const stream *input;
    const ush_spirv_tracker *tracker;
    const id_table *names; /* Of spans. */
    uint32_t flags;        /* ush_list_flag */
    uint32_t indent;       /* OPCODE_COLUMN or 0. */
    bool may_warn;         /* Cleared after the one warning about what the grammar lacks. */
} printer;

/* These write no line end. `nesting` is how many more spaces go before the opcode. */
bool ushi_spirv_print_instruction(printer *state, text *out, instruction inst, const grammar_entry *entry,
                                  size_t nesting);
/* The operands from word `first` on, each after a space, or all but the first if `bare`. */
bool ushi_spirv_print_operands(printer *state, text *out, instruction inst, const grammar_entry *entry,
                               uint32_t first, bool bare);
/* As numbers: after `entry`'s name if there is one, else in the form that spirv-as calls OpUnknown. */
void ushi_spirv_print_raw(printer *state, text *out, instruction inst, const grammar_entry *entry);

/* The instructions after one, up to an address. */
typedef struct instruction_run {
    instruction before;
    const uint8_t *end;
} instruction_run;

/* The fast path, which has no tokens, comments or nesting. */
bool ushi_spirv_print_fast(printer *state, text *out, instruction_run run);
/* The whole module, with any options. */
bool ushi_spirv_print_annotated(printer *state, text *out);

COLD void ushi_spirv_warn_of_unknown(printer *state, uint64_t offset, const char *what, uint32_t value);

#endif
