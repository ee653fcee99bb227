/* Sorts the lines before a listing's profile into the tables that fxc prints there. */
#ifndef USH_DXBC_ASSEMBLE_COMMENTS_H
#define USH_DXBC_ASSEMBLE_COMMENTS_H

#include "dxbc/assemble/assembler.h"
#include "dxbc/read/signatures.h"

/* The first three are numbered as signature_kind is. Those from TABLE_BUFFERS to TABLE_CLASSES are never
 * assembled. */
typedef enum table_kind {
    TABLE_INPUTS = INPUTS,
    TABLE_OUTPUTS = OUTPUTS,
    TABLE_PATCH_CONSTANTS = PATCH_CONSTANTS,
    TABLE_FEATURES,
    TABLE_BUFFERS,
    TABLE_BINDINGS,
    TABLE_STAGE_NOTES,
    TABLE_CLASSES,
    TABLE_LEVEL9_MAPPINGS,
    TABLE_KINDS
} table_kind;

typedef struct comment_line {
    const char *at;    /* In the listing, after the `//` and any blanks. */
    const char *words; /* A copy with one space between its words, and no NUL. */
    uint32_t length;
    bool is_title;
    bool follows_gap; /* An empty line or an empty comment comes right before it. */
} comment_line;

/* Every line from a title to the next one, the user's own remarks too, but not the empty ones. */
typedef VECTOR(comment_line) comment_table;

typedef struct comment_tables {
    comment_table tables[TABLE_KINDS];
    bool has_any;
    const char *untitled; /* The column names of the first signature that has no title of its own. */
} comment_tables;

/* `end` is the profile, or the NUL that ends the text. */
bool ushi_dxbc_sort_comments(job *work, const char *start, const char *end, comment_tables *sorted);
/* Gives the first title of a signature from `at` on, or NULL. */
const char *ushi_dxbc_find_signature_title(const char *at);

static inline bool is_same_line(const comment_line *a, const comment_line *b) {
    return a->length == b->length && memcmp(a->words, b->words, a->length) == 0;
}

static inline bool is_signature_heading(const char *at) {
    return after_name(at, "Name Index Mask Register");
}

/* The original's side of a listing's comments. All zeros if there is no original. */
typedef struct original_tables {
    const container *box;
    uint32_t global_flags;
    comment_tables shown; /* As the original's own listing has them. */
} original_tables;

/* What the comments' meaning depends on. */
typedef struct program_facts {
    uint32_t global_flags;
    bool needs_debug_layer;
    /* Where the text first declares a register of each signature, and an interface; or USH_NONE. */
    uint32_t first_variable[SIGNATURE_KINDS], first_interface;
} program_facts;

/* Writes each signature whose table does not read as the original's does. With `has_precision`, all take the
 * form that has minimum precision. */
bool ushi_dxbc_assemble_signatures(assembler *self, const comment_tables *listed,
                                   const original_tables *original, const program_facts *program,
                                   bool has_precision, part_list *parts);
/* Changes the original's `features`, as SFI0 has them, to the listing's. */
bool ushi_dxbc_assemble_features(assembler *self, const comment_tables *listed,
                                 const original_tables *original, const program_facts *program,
                                 uint64_t *features);
/* Assembles the level-9 programs into their parts, which it adds if need be. With `has_new_rows` it also
 * replaces the mappings of the parts that there are. */
bool ushi_dxbc_assemble_level9(assembler *self, bool has_new_rows, part_list *parts);

#endif
