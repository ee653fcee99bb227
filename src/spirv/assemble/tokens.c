#include "spirv/assemble/tokens.h"

const char *ushi_spirv_skip_blanks(const char *at) {
    for (;;) {
        at += first_not_space(at);
        if (*at == ';')
            at += strcspn(at, "\n");
        else if (*at == '\n' || *at == '\t' || *at == '\r')
            at++;
        else if (*at != ' ')
            return at;
    }
}

const char *ushi_spirv_token_end(const char *at) {
    if (*at == ',' || *at == '(' || *at == ')')
        return at + 1;
    bool is_quoted = *at == '"';
    for (at += is_quoted;; at++) {
        at += is_quoted ? length_to_string_stop(at) : strcspn(at, "\"\\ \t\r\n;,()");
        if (*at == '"' && is_quoted && at[1] == '\n')
            return at + 1;
        if (*at == '"')
            is_quoted = !is_quoted;
        else if (*at != '\\')
            return at;
        else if (at[1])
            at++;
    }
}

token_reader ushi_spirv_tokens_from(const char *at) {
    token_reader reader = {.next = skip_blanks(at)};
    next_token(&reader);
    return reader;
}

bool ushi_spirv_is_saved_with_crlf(const source_text *source) {
    for (const char *gap = source->start; gap < source->end;) {
        const char *token = skip_blanks(gap), *line_end = memchr(gap, '\n', (size_t)(token - gap));
        if (line_end)
            return line_end > gap && line_end[-1] == '\r';
        gap = ushi_spirv_token_end(token);
    }
    return false;
}
