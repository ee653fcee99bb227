/* An edit signs its result, so these checks keep it from signing damage. */
#ifndef USH_API_SIGNING_H
#define USH_API_SIGNING_H

#include "api/shader.h"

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

#endif
