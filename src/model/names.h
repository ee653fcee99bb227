/* Any number of things can share one name of any length. So work that is done for each of them looks only at
 * the start of it. */
#ifndef USH_MODEL_NAMES_H
#define USH_MODEL_NAMES_H

#include <stdbool.h>
#include <string.h>

enum { SIGNIFICANT_NAME_SIZE = 1024 };

static inline size_t significant_length(const char *name) {
    size_t length = 0;
    while (length < SIGNIFICANT_NAME_SIZE && name[length])
        length++;
    return length;
}

static inline bool names_agree(const char *a, const char *b) {
    return strncmp(a, b, SIGNIFICANT_NAME_SIZE) == 0;
}

#endif
