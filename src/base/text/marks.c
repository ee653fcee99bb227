#include "base/text/marks.h"

char *ushi_put_marked_word(char *at, text_marks marks, ush_token_kind kind, const char *word) {
    return end_token(put_string(begin_token(at, marks, kind), word), marks);
}

char *ushi_put_marked_unsigned(char *at, text_marks marks, uint64_t value) {
    return end_token(put_unsigned(begin_token(at, marks, USH_TOKEN_NUMBER), value), marks);
}

/* Pagers forget a colour at the end of a line, so each line has its own. */
static bool mark_comment_lines(void *user, const void *bytes, size_t size) {
    comment_lines *self = user;
    text *out = self->out;
    text_marks marks = out->marks;
    char *at = out->at;
    for (const char *next = bytes, *end = next + size; next < end;) {
        const char *line_end = memchr(next, '\n', (size_t)(end - next));
        span line = {next, (size_t)((line_end ? line_end : end) - next)};
        if (!self->is_within_line)
            at = begin_token(text_renew(out, at), marks, USH_TOKEN_COMMENT);
        at = text_span(out, at, line);
        self->is_within_line = !line_end;
        if (!line_end)
            break;
        at = PUT_LITERAL(end_token(at, marks), "\n");
        next = line_end + 1;
    }
    out->at = at;
    return !out->job->status;
}

text *ushi_begin_comment_lines(comment_lines *self, text *out) {
    self->out = out;
    self->is_within_line = false;
    bool is_open =
        out->marks && ushi_text_open(&self->lines, out->job, (ush_writer){mark_comment_lines, self},
                                     out->escape_controls ? USH_LIST_ESCAPE_CONTROLS : 0);
    if (!is_open)
        self->lines.base = NULL;
    return is_open ? &self->lines : out;
}

bool ushi_end_comment_lines(comment_lines *self) {
    if (self->lines.base && ushi_text_flush(&self->lines) && self->is_within_line)
        text_end_token(self->out);
    return !self->out->job->status;
}
