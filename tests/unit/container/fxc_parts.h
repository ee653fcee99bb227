/* RDEF, IFCE and the containers around them, built word by word. */
#ifndef TESTS_UNIT_CONTAINER_FXC_PARTS_H
#define TESTS_UNIT_CONTAINER_FXC_PARTS_H

#include "support/support.h"

typedef struct draft {
    uint8_t bytes[8192];
    uint32_t size;
} draft;

/* Each gives the offset of what it added. */
uint32_t add_words(draft *self, const uint32_t *words, size_t size);
uint32_t add_string(draft *self, const char *string);
void set_word(draft *self, size_t at, uint32_t word);

#define ADD(self, ...) \
    add_words(self, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))
#define PAIR(low, high) ((uint32_t)(low) | (uint32_t)(high) << 16)

/* `model` is such as 0x501. A pixel shader's, with one of most things. */
void draft_definitions(draft *self, uint32_t model);
/* One variable, of structs `depth` deep that each have `width` members of the next. Gives the offset of the
 * word that links the innermost struct to its first member's type. */
uint32_t draft_nested_definitions(draft *self, uint32_t depth, uint32_t width);
void draft_class_linkage(draft *self);

typedef struct named_draft {
    const char *name;
    const draft *part;
} named_draft;

/* The list ends at a NULL name. */
fixture draft_container(const named_draft *parts);

#endif
