/* Reads and writes RTS0, a serialized root signature (DxilContainerRootSignatureDesc in DXC's
 * DxilRootSignature.h). */
#ifndef USH_CONTAINER_ROOT_SIGNATURE_ROOT_SIGNATURE_H
#define USH_CONTAINER_ROOT_SIGNATURE_ROOT_SIGNATURE_H

#include "container/parts/record.h"

bool ushi_root_signature_read(job *work, arena *memory, view bytes, ush_root_signature *signature);
/* The signature must have passed ushi_root_signature_check. The part is in scratch memory. */
bool ushi_root_signature_write(job *work, const ush_root_signature *signature, view *part);
/* Makes a container that holds only this part. */
bool ushi_root_signature_wrap(job *work, view part, view *binary);

#endif
