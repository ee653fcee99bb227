/* The digest in a container's header, without which Direct3D refuses a shader. */
#ifndef USH_CONTAINER_DIGEST_H
#define USH_CONTAINER_DIGEST_H

#include "container/directory.h"

/* As ush_container_digest, but `expected` is required. */
ush_digest_state ushi_container_digest(const container *box, uint8_t expected[CONTAINER_DIGEST_SIZE]);

/* Standard MD5, as the HASH part uses. */
void ushi_md5(view bytes, uint8_t digest[CONTAINER_DIGEST_SIZE]);

/* Fails with USH_ERROR_DIGEST unless the stored digest is the right one. */
bool ushi_container_check_digest(job *work, const container *box, ush_digest_state state);

#endif
