/* RTS0: a root signature, as Direct3D serializes it. */
#ifndef USH_CONTAINER_ROOT_SIGNATURE_H
#define USH_CONTAINER_ROOT_SIGNATURE_H

#include "container/record.h"

bool ushi_root_signature_read(job *work, arena *memory, view bytes, ush_root_signature *signature);

#endif
