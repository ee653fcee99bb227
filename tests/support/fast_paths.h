/* Compares the fast paths that read DXIL and its text with the general reader and parser. Needs no cmocka. */
#ifndef TESTS_FAST_PATHS_H
#define TESTS_FAST_PATHS_H

#include <unshade/unshade.h>

typedef struct path_comparison {
    const char *differing_verb; /* NULL if the two agree. */
    ush_error fast, general;    /* From that verb, or else from listing or assembling the input. */
} path_comparison;

/* An input that starts as a container does is listed, reflected and edited. Any other is assembled. */
path_comparison compare_fast_paths(const void *data, size_t size);

#endif
