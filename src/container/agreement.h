/* What a container's parts must agree on, whichever kind of program it holds. */
#ifndef USH_CONTAINER_AGREEMENT_H
#define USH_CONTAINER_AGREEMENT_H

#include "container/directory.h"

/* Refuses a second program, two parts of one name that differ, and a part that is for a different stage.
 * `program` is the part that holds the code. */
bool ushi_container_check_agreement(job *work, const container *box, view program);

/* Such as "pixel", for a message. */
const char *ushi_shader_kind_name(uint32_t kind);

#endif
