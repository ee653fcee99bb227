/* Splits LLVM's text into tokens. Zeros follow the text, so a scan needs no bounds check. */
#include "llvm/parse/lexer.h"

#include "base/cpu.h"

static inline bool continues_name(char c) {
    /* A bit for each of "$-.0-9" below 64, and for each of "A-Z_a-z" above. */
    static const uint64_t members[4] = {UINT64_C(0x03ff601000000000), UINT64_C(0x07fffffe87fffffe)};
    return members[(uint8_t)c / 64] >> (uint8_t)c % 64 & 1;
}

/* Eight characters at a time, so that a name's length costs no branch. */
static NO_INLINE const char *end_of_name_portably(const char *at) {
    for (;; at += 8) {
        uint64_t whole = load64(at), low = whole & EACH_BYTE(0x7f);
        uint64_t members = bytes_between(low | EACH_BYTE(0x20), 'a', 'z') | bytes_between(low, '0', '9') |
                           bytes_between(low, '-', '.') | bytes_between(low, '_', '_') |
                           bytes_between(low, '$', '$');
        uint64_t others = (~members | whole) & EACH_BYTE(0x80);
        if (others)
            return at + lowest_bit(others) / 8;
    }
}

#ifdef CPU_HAS_SSE2
/* The addition wraps the range around to start at -128, so one signed comparison tests it. */
FORCE_INLINE __m128i lanes_between(__m128i bytes, char first, char last) {
    return _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8((char)(128 - first))),
                          _mm_set1_epi8((char)(last - first - 127)));
}
#endif

FORCE_INLINE const char *end_of_name(const llvm_lexer *lexer, const char *at) {
#ifdef CPU_HAS_SSE2
    for (; LIKELY(lexer->uses_fast_paths); at += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)at);
        __m128i letters = lanes_between(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
        __m128i numeric =
            _mm_andnot_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('/')), lanes_between(bytes, '-', '9'));
        __m128i marks = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')),
                                     _mm_cmpeq_epi8(bytes, _mm_set1_epi8('$')));
        unsigned others =
            (unsigned)_mm_movemask_epi8(_mm_or_si128(_mm_or_si128(letters, numeric), marks)) ^ 0xffff;
        if (LIKELY(others))
            return at + lowest_bit(others);
    }
#else
    (void)lexer;
#endif
    return end_of_name_portably(at);
}

const char *ushi_llvm_end_of_name(const llvm_lexer *lexer, const char *at) {
    return end_of_name(lexer, at);
}

/* Reads digits at `*at`, if there are any. A number that is too large saturates. */
static inline uint32_t scan_count(const char **at) {
    uint64_t number = 0;
    const char *next = *at;
    if (!is_digit(*next))
        return USH_NONE;
    for (; is_digit(*next); next++)
        number = MIN(number * 10 + (uint64_t)(*next - '0'), USH_NONE - 1);
    *at = next;
    return (uint32_t)number;
}

static const char *skip_comment(llvm_lexer *lexer, const char *at) {
    static const char label[] = "; <label>:";
    if (memcmp(at, label, sizeof label - 1) == 0) {
        at += sizeof label - 1;
        lexer->commented_label = scan_count(&at);
    }
    const char *line_end = memchr(at, '\n', (size_t)(lexer->source->end - at));
    return line_end ? line_end : lexer->source->end;
}

static inline const char *skip_space(llvm_lexer *lexer, const char *at) {
    for (;;) {
        while (*at == ' ')
            at++;
        if (*at == ';')
            at = skip_comment(lexer, at);
        else if (*at >= '\t' && *at <= '\r')
            at++;
        else
            return at;
    }
}

/* "\\" is a backslash, and a backslash and two hex digits a byte. Any other backslash is itself. */
static ush_llvm_string undo_escapes(llvm_lexer *lexer, const char *at, const char *end) {
    if (!memchr(at, '\\', (size_t)(end - at)))
        return (ush_llvm_string){at, (size_t)(end - at)};
    char *bytes = arena_alloc(&lexer->job->scratch, (uint64_t)(end - at)), *out = bytes;
    if (!bytes)
        return (ush_llvm_string){"", 0};
    while (at < end) {
        if (at[0] == '\\' && hex_digit_value(at[1]) >= 0 && hex_digit_value(at[2]) >= 0) {
            *out++ = (char)(hex_digit_value(at[1]) * 16 + hex_digit_value(at[2]));
            at += 3;
        } else {
            *out++ = *at;
            at += at[0] == '\\' && at[1] == '\\' ? 2 : 1;
        }
    }
    return (ush_llvm_string){bytes, (size_t)(out - bytes)};
}

/* A string stays on its line, so that a missing quote is reported where it is missing. */
static const char *scan_quoted(llvm_lexer *lexer, const char *quote) {
    const char *close = quote + 1 + strcspn(quote + 1, "\"\n");
    if (*close != '"') {
        (void)MALFORMED(lexer->job, (size_t)(quote - lexer->source->data),
                        "the string has no closing quote on its line");
        lexer->token.kind = TOKEN_END;
        return lexer->source->end;
    }
    lexer->token.text = undo_escapes(lexer, quote + 1, close);
    return close + 1;
}

/* Digits alone are a number. */
FORCE_INLINE const char *scan_name(llvm_lexer *lexer, const char *start) {
    token *name = &lexer->token;
    const char *at = start;
    name->number = scan_count(&at);
    if (continues_name(*at)) {
        name->number = USH_NONE;
        at = end_of_name(lexer, at);
    }
    name->text = (ush_llvm_string){start, (size_t)(at - start)};
    return at;
}

