/* What every part of the parser uses: errors, keywords, numbers, strings and lists. */
#include "llvm/parse/parser.h"

void ushi_llvm_stop(llvm_parser *parser) {
    const char *end = parser->lexer.source->end;
    parser->lexer.token = (token){TOKEN_END, USH_NONE, end, end, NO_STRING};
    parser->lexer.head = 0;
}

uint32_t ushi_llvm_expected(llvm_parser *parser, const char *what) {
    const token *found = &parser->lexer.token;
    const char *previous_end = parser->lexer.previous_end;
    if (found->kind == TOKEN_END)
        return PARSE_ERROR(parser, previous_end, "expected %s, but the text ends", what);
    return PARSE_ERROR(parser, found->at, "expected %s, but found '%.*s'", what, SPELLING(found));
}

uint32_t ushi_llvm_expected_word(llvm_parser *parser, const char *word) {
    char quoted[32] = "'";
    memcpy(quoted + 1, word, strlen(word) + 1);
    quoted[strlen(word) + 1] = '\'';
    return ushi_llvm_expected(parser, quoted);
}

uint32_t ushi_llvm_accept_keyword(llvm_parser *parser, keyword_set set, uint32_t first) {
    ush_llvm_string word = parser->lexer.token.text;
    if (sees_common_type(parser))
        return USH_NONE;
    uint32_t number =
        sees(parser, TOKEN_WORD) ? ushi_llvm_keyword_number(set, first, word.data, word.length) : USH_NONE;
    if (number != USH_NONE)
        advance(parser);
    return number;
}

/* Zeros follow it, to eight bytes at least. */
static const char *known_spelling(uint32_t number) {
    return number < ATTRIBUTE_WORDS ? ushi_llvm_opcodes[number].text
                                    : ushi_llvm_attribute_words[number - ATTRIBUTE_WORDS].word;
}

/* No text adds to this table, so its hash needs no seed. */
static uint8_t first_slot(uint64_t head) {
    return (uint8_t)(head * UINT64_C(0x9e3779b97f4a7c15) >> 56);
}

void ushi_llvm_learn_words(llvm_parser *parser) {
    for (uint32_t number = 0; number < KNOWN_WORDS; number++) {
        uint8_t slot = first_slot(load64(known_spelling(number)));
        while (parser->words[slot])
            slot++;
        parser->words[slot] = (uint8_t)(number + 1);
    }
}

uint32_t ushi_llvm_find_word(const llvm_parser *parser, uint64_t head, ush_llvm_string word) {
    for (uint8_t slot = first_slot(head); parser->words[slot]; slot++) {
        const char *known = known_spelling(parser->words[slot] - 1U);
        if (load64(known) == head &&
            (word.length < 8 || (strncmp(known, word.data, word.length) == 0 && !known[word.length])))
            return parser->words[slot] - 1U;
    }
    return USH_NONE;
}

bool ushi_llvm_accept_comma(llvm_parser *parser) {
    if (!sees(parser, ','))
        return false;
    const char *next = parser->lexer.token.end;
    while (*next && (uint8_t)*next <= ' ')
        next++;
    return *next != '!' && accept(parser, ',');
}

/* False unless all of the token is one integer whose magnitude fits 64 bits. */
static bool read_magnitude(const token *number, uint64_t *magnitude) {
    const char *at = number->at + (*number->at == '-' || *number->at == '+');
    unsigned base = at[0] == '0' && (at[1] | 0x20) == 'x' ? 16 : 10;
    at += base == 16 ? 2 : 0;
    *magnitude = 0;
    if (at == number->end)
        return false;
    for (; at < number->end; at++) {
        unsigned digit = (unsigned)hex_digit_value(*at);
        uint128 next = multiply_128(*magnitude, base);
        if (digit >= base || next.high || next.low + digit < digit)
            return false;
        *magnitude = next.low + digit;
    }
    return true;
}

uint64_t ushi_llvm_parse_integer(llvm_parser *parser, unsigned width) {
    const token *number = &parser->lexer.token;
    uint64_t magnitude = number->number;
    if (number->kind != TOKEN_NUMBER ||
        (number->number >= USH_NONE - 1 && !read_magnitude(number, &magnitude)))
        return ushi_llvm_expected(parser, "an integer of at most 64 bits");
    bool is_negative = *number->at == '-';
    if (is_negative ? magnitude > UINT64_C(1) << (width - 1) : magnitude != low_bits(magnitude, width))
        return PARSE_ERROR(parser, number->at, "%.*s does not fit %u bits", SPELLING(number), width);
    advance(parser);
    return low_bits(is_negative ? 0 - magnitude : magnitude, width);
}

uint64_t ushi_llvm_parse_count(llvm_parser *parser, uint64_t most) {
    const char *at = here(parser);
    uint64_t count = ushi_llvm_parse_integer(parser, 64);
    if (*at == '-' || count > most)
        return PARSE_ERROR(parser, at, "expected a number from 0 to %llu", (unsigned long long)most);
    return count;
}

uint32_t ushi_llvm_parse_alignment(llvm_parser *parser) {
    const char *at = here(parser);
    uint32_t alignment = (uint32_t)ushi_llvm_parse_count(parser, 1 << 29);
    if (!alignment || alignment & (alignment - 1))
        return PARSE_ERROR(parser, at, "expected an alignment that is a power of two");
    return alignment;
}

ush_llvm_string ushi_llvm_keep_name(llvm_parser *parser, const token *name) {
    if (name->number != USH_NONE)
        return NO_STRING;
    const char *copy = ushi_arena_string(parser->memory, name->text.data, name->text.length);
    return (ush_llvm_string){copy, parser->job->status ? 0 : name->text.length};
}

ush_llvm_string ushi_llvm_parse_string(llvm_parser *parser) {
    if (!sees(parser, TOKEN_STRING)) {
        ushi_llvm_expected(parser, "a string in double quotes");
        return NO_STRING;
    }
    ush_llvm_string string = ushi_llvm_keep_name(parser, &parser->lexer.token);
    advance(parser);
    return string;
}

bool ushi_llvm_nest(llvm_parser *parser) {
    size_t offset = (size_t)(here(parser) - parser->lexer.source->data);
    if (within_nesting_limit(parser->job, ++parser->depth, offset, "types, constants or metadata") &&
        !parser->job->status)
        return true;
    ushi_llvm_stop(parser);
    return false;
}

uint32_t *ushi_llvm_pop_list(llvm_parser *parser, uint32_t base, uint32_t *count) {
    /* Most lists are short, and a copy of a fixed size costs no branch on how short. */
    enum { SHORT_LIST = 4 };
    uint32_t length = parser->stack.count - base;
    bool is_short = length <= SHORT_LIST && parser->stack.capacity - base >= SHORT_LIST;
    uint32_t *list = ARENA_ARRAY(parser->memory, uint32_t, is_short ? SHORT_LIST : length);
    parser->stack.count = base;
    *count = list ? length : 0;
    if (!list)
        ushi_llvm_stop(parser);
    else if (is_short)
        memcpy(list, parser->stack.items + base, SHORT_LIST * sizeof *list);
    else
        memcpy(list, parser->stack.items + base, length * sizeof *list);
    return list;
}
