/* Splits a listing into tokens. Whitespace and comments separate them, and a line end is only whitespace. */
#ifndef USH_SPIRV_ASSEMBLE_TOKENS_H
#define USH_SPIRV_ASSEMBLE_TOKENS_H

#include "base/table.h"
#include "base/text/text.h"
#include "spirv/assemble/characters.h"

typedef struct token_reader {
    span token;       /* Empty at the end of the text. */
    const char *next; /* Where the token after it starts. */
} token_reader;

FORCE_INLINE const char *skip_blanks(const char *at) {
    for (;;) {
        if (*at == ' ') {
            uint64_t others = load64(at) ^ EACH_BYTE(' ');
            at += others ? lowest_bit(others) / 8 : 8;
        } else if (*at == '\n' || *at == '\t' || *at == '\r') {
            at++;
        } else if (*at == ';') {
            at += strcspn(at, "\n");
        } else {
            return at;
        }
    }
}

static inline uint64_t not_spaces(const char *at) {
    uint64_t others = load64(at) ^ EACH_BYTE(' ');
    return (((others & EACH_BYTE(0x7f)) + EACH_BYTE(0x7f)) | others) & EACH_BYTE(0x80);
}

/* A listing's margin varies with the length of the result's name, so it is skipped with no branch. */
static inline const char *skip_margin(const char *at) {
    return at + first_marked(not_spaces(at), not_spaces(at + 8));
}

/* For any token. A comma or a parenthesis is one by itself. */
const char *ushi_spirv_token_end(const char *at);

FORCE_INLINE void next_token(token_reader *reader) {
    const char *start = reader->next, *end = start + 1;
    if (LIKELY(*start == '%' || *start > ',')) {
        /* Every delimiter but the semicolon sorts before '-'. */
        uint64_t stops;
        while (!(stops = bytes_under(load64(end), '-') | bytes_under(load64(end) ^ EACH_BYTE(';'), 1)))
            end += 8;
        end += lowest_bit(stops) / 8;
        if (LIKELY(*end == ' ' || *end == '\n')) {
            const char *next = *end == ' ' ? end + 1 : skip_margin(end + 1);
            *reader = (token_reader){{start, (size_t)(end - start)},
                                     LIKELY(*next > ' ' && *next != ';') ? next : skip_blanks(next)};
            return;
        }
    }
    end = ushi_spirv_token_end(start);
    *reader = (token_reader){{start, (size_t)(end - start)}, skip_blanks(end)};
}

/* Gives the first token from `at` on. */
token_reader ushi_spirv_tokens_from(const char *at);

/* Does the first line end that is outside a string have a carriage return? */
bool ushi_spirv_is_saved_with_crlf(const source_text *source);

static inline bool token_is(span token, const char *spelling) {
    return token.length == strlen(spelling) && memcmp(token.data, spelling, token.length) == 0;
}

/* These two read up to seven bytes past the end, which a listing and the grammar's names both allow. */
FORCE_INLINE uint64_t hash_padded(uint64_t state, span word) {
    size_t at = 0;
    for (; word.length - at > 8; at += 8)
        state = hash_mix(state, load64(word.data + at));
    return hash_mix(state, low_bits(load64(word.data + at), (unsigned)(word.length - at) * 8));
}

FORCE_INLINE bool equal_padded(span word, const char *other) {
    size_t at = 0;
    for (; word.length - at > 8; at += 8)
        if (load64(word.data + at) != load64(other + at))
            return false;
    return !low_bits(load64(word.data + at) ^ load64(other + at), (unsigned)(word.length - at) * 8);
}

static inline bool looks_like_opcode(const char *at) {
    return at[0] == 'O' && at[1] == 'p' && at[2] >= 'A' && at[2] <= 'Z';
}

/* Is this the end of the text, or the start of another instruction? */
static inline bool at_end_of_operands(const token_reader *reader) {
    return *reader->token.data == '%' ? *reader->next == '='
                                      : !reader->token.length || looks_like_opcode(reader->token.data);
}

#endif
