/* A reflection as text. These files lay out the sections and their columns; the facts and notes in them come
 * from the field tables. */
#ifndef USH_PRESENT_REFLECTION_H
#define USH_PRESENT_REFLECTION_H

#include "present/printer.h"

/* A table stands one step further in than its title. */
enum { SECTION_INDENT = 2, TABLE_INDENT = 4, INNER_TABLE_INDENT = 6 };

/* A record's notes follow what the cell holds, and end it. */
static inline void cell_notes(printer *print, const field *fields, const void *record) {
    ushi_add_notes(print, fields, record);
    ushi_end_cell(print);
}

/* ---- Titles, types and members: reflection_members.c ---- */

/* The notes in the cell, if there are any, follow in brackets. `name` may be NULL. */
void ushi_put_title(printer *print, size_t indent, const char *label, const char *name);
/* NULL adds nothing. */
void ushi_note_type(printer *print, const ush_type *type);
void ushi_cell_type(printer *print, const ush_type *type);
void ushi_note_size(printer *print, uint64_t size);
void ushi_note_strides(printer *print, const ush_type *type);
/* The table of a struct's members, or of an array's structs. Any other type, and NULL, write nothing. */
void ushi_put_members(printer *print, size_t indent, const ush_type *type, known_use use);

/* ---- The sections ---- */

void ushi_put_entry_point(printer *print, const ush_reflection *reflection, const ush_entry_point *entry);
/* Resources, heap accesses, push constants and shader records, each with its block. */
void ushi_put_bindings(printer *print, const ush_reflection *reflection);
void ushi_put_root_signature_and_subobjects(printer *print, const ush_reflection *reflection);

#endif
