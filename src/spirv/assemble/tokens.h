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

/* Passes whitespace and comments. */
const char *ushi_spirv_skip_blanks(const char *at);

FORCE_INLINE const char *skip_blanks(const char *at) {
    return LIKELY(*at > ' ' && *at != ';') ? at : ushi_spirv_skip_blanks(at);
}

static inline size_t length_to_string_stop(const char *at) {
    size_t length = 0;
    for (unsigned step = STRING_STEP; step == STRING_STEP; length += step)
        step = first_string_stop(at + length);
    return length;
}

/* For any token. A comma or a parenthesis is one by itself. */
const char *ushi_spirv_token_end(const char *at);

FORCE_INLINE void next_token(token_reader *reader) {
    const char *start = reader->next, *end = start + 1;
    if (LIKELY(*start == '%' || *start > ',')) {
        for (unsigned step = STRING_STEP; step == STRING_STEP; end += step)
            step = first_delimiter(end);
        if (LIKELY(*end == ' ' || *end == '\n')) {
            /* A listing's margin varies with the length of the result's name, so it is skipped with no
             * branch. */
            const char *next = *end == ' ' ? end + 1 : end + 1 + first_not_space(end + 1);
            *reader = (token_reader){{start, (size_t)(end - start)}, skip_blanks(next)};
            return;
        }
    }
    end = ushi_spirv_token_end(start);
    *reader = (token_reader){{start, (size_t)(end - start)}, ushi_spirv_skip_blanks(end)};
}

/* Gives the first token from `at` on. */
token_reader ushi_spirv_tokens_from(const char *at);

/* Does the first line end that is outside a string have a carriage return? */
bool ushi_spirv_is_saved_with_crlf(const source_text *source);

static inline bool token_is(span token, const char *spelling) {
    return token.length == strlen(spelling) && memcmp(token.data, spelling, token.length) == 0;
}

/* A word's start, with zeros after its end. Nearly all names fit, and then their lengths cost no branch. A
 * listing and the grammar's names may both be read this far past a word's start. */
enum { WORD_HEAD_SIZE = 24 };

typedef struct word_head {
    uint64_t parts[WORD_HEAD_SIZE / 8];
} word_head;

FORCE_INLINE word_head head_of_word(const char *data, size_t length) {
    static const uint64_t ones_then_zeros[2 * WORD_HEAD_SIZE / 8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX};
    const char *masks = (const char *)ones_then_zeros + WORD_HEAD_SIZE - MIN(length, WORD_HEAD_SIZE);
    return (word_head){{load64(data) & load64(masks), load64(data + 8) & load64(masks + 8),
                        load64(data + 16) & load64(masks + 16)}};
}

FORCE_INLINE uint64_t hash_padded(uint64_t state, span word) {
    word_head head = head_of_word(word.data, word.length);
    if (UNLIKELY(word.length > WORD_HEAD_SIZE))
        state = hash_bytes(state, word.data + WORD_HEAD_SIZE, word.length - WORD_HEAD_SIZE);
    return hash_mix(hash_mix(state, head.parts[0]) + hash_mix(~state, head.parts[1]), head.parts[2]);
}

enum { QUICK_HASH_BITS = 10, QUICK_HASHES = 1 << QUICK_HASH_BITS };

/* For a cache, where a collision costs only a miss. */
FORCE_INLINE uint32_t quick_hash(uint32_t start, span word) {
    word_head head = head_of_word(word.data, word.length);
    return (uint32_t)((start + head.parts[0] + head.parts[1] * 5 + head.parts[2]) *
                          UINT64_C(0x9e3779b97f4a7c15) >>
                      (64 - QUICK_HASH_BITS));
}

/* `other` has the same length. */
FORCE_INLINE bool equal_padded(span word, const char *other) {
    word_head ours = head_of_word(word.data, word.length), theirs = head_of_word(other, word.length);
    return !((ours.parts[0] ^ theirs.parts[0]) | (ours.parts[1] ^ theirs.parts[1]) |
             (ours.parts[2] ^ theirs.parts[2])) &&
           (LIKELY(word.length <= WORD_HEAD_SIZE) || memcmp(word.data, other, word.length) == 0);
}

/* The value of up to eight digits with no leading zero; else USH_NONE. */
FORCE_INLINE uint32_t plain_number(span word) {
    if (*word.data < '1' || *word.data > '9' || word.length - 1 >= 8)
        return USH_NONE;
    uint64_t digits = (load64(word.data) ^ EACH_BYTE('0')) << (64 - word.length * 8);
    if (((digits + EACH_BYTE(0x76)) | digits) & EACH_BYTE(0x80))
        return USH_NONE;
    /* Neighbours join into pairs, then fours, then all eight. */
    digits = (digits * (10 << 8 | 1) >> 8) & UINT64_C(0x00ff00ff00ff00ff);
    digits = (digits * (100 << 16 | 1) >> 16) & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)(digits * (UINT64_C(10000) << 32 | 1) >> 32);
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
