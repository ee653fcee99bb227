/* RTS0: a root signature, as Direct3D serializes it. */
#ifndef USH_CONTAINER_ROOT_SIGNATURE_ROOT_SIGNATURE_H
#define USH_CONTAINER_ROOT_SIGNATURE_ROOT_SIGNATURE_H

#include "container/parts/record.h"

bool ushi_root_signature_read(job *work, arena *memory, view bytes, ush_root_signature *signature);
/* For one that ushi_root_signature_check has passed. The part is in scratch. */
bool ushi_root_signature_write(job *work, const ush_root_signature *signature, view *part);
/* The container that holds only this part. */
bool ushi_root_signature_wrap(job *work, view part, view *binary);

#endif
