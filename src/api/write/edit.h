/* What the verbs that write a shader share. An edit signs its result, so it must not sign damage. */
#ifndef USH_API_WRITE_EDIT_H
#define USH_API_WRITE_EDIT_H

#include "api/open/shader.h"
#include "base/deliver.h"
#include "container/writer.h"
#include "unshade/edit.h"

/* Refuses a container whose digest is wrong. `what` is how the message names it. */
bool ushi_check_digest_before_edit(job *work, const container *box, const char *what);
/* Refuses a shader that is damaged, or that would lose bytes when its container is laid out again. */
bool ushi_check_before_edit(job *work, const ush_shader *original);

typedef enum edit_kind {
    EDIT_KEEPS_CONSISTENCY, /* Our own code made the result, so it is as valid as the original. */
    EDIT_REPLACES_PARTS     /* The user chose the parts, so the result may be anything. */
} edit_kind;

/* Refuses a result that fails verification, unless a signed original failed in the same way. */
bool ushi_check_after_edit(job *work, const ush_shader *original, edit_kind kind, view result);
/* Refuses a container that cannot be read. */
bool ushi_check_before_signing(job *work, const container *box);
/* Warns if the container has a root signature that does not cover its program. False if memory runs out. */
bool ushi_warn_unless_covered(job *work, view binary);

/* From parts.c: a copy of the container in which this part is replaced or added. */
bool ushi_shader_with_part(job *work, const ush_shader *shader, const char *name, view bytes, view *binary);

#endif
