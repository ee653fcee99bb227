/* Extracts a root signature's HLSL text, which may be bare, in string literals, or a macro defined as string
 * literals. */
#ifndef USH_CONTAINER_ROOT_SIGNATURE_TEXT_H
#define USH_CONTAINER_ROOT_SIGNATURE_TEXT_H

#include "base/text/source.h"
#include "unshade/root_signature.h"

/* The text with its comments, directives and quotes gone. */
typedef struct root_text {
    char *letters;     /* Padded with zeros, as a source_text is. */
    uint32_t *offsets; /* Where in the source each letter was, and then the end. */
    uint32_t length;
    uint32_t version; /* ush_root_version: from the comment that we print, or else 1.1. */
} root_text;

bool ushi_root_text_recognize(const source_text *source);
bool ushi_root_text_unwrap(job *work, const source_text *source, root_text *unwrapped);

/* Parses and checks the text, and gives what an RTS0 part holds, in scratch. */
bool ushi_root_signature_assemble(job *work, const source_text *source, view *part);

static inline const char *word_end(const char *at) {
    while (is_word_character(*at))
        at++;
    return at;
}

/* The end of `prefix` if `at` starts with it, in any letter case; else NULL. */
static inline const char *after_prefix(const char *at, const char *prefix) {
    for (; *prefix; at++, prefix++)
        if (lower_case(*at) != lower_case(*prefix))
            return NULL;
    return at;
}

static inline bool is_word(const char *at, const char *word) {
    const char *end = after_prefix(at, word);
    return end && !is_word_character(*end);
}

#endif
