/* Takes the marks out of a listing on its way to the writer, and keeps them as a list of tokens. */
#ifndef USH_CODE_TOKENS_H
#define USH_CODE_TOKENS_H

#include "base/text/marks.h"
#include "code/builder.h"

typedef struct token_collector {
    text marked; /* What the printer writes to. Just after a flush, its position is that in `plain`. */
    text plain;
    uint8_t mark[TOKEN_MARK_SIZE]; /* A mark may arrive in two parts. */
    uint32_t mark_size;
    bool is_in_token;
    ush_token open;
    VECTOR(ush_token *) blocks; /* One list that doubled would take up to twice the memory. */
    uint32_t count;
} token_collector;

bool ushi_tokens_open(token_collector *self, job *work, ush_writer writer);
/* Flushes both texts, and gives the tokens to the builder's result. */
bool ushi_tokens_close(token_collector *self, code_builder *builder);

#endif
