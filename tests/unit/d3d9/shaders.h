/* Direct3D 9 shaders for the tests. The comments that fxc writes are built here, word by word. */
#ifndef TESTS_D3D9_SHADERS_H
#define TESTS_D3D9_SHADERS_H

#include "support/support.h"

#include <unshade/edit.h>

enum { MOST_WORDS = 1024, END_TOKEN = 0xffff };

typedef struct program {
    uint8_t bytes[MOST_WORDS * 4];
    size_t size;
} program;

void add_words(program *self, const uint32_t *words, size_t count);
#define ADD_WORDS(self, ...) \
    add_words(self, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4)
uint32_t word_at(const program *self, size_t index);

/* What the last call through these helpers failed with, and warned of. */
extern ush_error last_error;
extern char last_warnings[2048];
ush_context *noting_context(bool is_forced);

/* These keep what they give until the next call of the same function. */
const ush_shader *opened(const program *self);
const char *listed(const program *self, uint32_t flags);

/* `like` may be NULL. */
ush_status try_assembling(const char *text, const program *like, bool is_forced, program *result);
program assembled(const char *text, const program *like);
/* A copy of the text with its first `old` replaced. */
const char *edited_text(const char *text, const char *old, const char *replacement);
ush_writer program_writer(program *result);

/* The fixture NAME.asm with its comments: CTAB and DBUG for skin_vs, and CTAB and PRES for lit_ps. */
program drafted(const char *name);

#define assert_same_program(a, b) \
    (assert_int_equal((a).size, (b).size), assert_memory_equal((a).bytes, (b).bytes, (a).size))
#define assert_has(text, part) expect_part(text, part, __FILE__, __LINE__)
void expect_part(const char *text, const char *part, const char *file, int line);

#endif
