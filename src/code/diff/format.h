/* What a format does for a diff of code. It prints its listing with tokens, without debug data and with every
 * bit of each number, and says what each line is. The diff is blind to comments, and to the spelling of any
 * token that has an identity. */
#ifndef USH_CODE_DIFF_FORMAT_H
#define USH_CODE_DIFF_FORMAT_H

#include "base/text/text.h"

/* Within a body the order of the lines matters. Outside they are declarations, and it does not. */
typedef enum line_flag {
    LINE_IS_IGNORED = 1 << 0,
    LINE_OPENS_BODY = 1 << 1,
    LINE_CLOSES_BODY = 1 << 2,
    LINE_IS_OPTIONAL = 1 << 3, /* A declaration that counts only if something uses it. */
    LINE_IS_A_VALUE = 1 << 4,  /* If it changes it is another thing, as a constant is, so its users change. */
    LINE_HAS_A_NAME = 1 << 5   /* Its strings are only names. */
} line_flag;

typedef struct line_facts {
    span text;         /* What follows the first definition, or the whole line if it has none. */
    span name;         /* The first definition's. */
    uint32_t identity; /* The same; or USH_NONE. */
    /* The format sets these two. */
    uint32_t flags;          /* line_flag */
    size_t name_that_counts; /* How many of the name's bytes are more than a label, as an import's are. */
} line_facts;

typedef struct listing_rules {
    /* If it is NULL, all the lines are one body. */
    void (*describe)(const void *state, line_facts *line);
    const void *state;
    /* An identity below this is spelt by something that matters, such as a constant register's number. */
    uint32_t first_free_identity;
} listing_rules;

/* Each format has one of these. The caller flushes `out`. */
typedef bool comparable_lister(job *work, view bytes, text *out, listing_rules *rules);

#endif
