/* A diff of code finds a pairing of the two shaders' symbols, and then shows each line that is not the same
 * under it. The search for the pairing is a guess, but the test of each line is exact. So a poor guess makes
 * the diff longer, and never hides a change. In each pair, the old side comes first. */
#ifndef USH_CODE_DIFF_DIFF_H
#define USH_CODE_DIFF_DIFF_H

#include "base/budget.h"
#include "base/table.h"
#include "code/diff/format.h"
#include "unshade/code.h"

enum { OLD_CODE, NEW_CODE };

/* Hashes of a line, from the one that tells the most apart. */
typedef enum line_key {
    KEY_IN_USE, /* The next, with the shapes of its users, and a function's body. */
    KEY_DEEP,   /* Its shape, and all that its operands are made from. */
    KEY_DEPTH_3,
    KEY_DEPTH_2,
    KEY_DEPTH_1, /* Its shape, and those of its operands' definitions. */
    KEY_SHAPE,
    KEY_COUNT
} line_key;

/* A place in a line where a symbol stands. */
typedef struct symbol_mention {
    uint32_t symbol;
    uint32_t offset, size;
    bool is_definition;
} symbol_mention;

typedef struct listed_symbol {
    uint32_t line; /* That defines it, or USH_NONE. */
    uint32_t partner;
    uint32_t spellings[2]; /* A mention that uses it, and one that defines it; or USH_NONE. */
} listed_symbol;

enum { LINE_IS_IN_BODY = LINE_HAS_A_NAME << 1, LINE_IS_ANNOTATED = LINE_HAS_A_NAME << 2 };

typedef struct listed_line {
    uint32_t offset, size;
    uint32_t first_mention, mention_count;
    uint32_t shape;   /* The number of its text without symbols and comments. Both sides share the numbers. */
    uint32_t flags;   /* line_flag, and the two above. */
    uint32_t defined; /* Its first definition among the mentions, or USH_NONE. */
    uint32_t end;     /* The line after it, or after the body that it opens. */
    uint32_t partner; /* The line that it stands for in the other shader, though that may differ. */
    uint32_t users;   /* A hash of their shapes. */
    uint64_t keys[KEY_COUNT];
} listed_line;

typedef struct code_side {
    struct {
        char *items;
        uint32_t count;
    } text;
    VECTOR(listed_line) lines;
    VECTOR(symbol_mention) mentions;
    VECTOR(listed_symbol) symbols;
} code_side;

typedef struct keyed_line {
    uint64_t key;
    uint32_t side, line;
} keyed_line;

typedef struct line_pair {
    uint32_t lines[2];
} line_pair;

typedef struct code_differ {
    job *job;
    arena *memory; /* Not the scratch, which is released after each side is read. */
    code_side sides[2];
    string_set shapes;
    /* These are used again and again. */
    VECTOR(keyed_line) keyed;
    VECTOR(line_pair) candidates;
    u32_vector numbers;
} code_differ;

/* lines.c */
bool ushi_read_code_side(code_differ *self, code_side *side, comparable_lister *list, view bytes);
/* keys.c */
bool ushi_hash_code_side(code_differ *self, code_side *side);

/* ---- align.c ---- */

typedef enum repeat_rule { ONLY_UNIQUE, IF_AS_MANY, ANY_REPEATS } repeat_rule;

/* Pairs the lines in `keyed` that have one key, the first with the first, and so on. It empties `keyed`, and
 * leaves the pairs in `candidates`, in the old order. */
void ushi_pair_by_key(code_differ *self, repeat_rule rule);
/* Gives partners to the lines of two bodies, in order. */
void ushi_align_bodies(code_differ *self, line_pair openings);

/* pair.c */
bool ushi_pair_code(code_differ *self);

/* ---- write.c ---- */

bool ushi_code_differs(const code_differ *self);
void ushi_write_code_diff(code_differ *self, const ush_code_diff_options *options, text *out);

static inline listed_line *line_of(const code_differ *self, int side, uint32_t line) {
    return &self->sides[side].lines.items[line];
}

static inline const symbol_mention *mentions_in(const code_side *side, const listed_line *line) {
    return side->mentions.items + line->first_mention;
}

/* USH_NONE if nothing defines it. */
static inline uint32_t defining_line(const code_side *side, const symbol_mention *mention) {
    return side->symbols.items[mention->symbol].line;
}

static inline span mention_text(const code_side *side, const symbol_mention *mention) {
    return (span){side->text.items + mention->offset, mention->size};
}

static inline void link_lines(code_differ *self, line_pair pair) {
    line_of(self, OLD_CODE, pair.lines[OLD_CODE])->partner = pair.lines[NEW_CODE];
    line_of(self, NEW_CODE, pair.lines[NEW_CODE])->partner = pair.lines[OLD_CODE];
}

static inline void add_keyed_line(code_differ *self, uint64_t key, int side, uint32_t line) {
    (void)VECTOR_PUSH(self->memory, &self->keyed, ((keyed_line){key, (uint32_t)side, line}));
}

#endif
