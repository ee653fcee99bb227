/* The assembler's state, and the functions that its files share. Letter case never matters in a listing. */
#ifndef USH_D3D9_ASSEMBLE_ASSEMBLER_H
#define USH_D3D9_ASSEMBLE_ASSEMBLER_H

#include "base/text/source.h"
#include "d3d9/read/spelling.h"

typedef struct d3d9_line {
    uint32_t first_word, offset; /* In the program, and in the text. */
} d3d9_line;

typedef struct d3d9_assembler {
    job *job;
    const source_text *source;
    const char *at;
    d3d9_walker version; /* Over the version token alone. */
    uint8_t version_token[4];
    const char *profile_at;
    u32_vector words;                      /* In the file's byte order. */
    VECTOR(d3d9_line) lines;               /* One for each instruction. */
    const char *preshader, *preshader_end; /* Its text, if the listing has one. */
} d3d9_assembler;

static inline uint32_t d3d9_offset_of(const d3d9_assembler *self, const char *at) {
    return (uint32_t)(at - self->source->data);
}

static inline view d3d9_program_of(const u32_vector *words) {
    return (view){(const uint8_t *)words->items, (size_t)words->count * 4, 0};
}

/* ---- lexer.c. If the text is not there, a `read` fails the job, and a `take` only returns false. ---- */

const char *ushi_d3d9_after_block_comments(const char *at);

/* Skips blanks, and gives the next character without consuming it. */
static inline char d3d9_peek(d3d9_assembler *self) {
    while (*self->at == ' ' || *self->at == '\t' || *self->at == '\r')
        self->at++;
    if (UNLIKELY(*self->at == '/'))
        self->at = ushi_d3d9_after_block_comments(self->at);
    return *self->at;
}

static inline bool d3d9_take(d3d9_assembler *self, char c) {
    bool is_there = d3d9_peek(self) == c;
    self->at += is_there;
    return is_there;
}

static inline bool d3d9_at_line_end(d3d9_assembler *self) {
    char next = d3d9_peek(self);
    return !next || next == '\n' || next == ';' || (next == '/' && self->at[1] == '/');
}

/* The end of `word` if the text starts with it, or else NULL. */
static inline const char *d3d9_after(const char *at, const char *word) {
    for (; *word; word++)
        if (lower_case(*at++) != lower_case(*word))
            return NULL;
    return at;
}

/* The same, unless a letter or a digit follows. */
static inline bool d3d9_take_word(d3d9_assembler *self, const char *word) {
    const char *end = *word ? d3d9_after(self->at, word) : NULL;
    if (!end || is_letter(*end) || is_digit(*end))
        return false;
    self->at = end;
    return true;
}

/* Passes over blanks, line ends, comments and `#line`. */
const char *ushi_d3d9_after_space(const char *at);
/* Fails at `self->at`, and says what is there instead. */
COLD bool ushi_d3d9_expected(d3d9_assembler *self, const char *what);
bool ushi_d3d9_read_char(d3d9_assembler *self, char mark);
/* A decimal or hexadecimal number up to `max`. */
bool ushi_d3d9_read_number(d3d9_assembler *self, uint32_t max, uint32_t *value);
/* One value of a def, a defi or a defb. */
bool ushi_d3d9_read_value(d3d9_assembler *self, uint32_t opcode, uint32_t *value);

/* ---- operands.c ---- */

typedef struct d3d9_parsed_operand {
    uint32_t token, address;
} d3d9_parsed_operand;

bool ushi_d3d9_read_destination(d3d9_assembler *self, d3d9_parsed_operand *operand);
bool ushi_d3d9_read_source(d3d9_assembler *self, d3d9_parsed_operand *operand);

/* ---- instructions.c ---- */

bool ushi_d3d9_assemble_instruction(d3d9_assembler *self);

/* ---- restore.c ---- */

/* Gives the program with the original's comments and unlisted bits, and checks what is new in it. */
bool ushi_d3d9_restore(d3d9_assembler *self, view original, view *written);

#endif
