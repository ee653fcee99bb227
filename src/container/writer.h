/* Makes a container from a list of parts. */
#ifndef USH_CONTAINER_WRITER_H
#define USH_CONTAINER_WRITER_H

#include "container/directory.h"

typedef struct named_part {
    const char *name; /* Four letters, which need no NUL after them. */
    view bytes;
} named_part;

/* Lives in scratch, and borrows names and bytes. */
typedef VECTOR(named_part) part_list;

/* Appends the container's parts, in order. */
bool ushi_parts_list(job *work, const container *box, part_list *parts);
/* The first part with this name, or NULL. */
named_part *ushi_parts_find(const part_list *parts, const char *name);
/* Replaces the first part with this name, or else adds one at the end. */
bool ushi_parts_set(job *work, part_list *parts, const char *name, view bytes);
/* Removes every part with this name, and says whether there was one. */
bool ushi_parts_remove(part_list *parts, const char *name);

/* Writes a signed container in scratch memory, with the parts back to back and no padding. */
bool ushi_container_write(job *work, const part_list *parts, view *written);

#endif
