#include "code/tokens.h"

enum { TOKENS_PER_BLOCK = 1024 };

static void keep_open_token(token_collector *self) {
    arena *scratch = &self->plain.job->scratch;
    uint32_t place = self->count % TOKENS_PER_BLOCK;
    if (!place) {
        ush_token *block = ARENA_ARRAY(scratch, ush_token, TOKENS_PER_BLOCK);
        if (!block || !VECTOR_PUSH(scratch, &self->blocks, block))
            return;
    }
    self->blocks.items[self->count++ / TOKENS_PER_BLOCK][place] = self->open;
}

static void take_mark(token_collector *self, const uint8_t *mark) {
    uint32_t position = (uint32_t)text_position(&self->plain);
    self->open.size = position - self->open.offset;
    if (self->is_in_token && (self->open.size || self->open.kind == USH_TOKEN_DEFINITION))
        keep_open_token(self);
    self->is_in_token = mark[1] != END_OF_TOKEN;
    if (self->is_in_token)
        self->open = (ush_token){position, 0, (ush_token_kind)mark[1], load32(mark + 2)};
}

static size_t size_of_mark(const uint8_t *mark) {
    return mark[1] == END_OF_TOKEN ? END_MARK_SIZE : TOKEN_MARK_SIZE;
}

static bool take_marked_text(void *user, const void *bytes, size_t size) {
    token_collector *self = user;
    job *work = self->plain.job;
    for (const uint8_t *at = bytes, *end = at + size; at < end && !work->status;) {
        if (!self->mark_size && *at) {
            const uint8_t *mark = memchr(at, 0, (size_t)(end - at));
            span run = {(const char *)at, (size_t)((mark ? mark : end) - at)};
            self->plain.at = text_span(&self->plain, self->plain.at, run);
            at += run.length;
        } else if (!self->mark_size && end - at >= TOKEN_MARK_SIZE) {
            take_mark(self, at);
            at += size_of_mark(at);
        } else {
            self->mark[self->mark_size++] = *at++;
            if (self->mark_size == size_of_mark(self->mark)) {
                take_mark(self, self->mark);
                self->mark_size = 0;
            }
        }
    }
    self->marked.written = text_position(&self->plain);
    if (self->marked.written > INT32_MAX)
        return OVER_LIMIT(work, USH_LIMIT_FIXED, USH_NO_OFFSET, "a listing with tokens would pass 2 GiB");
    return !work->status;
}

bool ushi_tokens_open(token_collector *self, job *work, ush_writer writer) {
    *self = (token_collector){0};
    bool is_open =
        ushi_text_open(&self->plain, work, writer, 0) &&
        ushi_text_open(&self->marked, work, (ush_writer){take_marked_text, self}, USH_LIST_ESCAPE_CONTROLS);
    self->marked.marks = MARKS_TOKENS;
    return is_open;
}

bool ushi_tokens_close(token_collector *self, code_builder *builder) {
    if (!ushi_text_flush(&self->marked) || !ushi_text_flush(&self->plain))
        return false;
    ush_token *tokens = ARENA_ARRAY(builder->memory, ush_token, self->count);
    for (uint32_t done = 0; tokens && done < self->count; done += TOKENS_PER_BLOCK)
        memcpy(tokens + done, self->blocks.items[done / TOKENS_PER_BLOCK],
               MIN(self->count - done, TOKENS_PER_BLOCK) * sizeof *tokens);
    builder->result->tokens = tokens;
    builder->result->token_count = self->count;
    return tokens != NULL;
}
