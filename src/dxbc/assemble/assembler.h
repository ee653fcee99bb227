/* The state of an assembly, and the reading of a listing's words. Letter case never matters. */
#ifndef USH_DXBC_ASSEMBLE_ASSEMBLER_H
#define USH_DXBC_ASSEMBLE_ASSEMBLER_H

#include "base/table.h"
#include "base/text/source.h"
#include "dxbc/edit/store.h"

typedef struct assembler {
    job *job;
    const source_text *source;
    const char *at;
    token_stream out;
    ush_dxbc_walker profile; /* Only its kind and model. */
    string_set mnemonics;    /* In lower case; a value is an opcode. */
    u32_vector places;       /* Where each instruction stands in the text. */
    /* For each number of a literal: is it spelled as a plain listing spells floats, which hides bits? */
    VECTOR(bool) roundings;
} assembler;

/* Over instructions of the assembler's model. */
static inline ush_dxbc_walker walker_over(const assembler *self, view words) {
    ush_dxbc_walker walker = self->profile;
    walker.state.data = words.data;
    walker.state.size = words.size;
    walker.state.at = 0;
    return walker;
}

static inline const char *after_blanks(const char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\r')
        at++;
    return at;
}

/* The next character that is not a blank, which is then at `self->at`. */
static inline char peek(assembler *self) {
    self->at = after_blanks(self->at);
    return *self->at;
}

static inline bool take(assembler *self, char c) {
    bool is_there = peek(self) == c;
    self->at += is_there;
    return is_there;
}

static inline bool at_line_end(assembler *self) {
    char next = peek(self);
    return !next || next == '\n' || (next == '/' && self->at[1] == '/');
}

static inline uint64_t place_of(const assembler *self, const char *at) {
    return (uint64_t)(at - self->source->data);
}

/* The end of `name` if the text at `at` starts with it, or else NULL. A space stands for any blanks. */
static inline const char *after_name(const char *at, const char *name) {
    for (; *name; name++) {
        const char *next = *name == ' ' ? after_blanks(at) : at + (lower_case(*at) == lower_case(*name));
        if (next == at)
            return NULL;
        at = next;
    }
    return at;
}

/* ---- Words and numbers. Those that read fail with a message; those that take only say no. ---- */

/* Passes over blanks, line ends, comments and `#line`. */
const char *ushi_dxbc_after_space(const char *at);
/* Fails at `self->at`, and says what is there instead. */
COLD bool ushi_dxbc_expected(assembler *self, const char *what);
bool ushi_dxbc_read_mark(assembler *self, char mark);
bool ushi_dxbc_take_word(assembler *self, const char *word);
/* The longest of the names that is there. */
bool ushi_dxbc_take_name(assembler *self, const dxbc_names *names, uint32_t *value);
bool ushi_dxbc_read_name(assembler *self, const dxbc_names *names, const char *what, uint32_t *value);
/* Decimal or hexadecimal. */
bool ushi_dxbc_read_wide(assembler *self, uint64_t most, uint64_t *value);
bool ushi_dxbc_read_number(assembler *self, uint32_t most, uint32_t *value);
/* Such as `space=1`. */
bool ushi_dxbc_read_setting(assembler *self, const char *name, uint32_t most, uint32_t *value);
/* Such as `(float,float,float,float)`, as four nibbles. */
bool ushi_dxbc_read_return_types(assembler *self, uint32_t *types);
/* A float or an integer, of 32 bits or 64. `type` is what the instruction will take it for. */
bool ushi_dxbc_read_literal(assembler *self, bool is_wide, ush_dxbc_value_type type, uint64_t *bits);

/* ---- Each of these reads something, and emits its tokens. ---- */

bool ushi_dxbc_assemble_operand(assembler *self, uint8_t slot, uint32_t most_indices);
/* All that follows an instruction's name and suffixes. It may add to the opcode token. */
bool ushi_dxbc_assemble_arguments(assembler *self, const dxbc_opcode *row, uint32_t *token);
bool ushi_dxbc_index_mnemonics(assembler *self);
bool ushi_dxbc_assemble_instruction(assembler *self);
/* An immediate constant buffer, a message, or raw words. Fails if the line is none of them. */
bool ushi_dxbc_assemble_data(assembler *self);

/* Rewrites the program with the bits of the original that its plain listing does not show. */
bool ushi_dxbc_restore_bits(assembler *self, ush_dxbc_walker original);
/* Makes the container, and warns of what in it no longer agrees with the program. */
bool ushi_dxbc_assemble_like(assembler *self, const container *original, view *written);
/* Of the declarations that are new since `before`, refuses those that a signature lacks or contradicts, and
 * warns of those that RDEF contradicts. `listing` is the job's source. */
bool ushi_dxbc_check_declarations(assembler *self, view listing, const container *before,
                                  const container *after);

#endif
