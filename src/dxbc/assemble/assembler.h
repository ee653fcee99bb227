/* The assembler's state, and the functions that its files share. Letter case never matters in a listing. */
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
    ush_dxbc_walker profile; /* Only its kind and model are set. */
    const char *profile_at;
    string_set mnemonics; /* In lower case; a value is an opcode. */
    u32_vector offsets;   /* Where each instruction stands in the text. */
    /* For each number in a literal, whether it is spelled as a plain listing spells floats, losing bits. */
    VECTOR(bool) may_be_rounded;
    uint32_t written_mask; /* Of the current instruction, if it works on each component apart; or else 0. */
    bool has_new_signature, has_level9_edit;
} assembler;

/* Makes a walker over bare instructions of the listing's shader model. */
static inline ush_dxbc_walker walker_over(const assembler *self, view words) {
    ush_dxbc_walker walker = self->profile;
    walker.state.data = words.data;
    walker.state.size = words.size;
    walker.state.at = 0;
    return walker;
}

static inline ush_dxbc_walker assembled_program(const assembler *self) {
    return walker_over(self, words_from(&self->out, LENGTH_WORD + 1));
}

/* Begins a job for work whose errors and warnings are not about the user's text. */
static inline void begin_quiet_job(job *quiet, ush_context_options *options, const job *work,
                                   ush_error *error) {
    *options = *work->options;
    options->warn = NULL;
    ushi_job_begin_within(quiet, work, options, error);
}

static inline const char *after_blanks(const char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\r')
        at++;
    return at;
}

/* Skips blanks, and gives the next character without consuming it. */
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

static inline bool at_instruction_end(assembler *self) {
    return at_line_end(self) || *self->at == ';';
}

/* `letter` is one of x, y, z and w. */
static inline uint32_t component_of(char letter) {
    return (uint32_t)(lower_case(letter) - 'x') & 3;
}

static inline uint64_t offset_of(const assembler *self, const char *at) {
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

/* ---- lexer.c. If the text is not there, a `read` fails the job, and a `take` only returns false. ---- */

/* Passes over blanks, line ends, comments and `#line`. */
const char *ushi_dxbc_after_space(const char *at);
/* As after_name, but the word must end there too. `word` may be NULL or empty, and then never matches. */
const char *ushi_dxbc_after_word(const char *at, const char *word);
/* Fails at `self->at`, and says what is there instead. */
COLD bool ushi_dxbc_expected(assembler *self, const char *what);
bool ushi_dxbc_read_char(assembler *self, char mark);
bool ushi_dxbc_take_word(assembler *self, const char *word);
/* Takes the longest of the names that matches. */
bool ushi_dxbc_take_name(assembler *self, const dxbc_names *names, uint32_t *value);
bool ushi_dxbc_read_name(assembler *self, const dxbc_names *names, const char *what, uint32_t *value);
/* These read a decimal or hexadecimal number up to `max`. */
bool ushi_dxbc_read_number64(assembler *self, uint64_t max, uint64_t *value);
bool ushi_dxbc_read_number(assembler *self, uint32_t max, uint32_t *value);
/* Reads a setting such as `space=1`. */
bool ushi_dxbc_read_setting(assembler *self, const char *name, uint32_t max, uint32_t *value);
/* Reads `(float,float,float,float)` or the like, as four nibbles. */
bool ushi_dxbc_read_return_types(assembler *self, uint32_t *types);
/* Reads a float or an integer. `type` is how the instruction will interpret its bits. */
bool ushi_dxbc_read_literal(assembler *self, bool is_64_bit, ush_dxbc_value_type type, uint64_t *bits);

/* ---- Each of these reads something, and emits its tokens. ---- */

bool ushi_dxbc_assemble_operand(assembler *self, uint8_t slot, uint32_t max_indices);
/* Assembles all that follows the mnemonic and its suffixes, and may add controls to `token`. */
bool ushi_dxbc_assemble_arguments(assembler *self, const dxbc_opcode *row, uint32_t *token);
bool ushi_dxbc_index_mnemonics(assembler *self);
bool ushi_dxbc_assemble_instruction(assembler *self);
/* Assembles an immediate constant buffer, a message or raw words. Fails if the line is none of them. */
bool ushi_dxbc_assemble_data(assembler *self);

/* Rewrites the program with the bits of the original that its plain listing does not show. */
bool ushi_dxbc_restore_bits(assembler *self, ush_dxbc_walker original);

/* ---- In these, `original` and `before` are NULL if the listing has no original. ---- */

/* Refuses each fault of the assembled program, unless `original` has it in an identical instruction. */
bool ushi_dxbc_check_consistency(const assembler *edit, const ush_dxbc_walker *original);
/* Changes the original's `parts` as the tables in the comments say. With none, it makes all the parts. */
bool ushi_dxbc_assemble_tables(assembler *self, const container *original, part_list *parts);
/* Makes the container, and warns of what in it no longer agrees with the program. */
bool ushi_dxbc_write_container(assembler *self, const container *original, view *written);
/* Checks the declarations that are new since `before`, and all variables if a signature is new. It refuses
 * one that contradicts a signature, and warns of one that a signature lacks or RDEF contradicts. `listing` is
 * the text that the messages point into. */
bool ushi_dxbc_check_declarations(assembler *self, view listing, const container *before,
                                  const container *after);

#endif
