/* The tokens of LLVM's text. */
#ifndef USH_LLVM_PARSE_LEXER_H
#define USH_LLVM_PARSE_LEXER_H

#include "base/text/source.h"
#include "unshade/llvm.h"

/* A mark of punctuation is its own character. */
typedef enum token_kind {
    TOKEN_END = 0,
    TOKEN_WORD = 128,
    TOKEN_NUMBER,
    TOKEN_STRING,
    /* These have a name or a number. */
    TOKEN_LABEL,     /* name: */
    TOKEN_LOCAL,     /* %name */
    TOKEN_GLOBAL,    /* @name */
    TOKEN_COMDAT,    /* $name */
    TOKEN_METADATA,  /* !name */
    TOKEN_ATTRIBUTES /* #0 */
} token_kind;

typedef struct token {
    int kind;             /* token_kind */
    uint32_t number;      /* USH_NONE if it has a name instead. */
    const char *at, *end; /* In the source. */
    ush_llvm_string
        text; /* With escapes undone, and without sigil, quotes or colon. No NUL need follow it. */
} token;

typedef struct llvm_lexer {
    job *job;
    const source_text *source;
    token token;
    /* A word's first eight characters, so that one comparison recognizes most words. Otherwise zero. */
    uint64_t head;
    bool uses_fast_paths;
    const char *previous_end;
    /* A listing gives a block's number only in a comment: this is the one just before the token. */
    uint32_t commented_label;
} llvm_lexer;

/* `word` may be read for eight bytes, whatever its length. */
static inline uint64_t head_of(const char *word, size_t length) {
    return low_bits(load64(word), (unsigned)MIN(length, 8) * 8);
}

/* What a listing puts after an operand. None of these continues a token. */
static inline bool ends_operand(char c) {
    const uint64_t marks = UINT64_C(1) << ' ' | UINT64_C(1) << ',' | UINT64_C(1) << ')' |
                           UINT64_C(1) << '\n' | UINT64_C(1) << '\r';
    return (uint8_t)c < 64 ? marks >> c & 1 : c == '}';
}

/* Reads an operand of up to seven digits, and returns its length, or zero for anything else. A loop beats
 * arithmetic on all the digits at once, because branch prediction lets the next token start early. */
FORCE_INLINE unsigned read_small_number(const char *at, uint32_t *number) {
    unsigned length = 0;
    for (*number = 0; length < 7 && is_digit(at[length]); length++)
        *number = *number * 10 + (uint32_t)(at[length] - '0');
    return ends_operand(at[length]) ? length : 0;
}

const char *ushi_llvm_end_of_name(const llvm_lexer *lexer, const char *at);
void ushi_llvm_advance(llvm_lexer *lexer);

#endif
