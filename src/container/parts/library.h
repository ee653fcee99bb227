/* Reads LIBH, which names the functions of one of fxc's libraries. Each function is a container in a LIBF
 * part, and those parts are in the same order.
 *
 *    0  1           8  flags                  16  offset of the functions, each with its level-9 stages
 *    4  creator    12  count of functions         and its name */
#ifndef USH_CONTAINER_PARTS_LIBRARY_H
#define USH_CONTAINER_PARTS_LIBRARY_H

#include "container/directory.h"

typedef struct library_function {
    const char *name;
    view bytes;
} library_function;

typedef struct fxc_library {
    const char *creator;
    uint32_t flags, function_count;
    library_function *functions;
} fxc_library;

/* It has LIBH or LIBF, and no program of its own. */
bool ushi_container_is_library(const container *box);
/* The functions are in scratch memory, and the strings in the container. */
bool ushi_library_read(job *work, const container *box, fxc_library *library);

#endif