static const char *scan_metadata(llvm_lexer *lexer, const char *start) {
    const char *at = scan_name(lexer, start);
    if (*at == '\\') {
        while (continues_name(*at) || *at == '\\')
            at++;
        lexer->token.number = USH_NONE;
        lexer->token.text = undo_escapes(lexer, start, at);
    }
    lexer->token.kind = at == start ? '!' : TOKEN_METADATA;
    return at;
}

static inline const char *scan_after_sigil(llvm_lexer *lexer, token_kind kind, const char *at) {
    lexer->token.kind = (int)kind;
    const char *end = *at == '"' ? scan_quoted(lexer, at) : scan_name(lexer, at);
    if (UNLIKELY(!lexer->token.text.length) && lexer->token.kind)
        lexer->token.kind = (uint8_t)at[-1];
    return end;
}

static inline const char *scan_bare(llvm_lexer *lexer, const char *at) {
    token *bare = &lexer->token;
    const char *start = at;
    at = scan_name(lexer, at + (*at == '+'));
    if (*at == ':') {
        bare->kind = TOKEN_LABEL;
        return at + 1;
    }
    bool is_number =
        is_digit(*start) || *start == '-' || *start == '+' || (*start == '.' && is_digit(start[1]));
    if (is_number && *at == '+' && (at[-1] | 0x20) == 'e')
        for (at++; continues_name(*at);)
            at++;
    bare->kind = is_number ? TOKEN_NUMBER : TOKEN_WORD;
    bare->text = (ush_llvm_string){start, (size_t)(at - start)};
    lexer->head = is_number ? 0 : head_of(start, bare->text.length);
    return at;
}

static NO_INLINE void scan_general(llvm_lexer *lexer, const char *from) {
    token *next = &lexer->token;
    const char *at = next->at = skip_space(lexer, from);
    switch (*at) {
    case '%': at = scan_after_sigil(lexer, TOKEN_LOCAL, at + 1); break;
    case '@': at = scan_after_sigil(lexer, TOKEN_GLOBAL, at + 1); break;
    case '$': at = scan_after_sigil(lexer, TOKEN_COMDAT, at + 1); break;
    case '#': at = scan_after_sigil(lexer, TOKEN_ATTRIBUTES, at + 1); break;
    case '!': at = scan_metadata(lexer, at + 1); break;
    case '"':
        next->kind = TOKEN_STRING;
        at = scan_quoted(lexer, at);
        if (*at == ':' && next->text.length) {
            next->kind = TOKEN_LABEL;
            at++;
        }
        break;
    default:
        if (continues_name(*at) || *at == '+') {
            at = scan_bare(lexer, at);
        } else {
            next->kind = (uint8_t)*at < TOKEN_WORD ? *at : '?';
            at += *at != 0;
        }
    }
    next->end = at;
}

FORCE_INLINE bool scan_small_number(token *next, int kind, const char *start) {
    uint32_t number;
    unsigned length = read_small_number(start, &number);
    if (!length)
        return false;
    next->kind = kind;
    next->number = number;
    next->text = (ush_llvm_string){start, length};
    next->end = start + length;
    return true;
}

FORCE_INLINE void scan_word(llvm_lexer *lexer, const char *at) {
    token *next = &lexer->token;
    const char *end = end_of_name(lexer, at);
    next->text = (ush_llvm_string){at, (size_t)(end - at)};
    if (UNLIKELY(*end == ':')) {
        next->kind = TOKEN_LABEL;
        next->end = end + 1;
    } else {
        next->kind = TOKEN_WORD;
        next->end = end;
        lexer->head = head_of(at, (size_t)(end - at));
    }
}

/* False unless a letter follows the sigil. */
FORCE_INLINE bool scan_unquoted_name(llvm_lexer *lexer, int kind, const char *start) {
    if (!is_letter(*start))
        return false;
    const char *end = end_of_name(lexer, start);
    lexer->token.kind = kind;
    lexer->token.text = (ush_llvm_string){start, (size_t)(end - start)};
    lexer->token.end = end;
    return true;
}

/* The commonest tokens, after the space that a listing puts before them, need no further call. */
void ushi_llvm_advance(llvm_lexer *lexer) {
    const uint64_t marks = UINT64_C(1) << ',' | UINT64_C(1) << '(' | UINT64_C(1) << ')' | UINT64_C(1) << '=' |
                           UINT64_C(1) << '*';
    token *next = &lexer->token;
    const char *at = lexer->previous_end = next->end;
    lexer->commented_label = next->number = USH_NONE;
    lexer->head = 0;
    if (load32(at) == load32("\n  %"))
        at += 3;
    next->at = at += *at == ' ';
    uint8_t first = (uint8_t)*at;
    if (UNLIKELY(!lexer->uses_fast_paths)) {
        scan_general(lexer, at);
    } else if (first >= 'a' && first <= 'z') {
        scan_word(lexer, at);
    } else if (first == '%') {
        if (!scan_small_number(next, TOKEN_LOCAL, at + 1) && !scan_unquoted_name(lexer, TOKEN_LOCAL, at + 1))
            scan_general(lexer, at);
    } else if (first < 64 ? marks >> first & 1
                          : first == '{' || first == '}' || first == '[' || first == ']') {
        next->kind = first;
        next->end = at + 1;
    } else if (first == '@') {
        if (!scan_unquoted_name(lexer, TOKEN_GLOBAL, at + 1))
            scan_general(lexer, at);
    } else if (!scan_small_number(next, first == '!' ? TOKEN_METADATA : TOKEN_NUMBER, at + (first == '!'))) {
        scan_general(lexer, at);
    }
}
