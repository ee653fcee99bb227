/* Splits a program into the lines and numbers of its plain listing, each with the bits that it stands for. */
#ifndef USH_DXBC_ASSEMBLE_LINES_H
#define USH_DXBC_ASSEMBLE_LINES_H

#include "code/align.h"
#include "dxbc/assemble/assembler.h"

/* One component of a literal, a row of constants or a declaration. */
typedef struct listed_number {
    uint64_t shown;        /* What its text reads as. */
    uint64_t bits;         /* What the original has. */
    uint64_t operand_hash; /* A hash of all the numbers that its operand shows. */
    uint32_t word;         /* Its index in the program's `tokens`. */
    uint32_t operand;
    uint8_t component;
    bool is_double;
    bool may_be_rounded; /* In the edited listing: it is spelled as a plain listing spells floats. */
} listed_number;

/* A line is one instruction, except that an immediate constant buffer has a line for its header and
 * one for each row. */
typedef struct listed_line {
    uint32_t first_word, word_count, first_number, number_count;
    const uint8_t *original; /* The original's words for this line. */
    uint32_t original_word_count;
    uint32_t offset;  /* In the edited text; USH_NONE for a row. */
    bool is_verbatim; /* Only its numbers can need restoring. */
    bool is_hidden;   /* A plain listing leaves it out. */
} listed_line;

typedef struct listed_program {
    token_stream tokens; /* What the text assembles to. */
    VECTOR(listed_line) lines;
    VECTOR(listed_number) numbers;
    line_summaries summaries; /* One for each line. */
    bool loses_bits;
} listed_program;

/* Lists the original, and assembles that text. */
bool ushi_dxbc_read_original_lines(const assembler *self, ush_dxbc_walker original, listed_program *program);
/* Reads the lines back from what the assembler has emitted. */
bool ushi_dxbc_read_edited_lines(const assembler *self, listed_program *program);

static inline view words_of_line(const listed_program *program, const listed_line *line) {
    return view_part(words_from(&program->tokens, line->first_word), 0, (size_t)line->word_count * 4);
}

static inline view original_words(const listed_line *line) {
    return (view){line->original, (size_t)line->original_word_count * 4, 0};
}

static inline uint64_t hash_words(view words) {
    return hash_bytes(0, words.data, words.size);
}

static inline bool same_words(view a, view b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

#endif
