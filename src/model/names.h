/* Many records can share one very long name. To keep the work linear, whatever is done for each record reads
 * only the start of it. */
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
