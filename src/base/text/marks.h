/* A printer marks each token of a listing as it writes it. A mark is a colour, or a few bytes that tokens.c
 * takes out again. Either way it is part of the text, so a piece that is rendered once keeps its marks.
 *
 * Marks do not nest: each ends the token before it. */
#ifndef USH_BASE_TEXT_MARKS_H
#define USH_BASE_TEXT_MARKS_H

#include "base/text/text.h"
#include "unshade/code.h"

/* A token's mark is NUL, its kind and its identity. A shader's strings cannot forge one, since their controls
 * are escaped in such a text. The mark that only ends a token has no identity. */
enum { TOKEN_MARK_SIZE = 6, END_MARK_SIZE = 2, END_OF_TOKEN = 0xff, COLOR_MARK_SIZE = 5 };

/* spirv-dis's palette, with one more for types. */
FORCE_INLINE char *put_color(char *at, ush_token_kind kind) {
    if (kind == USH_TOKEN_COMMENT || kind == USH_TOKEN_REFERENCE)
        return PUT_LITERAL(at, "\x1b[1;30m");
    static const char colors[][8] = {[USH_TOKEN_NUMBER] = "\x1b[31m",
                                     [USH_TOKEN_STRING] = "\x1b[32m",
                                     [USH_TOKEN_TYPE] = "\x1b[36m",
                                     [USH_TOKEN_USE] = "\x1b[33m",
                                     [USH_TOKEN_DEFINITION] = "\x1b[34m"};
    memcpy(at, colors[kind], sizeof colors[kind]);
    return at + COLOR_MARK_SIZE;
}

FORCE_INLINE char *put_color_end(char *at) {
    return PUT_LITERAL(at, "\x1b[0m");
}

FORCE_INLINE char *begin_named_token(char *at, text_marks marks, ush_token_kind kind, uint32_t identity) {
    if (LIKELY(!marks))
        return at;
    if (marks == MARKS_COLORS)
        return put_color(at, kind);
    at[0] = 0;
    at[1] = (char)kind;
    store32(at + 2, identity);
    return at + TOKEN_MARK_SIZE;
}

FORCE_INLINE char *begin_token(char *at, text_marks marks, ush_token_kind kind) {
    return begin_named_token(at, marks, kind, USH_NONE);
}

FORCE_INLINE char *end_token(char *at, text_marks marks) {
    if (LIKELY(!marks))
        return at;
    return marks == MARKS_COLORS ? put_color_end(at) : PUT_LITERAL(at, "\0\xff");
}

/* For what has no colour, but is a token all the same. */
static inline text_marks unless_colors(text_marks marks) {
    return marks == MARKS_TOKENS ? MARKS_TOKENS : MARKS_NONE;
}

/* Defines what the listing uses, but never spells out, such as a function's first block. */
static inline char *put_unspelled_definition(char *at, text_marks marks, uint32_t identity) {
    marks = unless_colors(marks);
    return end_token(begin_named_token(at, marks, USH_TOKEN_DEFINITION, identity), marks);
}

static inline void text_begin_token(text *out, ush_token_kind kind, uint32_t identity) {
    if (UNLIKELY(out->marks))
        out->at = begin_named_token(text_reserve(out), out->marks, kind, identity);
}

static inline void text_end_token(text *out) {
    if (UNLIKELY(out->marks))
        out->at = end_token(text_reserve(out), out->marks);
}

char *ushi_put_marked_word(char *at, text_marks marks, ush_token_kind kind, const char *word);
char *ushi_put_marked_unsigned(char *at, text_marks marks, uint64_t value);

#define PUT_TOKEN(at, marks, kind, literal) \
    (UNLIKELY(marks) ? ushi_put_marked_word(at, marks, kind, literal) : PUT_LITERAL(at, literal))

FORCE_INLINE char *put_unsigned_token(char *at, text_marks marks, uint64_t value) {
    return UNLIKELY(marks) ? ushi_put_marked_unsigned(at, marks, value) : put_unsigned(at, value);
}

/* The text of a piece that is one use, without its marks. */
static inline span without_marks(span use, text_marks marks) {
    size_t before = marks == MARKS_COLORS ? COLOR_MARK_SIZE : TOKEN_MARK_SIZE;
    size_t after = marks == MARKS_COLORS ? strlen("\x1b[0m") : END_MARK_SIZE;
    /* After an error a piece may be anything. */
    return marks && use.length >= before + after ? (span){use.data + before, use.length - before - after}
                                                 : use;
}

/* ---- Whole lines of comment, such as the tables before a program ---- */

typedef struct comment_lines {
    text lines;
    text *out;
    bool is_within_line;
} comment_lines;

/* Gives a text whose lines go to `out`, each as a comment. That is `out` itself if it has no marks. */
text *ushi_begin_comment_lines(comment_lines *self, text *out);
/* False if the job has failed. */
bool ushi_end_comment_lines(comment_lines *self);

#endif
