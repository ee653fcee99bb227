/* What the parts of the listing share. */
#ifndef USH_D3D9_LIST_PRINTER_H
#define USH_D3D9_LIST_PRINTER_H

#include "base/text/marks.h"
#include "d3d9/read/debug.h"
#include "d3d9/read/decode.h"

typedef struct d3d9_printer {
    text *out;
    uint32_t profile;
    uint32_t
        origin; /* Of the program, so that the registers of two in one listing have their own identities. */
    bool is_exact, shows_comments;
    uint32_t free_types; /* For a diff: a bit for each type of register whose numbers mean nothing. */
} d3d9_printer;

/* Prints one instruction, with no margin and no line feed. */
char *ushi_d3d9_put_instruction(const d3d9_printer *printer, char *at, const d3d9_instruction *inst);
char *ushi_d3d9_put_register(const d3d9_printer *printer, char *at, uint32_t token, ush_token_kind kind);
/* As Microsoft's C library prints %.*g. */
enum { D3D9_FLOAT_DIGITS = 9, D3D9_DOUBLE_DIGITS = 17 };
char *ushi_d3d9_put_double(char *at, uint64_t bits, int digits);

/* Prints the comments that fxc makes of CTAB, which may have no data. */
bool ushi_d3d9_print_constants(text *out, view table);

/* `bytes` follows the letters of the PRES comment. */
bool ushi_d3d9_print_preshader(text *out, view bytes, int digits);

/* ---- What DBUG adds to a listing ---- */

typedef struct d3d9_write {
    uint32_t variable_at, write_at;
    uint32_t next; /* The same instruction's next write, plus one. */
} d3d9_write;

typedef struct d3d9_debug_printer {
    d3d9_debug debug;
    uint32_t *first_writes; /* For each record, plus one. */
    VECTOR(d3d9_write) writes;
    uint32_t record, line, file_plus_one;
} d3d9_debug_printer;

bool ushi_d3d9_open_debug_printer(job *work, view bytes, d3d9_debug_printer *self);
/* Moves to the instruction at this offset, and prints a #line if the source position has moved. */
void ushi_d3d9_print_line(text *out, d3d9_debug_printer *self, size_t offset);
void ushi_d3d9_print_variables(text *out, const d3d9_debug_printer *self);

/* From list.c. It fails or warns as the listing would for the comments that fxc writes. */
bool ushi_d3d9_check_comments(job *work, const d3d9_walker *walker);

#endif
