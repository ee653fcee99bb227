/* The parts of `reflect`'s tables. */
#ifndef CLI_PRESENT_REFLECT_TABLES_H
#define CLI_PRESENT_REFLECT_TABLES_H

#include "present/reflect.h"

/* A phrase of notes with commas between, such as "2d, arrayed, 4 samples", at the end of a buffer. */
typedef struct notes {
    ush_buffer *out;
    size_t start;
} notes;

static inline notes begin_notes(ush_buffer *out) {
    return (notes){out, out->size};
}

/* Starts a note that the caller composes in the buffer. */
ush_buffer *next_note(const notes *phrase);
/* Each adds nothing for NULL or USH_NONE. */
void note_text(const notes *phrase, const char *label, const char *text);
void note_number(const notes *phrase, const char *label, uint32_t number);
/* One of the vocabulary's words, with spaces for its underscores. */
void note_word(const notes *phrase, const char *word);
void note_if(const notes *phrase, bool holds, const char *word);
void note_flags(const notes *phrase, uint32_t flags, flag_namer *name_of);
void note_axes(const notes *phrase, const char *label, const uint32_t axes[3]);

/* Escaped. NULL puts nothing. */
void put_type(ush_buffer *out, const ush_type *type);
/* A cell, indented by its depth in a tree. */
void table_tree_name(table *rows, const char *name, size_t depth);
void table_type(table *rows, const ush_type *type);

/* Starts a section's title, whose line the caller ends. `name` may be NULL. */
void put_title(task *work, const char *label, const char *name);

/* Starts a table of facts, with a label and a phrase in each row. */
void begin_facts(table *rows);
notes begin_fact(table *rows, const char *label);
/* Takes the row back if its phrase is empty. */
void end_fact(table *rows, const notes *phrase);

/* What a resource is called: its name, its block's, or else "(unnamed)". */
const char *display_name(const char *name, const ush_block *block);

void put_entry_point(task *work, const ush_reflection *reflection, const ush_entry_point *entry);

#endif
