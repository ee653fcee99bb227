#include "base/text/highlight.h"

static bool hold(highlighter *self, const char *bytes, size_t size) {
    if (!size || !VECTOR_RESERVE(&self->out.job->scratch, &self->unfinished, size))
        return !size;
    memcpy(self->unfinished.items + self->unfinished.count, bytes, size);
    self->unfinished.count += (uint32_t)size;
    return true;
}

static void paint_held_line(highlighter *self) {
    const char *line = self->unfinished.items;
    self->paint_line(&self->out, line, line + self->unfinished.count - 1);
    self->unfinished.count = 0;
}

static bool take_text(void *user, const void *bytes, size_t size) {
    highlighter *self = user;
    const char *at = bytes, *end = at + size;
    for (const char *line_end; (line_end = memchr(at, '\n', (size_t)(end - at))); at = line_end + 1) {
        if (!self->unfinished.count)
            self->paint_line(&self->out, at, line_end);
        else if (hold(self, at, (size_t)(line_end + 1 - at)))
            paint_held_line(self);
        text_char(&self->out, '\n');
    }
    return hold(self, at, (size_t)(end - at)) && !self->out.job->status;
}

bool ushi_highlighter_open(highlighter *self, job *work, line_painter *paint_line, ush_writer *writer) {
    *self = (highlighter){.paint_line = paint_line};
    bool opened = ushi_text_open(&self->out, work, *writer, 0);
    *writer = (ush_writer){take_text, self};
    return opened;
}

bool ushi_highlighter_flush(highlighter *self) {
    if (self->unfinished.count && hold(self, "\n", 1))
        paint_held_line(self);
    return ushi_text_flush(&self->out);
}

const char *ushi_paint(text *out, const char *start, const char *end, const char *color) {
    if (color)
        text_string(out, color);
    text_bytes(out, start, (size_t)(end - start));
    if (color)
        TEXT_LITERAL(out, COLOR_RESET);
    return end;
}

const char *ushi_number_end(const char *at) {
    const char *end = at + (*at == '-');
    if (!is_digit(*end))
        return at;
    while (is_word_character(*end) || *end == '.' || *end == '#' ||
           ((*end == '+' || *end == '-') && end[-1] == 'e'))
        end++;
    return end;
}

bool ushi_is_one_of(const char *start, const char *end, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (line_starts_with(start, words[i]) && strlen(words[i]) == (size_t)(end - start))
            return true;
    return false;
}
